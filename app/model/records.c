#include "model/records.h"

#include "lang/label.h"
#include "model/fields.h"

const char *const et_state_type_names[] = {"normal",  "parallel",     "final", "choice",
                                           "history", "deep-history", NULL};
const char *const et_moment_names[] = {"entry",        "exit",       "resume", "update",
                                       "fixed_update", "initial_do", NULL};
const char *const et_machine_kind_names[] = {"statechart", "automaton", NULL};
const char *const et_frame_names[] = {"update", "fixed_update", NULL};
const char *const et_mode_names[] = {"external", "local", "push", "pop", NULL};
const char *const et_arrow_style_names[] = {"usual", "right-angled", "curved", NULL};

const char *et_state_title(const EtState *state)
{
    if (state->name)
        return state->name;
    return state->id ? state->id : "";
}

bool et_state_is_history(const EtState *state)
{
    return state->type == ET_STATE_HISTORY || state->type == ET_STATE_DEEP_HISTORY;
}

bool et_declaration_allows(const EtDeclaration *declaration, const EtType *type)
{
    static const EtTypeUse uses[ET_N_KINDS] = {
        [ET_KIND_VARIABLE] = ET_FOR_VARIABLE,
        [ET_KIND_CONDITION] = ET_FOR_CONDITION,
        [ET_KIND_ACTION] = ET_FOR_ACTION,
        [ET_KIND_EVENT] = ET_FOR_EVENT,
    };
    return type->uses & uses[declaration->record.kind];
}

int et_declaration_n_params(const EtDeclaration *declaration)
{
    return declaration && declaration->params ? (int)declaration->params->len : 0;
}

const EtParameter *et_declaration_param(const EtDeclaration *declaration, int position)
{
    return &g_array_index(declaration->params, EtParameter, position);
}

EtParameter *et_declaration_add_param(EtDeclaration *declaration, const char *name,
                                      const EtType *type)
{
    if (!declaration->params)
        declaration->params = et_parameters_new();
    EtParameter parameter = {.name = g_strdup(name), .type = type};
    g_array_append_val(declaration->params, parameter);
    return &g_array_index(declaration->params, EtParameter, declaration->params->len - 1);
}

void et_targets_assign(EtTargets *targets, EtInts states)
{
    g_free(targets->states.at);
    g_strfreev(targets->missing);
    *targets = (EtTargets){et_ints_copy(states)};
}

void et_targets_set(EtTargets *targets, EtHandle state)
{
    et_targets_assign(targets, (EtInts){&state, state != ET_NONE});
}

static EtLabel borrow_parts(const EtTransition *transition)
{
    return (EtLabel){transition->on, transition->after, transition->guard, transition->code};
}

char *et_transition_label(const EtTransition *transition)
{
    EtLabel parts = borrow_parts(transition);
    return transition->draft ? g_strdup(transition->draft) : et_label_format(&parts);
}

int et_transition_label_offset(const EtTransition *transition, const char *field)
{
    EtLabel parts = borrow_parts(transition);
    g_free(et_label_format(&parts));
    if (g_strcmp0(field, "after") == 0)
        return parts.after_at;
    if (g_strcmp0(field, "guard") == 0)
        return parts.guard_at;
    return g_strcmp0(field, "do") == 0 ? parts.code_at : 0;
}

void et_transition_set_label(EtTransition *transition, const char *text)
{
    EtLabel parts;
    char *draft = et_label_parse(text, &parts, NULL) ? NULL : g_strdup(text);
    EtLabel old = borrow_parts(transition);
    et_label_clear(&old);
    g_free(transition->draft);
    transition->on = parts.on;
    transition->after = parts.after;
    transition->guard = parts.guard;
    transition->code = parts.code;
    transition->draft = draft;
}
