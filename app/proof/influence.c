#include "proof/influence.h"

#include "lang/arithmetic.h"

#include <math.h>

/* Below this, a double tells a number from its neighbours. */
#define LARGEST_BOUND 1e15

typedef struct {
    const EtPlan *plan;
    const EtRanges *ranges;
    EtInfluence *influence;
    bool changed;
} Study;

gint64 et_common_divisor(gint64 a, gint64 b)
{
    return b == 0 ? a : et_common_divisor(b, a % b);
}

static double as_number(const EtType *type, EtValue value)
{
    return type == ET_TYPE_FLOAT ? value.f : (double)value.i;
}

/* A time that meets a float is in seconds. */
static double in_unit(double number, const EtType *from, const EtType *to)
{
    if ((from == ET_TYPE_TIME) == (to == ET_TYPE_TIME))
        return number;
    return to == ET_TYPE_TIME ? round(number * 1e6) : number / 1e6;
}

const EtNode *et_unwidened(const EtNode *node)
{
    return node->kind == ET_NODE_OPERATION && node->op == ET_OP_TO_FLOAT ? node->kids[0] : node;
}

static EtUse *use_of(const Study *study, const EtNode *node)
{
    int quantity = et_quantity_of(study->plan, node);
    return quantity < 0 ? NULL : &study->influence->uses[quantity];
}

bool et_influence_is_unknown(const EtInfluence *influence, const EtPlan *plan, const EtNode *node)
{
    int quantity = et_quantity_of(plan, node);
    bool unknown = quantity >= 0 && influence->uses[quantity].unknown;
    for (int i = 0; i < node->n_kids && node->type != ET_TYPE_BOOL; i++)
        unknown |= et_influence_is_unknown(influence, plan, node->kids[i]);
    return unknown;
}

static void set(Study *study, bool *flag)
{
    study->changed |= !*flag;
    *flag = true;
}

/* True if it is new. */
static bool add_number(GArray *numbers, double number)
{
    for (guint i = 0; i < numbers->len; i++)
        if (g_array_index(numbers, double, i) == number)
            return false;
    if (isfinite(number))
        g_array_append_val(numbers, number);
    return isfinite(number);
}

static void note_number(Study *study, const EtType *type, EtValue value)
{
    enum {
        MOST_NUMBERS = 12
    };
    if (type != ET_TYPE_BOOL && type != ET_TYPE_STRING &&
        study->influence->numbers->len < MOST_NUMBERS)
        add_number(study->influence->numbers, in_unit(as_number(type, value), type, ET_TYPE_FLOAT));
}

/* Gives a mark to everything in an expression that the host may decide. */
static void spread_mark(Study *study, const EtNode *node, double mark, const EtType *type)
{
    EtUse *use = use_of(study, node);
    if (use && node->kind != ET_NODE_ELAPSED && node->type != ET_TYPE_BOOL)
        study->changed |= add_number(use->marks, in_unit(mark, type, node->type));
    for (int i = 0; i < node->n_kids; i++) {
        spread_mark(study, node->kids[i], mark, type);
        if (node->op == ET_OP_ABS || node->op == ET_OP_NEGATE)
            spread_mark(study, node->kids[i], -mark, type);
    }
}

static void spread_constants(Study *study, const EtNode *comparison, const EtNode *part)
{
    EtValue value;
    if (part->type != ET_TYPE_BOOL && et_node_constant(part, &value)) {
        note_number(study, part->type, value);
        spread_mark(study, comparison, as_number(part->type, value), part->type);
        return;
    }
    for (int i = 0; i < part->n_kids; i++)
        spread_constants(study, comparison, part->kids[i]);
}

static void note_bound(Study *study, const EtNode *node, double number, const EtType *type)
{
    EtUse *use = use_of(study, node);
    double bound = in_unit(number, type, node->type);
    spread_mark(study, node, number, type);
    use->most = fmax(use->most, bound);
    if (!(fabs(bound) < LARGEST_BOUND))
        set(study, &use->exact);
    else if (node->kind == ET_NODE_ELAPSED && bound > 0)
        study->influence->grain = et_common_divisor(study->influence->grain, (gint64)bound);
}

/* Notes all the values that `other` can have as bounds of a quantity. False if they are unknown. */
static bool note_bounds(Study *study, const EtNode *node, const EtNode *other)
{
    EtValue value;
    other = et_unwidened(other);
    int quantity = et_quantity_of(study->plan, other);
    const GArray *values = quantity < 0 ? NULL : study->ranges->pdata[quantity];
    if (values && !use_of(study, other)->assigned && other->kind != ET_NODE_PARAMETER)
        value = et_quantity_initial(study->plan, quantity);
    else if (!et_node_constant(other, &value))
        return false;
    note_bound(study, node, as_number(other->type, value), other->type);
    for (guint i = 0; values && i < values->len; i++)
        note_bound(study, node, as_number(other->type, g_array_index(values, EtValue, i)),
                   other->type);
    return true;
}

static void read_expression(Study *study, const EtNode *node)
{
    if (!node)
        return;
    EtUse *use = use_of(study, node);
    if (node->kind == ET_NODE_LITERAL)
        note_number(study, node->type, node->value);
    if (node->kind == ET_NODE_VARIABLE)
        note_number(study, node->type, study->plan->variables[node->index].initial);
    if (use) {
        set(study, &use->matters);
        set(study, &use->exact);
    }
    bool compares = node->kind == ET_NODE_OPERATION && et_op_compares(node->op);
    if (compares)
        spread_constants(study, node, node);
    for (int i = 0; i < node->n_kids; i++) {
        const EtNode *side = et_unwidened(node->kids[i]);
        if (compares && use_of(study, side) && note_bounds(study, side, node->kids[1 - i]))
            set(study, &use_of(study, side)->matters);
        else
            read_expression(study, node->kids[i]);
    }
}

/* Notes it, if an assignment only makes its variable grow. */
static bool read_growth(Study *study, const EtNode *target, const EtNode *value)
{
    EtValue amount = {0};
    if (value->kind != ET_NODE_OPERATION || value->op != ET_OP_ADD ||
        !et_node_equal(value->kids[0], target) ||
        (et_unwidened(value->kids[1])->kind != ET_NODE_DT &&
         !(et_node_constant(value->kids[1], &amount) && as_number(value->type, amount) >= 0)))
        return false;
    EtUse *use = use_of(study, target);
    set(study, &use->grows);
    use->step = fmax(use->step, as_number(value->type, amount));
    return true;
}

/* A value goes into a variable, or into a raised event's parameter. */
static void read_stored(Study *study, EtUse *target, const EtNode *value)
{
    const EtNode *source = et_unwidened(value);
    EtUse *use = use_of(study, source);
    bool is_copy = use && !use->grows && !target->exact && !target->grows;
    if (is_copy)
        set(study, &use->matters);
    else
        read_expression(study, value);
    if (et_influence_is_unknown(study->influence, study->plan, value))
        set(study, &target->unknown);
    /* What is stored, or taken away, is compared with the same numbers in the end. */
    if (source->kind == ET_NODE_OPERATION && source->n_kids == 2)
        source = et_unwidened(source->kids[1]);
    for (guint i = 0; use_of(study, source) && i < target->marks->len; i++)
        (is_copy ? note_bound : spread_mark)(study, source, g_array_index(target->marks, double, i),
                                             value->type);
}

/* Whether the statement matters. */
static bool read_code(Study *study, const EtNode *code)
{
    if (!code || code->kind == ET_NODE_CALL)
        return false;
    if (code->kind == ET_NODE_ASSIGN) {
        EtUse *use = use_of(study, code->kids[0]);
        const EtNode *value = code->kids[1];
        if (use->matters)
            read_stored(study, use,
                        read_growth(study, code->kids[0], value) ? value->kids[1] : value);
        return use->matters;
    }
    if (code->kind == ET_NODE_RAISE) {
        int first = et_quantity_of_parameter(study->plan,
                                             study->plan->events[code->index].parameters.first);
        for (int i = 0; i < code->n_kids; i++)
            if (study->influence->uses[first + i].matters)
                read_stored(study, &study->influence->uses[first + i], code->kids[i]);
        return true;
    }
    bool matters = false;
    for (int i = code->kind == ET_NODE_IF; i < code->n_kids; i++)
        matters |= read_code(study, code->kids[i]);
    if (matters && code->kind == ET_NODE_IF)
        read_expression(study, code->kids[0]);
    return matters;
}

static void note_assigned(const EtNode *node, gpointer data)
{
    EtUse *uses = data;
    if (node->kind == ET_NODE_ASSIGN)
        uses[node->kids[0]->index].assigned = true;
}

EtInfluence *et_influence_new(const EtPlan *plan, const EtNode *goal, const EtRanges *ranges,
                              const bool *unknown)
{
    EtInfluence *influence = g_new0(EtInfluence, 1);
    influence->n = et_quantity_count(plan);
    influence->uses = g_new0(EtUse, (gsize)influence->n);
    influence->numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i < influence->n; i++)
        influence->uses[i] =
            (EtUse){.unknown = unknown[i], .marks = g_array_new(FALSE, FALSE, sizeof(double))};
    et_plan_walk(plan, note_assigned, influence->uses);
    Study study = {plan, ranges, influence};
    read_expression(&study, goal);
    for (int t = 0; t < plan->n_transitions; t++) {
        read_expression(&study, plan->transitions[t].guard);
        read_expression(&study, plan->transitions[t].delay);
    }
    do {
        study.changed = false;
        for (int t = 0; t < plan->n_transitions; t++)
            read_code(&study, plan->transitions[t].code);
        for (int s = 0; s < plan->n_states; s++) {
            for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++)
                read_code(&study, plan->states[s].code[moment]);
            EtUse *clock = &influence->uses[et_quantity_of_clock(plan, s)];
            if (clock->exact && !ranges->pdata[et_quantity_of_tick(plan)])
                set(&study, &clock->unknown);
        }
    } while (study.changed);
    return influence;
}

void et_influence_free(EtInfluence *influence)
{
    for (int i = 0; i < influence->n; i++)
        g_array_unref(influence->uses[i].marks);
    g_array_unref(influence->numbers);
    g_free(influence->uses);
    g_free(influence);
}
