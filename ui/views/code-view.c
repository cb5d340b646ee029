#include "views/code-view.h"

#include "automata/chart.h"
#include "codegen/remembered.h"
#include "common/preferences.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>
#include <gtksourceview/gtksource.h>
#include <string.h>

enum {
    /* Above this, colouring the syntax would keep the window busy for seconds. */
    MAX_HIGHLIGHTED_BYTES = 1024 * 1024,
    MAX_LINES_IN_VIEW = 200,
};

typedef struct {
    EtPlan *plan;
    EtDocument *document; /* holds the settings; without a plan, it is an automaton */
    EtCodeOptions options;
    GPtrArray *files;
    EtDiagnostics *problems;
} Job;

struct _EtCodeView {
    GtkBox parent_instance;
    GtkBox *bar;
    GtkDropDown *files;
    GtkStringList *file_names;
    GtkLabel *notice;
    GtkTextView *view;
    GtkTextBuffer *buffer;
    EtCodeChooser *chooser;
    EtEditor *editor;
    GPtrArray *shown; /* of EtSourceFile, or NULL */
    EtCodeOptions shown_options;
    char *text; /* what the buffer holds */
    guint scrolling;
    bool code_stale, selection_stale, listing;
};

G_DEFINE_FINAL_TYPE(EtCodeView, et_code_view, GTK_TYPE_BOX)

static void job_free(gpointer data)
{
    Job *job = data;
    g_clear_pointer(&job->plan, et_plan_unref);
    et_document_free(job->document);
    g_clear_pointer(&job->files, g_ptr_array_unref);
    g_ptr_array_unref(job->problems);
    g_free(job);
}

static const EtSourceFile *shown_file(EtCodeView *self)
{
    guint position = gtk_drop_down_get_selected(self->files);
    return self->shown && position < self->shown->len ? self->shown->pdata[position] : NULL;
}

static void say(EtCodeView *self, const char *notice)
{
    gtk_label_set_text(self->notice, notice);
    gtk_widget_set_visible(GTK_WIDGET(self->notice), notice != NULL);
}

static bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Replacing only what differs keeps the reader's place, and is quick in a long file. */
static void show_text(EtCodeView *self, const char *text)
{
    const char *old = self->text;
    gssize old_length = (gssize)strlen(old), length = (gssize)strlen(text), head = 0, tail = 0;
    while (head < MIN(old_length, length) && old[head] == text[head])
        head++;
    while (head > 0 && continues_character(text[head]))
        head--;
    while (head + tail < MIN(old_length, length) &&
           old[old_length - 1 - tail] == text[length - 1 - tail])
        tail++;
    while (continues_character(text[length - tail]))
        tail--;
    GtkTextIter start, end;
    gtk_source_buffer_set_highlight_syntax(GTK_SOURCE_BUFFER(self->buffer),
                                           length <= MAX_HIGHLIGHTED_BYTES);
    gtk_text_buffer_get_iter_at_offset(self->buffer, &start, (int)g_utf8_strlen(old, head));
    gtk_text_buffer_get_iter_at_offset(self->buffer, &end,
                                       (int)g_utf8_strlen(old, old_length - tail));
    gtk_text_buffer_delete(self->buffer, &start, &end);
    gtk_text_buffer_insert(self->buffer, &start, text + head, (int)(length - tail - head));
    g_free(self->text);
    self->text = g_strdup(text);
}

static GtkTextIter cursor_of(EtCodeView *self)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor,
                                     gtk_text_buffer_get_insert(self->buffer));
    return cursor;
}

/* The view measures a long text in idle time, and may lose its place until it has done. */
static gboolean finish_scrolling(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    EtCodeView *self = ET_CODE_VIEW(widget);
    GtkTextIter cursor = cursor_of(self);
    GdkRectangle visible;
    GtkTextIter top, bottom;
    gtk_text_view_get_visible_rect(self->view, &visible);
    gtk_text_view_get_line_at_y(self->view, &top, visible.y, NULL);
    gtk_text_view_get_line_at_y(self->view, &bottom, visible.y + visible.height, NULL);
    int line = gtk_text_iter_get_line(&cursor);
    bool in_view = line >= gtk_text_iter_get_line(&top) &&
                   line <= gtk_text_iter_get_line(&bottom) &&
                   line - gtk_text_iter_get_line(&top) < MAX_LINES_IN_VIEW;
    /* A line has no height until it is measured, and measuring goes from the top down. */
    int y = 0, height = 0, last_y = 0, last_height = 0;
    gtk_text_buffer_get_end_iter(self->buffer, &bottom);
    gtk_text_view_get_line_yrange(self->view, &bottom, &last_y, &last_height);
    gtk_text_view_get_line_yrange(self->view, &cursor, &y, &height);
    bool measured = height > 0 && last_height > 0 && y >= line * (height * 3 / 4);
    if ((in_view && measured) || !gtk_widget_get_mapped(widget)) {
        self->scrolling = 0;
        return G_SOURCE_REMOVE;
    }
    if (!in_view)
        gtk_text_view_scroll_to_iter(self->view, &cursor, 0, TRUE, 0, 0);
    return G_SOURCE_CONTINUE;
}

static void scroll_to_line(EtCodeView *self, int line)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line(self->buffer, &place, line);
    gtk_text_buffer_place_cursor(self->buffer, &place);
    gtk_text_view_scroll_to_mark(self->view, gtk_text_buffer_get_insert(self->buffer), 0, TRUE, 0,
                                 0.25);
    if (!self->scrolling)
        self->scrolling =
            gtk_widget_add_tick_callback(GTK_WIDGET(self), finish_scrolling, NULL, NULL);
}

/* Shades each line where the selection's code starts. Returns the main one, or -1. */
static int mark_selection(EtCodeView *self)
{
    GtkTextIter start, end;
    et_untag(self->buffer, "selected");
    const EtSourceFile *file = shown_file(self);
    int first = -1;
    for (guint i = 0; file && file->marks && i < file->marks->len; i++) {
        const EtSourceMark *mark = &g_array_index(file->marks, EtSourceMark, i);
        if (!et_editor_is_selected(self->editor, mark->subject))
            continue;
        gtk_text_buffer_get_iter_at_line(self->buffer, &start, mark->line);
        gtk_text_buffer_get_iter_at_line(self->buffer, &end, mark->line + 1);
        gtk_text_buffer_apply_tag_by_name(self->buffer, "selected", &start, &end);
        first = first < 0 ? mark->line : first;
    }
    return first;
}

static void show_file(EtCodeView *self)
{
    show_text(self, shown_file(self) ? shown_file(self)->text : "");
    int line = mark_selection(self);
    if (self->selection_stale && line >= 0)
        scroll_to_line(self, line);
    self->selection_stale = false;
}

static void on_file_chosen(EtCodeView *self)
{
    if (self->listing || !self->shown)
        return;
    show_text(self, "");
    show_file(self);
    scroll_to_line(self, MAX(mark_selection(self), 0));
}

static void list_files(EtCodeView *self)
{
    GPtrArray *files = self->shown;
    guint old_count = g_list_model_get_n_items(G_LIST_MODEL(self->file_names));
    guint position = gtk_drop_down_get_selected(self->files);
    g_autofree const char **names = g_new0(const char *, files->len + 1);
    bool same = old_count == files->len;
    for (guint i = 0; i < files->len; i++) {
        names[i] = ((EtSourceFile *)files->pdata[i])->name;
        same = same && g_str_equal(names[i], gtk_string_list_get_string(self->file_names, i));
    }
    if (same)
        return;
    self->listing = true;
    gtk_string_list_splice(self->file_names, 0, old_count, names);
    gtk_drop_down_set_selected(self->files, position < files->len ? position : 0);
    self->listing = false;
}

static void show_job(EtCodeView *self, Job *job)
{
    bool other_kind = !self->shown || self->shown_options.target != job->options.target ||
                      self->shown_options.style != job->options.style;
    g_clear_pointer(&self->shown, g_ptr_array_unref);
    self->shown = g_steal_pointer(&job->files);
    self->shown_options = job->options;
    gtk_source_buffer_set_language(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_language_manager_get_language(gtk_source_language_manager_get_default(),
                                                 job->options.target->highlighting));
    list_files(self);
    if (other_kind)
        on_file_chosen(self);
    else
        show_file(self);
}

static void generate(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    if (!job->plan)
        job->plan = et_runnable_plan(job->document, job->problems);
    if (job->plan)
        job->files = et_generate(job->plan, &job->options, job->problems);
}

static const char *stale_notice(EtCodeView *self)
{
    return self->shown
               ? _("The machine has errors. This is the code of its last version without any.")
               : _("The code appears here once the machine has no errors.");
}

static void on_generated(EtCodeView *self, Job *job)
{
    const EtDiagnostic *error = et_diagnostics_first_error(job->problems);
    g_autofree char *reason = error ? et_capitalised(error->message) : NULL;
    g_autofree char *notice = g_strjoin("\n", reason, job->plan ? NULL : stale_notice(self), NULL);
    say(self, error ? notice : NULL);
    if (job->files)
        show_job(self, job);
    if (self->code_stale)
        et_refresh_queue(self);
}

static void begin_job(EtCodeView *self)
{
    const EtDocument *document = et_editor_document(self->editor);
    if (et_diagnostics_first_error(et_editor_problems(self->editor))) {
        say(self, stale_notice(self));
        return;
    }
    EtPlan *plan = et_editor_plan(self->editor);
    if (!plan && !et_traits(document)->reads_words)
        return; /* it is still being checked */
    Job *job = g_new(Job, 1);
    *job = (Job){.options = et_code_chooser_get(self->chooser), .problems = et_diagnostics_new()};
    job->document = et_document_snapshot(document);
    EtCodeOptions exported;
    if (et_export_recall(job->document, job->options.target, &exported))
        memcpy(job->options.settings, exported.settings, sizeof exported.settings);
    if (!et_traits(document)->reads_words)
        job->plan = et_plan_ref(plan);
    et_in_background(self, generate, G_CALLBACK(on_generated), job, job_free);
}

static void refresh(EtCodeView *self)
{
    if (self->code_stale && !et_is_pending(self, on_generated)) {
        self->code_stale = false;
        begin_job(self);
    }
    if (!et_is_pending(self, on_generated))
        show_file(self);
}

static void queue_code(EtCodeView *self)
{
    self->code_stale = true;
    et_refresh_queue(self);
}

static void on_selection_changed(EtCodeView *self)
{
    self->selection_stale = true;
    et_refresh_queue(self);
}

static void on_options_changed(EtCodeView *self)
{
    EtCodeOptions options = et_code_chooser_get(self->chooser);
    g_autofree char *text =
        g_strdup_printf("%s %s %u", options.target->name, options.style, options.extras);
    et_preference_set("code", text);
    queue_code(self);
}

static void restore_options(EtCodeView *self)
{
    g_autofree char *text = et_preference("code");
    g_auto(GStrv) words = g_strsplit(text ? text : "", " ", -1);
    if (g_strv_length(words) == 3 && et_target_find(words[0]))
        et_code_chooser_set(self->chooser,
                            (EtCodeOptions){et_target_find(words[0]), words[1],
                                            (EtExtras)g_ascii_strtoull(words[2], NULL, 10)});
}

static void show_as_exported(EtCodeView *self)
{
    EtCodeOptions exported;
    if (et_export_recall(et_editor_document(self->editor), NULL, &exported))
        et_code_chooser_set(self->chooser, exported);
}

static void on_copy(EtCodeView *self)
{
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), self->text);
}

static void follow_style(EtCodeView *self)
{
    bool dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(self->buffer),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   dark ? "Adwaita-dark" : "Adwaita"));
}

static gboolean et_code_view_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(ET_CODE_VIEW(widget)->view));
}

static void et_code_view_class_init(EtCodeViewClass *class)
{
    g_type_ensure(GTK_SOURCE_TYPE_VIEW);
    GtkWidgetClass *widget_class = et_use_template(class, "views/code-view.ui");
    widget_class->grab_focus = et_code_view_grab_focus;
    gtk_widget_class_bind_template_child(widget_class, EtCodeView, bar);
    gtk_widget_class_bind_template_child(widget_class, EtCodeView, files);
    gtk_widget_class_bind_template_child(widget_class, EtCodeView, file_names);
    gtk_widget_class_bind_template_child(widget_class, EtCodeView, notice);
    gtk_widget_class_bind_template_child(widget_class, EtCodeView, view);
    gtk_widget_class_bind_template_callback(widget_class, on_file_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void et_code_view_init(EtCodeView *self)
{
    et_own_member(self, shown, g_ptr_array_unref);
    et_own_member(self, text, g_free);
    gtk_widget_init_template(GTK_WIDGET(self));
    self->text = g_strdup("");
    self->code_stale = true;
    self->buffer = gtk_text_view_get_buffer(self->view);
    gtk_text_buffer_set_enable_undo(self->buffer, FALSE);
    gtk_text_buffer_create_tag(self->buffer, "selected", "paragraph-background",
                               "rgba(53, 132, 228, 0.2)", NULL);
    self->chooser = ET_CODE_CHOOSER(et_code_chooser_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_box_prepend(self->bar, GTK_WIDGET(self->chooser));
    restore_options(self);
    et_refresh_install(self, refresh);
    et_follow(self, self->chooser, "changed", on_options_changed);
    et_follow(self, adw_style_manager_get_default(), "notify::dark", follow_style);
    follow_style(self);
}

GtkWidget *et_code_view_new(EtEditor *editor)
{
    EtCodeView *self = g_object_new(ET_TYPE_CODE_VIEW, NULL);
    self->editor = et_hold(self, editor);
    et_follow(self, editor, "loaded", show_as_exported);
    et_follow(self, editor, "checked", queue_code);
    et_follow(self, editor, "selection-changed", on_selection_changed);
    return GTK_WIDGET(self);
}

EtCodeChooser *et_code_view_chooser(EtCodeView *self)
{
    return self->chooser;
}
