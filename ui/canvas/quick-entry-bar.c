#include "canvas/quick-entry-bar.h"

#include "base/text.h"
#include "editing/commands/commands.h"
#include "editing/commands/quick-entry.h"
#include "editing/names/declare.h"
#include "editing/names/examples.h"
#include "editing/structure/placement.h"
#include "widgets/completer.h"
#include "widgets/controls.h"

#include <glib/gi18n.h>
#include <string.h>

enum {
    PREVIEW_DELAY_MS = 200,
    MAX_RECORDS_PREVIEWED = 1500,
    MAX_STATES_LAID_OUT = 40,
};

/* A state that the bar placed. While the bar stays open and all states are such, and unmoved, they
 * may be laid out afresh. */
typedef struct {
    EtHandle handle;
    double x, y;
} Placed;

struct _EtQuickBar {
    GtkBox parent_instance;
    EtEditor *editor;
    GPtrArray *history;
    GArray *placed; /* of Placed */
    guint recalled; /* the position in the history that is shown, or its length */
    bool for_one_line;
    GtkWidget *entry, *status;
};

G_DEFINE_FINAL_TYPE(EtQuickBar, et_quick_bar, GTK_TYPE_BOX)

static const char *typed_text(EtQuickBar *self)
{
    return gtk_editable_get_text(GTK_EDITABLE(self->entry));
}

static void set_text(EtQuickBar *self, const char *text)
{
    gtk_editable_set_text(GTK_EDITABLE(self->entry), text);
    gtk_editable_set_position(GTK_EDITABLE(self->entry), -1);
}

static void set_status(EtQuickBar *self, const char *text, bool is_mistake)
{
    gtk_label_set_text(GTK_LABEL(self->status), text);
    gtk_widget_set_css_classes(
        self->status, (const char *[]){"caption", is_mistake ? "error" : "dim-label", NULL});
}

static EtHandle context_of(EtQuickBar *self)
{
    EtInts selection = et_editor_selection(self->editor);
    return et_quick_context(et_editor_document(self->editor),
                            selection.n > 0 ? selection.at[selection.n - 1] : ET_NONE);
}

static void preview(EtQuickBar *self)
{
    const EtDocument *document = et_editor_document(self->editor);
    if (et_text_is_blank(typed_text(self)) ||
        et_document_handle_limit(document) > MAX_RECORDS_PREVIEWED) {
        set_status(self,
                   _("Enter adds the line, Ctrl+Enter also declares its new names, Escape closes"),
                   false);
        return;
    }
    bool is_mistake = false;
    g_autofree char *status = et_quick_preview(document, typed_text(self), context_of(self),
                                               et_editor_opened(self->editor), &is_mistake);
    g_autofree char *sentence = et_capitalised(status);
    set_status(self, sentence, is_mistake);
}

static void on_changed(EtQuickBar *self)
{
    gtk_widget_remove_css_class(self->entry, "error");
    et_after(self, PREVIEW_DELAY_MS, preview);
}

static void close_bar(EtQuickBar *self)
{
    if (self->for_one_line)
        set_text(self, "");
    g_array_set_size(self->placed, 0);
    g_signal_emit_by_name(self, "closed");
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static void refuse(EtQuickBar *self, const char *text, const EtDiagnostic *mistake)
{
    et_cancel(self, preview);
    g_autofree char *message = et_capitalised(mistake->message);
    set_status(self, message, true);
    gtk_widget_add_css_class(self->entry, "error");
    gtk_editable_set_position(GTK_EDITABLE(self->entry), (int)g_utf8_strlen(text, mistake->start));
}

static EtInts unmoved_states(EtQuickBar *self)
{
    EtInts states = {0};
    for (guint i = 0; i < self->placed->len; i++) {
        Placed placed = g_array_index(self->placed, Placed, i);
        const EtState *state = et_document_state(et_editor_document(self->editor), placed.handle);
        if (state && state->x == placed.x && state->y == placed.y)
            et_ints_add_once(&states, placed.handle);
    }
    return states;
}

/* Gives the states that are the bar's own. */
static EtInts keep_tidy(EtQuickBar *self, EtDocument *document, EtHandle first_new)
{
    EtInts states = unmoved_states(self);
    ET_EACH (state, et_document_all(document, ET_KIND_STATE))
        if (state >= first_new)
            et_ints_add(&states, state);
    if (states.n == et_document_all(document, ET_KIND_STATE).n && states.n <= MAX_STATES_LAID_OUT)
        et_lay_out_if_cramped(document);
    return states;
}

static void note_places(EtQuickBar *self, EtInts states)
{
    g_array_set_size(self->placed, 0);
    ET_EACH (handle, states) {
        const EtState *state = et_document_state(et_editor_document(self->editor), handle);
        Placed placed = {handle, state->x, state->y};
        g_array_append_val(self->placed, placed);
    }
}

static void apply(EtQuickBar *self, bool declares)
{
    g_autofree char *text = g_strdup(typed_text(self));
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_auto(EtInts) subjects = {0};
    EtHandle context = context_of(self);
    EtDocument *document = et_editor_begin(self->editor);
    EtHandle first_new = et_document_handle_limit(document);
    if (!et_quick_entry(document, text, context, et_editor_opened(self->editor), &subjects,
                        problems)) {
        et_editor_cancel(self->editor);
        refuse(self, text, et_diagnostics_first_error(problems));
        return;
    }
    g_auto(EtInts) own = keep_tidy(self, document, first_new);
    if (declares)
        et_declare_undeclared(document, subjects.n == 1 ? subjects.at[0] : ET_NONE);
    et_editor_commit(self->editor);
    note_places(self, own);
    if (subjects.n > 0)
        et_editor_select(self->editor, subjects);
    if (!et_text_is_blank(text))
        g_ptr_array_add(self->history, g_steal_pointer(&text));
    self->recalled = self->history->len;
    set_text(self, "");
    g_signal_emit_by_name(self, "applied");
    if (self->for_one_line)
        close_bar(self);
}

static void on_activate(EtQuickBar *self)
{
    apply(self, false);
}

/* A line half typed is not thrown away by a stray arrow key. */
static void recall(EtQuickBar *self, int step)
{
    guint wanted = self->recalled + (guint)step;
    const char *shown =
        self->recalled < self->history->len ? self->history->pdata[self->recalled] : "";
    if (wanted > self->history->len || (*typed_text(self) && !g_str_equal(shown, typed_text(self))))
        return;
    self->recalled = wanted;
    set_text(self, wanted < self->history->len ? self->history->pdata[wanted] : "");
}

static gboolean on_key(EtQuickBar *self, guint key, guint code, GdkModifierType modifiers)
{
    bool control = (modifiers & GDK_CONTROL_MASK) != 0;
    if (key == GDK_KEY_Escape)
        close_bar(self);
    else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
        recall(self, key == GDK_KEY_Up ? -1 : 1);
    else if (control && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))
        apply(self, true);
    else if (control && gdk_keyval_to_lower(key) == GDK_KEY_l)
        gtk_widget_activate_action(GTK_WIDGET(self), "canvas.arrange", NULL);
    else
        return FALSE;
    return TRUE;
}

void et_quick_bar_set_editor(EtQuickBar *self, EtEditor *editor)
{
    self->editor = et_hold(self, editor);
    et_completer_attach(self->entry, editor, ET_TEXT_QUICK_ENTRY, ET_NONE);
}

void et_quick_bar_open(EtQuickBar *self, const char *text)
{
    self->for_one_line = text && !gtk_widget_get_visible(GTK_WIDGET(self));
    if (text)
        set_text(self, text);
    g_autofree char *example = et_example(et_editor_document(self->editor), ET_EXAMPLE_QUICK_ENTRY);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->entry), example);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->entry));
    et_cancel(self, preview);
    preview(self);
}

static void et_quick_bar_class_init(EtQuickBarClass *klass)
{
    GtkWidgetClass *widget_class = et_use_template(klass, "canvas/quick-entry-bar.ui");
    et_signal_new(klass, "applied", G_TYPE_NONE);
    et_signal_new(klass, "closed", G_TYPE_NONE);
    gtk_widget_class_bind_template_child(widget_class, EtQuickBar, entry);
    gtk_widget_class_bind_template_child(widget_class, EtQuickBar, status);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, close_bar);
}

static void et_quick_bar_init(EtQuickBar *self)
{
    self->history =
        et_own(self, g_ptr_array_new_with_free_func(g_free), (GDestroyNotify)g_ptr_array_unref);
    self->placed =
        et_own(self, g_array_new(FALSE, FALSE, sizeof(Placed)), (GDestroyNotify)g_array_unref);
    gtk_widget_init_template(GTK_WIDGET(self));
}
