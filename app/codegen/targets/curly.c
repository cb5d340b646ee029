#include "codegen/targets/curly.h"

#include "base/text.h"

const EtGrammar et_curly_grammar = {
    .statement = "$1;",
    .local = "$1 = $2;",
    .function = "$1\n{",
    .when = "if ($1) {",
    .else_when = "} else if ($1) {",
    .otherwise = "} else {",
    .loop = "while ($1) {",
    .count_up = "for ($1 = $3; $2 < $4; $2++) {",
    .count_from_zero = "for ($1 = 0; $2 < $4; $2++) {",
    .count_down = "for ($1 = $4 - 1; $2 >= $3; $2--) {",
    .branch = "switch ($1) {",
    .labels = "case $1:",
    .default_label = "default:",
    .end_case = "    break;",
    .between_labels = ":\ncase ",
    .between_long_labels = ":\ncase ",
    .end = "}",
    .end_list = "};",
    .declaration = "$1 $2",
    .choice = "$1 ? $2 : $3",
    .has_increments = true,
};

/* Neither end of a comment, nor a trigraph. */
static const char *const escapes[] = {"*/", "* /", "/*", "/ *", "??", "? ? ", NULL};
const EtCommentStyle et_block_comment = {"/* ", " * ", " */", escapes};
const EtCommentStyle et_line_comment = {"// ", "// ", "", escapes};

#define WHOLES ET_TYPE_INT, ET_TYPE_TIME
#define NUMBERS ET_TYPE_INT, ET_TYPE_TIME, ET_TYPE_FLOAT
#define NEGATED "($R)(0u - (u$R)$a)"

/* Signed arithmetic that overflows is undefined, so it is done in the type's unsigned twin. */
const EtArithmetic et_curly_operations[] = {
    {ET_OP_ADD, {WHOLES}, "add", "return ($R)((u$R)$a + (u$R)$b);"},
    {ET_OP_SUBTRACT, {WHOLES}, "sub", "return ($R)((u$R)$a - (u$R)$b);"},
    {ET_OP_MULTIPLY, {WHOLES}, "mul", "return ($R)((u$R)$a * (u$R)$b);"},
    {ET_OP_NEGATE, {WHOLES}, "neg", "return " NEGATED ";"},
    {ET_OP_DIVIDE,
     {WHOLES},
     "div",
     "if ($b == -1) {\n    return " NEGATED ";\n}\nreturn $b == 0 ? 0 : $a / $b;",
     .guards_divisor = true},
    {ET_OP_DIVIDE,
     {ET_TYPE_FLOAT},
     "div",
     "return $b == 0.0 ? 0.0 : $a / $b;",
     .guards_divisor = true},
    {ET_OP_REMAINDER,
     {ET_TYPE_INT},
     "mod",
     "return $b == 0 || $b == -1 ? 0 : $a % $b;",
     .guards_divisor = true},
    {ET_OP_SHIFT_LEFT, {ET_TYPE_INT}, "shift_left", "return ($R)((u$R)$a << ($b & 31));"},
    {ET_OP_SHIFT_RIGHT,
     {ET_TYPE_INT},
     "shift_right",
     "return $a < 0 ? ~(~$a >> ($b & 31)) : $a >> ($b & 31);"},
    {ET_OP_ABS, {WHOLES}, "abs", "return $a < 0 ? " NEGATED " : $a;"},
    {ET_OP_ABS, {ET_TYPE_FLOAT}, "abs", "return $a < 0.0 ? -$a : $a;"},
    {ET_OP_MIN, {NUMBERS}, "min", "return $b < $a ? $b : $a;"},
    {ET_OP_MAX, {NUMBERS}, "max", "return $a < $b ? $b : $a;"},
    {ET_OP_CLAMP,
     {NUMBERS},
     "clamp",
     "$a = $a < $low ? $low : $a;\nreturn $high < $a ? $high : $a;"},
    {ET_OP_LERP, {ET_TYPE_FLOAT}, "lerp", "return $a + ($b - $a) * $t;"},
    {ET_OP_INT,
     {ET_TYPE_FLOAT},
     "to_int",
     "if ($a > -2147483648.0 && $a < 2147483647.0) {\n"
     "    return ($R)$a;\n"
     "}\n"
     "return $a > 0.0 ? 2147483647 : $a < 0.0 ? -2147483647 - 1 : 0;"},
    {ET_OP_TO_FLOAT, {ET_TYPE_TIME}, "in_seconds", "return (double)$a / 1e6;"},
    {ET_OP_TO_TIME, {ET_TYPE_INT}, "to_time", "return ($R)$a * 1000000;"},
    {ET_OP_TO_TIME,
     {ET_TYPE_FLOAT},
     "to_time",
     "double $us = $a * 1e6;\n"
     "if ($us > -9e18 && $us < 9e18) {\n"
     "    return ($R)($us < 0.0 ? $us - 0.5 : $us + 0.5);\n"
     "}\n"
     "return $us > 0.0 ? 9000000000000000000 : $us < 0.0 ? -9000000000000000000 : 0;"},
    {0},
};

bool et_is_limit(const EtExpr *literal)
{
    gint64 number = literal->value.i;
    return (number < 0 && number == literal->type->least) ||
           (number > G_MAXINT32 && number == literal->type->most);
}

const char *et_curly_number(EtWriter *w, const EtExpr *literal)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (literal->type->is_float)
        et_append_value(text, literal->type, literal->value);
    else
        g_string_printf(text,
                        literal->notation == ET_AS_HEXADECIMAL ? "0x%" G_GINT64_MODIFIER "X"
                                                               : "%" G_GINT64_FORMAT,
                        literal->value.i);
    if (literal->notation == ET_AS_DURATION) {
        et_append_duration(g_string_append(text, " /* "), literal->value.i);
        g_string_append(text, " */");
    }
    return et_text(w, "%s%s", text->str, literal->type == ET_CODE_UNSIGNED ? "u" : "");
}

/* The suffix leaves the plain name to the user's own class, and keeps clear of an engine's. */
const char *et_class_name(EtWriter *w)
{
    const char *name = et_in_case(w, w->program->prefix, ET_CASE_PASCAL);
    if (!g_str_has_suffix(name, "Machine"))
        name = et_text(w, "%sMachine", name);
    bool is_common = g_str_equal(name, "Machine") || g_str_equal(name, "StateMachine");
    bool is_taken = g_strcmp0(name, w->program->options->settings[ET_SETTING_BASE_CLASS]) == 0;
    return is_common || is_taken ? et_text(w, "Main%s", name) : name;
}
