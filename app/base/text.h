#pragma once

#include "base/diagnostics.h"

/* Turns a file's bytes into UTF-8 with plain line feeds. It takes a byte order mark, UTF-16 and
 * UTF-32, and CRLF or CR; other bytes that are not UTF-8 are read as Windows-1252, with a warning.
 * NULL if the bytes are not text. */
char *et_text_decode(const char *bytes, gsize length, EtDiagnostics *problems);
/* The same, and NULL for NULL. */
char *et_bytes_decode(GBytes *bytes, EtDiagnostics *problems);

/* The line, from 1, that holds the byte at `offset`. */
int et_text_line_at(const char *text, gsize offset);

/* True for NULL, and for text that is all white space. */
bool et_text_is_blank(const char *text);

/* Replaces an owned string with a copy of `text`; empty text becomes NULL. */
void et_text_set(char **slot, const char *text);

/* Adds a line to an owned string, which may be NULL. */
void et_add_line(char **text, const char *line);

/* The parts between any of the separators, leaving out the empty ones. */
GStrv et_split_words(const char *text, const char *separators);

/* The text with each run of white space and control characters made one space. */
char *et_text_one_line(const char *text);

/* The position of a word, which may be NULL, in a list that ends on NULL; else -1. */
int et_word_index(const char *const *words, const char *word);

/* Appends the text as a JSON string, which is also how the language quotes. */
void et_append_quoted(GString *out, const char *text);

/* Appends the fewest digits that read back as the same finite number, in any locale. */
void et_append_number(GString *out, double number);
/* The same, with ".0" added to a whole number. */
void et_append_float(GString *out, double number);

/* Appends microseconds in the largest unit that is exact: 250ms, 1.5s, 2min. */
void et_append_duration(GString *out, gint64 microseconds);

/* Finds, among the names offered, the one that `wanted` is most likely a slip for. */
typedef struct {
    const char *wanted;
    const char *best; /* NULL while none is close */
    int distance;
} EtNearest;

void et_nearest_offer(EtNearest *nearest, const char *name);

/* FNV-1a, continuing from `hash`; start from ET_HASH_START. It never changes between releases. */
guint32 et_hash_text(guint32 hash, const char *text);
#define ET_HASH_START 2166136261U
