#pragma once

/* What the files of the C# target share. */

#include "codegen/targets/curly.h"

/* machine.c */
extern const EtPrimitive et_csharp_primitives[];
void et_csharp_print_machine(EtWriter *w);

/* unity.c */
/* The class of the assets that serve as this action or condition. */
const char *et_unity_asset_type(EtWriter *w, const EtSymbol *function);
/* The head of an asset's one method. */
const char *et_unity_asset_method(EtWriter *w, const EtSymbol *function);
void et_unity_print_files(EtWriter *w);
void et_unity_print_starters(EtWriter *w);

/* verifying.c */
extern const EtPrimitive et_csharp_driver_primitives[];
void et_csharp_print_driver(EtWriter *w, bool unity);
bool et_csharp_run(const char *const *folders, EtDiagnostics *problems);
