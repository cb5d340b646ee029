#include "automata/drawing.h"

#include "base/arrays.h"
#include "base/bounds.h"
#include "base/text.h"
#include "plan/plan.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const EtDocument *document;
    EtDiagnostics *problems;
    bool failed;
} Reader;

static G_GNUC_PRINTF(4, 5) EtDiagnostic *refuse(Reader *reader, gconstpointer record,
                                                const char *field, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    EtDiagnostic *error = et_report_valist(reader->problems, ET_ERROR, 0, format, args);
    va_end(args);
    et_diagnostic_place(error, reader->document, record, field);
    reader->failed = true;
    return error;
}

static void check_targets(Reader *reader, gconstpointer record, const char *field,
                          EtTargets targets)
{
    for (int i = 0; targets.missing && targets.missing[i]; i++)
        refuse(reader, record, field, _("there is no state “%s”"), targets.missing[i]);
}

static void check_states(Reader *reader)
{
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    const EtState *root = et_document_state(reader->document, ET_ROOT);
    EtInts states = et_document_all(reader->document, ET_KIND_STATE);
    EtDiagnostic *empty =
        states.n == 0 ? refuse(reader, root, NULL, _("an automaton needs a state")) : NULL;
    if (empty)
        empty->code = "no-states";
    check_targets(reader, root, "initial", root->initial);
    ET_EACH (handle, states) {
        const EtState *state = et_document_state(reader->document, handle);
        if (et_text_is_blank(state->id))
            refuse(reader, state, "id", _("a state needs an id"));
        else if (!g_hash_table_add(ids, state->id))
            refuse(reader, state, "id", _("another state has this id"));
        if (state->record.owner != ET_ROOT)
            refuse(reader, state, NULL, _("an automaton is flat; move this out of its parent"));
        if (state->type != ET_STATE_NORMAL)
            refuse(reader, state, "type",
                   _("an automaton’s states have no type; to end on one, make it accepting"));
        for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++)
            if (!et_text_is_blank(state->code[moment]))
                refuse(reader, state, et_moment_names[moment],
                       _("an automaton runs no code; a Moore machine is a statechart"));
    }
}

static void check_transition(Reader *reader, const EtTransition *transition)
{
    if (transition->record.owner == ET_NONE)
        refuse(reader, transition, "from", _("there is no state “%s”"),
               transition->missing_source ? transition->missing_source : "");
    check_targets(reader, transition, "to", transition->to);
    if (transition->to.states.n == 0 && !transition->to.missing)
        refuse(reader, transition, "to", _("an automaton’s transition needs a target"));
    if (transition->draft || transition->after || transition->guard || transition->code ||
        transition->weight != ET_UNSET || transition->mode != ET_MODE_EXTERNAL)
        refuse(reader, transition, NULL,
               _("an automaton’s transition has only symbols, as in “a, b”; guards, code and "
                 "outputs need a statechart"));
}

static bool is_epsilon(GHashTable *symbols, const char *symbol)
{
    return !*symbol ||
           (g_str_equal(symbol, ET_EPSILON_SIGN) && !g_hash_table_contains(symbols, symbol));
}

static GPtrArray *read_alphabet(const EtDocument *document)
{
    g_autoptr(GHashTable) symbols = g_hash_table_new(g_str_hash, g_str_equal);
    ET_EACH (handle, et_document_all(document, ET_KIND_EVENT)) {
        char *name = et_document_declaration(document, handle)->name;
        if (name && *name)
            g_hash_table_add(symbols, name);
    }
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        GStrv on = et_document_transition(document, handle)->on;
        for (int i = 0; on && on[i]; i++)
            if (!is_epsilon(symbols, on[i]))
                g_hash_table_add(symbols, on[i]);
    }
    return et_alphabet_new(symbols);
}

typedef struct {
    EtEdge edge;
    EtHandle transition;
} Drawn;

static int compare_by_symbol(gconstpointer a, gconstpointer b)
{
    return ((const Drawn *)a)->edge.symbol - ((const Drawn *)b)->edge.symbol;
}

static void read_edges(EtAutomaton *automaton, const EtDocument *document, EtHandle state,
                       const int *index_of)
{
    g_autoptr(GArray) drawn = g_array_new(FALSE, FALSE, sizeof(Drawn));
    ET_EACH (handle, et_document_owned(document, state, ET_KIND_TRANSITION)) {
        const EtTransition *transition = et_document_transition(document, handle);
        int count = transition->on ? (int)g_strv_length(transition->on) : 0;
        for (int i = 0; i < MAX(count, 1); i++) {
            int symbol = et_alphabet_find(automaton->symbols, count ? transition->on[i] : "");
            symbol = symbol == (int)automaton->symbols->len ? ET_EPSILON : symbol;
            ET_EACH (target, transition->to.states)
                g_array_append_val(drawn, ((Drawn){{symbol, index_of[target]}, handle}));
        }
    }
    g_array_sort(drawn, compare_by_symbol);
    ET_EACH_IN (Drawn, one, drawn) {
        et_automaton_add_edge(automaton, one->edge.symbol, one->edge.to);
        et_ints_add(&automaton->transitions, one->transition);
    }
}

EtAutomaton *et_automaton_read(const EtDocument *document, EtDiagnostics *problems)
{
    Reader reader = {document, problems};
    if (!et_traits(document)->reads_words) {
        refuse(&reader, et_document_machine(document), "kind",
               _("this is a statechart, and only an automaton will do here"));
        return NULL;
    }
    check_states(&reader);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION))
        check_transition(&reader, et_document_transition(document, handle));
    if (reader.failed)
        return NULL;

    g_autoptr(GPtrArray) alphabet = read_alphabet(document);
    EtAutomaton *automaton = et_automaton_new(alphabet);
    automaton->states = et_ints_copy(et_document_owned(document, ET_ROOT, ET_KIND_STATE));
    g_autofree int *index_of = g_new(int, (gsize)et_document_handle_limit(document));
    ET_EACH (handle, automaton->states)
        index_of[handle] = handle_at;
    ET_EACH (handle, automaton->states) {
        const EtState *state = et_document_state(document, handle);
        et_automaton_add_state(automaton, state->accepting, g_strdup(state->id));
        read_edges(automaton, document, handle, index_of);
    }
    ET_EACH (handle, et_document_state(document, ET_ROOT)->initial.states)
        et_ints_add(&automaton->initial, index_of[handle]);
    if (automaton->initial.n == 0)
        et_ints_add(&automaton->initial, 0);
    return automaton;
}

static EtInts draw_states(const EtAutomaton *automaton, EtDocument *document)
{
    g_assert(automaton->n_states > 0);
    EtInts handles = {0};
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (int index = 0; index < automaton->n_states; index++) {
        g_autofree char *name = et_automaton_name(automaton, index);
        g_autoptr(GString) id = g_string_new(name);
        while (g_hash_table_contains(ids, id->str))
            g_string_append(id, "′");
        EtState *state = et_document_add_state(document, ET_ROOT, id->str);
        state->accepting = et_automaton_accepts_in(automaton, index);
        g_hash_table_add(ids, state->id);
        et_ints_add(&handles, state->record.handle);
    }
    EtState *root = et_document_edit(document, ET_ROOT);
    ET_EACH (index, automaton->initial)
        et_ints_add(&root->initial.states, handles.at[index]);
    return handles;
}

/* One arrow holds all the symbols between two states, and ε has its own. */
static void draw_edges(const EtAutomaton *automaton, EtDocument *document, EtInts handles)
{
    g_autofree EtTransition **arrows = g_new0(EtTransition *, (gsize)automaton->n_states);
    g_autofree guint *lengths = g_new0(guint, (gsize)automaton->n_states);
    g_autofree bool *used = g_new0(bool, automaton->symbols->len + 1);
    for (int from = 0; from < automaton->n_states; from++) {
        ET_EACH_EDGE (edge, automaton, from) {
            EtTransition *arrow = arrows[edge->to];
            if (!arrow || arrow->record.owner != handles.at[from] || !arrow->on) {
                arrow = arrows[edge->to] = et_document_add_transition(document, handles.at[from],
                                                                      handles.at[edge->to], NULL);
                lengths[edge->to] = 0;
            }
            if (edge->symbol == ET_EPSILON)
                continue;
            guint length = lengths[edge->to]++;
            arrow->on = g_renew(char *, arrow->on, length + 2);
            arrow->on[length] = g_strdup(automaton->symbols->pdata[edge->symbol]);
            arrow->on[length + 1] = NULL;
            used[edge->symbol] = true;
        }
    }
    bool must_declare = false;
    for (guint i = 0; i < automaton->symbols->len; i++)
        must_declare |= !used[i] || g_str_equal(automaton->symbols->pdata[i], ET_EPSILON_SIGN);
    for (guint i = 0; must_declare && i < automaton->symbols->len; i++)
        et_document_declare(document, ET_KIND_EVENT, automaton->symbols->pdata[i], NULL);
}

static void keep_places(EtDocument *document, EtInts handles, const EtDocument *like)
{
    EtInts old = et_document_owned(like, ET_ROOT, ET_KIND_STATE);
    if (old.n != handles.n)
        return;
    ET_EACH (handle, handles)
        if (g_strcmp0(et_document_state(like, old.at[handle_at])->id,
                      et_document_state(document, handle)->id) != 0)
            return;
    ET_EACH (handle, handles) {
        EtState *state = et_document_edit(document, handle);
        state->x = et_document_state(like, old.at[handle_at])->x;
        state->y = et_document_state(like, old.at[handle_at])->y;
    }
}

EtDocument *et_automaton_draw(const EtAutomaton *automaton, const char *name,
                              const EtDocument *like, EtDiagnostics *problems)
{
    if (automaton->n_states > ET_MAX_STATES) {
        et_report_too_big(problems, ET_MAX_STATES, ET_MAX_EDGES);
        return NULL;
    }
    EtDocument *document = et_document_new(name);
    ((EtMachine *)et_document_edit(document, ET_ROOT))->kind = ET_AUTOMATON;
    g_auto(EtInts) handles = draw_states(automaton, document);
    draw_edges(automaton, document, handles);
    if (like)
        keep_places(document, handles, like);
    return document;
}
