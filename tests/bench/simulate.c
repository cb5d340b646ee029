/* As feed.c, but through the simulator: simulate MACHINE EVENTS ROUNDS. */

#include "formats/registry.h"
#include "sim/sim.h"

int main(int argc, char **argv)
{
    g_autofree char *events = NULL;
    gsize n_events = 0;
    if (argc != 4 || !g_file_get_contents(argv[2], &events, &n_events, NULL))
        return 2;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtDocument) document = et_document_load(argv[1], ET_READ_AS_USUAL, NULL, problems);
    g_autoptr(EtPlan) plan = document ? et_plan_new(document, problems) : NULL;
    if (!plan)
        return 2;
    g_autoptr(EtSim) sim = et_sim_new(plan);
    et_sim_start(sim, NULL);
    EtInput input = {.kind = ET_INPUT_EVENT};
    for (gint64 rounds = g_ascii_strtoll(argv[3], NULL, 10); rounds > 0; rounds--)
        for (gsize i = 0; i < n_events; i++) {
            input.index = (guchar)events[i];
            et_sim_apply(sim, &input, NULL);
        }
    g_print("%u\n", (guint32)et_sim_variable(sim, 0).i);
    return 0;
}
