/* JFLAP 4 to 7 list states and transitions. JFLAP 8 nests sets of them in <structure> elements. */

#include "formats/jflap/jflap.h"

#include "base/bounds.h"
#include "base/text.h"
#include "diagram/arrange.h"
#include "formats/common/import.h"
#include "formats/common/patterns.h"
#include "formats/common/xml.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

enum {
    RADIUS = 25,
    WIDEST_RANGE = 1000,
};

typedef struct {
    EtDocument *document;
    EtDiagnostics *problems;
    GHashTable *states; /* from the file's ids */
    GHashTable *ids;
    bool literal_commas, has_outputs, has_long_symbols;
} Reader;

static bool is(const xmlNode *element, const char *name)
{
    return g_ascii_strcasecmp(et_xml_name(element), name) == 0;
}

static xmlNode *child_or(xmlNode *parent, const char *name, xmlNode *otherwise)
{
    ET_XML_EACH (element, parent)
        if (is(element, name))
            return element;
    return otherwise;
}

static xmlNode *child(xmlNode *parent, const char *name)
{
    return child_or(parent, name, NULL);
}

static char *text_of(xmlNode *parent, const char *name)
{
    return et_xml_text(child(parent, name));
}

/* The first <structure> of a type, at any depth. */
static xmlNode *structure(xmlNode *parent, const char *type)
{
    ET_XML_EACH (element, parent) {
        xmlNode *found = !is(element, "structure") ? NULL
                         : g_strcmp0(et_xml_attribute(element, "type"), type) == 0
                             ? element
                             : structure(element, type);
        if (found)
            return found;
    }
    return NULL;
}

static double coordinate(xmlNode *point, const char *name)
{
    g_autofree char *text = g_strdelimit(text_of(point, name), ",", '.');
    double value = *text ? g_ascii_strtod(text, NULL) : NAN;
    return fabs(value) < 1e6 ? round(value * ET_JFLAP_SCALE) : NAN;
}

static void place(EtState *state, xmlNode *point)
{
    double x = coordinate(point, "x"), y = coordinate(point, "y");
    if (state && !isnan(x + y)) {
        state->x = x - RADIUS;
        state->y = y - RADIUS;
    }
}

/* The state that an element names, by its text or by an <id> inside. */
static EtState *referred(const Reader *reader, xmlNode *element)
{
    g_autofree char *id = et_xml_text(child_or(element, "id", element));
    EtHandle handle = GPOINTER_TO_INT(g_hash_table_lookup(reader->states, id));
    return handle ? et_document_edit(reader->document, handle) : NULL;
}

static void add_start(Reader *reader, const EtState *state)
{
    if (state)
        et_ints_add_once(&((EtState *)et_document_edit(reader->document, ET_ROOT))->initial.states,
                         state->record.handle);
}

static char *attribute_or_text(xmlNode *element, const char *name)
{
    const char *value = et_xml_attribute(element, name);
    return value ? g_strstrip(g_strdup(value)) : text_of(element, name);
}

static void read_state(Reader *reader, xmlNode *element)
{
    g_autofree char *number = attribute_or_text(element, "id");
    g_autofree char *given = attribute_or_text(element, "name");
    g_autofree char *name = *given ? g_strdup(given) : g_strconcat("q", number, NULL);
    g_autofree char *label = text_of(element, "label");
    g_autofree char *output = text_of(element, "output");
    EtState *state =
        et_document_add_state(reader->document, ET_ROOT, et_import_id(reader->ids, name));
    state->record.line = et_xml_line(element);
    if (!g_str_equal(state->id, name)) {
        state->name = g_strdup(name);
        et_report(reader->problems, ET_WARNING, state->record.line,
                  _("another state is also called “%s”, so this one’s id is “%s”"), name,
                  state->id);
    }
    if (!g_hash_table_insert(reader->states, g_strdup(number),
                             GINT_TO_POINTER(state->record.handle)))
        et_report(reader->problems, ET_ERROR, state->record.line, _("another state has this id"));
    et_text_set(&state->note, label);
    place(state, element);
    state->accepting = child(element, "final") && !reader->has_outputs;
    if (*output && reader->has_outputs)
        state->code[ET_ON_ENTRY] = et_output_code(output);
    if (child(element, "initial"))
        add_start(reader, state);
}

/* Transitions */

typedef struct {
    EtState *from, *to;
    const char *code; /* of its output, or NULL */
    int line;
    EtTransition *shared; /* holds all the single symbols */
} Link;

static EtTransition *add_arrow(Reader *reader, const Link *link, const EtState *from,
                               const EtState *to)
{
    EtTransition *arrow =
        et_document_add_transition(reader->document, from->record.handle, to->record.handle, NULL);
    arrow->record.line = link->line;
    arrow->code = to == link->to ? g_strdup(link->code) : NULL;
    return arrow;
}

static void add_symbol(EtTransition *arrow, const char *symbol)
{
    guint count = arrow->on ? g_strv_length(arrow->on) : 0;
    if (count > 0 && g_strv_contains((const char *const *)arrow->on, symbol))
        return;
    arrow->on = g_renew(char *, arrow->on, count + 2);
    arrow->on[count] = g_strdup(symbol);
    arrow->on[count + 1] = NULL;
}

static void add_single(Reader *reader, Link *link, const char *symbol)
{
    if (!link->shared)
        link->shared = add_arrow(reader, link, link->from, link->to);
    add_symbol(link->shared, symbol);
}

/* New states stand along the way, a little to its side. */
static void add_sequence(Reader *reader, const Link *link, GPtrArray *symbols)
{
    const EtState *from = link->from;
    double dx = link->to->x - link->from->x, dy = link->to->y - link->from->y;
    double aside = 3 * RADIUS / fmax(hypot(dx, dy), 1);
    for (guint i = 0; i < symbols->len; i++) {
        EtState *to = link->to;
        double part = (i + 1.0) / symbols->len;
        if (i + 1 < symbols->len) {
            to = et_document_add_state(reader->document, ET_ROOT,
                                       et_import_id(reader->ids, link->from->id));
            to->record.line = link->line;
            to->x = round(link->from->x + dx * part + dy * aside +
                          (link->from == link->to ? 4.0 * RADIUS * i : 0));
            to->y = round(link->from->y + dy * part - dx * aside -
                          (link->from == link->to ? 4 * RADIUS : 0));
        }
        add_symbol(add_arrow(reader, link, from, to), symbols->pdata[i]);
        from = to;
    }
}

static bool add_range(Reader *reader, Link *link, const char *text)
{
    if (!et_matches("^\\[.-.\\]$", text))
        return false;
    gunichar first = g_utf8_get_char(text + 1),
             last = g_utf8_get_char(g_utf8_offset_to_pointer(text, 3));
    if (last < first || last - first > WIDEST_RANGE)
        return false;
    for (gunichar character = first; character <= last; character++) {
        char symbol[8] = {0};
        g_unichar_to_utf8(character, symbol);
        if (g_unichar_validate(character))
            add_single(reader, link, symbol);
    }
    return true;
}

static void add_reading(Reader *reader, Link *link, const char *text)
{
    g_autoptr(GPtrArray) symbols = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = text, *end; *at; at = end) {
        end = reader->has_long_symbols && *at != ' ' ? at + strcspn(at, " ") : g_utf8_next_char(at);
        if (!reader->has_long_symbols || *at != ' ')
            g_ptr_array_add(symbols, g_strndup(at, (gsize)(end - at)));
    }
    if (symbols->len == 0 || et_matches("(?-i)^[λεϵ]$", text)) {
        add_arrow(reader, link, link->from, link->to);
        if (*text)
            et_report(
                reader->problems, ET_WARNING, link->line,
                _("“%s” is read as the empty word, though JFLAP takes a typed one for a letter"),
                text);
    } else if (symbols->len == 1) {
        add_single(reader, link, symbols->pdata[0]);
    } else if (!add_range(reader, link, text)) {
        add_sequence(reader, link, symbols);
        et_report(reader->problems, ET_WARNING, link->line,
                  _("“%s” reads its symbols one after another, so new states stand between them"),
                  text);
    }
}

static char *raw_text(xmlNode *element)
{
    g_autofree char *content = et_xml_content(element);
    /* A space may be the symbol, but line ends and their indents are the file's layout. */
    g_autofree char *text = et_replace("\\s*[\\r\\n]\\s*", content, "");
    return g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
}

/* `arrows` holds the last arrow of single symbols between each pair of states. */
static void read_transition(Reader *reader, xmlNode *element, GHashTable *arrows)
{
    g_autofree char *text = raw_text(child_or(element, "read", child(element, "input")));
    g_autofree char *output = text_of(element, "transout");
    g_autofree char *code = reader->has_outputs && *output ? et_output_code(output) : NULL;
    Link link = {referred(reader, child(element, "from")), referred(reader, child(element, "to")),
                 code, et_xml_line(element)};
    if (!link.from || !link.to) {
        et_report(reader->problems, ET_WARNING, link.line,
                  _("this transition names a state that is not there, and is left out"));
        return;
    }
    char *pair = g_strdup_printf("%d %d", link.from->record.handle, link.to->record.handle);
    EtTransition *last = g_hash_table_lookup(arrows, pair);
    link.shared = last && g_strcmp0(last->code, code) == 0 ? last : NULL;
    if (reader->literal_commas || !et_matches("^[^,]*[^,\\s][^,]*(,[^,]*[^,\\s][^,]*)+$", text)) {
        add_reading(reader, &link, text);
    } else {
        g_auto(GStrv) choices = g_strsplit(text, ",", -1);
        for (int i = 0; choices[i]; i++)
            add_reading(reader, &link, g_strstrip(choices[i]));
        et_report(
            reader->problems, ET_WARNING, link.line,
            _("“%s” is read as a choice of symbols; JFLAP itself reads it literally, comma and "
              "all, as --literal-commas does"),
            text)
            ->code = ET_COMMA_WARNING;
    }
    g_hash_table_insert(arrows, pair, link.shared);
}

/* The whole file */

static void read_note(Reader *reader, xmlNode *element)
{
    xmlNode *point = child_or(element, "point", element);
    EtNote *note = et_document_add(reader->document, ET_KIND_NOTE, ET_ROOT);
    note->text = text_of(element, child(element, "value") ? "value" : "text");
    note->x = coordinate(point, "x");
    note->y = coordinate(point, "y");
}

static void read_lists(Reader *reader, xmlNode *states, xmlNode *transitions)
{
    g_autoptr(GHashTable) arrows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ET_XML_EACH (element, transitions)
        if ((is(element, "transition") || is(element, "fsa_trans")) &&
            et_document_all(reader->document, ET_KIND_STATE).n <= ET_MAX_STATES)
            read_transition(reader, element, arrows);
    ET_XML_EACH (element, states)
        if (is(element, "note"))
            read_note(reader, element);
}

static void read_states(Reader *reader, xmlNode *states)
{
    ET_XML_EACH (element, states)
        if (is(element, "state") || is(element, "block"))
            read_state(reader, element);
}

/* What JFLAP 8 keeps apart from its states, in maps at any depth. */
static void read_maps(Reader *reader, xmlNode *parent)
{
    ET_XML_EACH (element, parent) {
        EtState *state = referred(reader, child(element, "state"));
        if (is(element, "state_point")) {
            place(state, child(element, "point"));
        } else if (is(element, "state_label") && state) {
            g_free(state->note);
            state->note = text_of(child_or(element, "note", element), "value");
        } else if (is(element, "note")) {
            read_note(reader, element);
        } else if (is(element, "structure") || g_str_has_suffix(et_xml_name(element), "_map")) {
            read_maps(reader, element);
        }
    }
}

static void read_version_8(Reader *reader, xmlNode *root, xmlNode *automaton)
{
    const char *mode = et_xml_attribute(automaton, "mode");
    reader->has_long_symbols = mode && !g_str_has_prefix(mode, "Default");
    read_states(reader, structure(automaton, "state_set"));
    read_maps(reader, root);
    ET_XML_EACH (element, structure(automaton, "start_state"))
        add_start(reader, referred(reader, element));
    ET_XML_EACH (element, structure(automaton, "final_states"))
        if (referred(reader, element))
            referred(reader, element)->accepting = true;
    read_lists(reader, NULL, structure(automaton, "transition_set"));
}

/* JFLAP 8's own structure, inside those of its editor. */
static xmlNode *innermost_kind(xmlNode *element)
{
    const char *type = et_xml_attribute(element, "type");
    bool is_wrapper = !type || et_matches("_(?:panel|graph)$", type);
    return is_wrapper && child(element, "structure") ? innermost_kind(child(element, "structure"))
                                                     : element;
}

static EtDocument *refuse(const char *type, int line, EtDiagnostics *problems)
{
    const char *what = et_matches("^pda", type)               ? _("a pushdown automaton (PDA)")
                       : et_matches("turing|^tm$|_tm$", type) ? _("a Turing machine")
                       : et_matches("grammar", type)          ? _("a grammar")
                       : et_matches("^re(?:$|g)", type)       ? _("a regular expression")
                                                              : NULL;
    if (what)
        return et_fail(problems, line, _("this JFLAP file holds %s, and not a finite automaton"),
                       what);
    return et_fail(problems, line, _("this JFLAP file is of the type “%s”, which is not read"),
                   type);
}

static void check_start(Reader *reader, int line)
{
    EtState *root = et_document_edit(reader->document, ET_ROOT);
    EtInts states = et_document_all(reader->document, ET_KIND_STATE);
    if (states.n == 0) {
        et_report(reader->problems, ET_ERROR, line, _("this diagram has no states"));
    } else if (root->initial.states.n == 0) {
        const EtState *first = et_document_state(reader->document, states.at[0]);
        add_start(reader, first);
        et_report(reader->problems, ET_WARNING, first->record.line,
                  _("no start is marked here, so “%s”, the first state, is the start"), first->id);
    }
}

static EtDocument *read_jflap(const char *text, EtReadOptions options, EtDiagnostics *problems)
{
    g_autoptr(xmlDoc) xml = et_xml_parse(text, problems);
    if (!xml)
        return NULL;
    xmlNode *root = xmlDocGetRootElement(xml);
    xmlNode *inner = innermost_kind(root);
    g_autofree char *type = attribute_or_text(inner, "type");
    xmlNode *old_type = child(root, "type"); /* before version 8 */
    if (!et_matches(old_type ? "^(?:fa|mealy|moore)$" : "^fsa$", type))
        return refuse(type, et_xml_line(old_type ? old_type : inner), problems);
    g_autoptr(GHashTable) states = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {et_document_new(NULL),
                     et_diagnostics_new(),
                     states,
                     ids,
                     options.literal_commas,
                     .has_outputs = g_ascii_tolower(*type) == 'm'};
    if (reader.has_outputs)
        et_declare_output(reader.document);
    else
        ((EtMachine *)et_document_edit(reader.document, ET_ROOT))->kind = ET_AUTOMATON;
    xmlNode *lists = child_or(root, "automaton", root);
    if (old_type) {
        read_states(&reader, lists);
        read_lists(&reader, lists, lists);
    } else {
        read_version_8(&reader, root, inner);
    }
    check_start(&reader, et_xml_line(root));
    et_import_show_notes(reader.document);
    if (et_import_has_room(reader.document, 0, reader.problems) && reader.has_outputs)
        et_import_make_runnable(reader.document, reader.problems);
    if (!et_diagnostics_first_error(reader.problems))
        et_make_room(reader.document);
    return et_import_finish(reader.document, reader.problems, problems);
}

static bool recognise_jflap(const char *text)
{
    return et_matches(
        "(?s)^\\s*(?:<\\?.*?\\?>\\s*|<!--.*?-->\\s*|<!DOCTYPE[^>]*>\\s*)*+<structure\\b", text);
}

const EtFormat et_jflap_format = {
    "jflap", N_("JFLAP"), ".jff", recognise_jflap, read_jflap, et_jflap_write, {".jflap"},
};
