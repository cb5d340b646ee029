/* The Tape mode, and its panel: a word as a tape with a head. While it is active, the canvas shows
 * where the head has got to. */

#include "model/outputs.h"
#include "modes/mode.h"
#include "modes/tape/word-runner.h"
#include "modes/tape/word-table.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

enum {
    PAGE = 24, /* cells shown at once */
    PLAY_MS = 600,
    MOST_NAMED = 40,
};

G_DECLARE_FINAL_TYPE(EtTapePanel, et_tape_panel, ET, TAPE_PANEL, GtkBox)

struct _EtTapePanel {
    GtkBox parent_instance;
    GtkEditable *word;
    GtkGrid *cells;
    GtkLabel *verdict, *detail;
    EtEditor *editor;
    EtCanvas *canvas; /* the window's, which outlives the mode */
    bool active;
    EtWordRunner runner;
    EtTape *tape; /* NULL while the machine cannot run */
    int position; /* symbols read */
};

G_DEFINE_FINAL_TYPE(EtTapePanel, et_tape_panel, GTK_TYPE_BOX)

static int length_of(const EtTapePanel *self)
{
    return self->tape ? (int)self->tape->cells->len - 1 : 0;
}

static void show(EtTapePanel *self);
static void play_on(EtTapePanel *self);

static void go_to(EtTapePanel *self, int position)
{
    et_cancel(self, play_on);
    self->position = CLAMP(position, 0, length_of(self));
    show(self);
}

static void on_cell_clicked(EtTapePanel *self, GObject *button)
{
    go_to(self, GPOINTER_TO_INT(g_object_get_data(button, "position")));
}

static void add_cell(EtTapePanel *self, int position)
{
    const EtCell *cell = et_tape_cell(self->tape, (guint)position);
    GtkWidget *button = gtk_button_new_with_label(cell->symbol ? cell->symbol : "▸");
    gtk_widget_set_focus_on_click(button, FALSE);
    et_set_css_class(button, "read", position < self->position);
    et_set_css_class(button, "head", position == self->position);
    et_set_css_class(button, "unknown", !cell->is_known);
    gtk_widget_set_tooltip_text(button, cell->is_known ? NULL : _("This is not in the alphabet"));
    g_object_set_data(G_OBJECT(button), "position", GINT_TO_POINTER(position));
    et_follow(self, button, "clicked", on_cell_clicked);
    gtk_grid_attach(self->cells, button, position + 1, 0, 1, 1);
    if (!self->tape->output)
        return;
    GtkWidget *written = gtk_label_new(position <= self->position ? cell->output : NULL);
    gtk_widget_add_css_class(written, "written");
    gtk_grid_attach(self->cells, written, position + 1, 1, 1, 1);
}

static void add_caption(EtTapePanel *self, const char *text, int column, int row)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "margin-end", 8, NULL);
    gtk_widget_add_css_class(label, "dim-label");
    gtk_grid_attach(self->cells, label, column, row, 1, 1);
}

static void show_cells(EtTapePanel *self)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self->cells)));)
        gtk_grid_remove(self->cells, child);
    if (!self->tape)
        return;
    int first = CLAMP(self->position - PAGE / 2, 0, MAX(length_of(self) - PAGE, 0));
    int last = MIN(first + PAGE, length_of(self));
    add_caption(self, first > 0 ? _("Input …") : _("Input"), first, 0);
    if (self->tape->output)
        add_caption(self, _("Output"), first, 1);
    for (int position = first; position <= last; position++)
        add_cell(self, position);
    if (last < length_of(self))
        add_caption(self, " …", last + 2, 0);
}

static const char *title_of(EtTapePanel *self, EtHandle handle)
{
    const EtState *state = et_document_state(et_editor_document(self->editor), handle);
    return state ? et_state_title(state) : "";
}

static char *describe_path(EtTapePanel *self)
{
    EtInts path = self->tape->path;
    GString *text = g_string_new(title_of(self, path.at[0]));
    for (int i = 1; i < path.n; i += 2) {
        const char *symbol = self->tape->path_symbols->pdata[i / 2];
        g_string_append_printf(text, " –%s→ %s", symbol ? symbol : ET_EPSILON_SIGN,
                               title_of(self, path.at[i + 1]));
    }
    return g_string_free(text, FALSE);
}

static char *describe_active(EtTapePanel *self, EtInts active)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i < MIN(active.n, MOST_NAMED); i++)
        g_string_append_printf(names, i > 0 ? ", %s" : "%s", title_of(self, active.at[i]));
    g_string_append(names, active.n > MOST_NAMED ? "…" : "");
    return active.n > 0 ? g_strdup_printf(_("Active: %s"), names->str)
                        : g_strdup(_("No state is active"));
}

static char *describe_verdict(EtTapePanel *self)
{
    if (!self->tape)
        return g_strdup(_("Words run once the machine has no errors"));
    if (self->position < length_of(self))
        return g_strdup_printf(_("Read %d of %d"), self->position, length_of(self));
    if (self->tape->output)
        return g_strdup_printf(_("Output: %s"),
                               *self->tape->output ? self->tape->output : ET_EPSILON_SIGN);
    return g_strdup(self->tape->accepted ? _("Accepted") : _("Rejected"));
}

static void show(EtTapePanel *self)
{
    const EtCell *cell =
        self->tape ? et_tape_cell(self->tape, (guint)self->position) : &(EtCell){0};
    bool is_judged = self->tape && !self->tape->output && self->position == length_of(self);
    bool shows_path = is_judged && self->tape->accepted;
    EtInts path = shows_path ? self->tape->path : (EtInts){0};
    g_autofree char *verdict = describe_verdict(self);
    g_autofree char *detail =
        shows_path ? describe_path(self) : describe_active(self, cell->active);
    show_cells(self);
    gtk_label_set_text(self->verdict, verdict);
    gtk_label_set_text(self->detail, self->tape ? detail : "");
    et_set_css_class(GTK_WIDGET(self->verdict), "success", shows_path);
    et_set_css_class(GTK_WIDGET(self->verdict), "error", is_judged && !shows_path);
    et_canvas_set_mark(self->canvas, ET_MARK_ACTIVE, cell->active);
    et_canvas_set_mark(self->canvas, ET_MARK_TAKEN, shows_path ? (EtInts){0} : cell->taken);
    et_canvas_set_mark(self->canvas, ET_MARK_COVERED, path);
}

static void run_word(EtTapePanel *self, int position)
{
    g_clear_pointer(&self->tape, et_tape_free);
    if (self->active)
        self->tape = et_word_runner_run(&self->runner, gtk_editable_get_text(self->word));
    go_to(self, position);
}

static void on_word_changed(EtTapePanel *self)
{
    if (self->active)
        run_word(self, G_MAXINT);
}

static void on_checked(EtTapePanel *self)
{
    if (!self->active)
        return;
    int position = self->position < length_of(self) ? self->position : G_MAXINT;
    et_word_runner_clear(&self->runner);
    self->runner = et_word_runner_new(self->editor);
    run_word(self, position);
}

static void play_on(EtTapePanel *self)
{
    go_to(self, self->position + 1);
    if (self->position < length_of(self))
        et_after(self, PLAY_MS, play_on);
}

static void play(EtTapePanel *self)
{
    bool was_playing = et_is_pending(self, play_on);
    go_to(self, self->position < length_of(self) ? self->position : 0);
    if (!was_playing)
        et_after(self, PLAY_MS, play_on);
}

static void move_head(EtTapePanel *self, GVariant *cells)
{
    go_to(self, self->position + MIN(g_variant_get_int32(cells), length_of(self)));
}

static gboolean on_key(EtTapePanel *self, guint key, guint code, GdkModifierType modifiers)
{
    bool is_back = key == GDK_KEY_Up || (key == GDK_KEY_F8 && modifiers & GDK_SHIFT_MASK);
    if (!is_back && key != GDK_KEY_Down && key != GDK_KEY_F8)
        return FALSE;
    go_to(self, self->position + (is_back ? -1 : 1));
    return TRUE;
}

/* For an automaton, the tape is the way to simulate. */
static const char *title(gpointer self, const EtDocument *document)
{
    if (et_traits(document)->reads_words)
        return _("Simulate");
    return et_is_transducer(document) ? _("Tape") : NULL;
}

static void set_active(gpointer data, bool active)
{
    EtTapePanel *self = data;
    self->active = active;
    if (active) {
        on_checked(self);
        gtk_widget_grab_focus(GTK_WIDGET(self->word));
    } else {
        run_word(self, 0);
    }
}

static void et_tape_panel_class_init(EtTapePanelClass *panel_class)
{
    GtkWidgetClass *class = et_use_template(panel_class, "modes/tape/tape-panel.ui");
    gtk_widget_class_bind_template_child(class, EtTapePanel, word);
    gtk_widget_class_bind_template_child(class, EtTapePanel, cells);
    gtk_widget_class_bind_template_child(class, EtTapePanel, verdict);
    gtk_widget_class_bind_template_child(class, EtTapePanel, detail);
    gtk_widget_class_bind_template_callback(class, on_word_changed);
    gtk_widget_class_bind_template_callback(class, play);
}

static void et_tape_panel_init(EtTapePanel *self)
{
    et_own_member(self, tape, et_tape_free);
    et_own(self, &self->runner, (GDestroyNotify)et_word_runner_clear);
    gtk_widget_init_template(GTK_WIDGET(self));
    et_set_accessible_name(self->word, _("Word"));
    et_add_action(et_action_group_new(self, "tape"), "move", "i", self, move_head);
    et_on_key(GTK_WIDGET(self->word), GTK_PHASE_CAPTURE, self, on_key);
}

EtWindowMode et_tape_mode(const EtModeHost *host)
{
    EtTapePanel *self = g_object_new(et_tape_panel_get_type(), NULL);
    GtkWidget *table = et_word_table_new(host->editor);
    self->editor = et_hold(self, host->editor);
    self->canvas = host->canvas;
    et_follow(self, self->editor, "checked", on_checked);
    et_follow(self->word, table, "chosen", gtk_editable_set_text);
    return (EtWindowMode){"tape", table,      GTK_WIDGET(self),  self,
                          title,  set_active, .needs_room = true};
}
