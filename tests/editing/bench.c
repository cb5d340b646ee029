#include "editing/bench.h"

#include "analysis/check.h"
#include "editing/commands/quick-entry.h"
#include "formats/native/native.h"

enum {
    DRAG_STEPS = 6
};

Bench *bench_new(EtDocument *document)
{
    Bench *bench = g_new0(Bench, 1);
    bench->editor = et_editor_new(document);
    bench->tools = et_tools_new(bench->editor);
    bench->zoom = 1;
    return bench;
}

void bench_free(Bench *bench)
{
    et_tools_free(bench->tools);
    g_object_unref(bench->editor);
    g_free(bench);
}

const EtDocument *bench_document(Bench *bench)
{
    return et_editor_document(bench->editor);
}

EtScene *bench_scene(Bench *bench)
{
    return et_tools_scene(bench->tools);
}

EtHandle bench_state(Bench *bench, const char *id)
{
    EtHandle state = et_document_find(bench_document(bench), ET_KIND_STATE, id);
    if (state == ET_NONE)
        g_error("there is no state %s", id);
    return state;
}

const EtTransition *bench_transition(Bench *bench, int position)
{
    EtInts all = et_document_all(bench_document(bench), ET_KIND_TRANSITION);
    g_assert_cmpint(position, <, all.n);
    return et_document_transition(bench_document(bench), all.at[position]);
}

EtRect bench_box(Bench *bench, const char *id)
{
    EtRect box = {0};
    g_assert_true(et_scene_box(bench_scene(bench), bench_state(bench, id), &box));
    return box;
}

EtPoint bench_title(Bench *bench, const char *id)
{
    EtRect box = {0};
    g_assert_true(et_scene_text_box(bench_scene(bench), bench_state(bench, id), &box));
    return et_rect_centre(box);
}

EtPoint bench_edge(Bench *bench, const char *id)
{
    EtRect box = bench_box(bench, id);
    return (EtPoint){et_rect_right(box) - 1, et_rect_centre(box).y};
}

EtPoint bench_along(Bench *bench, int position, double fraction)
{
    EtHandle transition = bench_transition(bench, position)->record.handle;
    return et_path_point(et_scene_branch(bench_scene(bench), transition, 0), fraction, NULL);
}

static EtPointer pointer_at(Bench *bench, EtPoint at)
{
    return (EtPointer){at, bench->zoom, bench->shift, bench->control};
}

EtRequest bench_click(Bench *bench, EtPoint at)
{
    et_tools_press(bench->tools, pointer_at(bench, at), 1);
    return et_tools_release(bench->tools, pointer_at(bench, at));
}

EtRequest bench_double_click(Bench *bench, EtPoint at)
{
    bench_click(bench, at);
    EtRequest request = et_tools_press(bench->tools, pointer_at(bench, at), 2);
    et_tools_release(bench->tools, pointer_at(bench, at));
    return request;
}

void bench_hold(Bench *bench, EtPoint from, EtPoint to)
{
    et_tools_press(bench->tools, pointer_at(bench, from), 1);
    for (int step = 1; step <= DRAG_STEPS; step++)
        et_tools_motion(bench->tools,
                        pointer_at(bench, et_between(from, to, (double)step / DRAG_STEPS)));
}

EtRequest bench_drag(Bench *bench, EtPoint from, EtPoint to)
{
    bench_hold(bench, from, to);
    return et_tools_release(bench->tools, pointer_at(bench, to));
}

void bench_select(Bench *bench, const char *ids)
{
    g_auto(GStrv) words = g_strsplit(ids, " ", -1);
    g_auto(EtInts) states = {0};
    for (int i = 0; words[i]; i++)
        et_ints_add(&states, bench_state(bench, words[i]));
    et_editor_select(bench->editor, states);
}

void bench_enter(Bench *bench, const char *lines)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_auto(EtInts) subjects = {0};
    if (!et_quick_entry(et_editor_begin(bench->editor), lines, ET_NONE,
                        et_editor_opened(bench->editor), &subjects, problems))
        g_error("%s: %s", lines, et_diagnostics_first_error(problems)->message);
    et_editor_commit(bench->editor);
}

static void append_children(GString *text, const EtDocument *document, EtHandle parent)
{
    ET_EACH (child, et_document_owned(document, parent, ET_KIND_STATE)) {
        const EtState *state = et_document_state(document, child);
        g_string_append_printf(text, "%s%s", child_at > 0 ? " " : "", state->id);
        if (state->type != ET_STATE_NORMAL)
            g_string_append_printf(text, "(%s)", et_state_type_names[state->type]);
        if (et_document_owned(document, child, ET_KIND_STATE).n == 0)
            continue;
        g_string_append_c(text, '{');
        append_children(text, document, child);
        g_string_append_c(text, '}');
    }
}

char *outline_of(const EtDocument *document)
{
    GString *text = g_string_new(NULL);
    append_children(text, document, ET_ROOT);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        const EtTransition *transition = et_document_transition(document, handle);
        g_autofree char *label = et_transition_label(transition);
        g_string_append_printf(text, "; %s>",
                               et_document_state(document, transition->record.owner)->id);
        ET_EACH (target, transition->to.states)
            g_string_append_printf(text, "%s%s", target_at > 0 ? "," : "",
                                   et_document_state(document, target)->id);
        if (transition->mode != ET_MODE_EXTERNAL)
            g_string_append_printf(text, "(%s)", et_mode_names[transition->mode]);
        if (*label)
            g_string_append_printf(text, " %s", label);
    }
    return g_string_free(text, FALSE);
}

void assert_runs(const EtDocument *document)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtPlan) plan = et_check(document, problems);
    if (!plan)
        g_error("it does not run: %s", et_diagnostics_format(problems, NULL));
}

void assert_reopens(const EtDocument *document)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autofree char *saved = et_native_write(document);
    g_autoptr(EtDocument) reopened = et_native_read(saved, problems);
    if (!reopened)
        g_error("it does not reopen: %s\n%s", et_diagnostics_format(problems, NULL), saved);
    g_autofree char *again = et_native_write(reopened);
    g_assert_cmpstr(again, ==, saved);
}

void assert_siblings_apart(Bench *bench)
{
    const EtDocument *document = bench_document(bench);
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        const EtState *state = et_document_state(document, handle);
        ET_EACH (sibling, et_document_owned(document, state->record.owner, ET_KIND_STATE)) {
            const char *other = et_document_state(document, sibling)->id;
            if (sibling != handle &&
                et_rect_overlaps(bench_box(bench, state->id), bench_box(bench, other)))
                g_error("%s covers %s", state->id, other);
        }
    }
}
