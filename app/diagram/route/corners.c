/* An arrow whose right angles were set by hand. Its first and last segments follow its states; once
 * they have moved too far for that, it finds its own way again. */

#include "diagram/route/lattice.h"

enum {
    CORNER_MARGIN = 8,
};

/* Slides the segment from `end` to `next` until it meets the outline, and ends it there. */
static bool attach(EtPoint *end, EtPoint *next, EtOutline outline, bool inside)
{
    EtPoint inner = et_rect_nearest(et_outline_core(outline, CORNER_MARGIN), *end);
    if (outline.shape != ET_SHAPE_BOX && et_outline_distance(outline, *end) < 1)
        inner = end->y == next->y ? (EtPoint){inner.x, end->y} : (EtPoint){end->x, inner.y};
    EtPoint way = et_direction(*end, *next);
    *(way.y == 0 ? &next->y : &next->x) = way.y == 0 ? inner.y : inner.x;
    if (outline.shape == ET_SHAPE_BOX)
        *end = et_rect_nearest(outline.rect, et_step(inner, way, inside ? -1e7 : 1e7));
    else
        *end = et_outline_exit(outline, inner, et_step(inner, way, 1));
    return (next->x - end->x) * way.x + (next->y - end->y) * way.y > 0;
}

static bool is_right_angled(const EtPoint *at, int n)
{
    for (int i = 1; i < n; i++) {
        bool level = at[i].y == at[i - 1].y, upright = at[i].x == at[i - 1].x;
        if (level == upright || (i > 1 && level == (at[i - 1].y == at[i - 2].y)))
            return false;
    }
    return n > 1;
}

bool et_follow_corners(EtRouter *router, const EtBox *from, const EtBox *to)
{
    const EtArrow *arrow = router->arrow;
    if (!arrow->corners || !et_arrow_shows_ends(arrow))
        return false;
    EtPoint base = et_bend_base(router->graph, arrow->source, arrow->targets);
    g_autoptr(GArray) points = et_points_new();
    ET_EACH_IN (EtPoint, corner, arrow->corners)
        et_points_add(points,
                      (EtPoint){base.x + et_bounded(corner->x), base.y + et_bounded(corner->y)});
    EtPoint *at = (EtPoint *)(gpointer)points->data;
    int n = (int)points->len;
    if (!is_right_angled(at, n) ||
        !attach(&at[0], &at[1], from->outline, from != to && et_box_holds(from, to)) ||
        !attach(&at[n - 1], &at[n - 2], to->outline, from != to && et_box_holds(to, from)) ||
        !is_right_angled(at, n) || fabs(et_outline_distance(from->outline, at[0])) > 0.4)
        return false;
    g_array_append_vals(g_array_set_size(router->best, 0), at, points->len);
    router->best_trouble = 0;
    return true;
}
