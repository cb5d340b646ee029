/* How transitions look from inside each state. */

#include "diagram/layout/layout.h"

enum {
    LOOP_ROOM = 30,
    STUB_ROOM = 52,
    NESTED_ROOM = 24,
};

static void append(GArray **array, gconstpointer item, guint size)
{
    if (!*array)
        *array = g_array_new(FALSE, FALSE, size);
    g_array_append_vals(*array, item, 1);
}

/* The child of `top` that holds `inner`, noting each border crossed on the way to `outer`. */
static EtHandle climb(const EtScene *scene, EtFamily *families, EtHandle inner, EtHandle outer,
                      EtHandle top)
{
    EtHandle handle = inner;
    while (handle != top && et_figure(scene, handle)->parent != top) {
        handle = et_figure(scene, handle)->parent;
        if (outer != top)
            append(&families[handle].exits, &(EtCrossing){inner, outer}, sizeof(EtCrossing));
    }
    return handle;
}

static void add_tie(const EtScene *scene, EtFamily *families, EtHandle transition, EtHandle from,
                    EtHandle to)
{
    EtHandle top =
        from == to ? et_figure(scene, from)->parent : et_common_ancestor(scene, from, to)->handle;
    EtTie tie = {transition, climb(scene, families, from, to, top),
                 climb(scene, families, to, from, top)};
    append(&families[top].ties, &tie, sizeof tie);
}

EtFamily *et_families_new(const EtScene *scene)
{
    EtFamily *families = g_new0(EtFamily, scene->figures->len);
    ET_EACH (source, scene->figure_order) {
        ET_EACH (handle, et_figure(scene, source)->transitions) {
            const EtTransition *transition = et_document_transition(scene->document, handle);
            ET_EACH (target, transition->to.states)
                if (target != ET_ROOT && et_figure(scene, target))
                    add_tie(scene, families, handle, source, target);
            if (transition->to.states.n == 0 && !et_arrow(scene, handle)->row)
                add_tie(scene, families, handle, source, source);
        }
    }
    return families;
}

void et_families_free(const EtScene *scene, EtFamily *families)
{
    for (guint i = 0; i < scene->figures->len; i++) {
        g_clear_pointer(&families[i].ties, g_array_unref);
        g_clear_pointer(&families[i].exits, g_array_unref);
    }
    g_free(families);
}

static void widen_sides(EtVertex *vertex, double label_width)
{
    double overhang = (label_width - vertex->width) / 2;
    vertex->left = et_max(vertex->left, overhang);
    vertex->right = et_max(vertex->right, overhang);
}

static void make_room_for_satellite(EtVertex *vertex, const EtText *label, bool loop)
{
    double room = (loop ? LOOP_ROOM : STUB_ROOM) + label->height;
    double *side = loop ? &vertex->above : &vertex->below;
    double *opposite = loop ? &vertex->below : &vertex->above;
    if (*side == 0)
        *side = room;
    else if (*opposite == 0)
        *opposite = room;
    else if (vertex->right <= vertex->left)
        vertex->right = et_max(vertex->right, STUB_ROOM + label->width);
    else
        vertex->left = et_max(vertex->left, STUB_ROOM + label->width);
    widen_sides(vertex, label->width);
}

static void make_room_for_nested(EtVertex *vertex, const EtText *label)
{
    if (label->width < 90 && vertex->right <= ET_MARKER_ROOM) {
        *(vertex->left > 0 ? &vertex->right : &vertex->left) = NESTED_ROOM + label->width;
    } else {
        vertex->below = et_max(vertex->below, NESTED_ROOM + label->height);
        vertex->right = et_max(vertex->right, label->width - vertex->width / 2);
    }
}

static int compare_edges(gconstpointer first, gconstpointer second)
{
    const EtEdge *a = first, *b = second;
    int low = MIN(a->from, a->to) - MIN(b->from, b->to);
    return low != 0 ? low : MAX(a->from, a->to) - MAX(b->from, b->to);
}

static int merge_edges(GArray *edges)
{
    g_array_sort(edges, compare_edges);
    EtEdge *at = (EtEdge *)(gpointer)edges->data;
    int n = 0;
    for (guint i = 0; i < edges->len; i++) {
        if (n == 0 || compare_edges(&at[n - 1], &at[i]) != 0) {
            at[n++] = at[i];
            continue;
        }
        at[n - 1].count++;
        at[n - 1].label_width = et_max(at[n - 1].label_width, at[i].label_width);
        at[n - 1].label_height = et_max(at[n - 1].label_height, at[i].label_height);
    }
    return n;
}

static EtVertex vertex_for(EtScene *scene, const EtFigure *figure)
{
    EtVertex vertex = {figure->extent.width, figure->extent.height, .initial = figure->initial};
    EtArrow *marker = et_arrow(scene, figure->parent);
    if (figure->initial) {
        vertex.left = ET_MARKER_ROOM;
        if (marker && marker->to.n > 0 && et_arrow_text(scene, marker)->string)
            vertex.left += marker->label.width + ET_GRID;
    }
    return vertex;
}

static int index_in(GHashTable *indexes, EtHandle handle)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(indexes, GINT_TO_POINTER(handle))) - 1;
}

EtGraph et_family_graph(EtScene *scene, const EtFamily *family, EtInts members)
{
    EtGraph graph = {g_new0(EtVertex, (gsize)members.n), .n_vertices = members.n,
                     .spread = family->spread};
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    ET_EACH (handle, members) {
        graph.vertices[handle_at] = vertex_for(scene, et_figure(scene, handle));
        g_hash_table_insert(indexes, GINT_TO_POINTER(handle), GINT_TO_POINTER(handle_at + 1));
    }
    EtHandle parent = et_figure(scene, members.at[0])->parent;
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(EtEdge));
    for (guint i = 0; family->ties && i < family->ties->len; i++) {
        EtTie tie = g_array_index(family->ties, EtTie, i);
        int from = index_in(indexes, tie.from), to = index_in(indexes, tie.to);
        if (from < 0 && to < 0)
            continue;
        EtArrow *arrow = et_arrow(scene, tie.transition);
        const EtText *label = et_arrow_text(scene, arrow);
        if (from == to)
            make_room_for_satellite(&graph.vertices[from], label, arrow->kind != ET_ARROW_STUB);
        else if (tie.from == parent || tie.to == parent)
            make_room_for_nested(&graph.vertices[MAX(from, to)], label);
        else if (from >= 0 && to >= 0)
            g_array_append_vals(edges, &(EtEdge){from, to, 1, label->width, label->height}, 1);
    }
    graph.n_edges = merge_edges(edges);
    graph.edges = (EtEdge *)(gpointer)g_array_free(edges, FALSE);
    return graph;
}

static EtRect absolute_box(const EtScene *scene, EtHandle handle)
{
    EtRect box = et_figure(scene, handle)->extent;
    for (; handle != ET_ROOT; handle = et_figure(scene, handle)->parent)
        box = et_rect_shift(box, et_figure_position(et_figure(scene, handle)));
    return box;
}

static void mirror(const EtScene *scene, const EtFigure *parent, EtRect area, bool sideways)
{
    ET_EACH (handle, parent->children) {
        EtFigure *child = et_figure(scene, handle);
        EtRect box = et_rect_shift(child->extent, et_figure_position(child));
        if (sideways)
            child->guess.x += et_grid_round(2 * (et_rect_centre(area).x - et_rect_centre(box).x));
        else
            child->guess.y += et_grid_round(2 * (et_rect_centre(area).y - et_rect_centre(box).y));
    }
}

static double exits_cost(const EtScene *scene, const EtFigure *parent, const GArray *exits)
{
    double cost = 0;
    for (guint i = 0; i < MIN(exits->len, 50); i++) {
        EtCrossing exit = g_array_index(exits, EtCrossing, i);
        EtPoint from = et_rect_centre(absolute_box(scene, exit.inner));
        EtPoint to = et_rect_nearest(absolute_box(scene, exit.outer), from);
        cost += et_distance(from, to);
        ET_EACH (child, parent->children)
            if (!et_figure_holds(et_figure(scene, child), et_figure(scene, exit.inner)) &&
                et_segment_meets(from, to, absolute_box(scene, child)))
                cost += 150;
    }
    return cost;
}

/* Whether every child, with its marker, still fits where the state was sized for. */
static bool fits(const EtScene *scene, const EtFigure *parent)
{
    return !parent->open || et_rect_encloses(parent->extent, et_figure_contents(scene, parent));
}

void et_family_face_outward(const EtScene *scene, const EtFigure *parent, const EtFamily *family)
{
    if (!family->exits || family->area.width == 0 || parent->children.n < 2 ||
        parent->state->type == ET_STATE_PARALLEL)
        return;
    /* Mirroring sideways and upright in turn visits all four ways and ends on the first. */
    int best = 0;
    double best_cost = exits_cost(scene, parent, family->exits) - 60;
    for (int turn = 1; turn <= 4; turn++) {
        mirror(scene, parent, family->area, turn % 2);
        double cost = exits_cost(scene, parent, family->exits);
        if (turn < 4 && cost < best_cost && fits(scene, parent)) {
            best = turn;
            best_cost = cost;
        }
    }
    for (int turn = 1; turn <= best; turn++)
        mirror(scene, parent, family->area, turn % 2);
}
