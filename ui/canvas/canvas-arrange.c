/* Arranging in the background. */

#include "canvas/canvas-private.h"

#include "diagram/arrange.h"
#include "editing/structure/structure.h"

static void on_arranged(EtCanvas *self, const EtArrangement *arrangement)
{
    gtk_widget_set_visible(self->progress, FALSE);
    /* A drag would go on from where the states used to be. */
    if (et_tools_cancel(self->tools))
        et_canvas_follow_tools(self);
    et_arrangement_apply(arrangement, et_editor_begin(self->editor));
    et_editor_commit(self->editor);
    if (self->arranges_all)
        et_canvas_zoom_to_fit(self);
}

bool et_canvas_stop_arranging(EtCanvas *self)
{
    gtk_widget_set_visible(self->progress, FALSE);
    return et_cancel(self, on_arranged);
}

void et_canvas_arrange(EtCanvas *self)
{
    et_canvas_finish_editing(self);
    /* What is opened is arranged as it is seen, even if it is collapsed. */
    EtHandle opened = et_editor_opened(self->editor);
    g_autoptr(EtDocument) document = et_document_snapshot(et_canvas_document(self));
    et_expand(document, opened);
    g_auto(EtInts) states =
        et_outermost(document, et_editor_selection(self->editor), ET_KIND_STATE);
    /* Something is nearly always selected, and a lone childless state has nothing to arrange. */
    if (states.n == 1 && !et_has_children(document, states.at[0]))
        et_ints_clear(&states);
    et_canvas_stop_arranging(self);
    if (states.n == 0 && opened != ET_ROOT)
        et_ints_add(&states, opened);
    self->arranges_all = states.n == 0 || states.at[0] == opened;
    gtk_widget_set_visible(self->progress, TRUE);
    et_in_background(self, (EtWork)et_arrangement_find, G_CALLBACK(on_arranged),
                     et_arrangement_new(document, states), (GDestroyNotify)et_arrangement_free);
}
