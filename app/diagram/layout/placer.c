/* Children are placed before their parents, so that each is laid out at its final size, unless
 * several levels go into one floorplan. */

#include "diagram/layout/placer.h"

#include "diagram/layout/floorplan.h"

enum {
    PAGE_MARGIN = 40,
    FEW_NEWCOMERS = 8, /* these go one by one beside what they are joined to; more go as a block */
    ATTEMPTS = 20,     /* that the budget would pay for, if routing cost nothing */
    MOST_PLANNED = 1000, /* states */
};

static bool needs_place(const EtBox *box)
{
    return et_box_is_loose(box) && !box->has_guess;
}

static void set_corner(EtBox *box, EtPoint corner)
{
    box->guess.x = et_grid_round(corner.x - box->extent.x);
    box->guess.y = et_grid_round(corner.y - box->extent.y);
    box->has_guess = true;
}

/* The top left of where a state's children may go. */
static EtPoint inner_corner(const EtBox *parent)
{
    if (parent->handle == ET_ROOT)
        return (EtPoint){PAGE_MARGIN, PAGE_MARGIN};
    return (EtPoint){ET_PADDING, et_box_header(parent)};
}

static EtInts notes_of(const EtGraph *graph)
{
    int states = et_box(graph, ET_ROOT)->last, n = graph->box_order.n - states;
    return (EtInts){n > 0 ? graph->box_order.at + states : NULL, n};
}

/* What is covered by the parent's children that have their place. */
static GArray *taken_in(const EtGraph *graph, const EtBox *parent)
{
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(EtRect));
    EtInts notes = parent->handle == ET_ROOT ? notes_of(graph) : (EtInts){0};
    for (int i = 0; i < parent->children.n + notes.n; i++) {
        const EtBox *box =
            et_box(graph, i < notes.n ? notes.at[i] : parent->children.at[i - notes.n]);
        EtRect rect = et_box_in_parent(box);
        if (!needs_place(box))
            g_array_append_val(taken, rect);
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

static void lay_out(EtPlacer *placer, const EtBox *parent, EtInts members, EtLevel *level)
{
    EtGraph *graph = placer->graph;
    if (parent->type == ET_STATE_PARALLEL) {
        et_level_tile_regions(level);
        ET_EACH (handle, members) {
            EtBox *region = et_box(graph, handle);
            if (!region->guessed_size)
                continue;
            region->guess.width = et_grid_round(level->vertices[handle_at].width);
            region->guess.height = et_grid_round(level->vertices[handle_at].height);
            et_box_fit(graph, region);
        }
        return;
    }
    et_offer_rows_and_columns(level, placer->round, placer->effort * members.n);
    if (placer->graphviz_left > 0 && level->n_vertices > 2 && level->n_edges > 1)
        placer->graphviz_left =
            et_offer_graphviz(level, placer->how->cancellable) ? placer->graphviz_left - 1 : 0;
    et_level_take_best(level);
}

/* Where these boxes were, from their parent's origin. */
static EtRect former_hull(const EtGraph *before, EtInts members)
{
    EtRect hull = et_box_in_parent(et_box(before, members.at[0]));
    ET_EACH (handle, members)
        hull = et_rect_union(hull, et_box_in_parent(et_box(before, handle)));
    return hull;
}

static EtPoint limit_in(const EtBox *parent)
{
    return parent->handle == ET_ROOT ? (EtPoint){-1e7, -1e7} : inner_corner(parent);
}

/* Sizes a state around an area of this size, and gives the corner that centres it. */
static EtPoint enclose(EtBox *parent, EtInterior *interior, EtPoint size)
{
    EtPoint corner = inner_corner(parent);
    if (parent->handle == ET_ROOT)
        return corner;
    double margin = et_grid_up(interior->spread / 2);
    double width = et_grid_up(size.x) + 2 * (ET_PADDING + margin);
    parent->guess.width = et_max(parent->least_width, width);
    parent->guess.height = corner.y + et_grid_up(size.y) + 2 * margin + ET_PADDING;
    corner.x += margin + et_grid_round((parent->guess.width - width) / 2);
    corner.y += margin;
    return corner;
}

static EtPoint find_block_corner(EtPlacer *placer, EtBox *parent, EtInts members, EtPoint size)
{
    g_autoptr(GArray) taken = taken_in(placer->graph, parent);
    const EtGraph *before = placer->how->before;
    bool alone = members.n == parent->children.n;
    if (alone && parent->handle != ET_ROOT)
        return enclose(parent, &placer->interiors[parent->handle], size);
    EtPoint wanted = before ? et_rect_corner(former_hull(before, members)) : inner_corner(parent);
    if (before || alone)
        return et_find_nearest_place(taken, (EtRect){wanted.x, wanted.y, size.x, size.y},
                                     limit_in(parent));
    return et_find_place(taken, hull_of(taken), size, &(EtText){0}, limit_in(parent), false);
}

static void place_block(EtPlacer *placer, EtBox *parent, EtInts members)
{
    const EtInterior *interior = &placer->interiors[parent->handle];
    EtLevel level = et_interior_level(placer->graph, interior, members);
    lay_out(placer, parent, members, &level);

    EtRect bounds = et_level_bounds(&level);
    EtPoint low = {-et_grid_up(-bounds.x), -et_grid_up(-bounds.y)};
    EtPoint size = {et_rect_right(bounds) - low.x, et_rect_bottom(bounds) - low.y};
    EtPoint corner = find_block_corner(placer, parent, members, size);
    ET_EACH (handle, members) {
        EtBox *box = et_box(placer->graph, handle);
        EtRect rect =
            et_rect_around(level.vertices[handle_at].centre, box->extent.width, box->extent.height);
        /* Halves always go the same way, so that what is centred stays lined up. */
        set_corner(box,
                   (EtPoint){corner.x + rect.x - low.x - 0.1, corner.y + rect.y - low.y - 0.1});
    }
    g_free(level.vertices);
    g_free(level.edges);
}

static void prepare_floor(const EtPlacer *placer, EtFloor *floor)
{
    floor->spread = (int)placer->interiors[floor->parent->handle].spread / 2;
    floor->settled = placer->settled[floor->parent->handle];
    floor->model->settled &= floor->settled;
    for (int i = 0; placer->round > 0 && i < 2 * floor->n; i++)
        floor->order[i % 2][placer->ranks[floor->rooms[i / 2].box->handle][i % 2]] = i / 2;
}

static void note_orders(EtPlacer *placer, const EtFloor *floor)
{
    for (int i = 0; i < 2 * floor->n; i++)
        placer->ranks[floor->rooms[floor->model->order[i % 2][i / 2]].box->handle][i % 2] = i / 2;
}

static void place_floorplan(EtPlacer *placer, EtBox *parent, EtInts members)
{
    g_autoptr(EtFloorplan) plan = et_floorplan_new(placer->graph, members, placer->absorbed);
    for (guint i = 0; i < plan->floors->len; i++)
        prepare_floor(placer, plan->floors->pdata[i]);
    /* A big diagram is placed only once or twice. */
    double effort = et_floorplan_budget(placer) / (et_graph_is_small(placer->graph) ? ATTEMPTS : 2);
    et_floorplan_search(plan, placer->round, effort * plan->n_rooms / placer->fresh.n);
    placer->spent += plan->steps;
    for (guint i = plan->floors->len; i-- > 0;) {
        const EtFloor *floor = plan->floors->pdata[i];
        EtPoint corner = et_floor_inset(floor);
        placer->backflow += et_floor_backflow(floor);
        note_orders(placer, floor);
        if (!floor->owner) {
            EtPoint size = {floor->size[0] - 2 * ET_PADDING, floor->size[1] - 2 * ET_PADDING};
            corner = et_step(find_block_corner(placer, parent, members, size), (EtPoint){1, 1},
                             -ET_PADDING);
        }
        for (const EtRoom *room = floor->rooms; room < floor->rooms + floor->n; room++) {
            if (room->inside) {
                room->box->guess = (EtRect){0, 0, room->size[0], room->size[1]};
                et_box_fit(placer->graph, room->box);
            }
            set_corner(room->box, (EtPoint){corner.x + room->at[0], corner.y + room->at[1]});
        }
    }
}

/* A sibling that has its place and is joined to this box, by `*transition`; or NULL. */
static const EtBox *anchor_of(const EtPlacer *placer, const EtBox *box, EtHandle *transition)
{
    ET_EACH_IN (EtInnerArrow, inner, placer->interiors[box->parent].arrows) {
        EtHandle other = inner->from == box->handle ? inner->to : inner->from;
        *transition = inner->transition;
        if ((inner->from == box->handle || inner->to == box->handle) && other != box->parent &&
            !needs_place(et_box(placer->graph, other)))
            return et_box(placer->graph, other);
    }
    return NULL;
}

/* Places the first that is joined to something, else the first of all, and strikes it off. */
static void place_newcomer(EtPlacer *placer, const EtBox *parent, EtInts *loose)
{
    EtGraph *graph = placer->graph;
    const EtBox *anchor = NULL;
    EtHandle transition = ET_NONE;
    int next = 0;
    for (int i = 0; i < loose->n && !anchor; i++) {
        anchor = anchor_of(placer, et_box(graph, loose->at[i]), &transition);
        next = anchor ? i : 0;
    }
    EtBox *box = et_box(graph, loose->at[next]);
    et_ints_remove_at(loose, next);

    g_autoptr(GArray) taken = taken_in(graph, parent);
    EtRect near = anchor ? et_box_in_parent(anchor) : g_array_index(taken, EtRect, taken->len - 1);
    const EtText *label =
        anchor ? et_arrow_label(graph, et_arrow(graph, transition)) : &(EtText){0};
    EtPoint size = {box->extent.width, box->extent.height};
    set_corner(box, et_find_place(taken, near, size, label, limit_in(parent), false));
}

static EtInts loose_children(const EtGraph *graph, const EtBox *parent)
{
    EtInts loose = {0};
    ET_EACH (handle, parent->children)
        if (needs_place(et_box(graph, handle)))
            et_ints_add(&loose, handle);
    return loose;
}

static bool go_as_a_block(const EtPlacer *placer, const EtBox *parent, EtInts loose)
{
    return loose.n == parent->children.n || loose.n > FEW_NEWCOMERS || placer->how->before;
}

static void place_children(EtPlacer *placer, EtBox *parent)
{
    g_auto(EtInts) loose = loose_children(placer->graph, parent);
    if (loose.n == 0 || g_cancellable_is_cancelled(placer->how->cancellable) ||
        (placer->absorbed && placer->absorbed[parent->handle]))
        return;
    if (go_as_a_block(placer, parent, loose))
        (placer->absorbed ? place_floorplan : place_block)(placer, parent, loose);
    else
        while (loose.n > 0)
            place_newcomer(placer, parent, &loose);
}

/* In a row under everything else. */
void et_place_notes(EtGraph *graph)
{
    g_autoptr(GArray) taken = taken_in(graph, et_box(graph, ET_ROOT));
    EtRect hull = taken->len > 0 ? hull_of(taken) : (EtRect){PAGE_MARGIN, -PAGE_MARGIN};
    EtPoint next = {hull.x, et_rect_bottom(hull) + 2 * PAGE_MARGIN};
    double bottom = next.y;
    EtInts notes = notes_of(graph);
    ET_EACH (handle, notes) {
        EtBox *note = et_box(graph, handle);
        if (!needs_place(note))
            continue;
        if (next.x > hull.x && next.x + note->extent.width > et_rect_right(hull))
            next = (EtPoint){hull.x, bottom + ET_PADDING};
        set_corner(note, next);
        next.x += note->extent.width + ET_PADDING;
        bottom = et_max(bottom, next.y + note->extent.height);
    }
}

void et_place_states(EtPlacer *placer)
{
    EtGraph *graph = placer->graph;
    placer->backflow = 0;
    ET_EACH (handle, placer->fresh)
        et_box(graph, handle)->has_guess = false;
    for (int i = graph->box_order.n - 1; i >= 0; i--) {
        EtBox *box = et_box(graph, graph->box_order.at[i]);
        place_children(placer, box);
        et_box_fit(graph, box);
    }
    place_children(placer, et_box(graph, ET_ROOT));
    et_boxes_fit_all(graph);
}

void et_placer_choose_floorplans(EtPlacer *placer)
{
    const EtGraph *graph = placer->graph;
    if (graph->textbook || placer->fresh.n > MOST_PLANNED)
        return;
    g_autofree bool *absorbed = g_new0(bool, graph->boxes->len);
    for (int i = graph->box_order.n; i >= 0; i--) {
        const EtBox *box = et_box(graph, i > 0 ? graph->box_order.at[i - 1] : ET_ROOT);
        g_auto(EtInts) loose = loose_children(graph, box);
        if (loose.n > ET_MOST_ROOMS)
            return;
        absorbed[box->handle] =
            i > 0 && box->open && needs_place(box) && loose.n == box->children.n;
        ET_EACH (child, loose)
            absorbed[child] = absorbed[child] && go_as_a_block(placer, box, loose);
    }
    placer->absorbed = g_steal_pointer(&absorbed);
    placer->settled = g_new0(bool, graph->boxes->len);
    placer->ranks = g_malloc0_n(graph->boxes->len, sizeof *placer->ranks);
}
