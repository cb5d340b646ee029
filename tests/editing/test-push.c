#include "editing/bench.h"

#include "editing/clipboard.h"
#include "editing/structure/structure.h"
#include "support/random-chart.h"
#include "support/scene-checks.h"

enum {
    SEEDS = 12,
    EDITS = 25,
    LEAST_KEPT = 20, /* of any gap */
};

#define LONG_LINE " : fixed_update / move_to_target(80)"

static double gap_across(Bench *bench, const char *left, const char *right)
{
    return bench_box(bench, right).x - et_rect_right(bench_box(bench, left));
}

static void assert_at(Bench *bench, const char *id, double x, double y)
{
    const EtState *state = et_document_state(bench_document(bench), bench_state(bench, id));
    g_assert_cmpfloat(state->x, ==, x);
    g_assert_cmpfloat(state->y, ==, y);
}

static void test_collapsing_and_expanding(void)
{
    g_autoptr(Bench) bench =
        bench_new(document_from("'states': [{'id': 'P', 'x': 0, 'y': 0, 'width': 300, 'states': "
                                "[{'id': 'A', 'x': 40, 'y': 40}]},"
                                "{'id': 'Next', 'x': 320, 'y': 0}]"));
    for (int i = 0; i < 2; i++) {
        et_toggle_collapsed(et_editor_begin(bench->editor), bench_state(bench, "P"));
        et_editor_commit(bench->editor);
    }
    assert_at(bench, "Next", 320, 0);
}

static void test_growing(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(
        "'states': [{'id': 'Chase', 'x': 40, 'y': 40}, {'id': 'Pick', 'x': 200, 'y': 40},"
        "{'id': 'Next', 'x': 320, 'y': 40}, {'id': 'Far', 'x': 900, 'y': 40},"
        "{'id': 'Under', 'x': 200, 'y': 300}, {'id': 'Aside', 'x': 230, 'y': 500}],"
        "'transitions': [{'from': 'Chase', 'to': 'Pick', 'on': 'spotted_player'}]"));
    bench_enter(bench, "Chase" LONG_LINE);
    g_assert_cmpfloat(et_rect_right(bench_box(bench, "Chase")), >, 200); /* where Pick was */
    assert_at(bench, "Chase", 40, 40);
    g_assert_cmpfloat(gap_across(bench, "Chase", "Pick"), ==, 80);
    g_assert_cmpfloat(gap_across(bench, "Pick", "Next"), ==, 40);
    assert_at(bench, "Under", bench_box(bench, "Pick").x, 300);
    assert_at(bench, "Far", 900, 40);
    assert_at(bench, "Aside", 230, 500);
    et_editor_undo(bench->editor);
    assert_at(bench, "Pick", 200, 40);
    g_assert_false(et_editor_can_undo(bench->editor));
}

static void test_parents_push_in_turn(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(
        "'states': [{'id': 'P', 'x': 0, 'y': 0, 'states': [{'id': 'A', 'x': 40, 'y': 40},"
        "{'id': 'B', 'x': 160, 'y': 40}]}, {'id': 'Right', 'x': 300, 'y': 0},"
        "{'id': 'Left', 'x': -120, 'y': 0}], 'notes': [{'text': 'n', 'x': 420, 'y': 0}]"));
    bench_enter(bench, "A" LONG_LINE);
    g_assert_cmpfloat(gap_across(bench, "A", "B"), ==, 40);
    g_assert_cmpfloat(gap_across(bench, "P", "Right"), ==, 40);
    EtHandle note = et_document_all(bench_document(bench), ET_KIND_NOTE).at[0];
    g_assert_cmpfloat(box_of(bench_scene(bench), note).x, ==, bench_box(bench, "Right").x + 120);

    bench->shift = true;
    EtPoint title = bench_title(bench, "A");
    bench_drag(bench, title, (EtPoint){title.x - 200, title.y});
    g_assert_cmpfloat(bench_box(bench, "P").x, ==, -200);
    g_assert_cmpfloat(gap_across(bench, "Left", "P"), ==, 40);
}

static void test_showing_notes(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(
        "'states': [{'id': 'A', 'x': 0, 'y': 0, 'note': 'Waits until the door has closed'},"
        "{'id': 'B', 'x': 120, 'y': 0, 'note': 'Then locks it, and says so'},"
        "{'id': 'C', 'x': 0, 'y': 60}, {'id': 'D', 'x': 120, 'y': 60}]"));
    ((EtMachine *)et_document_edit(et_editor_begin(bench->editor), ET_ROOT))->show_notes = true;
    et_editor_commit(bench->editor);
    assert_at(bench, "A", 0, 0);
    g_assert_cmpfloat(gap_across(bench, "A", "B"), ==, 40);
    g_assert_cmpfloat(bench_box(bench, "C").y, >, 60);
    assert_at(bench, "D", bench_box(bench, "B").x, bench_box(bench, "C").y);
    assert_siblings_apart(bench);
}

static void test_dropping(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(
        "'states': [{'id': 'P', 'x': 0, 'y': 0, 'width': 400, 'height': 200, 'states': ["
        "{'id': 'A', 'x': 200, 'y': 80}]}, {'id': 'New', 'x': 600, 'y': 80}]"));
    bench_drag(bench, bench_title(bench, "New"), (EtPoint){180, 100});
    assert_outline(bench_document(bench), "P{A New}");
    assert_at(bench, "New", 140, 80);
    assert_at(bench, "A", 260, 80);
}

static void test_old_overlaps_stay(void)
{
    g_autoptr(Bench) bench = bench_new(
        document_from("'states': [{'id': 'A', 'x': 0, 'y': 0}, {'id': 'B', 'x': 50, 'y': 20},"
                      "{'id': 'C', 'x': 0, 'y': 300}, {'id': 'D', 'x': 10, 'y': 310}]"));
    bench_enter(bench, "A" LONG_LINE);
    assert_at(bench, "B", 50, 20);
    assert_at(bench, "D", 10, 310);
}

/* True if it is an edit that moves nothing by itself. */
static bool edit_at_random(Bench *bench, GRand *chance)
{
    EtInts states = et_document_all(bench_document(bench), ET_KIND_STATE);
    EtHandle state = states.at[g_rand_int_range(chance, 0, states.n)];
    EtHandle other = states.at[g_rand_int_range(chance, 0, states.n)];
    EtPoint by = {g_rand_int_range(chance, -250, 250), g_rand_int_range(chance, -250, 250)};
    EtScene *scene = bench_scene(bench);
    EtDocument *document = et_editor_begin(bench->editor);
    EtState *record = et_document_edit(document, state);
    g_auto(EtInts) made = {0};
    int kind = g_rand_int_range(chance, 0, 9);
    if (kind == 0) {
        g_free(record->name);
        record->name = g_strnfill((gsize)g_rand_int_range(chance, 1, 60), 'w');
    } else if (kind == 1) {
        g_free(record->code[ET_ON_EXIT]);
        record->code[ET_ON_EXIT] = g_strdup("first_of_several_lines()\nb()\nc()\nd()");
    } else if (kind == 2) {
        record->width = 300 + by.x;
        record->height = 300 + by.y;
    } else if (kind == 3) {
        et_toggle_collapsed(document, MAX(et_owner(document, state), ET_ROOT));
    } else if (kind == 4) {
        et_set_position(document, state, (EtPoint){record->x + by.x, record->y + by.y});
    } else if (kind == 5) {
        et_reparent(document, state, et_owner(document, other));
    } else if (kind == 6) {
        et_wrap(document, (EtInts){(int[]){state, other}, 2});
    } else if (kind == 7) {
        et_add_region(document, state);
    } else if (!et_has_children(document, state)) {
        made = et_duplicate(scene, document, (EtInts){&state, 1});
    }
    et_editor_commit(bench->editor);
    return kind < 4;
}

/* The widest label of an arrow from one to the other. */
static double label_between(EtScene *scene, EtHandle from, EtHandle to)
{
    const EtDocument *document = et_scene_document(scene);
    double width = 0;
    ET_EACH (handle, et_document_owned(document, from, ET_KIND_TRANSITION))
        if (et_ints_has(et_document_transition(document, handle)->to.states, to))
            width = et_max(width, label_width_of(scene, handle));
    return width;
}

/* Those in a row keep their order, and the room that they had for a label. */
static void assert_room_kept(EtScene *before, EtScene *after, EtHandle a, EtHandle b)
{
    EtRect old_a, old_b, now_a, now_b;
    if (!et_scene_box(before, a, &old_a) || !et_scene_box(before, b, &old_b) ||
        !et_scene_box(after, a, &now_a) || !et_scene_box(after, b, &now_b))
        return;
    EtRect row = {-1e6, old_a.y, 2e6, old_a.height}, new_row = {-1e6, now_a.y, 2e6, now_a.height};
    double had = old_b.x - et_rect_right(old_a), has = now_b.x - et_rect_right(now_a);
    if (had < 0 || has >= had || !et_rect_overlaps(row, old_b) || !et_rect_overlaps(new_row, now_b))
        return;
    double label = et_max(label_between(after, a, b), label_between(after, b, a));
    g_assert_cmpfloat(has, >=, et_min(had, et_max(label, LEAST_KEPT)) - 0.1);
}

/* Gives how many states moved sideways. */
static int assert_rows_kept(EtScene *before, EtScene *after)
{
    const EtDocument *document = et_scene_document(after);
    int moved = 0;
    ET_EACH (a, et_document_all(document, ET_KIND_STATE)) {
        ET_EACH (b, et_children(document, et_owner(document, a)))
            assert_room_kept(before, after, a, b);
        moved +=
            et_document_state(document, a)->x != et_document_state(et_scene_document(before), a)->x;
    }
    return moved;
}

static void test_random_edits(void)
{
    int pushes = 0;
    for (guint32 seed = 1; seed <= SEEDS; seed++) {
        g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
        g_autoptr(Bench) bench = bench_new(random_chart(seed));
        et_editor_pin(bench->editor);
        for (int i = 0; i < EDITS; i++) {
            g_autoptr(EtScene) before = et_scene_new(bench_document(bench));
            guint revision = et_editor_revision(bench->editor);
            bool only_grows = edit_at_random(bench, chance);
            assert_boxes_apart(bench_scene(bench));
            if (only_grows)
                pushes += assert_rows_kept(before, bench_scene(bench));
            if (revision == et_editor_revision(bench->editor))
                continue;
            et_editor_undo(bench->editor);
            g_assert_true(et_document_equal(bench_document(bench), et_scene_document(before)));
            et_editor_redo(bench->editor);
        }
    }
    g_assert_cmpint(pushes, >, SEEDS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/push/collapsing-and-expanding", test_collapsing_and_expanding);
    g_test_add_func("/push/growing", test_growing);
    g_test_add_func("/push/parents-push-in-turn", test_parents_push_in_turn);
    g_test_add_func("/push/showing-notes", test_showing_notes);
    g_test_add_func("/push/dropping", test_dropping);
    g_test_add_func("/push/old-overlaps-stay", test_old_overlaps_stay);
    g_test_add_func("/push/random-edits", test_random_edits);
    return g_test_run();
}
