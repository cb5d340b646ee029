/* Writes PlantUML or Mermaid. The picture is ordinary; comments hold what else it takes to run. */

#include "formats/uml/uml.h"

#include "base/text.h"
#include "formats/common/export.h"
#include "formats/common/import.h"
#include "formats/common/patterns.h"
#include "formats/native/native.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const EtDocument *document;
    EtDialect dialect;
    GString *out;
    GHashTable *taken;
    const char **aliases; /* these three are by handle */
    bool *is_crossed;     /* a parallel state that an arrow passes into or out of a region of */
    EtInts *placed;       /* the transitions that are written inside a state */
    GString *marks;
    int depth;
    bool hid_text;
} Writer;

static G_GNUC_PRINTF(2, 3) void line(Writer *writer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_string_append_printf(writer->out, "%*s", 2 * writer->depth, "");
    g_string_append_vprintf(writer->out, format, args);
    g_string_append_c(writer->out, '\n');
    va_end(args);
}

static const char *comment(const Writer *writer)
{
    return writer->dialect == ET_MERMAID ? "%%" : "'";
}

static void mark(Writer *writer, const char *key, EtHandle state, const char *value)
{
    g_autofree char *escaped = et_uml_escape(value, writer->dialect, false);
    g_string_append_printf(writer->marks, "%s " ET_UML_MARK "%s %s %s\n", comment(writer), key,
                           writer->aliases[state], escaped);
}

static const EtState *state_of(const Writer *writer, EtHandle handle)
{
    return et_document_state(writer->document, handle);
}

/* Planning */

static bool is_usable_alias(const char *id)
{
    return id && et_matches("(?-i)^[A-Za-z][A-Za-z0-9_]*\\z", id) &&
           !et_matches("^(?:state|note|end|as|title|hide|show|scale|skin|skinparam|direction|class|"
                       "classDef|style|click|default|href|header|footer|legend|caption|root|left|"
                       "right|remove|restore|newpage|rotate|acc.*|stateDiagram.*)$|direction$",
                       id);
}

static void choose_aliases(Writer *writer)
{
    EtInts states = et_document_all(writer->document, ET_KIND_STATE);
    ET_EACH (state, states)
        if (is_usable_alias(state_of(writer, state)->id))
            writer->aliases[state] = et_import_id(writer->taken, state_of(writer, state)->id);
    ET_EACH (state, states)
        if (!writer->aliases[state])
            writer->aliases[state] = et_import_id(writer->taken, "s");
}

/* PlantUML refuses an arrow that passes the line between regions, or the border around them. */
static void note_crossing(Writer *writer, EtHandle inside, EtHandle other)
{
    for (EtHandle region = inside; region != ET_ROOT; region = et_owner(writer->document, region))
        if (!et_document_is_within(writer->document, other, region))
            writer->is_crossed[et_owner(writer->document, region)] = true;
}

static void note_crossings(Writer *writer, EtHandle source, EtInts targets)
{
    ET_EACH (target, targets) {
        note_crossing(writer, source, target);
        note_crossing(writer, target, targets.n > 1 ? ET_ROOT : source);
    }
}

static bool has_separators(const Writer *writer, EtHandle state)
{
    return state_of(writer, state)->type == ET_STATE_PARALLEL && !writer->is_crossed[state];
}

/* Where an arrow is written: with its ends if they are siblings, else as far out as is allowed. A
 * negative handle stands for just after that state, in its region. */
static EtHandle place_of(const Writer *writer, const EtTransition *transition)
{
    EtHandle source = transition->record.owner;
    EtInts targets = transition->to.states;
    bool is_near = targets.n == 0 || (targets.n == 1 && et_owner(writer->document, targets.at[0]) ==
                                                            et_owner(writer->document, source));
    for (EtHandle state = source; state != ET_ROOT; state = et_owner(writer->document, state)) {
        if (has_separators(writer, et_owner(writer->document, state)))
            return -state;
        if (is_near)
            return et_owner(writer->document, state);
    }
    return ET_ROOT;
}

static void place_transitions(Writer *writer)
{
    ET_EACH (state, et_document_all(writer->document, ET_KIND_STATE)) {
        note_crossings(writer, state, state_of(writer, state)->initial.states);
        ET_EACH (handle, et_document_owned(writer->document, state, ET_KIND_TRANSITION))
            note_crossings(writer, state,
                           et_document_transition(writer->document, handle)->to.states);
    }
    note_crossings(writer, ET_ROOT, state_of(writer, ET_ROOT)->initial.states);
    ET_EACH (handle, et_document_all(writer->document, ET_KIND_TRANSITION)) {
        const EtTransition *transition = et_document_transition(writer->document, handle);
        if (transition->record.owner)
            et_ints_add(&writer->placed[place_of(writer, transition)], handle);
    }
}

/* Writing */

/* Mermaid refuses text inside a parent, so there it goes in a comment. */
static void write_description(Writer *writer, EtHandle state, const char *text)
{
    g_autofree char *escaped = et_uml_escape(text, writer->dialect, false);
    bool is_hidden = writer->dialect == ET_MERMAID && et_has_children(writer->document, state);
    line(writer, is_hidden ? "%%%% " ET_UML_MARK "says %s %s" : "%s : %s", writer->aliases[state],
         escaped);
    writer->hid_text |= is_hidden;
}

static void write_arrow(Writer *writer, const char *from, EtInts targets, const char *label)
{
    g_autofree char *escaped = et_uml_escape(label, writer->dialect, false);
    const char *to = targets.n == 1 ? writer->aliases[targets.at[0]] : NULL;
    if (!to) {
        to = et_import_id(writer->taken, "fork");
        line(writer, "state %s <<fork>>", to);
    }
    line(writer, "%s --> %s%s%s", from, to, *escaped ? " : " : "", escaped);
    for (int i = 0; targets.n > 1 && i < targets.n; i++)
        line(writer, "%s --> %s", to, writer->aliases[targets.at[i]]);
}

/* The place among its source's transitions, if the order of the lines would not give it; else 0. */
static int priority_of(const Writer *writer, const EtTransition *transition)
{
    EtInts rivals =
        et_document_owned(writer->document, transition->record.owner, ET_KIND_TRANSITION);
    EtHandle place = place_of(writer, transition);
    if (et_traits(writer->document)->is_nondeterministic)
        return 0;
    ET_EACH (rival, rivals)
        if (place_of(writer, et_document_transition(writer->document, rival)) != place)
            return et_ints_find(rivals, transition->record.handle) + 1;
    return 0;
}

static void write_transition(Writer *writer, EtHandle handle)
{
    const EtTransition *transition = et_document_transition(writer->document, handle);
    g_autofree char *label = et_document_label(writer->document, handle);
    g_autoptr(GString) text = g_string_new(NULL);
    int priority = priority_of(writer, transition);
    if (priority > 0)
        g_string_append_printf(text, ", %d", priority);
    if (transition->mode != ET_MODE_EXTERNAL)
        g_string_append_printf(text, ", %s", et_mode_names[transition->mode]);
    if (transition->weight != ET_UNSET)
        g_string_append_printf(text, ", weight %d", transition->weight);
    /* Such a label would read as nothing, as the state's own code, or as having marks. */
    if (text->len == 0 &&
        (*label == '(' || (transition->to.states.n == 0 &&
                           et_matches("^(?:$|(?:entry|exit|resume|(?:fixed_)?update) /)", label))))
        g_string_append(text, ", on");
    if (text->len > 0)
        g_string_append(g_string_overwrite(g_string_erase(text, 0, 1), 0, "("),
                        *label ? ") " : ")");
    g_autofree char *drawn = et_drawn_label(writer->document, handle);
    g_string_append(text, drawn);
    if (transition->to.states.n == 0)
        write_description(writer, transition->record.owner, text->str);
    else
        write_arrow(writer, writer->aliases[transition->record.owner], transition->to.states,
                    text->str);
}

static void write_start(Writer *writer, EtHandle handle)
{
    const EtState *parent = state_of(writer, handle);
    g_autofree char *label = parent->code[ET_ON_INITIAL]
                                 ? g_strconcat("/ ", parent->code[ET_ON_INITIAL], NULL)
                                 : g_strdup("");
    EtInts targets = parent->initial.states;
    EtInts children = et_children(writer->document, handle);
    ET_EACH (child, children)
        if (targets.n == 0 && !et_state_is_history(state_of(writer, child)))
            targets = (EtInts){&children.at[child_at], 1};
    if (et_traits(writer->document)->is_nondeterministic)
        ET_EACH (target, targets)
            write_arrow(writer, "[*]", (EtInts){&target, 1}, "");
    else if (targets.n > 0 && parent->type != ET_STATE_PARALLEL)
        write_arrow(writer, "[*]", targets, label);
}

static void write_inside(Writer *writer, EtHandle handle);

static void write_declaration(Writer *writer, EtHandle handle)
{
    const EtState *state = state_of(writer, handle);
    const char *alias = writer->aliases[handle];
    const char *title = et_state_title(state);
    bool is_parent = et_has_children(writer->document, handle);
    g_autofree char *escaped = et_uml_escape(title, writer->dialect, true);
    g_autofree char *head =
        g_str_equal(title, alias) && (is_parent || writer->dialect == ET_PLANTUML)
            ? g_strdup(alias)
            : g_strdup_printf("\"%s\" as %s", escaped, alias);
    const char *stereotype = state->type == ET_STATE_HISTORY        ? " <<history>>"
                             : state->type == ET_STATE_DEEP_HISTORY ? " <<history*>>"
                             : state->type == ET_STATE_PARALLEL && !has_separators(writer, handle)
                                 ? " <<parallel>>"
                                 : "";
    if (state->type == ET_STATE_CHOICE)
        line(writer, "state %s <<choice>>", alias);
    else
        line(writer, "state %s%s%s", head, writer->dialect == ET_PLANTUML ? stereotype : "",
             is_parent ? " {" : "");
    if (is_parent) {
        writer->depth++;
        write_inside(writer, handle);
        writer->depth--;
        line(writer, "}");
    }
    if (state->id && !g_str_equal(state->id, alias))
        mark(writer, "id", handle, state->id);
    if (state->type == ET_STATE_PARALLEL || (writer->dialect == ET_MERMAID && *stereotype))
        mark(writer, "type", handle, et_state_type_names[state->type]);
    ET_EACH (variable, et_document_owned(writer->document, handle, ET_KIND_VARIABLE))
        mark(writer, "owns", handle, et_document_declaration(writer->document, variable)->name);
}

static void write_state(Writer *writer, EtHandle handle)
{
    const EtState *state = state_of(writer, handle);
    const char *alias = writer->aliases[handle];
    write_declaration(writer, handle);
    for (EtMoment moment = 0; moment < ET_ON_INITIAL; moment++) {
        if (et_text_is_blank(state->code[moment]))
            continue;
        g_autofree char *text =
            g_strconcat(et_moment_names[moment], " / ", state->code[moment], NULL);
        write_description(writer, handle, text);
    }
    if (state->type == ET_STATE_FINAL || state->accepting)
        line(writer, "%s --> [*]", alias);
    g_autofree char *note = state->note ? et_uml_escape(state->note, writer->dialect, false) : NULL;
    if (note)
        line(writer, "note right of %s : %s", alias, note);
    ET_EACH (transition, writer->placed[-handle])
        write_transition(writer, transition);
}

static void write_inside(Writer *writer, EtHandle handle)
{
    bool first = true;
    ET_EACH (child, et_children(writer->document, handle)) {
        bool is_region =
            has_separators(writer, handle) && !et_state_is_history(state_of(writer, child));
        if (is_region && !first)
            line(writer, "--");
        first &= !is_region;
        write_state(writer, child);
    }
    write_start(writer, handle);
    ET_EACH (transition, writer->placed[handle])
        write_transition(writer, transition);
}

/* The machine without its drawing, as the native format has it. */
static void write_header(Writer *writer)
{
    g_autoptr(EtDocument) rest = et_document_snapshot(writer->document);
    g_auto(EtInts) doomed = {0};
    ET_EACH (variable, et_document_all(writer->document, ET_KIND_VARIABLE))
        et_document_set_owner(rest, variable, ET_ROOT);
    static const EtKind drawn[] = {ET_KIND_STATE,    ET_KIND_TRANSITION, ET_KIND_NOTE,
                                   ET_KIND_SCENARIO, ET_KIND_EXPORT,     ET_KIND_PROPERTY};
    for (gsize i = 0; i < G_N_ELEMENTS(drawn); i++)
        ET_EACH (handle, et_document_all(writer->document, drawn[i]))
            et_ints_add(&doomed, handle);
    et_document_remove(rest, doomed);
    et_text_set(&((EtState *)et_document_edit(rest, ET_ROOT))->code[ET_ON_INITIAL], NULL);
    g_autofree char *text = et_native_write(rest);
    g_autoptr(GString) json = g_string_new(g_strchomp(text));
    /* These can only be inside strings, and both dialects see some of them even in a comment. */
    g_string_replace(json, "'", "\\u0027", 0);
    g_string_replace(json, "%", "\\u0025", 0);
    g_string_replace(json, "\xC2\xA0", "\\u00a0", 0);
    g_auto(GStrv) lines = g_strsplit(json->str, "\n", -1);
    for (int i = 0; lines[i]; i++)
        line(writer, "%s " ET_UML_MARK "| %s", comment(writer), lines[i]);
}

static void report_losses(const Writer *writer, EtDiagnostics *problems)
{
    EtLosses lost = ET_LOSS_PLACES | ET_LOSS_TESTS | ET_LOSS_DRAFT |
                    (writer->dialect == ET_MERMAID ? ET_LOSS_NOTES : 0);
    et_report_losses(writer->document, writer->dialect == ET_MERMAID ? "Mermaid" : "PlantUML", lost,
                     problems);
    if (writer->hid_text)
        et_report(problems, ET_WARNING, 0,
                  _("Mermaid shows no code in a parent state, so that is in comments"));
    ET_EACH (handle, et_document_all(writer->document, ET_KIND_STATE)) {
        const EtState *state = state_of(writer, handle);
        if (state->type == ET_STATE_PARALLEL && writer->is_crossed[handle])
            et_report(
                problems, ET_WARNING, state->record.line,
                _("arrows cross the regions of “%s”, so they are drawn as plain states inside it"),
                state->id);
        if (writer->dialect == ET_MERMAID && et_state_is_history(state))
            et_report(problems, ET_WARNING, state->record.line,
                      _("Mermaid has no history, so “%s” is drawn as a plain state"), state->id);
    }
}

GBytes *et_uml_write(const EtDocument *document, EtDialect dialect, EtDiagnostics *problems)
{
    gsize limit = (gsize)et_document_handle_limit(document);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree const char **aliases = g_new0(const char *, limit);
    g_autofree bool *is_crossed = g_new0(bool, limit);
    g_autofree EtInts *placed = g_new0(EtInts, 2 * limit);
    g_autoptr(GString) marks = g_string_new(NULL);
    Writer writer = {document, dialect,    g_string_new(NULL), taken,
                     aliases,  is_crossed, placed + limit,     marks};
    choose_aliases(&writer);
    place_transitions(&writer);
    line(&writer, dialect == ET_MERMAID ? "stateDiagram-v2" : "@startuml\nhide empty description");
    writer.depth = dialect == ET_MERMAID;
    write_inside(&writer, ET_ROOT);
    ET_EACH (handle, et_document_all(document, ET_KIND_NOTE)) {
        const char *text = et_document_note(document, handle)->text;
        g_autofree char *escaped =
            text && dialect == ET_PLANTUML ? et_uml_escape(text, dialect, true) : NULL;
        if (escaped)
            line(&writer, "note \"%s\" as %s", escaped, et_import_id(taken, "N"));
    }
    writer.depth = 0;
    report_losses(&writer, problems);
    g_string_append_printf(writer.out, "\n%s", marks->str);
    write_header(&writer);
    if (dialect == ET_PLANTUML)
        line(&writer, "@enduml");
    for (gsize i = 0; i < 2 * limit; i++)
        et_ints_clear(&placed[i]);
    return g_string_free_to_bytes(writer.out);
}
