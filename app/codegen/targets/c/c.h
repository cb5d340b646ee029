#pragma once

/* What the files of the C target share, and lend to C++. */

#include "codegen/targets/curly.h"

/* target.c */
extern const char et_c_reserved[];
const char *et_c_number(EtWriter *w, const EtExpr *literal);

/* header.c */
void et_c_print_header(EtWriter *w);
const char *et_c_posted_type(EtWriter *w);

/* source.c */
void et_c_print_source(EtWriter *w);
void et_c_print_float_pragmas(EtWriter *w);

/* library.c: tracing and verifying, with the C library */
extern const EtPrimitive et_c_library_primitives[];
extern const char et_c_trace_comment[];
void et_c_print_tracer(EtWriter *w, const char *ending);
/* Prints the driver, less its host functions, which `print_host` adds. */
void et_c_print_driver(EtWriter *w, const char *header, void (*print_host)(EtWriter *w));
/* Compiles the files that end in `suffix`, with the flags in an environment variable. */
bool et_c_build(GPtrArray *command, const char *flags_variable, const char *suffix,
                const char *folder, const GPtrArray *files, EtDiagnostics *problems);
bool et_c_run(const char *const *folders, EtDiagnostics *problems);
