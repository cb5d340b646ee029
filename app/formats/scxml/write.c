/* Writes SCXML with the ECMAScript data model, from a plan. */

#include "formats/scxml/scxml.h"

#include "automata/chart.h"
#include "base/text.h"
#include "formats/common/export.h"
#include "formats/common/import.h"
#include "formats/common/patterns.h"
#include "lang/arithmetic.h"
#include "lang/label.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const EtPlan *plan;
    EtScene *scene;
    EtDiagnostics *problems;
    GString *out;
    const char **ids; /* by state */
    GHashTable *taken, *said;
    int depth, line;
    gsize opened_at; /* the end of the last start tag */
} Writer;

/* Says once what could not be carried over. */
static void lose(Writer *writer, const char *what)
{
    if (g_hash_table_add(writer->said, (gpointer)what))
        et_warn_of_change(writer->problems, writer->line, _("%s cannot hold %s"), "SCXML", what);
}

/* Each attribute's name is followed by its value, or by NULL to leave it out. */
static G_GNUC_NULL_TERMINATED void begin(Writer *writer, const char *name, ...)
{
    va_list attributes;
    va_start(attributes, name);
    g_string_append_printf(writer->out, "%*s<%s", 2 * writer->depth++, "", name);
    for (const char *key; (key = va_arg(attributes, const char *));) {
        const char *value = va_arg(attributes, const char *);
        if (!value)
            continue;
        g_string_append_printf(writer->out, " %s=\"", key);
        et_append_xml(writer->out, value);
        g_string_append_c(writer->out, '"');
    }
    writer->opened_at = g_string_append(writer->out, ">\n")->len;
    va_end(attributes);
}

static void end(Writer *writer, const char *name)
{
    writer->depth--;
    if (writer->out->len == writer->opened_at)
        g_string_insert_c(writer->out, (gssize)writer->out->len - 2, '/');
    else
        g_string_append_printf(writer->out, "%*s</%s>\n", 2 * writer->depth, "", name);
}

/* An element with nothing inside. */
#define leaf(writer, name, ...) (begin(writer, name, __VA_ARGS__), end(writer, name))

/* Expressions */

static void append_expression(Writer *writer, GString *out, const EtNode *node, int above);

static void append_list(Writer *writer, GString *out, const char *function, EtNode *const *nodes,
                        int count)
{
    g_string_append_printf(out, "%s(", function);
    for (int i = 0; i < count; i++) {
        g_string_append(out, i > 0 ? ", " : "");
        append_expression(writer, out, nodes[i], 0);
    }
    g_string_append_c(out, ')');
}

static void append_function(Writer *writer, GString *out, const EtNode *node)
{
    EtNode *const *kids = node->kids;
    if (node->op == ET_OP_CLAMP) {
        g_string_append(out, "Math.min(");
        append_list(writer, out, "Math.max", kids, 2);
        g_string_append(out, ", ");
        append_expression(writer, out, kids[2], 0);
        g_string_append_c(out, ')');
    } else if (node->op == ET_OP_LERP) {
        append_list(writer, out, "(", kids, 1);
        append_list(writer, out, " + (", kids + 1, 1);
        append_list(writer, out, " - ", kids, 1);
        append_list(writer, out, ") * ", kids + 2, 1);
        g_string_append_c(out, ')');
    } else {
        g_autofree char *name =
            g_strconcat("Math.", node->op == ET_OP_INT ? "trunc" : et_ops[node->op].spelling, NULL);
        append_list(writer, out, name, kids, node->n_kids);
    }
}

static void append_operation(Writer *writer, GString *out, const EtNode *node, int above)
{
    enum {
        TIGHTEST = 100
    };
    int precedence = et_ops[node->op].precedence;
    bool truncates = node->op == ET_OP_DIVIDE && node->type->is_whole;
    if (node->op >= ET_OP_TO_FLOAT) {
        append_expression(writer, out, node->kids[0], above);
    } else if (node->op >= ET_OP_ABS) {
        append_function(writer, out, node);
    } else if (node->n_kids == 1) {
        g_string_append_printf(out, above == TIGHTEST ? "(%s" : "%s", et_ops[node->op].spelling);
        append_expression(writer, out, node->kids[0], TIGHTEST);
        g_string_append(out, above == TIGHTEST ? ")" : "");
    } else {
        g_string_append(out, truncates ? "Math.trunc(" : precedence < above ? "(" : "");
        append_expression(writer, out, node->kids[0], precedence);
        g_string_append_printf(out, " %s ", et_ops[node->op].spelling);
        append_expression(writer, out, node->kids[1], precedence + 1);
        g_string_append(out, truncates || precedence < above ? ")" : "");
    }
}

/* Times are numbers of seconds. */
static void append_value(Writer *writer, GString *out, const EtType *type, EtValue value)
{
    if (!et_value_is_finite(type, value))
        lose(writer, _("numbers that are not finite"));
    if (type->is_time) {
        lose(writer, _("times as values, elapsed or dt"));
        et_append_json_value(out, type, value);
    } else if (type->is_whole && value.i == G_MININT32) {
        g_string_append(out, "-2147483647 - 1"); /* its digits alone would read as a float */
    } else {
        et_append_value(out, type, value);
    }
}

static void append_expression(Writer *writer, GString *out, const EtNode *node, int above)
{
    if (node->kind == ET_NODE_OPERATION) {
        append_operation(writer, out, node, above);
    } else if (node->kind == ET_NODE_IN) {
        g_string_append_printf(out, "In('%s')", writer->ids[node->index]);
    } else if (node->kind == ET_NODE_PARAMETER) {
        g_string_append_printf(out, "_event.data.%s", node->name);
    } else if (node->kind == ET_NODE_VARIABLE || node->kind == ET_NODE_CONDITION) {
        g_string_append(out, node->name);
    } else {
        bool is_negative = above > 0 && node->type->is_number && node->value.i < 0;
        g_string_append(out, is_negative ? "(" : "");
        append_value(writer, out, node->type,
                     node->kind == ET_NODE_LITERAL ? node->value : (EtValue){0});
        g_string_append(out, is_negative ? ")" : "");
    }
}

static char *expression(Writer *writer, const EtNode *node)
{
    GString *text = g_string_new(NULL);
    append_expression(writer, text, node, 0);
    return g_string_free(text, FALSE);
}

/* Code */

static void append_event(Writer *writer, GString *out, const char *event)
{
    int state = et_done_state(event) ? et_plan_find_state(writer->plan, et_done_state(event)) : -1;
    g_autofree char *token = state > 0 ? g_strconcat(ET_DONE_PREFIX, writer->ids[state], NULL)
                                       : et_replace("[^$w.*:-]", event, "_");
    if (state < 0 && !g_str_equal(token, event))
        lose(writer, _("spaces or signs in an event’s name"));
    g_string_append_printf(out, out->len > 0 ? " %s" : "%s", token);
}

static void write_code(Writer *writer, const EtNode *code);

static void write_if(Writer *writer, const EtNode *node)
{
    g_autofree char *first = expression(writer, node->kids[0]);
    begin(writer, "if", "cond", first, NULL);
    write_code(writer, node->kids[1]);
    while (node && node->n_kids > 2) {
        const EtNode *rest = node->kids[2];
        node = rest->kind == ET_NODE_IF ? rest : NULL;
        g_autofree char *condition = node ? expression(writer, node->kids[0]) : NULL;
        leaf(writer, node ? "elseif" : "else", "cond", condition, NULL);
        write_code(writer, node ? node->kids[1] : rest);
    }
    end(writer, "if");
}

static void write_code(Writer *writer, const EtNode *code)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (code && code->kind == ET_NODE_ASSIGN) {
        append_expression(writer, text, code->kids[1], 0);
        leaf(writer, "assign", "location", code->kids[0]->name, "expr", text->str, NULL);
    } else if (code && code->kind == ET_NODE_RAISE) {
        append_event(writer, text, code->name);
        leaf(writer, "raise", "event", text->str, NULL);
    } else if (code && code->kind == ET_NODE_CALL) {
        append_list(writer, text, code->name, code->kids, code->n_kids);
        g_string_append_printf(writer->out, "%*s<script>", 2 * writer->depth, "");
        et_append_xml(writer->out, text->str);
        g_string_append(writer->out, "</script>\n");
    } else if (code && code->kind == ET_NODE_IF) {
        write_if(writer, code);
    } else {
        for (int i = 0; code && i < code->n_kids; i++)
            write_code(writer, code->kids[i]);
    }
}

/* States */

/* NULL for none. */
static char *ids_of(const Writer *writer, EtInts states)
{
    GString *text = g_string_new(NULL);
    ET_EACH (state, states)
        g_string_append_printf(text, state_at > 0 ? " %s" : "%s", writer->ids[state]);
    return g_string_free(text, states.n == 0);
}

static void write_default(Writer *writer, const EtPlanState *state)
{
    g_autofree char *ids = ids_of(writer, state->defaults);
    begin(writer, "transition", "target", ids, NULL);
    write_code(writer, state->code[ET_ON_INITIAL]);
    end(writer, "transition");
}

static char *timer_name(int timer)
{
    return g_strdup_printf("timer_%d", timer + 1);
}

static void write_transition(Writer *writer, const EtPlanTransition *transition)
{
    g_autofree char *timer = transition->timer >= 0 ? timer_name(transition->timer) : NULL;
    g_autoptr(GString) events = g_string_new(timer);
    writer->line = transition->record->record.line;
    for (int i = 0; transition->record->on && transition->record->on[i]; i++) {
        append_event(writer, events, transition->record->on[i]);
        if (writer->plan->n_timers > 0 && g_str_equal(transition->record->on[i], "*"))
            lose(writer, _("a “*” that does not hear timers"));
    }
    g_autofree char *guard = transition->guard ? expression(writer, transition->guard) : NULL;
    g_autofree char *targets = ids_of(writer, transition->targets);
    begin(writer, "transition", "event", events->len > 0 ? events->str : NULL, "cond", guard,
          "target", targets, "type", transition->mode == ET_MODE_LOCAL ? "internal" : NULL, NULL);
    write_code(writer, transition->code);
    end(writer, "transition");
}

static void write_send(Writer *writer, int timer)
{
    const EtNode *delay = writer->plan->timers[timer].delay;
    g_autofree char *name = timer_name(timer);
    g_autoptr(GString) text = g_string_new(NULL);
    EtValue constant;
    bool is_constant = et_node_constant(delay, &constant);
    if (is_constant) {
        gint64 length = MAX(constant.i, 1);
        et_append_number(text, (double)length / (length % G_USEC_PER_SEC ? 1e3 : 1e6));
        g_string_append(text, length % G_USEC_PER_SEC ? "ms" : "s");
    } else {
        lose(writer, _("times as values, elapsed or dt"));
        append_list(writer, text, "", (EtNode *const *)&delay, 1);
        g_string_append(text, " + 's'");
    }
    leaf(writer, "send", "id", name, "event", name, is_constant ? "delay" : "delayexpr", text->str,
         NULL);
}

static void write_value(Writer *writer, const char *element, const char *key,
                        const EtDeclaration *record, EtValue value)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_value(writer, text, record->type, value);
    leaf(writer, element, key, record->name, "expr", text->str, "etape:kind",
         record->record.kind == ET_KIND_CONDITION ? "condition" : NULL, NULL);
}

static void write_moments(Writer *writer, const EtPlanState *state)
{
    if (state->code[ET_ON_ENTRY] || state->timers.n > 0 || state->variables.n > 0) {
        begin(writer, "onentry", NULL);
        ET_EACH (v, state->variables)
            if (!writer->plan->variables[v].record->constant)
                write_value(writer, "assign", "location", writer->plan->variables[v].record,
                            writer->plan->variables[v].initial);
        write_code(writer, state->code[ET_ON_ENTRY]);
        ET_EACH (timer, state->timers)
            write_send(writer, timer);
        end(writer, "onentry");
    }
    if (state->code[ET_ON_EXIT] || state->timers.n > 0) {
        begin(writer, "onexit", NULL);
        write_code(writer, state->code[ET_ON_EXIT]);
        ET_EACH (timer, state->timers) {
            g_autofree char *name = timer_name(timer);
            leaf(writer, "cancel", "sendid", name, NULL);
        }
        end(writer, "onexit");
    }
}

/* As Qt Creator has it: an origin, then a box. */
static void write_place(Writer *writer, const EtState *record)
{
    EtRect box = {0}, above = {0};
    if (writer->plan->automaton || !et_scene_box(writer->scene, record->record.handle, &box))
        return;
    if (record->record.owner != ET_ROOT)
        et_scene_box(writer->scene, record->record.owner, &above);
    g_string_append_printf(
        writer->out,
        "%*s<qt:editorinfo geometry=\"%d;%d;0;0;%d;%d\" scenegeometry=\"%d;%d;%d;%d;%d;%d\"/>\n",
        2 * writer->depth, "", (int)(box.x - above.x), (int)(box.y - above.y), (int)box.width,
        (int)box.height, (int)box.x, (int)box.y, (int)box.x, (int)box.y, (int)box.width,
        (int)box.height);
}

static void write_children(Writer *writer, int parent);

static void write_state(Writer *writer, int index)
{
    static const char *const elements[] = {"state", "parallel", "final",
                                           "state", "history",  "history"};
    const EtPlanState *state = &writer->plan->states[index];
    EtStateType type = state->record->type;
    writer->line = state->record->record.line;
    if (type == ET_STATE_FINAL && (state->transitions.n > 0 ||
                                   writer->plan->states[state->parent].shape == ET_SHAPE_PARALLEL))
        lose(writer, _("a final state that has transitions, or is a region"));
    bool is_compound = state->shape == ET_SHAPE_COMPOUND;
    g_autofree char *initial =
        is_compound && !state->code[ET_ON_INITIAL] ? ids_of(writer, state->defaults) : NULL;
    begin(writer, elements[type], "id", writer->ids[index], "type",
          type == ET_STATE_DEEP_HISTORY ? "deep" : NULL, "initial", initial, NULL);
    write_place(writer, state->record);
    if (is_compound && state->code[ET_ON_INITIAL]) {
        begin(writer, "initial", NULL);
        write_default(writer, state);
        end(writer, "initial");
    }
    if (state->shape == ET_SHAPE_HISTORY) {
        write_default(writer, state);
    } else {
        write_moments(writer, state);
        ET_EACH (t, state->transitions)
            if (type != ET_STATE_FINAL)
                write_transition(writer, &writer->plan->transitions[t]);
        write_children(writer, index);
    }
    end(writer, elements[type]);
}

static void write_children(Writer *writer, int parent)
{
    const EtPlanState *states = writer->plan->states;
    if (parent == 0 && states[0].histories.n > 0)
        lose(writer, _("a history at the top level"));
    for (int child = parent + 1; child <= states[parent].last; child = states[child].last + 1)
        write_state(writer, child);
}

/* The attributes of our namespace tell what ECMAScript's values cannot. */
static void write_data(Writer *writer)
{
    const EtPlan *plan = writer->plan;
    if (plan->n_variables + plan->n_conditions == 0)
        return;
    begin(writer, "datamodel", NULL);
    for (int i = 0; i < plan->n_variables + plan->n_conditions; i++) {
        bool is_variable = i < plan->n_variables;
        const EtDeclaration *record =
            is_variable ? plan->variables[i].record : plan->conditions[i - plan->n_variables];
        if (record->constant)
            continue;
        writer->line = record->record.line;
        if (et_matches("(?-i)^(?:var|let|const|function|new|null|this|typeof|delete|void|class|"
                       "default|case|switch|do|for|while|break|continue|return|with|try|catch|"
                       "throw|undefined|Math|In|eq|ne|lt|le|gt|ge|_.*)$",
                       record->name))
            lose(writer, _("a name that ECMAScript reserves"));
        write_value(writer, "data", "id", record,
                    is_variable ? plan->variables[i].initial : (EtValue){0});
    }
    end(writer, "datamodel");
}

static void choose_ids(Writer *writer)
{
    for (int pass = 0; pass < 2; pass++) {
        for (int index = 1; index < writer->plan->n_states; index++) {
            const EtState *record = writer->plan->states[index].record;
            g_autofree char *tidy = et_replace("^(?![\\p{L}_])|[^\\p{L}0-9_.-]", record->id, "_");
            if (writer->ids[index] || (pass == 0 && !g_str_equal(tidy, record->id)))
                continue;
            writer->ids[index] = et_import_id(writer->taken, tidy);
            if (pass == 1)
                et_report(writer->problems, ET_WARNING, record->record.line,
                          _("“%s” cannot be an id in XML, and became “%s”"), record->id,
                          writer->ids[index]);
        }
    }
}

GBytes *et_scxml_write(const EtDocument *document, EtDiagnostics *problems)
{
    g_autoptr(EtPlan) plan = et_runnable_plan(document, problems);
    if (!plan)
        return NULL;
    g_autoptr(EtScene) scene = et_scene_unfolded(document);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) said = g_hash_table_new(NULL, NULL);
    g_autofree const char **ids = g_new0(const char *, (gsize)plan->n_states);
    Writer writer = {
        plan, scene, problems, g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"),
        ids,  taken, said};
    et_report_losses(
        document, "SCXML",
        ET_LOSS_TESTS | ET_LOSS_NOTES | ET_LOSS_CHANCE | ET_LOSS_STACKS | ET_LOSS_FRAMES, problems);
    if (plan->automaton)
        et_warn_of_change(
            problems, 0,
            _("the automaton became a statechart of its DFA, with the variable “accepted”"));
    if (plan->states[0].code[ET_ON_INITIAL])
        lose(&writer, _("code that runs before the first state"));
    if (plan->queue_size != ET_DEFAULT_QUEUE_SIZE || plan->clock != ET_FRAME_UPDATE)
        lose(&writer, _("the settings queue_size and clock"));
    if (plan->n_parameters > 0)
        lose(&writer, _("the types of events’ values"));
    choose_ids(&writer);
    g_autofree char *name = et_replace("[^$w.-]", plan->name, "_");
    g_autofree char *initial = ids_of(&writer, plan->states[0].defaults);
    begin(&writer,
          "scxml xmlns=\"http://www.w3.org/2005/07/scxml\" "
          "xmlns:qt=\"http://www.qt.io/2015/02/scxml-ext\"\n"
          "       xmlns:etape=\"urn:etape\" version=\"1.0\" datamodel=\"ecmascript\"",
          "name", name, "initial", initial, NULL);
    write_data(&writer);
    write_children(&writer, 0);
    return g_string_free_to_bytes(g_string_append(writer.out, "</scxml>\n"));
}
