/* Adding by the buttons round a selected state, and by dragging from the palette. */

#include "editing/structure/placement.h"
#include "editing/structure/structure.h"
#include "editing/tools/tools-private.h"

enum {
    /* In screen pixels */
    STAND_OFF = 22,
    SIDESTEP = 9,
    /* In units */
    HEAD_OVERHANG = 6, /* of an arrowhead, beside its line */
    GAP_ACROSS = 140,  /* room for a label between a state and the one added */
    GAP_DOWN = 80,
    CLEARANCE = 30,

    MOST_SIDESTEPS = 4,
};

static EtPoint outward(EtSides side)
{
    return (EtPoint){(side == ET_SIDE_RIGHT) - (side == ET_SIDE_LEFT),
                     (side == ET_SIDE_BOTTOM) - (side == ET_SIDE_TOP)};
}

/* The point at a distance from the middle of a side. */
static EtPoint off_side(EtRect box, EtSides side, double distance)
{
    EtPoint way = outward(side);
    return et_step(et_rect_centre(box), way, (way.x != 0 ? box.width : box.height) / 2 + distance);
}

/* Try 0 is the point itself; the others go ever further along the side, each way in turn. */
static EtPoint sidestep(EtPoint point, EtSides side, int try, double step)
{
    int steps = try % 2 ? (try + 1) / 2 : -try / 2;
    return et_step(point, (EtPoint){outward(side).x == 0, outward(side).y == 0}, steps * step);
}

static bool covers_box(EtScene *scene, EtHandle state, EtRect place)
{
    g_auto(EtInts) boxes = et_scene_boxes_in(scene, place);
    ET_EACH (handle, boxes)
        if (!et_document_is_within(et_scene_document(scene), state, handle))
            return true;
    return false;
}

/* The state that has the buttons, or ET_NONE. Nothing leaves a final state, or joins regions. */
static EtHandle state_with_adders(EtTools *tools)
{
    EtInts selection = et_editor_selection(tools->editor);
    const EtDocument *document = et_editor_document(tools->editor);
    if (selection.n != 1 || tools->simulating || tools->tool || selection.at[0] == ET_ROOT)
        return ET_NONE;
    EtHandle handle = selection.at[0];
    const EtState *state = et_document_state(document, handle);
    bool suits = state && state->type != ET_STATE_FINAL &&
                 et_document_state(document, state->record.owner)->type != ET_STATE_PARALLEL &&
                 handle != et_editor_opened(tools->editor) &&
                 !et_scene_is_tag(et_tools_scene(tools), handle);
    return suits ? handle : ET_NONE;
}

void et_tools_each_adder(EtTools *tools, double zoom, EtHandleVisitor visit, gpointer data)
{
    EtScene *scene = et_tools_scene(tools);
    EtHandle state = state_with_adders(tools);
    EtRect box;
    if (state == ET_NONE || !et_scene_box(scene, state, &box) ||
        box.width * zoom < ET_LEAST_WIDTH_FOR_HANDLES)
        return;
    double size = 2 * ET_ADDER_RADIUS / zoom;
    for (int side = ET_SIDE_LEFT; side <= ET_SIDE_BOTTOM; side *= 2) {
        EtPoint middle = off_side(box, (EtSides)side, STAND_OFF / zoom);
        for (int try = 0; try <= 2 * MOST_SIDESTEPS; try++) {
            EtPoint at = sidestep(middle, (EtSides)side, try, SIDESTEP / zoom);
            EtRect place = et_rect_around(at, size, size);
            if (covers_box(scene, state, place) ||
                et_scene_arrows_meet(scene, et_rect_grow(place, HEAD_OVERHANG)))
                continue;
            visit(data, at, (EtHit){ET_PART_ADD, state, side});
            break;
        }
    }
}

typedef struct {
    EtPointer pointer;
    EtHit hit;
} Aim;

static void try_adder(gpointer data, EtPoint place, EtHit hit)
{
    Aim *aim = data;
    if (et_distance(place, aim->pointer.at) * aim->pointer.zoom <= ET_ADDER_RADIUS + 2)
        aim->hit = hit;
}

EtHit et_hit_adder(EtTools *tools, EtPointer pointer)
{
    Aim aim = {pointer};
    et_tools_each_adder(tools, pointer.zoom, try_adder, &aim);
    return aim.hit;
}

/* Straight ahead, or else as little aside as is free. Failing that it pushes what is ahead. */
static EtPoint place_beside(EtScene *scene, EtHandle source, EtRect box, EtSides side)
{
    bool across = outward(side).x != 0;
    EtPoint ahead = off_side(
        box, side, across ? GAP_ACROSS + ET_STATE_WIDTH / 2.0 : GAP_DOWN + ET_STATE_HEIGHT / 2.0);
    for (int try = 0; try <= 2 * MOST_SIDESTEPS; try++) {
        EtPoint at = sidestep(ahead, side, try, across ? GAP_DOWN : GAP_ACROSS);
        EtRect place = et_rect_grow(et_piece_box(ET_PIECE_STATE, at), CLEARANCE);
        g_auto(EtInts) boxes = et_scene_boxes_in(scene, place);
        bool is_free = true;
        ET_EACH (handle, boxes)
            is_free &= et_owner(et_scene_document(scene), handle) !=
                       et_owner(et_scene_document(scene), source);
        if (is_free)
            return at;
    }
    return ahead;
}

EtRequest et_add_connected(EtTools *tools, EtDocument *document)
{
    EtScene *scene = et_tools_scene(tools);
    EtHandle source = tools->hit.handle;
    EtRect box;
    /* A key may have removed what was pressed. */
    if (!et_scene_box(scene, source, &box))
        return (EtRequest){0};
    EtHandle state = et_new_state_at(scene, document, et_owner(document, source),
                                     place_beside(scene, source, box, (EtSides)tools->hit.index));
    return (EtRequest){{ET_IN_PLACE_NAME, state},
                       {ET_IN_PLACE_LABEL, et_connect(document, source, state)},
                       .is_new = true};
}

static EtHandle region_host_at(EtTools *tools, EtPoint point)
{
    EtScene *scene = et_tools_scene(tools);
    return tools->piece == ET_PIECE_REGION
               ? et_region_host(scene, et_scene_state_at(scene, point, 0, (EtInts){0}))
               : ET_NONE;
}

static void drag_piece(EtTools *tools, EtPointer pointer)
{
    EtHandle host = region_host_at(tools, pointer.at);
    tools->feedback = (EtFeedback){.target = host,
                                   .has_ghost = host == ET_NONE,
                                   .ghost = et_piece_box(tools->piece, pointer.at)};
    if (host == ET_NONE && tools->piece != ET_PIECE_NOTE)
        tools->feedback.target = et_tools_parent_at(tools, pointer.at);
}

static void drop_piece(EtTools *tools, EtPointer pointer)
{
    EtHandle target = tools->feedback.target;
    EtHandle made = tools->feedback.has_ghost
                        ? et_new_piece_at(et_tools_scene(tools), tools->document, tools->piece,
                                          target, pointer.at)
                        : et_add_region(tools->document, target);
    tools->request = (EtRequest){et_in_place_main(tools->document, made), .is_new = true};
}

const EtTool et_place_tool = {true, NULL, drag_piece, drop_piece};
