#pragma once

/* Source code from a plan, and putting it in a user's folder. */

#include "codegen/targets/target.h"

typedef struct {
    EtExtras flag;
    const char *name;  /* as in `--NAME` */
    const char *title; /* untranslated */
} EtExtra;

/* Ends on one whose name is NULL. */
extern const EtExtra et_extras[];

typedef struct {
    const char *name;        /* as in `--NAME VALUE` */
    const char *title;       /* untranslated */
    const char *placeholder; /* untranslated */
    const char *pattern;     /* a regular expression for its values, which go into code unquoted */
} EtSettingInfo;

extern const EtSettingInfo et_settings[ET_N_SETTINGS];
bool et_setting_accepts(EtSetting setting, const char *value);

/* Ends on NULL. */
extern const EtTarget *const et_targets[];
const EtTarget *et_target_find(const char *name);

/* A list of EtSourceFile pointers, the main one first; NULL with an error for options that the
 * target lacks. It touches no list of the plan's document, so any thread may call it. */
GPtrArray *et_generate(const EtPlan *plan, const EtCodeOptions *options, EtDiagnostics *problems);

/* The same, with a program that feeds the machine in place of any starter file. */
GPtrArray *et_generate_driven(const EtPlan *plan, const EtCodeOptions *options,
                              EtDiagnostics *problems);

/* sources.c */
typedef enum {
    ET_SOURCE_WRITTEN,
    ET_SOURCE_UNCHANGED, /* left untouched, so that builds stay incremental */
    ET_SOURCE_KEPT,      /* a starter file that already exists */
} EtSourceOutcome;

/* Whether the file at `path` holds this text already, whatever its line ends. */
bool et_source_is_current(const EtSourceFile *file, const char *path);

/* Writes the files, making the folder if need be. If one would replace a file that was not
 * generated, none is written. `outcomes` may be NULL, else it gets an EtSourceOutcome a file. */
bool et_sources_write(const GPtrArray *files, const char *folder, EtInts *outcomes,
                      EtDiagnostics *problems);
