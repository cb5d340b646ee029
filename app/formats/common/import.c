#include "formats/common/import.h"

#include "base/bounds.h"
#include "base/text.h"
#include "lang/lexer.h"
#include "plan/plan.h"

#include <glib/gi18n-lib.h>

enum {
    ENOUGH_BYTES = 32, /* a name ends at the first break between words after this many */
    MOST_BYTES = 60,
    MOST_ROUNDS = 8,
};

static char *join_first_words(const char *text)
{
    GString *name = g_string_new(NULL);
    bool gap = false;
    for (const char *at = text; *at && name->len < MOST_BYTES; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool in_word = g_unichar_isalnum(c) || g_unichar_ismark(c);
        if (!in_word && name->len >= ENOUGH_BYTES)
            break;
        if (in_word && gap && name->len > 0)
            g_string_append_c(name, '_');
        if (in_word)
            g_string_append_unichar(name, c);
        gap = !in_word;
    }
    return g_string_free(name, FALSE);
}

const char *et_import_id(GHashTable *ids, const char *wanted)
{
    /* Each keeps the last number put after it, so that many alike are still named quickly. */
    char *id = g_strdup(wanted);
    int number = GPOINTER_TO_INT(g_hash_table_lookup(ids, wanted));
    while (g_hash_table_contains(ids, id)) {
        g_free(id);
        id = g_strdup_printf("%s_%d", wanted, ++number);
    }
    if (number > 0)
        g_hash_table_insert(ids, g_strdup(wanted), GINT_TO_POINTER(number));
    g_hash_table_insert(ids, id, GINT_TO_POINTER(1));
    return id;
}

const char *et_import_name(GHashTable *names, const char *text, const char *fallback)
{
    g_autofree char *words = et_is_identifier(text) ? g_strdup(text) : join_first_words(text);
    g_autofree char *prefixed = g_strconcat(fallback, "_", words, NULL);
    if (et_is_identifier(words) && !et_is_reserved(words))
        return et_import_id(names, words);
    return et_import_id(names, *words && et_is_identifier(prefixed) ? prefixed : fallback);
}

EtImportNames et_import_names(EtDocument *document)
{
    return (EtImportNames){document, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void et_import_names_clear(EtImportNames *names)
{
    g_hash_table_unref(names->taken);
    g_hash_table_unref(names->declared);
}

const char *et_import_stand_in(const EtImportNames *names, EtKind kind, const char *original,
                               const char *words, int line, EtDeclaration **made)
{
    g_autofree char *key = g_strdup_printf("%d %s", kind, original);
    EtDeclaration *declaration = g_hash_table_lookup(names->declared, key);
    if (declaration)
        return declaration->name;
    const char *name =
        et_import_name(names->taken, words, kind == ET_KIND_ACTION ? "action" : "condition");
    declaration = et_document_declare(names->document, kind, name, ET_TYPE_BOOL);
    declaration->note = g_strdup(original);
    declaration->record.line = line;
    g_hash_table_insert(names->declared, g_steal_pointer(&key), declaration);
    if (made)
        *made = declaration;
    return name;
}

bool et_import_has_room(const EtDocument *document, int line, EtDiagnostics *problems)
{
    return et_document_all(document, ET_KIND_STATE).n <= ET_MAX_STATES ||
           et_fail(problems, line, _("there are more states than the limit of %d"), ET_MAX_STATES);
}

/* False if there is nothing to take away. */
static bool simplify(EtDocument *document, const EtDiagnostic *error, EtInts *doomed)
{
    const EtRecord *record = et_document_get(document, error->subject);
    if (record && record->kind == ET_KIND_TRANSITION)
        return et_ints_add_once(doomed, error->subject);
    if (!record || record->kind > ET_KIND_STATE || g_strcmp0(error->code, "no-states") == 0)
        return false;
    EtState *state = et_document_edit(document, error->subject);
    for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++) {
        if (state->code[moment] && g_strcmp0(error->field, et_moment_names[moment]) == 0) {
            et_text_set(&state->code[moment], NULL);
            return true;
        }
    }
    if (g_strcmp0(error->field, "initial") == 0)
        et_targets_set(&state->initial, ET_NONE);
    else
        state->type = ET_STATE_NORMAL;
    return true;
}

void et_import_make_runnable(EtDocument *document, EtDiagnostics *problems)
{
    for (int round = 0; round < MOST_ROUNDS; round++) {
        g_autoptr(EtDiagnostics) errors = et_diagnostics_new();
        g_autoptr(EtPlan) plan = et_plan_new(document, errors);
        g_auto(EtInts) doomed = {0};
        bool changed = false;
        for (guint i = 0; !plan && i < errors->len; i++) {
            const EtDiagnostic *error = errors->pdata[i];
            if (!simplify(document, error, &doomed))
                continue;
            et_report(problems, ET_WARNING, error->line,
                      et_ints_has(doomed, error->subject)
                          ? _("%s is left out, as it cannot run: %s")
                          : _("%s is made plain, as it cannot run: %s"),
                      error->where, error->message);
            changed = true;
        }
        et_document_remove(document, doomed);
        if (!changed)
            return;
    }
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return (*(EtDiagnostic *const *)a)->line - (*(EtDiagnostic *const *)b)->line;
}

void et_import_show_notes(EtDocument *document)
{
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE))
        if (!et_text_is_blank(et_document_state(document, handle)->note))
            ((EtMachine *)et_document_edit(document, ET_ROOT))->show_notes = true;
}

EtDocument *et_import_finish(EtDocument *document, EtDiagnostics *own, EtDiagnostics *problems)
{
    if (document && et_diagnostics_first_error(own))
        g_clear_pointer(&document, et_document_free);
    g_ptr_array_sort(own, compare_lines);
    if (problems)
        g_ptr_array_extend_and_steal(problems, own);
    else
        g_ptr_array_unref(own);
    return document;
}
