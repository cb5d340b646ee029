#include "formats/native/native.h"
#include "support/support.h"

#include <string.h>

static void test_round_trip(void)
{
    g_autoptr(GPtrArray) stems = reference_machines();
    for (guint i = 0; i < stems->len; i++) {
        g_autofree char *path = g_strconcat(stems->pdata[i], ET_NATIVE_SUFFIX, NULL);
        g_autoptr(EtDocument) first = load_document(path);
        g_autofree char *saved = et_native_write(first);
        g_autoptr(EtDocument) second = et_native_read(saved, NULL);
        g_autofree char *saved_again = et_native_write(second);
        g_assert_cmpstr(saved, ==, saved_again);
        g_assert_cmpint(et_document_handle_limit(first), ==, et_document_handle_limit(second));
    }
}

/* Text in the form that is saved, with every field, unknown ones, and mistakes. */
static const char draft[] =
    "{\n"
    "  \"etape\": 1,\n"
    "  \"name\": \"say \\\"hi\\\"\\n\",\n"
    "  \"initial\": [\"A\", \"Gone\"],\n"
    "  \"queue_size\": 0,\n"
    "  \"events\": [\n"
    "    \"go\",\n"
    "    {\"name\": \"hit\", \"params\": [{\"name\": \"n\", \"type\": \"int\", \"unit\": "
    "\"hp\"}]}\n"
    "  ],\n"
    "  \"variables\": [\n"
    "    {\"name\": \"pause\", \"type\": \"time\", \"initial\": \"250ms\", \"const\": true},\n"
    "    {\"name\": \"far\", \"type\": \"float\", \"initial\": 1e+21}\n"
    "  ],\n"
    "  \"states\": [\n"
    "    {\"id\": \"P\", \"type\": \"parallel\", \"x\": 0.1, \"y\": -40, \"states\": [\n"
    "      {\"id\": \"A\", \"entry\": \"x = (\", \"mine\": {\"big\": "
    "123456789012345678901234567890, \"list\": [1e999, null, \"a, b\"]}}\n"
    "    ]}\n"
    "  ],\n"
    "  \"transitions\": [\n"
    "    {\"from\": \"Gone\", \"to\": \"A\", \"on\": [\"a\", \"b\"], \"weight\": 0, \"bends\": "
    "[[1, 2.5]]},\n"
    "    {\"from\": \"A\", \"draft_label\": \"go [x\", \"mode\": \"pop\"}\n"
    "  ],\n"
    "  \"$schema\": \"x\"\n"
    "}\n";

static void test_nothing_is_lost(void)
{
    g_autoptr(EtDocument) document = et_native_read(draft, NULL);
    g_autofree char *saved = et_native_write(document);
    g_assert_cmpstr(saved, ==, draft);
}

static void test_moving_changes_one_line(void)
{
    g_autoptr(EtDocument) document = et_native_read(draft, NULL);
    ((EtState *)et_document_edit(document, et_document_find(document, ET_KIND_STATE, "P")))->y = 8;
    g_autofree char *saved = et_native_write(document);
    g_autoptr(GString) expected = g_string_new(draft);
    g_string_replace(expected, "-40", "8", 1);
    g_assert_cmpstr(saved, ==, expected->str);
}

static void assert_refused(const char *text, const char *message)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_assert_null(et_native_read(text, problems));
    g_autofree char *said = et_diagnostics_format(problems, "f");
    assert_contains(said, message);
}

static void test_bad_json(void)
{
    static const char *const cases[][2] = {
        {" \n", "f:1: the file is empty"},
        {"[1]", "not an Étape machine"},
        {"{\"etape\": 2}", "format version 2"},
        {"{\"etape\": 1,\n\"name\": \"a\",\n\"name\": \"b\"}",
         "f:3: the field \"name\" is given twice"},
        {"{\"etape\": 1, \"name\": \"a\\u0000b\"}", "\\u escape"},
        {"{\"etape\": 1, \"name\": \"\\ud800\"}", "\\u escape"},
        {"{\"etape\": 1}\n{}", "f:2: there is more text"},
        {"{\"etape\": 1,\n}", "f:1: remove the comma before “}”"},
        {"{\"etape\": 1,\n\"name\": \"a\"\n\"note\": 1}", "f:3: “,” or “}” is expected"},
        {"{\"etape\": 1,\n\"name\" \"a\"}", "f:2: “:” is expected"},
        {"{\"etape\": 1,\n\"name\": \"in(\"A\")\"}", "f:2: “,” or “}” is expected"},
        {"{\"etape\": 1,\n\"mine\": [1-2]}", "f:2: “,” or “]” is expected"},
        {"{\"etape\": 1,\n\"mine\": 0x10}", "f:2: “,” or “}” is expected"},
        {"{\"etape\": 1,\n'name': 1}", "f:2: a field's name in double quotes"},
        {"{\"etape\": 1,\n/* c */ \"name\": 1}", "f:2: JSON has no comments"},
        {"{\"etape\": 1,\n\"name\": \"C:\\dir\"}", "f:2: unknown escape"},
        {"{\"etape\": 1, \"a\": 1, \"\\u0061\": 2}", "given twice"},
        {"{\"etape\": 1, \"states\": [\n{\"id\": \"A\"}},\n{\"id\": \"B\"}\n]\n}",
         "f:2: “,” or “]” is"},
        {"{\"etape\": 1,\n<<<<<<< HEAD\n}", "f:2: this is a marker of a merge conflict"},
        {"{\"etape\": 1, \"queue_size\": 12345678901234567890}", "a smaller number"},
        {"{\"etape\": 1, \"states\": [{\"id\": \"A\", \"x\": 1e999}]}", "“x” must be a number"},
        {"{\"etape\": 1, \"states\": [{\"id\": \"A\", \"type\": \"paralel\"}]}",
         "did you mean “parallel”?"},
        {"{\"etape\": 1, \"states\": [\n{\"name\": \"A\"}]}",
         "f:2: this object needs the field “id”"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(cases[i][0], cases[i][1]);
    g_autofree char *brackets = g_strnfill(100000, '[');
    assert_refused(brackets, "limit");
}

/* Versions of json-glib differ on these. */
static void test_unusual_json(void)
{
    g_autoptr(EtDocument) document =
        et_native_read("{\"etape\":1E0,\t\"name\":\"a\tb\\ud83d\\ude00\",\"\":[-0,\"\t\"],"
                       "\"states\":[{\"id\":\"A\",\"x\":-0,\"y\":1e+2}]}",
                       NULL);
    g_autofree char *saved = et_native_write(document);
    assert_contains(saved, "\"name\": \"a\\tb😀\"");
    assert_contains(saved, "\"x\": -0, \"y\": 100}");
    assert_contains(saved, "\"\": [-0, \"\t\"]");
}

static void test_cut_off_anywhere(void)
{
    for (gsize length = 1; length < strlen(draft) - 1; length++) {
        g_autofree char *start = g_strndup(draft, length);
        assert_refused(start, "cut off");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/native/round-trip", test_round_trip);
    g_test_add_func("/native/nothing-is-lost", test_nothing_is_lost);
    g_test_add_func("/native/moving-changes-one-line", test_moving_changes_one_line);
    g_test_add_func("/native/bad-json", test_bad_json);
    g_test_add_func("/native/unusual-json", test_unusual_json);
    g_test_add_func("/native/cut-off-anywhere", test_cut_off_anywhere);
    return g_test_run();
}
