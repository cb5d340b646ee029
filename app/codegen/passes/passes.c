#include "codegen/passes/passes.h"

void et_run_passes(EtProgram *program)
{
    et_pass_group_constants(program);
    if (program->syntax->packs_fields)
        et_pass_pack_fields(program);
    if (program->syntax->has_strict_enumerations)
        et_pass_type_enumerations(program);
    if (program->syntax->packs_fields)
        et_pass_narrow_numbers(program);
    et_pass_arithmetic(program);
}
