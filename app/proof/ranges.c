#include "proof/ranges.h"

#include "base/text.h"
#include "lang/arithmetic.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    MOST_VALUES = 10000
};

int et_quantity_of(const EtPlan *plan, const EtNode *node)
{
    switch (node->kind) {
    case ET_NODE_VARIABLE:
        return node->index;
    case ET_NODE_CONDITION:
        return et_quantity_of_condition(plan, node->index);
    case ET_NODE_PARAMETER:
        return et_quantity_of_parameter(plan, node->index);
    case ET_NODE_DT:
        return et_quantity_of_dt(plan);
    case ET_NODE_ELAPSED:
        return et_quantity_of_clock(plan, node->index);
    default:
        return -1;
    }
}

static const EtDeclaration *declaration_of(const EtPlan *plan, int quantity)
{
    return quantity < plan->n_variables ? plan->variables[quantity].record
                                        : plan->conditions[quantity - plan->n_variables];
}

const EtType *et_quantity_type(const EtPlan *plan, int quantity)
{
    int parameter = quantity - et_quantity_of_parameter(plan, 0);
    if (parameter < 0)
        return declaration_of(plan, quantity)->type;
    return parameter < plan->n_parameters ? plan->parameters[parameter].record->type : ET_TYPE_TIME;
}

char *et_quantity_name(const EtPlan *plan, int quantity)
{
    int parameter = quantity - et_quantity_of_parameter(plan, 0);
    if (parameter < 0)
        return g_strdup(declaration_of(plan, quantity)->name);
    if (parameter < plan->n_parameters)
        return g_strconcat(plan->events[plan->parameters[parameter].event].name, ".",
                           plan->parameters[parameter].record->name, NULL);
    return g_strdup(quantity == et_quantity_of_dt(plan) ? "dt" : "tick");
}

static int find_quantity(const EtPlan *plan, const char *wanted, EtDiagnostics *problems)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    EtNearest nearest = {wanted};
    for (int quantity = 0; quantity <= et_quantity_of_tick(plan); quantity++) {
        char *name = et_quantity_name(plan, quantity);
        g_ptr_array_add(names, name);
        if (!g_str_equal(name, wanted)) {
            et_nearest_offer(&nearest, name);
        } else if (quantity < plan->n_variables && plan->variables[quantity].record->constant) {
            et_report(problems, ET_ERROR, 0, _("“%s” is a constant, so it takes no range"), wanted);
            return -1;
        } else {
            return quantity;
        }
    }
    et_diagnostic_suggest(
        et_report(problems, ET_ERROR, 0,
                  _("“%s” is not a variable, a condition, an event.parameter, dt or tick"), wanted),
        nearest.best);
    return -1;
}

static bool read_constant(const EtPlan *plan, const char *text, const EtType *type, EtValue *value,
                          EtDiagnostics *problems)
{
    g_autoptr(EtNode) node = et_plan_check_expression(plan, text, type, problems);
    if (node && et_node_constant(node, value))
        return true;
    if (node)
        et_report(problems, ET_ERROR, 0, _("a range holds constants, and “%s” is not one"), text);
    return false;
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
    if (!stepped[1] && (is_float || type == ET_TYPE_TIME)) {
        et_report(problems, ET_ERROR, 0, _("this range needs a step, as in “%s”"),
                  is_float ? "0..1 by 0.25" : "0s..2s by 500ms");
        return false;
    }
    if (!read_constant(plan, ends[0], type, &first, problems) ||
        !read_constant(plan, ends[1], type, &last, problems) ||
        (stepped[1] && !read_constant(plan, stepped[1], type, &step, problems)))
        return false;
    double size = is_float ? step.f : (double)step.i;
    double steps = (is_float ? last.f - first.f : (double)last.i - (double)first.i) / size;
    if (!(size > 0 && steps >= 0 && steps + values->len < MOST_VALUES)) {
        et_report(problems, ET_ERROR, 0, _("a range goes upward, through at most %d values"),
                  MOST_VALUES);
        return false;
    }
    for (int i = 0; i <= (int)(steps + 1e-9); i++) {
        EtValue value = is_float
                            ? (EtValue){.f = first.f + i * step.f}
                            : (EtValue){(gint64)((guint64)first.i + (guint64)i * (guint64)step.i)};
        g_array_append_val(values, value);
    }
    return true;
}

static bool suits_time(const EtPlan *plan, int quantity, const GArray *values,
                       EtDiagnostics *problems)
{
    bool is_tick = quantity == et_quantity_of_tick(plan);
    bool suits = !is_tick || values->len == 1;
    for (guint i = 0; quantity >= et_quantity_of_dt(plan) && i < values->len; i++)
        suits &= g_array_index(values, EtValue, i).i >= is_tick;
    if (!suits)
        et_report(problems, ET_ERROR, 0, "%s",
                  is_tick ? _("the tick is one time, above zero") : _("time cannot go backward"));
    return suits;
}

static bool read_range(const EtPlan *plan, const char *text, EtRanges *ranges,
                       EtDiagnostics *problems)
{
    g_auto(GStrv) sides = g_strsplit(text, "=", 2);
    if (et_text_is_blank(sides[1])) {
        et_report(problems, ET_ERROR, 0, _("a range reads like “hp=0..3” or “dir=-1,0,1”"));
        return false;
    }
    int quantity = find_quantity(plan, g_strstrip(sides[0]), problems);
    if (quantity < 0)
        return false;
    if (!ranges->pdata[quantity])
        ranges->pdata[quantity] = g_array_new(FALSE, FALSE, sizeof(EtValue));
    g_auto(GStrv) parts = g_strsplit(sides[1], ",", -1);
    for (int i = 0; parts[i]; i++)
        if (!read_values(plan, g_strstrip(parts[i]), et_quantity_type(plan, quantity),
                         ranges->pdata[quantity], problems))
            return false;
    return suits_time(plan, quantity, ranges->pdata[quantity], problems);
}

static void values_free(gpointer values)
{
    if (values)
        g_array_unref(values);
}

EtRanges *et_ranges_parse(const EtPlan *plan, const char *text, EtDiagnostics *problems)
{
    g_autoptr(EtRanges) ranges = g_ptr_array_new_with_free_func(values_free);
    g_ptr_array_set_size(ranges, et_quantity_count(plan));
    g_auto(GStrv) items = g_strsplit_set(text ? text : "", ";\n", -1);
    for (int i = 0; items[i]; i++) {
        if (!*g_strstrip(items[i]) || read_range(plan, items[i], ranges, problems))
            continue;
        if (problems)
            ((EtDiagnostic *)problems->pdata[problems->len - 1])->where =
                g_strdup_printf(_("range “%s”"), items[i]);
        return NULL;
    }
    return g_steal_pointer(&ranges);
}

char *et_ranges_describe_picks(const EtPlan *plan, const EtRanges *ranges, const guint *picks)
{
    GString *out = g_string_new(NULL);
    for (int quantity = 0; quantity < et_quantity_of_parameter(plan, 0); quantity++) {
        if (picks[quantity] == 0)
            continue;
        const EtDeclaration *record = declaration_of(plan, quantity);
        const GArray *values = ranges->pdata[quantity];
        g_string_append_printf(out, "%s%s=", out->len ? " " : "", record->name);
        et_append_value(out, record->type, g_array_index(values, EtValue, picks[quantity] - 1));
    }
    return g_string_free(out, FALSE);
}

void et_range_append(GString *out, const EtPlan *plan, int quantity, const GArray *values)
{
    g_autofree char *name = et_quantity_name(plan, quantity);
    const EtType *type = et_quantity_type(plan, quantity);
    const EtValue *at = &g_array_index(values, EtValue, 0);
    g_string_append(out, name);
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
