#include "base/text.h"

#include <string.h>

/* Texts with few accents or letters, on which a detector has little to go by. */
static void test_encodings(void)
{
    static const char *const texts[] = {
        "go\n",
        "a\nb\na\nb\n",
        "\t\tindented\n",
        "{\"id\": \"Fermé\"}\n",
        "the state of the door and the thing that is in the way of the others: très\n",
        "Tür größe ¿qué? “così” 5 €\n",
        "# 状态机的输入\n",
        "@startuml\n[*] --> Привет 😀\n",
    };
    static const char *const forms[][2] = {
        {"UTF-8", ""},          {"UTF-8", "\uFEFF"},    {"WINDOWS-1252", ""},
        {"UTF-16LE", ""},       {"UTF-16LE", "\uFEFF"}, {"UTF-16BE", ""},
        {"UTF-16BE", "\uFEFF"}, {"UTF-32LE", "\uFEFF"}, {"UTF-32BE", "\uFEFF"},
    };
    for (gsize t = 0; t < G_N_ELEMENTS(texts); t++) {
        for (gsize f = 0; f < G_N_ELEMENTS(forms); f++) {
            g_autofree char *marked = g_strconcat(forms[f][1], texts[t], NULL);
            gsize size = 0;
            g_autofree char *bytes = g_convert(marked, -1, forms[f][0], "UTF-8", NULL, &size, NULL);
            bool is_legacy = *forms[f][0] == 'W';
            if (!bytes && is_legacy)
                continue;
            g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
            g_autofree char *text = et_text_decode(bytes, size, problems);
            g_assert_cmpstr(text, ==, texts[t]);
            g_assert_cmpuint(problems->len, ==, is_legacy && !g_str_is_ascii(text));
        }
    }
}

static void test_not_text(void)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_assert_null(et_text_decode("one\ntwo\0three", 13, problems));
    g_assert_cmpint(et_diagnostics_first_error(problems)->line, ==, 2);
    g_assert_null(et_text_decode("\xff\xfeg\0o", 5, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/encodings", test_encodings);
    g_test_add_func("/text/not-text", test_not_text);
    return g_test_run();
}
