#include "base/text.h"
#include "formats/native/native.h"
#include "model/outputs.h"
#include "support/programs.h"
#include "support/random-automaton.h"
#include "support/support.h"

/* An ε-cycle, and `a, b` beside `a` from one state. */
static const char nfa[] =
    "'name': 'm', 'kind': 'automaton', 'initial': 'p', 'states': [{'id': 'p'}, {'id': 'q'}, {'id': "
    "'r', 'accepting': true}], 'transitions': [{'from': 'p', 'to': 'q'}, {'from': 'q', 'to': 'p'},"
    " {'from': 'q', 'to': 'q', 'on': ['a', 'b']}, {'from': 'q', 'to': 'r', 'on': 'a'}],"
    "'scenarios': [{'name': 'ends on a', 'inputs': 'bba expect(accepted) b expect(rejected)'}]";

static Shell *shell_with_nfa(void)
{
    Shell *shell = shell_new();
    shell_write_machine(shell, "m.fsm.json", nfa);
    return shell;
}

static void test_run(void)
{
    g_autoptr(Shell) shell = shell_with_nfa();
    assert_etape(shell, 0, "run", "m.fsm.json", "--json", "-i", "a z");
    g_assert_cmpstr(shell->out, ==,
                    "{\"input\":null,\"did\":[],\"active\":[\"p\",\"q\"],\"vars\":{},\"done\":"
                    "false,\"accepted\":false}\n"
                    "{\"input\":\"a\",\"did\":[],\"active\":[\"p\",\"q\",\"r\"],\"vars\":{},"
                    "\"done\":false,\"accepted\":true}\n"
                    "{\"input\":\"z\",\"did\":[],\"active\":[],\"vars\":{},\"done\":false,"
                    "\"accepted\":false}\n");
    assert_contains(shell->err, "“z” is not in the alphabet");
    assert_etape(shell, 1, "run", "m.fsm.json", "-i", "b expect(r)");
    assert_etape(shell, 2, "run", "m.fsm.json", "-i", "wait(1s)");
    assert_etape(shell, 0, "test", "m.fsm.json");
    assert_contains(shell->out, "pass  ends on a");
    assert_etape(shell, 0, "check", "m.fsm.json");
    assert_etape(shell, 0, "accept", "m.fsm.json", "", "ba", "b a", "ab", "za");
    g_assert_cmpstr(shell->out, ==, "reject\naccept\naccept\nreject\nreject\n");
}

static void test_marking(void)
{
    g_autoptr(Shell) shell = shell_with_nfa();
    assert_etape(shell, 0, "determinize", "m.fsm.json", "-o", "-");
    assert_contains(shell->out, "\"id\": \"{p,q,r}\", \"accepting\": true");
    assert_etape(shell, 0, "minimize", "m.fsm.json", "-o", "right.fsm.json");
    assert_etape(shell, 0, "from-regex", "b*a", "-o", "wrong.fsm.json");
    assert_etape(shell, 0, "equiv", "m.fsm.json", "right.fsm.json");
    assert_etape(shell, 1, "equiv", "m.fsm.json", "wrong.fsm.json", "right.fsm.json");
    g_assert_cmpstr(shell->out, ==,
                    "wrong.fsm.json: differs: it rejects “aa”, which m.fsm.json accepts\n"
                    "right.fsm.json: equivalent\n");
    assert_etape(shell, 2, "equiv", "m.fsm.json", "missing.fsm.json", "right.fsm.json");
    assert_contains(shell->out, "right.fsm.json: equivalent");
}

static void test_blow_up(void)
{
    g_autoptr(Shell) shell = shell_new();
    assert_etape(shell, 0, "from-regex", "(a|b)*a(a|b){40}", "-o", "big.fsm.json");
    assert_etape(shell, 3, "minimize", "big.fsm.json", "-o", "out.fsm.json");
    assert_contains(shell->err, "limit of 1048576 states");
    g_assert_null(shell_read(shell, "out.fsm.json"));
}

static void test_mealy(void)
{
    g_autoptr(EtDocument) document = document_from("'states': [{'id': 'Even'}, {'id': 'Odd'}]");
    static const char *const labels[] = {"0/e", "1/o", "1/e", "0/o"};
    EtHandle even = et_document_find(document, ET_KIND_STATE, "Even");
    EtHandle odd = et_document_find(document, ET_KIND_STATE, "Odd");
    et_declare_output(document);
    for (int i = 0; i < 4; i++) {
        EtHandle arrow =
            et_document_add_transition(document, i < 2 ? even : odd, i % 2 ? odd : even, NULL)
                ->record.handle;
        et_document_set_label(document, arrow, labels[i]);
        g_autofree char *shown = et_document_label(document, arrow);
        g_assert_cmpstr(shown, ==, labels[i]);
    }
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *text = et_native_write(document);
    shell_write(shell, "m.fsm.json", text);
    assert_etape(shell, 0, "translate", "m.fsm.json", "10101");
    g_assert_cmpstr(shell->out, ==, "ooeeo\n");
}

static const char host[] = "#include \"m.h\"\n#include <stdio.h>\n#include <string.h>\n"
                           "int main(int argc, char **argv) {\n"
                           "  for (int i = 1; i < argc; i++)\n"
                           "    putchar('0' + m_accepts(argv[i], strlen(argv[i])));\n"
                           "  return 0;\n}\n";

static void assert_recognises(Shell *shell, const char *words, const char *expected)
{
    assert_etape(shell, 0, "export", "m.fsm.json", "--to", "c", "-o", ".");
    shell_write(shell, "host.c", host);
    g_autofree char *command = g_strdup_printf(
        "cc -std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror m.c host.c -o m && ./m %s",
        words);
    assert_output(shell, command, expected);
}

static void test_recogniser(void)
{
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(GPtrArray) words = short_words(4);
    for (guint32 seed = 0; seed < 25; seed++) {
        g_autoptr(EtDocument) document = random_automaton(seed);
        et_text_set(&((EtState *)et_document_edit(document, ET_ROOT))->name, "m");
        g_autofree char *text = et_native_write(document);
        g_autoptr(GString) arguments = g_string_new(NULL);
        g_autoptr(GString) expected = g_string_new(NULL);
        for (guint i = 0; i < words->len; i++) {
            g_string_append_printf(arguments, "'%s' ", (char *)words->pdata[i]);
            g_string_append_c(expected, judge_word(document, words->pdata[i]) ? '1' : '0');
        }
        shell_write(shell, "m.fsm.json", text);
        assert_recognises(shell, arguments->str, expected->str);
    }
}

static void test_recogniser_of_awkward_symbols(void)
{
    static const char *const cases[][3] = {
        {"(é|è)*\\*\\.", "'éè*.' '*.' 'é.' 'ê*.'", "1100"},
        {"\"go\" (\"go.on\"|\"update\")*", "go ' go  update go.on ' 'go go' goupdate", "1100"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Shell) shell = shell_new();
        assert_etape(shell, 0, "from-regex", cases[i][0], "-o", "m.fsm.json");
        assert_output(shell, "sed -i 's/\"regex\"/\"m\"/' m.fsm.json", "");
        assert_recognises(shell, cases[i][1], cases[i][2]);
        assert_etape(shell, 0, "verify", "m.fsm.json", "--to", "c", "--runs", "5");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/automata/run", test_run);
    g_test_add_func("/automata/marking", test_marking);
    g_test_add_func("/automata/blow-up", test_blow_up);
    g_test_add_func("/automata/mealy", test_mealy);
    g_test_add_func("/automata/recogniser", test_recogniser);
    g_test_add_func("/automata/recogniser-of-awkward-symbols", test_recogniser_of_awkward_symbols);
    return g_test_run();
}
