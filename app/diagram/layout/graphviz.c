/* Graphviz is not thread-safe and cannot be interrupted, so it runs as a child process. It is given
 * one flat graph at a time, with sizes and never the user's text. */

#include "diagram/layout/level.h"

#include <signal.h>

enum {
    POINTS_PER_INCH = 72,
    PATIENCE_SECONDS = 20,
    MOST_EDGES_FOR_DOT = 200, /* beyond this it can take minutes */
    MOST_VERTICES_FOR_DOT = 120,
    MOST_FOR_SFDP = 2000,
};

/* Its layouts leave room that the score cannot see, so they win when it is close. */
#define FAVOUR 0.92

static void append_inches(GString *out, const char *name, double points)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    g_string_append_printf(
        out, "%s=%s ", name,
        g_ascii_formatd(number, sizeof number, "%.3f", points / POINTS_PER_INCH));
}

static void append_edge(GString *out, const EtEdge *edge, bool horizontal, bool labelled)
{
    g_string_append_printf(out, "%d -> %d [weight=%d", edge->from, edge->to, MIN(edge->count, 4));
    double width = horizontal ? edge->label_width : et_edge_breadth(edge, false);
    double height = horizontal ? et_edge_breadth(edge, true) : edge->label_height;
    if (labelled)
        g_string_append_printf(out,
                               " label=<<table border=\"0\" cellpadding=\"0\" cellspacing=\"0\">"
                               "<tr><td width=\"%d\" height=\"%d\"></td></tr></table>>",
                               (int)width + 1, (int)height + 1);
    g_string_append(out, "];\n");
}

/* `direction` is dot's; NULL asks for sfdp's forces instead. */
static char *describe(const EtLevel *level, const char *direction)
{
    GString *out = g_string_new("digraph {\ngraph [splines=none ");
    if (direction)
        g_string_append_printf(out, "layout=dot rankdir=%s ", direction);
    else
        g_string_append_printf(out, "layout=sfdp overlap=prism sep=\"+%d\" ",
                               40 + (int)level->spread);
    append_inches(out, "nodesep", 40 + level->spread);
    append_inches(out, "ranksep", 50 + level->spread);
    g_string_append(out, "];\nnode [shape=box fixedsize=true label=\"\"];\n");
    /* dot breaks cycles starting from the first vertex that it reads. */
    for (int i = 0; i < level->n_vertices; i++)
        if (level->vertices[i].initial)
            g_string_append_printf(out, "%d;\n", i);
    for (int i = 0; i < level->n_vertices; i++) {
        const EtVertex *vertex = &level->vertices[i];
        g_string_append_printf(out, "%d [", i);
        append_inches(out, "width", vertex->width + 2 * et_max(vertex->left, vertex->right));
        append_inches(out, "height", vertex->height + 2 * et_max(vertex->above, vertex->below));
        g_string_append(out, "];\n");
    }
    for (int i = 0; i < level->n_edges; i++)
        append_edge(out, &level->edges[i], g_strcmp0(direction, "LR") == 0, direction != NULL);
    g_string_append(out, "}\n");
    return g_string_free(out, FALSE);
}

static void keep_result(GObject *source, GAsyncResult *result, gpointer kept)
{
    *(GAsyncResult **)kept = g_object_ref(result);
}

static gboolean cancel(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    return G_SOURCE_REMOVE;
}

static char *converse(GSubprocess *child, const char *input, GCancellable *cancellable)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    g_autoptr(GCancellable) stop = g_cancellable_new();
    g_autoptr(GSource) deadline = g_timeout_source_new_seconds(PATIENCE_SECONDS);
    g_autoptr(GSource) cancelled = g_cancellable_source_new(cancellable);
    g_source_set_dummy_callback(cancelled);
    g_source_add_child_source(deadline, cancelled); /* so that either one stops it */
    g_source_set_callback(deadline, cancel, stop, NULL);
    g_source_attach(deadline, context);

    g_autoptr(GAsyncResult) result = NULL;
    g_main_context_push_thread_default(context);
    g_subprocess_communicate_utf8_async(child, input, stop, keep_result, &result);
    while (!result)
        g_main_context_iteration(context, TRUE);
    char *output = NULL;
    if (!g_subprocess_communicate_utf8_finish(child, result, &output, NULL, NULL)) {
        g_subprocess_force_exit(child);
        g_subprocess_wait(child, NULL, NULL);
    }
    /* The conversation's other halves report here, and hold their buffers until they have. */
    while (g_main_context_iteration(context, FALSE))
        continue;
    g_main_context_pop_thread_default(context);
    g_source_destroy(deadline);
    return output;
}

/* Reads the lines `node NAME X Y …` of the plain format, in which y points up. */
static bool read_centres(EtLevel *level, const char *output)
{
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    int found = 0;
    for (int i = 0; lines[i]; i++) {
        if (!g_str_has_prefix(lines[i], "node "))
            continue;
        char *rest;
        gint64 vertex = g_ascii_strtoll(lines[i] + sizeof "node", &rest, 10);
        double x = g_ascii_strtod(rest, &rest), y = g_ascii_strtod(rest, &rest);
        if (vertex < 0 || vertex >= level->n_vertices || !isfinite(x) || !isfinite(y))
            return false;
        level->vertices[vertex].centre =
            (EtPoint){et_grid_round(x * POINTS_PER_INCH), et_grid_round(-y * POINTS_PER_INCH)};
        found++;
    }
    return found == level->n_vertices;
}

static bool any_overlap(const EtLevel *level)
{
    for (int i = 0; i < level->n_vertices; i++)
        for (int j = 0; j < i; j++)
            if (et_rect_overlaps(et_rect_grow(et_vertex_box(&level->vertices[i]), ET_GRID),
                                 et_vertex_box(&level->vertices[j])))
                return true;
    return false;
}

static bool run(EtLevel *level, const char *direction, GCancellable *cancellable)
{
    g_autoptr(GSubprocess) child =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                             G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                         NULL, "dot", "-Tplain", NULL);
    if (!child)
        return false;
    g_autofree char *input = describe(level, direction);
    g_autofree char *output = converse(child, input, cancellable);
    if (!output || !read_centres(level, output))
        return false;
    if (!any_overlap(level))
        et_level_offer(level, FAVOUR);
    return true;
}

bool et_offer_graphviz(EtLevel *level, GCancellable *cancellable)
{
    /* If the child dies before reading, writing to it must not end this process too. */
    (void)signal(SIGPIPE, SIG_IGN);
    if (level->n_vertices <= MOST_VERTICES_FOR_DOT && level->n_edges <= MOST_EDGES_FOR_DOT)
        return run(level, "LR", cancellable) && run(level, "TB", cancellable);
    if (level->n_vertices <= MOST_FOR_SFDP && level->n_edges <= 2 * MOST_FOR_SFDP)
        return run(level, NULL, cancellable);
    return true;
}
