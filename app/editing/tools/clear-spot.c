#include "editing/tools/clear-spot.h"

#include "editing/structure/placement.h"

enum {
    GAP = 4,
    REACH = 400,
    MAX_OBSTACLES = 150, /* with more in reach, they are too small to read */
};

static GArray *obstacles_near(EtScene *scene, const EtViewport *view, EtRect wanted)
{
    GArray *obstacles = g_array_new(FALSE, FALSE, sizeof(EtRect));
    EtRect near = et_rect_grow(wanted, REACH);
    g_auto(EtInts) boxes =
        et_scene_boxes_in(scene, et_rect_around(et_viewport_to_diagram(view, et_rect_centre(near)),
                                                near.width / view->zoom, near.height / view->zoom));
    for (int i = 0; boxes.n <= MAX_OBSTACLES && i < boxes.n; i++) {
        EtRect box;
        if (!et_scene_box(scene, boxes.at[i], &box))
            continue;
        if (et_is_open_parent(scene, boxes.at[i]))
            et_scene_text_box(scene, boxes.at[i], &box);
        box = et_viewport_to_screen(view, box);
        g_array_append_val(obstacles, box);
    }
    return obstacles;
}

static EtRect within_view(const EtViewport *view, EtRect rect)
{
    rect.x = round(et_max(et_min(rect.x, view->width - rect.width), 0));
    rect.y = round(et_max(et_min(rect.y, view->height - rect.height), 0));
    return rect;
}

/* Any distance in reach costs less than covering a single pixel. */
static double cost_of(const GArray *obstacles, EtRect place, EtRect wanted)
{
    double cost = et_distance(et_rect_corner(place), et_rect_corner(wanted));
    for (guint i = 0; i < obstacles->len; i++) {
        EtRect box = g_array_index(obstacles, EtRect, i);
        double across = et_min(et_rect_right(box), et_rect_right(place)) - et_max(box.x, place.x);
        double down = et_min(et_rect_bottom(box), et_rect_bottom(place)) - et_max(box.y, place.y);
        if (across > 0 && down > 0)
            cost += (1 + across * down) * 2 * REACH;
    }
    return cost;
}

EtRect et_clear_spot(EtScene *scene, const EtViewport *view, EtRect wanted, EtRect taken)
{
    wanted = within_view(view, wanted);
    g_autoptr(GArray) obstacles = obstacles_near(scene, view, wanted);
    g_array_append_val(obstacles, taken);
    EtRect best = wanted;
    double least = cost_of(obstacles, best, wanted);
    /* The best place is against a side or a corner of something. */
    for (guint i = 0; i < obstacles->len && least > 0; i++) {
        EtRect box = et_rect_grow(g_array_index(obstacles, EtRect, i), GAP);
        const double xs[] = {wanted.x, box.x - wanted.width, et_rect_right(box)};
        const double ys[] = {wanted.y, box.y - wanted.height, et_rect_bottom(box)};
        for (int k = 1; k < 9; k++) {
            EtRect place =
                within_view(view, (EtRect){xs[k / 3], ys[k % 3], wanted.width, wanted.height});
            double cost = cost_of(obstacles, place, wanted);
            if (cost < least) {
                least = cost;
                best = place;
            }
        }
    }
    return best;
}
