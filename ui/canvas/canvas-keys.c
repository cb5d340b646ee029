#include "canvas/canvas-private.h"

#include <glib/gi18n.h>
#include <string.h>

#define DRAWING N_("Drawing")
#define SELECTING N_("Selecting and Moving")
#define VIEWING N_("Viewing the Diagram")

/* An action that takes a number is given the position of the key in its row. */
static const EtCanvasShortcut shortcuts[] = {
    {"canvas.quick-entry", "<Control>k", DRAWING, N_("Quick entry")},
    {"canvas.new-state", "n", DRAWING, N_("New state")},
    {"canvas.new-child", "<Shift>n", DRAWING, N_("New state inside")},
    {"canvas.new-parent", "p", DRAWING, N_("New parent")},
    {"canvas.new-choice", "d", DRAWING, N_("New choice")},
    {"canvas.new-final", "x", DRAWING, N_("New final state")},
    {"canvas.new-history", "h", DRAWING, N_("New history")},
    {"canvas.connect", "c", DRAWING, N_("New transition from the state")},
    {"canvas.edit", "Return F2", DRAWING, N_("Edit the name or label")},
    {"canvas.edit-code", "e <Shift>e", DRAWING, N_("Edit entry or exit code")},
    {"canvas.new-declaration", "v", DRAWING, N_("New variable")},
    {"canvas.declare", "<Control>Return", DRAWING, N_("Declare the new names")},
    {"canvas.mark-initial", "i", DRAWING, N_("Mark as initial")},
    {"canvas.wrap", "<Control>g", DRAWING, N_("Wrap in a new parent")},
    {"canvas.move-out", "<Control><Shift>g", DRAWING, N_("Move out of the parent")},
    {"canvas.add-region", "r", DRAWING, N_("Add a region")},
    {"canvas.new-note", "m", DRAWING, N_("New note")},
    {"canvas.delete", "Delete BackSpace", DRAWING, N_("Delete")},
    {"canvas.menu", "Menu <Shift>F10", DRAWING, N_("All commands for the selection")},

    {"canvas.go", "Left Right Up Down", SELECTING, N_("Select the next state that way")},
    {"canvas.go-level", "Page_Up Page_Down", SELECTING, N_("Select the parent or a child")},
    {"canvas.go-to-transition", "t <Shift>t", SELECTING,
     N_("Select the next or previous transition")},
    {"canvas.select-all", "<Control>a", SELECTING, N_("Select all")},
    {"canvas.escape", "Escape", SELECTING, N_("Cancel, or select nothing")},
    {"canvas.nudge", "<Shift>Left <Shift>Right <Shift>Up <Shift>Down", SELECTING, N_("Nudge")},
    {"canvas.move-earlier", "<Alt>Up", SELECTING, N_("Raise the priority")},
    {"canvas.move-later", "<Alt>Down", SELECTING, N_("Lower the priority")},
    {"canvas.cut", "<Control>x", SELECTING, N_("Cut")},
    {"canvas.copy", "<Control>c", SELECTING, N_("Copy")},
    {"canvas.paste", "<Control>v", SELECTING, N_("Paste")},
    {"canvas.duplicate", "<Control>d", SELECTING, N_("Duplicate")},
    {"canvas.arrange", "<Control>l", SELECTING, N_("Arrange")},

    {"canvas.zoom-in", "<Control>plus <Control>equal", VIEWING, N_("Zoom in")},
    {"canvas.zoom-out", "<Control>minus", VIEWING, N_("Zoom out")},
    {"canvas.zoom-reset", "<Control>0", VIEWING, N_("Actual size")},
    {"canvas.zoom-fit", "f", VIEWING, N_("Zoom to fit")},
    {"canvas.zoom-selection", "<Shift>f", VIEWING, N_("Zoom to the selection")},
    {"canvas.pan", "<Control>Left <Control>Right <Control>Up <Control>Down", VIEWING, N_("Scroll")},
    {"canvas.toggle-collapsed", "o", VIEWING, N_("Collapse or expand")},
    {"canvas.open", "z", VIEWING, N_("Open the parent to fill the diagram")},
    {"canvas.go-out", "<Shift>z", VIEWING, N_("Go back out of the parent")},
    {"canvas.follow", "a", VIEWING, N_("Follow the active state in and out")},
    {NULL},
};

/* The keypad's twins of some keys, which are not worth showing. */
static const EtCanvasShortcut keypad[] = {
    {"canvas.edit", "KP_Enter"},
    {"canvas.delete", "KP_Delete"},
    {"canvas.zoom-in", "<Control>KP_Add"},
    {"canvas.zoom-out", "<Control>KP_Subtract"},
    {"canvas.zoom-reset", "<Control>KP_0"},
    {NULL},
};

const EtCanvasShortcut *et_canvas_shortcuts(void)
{
    return shortcuts;
}

static void add_row(EtCanvas *self, GtkShortcutController *controller, const EtCanvasShortcut *row)
{
    bool numbered = g_action_group_get_action_parameter_type(G_ACTION_GROUP(self->actions),
                                                             strchr(row->action, '.') + 1) != NULL;
    g_auto(GStrv) keys = g_strsplit(row->keys, " ", -1);
    for (int i = 0; keys[i]; i++) {
        GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i]),
                                                 gtk_named_action_new(row->action));
        if (numbered)
            gtk_shortcut_set_arguments(shortcut, g_variant_new_int32(i));
        gtk_shortcut_controller_add_shortcut(controller, shortcut);
    }
}

void et_canvas_init_keys(EtCanvas *self)
{
    GtkShortcutController *controller =
        et_add_controller(self->area, gtk_shortcut_controller_new(), GTK_PHASE_BUBBLE);
    for (const EtCanvasShortcut *row = shortcuts; row->action; row++)
        add_row(self, controller, row);
    for (const EtCanvasShortcut *row = keypad; row->action; row++)
        add_row(self, controller, row);
}
