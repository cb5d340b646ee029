/* The C++ target: its syntax, and the files beside the machine's own two. */

#include "codegen/targets/cpp/class.h"

static const char macros[] = "assert offsetof alloca major minor makedev near far interface getc "
                             "putc htole16 htole32 htole64";
static const char own_names[] =
    "State Event Status Change Handler Variables Save Driver vars stagger trace tracer_ "
    "trace_text trace_whole trace_float trace_instance trace_flush";
/* Tracing calls these from member functions, so a member of the same name would hide them. */
static const char library[] =
    "strlen realloc memcpy memmove snprintf strtod strspn strcspn fwrite fflush free";
static const char *const reserved[] = {et_c_reserved, macros, own_names, library, NULL};
static const char *const among_members[] = {et_c_reserved, macros, NULL};
static const char *const among_variables[] = {et_c_reserved, macros, "Variables", NULL};

static const char *number(EtWriter *w, const EtExpr *literal)
{
    return literal->type == ET_CODE_HANDLER ? "nullptr" : et_c_number(w, literal);
}

static const char *head(EtWriter *w, const EtSymbol *function)
{
    bool is_member =
        function->overrides || (function->module == w->module && function->role != ET_ROLE_HELPER);
    const char *scope = is_member && w->depth == 0 ? et_form(w, "$T::") : "";
    const char *name = et_text(w, "%s%s", scope, et_function_name(function));
    /* Only what follows a member's name is looked up in its class. */
    bool returns_own_type = function->type->is_enumeration || function->type == ET_CODE_SAVE;
    return et_text(w, "%s%s%s(%s)%s", function->pure && !*scope ? "static " : "",
                   returns_own_type ? scope : "", et_declaration(w, function->type, name),
                   et_parameters(w, function, NULL),
                   function->reads_only && !function->pure ? " const" : "");
}

static const EtPrimitive primitives[] = {
    {"bits_of", "$R $bits = 0;\nmemcpy(&$bits, &$value, sizeof $value);\nreturn $bits;"},
    {"float_of", "$R $number;\nmemcpy(&$number, &$value, sizeof $number);\nreturn $number;"},
    {"renew", "delete driver__m;\ndriver__m = new driver__host;"},
    {"start_tracing", "driver__m->trace(fopen(\"" ET_DRIVER_TRACE "\", \"a\"), \"driver\");"},
    {"save_and_restore",
     "$T::Save $save = driver__m->save();\ndriver__renew();\nreturn driver__m->restore($save);"},
    {0},
};

static const EtSyntax syntax = {
    .language = ET_IN_CPP,
    .grammar = &et_curly_grammar,
    .indent = "    ",
    .needs_default = true,
    .has_headers = true,
    .comment = &et_line_comment,
    .documentation = &et_line_comment,
    .trailing_comment = "$1 // $2",
    .keeps_case = true,
    .reserved = reserved,
    .names[ET_ROLE_PUBLIC] = {.renamed = {{"wake", "wake_up"}}},
    .names[ET_ROLE_MARKER] = {NULL, ET_CASE_PASCAL, among_members},
    .names[ET_ROLE_MEMBER] = {NULL, ET_CASE_PASCAL, among_members},
    .names[ET_ROLE_VARIABLE] = {.apart = among_variables, .way = "vars."},
    .names[ET_ROLE_USER_CONSTANT] = {"k$1", ET_CASE_PASCAL},
    .names[ET_ROLE_FIELD] = {"$1_"},
    .names[ET_ROLE_CONSTANT] = {"k$1", ET_CASE_PASCAL},
    .names[ET_ROLE_TABLE] = {"k$1", ET_CASE_PASCAL},
    .names[ET_ROLE_HELPER] = {.way = "etape::"},
    .member = "$O$1::$2",
    .handler = "&$T::$1",
    .invoke = "(this->*$1)($2)",
    .unused = "    (void)$1;",
    .cast = "static_cast<$1>($2)",
    .casts_in_brackets = true,
    .has_strict_enumerations = true,
    .converts_constants = true,
    .packs_fields = true,
    .number = number,
    .head = head,
    .operations = {et_curly_operations},
    .primitives = {primitives, et_c_library_primitives},
    .save = {"out", "from", .fresh = "{}", .bytes = "$1.bytes"},
};

static void print_overrides(EtWriter *w, const EtModule *module)
{
    w->depth++;
    et_print_functions(w, module, ET_ROLE_ACTION, ET_ROLE_HOOK, "$1 override");
    w->depth--;
    et_lines(w, "};");
}

static void print_drivers_host(EtWriter *w)
{
    et_lines(w, "struct driver__host final : $T {");
    print_overrides(w, w->program->driver);
    et_lines(w, "static driver__host *driver__m;");
}

static void print(EtWriter *w)
{
    et_name_symbols(w, et_class_name(w));
    et_cpp_print_source(w);
    et_cpp_print_header(w);
    if (w->program->extras & ET_WITH_STARTER) {
        et_comment(w, et_starter_origin(w));
        et_lines(w,
                 "#pragma once\n\n#include \"$S.hxx\"\n\nclass My$1 final : public $T {\npublic:\n "
                 "   using $T::$T;",
                 et_in_case(w, w->program->prefix, ET_CASE_PASCAL));
        if (et_program_has_host(w->program))
            et_lines(w, "\nprivate:");
        print_overrides(w, w->module);
        et_end_file(w, "my_$S.hxx")->starter = true;
    }
    if (w->program->driver) {
        w->view = (EtView){.instance = "driver__m->", .types = "$T::"};
        et_c_print_driver(w, "$S.hxx", print_drivers_host);
        et_end_file(w, "verify-driver.cpp");
    }
}

static bool build(const char *folder, const GPtrArray *files, EtDiagnostics *problems)
{
    g_autoptr(GPtrArray) command = et_tool_command("CXX", "c++", problems);
    if (!command)
        return false;
    g_ptr_array_add(command, g_strdup("-std=c++17"));
    return et_c_build(command, "CXXFLAGS", ".cpp", folder, files, problems);
}

const EtTarget et_cpp_target = {
    .name = "cpp",
    .title = "C++",
    .highlighting = "cpp",
    .styles = (const char *const[]){"functions", NULL},
    .extras = ET_WITH_NAMES | ET_WITH_HOOK | ET_WITH_STARTER | ET_WITH_TRACE,
    .settings = 1 << ET_SETTING_BASE_CLASS | 1 << ET_SETTING_BASE_HEADER | 1 << ET_SETTING_EVERY,
    .syntax = &syntax,
    .print = print,
    .build = build,
    .run = et_c_run,
};
