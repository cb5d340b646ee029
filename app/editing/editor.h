#pragma once

/* One open document with its selection, undo history and latest check. Every view shares one.
 *
 * Signals:
 *   "changed"            the document differs: after a preview, commit, cancel, undo, redo or load
 *   "committed"          after "changed", for all of those but a preview: what slow views follow
 *   "loaded"             after those two, when another document took its place
 *   "selection-changed"
 *   "opened"             another parent fills the view; it comes before the others
 *   "checked"            the plan and the problems now match the document
 *   "typed"              text that is not in the document yet has changed
 * Properties, read-only: "modified", "can-undo", "can-redo". */

#include "diagram/scene/scene.h"
#include "plan/plan.h"

#include <glib-object.h>

#define ET_TYPE_EDITOR (et_editor_get_type())
G_DECLARE_FINAL_TYPE(EtEditor, et_editor, ET, EDITOR, GObject)

/* Both take the document. Loading forgets the history and the selection. */
EtEditor *et_editor_new(EtDocument *document);
void et_editor_load(EtEditor *self, EtDocument *document);

/* Valid until the next change. */
const EtDocument *et_editor_document(EtEditor *self);

/* One gesture is one step of undo: change the document that begin returns, then commit or cancel.
 * Pairs nest, and only the outermost counts. A commit that changed nothing adds no step; any other
 * also pushes aside the states that it has crowded. */
EtDocument *et_editor_begin(EtEditor *self);
void et_editor_preview(EtEditor *self);
void et_editor_commit(EtEditor *self);
void et_editor_cancel(EtEditor *self);

/* A number that differs after each commit that changed something, undo, redo and load. */
guint et_editor_revision(EtEditor *self);
/* Commits as part of the step that led to `revision`, if that is still the latest: making a state
 * and naming it are undone together. */
void et_editor_commit_onto(EtEditor *self, guint revision);

bool et_editor_can_undo(EtEditor *self);
bool et_editor_can_redo(EtEditor *self);
void et_editor_undo(EtEditor *self);
void et_editor_redo(EtEditor *self);

/* Changes the document and all its history as if it had been loaded so: no step, and not modified.
 * It is for what cannot affect a check, such as positions that a file left out. */
typedef void (*EtAmendment)(EtDocument *document, gconstpointer data);
void et_editor_amend(EtEditor *self, EtAmendment amend, gconstpointer data);

/* Says that a field, a GObject that is not held, has text that `store(document, field)` would put
 * in a document. With NULL for `store`, that field has none any longer. */
void et_editor_set_typing(EtEditor *self, gpointer field, EtAmendment store);
/* A snapshot with that text in it, or NULL if that would leave nothing to save. */
EtDocument *et_editor_unsaved_work(EtEditor *self);

/* Amends it with the positions that are shown for the states that have none. */
void et_editor_pin(EtEditor *self);

/* Whether it differs from what was last loaded or saved. Undoing back to that clears it. */
bool et_editor_is_modified(EtEditor *self);
/* `saved` is what was written: the document, or a snapshot from before its latest edits. */
void et_editor_mark_saved(EtEditor *self, const EtDocument *saved);
/* For when no file holds it any longer. */
void et_editor_mark_unsaved(EtEditor *self);

/* Handles of records of any kind that exist, the latest chosen last. Borrowed. */
EtInts et_editor_selection(EtEditor *self);
bool et_editor_is_selected(EtEditor *self, EtHandle handle);
void et_editor_select(EtEditor *self, EtInts handles);
/* ET_NONE selects nothing. */
void et_editor_select_one(EtEditor *self, EtHandle handle);

/* The parent whose inside is shown, or ET_ROOT. It is no part of the document. Selecting something
 * outside it, or leaving it without children, leads out as far as need be. */
EtHandle et_editor_opened(EtEditor *self);
/* Only what is inside it stays selected. */
void et_editor_open(EtEditor *self, EtHandle parent);
/* The scene of that view, as the document is now. Ask again after any change. */
EtScene *et_editor_scene(EtEditor *self);

/* The result of the latest check, which for a big document runs in the background and may lag.
 * The plan is NULL while there are errors. Both are borrowed until "checked". */
EtPlan *et_editor_plan(EtEditor *self);
const EtDiagnostics *et_editor_problems(EtEditor *self);
/* Warnings about unfinished work are left out of those problems until they are asked for, and what
 * is made after that waits in its turn. */
guint et_editor_count_waiting(EtEditor *self);
void et_editor_show_waiting(EtEditor *self, bool shown);
/* A new reference to the plan that code is made from. An automaton has no other, and its errors go
 * to `problems`. */
EtPlan *et_editor_code_plan(EtEditor *self, EtDiagnostics *problems);
/* Brings them up to date before returning. */
void et_editor_check_now(EtEditor *self);
