#pragma once

#include "base/diagnostics.h"

#include <stdio.h>

/* The file's bytes, or NULL with the reason. Files over ET_MAX_FILE_BYTES are refused. */
GBytes *et_file_read(const char *path, EtDiagnostics *problems);
/* The same for what is left of an open stream. */
GBytes *et_stream_read(FILE *stream, EtDiagnostics *problems);

/* The file as decoded text (see et_text_decode), or NULL with the reason. */
char *et_file_read_text(const char *path, EtDiagnostics *problems);

/* Replaces the file in one step, so that it is always whole, old or new, and keeps its links, owner
 * and permissions. Where one step cannot keep them it is written in place, and put back after a
 * failure. A `length` of -1 means that `data` is a string. */
bool et_file_write(const char *path, const void *data, gssize length, EtDiagnostics *problems);

/* Deletes a folder of ours and all that is in it, following no link. */
void et_folder_remove(const char *path);

/* The absolute path without symbolic links. The file need not exist. */
char *et_real_path(const char *path);

/* Whether two paths lead to one regular file. */
bool et_same_file(const char *a, const char *b);
