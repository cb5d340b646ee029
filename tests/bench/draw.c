/* Times a frame of 1600x1000 and a step of a drag, and prints the medians in ms: draw MACHINE. */

#include "diagram/paint/paint.h"
#include "editing/tools/tools.h"
#include "formats/registry.h"

#include <pango/pangocairo.h>

enum {
    WIDTH = 1600,
    HEIGHT = 1000,
    ROUNDS = 9,
};

static int compare_times(const void *a, const void *b)
{
    return (*(const gint64 *)a > *(const gint64 *)b) - (*(const gint64 *)a < *(const gint64 *)b);
}

static void print_median(const char *name, gint64 *times, gsize count)
{
    qsort(times, count, sizeof *times, compare_times);
    gint64 median = times[count / 2];
    g_print("%s\t%.3f\n", name, (double)median / 1000);
}

static void show_text(cairo_t *cr, PangoLayout *layout, const char *text, double x, double y)
{
    pango_layout_set_text(layout, text, -1);
    cairo_move_to(cr, x, y);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

/* Every box, line and text, whether it is in view or not. */
static void paint_naively(const EtDocument *document, cairo_t *cr)
{
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(ET_LABEL_FONT);
    pango_layout_set_font_description(layout, font);
    cairo_set_source_rgb(cr, 0, 0, 0);
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        const EtState *state = et_document_state(document, handle);
        cairo_rectangle(cr, state->x, state->y, 120, 60);
        cairo_stroke(cr);
        show_text(cr, layout, state->id, state->x + 10, state->y + 10);
    }
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        const EtTransition *arrow = et_document_transition(document, handle);
        const EtState *from = et_document_state(document, arrow->record.owner);
        const EtState *to = et_document_state(document, arrow->to.states.at[0]);
        cairo_move_to(cr, from->x, from->y);
        cairo_line_to(cr, to->x, to->y);
        cairo_stroke(cr);
        show_text(cr, layout, arrow->on[0], (from->x + to->x) / 2, (from->y + to->y) / 2);
    }
}

static void time_frames(const char *name, EtScene *scene, double zoom, bool is_naive)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    EtPoint centre = et_rect_centre(et_scene_bounds(scene));
    gint64 times[ROUNDS];
    gsize count = is_naive ? 3 : ROUNDS;
    for (gsize round = 0; round < count; round++) {
        gint64 start = g_get_monotonic_time();
        cairo_t *cr = cairo_create(surface);
        cairo_set_source_rgb(cr, 1, 1, 1);
        cairo_paint(cr);
        /* As in a pan, each frame is a little way on. */
        cairo_translate(cr, WIDTH / 2.0 + 7.0 * (double)round, HEIGHT / 2.0);
        cairo_scale(cr, zoom, zoom);
        cairo_translate(cr, -centre.x, -centre.y);
        if (is_naive)
            paint_naively(et_scene_document(scene), cr);
        else
            et_scene_paint(scene, cr, et_theme(false, false), NULL);
        cairo_destroy(cr);
        times[round] = g_get_monotonic_time() - start;
    }
    print_median(name, times, count);
    cairo_surface_destroy(surface);
}

static void time_drag(EtTools *tools)
{
    EtInts states = et_document_all(et_scene_document(et_tools_scene(tools)), ET_KIND_STATE);
    EtRect box = {0};
    et_scene_box(et_tools_scene(tools), states.at[states.n / 2 + 7], &box);
    EtPointer pointer = {et_rect_centre(box), 1};
    gint64 times[3 * ROUNDS];
    et_tools_press(tools, pointer, 1);
    for (gsize round = 0; round < G_N_ELEMENTS(times); round++) {
        gint64 start = g_get_monotonic_time();
        pointer.at.x += round % 6 < 3 ? 20 : -20;
        et_tools_motion(tools, pointer);
        et_scene_hit(et_tools_scene(tools), pointer.at, 1, (EtInts){0});
        times[round] = g_get_monotonic_time() - start;
    }
    g_assert(et_tools_is_dragging(tools));
    et_tools_cancel(tools);
    print_median("drag", times, G_N_ELEMENTS(times));
}

int main(int argc, char **argv)
{
    EtDocument *document =
        argc == 2 ? et_document_load(argv[1], ET_READ_AS_USUAL, NULL, NULL) : NULL;
    if (!document)
        return 2;
    g_autoptr(EtEditor) editor = et_editor_new(document);
    g_autoptr(EtTools) tools = et_tools_new(editor);
    EtScene *scene = et_tools_scene(tools);
    EtRect bounds = et_scene_bounds(scene);
    double fit = MIN(WIDTH / bounds.width, HEIGHT / bounds.height);
    time_frames("100%", scene, 1, false);
    time_frames("naive 100%", scene, 1, true);
    time_frames("fit", scene, fit, false);
    time_frames("naive fit", scene, fit, true);
    time_drag(tools);
    return 0;
}
