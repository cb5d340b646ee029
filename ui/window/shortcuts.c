#include "window/shortcuts.h"

#include "canvas/canvas.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

/* Rows without an action are bound elsewhere. Rows without a title are listed by the canvas. */
static const EtCanvasShortcut window_shortcuts[] = {
    {"win.new", "<Control>n", N_("Files"), N_("New machine")},
    {"win.open", "<Control>o", N_("Files"), N_("Open")},
    {"win.save", "<Control>s", N_("Files"), N_("Save")},
    {"win.save-as", "<Control><Shift>s", N_("Files"), N_("Save as")},
    {"win.export-code('')", "<Control>e", N_("Files"), N_("Export code")},
    {"win.export-again", "<Control><Shift>e", N_("Files"), N_("Export code again")},
    {"window.close", "<Control>w", N_("Files"), N_("Close the window")},
    {NULL, "<Control>q", N_("Files"), N_("Quit")},
    {"win.view::diagram", "<Control>1", N_("Window"), N_("Go to the diagram")},
    {"win.view::table", "<Control>2", N_("Window"), N_("Go to the table")},
    {"win.view::code", "<Control>3", N_("Window"), N_("Go to the code")},
    {"win.find", "<Control>f", N_("Window"), N_("Find in the outline")},
    {"win.inspect('')", "<Alt>Return", N_("Window"), N_("Go to the inspector")},
    {"win.fold::left_button", "F9", N_("Window"), N_("Show or hide the outline")},
    {"win.fold::side_button", "<Control>F9", N_("Window"), N_("Show or hide the side panel")},
    {"win.fold::bottom_button", "<Shift>F9", N_("Window"), N_("Show or hide the bottom panel")},
    {"win.help", "F1", N_("Window"), N_("Help")},
    {"win.shortcuts", "<Control>question", N_("Window"), N_("Keyboard shortcuts")},
    {"win.undo", "<Control>z", N_("Changes"), N_("Undo")},
    {"win.redo", "<Control><Shift>z <Control>y", N_("Changes"), N_("Redo")},
    {"win.declare-all", "<Control><Shift>n", N_("Changes"), N_("Declare all new names")},
    {NULL, "<Control>space", N_("Changes"), N_("List the names that fit here")},
    {NULL, "Tab", N_("Changes"), N_("Take the offered name")},
    {NULL, "<Shift>Return", N_("Changes"), N_("New line in code")},
    {"win.simulate", "F5", N_("Simulating"), N_("Switch between Edit and Simulate")},
    {NULL, "<Control>i", N_("Simulating"), N_("Type inputs")},
    {NULL, "F8", N_("Simulating"), N_("Step forward")},
    {NULL, "<Shift>F8", N_("Simulating"), N_("Step back")},
    {NULL, "F7", N_("Simulating"), N_("Step one transition")},
    {NULL, "<Shift>F7", N_("Simulating"), N_("Back to the start")},
    {NULL, "<Control>F8", N_("Simulating"), N_("Run to the end")},
    {NULL, "F6", N_("Simulating"), N_("Play or pause")},
    {NULL, "<Shift>F6", N_("Simulating"), N_("Run in real time")},
    {NULL, "<Control>b", N_("Simulating"), N_("Toggle a breakpoint")},
    {"watch.choose", "<Control>F5", N_("Simulating"), N_("Watch a running program")},
    {"win.canvas::canvas.quick-entry", "<Control>k"},
    {"win.canvas::canvas.arrange", "<Control>l"},
};

void et_bind_window_shortcuts(GtkWidgetClass *class)
{
    for (gsize i = 0; i < G_N_ELEMENTS(window_shortcuts); i++) {
        const EtCanvasShortcut *row = &window_shortcuts[i];
        g_autofree char *action = NULL;
        g_autoptr(GVariant) target = NULL;
        if (!row->action || !g_action_parse_detailed_name(row->action, &action, &target, NULL))
            continue;
        g_auto(GStrv) keys = g_strsplit(row->keys, " ", -1);
        for (int k = 0; keys[k]; k++) {
            g_autoptr(GtkShortcut) shortcut = gtk_shortcut_new(
                gtk_shortcut_trigger_parse_string(keys[k]), gtk_named_action_new(action));
            gtk_shortcut_set_arguments(shortcut, target);
            gtk_widget_class_add_shortcut(class, shortcut);
        }
    }
}

/* `group` is the one that the row before went in, or NULL. */
static void add_row(AdwPreferencesPage *page, AdwPreferencesGroup **group,
                    const EtCanvasShortcut *shortcut)
{
    if (!shortcut->title || !shortcut->keys)
        return;
    g_autofree char *heading = g_markup_escape_text(_(shortcut->group), -1);
    if (!*group || !g_str_equal(adw_preferences_group_get_title(*group), heading)) {
        *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", heading, NULL);
        adw_preferences_page_add(page, *group);
    }
    AdwActionRow *row =
        g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", _(shortcut->title), NULL);
    adw_action_row_add_suffix(row, g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator",
                                                shortcut->keys, "valign", GTK_ALIGN_CENTER, NULL));
    adw_preferences_group_add(*group, GTK_WIDGET(row));
}

/* GtkShortcutsWindow does not scroll, and would outgrow a small screen. */
void et_show_shortcuts(GtkWindow *parent)
{
    AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    AdwPreferencesGroup *group = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(window_shortcuts); i++)
        add_row(page, &group, &window_shortcuts[i]);
    for (const EtCanvasShortcut *shortcut = et_canvas_shortcuts(); shortcut->action; shortcut++)
        add_row(page, &group, shortcut);
    AdwPreferencesWindow *window = g_object_new(
        ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"), "transient-for", parent,
        "destroy-with-parent", TRUE, "default-width", 600, "default-height", 560, NULL);
    adw_preferences_window_add(window, page);
    gtk_window_present(GTK_WINDOW(window));
}
