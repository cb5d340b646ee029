#include "diagram/scene/scene-private.h"

#include <string.h>

void et_figure_free(EtFigure *figure)
{
    if (!figure)
        return;
    et_ints_clear(&figure->children);
    et_ints_clear(&figure->transitions);
    et_ints_clear(&figure->variables);
    et_ints_clear(&figure->arrows);
    et_typeset_clear(&figure->title);
    g_clear_pointer(&figure->rows, g_array_unref);
    g_free(figure);
}

void et_arrow_free(EtArrow *arrow)
{
    if (!arrow)
        return;
    et_ints_clear(&arrow->to);
    et_ints_clear(&arrow->ends);
    g_clear_pointer(&arrow->points, g_array_unref);
    et_typeset_clear(&arrow->label);
    g_free(arrow);
}

EtFigure *et_common_ancestor(const EtScene *scene, EtHandle a, EtHandle b)
{
    EtFigure *above = et_figure(scene, a);
    while (!et_figure_holds(above, et_figure(scene, b)))
        above = et_figure(scene, above->parent);
    return above;
}

/* After an undo a handle may come back as a record of another kind, so kinds are checked too. */
static void drop_what_is_gone(EtScene *scene)
{
    const EtDocument *document = scene->document;
    for (EtHandle handle = ET_ROOT; (guint)handle < scene->figures->len; handle++) {
        bool is_figure = et_document_state(document, handle) || et_document_note(document, handle);
        EtFigure *figure = et_figure(scene, handle);
        if (figure && !is_figure) {
            et_spatial_remove(scene->figure_index, handle);
            et_figure_free(g_steal_pointer(&scene->figures->pdata[handle]));
        }
        if (!et_document_transition(document, handle))
            et_arrow_free(g_steal_pointer(&scene->arrows->pdata[handle]));
        et_spatial_remove(scene->arrow_index, handle);
        et_spatial_remove(scene->distant_index, handle);
    }
    int limit = MAX(et_document_handle_limit(document), (int)scene->figures->len);
    g_ptr_array_set_size(scene->figures, limit);
    g_ptr_array_set_size(scene->arrows, limit);
}

/* True if the list was different. */
static bool adopt_list(EtInts *list, EtInts new)
{
    if (list->n == new.n && (new.n == 0 || !memcmp(list->at, new.at, sizeof(int) * (gsize) new.n)))
        return false;
    et_ints_clear(list);
    *list = et_ints_copy(new);
    return true;
}

static EtFigure *enlist_figure(EtScene *scene, EtHandle handle, EtHandle parent)
{
    EtFigure *figure = et_figure(scene, handle);
    if (!figure)
        figure = scene->figures->pdata[handle] = g_new0(EtFigure, 1);
    if (figure->handle != handle || figure->parent != parent) {
        figure->has_guess = false;
        figure->stale = true;
    }
    figure->handle = figure->shown = handle;
    figure->parent = parent;
    figure->state = et_document_state(scene->document, handle);
    figure->open = figure->initial = false;
    et_ints_clear(&figure->arrows);
    if (handle != ET_ROOT)
        et_ints_add(&scene->figure_order, handle);
    figure->order = figure->last = scene->figure_order.n;

    const EtDocument *document = scene->document;
    figure->stale |=
        adopt_list(&figure->children, et_document_owned(document, handle, ET_KIND_STATE));
    figure->stale |=
        adopt_list(&figure->transitions, et_document_owned(document, handle, ET_KIND_TRANSITION));
    figure->stale |=
        adopt_list(&figure->variables, et_document_owned(document, handle, ET_KIND_VARIABLE));
    return figure;
}

static void enlist_state(EtScene *scene, EtHandle handle, EtHandle parent, EtHandle hidden_by)
{
    EtFigure *figure = enlist_figure(scene, handle, parent);
    if (hidden_by != ET_NONE) {
        figure->shown = hidden_by;
        et_spatial_remove(scene->figure_index, handle);
        figure->outline.box = (EtRect){0};
    }
    figure->open = figure->children.n > 0 && !figure->state->collapsed;
    if (hidden_by == ET_NONE && !figure->open)
        hidden_by = handle;
    ET_EACH (child, figure->children)
        enlist_state(scene, child, handle, hidden_by);
    figure->last = scene->figure_order.n;
}

static EtArrow *reset_arrow(EtScene *scene, EtHandle handle)
{
    EtArrow *arrow = et_arrow(scene, handle);
    if (!arrow)
        arrow = scene->arrows->pdata[handle] = g_new0(EtArrow, 1);
    arrow->handle = handle;
    arrow->kind = ET_ARROW_HIDDEN;
    arrow->row = arrow->routed = arrow->labelled = false;
    arrow->lane = 0;
    arrow->lanes = 1;
    et_ints_clear(&arrow->to);
    return arrow;
}

static bool is_row(const EtScene *scene, const EtTransition *transition)
{
    const EtState *source = et_figure(scene, transition->record.owner)->state;
    return !scene->automaton && !et_state_is_history(source) && source->type != ET_STATE_CHOICE &&
           transition->mode != ET_MODE_POP && !transition->to.missing;
}

static EtArrowKind kind_between(const EtFigure *from, const EtFigure *to)
{
    if (from == to)
        return ET_ARROW_LOOP;
    return et_figure_holds(from, to) || et_figure_holds(to, from) ? ET_ARROW_NESTED : ET_ARROW_LINK;
}

static void connect_transition(EtScene *scene, const EtTransition *transition)
{
    EtArrow *arrow = reset_arrow(scene, transition->record.handle);
    EtHandle source = transition->record.owner;
    if (source == ET_ROOT || !et_document_state(scene->document, source))
        return;
    arrow->from = et_figure(scene, source)->shown;
    if (transition->to.states.n == 0) {
        arrow->row = is_row(scene, transition);
        if (arrow->from == source)
            arrow->kind = arrow->row ? ET_ARROW_ROW : ET_ARROW_STUB;
        return;
    }
    ET_EACH (target, transition->to.states) {
        if (target == ET_ROOT || !et_figure(scene, target))
            continue;
        EtHandle shown = et_figure(scene, target)->shown;
        if (shown != arrow->from || (target == source && shown == source))
            et_ints_add_once(&arrow->to, shown);
    }
    if (arrow->to.n > 0)
        arrow->kind =
            kind_between(et_figure(scene, arrow->from), et_figure(scene, arrow->to.at[0]));
}

static EtHandle first_real_child(const EtScene *scene, const EtFigure *parent)
{
    ET_EACH (child, parent->children)
        if (!et_state_is_history(et_figure(scene, child)->state))
            return child;
    return ET_NONE;
}

static void connect_initial(EtScene *scene, const EtFigure *parent)
{
    if (parent->children.n == 0 || parent->state->type == ET_STATE_PARALLEL)
        return;
    EtInts targets = parent->state->initial.states;
    EtHandle first = first_real_child(scene, parent);
    if (targets.n == 0 && !parent->state->initial.missing && first != ET_NONE)
        targets = (EtInts){&first, 1};

    EtArrow *arrow = reset_arrow(scene, parent->handle);
    arrow->from = parent->handle;
    ET_EACH (target, targets) {
        EtFigure *figure = et_figure(scene, target);
        if (!figure || figure == parent || !et_figure_holds(parent, figure))
            continue;
        figure->initial = true;
        if (parent->open && parent->shown == parent->handle) {
            et_ints_add_once(&arrow->to, figure->shown);
            arrow->kind = ET_ARROW_INITIAL;
        }
    }
}

/* What arrows are sorted by. Links between the same two states come together, by direction. */
typedef struct {
    int kind, low, high, backward, position;
    EtArrow *arrow;
} Rank;

static Rank rank_of(const EtScene *scene, EtArrow *arrow, int position)
{
    Rank rank = {(int)arrow->kind, .position = position, .arrow = arrow};
    if (arrow->kind == ET_ARROW_LINK) {
        int from = et_figure(scene, arrow->from)->order,
            to = et_figure(scene, arrow->to.at[0])->order;
        rank.low = MIN(from, to);
        rank.high = MAX(from, to);
        rank.backward = from > to;
    }
    return rank;
}

static int compare_ranks(gconstpointer first, gconstpointer second)
{
    const Rank *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind - b->kind;
    if (a->low != b->low)
        return a->low - b->low;
    if (a->high != b->high)
        return a->high - b->high;
    return a->backward != b->backward ? a->backward - b->backward : a->position - b->position;
}

static void assign_lanes(Rank *ranks, int n)
{
    for (int start = 0, end = 0; start < n; start = end) {
        do
            end++;
        while (end < n && ranks[end].kind == ET_ARROW_LINK && ranks[end].low == ranks[start].low &&
               ranks[end].high == ranks[start].high);
        for (int i = start; i < end; i++) {
            ranks[i].arrow->lane = i - start;
            ranks[i].arrow->lanes = end - start;
        }
    }
}

static void rank_arrow(const EtScene *scene, EtHandle handle, GArray *ranks)
{
    EtArrow *arrow = et_arrow(scene, handle);
    if (arrow && arrow->kind != ET_ARROW_HIDDEN) {
        Rank rank = rank_of(scene, arrow, (int)ranks->len);
        g_array_append_val(ranks, rank);
    }
}

static void order_arrows(EtScene *scene)
{
    g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(Rank));
    rank_arrow(scene, ET_ROOT, ranks);
    ET_EACH (handle, scene->figure_order)
        rank_arrow(scene, handle, ranks);
    ET_EACH (handle, et_document_all(scene->document, ET_KIND_TRANSITION))
        rank_arrow(scene, handle, ranks);
    g_array_sort(ranks, compare_ranks);
    assign_lanes((Rank *)ranks->data, (int)ranks->len);

    et_ints_clear(&scene->arrow_order);
    for (guint i = 0; i < ranks->len; i++) {
        EtArrow *arrow = g_array_index(ranks, Rank, i).arrow;
        arrow->order = (int)i;
        et_ints_add(&scene->arrow_order, arrow->handle);
        et_ints_add(&et_figure(scene, arrow->from)->arrows, arrow->handle);
        ET_EACH (target, arrow->to)
            if (target != arrow->from)
                et_ints_add(&et_figure(scene, target)->arrows, arrow->handle);
    }
}

void et_structure_build(EtScene *scene)
{
    const EtDocument *document = scene->document;
    bool was_automaton = scene->automaton;
    scene->automaton = et_document_machine(document)->kind == ET_AUTOMATON;
    drop_what_is_gone(scene);

    et_ints_clear(&scene->figure_order);
    enlist_state(scene, ET_ROOT, ET_NONE, ET_NONE);
    ET_EACH (note, et_document_all(document, ET_KIND_NOTE))
        enlist_figure(scene, note, ET_ROOT);

    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION))
        connect_transition(scene, et_document_transition(document, handle));
    connect_initial(scene, et_figure(scene, ET_ROOT));
    ET_EACH (handle, scene->figure_order) {
        EtFigure *figure = et_figure(scene, handle);
        figure->stale |= scene->automaton != was_automaton;
        connect_initial(scene, figure);
    }
    order_arrows(scene);
    scene->reindex = true;
}
