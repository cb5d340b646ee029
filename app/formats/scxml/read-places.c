/* Where other editors drew the states. */

#include "formats/scxml/reader.h"

#include "diagram/geometry/geometry.h"

#include <math.h>
#include <string.h>

/* Reads four numbers, in the coordinates of the whole drawing, after passing over `skipped` others.
 */
static bool read_box(const char *text, int skipped, EtRect *box)
{
    double numbers[4];
    for (int i = -skipped; i < 4; i++) {
        char *end = NULL;
        double number = text ? g_ascii_strtod(text, &end) : NAN;
        if (end == text || !(fabs(number) < 1e7))
            return false;
        numbers[MAX(i, 0)] = number;
        text = end + strspn(end, " ;,");
    }
    *box = (EtRect){round(numbers[0]), round(numbers[1]), round(numbers[2]), round(numbers[3])};
    return box->width > 0 && box->height > 0;
}

static bool find_box(xmlNode *element, EtRect *box)
{
    /* Qt Creator gives the state's origin and then its box; Visual SCXML Editor, just the box. */
    ET_XML_EACH (child, element)
        if (g_str_equal(et_xml_name(child), "editorinfo") &&
            read_box(et_xml_attribute(child, "scenegeometry"), 2, box))
            return true;
    return read_box(et_xml_prefixed_attribute(element, "xywh"), 0, box);
}

void et_scxml_read_place(EtState *state, xmlNode *element)
{
    EtRect box;
    EtRect parent = {0};
    if (!find_box(element, &box) ||
        (et_scxml_is_state(element->parent) && !find_box(element->parent, &parent)))
        return;
    state->x = box.x - parent.x;
    state->y = box.y - parent.y;
    if (state->type == ET_STATE_NORMAL || state->type == ET_STATE_PARALLEL) {
        state->width = box.width;
        state->height = box.height;
    }
}
