/* The palette, and the buttons round a selected state. */

#include "editing/bench.h"

#define TWO "'states':[{'id':'A','x':0,'y':0},{'id':'B','x':220,'y':0}]"

typedef struct {
    EtPoint at[ET_SIDE_BOTTOM + 1]; /* by side */
    int sides;
} Adders;

static void note_adder(gpointer data, EtPoint place, EtHit hit)
{
    Adders *adders = data;
    adders->at[hit.index] = place;
    adders->sides |= hit.index;
}

static Adders adders_of(Bench *bench, const char *ids)
{
    Adders adders = {0};
    bench_select(bench, ids);
    et_tools_each_adder(bench->tools, bench->zoom, note_adder, &adders);
    return adders;
}

static void test_clicking_an_adder(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(TWO));
    EtRequest request = bench_click(bench, adders_of(bench, "A").at[ET_SIDE_BOTTOM]);
    g_assert_cmpint(request.edit.handle, ==, bench_state(bench, "State"));
    g_assert_cmpint(request.edit_next.kind, ==, ET_IN_PLACE_LABEL);
    g_assert_true(et_rect_equal(bench_box(bench, "State"), (EtRect){0, 120, 80, 40}));
    /* B is straight ahead, and stays. */
    request = bench_double_click(bench, adders_of(bench, "A").at[ET_SIDE_RIGHT]);
    g_assert_cmpint(request.edit.handle, ==, bench_state(bench, "State2"));
    g_assert_true(et_rect_equal(bench_box(bench, "State2"), (EtRect){220, 80, 80, 40}));
    g_assert_true(et_rect_equal(bench_box(bench, "B"), (EtRect){220, 0, 80, 40}));
    assert_outline(bench_document(bench), "A B State State2; A>State; A>State2");
    et_editor_undo(bench->editor);
    et_editor_undo(bench->editor);
    g_assert_false(et_editor_is_modified(bench->editor));
}

static void test_dragging_an_adder(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(TWO));
    bench_drag(bench, adders_of(bench, "A").at[ET_SIDE_TOP], bench_title(bench, "B"));
    assert_outline(bench_document(bench), "A B; A>B");
    g_assert_cmpint(adders_of(bench, "A B").sides, ==, 0);
    et_tools_set_simulating(bench->tools, true);
    g_assert_cmpint(adders_of(bench, "A").sides, ==, 0);
}

static void assert_off_arrows(Bench *bench, EtPoint place)
{
    ET_EACH (transition, et_document_all(bench_document(bench), ET_KIND_TRANSITION))
        for (int i = 0; i < et_scene_n_branches(bench_scene(bench), transition); i++)
            g_assert_cmpfloat(
                et_path_distance(et_scene_branch(bench_scene(bench), transition, i), place), >,
                ET_ADDER_RADIUS / bench->zoom + 5);
}

static void test_adders_keep_off_arrows(void)
{
    g_autofree char *path = source_path("data/examples/swordsman.fsm.json");
    g_autoptr(Bench) bench = bench_new(load_document(path));
    int count = 0;
    for (int halves = 1; halves <= 4; halves++) {
        bench->zoom = halves / 2.0;
        ET_EACH (state, et_document_all(bench_document(bench), ET_KIND_STATE)) {
            Adders adders = adders_of(bench, et_document_state(bench_document(bench), state)->id);
            for (int side = 1; side <= ET_SIDE_BOTTOM; side *= 2) {
                if (adders.sides & side)
                    assert_off_arrows(bench, adders.at[side]);
                count += (adders.sides & side) != 0;
            }
        }
    }
    g_assert_cmpint(count, >, 40);
}

static void drop(Bench *bench, EtPiece piece, EtPoint point)
{
    et_tools_pick_up(bench->tools, piece);
    g_assert_cmpint(et_tools_release(bench->tools, (EtPointer){point, 1}).edit.kind, !=,
                    ET_IN_PLACE_NONE);
}

static void test_dropping_pieces(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(TWO));
    drop(bench, ET_PIECE_PARENT, (EtPoint){0, 400});
    drop(bench, ET_PIECE_CHOICE, (EtPoint){-60, 400});
    drop(bench, ET_PIECE_HISTORY, (EtPoint){80, 400});
    drop(bench, ET_PIECE_FINAL, bench_title(bench, "A"));
    drop(bench, ET_PIECE_REGION, bench_title(bench, "B"));
    drop(bench, ET_PIECE_REGION, bench_title(bench, "Region2"));
    drop(bench, ET_PIECE_REGION, (EtPoint){-900, 0});
    drop(bench, ET_PIECE_NOTE, (EtPoint){0, -400});
    assert_outline(bench_document(bench),
                   "A B(parallel){Region Region2 Region3} Group{Choice(choice) History(history)} "
                   "Final(final) Group2(parallel){Region4 Region5}");
    g_assert_cmpint(et_document_all(bench_document(bench), ET_KIND_NOTE).n, ==, 1);
    assert_siblings_apart(bench);
}

static void add_near(Bench *bench, EtPiece piece, const char *id)
{
    EtScene *scene = bench_scene(bench);
    et_new_piece_near(scene, et_editor_begin(bench->editor), piece,
                      id ? bench_state(bench, id) : ET_NONE, ET_ROOT, (EtPoint){0, 0});
    et_editor_commit(bench->editor);
}

static void test_clicking_pieces(void)
{
    g_autoptr(Bench) bench = bench_new(document_from(TWO));
    add_near(bench, ET_PIECE_PARENT, NULL);
    add_near(bench, ET_PIECE_STATE, "Group");
    add_near(bench, ET_PIECE_HISTORY, "Group");
    add_near(bench, ET_PIECE_FINAL, "Group");
    assert_outline(bench_document(bench), "A B Group{State History(history)} Final(final)");
    g_assert_true(et_rect_equal(bench_box(bench, "A"), (EtRect){0, 0, 80, 40}));
    assert_siblings_apart(bench);
}

static void test_automata_have_few_pieces(void)
{
    g_autofree char *path = source_path("data/examples/even_zeros.fsm.json");
    g_autoptr(EtDocument) document = load_document(path);
    for (EtPiece piece = 0; piece < ET_N_PIECES; piece++)
        g_assert_cmpint(et_piece_suits(document, ET_ROOT, piece), ==,
                        piece == ET_PIECE_STATE || piece == ET_PIECE_NOTE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/adding/clicking-an-adder", test_clicking_an_adder);
    g_test_add_func("/adding/dragging-an-adder", test_dragging_an_adder);
    g_test_add_func("/adding/adders-keep-off-arrows", test_adders_keep_off_arrows);
    g_test_add_func("/adding/dropping-pieces", test_dropping_pieces);
    g_test_add_func("/adding/clicking-pieces", test_clicking_pieces);
    g_test_add_func("/adding/automata-have-few-pieces", test_automata_have_few_pieces);
    return g_test_run();
}
