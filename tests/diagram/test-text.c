#include "diagram/scene/scene-private.h"
#include "formats/registry.h"
#include "support/scene-checks.h"
#include "support/support.h"

#include <string.h>

static EtText *label_of(EtScene *scene, int index)
{
    return &et_scene_arrow(scene, nth_transition(et_scene_document(scene), index))->label;
}

static void test_labels_are_compact(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'A'}, {'id': 'B'}], 'transitions': ["
        "{'from': 'A', 'to': 'B', 'on': '状态'},"
        "{'from': 'A', 'to': 'B', 'on': 'registration', 'guard': 'status == home'},"
        "{'from': 'B', 'to': 'A', 'on': 'go', 'guard': 'the_first > 1 && the_second < 22 || other',"
        "  'do': 'counter_one += 1; counter_two = 0', 'mode': 'push'},"
        "{'from': 'B', 'to': 'B', 'on': 'WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    g_assert_cmpfloat(label_of(scene, 0)->height, ==, 18);
    g_assert_cmpstr(label_of(scene, 1)->string, ==, "registration\n[status == home]");
    g_assert_cmpfloat(label_of(scene, 1)->height, <=, 32);
    g_assert_true(g_str_has_prefix(label_of(scene, 2)->string,
                                   "go\n[the_first > 1\n&& the_second < 22\n|| other]\n/ counter"));
    for (int i = 0; i < 4; i++) {
        EtText *label = label_of(scene, i);
        g_assert_cmpfloat(label->width, <=, 160);
        EtRect inside = et_rect_grow((EtRect){0, 0, label->width, label->height}, -3);
        g_autoptr(GArray) lines = et_typeset_lines(label, (EtPoint){0});
        ET_EACH_IN (EtTextLine, line, lines)
            g_assert_true(et_rect_encloses(
                inside, (EtRect){line->start.x, line->start.y - 8, line->width, 10}));
    }
}

static void test_breaks_lose_nothing(void)
{
    static const char *const pieces[] = {" ",    "  ", "; ", " && ", "call_of_some_length(",
                                         "\"",   "\\", "/ ", "\n",   "状态",
                                         "שלום", "_",  ", ", "} ",   "WWWWWWWW"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) given = g_string_new(NULL);
        int starts[4];
        for (int part = 0; part < 4; part++) {
            starts[part] = (int)given->len;
            for (int n = g_rand_int_range(random, 0, 3); n > 0; n--)
                g_string_append(given, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        }
        g_auto(EtText) text = {0};
        EtLabelParts parts = {starts[0], starts[1], starts[2], starts[3]};
        et_typeset_code(&text, given->str, ET_FONT_EVENT, &parts, 130, 150);
        if (given->len == 0)
            continue;
        g_assert_true(text.height >= 13 && text.width <= 150);
        g_assert_cmpint(text.parts.remarks, <=, (int)strlen(text.string));
        g_autoptr(GString) shown = g_string_new(text.string);
        g_string_replace(shown, "\r", "", 0);
        g_assert_cmpstr(g_strdelimit(shown->str, "\n", ' '), ==,
                        g_strchomp(g_strdelimit(given->str, "\n", ' ')));
    }
}

static void test_textbook_labels_stay_plain(void)
{
    g_autoptr(EtDocument) document =
        document_from("'kind': 'automaton', 'states': [{'id': 'A'}, {'id': 'B'}],"
                      "'transitions': [{'from': 'A', 'to': 'B', 'on': 'a'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    g_assert_false(label_of(scene, 0)->padded);
    ((EtMachine *)et_document_edit(document, ET_ROOT))->arrows = ET_ARROWS_RIGHT_ANGLED;
    et_scene_update(scene, document);
    g_assert_true(label_of(scene, 0)->padded);
}

static void test_notes_can_be_shown(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'A', 'x': 20, 'y': 20, 'note': 'Never tried twice, as three wrong "
        "numbers lock the card for good.'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle a = state_named(document, "A");
    g_assert_cmpfloat(box_of(scene, a).height, ==, ET_STATE_HEIGHT);
    ((EtMachine *)et_document_edit(document, ET_ROOT))->show_notes = true;
    et_scene_update(scene, document);
    EtRect box = box_of(scene, a);
    g_assert_true(box.height > ET_STATE_HEIGHT && box.width <= 180);
    g_assert_cmpint(et_scene_hit(scene, (EtPoint){box.x + 30, box.y + 38}, 1, (EtInts){0}).part, ==,
                    ET_PART_BODY);
}

static void test_imported_descriptions_show(void)
{
    static const struct {
        const char *format, *text;
        bool shown;
    } cases[] = {
        {"plantuml", "@startuml\n[*] --> A\nA : waits for a coin\n@enduml", true},
        {"plantuml", "@startuml\n[*] --> A\nA : entry / beep()\n@enduml", false},
        {"mermaid", "stateDiagram-v2\n[*] --> A\nnote right of A : waits", true},
        {"dot", "digraph { A [shape=record, label=\"A|waits\"]; A -> B; B [shape=doublecircle] }",
         true},
        {"jflap",
         "<structure><type>fa</type><automaton><state id='0' name='A'><label>even</label>"
         "<initial/></state></automaton></structure>",
         true},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtDocument) document =
            et_format_find(cases[i].format)->read(cases[i].text, ET_READ_AS_USUAL, NULL);
        g_assert_cmpint(et_document_machine(document)->show_notes, ==, cases[i].shown);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/labels-are-compact", test_labels_are_compact);
    g_test_add_func("/text/breaks-lose-nothing", test_breaks_lose_nothing);
    g_test_add_func("/text/textbook-labels", test_textbook_labels_stay_plain);
    g_test_add_func("/text/notes", test_notes_can_be_shown);
    g_test_add_func("/text/imported-descriptions", test_imported_descriptions_show);
    return g_test_run();
}
