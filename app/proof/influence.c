#include "proof/influence.h"

#include "lang/arithmetic.h"

#include <math.h>

#define LONGEST_TIME 1e18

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

static const EtNode *unwidened(const EtNode *node)
{
    return node->kind == ET_NODE_OPERATION && node->op == ET_OP_TO_FLOAT ? node->kids[0] : node;
}

static EtUse *use_of(const Study *study, const EtNode *node)
{
    int quantity = et_quantity_of(study->plan, node);
    return quantity < 0 ? NULL : &study->influence->uses[quantity];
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

static void add_mark(Study *study, EtUse *use, double mark)
{
    if (!use->marks)
        use->marks = g_array_new(FALSE, FALSE, sizeof(double));
    study->changed |= add_number(use->marks, mark);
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
        add_mark(study, use, in_unit(mark, type, node->type));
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

static void note_bound(Study *study, const EtNode *node, double bound)
{
    EtUse *use = use_of(study, node);
    use->most = fmax(use->most, bound);
    if (!(fabs(bound) < LONGEST_TIME))
        use->exact = true;
    else if (node->kind == ET_NODE_ELAPSED && bound > 0)
        study->influence->grain = et_common_divisor(study->influence->grain, (gint64)bound);
}

/* Notes all the values that `other` can have as bounds of a quantity. False if they are unknown. */
static bool note_bounds(Study *study, const EtNode *node, const EtNode *other)
{
    EtValue value;
    other = unwidened(other);
    if (et_node_constant(other, &value)) {
        note_bound(study, node, in_unit(as_number(other->type, value), other->type, node->type));
        return true;
    }
    int quantity = et_quantity_of(study->plan, other);
    const GArray *values = quantity < 0 ? NULL : study->ranges->pdata[quantity];
    if (!values || study->influence->uses[quantity].assigned || other->kind == ET_NODE_PARAMETER)
        return false;
    for (guint i = 0; i <= values->len; i++) {
        EtValue first = quantity < study->plan->n_variables
                            ? study->plan->variables[quantity].initial
                            : (EtValue){0};
        value = i < values->len ? g_array_index(values, EtValue, i) : first;
        note_bound(study, node, in_unit(as_number(other->type, value), other->type, node->type));
    }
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
        use->exact = true;
    }
    bool compares = node->kind == ET_NODE_OPERATION && et_op_compares(node->op);
    if (compares)
        spread_constants(study, node, node);
    for (int i = 0; i < node->n_kids; i++) {
        const EtNode *side = unwidened(node->kids[i]);
        if (compares && use_of(study, side) && note_bounds(study, side, node->kids[1 - i]))
            set(study, &use_of(study, side)->matters);
        else
            read_expression(study, node->kids[i]);
    }
}

static bool is_growth(const EtNode *target, const EtNode *value)
{
    EtValue amount;
    if (value->kind != ET_NODE_OPERATION || value->op != ET_OP_ADD ||
        !et_node_equal(value->kids[0], target))
        return false;
    return unwidened(value->kids[1])->kind == ET_NODE_DT ||
           (et_node_constant(value->kids[1], &amount) && as_number(value->type, amount) >= 0);
}

static bool read_assignment(Study *study, const EtNode *target, const EtNode *value)
{
    EtUse *use = use_of(study, target);
    if (!use->matters)
        return false;
    if (is_growth(target, value)) {
        use->grows = true;
        read_expression(study, value->kids[1]);
        for (guint i = 0; use->marks && i < use->marks->len; i++)
            spread_mark(study, value->kids[1], g_array_index(use->marks, double, i), target->type);
        return true;
    }
    read_expression(study, value);
    const EtNode *source = unwidened(value);
    /* What is stored, or taken away, is compared with the same numbers in the end. */
    if (source->kind == ET_NODE_OPERATION && source->n_kids == 2)
        source = unwidened(source->kids[1]);
    for (guint i = 0; use->marks && use_of(study, source) && i < use->marks->len; i++)
        spread_mark(study, source, g_array_index(use->marks, double, i), target->type);
    return true;
}

/* Whether the statement matters. */
static bool read_code(Study *study, const EtNode *code)
{
    if (!code || code->kind == ET_NODE_CALL)
        return false;
    if (code->kind == ET_NODE_ASSIGN)
        return read_assignment(study, code->kids[0], code->kids[1]);
    if (code->kind == ET_NODE_RAISE) {
        int first = et_quantity_of_parameter(study->plan,
                                             study->plan->events[code->index].parameters.first);
        for (int i = 0; i < code->n_kids; i++)
            if (study->influence->uses[first + i].matters)
                read_expression(study, code->kids[i]);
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

EtInfluence *et_influence_new(const EtPlan *plan, const EtNode *goal, const EtRanges *ranges)
{
    EtInfluence *influence = g_new0(EtInfluence, 1);
    influence->n = et_quantity_count(plan);
    influence->uses = g_new0(EtUse, (gsize)influence->n);
    influence->numbers = g_array_new(FALSE, FALSE, sizeof(double));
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
        for (int s = 0; s < plan->n_states; s++)
            for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++)
                read_code(&study, plan->states[s].code[moment]);
    } while (study.changed);
    return influence;
}

void et_influence_free(EtInfluence *influence)
{
    for (int i = 0; i < influence->n; i++)
        g_clear_pointer(&influence->uses[i].marks, g_array_unref);
    g_array_unref(influence->numbers);
    g_free(influence->uses);
    g_free(influence);
}
