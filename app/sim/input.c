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
#define refuse(reader, ...) et_fail((reader)->problems, 0, __VA_ARGS__)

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
    return node && (et_node_constant(node, value) ||
                    refuse(reader, _("a plain value is needed here, not “%s”"), text));
}

static bool read_value(Reader *reader, const EtType *type)
{
    return read_constant(reader, reader->item->argument, type, &reader->input->value);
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
    if (record->constant)
        return refuse(reader, _("“%s” is a constant, so it cannot be set"), name);
    reader->input->kind = kind == ET_KIND_VARIABLE ? ET_INPUT_SET_VARIABLE : ET_INPUT_SET_CONDITION;
    return read_value(reader, record->type);
}

static bool read_duration(Reader *reader)
{
    if (et_text_is_blank(reader->item->argument))
        return refuse(reader, _("give a time, as in %s(20ms)"), reader->item->name);
    return read_value(reader, ET_TYPE_TIME) &&
           (reader->input->value.i >= 0 || refuse(reader, _("time cannot go backwards")));
}

static bool read_nothing(Reader *reader)
{
    return et_text_is_blank(reader->item->argument) ||
           refuse(reader, _("%s() takes nothing between its brackets"), reader->item->name);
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
           read_value(reader, ET_TYPE_INT);
}

static bool read_choice(Reader *reader)
{
    return read_value(reader, ET_TYPE_INT) &&
           (reader->input->value.i >= 1 || refuse(reader, _("candidates count from 1")));
}

static const struct Command {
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

static const struct Command *find_command(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i].name))
            return &commands[i];
    return NULL;
}

static void warn_of_unknown_event(Reader *reader)
{
    const char *name = reader->item->name;
    if (reader->warned && !g_hash_table_add(reader->warned, reader->item->name))
        return;
    EtNearest nearest = {name};
    for (int i = 0; i < reader->plan->other_event; i++)
        et_nearest_offer(&nearest, reader->plan->events[i].name);
    const struct Command *meant = find_command(name);
    g_autofree char *command =
        meant ? g_strconcat(name, meant->read == read_nothing ? "()" : "(…)", NULL) : NULL;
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
    if (!call || call->kind != ET_NODE_CALL)
        return refuse(reader, _("an event's values are written as in hit(3, true)"));
    if (call->n_kids != wanted)
        return refuse(reader,
                      g_dngettext(GETTEXT_PACKAGE, "“%s” takes %d value, but is given %d",
                                  "“%s” takes %d values, but is given %d", (gulong)wanted),
                      reader->item->name, wanted, call->n_kids);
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
    const struct Command *command =
        item->form == ET_SCRIPT_CALL && !item->quoted ? find_command(item->name) : NULL;
    if (!command)
        return read_event(reader);
    reader->input->kind = command->kind;
    reader->input->index = command->index;
    return command->read(reader);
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

char *et_time_input(const char *command, gint64 microseconds)
{
    g_autofree char *length = et_value_to_text(ET_TYPE_TIME, (EtValue){.i = microseconds});
    return g_strdup_printf("%s(%s)", command, length);
}

char *et_event_input(const EtPlan *plan, int event, const EtValue *values)
{
    GString *text = g_string_new(NULL);
    EtSpan span = plan->events[event].parameters;
    et_append_script_event(text, plan->events[event].name, et_span_size(span) > 0);
    for (int i = 0; i < et_span_size(span); i++)
        et_append_value(g_string_append(text, i == 0 ? "(" : ", "),
                        plan->parameters[span.first + i].record->type,
                        values ? values[i] : (EtValue){0});
    return g_string_free(g_string_append(text, et_span_size(span) > 0 ? ")" : ""), FALSE);
}

void et_append_script_event(GString *out, const char *event, bool with_values)
{
    (with_values && find_command(event) ? et_append_quoted : et_append_event_name)(out, event);
}
