#pragma once

/* What a format tells the registry about itself. */

#include "base/diagnostics.h"
#include "model/document.h"

typedef struct EtScene EtScene;

/* How to read what a format leaves in doubt. */
typedef struct {
    bool literal_commas; /* JFLAP's `a,b` is three symbols, and not “a or b” */
} EtReadOptions;

#define ET_READ_AS_USUAL ((EtReadOptions){0})

/* The code of the warning that `literal_commas` would have made a difference. */
#define ET_COMMA_WARNING "jflap-comma"

typedef struct {
    const char *name;   /* as in `--to NAME` */
    const char *title;  /* untranslated */
    const char *suffix; /* with its dot */
    /* Whether a text looks like this format. NULL, with `read`, if it is only written. */
    bool (*recognise)(const char *text);
    /* NULL with an error if it cannot be read. Whatever is changed or left out gets a warning. */
    EtDocument *(*read)(const char *text, EtReadOptions options, EtDiagnostics *problems);
    /* NULL with an error if the document cannot be written so. NULL if it is only read. */
    GBytes *(*write)(const EtDocument *document, EtDiagnostics *problems);
    const char *other_suffixes[5]; /* ending on NULL */
    /* For a picture: as `write`, but of any view. */
    GBytes *(*draw)(EtScene *scene, EtDiagnostics *problems);
} EtFormat;
