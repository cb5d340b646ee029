/* Parses and checks every guard and piece of code, each among the names that it can see. */

#include "plan/builder.h"

#include "base/text.h"
#include "lang/arithmetic.h"
#include "lang/check.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

enum {
    OUTSIDE = -1
};

typedef struct {
    EtScope scope;
    const EtPlan *plan;
    int state; /* whose variables and `elapsed` these are, or OUTSIDE */
    int event; /* whose parameters are visible, or -1 */
} Scope;

#define report_name(problems, node, ...)                                                           \
    et_report_span(problems, (node)->name_start, (node)->name_end, __VA_ARGS__)
#define refuse_name(...) (report_name(__VA_ARGS__), false)

static bool is_visible(const Scope *scope, int variable)
{
    return scope->state == OUTSIDE ||
           et_plan_within(scope->plan, scope->state, scope->plan->variables[variable].owner);
}

static EtSpan visible_parameters(const Scope *scope)
{
    return scope->event >= 0 ? scope->plan->events[scope->event].parameters : (EtSpan){0};
}

static int find_parameter(const EtPlan *plan, EtSpan among, const char *name)
{
    for (int p = among.first; p < among.end; p++)
        if (g_strcmp0(plan->parameters[p].record->name, name) == 0)
            return p;
    return -1;
}

static const char *nearest_name(const Scope *scope, const char *name, bool called)
{
    EtNearest nearest = {name};
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, scope->plan->symbols);
    for (gpointer key, symbol; g_hash_table_iter_next(&iter, &key, &symbol);)
        if ((((EtRecord *)symbol)->kind == ET_KIND_ACTION) == called)
            et_nearest_offer(&nearest, key);
    EtSpan parameters = visible_parameters(scope);
    for (int p = parameters.first; p < parameters.end && !called; p++)
        if (scope->plan->parameters[p].record->name)
            et_nearest_offer(&nearest, scope->plan->parameters[p].record->name);
    for (int s = 1; scope->state == OUTSIDE && s < scope->plan->n_states; s++)
        et_nearest_offer(&nearest, scope->plan->states[s].record->id);
    static const char *const built_in[] = {"elapsed", "true", "false"};
    for (gsize i = 0; i < G_N_ELEMENTS(built_in) && !called; i++)
        et_nearest_offer(&nearest, built_in[i]);
    return nearest.best;
}

static bool report_undeclared(const Scope *scope, const EtNode *node, EtUse use,
                              EtDiagnostics *problems)
{
    static const char *const codes[] = {"undeclared-name", "undeclared-variable",
                                        "undeclared-action"};
    const EtPlan *plan = scope->plan;
    int parameter = find_parameter(plan, (EtSpan){0, plan->n_parameters}, node->name);
    if (parameter >= 0 && use == ET_USE_WRITE)
        return refuse_name(problems, node, _("“%s” is not a variable, so it cannot be set"),
                           node->name);
    if (parameter >= 0 && use == ET_USE_READ)
        return refuse_name(
            problems, node,
            _("“%s” belongs to the event “%s”, and can only be read by a transition on "
              "that event alone"),
            node->name, plan->events[plan->parameters[parameter].event].name);
    if (use == ET_USE_READ && scope->state != OUTSIDE && et_plan_find_state(plan, node->name) > 0)
        return refuse_name(problems, node,
                           _("“%s” is a state; write in(%s) to ask whether it is active"),
                           node->name, node->name);
    if (problems) {
        EtDiagnostic *diagnostic =
            report_name(problems, node, _("“%s” is not declared"), node->name);
        diagnostic->code = codes[use];
        diagnostic->name = g_strdup(node->name);
        if (problems->len <= ET_MOST_SUGGESTIONS)
            et_diagnostic_suggest(diagnostic,
                                  nearest_name(scope, node->name, use == ET_USE_STATEMENT));
    }
    return false;
}

static bool become(EtNode *node, EtNodeKind kind, const EtType *type, int index)
{
    node->kind = kind;
    node->type = type;
    node->index = index;
    return true;
}

static bool resolve_state(const Scope *scope, EtNode *node, EtDiagnostics *problems)
{
    int state = et_plan_find_state(scope->plan, node->name);
    if (state < 0)
        et_plan_suggest_state(scope->plan,
                              report_name(problems, node, _("there is no state “%s”"), node->name),
                              node->name);
    return state >= 0 && become(node, ET_NODE_IN, ET_TYPE_BOOL, state);
}

static bool resolve_variable(const Scope *scope, EtNode *node, int index, EtUse use,
                             EtDiagnostics *problems)
{
    const EtPlanVariable *variable = &scope->plan->variables[index];
    if (!is_visible(scope, index)) {
        const char *owner = scope->plan->states[variable->owner].record->id;
        return refuse_name(problems, node,
                           _("“%s” belongs to the state “%s”, and cannot be used outside it"),
                           node->name, owner ? owner : "");
    }
    if (variable->record->constant && use == ET_USE_WRITE)
        return refuse_name(problems, node, _("“%s” is a constant, so it cannot be set"),
                           node->name);
    node->value = variable->initial;
    return become(node, variable->record->constant ? ET_NODE_LITERAL : ET_NODE_VARIABLE,
                  variable->record->type, index);
}

static bool resolve_call(const Scope *scope, EtNode *node, EtUse use, GPtrArray *signature,
                         EtDiagnostics *problems)
{
    const EtPlan *plan = scope->plan;
    EtKind kind = ET_KIND_EVENT;
    node->index = node->kind == ET_NODE_RAISE ? et_plan_find_event(plan, node->name)
                                              : et_plan_find_symbol(plan, node->name, &kind);
    if (node->index < 0 && use == ET_USE_STATEMENT)
        return report_undeclared(scope, node, use, problems);
    if (node->index >= 0 && (kind == ET_KIND_VARIABLE || kind == ET_KIND_CONDITION))
        return refuse_name(problems, node, _("“%s” is not an action; read it without brackets"),
                           node->name);
    if (use != ET_USE_STATEMENT)
        return refuse_name(
            problems, node,
            _("a call gives no value; to ask the host a question, use a condition, without "
              "brackets"));
    const EtDeclaration *record =
        kind == ET_KIND_EVENT ? plan->events[node->index].record : plan->actions[node->index];
    for (int i = 0; i < et_declaration_n_params(record); i++)
        g_ptr_array_add(signature, (gpointer)et_declaration_param(record, i)->type);
    return true;
}

static bool resolve_time(const Scope *scope, EtNode *node, EtDiagnostics *problems)
{
    if (g_str_equal(node->name, "dt"))
        return become(node, ET_NODE_DT, ET_TYPE_TIME, -1);
    if (scope->state == OUTSIDE)
        return refuse_name(problems, node,
                           _("“elapsed” has a meaning only in a state's code or transitions"));
    const EtPlanState *state = &scope->plan->states[scope->state];
    return become(node, ET_NODE_ELAPSED, ET_TYPE_TIME,
                  state->shape == ET_SHAPE_HISTORY ? state->parent : scope->state);
}

static bool resolve(EtScope *base, EtNode *node, EtUse use, GPtrArray *signature,
                    EtDiagnostics *problems)
{
    const Scope *scope = (Scope *)base;
    const EtPlan *plan = scope->plan;
    if (node->kind == ET_NODE_IN)
        return resolve_state(scope, node, problems);
    if (node->kind != ET_NODE_NAME)
        return resolve_call(scope, node, use, signature, problems);

    EtKind kind;
    int index = et_plan_find_symbol(plan, node->name, &kind);
    bool is_time = et_is_clock(node->name);
    if (index >= 0 && kind == ET_KIND_VARIABLE)
        return resolve_variable(scope, node, index, use, problems);
    if (use == ET_USE_WRITE && (index >= 0 || is_time))
        return refuse_name(problems, node, _("“%s” is not a variable, so it cannot be set"),
                           node->name);
    if (is_time)
        return resolve_time(scope, node, problems);
    if (index >= 0 && kind == ET_KIND_CONDITION)
        return become(node, ET_NODE_CONDITION, plan->conditions[index]->type, index);
    if (scope->state == OUTSIDE && et_plan_find_state(plan, node->name) > 0)
        return resolve_state(scope, node, problems);
    if (index >= 0)
        return refuse_name(problems, node, _("“%s” is an action, and has no value"), node->name);
    int parameter = find_parameter(plan, visible_parameters(scope), node->name);
    if (parameter >= 0 && use == ET_USE_READ)
        return become(node, ET_NODE_PARAMETER, plan->parameters[parameter].record->type, parameter);
    return report_undeclared(scope, node, use, problems);
}

/* Gives the problems from `first` on their record and field. */
static void place_from(EtBuilder *builder, guint first, gconstpointer record, const char *field)
{
    for (guint i = first; i < builder->problems->len; i++)
        et_diagnostic_place(builder->problems->pdata[i], builder->document, record, field);
}

/* In these, the type is NULL for code. */
static EtNode *parse_field(EtBuilder *builder, gconstpointer record, const char *field,
                           const char *text, const EtType *type)
{
    if (et_text_is_blank(text))
        return NULL;
    guint first = builder->problems->len;
    EtNode *node = et_parse(text, type, builder->problems);
    place_from(builder, first, record, field);
    if (node && node->kind == ET_NODE_BLOCK && node->n_kids == 0)
        g_clear_pointer(&node, et_node_free);
    return node;
}

static bool check_field(EtBuilder *builder, gconstpointer record, const char *field, EtNode **node,
                        const EtType *type, Scope scope)
{
    if (!*node)
        return false;
    guint first = builder->problems->len;
    bool sound = et_check_tree(node, type, &scope.scope, builder->problems);
    place_from(builder, first, record, field);
    return sound;
}

static Scope scope_of(const EtPlan *plan, int state, int event)
{
    return (Scope){{resolve}, plan, state, event};
}

/* JSON has one kind of number, so programs write 3.0 for an int and 3000000000 for a float. */
static char *spell_initial(const EtDeclaration *record)
{
    char *end = NULL;
    double number = record->initial ? g_ascii_strtod(record->initial, &end) : NAN;
    if (!isfinite(number) || number != floor(number) || end == record->initial || *end ||
        strpbrk(record->initial, "xX"))
        return g_strdup(record->initial);
    bool fits_int = number >= G_MININT32 && number <= G_MAXINT32;
    GString *text = g_string_new(NULL);
    if (record->type->is_whole && fits_int)
        g_string_printf(text, "%d", (int)number);
    else if (!record->type->is_whole && !fits_int)
        et_append_float(text, number);
    else
        g_string_append(text, record->initial);
    return g_string_free(text, FALSE);
}

void et_plan_initial_value(EtBuilder *builder, int variable)
{
    EtPlanVariable *entry = &builder->plan->variables[variable];
    const EtDeclaration *record = entry->record;
    if (!et_declaration_allows(record, record->type))
        return;
    g_autofree char *text = spell_initial(record);
    g_autoptr(EtNode) node = parse_field(builder, record, "initial", text, record->type);
    Scope scope = scope_of(builder->plan, entry->owner, -1);
    if (check_field(builder, record, "initial", &node, record->type, scope) &&
        !(et_node_constant(node, &entry->initial) &&
          et_value_is_finite(record->type, entry->initial)))
        et_builder_error(builder, record, "initial", _("a first value must be a finite constant"));
}

void et_plan_parse_code(EtBuilder *builder)
{
    EtPlan *plan = builder->plan;
    for (int s = 0; s < plan->n_states; s++) {
        const EtState *record = plan->states[s].record;
        for (int moment = 0; moment < ET_N_MOMENTS; moment++)
            plan->states[s].code[moment] =
                parse_field(builder, record, et_moment_names[moment], record->code[moment], NULL);
    }
    for (int t = 0; t < plan->n_transitions; t++) {
        EtPlanTransition *transition = &plan->transitions[t];
        const EtTransition *record = transition->record;
        transition->delay = parse_field(builder, record, "after", record->after, ET_TYPE_TIME);
        transition->guard = parse_field(builder, record, "guard", record->guard, ET_TYPE_BOOL);
        transition->code = parse_field(builder, record, "do", record->code, NULL);
    }
}

static int sole_event(const EtPlan *plan, const EtTransition *record)
{
    if (!record->on || !record->on[0] || record->on[1])
        return -1;
    g_autofree char *name = et_event_descriptor(record->on[0]);
    return et_plan_find_event(plan, name);
}

void et_plan_check_code(EtBuilder *builder)
{
    EtPlan *plan = builder->plan;
    for (int s = 0; s < plan->n_states; s++)
        for (int moment = 0; moment < ET_N_MOMENTS; moment++)
            check_field(builder, plan->states[s].record, et_moment_names[moment],
                        &plan->states[s].code[moment], NULL, scope_of(plan, s, -1));
    for (int t = 0; t < plan->n_transitions; t++) {
        EtPlanTransition *transition = &plan->transitions[t];
        Scope scope = scope_of(plan, transition->source, sole_event(plan, transition->record));
        check_field(builder, transition->record, "after", &transition->delay, ET_TYPE_TIME, scope);
        check_field(builder, transition->record, "guard", &transition->guard, ET_TYPE_BOOL, scope);
        check_field(builder, transition->record, "do", &transition->code, NULL, scope);
    }
}

/* The state that the whole text names, bare or in quotes, or -1. */
static int whole_state(const EtPlan *plan, const char *text)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_autoptr(EtNode) quoted = *trimmed == '"' ? et_parse_expression(trimmed, NULL) : NULL;
    if (quoted && quoted->type == ET_TYPE_STRING)
        return et_plan_find_state(plan, quoted->name);
    return et_plan_find_state(plan, trimmed);
}

EtNode *et_plan_check_expression(const EtPlan *plan, const char *text, const EtType *wanted,
                                 EtDiagnostics *problems)
{
    int state = wanted->is_flag ? whole_state(plan, text) : -1;
    g_autoptr(EtNode) node =
        state > 0 ? et_node_new(ET_NODE_IN, 0, 0) : et_parse_expression(text, problems);
    if (!node)
        return NULL;
    if (state > 0)
        node->name = g_strdup(plan->states[state].record->id);
    if (wanted->is_flag && node->type == ET_TYPE_STRING) {
        node->kind = ET_NODE_IN;
        node->name_start = node->start;
        node->name_end = node->end;
    }
    Scope scope = scope_of(plan, OUTSIDE, -1);
    return et_check_tree(&node, wanted, &scope.scope, problems) ? g_steal_pointer(&node) : NULL;
}
