#include "editing/tools/tools-private.h"

#include "editing/commands/navigate.h"
#include "editing/structure/placement.h"
#include "editing/structure/structure.h"

/* In pixels: a hand that only clicks still moves a little. */
#define DRAG_THRESHOLD 4.0

static void end_drag(EtTools *tools)
{
    if (tools->tool && tools->tool->free_data)
        g_clear_pointer(&tools->data, tools->tool->free_data);
    if (tools->tool && tools->tool->edits)
        et_scene_set_steady(et_tools_scene(tools), false);
    et_ints_clear(&tools->kept);
    tools->tool = NULL;
    tools->document = NULL;
    tools->pressed = false;
    tools->feedback = (EtFeedback){0};
}

EtTools *et_tools_new(EtEditor *editor)
{
    EtTools *tools = g_new0(EtTools, 1);
    tools->editor = g_object_ref(editor);
    g_signal_connect_swapped(editor, "loaded", G_CALLBACK(end_drag), tools);
    return tools;
}

void et_tools_free(EtTools *tools)
{
    et_tools_cancel(tools);
    g_signal_handlers_disconnect_by_data(tools->editor, tools);
    g_object_unref(tools->editor);
    g_free(tools);
}

EtScene *et_tools_scene(EtTools *tools)
{
    return et_editor_scene(tools->editor);
}

const EtFeedback *et_tools_feedback(const EtTools *tools)
{
    return &tools->feedback;
}

void et_tools_set_simulating(EtTools *tools, bool simulating)
{
    tools->simulating = simulating;
}

bool et_tools_is_dragging(const EtTools *tools)
{
    return tools->tool != NULL;
}

EtHandle et_tools_parent_at(EtTools *tools, EtPoint point)
{
    EtScene *scene = et_tools_scene(tools);
    EtHandle state = et_scene_state_at(scene, point, 0, (EtInts){0});
    if (state == ET_ROOT || et_scene_is_tag(scene, state))
        return et_scene_opened(scene);
    while (!et_is_open_parent(scene, state))
        state = et_owner(et_scene_document(scene), state);
    return state;
}

EtHit et_tools_hit(EtTools *tools, EtPointer pointer)
{
    EtScene *scene = et_tools_scene(tools);
    EtHit hit = et_hit_adder(tools, pointer);
    if (hit.part == ET_PART_NONE)
        hit = et_scene_hit(scene, pointer.at, pointer.zoom, et_editor_selection(tools->editor));
    if (et_scene_is_tag(scene, hit.handle))
        return (EtHit){ET_PART_TAG, et_scene_arrows_at(scene, hit.handle).at[0], hit.handle};
    return hit;
}

static bool is_on_transition(EtTools *tools, EtHit hit)
{
    return et_document_transition(et_editor_document(tools->editor), hit.handle) != NULL;
}

static EtRequest make_state(EtTools *tools, EtHandle parent, EtPoint centre)
{
    EtScene *scene = et_tools_scene(tools);
    EtHandle state = et_new_state_at(scene, et_editor_begin(tools->editor), parent, centre);
    et_editor_commit(tools->editor);
    et_editor_select_one(tools->editor, state);
    return (EtRequest){{ET_IN_PLACE_NAME, state}, .is_new = true};
}

static EtRequest double_click(EtTools *tools, EtHit hit, EtPoint point)
{
    EtScene *scene = et_tools_scene(tools);
    if (hit.part == ET_PART_NONE)
        return make_state(tools, et_scene_opened(scene), point);
    if (hit.part == ET_PART_TAG) {
        et_go_to(tools->editor, hit.index);
        return (EtRequest){.revealed = hit.index};
    }
    if (hit.part == ET_PART_BODY && hit.handle != et_scene_opened(scene) &&
        !et_is_open_parent(scene, hit.handle) &&
        et_has_children(et_scene_document(scene), hit.handle)) {
        et_editor_open(tools->editor, hit.handle);
        return (EtRequest){0};
    }
    if (hit.part == ET_PART_BODY && et_is_open_parent(scene, hit.handle) &&
        point.y >= et_scene_interior(scene, hit.handle).y - ET_GRID)
        return make_state(tools, hit.handle, point);
    if (hit.part == ET_PART_CODE && hit.index >= 0)
        return (EtRequest){{ET_IN_PLACE_CODE, hit.handle, (EtMoment)hit.index}};
    if (hit.part == ET_PART_CODE)
        return (EtRequest){{ET_IN_PLACE_DECLARATION, hit.handle}};
    if (hit.part != ET_PART_BEND)
        return (EtRequest){et_in_place_main(et_scene_document(scene), hit.handle)};
    et_transition_remove_bend(et_document_edit(et_editor_begin(tools->editor), hit.handle),
                              hit.index);
    et_editor_commit(tools->editor);
    return (EtRequest){0};
}

static bool extends(EtPointer pointer)
{
    return pointer.shift || pointer.control;
}

static void toggle_selected(EtTools *tools, EtHandle handle)
{
    g_auto(EtInts) selection = et_ints_copy(et_editor_selection(tools->editor));
    if (!et_ints_add_once(&selection, handle))
        et_ints_remove_at(&selection, et_ints_find(selection, handle));
    et_editor_select(tools->editor, selection);
}

/* Shift and a drag inside a parent choose among its children, since a plain drag there moves it. */
static bool may_start_marquee(EtTools *tools)
{
    return tools->hit.part == ET_PART_NONE ||
           (tools->press.shift && tools->hit.part == ET_PART_BODY &&
            et_has_children(et_editor_document(tools->editor), tools->hit.handle));
}

static void select_pressed(EtTools *tools)
{
    if (tools->was_selected)
        return;
    if (!extends(tools->press))
        et_editor_select_one(tools->editor, tools->hit.handle);
    else if (!may_start_marquee(tools))
        toggle_selected(tools, tools->hit.handle);
}

EtRequest et_tools_press(EtTools *tools, EtPointer pointer, int clicks)
{
    et_tools_cancel(tools);
    /* A double click on a button that adds a state adds only one. */
    if (clicks == 2 && tools->hit.part == ET_PART_ADD)
        return tools->request;
    EtHit hit = et_tools_hit(tools, pointer);
    bool repeats = hit.part == ET_PART_TOGGLE ||
                   (tools->simulating && hit.part != ET_PART_TAG && is_on_transition(tools, hit) &&
                    !et_diagnostics_first_error(et_editor_problems(tools->editor)));
    if (clicks == 2 && !repeats && !extends(pointer))
        return double_click(tools, hit, pointer.at);
    tools->pressed = true;
    tools->press = pointer;
    tools->farthest = 0;
    tools->hit = hit;
    tools->was_selected = et_editor_is_selected(tools->editor, hit.handle);
    select_pressed(tools);
    /* Now that it is selected an arrow has handles, so a bend is dragged in one go. */
    EtHit again = hit.part == ET_PART_ARROW ? et_tools_hit(tools, pointer) : hit;
    if (again.part == ET_PART_BEND && again.handle == hit.handle)
        tools->hit = again;
    return (EtRequest){0};
}

static const EtTool *choose_tool(EtTools *tools)
{
    static const EtTool *const by_part[] = {
        [ET_PART_BODY] = &et_move_tool,       [ET_PART_TITLE] = &et_move_tool,
        [ET_PART_CODE] = &et_move_tool,       [ET_PART_BORDER] = &et_connect_tool,
        [ET_PART_TOGGLE] = &et_move_tool,     [ET_PART_RESIZE] = &et_resize_tool,
        [ET_PART_ARROW] = &et_bend_tool,      [ET_PART_TAIL] = &et_tail_tool,
        [ET_PART_HEAD] = &et_head_tool,       [ET_PART_BEND] = &et_bend_tool,
        [ET_PART_LABEL] = &et_label_tool,     [ET_PART_NOTE] = &et_move_tool,
        [ET_PART_INITIAL] = &et_initial_tool, [ET_PART_TAG] = NULL,
        [ET_PART_ADD] = &et_connect_tool,
    };
    const EtTool *tool = may_start_marquee(tools) ? &et_marquee_tool : by_part[tools->hit.part];
    /* The opened parent and the course of the arrows that leave it belong to the view outside. */
    EtScene *scene = et_tools_scene(tools);
    if (tool == &et_move_tool && tools->hit.handle == et_scene_opened(scene))
        return &et_marquee_tool;
    bool reconnects = tool == &et_head_tool || tool == &et_tail_tool;
    return reconnects || et_scene_far_end(scene, tools->hit.handle) == ET_NONE ? tool : NULL;
}

/* A transition without a target is a line of its state's text, so dragging it drags the state. */
static void grab_state_by_its_row(EtTools *tools)
{
    const EtTransition *transition =
        et_document_transition(et_editor_document(tools->editor), tools->hit.handle);
    EtRect box;
    if (tools->hit.part != ET_PART_LABEL || !transition || transition->to.states.n > 0 ||
        !et_scene_box(et_tools_scene(tools), transition->record.owner, &box) ||
        !et_rect_contains(box, tools->press.at))
        return;
    tools->hit = (EtHit){ET_PART_CODE, transition->record.owner};
    if (!et_editor_is_selected(tools->editor, tools->hit.handle))
        et_editor_select_one(tools->editor, tools->hit.handle);
}

static void grab_border_if_pressed(EtTools *tools, EtHandle state)
{
    EtScene *scene = et_tools_scene(tools);
    EtHandle shown = et_scene_shown_as(scene, state);
    double reach = et_min((ET_HANDLE_REACH + 1) / tools->press.zoom, ET_GRID);
    EtRect box;
    if (et_scene_is_tag(scene, shown) || !et_scene_box(scene, shown, &box) ||
        !et_rect_contains(et_rect_grow(box, reach), tools->press.at) ||
        et_rect_contains(et_rect_grow(box, -reach), tools->press.at))
        return;
    tools->hit = (EtHit){ET_PART_BORDER, shown};
    et_editor_select_one(tools->editor, shown);
}

/* A click on the end of an arrow selects it, but until then a drag there is from the border. */
static void grab_border_under_arrow(EtTools *tools)
{
    const EtTransition *transition =
        et_document_transition(et_editor_document(tools->editor), tools->hit.handle);
    if (tools->hit.part != ET_PART_ARROW || tools->was_selected || !transition)
        return;
    grab_border_if_pressed(tools, transition->record.owner);
    ET_EACH (target, transition->to.states)
        grab_border_if_pressed(tools, target);
}

static void start_drag(EtTools *tools)
{
    grab_border_under_arrow(tools);
    grab_state_by_its_row(tools);
    const EtTool *tool = choose_tool(tools);
    EtScene *scene = et_tools_scene(tools);
    /* A key may have removed what was pressed. */
    if (!tool || (tool->edits && !et_scene_box(scene, tools->hit.handle, &tools->start_box))) {
        end_drag(tools);
        return;
    }
    tools->tool = tool;
    if (tool->edits) {
        tools->document = et_editor_begin(tools->editor);
        et_scene_pin(scene, tools->document);
        et_scene_set_steady(scene, true);
    }
    if (tool->start)
        tool->start(tools);
}

void et_tools_pick_up(EtTools *tools, EtPiece piece)
{
    et_tools_cancel(tools);
    tools->pressed = true;
    tools->hit = (EtHit){0};
    tools->piece = piece;
    tools->tool = &et_place_tool;
    tools->document = et_editor_begin(tools->editor);
}

void et_tools_motion(EtTools *tools, EtPointer pointer)
{
    if (!tools->pressed) {
        tools->feedback.hover = et_tools_hit(tools, pointer);
        tools->feedback.slide =
            et_slide_at(et_tools_scene(tools), tools->feedback.hover, pointer.at);
        return;
    }
    tools->farthest =
        et_max(tools->farthest, et_distance(pointer.at, tools->press.at) * pointer.zoom);
    if (!tools->tool && tools->farthest >= DRAG_THRESHOLD)
        start_drag(tools);
    if (tools->tool)
        tools->tool->drag(tools, pointer);
}

static EtRequest click(EtTools *tools)
{
    EtHit hit = tools->hit;
    if (hit.part == ET_PART_ADD) {
        tools->request = et_add_connected(tools, et_editor_begin(tools->editor));
        et_editor_commit(tools->editor);
        return tools->request;
    }
    if (!extends(tools->press))
        et_editor_select_one(tools->editor, hit.handle);
    else if (hit.handle != ET_NONE && (tools->was_selected || may_start_marquee(tools)))
        toggle_selected(tools, hit.handle);
    if (hit.part == ET_PART_TOGGLE && hit.handle == et_editor_opened(tools->editor)) {
        et_go_out(tools->editor);
    } else if (hit.part == ET_PART_TOGGLE) {
        et_toggle_collapsed(et_editor_begin(tools->editor), hit.handle);
        et_editor_commit(tools->editor);
    }
    bool activates = tools->simulating && !extends(tools->press) && hit.part != ET_PART_TAG &&
                     is_on_transition(tools, hit);
    return (EtRequest){.activated = activates ? hit.handle : ET_NONE};
}

EtRequest et_tools_release(EtTools *tools, EtPointer pointer)
{
    et_tools_motion(tools, pointer);
    const EtTool *tool = tools->tool;
    tools->request = (EtRequest){0};
    if (tool && tool->finish)
        tool->finish(tools, pointer);
    EtRequest request = !tool && tools->pressed ? click(tools) : tools->request;
    end_drag(tools);
    if (tool && tool->edits)
        et_editor_commit(tools->editor);
    if (request.edit.kind != ET_IN_PLACE_NONE)
        et_editor_select_one(tools->editor, request.edit.handle);
    return request;
}

bool et_tools_cancel(EtTools *tools)
{
    const EtTool *tool = tools->tool;
    end_drag(tools);
    if (tool && tool->edits)
        et_editor_cancel(tools->editor);
    return tool != NULL;
}
