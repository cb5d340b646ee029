#include "support/random-chart.h"

#include "base/text.h"
#include "lang/label.h"
#include "lang/lexer.h"
#include "support/random-maker.h"

typedef struct {
    GRand *dice;
    const EtDocument *document;
    GString *out;
    GPtrArray *events;
    bool has_timers;
    bool has_quick_timers; /* which a long wait would fire too many times */
} Writer;

static void survey(Writer *writer)
{
    const EtDocument *document = writer->document;
    ET_EACH (handle, et_document_all(document, ET_KIND_EVENT))
        g_ptr_array_add(writer->events, et_document_declaration(document, handle)->name);
    ET_EACH (handle, et_document_all(document, ET_KIND_TRANSITION)) {
        const EtTransition *transition = et_document_transition(document, handle);
        for (GStrv on = transition->on; on && *on; on++)
            if (!g_str_equal(*on, "*") && !g_str_has_suffix(*on, ".*") &&
                !g_str_has_prefix(*on, "done") && !g_strv_contains(et_frame_names, *on))
                g_ptr_array_add(writer->events, *on);
        const char *delay = transition->after;
        writer->has_timers |= delay != NULL;
        writer->has_quick_timers |=
            delay && !(g_ascii_isdigit(*delay) &&
                       (g_str_has_suffix(delay, "min") || g_str_has_suffix(delay, "h")));
    }
}

static const char *random_value(const Writer *writer, const EtType *type)
{
    return random_literal(writer->dice, type, chance(writer->dice, 12));
}

static void append_event(const Writer *writer)
{
    if (writer->events->len == 0 || chance(writer->dice, 3)) {
        g_string_append(writer->out, "unheard_of");
        return;
    }
    const char *known = writer->events->pdata[below(writer->dice, (int)writer->events->len)];
    g_autofree char *name = g_strconcat(known, chance(writer->dice, 4) ? ".more" : "", NULL);
    const EtDeclaration *event = et_document_declaration(
        writer->document, et_document_find(writer->document, ET_KIND_EVENT, name));
    /* With values and no quotes, this one would be the command. */
    if (g_str_equal(name, "wait"))
        et_append_quoted(writer->out, name);
    else
        et_append_event_name(writer->out, name);
    int count = et_declaration_n_params(event);
    for (int i = 0; i < count; i++)
        g_string_append_printf(writer->out, "%s%s%s", i == 0 ? "(" : ", ",
                               random_value(writer, et_declaration_param(event, i)->type),
                               i == count - 1 ? ")" : "");
}

static bool append_setting(const Writer *writer, EtKind kind)
{
    EtInts all = et_document_all(writer->document, kind);
    const EtDeclaration *declaration =
        all.n > 0 ? et_document_declaration(writer->document, pick_from(writer->dice, all)) : NULL;
    if (!declaration || declaration->constant || g_str_equal(declaration->name, FUEL))
        return false;
    g_string_append_printf(writer->out, "%s=%s", declaration->name,
                           random_value(writer, declaration->type));
    return true;
}

static void append_wait(const Writer *writer)
{
    static const char *const brief[] = {"0s",    "1us",   "30ms",  "49999us", "50ms", "100ms",
                                        "100ms", "250ms", "400ms", "1s",      "2s"};
    static const char *const lengthy[] = {"1min", "2min", "29min", "1h", "72min", "2h"};
    bool lasts = !writer->has_quick_timers && chance(writer->dice, writer->has_timers ? 80 : 20);
    g_string_append_printf(writer->out, "wait(%s)",
                           lasts ? PICK(writer->dice, lengthy) : PICK(writer->dice, brief));
}

static void append_frame(const Writer *writer)
{
    static const char *const steps[] = {"0s", "16ms", "16667us", "20ms", "50ms", "100ms", "300ms"};
    const char *frame = et_frame_names[chance(writer->dice, 35)];
    g_string_append_printf(writer->out, "%s(%s)", frame, PICK(writer->dice, steps));
}

static void append_force(const Writer *writer)
{
    EtHandle state = pick_from(writer->dice, et_document_all(writer->document, ET_KIND_STATE));
    g_string_append(writer->out, "force(");
    et_append_state_name(writer->out, et_document_state(writer->document, state)->id);
    g_string_append_c(writer->out, ')');
}

static void append_input(const Writer *writer)
{
    GRand *dice = writer->dice;
    if (chance(dice, 8) && et_document_find(writer->document, ET_KIND_VARIABLE, FUEL))
        g_string_append_printf(writer->out, FUEL "=%d", 1 + below(dice, 8));
    else if (chance(dice, writer->has_timers ? 22 : 6))
        append_wait(writer);
    else if (chance(dice, 14))
        append_frame(writer);
    else if (chance(dice, 5))
        append_force(writer);
    else if (!(chance(dice, 12) && append_setting(writer, ET_KIND_CONDITION)) &&
             !(chance(dice, 8) && append_setting(writer, ET_KIND_VARIABLE)))
        append_event(writer);
}

char *random_script(const EtDocument *document, guint32 seed, int length)
{
    /* A different stream from that of the chart with this seed. */
    g_autoptr(GRand) dice = g_rand_new_with_seed(~seed);
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    Writer writer = {dice, document, g_string_new(NULL), events};
    survey(&writer);
    bool asleep = false;
    for (int i = 0; i < length; i++) {
        if (chance(dice, asleep ? 40 : 2)) {
            asleep = asleep ? chance(dice, 10) : chance(dice, 90);
            g_string_append(writer.out, asleep ? "sleep()" : "wake()");
        } else if (chance(dice, 1)) {
            g_string_append_printf(writer.out, "seed(%u)", g_rand_int(dice));
        } else {
            append_input(&writer);
        }
        g_string_append_c(writer.out, '\n');
    }
    return g_string_free(writer.out, FALSE);
}
