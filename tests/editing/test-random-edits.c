/* Thousands of edits of every kind, as a restless user would make them. */

#include "editing/bench.h"

#include "editing/clipboard.h"
#include "editing/commands/commands.h"
#include "editing/commands/quick-entry.h"
#include "editing/structure/placement.h"
#include "editing/structure/structure.h"
#include "formats/native/native.h"

enum {
    STEPS_PER_SEED = 1000,
    CROWDED = 25, /* states */
};

static GRand *chance;

static int roll(int sides)
{
    return g_rand_int_range(chance, 0, sides);
}

#define ONE_OF(array) ((array)[roll(G_N_ELEMENTS(array))])

static EtHandle any_of(Bench *bench, EtKind kind)
{
    EtInts all = et_document_all(bench_document(bench), kind);
    return all.n > 0 ? all.at[roll(all.n)] : ET_NONE;
}

static EtHandle any_drawn(Bench *bench)
{
    static const EtKind kinds[] = {ET_KIND_STATE,      ET_KIND_STATE,      ET_KIND_STATE,
                                   ET_KIND_TRANSITION, ET_KIND_TRANSITION, ET_KIND_NOTE};
    return any_of(bench, ONE_OF(kinds));
}

/* Mostly where something can be grabbed: middles, edges, corners and the ends of arrows. */
static EtPoint any_point(Bench *bench)
{
    EtHandle handle = any_drawn(bench);
    EtScene *scene = bench_scene(bench);
    EtRect box;
    if (roll(6) == 0 || !et_scene_box(scene, handle, &box))
        return (EtPoint){g_rand_double_range(chance, -300, 1200),
                         g_rand_double_range(chance, -300, 900)};
    if (roll(3) == 0 && et_scene_text_box(scene, handle, &box))
        return et_rect_centre(box);
    if (et_document_transition(bench_document(bench), handle) &&
        et_scene_n_branches(scene, handle) > 0)
        return et_path_point(et_scene_branch(scene, handle, 0), roll(4) / 3.0, NULL);
    return (EtPoint){box.x + box.width * roll(3) / 2, box.y + box.height * roll(3) / 2};
}

static void select_some(Bench *bench)
{
    g_auto(EtInts) chosen = {0};
    for (int n = 1 + roll(2) * roll(4); n > 0; n--)
        et_ints_add(&chosen, any_drawn(bench));
    et_editor_select(bench->editor, chosen);
}

static void drag(Bench *bench)
{
    bench->shift = roll(8) == 0;
    bench->control = roll(8) == 0;
    EtPoint from = any_point(bench), to = any_point(bench);
    if (roll(8) > 0) {
        bench_drag(bench, from, to);
        return;
    }
    g_autofree char *before = et_native_write(bench_document(bench));
    bench_hold(bench, from, to);
    et_tools_cancel(bench->tools);
    g_autofree char *after = et_native_write(bench_document(bench));
    g_assert_cmpstr(before, ==, after);
}

static void double_click(Bench *bench)
{
    bench->shift = bench->control = false;
    EtPoint at = any_point(bench);
    EtPointer pointer = {at, 1};
    et_tools_press(bench->tools, pointer, 2);
    et_tools_release(bench->tools, pointer);
}

static void command(Bench *bench)
{
    static const char *const words[] = {"normal",     "parallel", "final", "choice", "history",
                                        "local",      "push",     "pop",   "left",   "middle",
                                        "vertically", "red",      ""};
    int count = 0;
    while (et_commands[count].name)
        count++;
    select_some(bench);
    const char *name = et_commands[roll(count)].name;
    et_apply_command(bench->editor, bench_scene(bench), name, ONE_OF(words));
}

static void type_in_place(Bench *bench)
{
    static const char *const texts[] = {"Idle",         "两个 词",   "go [hp > 0] / hp -= 1",
                                        "go [",         "after(2s)", "a, \"b c\" / play(\"\\n\")",
                                        "x = 1\ny = 2", "",          "int n = 4",
                                        "[in(Idle)]",   "[true]",    "after(1.50)"};
    EtInPlace piece = et_in_place_main(bench_document(bench), any_drawn(bench));
    if (piece.kind == ET_IN_PLACE_NAME && roll(2)) {
        piece.kind = roll(4) ? ET_IN_PLACE_CODE : ET_IN_PLACE_DECLARATION;
        piece.moment = (EtMoment)roll(ET_N_MOMENTS);
    }
    et_in_place_store(et_editor_begin(bench->editor), piece, ONE_OF(texts), NULL);
    et_editor_commit(bench->editor);
}

static void quick_entry(Bench *bench)
{
    static const char *const lines[] = {"Idle -> Run : move [speed > 0]",
                                        "P { Idle, initial Q { Run } }",
                                        "-> pop : back",
                                        "Run { P }",
                                        "float speed = 0.1",
                                        "Q -> push final F",
                                        ": exit / stop()",
                                        "event hit(int n)"};
    g_auto(EtInts) subjects = {0};
    EtHandle context = any_of(bench, ET_KIND_STATE);
    if (et_quick_entry(et_editor_begin(bench->editor), ONE_OF(lines), context,
                       et_editor_opened(bench->editor), &subjects, NULL))
        et_editor_commit(bench->editor);
    else
        et_editor_cancel(bench->editor);
}

static void restructure(Bench *bench)
{
    select_some(bench);
    EtInts selection = et_editor_selection(bench->editor);
    EtHandle state = any_of(bench, ET_KIND_STATE),
             parent = MAX(any_of(bench, ET_KIND_STATE), ET_ROOT);
    EtPoint point = any_point(bench);
    EtScene *scene = bench_scene(bench);
    g_autoptr(EtDocument) copy = et_copy(scene, selection);
    g_auto(EtInts) made = {0};
    EtDocument *document = et_editor_begin(bench->editor);
    switch (roll(7)) {
    case 0:
        et_wrap(document, selection);
        break;
    case 1:
        et_add_region(document, state);
        break;
    case 2:
        et_nest(document, state, parent);
        break;
    case 3:
        made = et_duplicate(scene, document, selection);
        break;
    case 4:
        if (copy)
            made = et_paste(document, copy, parent, point, NULL);
        break;
    case 5:
        et_nudge(scene, document, selection, (EtPoint){ET_GRID, 0});
        break;
    default:
        et_new_note_at(document, point);
    }
    et_editor_commit(bench->editor);
}

static void open_a_parent(Bench *bench)
{
    EtHandle state = any_of(bench, ET_KIND_STATE);
    et_editor_open(bench->editor, MAX(et_owner(bench_document(bench), state), ET_ROOT));
}

static void thin_out(Bench *bench)
{
    select_some(bench);
    et_apply_command(bench->editor, bench_scene(bench), "delete", NULL);
}

static void assert_sound(const EtDocument *document)
{
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        const EtState *state = et_document_state(document, handle);
        g_assert_cmpint(et_document_find(document, ET_KIND_STATE, state->id), ==, handle);
        g_assert_true(!et_has_children(document, handle) || et_can_hold_states(document, handle));
        g_assert_true(state->type != ET_STATE_PARALLEL || state->initial.states.n == 0);
        ET_EACH (initial, state->initial.states)
            g_assert_true(initial != handle && et_document_is_within(document, initial, handle));
    }
    assert_reopens(document);
}

static void assert_file(Bench *bench, const char *expected)
{
    g_autofree char *text = et_native_write(bench_document(bench));
    g_assert_cmpstr(text, ==, expected);
}

static void test_undo_and_redo_all(gconstpointer machine)
{
    static void (*const edits[])(Bench *) = {
        drag,    drag,    drag,          drag,        double_click, command,
        command, command, type_in_place, quick_entry, restructure,  open_a_parent};
    g_autofree char *path = source_path(machine);
    g_autoptr(Bench) bench = bench_new(load_document(path));
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    /* With -m slow it follows --seed, to go where the usual run does not. */
    chance = g_rand_new_with_seed(g_test_slow() ? (guint32)g_test_rand_int() : g_str_hash(machine));
    et_editor_pin(bench->editor);
    g_ptr_array_add(files, et_native_write(bench_document(bench)));
    while (files->len <= STEPS_PER_SEED) {
        guint revision = et_editor_revision(bench->editor);
        bool crowded = et_document_all(bench_document(bench), ET_KIND_STATE).n > CROWDED;
        (crowded ? thin_out : ONE_OF(edits))(bench);
        if (et_editor_revision(bench->editor) == revision) {
            assert_file(bench, files->pdata[files->len - 1]);
            continue;
        }
        assert_sound(bench_document(bench));
        g_ptr_array_add(files, et_native_write(bench_document(bench)));
    }
    for (guint i = files->len - 1; i > 0; i--) {
        et_editor_undo(bench->editor);
        assert_file(bench, files->pdata[i - 1]);
    }
    g_assert_false(et_editor_can_undo(bench->editor) || et_editor_is_modified(bench->editor));
    for (guint i = 1; i < files->len; i++) {
        et_editor_redo(bench->editor);
        assert_file(bench, files->pdata[i]);
    }
    g_assert_false(et_editor_can_redo(bench->editor));
    g_rand_free(chance);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/random-edits/swordsman", "tests/machines/swordsman.fsm.json",
                         test_undo_and_redo_all);
    g_test_add_data_func("/random-edits/platformer", "tests/machines/platformer.fsm.json",
                         test_undo_and_redo_all);
    g_test_add_data_func("/random-edits/villager", "tests/machines/villager.fsm.json",
                         test_undo_and_redo_all);
    return g_test_run();
}
