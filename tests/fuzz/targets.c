#include "fuzz/targets.h"

#include "analysis/check.h"
#include "automata/operations.h"
#include "base/text.h"
#include "formats/common/xml.h"
#include "formats/registry.h"
#include "proof/quantities.h"
#include "sim/sim.h"
#include "support/runs.h"
#include "support/support.h"

static EtPlan *small_plan(void)
{
    static EtPlan *plan;
    if (!plan)
        plan = plan_taking(document_from(
            "'variables': [{'name': 'n', 'type': 'int'}, {'name': 'f', 'type': 'float'}, {'name': "
            "'t', 'type': 'time'}],"
            "'conditions': [{'name': 'ok'}], 'actions': [{'name': 'say', 'params': [{'name': "
            "'text', 'type': 'string'}]}],"
            "'events': [{'name': 'hit', 'params': [{'name': 'force', 'type': 'int'}]}],"
            "'states': [{'id': 'A'}, {'id': 'B'}], 'transitions': [{'from': 'A', 'to': 'B', 'on': "
            "'hit'}, {'from': 'B', 'to': 'A', 'after': '1s'}]"));
    return plan;
}

static void check_and_start(const EtDocument *document)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = et_check(document, problems);
    g_autoptr(EtSim) sim = plan ? et_sim_new(plan) : NULL;
    if (sim)
        et_sim_start(sim, NULL);
    for (int event = 0; sim && event < MIN(plan->n_events, 8); event++)
        et_sim_apply(sim, &(EtInput){ET_INPUT_EVENT, event}, NULL);
}

/* Whatever opens can be saved, and opens again. */
static void read_format(const EtFormat *format, const char *text)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtDocument) document = format->read(text, ET_READ_AS_USUAL, problems);
    g_assert_true(document || et_diagnostics_first_error(problems));
    if (!document)
        return;
    check_and_start(document);
    g_autoptr(GBytes) saved = et_native_format.write(document, NULL);
    g_autoptr(EtDocument) again = et_document_read(saved, NULL, ET_READ_AS_USUAL, NULL, NULL);
    g_assert_nonnull(again);
}

static void read_language(const char *text)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtDocument) document = et_document_snapshot(small_plan()->document);
    et_document_add_transition(document, et_document_find(document, ET_KIND_STATE, "A"), ET_NONE,
                               text);
    check_and_start(document);
    G_GNUC_UNUSED g_autoptr(GPtrArray) inputs = et_inputs_parse(small_plan(), text, problems);
    EtQuantities quantities = et_quantities_new(small_plan());
    et_ranges_parse(&quantities, text, problems);
    et_quantities_clear(&quantities);
}

void fuzz_target(const char *name, const void *data, gsize size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GBytes) recoded = et_xml_recode(bytes);
    g_autofree char *text = et_bytes_decode(recoded ? recoded : bytes, NULL);
    if (text && et_format_find(name))
        read_format(et_format_find(name), text);
    else if (text && g_str_equal(name, "regex"))
        et_automaton_free(et_from_regex(text, NULL));
    else if (text)
        read_language(text);
}
