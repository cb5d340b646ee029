#include "editing/commands/field-text.h"

#include "base/text.h"
#include "editing/commands/typed.h"
#include "editing/names/declare.h"
#include "editing/names/rename.h"
#include "editing/structure/fallback.h"
#include "editing/structure/structure.h"
#include "lang/label.h"
#include "lang/lexer.h"
#include "model/fields.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct {
    EtDocument *document;
    const EtRecord *record;
    const char *text;
    EtDiagnostics *problems;
} Change;

static const EtType *type_named(const char *name)
{
    const EtType *type = et_type_named(name);
    return type ? type : ET_TYPE_BOOL;
}

/* The N of "param.N.…", or -1. */
static int parameter_position(const EtRecord *record, const char *key)
{
    if (!g_str_has_prefix(key, "param."))
        return -1;
    int position = (int)g_ascii_strtoll(key + strlen("param."), NULL, 10);
    return position < et_declaration_n_params((const EtDeclaration *)record) ? position : -1;
}

static int priority_of(const EtDocument *document, const EtRecord *record)
{
    if (!record->owner)
        return 1;
    return et_ints_find(et_document_owned(document, record->owner, record->kind), record->handle) +
           1;
}

/* Reading */

static void append_id(GString *out, const char *id)
{
    if (out->len > 0)
        g_string_append(out, ", ");
    if (id && (strpbrk(id, ",\"\n") || g_ascii_isspace(*id) || g_str_has_suffix(id, " ")))
        et_append_quoted(out, id);
    else if (id)
        g_string_append(out, id);
}

static char *targets_text(const EtDocument *document, const EtTargets *targets)
{
    GString *text = g_string_new(NULL);
    ET_EACH (state, targets->states)
        append_id(text, et_document_state(document, state)->id);
    for (int i = 0; targets->missing && targets->missing[i]; i++)
        append_id(text, targets->missing[i]);
    return g_string_free(text, FALSE);
}

static char *owner_text(const EtDocument *document, const EtRecord *record)
{
    const EtState *owner = et_document_state(document, record->owner);
    GString *text = g_string_new(NULL);
    append_id(text, owner ? owner->id : ((const EtTransition *)record)->missing_source);
    return g_string_free(text, FALSE);
}

static char *trigger_text(const EtTransition *transition)
{
    EtLabel parts = {transition->on, transition->after};
    return transition->draft ? g_strdup(transition->draft) : et_label_format(&parts);
}

static char *field_text(const EtDocument *document, const EtRecord *record, const EtField *field)
{
    switch (field->type) {
    case ET_FIELD_TEXT:
    case ET_FIELD_LINES:
    case ET_FIELD_LITERAL:
        return g_strdup(ET_FIELD_AT(char *, record, field));
    case ET_FIELD_TARGETS:
        return targets_text(document, &ET_FIELD_AT(EtTargets, record, field));
    case ET_FIELD_FLAG:
        return ET_FIELD_AT(bool, record, field) ? g_strdup("true") : NULL;
    case ET_FIELD_WHOLE:
        return ET_FIELD_AT(int, record, field) == ET_UNSET
                   ? NULL
                   : g_strdup_printf("%d", ET_FIELD_AT(int, record, field));
    case ET_FIELD_CHOICE:
        return g_strdup(field->words[ET_FIELD_AT(int, record, field)]);
    case ET_FIELD_TYPE:
        return g_strdup(ET_FIELD_AT(const EtType *, record, field)->name);
    default:
        return NULL;
    }
}

static char *text_of_key(const EtDocument *document, const EtRecord *record, const char *key)
{
    int position = parameter_position(record, key);
    if (position >= 0) {
        const EtParameter *parameter =
            et_declaration_param((const EtDeclaration *)record, position);
        return g_strdup(g_str_has_suffix(key, "name") ? parameter->name : parameter->type->name);
    }
    if (g_str_equal(key, "label"))
        return et_document_label(document, record->handle);
    if (g_str_equal(key, "trigger"))
        return trigger_text((const EtTransition *)record);
    if (g_str_equal(key, "priority"))
        return g_strdup_printf("%d", priority_of(document, record));
    if (g_str_equal(key, "from") || g_str_equal(key, "parent"))
        return owner_text(document, record);
    const EtField *field = et_field_find(et_fields_of(record->kind), key);
    return field ? field_text(document, record, field) : NULL;
}

char *et_field_text_get(const EtDocument *document, EtHandle handle, const char *key)
{
    const EtRecord *record = et_document_get(document, handle);
    char *text = record ? text_of_key(document, record, key) : NULL;
    return text ? text : g_strdup("");
}

/* Writing */

static gpointer edited(const Change *change)
{
    return et_document_edit(change->document, change->record->handle);
}

static bool add_state_named(const Change *change, const char *id, int start, int end,
                            EtInts *states)
{
    EtHandle state = et_document_find(change->document, ET_KIND_STATE, id);
    if (state) {
        et_ints_add_once(states, state);
        return true;
    }
    EtNearest nearest = {id};
    ET_EACH (other, et_document_all(change->document, ET_KIND_STATE))
        if (et_document_state(change->document, other)->id)
            et_nearest_offer(&nearest, et_document_state(change->document, other)->id);
    et_diagnostic_suggest(
        et_report_span(change->problems, start, end, _("there is no state “%s”"), id),
        nearest.best);
    return false;
}

static bool read_states(const Change *change, EtInts *states)
{
    const char *text = change->text;
    if (et_document_find(change->document, ET_KIND_STATE, text))
        return add_state_named(change, text, 0, 0, states);
    for (int at = 0; text[at += (int)strspn(text + at, ", ")];) {
        EtToken token = et_lex(text, at, NULL);
        if (token.kind != ET_TOKEN_STRING)
            token = (EtToken){ET_TOKEN_NAME, at, at + (int)strcspn(text + at, ",")};
        g_autofree char *id = et_token_text(text, token);
        if (token.kind == ET_TOKEN_NAME)
            g_strchomp(id);
        if (!add_state_named(change, id, token.start, token.end, states))
            return false;
        at = token.end;
    }
    return true;
}

static bool set_targets(const Change *change)
{
    g_auto(EtInts) states = {0};
    if (!read_states(change, &states))
        return false;
    EtHandle handle = change->record->handle;
    if (change->record->kind == ET_KIND_TRANSITION) {
        et_set_target(change->document, handle, states.n ? states.at[0] : ET_NONE);
        for (int i = 1; i < states.n; i++)
            et_toggle_target(change->document, handle, states.at[i]);
        return true;
    }
    ET_EACH (state, states)
        if (state == handle || !et_document_is_within(change->document, state, handle))
            return et_fail(change->problems, 0,
                           _("a state can only start in states that are inside it"));
    et_targets_assign(&((EtState *)edited(change))->initial, states);
    return true;
}

static bool set_owner(const Change *change)
{
    g_auto(EtInts) states = {0};
    if (!read_states(change, &states))
        return false;
    const EtRecord *record = change->record;
    EtHandle owner = states.n ? states.at[0] : ET_ROOT;
    if (states.n > 1 || (states.n == 0 && record->kind == ET_KIND_TRANSITION))
        return et_fail(change->problems, 0, _("name one state"));
    if (owner == record->owner)
        return true;
    if (record->kind == ET_KIND_TRANSITION)
        et_set_source(change->document, record->handle, owner);
    else if (record->kind == ET_KIND_VARIABLE)
        et_document_set_owner(change->document, record->handle, owner);
    else if (!et_nest(change->document, record->handle, owner))
        return et_fail(change->problems, 0, _("that state cannot hold this one"));
    return true;
}

static bool read_whole(const Change *change, int *number)
{
    gint64 value = ET_UNSET;
    if (*change->text && !g_ascii_string_to_signed(change->text, 10, 0, G_MAXINT, &value, NULL))
        return et_fail(change->problems, 0, _("give a whole number"));
    *number = (int)value;
    return true;
}

static bool set_priority(const Change *change)
{
    int place = 0;
    if (!read_whole(change, &place))
        return false;
    if (place < 1)
        return et_fail(change->problems, 0, _("the transition that is tried first has priority 1"));
    int steps = place - priority_of(change->document, change->record);
    if (steps != 0 && change->record->owner)
        et_shift_order(change->document, change->record->handle, steps);
    return true;
}

/* A whole label typed here sets the other parts too. */
static bool set_trigger(const Change *change)
{
    g_auto(EtLabel) parts = {0};
    if (et_is_short_label(change->document, change->text)) {
        et_document_set_label(change->document, change->record->handle, change->text);
        return true;
    }
    EtHandle handle = change->record->handle;
    g_autofree char *written = et_typed_label(change->document, handle, change->text);
    if (!et_label_parse(written, &parts, change->problems)) {
        if (change->problems)
            et_typed_locate(change->problems->pdata[change->problems->len - 1], change->text,
                            written);
        return false;
    }
    bool is_else = et_typed_says_else(change->document, change->text);
    EtTransition *transition = edited(change);
    g_clear_pointer(&transition->draft, g_free);
    g_strfreev(transition->on);
    transition->on = g_steal_pointer(&parts.on);
    et_text_set(&transition->after, parts.after);
    if (parts.guard || is_else)
        et_text_set(&transition->guard, parts.guard);
    if (parts.code)
        et_text_set(&transition->code, parts.code);
    et_typed_declare_event(change->document, handle, change->text);
    et_keep_else_last(change->document, handle);
    return true;
}

static void set_guard(const Change *change)
{
    EtHandle handle = change->record->handle;
    EtTransition *transition = edited(change);
    g_auto(EtLabel) bracketed = {0};
    bool has_brackets =
        *change->text == '[' && et_label_parse(change->text, &bracketed, NULL) && !bracketed.code;
    const char *guard = has_brackets ? bracketed.guard : change->text;
    bool is_else = g_strcmp0(guard, "else") == 0;
    const EtTransition *partner = is_else ? et_else_partner(change->document, handle) : NULL;
    if (partner && !transition->on && !transition->after) {
        transition->on = g_strdupv(partner->on);
        transition->after = g_strdup(partner->after);
    }
    et_text_set(&transition->guard, is_else ? NULL : guard);
    et_keep_else_last(change->document, handle);
}

static bool set_text(const Change *change, const EtField *field)
{
    const EtTransition *transition =
        et_document_transition(change->document, change->record->handle);
    bool is_guard = g_str_equal(field->key, "guard");
    bool is_code = g_str_equal(field->key, "do") || g_strv_contains(et_moment_names, field->key);
    if (transition && transition->draft && (is_guard || is_code))
        return et_fail(change->problems, 0, _("mend the mistake in the transition's event first"));
    g_autofree char *text =
        is_code ? et_typed_code(change->document, change->text) : g_strdup(change->text);
    if (is_guard)
        set_guard(change);
    else
        et_text_set(&ET_FIELD_AT(char *, edited(change), field), text);
    return true;
}

static bool set_choice(const Change *change, const EtField *field)
{
    int index = et_word_index(field->words, change->text);
    EtHandle handle = change->record->handle;
    if (index < 0)
        return true;
    if (change->record->kind == ET_KIND_TRANSITION)
        et_set_mode(change->document, handle, index);
    else if (change->record->kind != ET_KIND_STATE)
        ET_FIELD_AT(int, edited(change), field) = index;
    else if (et_can_set_state_type(change->document, handle, index))
        et_set_state_type(change->document, handle, index);
    else
        return et_fail(change->problems, 0,
                       _("a state with others inside it can only be normal or parallel"));
    return true;
}

static bool set_field(const Change *change, const EtField *field)
{
    int number = 0;
    switch (field->type) {
    case ET_FIELD_TARGETS:
        return set_targets(change);
    case ET_FIELD_CHOICE:
        return set_choice(change, field);
    case ET_FIELD_TYPE:
        ET_FIELD_AT(const EtType *, edited(change), field) = type_named(change->text);
        return true;
    case ET_FIELD_FLAG:
        ET_FIELD_AT(bool, edited(change), field) = *change->text != '\0';
        return true;
    case ET_FIELD_WHOLE:
        if (!read_whole(change, &number))
            return false;
        ET_FIELD_AT(int, edited(change), field) = number;
        return true;
    default:
        return set_text(change, field);
    }
}

static bool is_name(EtKind kind, const char *key)
{
    return kind != ET_KIND_TRANSITION && g_str_equal(key, kind == ET_KIND_STATE ? "id" : "name");
}

bool et_field_text_set(EtDocument *document, EtHandle handle, const char *key, const char *text,
                       EtDiagnostics *problems)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    Change change = {document, et_document_get(document, handle), trimmed, problems};
    if (!change.record)
        return true;
    int position = parameter_position(change.record, key);
    if (position >= 0 && g_str_has_suffix(key, "name"))
        return et_rename_parameter(document, handle, position, trimmed, problems);
    if (is_name(change.record->kind, key))
        return et_rename(document, handle, trimmed, problems);
    if (g_str_equal(key, "trigger"))
        return set_trigger(&change);
    if (g_str_equal(key, "priority"))
        return set_priority(&change);
    if (g_str_equal(key, "from") || g_str_equal(key, "parent"))
        return set_owner(&change);
    const EtField *field = et_field_find(et_fields_of(change.record->kind), key);
    if (field)
        return set_field(&change, field);
    if (position >= 0)
        g_array_index(((EtDeclaration *)edited(&change))->params, EtParameter, position).type =
            type_named(trimmed);
    else if (g_str_equal(key, "label"))
        et_type_label(document, change.record->handle, trimmed);
    return true;
}

/* Describing */

bool et_field_text_kind(const EtDocument *document, EtHandle handle, const char *key,
                        EtTextKind *kind)
{
    static const struct {
        const char *key;
        EtTextKind kind;
    } kinds[] = {
        {"label", ET_TEXT_LABEL}, {"trigger", ET_TEXT_TRIGGER}, {"guard", ET_TEXT_EXPRESSION},
        {"do", ET_TEXT_CODE},     {"inputs", ET_TEXT_SCRIPT},   {"from", ET_TEXT_STATES},
        {"to", ET_TEXT_STATES},   {"parent", ET_TEXT_STATES},   {"initial", ET_TEXT_STATES},
    };
    *kind = ET_TEXT_CODE;
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (g_str_equal(key, kinds[i].key)) {
            bool value = g_str_equal(key, "initial") && et_document_declaration(document, handle);
            *kind = value ? ET_TEXT_EXPRESSION : kinds[i].kind;
            return true;
        }
    }
    return g_strv_contains(et_moment_names, key);
}

bool et_field_text_locate(const EtDocument *document, EtHandle handle, const char *key,
                          const EtDiagnostic *problem, int *start, int *end)
{
    static const char *const trigger_fields[] = {"on", "after", "draft_label", NULL};
    if (problem->subject != handle || !problem->field)
        return false;
    const EtTransition *transition = et_document_transition(document, handle);
    bool whole_label = transition && g_str_equal(key, "label");
    bool in_label = g_strv_contains(trigger_fields, problem->field)
                        ? whole_label || (transition && g_str_equal(key, "trigger"))
                        : whole_label && (g_str_equal(problem->field, "guard") ||
                                          g_str_equal(problem->field, "do"));
    int offset = in_label ? et_transition_label_offset(transition, problem->field) : 0;
    *start = problem->start + offset;
    *end = problem->end + offset;
    return in_label || g_str_equal(problem->field, key);
}

static char *transition_summary(const EtDocument *document, const EtTransition *transition)
{
    g_autofree char *source = owner_text(document, &transition->record);
    g_autofree char *targets = targets_text(document, &transition->to);
    g_autofree char *label = et_transition_label(transition);
    GString *text = g_string_new(source);
    if (*targets)
        g_string_append_printf(text, " → %s", targets);
    if (transition->weight != ET_UNSET)
        g_string_append_printf(text, " ×%d", transition->weight);
    if (*label)
        g_string_append_printf(text, ": %s", label);
    return g_string_free(text, FALSE);
}

char *et_record_summary(const EtDocument *document, EtHandle handle)
{
    const EtRecord *record = et_document_get(document, handle);
    const EtDeclaration *declaration = et_document_declaration(document, handle);
    g_autofree char *types = declaration ? et_signature(declaration) : NULL;
    g_autofree char *text = NULL;
    if (declaration)
        text = g_strconcat(declaration->name ? declaration->name : "", types, NULL);
    else if (record && record->kind == ET_KIND_TRANSITION)
        text = transition_summary(document, (const EtTransition *)record);
    else if (record && record->kind == ET_KIND_NOTE)
        text = et_field_text_get(document, handle, "text");
    else
        text = et_field_text_get(document, handle,
                                 record && record->kind == ET_KIND_STATE ? "id" : "name");
    return et_text_one_line(text);
}
