/* Children are placed before their parents, so that each is laid out at its final size. A small
 * diagram is then routed, and placed again with more room wherever a label found none. */

#include "diagram/layout/layout.h"

#include "diagram/route/router.h"

enum {
    PAGE_MARGIN = 40,
    FEW_NEWCOMERS = 8, /* these go one by one beside what they are joined to; more go as a block */
    QUICK_ROUNDS = 4,
    THOROUGH_ROUNDS = 7,
    MOST_REVIEWED = 400, /* arrows */
    SPREAD_STEP = 20,
    GRAPHVIZ_GRAPHS = 60,
};

#define QUICK_EFFORT 1.2e7
#define THOROUGH_EFFORT 1e8

typedef struct {
    EtScene *scene;
    const EtPlacing *how;
    EtInts fresh; /* the figures to place */
    EtFamily *families;
    guint32 round;
    double effort; /* for each state */
    int graphviz_left;
} Placer;

static bool needs_place(const EtFigure *figure)
{
    return et_figure_is_loose(figure) && !figure->has_guess;
}

static void set_corner(EtFigure *figure, EtPoint corner)
{
    figure->guess.x = et_grid_round(corner.x - figure->extent.x);
    figure->guess.y = et_grid_round(corner.y - figure->extent.y);
    figure->has_guess = true;
}

static EtRect local_box(const EtFigure *figure)
{
    return et_rect_shift(figure->extent, et_figure_position(figure));
}

/* The top left of where a state's children may go. */
static EtPoint inner_corner(const EtFigure *parent)
{
    if (parent->handle == ET_ROOT)
        return (EtPoint){PAGE_MARGIN, PAGE_MARGIN};
    return (EtPoint){ET_PADDING, et_grid_up(parent->text_height) + ET_GRID};
}

/* The boxes of the parent's children that have their place. */
static GArray *taken_in(const EtScene *scene, const EtFigure *parent)
{
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(EtRect));
    EtInts notes =
        parent->handle == ET_ROOT ? et_document_all(scene->document, ET_KIND_NOTE) : (EtInts){0};
    for (int i = 0; i < parent->children.n + notes.n; i++) {
        const EtFigure *figure =
            et_figure(scene, i < notes.n ? notes.at[i] : parent->children.at[i - notes.n]);
        EtRect box = local_box(figure);
        if (!needs_place(figure))
            g_array_append_val(taken, box);
    }
    return taken;
}

static EtRect hull_of(const GArray *rects)
{
    EtRect hull = g_array_index(rects, EtRect, 0);
    for (guint i = 1; i < rects->len; i++)
        hull = et_rect_union(hull, g_array_index(rects, EtRect, i));
    return hull;
}

static void lay_out(Placer *placer, const EtFigure *parent, EtInts members, EtGraph *graph)
{
    EtScene *scene = placer->scene;
    if (parent->state->type == ET_STATE_PARALLEL) {
        et_layout_regions(graph);
        ET_EACH (handle, members) {
            EtFigure *region = et_figure(scene, handle);
            if (!region->guessed_size)
                continue;
            region->guess.width = et_grid_round(graph->vertices[handle_at].width);
            region->guess.height = et_grid_round(graph->vertices[handle_at].height);
            et_figure_fit(scene, region);
        }
        return;
    }
    EtContest contest = {graph};
    et_layout_grid(&contest, placer->round, placer->effort * members.n);
    if (placer->graphviz_left > 0 && graph->n_vertices > 2 && graph->n_edges > 1)
        placer->graphviz_left =
            et_layout_graphviz(&contest, placer->how->cancellable) ? placer->graphviz_left - 1 : 0;
    et_contest_end(&contest);
}

/* Where these figures were, from their parent's origin. */
static EtRect former_hull(const EtScene *before, EtInts members)
{
    EtRect hull = local_box(et_figure(before, members.at[0]));
    ET_EACH (handle, members)
        hull = et_rect_union(hull, local_box(et_figure(before, handle)));
    return hull;
}

static EtPoint limit_in(const EtFigure *parent)
{
    return parent->handle == ET_ROOT ? (EtPoint){-1e7, -1e7} : inner_corner(parent);
}

/* Sizes a state around an area of this size, and gives the corner that centres it. */
static EtPoint enclose(EtFigure *parent, EtFamily *family, EtPoint size)
{
    EtPoint corner = inner_corner(parent);
    if (parent->handle == ET_ROOT)
        return corner;
    double margin = et_grid_up(family->spread / 2);
    double width = et_grid_up(size.x) + 2 * (ET_PADDING + margin);
    parent->guess.width = et_max(parent->least_width, width);
    parent->guess.height = corner.y + et_grid_up(size.y) + 2 * margin + ET_PADDING;
    corner.x += margin + et_grid_round((parent->guess.width - width) / 2);
    corner.y += margin;
    family->area = (EtRect){corner.x, corner.y, et_grid_up(size.x), et_grid_up(size.y)};
    return corner;
}

static EtPoint find_block_corner(Placer *placer, EtFigure *parent, EtInts members, EtPoint size)
{
    g_autoptr(GArray) taken = taken_in(placer->scene, parent);
    const EtScene *before = placer->how->before;
    bool alone = members.n == parent->children.n;
    if (alone && parent->handle != ET_ROOT)
        return enclose(parent, &placer->families[parent->handle], size);
    EtPoint start = inner_corner(parent);
    EtRect near = {start.x, start.y, size.x, size.y};
    if (before)
        near = former_hull(before, members);
    else if (!alone)
        near = hull_of(taken);
    return et_find_place(taken, near, size, (EtPoint){80, 60}, limit_in(parent), before || alone);
}

static void place_block(Placer *placer, EtFigure *parent, EtInts members)
{
    const EtFamily *family = &placer->families[parent->handle];
    EtGraph graph = et_family_graph(placer->scene, family, members);
    lay_out(placer, parent, members, &graph);
    /* With room for the marker on both sides, the children can be mirrored later. */
    for (int i = 0; family->exits && i < graph.n_vertices; i++)
        if (graph.vertices[i].initial)
            graph.vertices[i].right = et_max(graph.vertices[i].right, ET_MARKER_ROOM);

    EtRect bounds = et_graph_bounds(&graph);
    EtPoint low = {-et_grid_up(-bounds.x), -et_grid_up(-bounds.y)};
    EtPoint size = {et_rect_right(bounds) - low.x, et_rect_bottom(bounds) - low.y};
    EtPoint corner = find_block_corner(placer, parent, members, size);
    ET_EACH (handle, members) {
        EtFigure *figure = et_figure(placer->scene, handle);
        EtRect box = et_rect_around(graph.vertices[handle_at].centre, figure->extent.width,
                                    figure->extent.height);
        /* Halves always go the same way, so that what is centred stays lined up. */
        set_corner(figure,
                   (EtPoint){corner.x + box.x - low.x - 0.1, corner.y + box.y - low.y - 0.1});
    }
    g_free(graph.vertices);
    g_free(graph.edges);
}

/* A transition between this figure and a sibling that has its place, or NULL. */
static const EtTie *anchor_of(const Placer *placer, const EtFigure *figure)
{
    const GArray *ties = placer->families[figure->parent].ties;
    for (guint i = 0; ties && i < ties->len; i++) {
        const EtTie *tie = &g_array_index(ties, EtTie, i);
        EtHandle other = tie->from == figure->handle ? tie->to : tie->from;
        if ((tie->from == figure->handle || tie->to == figure->handle) && other != figure->parent &&
            !needs_place(et_figure(placer->scene, other)))
            return tie;
    }
    return NULL;
}

static void place_newcomer(Placer *placer, EtFigure *figure)
{
    EtScene *scene = placer->scene;
    const EtFigure *parent = et_figure(scene, figure->parent);
    g_autoptr(GArray) taken = taken_in(scene, parent);
    const EtTie *tie = anchor_of(placer, figure);
    EtRect near = g_array_index(taken, EtRect, taken->len - 1);
    EtPoint gap = et_gap_for_label(&(EtText){0});
    if (tie) {
        near = local_box(et_figure(scene, tie->from == figure->handle ? tie->to : tie->from));
        gap = et_gap_for_label(et_arrow_text(scene, et_arrow(scene, tie->transition)));
    }
    EtPoint size = {figure->extent.width, figure->extent.height};
    set_corner(figure, et_find_place(taken, near, size, gap, limit_in(parent), false));
}

static void place_children(Placer *placer, EtFigure *parent)
{
    g_auto(EtInts) loose = {0};
    ET_EACH (handle, parent->children)
        if (needs_place(et_figure(placer->scene, handle)))
            et_ints_add(&loose, handle);
    if (loose.n == 0 || g_cancellable_is_cancelled(placer->how->cancellable))
        return;
    if (loose.n == parent->children.n || loose.n > FEW_NEWCOMERS || placer->how->before) {
        place_block(placer, parent, loose);
        return;
    }
    while (loose.n > 0) {
        int next = 0;
        while (next < loose.n && !anchor_of(placer, et_figure(placer->scene, loose.at[next])))
            next++;
        next %= loose.n;
        place_newcomer(placer, et_figure(placer->scene, loose.at[next]));
        et_ints_remove_at(&loose, next);
    }
}

/* In a row under everything else. */
static void place_notes(EtScene *scene)
{
    g_autoptr(GArray) taken = taken_in(scene, et_figure(scene, ET_ROOT));
    EtRect hull = taken->len > 0 ? hull_of(taken) : (EtRect){PAGE_MARGIN, -PAGE_MARGIN};
    EtPoint next = {hull.x, et_rect_bottom(hull) + 2 * PAGE_MARGIN};
    double bottom = next.y;
    ET_EACH (handle, et_document_all(scene->document, ET_KIND_NOTE)) {
        EtFigure *note = et_figure(scene, handle);
        if (!needs_place(note))
            continue;
        if (next.x > hull.x && next.x + note->extent.width > et_rect_right(hull))
            next = (EtPoint){hull.x, bottom + ET_PADDING};
        set_corner(note, next);
        next.x += note->extent.width + ET_PADDING;
        bottom = et_max(bottom, next.y + note->extent.height);
    }
}

static void place_once(Placer *placer)
{
    EtScene *scene = placer->scene;
    ET_EACH (handle, placer->fresh)
        et_figure(scene, handle)->has_guess = false;
    for (int i = scene->figure_order.n - 1; i >= 0; i--) {
        EtFigure *figure = et_figure(scene, scene->figure_order.at[i]);
        place_children(placer, figure);
        et_figure_fit(scene, figure);
    }
    place_children(placer, et_figure(scene, ET_ROOT));
    place_notes(scene);
    ET_EACH (handle, scene->figure_order)
        et_family_face_outward(scene, et_figure(scene, handle), &placer->families[handle]);
    et_boxes_update(scene);
}

/* Gives how much is wrong with the arrows, and spreads the families in which it is. */
static double review(Placer *placer, bool *spread)
{
    EtScene *scene = placer->scene;
    et_arrows_settle_all(scene);
    g_auto(EtInts) cramped = {0};
    double cost = 0;
    ET_EACH (handle, scene->arrow_order) {
        const EtArrow *arrow = et_arrow(scene, handle);
        cost += arrow->route_cost + arrow->label_cost;
        if (arrow->label_cost >= 0.7 * ET_COST_FAULT || arrow->route_cost >= 2 * ET_COST_FAULT)
            et_ints_add_once(&cramped, et_arrow_room(scene, arrow)->handle);
    }
    ET_EACH (handle, cramped)
        placer->families[handle].spread += SPREAD_STEP;
    *spread = cramped.n > 0;
    return cost + (scene->figure_bounds.width + scene->figure_bounds.height) / 8;
}

static void place_best_of(Placer *placer, guint32 rounds)
{
    EtScene *scene = placer->scene;
    g_autofree EtRect *best = g_new0(EtRect, (gsize)scene->figure_order.n);
    double best_cost = INFINITY;
    bool cramped = true;
    for (; placer->round < rounds && cramped; placer->round++) {
        place_once(placer);
        double cost = review(placer, &cramped);
        if (cost >= best_cost)
            continue;
        best_cost = cost;
        ET_EACH (handle, scene->figure_order)
            best[handle_at] = et_figure(scene, handle)->guess;
    }
    ET_EACH (handle, scene->figure_order)
        et_figure(scene, handle)->guess = best[handle_at];
    et_boxes_update(scene);
}

static EtInts find_fresh(const EtScene *scene)
{
    EtInts fresh = {0};
    ET_EACH (handle, scene->figure_order) {
        EtFigure *figure = et_figure(scene, handle);
        figure->guessed_size = false;
        if (!et_figure_is_loose(figure))
            continue;
        et_figure(scene, figure->parent)->guessed_size = true;
        if (!figure->has_guess)
            et_ints_add(&fresh, handle);
    }
    return fresh;
}

void et_place(EtScene *scene, const EtPlacing *how)
{
    g_auto(EtInts) fresh = find_fresh(scene);
    if (fresh.n == 0) {
        et_boxes_update(scene);
        return;
    }
    Placer placer = {scene,
                     how,
                     fresh,
                     et_families_new(scene),
                     .effort = (how->thorough ? THOROUGH_EFFORT : QUICK_EFFORT) / fresh.n,
                     .graphviz_left = how->thorough ? GRAPHVIZ_GRAPHS : 0};
    if (fresh.n > 1 && et_scene_is_small(scene))
        place_best_of(&placer, how->thorough ? THOROUGH_ROUNDS : QUICK_ROUNDS);
    else if (how->thorough && scene->arrow_order.n <= MOST_REVIEWED)
        place_best_of(&placer, 2);
    else
        place_once(&placer);
    et_families_free(scene, placer.families);
}
