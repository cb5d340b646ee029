/* The text of states, notes and arrows, and the room that it needs. */

#include "base/text.h"
#include "diagram/scene/scene-private.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum {
    TITLE_WRAP = 260,
    CODE_BREAK = 130, /* beyond this, text is broken between its parts */
    CODE_WRAP = 300,  /* and beyond this, inside them */
    ROW_BREAK = 220,
    LABEL_BREAK = 150,
    LABEL_WRAP = 240,
    PILL_BREAK = 130,
    PILL_WRAP = 150,
    TALLEST_CENTRED = 35, /* a longer label is mostly code, which reads better from the left */
    NOTE_ROW_WRAP = 160,
    NOTE_WIDTH = 260,
    NARROWEST_NOTE = 60,
    HISTORY_SIZE = 30,
    CIRCLE_SIZE = 50,
    MOST_COMPARED = 100,
};

static bool hears(const char *name, const char *event)
{
    if (g_str_equal(name, "*"))
        return !g_strv_contains(et_frame_names, event);
    gsize length = strlen(name);
    return strncmp(name, event, length) == 0 && (event[length] == '\0' || event[length] == '.');
}

static bool compete(const EtTransition *a, const EtTransition *b)
{
    if (a->draft || b->draft)
        return false;
    if (!a->on || !b->on)
        return !a->on && !b->on && g_strcmp0(a->after, b->after) == 0;
    for (int i = 0; a->on[i]; i++)
        for (int j = 0; b->on[j]; j++)
            if (hears(a->on[i], b->on[j]) || hears(b->on[j], a->on[i]))
                return true;
    return false;
}

/* Its place among its state's transitions, from 1, or 0 where their order does not matter. */
static int priority_of(const EtScene *scene, const EtTransition *transition)
{
    EtInts siblings = et_box(scene->graph, transition->record.owner)->transitions;
    if (scene->traits->is_nondeterministic)
        return 0;
    ET_EACH (handle, siblings) {
        const EtTransition *other = et_document_transition(scene->document, handle);
        bool by_chance = transition->weight != ET_UNSET && other->weight != ET_UNSET;
        if (handle_at == MOST_COMPARED ||
            (other != transition && !by_chance && compete(transition, other)))
            return et_ints_find(siblings, transition->record.handle) + 1;
    }
    return 0;
}

static char *remarks_on(const EtTransition *transition)
{
    GString *remarks = g_string_new(NULL);
    if (transition->mode != ET_MODE_EXTERNAL)
        g_string_append_printf(remarks, " «%s»", et_mode_names[transition->mode]);
    if (transition->weight != ET_UNSET) {
        g_string_append_c(remarks, ' ');
        g_string_append_printf(remarks, _("«weight %d»"), transition->weight);
    }
    for (int i = 0; transition->to.missing && transition->to.missing[i]; i++)
        g_string_append_printf(remarks, " → %s?", transition->to.missing[i]);
    return g_string_free(remarks, FALSE);
}

/* Of a transition's label, written from `start` to `end` in a longer text. */
static EtLabelParts parts_of(const EtTransition *transition, int start, int end)
{
    EtLabelParts parts = {start, end, end, end};
    if (transition->draft)
        return parts;
    if (!et_text_is_blank(transition->code))
        parts.code = start + et_transition_label_offset(transition, "do") - (int)strlen("/ ");
    parts.guard = parts.code;
    if (!et_text_is_blank(transition->guard))
        parts.guard = start + et_transition_label_offset(transition, "guard") - (int)strlen("[");
    return parts;
}

/* q0 and q_0 are drawn q₀, as in a textbook: digits go down after a letter that stands alone. */
static char *with_subscripts(const char *title)
{
    GString *text = g_string_new(NULL);
    int letters = 0;
    for (const char *at = title; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (letters == 1 && g_ascii_isdigit(*at)) {
            g_string_append_unichar(text, 0x2080 + (gunichar)(*at - '0'));
        } else if (letters != 1 || *at != '_' || !g_ascii_isdigit(at[1])) {
            g_string_append_unichar(text, character);
            letters = g_unichar_isalpha(character) ? letters + 1 : 0;
        }
    }
    return g_string_free(text, FALSE);
}

static void measure_transition(EtScene *scene, EtArrow *arrow, const EtTransition *transition)
{
    g_autofree char *brief = et_short_label(scene->document, transition);
    g_autofree char *label = brief ? g_strdup(brief) : et_transition_label(transition);
    g_autofree char *remarks = remarks_on(transition);
    g_autoptr(GString) text = g_string_new(NULL);
    int priority = priority_of(scene, transition);
    if (priority > 0)
        g_string_append_printf(text, *label ? "%d: " : "%d", priority);
    if (priority > 1 && !*label)
        g_string_append(text, ": else");
    int head = (int)text->len;
    g_string_append(text, label);
    int tail = (int)text->len;
    g_string_append(text, tail == 0 ? g_strchug(remarks) : remarks);
    EtLabelParts parts =
        brief ? (EtLabelParts){head, tail, tail, tail} : parts_of(transition, head, tail);

    EtText *set = &arrow->label;
    if (arrow->row) {
        et_typeset_code(set, text->str, ET_FONT_EVENT, &parts, ROW_BREAK, CODE_WRAP);
    } else if (scene->graph->textbook) {
        et_typeset_code(set, text->str, ET_FONT_LABEL, &parts, LABEL_BREAK, LABEL_WRAP);
    } else {
        et_typeset_code(set, text->str, ET_FONT_EVENT, &parts, PILL_BREAK, PILL_WRAP);
        et_typeset_pad(set);
    }
    set->centred = !arrow->row && set->height < TALLEST_CENTRED;
}

/* A marker that points deep inside says whose it is, or it would pass for the inner parent's. */
static void measure_marker(EtScene *scene, EtArrow *arrow, const EtState *parent)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (arrow->to.n > 0 && et_box(scene->graph, arrow->to.at[0])->parent != arrow->from)
        g_string_append(text, arrow->from == ET_ROOT ? _("start") : et_state_title(parent));
    const char *code = parent->code[ET_ON_INITIAL];
    if (!et_text_is_blank(code))
        g_string_append(text, text->len > 0 ? " / " : "/ ");
    int head = (int)text->len;
    if (!et_text_is_blank(code))
        g_string_append(text, code);
    EtLabelParts parts = {head, head, head, (int)text->len};
    et_typeset_code(&arrow->label, text->str, ET_FONT_EVENT, &parts, PILL_BREAK, LABEL_WRAP);
}

void et_arrow_measure(gpointer scene, EtArrow *arrow)
{
    const EtDocument *document = et_scene_document(scene);
    const EtTransition *transition = et_document_transition(document, arrow->handle);
    if (transition)
        measure_transition(scene, arrow, transition);
    else
        measure_marker(scene, arrow, et_document_state(document, arrow->handle));
}

static void row_clear(gpointer data)
{
    EtRow *row = data;
    et_typeset_clear(&row->keyword);
    et_typeset_clear(&row->code);
}

static GArray *rows_of(EtBox *box)
{
    if (!box->rows) {
        box->rows = g_array_new(FALSE, FALSE, sizeof(EtRow));
        g_array_set_clear_func(box->rows, row_clear);
    }
    return box->rows;
}

static void add_row(EtBox *box, EtRow row)
{
    g_array_append_val(rows_of(box), row);
}

static void add_variables_row(EtScene *scene, EtBox *box, EtInts variables)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ET_EACH (handle, variables) {
        const EtDeclaration *variable = et_document_declaration(scene->document, handle);
        g_string_append_printf(text, "%s: %s", variable->name ? variable->name : "",
                               variable->type->name);
        if (variable->initial)
            g_string_append_printf(text, " = %s", variable->initial);
        g_string_append_c(text, '\n');
    }
    EtRow row = {.moment = ET_VARIABLES_ROW};
    et_typeset(&row.code, text->str, ET_FONT_CODE, CODE_WRAP);
    add_row(box, row);
}

static void add_code_row(EtBox *box, const EtState *state, EtMoment moment)
{
    g_autofree char *keyword = g_strconcat(et_moment_names[moment], " /", NULL);
    EtRow row = {.moment = (int)moment};
    et_typeset(&row.keyword, keyword, ET_FONT_ASIDE, CODE_WRAP);
    et_typeset_code(&row.code, state->code[moment], ET_FONT_CODE, NULL, CODE_BREAK, CODE_WRAP);
    add_row(box, row);
}

/* It comes first, and leaves the state's shape as it is. */
static void add_note_row(EtBox *box, const EtState *state)
{
    bool boxed = box->outline.shape == ET_SHAPE_BOX;
    EtRow row = {.moment = ET_NOTE_ROW};
    et_typeset(&row.code, state->note, ET_FONT_REMARK, boxed ? NOTE_ROW_WRAP : NOTE_ROW_WRAP * 0.6);
    row.code.centred = !boxed;
    g_array_prepend_val(rows_of(box), row);
}

static void add_rows(EtScene *scene, EtBox *box, const EtState *state)
{
    static const EtMoment moments[] = {ET_ON_ENTRY, ET_ON_RESUME, ET_ON_UPDATE, ET_ON_FIXED_UPDATE,
                                       ET_ON_EXIT};
    EtInts variables = et_document_owned(scene->document, box->handle, ET_KIND_VARIABLE);
    if (variables.n > 0)
        add_variables_row(scene, box, variables);
    for (gsize i = 0; i < G_N_ELEMENTS(moments); i++)
        if (!et_text_is_blank(state->code[moments[i]]))
            add_code_row(box, state, moments[i]);
    ET_EACH (handle, box->transitions) {
        if (et_arrow(scene->graph, handle)->row) {
            et_arrow_label(scene->graph, et_arrow(scene->graph, handle));
            add_row(box, (EtRow){.transition = handle});
        }
    }
}

/* Stacks the rows under the name, and gives the width of the widest. */
static double stack_rows(EtScene *scene, EtBox *box)
{
    double width = 0, top = box->title_height + 5;
    ET_EACH_IN (EtRow, row, box->rows) {
        row->top = top;
        EtRect rect = et_box_row_rect(scene->graph, box, row);
        width = et_max(width, rect.width);
        top += rect.height + 2;
    }
    box->text_height = top + 3;
    return width;
}

static EtShape shape_of(const EtScene *scene, const EtBox *box, const EtState *state)
{
    if (box->children.n > 0)
        return ET_SHAPE_BOX;
    if (box->type == ET_STATE_CHOICE)
        return ET_SHAPE_DIAMOND;
    bool round = et_state_is_history(state) || (scene->traits->reads_words && !box->rows);
    return round ? ET_SHAPE_ROUND : ET_SHAPE_BOX;
}

/* Sizes are even numbers of grid steps, so that centres line up on the grid too. */
static double even_steps(double size)
{
    return 2 * et_grid_up(size / 2);
}

static void size_state(EtScene *scene, EtBox *box)
{
    box->title_height = box->text_height = ceil(box->title.height) + 10;
    double width = box->title.width + et_box_glyph_room(box);
    if (box->children.n > 0)
        width += ET_GLYPH_ROOM;
    if (box->rows)
        width = et_max(width, stack_rows(scene, box));

    double height = box->text_height;
    if (box->outline.shape == ET_SHAPE_DIAMOND) {
        double stretch = box->rows ? 2 : 1.5;
        box->least_width = even_steps(width * stretch + 24);
        box->least_height = even_steps(height * stretch + 12);
    } else if (box->outline.shape == ET_SHAPE_ROUND) {
        width += box->rows ? height / 2 : 0;
        box->least_width = CIRCLE_SIZE + even_steps(et_max(0, width + 20 - CIRCLE_SIZE));
        box->least_height = et_max(CIRCLE_SIZE, et_grid_up(height + 10));
    } else {
        box->least_width = et_max(ET_STATE_WIDTH, even_steps(width + 2 * ET_TEXT_MARGIN));
        box->least_height = et_max(ET_STATE_HEIGHT, et_grid_up(height));
    }
}

static void measure_note(EtScene *scene, EtBox *box)
{
    double width = et_clamp(et_given_or(box->given.width, NOTE_WIDTH), NARROWEST_NOTE, 10000);
    et_typeset(&box->title, et_document_note(scene->document, box->handle)->text, ET_FONT_NOTE,
               width - 2 * ET_TEXT_MARGIN - 4);
    box->outline.shape = ET_SHAPE_BOX;
    box->least_width = width;
    box->least_height = et_grid_up(et_max(box->title.height, 10) + 2 * ET_TEXT_MARGIN - 4);
}

void et_box_measure(EtScene *scene, EtBox *box)
{
    g_clear_pointer(&box->rows, g_array_unref);
    if (box->note) {
        measure_note(scene, box);
        return;
    }
    const EtState *state = et_document_state(scene->document, box->handle);
    bool glyph = et_state_is_history(state) && box->children.n == 0;
    g_autofree char *lowered =
        scene->traits->reads_words ? with_subscripts(et_state_title(state)) : NULL;
    const char *title = lowered ? lowered : et_state_title(state);
    if (glyph)
        title = box->type == ET_STATE_HISTORY ? "H" : "H*";
    else
        add_rows(scene, box, state);
    et_typeset(&box->title, *title ? title : " ", ET_FONT_TITLE, TITLE_WRAP);
    box->title.centred = box->children.n == 0;
    box->outline.shape = shape_of(scene, box, state);
    if (scene->shows_notes && !glyph && !et_text_is_blank(state->note))
        add_note_row(box, state);
    size_state(scene, box);
    if (glyph)
        box->least_width = box->least_height = HISTORY_SIZE;
}
