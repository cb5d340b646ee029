#include "base/files.h"
#include "diagram/arrange.h"
#include "diagram/layout/level.h"
#include "formats/native/native.h"
#include "support/random-chart.h"
#include "support/scene-checks.h"
#include "support/support.h"

#include <glib/gstdio.h>

#define ROW                                                                                        \
    "'states': [{'id': 'A', 'x': 0, 'y': 0}, {'id': 'B', 'x': 10, 'y': 10},"                       \
    "  {'id': 'C', 'x': 20, 'y': 20}, {'id': 'Fixed', 'x': 173, 'y': 7}],"                         \
    "'transitions': [{'from': 'A', 'to': 'B', 'on': 'one', 'bends': [[5, 5]]},"                    \
    "  {'from': 'B', 'to': 'C', 'on': 'two'}, {'from': 'C', 'to': 'A', 'on': 'three'},"            \
    "  {'from': 'Fixed', 'to': 'Fixed', 'on': 'loop', 'label_dx': 0, 'label_dy': -20}]"

#define AUTOMATON "'kind': 'automaton'," ROW

static void assert_document_readable(const EtDocument *document)
{
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_readable(scene);
}

/* The numbers in the file are the boxes that are drawn. */
static void assert_fully_placed(const EtDocument *document)
{
    g_autoptr(EtScene) scene = et_scene_new(document);
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        const EtState *state = et_document_state(document, handle);
        EtRect written = et_rect_shift((EtRect){state->x, state->y, state->width, state->height},
                                       et_scene_origin(scene, state->record.owner));
        g_assert_true(et_rect_equal(box_of(scene, handle), written));
    }
}

static void test_reference_machines(void)
{
    g_autoptr(GPtrArray) stems = reference_machines();
    for (guint i = 0; i < stems->len; i++) {
        g_autofree char *path = g_strconcat(stems->pdata[i], ET_NATIVE_SUFFIX, NULL);
        g_test_message("%s", path);
        g_autoptr(EtDocument) document = load_document(path);
        assert_document_readable(document);
        et_arrange(document, (EtInts){0});
        assert_fully_placed(document);
        assert_document_readable(document);

        g_autofree char *once = et_native_write(document);
        et_arrange(document, (EtInts){0});
        g_autofree char *twice = et_native_write(document);
        g_assert_cmpstr(once, ==, twice);
    }
}

/* Random charts are tangles with paragraphs for labels, so a few of those may touch something. */
static void test_random_charts(void)
{
    int transitions = 0, blocked = 0, covering = 0;
    for (guint32 seed = 1; seed <= 40; seed++) {
        g_autoptr(EtDocument) document = random_chart(seed);
        if (seed % 8 == 2) {
            et_arrange(document, (EtInts){0});
            assert_fully_placed(document);
        }
        g_autoptr(EtScene) scene = et_scene_new(document);
        assert_states_nest(scene);
        assert_boxes_apart(scene);
        assert_arrows_attach(scene);
        transitions += et_document_all(document, ET_KIND_TRANSITION).n;
        blocked += count_blocked_arrows(scene);
        covering += count_covering_labels(scene);
    }
    g_test_message("of %d transitions, %d blocked and %d covering", transitions, blocked, covering);
    g_assert_cmpint(blocked, <=, transitions / 100);
    g_assert_cmpint(covering, <=, transitions / 30);
}

static EtScene *real_scene(const char *name)
{
    g_autofree char *relative =
        g_strconcat("tests/bench/machines/layout/", name, ET_NATIVE_SUFFIX, NULL);
    g_autofree char *path = source_path(relative);
    g_autoptr(EtDocument) document = load_document(path);
    return et_scene_new(document);
}

static EtRect box_named(EtScene *scene, const char *id)
{
    return box_of(scene, state_named(et_scene_document(scene), id));
}

/* Which way one state lies from another: -1, 0 or 1 across, plus three times that down. */
static int bearing(EtScene *scene, const char *parent, const char *from, const char *to)
{
    g_autofree char *first = g_strconcat(parent, from, NULL),
                    *second = g_strconcat(parent, to, NULL);
    EtRect a = box_named(scene, first), b = box_named(scene, second);
    return (b.x >= et_rect_right(a)) - (a.x >= et_rect_right(b)) +
           3 * ((b.y >= et_rect_bottom(a)) - (a.y >= et_rect_bottom(b)));
}

static void test_like_structures(void)
{
    g_autoptr(EtScene) scene = real_scene("dragon");
    assert_readable(scene);
    const char *attacks[] = {"Claw", "Tail", "Breath"};
    for (gsize i = 0; i < G_N_ELEMENTS(attacks); i++) {
        g_assert_cmpint(bearing(scene, attacks[i], "Tell", "Hit"), ==,
                        bearing(scene, "Bite", "Tell", "Hit"));
        g_assert_cmpint(bearing(scene, attacks[i], "Hit", "Rest"), ==,
                        bearing(scene, "Bite", "Hit", "Rest"));
    }
    g_assert_cmpint(bearing(scene, "Bite", "Tell", "Hit"), >, 0);
}

static void test_trunks(void)
{
    g_autoptr(EtScene) scene = real_scene("wifi_driver");
    assert_readable(scene);
    g_assert_cmpint(count_shared_lines(scene, true), >=, 10);
    g_assert_cmpint(bearing(scene, "", "Off", "Resetting"), >, 0);
}

static void test_child_lies_toward_its_arrows(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'P', 'states': [{'id': 'A'}, {'id': 'Leaver'}, {'id': 'B'}, {'id': "
        "'C'}, {'id': 'D'}]}, {'id': 'Out'}],"
        "'transitions': [{'from': 'A', 'to': 'Leaver', 'on': 'a'}, {'from': 'A', 'to': 'B', 'on': "
        "'b'}, {'from': 'B', 'to': 'C', 'on': 'c'},"
        "{'from': 'C', 'to': 'D', 'on': 'd'}, {'from': 'Leaver', 'to': 'Out', 'on': 'leave'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtPolyline path = et_scene_branch(scene, nth_transition(document, 4), 0);
    g_assert_cmpint(path.n, ==, 2);
    g_assert_cmpfloat(et_path_length(path), <, 150);
}

static void test_order_without_arrows(void)
{
    g_autoptr(EtDocument) document = et_document_new("list");
    for (int i = 0; i < 12; i++)
        et_document_add_state(document, ET_ROOT, "S");
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtInts states = et_document_all(document, ET_KIND_STATE);
    for (int i = 1; i < states.n; i++) {
        EtRect a = box_of(scene, states.at[i - 1]), b = box_of(scene, states.at[i]);
        g_assert_true(b.y > a.y || (b.y == a.y && b.x > a.x));
    }
}

static void test_beside_a_placed_note(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'A', 'width': 2000}], 'notes': [{'text': 'Title', 'x': 0, 'y': 20}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_readable(scene);
    g_assert_cmpfloat(et_distance(et_rect_corner(box_named(scene, "A")), (EtPoint){0, 0}), <, 200);
}

static void test_hub(void)
{
    g_autoptr(EtDocument) document = et_document_new("hub");
    EtHandle hub = et_document_add_state(document, ET_ROOT, "Hub")->record.handle;
    for (int i = 0; i < 24; i++) {
        EtHandle spoke = et_document_add_state(document, ET_ROOT, "Spoke")->record.handle;
        et_document_add_transition(document, hub, spoke, "out");
        et_document_add_transition(document, spoke, hub, "back");
    }
    et_arrange(document, (EtInts){0});
    assert_fully_placed(document);
    assert_document_readable(document);
}

static void test_some_positions(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'A', 'x': 13, 'y': 17}, {'id': 'B'}, {'id': 'C', 'x': 170, 'y': 17},"
        "  {'id': 'D', 'states': [{'id': 'E'}, {'id': 'F'}]}], 'notes': [{'text': 'Unplaced'}],"
        "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}, {'from': 'C', 'to': 'D', 'on': "
        "'go'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_readable(scene);
    g_assert_true(
        et_rect_equal(box_of(scene, state_named(document, "A")), (EtRect){13, 17, 80, 40}));

    EtRect guessed = box_of(scene, state_named(document, "D"));
    et_document_add_state(document, ET_ROOT, "Later");
    et_scene_update(scene, document);
    assert_boxes_apart(scene);
    g_assert_true(et_rect_equal(box_of(scene, state_named(document, "D")), guessed));

    et_scene_pin(scene, document);
    g_autoptr(EtScene) reopened = et_scene_new(document);
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE))
        g_assert_true(et_rect_equal(box_of(reopened, handle), box_of(scene, handle)));
}

static void test_making_room(void)
{
    g_autoptr(EtDocument) document =
        document_from("'states': [{'id': 'P', 'x': 0, 'y': 0, 'states': ["
                      "    {'id': 'A', 'x': 40, 'y': 40, 'entry': 'a_long_line_of_code()'}, {'id': "
                      "'B', 'x': 140, 'y': 40}]},"
                      "  {'id': 'C', 'x': 260, 'y': 0}], 'transitions': [{'from': 'A', 'to': 'B', "
                      "'on': 'event'}]");
    et_make_room(document);
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_readable(scene);
    EtRect a = box_of(scene, state_named(document, "A")),
           b = box_of(scene, state_named(document, "B"));
    g_assert_true(a.x == 40 && a.y == b.y && a.x < b.x &&
                  b.x < box_of(scene, state_named(document, "C")).x);
}

static void test_selection(void)
{
    g_autoptr(EtDocument) document = document_from(ROW);
    g_autoptr(EtDocument) before = et_document_snapshot(document);
    et_arrange(document, (EtInts){et_document_all(before, ET_KIND_STATE).at, 3});
    assert_document_readable(document);
    g_assert_null(et_document_transition(document, nth_transition(document, 0))->bends);
    EtHandle untouched[] = {state_named(document, "Fixed"), nth_transition(document, 3)};
    for (gsize i = 0; i < G_N_ELEMENTS(untouched); i++)
        g_assert_true(et_document_get(document, untouched[i]) ==
                      et_document_get(before, untouched[i]));
}

static void test_inside_one_state(void)
{
    g_autoptr(EtDocument) document =
        document_from("'states': [{'id': 'P', 'x': 333, 'y': 77, 'width': 2000, 'states': ["
                      "{'id': 'A', 'x': 50, 'y': 50}, {'id': 'B', 'x': 50, 'y': 50}]}]");
    EtHandle parent = state_named(document, "P");
    et_arrange(document, (EtInts){&parent, 1});
    assert_document_readable(document);
    const EtState *state = et_document_state(document, parent);
    g_assert_true(state->x == 333 && state->y == 77 && state->width < 400);
}

static void test_inside_a_collapsed_state(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'P', 'collapsed': true, 'states': [{'id': 'A'}, {'id': 'B'}]}],"
        "'transitions': [{'from': 'A', 'on': 'tick', 'do': 'something_that_takes_up_a_long_row()'},"
        "  {'from': 'A', 'to': 'B', 'on': 'next'}]");
    et_arrange(document, (EtInts){0});
    ((EtState *)et_document_edit(document, state_named(document, "P")))->collapsed = false;
    assert_fully_placed(document);
    assert_document_readable(document);
}

static void test_free_places(void)
{
    g_autoptr(EtDocument) document = document_from("'states': [{'id': 'P', 'x': 0, 'y': 0}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle parent = state_named(document, "P"), near = ET_NONE;
    for (int i = 0; i < 24; i++) {
        EtHandle owner = i < 6 ? parent : ET_ROOT;
        EtPoint corner = et_scene_free_place(scene, owner, near, "A new state", "event [guard]");
        EtHandle added = et_document_add_state(document, owner, "A new state")->record.handle;
        et_scene_move(scene, document, added, corner);
        et_scene_update(scene, document);
        assert_boxes_apart(scene);
        g_assert_true(box_of(scene, parent).x == 0 && box_of(scene, parent).y == 0);
        near = i % 5 == 0 ? added : near;
    }
}

static void test_graphviz_is_understood(void)
{
    g_autofree char *dot = g_find_program_in_path("dot");
    if (!dot) {
        g_test_skip("Graphviz is not installed");
        return;
    }
    EtVertex vertices[] = {{80, 40, .initial = true}, {80, 40}, {80, 40}};
    EtEdge edges[] = {{0, 1, 1, 150, 14}, {1, 2, 1, 150, 14}};
    EtLevel level = {vertices, edges, 3, 2};
    g_assert_true(et_offer_graphviz(&level, NULL));
    g_assert_nonnull(level.best);
    et_level_take_best(&level);
    for (int i = 0; i < 2; i++) {
        EtPoint a = vertices[i].centre, b = vertices[i + 1].centre;
        g_assert_true(b.x - a.x >= 80 + 150 || b.y - a.y >= 40 + 14);
    }
}

/* A folder that is the whole PATH, in which `dot` is a script, or missing. */
typedef struct {
    char *folder, *old_path;
} FakeDot;

static void fake_dot_begin(FakeDot *fake, gconstpointer script)
{
    *fake = (FakeDot){g_dir_make_tmp("etape-dot-XXXXXX", NULL), g_strdup(g_getenv("PATH"))};
    g_autofree char *path = g_build_filename(fake->folder, "dot", NULL);
    g_autofree char *text = g_strconcat("#!/bin/sh\n", script, NULL);
    if (script)
        g_assert_true(
            g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL));
    g_setenv("PATH", fake->folder, TRUE);
}

static void fake_dot_end(FakeDot *fake, gconstpointer script)
{
    g_setenv("PATH", fake->old_path, TRUE);
    et_folder_remove(fake->folder);
    g_free(fake->folder);
    g_free(fake->old_path);
}

static void test_without_working_graphviz(FakeDot *fake, gconstpointer script)
{
    g_autoptr(EtDocument) document = document_from(AUTOMATON);
    et_arrange(document, (EtInts){0});
    assert_fully_placed(document);
    assert_document_readable(document);
}

static gpointer find_until_cancelled(gpointer cancellable)
{
    g_autoptr(EtDocument) document = document_from(AUTOMATON);
    EtArrangement *arrangement = et_arrangement_new(document, (EtInts){0});
    et_arrangement_find(arrangement, cancellable);
    return arrangement;
}

static void test_cancelling_ends_the_child(FakeDot *fake, gconstpointer script)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    GThread *thread = g_thread_new("arrange", find_until_cancelled, cancellable);
    g_autofree char *path = g_build_filename(fake->folder, "dot.pid", NULL);
    g_autofree char *pid = NULL;
    while (!g_file_get_contents(path, &pid, NULL, NULL) || !g_str_has_suffix(pid, "\n")) {
        g_clear_pointer(&pid, g_free);
        g_usleep(1000);
    }
    g_cancellable_cancel(cancellable);

    g_autoptr(EtArrangement) arrangement = g_thread_join(thread);
    g_autoptr(EtDocument) document = document_from(AUTOMATON);
    g_autofree char *before = et_native_write(document);
    et_arrangement_apply(arrangement, document);
    g_autofree char *after = et_native_write(document);
    g_assert_cmpstr(after, ==, before);
    g_autofree char *process = g_build_filename("/proc", g_strchomp(pid), NULL);
    g_assert_false(g_file_test(process, G_FILE_TEST_EXISTS));
}

static void test_editing_meanwhile(void)
{
    g_autoptr(EtDocument) document = document_from(ROW);
    g_autoptr(EtArrangement) arrangement = et_arrangement_new(document, (EtInts){0});
    et_document_remove_one(document, state_named(document, "B"));
    et_arrangement_find(arrangement, NULL);
    et_arrangement_apply(arrangement, document);
    assert_fully_placed(document);
}

static void test_big_graph(void)
{
    g_autoptr(EtDocument) document = et_document_new("big");
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int i = 0; i < 3000; i++)
        et_document_add_state(document, ET_ROOT,
                              i % 7 ? "S" : "A name that is a good deal longer than the rest");
    for (int i = 0; i < 6000; i++) {
        EtHandle from = ET_ROOT + 1 + i / 2;
        et_document_add_transition(document, from, ET_ROOT + g_rand_int_range(random, 1, 3001),
                                   "e");
    }
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_boxes_apart(scene);
    EtRect bounds = et_scene_bounds(scene);
    g_assert_true(bounds.width < 5 * bounds.height && bounds.height < 5 * bounds.width);
}

static void add_with_dot(const char *name, const char *script,
                         void (*test)(FakeDot *, gconstpointer))
{
    g_test_add(name, FakeDot, script, fake_dot_begin, test, fake_dot_end);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/arrange/reference-machines", test_reference_machines);
    g_test_add_func("/arrange/random-charts", test_random_charts);
    g_test_add_func("/arrange/like-structures", test_like_structures);
    g_test_add_func("/arrange/trunks", test_trunks);
    g_test_add_func("/arrange/child-toward-its-arrows", test_child_lies_toward_its_arrows);
    g_test_add_func("/arrange/order-without-arrows", test_order_without_arrows);
    g_test_add_func("/arrange/beside-a-placed-note", test_beside_a_placed_note);
    g_test_add_func("/arrange/hub", test_hub);
    g_test_add_func("/arrange/some-positions", test_some_positions);
    g_test_add_func("/arrange/making-room", test_making_room);
    g_test_add_func("/arrange/selection", test_selection);
    g_test_add_func("/arrange/inside-one-state", test_inside_one_state);
    g_test_add_func("/arrange/inside-a-collapsed-state", test_inside_a_collapsed_state);
    g_test_add_func("/arrange/free-places", test_free_places);
    g_test_add_func("/arrange/editing-meanwhile", test_editing_meanwhile);
    g_test_add_func("/arrange/big-graph", test_big_graph);
    g_test_add_func("/arrange/graphviz/understood", test_graphviz_is_understood);
    add_with_dot("/arrange/graphviz/missing", NULL, test_without_working_graphviz);
    add_with_dot("/arrange/graphviz/failing", "exit 1", test_without_working_graphviz);
    add_with_dot("/arrange/graphviz/garbled", "echo node 99 nan; echo node",
                 test_without_working_graphviz);
    add_with_dot("/arrange/graphviz/cancelled", "echo $$ >\"$0.pid\"; exec /bin/sleep 600",
                 test_cancelling_ends_the_child);
    return g_test_run();
}
