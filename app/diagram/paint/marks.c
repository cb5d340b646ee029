#include "diagram/paint/painter.h"

enum {
    PROBLEMS = ET_MARK_ERROR | ET_MARK_WARNING,
    PASSED_UP = ET_MARK_ACTIVE | ET_MARK_BREAKPOINT | PROBLEMS,
};

struct EtMarks {
    GArray *sets; /* of guint, by handle */
    GHashTable *captions;
    GHashTable *problems;
};

EtMarks *et_marks_new(void)
{
    EtMarks *marks = g_new0(EtMarks, 1);
    marks->sets = g_array_new(FALSE, TRUE, sizeof(guint));
    marks->captions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    marks->problems = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return marks;
}

void et_marks_free(EtMarks *marks)
{
    if (!marks)
        return;
    g_array_unref(marks->sets);
    g_hash_table_unref(marks->captions);
    g_hash_table_unref(marks->problems);
    g_free(marks);
}

static void add_mark(EtMarks *marks, guint mark, EtHandle handle)
{
    if (handle <= ET_NONE)
        return;
    if ((guint)handle >= marks->sets->len)
        g_array_set_size(marks->sets, (guint)handle + 1);
    g_array_index(marks->sets, guint, handle) |= mark;
}

static void remove_marks(EtMarks *marks, guint set)
{
    for (guint i = 0; i < marks->sets->len; i++)
        g_array_index(marks->sets, guint, i) &= ~set;
}

void et_marks_set(EtMarks *marks, EtMark mark, EtInts handles)
{
    remove_marks(marks, mark);
    ET_EACH (handle, handles)
        add_mark(marks, mark, handle);
}

void et_marks_set_one(EtMarks *marks, EtMark mark, EtHandle handle)
{
    et_marks_set(marks, mark, (EtInts){&handle, 1});
}

guint et_marks_get(const EtMarks *marks, EtHandle handle)
{
    return marks && (guint)handle < marks->sets->len ? g_array_index(marks->sets, guint, handle)
                                                     : 0;
}

void et_marks_set_caption(EtMarks *marks, EtHandle handle, const char *text)
{
    if (text)
        g_hash_table_insert(marks->captions, GINT_TO_POINTER(handle), g_strdup(text));
    else
        g_hash_table_remove(marks->captions, GINT_TO_POINTER(handle));
}

void et_marks_clear_captions(EtMarks *marks)
{
    g_hash_table_remove_all(marks->captions);
}

const char *et_marks_caption(const EtMarks *marks, EtHandle handle)
{
    return marks ? g_hash_table_lookup(marks->captions, GINT_TO_POINTER(handle)) : NULL;
}

const GArray *et_marks_problems(const EtMarks *marks, EtHandle handle)
{
    return marks ? g_hash_table_lookup(marks->problems, GINT_TO_POINTER(handle)) : NULL;
}

static void add_problem(EtMarks *marks, const EtDiagnostic *problem)
{
    GArray *problems = g_hash_table_lookup(marks->problems, GINT_TO_POINTER(problem->subject));
    if (!problems) {
        problems = g_array_new(FALSE, FALSE, sizeof(EtDiagnostic));
        g_hash_table_insert(marks->problems, GINT_TO_POINTER(problem->subject), problems);
    }
    EtDiagnostic place = {problem->severity, .field = g_intern_string(problem->field),
                          .start = problem->start, .end = problem->end};
    g_array_append_val(problems, place);
    add_mark(marks, problem->severity == ET_ERROR ? ET_MARK_ERROR : ET_MARK_WARNING,
             problem->subject);
}

void et_marks_set_problems(EtMarks *marks, const EtDiagnostics *problems)
{
    remove_marks(marks, PROBLEMS);
    g_hash_table_remove_all(marks->problems);
    for (guint i = 0; problems && i < problems->len; i++)
        add_problem(marks, problems->pdata[i]);
}

guint *et_marks_shown(const EtMarks *marks, const EtScene *scene)
{
    guint limit = et_scene_graph(scene)->boxes->len, *shown = g_new0(guint, limit);
    for (guint i = 0; marks && i < MIN(marks->sets->len, limit); i++) {
        guint set = g_array_index(marks->sets, guint, i);
        shown[i] |= set;
        if (set & PASSED_UP)
            shown[et_scene_shown_as(scene, (EtHandle)i)] |= set & PASSED_UP;
    }
    return shown;
}
