/* The program through which `etape verify` feeds generated C#; see verify-protocol.h. The compiler
 * is slow to start, so all the machines are built as one program, each in a namespace. */

#include "codegen/targets/csharp/csharp.h"

#include "base/files.h"
#include "codegen/targets/csharp/stand-in.h"

const EtPrimitive et_csharp_driver_primitives[] = {
    {"has_more", "return driver__in.Count > 0;"},
    {"read", "return long.Parse(driver__in.Dequeue());"},
    {"show", "driver__out.Write(\" \" + $letter + $number);"},
    {"show_text", "driver__out.Write(\" =\");\n"
                  "foreach (byte $b in System.Text.Encoding.UTF8.GetBytes($text)) "
                  "driver__out.Write($b.ToString(\"x2\"));"},
    {"end_line", "driver__out.Write(\"\\n\");"},
    {"renew", "driver__m = driver__make();"},
    {"start_tracing", "driver__m.Trace(driver__trace, \"driver\");"},
    {"save_and_restore",
     "byte[] $save = driver__m.Save();\ndriver__renew();\nreturn driver__m.Restore($save);"},
    {0},
};

/* An asset that passes its call on to the driver's host. */
static void print_asset(EtWriter *w, const EtSymbol *function)
{
    g_autoptr(GString) arguments = g_string_new(NULL);
    for (guint p = 0; p < function->parameters->len; p++) {
        const EtType *type = ((EtSymbol *)function->parameters->pdata[p])->type;
        g_string_append_printf(
            arguments, "%sarguments.%s(%u)", p > 0 ? ", " : "",
            type->is_text ? "Text" : et_in_case(w, type->read_as->name, ET_CASE_PASCAL), p);
    }
    et_lines(w, "class driver__$1 : $2 { public override $3 => new driver__host().$1($4); }",
             function->spelling, et_unity_asset_type(w, function),
             et_unity_asset_method(w, function), arguments->str);
}

static void print_unity_maker(EtWriter *w)
{
    for (EtRole role = ET_ROLE_ACTION; role <= ET_ROLE_CONDITION; role++)
        ET_EACH_SYMBOL (function, w->module, role)
            print_asset(w, function);
    et_lines(w, "static $T driver__make() {\n    var made = new $TBehaviour();");
    for (EtRole role = ET_ROLE_ACTION; role <= ET_ROLE_CONDITION; role++)
        ET_EACH_SYMBOL (function, w->module, role)
            et_lines(w, "    made.$1.$2 = new driver__$2();",
                     role == ET_ROLE_ACTION ? "Actions" : "Conditions", function->spelling);
    if (w->program->hook)
        et_lines(w, "    made.Changed += new driver__host().$1;", w->program->hook->spelling);
    et_lines(w, "    return made.Machine;\n}");
}

void et_csharp_print_driver(EtWriter *w, bool unity)
{
    bool has_host = et_program_has_host(w->program);
    et_lines(
        w,
        "public static class Driver {\n"
        "static System.Collections.Generic.Queue<string> driver__in;\n"
        "public static System.IO.TextWriter driver__out, driver__trace;\n"
        "static long[] driver__answers = new long[$1];\n"
        "static $T driver__m;\n"
        "public static void Run(string folder) {\n"
        "    System.IO.Directory.SetCurrentDirectory(folder);\n"
        "    string orders = System.IO.File.ReadAllText(\"" ET_DRIVER_INPUT "\");\n"
        "    driver__in = new System.Collections.Generic.Queue<string>(orders.Trim().Split());\n"
        "    using (driver__out = new System.IO.StreamWriter(\"" ET_DRIVER_OUTPUT "\"))\n"
        "    using (driver__trace = new System.IO.StreamWriter(\"" ET_DRIVER_TRACE "\"))\n"
        "        driver__run();\n"
        "}",
        et_text(w, "%d", w->program->plan->n_conditions));
    if (unity)
        print_unity_maker(w);
    else
        et_lines(w, "static $T driver__make() => new $T($1);",
                 has_host ? "new driver__host()" : "");
    et_print_functions(w, w->program->driver, ET_ROLE_PRIVATE, ET_ROLE_PRIMITIVE, "$1");
    et_lines(w, has_host ? "class driver__host : $T.IHost {" : "class driver__host {");
    et_print_functions(w, w->program->driver, ET_ROLE_ACTION, ET_ROLE_HOOK, "public $1");
    et_lines(w, "}\n}");
    et_end_file(w, "verify-driver.cs");
}

static void append_folder(GString *out, const char *folder, int number)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text =
            g_str_has_suffix(name, ".cs") ? et_file_read_text(path, NULL) : NULL;
        if (text)
            g_string_append_printf(
                out, "namespace Build%d {\n#line 1 \"%d/%s\"\n%s#pragma warning restore\n}\n",
                number, number, name, text);
    }
}

static bool build_all(const char *const *folders, EtDiagnostics *problems)
{
    g_autoptr(GString) all =
        g_string_new(ET_UNITY_STAND_IN "class All { static void Main(string[] folders) {\n"
                                       "System.Globalization.CultureInfo.CurrentCulture = "
                                       "System.Globalization.CultureInfo.InvariantCulture;\n");
    for (int i = 0; folders[i]; i++)
        g_string_append_printf(all, "Build%d.Driver.Run(folders[%d]);\n", i, i);
    g_string_append(all, "}}\n");
    for (int i = 0; folders[i]; i++)
        append_folder(all, folders[i], i);
    g_autofree char *path = g_build_filename(folders[0], "all.txt", NULL);
    g_autofree char *csc = g_find_program_in_path("csc");
    g_autofree char *mcs = g_find_program_in_path("mcs");
    g_autoptr(GPtrArray) command = et_tool_command("CSC", csc && !mcs ? "csc" : "mcs", problems);
    if (!command || !et_file_write(path, all->str, (gssize)all->len, problems))
        return false;
    et_tool_add_flags(command, "CSFLAGS");
    et_tool_add(command, (const char *[]){"-codepage:65001", "-out:all.exe", "all.txt", NULL});
    return et_tool_run(command, folders[0], NULL, problems);
}

bool et_csharp_run(const char *const *folders, EtDiagnostics *problems)
{
    g_autoptr(GPtrArray) command =
        build_all(folders, problems) ? et_tool_command("MONO", "mono", problems) : NULL;
    if (!command)
        return false;
    g_ptr_array_add(command, g_strdup("all.exe"));
    et_tool_add(command, folders);
    return et_tool_run(command, folders[0], NULL, problems);
}
