#include "editing/bench.h"
#include "support/scene-checks.h"

#include "editing/commands/commands.h"
#include "editing/commands/navigate.h"
#include "editing/structure/structure.h"
#include "editing/tools/viewport.h"

#define THREE                                                                                      \
    "'states':[{'id':'A','x':0,'y':0},{'id':'B','x':300,'y':0},{'id':'C','x':300,'y':200}]"
#define LINKED THREE ",'transitions':[{'from':'A','to':'B','on':'go'}]"
#define NESTED                                                                                     \
    "'initial':'P','states':[{'id':'P','x':0,'y':0,'initial':'B','states':[{'id':'A','x':20,'y':"  \
    "40},{'id':'B','x':300,'y':200}]},{'id':'C','x':600,'y':0}]"

static Bench *bench_from(const char *members)
{
    return bench_new(document_from(members));
}

static EtPoint moved(EtPoint point, double dx, double dy)
{
    return (EtPoint){point.x + dx, point.y + dy};
}

static void test_double_click(void)
{
    g_autoptr(Bench) bench = bench_from(NESTED);
    EtRequest request = bench_double_click(bench, (EtPoint){703, 402});
    g_assert_cmpint(request.edit.kind, ==, ET_IN_PLACE_NAME);
    g_assert_cmpint(request.edit.handle, ==, bench_state(bench, "State"));
    g_assert_true(et_rect_contains(bench_box(bench, "State"), (EtPoint){703, 402}));
    bench_double_click(bench, (EtPoint){100, 200});
    g_assert_true(et_rect_contains(bench_box(bench, "State2"), (EtPoint){100, 200}));
    request = bench_double_click(bench, bench_title(bench, "P"));
    g_assert_cmpint(request.edit.handle, ==, bench_state(bench, "P"));
    assert_outline(bench_document(bench), "P{A B State2} C State");
}

static void test_connect(void)
{
    g_autoptr(Bench) bench = bench_from(THREE);
    EtRequest request = bench_drag(bench, bench_edge(bench, "A"), bench_title(bench, "B"));
    g_assert_cmpint(request.edit.kind, ==, ET_IN_PLACE_LABEL);
    bench_drag(bench, bench_edge(bench, "C"), bench_title(bench, "C"));
    request = bench_drag(bench, bench_edge(bench, "B"), (EtPoint){600, 20});
    g_assert_cmpint(request.edit.kind, ==, ET_IN_PLACE_NAME);
    g_assert_cmpint(request.edit_next.kind, ==, ET_IN_PLACE_LABEL);
    assert_outline(bench_document(bench), "A B C State; A>B; C>C; B>State");
    et_editor_undo(bench->editor);
    bench_drag(bench, bench_edge(bench, "B"), moved(bench_edge(bench, "B"), -6, 0));
    assert_outline(bench_document(bench), "A B C; A>B; C>C");
}

static void test_connect_nested(void)
{
    g_autoptr(Bench) bench = bench_from(NESTED);
    bench_drag(bench, bench_edge(bench, "P"), bench_title(bench, "B"));
    bench_drag(bench, bench_edge(bench, "A"), (EtPoint){60, 200});
    bench_drag(bench, bench_edge(bench, "A"), bench_title(bench, "P"));
    bench_drag(bench, bench_edge(bench, "C"), (EtPoint){200, 120});
    assert_outline(bench_document(bench), "P{A B State} C; P>B(local); A>State; A>P; C>P");
}

static void test_head_onto_own_source(void)
{
    g_autoptr(Bench) bench = bench_from(LINKED);
    bench_click(bench, bench_along(bench, 0, 0.25));
    bench_drag(bench, bench_along(bench, 0, 1), bench_title(bench, "A"));
    assert_outline(bench_document(bench), "A B C; A>A go");
    assert_reopens(bench_document(bench));
    EtPoint top = bench_along(bench, 0, 0.5);
    g_assert_false(et_rect_contains(bench_box(bench, "A"), top));
    et_editor_select_one(bench->editor, ET_NONE);
    bench_click(bench, top);
    g_assert_true(et_editor_is_selected(bench->editor, bench_transition(bench, 0)->record.handle));
}

static void test_loop_with_second_target(void)
{
    g_autoptr(Bench) bench = bench_from(THREE ",'transitions':[{'from':'A','to':'A'}]");
    bench_click(bench, bench_along(bench, 0, 0.5));
    bench->shift = true;
    bench_drag(bench, bench_along(bench, 0, 1), bench_title(bench, "B"));
    assert_outline(bench_document(bench), "A B C; A>A,B");
    g_assert_cmpint(
        et_scene_n_branches(bench_scene(bench), bench_transition(bench, 0)->record.handle), ==, 2);
}

static void test_drag_ends(void)
{
    g_autoptr(Bench) bench = bench_from(LINKED);
    bench_click(bench, bench_along(bench, 0, 0.25));
    bench_drag(bench, bench_along(bench, 0, 0), (EtPoint){-200, 300});
    g_assert_false(et_editor_can_undo(bench->editor));
    bench_drag(bench, bench_along(bench, 0, 0), bench_title(bench, "C"));
    assert_outline(bench_document(bench), "A B C; C>B go");
    bench_drag(bench, bench_along(bench, 0, 1), bench_title(bench, "A"));
    assert_outline(bench_document(bench), "A B C; C>A go");
}

static void test_parallel_arrows_clickable(void)
{
    g_autoptr(Bench) bench =
        bench_from(THREE ",'transitions':[{'from':'A','to':'B','on':'one'},{'from':'A','to':'B','"
                         "on':'two'},{'from':'A','to':'B'},{'from':'B','to':'A','on':'back'}]");
    for (int i = 0; i < 4; i++) {
        EtHandle transition = bench_transition(bench, i)->record.handle;
        for (int quarter = 1; quarter <= 3; quarter++) {
            et_editor_select_one(bench->editor, ET_NONE);
            bench_click(bench, bench_along(bench, i, quarter / 4.0));
            g_assert_cmpint(et_editor_selection(bench->editor).n, ==, 1);
            g_assert_cmpint(et_editor_selection(bench->editor).at[0], ==, transition);
        }
    }
}

static void test_bend_and_label(void)
{
    g_autoptr(Bench) bench = bench_from("'arrows':'curved'," LINKED);
    EtHandle transition = bench_transition(bench, 0)->record.handle;
    bench_drag(bench, bench_along(bench, 0, 0.25), (EtPoint){150, -100});
    g_assert_cmpfloat(
        et_path_distance(et_scene_branch(bench_scene(bench), transition, 0), (EtPoint){150, -100}),
        <, 1);
    EtRect before, after;
    et_scene_text_box(bench_scene(bench), transition, &before);
    EtPoint clear_of_bend = {before.x + 3, et_rect_centre(before).y};
    bench_drag(bench, clear_of_bend, moved(clear_of_bend, 50, -40));
    et_scene_text_box(bench_scene(bench), transition, &after);
    g_assert_cmpfloat_with_epsilon(after.x, before.x + 50, 1.1);
    g_assert_cmpfloat_with_epsilon(after.y, before.y - 40, 1.1);
    bench_double_click(bench, (EtPoint){150, -100});
    g_assert_true(!bench_transition(bench, 0)->bends ||
                  bench_transition(bench, 0)->bends->len == 0);
}

static char *corners_of(Bench *bench, int position)
{
    EtPolyline path =
        et_scene_branch(bench_scene(bench), bench_transition(bench, position)->record.handle, 0);
    GString *text = g_string_new(NULL);
    for (int i = 0; i < path.n; i++)
        g_string_append_printf(text, "%s%.0f,%.0f", i > 0 ? " " : "", path.at[i].x, path.at[i].y);
    return g_string_free(text, FALSE);
}

static void assert_corners(Bench *bench, int position, const char *expected)
{
    g_autofree char *corners = corners_of(bench, position);
    g_assert_cmpstr(corners, ==, expected);
}

static void test_moving_segments(void)
{
    g_autoptr(Bench) bench = bench_from(LINKED);
    bench_drag(bench, (EtPoint){110, 20}, (EtPoint){110, 32});
    assert_corners(bench, 0, "80,30 300,30");
    bench_drag(bench, (EtPoint){110, 30}, (EtPoint){110, -100});
    assert_corners(bench, 0, "40,0 40,-100 340,-100 340,0");
    bench_drag(bench, (EtPoint){40, -50}, (EtPoint){20, -50});
    assert_corners(bench, 0, "20,0 20,-100 340,-100 340,0");
    assert_reopens(bench_document(bench));

    /* It stops short of its states, follows them, and gives way when they have gone too far. */
    bench_drag(bench, (EtPoint){250, -100}, (EtPoint){250, 200});
    assert_corners(bench, 0, "20,0 20,-20 340,-20 340,0");
    bench_drag(bench, bench_title(bench, "B"), moved(bench_title(bench, "B"), 200, 0));
    assert_corners(bench, 0, "72,0 72,-20 508,-20 508,0");
    bench_drag(bench, bench_title(bench, "B"), moved(bench_title(bench, "B"), 0, -300));
    assert_arrows_attach(bench_scene(bench));
    g_assert_cmpint(count_blocked_arrows(bench_scene(bench)), ==, 0);
}

static void test_others_stay_put(void)
{
    g_autoptr(Bench) bench = bench_from(
        THREE ",'transitions':[{'from':'A','to':'B','on':'go'},{'from':'A','to':'C','on':'far'}]");
    g_autofree char *before = corners_of(bench, 1);
    bench_hold(bench, (EtPoint){110, 20}, (EtPoint){110, 220});
    assert_corners(bench, 0, "40,40 40,220 340,220 340,40");
    assert_corners(bench, 1, before);
}

static void test_label_slides(void)
{
    g_autoptr(Bench) bench = bench_from(LINKED);
    EtHandle transition = bench_transition(bench, 0)->record.handle;
    EtPoint before = et_rect_centre(text_box_of(bench_scene(bench), transition));
    bench_drag(bench, before, moved(before, 50, -40));
    EtPoint after = et_rect_centre(text_box_of(bench_scene(bench), transition));
    g_assert_cmpfloat_with_epsilon(after.x, before.x + 50, 1.1);
    g_assert_cmpfloat(after.y, ==, before.y);
}

static void test_move_and_snap(void)
{
    g_autoptr(Bench) bench =
        bench_from("'states':[{'id':'A','x':0,'y':0},{'id':'B','x':303,'y':203}]");
    bench_drag(bench, bench_title(bench, "A"), moved(bench_title(bench, "A"), 52, 68));
    g_assert_cmpfloat(bench_box(bench, "A").x, ==, 50);
    g_assert_cmpfloat(bench_box(bench, "A").y, ==, 70);
    bench_hold(bench, bench_title(bench, "A"), moved(bench_title(bench, "A"), 0, 129));
    g_assert_true(et_tools_feedback(bench->tools)->guides[1].shown);
    g_assert_cmpfloat(bench_box(bench, "A").y, ==, 203);
    g_assert_true(et_tools_cancel(bench->tools));
    g_assert_cmpfloat(bench_box(bench, "A").y, ==, 70);
    bench->control = true;
    bench_drag(bench, bench_title(bench, "A"), moved(bench_title(bench, "A"), 7, 0));
    g_assert_cmpfloat(bench_box(bench, "A").x, ==, 57);
    et_editor_undo(bench->editor);
    et_editor_undo(bench->editor);
    g_assert_false(et_editor_is_modified(bench->editor));
}

static void test_nest_by_dropping(void)
{
    g_autoptr(Bench) bench = bench_from(LINKED);
    EtRect untouched = bench_box(bench, "C");
    bench_drag(bench, bench_title(bench, "A"), bench_title(bench, "B"));
    assert_outline(bench_document(bench), "B{A} C; A>B go");
    g_assert_true(et_rect_encloses(bench_box(bench, "B"), bench_box(bench, "A")));
    g_assert_true(et_is_initial(bench_document(bench), bench_state(bench, "B")));
    g_assert_true(et_rect_equal(untouched, bench_box(bench, "C")));
    bench_drag(bench, bench_title(bench, "A"), (EtPoint){0, 400});
    assert_outline(bench_document(bench), "B C A; A>B go");
    g_assert_true(et_rect_contains(bench_box(bench, "A"), (EtPoint){0, 400}));
    assert_runs(bench_document(bench));
}

static void test_leaving_a_parent(void)
{
    g_autoptr(Bench) bench = bench_from(NESTED);
    double width = bench_box(bench, "P").width;
    bench_drag(bench, bench_title(bench, "B"), moved(bench_title(bench, "B"), 60, 0));
    g_assert_cmpfloat(bench_box(bench, "P").width, ==, width + 60);
    bench->shift = true;
    bench_drag(bench, bench_title(bench, "B"), moved(bench_title(bench, "B"), 0, 300));
    assert_outline(bench_document(bench), "P{A B} C");
    bench->shift = false;
    bench_drag(bench, bench_title(bench, "B"), (EtPoint){900, 300});
    assert_outline(bench_document(bench), "P{A} C B");
    assert_runs(bench_document(bench));
    /* Passing through a parent leaves no trace. */
    bench_drag(bench, bench_title(bench, "C"), (EtPoint){-500, 60});
    assert_outline(bench_document(bench), "P{A} C B");
}

static void test_selecting(void)
{
    g_autoptr(Bench) bench = bench_from(LINKED);
    bench_drag(bench, (EtPoint){-80, -80}, (EtPoint){450, 100});
    g_assert_cmpint(et_editor_selection(bench->editor).n, ==, 3);
    bench_drag(bench, bench_title(bench, "B"), moved(bench_title(bench, "B"), 0, -100));
    g_assert_cmpfloat(bench_box(bench, "A").y, ==, -100);
    bench->shift = true;
    bench_click(bench, bench_title(bench, "C"));
    bench_click(bench, bench_title(bench, "A"));
    g_assert_true(et_editor_is_selected(bench->editor, bench_state(bench, "C")));
    g_assert_false(et_editor_is_selected(bench->editor, bench_state(bench, "A")));
    bench->shift = false;
    bench_click(bench, (EtPoint){-300, 0});
    g_assert_cmpint(et_editor_selection(bench->editor).n, ==, 0);
}

static void test_resize(void)
{
    g_autoptr(Bench) bench = bench_from(THREE);
    bench_select(bench, "A");
    bench_drag(bench, (EtPoint){80, 40}, (EtPoint){200, 160});
    g_assert_true(et_rect_equal(bench_box(bench, "A"), (EtRect){0, 0, 200, 160}));
    bench_drag(bench, (EtPoint){0, 0}, (EtPoint){260, 190});
    g_assert_cmpfloat(et_rect_right(bench_box(bench, "A")), ==, 200);
    g_assert_cmpfloat(et_rect_bottom(bench_box(bench, "A")), ==, 160);
}

static void test_expand_shows_rows(void)
{
    g_autoptr(Bench) bench =
        bench_from("'states':[{'id':'P','x':0,'y':0,'collapsed':true,'states':[{'id':'A','x':40,'y'"
                   ":40}]}],'transitions':[{'from':'A','on':'tick'}]");
    EtRect box = bench_box(bench, "P"), row;
    bench_click(bench, (EtPoint){et_rect_right(box) - 16, bench_title(bench, "P").y});
    g_assert_true(
        et_scene_text_box(bench_scene(bench), bench_transition(bench, 0)->record.handle, &row));
    g_assert_true(et_rect_encloses(bench_box(bench, "A"), row));
}

static void test_simulating(void)
{
    g_autoptr(Bench) bench = bench_from(LINKED);
    et_tools_set_simulating(bench->tools, true);
    g_assert_cmpint(bench_click(bench, bench_along(bench, 0, 0.3)).activated, ==,
                    bench_transition(bench, 0)->record.handle);
    bench_drag(bench, bench_edge(bench, "C"), et_rect_centre(bench_box(bench, "A")));
    g_assert_cmpint(et_document_all(bench_document(bench), ET_KIND_TRANSITION).n, ==, 2);
}

static void test_unplaced_states_stay(void)
{
    g_autofree char *path = source_path("tests/machines/swordsman.fsm.json");
    g_autoptr(Bench) bench = bench_new(load_document(path));
    EtRect idle = bench_box(bench, "Idle"), die = bench_box(bench, "Die");
    g_assert_false(et_editor_is_modified(bench->editor));
    bench_double_click(bench, (EtPoint){-400, -400});
    g_assert_true(et_rect_equal(idle, bench_box(bench, "Idle")));
    g_assert_true(et_rect_equal(die, bench_box(bench, "Die")));
}

static void test_align_and_distribute(void)
{
    g_autoptr(Bench) bench = bench_from(
        "'states':[{'id':'A','x':0,'y':30},{'id':'B','x':100,'y':70},{'id':'C','x':400,'y':10}]");
    bench_select(bench, "A B");
    g_assert_false(
        et_apply_command(bench->editor, bench_scene(bench), "distribute", "horizontally"));
    bench_select(bench, "C A B");
    g_assert_true(
        et_apply_command(bench->editor, bench_scene(bench), "distribute", "horizontally"));
    g_assert_true(et_apply_command(bench->editor, bench_scene(bench), "align", "bottom"));
    g_assert_true(et_rect_equal(bench_box(bench, "B"), (EtRect){200, 70, 80, 40}));
    g_assert_true(et_rect_equal(bench_box(bench, "C"), (EtRect){400, 70, 80, 40}));
}

static void test_navigate(void)
{
    g_autoptr(Bench) bench = bench_from(LINKED);
    EtScene *scene = bench_scene(bench);
    EtHandle a = bench_state(bench, "A"), b = bench_state(bench, "B");
    g_assert_cmpint(et_neighbour(scene, ET_NONE, (EtPoint){1, 0}), ==, a);
    g_assert_cmpint(et_neighbour(scene, a, (EtPoint){1, 0}), ==, b);
    g_assert_cmpint(et_neighbour(scene, b, (EtPoint){0, 1}), ==, bench_state(bench, "C"));
    g_assert_cmpint(et_neighbour(scene, a, (EtPoint){-1, 0}), ==, ET_NONE);
    EtHandle arrow = et_next_transition(bench_document(bench), a, false);
    g_assert_cmpint(et_inward(bench_document(bench), arrow), ==, b);
    g_assert_cmpint(et_outward(bench_document(bench), arrow), ==, a);
}

static void test_viewport(void)
{
    EtViewport view = {{10, 20}, 1, 800, 600};
    EtPoint pixel = {300, 200}, before = et_viewport_to_diagram(&view, pixel);
    et_viewport_zoom(&view, 2.5, pixel);
    g_assert_cmpfloat(et_distance(before, et_viewport_to_diagram(&view, pixel)), <, 1e-9);
    EtRect far = {5000, -3000, 100, 50}, wide = {-2000, 0, 9000, 300};
    et_viewport_reveal(&view, far);
    g_assert_true(et_rect_encloses(et_viewport_visible(&view), far));
    et_viewport_fit(&view, wide, 1);
    g_assert_true(et_rect_encloses(et_viewport_visible(&view), wide));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tools/double-click", test_double_click);
    g_test_add_func("/tools/connect", test_connect);
    g_test_add_func("/tools/connect-nested", test_connect_nested);
    g_test_add_func("/tools/head-onto-own-source", test_head_onto_own_source);
    g_test_add_func("/tools/loop-with-second-target", test_loop_with_second_target);
    g_test_add_func("/tools/drag-ends", test_drag_ends);
    g_test_add_func("/tools/parallel-arrows-clickable", test_parallel_arrows_clickable);
    g_test_add_func("/tools/moving-segments", test_moving_segments);
    g_test_add_func("/tools/others-stay-put", test_others_stay_put);
    g_test_add_func("/tools/label-slides", test_label_slides);
    g_test_add_func("/tools/bend-and-label", test_bend_and_label);
    g_test_add_func("/tools/move-and-snap", test_move_and_snap);
    g_test_add_func("/tools/nest-by-dropping", test_nest_by_dropping);
    g_test_add_func("/tools/leaving-a-parent", test_leaving_a_parent);
    g_test_add_func("/tools/selecting", test_selecting);
    g_test_add_func("/tools/resize", test_resize);
    g_test_add_func("/tools/expand-shows-rows", test_expand_shows_rows);
    g_test_add_func("/tools/simulating", test_simulating);
    g_test_add_func("/tools/unplaced-states-stay", test_unplaced_states_stay);
    g_test_add_func("/tools/align-and-distribute", test_align_and_distribute);
    g_test_add_func("/tools/navigate", test_navigate);
    g_test_add_func("/tools/viewport", test_viewport);
    return g_test_run();
}
