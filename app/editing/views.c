#include "editing/views.h"

void et_views_reset(EtViews *views)
{
    et_scene_free(views->whole);
    et_scene_free(views->inside);
    et_ints_clear(&views->way_out);
    *views = (EtViews){ET_ROOT};
}

void et_views_mark_stale(EtViews *views)
{
    views->whole_is_stale = views->inside_is_stale = true;
}

static EtScene *fresh(EtScene **scene, bool *is_stale, const EtDocument *document, EtHandle opened)
{
    if (!*scene)
        *scene = et_scene_new_inside(document, opened);
    else if (*is_stale)
        et_scene_update(*scene, document);
    *is_stale = false;
    return *scene;
}

EtScene *et_views_whole(EtViews *views, const EtDocument *document)
{
    return fresh(&views->whole, &views->whole_is_stale, document, ET_ROOT);
}

EtScene *et_views_shown(EtViews *views, const EtDocument *document)
{
    if (views->opened == ET_ROOT)
        return et_views_whole(views, document);
    return fresh(&views->inside, &views->inside_is_stale, document, views->opened);
}

bool et_views_open(EtViews *views, const EtDocument *document, EtHandle parent)
{
    et_ints_clear(&views->way_out);
    for (EtHandle above = parent; above != ET_ROOT;)
        et_ints_add(&views->way_out, above = et_owner(document, above));
    if (parent == views->opened)
        return false;
    views->opened = parent;
    g_clear_pointer(&views->inside, et_scene_free);
    return true;
}

/* The machine's declarations and settings belong to every view. */
static bool has_a_place(const EtDocument *document, EtHandle handle)
{
    EtKind kind = et_document_get(document, handle)->kind;
    return kind == ET_KIND_STATE || kind == ET_KIND_NOTE || et_owner(document, handle) > ET_ROOT;
}

bool et_views_lead_out(EtViews *views, const EtDocument *document, EtInts selection)
{
    EtHandle opened = views->opened;
    ET_EACH (above, views->way_out)
        if (!et_has_children(document, opened))
            opened = above;
    ET_EACH (handle, selection)
        while (opened > ET_ROOT && has_a_place(document, handle) &&
               !et_view_holds(document, opened, handle))
            opened = et_owner(document, opened);
    return et_views_open(views, document, opened);
}

void et_views_keep_collapsed(const EtViews *views, EtDocument *document, const EtDocument *before,
                             EtInts selection)
{
    bool may_be_meant = et_ints_has(selection, views->opened) &&
                        et_document_handle_limit(document) == et_document_handle_limit(before);
    for (EtHandle state = views->opened; state > ET_ROOT && !may_be_meant;
         state = et_owner(before, state))
        if (et_document_state(before, state)->collapsed && et_has_children(document, state) &&
            !et_document_state(document, state)->collapsed)
            ((EtState *)et_document_edit(document, state))->collapsed = true;
}
