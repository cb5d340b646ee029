/* The C target: its syntax, and the files beside the machine's own two. */

#include "codegen/targets/c/c.h"

/* The header also serves C++, and meets the macros of common headers and compilers. */
const char et_c_reserved[] =
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof typeof_unqual union unsigned "
    "using virtual void volatile wchar_t while xor xor_eq int8_t int16_t int32_t int64_t uint8_t "
    "uint16_t uint32_t uint64_t size_t NULL EOF BUFSIZ NAN INFINITY errno stdin stdout stderr "
    "linux unix i386 complex noreturn INT_MAX INT_MIN UINT_MAX SIZE_MAX INT8_MAX INT8_MIN "
    "UINT8_MAX INT16_MAX INT16_MIN UINT16_MAX INT32_MAX INT32_MIN UINT32_MAX INT64_MAX INT64_MIN "
    "UINT64_MAX FILE RAND_MAX EXIT_SUCCESS EXIT_FAILURE SEEK_SET SEEK_CUR SEEK_END TMP_MAX "
    "FOPEN_MAX FILENAME_MAX MB_CUR_MAX BIG_ENDIAN LITTLE_ENDIAN BYTE_ORDER";

static const char *const reserved[] = {
    et_c_reserved,
    "m LOAD_ACQUIRE STORE_RELEASE $U_H $U_SAVE_SIZE $P_init $P_post $P_drain $P_trace", NULL};
static const char *const among_variables[] = {et_c_reserved, NULL};
static const char *const among_fields[] = {et_c_reserved, "user vars posted post_head post_tail",
                                           NULL};

const char *et_c_number(EtWriter *w, const EtExpr *literal)
{
    const EtType *type = literal->type;
    if (!et_is_limit(literal))
        return et_curly_number(w, literal);
    return et_text(w, "%sINT%d_%s", type->least == 0 ? "U" : "", 8 * type->saved_size,
                   literal->value.i < 0 ? "MIN" : "MAX");
}

static const char *head(EtWriter *w, const EtSymbol *function)
{
    const char *instance = function->reads_only ? "const $T *m" : "$T *m";
    const char *parameters = et_parameters(w, function, function->pure ? NULL : instance);
    return et_text(w, "%s%s(%s)", function->role >= ET_ROLE_PRIVATE ? "static " : "",
                   et_declaration(w, function->type, et_function_name(function)),
                   *parameters ? parameters : "void");
}

static const EtPrimitive primitives[] = {
    {"bits_of",
     "union { double number; uint64_t bits; } $both = {.number = $value};\nreturn $both.bits;"},
    {"float_of",
     "union { double number; uint64_t bits; } $both = {.bits = $value};\nreturn $both.number;"},
    {"renew", "memset(driver__m, 0xA5, sizeof *driver__m);\n$P_init(driver__m, NULL);"},
    {"start_tracing", "$P_trace(driver__m, fopen(\"" ET_DRIVER_TRACE "\", \"a\"), \"driver\");"},
    {"save_and_restore", "static uint8_t $save[$U_SAVE_SIZE];\n"
                         "$P_save(driver__m, $save);\n"
                         "driver__renew();\n"
                         "return $P_restore(driver__m, $save);"},
    {0},
};

static const EtSyntax syntax = {
    .language = ET_IN_C,
    .grammar = &et_curly_grammar,
    .indent = "    ",
    .needs_default = true,
    .has_headers = true,
    .comment = &et_block_comment,
    .documentation = &et_block_comment,
    .trailing_comment = "$1 /* $2 */",
    .keeps_case = true,
    .reserved = reserved,
    .names[ET_ROLE_PUBLIC] = {"$P_$1"},
    .names[ET_ROLE_ACTION] = {"$P_action_$1"},
    .names[ET_ROLE_CONDITION] = {"$P_condition_$1"},
    .names[ET_ROLE_HOOK] = {"$P_$1"},
    .names[ET_ROLE_MARKER] = {"$U_$1", ET_CASE_UPPER},
    .names[ET_ROLE_MEMBER] = {"$U_$2_$1", ET_CASE_UPPER},
    .names[ET_ROLE_VARIABLE] = {.apart = among_variables, .way = "vars."},
    .names[ET_ROLE_USER_CONSTANT] = {"$U_CONST_$1", ET_CASE_UPPER},
    .names[ET_ROLE_FIELD] = {.apart = among_fields},
    .names[ET_ROLE_CONSTANT] = {.letters = ET_CASE_UPPER},
    .member = "$2",
    .handler = "$1",
    .invoke = "$1(m, $2)",
    .unused = "    (void)$1;",
    .cast = "($1)$2",
    .converts_constants = true,
    .packs_fields = true,
    .number = et_c_number,
    .head = head,
    .operations = {et_curly_operations},
    .primitives = {primitives, et_c_library_primitives},
    .save = {"out", "in"},
    /* The column is added first, so that each step waits on the last for one load alone. */
    .recogniser_step = "($1 + $3[(unsigned char)$4[$5]])[$2]",
};

static void name_symbols(EtWriter *w)
{
    static const char *const system_headers[] = {"stdint", "stdbool", "stddef", "features",
                                                 "stdio",  "stdlib",  "string", "strings",
                                                 "alloca", "endian",  NULL};
    if (g_strv_contains(system_headers, w->stem))
        w->stem = et_form(w, "$S_machine");
    et_name_symbols(w, et_in_case(w, w->program->prefix, ET_CASE_PASCAL));
    /* A variable called TIMER_OFF would meet our macro, so the macro gives way. */
    g_autoptr(GHashTable) variables = g_hash_table_new(g_str_hash, g_str_equal);
    ET_EACH_SYMBOL (variable, w->module, ET_ROLE_VARIABLE)
        g_hash_table_add(variables, (char *)variable->spelling);
    ET_EACH_SYMBOL (constant, w->module, ET_ROLE_CONSTANT)
        while (g_hash_table_contains(variables, constant->spelling))
            constant->spelling = et_names_take(w, w->taken, constant->spelling);
}

static void print_drivers_host(EtWriter *w)
{
    et_lines(w, "static $T driver__m[1];");
    et_print_functions(w, w->program->driver, ET_ROLE_ACTION, ET_ROLE_HOOK, "$1");
}

static void print(EtWriter *w)
{
    w->view = (EtView){"m", "m->", .types = "$T"};
    name_symbols(w);
    et_c_print_source(w);
    et_c_print_header(w);
    if (w->program->extras & ET_WITH_STARTER) {
        et_comment(w, et_starter_origin(w));
        et_lines(w, "#include \"$S.h\"");
        et_print_functions(w, w->module, ET_ROLE_ACTION, ET_ROLE_HOOK, "$1");
        et_end_file(w, "$S_host.c")->starter = true;
    }
    if (w->program->driver) {
        w->view = (EtView){"driver__m", "driver__m->", .types = "$T"};
        et_c_print_driver(w, "$S.h", print_drivers_host);
        et_end_file(w, "verify-driver.c");
    }
}

static bool build(const char *folder, const GPtrArray *files, EtDiagnostics *problems)
{
    g_autoptr(GPtrArray) command = et_tool_command("CC", "cc", problems);
    return command && et_c_build(command, "CFLAGS", ".c", folder, files, problems);
}

const EtTarget et_c_target = {
    .name = "c",
    .title = "C",
    .highlighting = "c",
    .styles = (const char *const[]){"switch", "functions", NULL},
    .extras = ET_WITH_NAMES | ET_WITH_HOOK | ET_WITH_POST | ET_WITH_STARTER | ET_WITH_TRACE,
    .syntax = &syntax,
    .print = print,
    .build = build,
    .run = et_c_run,
};
