#include "formats/common/export.h"

#include "base/text.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

static const char *const descriptions[] = {
    N_("positions"),
    N_("scenarios, properties or remembered exports"),
    N_("notes on the canvas"),
    N_("arrows whose ends are missing"),
    N_("nested states"),
    N_("final, choice or history states"),
    N_("guards, delays or code"),
    N_("outputs"),
    N_("weights"),
    N_("pushes or pops"),
    N_("update code"),
};

static EtLosses loss_of_code(const char *code, bool can_be_output)
{
    g_autofree char *output = can_be_output ? et_output_of(code) : NULL;
    return et_text_is_blank(code) ? 0 : output ? ET_LOSS_OUTPUTS : ET_LOSS_CODE;
}

static EtLosses losses_of_state(const EtState *state)
{
    EtLosses losses =
        (isnan(state->x) ? 0 : ET_LOSS_PLACES) |
        (state->record.owner > ET_ROOT ? ET_LOSS_NESTING : 0) |
        (state->type > ET_STATE_PARALLEL ? ET_LOSS_TYPES : 0) |
        (state->code[ET_ON_UPDATE] || state->code[ET_ON_FIXED_UPDATE] ? ET_LOSS_FRAMES : 0);
    for (EtMoment moment = 0; moment < ET_N_MOMENTS; moment++)
        losses |= loss_of_code(state->code[moment], moment == ET_ON_ENTRY);
    return losses;
}

static EtLosses losses_of(const EtRecord *record)
{
    const EtTransition *transition = (const EtTransition *)record;
    switch (record->kind) {
    case ET_KIND_MACHINE:
    case ET_KIND_STATE:
        return losses_of_state((const EtState *)record);
    case ET_KIND_TRANSITION:
        return (!record->owner || transition->to.missing ? ET_LOSS_DRAFT : 0) |
               (transition->guard || transition->after || transition->draft ? ET_LOSS_CODE : 0) |
               loss_of_code(transition->code, true) |
               (transition->weight != ET_UNSET ? ET_LOSS_CHANCE : 0) |
               (transition->mode >= ET_MODE_PUSH ? ET_LOSS_STACKS : 0);
    case ET_KIND_SCENARIO:
    case ET_KIND_PROPERTY:
    case ET_KIND_EXPORT:
        return ET_LOSS_TESTS;
    default:
        return record->kind == ET_KIND_NOTE ? ET_LOSS_NOTES : 0;
    }
}

EtLosses et_report_losses(const EtDocument *document, const char *format, EtLosses kinds,
                          EtDiagnostics *problems)
{
    EtLosses found = 0;
    for (EtHandle handle = ET_ROOT; handle < et_document_handle_limit(document); handle++) {
        const EtRecord *record = et_document_get(document, handle);
        EtLosses fresh = record ? losses_of(record) & kinds & ~found : 0;
        for (int bit = -1; problems && (bit = g_bit_nth_lsf(fresh, bit)) >= 0;)
            et_report(problems, ET_WARNING, record->line, _("%s cannot hold %s"), format,
                      _(descriptions[bit]))
                ->code = 1 << bit >= ET_LOSS_DRAFT ? "changes-behaviour" : NULL;
        found |= fresh;
    }
    return found;
}

EtLosses et_find_losses(const EtDocument *document, EtLosses kinds)
{
    return et_report_losses(document, NULL, kinds, NULL);
}

void et_warn_of_change(EtDiagnostics *problems, int line, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    EtDiagnostic *warning = et_report_valist(problems, ET_WARNING, line, format, args);
    va_end(args);
    if (warning)
        warning->code = "changes-behaviour";
}

EtScene *et_scene_unfolded(const EtDocument *document)
{
    g_autoptr(EtDocument) open = et_document_snapshot(document);
    ET_EACH (handle, et_document_all(document, ET_KIND_STATE))
        if (et_document_state(document, handle)->collapsed)
            ((EtState *)et_document_edit(open, handle))->collapsed = false;
    return et_scene_new(open);
}

EtInts et_first_states(const EtDocument *document, EtHandle parent)
{
    EtInts marked = et_document_state(document, parent)->initial.states;
    EtInts all = et_children(document, parent);
    return marked.n > 0 ? marked : (EtInts){all.at, MIN(all.n, 1)};
}

void et_append_xml(GString *out, const char *text)
{
    for (const char *at = text; at && *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        /* XML has no way at all to write these. */
        bool is_barred = character < ' ' || character == 0xFFFE || character == 0xFFFF;
        if (strchr("<>&\"", *at))
            g_string_append(out, *at == '<'   ? "&lt;"
                                 : *at == '>' ? "&gt;"
                                 : *at == '&' ? "&amp;"
                                              : "&quot;");
        else if (strchr("\n\t\r", *at))
            g_string_append_printf(out, "&#%d;", *at);
        else
            g_string_append_unichar(out, is_barred ? 0xFFFD : character);
    }
}
