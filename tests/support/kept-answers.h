#pragma once

/* The sanitizers watch the generators and the simulator, not the compilers, which they would only
 * give the same files again. So if ETAPE_KEPT_ANSWERS names a folder, what the tools made of a
 * folder's files is kept there, under a checksum of them all, and they are not asked twice. The
 * folder must not outlive the tools' versions. */

#include "codegen/targets/target.h"
#include "support/command.h"

/* The target, or a copy that keeps answers and lasts until the next call. `tools` tells one
 * choice of compiler and flags from another. */
const EtTarget *keeping_answers(const EtTarget *target, const char *tools);

/* The script must succeed and print nothing. It may read only the shell's folder, and nothing may
 * count on the files that it leaves. */
void assert_tools_accept(const Shell *shell, const char *script);
