/* The JSON trace. Each input's function is wrapped in one that starts and ends its line. All text
 * is escaped here, so that a language only has to add strings and numbers to a line. */

#include "codegen/lower/lowering.h"

#include "base/text.h"
#include "lang/lexer.h"
#include "sim/input.h"

#include <string.h>

/* A line lists at most this many of the transitions that its input took. */
enum {
    MOST_TRANSITIONS = 32
};

struct EtTracing {
    /* Primitives. They add to the line being made, and do nothing while no file is open. */
    EtSymbol *text;     /* as it is */
    EtSymbol *whole;    /* in decimal */
    EtSymbol *number;   /* a float, as JSON; "NaN", "Infinity" or "-Infinity" in quotes */
    EtSymbol *instance; /* its name as a JSON string */
    EtSymbol *flush;    /* writes the line out whole */

    EtSymbol *item, *note_transition;
    EtSymbol *listing, *taken, *n_taken;
};

static const char *quoted(EtLowering *l, const char *content)
{
    g_autoptr(GString) out = g_string_new(NULL);
    et_append_quoted(out, content);
    return et_module_text(l->module, "%s", out->str);
}

/* Adds fixed text, joining it to any that comes just before. */
static void put_text(EtLowering *l, EtBlock *block, const char *content)
{
    const EtStmt *last = et_block_last(block);
    EtExpr *call = last && last->kind == ET_STMT_DO ? last->value : NULL;
    if (call && (call->symbol == l->tracing->text || call->symbol == l->tracing->item) &&
        call->kids[0]->kind == ET_EXPR_LITERAL)
        call->kids[0] = et_string(
            l->module, et_module_text(l->module, "%s%s", call->kids[0]->value.s, content));
    else
        et_put_do(block, et_call(l->tracing->text, et_string(l->module, content), NULL));
}

/* Adds text inside a JSON string. */
static void put_escaped(EtLowering *l, EtBlock *block, const char *content)
{
    const char *whole = quoted(l, content);
    put_text(l, block, et_module_text(l->module, "%.*s", (int)strlen(whole) - 2, whole + 1));
}

static void put_item(EtLowering *l, EtBlock *block, const char *content)
{
    et_put_do(block, et_call(l->tracing->item, et_string(l->module, content), NULL));
}

static void put_list_start(EtLowering *l, EtBlock *block, const char *content)
{
    put_text(l, block, content);
    et_put_assign(block, et_use(l->tracing->listing), et_truth(l->module, false));
}

static void put_value(EtLowering *l, EtBlock *block, EtExpr *value)
{
    if (value->type->is_text) {
        put_text(l, block, quoted(l, value->value.s));
    } else if (value->type->is_flag) {
        et_put_do(block, et_call(l->tracing->text,
                                 et_choice(value, et_string(l->module, "true"),
                                           et_string(l->module, "false")),
                                 NULL));
    } else if (value->type->is_time) {
        put_value(l, block, et_lower_seconds(value));
    } else {
        et_put_do(block, et_call(value->type->is_float ? l->tracing->number : l->tracing->whole,
                                 value, NULL));
    }
}

static EtSymbol *add_primitive(EtLowering *l, const char *name, const EtType *parameter)
{
    EtSymbol *function = et_symbol_add(l->module, ET_ROLE_PRIMITIVE, ET_CODE_VOID, name);
    if (parameter != ET_CODE_VOID)
        et_parameter(function, parameter, "value");
    return function;
}

void et_lower_declare_trace(EtLowering *l)
{
    if (!(l->program->extras & ET_WITH_TRACE))
        return;
    EtTracing *tracing = l->tracing = et_module_alloc(l->module, sizeof *tracing);
    tracing->text = add_primitive(l, "trace_text", ET_TYPE_STRING);
    tracing->whole = add_primitive(l, "trace_whole", ET_TYPE_TIME);
    tracing->number = add_primitive(l, "trace_float", ET_TYPE_FLOAT);
    tracing->instance = add_primitive(l, "trace_instance", ET_CODE_VOID);
    tracing->flush = add_primitive(l, "trace_flush", ET_CODE_VOID);
    l->time = et_lower_field(l, ET_TYPE_TIME, "traced_time", 0, 0,
                             "microseconds since it was started or restored");
    tracing->listing = et_lower_field(l, ET_TYPE_BOOL, "traced_item", 0, 0,
                                      "the list being traced has an item already");
    tracing->n_taken = et_lower_field(l, ET_CODE_INDEX, "traced_count", 0, MOST_TRANSITIONS, NULL);
    tracing->taken = et_lower_field(l, ET_CODE_INDEX, "traced", MOST_TRANSITIONS,
                                    l->plan->n_transitions, "the transitions that this input took");
    tracing->taken->value = NULL;

    EtSymbol *item = et_lower_function(l, ET_CODE_VOID, "trace_item", NULL);
    tracing->item = item;
    put_text(l, et_put_if(item->body, et_use(tracing->listing)), ",");
    et_put_assign(item->body, et_use(tracing->listing), et_truth(l->module, true));
    et_put_do(item->body,
              et_call(tracing->text, et_parameter(item, ET_TYPE_STRING, "start"), NULL));
    et_lower_finish(l, item);

    EtSymbol *note = tracing->note_transition =
        et_lower_function(l, ET_CODE_VOID, "trace_transition", NULL);
    EtExpr *count = et_use(tracing->n_taken);
    EtBlock *room =
        et_put_if(note->body, et_plain(count, ET_OP_LESS, et_number(l->module, MOST_TRANSITIONS)));
    et_put_assign(room, et_element(tracing->taken, count),
                  et_parameter(note, ET_CODE_INDEX, "transition"));
    et_put_update(room, count, ET_OP_ADD, et_number(l->module, 1));
    et_lower_finish(l, note);
}

void et_lower_trace_change(EtLowering *l, EtBlock *block, EtChange change, int state)
{
    static const char *const words[ET_N_CHANGES] = {"exit", "enter", "resume"};
    if (l->tracing)
        put_item(l, block,
                 et_module_text(l->module, "[\"%s\",%s]", words[change],
                                quoted(l, l->plan->states[state].record->id)));
}

void et_lower_trace_call(EtLowering *l, EtBlock *block, int action, EtExpr *const *values)
{
    if (!l->tracing)
        return;
    put_item(l, block,
             et_module_text(l->module, "[\"call\",%s", quoted(l, l->plan->actions[action]->name)));
    for (int i = 0; i < et_declaration_n_params(l->plan->actions[action]); i++) {
        put_text(l, block, ",");
        put_value(l, block, values[i]);
    }
    put_text(l, block, "]");
}

void et_lower_trace_transition(EtLowering *l, EtBlock *block, EtExpr *transition)
{
    if (l->tracing)
        et_put_do(block, et_call(l->tracing->note_transition, transition, NULL));
}

static void put_active(EtLowering *l, EtBlock *block)
{
    put_list_start(l, block, "],\"active\":[");
    EtExpr *region = NULL;
    EtBlock *loop = et_put_for(block, "region", et_number(l->module, 0),
                               et_number(l->module, l->plan->n_regions), &region);
    EtStmt *choice = et_switch_new(et_lower_slot_at(l->active, region));
    for (int s = 1; s < l->plan->n_states; s++)
        if (l->plan->states[s].shape == ET_SHAPE_LEAF)
            put_item(l, et_switch_case(choice, et_lower_state(l, s)),
                     quoted(l, l->plan->states[s].record->id));
    et_put_switch(loop, choice);
}

static void put_transitions(EtLowering *l, EtBlock *block)
{
    put_list_start(l, block, ",\"transitions\":[");
    EtExpr *i = NULL;
    EtBlock *loop =
        et_put_for(block, "i", et_number(l->module, 0), et_use(l->tracing->n_taken), &i);
    EtStmt *choice = et_switch_new(et_element(l->tracing->taken, i));
    for (int t = 0; t < l->plan->n_transitions; t++)
        if (l->plan->transitions[t].record->id)
            put_item(l, et_switch_case(choice, et_number(l->module, t)),
                     quoted(l, l->plan->transitions[t].record->id));
    choice->otherwise = et_block_new(l->module);
    put_item(l, choice->otherwise, "");
    put_value(l, choice->otherwise, choice->value);
    et_put_switch(loop, choice);
    et_put_assign(block, et_use(l->tracing->n_taken), et_number(l->module, 0));
}

static EtSymbol *make_end(EtLowering *l)
{
    static const char *const faults[] = {"too many steps", "too many firings", "queue full",
                                         "re-entered"};
    EtSymbol *function = et_lower_function(l, ET_CODE_VOID, "trace_end",
                                           "Finishes an input's line with how things now stand.");
    EtBlock *body = function->body;
    put_active(l, body);
    put_text(l, body, "],\"vars\":{");
    const char *comma = "";
    for (int v = 0; v < l->plan->n_variables; v++) {
        if (l->plan->variables[v].record->constant)
            continue;
        put_text(l, body,
                 et_module_text(l->module, "%s%s:", comma,
                                quoted(l, l->plan->variables[v].record->name)));
        put_value(l, body, et_use(l->program->variables[v]));
        comma = ",";
    }
    put_text(l, body, "},\"done\":");
    put_value(l, body, et_lower_has_status(l, ET_OP_EQUAL, ET_CODE_DONE));
    put_text(l, body, ",\"time\":");
    et_put_do(body, et_call(l->tracing->whole, et_use(l->time), NULL));
    put_transitions(l, body);
    put_text(l, body, "],\"instance\":");
    et_put_do(body, et_call(l->tracing->instance, NULL));
    EtStmt *choice = et_switch_new(et_use(l->program->status));
    for (int i = 0; i < (int)G_N_ELEMENTS(faults); i++)
        put_text(l, et_switch_case(choice, et_lower_status(l, ET_CODE_TOO_MANY_STEPS + i)),
                 et_module_text(l->module, ",\"error\":\"%s\"", faults[i]));
    et_put_switch(body, choice);
    put_text(l, body, "}\n");
    et_put_do(body, et_call(l->tracing->flush, NULL));
    return et_lower_finish(l, function);
}

static void put_event_name(EtLowering *l, EtBlock *block, int event)
{
    const EtPlanEvent *entry = &l->plan->events[event];
    g_autoptr(GString) name = g_string_new(NULL);
    et_append_script_event(name, entry->name, et_span_size(entry->parameters) > 0);
    put_escaped(l, block, name->str);
}

/* The name of the state or event that `which` holds. */
static void put_member_name(EtLowering *l, EtBlock *block, EtExpr *which)
{
    bool is_state = which->type == ET_CODE_STATE;
    EtStmt *choice = et_switch_new(which);
    for (int i = is_state; i < (is_state ? l->plan->n_states : l->plan->n_events); i++) {
        g_autoptr(GString) name = g_string_new(NULL);
        if (is_state) {
            et_append_state_name(name, l->plan->states[i].record->id);
            put_escaped(l, et_switch_case(choice, et_lower_state(l, i)), name->str);
        } else if (l->plan->events[i].named) {
            put_event_name(l, et_switch_case(choice, et_lower_trigger(l, i)), i);
        }
    }
    choice->otherwise = et_block_new(l->module);
    put_text(l, choice->otherwise, "?");
    et_put_switch(block, choice);
}

static void put_argument(EtLowering *l, EtBlock *block, EtExpr *argument, bool is_duration)
{
    if (argument->type == ET_CODE_STATE) {
        put_member_name(l, block, argument);
    } else if (argument->type->is_float) {
        /* One that is not finite would come in quotes, and end the string. */
        EtExpr *finite = et_plain(et_plain(argument, ET_OP_SUBTRACT, argument), ET_OP_EQUAL,
                                  et_lower_literal(l, ET_TYPE_FLOAT, (EtValue){0}));
        put_value(l, et_put_if(block, finite), argument);
        put_text(l, et_put_otherwise(block), "?");
    } else {
        put_value(l, block, argument);
        if (is_duration)
            put_text(l, block, "us");
    }
}

/* The input that a call of this function is, as a script would give it. */
static void put_input(EtLowering *l, EtBlock *block, const EtSymbol *function,
                      EtExpr *const *arguments)
{
    if (g_str_equal(function->name, "start")) {
        put_text(l, block, "null");
        return;
    }
    put_text(l, block, "\"");
    if (g_str_equal(function->name, "dispatch")) {
        put_member_name(l, block, arguments[0]);
        put_text(l, block, "\"");
        return;
    }
    int event = 0;
    while (event < l->plan->n_events && l->program->senders[event] != function)
        event++;
    if (event < l->plan->n_events)
        put_event_name(l, block, event);
    else
        put_text(l, block, function->name);
    put_text(l, block, "(");
    for (guint i = 0; i < function->parameters->len; i++) {
        if (i > 0)
            put_text(l, block, ", ");
        put_argument(l, block, arguments[i], arguments[i]->type == ET_CODE_UNSIGNED);
    }
    put_text(l, block, ")\"");
}

static void put_call(EtLowering *l, EtBlock *block, EtExpr *call, EtSymbol *end)
{
    if (call->type == ET_CODE_VOID)
        et_put_do(block, call);
    else if (end)
        call = et_put_local(block, call->type, "taken", call);
    if (end)
        et_put_do(block, et_call(end, NULL));
    if (end && l->after_input)
        et_put_do(block, et_call(l->after_input, NULL));
    if (call->type != ET_CODE_VOID || !end)
        et_put_return(block, call->type == ET_CODE_VOID ? NULL : call);
}

static void wrap(EtLowering *l, EtSymbol *function, EtSymbol *end)
{
    EtSymbol *traced =
        et_lower_wrapper(l, function, et_module_text(l->module, "untraced_%s", function->name));
    for (int e = 0; e < l->plan->n_events; e++)
        if (l->program->senders[e] == function)
            l->program->senders[e] = traced;
    EtExpr **arguments = et_module_alloc(l->module, sizeof(EtExpr *) * traced->parameters->len);
    for (guint i = 0; i < traced->parameters->len; i++)
        arguments[i] = et_use(traced->parameters->pdata[i]);
    EtExpr *call = et_call_with(function, arguments, (int)function->parameters->len);
    if (l->program->busy)
        put_call(l, et_put_if(traced->body, et_use(l->program->busy)), call, NULL);
    put_text(l, traced->body, "{\"input\":");
    put_input(l, traced->body, traced, arguments);
    put_list_start(l, traced->body, ",\"did\":[");
    put_call(l, traced->body, call, end);
}

void et_lower_trace_inputs(EtLowering *l)
{
    if (!l->tracing)
        return;
    EtSymbol *end = make_end(l);
    ET_EACH_SYMBOL (function, l->module, ET_ROLE_PUBLIC)
        if (!function->reads_only && !function->pure && !g_str_equal(function->name, "seed"))
            wrap(l, function, end);
}
