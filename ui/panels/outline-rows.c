#include "panels/outline-rows.h"

#include "base/text.h"
#include "editing/commands/field-text.h"
#include "editing/names/uses.h"
#include "editing/structure/structure.h"
#include "model/outputs.h"
#include "panels/titles.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const EtDocument *document;
    EtFolds *folds;
    const char *search;
    GArray *rows;
} Listing;

static int count_owned(const EtDocument *document, EtHandle state, EtKind kind)
{
    return et_document_owned(document, state, kind).n;
}

bool et_outline_can_open(const EtDocument *document, const EtRow *row)
{
    if (row->role == ET_OUTLINE_HEADING || row->role == ET_OUTLINE_TRANSITIONS)
        return true;
    return row->handle > ET_ROOT && et_document_state(document, row->handle) &&
           count_owned(document, row->handle, ET_KIND_STATE) +
                   count_owned(document, row->handle, ET_KIND_TRANSITION) >
               0;
}

static gpointer fold_key(const EtRow *row)
{
    if (row->role == ET_OUTLINE_TRANSITIONS)
        return GINT_TO_POINTER(-ET_N_KINDS - row->detail);
    return GINT_TO_POINTER(row->role == ET_OUTLINE_HEADING ? -row->detail : row->handle);
}

bool et_outline_is_open(const EtDocument *document, EtFolds *folds, const EtRow *row)
{
    gpointer open = NULL;
    if (g_hash_table_lookup_extended(folds, fold_key(row), NULL, &open))
        return open != NULL;
    return row->role == ET_OUTLINE_HEADING ||
           (row->role == ET_OUTLINE_RECORD &&
            count_owned(document, row->handle, ET_KIND_STATE) > 0);
}

bool et_outline_set_open(const EtDocument *document, EtFolds *folds, const EtRow *row, bool open)
{
    if (!et_outline_can_open(document, row) || et_outline_is_open(document, folds, row) == open)
        return false;
    g_hash_table_insert(folds, fold_key(row), GINT_TO_POINTER(open));
    return true;
}

static bool matches(const Listing *listing, EtHandle handle)
{
    if (!*listing->search)
        return true;
    const EtState *state = et_document_state(listing->document, handle);
    const EtTransition *transition = et_document_transition(listing->document, handle);
    if (state)
        return et_text_matches(state->id, listing->search) ||
               et_text_matches(state->name, listing->search);
    g_autofree char *text = transition ? et_document_label(listing->document, handle)
                                       : et_record_summary(listing->document, handle);
    return et_text_matches(text, listing->search);
}

static void add_record(Listing *listing, EtHandle handle, int depth)
{
    EtRow row = {ET_OUTLINE_RECORD, .depth = *listing->search ? 1 : depth, .handle = handle};
    if (matches(listing, handle))
        g_array_append_val(listing->rows, row);
}

/* A parent is open to show its states, so its transitions have a fold of their own. */
static void add_transitions(Listing *listing, EtHandle state, int depth)
{
    EtInts transitions = et_document_owned(listing->document, state, ET_KIND_TRANSITION);
    if (transitions.n > 0 && count_owned(listing->document, state, ET_KIND_STATE) > 0) {
        EtRow fold = {ET_OUTLINE_TRANSITIONS, state, depth++};
        g_array_append_val(listing->rows, fold);
        if (!et_outline_is_open(listing->document, listing->folds, &fold))
            return;
    }
    ET_EACH (transition, transitions)
        add_record(listing, transition, depth);
}

static bool add_state(const EtState *state, int depth, gpointer data)
{
    Listing *listing = data;
    EtRow row = {ET_OUTLINE_RECORD, .handle = state->record.handle};
    add_record(listing, row.handle, depth);
    if (*listing->search)
        return true;
    if (!et_outline_is_open(listing->document, listing->folds, &row))
        return false;
    add_transitions(listing, row.handle, depth + 1);
    return true;
}

static void add_undeclared_events(Listing *listing)
{
    g_auto(GStrv) events = et_event_names(listing->document);
    for (int i = 0; events[i]; i++)
        if (et_text_matches(events[i], listing->search) &&
            !et_document_find(listing->document, ET_KIND_EVENT, events[i]))
            g_array_append_val(listing->rows, ((EtRow){ET_OUTLINE_EVENT, .depth = 1,
                                                       .name = g_strdup(events[i])}));
}

static void add_section(Listing *listing, EtKind kind)
{
    EtRow heading = {ET_OUTLINE_HEADING, (int)kind};
    g_array_append_val(listing->rows, heading);
    if (!*listing->search && !et_outline_is_open(listing->document, listing->folds, &heading))
        return;
    guint first = listing->rows->len;
    if (kind == ET_KIND_STATE) {
        et_walk_states(listing->document, ET_ROOT, 1, add_state, listing);
    } else {
        EtInts records = et_document_all(listing->document, kind);
        /* Other transitions are listed under their sources. */
        ET_EACH (handle, records)
            if (kind != ET_KIND_TRANSITION || *listing->search ||
                !et_document_get(listing->document, handle)->owner)
                add_record(listing, handle, 1);
    }
    if (kind == ET_KIND_EVENT)
        add_undeclared_events(listing);
    bool optional =
        kind == ET_KIND_TRANSITION || kind == ET_KIND_SCENARIO || kind == ET_KIND_NOTE ||
        (kind != ET_KIND_STATE && kind != ET_KIND_EVENT && !et_traits(listing->document)->has_code);
    if (listing->rows->len == first && (optional || *listing->search))
        g_array_set_size(listing->rows, first - 1);
}

GArray *et_outline_rows(const EtDocument *document, EtFolds *folds, const char *search)
{
    static const EtKind sections[] = {ET_KIND_STATE,     ET_KIND_EVENT,  ET_KIND_VARIABLE,
                                      ET_KIND_CONDITION, ET_KIND_ACTION, ET_KIND_TRANSITION,
                                      ET_KIND_SCENARIO,  ET_KIND_NOTE};
    Listing listing = {document, folds, search, et_row_array_new()};
    if (!*search)
        add_record(&listing, ET_ROOT, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(sections); i++)
        add_section(&listing, sections[i]);
    return listing.rows;
}

static char *count_transitions(const EtDocument *document, EtHandle state)
{
    guint count = (guint)count_owned(document, state, ET_KIND_TRANSITION);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u transition", "%u transitions", count),
                           count);
}

char *et_outline_text(const EtDocument *document, const EtRow *row, bool flat)
{
    if (row->role == ET_OUTLINE_HEADING)
        return g_strdup(et_kind_heading(row->detail));
    if (row->role == ET_OUTLINE_EVENT)
        return et_text_one_line(row->name);
    if (row->role == ET_OUTLINE_TRANSITIONS)
        return count_transitions(document, row->detail);
    const EtTransition *transition = et_document_transition(document, row->handle);
    if (!transition || flat)
        return et_record_summary(document, row->handle);
    g_autofree char *label = et_document_label(document, row->handle);
    g_autofree char *targets = et_field_text_get(document, row->handle, "to");
    g_autoptr(GString) text = g_string_new(*targets ? "→ " : "");
    g_string_append(text, targets);
    if (transition->weight != ET_UNSET)
        g_string_append_printf(text, "%s×%d", text->len ? " " : "", transition->weight);
    if (*label)
        g_string_append_printf(text, "%s%s", text->len ? ": " : "", label);
    return et_text_one_line(text->len ? text->str : "→");
}

const char *et_outline_remark(const EtDocument *document, const EtRow *row)
{
    const EtState *state = et_document_state(document, row->handle);
    const EtTransition *transition = et_document_transition(document, row->handle);
    const EtDeclaration *declaration = et_document_declaration(document, row->handle);
    if (row->handle == ET_ROOT)
        return NULL;
    if (state && state->type != ET_STATE_NORMAL)
        return et_choice_title(et_state_type_names[state->type]);
    if (state)
        return et_is_initial(document, row->handle) ? _("initial") : NULL;
    if (transition && transition->mode != ET_MODE_EXTERNAL)
        return et_choice_title(et_mode_names[transition->mode]);
    if (declaration && declaration->record.owner != ET_ROOT)
        return et_document_state(document, declaration->record.owner)->id;
    return declaration && declaration->constant ? _("constant") : NULL;
}

static void speak_state(GString *speech, const EtDocument *document, const EtState *state)
{
    EtHandle handle = state->record.handle;
    guint children = (guint)count_owned(document, handle, ET_KIND_STATE);
    g_autofree char *transitions = count_transitions(document, handle);
    if (state->accepting)
        g_string_append_printf(speech, ", %s", _("accepting"));
    if (children > 0)
        g_string_append_printf(
            g_string_append(speech, ", "),
            g_dngettext(GETTEXT_PACKAGE, "holds %u state", "holds %u states", children), children);
    if (count_owned(document, handle, ET_KIND_TRANSITION) > 0)
        g_string_append_printf(speech, ", %s", transitions);
    for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++)
        if (state->code[moment])
            g_string_append_printf(speech, ", %s: %s", et_moment_title(moment),
                                   state->code[moment]);
}

char *et_outline_speech(const EtDocument *document, const EtRow *row)
{
    if (row->role == ET_OUTLINE_EVENT)
        return g_strdup_printf(_("event “%s”"), row->name);
    if (!et_document_get(document, row->handle) || row->handle == ET_ROOT)
        return et_outline_text(document, row, false);
    g_autofree char *described = et_document_describe(document, row->handle);
    GString *speech = g_string_new(described);
    const EtTransition *transition = et_document_transition(document, row->handle);
    g_autofree char *label = transition ? et_transition_label(transition) : NULL;
    if (!et_text_is_blank(label))
        g_string_append_printf(speech, ", %s", label);
    if (et_outline_remark(document, row))
        g_string_append_printf(speech, ", %s", et_outline_remark(document, row));
    if (et_document_state(document, row->handle))
        speak_state(speech, document, et_document_state(document, row->handle));
    return g_string_free(speech, FALSE);
}
