#include "codegen/tree/names.h"

#include "base/text.h"

#include <string.h>
#include <unicode/utrans.h>

static char *to_latin(const char *text)
{
    /* Opening a transliterator takes tens of milliseconds, and one cannot be shared unlocked. */
    static GMutex lock;
    static UTransliterator *transliterator;
    if (g_str_is_ascii(text))
        return g_strdup(text);

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    UErrorCode status = U_ZERO_ERROR;
    if (!transliterator)
        transliterator = utrans_openU(u"Russian-Latin/BGN; Any-Latin; Latin-ASCII", -1,
                                      UTRANS_FORWARD, NULL, 0, NULL, &status);
    glong units = 0;
    g_autofree gunichar2 *wide = g_utf8_to_utf16(text, -1, NULL, &units, NULL);
    int32_t length = (int32_t)units;
    int32_t limit = length;
    int32_t capacity = length * 32;
    wide = g_renew(gunichar2, wide, (gsize)capacity);
    utrans_transUChars(transliterator, wide, &length, capacity, 0, &limit, &status);
    return U_SUCCESS(status) ? g_utf16_to_utf8(wide, length, NULL, NULL, NULL) : g_strdup(text);
}

static void start_word(GString *out)
{
    if (out->len > 0 && out->str[out->len - 1] != '_')
        g_string_append_c(out, '_');
}

/* Whether a capital starts a word, as in onGround and HTTPServer. */
static bool is_hump(const char *start, const char *p)
{
    return p > start && g_ascii_isupper(*p) &&
           (g_ascii_islower(p[-1]) || (g_ascii_isalnum(p[-1]) && g_ascii_islower(p[1])));
}

char *et_snake_case(const char *name)
{
    g_autofree char *latin = to_latin(name);
    GString *out = g_string_new(NULL);
    for (const char *p = latin; *p; p = g_utf8_next_char(p)) {
        /* Romanising leaves apostrophes for soft signs and the like, inside words. */
        if (*p == '\'' || g_unichar_type(g_utf8_get_char(p)) == G_UNICODE_MODIFIER_LETTER)
            continue;
        if (!g_ascii_isalnum(*p) || is_hump(latin, p))
            start_word(out);
        if (g_ascii_isalnum(*p))
            g_string_append_c(out, g_ascii_tolower(*p));
    }
    /* A name of signs alone, such as "+", is spelled by its characters' numbers. */
    bool wordless = out->len == 0;
    for (const char *p = name; wordless && *p; p = g_utf8_next_char(p))
        g_string_append_printf(out, "u%04x_", g_utf8_get_char(p));
    if (out->len == 0)
        g_string_append(out, "unnamed");
    if (out->str[out->len - 1] == '_')
        g_string_truncate(out, out->len - 1);
    return g_string_free(out, FALSE);
}

char *et_pascal_case(const char *snake)
{
    GString *out = g_string_new(NULL);
    for (const char *p = snake; *p; p++)
        if (*p != '_')
            g_string_append_c(out, p == snake || p[-1] == '_' ? g_ascii_toupper(*p) : *p);
    return g_string_free(out, FALSE);
}

static bool is_ascii_word(const char *text)
{
    return g_ascii_isalpha(*text) && !strstr(text, "__") &&
           text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")] == '\0';
}

typedef struct {
    int position;
    const char *name;
    char *plain;
    int rank; /* of its claim on `plain`; 0 for none if it is contested */
} Claim;

static Claim make_claim(const EtNaming *naming, int position, bool keep_case)
{
    const char *text = naming->symbol ? naming->symbol : naming->name;
    Claim claim = {position, naming->name,
                   keep_case && is_ascii_word(text) ? g_strdup(text) : et_snake_case(text)};
    g_autofree char *pascal = et_pascal_case(claim.plain);
    if (naming->symbol)
        claim.rank = 4;
    else if (g_str_equal(text, claim.plain))
        claim.rank = 3;
    else if (g_str_equal(text, pascal))
        claim.rank = 2;
    else
        claim.rank = is_ascii_word(text);
    return claim;
}

static int compare_claims(gconstpointer a, gconstpointer b)
{
    const Claim *left = a;
    const Claim *right = b;
    int order = strcmp(left->plain, right->plain);
    if (order == 0)
        order = right->rank - left->rank;
    return order != 0 ? order : strcmp(left->name, right->name);
}

GStrv et_identifiers(const EtNaming *names, int count, bool keep_case)
{
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(Claim), (guint)count);
    for (int i = 0; i < count; i++) {
        Claim claim = make_claim(&names[i], i, keep_case);
        g_array_append_val(sorted, claim);
    }
    g_array_sort(sorted, compare_claims);
    Claim *claims = (Claim *)sorted->data;

    GStrv identifiers = g_new0(char *, (gsize)count + 1);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < count; i++) {
        bool contested = i + 1 < count && g_str_equal(claims[i].plain, claims[i + 1].plain);
        if (g_hash_table_add(taken, claims[i].plain) && (claims[i].rank > 0 || !contested))
            identifiers[claims[i].position] = g_strdup(claims[i].plain);
    }
    for (int i = 0; i < count; i++) {
        char **identifier = &identifiers[claims[i].position];
        for (guint32 hash = et_hash_text(ET_HASH_START, claims[i].name); !*identifier; hash++) {
            *identifier = g_strdup_printf("%s_%04x", claims[i].plain, (hash ^ hash >> 16) & 0xFFFF);
            if (g_hash_table_contains(taken, *identifier))
                g_clear_pointer(identifier, g_free);
            else
                g_hash_table_add(taken, *identifier);
        }
    }
    for (int i = 0; i < count; i++)
        g_free(claims[i].plain);
    return identifiers;
}
