/* Drawing an arrow, and dragging either end of one or the initial marker to another state. */

#include "editing/structure/placement.h"
#include "editing/structure/structure.h"
#include "editing/tools/tools-private.h"

/* In pixels: a shorter drag from a border is a slip, not a loop. */
#define SHORTEST_ARROW 12.0

/* Where an arrow would end: on a state, or else in the empty space of a parent. */
typedef struct {
    EtHandle state, parent;
} Landing;

static EtHandle state_under(EtScene *scene, EtPointer pointer)
{
    return et_scene_state_at(scene, pointer.at, ET_HANDLE_REACH / pointer.zoom, (EtInts){0});
}

/* The inside of a state round the source is empty space; its edge and its name are the state. */
static Landing landing_at(EtScene *scene, EtHandle source, EtPointer pointer)
{
    EtHandle state = state_under(scene, pointer);
    EtRect box;
    if (state == ET_ROOT)
        return (Landing){.parent = et_scene_opened(scene)};
    if (!et_scene_is_tag(scene, state) &&
        et_document_is_within(et_scene_document(scene), source, state) &&
        et_is_open_parent(scene, state) && et_scene_box(scene, state, &box) &&
        et_rect_contains(et_rect_grow(box, -2 * ET_HANDLE_REACH / pointer.zoom), pointer.at) &&
        pointer.at.y >= et_scene_interior(scene, state).y)
        return (Landing){.parent = state};
    return (Landing){.state = state};
}

static void show_arrow(EtTools *tools, EtPoint from, EtPoint to, EtHandle target)
{
    tools->feedback =
        (EtFeedback){tools->hit, target, .has_arrow = true, .arrow_from = from, .arrow_to = to};
}

static void show_landing(EtTools *tools, EtHandle source, EtPoint from, EtPointer pointer)
{
    EtScene *scene = et_tools_scene(tools);
    Landing landing = landing_at(scene, source, pointer);
    show_arrow(tools, from, pointer.at, landing.state);
    tools->feedback.has_ghost = landing.state == ET_NONE;
    tools->feedback.ghost = et_rect_around(pointer.at, ET_STATE_WIDTH, ET_STATE_HEIGHT);
}

/* The state that the arrow ends on, made if need be, and then asking for its name. */
static EtHandle land(EtTools *tools, EtHandle source, EtPointer pointer)
{
    EtScene *scene = et_tools_scene(tools);
    Landing landing = landing_at(scene, source, pointer);
    if (landing.state != ET_NONE)
        return landing.state;
    EtHandle state = et_new_state_at(scene, tools->document, landing.parent, pointer.at);
    tools->request = (EtRequest){{ET_IN_PLACE_NAME, state}, .is_new = true};
    return state;
}

static void drag_connect(EtTools *tools, EtPointer pointer)
{
    EtHandle source = tools->hit.handle;
    EtPoint from = tools->press.at;
    if (!et_rect_contains(tools->start_box, pointer.at))
        from = et_scene_border_point(et_tools_scene(tools), source, pointer.at);
    show_landing(tools, source, from, pointer);
}

static void finish_connect(EtTools *tools, EtPointer pointer)
{
    EtRequest *request = &tools->request;
    request->is_new = true;
    if (tools->farthest < SHORTEST_ARROW && tools->hit.part == ET_PART_ADD)
        *request = et_add_connected(tools, tools->document);
    if (tools->farthest < SHORTEST_ARROW)
        return;
    EtHandle target = land(tools, tools->hit.handle, pointer);
    EtInPlace label = {ET_IN_PLACE_LABEL, et_connect(tools->document, tools->hit.handle, target)};
    *(request->edit.kind == ET_IN_PLACE_NONE ? &request->edit : &request->edit_next) = label;
}

/* The first or last point of the arrow that is being dragged. */
static EtPoint end_of_arrow(EtTools *tools, bool head)
{
    EtScene *scene = et_tools_scene(tools);
    if (et_scene_n_branches(scene, tools->hit.handle) == 0)
        return tools->press.at;
    EtPolyline line = et_scene_branch(scene, tools->hit.handle, 0);
    return line.at[head ? line.n - 1 : 0];
}

static void drag_head(EtTools *tools, EtPointer pointer)
{
    show_landing(tools, et_owner(tools->document, tools->hit.handle), end_of_arrow(tools, false),
                 pointer);
}

static void finish_head(EtTools *tools, EtPointer pointer)
{
    EtHandle transition = tools->hit.handle;
    if (tools->farthest < SHORTEST_ARROW)
        return;
    EtHandle target = land(tools, et_owner(tools->document, transition), pointer);
    if (pointer.shift)
        et_toggle_target(tools->document, transition, target);
    else
        et_replace_target(tools->document, transition, tools->hit.index, target);
}

static void drag_tail(EtTools *tools, EtPointer pointer)
{
    EtHandle source = et_owner(tools->document, tools->hit.handle);
    show_arrow(tools, pointer.at, end_of_arrow(tools, true),
               landing_at(et_tools_scene(tools), source, pointer).state);
}

static void finish_tail(EtTools *tools, EtPointer pointer)
{
    if (tools->feedback.target != ET_NONE)
        et_set_source(tools->document, tools->hit.handle, tools->feedback.target);
}

static void drag_initial(EtTools *tools, EtPointer pointer)
{
    EtHandle state = state_under(et_tools_scene(tools), pointer);
    bool unfit = et_document_is_within(tools->document, tools->hit.handle, state) ||
                 et_scene_is_tag(et_tools_scene(tools), state);
    show_arrow(tools, tools->press.at, pointer.at, unfit ? ET_NONE : state);
}

static void finish_initial(EtTools *tools, EtPointer pointer)
{
    EtHandle state = tools->feedback.target;
    if (state == ET_NONE || et_is_initial(tools->document, state))
        return;
    et_mark_initial(tools->document, state);
    /* In an automaton a mark does not displace the others. */
    if (et_traits(tools->document)->is_nondeterministic)
        et_mark_initial(tools->document, tools->hit.handle);
}

const EtTool et_connect_tool = {true, NULL, drag_connect, finish_connect};
const EtTool et_head_tool = {true, NULL, drag_head, finish_head};
const EtTool et_tail_tool = {true, NULL, drag_tail, finish_tail};
const EtTool et_initial_tool = {true, NULL, drag_initial, finish_initial};
