#include "editing/commands/commands.h"

#include "base/text.h"
#include "editing/commands/field-text.h"
#include "editing/commands/in-place.h"
#include "editing/names/declare.h"
#include "editing/structure/align.h"
#include "editing/structure/structure.h"

struct EtCommandCall {
    EtDocument *document;
    EtScene *scene;
    EtInts selection;
    const char *word;
};

static bool is_state(const EtDocument *document, EtHandle handle)
{
    return handle != ET_ROOT && et_document_state(document, handle);
}

static guint situation_of_subject(const EtDocument *document, EtHandle subject)
{
    const EtTransition *transition = et_document_transition(document, subject);
    if (transition)
        return ET_ON_TRANSITION | (transition->to.states.n > 0 ? ET_ON_ARROW : 0);
    if (!is_state(document, subject))
        return 0;
    EtHandle parent = et_owner(document, subject);
    return ET_ON_STATE | (et_can_hold_states(document, subject) ? ET_ON_HOLDER : 0) |
           (et_has_children(document, subject) ? ET_ON_PARENT : 0) |
           (parent != ET_ROOT ? ET_ON_CHILD : 0) |
           (et_document_state(document, parent)->type != ET_STATE_PARALLEL ? ET_ON_ALTERNATIVE : 0);
}

EtSituation et_situation(const EtDocument *document, EtInts selection)
{
    static const guint by_boxes[] = {ET_HAS_BOX | ET_HAS_DRAWN, ET_HAS_TWO_BOXES,
                                     ET_HAS_THREE_BOXES};
    guint situation = et_traits(document)->reads_words ? ET_IN_AUTOMATON : ET_IN_STATECHART;
    gsize boxes = 0;
    ET_EACH (handle, selection) {
        if (is_state(document, handle))
            situation |= ET_HAS_STATE;
        if (et_document_transition(document, handle))
            situation |= ET_HAS_DRAWN;
        else if ((is_state(document, handle) || et_document_note(document, handle)) &&
                 boxes < G_N_ELEMENTS(by_boxes))
            situation |= by_boxes[boxes++];
    }
    if (selection.n > 0)
        situation |= situation_of_subject(document, selection.at[selection.n - 1]);
    return (EtSituation)situation;
}

void et_select_group(EtEditor *editor, EtInts handles)
{
    g_auto(EtInts) ordered = {0};
    for (int states = 0; states < 2; states++)
        ET_EACH (handle, handles)
            if (is_state(et_editor_document(editor), handle) == states)
                et_ints_add(&ordered, handle);
    et_editor_select(editor, ordered);
}

/* A declaration chosen in a list is not on the diagram, so the diagram's key leaves it. */
static void delete_drawn(const EtCommandCall *call)
{
    g_auto(EtInts) drawn = {0};
    ET_EACH (handle, call->selection)
        if (et_in_place_main(call->document, handle).kind != ET_IN_PLACE_NONE)
            et_ints_add(&drawn, handle);
    et_document_remove(call->document, drawn);
}

static EtHandle subject_of(const EtCommandCall *call)
{
    return call->selection.at[call->selection.n - 1];
}

static void mark_initial(const EtCommandCall *call)
{
    et_mark_initial(call->document, subject_of(call));
}

static void toggle_accepting(const EtCommandCall *call, EtHandle handle)
{
    ((EtState *)et_document_edit(call->document, handle))->accepting =
        !et_document_state(et_scene_document(call->scene), subject_of(call))->accepting;
}

static void toggle_collapsed(const EtCommandCall *call, EtHandle handle)
{
    et_toggle_collapsed(call->document, handle);
}

static void move_out(const EtCommandCall *call)
{
    g_auto(EtInts) states = et_outermost(call->document, call->selection, ET_KIND_STATE);
    ET_EACH (state, states)
        et_nest(call->document, state, et_owner(call->document, et_owner(call->document, state)));
}

static void move_earlier(const EtCommandCall *call)
{
    et_shift_order(call->document, subject_of(call), -1);
}

static void move_later(const EtCommandCall *call)
{
    et_shift_order(call->document, subject_of(call), 1);
}

static void straighten(const EtCommandCall *call, EtHandle handle)
{
    et_transition_reset_route(et_document_edit(call->document, handle));
}

static void reverse(const EtCommandCall *call, EtHandle handle)
{
    const EtTransition *transition = et_document_transition(call->document, handle);
    if (transition->to.states.n != 1 || transition->record.owner == ET_NONE)
        return;
    EtHandle source = transition->record.owner;
    et_set_source(call->document, handle, transition->to.states.at[0]);
    et_set_target(call->document, handle, source);
}

static void fit_to_contents(const EtCommandCall *call, EtHandle handle)
{
    EtState *state = et_document_edit(call->document, handle);
    state->width = state->height = NAN;
}

static void align(const EtCommandCall *call)
{
    static const char *const words[] = {"left", "centre", "right", "top", "middle", "bottom", NULL};
    if (et_word_index(words, call->word) >= 0)
        et_align(call->scene, call->document, call->selection,
                 (EtAlignment)et_word_index(words, call->word));
}

static void distribute(const EtCommandCall *call)
{
    et_distribute(call->scene, call->document, call->selection,
                  g_strcmp0(call->word, "vertically") == 0);
}

static void declare_all(const EtCommandCall *call)
{
    et_declare_undeclared(call->document, call->selection.n == 1 ? subject_of(call) : ET_NONE);
}

const EtCommand et_commands[] = {
    {"delete", ET_HAS_DRAWN, .run = delete_drawn},
    {"mark-initial", ET_ON_ALTERNATIVE, .run = mark_initial},
    {"toggle-accepting", ET_ON_STATE | ET_IN_AUTOMATON, .each = ET_KIND_STATE, toggle_accepting},
    {"toggle-collapsed", ET_ON_PARENT, .each = ET_KIND_STATE, toggle_collapsed},
    {"state-type", ET_ON_STATE | ET_IN_STATECHART, true, .each = ET_KIND_STATE, .field = "type"},
    {"color", ET_ON_STATE, true, .each = ET_KIND_STATE, .field = "color"},
    {"mode", ET_ON_TRANSITION | ET_IN_STATECHART, true, .each = ET_KIND_TRANSITION,
     .field = "mode"},
    {"move-out", ET_ON_CHILD, .run = move_out},
    {"move-earlier", ET_HAS_DRAWN, .run = move_earlier},
    {"move-later", ET_HAS_DRAWN, .run = move_later},
    {"straighten", ET_HAS_DRAWN, .each = ET_KIND_TRANSITION, straighten},
    {"reverse", ET_ON_ARROW, .each = ET_KIND_TRANSITION, reverse},
    {"remove-target", ET_ON_ARROW | ET_IN_STATECHART, .each = ET_KIND_TRANSITION, .field = "to"},
    {"fit-to-contents", ET_ON_STATE, .each = ET_KIND_STATE, fit_to_contents},
    {"align", ET_HAS_TWO_BOXES, true, align},
    {"distribute", ET_HAS_THREE_BOXES, true, distribute},
    {"declare", ET_IN_STATECHART, .run = declare_all},
    {NULL},
};

bool et_apply_command(EtEditor *editor, EtScene *scene, const char *name, const char *word)
{
    const EtCommand *command = et_commands;
    while (command->name && !g_str_equal(command->name, name))
        command++;
    EtInts selection = et_editor_selection(editor);
    if (!command->name || (command->needs & ~et_situation(et_editor_document(editor), selection)))
        return false;
    EtCommandCall call = {et_editor_begin(editor), scene, selection, word};
    if (command->run)
        command->run(&call);
    ET_EACH (handle, selection) {
        if (command->run || et_document_get(call.document, handle)->kind != command->each)
            continue;
        if (command->run_each)
            command->run_each(&call, handle);
        else
            et_field_text_set(call.document, handle, command->field,
                              command->takes_word && word ? word : "", NULL);
    }
    et_editor_commit(editor);
    return true;
}
