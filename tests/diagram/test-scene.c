#include "diagram/scene/scene-private.h"
#include "support/scene-checks.h"
#include "support/support.h"

#define NESTED                                                                                     \
    "'states': [{'id': 'P', 'x': 0, 'y': 0, 'width': 400, 'height': 240, 'entry': 'go()', "        \
    "  'states': [{'id': 'A', 'x': 60, 'y': 90}, {'id': 'B', 'x': 260, 'y': 90}]},"                \
    "  {'id': 'C', 'x': 600, 'y': 90}],"                                                           \
    "'transitions': [{'from': 'A', 'to': 'B', 'on': 'next'}, {'from': 'C', 'to': 'B', 'on': "      \
    "'in'}],"                                                                                      \
    "'notes': [{'text': 'Hello', 'x': 0, 'y': 300, 'width': 200}]"

static void assert_hit(EtScene *scene, EtPoint point, EtHandle selected, EtPart part,
                       EtHandle handle)
{
    EtHit hit = et_scene_hit(scene, point, 1, (EtInts){&selected, selected != ET_NONE});
    g_assert_cmpint(hit.part, ==, part);
    g_assert_cmpint(hit.handle, ==, handle);
}

static EtPoint along(EtScene *scene, EtHandle transition, double fraction)
{
    return et_path_point(et_scene_branch(scene, transition, 0), fraction, NULL);
}

static void assert_clickable(EtScene *scene, EtHandle transition)
{
    EtPolyline path = et_scene_branch(scene, transition, 0);
    EtPoint head =
        et_step(path.at[path.n - 1], et_direction(path.at[path.n - 1], path.at[path.n - 2]), 6);
    assert_hit(scene, head, ET_NONE, ET_PART_ARROW, transition);
    assert_hit(scene, et_rect_centre(text_box_of(scene, transition)), ET_NONE, ET_PART_LABEL,
               transition);
}

static void set_style(EtDocument *document, gconstpointer style)
{
    ((EtMachine *)et_document_edit(document, ET_ROOT))->arrows = GPOINTER_TO_INT(style);
}

static void add_in_both_styles(const char *name, GTestDataFunc test)
{
    for (int style = ET_ARROWS_RIGHT_ANGLED; style <= ET_ARROWS_CURVED; style++) {
        g_autofree char *path = g_strconcat(name, "/", et_arrow_style_names[style], NULL);
        g_test_add_data_func(path, GINT_TO_POINTER(style), test);
    }
}

static void test_parts(void)
{
    g_autoptr(EtDocument) document = document_from(NESTED);
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle p = state_named(document, "P"), a = state_named(document, "A");
    EtHandle next = nth_transition(document, 0);
    assert_readable(scene);
    g_assert_true(et_rect_equal(box_of(scene, a), (EtRect){60, 90, 80, 40}));

    assert_hit(scene, (EtPoint){100, 110}, ET_NONE, ET_PART_TITLE, a);
    assert_hit(scene, (EtPoint){75, 120}, ET_NONE, ET_PART_BODY, a);
    assert_hit(scene, (EtPoint){100, 133}, ET_NONE, ET_PART_BORDER, a);
    assert_hit(scene, (EtPoint){100, 128}, ET_NONE, ET_PART_BORDER, a);
    assert_hit(scene, (EtPoint){200, 200}, ET_NONE, ET_PART_BODY, p);
    assert_hit(scene, (EtPoint){30, 37}, ET_NONE, ET_PART_CODE, p);
    assert_hit(scene, (EtPoint){384, 13}, ET_NONE, ET_PART_TOGGLE, p);
    assert_hit(scene, (EtPoint){35, 110}, ET_NONE, ET_PART_INITIAL, a);
    assert_hit(scene, (EtPoint){50, 310}, ET_NONE, ET_PART_NOTE,
               et_document_all(document, ET_KIND_NOTE).at[0]);
    assert_hit(scene, (EtPoint){500, 400}, ET_NONE, ET_PART_NONE, ET_NONE);
    assert_clickable(scene, next);

    assert_hit(scene, (EtPoint){138, 110}, ET_NONE, ET_PART_BORDER, a);
    assert_hit(scene, (EtPoint){138, 110}, next, ET_PART_TAIL, next);
    assert_hit(scene, (EtPoint){263, 110}, next, ET_PART_HEAD, next);
    assert_hit(scene, (EtPoint){143, 133}, a, ET_PART_RESIZE, a);
    g_assert_cmpint(et_scene_hit(scene, (EtPoint){143, 133}, 1, (EtInts){&a, 1}).index, ==,
                    ET_SIDE_RIGHT | ET_SIDE_BOTTOM);
    g_assert_cmpint(et_scene_hit(scene, (EtPoint){143, 133}, 2, (EtInts){&a, 1}).part, !=,
                    ET_PART_RESIZE);
    g_assert_cmpint(et_scene_hit(scene, (EtPoint){148, 138}, 0.5, (EtInts){&a, 1}).part, ==,
                    ET_PART_RESIZE);
}

static void test_area_queries(void)
{
    g_autoptr(EtDocument) document = document_from(NESTED);
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle p = state_named(document, "P"), a = state_named(document, "A");
    g_auto(EtInts) enclosed = et_scene_enclosed(scene, (EtRect){50, 80, 300, 60});
    int expected[] = {a, state_named(document, "B"), nth_transition(document, 0)};
    g_assert_cmpmem(enclosed.at, enclosed.n * (int)sizeof(int), expected, sizeof expected);
    g_assert_cmpint(et_scene_state_at(scene, (EtPoint){70, 100}, 0, (EtInts){0}), ==, a);
    g_assert_cmpint(et_scene_state_at(scene, (EtPoint){70, 100}, 0, (EtInts){&a, 1}), ==, p);
    g_assert_cmpint(et_scene_state_at(scene, (EtPoint){70, 100}, 0, (EtInts){&p, 1}), ==, ET_ROOT);
}

static void test_three_one_way_and_one_back(gconstpointer style)
{
    for (int degrees = 0; degrees < 360; degrees += 15) {
        g_autoptr(EtDocument) document = document_from(
            "'states': [{'id': 'A', 'x': 0, 'y': 0}, {'id': 'B'}], 'transitions': ["
            "{'from': 'A', 'to': 'B', 'on': 'one'}, {'from': 'B', 'to': 'A', 'on': 'back'},"
            "{'from': 'A', 'to': 'B', 'on': 'two'}, {'from': 'A', 'to': 'B', 'on': 'three'}]");
        set_style(document, style);
        EtState *b = et_document_edit(document, state_named(document, "B"));
        b->x = round(280 * cos(degrees * G_PI / 180));
        b->y = round(240 * sin(degrees * G_PI / 180));
        g_autoptr(EtScene) scene = et_scene_new(document);
        assert_readable(scene);
        for (int i = 0; i < 4; i++) {
            assert_clickable(scene, nth_transition(document, i));
            for (int j = 0; j < i; j++)
                g_assert_cmpfloat(
                    et_path_distance(et_scene_branch(scene, nth_transition(document, j), 0),
                                     along(scene, nth_transition(document, i), 0.5)),
                    >=, 9);
        }
    }
}

static void test_every_kind_of_arrow_is_clear_and_clickable(gconstpointer style)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'A', 'x': 0, 'y': 0}, {'id': 'Wall', 'x': 160, 'y': -60, 'height': 200},"
        "  {'id': 'B', 'x': 340, 'y': 0}, {'id': 'Above', 'x': 340, 'y': -55},"
        "  {'id': 'P', 'x': 0, 'y': 300, 'width': 420, 'height': 200, 'states': ["
        "    {'id': 'C', 'x': 170, 'y': 80}]}, {'id': 'D', 'x': 600, 'y': 200}],"
        "'transitions': [{'from': 'A', 'to': 'B', 'on': 'around'}, {'from': 'B', 'to': 'B', 'on': "
        "'loop'},"
        "  {'from': 'B', 'to': 'B', 'on': 'again'}, {'from': 'P', 'to': 'C', 'on': 'in', 'mode': "
        "'local'},"
        "  {'from': 'C', 'to': 'P', 'on': 'out'}, {'from': 'A', 'on': 'done', 'mode': 'pop'},"
        "  {'from': 'D', 'on': 'tick', 'do': 'count()'}, {'from': 'D', 'to': 'Typo', 'on': "
        "'lost'}]");
    set_style(document, style);
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_readable(scene);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION))
        assert_clickable(scene, handle);
    g_assert_true(et_rect_encloses(box_of(scene, state_named(document, "D")),
                                   text_box_of(scene, nth_transition(document, 6))));
}

static void test_several_targets(gconstpointer style)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'S'}, {'id': 'P', 'type': 'parallel', 'states': ["
        "  {'id': 'R', 'states': [{'id': 'A'}]}, {'id': 'Q', 'states': [{'id': 'B'}]}]}],"
        "'transitions': [{'from': 'S', 'to': ['A', 'B'], 'on': 'fork'}]");
    set_style(document, style);
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle fork = nth_transition(document, 0);
    assert_readable(scene);
    g_assert_cmpint(et_scene_n_branches(scene, fork), ==, 2);
    EtPolyline second = et_scene_branch(scene, fork, 1);
    EtHit hit = et_scene_hit(scene, second.at[second.n - 1], 1, (EtInts){&fork, 1});
    g_assert_true(hit.part == ET_PART_HEAD && hit.index == 1);
}

static void test_way_round_a_long_wall(void)
{
    g_autoptr(EtDocument) document =
        document_from("'states': [{'id': 'A', 'x': 0, 'y': 900}, {'id': 'B', 'x': 520, 'y': 900},"
                      "{'id': 'Wall', 'x': 200, 'y': 0, 'width': 200, 'height': 1800}],"
                      "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_readable(scene);
}

static void test_collapsing(void)
{
    g_autoptr(EtDocument) document = document_from(NESTED);
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle p = state_named(document, "P"), b = state_named(document, "B");
    ((EtState *)et_document_edit(document, p))->collapsed = true;
    et_scene_update(scene, document);
    EtRect box;
    g_assert_false(et_scene_box(scene, b, &box));
    g_assert_false(et_scene_box(scene, nth_transition(document, 0), &box));
    g_assert_cmpint(et_scene_shown_as(scene, b), ==, p);
    g_assert_cmpint(et_scene_shown_as(scene, nth_transition(document, 0)), ==, p);
    g_assert_cmpfloat(box_of(scene, p).width, <, 200);
    g_assert_cmpint(et_scene_n_branches(scene, nth_transition(document, 1)), ==, 1);
    assert_readable(scene);
}

static void test_parents_grow_without_moving_children(void)
{
    g_autoptr(EtDocument) document = document_from(NESTED);
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle p = state_named(document, "P"), a = state_named(document, "A"),
             b = state_named(document, "B");
    EtRect still = box_of(scene, b);
    et_scene_move(scene, document, a, (EtPoint){-200, -100});
    et_scene_update(scene, document);
    assert_states_nest(scene);
    g_assert_true(et_rect_equal(box_of(scene, a), (EtRect){-200, -100, 80, 40}));
    g_assert_true(et_rect_equal(box_of(scene, b), still));

    EtRect wanted = {-300, -200, 800, 500};
    et_scene_resize(scene, document, p, wanted);
    et_scene_update(scene, document);
    g_assert_true(et_rect_equal(box_of(scene, p), wanted));
    et_scene_resize(scene, document, p, (EtRect){0, 0, 1, 1});
    et_scene_update(scene, document);
    assert_states_nest(scene);
    g_assert_true(et_rect_equal(box_of(scene, b), still));

    et_document_set_owner(document, b, ET_ROOT);
    et_scene_move(scene, document, b, (EtPoint){still.x, still.y});
    et_scene_update(scene, document);
    g_assert_true(et_rect_equal(box_of(scene, b), still));
}

static void test_bends_and_labels_follow_their_states(void)
{
    g_autoptr(EtDocument) document = document_from(NESTED);
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle next = nth_transition(document, 0);
    et_scene_insert_bend(scene, document, next, 0, (EtPoint){200, 190});
    et_scene_update(scene, document);
    et_scene_move_label(scene, document, next, (EtPoint){210, 215});
    et_scene_update(scene, document);
    g_assert_cmpint(et_scene_hit(scene, along(scene, next, 0.2), 1, (EtInts){0}).index, ==, 0);
    g_assert_cmpint(et_scene_hit(scene, along(scene, next, 0.8), 1, (EtInts){0}).index, ==, 1);

    et_scene_move(scene, document, state_named(document, "P"), (EtPoint){-1000, 500});
    et_scene_update(scene, document);
    assert_arrows_attach(scene);
    assert_hit(scene, (EtPoint){-800, 690}, next, ET_PART_BEND, next);
    g_assert_cmpfloat(et_path_distance(et_scene_branch(scene, next, 0), (EtPoint){-800, 690}), <,
                      0.01);
    g_assert_cmpfloat(et_distance(et_rect_centre(text_box_of(scene, next)), (EtPoint){-790, 715}),
                      <, 1);

    et_transition_reset_route(et_document_edit(document, next));
    et_scene_update(scene, document);
    g_assert_cmpint(et_scene_branch(scene, next, 0).n, ==, 2);
}

static void test_wording(void)
{
    g_autoptr(EtDocument) document =
        document_from("'states': [{'id': 'A'}, {'id': 'B'}], 'transitions': ["
                      "{'from': 'A', 'to': 'B', 'on': 'door', 'guard': 'x'}, {'from': 'A', 'to': "
                      "'B', 'on': 'go', 'mode': 'push'},"
                      "{'from': 'A', 'to': 'B', 'on': 'door.open'}, {'from': 'B', 'to': 'A', 'on': "
                      "'e', 'weight': 3},"
                      "{'from': 'B', 'to': 'B', 'on': 'e', 'weight': 1}, {'from': 'B', 'guard': 'a "
                      "< b', 'mode': 'pop'}]");
    const char *expected[] = {"1: door [x]",  "go «push»",    "3: door.open",
                              "e «weight 3»", "e «weight 1»", "[a < b] «pop»"};
    g_autoptr(EtScene) scene = et_scene_new(document);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION))
        g_assert_cmpstr(et_scene_arrow(scene, handle)->label.string, ==, expected[handle_at]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scene/parts", test_parts);
    g_test_add_func("/scene/area-queries", test_area_queries);
    add_in_both_styles("/scene/three-one-way-and-one-back", test_three_one_way_and_one_back);
    add_in_both_styles("/scene/every-kind-of-arrow",
                       test_every_kind_of_arrow_is_clear_and_clickable);
    add_in_both_styles("/scene/several-targets", test_several_targets);
    g_test_add_func("/scene/way-round-a-long-wall", test_way_round_a_long_wall);
    g_test_add_func("/scene/collapsing", test_collapsing);
    g_test_add_func("/scene/parents-grow", test_parents_grow_without_moving_children);
    g_test_add_func("/scene/bends-and-labels", test_bends_and_labels_follow_their_states);
    g_test_add_func("/scene/wording", test_wording);
    return g_test_run();
}
