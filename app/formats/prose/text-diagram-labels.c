/* From a sketch's strokes to transitions, code and notes. */

#include "formats/prose/text-diagram.h"

#include "base/arrays.h"
#include "base/text.h"
#include "formats/common/patterns.h"
#include "formats/prose/labels.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static EtTransition *add_transition(EtSketch *sketch, EtStroke *stroke, int priority)
{
    EtTransition *transition =
        et_document_add_transition(sketch->document, stroke->from, stroke->to, NULL);
    stroke->transition = transition->record.handle;
    stroke->priority = priority > 0 ? priority : G_MAXINT - 1;
    return transition;
}

/* Étape's own labels */

/* Reads `(2, push, weight 3)` at the start of a label, and gives the rest. */
static const char *read_marks(const char *text, int *priority, EtTransition *marked)
{
    g_auto(GStrv) match = et_match("^\\(([a-z0-9, ]+)\\) ?", text);
    if (!match)
        return text;
    g_auto(GStrv) marks = g_strsplit(match[1], ",", -1);
    for (int i = 0; marks[i]; i++) {
        g_strstrip(marks[i]);
        for (EtMode mode = 0; et_mode_names[mode]; mode++)
            if (g_str_equal(marks[i], et_mode_names[mode]))
                marked->mode = mode;
        if (g_str_has_prefix(marks[i], "weight "))
            marked->weight = (int)g_ascii_strtoll(marks[i] + sizeof "weight", NULL, 10);
        if (g_ascii_isdigit(*marks[i]))
            *priority = (int)g_ascii_strtoll(marks[i], NULL, 10);
    }
    return text + strlen(match[0]);
}

static void read_own(EtSketch *sketch, EtStroke *stroke)
{
    for (EtMoment moment = 0; !stroke->to && moment < ET_ON_INITIAL; moment++) {
        g_autofree char *prefix = g_strconcat(et_moment_names[moment], " / ", NULL);
        if (g_str_has_prefix(stroke->text, prefix)) {
            et_add_line(&et_sketch_edit(sketch, stroke->from)->code[moment],
                        stroke->text + strlen(prefix));
            return;
        }
    }
    EtTransition marked = {.weight = ET_UNSET};
    int priority = 0;
    const char *label = read_marks(stroke->text, &priority, &marked);
    EtTransition *transition = add_transition(sketch, stroke, priority);
    transition->mode = marked.mode;
    transition->weight = marked.weight;
    et_document_set_label(sketch->document, transition->record.handle, label);
}

/* Other people's */

static int moment_of(const char *trigger)
{
    if (et_matches("^(on[ _]?)?(entry|enter)$", trigger))
        return ET_ON_ENTRY;
    if (et_matches("^(on[ _]?)?exit$", trigger))
        return ET_ON_EXIT;
    return et_matches("^do$", trigger) ? ET_ON_UPDATE : -1;
}

static void read_moment(EtSketch *sketch, const EtStroke *stroke, const EtProseLabel *label,
                        EtMoment moment)
{
    g_autofree char *guard = et_prose_guard(sketch, label->guard);
    g_autofree char *code = et_prose_code(sketch, label->action);
    g_autofree char *guarded =
        guard && code ? g_strdup_printf("if (%s) { %s }", guard, code) : NULL;
    if (code)
        et_add_line(&et_sketch_edit(sketch, stroke->from)->code[moment], guarded ? guarded : code);
    if (code && moment == ET_ON_UPDATE)
        et_sketch_warn(sketch, _("“do” became code that runs on each update"));
}

/* What follows a choice is a guard, with or without its brackets. */
static void find_guard(EtProseLabel *label, bool after_choice)
{
    if (label->guard || !label->trigger ||
        !(after_choice || et_matches("^when\\s*\\(.*\\)$", label->trigger)))
        return;
    g_autofree char *trigger = g_steal_pointer(&label->trigger);
    label->guard = et_replace("^(?:else\\s+)?(?:if|when)\\b\\s*(?=\\S)", trigger, "");
}

static void read_foreign(EtSketch *sketch, EtStroke *stroke)
{
    EtState *source = et_sketch_edit(sketch, stroke->from);
    g_autofree char *text =
        stroke->to ? g_strdup(stroke->text)
                   : et_replace("^((?:on[ _]?)?(?:entry|enter|exit))\\s*:", stroke->text, "\\1 /");
    g_auto(EtProseLabel) label = et_prose_split(text);
    int moment = label.trigger && !stroke->to ? moment_of(label.trigger) : -1;
    if (!stroke->to &&
        !et_matches("(?s)^\\s*(\\d+\\.\\s+)?([$w]+|\\([$w, ]+\\))?\\s*(\\[.*\\])?\\s*/", text)) {
        et_add_line(&source->note, stroke->text);
        return;
    }
    if (moment >= 0) {
        read_moment(sketch, stroke, &label, (EtMoment)moment);
        return;
    }
    /* As in `GET /users` or `Yes/No`, the slash may have been only part of the words. */
    if (label.trigger && !label.guard && label.action && !strchr(label.action, '(') &&
        et_matches("^[^/]*/[$w][$w/ ]*$", text))
        et_sketch_warn(sketch, _("“%s” is read as an event, then a slash and an action"), text);
    find_guard(&label, source->type == ET_STATE_CHOICE);
    bool is_else = label.guard && et_matches("^(else|otherwise)$", label.guard);
    EtTransition *transition = add_transition(sketch, stroke, is_else ? G_MAXINT : label.priority);
    stroke->guard = is_else ? NULL : g_steal_pointer(&label.guard);
    /* Without an event it is looked at once a frame, as the tools that allow it do. */
    if (!stroke->to && (!label.trigger || et_matches("^do$", label.trigger))) {
        et_text_set(&label.trigger, et_frame_names[ET_FRAME_UPDATE]);
        et_sketch_warn(sketch, _("“do” became code that runs on each update"));
    }
    if (label.trigger)
        et_prose_set_trigger(transition, label.trigger);
    transition->code = et_prose_code(sketch, label.action);
    if (is_else)
        transition->note = g_strdup(stroke->text);
}

static int compare_priorities(gconstpointer a, gconstpointer b)
{
    return ((const EtStroke *)a)->priority - ((const EtStroke *)b)->priority;
}

/* Adding them again in order takes linear time, where moving each would not. */
static void put_in_order(EtSketch *sketch)
{
    g_auto(EtInts) old = {0};
    g_array_sort(sketch->strokes, compare_priorities);
    ET_EACH_IN (const EtStroke, stroke, sketch->strokes) {
        const EtRecord *record = et_document_get(sketch->document, stroke->transition);
        if (!record)
            continue;
        EtRecord *copy = et_document_add_copy(sketch->document, record, record->owner);
        copy->line = stroke->line;
        et_ints_add(&old, record->handle);
    }
    et_document_remove(sketch->document, old);
}

void et_sketch_read_labels(EtSketch *sketch)
{
    ET_EACH_IN (EtStroke, stroke, sketch->strokes) {
        sketch->line = stroke->line;
        (sketch->is_own ? read_own : read_foreign)(sketch, stroke);
    }
    ET_EACH_IN (const EtStroke, stroke, sketch->strokes) {
        sketch->line = stroke->line;
        if (stroke->guard)
            ((EtTransition *)et_document_edit(sketch->document, stroke->transition))->guard =
                et_prose_guard(sketch, stroke->guard);
    }
    put_in_order(sketch);
}
