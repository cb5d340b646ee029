#include "model/outputs.h"

#include "base/text.h"
#include "lang/label.h"
#include "lang/syntax.h"

#include <string.h>

bool et_is_transducer(const EtDocument *document)
{
    const EtDeclaration *action = et_document_declaration(
        document, et_document_find(document, ET_KIND_ACTION, ET_OUTPUT_ACTION));
    return action && et_traits(document)->has_code && et_declaration_n_params(action) == 1 &&
           et_declaration_param(action, 0)->type->is_text;
}

void et_declare_output(EtDocument *document)
{
    if (!et_is_transducer(document))
        et_declaration_add_param(
            et_document_declare(document, ET_KIND_ACTION, ET_OUTPUT_ACTION, NULL), "text",
            ET_TYPE_STRING);
}

char *et_output_code(const char *text)
{
    GString *code = g_string_new(ET_OUTPUT_ACTION "(");
    et_append_quoted(code, text);
    return g_string_free(g_string_append_c(code, ')'), FALSE);
}

char *et_output_of(const char *code)
{
    g_autoptr(EtNode) block =
        code && strstr(code, ET_OUTPUT_ACTION) ? et_parse_code(code, NULL) : NULL;
    const EtNode *call = block && block->n_kids == 1 ? block->kids[0] : NULL;
    if (!call || call->kind != ET_NODE_CALL || !g_str_equal(call->name, ET_OUTPUT_ACTION) ||
        call->n_kids != 1 || call->kids[0]->type != ET_TYPE_STRING)
        return NULL;
    return g_strdup(call->kids[0]->name);
}

/* Whether text after a slash is an output, and not the start of some code. */
static bool is_bare_output(const EtDocument *document, const char *text)
{
    return text && *text && !strpbrk(text, " \t\n()=;\"") &&
           !et_document_find(document, ET_KIND_ACTION, text);
}

static char *list_symbols(GStrv symbols)
{
    for (int i = 0; symbols && symbols[i]; i++)
        if (strpbrk(symbols[i], ",\" \t\n"))
            return NULL;
    return symbols && *symbols ? g_strjoinv(", ", symbols) : g_strdup(ET_EPSILON_SIGN);
}

char *et_short_label(const EtDocument *document, const EtTransition *transition)
{
    if (transition->draft || !et_text_is_blank(transition->guard) ||
        !et_text_is_blank(transition->after))
        return NULL;
    if (et_traits(document)->reads_words)
        return et_text_is_blank(transition->code) ? list_symbols(transition->on) : NULL;
    g_autofree char *output = transition->on ? et_output_of(transition->code) : NULL;
    if (!is_bare_output(document, output) || !et_is_transducer(document))
        return NULL;
    g_autofree char *events = et_label_format(&(EtLabel){transition->on});
    return g_strconcat(events, "/", output, NULL);
}

char *et_drawn_label(const EtDocument *document, EtHandle transition)
{
    const EtTransition *record = et_document_transition(document, transition);
    char *label = et_short_label(document, record);
    return label ? label : et_transition_label(record);
}

char *et_document_label(const EtDocument *document, EtHandle transition)
{
    const EtTransition *record = et_document_transition(document, transition);
    return record->on ? et_drawn_label(document, transition) : et_transition_label(record);
}

static void set_symbols(EtTransition *transition, const char *text)
{
    g_auto(GStrv) on = et_split_words(text, ", \t\n");
    et_transition_set_label(transition, "");
    if (*on && (on[1] || !g_str_equal(*on, ET_EPSILON_SIGN)))
        transition->on = g_steal_pointer(&on);
}

bool et_is_short_label(const EtDocument *document, const char *text)
{
    g_auto(EtLabel) label = {0};
    bool splits = et_label_parse(text, &label, NULL);
    /* A guard or an output typed in an automaton is kept, for the check to explain. */
    if (et_traits(document)->reads_words)
        return !strchr(text, '"') && !(splits && label.on && (label.guard || label.code));
    return splits && is_bare_output(document, label.code) && et_is_transducer(document);
}

void et_document_set_label(EtDocument *document, EtHandle transition, const char *text)
{
    EtTransition *record = et_document_edit(document, transition);
    et_transition_set_label(record, text);
    if (!et_is_short_label(document, text))
        return;
    if (et_traits(document)->reads_words) {
        set_symbols(record, text);
    } else {
        g_autofree char *output = record->code;
        record->code = et_output_code(output);
    }
}
