#include "editing/bench.h"

#include "editing/commands/commands.h"
#include "editing/commands/navigate.h"
#include "editing/structure/structure.h"
#include "support/random-chart.h"
#include "support/scene-checks.h"

enum {
    SEEDS = 10
};

static Bench *bench_inside(const char *id)
{
    Bench *bench = bench_new(document_from(
        "'states': [{'id': 'Idle', 'x': -300, 'y': 40}, {'id': 'Other', 'x': -300, 'y': 400},"
        "{'id': 'Alive', 'x': 0, 'y': 0, 'states': [{'id': 'Rest', 'x': 40, 'y': 40},"
        "{'id': 'Fight', 'x': 200, 'y': 40, 'collapsed': true, 'states': ["
        "{'id': 'Aim', 'x': 40, 'y': 40}, {'id': 'Fire', 'x': 240, 'y': 40}]}]}],"
        "'transitions': [{'from': 'Idle', 'to': 'Aim', 'on': 'ambush', 'bends': [[0, 900]]},"
        "{'from': 'Aim', 'to': 'Fire', 'on': 'go'}, {'from': 'Fight', 'to': 'Rest', 'on': 'calm'},"
        "{'from': 'Idle', 'to': 'Other', 'on': 'leave'}]"));
    et_editor_open(bench->editor, bench_state(bench, id));
    return bench;
}

static void assert_opened(Bench *bench, const char *id)
{
    g_assert_cmpint(et_editor_opened(bench->editor), ==, id ? bench_state(bench, id) : ET_ROOT);
}

static void test_what_is_shown(void)
{
    g_autoptr(Bench) bench = bench_inside("Fight");
    EtScene *scene = bench_scene(bench);
    g_assert_false(et_editor_is_modified(bench->editor));
    g_assert_cmpfloat(bench_box(bench, "Aim").x, ==, 240);
    g_assert_cmpint(et_scene_shown_as(scene, bench_state(bench, "Other")), ==, ET_NONE);
    g_assert_cmpint(et_scene_shown_as(scene, bench_state(bench, "Alive")), ==, ET_NONE);
    const char *const far_ends[] = {"Idle", NULL, "Rest", NULL};
    for (int i = 0; i < 4; i++) {
        EtHandle transition = bench_transition(bench, i)->record.handle;
        g_assert_cmpint(et_scene_far_end(scene, transition), ==,
                        far_ends[i] ? bench_state(bench, far_ends[i]) : ET_NONE);
        g_assert_cmpint(et_scene_n_branches(scene, transition), ==, i < 3);
    }
    g_assert_cmpfloat(et_scene_exact_bounds(scene).height, <, 400);
}

static void test_following_an_arrow(void)
{
    g_autoptr(Bench) bench = bench_inside("Fight");
    bench_click(bench, bench_title(bench, "Rest"));
    g_assert_true(et_editor_is_selected(bench->editor, bench_transition(bench, 2)->record.handle));
    bench_drag(bench, bench_title(bench, "Rest"), (EtPoint){900, 900});
    bench_drag(bench, bench_title(bench, "Fight"), (EtPoint){900, 900});
    bench_drag(bench, bench_along(bench, 0, 0.3), (EtPoint){900, 900});
    g_assert_false(et_editor_can_undo(bench->editor));
    assert_opened(bench, "Fight");
    bench_double_click(bench, bench_title(bench, "Rest"));
    assert_opened(bench, "Alive");
    g_assert_true(et_editor_is_selected(bench->editor, bench_state(bench, "Rest")));
    EtRect fight = bench_box(bench, "Fight");
    bench_double_click(bench, (EtPoint){fight.x + 30, et_rect_bottom(fight) - 7});
    assert_opened(bench, "Fight");
}

static void test_edits_stay_inside(void)
{
    g_autoptr(Bench) bench = bench_inside("Fight");
    bench_double_click(bench, (EtPoint){500, 600});
    bench_drag(bench, bench_title(bench, "Fire"), (EtPoint){1200, -500});
    bench_drag(bench, bench_edge(bench, "Aim"), (EtPoint){-900, 900});
    bench_drag(bench, bench_edge(bench, "Fire"), bench_title(bench, "Rest"));
    bench_enter(bench, "Flee -> Idle");
    assert_outline(bench_document(bench),
                   "Idle Other Alive{Rest Fight{Aim Fire State State2 Flee}}; Idle>Aim ambush; "
                   "Aim>Fire go; Fight>Rest calm; Idle>Other leave; Aim>State2; Fire>Rest; "
                   "Flee>Idle");
    assert_opened(bench, "Fight");
    g_assert_true(et_document_state(bench_document(bench), bench_state(bench, "Fight"))->collapsed);
    g_assert_cmpfloat(et_document_state(bench_document(bench), bench_state(bench, "Rest"))->x, ==,
                      40);
}

static void test_leading_out(void)
{
    g_autoptr(Bench) bench = bench_inside("Fight");
    et_editor_select_one(bench->editor, ET_ROOT);
    et_editor_select_one(bench->editor, bench_transition(bench, 0)->record.handle);
    assert_opened(bench, "Fight");
    bench_select(bench, "Rest");
    assert_opened(bench, "Alive");
    bench_select(bench, "Other");
    assert_opened(bench, NULL);

    et_editor_open(bench->editor, bench_state(bench, "Fight"));
    g_assert_cmpint(et_editor_selection(bench->editor).n, ==, 0);
    bench_select(bench, "Fight");
    et_apply_command(bench->editor, bench_scene(bench), "delete", NULL);
    assert_opened(bench, "Alive");

    bench_enter(bench, "Rest { Sleep }");
    et_editor_open(bench->editor, bench_state(bench, "Rest"));
    et_editor_undo(bench->editor);
    assert_opened(bench, "Alive");
    et_go_out(bench->editor);
    assert_opened(bench, NULL);
    g_assert_true(et_editor_is_selected(bench->editor, bench_state(bench, "Alive")));
}

static void test_parent_to_watch(void)
{
    g_autoptr(Bench) bench = bench_new(et_document_new("m"));
    bench_enter(bench, "Off, parallel On { Left { L1 { Deep }, L2 }, Right { R1 } }");
    static const char *const cases[][3] = {
        /* active, opened, watched */
        {"Off", "Left", NULL},     {"Deep R1", NULL, "On"}, {"Deep R1", "On", "On"},
        {"Deep R1", "Left", "L1"}, {"L2 R1", "L1", "Left"}, {"Deep R1", "Right", "Right"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        bench_select(bench, cases[i][0]);
        EtHandle opened = cases[i][1] ? bench_state(bench, cases[i][1]) : ET_ROOT;
        g_assert_cmpint(
            et_parent_to_watch(bench_document(bench), et_editor_selection(bench->editor), opened),
            ==, cases[i][2] ? bench_state(bench, cases[i][2]) : ET_ROOT);
    }
}

static void assert_view(Bench *bench, EtScene *whole)
{
    const EtDocument *document = bench_document(bench);
    EtScene *scene = bench_scene(bench);
    EtHandle opened = et_editor_opened(bench->editor);
    ET_EACH (state, et_document_all(document, ET_KIND_STATE)) {
        if (state != opened && et_view_holds(document, opened, state))
            g_assert_true(et_rect_equal(box_of(scene, state), box_of(whole, state)));
        if (!et_scene_is_tag(scene, state))
            continue;
        g_auto(EtInts) covered = et_scene_boxes_in(scene, box_of(scene, state));
        g_assert_cmpint(covered.n, ==, 1);
        g_assert_cmpint(et_scene_arrows_at(scene, state).n, >, 0);
    }
    ET_EACH (transition, et_document_all(document, ET_KIND_TRANSITION))
        g_assert_cmpint(et_scene_n_branches(scene, transition) > 0, ==,
                        et_view_holds(document, opened, transition));
}

/* Also after an arrow is led elsewhere, which adds and removes tags. */
static void test_random_charts(void)
{
    int views = 0;
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(Bench) bench = bench_new(random_chart(seed));
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        g_auto(EtInts) states = et_ints_copy(et_document_all(bench_document(bench), ET_KIND_STATE));
        ET_EACH (parent, states) {
            if (!et_has_children(bench_document(bench), parent))
                continue;
            et_editor_open(bench->editor, parent);
            for (int i = 0; i < 2; i++, views++) {
                EtDocument *document = et_editor_begin(bench->editor);
                EtInts arrows = et_document_all(document, ET_KIND_TRANSITION);
                et_set_target(document, arrows.at[g_rand_int_range(chance, 0, arrows.n)],
                              states.at[g_rand_int_range(chance, 0, states.n)]);
                et_editor_commit(bench->editor);
                g_autoptr(EtScene) whole = et_scene_new(bench_document(bench));
                assert_view(bench, whole);
            }
        }
    }
    g_assert_cmpint(views, >, SEEDS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/opening/what-is-shown", test_what_is_shown);
    g_test_add_func("/opening/following-an-arrow", test_following_an_arrow);
    g_test_add_func("/opening/edits-stay-inside", test_edits_stay_inside);
    g_test_add_func("/opening/leading-out", test_leading_out);
    g_test_add_func("/opening/parent-to-watch", test_parent_to_watch);
    g_test_add_func("/opening/random-charts", test_random_charts);
    return g_test_run();
}
