#pragma once

/* Keeps an editor's unsaved work in etape/drafts under the user's state folder, so that a crash
 * loses a second or two at the most. A keeper locks its draft for as long as its process lives. */

#include "editing/editor.h"

#include <gio/gio.h>

typedef struct EtDraftKeeper EtDraftKeeper;

/* `failed` is told, once, if a draft cannot be written. It may be NULL. */
EtDraftKeeper *et_draft_keeper_new(EtEditor *editor, void (*failed)(gpointer data, const char *why),
                                   gpointer data);
/* Removes the draft, since the work has been saved or given up. */
void et_draft_keeper_free(EtDraftKeeper *keeper);
/* Where the work is to be saved, and how that file was when it was read. Both may be NULL. */
void et_draft_keeper_set_file(EtDraftKeeper *keeper, const char *path, const char *stamp);
/* Brings the draft up to date before returning. False if it could not be written. */
bool et_draft_keeper_flush(EtDraftKeeper *keeper);

/* A draft whose process is gone. It stays locked until it is freed. */
typedef struct {
    EtDocument *document;
    char *path, *stamp; /* as given to its keeper */
    GDateTime *time;
    char *base; /* private, as is the next */
    GSocket *lock;
} EtDraft;

/* A list of EtDraft pointers. Any that is the same as its file is removed instead. */
GPtrArray *et_drafts_abandoned(void);
void et_draft_remove(EtDraft *draft);
