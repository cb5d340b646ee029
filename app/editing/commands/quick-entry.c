#include "editing/commands/quick-entry.h"

#include "base/text.h"
#include "editing/commands/typed.h"
#include "editing/structure/placement.h"
#include "editing/structure/structure.h"
#include "formats/common/patterns.h"
#include "lang/label.h"
#include "lang/lexer.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    NO_WORD = -1
};

/* Words that go before a state's name, besides its type. */
enum {
    MARK_INITIAL,
    MARK_ACCEPTING
};
static const char *const mark_names[] = {"initial", "accepting", NULL};

typedef struct {
    EtDocument *document;
    const char *text; /* one line, without its label */
    int at;
    const char *label;   /* or NULL */
    const char *written; /* the same in the language's form */
    EtHandle near;       /* what a new state goes beside, or ET_NONE */
    EtHandle home;       /* no new state goes outside this, unless braces say so */
    bool lays_out;       /* new states are placed together at the end, not one by one */
    EtInts *subjects;
    EtDiagnostics *problems;
} Line;

/* A state as it is mentioned. */
typedef struct {
    char *name;
    int start, end;
    int type; /* or NO_WORD */
    bool marks[2];
} Mention;

static int arrow_length(const char *text)
{
    static const char *const arrows[] = {"->", "-->", "→"};
    for (gsize i = 0; i < G_N_ELEMENTS(arrows); i++)
        if (g_str_has_prefix(text, arrows[i]))
            return (int)strlen(arrows[i]);
    return 0;
}

static bool ends_name(const char *text)
{
    return strchr(",:{}/[\"", *text) || arrow_length(text) > 0;
}

static void skip(Line *line, int length)
{
    line->at += length;
    line->at += (int)strspn(line->text + line->at, " \t\r");
}

static bool accept(Line *line, char sign)
{
    if (line->text[line->at] != sign)
        return false;
    skip(line, 1);
    return true;
}

static bool fail_here(Line *line, const char *message)
{
    return et_fail_span(line->problems, line->at, (int)strlen(line->text), "%s", message);
}

/* Reads one of the words if a name follows it, so that a state can be called "final". */
static int accept_prefix(Line *line, const char *const *words)
{
    const char *text = line->text + line->at;
    for (int i = 0; words[i]; i++) {
        if (!g_str_has_prefix(text, words[i]))
            continue;
        const char *after = text + strlen(words[i]), *next = after + strspn(after, " \t");
        if (next > after && (*next == '"' || !ends_name(next))) {
            skip(line, (int)strlen(words[i]));
            return i;
        }
    }
    return NO_WORD;
}

static bool read_name(Line *line, Mention *mention)
{
    mention->start = mention->end = line->at;
    if (line->text[line->at] == '"') {
        EtToken token = et_lex(line->text, line->at, line->problems);
        if (token.kind == ET_TOKEN_MISTAKE)
            return false;
        mention->end = token.end;
        mention->name = et_token_text(line->text, token);
    } else {
        while (!ends_name(line->text + mention->end))
            mention->end++;
        mention->name =
            g_strchomp(g_strndup(line->text + line->at, (gsize)(mention->end - line->at)));
    }
    skip(line, mention->end - line->at);
    return *mention->name || fail_here(line, _("a state's name is missing"));
}

/* mention = { type | "initial" | "accepting" } name */
static bool read_mention(Line *line, Mention *mention)
{
    for (;;) {
        int type = accept_prefix(line, et_state_type_names);
        int mark = accept_prefix(line, mark_names);
        if (type != NO_WORD)
            mention->type = type;
        if (mark != NO_WORD)
            mention->marks[mark] = true;
        if (type == NO_WORD && mark == NO_WORD)
            return read_name(line, mention);
    }
}

/* By id, else by the name that it shows. */
static EtHandle find_state(const EtDocument *document, const char *name)
{
    EtHandle found = et_document_find(document, ET_KIND_STATE, name);
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE))
        if (found == ET_NONE && g_strcmp0(et_document_state(document, handle)->name, name) == 0)
            found = handle;
    return found;
}

static bool move_into(EtDocument *document, EtHandle state, EtHandle parent)
{
    bool loose = isnan(et_document_state(document, state)->x);
    return loose ? et_reparent(document, state, parent) : et_nest(document, state, parent);
}

/* The state meant, made or moved into `parent` as need be. Outside braces that is ET_NONE. */
static EtHandle resolve(Line *line, const Mention *mention, EtHandle parent)
{
    EtDocument *document = line->document;
    EtHandle state = find_state(document, mention->name);
    if (parent != ET_NONE && !(state == ET_NONE ? et_can_hold_states(document, parent)
                                                : move_into(document, state, parent))) {
        g_autofree char *description = et_document_describe(document, parent);
        et_report_span(line->problems, mention->start, mention->end, _("“%s” cannot be inside %s"),
                       mention->name, description);
        return ET_NONE;
    }
    if (state != ET_NONE)
        return state;
    if (line->text[mention->start] != '"' && et_traits(document)->has_code &&
        et_matches("[=;]|[$w](\\(|\\+\\+|--$)", mention->name)) {
        et_report_span(line->problems, mention->start, mention->end,
                       _("this looks like code, which goes after “/”; a declaration starts with "
                         "its type, and a state with such a name needs quotes"));
        return ET_NONE;
    }
    if (line->text[mention->start] == '*' && g_str_equal(mention->name, "*")) {
        et_report_span(line->problems, mention->start, mention->end,
                       _("to leave any of several states, list them, as in A, B -> C, or start "
                         "from their parent"));
        return ET_NONE;
    }
    if (parent == ET_NONE)
        parent = et_document_is_within(document, et_owner(document, line->near), line->home)
                     ? et_owner(document, line->near)
                     : line->home;
    if (line->lays_out) {
        et_expand(document, parent);
        return et_new_loose_state(document, parent, mention->name);
    }
    EtHandle near = et_owner(document, line->near) == parent ? line->near : ET_NONE;
    return et_new_state_near(document, parent, mention->name, near, line->label);
}

static bool apply_words(Line *line, const Mention *mention, EtHandle state)
{
    if (mention->type != NO_WORD) {
        if (!et_can_set_state_type(line->document, state, (EtStateType)mention->type))
            return et_fail_span(line->problems, mention->start, mention->end,
                                _("this state cannot be of that type"));
        et_set_state_type(line->document, state, (EtStateType)mention->type);
    }
    if (mention->marks[MARK_INITIAL] && !et_is_initial(line->document, state))
        et_mark_initial(line->document, state);
    if (mention->marks[MARK_ACCEPTING])
        ((EtState *)et_document_edit(line->document, state))->accepting = true;
    return true;
}

static bool read_states(Line *line, EtHandle parent, EtInts *states);

/* children = "{" [ states ] "}" */
static bool read_children(Line *line, EtHandle state)
{
    g_auto(EtInts) children = {0};
    if (accept(line, '}'))
        return true;
    return read_states(line, state, &children) &&
           (accept(line, '}') || fail_here(line, _("“}” is missing")));
}

/* state = mention [ children ] */
static bool read_state(Line *line, EtHandle parent, EtInts *states)
{
    Mention mention = {.type = NO_WORD};
    EtHandle state = read_mention(line, &mention) ? resolve(line, &mention, parent) : ET_NONE;
    g_free(mention.name);
    if (state == ET_NONE || !apply_words(line, &mention, state))
        return false;
    et_ints_add_once(states, state);
    return !accept(line, '{') || read_children(line, state);
}

/* states = state { "," state } */
static bool read_states(Line *line, EtHandle parent, EtInts *states)
{
    do {
        if (!read_state(line, parent, states))
            return false;
    } while (accept(line, ','));
    return true;
}

static void add_transition(Line *line, EtHandle source, EtInts targets, int mode)
{
    EtHandle transition = et_connect(line->document, source, ET_NONE);
    ET_EACH (target, targets)
        et_toggle_target(line->document, transition, target);
    if (mode != NO_WORD)
        et_set_mode(line->document, transition, (EtMode)mode);
    if (line->label)
        et_type_label(line->document, transition, line->label);
    et_ints_add(line->subjects, transition);
}

/* step = arrow ( "pop" | [ mode ] states ); the targets become the sources of the next */
static bool read_step(Line *line, EtInts *sources)
{
    g_auto(EtInts) targets = {0};
    skip(line, arrow_length(line->text + line->at));
    g_autofree char *rest = g_strchomp(g_strdup(line->text + line->at));
    int mode = accept_prefix(line, et_mode_names);
    line->near = sources->at[0];
    if (g_str_equal(rest, et_mode_names[ET_MODE_POP])) {
        mode = ET_MODE_POP;
        skip(line, (int)strlen(rest));
    } else if (mode == ET_MODE_POP) {
        return fail_here(line, _("a pop has no target"));
    } else if (!read_states(line, ET_NONE, &targets)) {
        return false;
    }
    ET_EACH (source, *sources) {
        /* Several targets are regions entered together, except in an automaton. */
        if (!et_traits(line->document)->is_nondeterministic)
            add_transition(line, source, targets, mode);
        else
            ET_EACH (target, targets)
                add_transition(line, source, (EtInts){&target, 1}, mode);
    }
    et_ints_clear(sources);
    *sources = et_ints_copy(targets);
    return true;
}

/* Whether a label, such as `entry, resume / code` or just `/ code`, is a state's own code. */
static bool is_state_code(const EtLabel *label)
{
    for (int i = 0; label->on && label->on[i]; i++)
        if (!g_strv_contains(et_moment_names, label->on[i]))
            return false;
    return label->code && !label->guard && !label->after;
}

static void add_to_state(Line *line, EtHandle state)
{
    g_auto(EtLabel) label = {0};
    if (line->label && (et_typed_says_else(line->document, line->label) ||
                        !et_label_parse(line->written, &label, NULL) || !is_state_code(&label))) {
        add_transition(line, state, (EtInts){0}, NO_WORD);
        return;
    }
    EtState *record = et_document_edit(line->document, state);
    if (label.code && !label.on)
        et_add_line(&record->code[ET_ON_ENTRY], label.code);
    for (int i = 0; label.on && label.on[i]; i++)
        et_add_line(&record->code[et_word_index(et_moment_names, label.on[i])], label.code);
    et_ints_add(line->subjects, state);
}

/* A new source goes beside its target, if that exists already. */
static EtHandle first_known_target(const Line *line)
{
    Line ahead = {line->document, line->text, line->at};
    while (ahead.text[ahead.at] && arrow_length(ahead.text + ahead.at) == 0)
        ahead.at++;
    skip(&ahead, arrow_length(ahead.text + ahead.at));
    accept_prefix(&ahead, et_mode_names);
    Mention mention = {0};
    EtHandle target =
        read_mention(&ahead, &mention) ? find_state(line->document, mention.name) : ET_NONE;
    g_free(mention.name);
    if (ahead.text[ahead.at] != ',')
        return target;
    /* Several targets are in the regions of a parallel state, which is entered from outside. */
    for (EtHandle above = et_owner(line->document, target); above > ET_ROOT;
         above = et_owner(line->document, above))
        if (et_document_state(line->document, above)->type == ET_STATE_PARALLEL)
            return above;
    return target;
}

/* Moves the places of the problems from the `first` on, from a part of a text to the whole. */
static void shift_problems(EtDiagnostics *problems, guint first, int offset)
{
    for (guint i = first; i < problems->len; i++) {
        EtDiagnostic *problem = problems->pdata[i];
        problem->start += offset;
        problem->end += offset;
    }
}

/* chain = [ states ] { step } */
static bool read_chain(Line *line, EtHandle context, int label_at)
{
    g_auto(EtInts) states = {0};
    skip(line, 0);
    line->near = first_known_target(line);
    if (context > ET_ROOT && (!line->text[line->at] || arrow_length(line->text + line->at) > 0))
        et_ints_add(&states, context);
    else if (!read_states(line, ET_NONE, &states))
        return false;
    bool has_arrow = arrow_length(line->text + line->at) > 0;
    while (arrow_length(line->text + line->at) > 0)
        if (!read_step(line, &states))
            return false;
    if (line->text[line->at])
        return fail_here(line, _("a line reads Source -> Target : event [guard] / code"));
    if (has_arrow)
        return true;
    if (!line->label || !et_is_declaration(line->label)) {
        ET_EACH (state, states)
            add_to_state(line, state);
        return true;
    }
    guint first = line->problems->len;
    bool declared =
        et_quick_declare(line->document, states.at[0], line->label, line->problems) != ET_NONE;
    shift_problems(line->problems, first, label_at);
    et_ints_add(line->subjects, states.at[0]);
    return declared;
}

/* The offset of the colon, bracket or slash that ends the states, or of the end. */
static int end_of_chain(const char *text)
{
    int at = 0;
    while (!strchr(":[/", text[at]))
        at = text[at] == '"' ? et_lex(text, at, NULL).end : at + 1;
    return at;
}

/* line = declaration | chain [ [ ":" ] label ] */
static bool read_line(Line *line, const char *text, EtHandle context)
{
    if (et_is_declaration(text))
        return et_quick_declare(line->document, ET_ROOT, text, line->problems) != ET_NONE;
    int end = end_of_chain(text), label_at = end + (text[end] == ':');
    g_autofree char *chain = g_strndup(text, (gsize)end);
    line->text = chain;
    line->at = 0;
    line->label = et_text_is_blank(text + label_at) ? NULL : text + label_at;
    g_auto(EtLabel) label = {0};
    guint first = line->problems->len;
    bool declares = line->label && et_is_declaration(line->label) && !strstr(chain, "->");
    g_autofree char *written = et_typed_label(line->document, ET_NONE, text + label_at);
    line->written = written;
    if (line->label && !declares && !et_is_short_label(line->document, written) &&
        !et_label_parse(written, &label, line->problems)) {
        et_typed_locate(line->problems->pdata[first], line->label, written);
        shift_problems(line->problems, first, label_at);
        return false;
    }
    return read_chain(line, context, label_at);
}

EtHandle et_quick_context(const EtDocument *document, EtHandle subject)
{
    const EtTransition *transition = et_document_transition(document, subject);
    if (transition)
        return transition->to.states.n > 0 ? transition->to.states.at[0] : transition->record.owner;
    return et_document_state(document, subject) ? subject : ET_NONE;
}

bool et_quick_entry(EtDocument *document, const char *text, EtHandle context, EtHandle home,
                    EtInts *subjects, EtDiagnostics *problems)
{
    g_autoptr(EtDiagnostics) list = problems ? g_ptr_array_ref(problems) : et_diagnostics_new();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Line line = {document, .home = home, .lays_out = strpbrk(text, "{\n") != NULL,
                 .subjects = subjects, .problems = list};
    et_pin(document);
    int offset = 0;
    for (int i = 0; lines[i]; i++) {
        guint first = list->len;
        if (!et_text_is_blank(lines[i]) && !read_line(&line, lines[i], context)) {
            shift_problems(list, first, offset);
            return false;
        }
        offset += (int)strlen(lines[i]) + 1;
        if (subjects->n > 0)
            context = et_quick_context(document, subjects->at[subjects->n - 1]);
    }
    et_pin(document);
    return true;
}

char *et_quick_name(const char *id)
{
    /* Without spaces, it cannot be taken for a word that goes before a name. */
    bool plain = *id && !g_str_equal(id, et_mode_names[ET_MODE_POP]);
    for (const char *p = id; *p && plain; p++)
        plain = !ends_name(p) && !g_ascii_isspace(*p);
    GString *name = g_string_new(plain ? id : NULL);
    if (!plain)
        et_append_quoted(name, id);
    return g_string_free(name, FALSE);
}
