#include "formats/prose/text-diagram.h"

#include "base/bounds.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void stroke_clear(gpointer stroke)
{
    g_free(((EtStroke *)stroke)->text);
    g_free(((EtStroke *)stroke)->guard);
}

EtSketch et_sketch_new(EtDocument *base)
{
    EtSketch sketch = {
        .document = base ? base : et_document_new(NULL),
        .problems = et_diagnostics_new(),
        .is_own = base != NULL,
        .by_alias = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .parts = g_hash_table_new(NULL, NULL),
        .placed = g_hash_table_new(NULL, NULL),
        .strokes = g_array_new(FALSE, FALSE, sizeof(EtStroke)),
    };
    sketch.names = et_import_names(sketch.document);
    g_array_set_clear_func(sketch.strokes, stroke_clear);
    et_ints_add(&sketch.open, ET_ROOT);
    return sketch;
}

EtDocument *et_sketch_finish(EtSketch *sketch, EtDiagnostics *problems)
{
    if (!et_diagnostics_first_error(sketch->problems)) {
        et_sketch_read_labels(sketch);
        et_sketch_give_meaning(sketch);
        if (!sketch->is_own)
            et_import_show_notes(sketch->document);
        if (et_document_all(sketch->document, ET_KIND_STATE).n == 0)
            et_report(sketch->problems, ET_ERROR, 0, _("this diagram has no states"));
    }
    g_hash_table_unref(sketch->by_alias);
    g_hash_table_unref(sketch->ids);
    g_hash_table_unref(sketch->parts);
    g_hash_table_unref(sketch->placed);
    g_array_unref(sketch->strokes);
    et_ints_clear(&sketch->open);
    et_import_names_clear(&sketch->names);
    return et_import_finish(sketch->document, sketch->problems, problems);
}

bool et_sketch_has_failed(const EtSketch *sketch)
{
    const EtDiagnostics *problems = sketch->problems;
    for (guint i = problems->len; i > 0; i--) {
        const EtDiagnostic *problem = problems->pdata[i - 1];
        if (problem->severity == ET_ERROR || problem->line != sketch->line)
            return problem->severity == ET_ERROR;
    }
    return false;
}

EtState *et_sketch_edit(const EtSketch *sketch, EtHandle state)
{
    return et_document_edit(sketch->document, state);
}

static void set_part(EtSketch *sketch, EtHandle state, EtPart part)
{
    g_hash_table_insert(sketch->parts, GINT_TO_POINTER(state), GINT_TO_POINTER(part));
}

static EtHandle add_state(EtSketch *sketch, EtHandle parent, const char *id)
{
    /* A region may yet be put around it. */
    if (et_depth(sketch->document, parent) >= ET_MAX_STATE_DEPTH - 1)
        et_report(sketch->problems, ET_ERROR, sketch->line, _("states are nested over %d deep"),
                  ET_MAX_STATE_DEPTH - 1);
    EtState *state = et_document_add_state(sketch->document, parent, et_import_id(sketch->ids, id));
    state->record.line = sketch->line;
    et_import_has_room(sketch->document, sketch->line, sketch->problems);
    return state->record.handle;
}

EtHandle et_sketch_state(EtSketch *sketch, const char *alias, bool claim)
{
    EtHandle scope = et_sketch_scope(sketch);
    EtHandle state = GPOINTER_TO_INT(g_hash_table_lookup(sketch->by_alias, alias));
    if (!state) {
        state = add_state(sketch, scope, alias);
        g_hash_table_insert(sketch->by_alias, g_strdup(alias), GINT_TO_POINTER(state));
    }
    if (claim && scope != ET_ROOT && !et_document_is_within(sketch->document, scope, state) &&
        g_hash_table_add(sketch->placed, GINT_TO_POINTER(state)))
        et_document_set_owner(sketch->document, state, scope);
    return state;
}

/* No text can spell these aliases. */
static EtHandle one_of_a_kind(EtSketch *sketch, EtHandle parent, const char *word)
{
    g_autofree char *alias = g_strdup_printf("\n%d %s", parent, word);
    EtHandle state = GPOINTER_TO_INT(g_hash_table_lookup(sketch->by_alias, alias));
    if (state)
        return state;
    g_autofree char *id = parent == ET_ROOT
                              ? g_strdup(word)
                              : g_strconcat(et_sketch_edit(sketch, parent)->id, "_", word, NULL);
    state = add_state(sketch, parent, id);
    if (parent != ET_ROOT)
        et_sketch_edit(sketch, state)->name = g_strdup(word);
    g_hash_table_insert(sketch->by_alias, g_steal_pointer(&alias), GINT_TO_POINTER(state));
    return state;
}

EtHandle et_sketch_start(EtSketch *sketch, EtHandle parent)
{
    EtHandle start = one_of_a_kind(sketch, parent, "starting");
    set_part(sketch, start, ET_PART_START);
    return start;
}

EtHandle et_sketch_special(EtSketch *sketch, EtHandle parent, EtStateType type)
{
    EtHandle state = one_of_a_kind(sketch, parent,
                                   type == ET_STATE_FINAL     ? "final"
                                   : type == ET_STATE_HISTORY ? "history"
                                                              : "deep_history");
    if (parent == ET_ROOT && type != ET_STATE_FINAL && et_sketch_edit(sketch, state)->type != type)
        et_sketch_warn(
            sketch,
            _("this history is in no state, so it has nothing to remember; write Parent[H]"));
    et_sketch_edit(sketch, state)->type = type;
    return state;
}

bool et_sketch_set_type(EtSketch *sketch, EtHandle state, const char *word)
{
    static const struct {
        const char *word;
        EtStateType type;
        EtPart part;
    } known[] = {
        {"choice", ET_STATE_CHOICE},
        {"junction", ET_STATE_CHOICE},
        {"end", ET_STATE_FINAL},
        {"final", ET_STATE_FINAL},
        {"parallel", ET_STATE_PARALLEL},
        {"history", ET_STATE_HISTORY},
        {"history*", ET_STATE_DEEP_HISTORY},
        {"deep-history", ET_STATE_DEEP_HISTORY},
        {"start", .part = ET_PART_START},
        {"fork", .part = ET_PART_FORK},
        {"join", .part = ET_PART_JOIN},
        {"entrypoint", .part = ET_PART_POINT},
        {"exitpoint", .part = ET_PART_POINT},
        {"inputpin", .part = ET_PART_POINT},
        {"outputpin", .part = ET_PART_POINT},
        {"expansioninput", .part = ET_PART_POINT},
        {"expansionoutput", .part = ET_PART_POINT},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_ascii_strcasecmp(known[i].word, word) != 0)
            continue;
        et_sketch_edit(sketch, state)->type = known[i].type;
        set_part(sketch, state, known[i].part);
        return true;
    }
    return false;
}

void et_sketch_add_stroke(EtSketch *sketch, EtHandle from, EtHandle to, const char *text)
{
    /* One description may hold the code of several moments, a line each. */
    g_auto(GStrv) parts = to || sketch->is_own || !strchr(text, '\n')
                              ? NULL
                              : g_regex_split_simple("\\n\\s*(?=(?:entry|enter|exit|do)\\s*/)",
                                                     text, G_REGEX_CASELESS, 0);
    for (int i = 0; parts ? parts[i] != NULL : i == 0; i++)
        g_array_append_val(sketch->strokes,
                           ((EtStroke){from, to, g_strdup(parts ? parts[i] : text), sketch->line}));
}

void et_sketch_open(EtSketch *sketch, EtHandle state)
{
    et_ints_add(&sketch->open, state);
}

static EtHandle add_region(EtSketch *sketch, EtHandle parallel)
{
    g_autofree char *id = g_strconcat(et_sketch_edit(sketch, parallel)->id, "_region", NULL);
    EtHandle region = add_state(sketch, parallel, id);
    set_part(sketch, region, ET_PART_REGION);
    return region;
}

void et_sketch_next_region(EtSketch *sketch)
{
    EtHandle parallel = et_sketch_scope(sketch);
    if (et_sketch_part(sketch, parallel) == ET_PART_REGION) {
        parallel = et_owner(sketch->document, parallel);
    } else {
        g_auto(EtInts) children = et_ints_copy(et_children(sketch->document, parallel));
        /* The machine itself cannot be parallel. */
        if (parallel == ET_ROOT)
            parallel = add_state(sketch, ET_ROOT, "regions");
        et_sketch_edit(sketch, parallel)->type = ET_STATE_PARALLEL;
        EtHandle first = add_region(sketch, parallel);
        ET_EACH (child, children)
            et_document_set_owner(sketch->document, child, first);
    }
    sketch->open.at[sketch->open.n - 1] = add_region(sketch, parallel);
}

void et_sketch_close(EtSketch *sketch)
{
    if (sketch->open.n > 1)
        et_ints_remove_at(&sketch->open, sketch->open.n - 1);
    else
        et_sketch_warn(sketch, _("this brace closes nothing, and is left out"));
}
