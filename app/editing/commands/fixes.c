#include "editing/commands/fixes.h"

#include "base/text.h"
#include "editing/commands/field-text.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *code;
    const char *title;
    bool (*suits)(const EtDocument *document, const EtDiagnostic *problem); /* NULL: always */
    void (*apply)(EtDocument *document, const EtDiagnostic *problem);
    const char *field, *word; /* without `apply`, what it sets on the record at fault */
} Fix;

static bool has_other(const EtDocument *document, const EtDiagnostic *problem)
{
    return et_document_get(document, problem->other) != NULL;
}

static bool is_on_a_frame_alone(const EtDocument *document, const EtDiagnostic *problem)
{
    const EtTransition *transition = et_document_transition(document, problem->subject);
    return transition->to.states.n == 0 && transition->on && !transition->on[1] &&
           g_strv_contains(et_frame_names, transition->on[0]);
}

static void delete_subject(EtDocument *document, const EtDiagnostic *problem)
{
    et_document_remove_one(document, problem->subject);
}

static void try_first(EtDocument *document, const EtDiagnostic *problem)
{
    et_document_reorder(document, problem->subject, problem->other);
}

static void drop_last_guard(EtDocument *document, const EtDiagnostic *problem)
{
    EtTransition *last = et_document_edit(document, problem->other);
    et_text_set(&last->guard, NULL);
}

static void move_code_to_state(EtDocument *document, const EtDiagnostic *problem)
{
    const EtTransition *transition = et_document_transition(document, problem->subject);
    bool is_fixed = g_str_equal(transition->on[0], et_frame_names[ET_FRAME_FIXED_UPDATE]);
    EtState *source = et_document_edit(document, transition->record.owner);
    if (transition->code)
        et_add_line(&source->code[is_fixed ? ET_ON_FIXED_UPDATE : ET_ON_UPDATE], transition->code);
    delete_subject(document, problem);
}

static const Fix fixes[] = {
    {"unreachable", N_("Delete It"), NULL, delete_subject},
    {"unused", N_("Delete It"), NULL, delete_subject},
    {"dead-end", N_("Make It Final"), NULL, .field = "type", "final"},
    {"shadowed", N_("Try It First"), has_other, try_first},
    {"no-fallback", N_("Drop the Last Guard"), has_other, drop_last_guard},
    {"resets-regions", N_("Make It Local"), has_other, .field = "mode", "local"},
    {"left-without-pop", N_("Make It a Pop"), has_other, .field = "mode", "pop"},
    {"push-without-pop", N_("Make It Plain"), NULL, .field = "mode", "external"},
    {"starves-parent", N_("Move the Code"), is_on_a_frame_alone, move_code_to_state},
};

static const Fix *find_fix(const EtDocument *document, const EtDiagnostic *problem)
{
    if (!et_document_get(document, problem->subject))
        return NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(fixes); i++)
        if (g_strcmp0(fixes[i].code, problem->code) == 0)
            return !fixes[i].suits || fixes[i].suits(document, problem) ? &fixes[i] : NULL;
    return NULL;
}

const char *et_fix_title(const EtDocument *document, const EtDiagnostic *problem)
{
    const Fix *fix = find_fix(document, problem);
    return fix ? _(fix->title) : NULL;
}

void et_fix_apply(EtDocument *document, const EtDiagnostic *problem)
{
    const Fix *fix = find_fix(document, problem);
    if (fix && fix->apply)
        fix->apply(document, problem);
    else if (fix)
        et_field_text_set(document, problem->subject, fix->field, fix->word, NULL);
}
