#pragma once

/* An editor's document as it stands with the disk: its file, the monitor on that file, and its
 * draft. Reading and writing happen in the background, and editing goes on meanwhile.
 *
 * Signals:
 *   "wants-typing"                  whatever is being typed should be kept now
 *   "message" (const char *text)    for a toast
 *   "conflict"                      the file changed, and reloading it would lose edits
 *   "unreadable" (EtReading *)      the file changed, and cannot be reloaded
 *   "saved" (EtSaving *)            a save has ended, well or not */

#include "editing/drafts.h"
#include "formats/registry.h"

#define ET_UNNAMED_MACHINE "machine"

typedef struct {
    char *path, *name; /* the name is for people */
    EtReadOptions options;
    char *stamp; /* something that changes whenever the file does */
    const EtFormat *format;
    EtDocument *document; /* NULL if it cannot be read; the receiver may take it */
    EtDiagnostics *problems;
} EtReading;

/* Reads a file of any format in the background, then calls `done(owner, reading)`. */
void et_read_file(gpointer owner, const char *path, EtReadOptions options, GCallback done);

typedef struct {
    char *path;
    bool is_careful; /* not to write over another program's changes */
    bool was_written, was_refused;
    EtDiagnostics *problems; /* why it was neither */
    char *home, *stamp;      /* private, as is the next */
    EtDocument *document;
} EtSaving;

#define ET_TYPE_DOCUMENT_FILE (et_document_file_get_type())
G_DECLARE_FINAL_TYPE(EtDocumentFile, et_document_file, ET, DOCUMENT_FILE, GObject)

/* Its draft goes when it does. */
EtDocumentFile *et_document_file_new(EtEditor *editor);

/* The native file that saving writes, or NULL. */
const char *et_document_file_path(EtDocumentFile *self);
/* That, or else the foreign file that it came from, or NULL. */
const char *et_document_file_source(EtDocumentFile *self);
/* Whether `path` is its source. */
bool et_document_file_is(EtDocumentFile *self, const char *path);
/* Whether `path` is the foreign file that it came from, which must never be written. */
bool et_document_file_was_imported_from(EtDocumentFile *self, const char *path);
char *et_document_file_name(EtDocumentFile *self);
/* Where to suggest writing: the document's place and name, with another suffix. */
char *et_document_file_suggest(EtDocumentFile *self, const char *suffix);

/* Each says where the document that the editor has just loaded came from. */
void et_document_file_adopt(EtDocumentFile *self, const EtReading *reading);
void et_document_file_recover(EtDocumentFile *self, EtDraft *draft);

void et_document_file_reload(EtDocumentFile *self);
/* Saves happen in turn, each of the document as it is when its turn comes. A NULL path is its own
 * file, and that is refused if another program has changed it. */
void et_document_file_save(EtDocumentFile *self, const char *path);
bool et_document_file_is_saving(EtDocumentFile *self);
