#include "editing/structure/align.h"

#include "editing/structure/placement.h"
#include "editing/structure/structure.h"

#include <stdlib.h>

/* How far away a box may be and still attract. */
#define GUIDE_RANGE 700.0

/* Each function below works along x, and along y on transposed boxes. */
static EtRect transposed_if(bool vertically, EtRect box)
{
    return vertically ? (EtRect){box.y, box.x, box.height, box.width} : box;
}

static EtPoint point_along(bool vertically, double along, double across)
{
    return vertically ? (EtPoint){across, along} : (EtPoint){along, across};
}

static EtRect box_along(EtScene *scene, EtHandle handle, bool vertically)
{
    EtRect box = {0};
    et_scene_box(scene, handle, &box);
    return transposed_if(vertically, box);
}

EtInts et_movable(EtScene *scene, EtInts handles)
{
    g_auto(EtInts) inside = {0};
    ET_EACH (handle, handles)
        if (handle != et_scene_opened(scene))
            et_ints_add(&inside, handle);
    g_auto(EtInts) boxes = et_outermost_boxes(et_scene_document(scene), inside);
    EtInts movable = {0};
    ET_EACH (handle, boxes)
        if (et_scene_shown_as(scene, handle) == handle)
            et_ints_add(&movable, handle);
    return movable;
}

void et_align(EtScene *scene, EtDocument *document, EtInts handles, EtAlignment alignment)
{
    g_auto(EtInts) movable = et_movable(scene, handles);
    bool vertically = alignment >= ET_ALIGN_TOP;
    double fraction = (alignment - (vertically ? ET_ALIGN_TOP : ET_ALIGN_LEFT)) / 2.0;
    EtRect all;
    if (!et_joint_box(scene, movable, &all))
        return;
    all = transposed_if(vertically, all);
    et_scene_pin(scene, document);
    ET_EACH (handle, movable) {
        EtRect box = box_along(scene, handle, vertically);
        double start = all.x + (all.width - box.width) * fraction;
        et_scene_move(scene, document, handle, point_along(vertically, start, box.y));
    }
}

typedef struct {
    EtHandle handle;
    EtRect box;
} Item;

static int compare_centres(const void *a, const void *b)
{
    const Item *first = a, *second = b;
    double difference = et_rect_centre(first->box).x - et_rect_centre(second->box).x;
    return difference != 0 ? (difference > 0) - (difference < 0) : first->handle - second->handle;
}

void et_distribute(EtScene *scene, EtDocument *document, EtInts handles, bool vertically)
{
    g_auto(EtInts) movable = et_movable(scene, handles);
    if (movable.n < 3)
        return;
    g_autofree Item *items = g_new0(Item, (gsize)movable.n);
    double filled = 0;
    for (int i = 0; i < movable.n; i++) {
        items[i] = (Item){movable.at[i], box_along(scene, movable.at[i], vertically)};
        filled += items[i].box.width;
    }
    qsort(items, (gsize)movable.n, sizeof *items, compare_centres);
    double start = items[0].box.x;
    double gap = (et_rect_right(items[movable.n - 1].box) - start - filled) / (movable.n - 1);
    et_scene_pin(scene, document);
    for (int i = 1; i < movable.n - 1; i++) {
        start += items[i - 1].box.width + gap;
        et_scene_move(scene, document, items[i].handle,
                      point_along(vertically, round(start), items[i].box.y));
    }
}

void et_nudge(EtScene *scene, EtDocument *document, EtInts handles, EtPoint offset)
{
    g_auto(EtInts) movable = et_movable(scene, handles);
    if (movable.n > 0)
        et_scene_pin(scene, document);
    et_shift(scene, document, movable, offset);
}

static double snap_along(EtScene *scene, EtInts others, EtRect moving, double reach,
                         bool vertically, EtGuide *guide)
{
    /* Centres come first and win ties, as they make arrows straight. */
    static const double fractions[] = {0.5, 0, 1};
    EtRect box = transposed_if(vertically, moving);
    double start = et_on_grid(box.x);
    *guide = (EtGuide){0};
    for (gsize i = 0; i < G_N_ELEMENTS(fractions); i++) {
        ET_EACH (handle, others) {
            EtRect other = box_along(scene, handle, vertically);
            double line = other.x + other.width * fractions[i];
            double candidate = line - box.width * fractions[i];
            if (fabs(candidate - box.x) >= reach)
                continue;
            reach = fabs(candidate - box.x);
            start = candidate;
            EtRect both = et_rect_grow(et_rect_union(box, other), ET_GRID);
            *guide = (EtGuide){true, point_along(vertically, line, both.y),
                               point_along(vertically, line, et_rect_bottom(both))};
        }
    }
    return start;
}

EtPoint et_snap(EtScene *scene, EtRect box, double reach, const bool *ignored, EtGuide guides[2])
{
    g_auto(EtInts) near = et_scene_boxes_in(scene, et_rect_grow(box, GUIDE_RANGE));
    g_auto(EtInts) others = {0};
    ET_EACH (handle, near)
        if (!ignored[handle] && !et_scene_is_tag(scene, handle))
            et_ints_add(&others, handle);
    return (EtPoint){snap_along(scene, others, box, reach, false, &guides[0]),
                     snap_along(scene, others, box, reach, true, &guides[1])};
}
