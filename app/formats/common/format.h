#pragma once

/* What a format tells the registry about itself. */

#include "base/diagnostics.h"
#include "model/document.h"

typedef struct {
    const char *name;   /* as in `--to NAME` */
    const char *title;  /* untranslated */
    const char *suffix; /* with its dot */
    /* Whether decoded text looks like this format. NULL, with `read`, if it is only written. */
    bool (*recognise)(const char *text);
    /* NULL with an error if it cannot be read. Whatever is changed or left out gets a warning. */
    EtDocument *(*read)(GBytes *bytes, EtDiagnostics *problems);
    /* NULL with an error if the document cannot be written so. NULL if it is only read. */
    GBytes *(*write)(const EtDocument *document, EtDiagnostics *problems);
    const char *other_suffixes[5]; /* ending on NULL */
} EtFormat;
