/* Resizing a box, bending an arrow or moving a segment of it, and moving a label. */

#include "editing/structure/placement.h"
#include "editing/tools/tools-private.h"

static double snapped(double value, EtPointer pointer)
{
    return pointer.control ? round(value) : et_on_grid(value);
}

static void drag_resize(EtTools *tools, EtPointer pointer)
{
    EtPoint travel = et_tools_travel(tools, pointer);
    EtRect box = tools->start_box;
    double right = et_rect_right(box), bottom = et_rect_bottom(box);
    int sides = tools->hit.index;
    if (sides & ET_SIDE_LEFT)
        box.x = et_min(snapped(box.x + travel.x, pointer), right - ET_GRID);
    if (sides & ET_SIDE_TOP)
        box.y = et_min(snapped(box.y + travel.y, pointer), bottom - ET_GRID);
    if (sides & ET_SIDE_RIGHT)
        right = et_max(snapped(right + travel.x, pointer), box.x + ET_GRID);
    if (sides & ET_SIDE_BOTTOM)
        bottom = et_max(snapped(bottom + travel.y, pointer), box.y + ET_GRID);
    box.width = right - box.x;
    box.height = bottom - box.y;
    et_scene_resize(et_tools_scene(tools), tools->document, tools->hit.handle, box);
    et_editor_preview(tools->editor);

    /* A box that cannot be so small grows to the right and down, but those sides should stay. */
    EtRect got = box;
    et_scene_box(et_tools_scene(tools), tools->hit.handle, &got);
    EtPoint excess = {sides & ET_SIDE_LEFT ? et_rect_right(got) - right : 0,
                      sides & ET_SIDE_TOP ? et_rect_bottom(got) - bottom : 0};
    if (excess.x > 0 || excess.y > 0) {
        got.x -= excess.x;
        got.y -= excess.y;
        et_scene_resize(et_tools_scene(tools), tools->document, tools->hit.handle, got);
        et_editor_preview(tools->editor);
    }
}

EtSlide et_slide_at(EtScene *scene, EtHit hit, EtPoint point)
{
    if (hit.part != ET_PART_ARROW || !et_scene_has_segments(scene, hit.handle) ||
        et_scene_far_end(scene, hit.handle) != ET_NONE)
        return ET_SLIDES_NOT;
    EtPolyline path = et_scene_branch(scene, hit.handle, 0);
    int end = et_path_nearest_segment(path, point);
    return path.at[end].y == path.at[end - 1].y ? ET_SLIDES_DOWN : ET_SLIDES_ACROSS;
}

static void start_bend(EtTools *tools)
{
    EtScene *scene = et_tools_scene(tools);
    if (tools->hit.part != ET_PART_ARROW)
        return;
    if (et_scene_has_segments(scene, tools->hit.handle)) {
        tools->feedback.slide = et_slide_at(scene, tools->hit, tools->press.at);
        EtPolyline path = et_scene_branch(scene, tools->hit.handle, 0);
        tools->hit.index = et_path_nearest_segment(path, tools->press.at);
        tools->data =
            g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(EtPoint)), path.at, (guint)path.n);
        return;
    }
    et_scene_insert_bend(scene, tools->document, tools->hit.handle, tools->hit.index,
                         tools->press.at);
    et_editor_preview(tools->editor);
}

static void drag_bend(EtTools *tools, EtPointer pointer)
{
    EtPoint point = {snapped(pointer.at.x, pointer), snapped(pointer.at.y, pointer)};
    if (tools->data)
        et_scene_move_segment(et_tools_scene(tools), tools->document, tools->hit.handle,
                              et_points_path(tools->data), tools->hit.index, point);
    else
        et_scene_move_bend(et_tools_scene(tools), tools->document, tools->hit.handle,
                           tools->hit.index, point);
    et_editor_preview(tools->editor);
}

static void start_label(EtTools *tools)
{
    et_scene_text_box(et_tools_scene(tools), tools->hit.handle, &tools->start_box);
}

static void drag_label(EtTools *tools, EtPointer pointer)
{
    EtPoint centre = et_step(et_rect_centre(tools->start_box), et_tools_travel(tools, pointer), 1);
    et_scene_move_label(et_tools_scene(tools), tools->document, tools->hit.handle, centre);
    et_editor_preview(tools->editor);
}

const EtTool et_resize_tool = {true, NULL, drag_resize};
const EtTool et_bend_tool = {true, start_bend, drag_bend, NULL, (GDestroyNotify)g_array_unref};
const EtTool et_label_tool = {true, start_label, drag_label};
