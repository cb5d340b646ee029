#include "panels/form.h"

#include "diagram/paint/paint.h"
#include "editing/commands/field-text.h"
#include "editing/structure/structure.h"
#include "panels/titles.h"
#include "widgets/controls.h"
#include "widgets/picker.h"
#include "widgets/text-field.h"

#include <glib/gi18n-lib.h>

enum {
    MAX_LINKS = 30,
    SWATCH_SIZE = 16,
    HEADING_HEIGHT = 34,
};

typedef struct Control Control;
struct Control {
    EtForm *form;
    GtkWidget *widget;
    void (*update)(Control *control);
    const char *key;
    GPtrArray *words; /* of a choice */
    EtFormEdit edit;  /* of a button */
    int argument;
    EtFormList list; /* of links */
    char *shown;
};

struct _EtForm {
    GtkBox parent_instance;
    EtEditor *editor;
    EtHandle subject;
    GPtrArray *controls;
    EtFormRows *rows; /* NULL without a heading */
    GtkWidget *row, *first, *problems;
    bool under_more, updating;
};

G_DEFINE_FINAL_TYPE(EtForm, et_form, GTK_TYPE_BOX)

static const EtDocument *document_of(EtForm *self)
{
    return et_editor_document(self->editor);
}

static void control_free(gpointer data)
{
    Control *control = data;
    g_clear_pointer(&control->words, g_ptr_array_unref);
    g_free(control->shown);
    g_free(control);
}

static Control *control_new(EtForm *self, GtkWidget *widget, const char *key,
                            void (*update)(Control *control))
{
    Control *control = g_new(Control, 1);
    if (key)
        gtk_widget_set_name(widget, key);
    *control = (Control){self, widget, update, gtk_widget_get_name(widget)};
    g_ptr_array_add(self->controls, control);
    return control;
}

static char *value_of(const Control *control)
{
    return et_field_text_get(document_of(control->form), control->form->subject, control->key);
}

static void set_value(Control *control, const char *text)
{
    EtForm *self = control->form;
    if (self->updating)
        return;
    et_field_text_set(et_editor_begin(self->editor), self->subject, control->key, text, NULL);
    et_editor_commit(self->editor);
}

static void place(EtForm *self, GtkWidget *content, GtkWidget *field)
{
    if (self->row || !self->rows)
        gtk_box_append(GTK_BOX(self->row ? self->row : GTK_WIDGET(self)), content);
    else
        et_form_rows_add(self->rows, content, field, self->under_more);
}

static void add_titled(EtForm *self, const char *title, GtkWidget *button, GtkWidget *control)
{
    GtkWidget *field = ET_IS_TEXT_FIELD(control) ? control : NULL;
    if (field && !button && !self->row)
        button = title ? gtk_image_new_from_icon_name("document-edit-symbolic") : NULL;
    place(self, et_titled_new(title, button, control), field);
    if (!self->first && !self->under_more)
        self->first = field;
}

void et_form_put_under_more(EtForm *self, bool under_more)
{
    self->under_more = under_more;
}

void et_form_add(EtForm *self, const char *title, GtkWidget *control)
{
    add_titled(self, title, NULL, control);
}

void et_form_begin_row(EtForm *self)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    place(self, row, NULL);
    self->row = row;
}

void et_form_end_row(EtForm *self)
{
    self->row = NULL;
}

/* Text */

static void make_picker(GtkMenuButton *button, gpointer data)
{
    Control *control = data;
    EtForm *self = control->form;
    et_text_field_commit(ET_TEXT_FIELD(control->widget));
    if (!gtk_menu_button_get_popover(button))
        gtk_menu_button_set_popover(
            button, g_object_new(GTK_TYPE_POPOVER, "child",
                                 et_picker_new(self->editor, self->subject, control->key), NULL));
}

void et_form_add_text(EtForm *self, const char *key, const char *title, const char *hint)
{
    GtkWidget *field =
        et_text_field_new(self->editor, self->subject, key, title ? title : hint, hint);
    Control *control = control_new(self, field, NULL, NULL);
    GtkWidget *button = NULL;
    if (et_picker_serves(self->editor, self->subject, key)) {
        g_autofree char *tip = g_strdup_printf(_("%s: Pick from a List"), title);
        button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "pan-down-symbolic", "has-frame",
                              FALSE, "tooltip-text", tip, NULL);
        gtk_widget_set_focusable(gtk_widget_get_first_child(button), FALSE);
        et_set_accessible_name(button, tip);
        gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_picker, control, NULL);
    }
    add_titled(self, title, button, field);
}

/* Choices and flags */

static void update_choice(Control *control)
{
    g_autofree char *word = value_of(control);
    guint position = GTK_INVALID_LIST_POSITION;
    if (g_ptr_array_find_with_equal_func(control->words, word, g_str_equal, &position))
        g_object_set(control->widget, "selected", position, NULL);
}

static void on_choice(Control *control)
{
    guint position = 0;
    g_object_get(control->widget, "selected", &position, NULL);
    if (position < control->words->len)
        set_value(control, control->words->pdata[position]);
}

void et_form_add_choice(EtForm *self, const char *key, const char *title, const char *const *words,
                        guint allowed)
{
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);
    GtkWidget *widget = self->row ? gtk_drop_down_new(NULL, NULL)
                                  : g_object_new(ADW_TYPE_COMBO_ROW, "title", title, NULL);
    Control *control = control_new(self, widget, key, update_choice);
    g_autofree char *current = value_of(control);
    control->words = g_ptr_array_new();
    for (guint i = 0; words[i]; i++) {
        if (allowed & 1U << i || g_str_equal(words[i], current)) {
            g_ptr_array_add(control->words, (gpointer)words[i]);
            gtk_string_list_append(titles, et_choice_title(words[i]));
        }
    }
    g_object_set(widget, "model", titles, NULL);
    et_set_accessible_name(widget, title ? title : _("Type"));
    g_signal_connect_swapped(control->widget, "notify::selected", G_CALLBACK(on_choice), control);
    place(self, self->row ? et_titled_new(title, NULL, widget) : widget, NULL);
}

static void update_flag(Control *control)
{
    g_autofree char *value = value_of(control);
    gtk_switch_set_active(GTK_SWITCH(control->widget), *value != '\0');
}

static void on_flag(Control *control)
{
    set_value(control, gtk_switch_get_active(GTK_SWITCH(control->widget)) ? "true" : "");
}

void et_form_add_flag(EtForm *self, const char *key, const char *title)
{
    GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
    g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(on_flag),
                             control_new(self, toggle, key, update_flag));
    GtkWidget *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "activatable-widget", toggle, NULL);
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), toggle);
    place(self, row, NULL);
}

/* Buttons */

static void select_record(EtForm *self, EtHandle handle)
{
    et_editor_select_one(self->editor, handle);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.reveal", "i", handle);
}

static void on_button(Control *control)
{
    EtForm *self = control->form;
    et_text_field_commit_focused(control->widget);
    EtHandle chosen = control->edit(self, et_editor_begin(self->editor), control->argument);
    et_editor_commit(self->editor);
    if (chosen)
        select_record(self, chosen);
}

static Control *bind_button(EtForm *self, GtkWidget *button, EtFormEdit edit, int argument)
{
    Control *control = control_new(self, button, NULL, NULL);
    control->edit = edit;
    control->argument = argument;
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_button), control);
    return control;
}

GtkWidget *et_form_button(EtForm *self, const char *icon, const char *title, EtFormEdit edit,
                          int argument)
{
    return bind_button(self,
                       icon ? et_icon_button_new(icon, title) : gtk_button_new_with_label(title),
                       edit, argument)
        ->widget;
}

static EtHandle shift_order(EtForm *self, EtDocument *document, int steps)
{
    et_shift_order(document, self->subject, steps);
    return ET_NONE;
}

void et_form_add_order_buttons(EtForm *self, const char *title)
{
    et_form_add(self, title,
                et_form_button(self, "go-up-symbolic", _("Try Earlier"), shift_order, -1));
    et_form_add(self, title,
                et_form_button(self, "go-down-symbolic", _("Try Later"), shift_order, 1));
}

/* Colours. A swatch's argument is its place among et_color_names, or -1 for none. */

static const char *color_name(int index)
{
    return index < 0 ? "" : et_color_names[index];
}

static EtHandle color_selection(EtForm *self, EtDocument *document, int index)
{
    ET_EACH (handle, et_editor_selection(self->editor))
        et_field_text_set(document, handle, "color", color_name(index), NULL);
    return ET_NONE;
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer index)
{
    EtColor color = {0.5, 0.5, 0.5, 1};
    bool has_color = et_color_parse(color_name(GPOINTER_TO_INT(index)), &color);
    et_set_color(cr, color);
    cairo_arc(cr, width / 2.0, height / 2.0, SWATCH_SIZE / 2.0 - 1, 0, 2 * G_PI);
    if (has_color)
        cairo_fill_preserve(cr);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static void update_swatch(Control *control)
{
    g_autofree char *color =
        et_field_text_get(document_of(control->form), control->form->subject, "color");
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(control->widget),
                                 control->form->subject &&
                                     g_str_equal(color, color_name(control->argument)));
}

void et_form_add_colors(EtForm *self)
{
    GtkWidget *swatches = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    for (int i = -1; color_name(i); i++) {
        GtkWidget *disc = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE,
                                       "content-height", SWATCH_SIZE + 10, NULL);
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(disc), draw_swatch, GINT_TO_POINTER(i),
                                       NULL);
        g_autofree char *title = et_capitalised(i < 0 ? _("No Colour") : _(color_name(i)));
        GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", disc, "has-frame", FALSE,
                                         "tooltip-text", title, NULL);
        gtk_widget_add_css_class(button, "small");
        et_set_accessible_name(button, title);
        bind_button(self, button, color_selection, i)->update = update_swatch;
        gtk_box_append(GTK_BOX(swatches), button);
    }
    et_form_add(self, _("Colour"), swatches);
}

/* Links */

static void on_link(GtkWidget *button, EtForm *self)
{
    select_record(self, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(button), "handle")));
}

static void on_select_all(Control *control)
{
    g_auto(EtInts) handles = control->list(control->form, document_of(control->form));
    et_editor_select(control->form->editor, handles);
}

static GtkWidget *append_link(GtkWidget *box, const char *text)
{
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", et_label_new(text, NULL),
                                     "has-frame", FALSE, "tooltip-text", text, NULL);
    gtk_widget_add_css_class(button, "link-row");
    gtk_box_append(GTK_BOX(box), button);
    return button;
}

static void update_links(Control *control)
{
    const EtDocument *document = document_of(control->form);
    g_auto(EtInts) handles = control->list(control->form, document);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) shown = g_string_new(NULL);
    g_string_printf(shown, "%d", handles.n);
    for (int i = 0; i < MIN(handles.n, MAX_LINKS); i++) {
        g_ptr_array_add(texts, et_record_summary(document, handles.at[i]));
        g_string_append_printf(shown, "\n%d %s", handles.at[i], (char *)texts->pdata[i]);
    }
    if (g_strcmp0(shown->str, control->shown) == 0)
        return;
    g_free(control->shown);
    control->shown = g_strdup(shown->str);
    et_box_clear(control->widget);
    for (guint i = 0; i < texts->len; i++) {
        GtkWidget *link = append_link(control->widget, texts->pdata[i]);
        g_object_set_data(G_OBJECT(link), "handle", GINT_TO_POINTER(handles.at[i]));
        g_signal_connect(link, "clicked", G_CALLBACK(on_link), control->form);
    }
    g_autofree char *all = g_strdup_printf(_("Select all %d"), handles.n);
    if (handles.n > MAX_LINKS)
        g_signal_connect_swapped(append_link(control->widget, all), "clicked",
                                 G_CALLBACK(on_select_all), control);
    if (handles.n == 0)
        gtk_box_append(GTK_BOX(control->widget), et_label_new(_("None"), NULL));
}

void et_form_add_links(EtForm *self, const char *title, EtFormList list, GtkWidget *add)
{
    Control *control =
        control_new(self, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0), NULL, update_links);
    control->list = list;
    if (!self->under_more)
        et_form_rows_end_group(self->rows);
    add_titled(self, title, add, control->widget);
}

/* The form */

/* A field with a mistake comes out from under More. */
static bool show_at_field(EtForm *self, const EtDiagnostic *problem)
{
    int start = 0, end = 0;
    for (guint i = 0; i < self->controls->len; i++) {
        const Control *control = self->controls->pdata[i];
        if (ET_IS_TEXT_FIELD(control->widget) &&
            et_field_text_locate(document_of(self), self->subject, control->key, problem, &start,
                                 &end)) {
            et_form_rows_uncover(control->widget);
            return true;
        }
    }
    return false;
}

static void update_problems(EtForm *self)
{
    const EtDiagnostics *problems = et_editor_problems(self->editor);
    et_box_clear(self->problems);
    for (guint i = 0; self->rows && self->subject && i < problems->len; i++) {
        const EtDiagnostic *problem = problems->pdata[i];
        if (problem->subject == self->subject && et_problem_is_listed(problem) &&
            !show_at_field(self, problem))
            gtk_box_append(GTK_BOX(self->problems), et_problem_label_new(problem));
    }
    gtk_widget_set_visible(self->problems, gtk_widget_get_first_child(self->problems) != NULL);
}

void et_form_update(EtForm *self)
{
    self->updating = true;
    for (guint i = 0; i < self->controls->len; i++) {
        Control *control = self->controls->pdata[i];
        if (control->update)
            control->update(control);
    }
    self->updating = false;
    update_problems(self);
}

void et_form_focus_first(EtForm *self)
{
    if (self->first)
        gtk_widget_grab_focus(self->first);
    else
        gtk_widget_child_focus(GTK_WIDGET(self), GTK_DIR_TAB_FORWARD);
}

static void et_form_dispose(GObject *object)
{
    /* A drop-down loses its choice as it is taken apart. */
    ET_FORM(object)->updating = true;
    G_OBJECT_CLASS(et_form_parent_class)->dispose(object);
}

static void et_form_class_init(EtFormClass *class)
{
    G_OBJECT_CLASS(class)->dispose = et_form_dispose;
}

static void et_form_init(EtForm *self)
{
    self->controls = et_own(self, g_ptr_array_new_with_free_func(control_free),
                            (GDestroyNotify)g_ptr_array_unref);
    self->problems = gtk_box_new(GTK_ORIENTATION_VERTICAL, 3);
    gtk_widget_add_css_class(GTK_WIDGET(self), "form");
}

EtForm *et_form_new(EtEditor *editor, EtHandle subject, const char *heading)
{
    EtForm *self = g_object_new(ET_TYPE_FORM, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 5,
                                "hexpand", FALSE, NULL);
    self->editor = et_hold(self, editor);
    self->subject = subject;
    gtk_box_append(GTK_BOX(self), self->problems);
    if (heading) {
        GtkWidget *label = et_label_new(heading, "title-4");
        g_object_set(label, "hexpand", TRUE, "height-request", HEADING_HEIGHT, NULL);
        gtk_box_prepend(GTK_BOX(self), et_line_new(0, label, NULL));
        self->rows = g_object_new(ET_TYPE_FORM_ROWS, NULL);
        gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->rows));
    }
    return self;
}

void et_form_add_to_heading(EtForm *self, GtkWidget *button)
{
    gtk_box_append(GTK_BOX(gtk_widget_get_first_child(GTK_WIDGET(self))), button);
}

EtFormRows *et_form_rows(EtForm *self)
{
    return self->rows;
}

EtEditor *et_form_editor(EtForm *self)
{
    return self->editor;
}

EtHandle et_form_subject(EtForm *self)
{
    return self->subject;
}
