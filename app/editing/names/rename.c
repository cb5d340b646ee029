#include "editing/names/rename.h"

#include "base/arrays.h"
#include "base/text.h"
#include "editing/names/uses.h"
#include "lang/label.h"
#include "lang/lexer.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
    const EtDocument *document;
    const char *old;
    const char *name;
    EtHandle event; /* whose parameter is being renamed */
    bool readable;  /* it is a variable or a condition */
} Renaming;

static bool refuse_taken(const EtDocument *document, EtHandle holder, EtDiagnostics *problems)
{
    g_autofree char *other = et_document_describe(document, holder);
    return et_fail(problems, 0, _("that name is taken by %s"), other);
}

static bool check_given(const char *name, EtDiagnostics *problems)
{
    return !et_text_is_blank(name) || et_fail(problems, 0, _("a name cannot be empty"));
}

static bool check_identifier(const char *name, EtDiagnostics *problems)
{
    if (!check_given(name, problems))
        return false;
    if (!et_is_identifier(name))
        return et_fail(problems, 0,
                       _("“%s” cannot be written in code: use letters, digits and _, and do not "
                         "start with a digit"),
                       name);
    return !et_is_reserved(name) || et_fail(problems, 0, _("“%s” is a reserved word"), name);
}

static char *spell_event(const EtOccurrence *use, const char *event)
{
    GString *text = g_string_new(NULL);
    if (use->verbatim)
        g_string_append(text, event);
    else if (use->role == ET_ROLE_RAISED)
        et_append_raised_name(text, event);
    else if (use->role == ET_ROLE_SENT && g_strv_contains(et_script_commands, event))
        et_append_quoted(text, event);
    else
        et_append_event_name(text, event);
    return g_string_free(text, FALSE);
}

static char *spell_state(const char *id, bool as_test)
{
    GString *text = g_string_new(as_test ? "in(" : NULL);
    et_append_state_name(text, id);
    return g_string_free(g_string_append(text, as_test ? ")" : ""), FALSE);
}

/* Inside an expression of expect(), a bare name is a state only if it is not one of these. */
static bool is_value(const EtDocument *document, const char *name)
{
    return et_is_reserved(name) || et_document_find(document, ET_KIND_VARIABLE, name) ||
           et_document_find(document, ET_KIND_CONDITION, name);
}

/* Alone in expect(), a name would mean the state that shares it. */
static char *spell_value(const char *name)
{
    return g_strdup_printf("(%s)", name);
}

/* In a draft where two records share a name, its uses stay with the one that keeps it. */
static bool is_sole_holder(const EtDocument *document, EtKind kind, const char *name)
{
    int count = 0;
    ET_EACH (handle, et_document_all(document, kind))
        count += g_strcmp0(*et_record_name(et_document_get(document, handle)), name) == 0;
    return name && count == 1;
}

/* States */

static char *rewrite_state(const EtOccurrence *use, gpointer data)
{
    const Renaming *renaming = data;
    if (et_use_is_event(use)) {
        if (g_strcmp0(et_done_state(use->name), renaming->old) != 0)
            return NULL;
        g_autofree char *event = g_strconcat(ET_DONE_PREFIX, renaming->name, NULL);
        return spell_event(use, event);
    }
    if (use->role == ET_ROLE_STATE && g_str_equal(use->name, renaming->old))
        return spell_state(renaming->name, false);
    if (use->role != ET_ROLE_EXPECTED && use->role != ET_ROLE_EXPECTED_STATE)
        return NULL;
    if (use->role == ET_ROLE_EXPECTED && is_value(renaming->document, use->name))
        return g_str_equal(use->name, renaming->name) ? spell_value(use->name) : NULL;
    if (!g_str_equal(use->name, renaming->old))
        return NULL;
    bool bare = et_is_identifier(renaming->name) && !is_value(renaming->document, renaming->name);
    return spell_state(renaming->name, !bare);
}

static bool rename_state(EtDocument *document, EtHandle handle, const char *name,
                         EtDiagnostics *problems)
{
    g_autofree char *old = g_strdup(et_document_state(document, handle)->id);
    EtHandle holder = et_document_find(document, ET_KIND_STATE, name);
    if (holder)
        return refuse_taken(document, holder, problems);
    g_autofree char *done = g_strconcat(ET_DONE_PREFIX, name, NULL);
    g_auto(EtInts) listeners = et_users_of_event(document, done);
    if (listeners.n > 0)
        return et_fail(problems, 0, _("the event “%s” is in use, and would then mean this state"),
                       done);

    if (is_sole_holder(document, ET_KIND_STATE, old))
        et_uses_rewrite(document, rewrite_state, &(Renaming){document, old, name});
    et_text_set(&((EtState *)et_document_edit(document, handle))->id, name);
    return true;
}

/* Variables, conditions and actions */

static char *rewrite_name(const EtOccurrence *use, gpointer data)
{
    const Renaming *renaming = data;
    bool names_state = use->role == ET_ROLE_EXPECTED &&
                       et_document_find(renaming->document, ET_KIND_STATE, renaming->name);
    if (names_state && g_str_equal(use->name, renaming->name))
        return spell_state(use->name, true);
    if (!g_str_equal(use->name, renaming->old))
        return NULL;
    if (use->role == ET_ROLE_EXPECTED && renaming->readable)
        return names_state ? spell_value(renaming->name) : g_strdup(renaming->name);
    return use->role == ET_ROLE_NAME ? g_strdup(renaming->name) : NULL;
}

static EtHandle event_with_parameter(const EtDocument *document, const char *name)
{
    ET_EACH (event, et_document_all(document, ET_KIND_EVENT))
        if (et_find_parameter(et_document_declaration(document, event), name) >= 0)
            return event;
    return ET_NONE;
}

static bool rename_declaration(EtDocument *document, EtHandle handle, const char *name,
                               EtDiagnostics *problems)
{
    g_autofree char *old = g_strdup(et_document_declaration(document, handle)->name);
    if (!check_identifier(name, problems))
        return false;
    if (et_find_named(document, name))
        return refuse_taken(document, et_find_named(document, name), problems);
    if (event_with_parameter(document, name)) {
        g_autofree char *event =
            et_document_describe(document, event_with_parameter(document, name));
        return et_fail(problems, 0, _("that name is taken by a parameter of %s"), event);
    }
    et_text_set(&((EtDeclaration *)et_document_edit(document, handle))->name, name);
    if (old && !et_is_reserved(old) && !et_find_named(document, old))
        et_uses_rewrite(document, rewrite_name,
                        &(Renaming){document, old, name, .readable = is_value(document, name)});
    return true;
}

/* Events */

/* The event's name afterwards, or NULL if it stays. */
static char *renamed_event(const Renaming *renaming, const char *event)
{
    gsize length = strlen(renaming->old);
    if (et_event_is_built_in(event) || strncmp(event, renaming->old, length) != 0 ||
        (event[length] != '\0' && event[length] != '.'))
        return NULL;
    return g_strconcat(renaming->name, event + length, NULL);
}

static char *rewrite_event(const EtOccurrence *use, gpointer data)
{
    g_autofree char *event = et_use_is_event(use) ? renamed_event(data, use->name) : NULL;
    return event ? spell_event(use, event) : NULL;
}

static bool check_hearing(const Renaming *renaming, const char *listener, const char *event,
                          EtDiagnostics *problems)
{
    g_autofree char *new_listener = renamed_event(renaming, listener);
    g_autofree char *new_event = renamed_event(renaming, event);
    const char *shown_listener = new_listener ? new_listener : listener;
    const char *shown_event = new_event ? new_event : event;
    bool hears = et_listener_hears(shown_listener, shown_event);
    return hears == et_listener_hears(listener, event) ||
           et_fail(problems, 0,
                   hears ? _("transitions on “%s” would begin to hear “%s”")
                         : _("transitions on “%s” would no longer hear “%s”"),
                   shown_listener, shown_event);
}

/* One event whose name changes must stay apart from, and be heard by, just what it was before. */
static bool check_moved_event(const Renaming *renaming, GHashTable *all, const char *event,
                              const char *moved, EtDiagnostics *problems)
{
    g_autofree char *moves_away = renamed_event(renaming, moved);
    if (et_event_is_built_in(moved))
        return et_fail(problems, 0, _("“%s” has a meaning of its own"), moved);
    if (g_hash_table_contains(all, moved) && !moves_away)
        return et_fail(problems, 0, _("there is already an event “%s”"), moved);
    bool listens = g_hash_table_lookup(all, event);
    GHashTableIter each;
    g_hash_table_iter_init(&each, all);
    for (gpointer other, other_listens; g_hash_table_iter_next(&each, &other, &other_listens);) {
        if (listens && !check_hearing(renaming, event, other, problems))
            return false;
        if (other_listens && !check_hearing(renaming, other, event, problems))
            return false;
    }
    return true;
}

static bool check_event_renaming(const Renaming *renaming, EtDiagnostics *problems)
{
    g_autoptr(GArray) uses = et_uses(renaming->document);
    g_auto(GStrv) done = et_done_events(renaming->document);
    /* Each event, to whether a transition is on it. */
    g_autoptr(GHashTable) all = g_hash_table_new(g_str_hash, g_str_equal);
    ET_EACH_IN (const EtOccurrence, use, uses)
        if (et_use_is_event(use) && !g_hash_table_lookup(all, use->name))
            g_hash_table_insert(all, use->name, GINT_TO_POINTER(use->role == ET_ROLE_LISTENER));
    for (int i = 0; done[i]; i++)
        g_hash_table_insert(all, done[i], g_hash_table_lookup(all, done[i]));
    GHashTableIter each;
    g_hash_table_iter_init(&each, all);
    for (gpointer event; g_hash_table_iter_next(&each, &event, NULL);) {
        g_autofree char *moved = renamed_event(renaming, event);
        if (moved && !check_moved_event(renaming, all, event, moved, problems))
            return false;
    }
    return true;
}

bool et_rename_event(EtDocument *document, const char *old, const char *name,
                     EtDiagnostics *problems)
{
    if (!check_given(name, problems))
        return false;
    if (g_str_equal(old, name))
        return true;
    if (et_event_is_built_in(old))
        return et_fail(problems, 0, _("“%s” has a meaning of its own"), old);
    if (g_str_has_suffix(name, ".") || g_str_has_suffix(name, "*") || g_str_has_suffix(old, ".") ||
        g_str_has_suffix(old, "*"))
        return et_fail(problems, 0, _("a name that ends in “.” or “*” stands for several events"));
    /* `old` may be the very text that is replaced. */
    g_autofree char *kept = g_strdup(old);
    Renaming renaming = {document, kept, name};
    if (!check_event_renaming(&renaming, problems))
        return false;
    et_uses_rewrite(document, rewrite_event, &renaming);
    return true;
}

/* Parameters */

static char *rewrite_parameter(const EtOccurrence *use, gpointer data)
{
    const Renaming *renaming = data;
    if (use->role != ET_ROLE_NAME || !g_str_equal(use->name, renaming->old))
        return NULL;
    const EtDeclaration *event = et_sole_event(renaming->document, use->subject);
    return event && event->record.handle == renaming->event ? g_strdup(renaming->name) : NULL;
}

bool et_rename_parameter(EtDocument *document, EtHandle declaration, int position, const char *name,
                         EtDiagnostics *problems)
{
    const EtDeclaration *record = et_document_declaration(document, declaration);
    g_autofree char *old = g_strdup(et_declaration_param(record, position)->name);
    if (g_strcmp0(old, name) == 0)
        return true;
    if (!check_identifier(name, problems))
        return false;
    if (et_find_parameter(record, name) >= 0)
        return et_fail(problems, 0, _("there is already a parameter “%s”"), name);
    if (record->record.kind == ET_KIND_EVENT && et_find_named(document, name))
        return refuse_taken(document, et_find_named(document, name), problems);

    EtDeclaration *edited = et_document_edit(document, declaration);
    et_text_set(&g_array_index(edited->params, EtParameter, position).name, name);
    if (old && !et_is_reserved(old) && et_find_parameter(edited, old) < 0)
        et_uses_rewrite(document, rewrite_parameter, &(Renaming){document, old, name, declaration});
    return true;
}

bool et_rename(EtDocument *document, EtHandle handle, const char *name, EtDiagnostics *problems)
{
    const EtRecord *record = et_document_get(document, handle);
    g_return_val_if_fail(
        record && record->kind != ET_KIND_TRANSITION && record->kind != ET_KIND_NOTE, false);
    const char *old = *et_record_name(record);
    if (!check_given(name, problems))
        return false;
    if (g_strcmp0(old, name) == 0)
        return true;
    if (record->kind == ET_KIND_STATE)
        return rename_state(document, handle, name, problems);
    if (record->kind >= ET_KIND_VARIABLE && record->kind <= ET_KIND_ACTION)
        return rename_declaration(document, handle, name, problems);
    if (record->kind == ET_KIND_EVENT && is_sole_holder(document, ET_KIND_EVENT, old))
        return et_rename_event(document, old, name, problems);
    if (handle != ET_ROOT && et_document_find(document, record->kind, name))
        return refuse_taken(document, et_document_find(document, record->kind, name), problems);
    et_text_set(et_record_name(et_document_edit(document, handle)), name);
    return true;
}
