/* Moving states and notes, and nesting them by where they are dropped. */

#include "base/arrays.h"
#include "diagram/arrange.h"
#include "editing/structure/placement.h"
#include "editing/structure/structure.h"
#include "editing/tools/tools-private.h"

/* How far a state may get from its parent's box, stretching it, before it comes out. That leaves
 * room to drag it clear of a sibling at the edge. */
#define STRETCH 40.0

typedef struct {
    EtHandle handle;
    EtHandle parent; /* at the start, as is the box */
    EtRect box;
} Held;

typedef struct {
    GArray *held; /* of Held: what moves */
    /* Of Held: states that have held it. They grow as it moves, so it is their boxes from before
     * that tell whether the pointer is in them. */
    GArray *hosts;
    bool *involved; /* by handle: what moves, all inside it, and the hosts */
    EtHandle home;  /* the parent of the state under the pointer, or ET_NONE for a note */
    EtRect grabbed; /* the box of that state, at the start */
    EtHandle target;
    EtHandle lent_to; /* ET_NONE until the target has been another than the home */
} Move;

static void move_free(gpointer data)
{
    Move *move = data;
    g_array_unref(move->held);
    g_array_unref(move->hosts);
    g_free(move->involved);
    g_free(move);
}

static void append_held(GArray *list, EtScene *scene, EtHandle handle)
{
    Held held = {handle, et_owner(et_scene_document(scene), handle)};
    et_scene_box(scene, handle, &held.box);
    g_array_append_val(list, held);
}

static void remember_hosts(Move *move, EtScene *scene, EtHandle state)
{
    const EtDocument *document = et_scene_document(scene);
    for (; state > ET_ROOT && !move->involved[state] &&
           et_view_holds(document, et_scene_opened(scene), state);
         state = et_owner(document, state)) {
        move->involved[state] = true;
        append_held(move->hosts, scene, state);
    }
}

static void carry(Move *move, const EtDocument *document, EtHandle handle)
{
    move->involved[handle] = true;
    ET_EACH (child, et_children(document, handle))
        carry(move, document, child);
}

static void start_move(EtTools *tools)
{
    EtScene *scene = et_tools_scene(tools);
    gsize limit = (gsize)et_document_handle_limit(tools->document);
    Move *move = tools->data = g_new(Move, 1);
    *move = (Move){g_array_new(FALSE, FALSE, sizeof(Held)), g_array_new(FALSE, FALSE, sizeof(Held)),
                   g_new0(bool, limit)};
    g_auto(EtInts) movable = et_movable(scene, et_editor_selection(tools->editor));
    ET_EACH (handle, movable) {
        append_held(move->held, scene, handle);
        carry(move, tools->document, handle);
        remember_hosts(move, scene, et_owner(tools->document, handle));
        if (et_document_state(tools->document, handle) &&
            et_document_is_within(tools->document, tools->hit.handle, handle)) {
            move->home = et_owner(tools->document, handle);
            et_scene_box(scene, handle, &move->grabbed);
        }
    }
    move->target = move->home;
    et_joint_box(scene, movable, &tools->start_box);
}

static bool takes_all(const Move *move, const EtDocument *document, EtHandle parent)
{
    ET_EACH_IN (const Held, held, move->held)
        if (et_document_state(document, held->handle) &&
            !et_can_nest(document, held->handle, parent))
            return false;
    return true;
}

static EtHandle drop_target(const Move *move, EtScene *scene, EtPoint point, EtPoint travel)
{
    const EtDocument *document = et_scene_document(scene);
    EtHandle target = et_scene_opened(scene);
    ET_EACH_IN (const Held, host, move->hosts) {
        bool holds = host->handle == move->home
                         ? et_rect_overlaps(et_rect_grow(host->box, STRETCH),
                                            et_rect_shift(move->grabbed, travel))
                         : et_rect_contains(host->box, point);
        if (holds && !et_document_is_within(document, target, host->handle))
            target = host->handle;
    }
    g_auto(EtInts) under = et_scene_boxes_in(scene, et_rect_around(point, 1, 1));
    ET_EACH (handle, under)
        if (!move->involved[handle] && !et_document_is_within(document, target, handle) &&
            !et_scene_is_tag(scene, handle) && et_can_hold_states(document, handle))
            target = handle;
    return target == move->home || takes_all(move, document, target) ? target : move->home;
}

/* A state takes what is held over it at once if it is open, and otherwise only on the drop. */
static bool takes_at_once(const Move *move, EtScene *scene, EtHandle state)
{
    return move->involved[state] || et_is_open_parent(scene, state);
}

/* Shows what is held in `parent`, on top of its other children. This is only a preview, as the drop
 * starts again from the document as it was. */
static void lend_to(Move *move, EtDocument *document, EtHandle parent)
{
    if (move->lent_to == parent)
        return;
    move->lent_to = parent;
    et_keep_start(document, parent);
    ET_EACH_IN (const Held, held, move->held) {
        if (!et_document_state(document, held->handle))
            continue;
        et_document_set_owner(document, held->handle, parent == move->home ? held->parent : parent);
        et_document_reorder(document, held->handle, ET_NONE);
    }
}

static void put_at(EtTools *tools, EtScene *scene, EtPoint corner)
{
    Move *move = tools->data;
    ET_EACH_IN (const Held, held, move->held)
        et_scene_move(scene, tools->document, held->handle,
                      (EtPoint){corner.x + held->box.x - tools->start_box.x,
                                corner.y + held->box.y - tools->start_box.y});
}

static void drag_move(EtTools *tools, EtPointer pointer)
{
    Move *move = tools->data;
    EtScene *scene = et_tools_scene(tools);
    EtFeedback *feedback = &tools->feedback;
    EtPoint travel = et_tools_travel(tools, pointer);
    *feedback = (EtFeedback){.hover = tools->hit, .ghost = tools->start_box};
    if (move->home != ET_NONE) {
        move->target = pointer.shift ? move->home : drop_target(move, scene, pointer.at, travel);
        feedback->has_ghost = !takes_at_once(move, scene, move->target);
        feedback->target = move->target == move->home ? ET_NONE : move->target;
        EtHandle host =
            feedback->has_ghost ? et_owner(tools->document, move->target) : move->target;
        remember_hosts(move, scene, host);
        if (move->target != move->home || move->lent_to != ET_NONE)
            lend_to(move, tools->document, host);
    }
    EtRect box = tools->start_box;
    box.x += round(travel.x);
    box.y += round(travel.y);
    EtPoint corner = {box.x, box.y};
    if (!pointer.control && !feedback->has_ghost)
        corner = et_snap(scene, box, et_min(ET_HANDLE_REACH / pointer.zoom, 2 * ET_GRID),
                         move->involved, feedback->guides);
    feedback->ghost.x = corner.x;
    feedback->ghost.y = corner.y;
    put_at(tools, scene, corner);
    et_editor_preview(tools->editor);
}

static void finish_move(EtTools *tools, EtPointer pointer)
{
    Move *move = tools->data;
    if (move->lent_to == ET_NONE)
        return;
    et_editor_cancel(tools->editor);
    EtScene *scene = et_tools_scene(tools);
    tools->document = et_editor_begin(tools->editor);
    et_scene_pin(scene, tools->document);

    EtPoint place = {tools->feedback.ghost.x, tools->feedback.ghost.y};
    if (tools->feedback.has_ghost)
        place = et_scene_free_place(scene, move->target, ET_NONE, NULL, NULL);
    ET_EACH_IN (const Held, held, move->held)
        if (move->target != move->home)
            et_reparent(tools->document, held->handle, move->target);
    put_at(tools, scene, place);
    et_expand(tools->document, move->target);
}

const EtTool et_move_tool = {true, start_move, drag_move, finish_move, move_free};
