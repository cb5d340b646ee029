/* Which quantities can change what a machine does, and how finely. */

#include "proof/quantities.h"

#include "base/arrays.h"
#include "lang/arithmetic.h"

#include <math.h>

/* Below this, a double tells a number from its neighbours. */
#define LARGEST_BOUND 1e15
#define MOST_NUMBERS 12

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

bool et_is_unknown(const EtQuantities *all, const EtNode *node)
{
    const EtQuantity *quantity = et_quantity_of(all, node);
    bool unknown = quantity && quantity->unknown;
    for (int i = 0; i < node->n_kids && node->type != ET_TYPE_BOOL; i++)
        unknown |= et_is_unknown(all, node->kids[i]);
    return unknown;
}

static void set(EtQuantities *all, bool *flag)
{
    all->changed |= !*flag;
    *flag = true;
}

/* True if it is new. */
static bool add_number(GArray *numbers, double number)
{
    ET_EACH_IN (double, held, numbers)
        if (*held == number)
            return false;
    if (isfinite(number))
        g_array_append_val(numbers, number);
    return isfinite(number);
}

static void note_number(EtQuantities *all, const EtType *type, EtValue value)
{
    if (type->is_number && all->numbers->len < MOST_NUMBERS)
        add_number(all->numbers, in_unit(as_number(type, value), type, ET_TYPE_FLOAT));
}

/* Gives a mark to everything in an expression that the host may decide. */
static void spread_mark(EtQuantities *all, const EtNode *node, double mark, const EtType *type)
{
    EtQuantity *use = et_quantity_of(all, node);
    if (use && node->kind != ET_NODE_ELAPSED && node->type != ET_TYPE_BOOL)
        all->changed |= add_number(use->marks, in_unit(mark, type, node->type));
    for (int i = 0; i < node->n_kids; i++) {
        spread_mark(all, node->kids[i], mark, type);
        if (node->op == ET_OP_ABS || node->op == ET_OP_NEGATE)
            spread_mark(all, node->kids[i], -mark, type);
    }
}

static void spread_constants(EtQuantities *all, const EtNode *comparison, const EtNode *part)
{
    EtValue value;
    if (part->type != ET_TYPE_BOOL && et_node_constant(part, &value)) {
        note_number(all, part->type, value);
        spread_mark(all, comparison, as_number(part->type, value), part->type);
        return;
    }
    for (int i = 0; i < part->n_kids; i++)
        spread_constants(all, comparison, part->kids[i]);
}

static void note_bound(EtQuantities *all, const EtNode *node, double number, const EtType *type)
{
    EtQuantity *use = et_quantity_of(all, node);
    double bound = in_unit(number, type, node->type);
    spread_mark(all, node, number, type);
    use->most = fmax(use->most, bound);
    if (!(fabs(bound) < LARGEST_BOUND))
        set(all, &use->exact);
    else if (node->kind == ET_NODE_ELAPSED && bound > 0)
        all->grain = et_common_divisor(all->grain, (gint64)bound);
}

/* Notes all the values that `other` can have as bounds of a quantity. False if they are unknown. */
static bool note_bounds(EtQuantities *all, const EtNode *node, const EtNode *other)
{
    EtValue value;
    other = et_unwidened(other);
    const EtQuantity *bound = et_quantity_of(all, other);
    const GArray *values = bound ? bound->range : NULL;
    if (values && !bound->assigned && other->kind != ET_NODE_PARAMETER)
        value = bound->initial;
    else if (!et_node_constant(other, &value))
        return false;
    note_bound(all, node, as_number(other->type, value), other->type);
    ET_EACH_IN (EtValue, listed, values)
        note_bound(all, node, as_number(other->type, *listed), other->type);
    return true;
}

static void read_expression(EtQuantities *all, const EtNode *node)
{
    if (!node)
        return;
    EtQuantity *use = et_quantity_of(all, node);
    if (node->kind == ET_NODE_LITERAL)
        note_number(all, node->type, node->value);
    if (node->kind == ET_NODE_VARIABLE)
        note_number(all, node->type, use->initial);
    if (use) {
        set(all, &use->matters);
        set(all, &use->exact);
    }
    bool compares = node->kind == ET_NODE_OPERATION && et_op_compares(node->op);
    if (compares)
        spread_constants(all, node, node);
    for (int i = 0; i < node->n_kids; i++) {
        const EtNode *side = et_unwidened(node->kids[i]);
        if (compares && et_quantity_of(all, side) && note_bounds(all, side, node->kids[1 - i]))
            set(all, &et_quantity_of(all, side)->matters);
        else
            read_expression(all, node->kids[i]);
    }
}

/* Notes it, if an assignment only makes its variable grow. */
static bool read_growth(EtQuantities *all, const EtNode *target, const EtNode *value)
{
    EtValue amount = {0};
    if (value->kind != ET_NODE_OPERATION || value->op != ET_OP_ADD ||
        !et_node_equal(value->kids[0], target) ||
        (et_unwidened(value->kids[1])->kind != ET_NODE_DT &&
         !(et_node_constant(value->kids[1], &amount) && as_number(value->type, amount) >= 0)))
        return false;
    EtQuantity *use = et_quantity_of(all, target);
    set(all, &use->grows);
    use->step = fmax(use->step, as_number(value->type, amount));
    return true;
}

/* A value goes into a variable, or into a raised event's parameter. */
static void read_stored(EtQuantities *all, EtQuantity *target, const EtNode *value)
{
    const EtNode *source = et_unwidened(value);
    EtQuantity *use = et_quantity_of(all, source);
    bool is_copy = use && !use->grows && !target->exact && !target->grows;
    if (is_copy)
        set(all, &use->matters);
    else
        read_expression(all, value);
    if (et_is_unknown(all, value))
        set(all, &target->unknown);
    /* What is stored, or taken away, is compared with the same numbers in the end. */
    if (source->kind == ET_NODE_OPERATION && source->n_kids == 2)
        source = et_unwidened(source->kids[1]);
    for (guint i = 0; et_quantity_of(all, source) && i < target->marks->len; i++)
        (is_copy ? note_bound : spread_mark)(all, source, g_array_index(target->marks, double, i),
                                             value->type);
}

/* Whether the statement matters. */
static bool read_code(EtQuantities *all, const EtNode *code)
{
    if (!code || code->kind == ET_NODE_CALL)
        return false;
    if (code->kind == ET_NODE_ASSIGN) {
        EtQuantity *use = et_quantity_of(all, code->kids[0]);
        const EtNode *value = code->kids[1];
        if (use->matters)
            read_stored(all, use, read_growth(all, code->kids[0], value) ? value->kids[1] : value);
        return use->matters;
    }
    if (code->kind == ET_NODE_RAISE) {
        EtQuantity *parameters = all->parameters + all->plan->events[code->index].parameters.first;
        for (int i = 0; i < code->n_kids; i++)
            if (parameters[i].matters)
                read_stored(all, &parameters[i], code->kids[i]);
        return true;
    }
    bool matters = false;
    for (int i = code->kind == ET_NODE_IF; i < code->n_kids; i++)
        matters |= read_code(all, code->kids[i]);
    if (matters && code->kind == ET_NODE_IF)
        read_expression(all, code->kids[0]);
    return matters;
}

static void note_assigned(const EtNode *node, gpointer all)
{
    if (node->kind == ET_NODE_ASSIGN)
        et_quantity_of(all, node->kids[0])->assigned = true;
}

void et_influence_study(EtQuantities *all, const EtNode *goal)
{
    const EtPlan *plan = all->plan;
    /* More ranges can take back these two findings of an earlier study, but no others. */
    for (EtQuantity *quantity = all->variables; quantity < all->end; quantity++) {
        quantity->exact = false;
        quantity->unknown = quantity->unlisted;
    }
    et_plan_walk(plan, note_assigned, all);
    read_expression(all, goal);
    for (int t = 0; t < plan->n_transitions; t++) {
        read_expression(all, plan->transitions[t].guard);
        read_expression(all, plan->transitions[t].delay);
    }
    do {
        all->changed = false;
        for (int t = 0; t < plan->n_transitions; t++)
            read_code(all, plan->transitions[t].code);
        for (int s = 0; s < plan->n_states; s++) {
            for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++)
                read_code(all, plan->states[s].code[moment]);
            if (all->clocks[s].exact && !all->tick->range)
                set(all, &all->clocks[s].unknown);
        }
    } while (all->changed);
}
