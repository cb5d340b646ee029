#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>
#include <unicode/ucnv.h>

#define LEGACY "WINDOWS-1252"

/* The encoding of bytes that are not UTF-8. ICU's detector is not asked: it misjudges the few
 * accents of a machine, and misses UTF-16 that starts with tabs. */
static const char *encoding_of(const char *bytes, gsize length)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *marked = ucnv_detectUnicodeSignature(bytes, (int32_t)MIN(length, 4), NULL, &status);
    if (marked && g_pattern_match_simple("UTF-???E", marked))
        return marked;
    if (length >= 2 && !bytes[0] != !bytes[1])
        return bytes[0] ? "UTF-16LE" : "UTF-16BE";
    return LEGACY;
}

static void drop_marks_and_returns(char *text)
{
    const char *in = text;
    while (g_str_has_prefix(in, "\xef\xbb\xbf"))
        in += 3;
    char *out = text;
    for (; *in; in++) {
        if (*in != '\r')
            *out++ = *in;
        else if (in[1] != '\n')
            *out++ = '\n';
    }
    *out = '\0';
}

char *et_text_decode(const char *bytes, gsize length, EtDiagnostics *problems)
{
    const char *bad = NULL;
    const char *encoding =
        g_utf8_validate_len(bytes, length, &bad) ? NULL : encoding_of(bytes, length);
    gsize decoded = length;
    g_autofree char *text =
        encoding ? g_convert(bytes, (gssize)length, "UTF-8", encoding, NULL, &decoded, NULL)
                 : g_strndup(length ? bytes : "", length);
    int line = g_strcmp0(encoding, LEGACY) == 0 ? et_text_line_at(bytes, (gsize)(bad - bytes)) : 0;
    if (!text || strlen(text) != decoded)
        return et_fail(problems, line, _("this is not a text file, or it is damaged"));
    if (line > 0)
        et_report(problems, ET_WARNING, line,
                  _("the file is not UTF-8, so it was read as Windows-1252; check its accents"));
    drop_marks_and_returns(text);
    return g_steal_pointer(&text);
}

char *et_bytes_decode(GBytes *bytes, EtDiagnostics *problems)
{
    return bytes ? et_text_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), problems)
                 : NULL;
}

int et_text_line_at(const char *text, gsize offset)
{
    int line = 1;
    for (gsize i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

bool et_text_is_blank(const char *text)
{
    for (; text && *text; text = g_utf8_next_char(text))
        if (!g_unichar_isspace(g_utf8_get_char(text)))
            return false;
    return true;
}

int et_word_index(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (g_strcmp0(words[i], word) == 0)
            return i;
    return -1;
}

void et_text_set(char **slot, const char *text)
{
    char *copy = text && *text ? g_strdup(text) : NULL;
    g_free(*slot);
    *slot = copy;
}

void et_add_line(char **text, const char *line)
{
    g_autofree char *before = *text;
    *text = before ? g_strconcat(before, "\n", line, NULL) : g_strdup(line);
}

GStrv et_split_words(const char *text, const char *separators)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    for (int i = 0; parts[i]; i++)
        if (*parts[i])
            g_strv_builder_add(words, parts[i]);
    return g_strv_builder_end(words);
}

char *et_text_one_line(const char *text)
{
    GString *line = g_string_new(NULL);
    bool gap = false;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
        if (g_unichar_isspace(c) || g_unichar_iscntrl(c) || reorders) {
            gap = line->len > 0;
            continue;
        }
        if (gap)
            g_string_append_c(line, ' ');
        gap = false;
        g_string_append_unichar(line, c);
    }
    return g_string_free(line, FALSE);
}

void et_append_quoted(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            g_string_append_printf(out, "\\%c", *text);
        else if (*text == '\n')
            g_string_append(out, "\\n");
        else if (*text == '\t')
            g_string_append(out, "\\t");
        else if ((guchar)*text < 0x20)
            g_string_append_printf(out, "\\u%04x", *text);
        else
            g_string_append_c(out, *text);
    }
    g_string_append_c(out, '"');
}

void et_append_number(GString *out, double number)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(digits, sizeof digits, formats[i], number);
        if (g_ascii_strtod(digits, NULL) == number)
            break;
    }
    g_string_append(out, digits);
}

void et_append_float(GString *out, double number)
{
    gsize start = out->len;
    et_append_number(out, number);
    if (isfinite(number) && !strpbrk(out->str + start, ".e"))
        g_string_append(out, ".0");
}

void et_append_duration(GString *out, gint64 microseconds)
{
    guint64 size = microseconds < 0 ? -(guint64)microseconds : (guint64)microseconds;
    if (microseconds < 0)
        g_string_append_c(out, '-');
    if (size > 0 && size % G_TIME_SPAN_HOUR == 0) {
        g_string_append_printf(out, "%" G_GUINT64_FORMAT "h", size / G_TIME_SPAN_HOUR);
    } else if (size > 0 && size % G_TIME_SPAN_MINUTE == 0) {
        g_string_append_printf(out, "%" G_GUINT64_FORMAT "min", size / G_TIME_SPAN_MINUTE);
    } else if (size == 0 || size >= G_TIME_SPAN_SECOND) {
        g_string_append_printf(out, "%" G_GUINT64_FORMAT ".%06d", size / G_TIME_SPAN_SECOND,
                               (int)(size % G_TIME_SPAN_SECOND));
        while (out->str[out->len - 1] == '0')
            g_string_truncate(out, out->len - 1);
        if (out->str[out->len - 1] == '.')
            g_string_truncate(out, out->len - 1);
        g_string_append_c(out, 's');
    } else if (size % G_TIME_SPAN_MILLISECOND == 0) {
        g_string_append_printf(out, "%dms", (int)(size / G_TIME_SPAN_MILLISECOND));
    } else {
        g_string_append_printf(out, "%dus", (int)size);
    }
}

enum {
    LONGEST_COMPARED = 48
};

static int lower_case_start(const char *text, gunichar out[LONGEST_COMPARED])
{
    /* A letter typed with a separate accent, or in full width, is that letter. */
    g_autofree char *composed =
        g_str_is_ascii(text) ? NULL : g_utf8_normalize(text, -1, G_NORMALIZE_NFKC);
    text = composed ? composed : text;
    int n = 0;
    for (; *text && n < LONGEST_COMPARED; text = g_utf8_next_char(text))
        out[n++] = g_unichar_tolower(g_utf8_get_char(text));
    return n;
}

/* Insertions, deletions, changes and swaps of neighbours that turn a into b. */
static int edit_distance(const gunichar *a, int n, const gunichar *b, int m)
{
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (int i = 0; i <= n; i++) {
        for (int j = 0; j <= m; j++) {
            int best = i + j;
            if (i > 0 && j > 0)
                best = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                           cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[n][m];
}

void et_nearest_offer(EtNearest *nearest, const char *name)
{
    gunichar wanted[LONGEST_COMPARED];
    gunichar offered[LONGEST_COMPARED];
    int n = lower_case_start(nearest->wanted, wanted);
    int m = lower_case_start(name, offered);
    int allowed = MAX(n, m) / 2;
    if (ABS(n - m) > allowed)
        return;
    int distance = edit_distance(wanted, n, offered, m);
    /* Ties go by spelling, so that the answer does not depend on the order of a hash table. */
    if (distance <= allowed &&
        (!nearest->best || distance < nearest->distance ||
         (distance == nearest->distance && strcmp(name, nearest->best) < 0))) {
        nearest->best = name;
        nearest->distance = distance;
    }
}

guint32 et_hash_text(guint32 hash, const char *text)
{
    for (; text && *text; text++)
        hash = (hash ^ (guchar)*text) * 16777619U;
    return hash;
}
