#pragma once

#include "lang/lexer.h"

/* The parts of `event [guard] / code`. An absent part is NULL. */
typedef struct {
    GStrv on;
    char *after;
    char *guard;
    char *code;
    /* Where each part starts in the label's text, to show a mistake at its place. */
    int after_at, guard_at, code_at;
} EtLabel;

void et_label_clear(EtLabel *label);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtLabel, et_label_clear)

/* Splits a label into its parts, without looking inside them. False if it cannot be split. */
bool et_label_parse(const char *text, EtLabel *label, EtDiagnostics *problems);

/* Joins the parts, and sets their offsets. */
char *et_label_format(EtLabel *label);

/* Appends an event's name as labels and input scripts take it, quoted only if it must be. */
void et_append_event_name(GString *out, const char *event);

/* The length in bytes of the unquoted event name that the text starts with. */
int et_event_name_length(const char *text);

/* The event's name at an offset, in quotes or not. It is empty if there is none. */
EtToken et_lex_event(const char *text, int at, EtDiagnostics *problems);

/* The offset of the bracket that closes the ( or [ at `open`, or -1. */
int et_find_closing(const char *text, int open);

/* With a state's id, the event raised when that state is done. */
#define ET_DONE_PREFIX "done.state."
/* The id in such an event, or NULL for any other. */
const char *et_done_state(const char *event);
