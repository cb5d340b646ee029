#pragma once

/* A machine as the user wrote it. Snapshots share their records and copy one only to change it, so
 * a record whose address is the same in two snapshots is the same in both. One thread uses a
 * document at a time; hand a snapshot to another. */

#include "model/records.h"

typedef struct EtDocument EtDocument;

EtDocument *et_document_new(const char *name);
EtDocument *et_document_snapshot(const EtDocument *document);
void et_document_free(EtDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtDocument, et_document_free)

/* Whether a document and a snapshot from its history would be saved alike. */
bool et_document_equal(const EtDocument *a, const EtDocument *b);

const EtTraits *et_traits(const EtDocument *document);

/* Every handle is below this, so it sizes an array indexed by handle. */
int et_document_handle_limit(const EtDocument *document);

/* These give NULL for a handle that is gone or of another kind. A pointer lasts until that record
 * is edited or removed. */
const EtRecord *et_document_get(const EtDocument *document, EtHandle handle);
const EtMachine *et_document_machine(const EtDocument *document);
const EtState *et_document_state(const EtDocument *document, EtHandle handle); /* ET_ROOT too */
const EtTransition *et_document_transition(const EtDocument *document, EtHandle handle);
const EtDeclaration *et_document_declaration(const EtDocument *document, EtHandle handle);
const EtScenario *et_document_scenario(const EtDocument *document, EtHandle handle);
const EtProperty *et_document_property(const EtDocument *document, EtHandle handle);
const EtNote *et_document_note(const EtDocument *document, EtHandle handle);
const EtExport *et_document_export(const EtDocument *document, EtHandle handle);

/* Lists of handles, borrowed until a record is added, removed, reordered or given another owner.
 * Among all states, only the order of siblings has a meaning. */
EtInts et_document_all(const EtDocument *document, EtKind kind);
/* A state's children, transitions or variables, in document order. */
EtInts et_document_owned(const EtDocument *document, EtHandle owner, EtKind kind);

/* The state with this id, or the declaration or scenario with this name, or ET_NONE. Linear. */
EtHandle et_document_find(const EtDocument *document, EtKind kind, const char *name);

/* The variable, condition or action with this name, or ET_NONE. */
EtHandle et_find_named(const EtDocument *document, const char *name);

/* A record's owner, or ET_NONE. */
EtHandle et_owner(const EtDocument *document, EtHandle handle);
EtInts et_children(const EtDocument *document, EtHandle state);
bool et_has_children(const EtDocument *document, EtHandle state);
/* 0 for the machine, 1 for its children, and so on. */
int et_depth(const EtDocument *document, EtHandle state);
/* Whether `handle` is `ancestor` or belongs to it at any depth. */
bool et_document_is_within(const EtDocument *document, EtHandle handle, EtHandle ancestor);
/* Whether a transition has targets, and all are strictly inside `state`. */
bool et_leads_inside(const EtDocument *document, const EtTransition *transition, EtHandle state);

/* A record in words, for messages: `state “Idle”`, `transition “Idle” → “Run”`. */
char *et_document_describe(const EtDocument *document, EtHandle handle);

/* Adds a blank record after the others of its kind, and returns it for filling in. */
gpointer et_document_add(EtDocument *document, EtKind kind, EtHandle owner);
/* The same, copying a record of any document. The caller mends the handles inside it. */
gpointer et_document_add_copy(EtDocument *document, const EtRecord *record, EtHandle owner);
/* A record for changing. The pointer must not be written through after the next snapshot. */
gpointer et_document_edit(EtDocument *document, EtHandle handle);
void et_document_set_owner(EtDocument *document, EtHandle handle, EtHandle owner);
/* Puts a record before another of its kind, or last for ET_NONE. */
void et_document_reorder(EtDocument *document, EtHandle handle, EtHandle before);
/* Removes records with all that they own. Transitions lose removed targets, and go when they have
 * none left; so do marks of initial states. The list may be one of the document's own. */
void et_document_remove(EtDocument *document, EtInts handles);
void et_document_remove_one(EtDocument *document, EtHandle handle);

/* Shorthands for et_document_add(). `to` may be ET_NONE, and `label` NULL. */
EtState *et_document_add_state(EtDocument *document, EtHandle parent, const char *id);
EtTransition *et_document_add_transition(EtDocument *document, EtHandle from, EtHandle to,
                                         const char *label);
/* Only a variable or a condition takes the type. */
EtDeclaration *et_document_declare(EtDocument *document, EtKind kind, const char *name,
                                   const EtType *type);
