#include "codegen/verify-protocol.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

enum {
    WORDS_AROUND = 12
};

void et_protocol_order(GString *out, const EtPlan *plan, const EtInput *input, guint32 seed)
{
    if (!input) {
        g_string_append_printf(out, "%d 0 %u\n", ET_ORDER_START, seed);
        return;
    }
    bool is_event = input->kind == ET_INPUT_EVENT;
    int count = is_event ? et_span_size(plan->events[input->index].parameters) : 1;
    g_string_append_printf(out, "%d %d", (int)input->kind, input->index);
    for (int i = 0; i < count; i++) {
        gint64 argument = input->arguments ? input->arguments[i].i : 0;
        g_string_append_printf(out, " %" G_GINT64_FORMAT, is_event ? argument : input->value.i);
    }
    g_string_append_c(out, '\n');
}

static void add_word(GString *out, char letter, gint64 number)
{
    g_string_append_printf(out, " %c%" G_GINT64_FORMAT, letter, number);
}

static void add_value(GString *out, const EtType *type, EtValue value)
{
    if (type->is_text) {
        g_string_append(out, " =");
        for (const char *p = value.s; *p; p++)
            g_string_append_printf(out, "%02x", (guchar)*p);
    } else if (type->is_float && (isnan(value.f) || value.f == 0)) {
        add_word(out, '=', isnan(value.f) ? -1 : 0);
    } else {
        add_word(out, '=', value.i);
    }
}

static void add_effects(GString *out, const EtPlan *plan, const EtReaction *reaction,
                        bool with_hook)
{
    for (guint i = 0; i < reaction->effects->len; i++) {
        const EtEffect *effect = &g_array_index(reaction->effects, EtEffect, i);
        if (effect->kind <= ET_EFFECT_RESUME && with_hook)
            add_word(out, "XER"[effect->kind], effect -> index);
        if (effect->kind != ET_EFFECT_CALL)
            continue;
        add_word(out, 'C', effect->index);
        const EtDeclaration *action = plan->actions[effect->index];
        for (int p = 0; p < et_declaration_n_params(action); p++)
            add_value(out, et_declaration_param(action, p)->type,
                      g_array_index(reaction->values, EtValue, effect->values_at + p));
    }
}

void et_protocol_answer(GString *out, const EtSim *sim, const EtInput *input, bool taken,
                        const EtReaction *reaction, bool with_hook)
{
    const EtPlan *plan = et_sim_plan(sim);
    add_effects(out, plan, reaction, with_hook);
    if (input && input->kind == ET_INPUT_EVENT)
        add_word(out, 'T', taken);
    g_auto(EtInts) active = et_sim_active(sim, false);
    ET_EACH (state, active)
        add_word(out, 'A', state);
    for (int v = 0; v < plan->n_variables; v++) {
        if (plan->variables[v].record->constant)
            continue;
        add_word(out, 'V', v);
        add_value(out, plan->variables[v].record->type, et_sim_variable(sim, v));
    }
    add_word(out, 'S', et_sim_status(sim));
    gint64 deadline = et_sim_status(sim) == ET_STATUS_RUNNING ? et_sim_next_deadline(sim) : -1;
    add_word(out, 'D', deadline < 0 ? G_MAXUINT32 : MIN(deadline, G_MAXUINT32));
    g_string_append_c(out, '\n');
}

static void describe_value(GString *out, const EtType *type, const char *word)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (const char *p = word + 1; type->is_text && p[0] && p[1]; p += 2)
        g_string_append_c(bytes,
                          (char)(g_ascii_xdigit_value(p[0]) * 16 + g_ascii_xdigit_value(p[1])));
    g_autofree char *text = g_utf8_make_valid(bytes->str, -1);
    et_append_value(out, type,
                    type->is_text ? (EtValue){.s = text}
                                  : (EtValue){g_ascii_strtoll(word + 1, NULL, 10)});
}

static bool is_value(const char *word)
{
    return word && *word == '=';
}

/* Describes a word and the values after it. The driver may be broken, so nothing is trusted. */
static void describe_word(GString *out, const EtPlan *plan, char **word)
{
    static const char *const statuses[] = {
        N_("not started"),    N_("running"),          N_("asleep"),     N_("done"),
        N_("too many steps"), N_("too many firings"), N_("queue full"), N_("re-entered")};
    static const char *const changes[] = {N_("exit %s"), N_("enter %s"), N_("resume %s"),
                                          N_("in %s")};
    static const char letters[] = "XERA";
    guint64 number = **word ? g_ascii_strtoull(*word + 1, NULL, 10) : 0;
    const char *change = **word ? strchr(letters, **word) : NULL;
    if (change && number > 0 && number < (guint64)plan->n_states) {
        g_autoptr(GString) text = g_string_new(_(changes[change - letters]));
        g_string_replace(text, "%s", plan->states[number].record->id, 1);
        g_string_append(out, text->str);
    } else if (**word == 'C' && number < (guint64)plan->n_actions) {
        const EtDeclaration *action = plan->actions[number];
        g_string_append_printf(out, "%s(", action->name);
        for (int p = 0; p < et_declaration_n_params(action) && is_value(word[p + 1]); p++) {
            g_string_append(out, p > 0 ? ", " : "");
            describe_value(out, et_declaration_param(action, p)->type, word[p + 1]);
        }
        g_string_append_c(out, ')');
    } else if (**word == 'V' && number < (guint64)plan->n_variables && is_value(word[1])) {
        g_string_append_printf(out, "%s = ", plan->variables[number].record->name);
        describe_value(out, plan->variables[number].record->type, word[1]);
    } else if (**word == 'S') {
        g_string_append(out, number < G_N_ELEMENTS(statuses) ? _(statuses[number])
                                                             : _("its own save refused"));
    } else if (**word == 'T') {
        g_string_append(out, number ? _("took a transition") : _("took no transition"));
    } else if (**word == 'D' && number < G_MAXUINT32) {
        g_string_append(out, _("next timer in "));
        et_append_duration(out, (gint64)number);
    } else {
        g_string_append(out, **word == 'D' ? _("no timer soon") : "?");
    }
}

char *et_protocol_describe(const EtPlan *plan, const char *line, const char *other)
{
    if (!line || !*line)
        return g_strdup(_("no answer"));
    int first = 0;
    for (gsize i = 0; other && line[i] && line[i] == other[i]; i++)
        first += line[i] == ' ';
    g_auto(GStrv) words = g_strsplit(line, " ", first + 2 * WORDS_AROUND);
    GString *out = g_string_new(first > WORDS_AROUND ? "…" : "");
    for (int i = MAX(first - WORDS_AROUND, 1); words[i]; i++) {
        if (is_value(words[i]))
            continue;
        g_string_append(out, out->len > 0 ? ", " : "");
        if (i > first + WORDS_AROUND) {
            g_string_append(out, "…");
            break;
        }
        describe_word(out, plan, words + i);
    }
    return g_string_free(out, FALSE);
}
