#pragma once

/* --to, --style, and an option for each extra and setting, for the commands that generate code. */

#include "cli/cli.h"
#include "codegen/targets.h"

enum {
    ET_MOST_EXTRAS = 32 /* each is a bit */
};

extern struct EtTargetGiven {
    char *to;
    char *style;
    char *settings[ET_N_SETTINGS];
    gboolean extras[ET_MOST_EXTRAS]; /* one for each of et_extras */
} et_target_given;

/* The options that fill that in. The list is whole after et_target_options_init(). */
extern GOptionEntry et_target_options[];
void et_target_options_init(void);

/* What the options ask for. False after a usage error. */
bool et_target_options_resolve(const EtCommand *command, EtCodeOptions *code);

/* The first option given that only code has a use for, without its dashes, or NULL. */
const char *et_target_options_code_only(void);

/* Adds the name of each code target to a list of borrowed strings. */
void et_add_target_names(GPtrArray *names);
