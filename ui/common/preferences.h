#pragma once

/* What the editor remembers between runs: in GSettings once it is installed, and else in
 * etape/editor.ini under the user's state folder. Losing it costs nothing, so failures are silent.
 */

#include <glib.h>

/* NULL if it was never set. */
char *et_preference(const char *key);
void et_preference_set(const char *key, const char *value);

/* The paths of files that were opened or saved, and still exist, the latest first. */
GStrv et_recent_files(void);
void et_recent_files_add(const char *path);
