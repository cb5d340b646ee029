/* Expressions, code, labels and scripts. Every expected value is worked out from docs/language.md.
 */

#include "lang/arithmetic.h"
#include "lang/check.h"
#include "lang/label.h"
#include "lang/script.h"
#include "support/support.h"

static void test_values(void)
{
    static const struct {
        const char *text;
        const EtType *type;
        const char *value;
    } cases[] = {
        {"1 + 2 * 3 - 4", ET_TYPE_INT, "3"},
        {"10 - 3 - 2", ET_TYPE_INT, "5"},
        {"1 | 6 ^ 3 & 2", ET_TYPE_INT, "5"},
        {"1 << 2 + 1", ET_TYPE_INT, "8"},
        {"2147483647 + 1", ET_TYPE_INT, "-2147483648"},
        {"65536 * 65536 + 7", ET_TYPE_INT, "7"},
        {"-2147483648 / -1", ET_TYPE_INT, "-2147483648"},
        {"-2147483648 % -1", ET_TYPE_INT, "0"},
        {"abs(-2147483648)", ET_TYPE_INT, "-2147483648"},
        {"-7 / 2", ET_TYPE_INT, "-3"},
        {"-7 % 2", ET_TYPE_INT, "-1"},
        {"5 / 0 + 5 % 0", ET_TYPE_INT, "0"},
        {"1 << 33", ET_TYPE_INT, "2"},
        {"1 << -1", ET_TYPE_INT, "-2147483648"},
        {"-8 >> 1", ET_TYPE_INT, "-4"},
        {"~0x7E + 0xFFFFFFFF", ET_TYPE_INT, "-128"},
        {"'A' + '\\n' + 'é'", ET_TYPE_INT, "308"},
        {"int(-2.9)", ET_TYPE_INT, "-2"},
        {"int(1e99)", ET_TYPE_INT, "2147483647"},
        {"int(1e308 * 10 - 1e308 * 10)", ET_TYPE_INT, "0"},
        {"int(2500ms)", ET_TYPE_INT, "2"},
        {"clamp(9, 1, 5) + min(1, 2) + max(1, 2)", ET_TYPE_INT, "8"},
        {"1 / 2", ET_TYPE_FLOAT, "0.0"},
        {"1 / 2.", ET_TYPE_FLOAT, "0.5"},
        {"1.5 / 0", ET_TYPE_FLOAT, "0.0"},
        {"0.1 + .2", ET_TYPE_FLOAT, "0.30000000000000004"},
        {"lerp(10, 20, 0.25)", ET_TYPE_FLOAT, "12.5"},
        {"1s / 250ms", ET_TYPE_FLOAT, "4.0"},
        {"250ms + 1", ET_TYPE_FLOAT, "1.25"},
        {"10us / 3", ET_TYPE_TIME, "3us"},
        {"3 * 1.5s - 1min", ET_TYPE_TIME, "-55.5s"},
        {"min(1h, 2min)", ET_TYPE_TIME, "2min"},
        {"0.0000015", ET_TYPE_TIME, "2us"},
        {"2", ET_TYPE_TIME, "2s"},
        {"100ms + 200ms == 300ms", ET_TYPE_BOOL, "true"},
        {"not true or 1 < 2 and 2s > 1.5", ET_TYPE_BOOL, "true"},
        {"1 < 2 == true /* a comment */", ET_TYPE_BOOL, "true"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtNode) node = et_parse_expression(cases[i].text, NULL);
        EtValue value;
        if (!node || !et_check_tree(&node, cases[i].type, NULL, NULL) ||
            !et_node_constant(node, &value))
            g_error("refused: %s", cases[i].text);
        g_autofree char *text = et_value_to_text(cases[i].type, value);
        if (!g_str_equal(text, cases[i].value))
            g_error("%s gives %s, not %s", cases[i].text, text, cases[i].value);
    }
}

static void assert_mistake(const EtDiagnostics *problems, const char *text, const char *place,
                           const char *message)
{
    const EtDiagnostic *error = et_diagnostics_first_error(problems);
    if (!error)
        g_error("accepted: %s", text);
    assert_contains(error->message, message);
    g_autofree char *marked = g_strndup(text + error->start, (gsize)(error->end - error->start));
    g_assert_cmpstr(marked, ==, place);
}

static void test_mistakes_in_guards(void)
{
    static const char *const cases[][3] = {
        {"1 <", "<", "missing at the end"},
        {"(1 < 2", "2", "“)”"},
        {"1 < 2)", ")", "closes nothing"},
        {"a = 1", "=", "=="},
        {"a b", "b", "an operator"},
        {"2sec > 1", "2sec", "unknown unit"},
        {"2147483648 > 1", "2147483648", "32 bits"},
        {"1e999 > 1", "1e999", "too large"},
        {"a € b", "€", "no meaning"},
        {"1 + true > 0", "true", "a number"},
        {"1 + 2", "1 + 2", "!= 0"},
        {"1.5 % 2 == 0", "1.5", "an int"},
        {"\"a\" == \"a\"", "\"a\"", "text"},
        {"min(1) > 0", "min(1)", "2 values"},
        {"'ab' > 0", "'ab'", "double quotes"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autoptr(EtNode) node = et_parse_expression(cases[i][0], problems);
        g_assert_false(node && et_check_tree(&node, ET_TYPE_BOOL, NULL, problems));
        assert_mistake(problems, cases[i][0], cases[i][1], cases[i][2]);
    }
}

static void test_code(void)
{
    g_autoptr(EtNode) code =
        et_parse_code("a = 1 +\n 2; b <<= 3\nf(1,\n 2)\n\nif (a) { raise door.open }\nelse if (b) "
                      "g()\nelse { raise \"two words\"(3); };",
                      NULL);
    g_assert_cmpint(code->n_kids, ==, 4);
    g_assert_cmpint(code->kids[1]->kids[1]->op, ==, ET_OP_SHIFT_LEFT);
    g_assert_cmpstr(code->kids[3]->kids[1]->kids[0]->name, ==, "door.open");
    g_assert_cmpstr(code->kids[3]->kids[2]->kids[2]->kids[0]->name, ==, "two words");

    static const char *const cases[][3] = {
        {"beep", "beep", "beep()"},
        {"n++", "n", "n += 1"},
        {"a() b()", "b", "“;”"},
        {"if (a) { b()", ")", "“}”"},
        {"f(\"x)", "\"x)", "never closed"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_assert_null(et_parse_code(cases[i][0], problems));
        assert_mistake(problems, cases[i][0], cases[i][1], cases[i][2]);
    }
}

static void test_depth_is_bounded(void)
{
    static const char *const pieces[] = {"(", "-", "1+", "if(a)", "abs("};
    for (gsize i = 0; i < G_N_ELEMENTS(pieces); i++) {
        g_autoptr(GString) text = g_string_new(i == 3 ? "" : "x = ");
        for (int n = 0; n < 10000; n++)
            g_string_append(text, pieces[i]);
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_assert_null(et_parse_code(text->str, problems));
        assert_contains(et_diagnostics_first_error(problems)->message, "limit");
    }
}

static void test_labels(void)
{
    static const char *const tidied[][2] = {
        {"  jump[on_floor]/play(\"]/\") ", "jump [on_floor] / play(\"]/\")"},
        {"a,b , \"c d\"", "a, b, \"c d\""},
        {"after ( 2 * (n + 1) ) [x / 2 > 1]", "after(2 * (n + 1)) [x / 2 > 1]"},
        {"[c == ']']", "[c == ']']"},
        {"afterwards / x = 1", "afterwards / x = 1"},
        {"", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(tidied); i++) {
        g_auto(EtLabel) label = {0};
        g_assert_true(et_label_parse(tidied[i][0], &label, NULL));
        g_autofree char *text = et_label_format(&label);
        g_assert_cmpstr(text, ==, tidied[i][1]);
    }
    static const char *const wrong[][3] = {
        {"jump [on_floor", "[on_floor", "never closed"},
        {"two words", "words", "quotes"},
        {"after 2s", "2s", "after(2s)"},
        {"a [b] c()", "c()", "“/”"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        EtLabel label;
        g_assert_false(et_label_parse(wrong[i][0], &label, problems));
        assert_mistake(problems, wrong[i][0], wrong[i][1], wrong[i][2]);
    }
}

static void test_scripts(void)
{
    static const char *const expected[] = {"jump",     "hit(3, 4)", "\"a, b\"",
                                           "dir = -1", "c=' '",     "expect(in(\"#)\") && x)"};
    bool whole = false;
    g_autoptr(GPtrArray) items = et_script_split(
        "jump,hit(3, 4);\"a, b\" # why\n\tdir = -1 c=' '\nexpect(in(\"#)\") && x)", &whole, NULL);
    g_assert_true(whole);
    g_assert_cmpuint(items->len, ==, G_N_ELEMENTS(expected));
    for (guint i = 0; i < items->len; i++)
        g_assert_cmpstr(((EtScriptItem *)items->pdata[i])->text, ==, expected[i]);
    g_assert_cmpint(((EtScriptItem *)items->pdata[5])->line, ==, 3);
}

/* Any text at all is parsed or refused, with a place inside it. */
static void test_random_text(void)
{
    static const char *const pieces[] = {"a",  "1", "(",  ")",  "{",    "}",      "[",     "]",
                                         "\"", "'", "\\", "if", "else", "raise ", "in",    "=",
                                         "+",  "-", "/",  "*",  ".",    ",",      ";",     "\n",
                                         " ",  "é", "0x", "e",  "s",    "min",    "after", "#"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 0, 10); n > 0; n--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *exact = g_strdup(text->str);
        g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
        g_autoptr(EtNode) code = et_parse_code(exact, problems);
        g_autoptr(EtNode) guard = et_parse_expression(exact, problems);
        g_auto(EtLabel) label = {0};
        bool whole = false;
        g_ptr_array_unref(et_script_split(exact, &whole, problems));
        int refusals = !code + !guard + !whole + !et_label_parse(exact, &label, problems);
        g_assert_cmpint(et_diagnostics_count(problems, ET_ERROR), ==, refusals);
        for (guint i = 0; i < problems->len; i++) {
            const EtDiagnostic *error = problems->pdata[i];
            g_assert_true(0 <= error->start && error->start <= error->end &&
                          error->end <= (int)text->len);
            g_assert_true(g_utf8_validate(error->message, -1, NULL));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/language/values", test_values);
    g_test_add_func("/language/mistakes-in-guards", test_mistakes_in_guards);
    g_test_add_func("/language/code", test_code);
    g_test_add_func("/language/depth-is-bounded", test_depth_is_bounded);
    g_test_add_func("/language/labels", test_labels);
    g_test_add_func("/language/scripts", test_scripts);
    g_test_add_func("/language/random-text", test_random_text);
    return g_test_run();
}
