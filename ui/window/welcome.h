#pragma once

/* What a window shows before it has a document: ways to start, recent files, and the examples. */

#include "model/document.h"

#include <adwaita.h>

#define ET_TYPE_WELCOME (et_welcome_get_type())
G_DECLARE_FINAL_TYPE(EtWelcome, et_welcome, ET, WELCOME, AdwBin)

/* The examples are built into the program. */
GStrv et_example_names(void);
/* NULL if there is no such example. */
EtDocument *et_example_load(const char *name);
