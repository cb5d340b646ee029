/* The values that a person lists for what the host decides. */

#include "proof/quantities.h"

#include "base/arrays.h"
#include "base/text.h"
#include "lang/arithmetic.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_VALUES = 10000
};

static EtQuantity *find_quantity(const EtQuantities *all, const char *wanted,
                                 EtDiagnostics *problems)
{
    EtNearest nearest = {wanted};
    for (EtQuantity *quantity = all->variables; quantity <= all->tick; quantity++) {
        if (!g_str_equal(quantity->name, wanted))
            et_nearest_offer(&nearest, quantity->name);
        else if (quantity < all->conditions &&
                 all->plan->variables[quantity - all->variables].record->constant)
            return et_fail(problems, 0, _("“%s” is a constant, so it takes no range"), wanted);
        else
            return quantity;
    }
    et_diagnostic_suggest(
        et_report(problems, ET_ERROR, 0,
                  _("“%s” is not a variable, a condition, an event.parameter, dt or tick"), wanted),
        nearest.best);
    return NULL;
}

static bool read_constant(const EtPlan *plan, const char *text, const EtType *type, EtValue *value,
                          EtDiagnostics *problems)
{
    g_autoptr(EtNode) node = et_plan_check_expression(plan, text, type, problems);
    return node && (et_node_constant(node, value) ||
                    et_fail(problems, 0, _("a range holds constants, and “%s” is not one"), text));
}

static bool read_values(const EtPlan *plan, const char *text, const EtType *type, GArray *values,
                        EtDiagnostics *problems)
{
    g_auto(GStrv) stepped = g_strsplit(text, " by ", 2);
    g_auto(GStrv) ends = g_strsplit(*stepped ? *stepped : "", "..", 2);
    EtValue first, last, step = {1};
    if (!*ends || !ends[1]) {
        bool read = read_constant(plan, text, type, &first, problems);
        g_array_append_vals(values, &first, read);
        return read;
    }
    bool is_float = type == ET_TYPE_FLOAT;
    if (!stepped[1] && (is_float || type == ET_TYPE_TIME))
        return et_fail(problems, 0, _("this range needs a step, as in “%s”"),
                       is_float ? "0..1 by 0.25" : "0s..2s by 500ms");
    if (!read_constant(plan, ends[0], type, &first, problems) ||
        !read_constant(plan, ends[1], type, &last, problems) ||
        (stepped[1] && !read_constant(plan, stepped[1], type, &step, problems)))
        return false;
    double size = is_float ? step.f : (double)step.i;
    double steps = (is_float ? last.f - first.f : (double)last.i - (double)first.i) / size;
    if (!(size > 0 && steps >= 0 && steps + values->len < MOST_VALUES))
        return et_fail(problems, 0, _("a range goes upward, through at most %d values"),
                       MOST_VALUES);
    for (int i = 0; i <= (int)(steps + 1e-9); i++) {
        EtValue value = is_float
                            ? (EtValue){.f = first.f + i * step.f}
                            : (EtValue){(gint64)((guint64)first.i + (guint64)i * (guint64)step.i)};
        g_array_append_val(values, value);
    }
    return true;
}

static bool suits_time(const GArray *values, bool is_tick, EtDiagnostics *problems)
{
    bool suits = !is_tick || values->len == 1;
    ET_EACH_IN (EtValue, value, values)
        suits &= value->i >= is_tick;
    return suits ||
           et_fail(problems, 0, "%s",
                   is_tick ? _("the tick is one time, above zero") : _("time cannot go backward"));
}

static bool read_range(EtQuantities *all, const char *text, EtDiagnostics *problems)
{
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    if (et_text_is_blank(sides[1]))
        return et_fail(problems, 0, _("a range reads like “hp=0..3” or “dir=-1,0,1”"));
    EtQuantity *quantity = find_quantity(all, g_strstrip(sides[0]), problems);
    if (!quantity)
        return false;
    if (!quantity->range)
        quantity->range = g_array_new(FALSE, FALSE, sizeof(EtValue));
    g_auto(GStrv) parts = g_strsplit(sides[1], ",", -1);
    for (int i = 0; parts[i]; i++)
        if (!read_values(all->plan, g_strstrip(parts[i]), quantity->type, quantity->range,
                         problems))
            return false;
    return quantity < all->dt || suits_time(quantity->range, quantity == all->tick, problems);
}

bool et_ranges_parse(EtQuantities *all, const char *text, EtDiagnostics *problems)
{
    g_auto(GStrv) items = g_strsplit_set(text ? text : "", ";\n", -1);
    for (int i = 0; items[i]; i++) {
        if (!*g_strstrip(items[i]) || read_range(all, items[i], problems))
            continue;
        if (problems)
            ((EtDiagnostic *)problems->pdata[problems->len - 1])->where =
                g_strdup_printf(_("range “%s”"), items[i]);
        return false;
    }
    return true;
}

void et_range_append(GString *out, const EtQuantity *quantity)
{
    const EtType *type = quantity->type;
    const GArray *values = quantity->range;
    const EtValue *at = &g_array_index(values, EtValue, 0);
    g_string_append(out, quantity->name);
    for (guint i = 0; i < values->len; i++) {
        g_string_append_c(out, i > 0 ? ',' : '=');
        et_append_value(out, type, at[i]);
        guint last = i;
        while (type == ET_TYPE_INT && last + 1 < values->len && at[last + 1].i == at[last].i + 1)
            last++;
        if (last > i + 1) {
            g_string_append(out, "..");
            et_append_value(out, type, at[last]);
            i = last;
        }
    }
}
