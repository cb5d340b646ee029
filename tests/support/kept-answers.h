#pragma once

/* The sanitizers watch the generators and the simulator, not the compilers, which they would only
 * give the same files again. So if ETAPE_KEPT_ANSWERS names a folder, each driver's answers are
 * kept there, and the same sources with the same inputs are not built and run twice. The folder
 * must not outlive the compilers' versions. */

#include "codegen/targets/target.h"

/* The target, or a copy that keeps answers and lasts until the next call. `tools` tells one
 * choice of compiler and flags from another. */
const EtTarget *keeping_answers(const EtTarget *target, const char *tools);
