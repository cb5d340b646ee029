#include "panels/inspector-forms.h"

#include "editing/commands/field-text.h"
#include "editing/names/declare.h"
#include "editing/names/uses.h"
#include "editing/structure/structure.h"
#include "panels/titles.h"
#include "widgets/controls.h"
#include "widgets/text-field.h"

#include <glib/gi18n-lib.h>

enum {
    ALL_CHOICES = 0xFFFF,
};

/* Lists of links */

static EtInts own_transitions(EtForm *form, const EtDocument *document)
{
    return et_ints_copy(et_document_owned(document, et_form_subject(form), ET_KIND_TRANSITION));
}

static EtInts own_variables(EtForm *form, const EtDocument *document)
{
    return et_ints_copy(et_document_owned(document, et_form_subject(form), ET_KIND_VARIABLE));
}

static EtInts arrivals(EtForm *form, const EtDocument *document)
{
    EtInts found = {0};
    EtInts transitions = et_document_all(document, ET_KIND_TRANSITION);
    ET_EACH (transition, transitions)
        if (et_ints_has(et_document_transition(document, transition)->to.states,
                        et_form_subject(form)))
            et_ints_add(&found, transition);
    return found;
}

static EtInts users(EtForm *form, const EtDocument *document)
{
    return et_users_of(document, et_form_subject(form));
}

static const char *shown_event(EtForm *form)
{
    return et_text_field_event(g_object_get_data(G_OBJECT(form), "event-field"));
}

static EtInts event_users(EtForm *form, const EtDocument *document)
{
    return et_users_of_event(document, shown_event(form));
}

static EtInts selected(EtForm *form, const EtDocument *document)
{
    return et_ints_copy(et_editor_selection(et_form_editor(form)));
}

/* What buttons do */

static EtHandle add_transition(EtForm *form, EtDocument *document, int unused)
{
    return et_connect(document, et_form_subject(form), ET_NONE);
}

static EtHandle add_variable(EtForm *form, EtDocument *document, int unused)
{
    return et_declare_new(document, ET_KIND_VARIABLE, et_form_subject(form));
}

static EtHandle make_initial(EtForm *form, EtDocument *document, int unused)
{
    et_mark_initial(document, et_form_subject(form));
    return ET_NONE;
}

static void append_parameter(EtDocument *document, EtDeclaration *declaration)
{
    g_autofree char *name = g_strdup("value");
    for (int number = 2; et_find_parameter(declaration, name) >= 0 || et_find_named(document, name);
         number++) {
        g_free(name);
        name = g_strdup_printf("value%d", number);
    }
    et_declaration_add_param(declaration, name, ET_TYPE_INT);
}

static EtHandle add_parameter(EtForm *form, EtDocument *document, int unused)
{
    append_parameter(document, et_document_edit(document, et_form_subject(form)));
    return ET_NONE;
}

static EtHandle remove_parameter(EtForm *form, EtDocument *document, int position)
{
    EtDeclaration *declaration = et_document_edit(document, et_form_subject(form));
    if (position < et_declaration_n_params(declaration))
        g_array_remove_index(declaration->params, (guint)position);
    return ET_NONE;
}

static EtHandle declare_event(EtForm *form, EtDocument *document, int with_parameter)
{
    EtDeclaration *event = et_document_declare(document, ET_KIND_EVENT, shown_event(form), NULL);
    if (with_parameter)
        append_parameter(document, event);
    return event->record.handle;
}

static EtHandle delete_selection(EtForm *form, EtDocument *document, int unused)
{
    g_auto(EtInts) doomed = selected(form, document);
    if (et_ints_has(doomed, ET_ROOT))
        et_ints_remove_at(&doomed, et_ints_find(doomed, ET_ROOT));
    et_document_remove(document, doomed);
    return ET_NONE;
}

/* The forms */

static void add_button(EtForm *form, const char *title, EtFormEdit edit, int argument)
{
    GtkWidget *button = et_form_button(form, NULL, title, edit, argument);
    gtk_button_set_has_frame(GTK_BUTTON(button), FALSE);
    et_form_add(form, NULL, button);
}

/* What is seldom needed waits under More until it holds something. */
static void add_rare_text(EtForm *form, const char *key, const char *title, const char *hint)
{
    g_autofree char *text =
        et_field_text_get(et_editor_document(et_form_editor(form)), et_form_subject(form), key);
    et_form_put_under_more(form, !text || !*text);
    et_form_add_text(form, key, title, hint);
    et_form_put_under_more(form, true);
}

static void add_symbol(EtForm *form)
{
    add_rare_text(form, "symbol", _("Name in generated code"), _("automatic"));
}

static void add_note(EtForm *form)
{
    add_rare_text(form, "note", _("Note"), NULL);
}

static void add_rare_code(EtForm *form, EtMoment moment)
{
    add_rare_text(form, et_moment_names[moment], et_moment_title(moment), NULL);
}

static void fill_machine(EtForm *form, const EtDocument *document)
{
    et_form_add_text(form, "name", _("Name"), NULL);
    et_form_add_text(form, "initial", _("Starts in"), _("the first state"));
    et_form_add_text(form, "note", _("Note"), NULL);
    et_form_put_under_more(form, true);
    et_form_add_choice(form, "arrows", _("Arrows"), et_arrow_style_names, ALL_CHOICES);
    et_form_add_flag(form, "show_notes", _("Show states’ notes"));
    et_form_add_text(form, "prefix", _("Prefix of generated names"), _("the machine's name"));
    if (et_traits(document)->has_code) {
        add_rare_code(form, ET_ON_INITIAL);
        et_form_add_choice(form, "clock", _("Time moves with"), et_frame_names, ALL_CHOICES);
        et_form_add_text(form, "stack_depth", _("Stack depth"), "8");
        et_form_add_text(form, "queue_size", _("Queue size"), "16");
    } else {
        /* An automaton cannot run, so it can only be turned into a statechart. */
        et_form_add_choice(form, "kind", _("Kind"), et_machine_kind_names, ALL_CHOICES);
    }
}

static guint allowed_state_types(const EtDocument *document, EtHandle state)
{
    guint allowed = 0;
    for (guint type = 0; et_state_type_names[type]; type++)
        allowed |= (guint)et_can_set_state_type(document, state, type) << type;
    return allowed;
}

/* A field that does not apply is still shown while it holds something, so that it can be cleared.
 */
static guint shown_moments(const EtDocument *document, const EtState *state)
{
    guint shown = 0;
    if (et_traits(document)->has_code && !et_state_is_history(state))
        shown = 1 << ET_ON_ENTRY | 1 << ET_ON_EXIT;
    if (shown && state->type <= ET_STATE_PARALLEL)
        shown |= 1 << ET_ON_RESUME | 1 << ET_ON_UPDATE | 1 << ET_ON_FIXED_UPDATE;
    bool is_parent = et_document_owned(document, state->record.handle, ET_KIND_STATE).n > 0;
    if ((is_parent && state->type == ET_STATE_NORMAL) || state->initial.states.n > 0 ||
        state->initial.missing)
        shown |= 1 << ET_ON_INITIAL;
    for (guint moment = 0; moment < ET_N_MOMENTS; moment++)
        shown |= (guint)(state->code[moment] != NULL) << moment;
    return shown;
}

static bool offers_initial(const EtDocument *document, const EtState *state)
{
    return et_document_state(document, state->record.owner)->type != ET_STATE_PARALLEL &&
           !et_is_initial(document, state->record.handle);
}

static void add_moments(EtForm *form, guint moments)
{
    for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++) {
        if (!(moments & 1U << moment))
            continue;
        et_form_put_under_more(form, false);
        if (moment == ET_ON_INITIAL)
            et_form_add_text(form, "initial", _("Starts in"), _("its first state"));
        if (moment == ET_ON_ENTRY || moment == ET_ON_EXIT)
            et_form_add_text(form, et_moment_names[moment], et_moment_title(moment), NULL);
        else
            add_rare_code(form, moment);
    }
}

static void fill_state(EtForm *form, const EtDocument *document, const EtState *state)
{
    EtHandle handle = state->record.handle;
    et_form_add_text(form, "id", _("Name"), NULL);
    et_form_add_choice(form, "type", _("Type"), et_state_type_names,
                       allowed_state_types(document, handle));
    if (et_traits(document)->reads_words || state->accepting)
        et_form_add_flag(form, "accepting", _("Accepting"));
    add_moments(form, shown_moments(document, state));
    add_note(form);
    add_rare_text(form, "name", _("Drawn as"), _("its name"));
    add_symbol(form);
    et_form_put_under_more(form, false);
    if (offers_initial(document, state))
        add_button(form, _("Make Initial"), make_initial, 0);
    et_form_add_links(
        form, _("Transitions, in the order tried"), own_transitions,
        et_form_button(form, "list-add-symbolic", _("Add a Transition"), add_transition, 0));
    et_form_put_under_more(form, et_document_owned(document, handle, ET_KIND_VARIABLE).n == 0);
    if (et_traits(document)->has_code)
        et_form_add_links(
            form, _("Its own variables"), own_variables,
            et_form_button(form, "list-add-symbolic", _("Add an Own Variable"), add_variable, 0));
    et_form_put_under_more(form, true);
    et_form_add_links(form, _("Entered by"), arrivals, NULL);
    et_form_add_colors(form);
    if (et_traits(document)->nests)
        et_form_add_text(form, "parent", _("Inside"), _("the machine"));
}

static void add_part(EtForm *form, const char *key, const char *hint)
{
    et_form_add_text(form, key, et_transition_part_title(key), hint);
}

static bool leaves_by_chance(const EtDocument *document, EtHandle state)
{
    EtInts transitions = et_document_owned(document, state, ET_KIND_TRANSITION);
    ET_EACH (transition, transitions)
        if (et_document_transition(document, transition)->weight != ET_UNSET)
            return true;
    return false;
}

static void fill_transition(EtForm *form, const EtDocument *document,
                            const EtTransition *transition)
{
    add_part(form, "trigger", _("none: at once"));
    add_part(form, "guard", _("always"));
    add_part(form, "do", NULL);
    add_part(form, "to", _("stays"));
    et_form_put_under_more(form, transition->mode == ET_MODE_EXTERNAL);
    et_form_add_choice(form, "mode", _("Mode"), et_mode_names, ALL_CHOICES);
    et_form_put_under_more(form, true);
    add_part(form, "from", NULL);
    et_form_begin_row(form);
    add_part(form, "priority", NULL);
    et_form_add_order_buttons(form, "");
    et_form_end_row(form);
    et_form_put_under_more(form, !leaves_by_chance(document, transition->record.owner));
    et_form_add_text(form, "weight", _("Weight, for chance"), _("none"));
    add_note(form);
    et_form_add_text(form, "id", _("Identifier, for tools"), _("none"));
}

static void add_type_choice(EtForm *form, const char *key, const char *title,
                            const EtDeclaration *declaration, const EtType *current)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const EtType *const *type = et_types; *type; type++)
        if (*type == current || et_declaration_allows(declaration, *type))
            g_ptr_array_add(names, (gpointer)(*type)->name);
    et_form_add_choice(form, key, title, (const char *const *)names->pdata, ALL_CHOICES);
}

static void add_parameters(EtForm *form, const EtDeclaration *declaration)
{
    for (int i = 0; i < et_declaration_n_params(declaration); i++) {
        g_autofree char *name = g_strdup_printf("param.%d.name", i);
        g_autofree char *type = g_strdup_printf("param.%d.type", i);
        et_form_begin_row(form);
        et_form_add_text(form, name, i ? NULL : _("Parameters"), _("Parameter"));
        add_type_choice(form, type, i ? NULL : _("Type"), declaration,
                        et_declaration_param(declaration, i)->type);
        et_form_add(form, i ? NULL : "",
                    et_form_button(form, "user-trash-symbolic", _("Remove the Parameter"),
                                   remove_parameter, i));
        et_form_end_row(form);
    }
    add_button(form, _("Add a Parameter"), add_parameter, 0);
}

static void fill_declaration(EtForm *form, const EtDeclaration *declaration)
{
    EtKind kind = declaration->record.kind;
    et_form_add_text(form, "name", _("Name"), NULL);
    if (kind == ET_KIND_VARIABLE || kind == ET_KIND_CONDITION)
        add_type_choice(form, "type", _("Type"), declaration, declaration->type);
    if (kind == ET_KIND_VARIABLE) {
        et_form_add_text(form, "initial", _("First value"), _("zero or false"));
        et_form_add_flag(form, "const", _("Constant"));
        add_rare_text(form, "parent", _("Belongs to"), _("the machine"));
    } else if (kind != ET_KIND_CONDITION) {
        add_parameters(form, declaration);
    }
    add_note(form);
    add_symbol(form);
    et_form_put_under_more(form, false);
    et_form_add_links(form, _("Used by"), users, NULL);
}

static void add_delete(EtForm *form)
{
    et_form_add_to_heading(
        form, et_form_button(form, "user-trash-symbolic", _("Delete"), delete_selection, 0));
}

static EtForm *event_form(EtEditor *editor, const char *event)
{
    EtForm *form = et_form_new(editor, ET_NONE, et_kind_title(ET_KIND_EVENT));
    GtkWidget *field = et_text_field_new_for_event(editor, event, _("Name"));
    g_object_set_data(G_OBJECT(form), "event-field", field);
    et_form_add(form, _("Name"), field);
    add_button(form, _("Add a Parameter"), declare_event, true);
    add_button(form, _("Give It a Note or a Symbol"), declare_event, false);
    et_form_add_links(form, _("Used by"), event_users, NULL);
    return form;
}

static EtForm *several_form(EtEditor *editor)
{
    EtForm *form = et_form_new(editor, ET_NONE, _("Selection"));
    et_form_add_links(form, NULL, selected, NULL);
    et_form_add_colors(form);
    add_delete(form);
    return form;
}

static EtForm *record_form(EtEditor *editor, const EtRecord *record)
{
    const EtDocument *document = et_editor_document(editor);
    EtForm *form = et_form_new(editor, record->handle, et_kind_title(record->kind));
    switch (record->kind) {
    case ET_KIND_MACHINE:
        fill_machine(form, document);
        return form;
    case ET_KIND_STATE:
        fill_state(form, document, (const EtState *)record);
        break;
    case ET_KIND_TRANSITION:
        fill_transition(form, document, (const EtTransition *)record);
        break;
    case ET_KIND_SCENARIO:
        et_form_add_text(form, "name", _("Name"), NULL);
        et_form_add_text(form, "inputs", _("Inputs"), NULL);
        break;
    case ET_KIND_NOTE:
        et_form_add_text(form, "text", _("Text"), NULL);
        break;
    default:
        fill_declaration(form, (const EtDeclaration *)record);
        break;
    }
    add_delete(form);
    return form;
}

/* NULL if several are selected. */
static const EtRecord *subject_of(EtEditor *editor)
{
    EtInts selection = et_editor_selection(editor);
    return selection.n > 1 ? NULL
                           : et_document_get(et_editor_document(editor),
                                             selection.n ? selection.at[0] : ET_ROOT);
}

EtForm *et_form_for_selection(EtEditor *editor, const char *event)
{
    const EtRecord *record = subject_of(editor);
    EtForm *form = NULL;
    if (event)
        form = event_form(editor, event);
    else
        form = record ? record_form(editor, record) : several_form(editor);
    et_form_update(form);
    return form;
}

char *et_form_shape(EtEditor *editor, const char *event)
{
    const EtDocument *document = et_editor_document(editor);
    const EtRecord *record = subject_of(editor);
    if (event || !record)
        return g_strconcat(event ? "event " : "several", event, NULL);
    GString *shape = g_string_new(NULL);
    g_string_printf(shape, "%d %d %d", record->handle, record->kind,
                    et_document_machine(document)->kind);
    const EtState *state = (const EtState *)record;
    if (record->kind == ET_KIND_STATE)
        g_string_append_printf(shape, " %u %u %d", shown_moments(document, state),
                               allowed_state_types(document, record->handle),
                               offers_initial(document, state));
    else if (record->kind == ET_KIND_ACTION || record->kind == ET_KIND_EVENT)
        g_string_append_printf(shape, " %d",
                               et_declaration_n_params((const EtDeclaration *)record));
    return g_string_free(shape, FALSE);
}
