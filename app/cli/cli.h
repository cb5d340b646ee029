#pragma once

/* What the commands of `etape` share. A command is a file that defines an EtCommand, a line in
 * commands.h, and a line in main.c's table.
 *
 * Arguments and output are UTF-8 in any locale: g_print() and g_printerr() convert nothing here,
 * and text options are declared G_OPTION_ARG_FILENAME, which GLib leaves as it is. */

#include "base/diagnostics.h"
#include "formats/registry.h"
#include "plan/plan.h"

/* In rising order of gravity, so that MAX() sums up several files. */
typedef enum {
    ET_EXIT_OK = 0,
    ET_EXIT_NO = 1,        /* the answer is no */
    ET_EXIT_UNUSABLE = 2,  /* bad usage, or a file that cannot be read or used */
    ET_EXIT_UNDECIDED = 3, /* no answer within the limits, or no proof */
} EtExit;

#define ET_ANY_NUMBER G_MAXINT

typedef struct EtCommand EtCommand;
struct EtCommand {
    const char *name;
    /* These three are untranslated. */
    const char *usage;              /* what follows the name, as in "FILE -o OUT" */
    const char *summary;            /* one line */
    const char *details;            /* the end of its --help, or NULL */
    int min_operands, max_operands; /* each is 1 if left out */
    /* It is called once the options have been read and the operands counted. */
    EtExit (*run)(const EtCommand *command, char **operands);
    const GOptionEntry *options[2]; /* lists, or NULL, that fill in variables of the command's */
    void (*print_more_help)(void);  /* or NULL */
};

/* Runs a command, or shows its help or a mistake. `arguments` starts with its name. */
EtExit et_cli_run(const EtCommand *command, char **arguments);

/* Prints a mistake in the use of a command, or of `etape` for NULL. Returns ET_EXIT_UNUSABLE. */
EtExit et_cli_usage_error(const EtCommand *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The same for a word that is not among `choices`. `format` has a %s for the word. */
EtExit et_cli_bad_choice(const EtCommand *command, const char *format, const char *word,
                         const char *const *choices) G_GNUC_PRINTF(2, 0);

/* Reads an option's whole number into `*value`, which stays as it is if `text` is NULL. False after
 * a usage error. */
bool et_cli_number(const EtCommand *command, const char *option, const char *text, guint32 min,
                   guint32 max, guint32 *value);

enum {
    ET_STDIN = 0,
    ET_STDERR = 2
};

/* This is the name that GLib has for isatty(). */
static inline bool et_cli_is_terminal(int stream)
{
    return g_log_writer_supports_color(stream);
}

/* Prints the problems on standard error as `file:line: message`, and empties the list. */
void et_cli_report(EtDiagnostics *problems, const char *file);

/* et_document_load(), as the options ask. */
EtDocument *et_cli_read(const char *path, const EtFormat **format, EtDiagnostics *problems);
/* Reads a file of any format and prints its problems. NULL if it cannot be read. */
EtDocument *et_cli_load(const char *path);
/* The plan of a document read from `path`. NULL, after printing the errors, if it cannot run. */
EtPlan *et_cli_plan(const EtDocument *document, const char *path);
/* Both of those. */
EtPlan *et_cli_load_plan(const char *path);

/* Writes a file, or standard output for "-". Prints what went wrong, if anything. */
bool et_cli_write(const char *path, GBytes *bytes);

/* Writes a machine made from the file `source`, in the format that the name `path` ends in, else as
 * an Étape machine. A file of another format is never written over with itself. */
bool et_cli_save(EtDocument *document, const char *source, const char *path);
