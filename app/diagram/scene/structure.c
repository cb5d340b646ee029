/* What is inside what, what is hidden, and what each arrow joins. */

#include "diagram/scene/scene-private.h"
#include "model/outputs.h"

/* After an undo a handle may come back as a record of another kind, so kinds are checked too. */
static void drop_what_is_gone(EtScene *scene, EtInts tags)
{
    const EtDocument *document = scene->document;
    for (EtHandle handle = ET_ROOT; (guint)handle < scene->graph->boxes->len; handle++) {
        bool is_box = et_document_state(document, handle) || et_document_note(document, handle);
        EtBox *box = et_box(scene->graph, handle);
        if (box && handle != ET_ROOT && scene->opened != ET_ROOT)
            is_box &= box->tag ? et_ints_has(tags, handle)
                               : et_document_is_within(document, handle, scene->opened);
        if (box && !is_box) {
            et_spatial_remove(scene->graph->box_index, handle);
            et_box_free(g_steal_pointer(&scene->graph->boxes->pdata[handle]));
        }
        if (!et_document_transition(document, handle))
            et_arrow_free(g_steal_pointer(&scene->graph->arrows->pdata[handle]));
        et_spatial_remove(scene->graph->arrow_index, handle);
        et_spatial_remove(scene->graph->distant_index, handle);
    }
    int limit = MAX(et_document_handle_limit(document), (int)scene->graph->boxes->len);
    g_ptr_array_set_size(scene->graph->boxes, limit);
    g_ptr_array_set_size(scene->graph->arrows, limit);
}

/* True if the list was different. */
static bool adopt_list(EtInts *list, EtInts new)
{
    if (et_ints_equal(*list, new))
        return false;
    et_ints_clear(list);
    *list = et_ints_copy(new);
    return true;
}

static EtBox *enlist_box(EtScene *scene, EtHandle handle, EtHandle parent, EtInts children)
{
    EtBox *box = et_box(scene->graph, handle);
    if (!box)
        box = scene->graph->boxes->pdata[handle] = g_new0(EtBox, 1);
    if (box->handle != handle || box->parent != parent) {
        box->has_guess = false;
        box->stale = true;
    }
    box->handle = box->shown = handle;
    box->parent = parent;
    const EtState *state = et_document_state(scene->document, handle);
    box->note = !state;
    box->type = state ? state->type : ET_STATE_NORMAL;
    box->open = box->initial = false;
    et_ints_clear(&box->arrows);
    if (handle != ET_ROOT)
        et_ints_add(&scene->graph->box_order, handle);
    box->order = box->last = scene->graph->box_order.n;

    const EtDocument *document = scene->document;
    box->stale |= adopt_list(&box->children, children);
    box->stale |=
        adopt_list(&box->transitions, et_document_owned(document, handle, ET_KIND_TRANSITION));
    /* Its variables may be in another order. */
    box->stale |= et_document_owned(document, handle, ET_KIND_VARIABLE).n > 1;
    return box;
}

static void enlist_state(EtScene *scene, EtHandle handle, EtHandle parent, EtHandle hidden_by)
{
    EtBox *box = enlist_box(scene, handle, parent, et_children(scene->document, handle));
    if (hidden_by != ET_NONE) {
        box->shown = hidden_by;
        et_spatial_remove(scene->graph->box_index, handle);
        box->outline.rect = (EtRect){0};
    }
    box->open = box->children.n > 0 &&
                (handle == scene->opened || !et_document_state(scene->document, handle)->collapsed);
    if (hidden_by == ET_NONE && !box->open)
        hidden_by = handle;
    ET_EACH (child, box->children)
        enlist_state(scene, child, handle, hidden_by);
    box->last = scene->graph->box_order.n;
}

static void enlist_whole(EtScene *scene)
{
    enlist_state(scene, ET_ROOT, ET_NONE, ET_NONE);
    ET_EACH (note, et_document_all(scene->document, ET_KIND_NOTE))
        enlist_box(scene, note, ET_ROOT, (EtInts){0});
}

/* The opened parent and the tags stand side by side, as if nothing else were there. */
static void enlist_opened(EtScene *scene, EtInts tags)
{
    g_auto(EtInts) top = et_ints_copy(tags);
    et_ints_insert(&top, 0, scene->opened);
    EtBox *root = enlist_box(scene, ET_ROOT, ET_NONE, top);
    enlist_state(scene, scene->opened, ET_ROOT, ET_NONE);
    ET_EACH (handle, tags) {
        EtBox *box = enlist_box(scene, handle, ET_ROOT, (EtInts){0});
        box->tag = true;
        box->type = ET_STATE_NORMAL;
    }
    root->open = true;
    root->last = scene->graph->box_order.n;
    /* An arrow may have come to end on a tag, or ceased to. */
    ET_EACH (handle, scene->graph->box_order)
        et_box(scene->graph, handle)->stale = true;
}

static EtArrow *reset_arrow(EtScene *scene, EtHandle handle)
{
    EtArrow *arrow = et_arrow(scene->graph, handle);
    if (!arrow)
        arrow = scene->graph->arrows->pdata[handle] = g_new0(EtArrow, 1);
    arrow->handle = handle;
    arrow->kind = ET_ARROW_HIDDEN;
    arrow->row = arrow->routed = arrow->labelled = false;
    et_ints_clear(&arrow->to);
    return arrow;
}

static bool is_row(const EtScene *scene, const EtTransition *transition)
{
    const EtState *source = et_document_state(scene->document, transition->record.owner);
    return scene->traits->has_code && !et_state_is_history(source) &&
           source->type != ET_STATE_CHOICE && transition->mode != ET_MODE_POP &&
           !transition->to.missing;
}

static EtArrowKind kind_between(const EtBox *from, const EtBox *to)
{
    if (from == to)
        return ET_ARROW_LOOP;
    return et_box_holds(from, to) || et_box_holds(to, from) ? ET_ARROW_NESTED : ET_ARROW_LINK;
}

static void connect_transition(EtScene *scene, const EtTransition *transition)
{
    EtArrow *arrow = reset_arrow(scene, transition->record.handle);
    EtHandle source = transition->record.owner;
    if (source == ET_ROOT || !et_document_state(scene->document, source) ||
        !et_view_holds(scene->document, scene->opened, arrow->handle))
        return;
    bool from_outside = et_box(scene->graph, source)->tag;
    arrow->from = et_box(scene->graph, source)->shown;
    if (transition->to.states.n == 0) {
        arrow->row = is_row(scene, transition);
        if (arrow->from == source)
            arrow->kind = arrow->row ? ET_ARROW_ROW : ET_ARROW_STUB;
        return;
    }
    ET_EACH (target, transition->to.states) {
        if (target == ET_ROOT || !et_box(scene->graph, target) ||
            (from_outside && et_box(scene->graph, target)->tag))
            continue;
        EtHandle shown = et_box(scene->graph, target)->shown;
        if (shown != arrow->from || (target == source && shown == source))
            et_ints_add_once(&arrow->to, shown);
    }
    if (arrow->to.n > 0)
        arrow->kind =
            kind_between(et_box(scene->graph, arrow->from), et_box(scene->graph, arrow->to.at[0]));
}

static EtHandle first_real_child(const EtScene *scene, const EtBox *parent)
{
    ET_EACH (child, parent->children)
        if (!et_state_is_history(et_document_state(scene->document, child)))
            return child;
    return ET_NONE;
}

static void connect_initial(EtScene *scene, const EtBox *parent)
{
    if (parent->children.n == 0 || parent->type == ET_STATE_PARALLEL)
        return;
    const EtTargets *initial = &et_document_state(scene->document, parent->handle)->initial;
    EtInts targets = initial->states;
    EtHandle first = first_real_child(scene, parent);
    if (targets.n == 0 && !initial->missing && first != ET_NONE)
        targets = (EtInts){&first, 1};

    EtArrow *arrow = reset_arrow(scene, parent->handle);
    arrow->from = parent->handle;
    ET_EACH (target, targets) {
        EtBox *box = et_box(scene->graph, target);
        if (!box || box == parent || !et_box_holds(parent, box))
            continue;
        box->initial = true;
        if (parent->open && parent->shown == parent->handle) {
            et_ints_add_once(&arrow->to, box->shown);
            arrow->kind = ET_ARROW_INITIAL;
        }
    }
}

/* What arrows are sorted by. Links between the same two states come together, by direction. */
typedef struct {
    EtArrow *arrow;
    int kind, low, high, backward;
} Rank;

static void add_rank(GArray *ranks, const EtGraph *graph, EtArrow *arrow)
{
    if (!arrow || arrow->kind == ET_ARROW_HIDDEN)
        return;
    bool link = arrow->kind == ET_ARROW_LINK;
    int from = link ? et_box(graph, arrow->from)->order : 0;
    int to = link ? et_box(graph, arrow->to.at[0])->order : 0;
    Rank rank = {arrow, (int)arrow->kind, MIN(from, to), MAX(from, to), from > to};
    g_array_append_val(ranks, rank);
}

static int compare_ranks(gconstpointer first, gconstpointer second)
{
    const Rank *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind - b->kind;
    if (a->low != b->low)
        return a->low - b->low;
    return a->high != b->high ? a->high - b->high : a->backward - b->backward;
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

static void order_arrows(EtGraph *graph, EtInts transitions)
{
    g_autoptr(GArray) ranks = g_array_new(FALSE, FALSE, sizeof(Rank));
    add_rank(ranks, graph, et_arrow(graph, ET_ROOT));
    ET_EACH (handle, graph->box_order)
        add_rank(ranks, graph, et_arrow(graph, handle));
    ET_EACH (handle, transitions)
        add_rank(ranks, graph, et_arrow(graph, handle));
    g_array_sort(ranks, compare_ranks); /* which is stable */
    assign_lanes((Rank *)ranks->data, (int)ranks->len);

    et_ints_clear(&graph->arrow_order);
    ET_EACH_IN (Rank, rank, ranks) {
        EtArrow *arrow = rank->arrow;
        arrow->order = graph->arrow_order.n;
        et_ints_add(&graph->arrow_order, arrow->handle);
        et_ints_add(&et_box(graph, arrow->from)->arrows, arrow->handle);
        ET_EACH (target, arrow->to)
            if (target != arrow->from)
                et_ints_add(&et_box(graph, target)->arrows, arrow->handle);
    }
}

void et_structure_build(EtScene *scene)
{
    const EtDocument *document = scene->document;
    bool kind_changed = scene->traits && scene->traits != et_traits(document);
    scene->traits = et_traits(document);
    EtArrowStyle style = et_document_machine(document)->arrows;
    bool classic = scene->traits->reads_words || et_is_transducer(document);
    bool was_textbook = scene->graph->textbook, showed_notes = scene->shows_notes;
    scene->shows_notes = et_document_machine(document)->show_notes;
    scene->graph->right_angled = style == ET_ARROWS_USUAL ? !classic : style != ET_ARROWS_CURVED;
    scene->graph->textbook = classic && !scene->graph->right_angled;
    bool whole = scene->opened == ET_ROOT;
    g_auto(EtInts) tags = whole ? (EtInts){0} : et_outside_states(document, scene->opened);
    drop_what_is_gone(scene, tags);

    et_ints_clear(&scene->graph->box_order);
    if (whole)
        enlist_whole(scene);
    else
        enlist_opened(scene, tags);

    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION))
        connect_transition(scene, et_document_transition(document, handle));
    if (whole)
        connect_initial(scene, et_box(scene->graph, ET_ROOT));
    ET_EACH (handle, scene->graph->box_order) {
        EtBox *box = et_box(scene->graph, handle);
        box->stale |= kind_changed || was_textbook != scene->graph->textbook ||
                      showed_notes != scene->shows_notes;
        connect_initial(scene, box);
    }
    order_arrows(scene->graph, et_document_all(document, ET_KIND_TRANSITION));
    scene->graph->reindex = true;
}
