/* The machine's class, which knows no engine. */

#include "codegen/targets/csharp/csharp.h"

#define INVARIANT "System.Globalization.CultureInfo.InvariantCulture"

const EtPrimitive et_csharp_primitives[] = {
    {"bits_of", "return System.BitConverter.DoubleToInt64Bits($value);"},
    {"float_of", "return System.BitConverter.Int64BitsToDouble($value);"},
    {"trace_text", "_traceLine?.Append($value);"},
    {"trace_whole", "_traceLine?.Append($value.ToString(" INVARIANT "));"},
    {"trace_float",
     "string $quote = double.IsNaN($value) || double.IsInfinity($value) ? \"\\\"\" : \"\";\n"
     "_traceLine?.Append($quote + $value.ToString(\"R\", " INVARIANT ") + $quote);"},
    {"trace_instance", "if (_traceLine != null) {\n"
                       "    _traceLine.Append('\"');\n"
                       "    foreach (char $c in _traceName) {\n"
                       "        _traceLine.Append($c < ' ' || $c == '\"' || $c == '\\\\' ? "
                       "\"\\\\u\" + ((int)$c).ToString(\"x4\") : $c.ToString());\n"
                       "    }\n"
                       "    _traceLine.Append('\"');\n"
                       "}"},
    {"trace_flush", "if (_traceLine != null) {\n"
                    "    lock (_traceFile) {\n"
                    "        _traceFile.Write(_traceLine.ToString());\n"
                    "        _traceFile.Flush();\n"
                    "    }\n"
                    "    _traceLine.Clear();\n"
                    "}"},
    {0},
};

static const char tracing[] =
    "private System.IO.TextWriter _traceFile;\n"
    "private string _traceName;\n"
    "private System.Text.StringBuilder _traceLine;\n"
    "\n"
    "/// <summary>From now on, writes a line of JSON for each input; null stops that. Call it "
    "between\n"
    "/// inputs, best before starting. Instances may share a writer, each under its own "
    "name.</summary>\n"
    "public void Trace(System.IO.TextWriter file, string instance) {\n"
    "    _traceFile = file;\n"
    "    _traceName = instance ?? \"\";\n"
    "    _traceLine = file == null ? null : new System.Text.StringBuilder();\n"
    "}";

static void print_host(EtWriter *w)
{
    et_document(w, "What the machine asks of your program.");
    et_lines(w, "public interface IHost {");
    w->depth++;
    et_print_prototypes(w, w->module, ET_ROLE_ACTION, ET_ROLE_HOOK, "$1;");
    w->depth--;
    et_lines(w, "}\n");
}

static void print_data_class(EtWriter *w, EtRole role, const char *opening, const char *form)
{
    if (w->module->symbols[role]->len == 0)
        return;
    et_lines(w, opening);
    w->depth++;
    et_print_data(w, role, form, NULL, NULL);
    w->depth--;
    et_lines(w, "}\n");
}

static void print_fields(EtWriter *w)
{
    et_lines(w, "public const int SaveSize = $1;\n", et_text(w, "%d", w->program->save_size));
    et_print_data(w, ET_ROLE_CONSTANT, "private const $1 = $2;", NULL, NULL);
    et_print_gap(w);
    et_print_data(w, ET_ROLE_TABLE, NULL, NULL, "private static readonly $5[] $4 = {");
    if (et_program_has_host(w->program))
        et_lines(w, "private readonly IHost _host;");
    et_print_data(w, ET_ROLE_FIELD, "private $1;", "private readonly $5[] $4 = new $5[$3];",
                  "private readonly $5[] $4 = {");
}

static void print_constructor(EtWriter *w)
{
    bool host = et_program_has_host(w->program);
    bool variables = w->module->symbols[ET_ROLE_VARIABLE]->len > 0;
    if (!host && !variables)
        return;
    et_lines(w,
             "\n/// <summary>Sets an instance up, and runs no code.</summary>\npublic $T($1$2$3) {",
             host ? "IHost host" : "", host && variables ? ", " : "",
             variables ? "Variables variables = null" : "");
    if (host)
        et_lines(w, "    _host = host;");
    if (variables)
        et_lines(
            w, "    Vars = variables ?? new Variables();\n}\n\n"
               "/// <summary>Read and set these freely.</summary>\npublic Variables Vars { get; }");
    else
        et_lines(w, "}");
}

void et_csharp_print_machine(EtWriter *w)
{
    const char *note = w->program->plan->states[0].record->note;
    et_comment(w, et_origin(w));
    et_lines(w, "\n// A diagram may hold tests that can go only one way, and names that it does "
                "not use yet.\n"
                "#pragma warning disable 162, 219, 414, 429, 652, 1717, 1718\n");
    et_document(w,
                note ? note
                     : "Call Start once, then Dispatch for each event and Update for each frame.");
    et_lines(w, "public sealed class $T {");
    w->depth++;
    et_print_enumerations(w, "public enum $1 {", "$1,", "}\n");
    if (et_program_has_host(w->program))
        print_host(w);
    print_data_class(w, ET_ROLE_USER_CONSTANT, "public static class Constants {",
                     "public const $1 = $2;");
    print_data_class(w, ET_ROLE_VARIABLE, "[System.Serializable]\npublic sealed class Variables {",
                     "public $1 = $2;");
    print_fields(w);
    print_constructor(w);
    et_print_functions(w, w->module, ET_ROLE_PUBLIC, ET_ROLE_PUBLIC, "public $1");
    et_fixed(
        w,
        "/// <summary>An engine's seconds, as the microseconds that the machine takes.</summary>\n"
        "public static uint Microseconds(double seconds) {\n"
        "    return seconds > 0.0 ? (uint)System.Math.Min(seconds * 1e6 + 0.5, uint.MaxValue) : "
        "0;\n"
        "}");
    if (w->program->extras & ET_WITH_TRACE)
        et_fixed(w, tracing);
    et_print_functions(w, w->module, ET_ROLE_PRIVATE, ET_ROLE_HELPER, "private $1");
    w->depth--;
    et_lines(w, "}");
    et_end_file(w, "$T.cs");
}
