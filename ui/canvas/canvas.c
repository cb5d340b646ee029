#include "canvas/canvas-private.h"

#include "canvas/quick-entry-bar.h"
#include "editing/structure/placement.h"

#include <glib/gi18n.h>

/* Below this zoom labels are hard to read. */
#define LEGIBLE_ZOOM 0.6
/* A small parent that is opened is magnified up to this. */
#define OPENED_ZOOM 1.5

G_DEFINE_FINAL_TYPE(EtCanvas, et_canvas, GTK_TYPE_WIDGET)

EtHandle et_canvas_subject(EtCanvas *self)
{
    EtInts selection = et_editor_selection(self->editor);
    return selection.n > 0 ? selection.at[selection.n - 1] : ET_NONE;
}

void et_canvas_tell(EtCanvas *self, const char *message)
{
    g_signal_emit_by_name(self, "message", message);
}

void et_canvas_tell_problem(EtCanvas *self, const EtDiagnostics *problems)
{
    const EtDiagnostic *error = et_diagnostics_first_error(problems);
    g_autofree char *message = error ? et_capitalised(error->message) : NULL;
    if (message)
        et_canvas_tell(self, message);
}

EtPoint et_canvas_spot(EtCanvas *self)
{
    if (self->has_spot)
        return self->spot;
    if (self->pointer_inside)
        return et_viewport_to_diagram(&self->view, self->pointer);
    return et_rect_centre(et_viewport_visible(&self->view));
}

static bool is_empty(EtCanvas *self)
{
    return et_document_all(et_canvas_document(self), ET_KIND_STATE).n == 0 &&
           et_document_all(et_canvas_document(self), ET_KIND_NOTE).n == 0;
}

static void show_view(EtCanvas *self)
{
    /* Translators: the zoom, as a percentage. */
    g_autofree char *zoom = g_strdup_printf(_("%d%%"), (int)round(self->view.zoom * 100));
    gtk_label_set_label(GTK_LABEL(self->zoom_label), zoom);
    if (self->typing.piece.kind != ET_IN_PLACE_NONE || gtk_widget_get_visible(self->offers))
        gtk_widget_queue_allocate(self->overlay);
    et_canvas_update_minimap(self, false);
    gtk_widget_queue_draw(self->area);
}

void et_canvas_view_changed(EtCanvas *self)
{
    self->keeps_fit = false;
    show_view(self);
}

void et_canvas_zoom_about(EtCanvas *self, double zoom, EtPoint pixel)
{
    et_viewport_zoom(&self->view, zoom, pixel);
    et_canvas_view_changed(self);
}

static void fit_view(EtCanvas *self)
{
    if (is_empty(self) || self->view.width == 0)
        self->view = (EtViewport){{0, 0}, 1, self->view.width, self->view.height};
    else
        et_viewport_fit(&self->view, et_scene_bounds(et_canvas_scene(self)),
                        et_editor_opened(self->editor) == ET_ROOT ? 1 : OPENED_ZOOM);
}

void et_canvas_zoom_to_fit(EtCanvas *self)
{
    fit_view(self);
    self->keeps_fit = true;
    show_view(self);
}

void et_canvas_reveal(EtCanvas *self, EtHandle handle)
{
    EtScene *scene = et_canvas_scene(self);
    EtHandle shown = et_scene_shown_as(scene, handle);
    EtRect box, visible = et_viewport_visible(&self->view);
    if (shown <= ET_ROOT || self->view.width == 0 || et_tools_is_dragging(self->tools) ||
        !et_scene_box(scene, shown, &box))
        return;
    if (box.width > visible.width || box.height > visible.height)
        et_scene_text_box(scene, shown, &box);
    if (et_rect_encloses(visible, box))
        return;
    et_viewport_reveal(&self->view, box);
    et_canvas_view_changed(self);
}

void et_canvas_select_new(EtCanvas *self, EtInts handles)
{
    EtRect box;
    et_editor_select(self->editor, handles);
    if (!et_joint_box(et_canvas_scene(self), handles, &box))
        return;
    et_viewport_reveal(&self->view, box);
    et_canvas_view_changed(self);
}

void et_canvas_select_and_reveal(EtCanvas *self, EtHandle handle)
{
    et_editor_select_one(self->editor, handle);
    et_canvas_reveal(self, handle);
}

bool et_canvas_locate(EtCanvas *self, EtHandle handle, EtRect *box)
{
    EtScene *scene = et_canvas_scene(self);
    bool is_transition = et_document_transition(et_canvas_document(self), handle) != NULL;
    if (!(is_transition ? et_scene_text_box(scene, handle, box) : et_scene_box(scene, handle, box)))
        return false;
    *box = et_viewport_to_screen(&self->view, *box);
    return true;
}

void et_canvas_set_simulating(EtCanvas *self, bool simulating)
{
    et_canvas_finish_editing(self);
    self->simulating = simulating;
    et_tools_set_simulating(self->tools, simulating);
    et_canvas_update_actions(self);
}

void et_canvas_set_mark(EtCanvas *self, EtMark mark, EtInts handles)
{
    et_marks_set(self->marks, mark, handles);
    if (mark == ET_MARK_ACTIVE) {
        et_canvas_update_minimap(self, true);
        et_canvas_note_active(self, handles);
    }
    gtk_widget_queue_draw(self->area);
}

void et_canvas_set_caption(EtCanvas *self, EtHandle handle, const char *text)
{
    et_marks_set_caption(self->marks, handle, text);
    gtk_widget_queue_draw(self->area);
}

void et_canvas_clear_captions(EtCanvas *self)
{
    et_marks_clear_captions(self->marks);
    gtk_widget_queue_draw(self->area);
}

const EtMarks *et_canvas_marks(EtCanvas *self)
{
    return self->marks;
}

static void on_changed(EtCanvas *self)
{
    if (!et_document_get(et_canvas_document(self), self->typing.piece.handle))
        et_canvas_abandon_typing(self);
    gtk_widget_set_visible(self->hint, is_empty(self));
    gtk_widget_queue_draw(self->area);
}

static void on_committed(EtCanvas *self)
{
    if (et_editor_can_undo(self->editor))
        self->keeps_fit = false;
    et_canvas_update_actions(self);
    et_canvas_update_minimap(self, true);
}

static void on_loaded(EtCanvas *self)
{
    et_canvas_abandon_typing(self);
    et_marks_set_problems(self->marks, NULL);
    et_canvas_stop_pasting(self);
    et_canvas_stop_arranging(self);
    et_editor_pin(self->editor);
    self->opened = ET_ROOT;
    et_canvas_zoom_to_fit(self);
}

static void on_opened(EtCanvas *self)
{
    if (self->opened == ET_ROOT)
        self->whole_view = self->keeps_fit ? (EtViewport){0} : self->view;
    self->opened = et_editor_opened(self->editor);
    et_canvas_zoom_to_fit(self);
    if (self->opened == ET_ROOT && self->whole_view.zoom > 0) {
        self->view.zoom = self->whole_view.zoom;
        et_viewport_centre(&self->view, et_rect_centre(et_viewport_visible(&self->whole_view)));
        et_canvas_view_changed(self);
    }
    et_canvas_update_minimap(self, true);
    et_canvas_update_actions(self);
}

static void on_selection_changed(EtCanvas *self)
{
    self->nudge_revision = 0;
    et_canvas_set_mark(self, ET_MARK_SELECTED, et_editor_selection(self->editor));
    et_canvas_update_actions(self);
}

static void on_checked(EtCanvas *self)
{
    et_marks_set_problems(self->marks, et_editor_problems(self->editor));
    gtk_widget_queue_draw(self->area);
}

static void on_theme_changed(EtCanvas *self)
{
    et_canvas_update_minimap(self, true);
    gtk_widget_queue_draw(self->area);
}

static void on_resize(EtCanvas *self, int width, int height)
{
    self->view.width = width;
    self->view.height = height;
    if (self->keeps_fit)
        fit_view(self);
    /* Other widgets must not change in the middle of an allocation. */
    et_soon(self, show_view);
}

/* A diagram that is being typed stays wholly in view for as long as it can be read. */
static void on_quick_entry_applied(EtCanvas *self)
{
    EtRect bounds = et_scene_bounds(et_canvas_scene(self));
    EtViewport fitted = self->view;
    et_viewport_fit(&fitted, bounds, self->view.zoom);
    if (fitted.zoom < LEGIBLE_ZOOM) {
        et_canvas_reveal(self, et_canvas_subject(self));
    } else if (!et_rect_encloses(et_viewport_visible(&self->view), bounds)) {
        self->view = fitted;
        et_canvas_view_changed(self);
    }
}

GtkWidget *et_canvas_new(EtEditor *editor)
{
    EtCanvas *self = g_object_new(ET_TYPE_CANVAS, NULL);
    self->editor = et_hold(self, editor);
    self->tools = et_tools_new(editor);
    et_quick_bar_set_editor(ET_QUICK_BAR(self->quick_bar), editor);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->area), et_canvas_paint, self, NULL);
    et_canvas_init_minimap(self);
    et_canvas_init_input(self);
    et_canvas_init_typing(self);
    et_canvas_init_offers(self);
    et_canvas_init_actions(self);
    et_canvas_init_palette(self);
    et_canvas_init_keys(self);
    et_canvas_init_menu(self);
    et_canvas_init_breadcrumb(self);
    et_follow(self, editor, "changed", on_changed);
    et_follow(self, editor, "committed", on_committed);
    et_follow(self, editor, "loaded", on_loaded);
    et_follow(self, editor, "selection-changed", on_selection_changed);
    et_follow(self, editor, "opened", on_opened);
    et_follow(self, editor, "checked", on_checked);
    et_follow(self, adw_style_manager_get_default(), "notify", on_theme_changed);
    on_changed(self);
    on_loaded(self);
    on_selection_changed(self);
    on_checked(self);
    return GTK_WIDGET(self);
}

static gboolean et_canvas_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(ET_CANVAS(widget)->area);
}

static void et_canvas_dispose(GObject *object)
{
    EtCanvas *self = ET_CANVAS(object);
    et_canvas_abandon_typing(self);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    gtk_widget_dispose_template(GTK_WIDGET(self), ET_TYPE_CANVAS);
    g_clear_pointer(&self->tools, et_tools_free);
    et_ints_clear(&self->active);
    G_OBJECT_CLASS(et_canvas_parent_class)->dispose(object);
}

static void et_canvas_class_init(EtCanvasClass *klass)
{
    et_canvas_share_colors();
    g_type_ensure(ET_TYPE_QUICK_BAR);
    GtkWidgetClass *widget_class = et_use_template(klass, "canvas/canvas.ui");
    G_OBJECT_CLASS(klass)->dispose = et_canvas_dispose;
    widget_class->grab_focus = et_canvas_grab_focus;
    et_signal_new(klass, "transition-activated", G_TYPE_INT);
    et_signal_new(klass, "breakpoint-toggled", G_TYPE_INT);
    et_signal_new(klass, "message", G_TYPE_STRING);

    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(widget_class, "canvas");
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, root);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, overlay);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, area);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, minimap);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, hint);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, palette);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, progress);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, zoom_label);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, field);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, field_frame);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, field_message);
    gtk_widget_class_bind_template_child(widget_class, EtCanvas, quick_bar);
    gtk_widget_class_bind_template_callback(widget_class, on_resize);
    gtk_widget_class_bind_template_callback(widget_class, on_quick_entry_applied);
    gtk_widget_class_bind_template_callback(widget_class, et_canvas_grab_focus);
}

static void et_canvas_init(EtCanvas *self)
{
    et_own_member(self, minimap_cache, cairo_surface_destroy);
    et_own_member(self, menus, g_object_unref);
    et_own_member(self, marks, g_array_unref);
    self->marks = et_marks_new();
    self->view.zoom = 1;
    gtk_widget_init_template(GTK_WIDGET(self));
}
