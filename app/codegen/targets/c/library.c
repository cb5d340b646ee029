/* Tracing and verifying with the C library, which serves C++ too. An action may give an input to
 * another instance that shares the trace, so each gathers its line and writes it whole. */

#include "codegen/targets/c/c.h"

const EtPrimitive et_c_library_primitives[] = {
    {"trace_text", "if (!$Itracer_.file) {\n"
                   "    return;\n"
                   "}\n"
                   "size_t $length = strlen($value);\n"
                   "if ($Itracer_.length + $length >= $Itracer_.room) {\n"
                   "    $Itracer_.room = 2 * ($Itracer_.length + $length) + 256;\n"
                   "    char *$longer = (char *)realloc($Itracer_.line, $Itracer_.room);\n"
                   "    if (!$longer) {\n"
                   "        $Itracer_.file = NULL;\n"
                   "        return;\n"
                   "    }\n"
                   "    $Itracer_.line = $longer;\n"
                   "}\n"
                   "memcpy($Itracer_.line + $Itracer_.length, $value, $length);\n"
                   "$Itracer_.length += $length;"},
    {"trace_whole", "char $digits[24];\n"
                    "snprintf($digits, sizeof $digits, \"%lld\", (long long)$value);\n"
                    "trace_text($C$digits);"},
    {"trace_float", "if (!($value - $value == 0.0)) {\n"
                    "    trace_text($C$value > 0.0 ? \"\\\"Infinity\\\"\" : $value < 0.0 ? "
                    "\"\\\"-Infinity\\\"\" : "
                    "\"\\\"NaN\\\"\");\n"
                    "    return;\n"
                    "}\n"
                    "char $digits[40];\n"
                    "for (int $precision = 15; $precision <= 17; $precision++) {\n"
                    "    snprintf($digits, sizeof $digits, \"%.*g\", $precision, $value);\n"
                    "    if (strtod($digits, NULL) == $value) {\n"
                    "        break;\n"
                    "    }\n"
                    "}\n"
                    "/* The locale may have put something else for the point. */\n"
                    "char *$point = $digits + strspn($digits, \"-+e0123456789\");\n"
                    "if (*$point) {\n"
                    "    const char *$rest = $point + strcspn($point, \"0123456789\");\n"
                    "    memmove($point + 1, $rest, strlen($rest) + 1);\n"
                    "    *$point = '.';\n"
                    "}\n"
                    "trace_text($C$digits);"},
    {"trace_instance",
     "trace_text($C\"\\\"\");\n"
     "for (const char *$at = $Itracer_.name; $at && *$at; $at++) {\n"
     "    char $letter[8] = {*$at};\n"
     "    if ((unsigned char)*$at < ' ' || *$at == '\"' || *$at == '\\\\') {\n"
     "        snprintf($letter, sizeof $letter, \"\\\\u%04x\", (unsigned char)*$at);\n"
     "    }\n"
     "    trace_text($C$letter);\n"
     "}\n"
     "trace_text($C\"\\\"\");"},
    {"trace_flush", "if ($Itracer_.file) {\n"
                    "    fwrite($Itracer_.line, 1, $Itracer_.length, $Itracer_.file);\n"
                    "    fflush($Itracer_.file);\n"
                    "}\n"
                    "free($Itracer_.line);\n"
                    "$Itracer_.line = NULL;\n"
                    "$Itracer_.length = $Itracer_.room = 0;"},

    {"has_more", "return !feof(driver__in) && !ferror(driver__in);"},
    {"read",
     "long long $number;\nreturn fscanf(driver__in, \"%lld \", &$number) == 1 ? $number : 0;"},
    {"show", "fprintf(driver__out, \" %s%lld\", $letter, (long long)$number);"},
    {"show_text", "fputs(\" =\", driver__out);\n"
                  "while (*$text) fprintf(driver__out, \"%02x\", (unsigned char)*$text++);"},
    {"end_line", "fputs(\"\\n\", driver__out);\nfflush(driver__out);"},
    {0},
};

const char et_c_trace_comment[] =
    "From now on, writes a line of JSON to the file for each input; a null pointer stops that. "
    "Call it "
    "between inputs, best before starting. Instances may share a file, each under its own name. "
    "The file and the name remain yours, and must last as long as the tracing.";

void et_c_print_tracer(EtWriter *w, const char *ending)
{
    if (w->program->extras & ET_WITH_TRACE)
        et_lines(w,
                 "struct {\n"
                 "    FILE *file;\n"
                 "    const char *name;\n"
                 "    char *line; /* on the heap, during an input only */\n"
                 "    size_t length, room;\n"
                 "} tracer_$1",
                 ending);
}

void et_c_print_driver(EtWriter *w, const char *header, void (*print_host)(EtWriter *w))
{
    const EtModule *driver = w->program->driver;
    et_lines(w,
             "#include \"$1\"\n#include <stdio.h>\n#include <string.h>\n\n"
             "static FILE *driver__in, *driver__out;\nstatic int64_t driver__answers[$2];",
             et_form(w, header), et_text(w, "%d", w->program->plan->n_conditions + 1));
    et_print_prototypes(w, driver, ET_ROLE_PRIVATE, ET_ROLE_PRIMITIVE, "$1;");
    print_host(w);
    et_print_functions(w, driver, ET_ROLE_PRIVATE, ET_ROLE_PRIMITIVE, "$1");
    et_fixed(w, "int main(void)\n"
                "{\n"
                "    driver__in = fopen(\"" ET_DRIVER_INPUT "\", \"r\");\n"
                "    driver__out = fopen(\"" ET_DRIVER_OUTPUT "\", \"w\");\n"
                "    if (!driver__in || !driver__out) return 1;\n"
                "    driver__run();\n"
                "    return fclose(driver__in) | fclose(driver__out);\n"
                "}");
}

bool et_c_build(GPtrArray *command, const char *flags_variable, const char *suffix,
                const char *folder, const GPtrArray *files, EtDiagnostics *problems)
{
    et_tool_add_flags(command, flags_variable);
    for (guint i = 0; i < files->len; i++) {
        const EtSourceFile *file = files->pdata[i];
        if (g_str_has_suffix(file->name, suffix))
            g_ptr_array_add(command, g_strdup(file->name));
    }
    et_tool_add(command, (const char *[]){"-o", "driver", NULL});
    return et_tool_run(command, folder, NULL, problems);
}

bool et_c_run(const char *const *folders, EtDiagnostics *problems)
{
    bool sound = true;
    for (; *folders; folders++) {
        g_autoptr(GPtrArray) command = g_ptr_array_new_null_terminated(1, g_free, TRUE);
        g_ptr_array_add(command, g_build_filename(*folders, "driver", NULL));
        sound &= et_tool_run(command, *folders, NULL, problems);
    }
    return sound;
}
