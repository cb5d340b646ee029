#pragma once

/* What a language supplies. */

#include "codegen/print/source.h"
#include "codegen/tree/program.h"

struct EtTarget {
    const char *name;          /* as in `--to NAME` */
    const char *title;         /* the language's name, which is not translated */
    const char *highlighting;  /* GtkSourceView's id for it */
    const char *const *styles; /* the default first, ending on NULL */
    EtExtras extras;           /* those that it offers */
    guint settings;            /* a bit for each EtSetting that it takes */

    const EtSyntax *syntax;
    /* Prints the files, the main one first, and the program's driver if it has one. */
    void (*print)(EtWriter *w);
    /* Builds the driver in a folder that holds those files; NULL if there is nothing to build. */
    bool (*build)(const char *folder, const GPtrArray *files, EtDiagnostics *problems);
    /* Runs the drivers in all the folders, whose list ends on NULL. */
    bool (*run)(const char *const *folders, EtDiagnostics *problems);
};

extern const EtTarget et_c_target, et_cpp_target, et_csharp_target, et_gdscript_target;

/* tools.c */
/* The words of a command in an environment variable, else of `fallback`. NULL with an error that
 * says how to get the program, if it is not found. */
GPtrArray *et_tool_command(const char *variable, const char *fallback, EtDiagnostics *problems);
/* Adds words, whose list ends on NULL. */
void et_tool_add(GPtrArray *command, const char *const *words);
/* Adds the words in an environment variable, if it is set. */
void et_tool_add_flags(GPtrArray *command, const char *variable);
/* Runs a command in a folder. On failure the error holds what it printed. `output` may be NULL. */
bool et_tool_run(GPtrArray *command, const char *folder, char **output, EtDiagnostics *problems);
