#include "editing/structure/structure.h"

#include "diagram/scene/scene.h"
#include "editing/structure/fallback.h"

static bool leads_inward(const EtDocument *document, const EtTransition *transition)
{
    return et_leads_inside(document, transition, transition->record.owner);
}

/* An arrow that has come to lead into its own source is local, so that it resets no sibling region.
 * One that already did keeps the mode that the user gave it. */
static void follow_ends(const EtDocument *document, EtTransition *transition, bool led_inward)
{
    bool inward = leads_inward(document, transition);
    bool has_target = transition->to.states.n > 0;
    if (transition->mode == (has_target ? ET_MODE_POP : ET_MODE_PUSH) ||
        (transition->mode == ET_MODE_LOCAL && !inward))
        transition->mode = ET_MODE_EXTERNAL;
    if (transition->mode == ET_MODE_EXTERNAL && inward && !led_inward)
        transition->mode = ET_MODE_LOCAL;
    et_transition_reset_route(transition);
}

EtHandle et_connect(EtDocument *document, EtHandle from, EtHandle to)
{
    EtTransition *transition = et_document_add_transition(document, from, to, NULL);
    follow_ends(document, transition, false);
    return transition->record.handle;
}

void et_set_source(EtDocument *document, EtHandle transition, EtHandle source)
{
    if (et_owner(document, transition) == source)
        return;
    bool led_inward = leads_inward(document, et_document_transition(document, transition));
    et_document_set_owner(document, transition, source);
    et_document_reorder(document, transition, ET_NONE);
    et_keep_else_last(document, transition);
    follow_ends(document, et_document_edit(document, transition), led_inward);
}

void et_set_target(EtDocument *document, EtHandle transition, EtHandle target)
{
    EtTransition *record = et_document_edit(document, transition);
    if (record->to.states.n == 1 && record->to.states.at[0] == target && !record->to.missing)
        return;
    bool led_inward = leads_inward(document, record);
    et_targets_set(&record->to, target);
    follow_ends(document, record, led_inward);
}

void et_replace_target(EtDocument *document, EtHandle transition, int position, EtHandle target)
{
    EtTransition *record = et_document_edit(document, transition);
    EtInts *targets = &record->to.states;
    if (targets->n < 2 || position < 0 || position >= targets->n) {
        et_set_target(document, transition, target);
    } else if (targets->at[position] != target) {
        bool led_inward = leads_inward(document, record);
        if (et_ints_has(*targets, target))
            et_ints_remove_at(targets, position);
        else
            targets->at[position] = target;
        follow_ends(document, record, led_inward);
    }
}

void et_toggle_target(EtDocument *document, EtHandle transition, EtHandle target)
{
    EtTransition *record = et_document_edit(document, transition);
    bool led_inward = leads_inward(document, record);
    if (!et_ints_add_once(&record->to.states, target))
        et_ints_remove_at(&record->to.states, et_ints_find(record->to.states, target));
    follow_ends(document, record, led_inward);
}

void et_set_mode(EtDocument *document, EtHandle transition, EtMode mode)
{
    if (mode == ET_MODE_POP && et_document_transition(document, transition)->mode != ET_MODE_POP)
        et_set_target(document, transition, ET_NONE);
    ((EtTransition *)et_document_edit(document, transition))->mode = mode;
}
