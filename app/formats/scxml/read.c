/* SCXML's states and transitions. */

#include "formats/scxml/scxml.h"

#include "base/bounds.h"
#include "base/text.h"
#include "diagram/arrange.h"
#include "formats/common/import.h"
#include "formats/scxml/reader.h"
#include "plan/plan.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static void reserve_id(EtScxmlReader *reader, xmlNode *element)
{
    const char *id = et_scxml_is_state(element) ? et_xml_attribute(element, "id") : NULL;
    if (id)
        g_hash_table_insert(reader->states, g_strstrip(g_strdup(id)), NULL);
}

static char *unused_id(const EtScxmlReader *reader, const char *stem)
{
    char *id = g_strdup(stem);
    for (int number = et_document_all(reader->document, ET_KIND_STATE).n + 1;
         g_hash_table_contains(reader->states, id); number++) {
        g_free(id);
        id = g_strdup_printf("%s_%d", stem, number);
    }
    return id;
}

/* `id` may be NULL, and then one is made from `stem`. */
static EtState *add_state(const EtScxmlReader *reader, const xmlNode *element, EtHandle parent,
                          const char *id, const char *stem)
{
    char *key = id ? g_strstrip(g_strdup(id)) : unused_id(reader, stem);
    EtState *state = et_document_add_state(reader->document, parent, key);
    state->record.line = et_xml_line(element);
    g_hash_table_insert(reader->states, key, GINT_TO_POINTER(state->record.handle));
    return state;
}

/* The first child that is a state, and not a history; else NULL. */
static xmlNode *first_real_child(xmlNode *element)
{
    ET_XML_EACH (child, element)
        if (et_scxml_is_state(child) && !et_scxml_is(child, "history"))
            return child;
    return NULL;
}

static EtStateType type_of(const EtScxmlReader *reader, const xmlNode *element)
{
    bool history = et_scxml_is(element, "history");
    bool final = et_scxml_is(element, "final");
    if (history && !first_real_child(element->parent))
        et_scxml_warn(reader, element,
                      _("this history has nothing to remember, so it became a normal state"));
    else if (history)
        return g_strcmp0(et_xml_attribute(element, "type"), "deep") == 0 ? ET_STATE_DEEP_HISTORY
                                                                         : ET_STATE_HISTORY;
    else if (final && et_scxml_is(element->parent, "parallel"))
        et_scxml_warn(reader, element,
                      _("a region cannot itself be final, so this became a normal state"));
    else if (final)
        return ET_STATE_FINAL;
    return et_scxml_is(element, "parallel") ? ET_STATE_PARALLEL : ET_STATE_NORMAL;
}

static void add_states(const EtScxmlReader *reader, xmlNode *parent)
{
    ET_XML_EACH (element, parent) {
        if (!et_scxml_is_state(element))
            continue;
        /* A top-level final state ends the machine only if it stays at the top. */
        bool ends = parent == reader->root && et_scxml_is(element, "final");
        EtState *state = add_state(reader, element, ends ? ET_ROOT : et_scxml_handle(parent),
                                   et_xml_attribute(element, "id"), et_xml_name(element));
        state->type = type_of(reader, element);
        element->_private = GINT_TO_POINTER(state->record.handle);
        et_scxml_read_place(state, element);
        add_states(reader, element);
    }
}

static const xmlNode *own_transition(xmlNode *element)
{
    ET_XML_EACH (child, element)
        if (et_scxml_is(child, "transition"))
            return child;
    return NULL;
}

/* Transitions directly under <scxml> need a state around all the others to start from. */
static EtHandle top_state(const EtScxmlReader *reader)
{
    const xmlNode *transition = own_transition(reader->root);
    if (!transition)
        return ET_ROOT;
    const EtState *top = add_state(reader, reader->root, ET_ROOT, NULL, "machine");
    et_scxml_warn(reader, transition,
                  _("a transition needs a state to start from, so the states were put inside a new "
                    "one, “%s”"),
                  top->id);
    return top->record.handle;
}

static void read_targets(const EtScxmlReader *reader, const xmlNode *element, const char *attribute,
                         EtTargets *targets)
{
    g_auto(GStrv) ids = et_scxml_words(element, attribute);
    g_autoptr(GStrvBuilder) missing = g_strv_builder_new();
    /* Some editors allow spaces in an id. */
    const char *whole = et_xml_attribute(element, attribute);
    const char *const *names = whole && g_hash_table_contains(reader->states, whole)
                                   ? (const char *[]){whole, NULL}
                                   : (const char *const *)ids;
    for (; names && *names; names++) {
        EtHandle state = GPOINTER_TO_INT(g_hash_table_lookup(reader->states, *names));
        if (state)
            et_ints_add_once(&targets->states, state);
        else
            g_strv_builder_add(missing, *names);
    }
    g_auto(GStrv) unknown = g_strv_builder_end(missing);
    if (unknown[0])
        targets->missing = g_steal_pointer(&unknown);
}

static void check_events(const EtScxmlReader *reader, const xmlNode *element, GStrv events)
{
    for (; events && *events; events++) {
        if (g_strv_contains(et_frame_names, *events))
            et_scxml_warn(reader, element,
                          _("“%s” is a frame event here: each frame sends it, and it does not hear "
                            "longer names"),
                          *events);
        else if (g_str_has_prefix(*events, "error.") || g_str_has_prefix(*events, "done.invoke"))
            et_scxml_warn(reader, element, _("the machine never sends “%s” by itself here"),
                          *events);
    }
}

static void add_code(EtScxmlReader *reader, char **slot, xmlNode *element,
                     void (*append)(EtScxmlReader *, GString *, xmlNode *))
{
    g_autoptr(GString) code = g_string_new(*slot);
    append(reader, code, element);
    et_text_set(slot, code->str);
}

static void read_transition(EtScxmlReader *reader, xmlNode *element, EtHandle source)
{
    bool is_default = et_state_is_history(et_document_state(reader->document, source));
    if (is_default && et_document_owned(reader->document, source, ET_KIND_TRANSITION).n > 0) {
        et_scxml_warn(reader, element,
                      _("only one <transition> of <%s> counts, so this one is left out"),
                      "history");
        return;
    }
    et_scxml_check_attributes(reader, element,
                              is_default ? "target type" : "event cond target type");
    EtTransition *transition = et_document_add_transition(reader->document, source, ET_NONE, NULL);
    transition->record.line = et_xml_line(element);
    read_targets(reader, element, "target", &transition->to);
    if (!is_default) {
        transition->on = et_scxml_descriptors(element);
        transition->guard = et_scxml_guard(reader, element);
        check_events(reader, element, transition->on);
    }
    bool internal = g_strcmp0(et_xml_attribute(element, "type"), "internal") == 0 ||
                    element->parent == reader->root;
    if (internal && !is_default && transition->to.states.n > 0)
        transition->mode = ET_MODE_LOCAL;
    add_code(reader, &transition->code, element, et_scxml_append_content);
}

/* The transition of an <initial> that is always taken, else its first, else NULL. */
static xmlNode *default_transition(xmlNode *initial)
{
    xmlNode *first = NULL;
    ET_XML_EACH (child, initial) {
        if (!et_scxml_is(child, "transition"))
            continue;
        if (!et_xml_attribute(child, "cond") && !et_xml_attribute(child, "event"))
            return child;
        first = first ? first : child;
    }
    return first;
}

static void read_initial(EtScxmlReader *reader, xmlNode *element, EtState *state)
{
    xmlNode *chosen = default_transition(element);
    if (!chosen || state->type != ET_STATE_NORMAL || state->initial.states.n > 0 ||
        state->initial.missing) {
        et_scxml_leave_out(reader, element);
        return;
    }
    ET_XML_EACH (child, element) {
        if (!et_scxml_is(child, "transition"))
            et_scxml_leave_out(reader, child);
        else if (child != chosen)
            et_scxml_warn(reader, child,
                          _("only one <transition> of <%s> counts, so this one is left out"),
                          "initial");
    }
    et_scxml_check_attributes(reader, chosen, "target type");
    read_targets(reader, chosen, "target", &state->initial);
    add_code(reader, &state->code[ET_ON_INITIAL], chosen, et_scxml_append_content);
}

static void check_datamodel(const EtScxmlReader *reader, xmlNode *element)
{
    ET_XML_EACH (child, element)
        if (!et_scxml_is(child, "data"))
            et_scxml_leave_out(reader, child);
}

static void read_inside(EtScxmlReader *reader, xmlNode *element, EtState *state);

static void read_state(EtScxmlReader *reader, xmlNode *element)
{
    EtState *state = et_document_edit(reader->document, et_scxml_handle(element));
    if (state->type == ET_STATE_NORMAL)
        read_targets(reader, element, "initial", &state->initial);
    et_scxml_check_attributes(reader, element,
                              et_scxml_is(element, "history")  ? "id type"
                              : state->type == ET_STATE_NORMAL ? "id initial"
                                                               : "id");
    read_inside(reader, element, state);
}

static void read_inside(EtScxmlReader *reader, xmlNode *element, EtState *state)
{
    bool has_code = element != reader->root && !et_state_is_history(state);
    et_scxml_check_text(reader, element);
    /* Entry code comes first, since a <cancel> on exit depends on what became of its <send>. */
    ET_XML_EACH (child, element)
        if (has_code && et_scxml_is(child, "onentry"))
            add_code(reader, &state->code[ET_ON_ENTRY], child, et_scxml_append_content);
    ET_XML_EACH (child, element) {
        if (et_scxml_is_state(child))
            read_state(reader, child);
        else if (et_scxml_is(child, "transition"))
            read_transition(reader, child, et_scxml_handle(element));
        else if (et_scxml_is(child, "initial"))
            read_initial(reader, child, state);
        else if (et_scxml_is(child, "datamodel"))
            check_datamodel(reader, child);
        else if (has_code && et_scxml_is(child, "onexit"))
            add_code(reader, &state->code[ET_ON_EXIT], child, et_scxml_append_content);
        else if (has_code && et_scxml_is(child, "invoke"))
            add_code(reader, &state->code[ET_ON_ENTRY], child, et_scxml_append_element);
        else if (element == reader->root && et_scxml_is(child, "script"))
            add_code(reader, &state->code[ET_ON_INITIAL], child, et_scxml_append_element);
        else if (!has_code || !et_scxml_is(child, "onentry"))
            et_scxml_leave_out(reader, child);
    }
}

/* SCXML's queue has no limit. This is room for every raise and done event at once. */
static void size_queue(const EtScxmlReader *reader, EtMachine *machine)
{
    int most = reader->n_raises;
    ET_EACH (handle, et_document_all(reader->document, ET_KIND_STATE))
        most += 2 * (et_document_state(reader->document, handle)->type == ET_STATE_FINAL);
    if (most > ET_DEFAULT_QUEUE_SIZE)
        machine->queue_size = MIN(most, ET_MAX_QUEUE_SIZE);
}

static void read_machine(EtScxmlReader *reader)
{
    xmlNode *root = reader->root;
    et_scxml_walk(reader, root, reserve_id);
    et_scxml_walk(reader, root, et_scxml_count_events);
    root->_private = GINT_TO_POINTER(top_state(reader));
    add_states(reader, root);

    EtMachine *machine = et_document_edit(reader->document, ET_ROOT);
    machine->state.record.line = et_xml_line(root);
    et_text_set(&machine->state.name, et_xml_attribute(root, "name"));
    if (machine->state.name && g_str_has_suffix(machine->state.name, ".scxml") &&
        *machine->state.name != '.')
        *strrchr(machine->state.name, '.') = '\0';
    et_scxml_check_attributes(reader, root, "name initial version datamodel binding");
    read_targets(reader, root, "initial", &machine->state.initial);

    /* Putting the states inside a new one must not change which of them comes first. */
    const xmlNode *first = et_xml_attribute(root, "initial") ? NULL : first_real_child(root);
    if (first && et_scxml_handle(root) != ET_ROOT && et_scxml_is(first, "final"))
        et_targets_set(&machine->state.initial, et_scxml_handle(first));

    g_autoptr(GString) start = g_string_new(NULL);
    et_scxml_read_variables(reader, start);
    et_text_set(&machine->state.code[ET_ON_INITIAL], start->str);
    read_inside(reader, root, &machine->state);
    et_scxml_add_timers(reader);
    size_queue(reader, machine);
}

static GHashTable *table_new(GDestroyNotify free_value)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_value);
}

static void reader_clear(EtScxmlReader *reader)
{
    GHashTable *tables[] = {reader->states, reader->variables, reader->by_our_name,
                            reader->heard,  reader->sent,      reader->mentioned};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_hash_table_unref(tables[i]);
    et_import_names_clear(&reader->names);
    g_ptr_array_unref(reader->variable_order);
    g_ptr_array_unref(reader->setters);
    g_ptr_array_unref(reader->delayed);
}

/* Beyond these limits, a document could be saved but not opened again. */
static bool check_size(xmlNode *parent, int depth, int *n_states, EtDiagnostics *problems)
{
    ET_XML_EACH (child, parent) {
        if (!et_scxml_is_state(child))
            continue;
        if (depth >= ET_MAX_STATE_DEPTH)
            return et_fail(problems, et_xml_line(child),
                           _("states are nested deeper than the limit of %d levels"),
                           ET_MAX_STATE_DEPTH);
        if (++*n_states > ET_MAX_STATES)
            return et_fail(problems, et_xml_line(child),
                           _("there are more states than the limit of %d"), ET_MAX_STATES);
        if (!check_size(child, depth + 1, n_states, problems))
            return false;
    }
    return true;
}

static EtDocument *read_scxml(const char *text, EtReadOptions options, EtDiagnostics *problems)
{
    g_autoptr(xmlDoc) xml = et_xml_parse(text, problems);
    if (!xml)
        return NULL;
    xmlNode *root = xmlDocGetRootElement(xml);
    if (!et_scxml_is(root, "scxml"))
        return et_fail(problems, et_xml_line(root),
                       _("this is not SCXML: the outermost element is <%s>, not <scxml>"),
                       et_xml_name(root));
    int n_added = own_transition(root) != NULL;
    if (!check_size(root, n_added, &(int){n_added}, problems))
        return NULL;
    EtScxmlReader reader = {
        .document = et_document_new(NULL),
        .problems = et_diagnostics_new(),
        .root = root,
        .states = table_new(NULL),
        .variables = table_new(g_free),
        .by_our_name = g_hash_table_new(g_str_hash, g_str_equal),
        .variable_order = g_ptr_array_new(),
        .setters = g_ptr_array_new(),
        .heard = table_new(NULL),
        .sent = table_new(NULL),
        .mentioned = table_new(NULL),
        .delayed = g_ptr_array_new(),
    };
    reader.names = et_import_names(reader.document);
    read_machine(&reader);
    et_make_room(reader.document);
    reader_clear(&reader);
    return et_import_finish(reader.document, reader.problems, problems);
}

/* Any XML is claimed, as this reader can best say what is wrong with it. */
static bool recognise_scxml(const char *text)
{
    return text[strspn(text, " \t\n")] == '<';
}

const EtFormat et_scxml_format = {
    "scxml", N_("State Chart XML (SCXML)"), ".scxml", recognise_scxml, read_scxml, et_scxml_write,
};
