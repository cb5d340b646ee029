/* What the keys, the menus and the buttons do. */

#include "canvas/canvas-private.h"

#include "canvas/quick-entry-bar.h"
#include "editing/clipboard.h"
#include "editing/commands/commands.h"
#include "editing/commands/field-text.h"
#include "editing/commands/navigate.h"
#include "editing/commands/quick-entry.h"
#include "editing/structure/placement.h"
#include "editing/structure/structure.h"

#define ZOOM_STEP 1.25
#define KEY_PAN_PIXELS 80

/* In the order of the arrow keys in canvas-keys.c. */
static const EtPoint directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static EtPoint direction_of(GVariant *parameter)
{
    return directions[(guint)g_variant_get_int32(parameter) % G_N_ELEMENTS(directions)];
}

static void go_to(EtCanvas *self, EtHandle handle)
{
    if (handle != ET_NONE && et_scene_shown_as(et_canvas_scene(self), handle) == handle)
        et_canvas_select_and_reveal(self, handle);
}

static void go(EtCanvas *self, GVariant *parameter)
{
    go_to(self,
          et_neighbour(et_canvas_scene(self), et_canvas_subject(self), direction_of(parameter)));
}

/* What is not drawn in this view is shown in its own. */
static void go_level(EtCanvas *self, GVariant *inward)
{
    const EtDocument *document = et_canvas_document(self);
    EtHandle from = et_canvas_subject(self) > ET_ROOT ? et_canvas_subject(self) : self->opened;
    EtHandle state =
        g_variant_get_int32(inward) ? et_inward(document, from) : et_outward(document, from);
    if (state == ET_NONE)
        return;
    if (et_scene_shown_as(et_canvas_scene(self), state) != state ||
        et_scene_is_tag(et_canvas_scene(self), state))
        et_go_to(self->editor, state);
    go_to(self, state);
}

static void go_to_far_end(EtCanvas *self)
{
    EtHandle state = et_scene_far_end(et_canvas_scene(self), et_canvas_subject(self));
    et_go_to(self->editor, state);
    go_to(self, state);
}

/* A state without children stands for its parent. */
static void open_parent(EtCanvas *self)
{
    const EtDocument *document = et_canvas_document(self);
    EtHandle state = et_canvas_subject(self);
    et_canvas_open(self, et_has_children(document, state) ? state : et_owner(document, state));
}

static void go_out(EtCanvas *self)
{
    et_go_out(self->editor);
    et_canvas_reveal(self, et_canvas_subject(self));
}

static void go_to_transition(EtCanvas *self, GVariant *backwards)
{
    go_to(self, et_next_transition(et_canvas_document(self), et_canvas_subject(self),
                                   g_variant_get_int32(backwards)));
}

static void select_all(EtCanvas *self)
{
    EtScene *scene = et_canvas_scene(self);
    g_auto(EtInts) all = {0};
    for (EtHandle handle = ET_ROOT + 1; handle < et_document_handle_limit(et_canvas_document(self));
         handle++)
        if (et_scene_shown_as(scene, handle) == handle && handle != self->opened &&
            !et_scene_is_tag(scene, handle))
            et_ints_add(&all, handle);
    et_select_group(self->editor, all);
}

static void escape(EtCanvas *self)
{
    if (et_tools_cancel(self->tools))
        et_canvas_follow_tools(self);
    else if (et_canvas_stop_arranging(self))
        return;
    else if (et_canvas_subject(self) != ET_NONE)
        et_editor_select_one(self->editor, ET_NONE);
    else
        go_out(self);
}

/* Holding a key down is one step of undo. */
static void nudge(EtCanvas *self, GVariant *parameter)
{
    EtScene *scene = et_canvas_scene(self);
    guint before = et_editor_revision(self->editor);
    et_nudge(scene, et_editor_begin(self->editor), et_editor_selection(self->editor),
             et_step((EtPoint){0, 0}, direction_of(parameter), ET_GRID));
    et_editor_commit_onto(self->editor, self->nudge_revision);
    if (et_editor_revision(self->editor) != before)
        self->nudge_revision = et_editor_revision(self->editor);
    et_canvas_reveal(self, et_canvas_subject(self));
}

static void pan(EtCanvas *self, GVariant *parameter)
{
    et_viewport_pan(&self->view, direction_of(parameter).x * KEY_PAN_PIXELS,
                    direction_of(parameter).y * KEY_PAN_PIXELS);
    et_canvas_view_changed(self);
}

static void zoom_to(EtCanvas *self, double zoom)
{
    et_canvas_zoom_about(self, zoom, (EtPoint){self->view.width / 2, self->view.height / 2});
}

static void zoom_in(EtCanvas *self)
{
    zoom_to(self, self->view.zoom * ZOOM_STEP);
}

static void zoom_out(EtCanvas *self)
{
    zoom_to(self, self->view.zoom / ZOOM_STEP);
}

static void zoom_reset(EtCanvas *self)
{
    zoom_to(self, 1);
}

static void zoom_selection(EtCanvas *self)
{
    EtRect box;
    if (!et_joint_box(et_canvas_scene(self), et_editor_selection(self->editor), &box))
        return;
    et_viewport_fit(&self->view, box, 2);
    et_canvas_view_changed(self);
}

void et_canvas_commit_and_name(EtCanvas *self, EtHandle made)
{
    et_editor_commit(self->editor);
    et_canvas_start_typing(
        self, (EtRequest){et_in_place_main(et_canvas_document(self), made), .is_new = true});
}

EtHandle et_canvas_state_at_hand(EtCanvas *self)
{
    EtHandle subject = et_canvas_subject(self);
    if (et_document_transition(et_canvas_document(self), subject))
        subject = et_owner(et_canvas_document(self), subject);
    return subject > ET_ROOT && et_document_state(et_canvas_document(self), subject) ? subject
                                                                                     : ET_NONE;
}

static void new_child(EtCanvas *self)
{
    et_canvas_commit_and_name(
        self, et_new_state(et_editor_begin(self->editor), et_canvas_subject(self), NULL));
}

static void new_transition(EtCanvas *self, GVariant *kind)
{
    EtDocument *document = et_editor_begin(self->editor);
    EtHandle state = et_canvas_subject(self);
    const char *word = g_variant_get_string(kind, NULL);
    EtHandle transition = et_connect(document, state, g_str_equal(word, "self") ? state : ET_NONE);
    if (g_str_equal(word, "pop"))
        et_set_mode(document, transition, ET_MODE_POP);
    et_canvas_commit_and_name(self, transition);
}

static void wrap(EtCanvas *self)
{
    et_canvas_commit_and_name(
        self, et_wrap(et_editor_begin(self->editor), et_editor_selection(self->editor)));
}

static void edit(EtCanvas *self)
{
    et_canvas_start_typing(
        self, (EtRequest){et_in_place_main(et_canvas_document(self), et_canvas_subject(self))});
}

static void edit_code(EtCanvas *self, GVariant *moment)
{
    et_canvas_start_typing(self, (EtRequest){{ET_IN_PLACE_CODE, et_canvas_subject(self),
                                              (guint)g_variant_get_int32(moment) % ET_N_MOMENTS}});
}

static void new_declaration(EtCanvas *self)
{
    et_canvas_start_typing(
        self, (EtRequest){{ET_IN_PLACE_DECLARATION, MAX(et_canvas_state_at_hand(self), ET_ROOT)}});
}

static void quick_entry(EtCanvas *self)
{
    et_quick_bar_open(ET_QUICK_BAR(self->quick_bar), NULL);
}

static void connect_by_name(EtCanvas *self)
{
    const EtState *state = et_document_state(et_canvas_document(self), et_canvas_subject(self));
    g_autofree char *name = et_quick_name(state->id ? state->id : "");
    g_autofree char *text = g_strconcat(name, " -> ", NULL);
    et_quick_bar_open(ET_QUICK_BAR(self->quick_bar), text);
}

static void cut(EtCanvas *self)
{
    et_canvas_copy(self);
    et_apply_command(self->editor, et_canvas_scene(self), "delete", NULL);
}

static void duplicate(EtCanvas *self)
{
    EtScene *scene = et_canvas_scene(self);
    g_auto(EtInts) copies =
        et_duplicate(scene, et_editor_begin(self->editor), et_editor_selection(self->editor));
    et_editor_commit(self->editor);
    et_canvas_select_new(self, copies);
}

static void toggle_breakpoint(EtCanvas *self)
{
    g_signal_emit_by_name(self, "breakpoint-toggled", et_canvas_subject(self));
}

typedef struct {
    const char *name;
    void (*run)(EtCanvas *self);
    EtSituation needs;
    const char *parameter_type;
    void (*run_with)(EtCanvas *self, GVariant *parameter); /* in place of `run` */
} Action;

static const Action actions[] = {
    {"go", NULL, 0, "i", go},
    {"go-level", NULL, 0, "i", go_level},
    {"go-to-transition", NULL, 0, "i", go_to_transition},
    {"go-to-far-end", go_to_far_end},
    {"open", open_parent, ET_ON_STATE},
    {"go-out", go_out},
    {"follow", et_canvas_toggle_following},
    {"select-all", select_all},
    {"escape", escape},
    {"nudge", NULL, ET_HAS_BOX, "i", nudge},
    {"pan", NULL, 0, "i", pan},
    {"zoom-in", zoom_in},
    {"zoom-out", zoom_out},
    {"zoom-reset", zoom_reset},
    {"zoom-fit", et_canvas_zoom_to_fit},
    {"zoom-selection", zoom_selection, ET_HAS_DRAWN},
    {"new-child", new_child, ET_ON_HOLDER},
    {"new-transition", NULL, ET_ON_STATE | ET_IN_STATECHART, "s", new_transition},
    {"new-declaration", new_declaration, ET_IN_STATECHART},
    {"wrap", wrap, ET_HAS_STATE | ET_IN_STATECHART},
    {"edit", edit, ET_HAS_DRAWN},
    {"edit-code", NULL, ET_ON_STATE | ET_IN_STATECHART, "i", edit_code},
    {"quick-entry", quick_entry},
    {"connect", connect_by_name, ET_ON_STATE},
    {"copy", et_canvas_copy, ET_HAS_BOX},
    {"cut", cut, ET_HAS_BOX},
    {"paste", et_canvas_paste},
    {"duplicate", duplicate, ET_HAS_DRAWN},
    {"arrange", et_canvas_arrange},
    {"menu", et_canvas_open_menu_on_selection},
    {"toggle-breakpoint", toggle_breakpoint, ET_HAS_DRAWN},
    {NULL},
};

static const Action *find_action(GAction *action)
{
    for (const Action *entry = actions; entry->name; entry++)
        if (g_str_equal(entry->name, g_action_get_name(action)))
            return entry;
    return NULL;
}

static void on_activate(EtCanvas *self, GVariant *parameter, GAction *action)
{
    const Action *entry = find_action(action);
    if (!entry || entry->run != escape)
        et_canvas_finish_editing(self);
    /* Finishing may have taken away what it needs, as an emptied note goes. */
    if (!g_action_get_enabled(action))
        return;
    if (entry && entry->run)
        entry->run(self);
    else if (entry)
        entry->run_with(self, parameter);
    else
        et_apply_command(self->editor, et_canvas_scene(self), g_action_get_name(action),
                         parameter ? g_variant_get_string(parameter, NULL) : NULL);
    self->has_spot = false;
}

/* What an action needs besides a selection. */
static bool suits_view(EtCanvas *self, const Action *entry)
{
    EtHandle subject = et_canvas_subject(self);
    const EtDocument *document = et_canvas_document(self);
    if (entry->run == toggle_breakpoint)
        return self->simulating;
    if (entry->run == open_parent)
        return et_has_children(document, subject) ? subject != self->opened
                                                  : et_owner(document, subject) != self->opened;
    if (entry->run == go_to_far_end)
        return self->opened != ET_ROOT &&
               et_scene_far_end(et_canvas_scene(self), subject) != ET_NONE;
    return entry->run != go_out || self->opened != ET_ROOT;
}

void et_canvas_update_actions(EtCanvas *self)
{
    const EtDocument *document = et_canvas_document(self);
    EtSituation situation = et_situation(document, et_editor_selection(self->editor));
    et_canvas_update_palette(self);
    for (const Action *entry = actions; entry->name; entry++)
        et_enable_action(self->actions, entry->name,
                         (entry->needs & ~situation) == 0 && suits_view(self, entry));
    for (const EtCommand *command = et_commands; command->name; command++) {
        bool enabled = (command->needs & ~situation) == 0;
        et_enable_action(self->actions, command->name, enabled);
        if (command->field && enabled)
            g_simple_action_set_state(et_action(self->actions, command->name),
                                      g_variant_new_take_string(et_field_text_get(
                                          document, et_canvas_subject(self), command->field)));
    }
}

void et_canvas_init_actions(EtCanvas *self)
{
    self->actions = et_action_group_new(self, "canvas");
    for (const Action *entry = actions; entry->name; entry++)
        et_add_action(self->actions, entry->name, entry->parameter_type, self, on_activate);
    for (const EtCommand *command = et_commands; command->name; command++)
        et_add_stateful_action(self->actions, command->name, command->takes_word ? "s" : NULL,
                               command->field ? g_variant_new_string("") : NULL, self,
                               G_CALLBACK(on_activate));
}
