/* Selecting what a dragged rectangle encloses. */

#include "editing/commands/commands.h"
#include "editing/tools/tools-private.h"

static void start_marquee(EtTools *tools)
{
    /* A parent that stayed selected would take its chosen children along with all the rest. */
    ET_EACH (handle, et_editor_selection(tools->editor))
        if (handle != tools->hit.handle)
            et_ints_add(&tools->kept, handle);
}

static void drag_marquee(EtTools *tools, EtPointer pointer)
{
    tools->feedback =
        (EtFeedback){.has_marquee = true, .marquee = et_rect_spanning(tools->press.at, pointer.at)};
    g_auto(EtInts) enclosed = et_scene_enclosed(et_tools_scene(tools), tools->feedback.marquee);
    g_auto(EtInts) selection = et_ints_copy(tools->kept);
    ET_EACH (handle, enclosed)
        if (handle != et_editor_opened(tools->editor) &&
            !et_scene_is_tag(et_tools_scene(tools), handle))
            et_ints_add(&selection, handle);
    et_select_group(tools->editor, selection);
}

const EtTool et_marquee_tool = {false, start_marquee, drag_marquee};
