#include "editing/names/completion.h"
#include "support/support.h"

#include <string.h>

static const char machine[] =
    "'events': [{'name': 'hit', 'params': [{'name': 'damage', 'type': 'int'}]}],"
    "'variables': [{'name': 'hp', 'type': 'int'}, {'name': 'HP_MAX', 'type': 'int', 'const': "
    "true}],"
    "'conditions': [{'name': 'on_floor'}],"
    "'actions': [{'name': 'hop'}, {'name': 'play', 'params': [{'name': 'clip', 'type': "
    "'string'}]}],"
    "'states': [{'id': 'Жив'}, {'id': 'Wall Slide', 'variables': [{'name': 'grip', 'type': 'int'}],"
    "            'states': [{'id': 'End', 'type': 'final'}]}],"
    "'transitions': [{'from': 'Жив', 'on': ['door.open', 'two words']}]";

/* The text with each completion in it, a bar between. */
static char *completed(const EtDocument *document, EtHandle subject, EtTextKind kind,
                       const char *text)
{
    int start = 0;
    g_autoptr(GPtrArray) offers =
        et_complete(document, subject, kind, text, (int)strlen(text), &start);
    GString *result = g_string_new(NULL);
    for (guint i = 0; i < offers->len; i++)
        g_string_append_printf(result, "%s%.*s%s", i ? "|" : "", start, text,
                               ((EtCompletion *)offers->pdata[i])->text);
    return g_string_free(result, FALSE);
}

static void test_places(void)
{
    static const struct {
        EtTextKind kind;
        const char *text, *expected;
    } cases[] = {
        {ET_TEXT_LABEL, "h", "hit"},
        {ET_TEXT_LABEL, "hit, tw", "hit, \"two words\""},
        {ET_TEXT_LABEL, "do", "door.open|\"done.state.Wall Slide\""},
        {ET_TEXT_LABEL, "af", "after("},
        {ET_TEXT_LABEL, "hit ", ""},
        {ET_TEXT_LABEL, "after(h", "after(hp|after(HP_MAX"},
        {ET_TEXT_LABEL, "hit [da", "hit [damage"},
        {ET_TEXT_LABEL, "hit, go [da", ""},
        {ET_TEXT_LABEL, "hit [hp > 1 && !flo", "hit [hp > 1 && !on_floor"},
        {ET_TEXT_LABEL, "hit [hp / 2 > 1] / h", "hit [hp / 2 > 1] / hop()|hit [hp / 2 > 1] / hp"},
        {ET_TEXT_EXPRESSION, "in(ж", "in(Жив"},
        {ET_TEXT_EXPRESSION, "in(\"Wall S", "in(\"Wall Slide\""},
        {ET_TEXT_EXPRESSION, "gr", ""},
        {ET_TEXT_EXPRESSION, "hp > 1", ""},
        {ET_TEXT_CODE, "hop(); pl", "hop(); play("},
        {ET_TEXT_CODE, "raise door.o", "raise door.open"},
        {ET_TEXT_CODE, "play(\"h", ""},
        {ET_TEXT_CODE, "hop() // h", ""},
        {ET_TEXT_QUICK_ENTRY, "Жив -> wa", "Жив -> Wall Slide"},
        {ET_TEXT_QUICK_ENTRY, "A -> B : hi", "A -> B : hit"},
        {ET_TEXT_STATES, "Жив, E", "Жив, End"},
        {ET_TEXT_SCRIPT, "hit(1) on", "hit(1) on_floor="},
        {ET_TEXT_SCRIPT, "hit(1) force(E", "hit(1) force(End"},
        {ET_TEXT_SCRIPT, "# h", ""},
    };
    g_autoptr(EtDocument) document = document_from(machine);
    EtHandle subject = et_document_all(document, ET_KIND_TRANSITION).at[0];
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *result = completed(document, subject, cases[i].kind, cases[i].text);
        g_assert_cmpstr(result, ==, cases[i].expected);
    }
    g_autofree char *inside =
        completed(document, et_document_find(document, ET_KIND_STATE, "End"), ET_TEXT_CODE, "gr");
    g_assert_cmpstr(inside, ==, "grip");
}

static void test_any_text(void)
{
    static const char *const pieces[] = {"h",     "ж",  " ", "\"", "'",      "(", ")",  "[",
                                         "]",     "/",  ",", ":",  "->",     "#", "\n", "\\",
                                         "raise", "in", ".", "1",  "\u00A0", "/*"};
    g_autoptr(EtDocument) document = document_from(machine);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int n = g_rand_int_range(random, 0, 8); n > 0; n--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        int start = -1;
        g_ptr_array_unref(et_complete(document, ET_NONE, round % (ET_TEXT_SCRIPT + 1), text->str,
                                      (int)text->len, &start));
        g_assert_cmpint(start, <=, text->len);
        g_assert_true(g_utf8_validate(text->str, start, NULL));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/completion/places", test_places);
    g_test_add_func("/completion/any-text", test_any_text);
    return g_test_run();
}
