#pragma once

#include "codegen/tree/program.h"

/* The program borrows the plan and the options. */
EtProgram *et_lower(const EtPlan *plan, const EtCodeOptions *options, const EtSyntax *syntax,
                    bool with_driver);
void et_program_free(EtProgram *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtProgram, et_program_free)
