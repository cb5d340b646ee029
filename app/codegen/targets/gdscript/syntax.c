#include "codegen/targets/gdscript/gdscript.h"

#include "base/text.h"
#include "codegen/targets/gdscript/reserved.h"

#include <float.h>
#include <math.h>
#include <string.h>

static const EtGrammar grammar = {
    .statement = "$1",
    .local = "var $1 = $2",
    .function = "$1:",
    .when = "if $1:",
    .else_when = "elif $1:",
    .otherwise = "else:",
    .loop = "while $1:",
    .count_up = "for $1 in range($3, $4):",
    .count_from_zero = "for $1 in $4:",
    .count_down = "for $1 in range($4 - 1, $5, -1):",
    .branch = "match $1:",
    .labels = "$1:",
    .default_label = "_:",
    .between_labels = ", ",
    .between_long_labels = ", \\\n",
    .nothing = "pass",
    .end_list = "]",
    .declaration = "$2: $1",
    .choice = "$2 if $1 else $3",
    .signs = {[ET_OP_OR] = "or", [ET_OP_AND] = "and", [ET_OP_NOT] = "not "},
    .long_test = "(\n        $1\n)",
};

#define WRAPPED(number) "((" number " + 0x80000000) & 0xFFFFFFFF) - 0x80000000"
#define WRAPS(op)                                                                                  \
    {                                                                                              \
        op, {ET_TYPE_INT}, "wrap", "return " WRAPPED("$a"), .mends_result = true                   \
    }
#define DIVIDED "\n@warning_ignore(\"integer_division\")\nreturn $a / $b"

/* Godot's ints have 64 bits, dividing one by zero is an error, and its own lerp may be fused. */
static const EtArithmetic operations[] = {
    WRAPS(ET_OP_ADD),
    WRAPS(ET_OP_SUBTRACT),
    WRAPS(ET_OP_MULTIPLY),
    WRAPS(ET_OP_NEGATE),
    {ET_OP_ADD, {ET_CODE_UNSIGNED}, NULL, "($1) & 0xFFFFFFFF", .mends_result = true},
    {ET_OP_MULTIPLY, {ET_CODE_UNSIGNED}, NULL, "($1) & 0xFFFFFFFF", .mends_result = true},
    {ET_OP_DIVIDE,
     {ET_TYPE_INT},
     "div",
     "if $b == 0 or $b == -1:\n    return " WRAPPED("$a * $b") DIVIDED},
    {ET_OP_DIVIDE, {ET_TYPE_TIME}, "div", "if $b == 0 or $b == -1:\n    return $a * $b" DIVIDED},
    {ET_OP_DIVIDE,
     {ET_TYPE_FLOAT},
     "div",
     "return 0.0 if $b == 0.0 else $a / $b",
     .guards_divisor = true},
    {ET_OP_REMAINDER,
     {ET_TYPE_INT},
     "mod",
     "return 0 if $b == 0 else $a % $b",
     .guards_divisor = true},
    {ET_OP_SHIFT_LEFT,
     {ET_TYPE_INT},
     "shift_left",
     "return " WRAPPED("(($a & 0xFFFFFFFF) << ($b & 31))")},
    {ET_OP_SHIFT_RIGHT,
     {ET_TYPE_INT},
     "shift_right",
     "return ~(~$a >> ($b & 31)) if $a < 0 else $a >> ($b & 31)"},
    {ET_OP_ABS, {ET_TYPE_INT}, "abs", "return " WRAPPED("absi($a)")},
    {ET_OP_ABS, {ET_TYPE_TIME}, NULL, "absi($1)"},
    {ET_OP_ABS, {ET_TYPE_FLOAT}, NULL, "absf($1)"},
    {ET_OP_MIN, {ET_TYPE_INT, ET_TYPE_TIME}, NULL, "mini($1, $2)"},
    {ET_OP_MAX, {ET_TYPE_INT, ET_TYPE_TIME}, NULL, "maxi($1, $2)"},
    {ET_OP_CLAMP, {ET_TYPE_INT, ET_TYPE_TIME}, NULL, "mini(maxi($1, $2), $3)"},
    {ET_OP_MIN, {ET_TYPE_FLOAT}, "min", "return $b if $b < $a else $a"},
    {ET_OP_MAX, {ET_TYPE_FLOAT}, "max", "return $b if $a < $b else $a"},
    {ET_OP_CLAMP,
     {ET_TYPE_FLOAT},
     "clamp",
     "$a = $low if $a < $low else $a\nreturn $high if $high < $a else $a"},
    {ET_OP_LERP, {ET_TYPE_FLOAT}, "lerp", "return $a + ($b - $a) * $t"},
    {ET_OP_INT,
     {ET_TYPE_FLOAT},
     "to_int",
     "return 0 if is_nan($a) else int(clampf($a, -2147483648.0, 2147483647.0))"},
    {ET_OP_TO_FLOAT, {ET_TYPE_INT}, NULL, "float($1)"},
    {ET_OP_TO_FLOAT, {ET_TYPE_TIME, ET_CODE_UNSIGNED}, NULL, "float($1) / 1e6"},
    {ET_OP_TO_TIME, {ET_TYPE_INT}, NULL, "1_000_000 * ($1)"},
    {ET_OP_TO_TIME,
     {ET_TYPE_FLOAT},
     "to_time",
     "var $us: float = 0.0 if is_nan($a) else clampf($a * 1e6, -9e18, 9e18)\n"
     "return int($us - 0.5 if $us < 0.0 else $us + 0.5)"},
    {0},
};

/* Godot reads a float exactly only while its digits and its power of ten are each exact. */
static const char *float_literal(EtWriter *w, double number)
{
    g_autoptr(GString) text = g_string_new(NULL);
    et_append_float(text, number);
    gsize digits = strcspn(text->str, "e");
    gint64 power = text->str[digits] ? g_ascii_strtoll(text->str + digits + 1, NULL, 10) : 0;
    if (digits <= 16 && ABS(power) + (gint64)digits <= 22)
        return et_text(w, "%s", text->str);
    int exponent = 0;
    gint64 whole = (gint64)ldexp(frexp(number, &exponent), DBL_MANT_DIG);
    for (exponent -= DBL_MANT_DIG; whole % 2 == 0; whole /= 2)
        exponent++;
    return et_text(w, "(%" G_GINT64_FORMAT " * pow(2.0, %d))", whole, exponent);
}

static const char *number(EtWriter *w, const EtExpr *literal)
{
    if (literal->type->is_float)
        return float_literal(w, literal->value.f);
    if (literal->value.i == G_MININT64)
        return "(-9223372036854775807 - 1)";
    if (literal->notation == ET_AS_HEXADECIMAL)
        return et_text(w, "0x%X", (guint)literal->value.i);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%" G_GINT64_FORMAT, literal->value.i);
    for (gssize at = (gssize)text->len - 3;
         literal->notation == ET_AS_DURATION && at > (literal->value.i < 0); at -= 3)
        g_string_insert_c(text, at, '_');
    return et_text(w, "%s", text->str);
}

static const char *head(EtWriter *w, const EtSymbol *function)
{
    bool is_static = function->pure && !w->view.instance;
    return et_text(w, "%sfunc %s(%s) -> %s", is_static ? "static " : "", et_function_name(function),
                   et_parameters(w, function, NULL), et_type_name(w, function->type));
}

static const char *const among_members[] = {ET_GD_CONSTANTS, NULL};
static const char *const among_methods[] = {NULL};

const EtSyntax et_gd_syntax = {
    .language = ET_IN_GDSCRIPT,
    .grammar = &grammar,
    .indent = "\t",
    .indents_cases = true,
    .wide_gaps = true,
    .comment = &(const EtCommentStyle){"# ", "# ", ""},
    .documentation = &(const EtCommentStyle){"## ", "## ", ""},
    .reserved = et_gd_reserved,
    .names[ET_ROLE_PUBLIC] = {.renamed = {{"seed", "set_seed"}, {"status", "get_status"}}},
    .names[ET_ROLE_ACTION] = {"_action_$1"},
    .names[ET_ROLE_CONDITION] = {"_condition_$1"},
    .names[ET_ROLE_HOOK] = {"_$1"},
    .names[ET_ROLE_METHOD] = {.apart = among_methods,
                              .renamed = {{"fixed_update", "physics_update"}}},
    .names[ET_ROLE_MARKER] = {NULL, ET_CASE_UPPER, among_members},
    .names[ET_ROLE_MEMBER] = {NULL, ET_CASE_UPPER, among_members},
    .names[ET_ROLE_USER_CONSTANT] = {NULL, ET_CASE_UPPER},
    .names[ET_ROLE_FIELD] = {"_$1"},
    .names[ET_ROLE_CONSTANT] = {"_$1", ET_CASE_UPPER},
    .names[ET_ROLE_TABLE] = {"_$1", ET_CASE_UPPER},
    .names[ET_ROLE_PRIVATE] = {"_$1"},
    .names[ET_ROLE_PRIMITIVE] = {"_$1"},
    .names[ET_ROLE_HELPER] = {"_$1"},
    .member = "$1.$2",
    .object = "$Iget_state_node($1).",
    .unused_name = "_",
    .cast = "$2 as $1",
    .escape_digits = 6,
    .number = number,
    .head = head,
    .operations = {operations},
    .primitives = {et_gd_trace_primitives, et_gd_driver_primitives},
    .save = {"bytes", "bytes",
             .fresh = "var_to_bytes([\n    $*,\n]) + PackedByteArray([0, 0, 0, 0])",
             .misfit = "$1.size() <= 4", .length = "$1.size() - 4", .decode = "bytes_to_var($1)"},
    .wants_after_input = true,
};
