#include "editing/commands/in-place.h"

#include "analysis/check.h"
#include "base/text.h"
#include "editing/commands/field-text.h"
#include "editing/commands/quick-entry.h"
#include "editing/commands/typed.h"
#include "editing/names/rename.h"
#include "editing/structure/structure.h"
#include "lang/label.h"
#include "lang/syntax.h"
#include "model/outputs.h"

#include <string.h>

enum {
    MAX_RECORDS_CHECKED_PER_KEY = 600
};

EtInPlace et_in_place_main(const EtDocument *document, EtHandle handle)
{
    if (handle != ET_ROOT && et_document_state(document, handle))
        return (EtInPlace){ET_IN_PLACE_NAME, handle};
    if (et_document_transition(document, handle))
        return (EtInPlace){ET_IN_PLACE_LABEL, handle};
    return (EtInPlace){et_document_note(document, handle) ? ET_IN_PLACE_NOTE : ET_IN_PLACE_NONE,
                       handle};
}

/* The piece's key in field-text.h, or NULL. */
static const char *key_of(EtInPlace piece)
{
    if (piece.kind == ET_IN_PLACE_CODE)
        return et_moment_names[piece.moment];
    return piece.kind == ET_IN_PLACE_LABEL  ? "label"
           : piece.kind == ET_IN_PLACE_NOTE ? "text"
                                            : NULL;
}

char *et_in_place_text(const EtDocument *document, EtInPlace piece)
{
    if (piece.kind == ET_IN_PLACE_NAME)
        return g_strdup(et_state_title(et_document_state(document, piece.handle)));
    return key_of(piece) ? et_field_text_get(document, piece.handle, key_of(piece)) : g_strdup("");
}

char *et_in_place_written(const EtDocument *document, EtInPlace piece, const char *text)
{
    if (piece.kind == ET_IN_PLACE_LABEL)
        return et_typed_label(document, piece.handle, text);
    return piece.kind == ET_IN_PLACE_CODE ? et_typed_code(document, text) : g_strdup(text);
}

/* States in different parents may show one name, as two regions each have an "Off". */
static bool store_name(EtDocument *document, EtHandle state, const char *name,
                       EtDiagnostics *problems)
{
    if (!*name)
        return true;
    EtHandle namesake = et_document_find(document, ET_KIND_STATE, name);
    bool shown_apart = et_document_state(document, state)->name != NULL;
    if (!shown_apart) {
        shown_apart =
            namesake != ET_NONE && et_owner(document, namesake) != et_owner(document, state);
        g_autofree char *id = shown_apart ? et_unique_id(document, name) : g_strdup(name);
        if (!et_rename(document, state, id, problems))
            return false;
    }
    if (shown_apart)
        et_text_set(&((EtState *)et_document_edit(document, state))->name,
                    namesake == state ? NULL : name);
    return true;
}

bool et_in_place_store(EtDocument *document, EtInPlace piece, const char *text,
                       EtDiagnostics *problems)
{
    g_autofree char *old = et_in_place_text(document, piece);
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    /* A label that an older file holds as a mistake may be understood now. */
    g_autofree char *written = et_in_place_written(document, piece, text);
    if (g_str_equal(old, text) && g_str_equal(old, written))
        return true;
    if (piece.kind == ET_IN_PLACE_NAME)
        return store_name(document, piece.handle, trimmed, problems);
    if (piece.kind == ET_IN_PLACE_DECLARATION)
        return !*trimmed || et_quick_declare(document, piece.handle, text, problems) != ET_NONE;
    if (piece.kind == ET_IN_PLACE_NOTE && !*trimmed)
        et_document_remove_one(document, piece.handle);
    else if (key_of(piece))
        et_field_text_set(document, piece.handle, key_of(piece), trimmed, NULL);
    return true;
}

static const EtDiagnostic *shifted(const EtDiagnostic *mistake, int offset)
{
    EtDiagnostic *own = (EtDiagnostic *)mistake;
    if (own && own->end > own->start) {
        own->start += offset;
        own->end += offset;
    }
    return own;
}

static const EtDiagnostic *syntax_mistake(const char *text, bool is_code, int offset,
                                          EtDiagnostics *problems)
{
    if (et_text_is_blank(text))
        return NULL;
    g_autoptr(EtNode) node = et_parse(text, is_code ? NULL : ET_TYPE_BOOL, problems);
    return node ? NULL : shifted(et_diagnostics_first_error(problems), offset);
}

/* The first error about a record, and about one field if that is not NULL. */
static const EtDiagnostic *checked_mistake(const EtDocument *document, EtInPlace piece,
                                           const char *text, const char *field,
                                           EtDiagnostics *problems)
{
    if (et_document_handle_limit(document) > MAX_RECORDS_CHECKED_PER_KEY)
        return NULL;
    g_autoptr(EtDocument) trial = et_document_snapshot(document);
    et_in_place_store(trial, piece, text, NULL);
    et_check_errors(trial, problems);
    for (guint i = 0; i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        if (problem->severity == ET_ERROR && problem->subject == piece.handle &&
            (!field || g_strcmp0(field, problem->field) == 0))
            return problem;
    }
    return NULL;
}

static const EtDiagnostic *label_mistake(const EtDocument *document, EtInPlace piece,
                                         const char *typed, const char *text,
                                         EtDiagnostics *problems)
{
    g_auto(EtLabel) label = {0};
    if (et_is_short_label(document, text))
        return NULL;
    if (!et_label_parse(text, &label, problems))
        return et_diagnostics_first_error(problems);
    const struct {
        const char *field, *text;
        int at;
    } parts[] = {{"after", label.after, label.after_at},
                 {"guard", label.guard, label.guard_at},
                 {"do", label.code, label.code_at}};
    const EtDiagnostic *mistake = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(parts) && !mistake; i++)
        mistake = syntax_mistake(parts[i].text, parts[i].text == label.code, parts[i].at, problems);
    if (mistake)
        return mistake;
    mistake = checked_mistake(document, piece, typed, NULL, problems);
    for (gsize i = 0; i < G_N_ELEMENTS(parts) && mistake; i++)
        if (g_strcmp0(mistake->field, parts[i].field) == 0)
            return shifted(mistake, parts[i].at);
    return mistake;
}

static const EtDiagnostic *written_mistake(const EtDocument *document, EtInPlace piece,
                                           const char *typed, const char *text,
                                           EtDiagnostics *problems)
{
    if (piece.kind == ET_IN_PLACE_LABEL)
        return label_mistake(document, piece, typed, text, problems);
    if (piece.kind != ET_IN_PLACE_CODE)
        return NULL;
    const EtDiagnostic *mistake = syntax_mistake(text, true, 0, problems);
    if (mistake)
        return mistake;
    return shifted(checked_mistake(document, piece, text, et_moment_names[piece.moment], problems),
                   (int)strspn(text, " \t\n"));
}

const EtDiagnostic *et_in_place_mistake(const EtDocument *document, EtInPlace piece,
                                        const char *text, EtDiagnostics *problems)
{
    g_autofree char *written = et_in_place_written(document, piece, text);
    const EtDiagnostic *mistake = written_mistake(document, piece, text, written, problems);
    if (mistake)
        et_typed_locate((EtDiagnostic *)mistake, text, written);
    return mistake;
}
