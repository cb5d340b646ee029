#include "runs/coverage.h"

#include <glib/gi18n-lib.h>

struct EtCoverage {
    EtPlan *plan;
    bool reached[]; /* each state, then each transition */
};

EtCoverage *et_coverage_new(EtPlan *plan)
{
    EtCoverage *coverage =
        g_malloc0(sizeof *coverage + sizeof(bool) * (gsize)(plan->n_states + plan->n_transitions));
    coverage->plan = et_plan_ref(plan);
    return coverage;
}

void et_coverage_free(EtCoverage *coverage)
{
    if (coverage)
        et_plan_unref(coverage->plan);
    g_free(coverage);
}

void et_coverage_add(EtCoverage *coverage, const EtReaction *reaction)
{
    ET_EACH_IN (EtEffect, effect, reaction->effects) {
        if (effect->kind == ET_EFFECT_ENTER || effect->kind == ET_EFFECT_RESUME)
            coverage->reached[effect->index] = true;
        else if (effect->kind == ET_EFFECT_TRANSITION)
            coverage->reached[coverage->plan->n_states + effect->index] = true;
    }
}

EtInts et_coverage_list(const EtCoverage *coverage, EtKind kind, bool reached)
{
    const EtPlan *plan = coverage->plan;
    EtInts handles = {0};
    for (int i = 1; kind == ET_KIND_STATE && i < plan->n_states; i++)
        if (plan->states[i].shape != ET_SHAPE_HISTORY && coverage->reached[i] == reached)
            et_ints_add(&handles, plan->states[i].record->record.handle);
    for (int i = 0; kind == ET_KIND_TRANSITION && i < plan->n_transitions; i++)
        if (coverage->reached[plan->n_states + i] == reached)
            et_ints_add(&handles, plan->transitions[i].record->record.handle);
    return handles;
}

static char *summarise(const EtCoverage *coverage, EtKind kind)
{
    g_auto(EtInts) reached = et_coverage_list(coverage, kind, true);
    g_auto(EtInts) missed = et_coverage_list(coverage, kind, false);
    int total = reached.n + missed.n;
    return g_strdup_printf(
        kind == ET_KIND_STATE
            ? ngettext("%d of %d state", "%d of %d states", (gulong)total)
            : ngettext("%d of %d transition", "%d of %d transitions", (gulong)total),
        reached.n, total);
}

char *et_coverage_summary(const EtCoverage *coverage)
{
    g_autofree char *states = summarise(coverage, ET_KIND_STATE);
    g_autofree char *transitions = summarise(coverage, ET_KIND_TRANSITION);
    return g_strconcat(states, ", ", transitions, NULL);
}
