/* How transitions look from inside each parent. */

#include "diagram/layout/layout-private.h"

enum {
    LOOP_ROOM = 30,
    STUB_ROOM = 52,
    NESTED_ROOM = 24,
};

static void append(GArray **array, EtInnerArrow arrow)
{
    if (!*array)
        *array = g_array_new(FALSE, FALSE, sizeof arrow);
    g_array_append_val(*array, arrow);
}

/* The child of `top` that holds a state, or `top` itself. */
static EtHandle climb(const EtGraph *graph, EtHandle state, EtHandle top)
{
    while (state != top && et_box(graph, state)->parent != top)
        state = et_box(graph, state)->parent;
    return state;
}

static void add_inner_arrow(const EtGraph *graph, EtInterior *interiors, EtHandle transition,
                            EtHandle from, EtHandle to)
{
    EtHandle top =
        from == to ? et_box(graph, from)->parent : et_common_ancestor(graph, from, to)->handle;
    EtInnerArrow inner = {transition, climb(graph, from, top), climb(graph, to, top)};
    append(&interiors[top].arrows, inner);
}

EtInterior *et_interiors_new(const EtGraph *graph)
{
    EtInterior *interiors = g_new0(EtInterior, graph->boxes->len);
    ET_EACH (source, graph->box_order) {
        ET_EACH (handle, et_box(graph, source)->transitions) {
            const EtArrow *arrow = et_arrow(graph, handle);
            ET_EACH (target, arrow->targets)
                if (target != ET_ROOT && et_box(graph, target))
                    add_inner_arrow(graph, interiors, handle, source, target);
            if (arrow->targets.n == 0 && !arrow->row)
                add_inner_arrow(graph, interiors, handle, source, source);
        }
    }
    return interiors;
}

void et_interiors_free(const EtGraph *graph, EtInterior *interiors)
{
    for (guint i = 0; i < graph->boxes->len; i++)
        g_clear_pointer(&interiors[i].arrows, g_array_unref);
    g_free(interiors);
}

static void make_room_for_loop(EtVertex *vertex, const EtText *label, bool loop)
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
    double overhang = (label->width - vertex->width) / 2;
    vertex->left = et_max(vertex->left, overhang);
    vertex->right = et_max(vertex->right, overhang);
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

static EtVertex vertex_for(EtGraph *graph, const EtBox *box)
{
    EtVertex vertex = {box->extent.width, box->extent.height, .initial = box->initial};
    EtArrow *marker = et_arrow(graph, box->parent);
    if (box->initial) {
        vertex.left = ET_MARKER_ROOM;
        if (marker && marker->to.n > 0 && et_arrow_label(graph, marker)->string)
            vertex.left += marker->label.width + ET_GRID;
    }
    return vertex;
}

static int index_in(GHashTable *indexes, EtHandle handle)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(indexes, GINT_TO_POINTER(handle))) - 1;
}

EtLevel et_interior_level(EtGraph *graph, const EtInterior *interior, EtInts members)
{
    EtLevel level = {g_new0(EtVertex, (gsize)members.n), .n_vertices = members.n,
                     .spread = interior->spread};
    g_autoptr(GHashTable) indexes = g_hash_table_new(NULL, NULL);
    ET_EACH (handle, members) {
        level.vertices[handle_at] = vertex_for(graph, et_box(graph, handle));
        g_hash_table_insert(indexes, GINT_TO_POINTER(handle), GINT_TO_POINTER(handle_at + 1));
    }
    EtHandle parent = et_box(graph, members.at[0])->parent;
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(EtEdge));
    ET_EACH_IN (EtInnerArrow, inner, interior->arrows) {
        int from = index_in(indexes, inner->from), to = index_in(indexes, inner->to);
        if (from < 0 && to < 0)
            continue;
        EtArrow *arrow = et_arrow(graph, inner->transition);
        const EtText *label = et_arrow_label(graph, arrow);
        if (from == to)
            make_room_for_loop(&level.vertices[from], label, arrow->kind != ET_ARROW_STUB);
        else if (inner->from == parent || inner->to == parent)
            make_room_for_nested(&level.vertices[MAX(from, to)], label);
        else if (from >= 0 && to >= 0)
            g_array_append_vals(edges, &(EtEdge){from, to, 1, label->width, label->height}, 1);
    }
    level.n_edges = merge_edges(edges);
    level.edges = (EtEdge *)(gpointer)g_array_free(edges, FALSE);
    return level;
}
