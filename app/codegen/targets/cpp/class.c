#include "codegen/targets/cpp/class.h"

#include <string.h>

static void print_opening(EtWriter *w)
{
    const EtProgram *program = w->program;
    const char *header = program->options->settings[ET_SETTING_BASE_HEADER];
    et_comment(w, et_origin(w));
    et_lines(w, "#pragma once\n");
    if (header)
        et_lines(w, "#include \"$1\"\n", header);
    et_lines(w, program->extras & ET_WITH_TRACE ? "#include <stdint.h>\n#include <stdio.h>\n"
                                                : "#include <stdint.h>\n");
    et_comment(w, program->plan->states[0].record->note);
    if (program->plan->states[0].record->note)
        et_lines(w, "//");
    et_comment(
        w, et_form(w,
                   "Compile $S.cpp with your program.$1 Call start() once, then dispatch() for "
                   "each event and $2() for each frame. An instance belongs to one thread.",
                   et_program_has_host(program)
                       ? " Derive your class from this one, and override the protected functions."
                       : "",
                   et_frame_names[program->plan->clock]));
}

static void print_public(EtWriter *w)
{
    et_print_enumerations(w, "enum class $1 : $2 {", "$1,", "};\n");
    et_print_data(w, ET_ROLE_USER_CONSTANT, "static constexpr $1 = $2;", NULL, NULL);
    if (w->module->symbols[ET_ROLE_VARIABLE]->len > 0) {
        et_lines(w, "\nstruct Variables {");
        w->depth++;
        et_print_data(w, ET_ROLE_VARIABLE, "$1 = $2;", NULL, NULL);
        w->depth--;
        et_lines(w, "};\nVariables vars; // read and set these freely");
    }
    et_lines(w, "\nstruct Save {\n    uint8_t bytes[$1];\n};",
             et_text(w, "%d", w->program->save_size));
    et_print_prototypes(w, w->module, ET_ROLE_PUBLIC, ET_ROLE_PUBLIC, "$1;");
    if (w->program->extras & ET_WITH_TRACE) {
        et_print_gap(w);
        et_comment(w, et_c_trace_comment);
        et_lines(w, "void trace(FILE *file, const char *instance);");
    }
}

/* Fields are set here, so that a base class's constructors can be inherited. */
static void print_private(EtWriter *w)
{
    et_lines(w, "using Handler = $1 ($T::*)(Event);\n",
             w->program->plan->has_parallel ? "void" : "bool");
    et_print_prototypes(w, w->module, ET_ROLE_PRIVATE, ET_ROLE_PRIMITIVE, "$1;");
    et_print_gap(w);
    et_c_print_tracer(w, " = {};");
    et_print_data(w, ET_ROLE_FIELD, "$1 = $2;", "$1[$3] = {};", "$1[$3] = {");
}

static void print_section(EtWriter *w, const char *label)
{
    w->depth = 0;
    et_lines(w, label);
    w->depth = 1;
}

void et_cpp_print_header(EtWriter *w)
{
    const char *base = w->program->options->settings[ET_SETTING_BASE_CLASS];
    print_opening(w);
    et_lines(w, base ? "class $T : public $1 {" : "class $T {", base);
    print_section(w, "public:");
    if (base)
        et_lines(w, "using $1::$2;\n", base, strchr(base, ':') ? strrchr(base, ':') + 1 : base);
    print_public(w);
    if (et_program_has_host(w->program)) {
        print_section(w, "\nprotected:");
        et_print_prototypes(w, w->module, ET_ROLE_ACTION, ET_ROLE_HOOK, "virtual $1 = 0;");
        if (!base)
            et_lines(
                w,
                "\n// Not virtual, so that nothing here needs operator delete.\n~$T() = default;");
    }
    print_section(w, "\nprivate:");
    print_private(w);
    print_section(w, "};");
    et_end_file(w, "$S.hxx");
}

void et_cpp_print_source(EtWriter *w)
{
    bool traces = w->program->extras & ET_WITH_TRACE;
    et_comment(w, et_origin(w));
    et_lines(w, "#include \"$S.hxx\"\n");
    if (traces)
        et_lines(w, "#include <stdlib.h>");
    if (traces || et_symbol_find(w->module, ET_ROLE_HELPER, "bits_of"))
        et_lines(w, "#include <string.h>\n");
    et_c_print_float_pragmas(w);
    et_lines(w, "namespace {\n\nusing State = $T::State;\nusing Event = $T::Event;\n");
    et_print_data(w, ET_ROLE_CONSTANT, "constexpr $1 = $2;", NULL, NULL);
    et_print_gap(w);
    et_print_data(w, ET_ROLE_TABLE, NULL, NULL, "constexpr $1[] = {");
    et_lines(w, "namespace etape {");
    et_print_functions(w, w->module, ET_ROLE_HELPER, ET_ROLE_HELPER, "$1");
    et_lines(w, "\n} // namespace etape\n} // namespace");
    et_print_functions(w, w->module, ET_ROLE_PRIVATE, ET_ROLE_PRIVATE, "$1");
    et_print_functions(w, w->module, ET_ROLE_PUBLIC, ET_ROLE_PUBLIC, "$1");
    if (traces)
        et_fixed(w, "void $T::trace(FILE *file, const char *instance)\n"
                    "{\n    tracer_.file = file;\n    tracer_.name = instance;\n}");
    et_print_functions(w, w->module, ET_ROLE_PRIMITIVE, ET_ROLE_PRIMITIVE, "$1");
    et_end_file(w, "$S.cpp");
}
