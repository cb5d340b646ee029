/* The C# target: its syntax, and the starter file. */

#include "codegen/targets/csharp/csharp.h"

static const char keywords[] =
    "abstract as base bool break byte case catch char checked class const continue decimal default "
    "delegate do double else enum event explicit extern false finally fixed float for foreach goto "
    "if implicit in int interface internal is lock long namespace new null object operator out "
    "override params private protected public readonly ref return sbyte sealed short sizeof "
    "stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe "
    "ushort using virtual void volatile while";
static const char inherited[] =
    "Equals Finalize GetHashCode GetType MemberwiseClone ReferenceEquals ToString";
static const char own_names[] =
    "State Event RunStatus Change IHost Variables Vars Constants System SaveSize "
    "Trace Microseconds _host _traceFile _traceName _traceLine";
static const char *const reserved[] = {keywords, inherited, own_names, NULL};
/* The user's names live in types of their own, so none can meet a member of the machine. */
static const char *const among_members[] = {inherited, NULL};
static const char *const among_host[] = {inherited, "IHost ActionAssets ConditionAssets $THost",
                                         NULL};
static const char *const among_data[] = {inherited, "Variables Constants", NULL};

static const char *const xml_escapes[] = {"&", "&amp;", "<", "&lt;", ">", "&gt;", NULL};
static const EtCommentStyle summary = {"/// <summary>", "/// ", "</summary>", xml_escapes};

static const char *number(EtWriter *w, const EtExpr *literal)
{
    if (!et_is_limit(literal))
        return et_curly_number(w, literal);
    return et_text(w, "%s.%sValue", et_type_name(w, literal->type),
                   literal->value.i < 0 ? "Min" : "Max");
}

static const char *head(EtWriter *w, const EtSymbol *function)
{
    return et_form(w, function->is_property ? "$2" : "$1$2($3)", function->pure ? "static " : "",
                   et_declaration(w, function->type, et_function_name(function)),
                   et_parameters(w, function, NULL));
}

static const EtArithmetic operations[] = {
    {ET_OP_ADD, {ET_CODE_UNSIGNED}, NULL, "unchecked($1)", .mends_result = true},
    {ET_OP_MULTIPLY, {ET_CODE_UNSIGNED}, NULL, "unchecked($1)", .mends_result = true},
    {0},
};

static const EtSyntax syntax = {
    .language = ET_IN_CSHARP,
    .grammar = &et_curly_grammar,
    .indent = "    ",
    .braces_apart = true,
    .indents_cases = true,
    .has_properties = true,
    .comment = &et_line_comment,
    .documentation = &summary,
    .trailing_comment = "$1 // $2",
    .reserved = reserved,
    .names[ET_ROLE_PUBLIC] = {NULL, ET_CASE_PASCAL},
    .names[ET_ROLE_ACTION] = {NULL, ET_CASE_PASCAL, among_host, .way = "_host."},
    .names[ET_ROLE_CONDITION] = {NULL, ET_CASE_PASCAL, among_host, .way = "_host."},
    .names[ET_ROLE_HOOK] = {NULL, ET_CASE_PASCAL, among_host, .way = "_host."},
    .names[ET_ROLE_MARKER] = {NULL, ET_CASE_PASCAL, among_members},
    .names[ET_ROLE_MEMBER] = {NULL, ET_CASE_PASCAL, among_members},
    .names[ET_ROLE_VARIABLE] = {NULL, ET_CASE_PASCAL, among_data, .way = "Vars."},
    .names[ET_ROLE_USER_CONSTANT] = {NULL, ET_CASE_PASCAL, among_data, .way = "Constants."},
    .names[ET_ROLE_FIELD] = {"_$1", ET_CASE_CAMEL},
    .names[ET_ROLE_CONSTANT] = {NULL, ET_CASE_PASCAL},
    .names[ET_ROLE_TABLE] = {NULL, ET_CASE_PASCAL},
    .names[ET_ROLE_PRIVATE] = {NULL, ET_CASE_PASCAL},
    .names[ET_ROLE_PRIMITIVE] = {NULL, ET_CASE_PASCAL},
    .names[ET_ROLE_HELPER] = {NULL, ET_CASE_PASCAL},
    .names[ET_ROLE_LOCAL] = {NULL, ET_CASE_CAMEL, .renamed = {{"event", "trigger"}}},
    .member = "$O$1.$2",
    .cast = "($1)$2",
    /* A project may have overflow checks switched on. */
    .cast_bits = "unchecked(($1)$2)",
    .exactly = "unchecked {\n    $1\n}",
    .has_strict_enumerations = true,
    .escape_digits = 8,
    .number = number,
    .head = head,
    .operations = {operations, et_curly_operations},
    .primitives = {et_csharp_primitives, et_csharp_driver_primitives},
    .save = {"save", "save", .fresh = "new byte[SaveSize]",
             .misfit = "$1 == null || $1.Length != SaveSize"},
};

static bool is_foregone(const EtExpr *expr)
{
    bool foregone = !expr->symbol || expr->symbol->role == ET_ROLE_USER_CONSTANT;
    for (int i = 0; foregone && i < expr->n_kids; i++)
        foregone = is_foregone(expr->kids[i]);
    return foregone;
}

/* Mono warns of `false && x` in a way that no pragma stops. Tests change nothing, so `&` serves. */
static void make_eager(EtExpr *expr, gpointer data)
{
    if (expr->kind == ET_EXPR_PLAIN && (expr->op == ET_OP_AND || expr->op == ET_OP_OR) &&
        is_foregone(expr->kids[0]))
        expr->op = expr->op == ET_OP_AND ? ET_OP_BIT_AND : ET_OP_BIT_OR;
}

static void print_starter(EtWriter *w)
{
    et_comment(w, et_starter_origin(w));
    et_lines(w, "\npublic class $THost : $T.IHost {");
    w->depth++;
    et_print_functions(w, w->module, ET_ROLE_ACTION, ET_ROLE_HOOK, "public $1");
    w->depth--;
    et_lines(w, "}");
    et_end_file(w, "$THost.cs")->starter = true;
}

static void print(EtWriter *w)
{
    bool unity = g_str_equal(w->program->options->style, "unity");
    bool starts = (w->program->extras & ET_WITH_STARTER) && et_program_has_host(w->program);
    et_module_walk(w->module, make_eager, NULL);
    et_name_symbols(w, et_class_name(w));
    et_csharp_print_machine(w);
    w->view = (EtView){.instance = "driver__m.", .types = "$T."};
    if (unity)
        et_unity_print_files(w);
    if (starts)
        (unity ? et_unity_print_starters : print_starter)(w);
    if (w->program->driver)
        et_csharp_print_driver(w, unity);
}

const EtTarget et_csharp_target = {
    .name = "csharp",
    .title = "C#",
    .highlighting = "c-sharp",
    .styles = (const char *const[]){"plain", "unity", NULL},
    .extras = ET_WITH_NAMES | ET_WITH_HOOK | ET_WITH_STARTER | ET_WITH_TRACE,
    .syntax = &syntax,
    .print = print,
    .run = et_csharp_run,
};
