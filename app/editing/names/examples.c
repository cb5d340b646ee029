#include "editing/names/examples.h"

#include "editing/names/uses.h"

/* The first condition or variable of the whole machine, or the first that is a number. */
static const EtDeclaration *first_value(const EtDocument *document, bool must_be_number)
{
    static const EtKind kinds[] = {ET_KIND_CONDITION, ET_KIND_VARIABLE};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        ET_EACH (handle, et_document_all(document, kinds[i])) {
            const EtDeclaration *value = et_document_declaration(document, handle);
            bool fits = !must_be_number || (value->type->is_number && value->type != ET_TYPE_TIME);
            if (fits && value->name && !value->constant && value->record.owner == ET_ROOT)
                return value;
        }
    return NULL;
}

static void append_test(GString *out, const EtDocument *document, const char *before,
                        const char *after)
{
    const EtDeclaration *value = first_value(document, false);
    if (value)
        g_string_append_printf(out, "%s%s%s%s", before, value->name,
                               value->type->is_flag ? "" : " > 0", after);
}

/* The nth state that the machine can rest in, or the last if there are fewer. */
static void append_state(GString *out, const EtDocument *document, int nth, const char *otherwise)
{
    const char *id = otherwise;
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE)) {
        const EtState *state = et_document_state(document, handle);
        if (state->id && state->type == ET_STATE_NORMAL && !et_has_children(document, handle) &&
            nth-- >= 0)
            id = state->id;
    }
    et_append_state_name(out, id);
}

static void append_label(GString *out, const EtDocument *document, const char *otherwise)
{
    g_auto(GStrv) events = et_event_names(document);
    if (!events[0] && !otherwise)
        return;
    et_append_event_name(out, events[0] ? events[0] : otherwise);
    append_test(out, document, " [", "]");
}

char *et_example(const EtDocument *document, EtExample kind)
{
    GString *text = g_string_new(NULL);
    const EtDeclaration *number = first_value(document, true);
    switch (kind) {
    case ET_EXAMPLE_LABEL:
        append_label(text, document, NULL);
        break;
    case ET_EXAMPLE_QUICK_ENTRY:
        append_state(text, document, 0, "Off");
        append_state(g_string_append(text, " -> "), document, 1, "On");
        append_label(g_string_append(text, " : "), document,
                     et_traits(document)->reads_words ? "a" : "start");
        break;
    case ET_EXAMPLE_NEVER:
        append_state(g_string_append(text, "in("), document, 1, "On");
        append_test(g_string_append_c(text, ')'), document, " && ", "");
        break;
    case ET_EXAMPLE_RANGE:
        if (number)
            g_string_printf(text, "%s=0..3", number->name);
        break;
    }
    return g_string_free(text, text->len == 0);
}
