#include "diagram/paint/painter.h"

enum {
    PROBLEMS = ET_MARK_ERROR | ET_MARK_WARNING,
    PASSED_UP = ET_MARK_ACTIVE | ET_MARK_BREAKPOINT | PROBLEMS,
};

static void marked_clear(gpointer data)
{
    EtMarked *marked = data;
    g_free(marked->caption);
    g_clear_pointer(&marked->problems, g_array_unref);
}

EtMarks *et_marks_new(void)
{
    EtMarks *marks = g_array_new(FALSE, TRUE, sizeof(EtMarked));
    g_array_set_clear_func(marks, marked_clear);
    return marks;
}

const EtMarked *et_marked(const EtMarks *marks, EtHandle handle)
{
    static const EtMarked none;
    return marks && (guint)handle < marks->len ? &g_array_index(marks, EtMarked, handle) : &none;
}

static EtMarked *edit(EtMarks *marks, EtHandle handle)
{
    if ((guint)handle >= marks->len)
        g_array_set_size(marks, (guint)handle + 1);
    return &g_array_index(marks, EtMarked, handle);
}

void et_marks_set(EtMarks *marks, EtMark mark, EtInts handles)
{
    ET_EACH_IN (EtMarked, marked, marks)
        marked->set &= ~(guint)mark;
    ET_EACH (handle, handles)
        if (handle > ET_NONE)
            edit(marks, handle)->set |= mark;
}

void et_marks_set_one(EtMarks *marks, EtMark mark, EtHandle handle)
{
    et_marks_set(marks, mark, (EtInts){&handle, 1});
}

void et_marks_set_caption(EtMarks *marks, EtHandle handle, const char *text)
{
    EtMarked *marked = edit(marks, handle);
    g_free(marked->caption);
    marked->caption = g_strdup(text);
}

void et_marks_clear_captions(EtMarks *marks)
{
    ET_EACH_IN (EtMarked, marked, marks)
        g_clear_pointer(&marked->caption, g_free);
}

static void add_problem(EtMarked *marked, const EtDiagnostic *problem)
{
    if (!marked->problems)
        marked->problems = g_array_new(FALSE, FALSE, sizeof(EtDiagnostic));
    EtDiagnostic place = {problem->severity, .field = g_intern_string(problem->field),
                          .start = problem->start, .end = problem->end};
    g_array_append_val(marked->problems, place);
    marked->set |= problem->severity == ET_ERROR ? ET_MARK_ERROR : ET_MARK_WARNING;
}

void et_marks_set_problems(EtMarks *marks, const EtDiagnostics *problems)
{
    ET_EACH_IN (EtMarked, marked, marks) {
        marked->set &= ~(guint)PROBLEMS;
        g_clear_pointer(&marked->problems, g_array_unref);
    }
    for (guint i = 0; problems && i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        if (problem->subject > ET_NONE)
            add_problem(edit(marks, problem->subject), problem);
    }
}

guint *et_marks_shown(const EtMarks *marks, const EtScene *scene)
{
    guint limit = et_scene_graph(scene)->boxes->len, *shown = g_new0(guint, limit);
    for (guint i = 0; marks && i < MIN(marks->len, limit); i++) {
        guint set = g_array_index(marks, EtMarked, i).set;
        shown[i] |= set;
        if (set & PASSED_UP)
            shown[et_scene_shown_as(scene, (EtHandle)i)] |= set & PASSED_UP;
    }
    return shown;
}
