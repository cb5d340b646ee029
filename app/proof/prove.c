#include "proof/prove.h"

#include "base/arrays.h"
#include "base/text.h"
#include "proof/search.h"
#include "runs/scenario.h"

#include <glib/gi18n-lib.h>

/* It is not translated, so that a later run in any language knows its own scenarios. */
#define COVER_PREFIX "cover "

static EtSim *replay(EtPlan *plan, const char *script, guint32 seed)
{
    g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script, NULL);
    EtSim *sim = et_sim_new(plan);
    et_sim_seed(sim, seed);
    et_sim_start(sim, NULL);
    for (guint i = 0; inputs && i < inputs->len; i++)
        et_sim_apply(sim, inputs->pdata[i], NULL);
    return sim;
}

static bool ends_true(EtPlan *plan, const char *script, guint32 seed, const EtNode *goal)
{
    g_autoptr(EtSim) sim = replay(plan, script, seed);
    return !et_sim_has_fault(sim) && et_sim_evaluate(sim, goal).i;
}

/* A search lets frames take no time. Frames of the usual length read better, if they do as well. */
static void prefer_usual_frames(EtProof *proof, EtPlan *plan, const EtNode *goal)
{
    const char *frame = et_frame_names[plan->clock];
    g_autofree char *usual =
        et_value_to_text(ET_TYPE_TIME, (EtValue){et_frame_length(plan->clock)});
    g_autofree char *old = g_strdup_printf("%s(0s)\n", frame);
    g_autofree char *new = g_strdup_printf("%s(%s)\n", frame, usual);
    g_autoptr(GString) script = g_string_new(proof->script);
    if (g_string_replace(script, old, new, 0) > 0 &&
        ends_true(plan, script->str, proof->seed, goal))
        et_text_set(&proof->script, script->str);
}

static int compare_farthest_first(gconstpointer a, gconstpointer b, gpointer data)
{
    const EtWitness *takers = data;
    /* The start has the highest number, and wraps round to the lowest. */
    guint32 first = takers[*(const int *)a].from + 1, second = takers[*(const int *)b].from + 1;
    return (first < second) - (first > second);
}

/* The longest scripts go first, since they take many of the other transitions on their way. */
static void write_scenarios(EtProof *proof, EtSearch *search)
{
    EtPlan *plan = search->space->plan;
    g_autoptr(EtCoverage) coverage = et_coverage_new(plan);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
    for (int t = 0; t < plan->n_transitions; t++)
        if (search->takers[t].known)
            g_array_append_val(order, t);
    g_array_sort_with_data(order, compare_farthest_first, search->takers);
    proof->scenarios = g_ptr_array_new_with_free_func(g_free);
    proof->untaken = et_coverage_list(coverage, ET_KIND_TRANSITION, false);
    ET_EACH_IN (int, t, order) {
        if (!et_ints_has(proof->untaken, plan->transitions[*t].record->record.handle))
            continue;
        guint32 seed = 0;
        g_autofree char *script =
            et_search_script(search, search->takers[*t].from, &search->takers[*t].step, &seed);
        g_autoptr(GPtrArray) inputs = script ? et_inputs_parse(plan, script, NULL) : NULL;
        char *scenario = inputs ? et_scenario_record(plan, seed, inputs) : NULL;
        if (!scenario)
            continue;
        g_ptr_array_insert(proof->scenarios, 0, scenario);
        et_outcome_free(et_scenario_run(plan, scenario, coverage, NULL));
        et_ints_clear(&proof->untaken);
        proof->untaken = et_coverage_list(coverage, ET_KIND_TRANSITION, false);
    }
    if (proof->untaken.n > search->n_untaken && search->stop <= ET_STOP_ANSWERED) {
        proof->answer = ET_ANSWER_UNDECIDED;
        et_add_item(proof->untried, _("other draws of chance, which no scenario can steer"));
    }
}

static char *describe_limit(const EtSearch *search)
{
    const EtQuestion *question = search->question;
    switch (search->stop) {
    case ET_STOP_SITUATIONS:
        return g_strdup_printf(_("no answer within the limit of %u situations"),
                               question->max_situations);
    case ET_STOP_MEMORY:
        return g_strdup_printf(_("no answer within the limit of %u MiB, after %u situations"),
                               question->max_mebibytes, search->seen.n);
    case ET_STOP_SECONDS:
        return g_strdup_printf(_("no answer within the limit of %u s, after %u situations"),
                               question->max_seconds, search->seen.n);
    case ET_STOP_CANCELLED:
        return g_strdup_printf(_("no answer: cancelled after %u situations"), search->seen.n);
    default:
        return g_strdup(_("no answer: one input makes too many draws of chance to steer them all"));
    }
}

static char *describe(const EtProof *proof, const EtSearch *search)
{
    EtAsk ask = search->question->ask;
    guint32 count = proof->n_situations;
    if (proof->answer == ET_ANSWER_UNDECIDED && proof->untried->len == 0)
        return describe_limit(search);
    if (proof->scenarios)
        return g_strdup_printf(
            ngettext("%u scenario takes %d of %d transitions",
                     "%u scenarios take %d of %d transitions", proof->scenarios->len),
            proof->scenarios->len, search->space->plan->n_transitions - proof->untaken.n,
            search->space->plan->n_transitions);
    if (proof->answer == ET_ANSWER_UNDECIDED)
        return g_strdup(proof->script ? _("no way out of a state was found, but that is no proof")
                                      : _("nothing was found, but that is no proof"));
    if (proof->answer == ET_ANSWER_NEVER)
        return g_strdup_printf(
            ask == ET_ASK_NEVER
                ? ngettext("never true, in the %u situation that can be reached",
                           "never true, in all %u situations that can be reached", count)
                : ngettext("never stuck, in the %u situation that can be reached",
                           "never stuck, in all %u situations that can be reached", count),
            count);
    if (ask == ET_ASK_STUCK)
        return g_strdup(*proof->script ? _("after these inputs, nothing changes the states again")
                                       : _("from the start, nothing changes the states"));
    return g_strdup(*proof->script ? _("it is true after these inputs")
                                   : _("it is true from the start"));
}

static EtNode *read_goal(const EtPlan *plan, const char *text, EtDiagnostics *problems)
{
    guint first = problems ? problems->len : 0;
    EtNode *goal = et_plan_check_expression(plan, text, ET_TYPE_BOOL, problems);
    for (guint i = first; problems && i < problems->len; i++)
        ((EtDiagnostic *)problems->pdata[i])->where = g_strdup_printf(_("never “%s”"), text);
    return goal;
}

/* A search that has another to fall back on gets only a part of the limits. */
static EtQuestion brief(EtQuestion question)
{
    question.max_situations = question.max_situations / 5 + 1;
    question.max_seconds = question.max_seconds / 3 + 1;
    return question;
}

static bool finds_nothing(const EtSearch *search, int n_untaken)
{
    return search && !search->stop && search->found == ET_NO_SITUATION &&
           search->n_untaken == n_untaken;
}

static void list_untried(EtProof *proof, const EtSearch *sample)
{
    for (guint i = 0; i < sample->space->untried->len; i++)
        g_ptr_array_add(proof->untried, g_strdup(sample->space->untried->pdata[i]));
    ET_EACH (count, sample->wrapped)
        et_add_item(proof->untried,
                    _("counting until %s overflows; have the machine stop it, as with min()"),
                    sample->space->all.variables[count].name);
}

/* A sample has found nothing, or no way out of a trap. That is a proof if it left nothing out, or
 * if a whole space agrees. Gives the limit that kept a whole space from telling, or NULL. */
static char *confirm(EtProof *proof, EtSearch *sample, EtQuestion asked)
{
    const EtSpace *space = sample->space;
    const EtNode *goal = sample->goal;
    int n_untaken = sample->n_untaken;
    g_autoptr(EtSim) trap = proof->script ? replay(space->plan, proof->script, proof->seed) : NULL;
    g_autofree char *start = trap ? NULL : et_search_other_starts(sample);
    if (start)
        et_add_item(proof->untried,
                    _("starting with other values, such as %s, which a script cannot do"), start);
    list_untried(proof, sample);
    if (proof->untried->len == 0)
        return NULL;
    asked.ask = trap ? ET_ASK_NEVER : asked.ask;
    /* A way out of a trap must be real, and an untimed firing may not be. */
    g_autoptr(EtSpace) untimed =
        space->has_time && asked.ask == ET_ASK_STUCK
            ? NULL
            : et_space_new(space->plan, goal, asked.ranges, ET_WHOLE_UNTIMED, NULL);
    g_autoptr(EtSpace) timed =
        space->has_time ? et_space_new(space->plan, goal, asked.ranges, ET_WHOLE_TIMED, NULL)
                        : NULL;
    EtQuestion question = timed ? brief(asked) : asked;
    g_autoptr(EtSearch) search = untimed ? et_search_run(untimed, &question, goal, trap) : NULL;
    if (timed && !finds_nothing(search, n_untaken)) {
        g_clear_pointer(&search, et_search_free);
        search = et_search_run(timed, &asked, goal, trap);
    }
    if (!finds_nothing(search, n_untaken)) {
        proof->answer = ET_ANSWER_UNDECIDED;
        return !trap && search && search->stop > ET_STOP_CHANCE ? describe_limit(search) : NULL;
    }
    g_ptr_array_set_size(proof->untried, 0);
    et_space_assumptions(search->space, proof->assumptions);
    proof->n_situations = search->seen.n;
    return NULL;
}

EtProof *et_prove(EtPlan *plan, const EtQuestion *question, EtDiagnostics *problems)
{
    EtQuestion asked = *question;
    asked.max_situations = asked.max_situations ? asked.max_situations : ET_DEFAULT_MAX_SITUATIONS;
    asked.max_mebibytes = asked.max_mebibytes ? asked.max_mebibytes : ET_DEFAULT_MAX_MEBIBYTES;
    asked.max_seconds = asked.max_seconds ? asked.max_seconds : ET_DEFAULT_MAX_SECONDS;
    g_autoptr(EtNode) goal = NULL;
    if (asked.ask == ET_ASK_NEVER &&
        !(goal = read_goal(plan, asked.never ? asked.never : "", problems)))
        return NULL;
    g_autoptr(EtSpace) narrow = et_space_new(plan, goal, asked.ranges, ET_SAMPLE_NARROW, problems);
    if (!narrow)
        return NULL;
    /* More values find more, and shorter scripts. If they are too many, the fewest may do. */
    g_autoptr(EtSpace) wide =
        narrow->can_widen ? et_space_new(plan, goal, asked.ranges, ET_SAMPLE_WIDE, NULL) : NULL;
    EtQuestion briefly = brief(asked);
    g_autoptr(EtSearch) search = wide ? et_search_run(wide, &briefly, goal, NULL) : NULL;
    if (search && search->found == ET_NO_SITUATION && search->stop > ET_STOP_ANSWERED &&
        search->stop != ET_STOP_CANCELLED)
        g_clear_pointer(&search, et_search_free);
    if (!search)
        search = et_search_run(narrow, &asked, goal, NULL);
    const EtSpace *space = search->space;
    EtProof *proof = g_new0(EtProof, 1);
    proof->untried = g_ptr_array_new_with_free_func(g_free);
    proof->n_situations = search->seen.n;
    proof->assumptions = g_ptr_array_new_with_free_func(g_free);
    et_space_assumptions(space, proof->assumptions);
    proof->answer = search->stop > ET_STOP_ANSWERED ? ET_ANSWER_UNDECIDED : ET_ANSWER_NEVER;
    guint32 seed = 0;
    if (search->runaway.known)
        proof->runaway =
            et_search_script(search, search->runaway.from, &search->runaway.step, &seed);
    if (search->found != ET_NO_SITUATION) {
        proof->script = et_search_script(search, search->found, NULL, &proof->seed);
        proof->answer = proof->script ? ET_ANSWER_FOUND : ET_ANSWER_UNDECIDED;
    }
    if (proof->script && goal && space->free_frame)
        prefer_usual_frames(proof, plan, goal);
    if (asked.ask == ET_ASK_COVER)
        write_scenarios(proof, search);
    /* A count that a search has capped may really have overflowed on the way. */
    if (proof->script && goal && !ends_true(plan, proof->script, proof->seed, goal)) {
        g_clear_pointer(&proof->script, g_free);
        proof->answer = ET_ANSWER_UNDECIDED;
        list_untried(proof, search);
    }
    if (proof->script && goal)
        g_ptr_array_set_size(proof->assumptions, 0);
    /* A trap, too, is a claim that something never happens. */
    bool claims = proof->script ? !goal : proof->answer == ET_ANSWER_NEVER && !search->stop;
    g_autofree char *limit = claims ? confirm(proof, search, asked) : NULL;
    g_autofree char *summary = limit ? g_steal_pointer(&limit) : describe(proof, search);
    proof->summary = g_strdup_printf(
        proof->untried->len > 0 ? _("%s; some things went untried") : "%s", summary);
    return proof;
}

void et_proof_free(EtProof *proof)
{
    if (!proof)
        return;
    g_free(proof->summary);
    g_ptr_array_unref(proof->assumptions);
    g_ptr_array_unref(proof->untried);
    g_free(proof->script);
    g_free(proof->runaway);
    g_clear_pointer(&proof->scenarios, g_ptr_array_unref);
    et_ints_clear(&proof->untaken);
    g_free(proof);
}

void et_proof_save_scenarios(const EtProof *proof, EtDocument *document)
{
    g_auto(EtInts) earlier = {0};
    ET_EACH (handle, et_document_all(document, ET_KIND_SCENARIO)) {
        const char *name = et_document_scenario(document, handle)->name;
        if (name && g_regex_match_simple("^" COVER_PREFIX "[0-9]+$", name, 0, 0))
            et_ints_add(&earlier, handle);
    }
    et_document_remove(document, earlier);
    for (guint i = 0; i < proof->scenarios->len; i++) {
        EtScenario *scenario = et_document_add(document, ET_KIND_SCENARIO, ET_ROOT);
        scenario->name = g_strdup_printf(COVER_PREFIX "%u", i + 1);
        scenario->inputs = g_strdup(proof->scenarios->pdata[i]);
    }
}
