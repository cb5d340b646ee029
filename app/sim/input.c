#include "sim/input.h"

#include "base/text.h"
#include "lang/arithmetic.h"
#include "lang/label.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Problems are reported against the bytes of the item's argument, and moved afterwards. */
typedef struct {
    const EtPlan *plan;
    const EtScriptItem *item;
    EtInput *input;
    EtDiagnostics *problems;
    GHashTable *warned;
} Reader;

#define report_item(reader, ...) et_report_span((reader)->problems, 0, 0, __VA_ARGS__)

void et_input_free(EtInput *input)
{
    if (!input)
        return;
    g_free(input->arguments);
    et_node_free(input->expression);
    g_free(input->text);
    g_free(input);
}

static bool read_constant(Reader *reader, const char *text, const EtType *type, EtValue *value)
{
    g_autoptr(EtNode) node = et_plan_check_expression(reader->plan, text, type, reader->problems);
    if (node && !et_node_constant(node, value)) {
        report_item(reader, _("a plain value is needed here, not “%s”"), text);
        return false;
    }
    return node != NULL;
}

static bool read_assignment(Reader *reader)
{
    const EtPlan *plan = reader->plan;
    const char *name = reader->item->name;
    EtKind kind;
    int index = reader->input->index = et_plan_find_symbol(plan, name, &kind);
    if (index < 0 || kind == ET_KIND_ACTION) {
        EtNearest nearest = {name};
        for (int i = 0; i < plan->n_variables; i++)
            et_nearest_offer(&nearest, plan->variables[i].record->name);
        for (int i = 0; i < plan->n_conditions; i++)
            et_nearest_offer(&nearest, plan->conditions[i]->name);
        et_diagnostic_suggest(
            report_item(reader, _("there is no variable or condition “%s”"), name), nearest.best);
        return false;
    }
    const EtDeclaration *record =
        kind == ET_KIND_VARIABLE ? plan->variables[index].record : plan->conditions[index];
    if (record->constant) {
        report_item(reader, _("“%s” is a constant, so it cannot be set"), name);
        return false;
    }
    reader->input->kind = kind == ET_KIND_VARIABLE ? ET_INPUT_SET_VARIABLE : ET_INPUT_SET_CONDITION;
    return read_constant(reader, reader->item->argument, record->type, &reader->input->value);
}

static bool read_duration(Reader *reader)
{
    if (et_text_is_blank(reader->item->argument)) {
        report_item(reader, _("give a time, as in %s(20ms)"), reader->item->name);
        return false;
    }
    if (!read_constant(reader, reader->item->argument, ET_TYPE_TIME, &reader->input->value))
        return false;
    if (reader->input->value.i < 0)
        report_item(reader, _("time cannot go backwards"));
    return reader->input->value.i >= 0;
}

static bool read_nothing(Reader *reader)
{
    if (!et_text_is_blank(reader->item->argument))
        report_item(reader, _("%s() takes nothing between its brackets"), reader->item->name);
    return et_text_is_blank(reader->item->argument);
}

static bool read_state(Reader *reader)
{
    g_autofree char *text = g_strstrip(g_strdup(reader->item->argument));
    g_autoptr(EtNode) quoted = *text == '"' ? et_parse_expression(text, NULL) : NULL;
    const char *id = quoted && quoted->type == ET_TYPE_STRING ? quoted->name : text;
    reader->input->index = et_plan_find_state(reader->plan, id);
    if (reader->input->index < 0)
        et_plan_suggest_state(reader->plan, report_item(reader, _("there is no state “%s”"), id),
                              id);
    return reader->input->index >= 0;
}

static bool read_expectation(Reader *reader)
{
    reader->input->expression = et_plan_check_expression(reader->plan, reader->item->argument,
                                                         ET_TYPE_BOOL, reader->problems);
    return reader->input->expression != NULL;
}

static bool read_seed(Reader *reader)
{
    g_autofree char *text = g_strstrip(g_strdup(reader->item->argument));
    return g_ascii_string_to_signed(text, 10, 0, G_MAXUINT32, &reader->input->value.i, NULL) ||
           read_constant(reader, reader->item->argument, ET_TYPE_INT, &reader->input->value);
}

static bool read_choice(Reader *reader)
{
    if (!read_constant(reader, reader->item->argument, ET_TYPE_INT, &reader->input->value))
        return false;
    if (reader->input->value.i < 1)
        report_item(reader, _("candidates count from 1"));
    return reader->input->value.i >= 1;
}

static const struct {
    const char *name;
    bool (*read)(Reader *reader);
    EtInputKind kind;
    int index;
} commands[] = {
    {"wait", read_duration, ET_INPUT_WAIT},
    {"update", read_duration, ET_INPUT_FRAME, ET_FRAME_UPDATE},
    {"fixed_update", read_duration, ET_INPUT_FRAME, ET_FRAME_FIXED_UPDATE},
    {"sleep", read_nothing, ET_INPUT_SLEEP},
    {"wake", read_nothing, ET_INPUT_WAKE},
    {"force", read_state, ET_INPUT_FORCE},
    {"expect", read_expectation, ET_INPUT_EXPECT},
    {"seed", read_seed, ET_INPUT_SEED},
    {"choose", read_choice, ET_INPUT_CHOOSE},
};

static void warn_of_unknown_event(Reader *reader)
{
    const char *name = reader->item->name;
    if (reader->warned && !g_hash_table_add(reader->warned, reader->item->name))
        return;
    EtNearest nearest = {name};
    for (int i = 0; i < reader->plan->other_event; i++)
        et_nearest_offer(&nearest, reader->plan->events[i].name);
    g_autofree char *command = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(commands) && !command; i++)
        if (g_str_equal(name, commands[i].name))
            command = g_strconcat(name, commands[i].read == read_nothing ? "()" : "(…)", NULL);
    et_diagnostic_suggest(et_report(reader->problems, ET_WARNING, 0,
                                    _("the machine never names the event “%s”"), name),
                          command ? command : nearest.best);
}

static bool read_arguments(Reader *reader, const EtDeclaration *event)
{
    g_autofree char *text =
        g_strdup_printf("f(%s)", reader->item->argument ? reader->item->argument : "");
    g_autoptr(EtNode) call = et_parse_expression(text, NULL);
    int wanted = et_declaration_n_params(event);
    if (!call || call->kind != ET_NODE_CALL) {
        report_item(reader, _("an event's values are written as in hit(3, true)"));
        return false;
    }
    if (call->n_kids != wanted) {
        report_item(reader,
                    g_dngettext(GETTEXT_PACKAGE, "“%s” takes %d value, but is given %d",
                                "“%s” takes %d values, but is given %d", (gulong)wanted),
                    reader->item->name, wanted, call->n_kids);
        return false;
    }
    reader->input->arguments = g_new(EtValue, (gsize)wanted);
    for (int i = 0; i < wanted; i++) {
        /* Spaces stand in for what comes before, so that a mistake keeps its place. */
        const EtNode *kid = call->kids[i];
        g_autofree char *part = g_strdup_printf("%*s%.*s", kid->start - 2, "",
                                                kid->end - kid->start, text + kid->start);
        if (!read_constant(reader, part, et_declaration_param(event, i)->type,
                           &reader->input->arguments[i]))
            return false;
    }
    return true;
}

static bool read_event(Reader *reader)
{
    reader->input->index = et_plan_find_event(reader->plan, reader->item->name);
    const EtPlanEvent *event = &reader->plan->events[reader->input->index];
    if (event->named && g_str_equal(event->name, reader->item->name))
        return (!reader->item->argument && !event->record) || read_arguments(reader, event->record);
    warn_of_unknown_event(reader);
    return true;
}

static bool read_input(Reader *reader)
{
    const EtScriptItem *item = reader->item;
    if (item->form == ET_SCRIPT_ASSIGNMENT)
        return read_assignment(reader);
    for (gsize i = 0; item->form == ET_SCRIPT_CALL && !item->quoted && i < G_N_ELEMENTS(commands);
         i++) {
        if (g_str_equal(item->name, commands[i].name)) {
            reader->input->kind = commands[i].kind;
            reader->input->index = commands[i].index;
            return commands[i].read(reader);
        }
    }
    return read_event(reader);
}

EtInput *et_input_read(const EtPlan *plan, const EtScriptItem *item, GHashTable *warned,
                       EtDiagnostics *problems)
{
    EtInput *input = g_new(EtInput, 1);
    *input = (EtInput){.text = g_strdup(item->text), .line = item->line, .start = item->start};
    guint first = problems ? problems->len : 0;
    if (!read_input(&(Reader){plan, item, input, problems, warned}))
        g_clear_pointer(&input, et_input_free);
    for (guint i = first; problems && i < problems->len; i++) {
        EtDiagnostic *problem = problems->pdata[i];
        bool whole = problem->start == problem->end;
        problem->line = item->line;
        problem->start = whole ? item->start : problem->start + item->argument_start;
        problem->end = whole ? item->end : problem->end + item->argument_start;
        if (problem->severity == ET_ERROR)
            problem->where = et_text_one_line(item->text);
    }
    return input;
}

GPtrArray *et_inputs_parse(const EtPlan *plan, const char *script, EtDiagnostics *problems)
{
    bool sound = true;
    g_autoptr(GPtrArray) items = et_script_split(script, &sound, problems);
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)et_input_free);
    g_autoptr(GHashTable) warned = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < items->len; i++) {
        g_ptr_array_add(inputs, et_input_read(plan, items->pdata[i], warned, problems));
        sound &= inputs->pdata[i] != NULL;
    }
    return sound ? g_steal_pointer(&inputs) : NULL;
}

bool et_input_runs_machine(const EtInput *input)
{
    return !input || input->kind == ET_INPUT_EVENT || input->kind == ET_INPUT_WAIT ||
           input->kind == ET_INPUT_FRAME || input->kind == ET_INPUT_FORCE;
}

void et_append_script_event(GString *out, const char *event, bool with_values)
{
    for (gsize i = 0; with_values && i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(event, commands[i].name)) {
            et_append_quoted(out, event);
            return;
        }
    }
    et_append_event_name(out, event);
}
