#include "drawing.h"

#include "editing/structure/structure.h"

EtPoint draw_point_in(EtWindow *window, const char *state, double across, double down)
{
    EtRect box = gui_box(window, gui_state(window, state));
    return (EtPoint){box.x + box.width * across, box.y + box.height * down};
}

EtPoint draw_name_of(EtWindow *window, const char *state)
{
    EtHandle handle = gui_state(window, state);
    EtRect box = gui_box(window, handle);
    return (EtPoint){box.x + (et_has_children(gui_document(window), handle) ? 24 : box.width / 2),
                     box.y + 14};
}

void draw_text(const char *text)
{
    gui_type(text);
    gui_key("Return");
}

void draw_state(EtWindow *window, EtPoint place, const char *name)
{
    gui_double_click_at(et_window_canvas(window), place);
    draw_text(name);
}

void draw_arrow(EtWindow *window, EtPoint from, EtPoint to, const char *label)
{
    gui_drag(et_window_canvas(window), from, to);
    draw_text(label);
}

void draw_menu(EtWindow *window, EtPoint place, const char *path)
{
    gui_click_at(et_window_canvas(window), place, GDK_BUTTON_SECONDARY);
    GtkWidget *menu = gui_find_type(et_window_canvas(window), GTK_TYPE_POPOVER_MENU);
    g_auto(GStrv) items = g_strsplit(path, " > ", -1);
    for (int i = 0; items[i]; i++)
        gui_press(menu, items[i]);
    gui_wait(!gtk_widget_get_mapped(menu));
}

EtPoint draw_latest_label(EtWindow *window)
{
    EtInts transitions = et_document_all(gui_document(window), ET_KIND_TRANSITION);
    return et_rect_centre(gui_box(window, transitions.at[transitions.n - 1]));
}
