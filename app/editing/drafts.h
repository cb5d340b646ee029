#pragma once

/* Keeps an editor's unsaved work in etape/drafts under the user's state folder, so that a crash
 * loses a second or two at the most. A journal locks its draft for as long as its process lives. */

#include "editing/editor.h"

typedef struct EtJournal EtJournal;

/* `failed` is told, once, if a draft cannot be written. It may be NULL. */
EtJournal *et_journal_new(EtEditor *editor, void (*failed)(gpointer data, const char *why),
                          gpointer data);
/* Removes the draft, since the work has been saved or given up. */
void et_journal_free(EtJournal *journal);
/* Where the work is to be saved, and how that file was when it was read. Both may be NULL. */
void et_journal_set_file(EtJournal *journal, const char *path, const char *stamp);
/* Brings the draft up to date before returning. False if it could not be written. */
bool et_journal_flush(EtJournal *journal);

/* A draft whose process is gone. It stays locked until it is freed. */
typedef struct {
    EtDocument *document;
    char *path, *stamp; /* as given to its journal */
    GDateTime *time;
    char *base; /* private, as is the next */
    int lock;
} EtDraft;

/* A list of EtDraft pointers. Any that is the same as its file is removed instead. */
GPtrArray *et_drafts_abandoned(void);
void et_draft_remove(EtDraft *draft);
