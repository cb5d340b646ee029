#pragma once

/* The translated words for parts of a machine. */

#include "model/records.h"

const char *et_kind_title(EtKind kind);
const char *et_kind_heading(EtKind kind);
const char *et_moment_title(EtMoment moment);
/* For a word of a file such as "deep-history". Words of the language, such as "int", stay. */
const char *et_choice_title(const char *word);
/* For a key of field-text.h. The inspector and the table both use these. */
const char *et_transition_part_title(const char *key);
