#pragma once

/* The machine's class, in NAME.hxx and NAME.cpp. */

#include "codegen/targets/c/c.h"

void et_cpp_print_header(EtWriter *w);
void et_cpp_print_source(EtWriter *w);
