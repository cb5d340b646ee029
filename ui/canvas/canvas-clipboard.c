/* The system clipboard holds a copy as the text of a native file. */

#include "canvas/canvas-private.h"

#include "dialogs/messages.h"
#include "editing/clipboard.h"
#include "formats/native/native.h"
#include "formats/registry.h"

#include <glib/gi18n.h>

void et_canvas_copy(EtCanvas *self)
{
    g_autoptr(EtDocument) copy = et_copy(et_canvas_scene(self), et_editor_selection(self->editor));
    g_autofree char *text = copy ? et_native_write(copy) : NULL;
    if (text)
        gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

static void paste_text(EtCanvas *self, GAsyncResult *result)
{
    g_autofree char *text =
        gdk_clipboard_read_text_finish(gtk_widget_get_clipboard(GTK_WIDGET(self)), result, NULL);
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
    g_autoptr(EtDiagnostics) changes = et_diagnostics_new();
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(GBytes) bytes = g_bytes_new(text, text ? strlen(text) : 0);
    const EtFormat *format = NULL;
    g_autoptr(EtDocument) copy = et_document_read(bytes, NULL, ET_READ_AS_USUAL, &format, changes);
    bool is_foreign = format != &et_native_format;
    if (is_foreign && changes->len > 0)
        et_show_diagnostics(window, copy ? _("Pasted with Warnings") : _("Cannot Paste This"),
                            changes, _("clipboard"));
    else if (!copy)
        et_canvas_tell(self, _("The clipboard holds no states"));
    if (!copy)
        return;
    et_canvas_finish_editing(self);
    EtHandle parent = et_tools_parent_at(self->tools, self->paste_spot);
    g_auto(EtInts) pasted = (is_foreign ? et_paste_machine : et_paste)(
        et_editor_begin(self->editor), copy, parent, self->paste_spot, problems);
    et_editor_commit(self->editor);
    et_canvas_select_new(self, pasted);
    et_canvas_tell_problem(self, problems);
    if (is_foreign && pasted.n > 0)
        et_canvas_zoom_to_fit(self);
}

void et_canvas_paste(EtCanvas *self)
{
    self->paste_spot = et_canvas_spot(self);
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, et_awaited,
                                  et_await(self, G_CALLBACK(paste_text), NULL));
}

void et_canvas_stop_pasting(EtCanvas *self)
{
    et_cancel(self, paste_text);
}
