/* Selecting what a dragged rectangle encloses. */

#include "editing/tools/tools-private.h"

static void free_list(gpointer data)
{
    et_ints_clear(data);
    g_free(data);
}

static void start_marquee(EtTools *tools)
{
    EtInts kept = et_ints_copy(et_editor_selection(tools->editor));
    /* A parent that stayed selected would take its chosen children along with all the rest. */
    if (et_ints_has(kept, tools->hit.handle))
        et_ints_remove_at(&kept, et_ints_find(kept, tools->hit.handle));
    tools->data = g_memdup2(&kept, sizeof kept);
}

static void drag_marquee(EtTools *tools, EtPointer pointer)
{
    tools->feedback =
        (EtFeedback){.has_marquee = true, .marquee = et_rect_spanning(tools->press.at, pointer.at)};
    g_auto(EtInts) enclosed = et_scene_enclosed(et_tools_scene(tools), tools->feedback.marquee);
    g_auto(EtInts) selection = et_ints_copy(*(EtInts *)tools->data);
    ET_EACH (handle, enclosed)
        et_ints_add(&selection, handle);
    et_editor_select(tools->editor, selection);
}

const EtTool et_marquee_tool = {false, start_marquee, drag_marquee, NULL, free_list};
