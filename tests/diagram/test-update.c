/* A scene that follows random edits and undos must look like one made afresh. */

#include "base/text.h"
#include "diagram/paint/paint.h"
#include "support/random-chart.h"
#include "support/scene-checks.h"

static EtHandle any(GRand *random, const EtDocument *document, EtKind kind)
{
    EtInts all = et_document_all(document, kind);
    return all.n > 0 ? all.at[g_rand_int_range(random, 0, all.n)] : ET_NONE;
}

static EtPoint any_point(GRand *random)
{
    double x = g_rand_int_range(random, -200, 900);
    return (EtPoint){x, g_rand_int_range(random, -200, 700)};
}

static void edit_state(GRand *random, EtScene *scene, EtDocument *document, EtHandle handle)
{
    EtHandle other = any(random, document, ET_KIND_STATE);
    EtPoint point = any_point(random);
    EtState *state = et_document_edit(document, handle);
    switch (g_rand_int_range(random, 0, 10)) {
    case 0:
        et_text_set(&state->name, g_rand_boolean(random) ? "A much longer name, 状态" : NULL);
        break;
    case 1:
        state->collapsed = !state->collapsed;
        break;
    case 2:
        state->type = (EtStateType)g_rand_int_range(random, 0, ET_STATE_DEEP_HISTORY + 1);
        break;
    case 3:
        if (!et_document_is_within(document, other, handle))
            et_document_set_owner(document, handle, other);
        break;
    case 4:
        et_document_remove_one(document, handle);
        break;
    case 5:
        et_scene_resize(scene, document, handle, (EtRect){point.x, point.y, 300, 100});
        break;
    case 6:
        et_targets_set(&((EtState *)et_document_edit(document, state->record.owner))->initial,
                       other);
        break;
    case 7:
        et_document_reorder(document, handle, other);
        break;
    default:
        et_scene_move(scene, document, handle, point);
    }
}

static void edit_transition(GRand *random, EtScene *scene, EtDocument *document, EtHandle handle)
{
    EtHandle state = any(random, document, ET_KIND_STATE);
    EtTransition *transition = et_document_edit(document, handle);
    switch (g_rand_int_range(random, 0, 9)) {
    case 0:
        et_transition_set_label(transition, g_rand_boolean(random) ? "e0 [x > 1] / y()" : "e0 [");
        break;
    case 1:
        et_targets_set(&transition->to, g_rand_boolean(random) ? state : ET_NONE);
        break;
    case 2:
        transition->mode = (EtMode)g_rand_int_range(random, 0, ET_MODE_POP + 1);
        break;
    case 3:
        et_document_set_owner(document, handle, state);
        break;
    case 4:
        et_scene_insert_bend(scene, document, handle, 0, any_point(random));
        break;
    case 5:
        et_scene_move_label(scene, document, handle, any_point(random));
        break;
    case 6:
        et_document_reorder(document, handle, any(random, document, ET_KIND_TRANSITION));
        break;
    case 7:
        et_ints_add_once(&transition->to.states, state);
        break;
    default:
        et_document_remove_one(document, handle);
    }
}

static void add_something(GRand *random, EtDocument *document)
{
    EtHandle state = any(random, document, ET_KIND_STATE);
    int what = state == ET_NONE ? 0 : g_rand_int_range(random, 0, 6);
    if (what < 2) {
        et_document_add_state(document, what == 0 ? ET_ROOT : state, "New");
    } else if (what == 2) {
        ((EtNote *)et_document_add(document, ET_KIND_NOTE, ET_ROOT))->text = g_strdup("A note");
    } else if (what == 3) {
        ((EtDeclaration *)et_document_add(document, ET_KIND_VARIABLE, state))->name = g_strdup("v");
    } else if (what == 4) {
        EtMachine *machine = et_document_edit(document, ET_ROOT);
        machine->kind = g_rand_int_range(random, 0, 4) == 0 ? ET_AUTOMATON : ET_STATECHART;
    } else {
        et_document_add_transition(document, state, any(random, document, ET_KIND_STATE), "e1");
    }
}

static void edit(GRand *random, EtScene *scene, EtDocument *document)
{
    EtHandle state = any(random, document, ET_KIND_STATE);
    EtHandle transition = any(random, document, ET_KIND_TRANSITION);
    int what = g_rand_int_range(random, 0, 3);
    if (what == 0 && state != ET_NONE)
        edit_state(random, scene, document, state);
    else if (what == 1 && transition != ET_NONE)
        edit_transition(random, scene, document, transition);
    else
        add_something(random, document);
}

static void assert_same_record(EtScene *a, EtScene *b, EtHandle handle)
{
    EtRect first = {0}, second = {0};
    g_assert_cmpint(et_scene_box(a, handle, &first), ==, et_scene_box(b, handle, &second));
    g_assert_true(et_rect_equal(first, second));
    g_assert_cmpint(et_scene_text_box(a, handle, &first), ==,
                    et_scene_text_box(b, handle, &second));
    g_assert_true(et_rect_equal(first, second));
    g_assert_cmpint(et_scene_n_branches(a, handle), ==, et_scene_n_branches(b, handle));
    for (int i = 0; i < et_scene_n_branches(a, handle); i++) {
        EtPolyline p = et_scene_branch(a, handle, i), q = et_scene_branch(b, handle, i);
        g_assert_cmpmem(p.at, p.n * (int)sizeof(EtPoint), q.at, q.n * (int)sizeof(EtPoint));
    }
}

static void paint_selected(EtScene *scene, EtInts selection)
{
    g_autoptr(EtMarks) marks = et_marks_new();
    et_marks_set(marks, ET_MARK_SELECTED, selection);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 300, 200);
    cairo_t *cr = cairo_create(surface);
    cairo_scale(cr, 0.5, 0.5);
    et_scene_paint(scene, cr, et_theme(false, false), marks);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(surface);
}

/* Changes the document, sometimes after going back, so that handles are used again. */
static void step(GRand *random, EtScene *scene, EtDocument **document, EtDocument **earlier)
{
    if (g_rand_int_range(random, 0, 8) == 0) {
        et_document_free(*document);
        *document = et_document_snapshot(*earlier);
        add_something(random, *document);
    } else {
        edit(random, scene, *document);
    }
    et_scene_update(scene, *document);
    et_scene_pin(scene, *document);
    et_scene_update(scene, *document);
    if (g_rand_int_range(random, 0, 6) == 0) {
        et_document_free(*earlier);
        *earlier = et_document_snapshot(*document);
    }
}

static void test_small(void)
{
    /* With -m slow it follows --seed, to go where the usual run does not. */
    guint32 first = g_test_slow() ? (guint32)g_test_rand_int_range(0, 1000000) : 20;
    for (guint32 seed = first; seed < first + (g_test_slow() ? 100 : 17); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(EtDocument) document = random_chart(seed);
        if (et_document_all(document, ET_KIND_STATE).n > 12)
            continue;
        g_autoptr(EtScene) scene = et_scene_new(document);
        et_scene_pin(scene, document);
        g_autoptr(EtDocument) earlier = et_document_snapshot(document);
        for (int i = 0; i < 35; i++) {
            step(random, scene, &document, &earlier);
            g_autoptr(EtScene) fresh = et_scene_new(document);
            for (EtHandle handle = 0; handle <= et_document_handle_limit(document); handle++)
                assert_same_record(scene, fresh, handle);
            assert_states_nest(scene);
            assert_arrows_attach(scene);
            paint_selected(scene, et_document_all(document, ET_KIND_TRANSITION));
        }
    }
}

static EtDocument *lattice(int side)
{
    EtDocument *document = et_document_new("lattice");
    for (int i = 0; i < side * side; i++) {
        EtState *state = et_document_add_state(document, ET_ROOT, "S");
        int row = i / side;
        state->x = i % side * 180;
        state->y = row * 120;
        EtHandle handle = state->record.handle;
        EtInts states = et_document_all(document, ET_KIND_STATE);
        if (i > 0)
            et_document_add_transition(document, states.at[i - 1], handle, "next");
        if (i >= side)
            et_document_add_transition(document, states.at[i - side], handle, "down");
    }
    return document;
}

/* In a big scene an arrow's course depends on what was routed before it, but no box does. */
static void test_big(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(EtDocument) document = lattice(24);
    g_autoptr(EtDocument) earlier = et_document_snapshot(document);
    g_autoptr(EtScene) scene = et_scene_new(document);
    for (int i = 0; i < 25; i++) {
        step(random, scene, &document, &earlier);
        paint_selected(scene, (EtInts){0});
        g_autoptr(EtScene) fresh = et_scene_new(document);
        ET_EACH (handle, et_document_all(document, ET_KIND_STATE))
            assert_same_record(scene, fresh, handle);
        assert_arrows_attach(scene);
    }
}

static void test_big_arrows_make_way(void)
{
    g_autoptr(EtDocument) document = lattice(14);
    EtHandle stray = et_document_add_state(document, ET_ROOT, "Stray")->record.handle;
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtInts states = et_document_all(document, ET_KIND_STATE);
    et_scene_move(scene, document, states.at[0], (EtPoint){-400, 0});
    et_scene_update(scene, document);
    EtHandle first = nth_transition(document, 0);
    g_assert_cmpint(et_scene_branch(scene, first, 0).n, ==, 2);

    et_scene_move(scene, document, stray, (EtPoint){-120, -10});
    et_scene_update(scene, document);
    g_assert_false(et_path_meets(et_scene_branch(scene, first, 0), box_of(scene, stray)));
    et_scene_move(scene, document, stray, (EtPoint){-120, -900});
    et_scene_update(scene, document);
    g_assert_cmpint(et_scene_branch(scene, first, 0).n, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/update/small", test_small);
    g_test_add_func("/update/big", test_big);
    g_test_add_func("/update/big-arrows-make-way", test_big_arrows_make_way);
    return g_test_run();
}
