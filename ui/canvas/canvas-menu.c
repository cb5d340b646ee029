/* The context menu, whose items are in menus.ui. It never opens while a button is down, as GTK
 * warns of a release on a widget that did not get the press. */

#include "canvas/canvas-private.h"

#include <glib/gi18n.h>

static const char *menu_for(const EtDocument *document, EtHandle subject)
{
    if (et_document_transition(document, subject))
        return "transition_menu";
    if (et_document_note(document, subject))
        return "note_menu";
    if (subject == ET_ROOT || !et_document_state(document, subject))
        return "space_menu";
    return et_traits(document)->reads_words ? "automaton_state_menu" : "state_menu";
}

static void pop_up(EtCanvas *self, EtPoint pixel)
{
    GObject *model = gtk_builder_get_object(
        self->menus, menu_for(et_canvas_document(self), et_canvas_subject(self)));
    /* A popover that is given another model keeps the pages of the old one's submenus. */
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    self->menu = gtk_popover_menu_new_from_model(G_MENU_MODEL(model));
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
    gtk_widget_set_halign(self->menu, GTK_ALIGN_START);
    gtk_popover_set_has_arrow(GTK_POPOVER(self->menu), FALSE);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu),
                                &(GdkRectangle){(int)pixel.x, (int)pixel.y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

void et_canvas_open_menu(EtCanvas *self, EtPoint pixel)
{
    self->spot = et_viewport_to_diagram(&self->view, pixel);
    self->has_spot = true;
    g_auto(EtInts) selection = et_ints_copy(et_editor_selection(self->editor));
    EtHit hit = et_tools_hit(self->tools, (EtPointer){self->spot, self->view.zoom});
    /* The menu is about the record chosen last. */
    if (et_ints_has(selection, hit.handle))
        et_ints_remove_at(&selection, et_ints_find(selection, hit.handle));
    else
        et_ints_clear(&selection);
    et_ints_add(&selection, hit.handle);
    et_editor_select(self->editor, selection);
    pop_up(self, pixel);
}

static bool is_button_down(GtkWidget *widget)
{
    GdkSeat *seat = gdk_display_get_default_seat(gtk_widget_get_display(widget));
    GdkDevice *pointer = seat ? gdk_seat_get_pointer(seat) : NULL;
    GdkModifierType held = 0;
    if (pointer)
        gdk_surface_get_device_position(gtk_native_get_surface(gtk_widget_get_native(widget)),
                                        pointer, NULL, NULL, &held);
    return held & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK);
}

void et_canvas_open_menu_on_selection(EtCanvas *self)
{
    if (is_button_down(self->area))
        return;
    EtRect box = {0, 0, self->view.width, self->view.height};
    et_canvas_reveal(self, et_canvas_subject(self));
    if (et_canvas_subject(self) > ET_ROOT)
        et_canvas_locate(self, et_canvas_subject(self), &box);
    EtPoint centre = et_rect_centre(box);
    pop_up(self,
           (EtPoint){CLAMP(centre.x, 0, self->view.width), CLAMP(centre.y, 0, self->view.height)});
}

static void append_items(EtCanvas *self, const char *menu, const char *section)
{
    GMenuModel *items = G_MENU_MODEL(gtk_builder_get_object(self->menus, section));
    for (int i = 0; i < g_menu_model_get_n_items(items); i++) {
        g_autoptr(GMenuItem) item = g_menu_item_new_from_model(items, i);
        g_menu_append_item(G_MENU(gtk_builder_get_object(self->menus, menu)), item);
    }
}

void et_canvas_init_menu(EtCanvas *self)
{
    self->menus = gtk_builder_new_from_resource(ET_RESOURCES "/canvas/menus.ui");
    append_items(self, "state_menu", "state_section");
    append_items(self, "state_menu", "box_section");
    append_items(self, "automaton_state_menu", "state_section");
    append_items(self, "automaton_state_menu", "box_section");
    append_items(self, "note_menu", "box_section");
    GMenu *colors = G_MENU(gtk_builder_get_object(self->menus, "colors"));
    for (int i = 0; et_color_names[i]; i++) {
        g_autofree char *title = et_capitalised(_(et_color_names[i]));
        g_autoptr(GMenuItem) item = g_menu_item_new(title, NULL);
        g_menu_item_set_action_and_target(item, "canvas.color", "s", et_color_names[i]);
        g_menu_append_item(colors, item);
    }
}
