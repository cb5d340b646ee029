#include "editing/editor.h"

#include "support/support.h"

static EtHandle add_state(EtEditor *editor, const char *id)
{
    EtHandle state = et_document_add_state(et_editor_begin(editor), ET_ROOT, id)->record.handle;
    et_editor_commit(editor);
    return state;
}

static int count_states(EtEditor *editor)
{
    return et_document_all(et_editor_document(editor), ET_KIND_STATE).n;
}

static void count_signal(int *count)
{
    ++*count;
}

static void test_gestures(void)
{
    g_autoptr(EtEditor) editor = et_editor_new(et_document_new("m"));
    et_editor_begin(editor);
    et_editor_commit(editor);
    g_assert_false(et_editor_can_undo(editor));
    et_editor_begin(editor);
    add_state(editor, "A");
    et_editor_select_one(editor, add_state(editor, "B"));
    et_editor_cancel(editor);
    g_assert_cmpint(count_states(editor), ==, 0);
    g_assert_cmpint(et_editor_selection(editor).n, ==, 0);

    add_state(editor, "A");
    guint revision = et_editor_revision(editor);
    et_document_add_state(et_editor_begin(editor), ET_ROOT, "B");
    et_editor_commit_onto(editor, revision);
    et_document_add_state(et_editor_begin(editor), ET_ROOT, "C");
    et_editor_commit_onto(editor, revision);
    et_editor_undo(editor);
    g_assert_cmpint(count_states(editor), ==, 2);
    et_editor_undo(editor);
    g_assert_cmpint(count_states(editor), ==, 0);
}

static void test_modified_and_selection(void)
{
    g_autoptr(EtEditor) editor = et_editor_new(et_document_new("m"));
    EtHandle state = add_state(editor, "A");
    et_editor_mark_saved(editor, et_editor_document(editor));
    et_editor_select_one(editor, state);
    et_document_remove_one(et_editor_begin(editor), state);
    et_editor_commit(editor);
    g_assert_true(et_editor_is_modified(editor));
    g_assert_false(et_editor_is_selected(editor, state));
    et_editor_undo(editor);
    g_assert_false(et_editor_is_modified(editor));
    g_assert_true(et_editor_is_selected(editor, state));
    add_state(editor, "B");
    g_assert_false(et_editor_can_redo(editor));
}

static void place_first(EtDocument *document, gconstpointer data)
{
    ((EtState *)et_document_edit(document, et_document_find(document, ET_KIND_STATE, "A")))->x = 70;
}

static void test_amend(void)
{
    g_autoptr(EtEditor) editor = et_editor_new(document_from("'states':[{'id':'A'}]"));
    add_state(editor, "B");
    et_editor_amend(editor, place_first, NULL);
    et_editor_undo(editor);
    const EtDocument *document = et_editor_document(editor);
    g_assert_false(et_editor_is_modified(editor));
    g_assert_cmpfloat(
        et_document_state(document, et_document_find(document, ET_KIND_STATE, "A"))->x, ==, 70);
}

static void test_background_check(void)
{
    EtDocument *document = et_document_new("m");
    for (int i = 0; i < 3000; i++) {
        g_autofree char *id = g_strdup_printf("S%d", i);
        et_document_add_state(document, ET_ROOT, id);
    }
    g_autoptr(EtEditor) editor = et_editor_new(document);
    int checks = 0;
    g_signal_connect_swapped(editor, "checked", G_CALLBACK(count_signal), &checks);
    add_state(editor, "S0");
    g_assert_cmpint(checks, ==, 0);
    while (checks == 0)
        g_main_context_iteration(NULL, TRUE);
    /* The check of the document as loaded, which had no error, is never shown. */
    g_assert_null(et_editor_plan(editor));
    g_assert_nonnull(et_diagnostics_first_error(et_editor_problems(editor)));
    et_editor_undo(editor);
    et_editor_check_now(editor);
    g_assert_nonnull(et_editor_plan(editor));

    gpointer alive = editor;
    g_object_add_weak_pointer(G_OBJECT(editor), &alive);
    g_clear_object(&editor);
    while (g_atomic_pointer_get(&alive))
        g_main_context_iteration(NULL, FALSE);
    g_assert_cmpint(checks, ==, 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/editor/gestures", test_gestures);
    g_test_add_func("/editor/modified-and-selection", test_modified_and_selection);
    g_test_add_func("/editor/amend", test_amend);
    g_test_add_func("/editor/background-check", test_background_check);
    return g_test_run();
}
