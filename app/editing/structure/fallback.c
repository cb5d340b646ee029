#include "editing/structure/fallback.h"

#include "base/text.h"

static bool is_guarded(const EtTransition *transition)
{
    return !et_text_is_blank(transition->guard);
}

/* A pop gives way when nothing was pushed, and a weight takes part in a draw wherever it stands. */
static bool is_else(const EtTransition *transition)
{
    return !is_guarded(transition) && transition->mode != ET_MODE_POP &&
           transition->weight == ET_UNSET;
}

static bool are_rivals(const EtTransition *a, const EtTransition *b)
{
    if (a->draft || b->draft)
        return false;
    for (int i = 0; a->on && b->on && a->on[i]; i++)
        if (g_strv_contains((const char *const *)b->on, a->on[i]))
            return true;
    return !a->on && !b->on && g_strcmp0(a->after, b->after) == 0;
}

static EtInts siblings_of(const EtDocument *document, EtHandle transition)
{
    EtHandle source = et_owner(document, transition);
    return source ? et_document_owned(document, source, ET_KIND_TRANSITION) : (EtInts){0};
}

void et_keep_else_last(EtDocument *document, EtHandle transition)
{
    const EtTransition *own = et_document_transition(document, transition);
    EtInts siblings = siblings_of(document, transition);
    int place = et_ints_find(siblings, transition);
    for (int i = 0; i < siblings.n; i++) {
        const EtTransition *other = et_document_transition(document, siblings.at[i]);
        bool hides =
            i < place ? is_else(other) && is_guarded(own) : is_else(own) && is_guarded(other);
        if (hides && are_rivals(own, other)) {
            et_document_reorder(document, transition, i < place ? siblings.at[i] : ET_NONE);
            return;
        }
    }
}

const EtTransition *et_else_partner(const EtDocument *document, EtHandle transition)
{
    const EtTransition *partner = NULL;
    EtInts siblings = siblings_of(document, transition);
    ET_EACH (handle, siblings) {
        const EtTransition *other = et_document_transition(document, handle);
        if (handle == transition || !is_guarded(other))
            continue;
        if (!other->on && !other->after)
            return NULL;
        partner = other;
    }
    return partner;
}
