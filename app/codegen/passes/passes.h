#pragma once

/* Between lowering and printing. A pass reworks the tree in place, so every language gains by it.
 * To add one, list it in passes.c. */

#include "codegen/tree/program.h"

void et_run_passes(EtProgram *program);

/* layout.c */
void et_pass_group_constants(EtProgram *program);
void et_pass_pack_fields(EtProgram *program);
void et_pass_type_enumerations(EtProgram *program);
void et_pass_narrow_numbers(EtProgram *program);

/* arithmetic.c: puts the language's operators and helpers in place of exact arithmetic */
void et_pass_arithmetic(EtProgram *program);
