/* Moving one segment of a right-angled arrow. The path is turned so that the segment is upright. */

#include "diagram/scene/scene-private.h"

enum {
    CORNER_MARGIN = 10,
    SHORTEST_END = 20, /* the least that a segment stands off a state */
};

/* One end of the path. */
typedef struct {
    EtOutline outline;
    bool inside; /* the arrow runs inside this state */
    int steps;   /* how many segments lie between it and the one that moves */
    EtPoint point, next;
} End;

static End end_of(const EtBox *box, const EtBox *other, bool turn, int steps, EtPoint point,
                  EtPoint next)
{
    return (End){{box->outline.shape, et_rect_transposed(box->outline.rect, turn)},
                 box != other && et_box_holds(box, other),
                 steps,
                 et_transposed(point, turn),
                 et_transposed(next, turn)};
}

static bool is_past(const End *end, double x)
{
    EtRect rect = end->outline.rect;
    return end->steps == 0 && !end->inside &&
           (x <= rect.x - SHORTEST_END || x >= et_rect_right(rect) + SHORTEST_END);
}

/* The nearest place that this end allows. */
static double allowed(const End *end, double x)
{
    if (end->steps == 1)
        return end->next.x > end->point.x ? et_max(x, end->point.x + SHORTEST_END)
                                          : et_min(x, end->point.x - SHORTEST_END);
    if (end->steps > 1 || is_past(end, x))
        return x;
    return et_rect_nearest(et_outline_core(end->outline, CORNER_MARGIN), (EtPoint){x, 0}).x;
}

/* Drops the points that are no corners. */
static void add_corner(GArray *corners, EtPoint point)
{
    while (corners->len > 1) {
        const EtPoint *last = &g_array_index(corners, EtPoint, corners->len - 2);
        if ((last[0].x != point.x || last[1].x != point.x) &&
            (last[0].y != point.y || last[1].y != point.y))
            break;
        g_array_set_size(corners, corners->len - 1);
    }
    g_array_append_val(corners, point);
}

static void add_end(GArray *corners, const End *end, double x, bool first)
{
    EtPoint foot = et_rect_nearest(
        end->outline.rect, (EtPoint){x, et_grid_round(et_rect_centre(end->outline.rect).y)});
    add_corner(corners, first ? foot : (EtPoint){x, foot.y});
    add_corner(corners, first ? (EtPoint){x, foot.y} : foot);
}

bool et_scene_has_segments(EtScene *scene, EtHandle transition)
{
    const EtArrow *arrow = et_scene_arrow(scene, transition);
    return arrow && et_arrow_is_right_angled(scene->graph, arrow) && arrow->to.n > 0;
}

void et_scene_move_segment(const EtScene *scene, EtDocument *document, EtHandle transition,
                           EtPolyline path, int index, EtPoint point)
{
    const EtArrow *arrow = et_arrow(scene->graph, transition);
    const EtBox *from = et_box(scene->graph, arrow->from),
                *to = et_box(scene->graph, arrow->to.at[0]);
    const EtPoint *at = path.at;
    bool turn = at[index].y == at[index - 1].y;
    End tail = end_of(from, to, turn, index - 1, at[0], at[1]);
    End head = end_of(to, from, turn, path.n - 1 - index, at[path.n - 1], at[path.n - 2]);
    double x = allowed(&head, allowed(&tail, et_transposed(point, turn).x));
    if (x != allowed(&tail, x) || !et_arrow_shows_ends(arrow))
        return;

    GArray *corners = g_array_new(FALSE, FALSE, sizeof(EtPoint));
    for (int i = 0; i < path.n; i++) {
        EtPoint corner = et_transposed(at[i], turn);
        if ((i == 0 && is_past(&tail, x)) || (i == path.n - 1 && is_past(&head, x)))
            add_end(corners, i == 0 ? &tail : &head, x, i == 0);
        else
            add_corner(corners, (EtPoint){i == index || i == index - 1 ? x : corner.x, corner.y});
    }
    EtPoint base = et_bend_base(scene->graph, arrow->source, arrow->targets);
    ET_EACH_IN (EtPoint, corner, corners)
        *corner = et_tidy_point(et_step(et_transposed(*corner, turn), base, -1));
    EtTransition *edited = et_document_edit(document, transition);
    g_clear_pointer(&edited->corners, g_array_unref);
    edited->corners = corners;
}
