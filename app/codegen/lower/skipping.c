/* Acting only on every Nth frame, as one frame that is as long as all those since the last. */

#include "codegen/lower/lowering.h"

int et_lower_every(const EtProgram *program)
{
    const char *every = program->options->settings[ET_SETTING_EVERY];
    return every ? (int)g_ascii_strtoll(every, NULL, 10) : 1;
}

/* Gives the count of frames skipped. */
static EtExpr *wrap_frame(EtLowering *l, const char *name, int every)
{
    EtSymbol *act = et_symbol_find(l->module, ET_ROLE_PUBLIC, name);
    EtSymbol *function = et_lower_wrapper(l, act, et_module_text(l->module, "%s_now", name));
    act->comment = function->comment;
    function->comment =
        et_module_text(l->module,
                       "Call it on every frame, with its microseconds. One call in %d acts, as a "
                       "single frame as long as all those since the last.",
                       every);
    EtExpr *us = et_use(function->parameters->pdata[0]);
    EtExpr *zero = et_number(l->module, 0);
    EtExpr *skipped = et_use(et_lower_field(
        l, ET_CODE_INDEX, et_module_text(l->module, "%ss_skipped", name), 0, every, NULL));
    EtExpr *owed =
        et_use(et_lower_field(l, ET_CODE_UNSIGNED, et_module_text(l->module, "%s_owed", name), 0, 0,
                              "microseconds of the frames skipped"));
    skipped->symbol->saved = owed->symbol->saved = true;

    /* A frame from inside an action goes straight on, to be the fault that it always is. */
    EtBlock *unusual = et_put_if(
        function->body, et_plain(et_lower_has_status(l, ET_OP_NOT_EQUAL, ET_CODE_RUNNING), ET_OP_OR,
                                 l->program->busy ? et_use(l->program->busy) : NULL));
    et_put_do(unusual, et_call(act, us, NULL));
    et_put_return(unusual, NULL);

    et_put_comment(function->body, "Time that would not fit is caught up with early.", ET_NONE);
    EtExpr *most = et_literal(l->module, ET_CODE_UNSIGNED, (EtValue){G_MAXUINT32});
    EtBlock *early = et_put_if(function->body,
                               et_plain(us, ET_OP_GREATER, et_plain(most, ET_OP_SUBTRACT, owed)));
    et_put_do(early, et_call(act, owed, NULL));
    et_put_assign(early, owed, zero);

    et_put_update(function->body, owed, ET_OP_ADD, us);
    et_put_update(function->body, skipped, ET_OP_ADD, et_number(l->module, 1));
    EtBlock *due =
        et_put_if(function->body, et_plain(skipped, ET_OP_EQUAL, et_number(l->module, every)));
    et_put_assign(due, us, owed);
    et_put_assign(due, owed, zero);
    et_put_assign(due, skipped, zero);
    et_put_do(due, et_call(act, us, NULL));
    return skipped;
}

void et_lower_skipping(EtLowering *l)
{
    int every = et_lower_every(l->program);
    if (every == 1)
        return;
    EtSymbol *stagger =
        et_lower_public(l, ET_CODE_VOID, "stagger",
                        "Give agents consecutive numbers, and they act on different frames.");
    EtExpr *number = et_parameter(stagger, ET_CODE_UNSIGNED, "number");
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++)
        et_put_assign(stagger->body, wrap_frame(l, et_frame_names[frame], every),
                      et_plain(number, ET_OP_REMAINDER, et_number(l->module, every)));
}
