#include "diagram/paint/painter.h"

enum {
    N_MARKS = 12,
    PASSED_UP = ET_MARK_ACTIVE | ET_MARK_BREAKPOINT | ET_MARK_ERROR | ET_MARK_WARNING,
};
G_STATIC_ASSERT(ET_MARK_WARNING == 1 << (N_MARKS - 1));

struct EtMarks {
    GArray *sets;            /* of guint, by handle */
    EtInts holders[N_MARKS]; /* by bit */
    GHashTable *captions;
    GHashTable *flaws;
};

EtMarks *et_marks_new(void)
{
    EtMarks *marks = g_new0(EtMarks, 1);
    marks->sets = g_array_new(FALSE, TRUE, sizeof(guint));
    marks->captions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    marks->flaws = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    return marks;
}

void et_marks_free(EtMarks *marks)
{
    if (!marks)
        return;
    for (int bit = 0; bit < N_MARKS; bit++)
        et_ints_clear(&marks->holders[bit]);
    g_array_unref(marks->sets);
    g_hash_table_unref(marks->captions);
    g_hash_table_unref(marks->flaws);
    g_free(marks);
}

static void add_mark(EtMarks *marks, guint mark, EtHandle handle)
{
    if (handle <= ET_NONE || et_marks_get(marks, handle) & mark)
        return;
    if ((guint)handle >= marks->sets->len)
        g_array_set_size(marks->sets, (guint)handle + 1);
    g_array_index(marks->sets, guint, handle) |= mark;
    et_ints_add(&marks->holders[g_bit_nth_lsf(mark, -1)], handle);
}

static void remove_mark(EtMarks *marks, guint mark)
{
    EtInts *holders = &marks->holders[g_bit_nth_lsf(mark, -1)];
    ET_EACH (handle, *holders)
        g_array_index(marks->sets, guint, handle) &= ~mark;
    et_ints_clear(holders);
}

void et_marks_set(EtMarks *marks, EtMark mark, EtInts handles)
{
    remove_mark(marks, mark);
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

const GArray *et_marks_flaws(const EtMarks *marks, EtHandle handle)
{
    return marks ? g_hash_table_lookup(marks->flaws, GINT_TO_POINTER(handle)) : NULL;
}

static void add_problem(EtMarks *marks, const EtDiagnostic *problem)
{
    GArray *flaws = g_hash_table_lookup(marks->flaws, GINT_TO_POINTER(problem->subject));
    if (!flaws) {
        flaws = g_array_new(FALSE, FALSE, sizeof(EtFlaw));
        g_hash_table_insert(marks->flaws, GINT_TO_POINTER(problem->subject), flaws);
    }
    EtFlaw flaw = {problem->severity, g_intern_string(problem->field), problem->start,
                   problem->end};
    g_array_append_val(flaws, flaw);
    add_mark(marks, problem->severity == ET_ERROR ? ET_MARK_ERROR : ET_MARK_WARNING,
             problem->subject);
}

void et_marks_set_problems(EtMarks *marks, const EtDiagnostics *problems)
{
    remove_mark(marks, ET_MARK_ERROR);
    remove_mark(marks, ET_MARK_WARNING);
    g_hash_table_remove_all(marks->flaws);
    for (guint i = 0; problems && i < problems->len; i++)
        add_problem(marks, problems->pdata[i]);
}

GHashTable *et_marks_inherited(const EtMarks *marks, const EtScene *scene)
{
    GHashTable *inherited = g_hash_table_new(NULL, NULL);
    for (int bit = 0; marks && bit < N_MARKS; bit++) {
        if (!(PASSED_UP & 1U << bit))
            continue;
        ET_EACH (handle, marks->holders[bit]) {
            gpointer heir = GINT_TO_POINTER(et_scene_shown_as(scene, handle));
            if (GPOINTER_TO_INT(heir) == handle)
                continue;
            guint set = GPOINTER_TO_UINT(g_hash_table_lookup(inherited, heir));
            g_hash_table_insert(inherited, heir, GUINT_TO_POINTER(set | 1U << bit));
        }
    }
    return inherited;
}

guint et_painter_marks(const EtPainter *painter, EtHandle handle)
{
    guint marks = et_marks_get(painter->marks, handle);
    if (g_hash_table_size(painter->inherited) > 0)
        marks |= GPOINTER_TO_UINT(g_hash_table_lookup(painter->inherited, GINT_TO_POINTER(handle)));
    return marks;
}
