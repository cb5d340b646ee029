#include "cli/proofs.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>

static char *situations, *mebibytes, *seconds;

const GOptionEntry et_limit_options[] = {
    {"max-situations", 0, 0, G_OPTION_ARG_FILENAME, &situations,
     N_("Give up a search after this many (5000000)"), "N"},
    {"max-memory", 0, 0, G_OPTION_ARG_FILENAME, &mebibytes,
     N_("Give up a search at this many MiB (512)"), "N"},
    {"max-seconds", 0, 0, G_OPTION_ARG_FILENAME, &seconds,
     N_("Give up a search after this long (30)"), "N"},
    G_OPTION_ENTRY_NULL,
};

bool et_limit_options_read(const EtCommand *command, EtQuestion *question)
{
    return et_cli_number(command, "--max-situations", situations, 1, 1000000000,
                         &question->max_situations) &&
           et_cli_number(command, "--max-memory", mebibytes, 1, 1 << 20,
                         &question->max_mebibytes) &&
           et_cli_number(command, "--max-seconds", seconds, 1, G_MAXINT32, &question->max_seconds);
}

static bool show_progress(guint32 n_situations, gpointer data)
{
    gint64 *next = data;
    if (g_get_monotonic_time() >= *next) {
        g_printerr("\r");
        g_printerr(_("%u situations so far…"), n_situations);
        *next = g_get_monotonic_time() + G_USEC_PER_SEC / 4;
    }
    return true;
}

EtProof *et_cli_prove(EtPlan *plan, const EtQuestion *question, EtDiagnostics *problems)
{
    gint64 first = g_get_monotonic_time() + G_USEC_PER_SEC / 2, next = first;
    EtQuestion shown = *question;
    shown.progress = et_cli_is_terminal(ET_STDERR) ? show_progress : NULL;
    shown.data = &next;
    EtProof *proof = et_prove(plan, &shown, problems);
    if (next != first)
        g_printerr("\r\033[K");
    return proof;
}

void et_cli_explain_proof(const EtProof *proof)
{
    for (guint i = 0; i < proof->untried->len; i++)
        g_printerr(_("  untried: %s\n"), (char *)proof->untried->pdata[i]);
    for (guint i = 0; i < proof->assumptions->len; i++)
        g_printerr(_("  assuming that %s\n"), (char *)proof->assumptions->pdata[i]);
    if (proof->answer == ET_ANSWER_UNDECIDED && proof->untried->len == 0)
        g_printerr(_("  narrower ranges, a longer tick or higher limits may give one\n"));
    if (proof->seed != 0)
        g_printerr(_("  the start draws by chance, so run them with --seed %u\n"), proof->seed);
    g_autofree char *runaway = proof->runaway ? et_text_one_line(proof->runaway) : NULL;
    if (runaway && *runaway)
        g_printerr(_("  warning: the machine runs away after: %s\n"), runaway);
    else if (runaway)
        g_printerr(_("  warning: the machine runs away as it starts\n"));
}

EtExit et_cli_proof_status(const EtProof *proof)
{
    return proof->answer == ET_ANSWER_NEVER   ? ET_EXIT_OK
           : proof->answer == ET_ANSWER_FOUND ? ET_EXIT_NO
                                              : ET_EXIT_UNDECIDED;
}
