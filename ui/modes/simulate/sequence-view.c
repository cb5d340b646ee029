#include "modes/simulate/sequence-view.h"

#include "base/files.h"
#include "dialogs/choosers.h"
#include "runs/sendable.h"
#include "widgets/completer.h"

#include <glib/gi18n-lib.h>

/* A half-typed word is not yet a mistake. */
enum {
    TYPING_PAUSE_MS = 700
};

struct _EtSequenceView {
    AdwBin parent;
    EtRun *run;
    GtkTextView *text;
    GtkWidget *placeholder, *problem;
    GtkTextBuffer *buffer;
    GtkTextTag *current, *next, *error, *warning;
    GtkTextMark *place;
    bool writing; /* the buffer is being made to match the run */
    int shown_step;
    guint n_problems_shown;
};

G_DEFINE_FINAL_TYPE(EtSequenceView, et_sequence_view, ADW_TYPE_BIN)

static const EtSequence *sequence_of(EtSequenceView *self)
{
    return et_session_sequence(self->run->session);
}

static GtkTextIter iter_at_byte(EtSequenceView *self, int byte)
{
    GtkTextIter iter;
    gtk_text_buffer_get_iter_at_offset(
        self->buffer, &iter, (int)g_utf8_strlen(et_sequence_text(sequence_of(self)), byte));
    return iter;
}

static void apply_tag(EtSequenceView *self, GtkTextTag *tag, int start, int end)
{
    GtkTextIter from = iter_at_byte(self, start);
    GtkTextIter to = from;
    const char *text = et_sequence_text(sequence_of(self));
    gtk_text_iter_forward_chars(&to, (int)g_utf8_strlen(text + start, end - start));
    gtk_text_buffer_apply_tag(self->buffer, tag, &from, &to);
    if (tag == self->current || tag == self->next)
        gtk_text_buffer_move_mark(self->buffer, self->place, &to);
}

static void remove_tag(EtSequenceView *self, GtkTextTag *tag)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(self->buffer, &start, &end);
    /* Narrowed first, as every line in the range is redrawn. */
    if (!gtk_text_iter_has_tag(&start, tag) && !gtk_text_iter_forward_to_tag_toggle(&start, tag))
        return;
    if (!gtk_text_iter_ends_tag(&end, tag))
        gtk_text_iter_backward_to_tag_toggle(&end, tag);
    gtk_text_buffer_remove_tag(self->buffer, tag, &start, &end);
}

static void tag_step(EtSequenceView *self, GtkTextTag *tag, int step)
{
    remove_tag(self, tag);
    if (step < 1 || step > et_sequence_length(sequence_of(self)))
        return;
    int start = 0;
    int end = 0;
    et_sequence_span(sequence_of(self), step, &start, &end);
    apply_tag(self, tag, start, end);
}

static void show_problems(EtSequenceView *self);

static void show_place(EtSequenceView *self)
{
    const EtStep *now = et_session_now(self->run->session);
    int step = now ? now->number : 0;
    tag_step(self, self->current, step);
    tag_step(self, self->next, step + 1);
    if (step != self->shown_step && !et_is_pending(self, show_problems))
        gtk_text_view_scroll_mark_onscreen(self->text, self->place);
    self->shown_step = step;
}

static void show_problems(EtSequenceView *self)
{
    const EtDiagnostics *problems = et_sequence_problems(sequence_of(self));
    guint count = et_is_pending(self, show_problems) ? 0 : problems->len;
    if (count == 0 && self->n_problems_shown == 0)
        return;
    self->n_problems_shown = count;
    remove_tag(self, self->error);
    remove_tag(self, self->warning);
    gtk_widget_set_visible(self->problem, count > 0);
    if (count == 0)
        return;
    for (guint i = 0; i < count; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        apply_tag(self, problem->severity == ET_ERROR ? self->error : self->warning, problem->start,
                  problem->end);
    }
    const EtDiagnostic *error = et_diagnostics_first_error(problems);
    const EtDiagnostic *first = error ? error : problems->pdata[0];
    g_autofree char *message = et_capitalised(first->message);
    gtk_label_set_text(GTK_LABEL(self->problem), message);
    et_tooltip_update(self->problem, message);
    et_set_css_class(self->problem, "error", error);
    et_set_css_class(self->problem, "warning", !error);
}

/* The example uses the machine's own names. */
static void show_placeholder(EtSequenceView *self)
{
    bool empty = *et_sequence_text(sequence_of(self)) == '\0';
    gtk_widget_set_visible(self->placeholder, empty);
    if (!empty)
        return;
    const EtPlan *plan = et_session_plan(self->run->session);
    g_auto(EtInts) events = plan ? et_sendable_events(plan) : (EtInts){0};
    g_autoptr(GString) example = g_string_new(NULL);
    for (int i = 0; i < MIN(events.n, 2); i++) {
        g_autofree char *input = et_sendable_event_input(plan, events.at[i], NULL);
        g_string_append_printf(example, "%s  ", input);
    }
    g_string_append(example, "wait(1s)");
    g_autofree char *text = g_strdup_printf(
        _("Click an event or an arrow, or type inputs here, such as:\n%s"), example->str);
    gtk_label_set_text(GTK_LABEL(self->placeholder), text);
}

static void rewrite_from(EtSequenceView *self, int byte)
{
    GtkTextIter from = iter_at_byte(self, byte);
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(self->buffer, &end);
    self->writing = true;
    gtk_text_buffer_begin_irreversible_action(self->buffer);
    gtk_text_buffer_delete(self->buffer, &from, &end);
    gtk_text_buffer_insert(self->buffer, &end, et_sequence_text(sequence_of(self)) + byte, -1);
    gtk_text_buffer_end_irreversible_action(self->buffer);
    self->writing = false;
    self->shown_step = -1;
}

static void refresh(EtSequenceView *self)
{
    if (self->run->changes.byte != G_MAXINT) {
        et_cancel(self, show_problems);
        rewrite_from(self, self->run->changes.byte);
    }
    show_place(self);
    show_problems(self);
    show_placeholder(self);
}

static void on_buffer_changed(EtSequenceView *self)
{
    if (self->writing)
        return;
    et_after(self, TYPING_PAUSE_MS, show_problems);
    g_autofree char *script = et_text_of(self->text);
    et_run_edit_script(self->run, script);
}

static void load_file(gpointer owner, const char *path, gpointer data)
{
    EtSequenceView *self = owner;
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autofree char *script = et_file_read_text(path, problems);
    if (script)
        et_run_load_script(self->run, script, 0);
    else
        et_run_say(self->run, "%s: %s", name, et_diagnostics_first_error(problems)->message);
}

static void choose_file(EtSequenceView *self)
{
    et_choose_file(self, _("Load Inputs"), _("_Load"), NULL, load_file);
}

static gboolean et_sequence_view_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(ET_SEQUENCE_VIEW(widget)->text));
}

static void et_sequence_view_class_init(EtSequenceViewClass *klass)
{
    GtkWidgetClass *widget_class = et_use_template(klass, "modes/simulate/sequence-view.ui");
    widget_class->grab_focus = et_sequence_view_grab_focus;
    gtk_widget_class_bind_template_child(widget_class, EtSequenceView, text);
    gtk_widget_class_bind_template_child(widget_class, EtSequenceView, placeholder);
    gtk_widget_class_bind_template_child(widget_class, EtSequenceView, problem);
    gtk_widget_class_bind_template_callback(widget_class, choose_file);
}

static GtkTextTag *add_underline(EtSequenceView *self, const char *name, PangoUnderline kind,
                                 GdkRGBA color)
{
    return gtk_text_buffer_create_tag(self->buffer, name, "underline", kind, "underline-rgba",
                                      &color, NULL);
}

/* The colours read on light and on dark alike. */
static void et_sequence_view_init(EtSequenceView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->buffer = gtk_text_view_get_buffer(self->text);
    self->current = gtk_text_buffer_create_tag(self->buffer, "current", "background", "#1b8553",
                                               "foreground", "white", NULL);
    self->next =
        add_underline(self, "next", PANGO_UNDERLINE_SINGLE, (GdkRGBA){.21F, .52F, .89F, 1});
    self->warning =
        add_underline(self, "warning", PANGO_UNDERLINE_ERROR, (GdkRGBA){.9F, .65F, .04F, 1});
    self->error =
        add_underline(self, "error", PANGO_UNDERLINE_ERROR, (GdkRGBA){.93F, .2F, .23F, 1});
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(self->buffer, &start);
    self->place = gtk_text_buffer_create_mark(self->buffer, NULL, &start, TRUE);
    et_follow(self, self->buffer, "changed", on_buffer_changed);
}

GtkWidget *et_sequence_view_new(EtRun *run)
{
    EtSequenceView *self = g_object_new(ET_TYPE_SEQUENCE_VIEW, NULL);
    self->run = et_run_add_view(run, self, G_CALLBACK(refresh));
    et_completer_attach(GTK_WIDGET(self->text), run->editor, ET_TEXT_SCRIPT, ET_ROOT);
    return GTK_WIDGET(self);
}
