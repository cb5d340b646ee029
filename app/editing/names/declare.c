#include "editing/names/declare.h"

#include "base/text.h"
#include "editing/names/uses.h"
#include "lang/infer.h"
#include "lang/lexer.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>

typedef struct {
    EtInference inference;
    const EtDocument *document;
    const EtDeclaration *event; /* whose parameters are visible, or NULL */
    GPtrArray *proposals;
} Guess;

static EtDeclaration *find_proposal(const Guess *guess, const char *name, bool event)
{
    for (guint i = 0; i < guess->proposals->len; i++) {
        EtDeclaration *proposal = guess->proposals->pdata[i];
        if ((proposal->record.kind == ET_KIND_EVENT) == event && g_str_equal(proposal->name, name))
            return proposal;
    }
    return NULL;
}

static EtDeclaration *propose(Guess *guess, EtKind kind, const char *name)
{
    EtDeclaration *proposal = (EtDeclaration *)et_record_new(kind);
    proposal->name = g_strdup(name);
    g_ptr_array_add(guess->proposals, proposal);
    return proposal;
}

static const EtDeclaration *find_declared(const Guess *guess, const EtNode *node)
{
    const EtDocument *document = guess->document;
    return et_document_declaration(document,
                                   node->kind == ET_NODE_RAISE
                                       ? et_document_find(document, ET_KIND_EVENT, node->name)
                                       : et_find_named(document, node->name));
}

static const EtType *known(EtInference *inference, const EtNode *node, int position)
{
    const Guess *guess = (Guess *)inference;
    const EtDeclaration *declared = find_declared(guess, node);
    if (node->kind == ET_NODE_NAME && (position = et_find_parameter(guess->event, node->name)) >= 0)
        declared = guess->event;
    if (position >= 0)
        return position < et_declaration_n_params(declared)
                   ? et_declaration_param(declared, position)->type
                   : NULL;
    declared = declared ? declared : find_proposal(guess, node->name, false);
    return declared ? declared->type : NULL;
}

static void propose_call(Guess *guess, const EtNode *call)
{
    bool raise = call->kind == ET_NODE_RAISE;
    EtDeclaration *callee = propose(guess, raise ? ET_KIND_EVENT : ET_KIND_ACTION, call->name);
    for (int i = 0, number = 1; i < call->n_kids; i++) {
        const EtNode *argument = call->kids[i];
        const EtType *type =
            et_infer_declarable(et_infer_type(argument, &guess->inference), ET_FOR_ACTION);
        g_autofree char *name = g_strdup(type->is_text ? "text" : "value");
        /* An event's parameter may not hide another name; an action's may repeat one. */
        if (!raise && argument->kind == ET_NODE_NAME)
            et_text_set(&name, argument->name);
        while (et_is_reserved(name) || et_find_parameter(callee, name) >= 0 ||
               (raise &&
                (et_find_named(guess->document, name) || find_proposal(guess, name, false)))) {
            g_free(name);
            name = g_strdup_printf("value%d", ++number);
        }
        et_declaration_add_param(callee, name, type);
    }
}

static void suggest(EtInference *inference, const EtNode *node, EtUse use, const EtType *type)
{
    Guess *guess = (Guess *)inference;
    bool raise = node->kind == ET_NODE_RAISE;
    bool needs_none =
        raise ? node->n_kids == 0 || et_event_is_built_in(node->name)
              : et_is_reserved(node->name) || et_find_parameter(guess->event, node->name) >= 0;
    if (needs_none || find_declared(guess, node))
        return;
    EtDeclaration *proposal = find_proposal(guess, node->name, raise);
    if (use == ET_USE_STATEMENT) {
        if (!proposal)
            propose_call(guess, node);
        return;
    }
    /* A yes-or-no question that is only read is the host's to answer; all else is kept here. */
    type = et_infer_declarable(type, ET_FOR_VARIABLE);
    if (!proposal) {
        proposal = propose(guess, type->is_flag ? ET_KIND_CONDITION : ET_KIND_VARIABLE, node->name);
        proposal->type = type;
    }
    if (proposal->record.kind == ET_KIND_ACTION)
        return;
    proposal->type = et_infer_again(proposal->type, type);
    if (use == ET_USE_WRITE)
        proposal->record.kind = ET_KIND_VARIABLE;
}

static void visit_text(Guess *guess, const char *text, const EtType *wanted)
{
    g_autoptr(EtNode) tree = text ? et_parse(text, wanted, NULL) : NULL;
    if (tree)
        et_infer_names(tree, wanted, &guess->inference);
}

static void visit_record(Guess *guess, EtHandle handle)
{
    const EtState *state = et_document_state(guess->document, handle);
    const EtTransition *transition = et_document_transition(guess->document, handle);
    guess->event = et_sole_event(guess->document, handle);
    for (EtMoment moment = 0; state && moment < ET_N_MOMENTS; moment++)
        visit_text(guess, state->code[moment], NULL);
    if (transition) {
        visit_text(guess, transition->after, ET_TYPE_TIME);
        visit_text(guess, transition->guard, ET_TYPE_BOOL);
        visit_text(guess, transition->code, NULL);
    }
}

GPtrArray *et_undeclared(const EtDocument *document, EtHandle subject)
{
    Guess guess = {{known, suggest},
                   document,
                   NULL,
                   g_ptr_array_new_with_free_func((GDestroyNotify)et_record_unref)};
    visit_record(&guess, subject ? subject : ET_ROOT);
    for (EtKind kind = ET_KIND_STATE; !subject && kind <= ET_KIND_TRANSITION; kind++)
        ET_EACH (handle, et_document_all(document, kind))
            visit_record(&guess, handle);
    return guess.proposals;
}

char *et_signature(const EtDeclaration *declaration)
{
    EtKind kind = declaration->record.kind;
    int n_params = et_declaration_n_params(declaration);
    if (kind == ET_KIND_VARIABLE || (kind == ET_KIND_CONDITION && !declaration->type->is_flag))
        return g_strconcat(": ", declaration->type->name, NULL);
    if (kind != ET_KIND_ACTION && n_params == 0)
        return g_strdup("");
    GString *text = g_string_new("(");
    for (int i = 0; i < n_params; i++)
        g_string_append_printf(text, i ? ", %s" : "%s",
                               et_declaration_param(declaration, i)->type->name);
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

char *et_proposal_describe(const EtDeclaration *proposal)
{
    g_autofree char *types = et_signature(proposal);
    g_autofree char *signature = g_strconcat(proposal->name, types, NULL);
    EtKind kind = proposal->record.kind;
    return g_strdup_printf(kind == ET_KIND_VARIABLE    ? _("Declare variable %s")
                           : kind == ET_KIND_CONDITION ? _("Declare condition %s")
                           : kind == ET_KIND_ACTION    ? _("Declare action %s")
                                                       : _("Declare event %s"),
                           signature);
}

void et_declare(EtDocument *document, const EtDeclaration *proposal)
{
    et_document_add_copy(document, &proposal->record, ET_ROOT);
}

guint et_declare_undeclared(EtDocument *document, EtHandle subject)
{
    g_autoptr(GPtrArray) proposals = et_undeclared(document, subject);
    for (guint i = 0; i < proposals->len; i++)
        et_declare(document, proposals->pdata[i]);
    return proposals->len;
}

EtHandle et_declare_new(EtDocument *document, EtKind kind, EtHandle owner)
{
    static const char *const stems[ET_N_KINDS] = {
        [ET_KIND_VARIABLE] = "variable",
        [ET_KIND_CONDITION] = "condition",
        [ET_KIND_ACTION] = "action",
        [ET_KIND_EVENT] = "event",
    };
    g_auto(GStrv) events = kind == ET_KIND_EVENT ? et_event_names(document) : g_new0(char *, 1);
    g_autofree char *name = g_strdup(stems[kind]);
    for (int number = 2;
         et_find_named(document, name) || g_strv_contains((const char *const *)events, name);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s%d", stems[kind], number);
    }
    const EtType *type = kind == ET_KIND_VARIABLE ? ET_TYPE_INT : ET_TYPE_BOOL;
    EtHandle handle = et_document_declare(document, kind, name, type)->record.handle;
    et_document_set_owner(document, handle, owner);
    return handle;
}
