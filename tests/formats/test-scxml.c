#include "base/bounds.h"
#include "formats/native/native.h"
#include "formats/registry.h"
#include "runs/scenario.h"
#include "support/support.h"

#include <string.h>

typedef struct {
    EtDocument *document; /* NULL if it was refused */
    char *json;           /* with ' for " */
    char *problems;
} Import;

static void import_clear(Import *import)
{
    g_clear_pointer(&import->document, et_document_free);
    g_free(import->json);
    g_free(import->problems);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

static Import import_bytes(const char *data, gsize length)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, length);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    Import import = {et_document_read(bytes, "chart.scxml", ET_READ_AS_USUAL, NULL, problems)};
    import.problems = et_diagnostics_format(problems, NULL);
    if (import.document)
        import.json = g_strdelimit(et_native_write(import.document), "\"", '\'');
    return import;
}

static Import import_text(const char *text)
{
    return import_bytes(text, strlen(text));
}

static Import import_body(const char *body)
{
    g_autofree char *text = g_strconcat(
        "<scxml xmlns='http://www.w3.org/2005/07/scxml' xmlns:x='urn:x'>", body, "</scxml>", NULL);
    return import_text(text);
}

static void assert_runs(const Import *import, const char *script)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = import->document ? et_plan_new(import->document, problems) : NULL;
    if (!plan)
        g_error("%s%s%s", import->problems, et_diagnostics_format(problems, NULL), import->json);
    g_autoptr(EtOutcome) outcome = et_scenario_run(plan, script, NULL, NULL);
    if (outcome->verdict != ET_SCENARIO_PASSED)
        g_error("%s\n%s", outcome->message, import->json);
}

static void test_structure(void)
{
    g_auto(Import) import =
        import_body("<datamodel><data id='n' expr='0'/></datamodel>\n"
                    "<parallel id='on'>\n"
                    " <state id='motor'><initial><transition target='slow'><assign location='n' "
                    "expr='n + 1'/></transition></initial>\n"
                    "  <history id='last' type='deep'><transition target='fast'/></history>\n"
                    "  <state id='fast'/><state id='slow'><transition event='up.* boost.' "
                    "target='fast'/></state>\n"
                    "  <transition event='calm' type='internal' target='slow'/></state>\n"
                    " <state id='lamp'><state id='dark'><transition cond=\"In('fast')\" "
                    "target='lit'/></state><final id='lit'/></state>\n"
                    " <transition event='pause' target='off'/>\n"
                    "</parallel>\n"
                    "<state id='off'><transition event='back' target='last dark'/><transition "
                    "event='.*' target='end'/></state>\n"
                    "<final id='end'/>");
    g_assert_cmpstr(import.problems, ==, "");
    assert_runs(&import,
                "expect(in(slow) && in(dark) && n == 1) up.more expect(in(fast) && in(lit))"
                " calm expect(in(slow) && in(lit)) boost pause back expect(in(fast) && n == 1) "
                "pause other expect(end)");
    g_assert_cmpstr(et_document_machine(import.document)->state.name, ==, "chart");
    g_assert_cmpint(
        et_document_get(import.document, et_document_find(import.document, ET_KIND_STATE, "off"))
            ->line,
        ==, 10);
    g_assert_cmpint(
        et_document_get(import.document, et_document_all(import.document, ET_KIND_TRANSITION).at[0])
            ->line,
        ==, 4);
}

static void test_types_are_inferred(void)
{
    g_auto(Import) import =
        import_body("<datamodel><data id='count'/><data id='half' expr='0'/><data id='copy' "
                    "expr='half'/><data id='flag'/>"
                    "<data id='big' expr='3000000000'/><data id='seven'>7</data><data id='twice' "
                    "expr='seven * 2'/></datamodel>"
                    "<state id='a'><onentry><assign location='count' expr='seven % 4'/><assign "
                    "location='half' expr='seven / (count - 1)'/>"
                    "<assign location='flag' expr='count !== 3'/><script>copy = seven / 2; // a "
                    "half\n count++&#13;\n"
                    "if (Math.max(count, 1) === 4) { twice /= count }</script></onentry></state>");
    g_assert_cmpstr(import.problems, ==, "");
    assert_runs(&import, "expect(count % 10 == 4 && half == 3.5 && copy == 3.5 && !flag && big == "
                         "3e9 && twice == 3.5)");
}

static void test_conditions(void)
{
    static const char *const cases[][2] = {
        {"n === 2 &amp;&amp; !In( 'a b' )", "n == 2 && !in(\"a b\")"},
        {"n ge 2 and not In(b)", "n >= 2 && !in(b)"},
        {"n", "n != 0"},
        {"!n", "n == 0"},
        {"n &amp; 4", "(n & 4) != 0"},
        {"elapsed &gt; 1", "data_elapsed > 1"},
        {"isReady() || !armed", "isReady || !armed"},
        {"dt", "condition_dt"},
        {"_event.data.key == 'a'", "event_data_key_a"},
        {"n++ + 1 &gt; 2", "n_1_2"},
        {"n == 010", "n_010"},
        {"n &gt;&gt;&gt; 1", "n_1"},
        {"In('nowhere')", "In_nowhere"},
        {"?", "condition"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *body = g_strdup_printf(
            "<datamodel><data id='n' expr='2'/><data id='elapsed' expr='0'/></datamodel>"
            "<state id='a b'><transition event='e' cond=\"%s\" target='b'/></state><state id='b'/>",
            cases[i][0]);
        g_auto(Import) import = import_body(body);
        EtHandle transition = et_document_all(import.document, ET_KIND_TRANSITION).at[0];
        g_assert_cmpstr(et_document_transition(import.document, transition)->guard, ==,
                        cases[i][1]);
        assert_runs(&import, "e");
    }
}

static void test_if_and_raise(void)
{
    g_auto(Import) import = import_body(
        "<datamodel><data id='n' expr='0'/></datamodel><state id='top'><state "
        "id='idle'><transition event='go'>"
        "<if cond='n == 0'><raise event='zero'/><elseif cond='n == 1'/><send event='one-more' "
        "target='#_internal'/><else/>"
        "<log label='n' expr='n'/><log expr=\"'many'\"/></if></transition></state><state "
        "id='z'/><state id='o'/>"
        "<transition event='zero' target='z'/><transition event='one-more' target='o'/></state>");
    g_assert_cmpstr(import.problems, ==, "");
    assert_runs(&import,
                "go expect(z) force(idle) n=1 go expect(o) force(idle) n=2 go expect(idle)");
    assert_contains(import.json, "else { log_number(\\'n\\', n); log_text(\\'many\\') }");
}

static void test_foreign_code_is_named(void)
{
    g_auto(Import) import =
        import_body("<datamodel><data id='title' expr=\"'none'\"/></datamodel>\n"
                    "<state id='a' colour='red'>\n"
                    "<onentry><script>player.start(title)</script>\n"
                    "<x:blink times='3'/>\n"
                    "<foreach array='xs' item='i'/>\n"
                    "<send event='started'/></onentry>\n"
                    "<invoke src='child.scxml'/>\n"
                    "<transition event='e' cond=\"title != ''\" "
                    "target='b'><script>player.start(title)</script></transition></state>\n"
                    "<final id='b'><donedata/>stray</final>");
    const char *const expected[] = {
        "line 1: warning: “title” is not known", "line 2: warning: the attribute “colour”",
        "line 3: warning: this <script>",        "line 4: warning: this <blink>",
        "line 5: warning: this <foreach>",       "line 6: warning: this <send>",
        "line 7: warning: this <invoke>",        "line 8: warning: the condition “title != ''”",
        "line 9: warning: <donedata>",           "line 9: warning: the text “stray”",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_contains(import.problems, expected[i]);
    assert_contains(import.json, "'entry': 'player_start_title(); blink_3(); foreach_xs_i(); "
                                 "send_started(); invoke_child_scxml()'");
    assert_contains(import.json, "'do': 'player_start_title()'");
    assert_contains(import.json, "'note': 'player.start(title)'");
    assert_contains(import.json, "'note': 'title != '''");
    assert_runs(&import, "e expect(a) title_2=true e expect(b)");
}

static void test_delayed_sends(void)
{
    g_auto(Import) import =
        import_body("<parallel id='p'><state id='light'>"
                    "<state id='red'><onexit><cancel sendid='t'/></onexit><onentry><send id='t' "
                    "event='go' delay='1.5s'/></onentry>"
                    "<transition event='go' target='green'/></state>\n"
                    "<state id='green'><onentry><send event='first' delay='200ms'/><send "
                    "event='second' delayexpr=\"'.2s'\"/></onentry>"
                    "<transition event='second' target='amber'/></state><state id='amber'/></state>"
                    "<state id='bell'><state id='quiet'><transition event='first' "
                    "target='loud'/></state><state id='loud'/></state></parallel>");
    assert_contains(import.json, "{'from': 'red', 'to': 'green', 'after': '1.5s'}");
    g_assert_null(strstr(import.problems, "line 1:"));
    assert_contains(import.problems,
                    "line 2: warning: sending “first” after 200ms became a timer of “green”");
    assert_runs(&import, "wait(1499ms) expect(red) wait(200ms) expect(in(green) && in(quiet)) "
                         "wait(1ms) expect(in(amber) && in(loud))");
}

static void test_loose_structure(void)
{
    g_auto(Import) import =
        import_text("<scxml name='door.scxml'><transition event='reset' target='machine'/><final "
                    "id='end'/><state><history/></state>"
                    "<state id='machine'><transition event='quit' target='end'/></state><parallel "
                    "id='p' initial='q'><final id='q'/></parallel></scxml>");
    g_assert_cmpstr(et_document_machine(import.document)->state.name, ==, "door");
    assert_contains(import.problems, "put inside a new one");
    assert_contains(import.problems, "the attribute “initial” of <parallel>");
    assert_runs(&import, "expect(end)");

    g_auto(Import) second = import_text(
        "<scxml><state id='a'/><state id='b'><transition event='quit' target='end'/></state><final "
        "id='end'/><transition event='next' target='b'/></scxml>");
    assert_runs(&second, "expect(a) next expect(b) quit next expect(end)");
}

static void test_mistakes_keep_their_lines(void)
{
    g_auto(Import) import =
        import_body("<state id='open'/>\n<state id='shut'>\n<transition target='opne'/></state>");
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_assert_null(et_plan_new(import.document, problems));
    g_assert_cmpint(et_diagnostics_first_error(problems)->line, ==, 3);
    assert_contains(et_diagnostics_first_error(problems)->message, "did you mean “open”?");
}

static void test_places(void)
{
    g_auto(Import) import =
        import_body("<state id='outer' x:xywh='-50 100 400 300'><state id='inner'><x:editorinfo "
                    "scenegeometry='70;200;10.2;150;120;100'/></state></state>"
                    "<state id='lost' x:xywh='1 2 nan'/>");
    g_assert_cmpstr(import.problems, ==, "");
    assert_contains(import.json, "'x': -50, 'y': 100, 'width': 400, 'height': 300");
    assert_contains(import.json, "{'id': 'inner', 'x': 60, 'y': 50, 'width': 120, 'height': 100}");
    assert_contains(import.json, "{'id': 'lost'}");
}

static void test_many_raises_fit_the_queue(void)
{
    g_autoptr(GString) body = g_string_new("<state id='a'><onentry>");
    for (int i = 0; i < 40; i++)
        g_string_append_printf(body, "<raise event='e%d'/>", i);
    g_string_append(body, "</onentry><transition event='e39' target='b'/></state><state id='b'/>");
    g_auto(Import) import = import_body(body->str);
    assert_runs(&import, "expect(b)");
}

static void test_encodings(void)
{
    static const char *const cases[][3] = {
        {"UTF-8", "\xef\xbb\xbf\r\n", "UTF-8"},
        {"UTF-16", "", "UTF-16"},
        {"UTF-16", "", "UTF-8"},
        {"UTF-8", "", "UTF-16"},
        {"KOI8-R", "", "KOI8-R"},
        {"SHIFT_JIS", "", "Shift_JIS"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            "%s<?xml version='1.0' encoding='%s'?><s:scxml "
            "xmlns:s='http://www.w3.org/2005/07/scxml'><s:state id='Покой'/></s:scxml>",
            cases[i][1], cases[i][2]);
        gsize length = 0;
        g_autofree char *bytes = g_convert(text, -1, cases[i][0], "UTF-8", NULL, &length, NULL);
        g_auto(Import) import = import_bytes(bytes, length);
        g_assert_cmpstr(import.problems, ==, "");
        assert_runs(&import, "expect(Покой)");
    }
}

static void test_entities_are_not_read(void)
{
    g_autofree char *licence = source_path("LICENSE");
    g_autofree char *external = g_strdup_printf(
        "<!DOCTYPE scxml [\n<!ENTITY e SYSTEM '%s'>]><scxml><script>&e;</script></scxml>", licence);
    const char *const texts[] = {
        external, "<!DOCTYPE scxml [\n<!ENTITY e 'ha'><!ENTITY f '&e;&e;'>]><scxml name='&f;'/>",
        "<!DOCTYPE scxml [\n<!ENTITY % e 'x'>]><scxml/>"};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_auto(Import) import = import_text(texts[i]);
        g_assert_null(import.document);
        assert_contains(import.problems, "line 2: the XML declares the entity “e”");
    }
    /* Were this file read as a DTD, it would be a syntax error. */
    g_autofree char *with_dtd = g_strdup_printf(
        "<!DOCTYPE scxml SYSTEM '%s'><scxml><state id='a&amp;&#233;'/></scxml>", licence);
    g_auto(Import) import = import_text(with_dtd);
    g_assert_cmpstr(import.problems, ==, "");
    assert_runs(&import, "expect(\"a&é\")");
}

static Import import_nested(int depth)
{
    g_autoptr(GString) body = g_string_new(NULL);
    for (int i = 0; i < depth; i++)
        g_string_append(body, "<state>");
    for (int i = 0; i < depth; i++)
        g_string_append(body, "</state>");
    return import_body(body->str);
}

static void test_deep_nesting_is_refused(void)
{
    g_auto(Import) deepest = import_nested(ET_MAX_STATE_DEPTH);
    assert_runs(&deepest, "");
    g_autofree char *saved = et_native_write(deepest.document);
    g_autoptr(EtDocument) reopened = et_native_read(saved, NULL);
    g_assert_nonnull(reopened);

    g_auto(Import) deeper = import_nested(ET_MAX_STATE_DEPTH + 1);
    g_assert_null(deeper.document);
    assert_contains(deeper.problems, "nested deeper than the limit");
    g_auto(Import) abyss = import_nested(20000);
    g_assert_null(abyss.document);
    assert_contains(abyss.problems, "line 1: ");
}

/* Whatever a damaged file becomes, it is refused with an error, or it saves and reopens. */
static void test_damage(void)
{
    static const char sample[] =
        "<scxml initial='a'><datamodel><data id='n' expr='1 / 2'/></datamodel><transition "
        "event='r' target='h'/><state id='a'><onentry>"
        "<send id='s' event='t' delay='1s'/><if cond=\"In('a') /* x */\"><log expr='n'/><elseif "
        "cond='q()'/><script>var m = 0x1F; n--</script>"
        "<else/><raise event='u.v'/></if></onentry><onexit><cancel sendid='s'/></onexit><history "
        "id='h'><transition target='b'/></history>"
        "<initial><transition target='b'/></initial><final id='b'/><transition event='t *' "
        "cond='n' target='a'/></state></scxml>";
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    int read = 0;
    for (int round = 0; round < 4000; round++) {
        g_autoptr(GString) text = g_string_new(sample);
        int at = g_rand_int_range(dice, 0, (int)text->len - 8);
        g_string_erase(text, at, g_rand_int_range(dice, 0, 8));
        int from = g_rand_int_range(dice, 0, (int)sizeof sample - 8);
        g_string_insert_len(text, at, sample + from, g_rand_int_range(dice, 0, 4));
        g_auto(Import) import = import_text(text->str);
        g_assert_true(import.document || *import.problems);
        if (!import.document)
            continue;
        g_autofree char *saved = et_native_write(import.document);
        g_autoptr(EtDocument) reopened = et_native_read(saved, NULL);
        g_assert_nonnull(reopened);
        g_autoptr(EtPlan) plan = et_plan_new(reopened, NULL);
        read += plan != NULL;
    }
    g_assert_cmpint(read, >, 400);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scxml/structure", test_structure);
    g_test_add_func("/scxml/types-are-inferred", test_types_are_inferred);
    g_test_add_func("/scxml/conditions", test_conditions);
    g_test_add_func("/scxml/if-and-raise", test_if_and_raise);
    g_test_add_func("/scxml/foreign-code-is-named", test_foreign_code_is_named);
    g_test_add_func("/scxml/delayed-sends", test_delayed_sends);
    g_test_add_func("/scxml/loose-structure", test_loose_structure);
    g_test_add_func("/scxml/mistakes-keep-their-lines", test_mistakes_keep_their_lines);
    g_test_add_func("/scxml/places", test_places);
    g_test_add_func("/scxml/many-raises-fit-the-queue", test_many_raises_fit_the_queue);
    g_test_add_func("/scxml/encodings", test_encodings);
    g_test_add_func("/scxml/entities-are-not-read", test_entities_are_not_read);
    g_test_add_func("/scxml/deep-nesting-is-refused", test_deep_nesting_is_refused);
    g_test_add_func("/scxml/damage", test_damage);
    return g_test_run();
}
