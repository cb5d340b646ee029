#pragma once

/* What the commands for automata share. */

#include "automata/automaton.h"
#include "cli/cli.h"

#include <glib/gi18n-lib.h>

#define ET_WORD_HELP                                                                               \
    N_("A word is split at spaces if any symbol is longer than a character, else into "            \
       "characters.\n"                                                                             \
       "The empty word is '' or ε.")
#define ET_TOO_BIG_HELP N_("The exit status is 3 if the result would be too big.")

/* The automaton of a document, which may be NULL, read from `path`. Prints why there is none. */
EtAutomaton *et_cli_automaton(const EtDocument *document, const char *path);
EtAutomaton *et_cli_load_automaton(const char *path);

/* Prints the problems that stopped an operation, and gives its exit status. */
EtExit et_cli_give_up(EtDiagnostics *problems, const char *path);

/* -o OUT, and the check that it was given. */
extern const GOptionEntry et_result_options[];
bool et_cli_has_result_path(const EtCommand *command);
/* Draws a result in the manner of `like` and saves it there. Either may be NULL. */
EtExit et_cli_save_result(const EtAutomaton *result, const EtDocument *like, const char *source,
                          EtDiagnostics *problems);
