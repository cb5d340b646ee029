#pragma once

/* Where names occur in a document's text. It works on tokens, so it also serves for drafts. */

#include "lang/label.h"
#include "model/document.h"

typedef enum {
    ET_ROLE_STATE,
    ET_ROLE_EXPECTED_STATE, /* the whole of an expect() */
    ET_ROLE_LISTENER,       /* an event in a label */
    ET_ROLE_RAISED,         /* an event after `raise` */
    ET_ROLE_SENT,           /* an event in a scenario, or in its declaration */
    ET_ROLE_NAME,           /* a variable, a condition, an action or a parameter */
    ET_ROLE_EXPECTED,       /* a name in expect(), which may also be a state */
} EtRole;

typedef struct {
    EtHandle subject; /* the record that holds the text */
    const char *field;
    EtRole role;
    char *name;    /* unquoted */
    bool verbatim; /* the text is the name itself, and is never quoted */
} EtOccurrence;

/* All of them, as an array of EtOccurrence. */
GArray *et_uses(const EtDocument *document);

/* Returns new text for the use, or NULL to leave it. */
typedef char *(*EtUseRewriter)(const EtOccurrence *use, gpointer data);
/* Only records whose text changes are copied. */
void et_uses_rewrite(EtDocument *document, EtUseRewriter rewrite, gpointer data);

static inline bool et_use_is_event(const EtOccurrence *use)
{
    return use->role == ET_ROLE_LISTENER || use->role == ET_ROLE_RAISED ||
           use->role == ET_ROLE_SENT;
}

/* The words that are an input script's own, such as `wait`. */
extern const char *const et_script_commands[];

/* Whether a transition `on` this name hears that event. */
bool et_listener_hears(const char *listener, const char *event);
/* Whether an event is the language's own: `*`, a frame, or a state's being done. */
bool et_event_is_built_in(const char *event);

/* The events that the document declares, hears or raises, in order of first use, without those
 * that are built in. */
GStrv et_event_names(const EtDocument *document);
/* The events that its final states raise. */
GStrv et_done_events(const EtDocument *document);

/* The records that use a state or a declaration, each once. The caller frees the list. */
EtInts et_users_of(const EtDocument *document, EtHandle handle);
/* The same for an event, declared or not. */
EtInts et_users_of_event(const EtDocument *document, const char *event);

/* The event whose parameters a transition's guard and code can read, or NULL. */
const EtDeclaration *et_sole_event(const EtDocument *document, EtHandle transition);
/* The position of a parameter, or -1. `declaration` may be NULL. */
int et_find_parameter(const EtDeclaration *declaration, const char *name);
