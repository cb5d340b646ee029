#pragma once

/* What the outline lists, and the words for each row. */

#include "widgets/rows.h"

typedef enum {
    ET_OUTLINE_HEADING, /* `detail` is the EtKind */
    ET_OUTLINE_RECORD,
    ET_OUTLINE_EVENT,       /* one that has no declaration */
    ET_OUTLINE_TRANSITIONS, /* folds those of the parent state in `detail` */
} EtOutlineRole;

/* Which rows are open. Headings and parents start open, and all else closed. */
typedef GHashTable EtFolds;

bool et_outline_can_open(const EtDocument *document, const EtRow *row);
bool et_outline_is_open(const EtDocument *document, EtFolds *folds, const EtRow *row);
/* True if that is a change. */
bool et_outline_set_open(const EtDocument *document, EtFolds *folds, const EtRow *row, bool open);

/* With text to search for, the rows that match it, flat. */
GArray *et_outline_rows(const EtDocument *document, EtFolds *folds, const char *search);

/* What a row shows. `flat` is for search results, which have no row above to lean on. */
char *et_outline_text(const EtDocument *document, const EtRow *row, bool flat);
/* A dim word after it, or NULL. */
const char *et_outline_remark(const EtDocument *document, const EtRow *row);
/* All that the diagram shows of it, to be read aloud. */
char *et_outline_speech(const EtDocument *document, const EtRow *row);
