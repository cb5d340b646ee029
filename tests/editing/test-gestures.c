/* Gestures that are easily taken for others. */

#include "editing/bench.h"

#include "diagram/paint/paint.h"
#include "editing/clipboard.h"
#include "editing/commands/commands.h"

#define LINKED                                                                                     \
    "'states':[{'id':'A','x':0,'y':0},{'id':'B','x':300,'y':0},{'id':'C','x':300,'y':200}],"       \
    "'transitions':[{'from':'A','to':'B','on':'go'}]"
#define NESTED                                                                                     \
    "'states':[{'id':'Parent','x':0,'y':0,'states':[{'id':'Walking','x':20,'y':40},"               \
    "{'id':'B','x':220,'y':140}]},{'id':'C','x':800,'y':0}]"

static void show_at(Bench *bench, double zoom)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 400, 200);
    cairo_t *cr = cairo_create(surface);
    bench->zoom = zoom;
    cairo_scale(cr, zoom, zoom);
    et_scene_paint(bench_scene(bench), cr, et_theme(false, false), NULL);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

static void assert_moves_by(double zoom, const char *id, EtPoint point, bool selected)
{
    g_autoptr(Bench) bench = bench_new(document_from(NESTED));
    if (selected)
        bench_select(bench, id);
    show_at(bench, zoom);
    EtRect before = bench_box(bench, id);
    bench->control = selected;
    bench_drag(bench, point, (EtPoint){point.x, point.y + 60});
    assert_outline(bench_document(bench), "Parent{Walking B} C");
    g_assert_cmpfloat_with_epsilon(bench_box(bench, id).y, before.y + 60, ET_GRID + 1);
    g_assert_cmpfloat(bench_box(bench, id).height, ==, before.height);
}

static void test_names_from_afar(void)
{
    for (int selected = 0; selected < 2; selected++) {
        assert_moves_by(0.3, "Walking", (EtPoint){26, 54}, selected);
        assert_moves_by(0.3, "Walking", (EtPoint){94, 66}, selected);
        assert_moves_by(0.3, "Parent", (EtPoint){40, 10}, selected);
        /* Here the parent's name stands for its children, in its middle. */
        assert_moves_by(0.1, "Parent", (EtPoint){95, 84}, selected);
    }
}

static void test_border_by_an_arrowhead(void)
{
    for (int off = -3; off <= 6; off += 3) {
        g_autoptr(Bench) bench = bench_new(document_from(LINKED));
        EtPoint tip = bench_along(bench, 0, 1);
        bench_drag(bench, (EtPoint){tip.x - off, tip.y + 2}, bench_title(bench, "C"));
        assert_outline(bench_document(bench), "A B C; A>B go; B>C");
    }
}

static void test_dropping_among_siblings(void)
{
    for (int i = 0; i < 12; i++) {
        g_autoptr(Bench) bench = bench_new(document_from(NESTED));
        bench_drag(bench, bench_title(bench, "C"),
                   (EtPoint){110 + 30 * (i % 4), 50 + 45 * floor(i / 4.0)});
        assert_outline(bench_document(bench), "Parent{Walking B C}");
        assert_siblings_apart(bench);
    }
}

static void test_dragging_clear_of_a_sibling(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(NESTED));
    bench_drag(bench, bench_title(bench, "C"), (EtPoint){260, 120});
    EtRect sibling = bench_box(bench, "B");
    bench_drag(bench, bench_title(bench, "C"),
               (EtPoint){et_rect_right(sibling) + 90, et_rect_centre(sibling).y});
    assert_outline(bench_document(bench), "Parent{Walking B C}");
    assert_siblings_apart(bench);
}

static void test_band_is_about_its_states(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(LINKED));
    bench_drag(bench, (EtPoint){-80, -80}, (EtPoint){450, 100});
    EtInts selection = et_editor_selection(bench->editor);
    g_assert_cmpint(selection.n, ==, 3);
    g_assert_true(et_situation(bench_document(bench), selection) & ET_HAS_STATE);
    g_assert_true(et_apply_command(bench->editor, bench_scene(bench), "color", "red"));
}

static void test_duplicate_keeps_outgoing(void)
{
    g_autoptr(Bench) bench = bench_new(document_from("'states':[]"));
    bench_enter(bench, "P { A }, Out\nA -> Out : one\nA -> A : two\nA -> Out : three\n"
                       "Out -> A : back\nP -> Out : all");
    bench_select(bench, "P");
    EtScene *scene = bench_scene(bench);
    g_auto(EtInts) copies =
        et_duplicate(scene, et_editor_begin(bench->editor), et_editor_selection(bench->editor));
    et_editor_commit(bench->editor);
    assert_outline(bench_document(bench),
                   "P{A} Out P2{A2}; A>Out one; A>A two; A>Out three; Out>A back; P>Out all; "
                   "A2>Out one; A2>A2 two; A2>Out three; P2>Out all");
}

static EtSlide slide_at(Bench *bench, EtPoint point)
{
    et_tools_motion(bench->tools, (EtPointer){point, 1});
    return et_tools_feedback(bench->tools)->slide;
}

static void test_segments_slide_and_reset(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(LINKED));
    bench_drag(bench, (EtPoint){110, 20}, (EtPoint){110, -100});
    g_assert_cmpint(slide_at(bench, (EtPoint){90, -100}), ==, ET_SLIDES_DOWN);
    g_assert_cmpint(slide_at(bench, (EtPoint){40, -50}), ==, ET_SLIDES_ACROSS);
    g_assert_cmpint(slide_at(bench, (EtPoint){150, 150}), ==, ET_SLIDES_NOT);
    g_assert_nonnull(bench_transition(bench, 0)->corners);
    g_assert_true(et_apply_command(bench->editor, bench_scene(bench), "straighten", NULL));
    g_assert_null(bench_transition(bench, 0)->corners);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/gestures/border-by-an-arrowhead", test_border_by_an_arrowhead);
    g_test_add_func("/gestures/dropping-among-siblings", test_dropping_among_siblings);
    g_test_add_func("/gestures/dragging-clear-of-a-sibling", test_dragging_clear_of_a_sibling);
    g_test_add_func("/gestures/band-is-about-its-states", test_band_is_about_its_states);
    g_test_add_func("/gestures/duplicate-keeps-outgoing", test_duplicate_keeps_outgoing);
    g_test_add_func("/gestures/segments-slide-and-reset", test_segments_slide_and_reset);
    g_test_add_func("/gestures/names-from-afar", test_names_from_afar);
    return g_test_run();
}
