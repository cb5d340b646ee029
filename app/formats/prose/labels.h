#pragma once

/* Labels written for people or for other tools, made into labels that run. What the language can
 * say is kept, and its names are declared; the rest becomes a named condition or action, whose note
 * has the original. */

#include "formats/prose/text-diagram.h"

/* The parts of `1. event [guard] / action`, as written. An absent one is NULL, or 0. */
typedef struct {
    int priority;
    char *trigger, *guard, *action;
} EtProseLabel;

EtProseLabel et_prose_split(const char *text);
void et_prose_label_clear(EtProseLabel *label);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtProseLabel, et_prose_label_clear)

/* Sets a transition's events or delay. */
void et_prose_set_trigger(EtTransition *transition, const char *trigger);
/* Translate all the actions before any guard, so that what is assigned is known to be a variable.
 * Both give NULL for nothing. */
char *et_prose_code(EtSketch *sketch, const char *action);
char *et_prose_guard(EtSketch *sketch, const char *guard);
