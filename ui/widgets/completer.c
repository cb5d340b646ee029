#include "widgets/completer.h"

#include "widgets/controls.h"

enum {
    MAX_SHOWN = 8
};

typedef struct {
    GtkWidget *text; /* a GtkText or a GtkTextView */
    EtEditor *editor;
    EtTextKind kind;
    EtHandle subject;
    GtkWidget *popover; /* only while it is shown, as a text widget does not expect a child */
    GtkListBox *list;
    GPtrArray *offers;
    int start, cursor; /* the characters that an offer replaces */
    bool detached;
    bool typing; /* the last change came from a key, not from the program */
} Completer;

static Completer *completer_of(GtkWidget *text)
{
    return g_object_get_data(G_OBJECT(text), "et-completer");
}

static char *read_text(Completer *self, int *cursor)
{
    if (GTK_IS_EDITABLE(self->text)) {
        *cursor = gtk_editable_get_position(GTK_EDITABLE(self->text));
        return g_strdup(gtk_editable_get_text(GTK_EDITABLE(self->text)));
    }
    char *text = NULL;
    g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->text)), "text", &text,
                 "cursor-position", cursor, NULL);
    return text;
}

static void replace_word(Completer *self, const char *word)
{
    if (GTK_IS_EDITABLE(self->text)) {
        int position = self->start;
        gtk_editable_delete_text(GTK_EDITABLE(self->text), self->start, self->cursor);
        gtk_editable_insert_text(GTK_EDITABLE(self->text), word, -1, &position);
        gtk_editable_set_position(GTK_EDITABLE(self->text), position);
        return;
    }
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->text));
    GtkTextIter start, end;
    gtk_text_buffer_get_iter_at_offset(buffer, &start, self->start);
    gtk_text_buffer_get_iter_at_offset(buffer, &end, self->cursor);
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, word, -1);
}

static GdkRectangle word_place(Completer *self)
{
    GdkRectangle place = {0, 0, 1, gtk_widget_get_height(self->text)};
    if (GTK_IS_TEXT(self->text)) {
        graphene_rect_t caret;
        gtk_text_compute_cursor_extents(GTK_TEXT(self->text), (gsize)self->start, &caret, NULL);
        place.x = (int)caret.origin.x;
    } else {
        GtkTextView *view = GTK_TEXT_VIEW(self->text);
        GtkTextIter start;
        gtk_text_buffer_get_iter_at_offset(gtk_text_view_get_buffer(view), &start, self->start);
        gtk_text_view_get_iter_location(view, &start, &place);
        gtk_text_view_buffer_to_window_coords(view, GTK_TEXT_WINDOW_WIDGET, place.x, place.y,
                                              &place.x, &place.y);
    }
    place.x = CLAMP(place.x, 0, gtk_widget_get_width(self->text));
    return place;
}

static void update(GtkWidget *text);

static void close_offers(Completer *self)
{
    et_cancel(self->text, update);
    g_clear_pointer(&self->popover, gtk_widget_unparent);
    g_clear_pointer(&self->offers, g_ptr_array_unref);
}

static void accept(Completer *self, int index)
{
    g_autofree char *word = g_strdup(((EtCompletion *)self->offers->pdata[index])->text);
    self->typing = false;
    close_offers(self);
    replace_word(self, word);
}

static void on_row_activated(GtkListBox *list, GtkListBoxRow *row, Completer *self)
{
    accept(self, gtk_list_box_row_get_index(row));
}

static GtkWidget *offer_row(const EtCompletion *offer)
{
    GtkWidget *name = et_label_new(offer->text, NULL);
    g_object_set(name, "hexpand", TRUE, "max-width-chars", 40, NULL);
    GtkWidget *detail = gtk_label_new(offer->detail);
    gtk_widget_add_css_class(detail, "dim-label");
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", et_line_new(18, name, detail, NULL),
                        "focusable", FALSE, NULL);
}

static void show_offers(Completer *self)
{
    self->list = GTK_LIST_BOX(gtk_list_box_new());
    for (guint i = 0; i < self->offers->len; i++)
        gtk_list_box_append(self->list, offer_row(self->offers->pdata[i]));
    g_signal_connect(self->list, "row-activated", G_CALLBACK(on_row_activated), self);
    self->popover = g_object_new(GTK_TYPE_POPOVER, "child", self->list, "autohide", FALSE,
                                 "has-arrow", FALSE, "can-focus", FALSE, "halign", GTK_ALIGN_START,
                                 "position", GTK_POS_BOTTOM, NULL);
    gtk_widget_add_css_class(self->popover, "completions");
    gtk_widget_set_parent(self->popover, self->text);
    GdkRectangle place = word_place(self);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->popover), &place);
    gtk_popover_set_offset(GTK_POPOVER(self->popover), -12, 8);
    gtk_popover_popup(GTK_POPOVER(self->popover));
}

/* Unless asked, it keeps out of the way before a word is begun and once it is whole. */
static bool find_offers(Completer *self, bool asked)
{
    close_offers(self);
    if (self->detached)
        return false;
    g_autofree char *text = read_text(self, &self->cursor);
    int cursor = (int)(g_utf8_offset_to_pointer(text, self->cursor) - text);
    int start = 0;
    g_autoptr(GPtrArray) offers = et_complete(et_editor_document(self->editor), self->subject,
                                              self->kind, text, cursor, &start);
    g_autofree char *typed = g_strndup(text + start, (gsize)(cursor - start));
    if (offers->len == 0 || (!asked && *typed == '\0'))
        return false;
    for (guint i = 0; i < offers->len && !asked; i++)
        if (g_str_equal(((EtCompletion *)offers->pdata[i])->text, typed))
            return false;
    g_ptr_array_set_size(offers, (int)MIN(offers->len, MAX_SHOWN));
    self->start = (int)g_utf8_pointer_to_offset(text, text + start);
    self->offers = g_steal_pointer(&offers);
    return true;
}

static void update(GtkWidget *text)
{
    Completer *self = completer_of(text);
    if (gtk_widget_get_mapped(text) && find_offers(self, false))
        show_offers(self);
}

/* The cursor moves after the text changes, so the offers are found a moment later. */
static void on_changed(GtkWidget *text)
{
    if (completer_of(text)->typing)
        et_after(text, 0, update);
}

static int chosen_index(Completer *self)
{
    GtkListBoxRow *row = self->popover ? gtk_list_box_get_selected_row(self->list) : NULL;
    return row ? gtk_list_box_row_get_index(row) : -1;
}

static void move_choice(Completer *self, int step)
{
    int count = (int)self->offers->len;
    int index = chosen_index(self) < 0 && step < 0 ? count - 1
                                                   : (chosen_index(self) + step + count) % count;
    gtk_list_box_select_row(self->list, gtk_list_box_get_row_at_index(self->list, index));
}

static bool steer(Completer *self, guint key)
{
    int chosen = chosen_index(self);
    bool enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
    if (key == GDK_KEY_Down || key == GDK_KEY_Up)
        move_choice(self, key == GDK_KEY_Down ? 1 : -1);
    else if (key == GDK_KEY_Tab || (enter && chosen >= 0))
        accept(self, MAX(chosen, 0));
    else if (key == GDK_KEY_Escape && chosen >= 0)
        close_offers(self);
    else
        return false;
    return true;
}

static gboolean on_key(GtkWidget *text, guint key, guint code, GdkModifierType modifiers)
{
    Completer *self = completer_of(text);
    bool control = modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK);
    if (key == GDK_KEY_space && control) {
        if (find_offers(self, true))
            show_offers(self);
        return TRUE;
    }
    bool writes =
        !control && (g_unichar_isprint(gdk_keyval_to_unicode(key)) || key == GDK_KEY_BackSpace);
    if (!writes && et_cancel(self->text, update))
        update(self->text);
    if (self->popover && !control && steer(self, key))
        return TRUE;
    self->typing = writes;
    if (!writes && key != GDK_KEY_Shift_L && key != GDK_KEY_Shift_R)
        close_offers(self);
    return FALSE;
}

static void on_left(GtkWidget *text)
{
    completer_of(text)->typing = false;
    close_offers(completer_of(text));
}

static Completer *completer_new(GtkWidget *text, EtEditor *editor)
{
    Completer *self = g_new0(Completer, 1);
    self->text = text;
    self->editor = et_hold(text, editor);
    et_on_key(text, GTK_PHASE_CAPTURE, text, on_key);
    et_on_leave(text, text, on_left);
    g_signal_connect(text, "unmap", G_CALLBACK(on_left), NULL);
    gpointer source = text;
    if (GTK_IS_TEXT_VIEW(text))
        source = gtk_text_view_get_buffer(GTK_TEXT_VIEW(text));
    et_follow(text, source, "changed", on_changed);
    g_object_set_data_full(G_OBJECT(text), "et-completer", self, g_free);
    return self;
}

void et_completer_attach(GtkWidget *field, EtEditor *editor, EtTextKind kind, EtHandle subject)
{
    while (GTK_IS_EDITABLE(field) && gtk_editable_get_delegate(GTK_EDITABLE(field)))
        field = GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(field)));
    Completer *self = completer_of(field) ? completer_of(field) : completer_new(field, editor);
    self->kind = kind;
    self->subject = subject;
    self->detached = false;
}

void et_completer_detach(GtkWidget *text_view)
{
    if (completer_of(text_view))
        completer_of(text_view)->detached = true;
}
