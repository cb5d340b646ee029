#pragma once

/* Splits an input script into inputs. sim/input.h gives each a meaning for one machine. */

#include "base/diagnostics.h"

typedef enum {
    ET_SCRIPT_WORD,       /* jump, "two words" */
    ET_SCRIPT_CALL,       /* hit(3), wait(2s), force(Idle) */
    ET_SCRIPT_ASSIGNMENT, /* dir=-1 */
} EtScriptForm;

typedef struct {
    EtScriptForm form;
    char *text; /* as typed */
    char *name; /* unquoted */
    bool quoted;
    char *argument; /* what is between the brackets or after the =; NULL for a word */
    int line;
    int start, end; /* bytes of the script; the name starts at `start` */
    int name_end;
    int argument_start;
} EtScriptItem;

void et_script_item_free(EtScriptItem *item);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtScriptItem, et_script_item_free)

typedef struct {
    const char *script;
    int at, line;
} EtScriptCursor;

/* NULL at the script's end, and at a mistake, which is reported with its line and its bytes. */
EtScriptItem *et_script_next(EtScriptCursor *cursor, EtDiagnostics *problems);
/* A list of all the items. After a mistake, `*whole` is false and it holds what came before. */
GPtrArray *et_script_split(const char *script, bool *whole, EtDiagnostics *problems);
