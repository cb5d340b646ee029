/* Small files in each format. Each is also read as people really save it. */

#include "formats/native/native.h"
#include "formats/registry.h"
#include "support/command.h"
#include "support/support.h"

#include <string.h>

#define UML(body) "@startuml\n" body "\n@enduml\n"
#define MERMAID(body) "stateDiagram-v2\n" body "\n"
#define JFLAP(type, body)                                                                          \
    "<structure><type>" type "</type><automaton>\n" body "</automaton></structure>"
#define P_AND_Q                                                                                    \
    "<state id='0' name='p'><x>50</x><y>50</y><initial/></state>\n<state id='1' "                  \
    "name='q'><x>200</x><y>50</y><final/></state>\n"
#define READ(text) "<transition><from>0</from><to>1</to><read>" text "</read></transition>\n"

typedef struct {
    const char *name, *text;
    const char *script; /* whose expects hold; NULL if the file is refused */
    const char *said;   /* NULL if nothing is */
} Case;

static const Case cases[] = {
    {"uml-arrows",
     UML("skinparam state {\n Color red\n}\n<style>\nx {\n}\n</style>\n/' A --> Z\n'/\n[*] -> Été\n"
         "B <-- Été : go on\nB -[#red,dashed]down-> C : (x, y)\nC -[hidden]-> B\nC-->D:after 2 "
         "seconds\n"
         "note left of C\n A --> Z\nend note\nD --> [*] : **stop**"),
     "expect(Été) \"go on\" y expect(C) wait(2s) stop expect(final)"},
    {"uml-nesting",
     UML("[*] --> P\nSTATE \"Long name\" AS P <<big>> #pink {\n [*] --> A\n A --> B : a\n --\n [*] "
         "--> X\n"
         " X --> Y : a\n}\nP --> Q : out\nstate Q {\n [*] --> M\n M --> N : m\n}\nQ --> R : r\nR "
         "--> Q[H] : back"),
     "a expect(in(B) && in(Y)) out m r back expect(N)"},
    {"uml-code",
     UML("[*] --> A\nA : entry / n = 0; beep(2)\nA : 1. up / n++\nA --> B : 2. up\nA --> C : go [n "
         ">= 2 && \\\n ok()]"),
     "up up go expect(A) ok=true go expect(C)", ":3: warning: “n” became a variable"},
    {"uml-foreign-code", UML("[*] --> A\nA --> B : go [a->b > c] / for (;;) { x(); }"),
     "go expect(A) a_b_c=true go expect(B)", "became the action “for_x”"},
    {"uml-completion", UML("[*] --> P\nstate P {\n[*] --> A\nA --> [*] : a\n}\nP --> Q"),
     "expect(A) a expect(Q)", "got “done.state.P”"},
    {"uml-parent-alias",
     UML("[*] --> P\nstate P {\nstate \"$parent_alias\" as PA\n[*] --> A\nPA --> B : b\n}"),
     "b expect(B)", "stands for its parent"},
    {"uml-history-of-nothing", UML("[*] --> A\nA --> [H] : a"), "a expect(A)",
     ":3: warning: this history is in no state"},
    {"uml-accents-apart", UML("[*] --> \u00c9\nE\u0301 --> B : go"), "go expect(B)"},
    {"jflap-accents-apart", JFLAP("fa", P_AND_Q READ("e\u0301")), "\u00e9 expect(accepted)"},
    {"uml-dotted-name", UML("state A {\n[*] --> X\nX --> Y : a\n}\n[*] --> B\nB --> A.Y : go"),
     "go expect(Y)"},
    {"uml-state-called-title",
     UML("[*] --> Title\nTitle : entry / n = 1\\nexit / n = 2\nTitle --> B : go"),
     "expect(n == 1) go expect(n == 2)", "became a variable"},
    {"mermaid-semicolons", MERMAID("[*] --> A;\nA --> B : a; B --> C : b#59;\nC --> A : c;"),
     "a \"b;\" c expect(A)"},
    {"mermaid-braces",
     MERMAID("[*] --> A\nstate A\n{\n[*] --> S\n}\nstate B { [*] --> T }\nA --> B : go"),
     "expect(S) go expect(T)"},
    {"mermaid-slash", MERMAID("[*] --> A\nA --> B : GET /users"), "GET expect(B)",
     ":3: warning: “GET /users” is read as an event"},
    {"dot-other-labels",
     "digraph { i [shape=point]; i -> a; a -> b [taillabel=\"x|[0-3]\" dir=both]; b "
     "[shape=doublecircle] }",
     "x 2 0 expect(accepted)"},
    {"dot-statechart",
     "digraph { i [shape=point]; i -> A; A [shape=Mrecord label=\"A|entry / n = 1\\nexit / n = "
     "2\"];"
     " A -> f [label=\"after 2s\"]; f [shape=doublecircle] }",
     "expect(n == 1) wait(2s) expect(in(f) && n == 2)", "became a variable"},
    {"dot-maybe-pushdown", "digraph { i [shape=point]; i -> a; a -> b [label=\"a, Z/AZ\"] }",
     "Z expect(b)", "is read as inputs"},
    {"uml-include", UML("!include other.puml\n[*] --> A"), "expect(A)",
     ":2: warning: “!include other.puml” is left out"},
    {"uml-nonsense", UML("[*] --> A\nA ==> B"), "expect(A)", ":3: warning: “A ==> B” is left out"},
    {"uml-sequence", UML("Alice -> Bob : hello"), NULL, "not a state diagram"},
    {"uml-classes", UML("class A {\n}"), NULL, ":2: this is not a state diagram"},
    {"mermaid-choice",
     "---\ntitle: x\n---\n%%{init: {\n}}%%\n" MERMAID(
         "state c <<choice>>\n[*] --> A:::hot\nA --> c : two<br />words %% note\nc --> B : else\n"
         "c --> C : if n < 0\nB : Drawn name\nclass A, B hot"),
     "n=-1 \"two words\" expect(C)"},
    {"mermaid-sketch", MERMAID("[*] --> A\nA --> B\nB --> A"), "expect(A) to_B expect(B)",
     ":3: warning: the arrow from “A” has no event"},
    {"mermaid-fork",
     MERMAID("state f <<fork>>\nstate j <<join>>\n[*] --> S\nstate P {\n[*] --> A\nA --> B : "
             "a\n--\n[*] --> X\nX --> Y : x\n}\n"
             "S --> f : go\nf --> B\nf --> X\nB --> j\nY --> j\nj --> E"),
     "go expect(in(B) && in(X)) x expect(E)", "join"},
    {"mermaid-in-markdown", "# Title\n```mermaid\n" MERMAID("[*] --> A") "```\nText --> more\n",
     "expect(A)"},
    {"mermaid-flowchart", "graph TD\nA{x} --> B\n", NULL, "not a state diagram"},
    {"jflap-sequence", JFLAP("fa", P_AND_Q READ("ab")), "a expect(rejected) b expect(accepted)",
     ":4: warning: “ab” reads"},
    {"jflap-choice", JFLAP("fa", P_AND_Q READ("a, b")), "b expect(accepted)", "reads it literally"},
    {"jflap-range", JFLAP("fa", P_AND_Q READ("[a-c]") READ(",")), "c expect(accepted)"},
    {"jflap-lambda", JFLAP("fa", P_AND_Q READ("λ")), "expect(accepted)", "empty word"},
    {"jflap-4", "<structure><type>fa</type><state id='7'><final/></state></structure>",
     "expect(q7)", "no start"},
    {"jflap-8",
     "<structure type='editor_panel'><structure type='transition_graph'><structure type='fsa'>"
     "<structure "
     "type='transition_set'><fsa_trans><input>0</input><from><id>0</id></from><to><id>1</id></to></"
     "fsa_trans></structure>"
     "<structure type='start_state'><state><id>0</id></state></structure>"
     "<structure "
     "type='state_set'><state><name>a</name><id>1</id></state><state><name>b</name><id>0</id></"
     "state></structure>"
     "<structure "
     "type='final_states'><state><id>1</id></state></structure></structure></structure></"
     "structure>",
     "expect(b) 0 expect(accepted)"},
    {"jflap-pda", JFLAP("pda", ""), NULL, "pushdown automaton"},
    {"jflap-turing", JFLAP("turing", ""), NULL, "Turing machine"},
    {"jflap-grammar", JFLAP("grammar", ""), NULL, "a grammar"},
    {"dot-automaton",
     "// x\ndigraph {\nnode [shape=doublecircle]; é;\nnode [shape=point]; s;\nnode "
     "[shape=circle];\n"
     "s -> p; p -> q [label=\"a, b\"]; q -> é [label=\"&epsilon;\"] }",
     "expect(p) b expect(accepted)"},
    {"dot-mealy", "digraph { a -> b [label=\"f(1,2)/x, y\"]; b -> a [label=<g | h<br/>z / w>] }",
     "\"f(1,2)\" expect(b) h expect(a)", "no start"},
    {"dot-prose",
     "digraph { i [style=invis]; i -> Off; Off -> On [label=\"press [armed] / beep\"] }",
     "press expect(Off) armed=true press expect(On)"},
    {"dot-reads-no-file", "digraph { i [shape=none]; i -> a; a [image=\"missing.png\"] }",
     "expect(a)"},
    {"dot-mistake", "digraph {\na -> }", NULL, ":2: Graphviz cannot read this: syntax error"},
    {"dot-undirected", "graph { a -- b }", NULL, "no directions"},
};

static char *import(const char *data, gsize size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(EtDocument) document = et_document_read(bytes, NULL, ET_READ_AS_USUAL, NULL, NULL);
    return document ? et_native_write(document) : NULL;
}

static void assert_variants_read_alike(const char *text)
{
    static const char *const forms[][3] = {
        {"\xEF\xBB\xBF", "\r\n", "UTF-8"},
        {"", "\r", "UTF-8"},
        {"\xEF\xBB\xBF", "\r\n", "UTF-16LE"},
        {"\xEF\xBB\xBF", "\n", "UTF-16BE"},
        {"\n", "\n\t ", "UTF-8"},
        {"", "\r\n", "WINDOWS-1252"},
    };
    g_autofree char *clean = import(text, strlen(text));
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autoptr(GString) changed = g_string_new(text);
        g_string_replace(changed, "\n", forms[i][1], 0);
        g_string_prepend(changed, forms[i][0]);
        gsize size = 0;
        g_autofree char *saved =
            g_convert(changed->str, -1, forms[i][2], "UTF-8", NULL, &size, NULL);
        g_autofree char *read = saved ? import(saved, size) : g_strdup(clean);
        g_assert_cmpstr(read, ==, clean);
    }
}

static void test_case(gconstpointer data)
{
    const Case *wanted = data;
    g_autoptr(Shell) shell = shell_new();
    shell_write(shell, "file", wanted->text);
    assert_etape(shell, wanted->script ? 0 : 2, "run", "file", "-i",
                 wanted->script ? wanted->script : "");
    if (wanted->said)
        assert_contains(shell->err, wanted->said);
    else
        g_assert_cmpstr(shell->err, ==, "");
    assert_variants_read_alike(wanted->text);
}

static void test_literal_commas(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write(shell, "m.jff", JFLAP("fa", P_AND_Q READ("a,b")));
    assert_etape(shell, 0, "accept", "m.jff", "a", "a,b");
    g_assert_cmpstr(shell->out, ==, "accept\nreject\n");
    assert_etape(shell, 0, "accept", "--literal-commas", "m.jff", "a", "a,b");
    g_assert_cmpstr(shell->out, ==, "reject\naccept\n");
    assert_etape(shell, 2, "minimize", "m.jff", "-o", "m.jff");
    assert_contains(shell->err, "this is the original");
}

static void test_outputs(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write(shell, "moore.dot",
                "digraph { node [shape=record]; A [label=\"{ A | 0 }\"]; B [label=\"B|1\"];"
                " __start0 [shape=none]; __start0 -> A; A -> B [label=x]; B -> A [label=x] }");
    assert_etape(shell, 0, "export", "moore.dot", "--to", "jflap", "-o", "moore.jff");
    assert_etape(shell, 0, "translate", "moore.jff", "xxx");
    g_assert_cmpstr(shell->out, ==, "0101\n");
    assert_etape(shell, 0, "export", "moore.jff", "--to", "tikz", "-o", "-");
    assert_contains(shell->out, "\\node[state, initial");
    assert_contains(shell->out, "{B/1};");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/imports/case/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/imports/literal-commas", test_literal_commas);
    g_test_add_func("/imports/outputs", test_outputs);
    return g_test_run();
}
