/* Where right-angled arrows may meet a state. */

#include "diagram/route/lattice.h"

enum {
    CORNER_MARGIN = 8,
    MOST_ON_A_SIDE = 400,
    TOLL_BY_CORNER = 20,
    TOLL_OFF_TIP = 160, /* of a diamond or a circle */
};

static void add_side(GArray *gates, EtOutline outline, EtHeading side, bool outward, EtPoint liked)
{
    EtRect rect = outline.rect;
    EtPoint centre = et_rect_centre(rect), out = et_headings[side];
    bool upright = side & 1;
    double middle = upright ? centre.x : centre.y, wanted = upright ? liked.x : liked.y;
    double reach = (upright ? rect.width : rect.height) / 2 - CORNER_MARGIN;
    double depth = (upright ? rect.height : rect.width) / 2;
    if (outline.shape != ET_SHAPE_BOX) {
        wanted = middle;
        reach = et_max(reach - ET_GRID, ET_GRID / 2.0);
    }
    wanted = et_clamp(wanted, middle - reach, middle + reach);
    int first =
        (int)ceil(et_max(middle - reach, wanted - MOST_ON_A_SIDE / 2.0 * ET_GRID) / ET_GRID);
    for (int i = first; i < first + MOST_ON_A_SIDE && i * ET_GRID <= middle + reach; i++) {
        double lane = i * ET_GRID, off = fabs(lane - wanted);
        EtPoint inner = upright ? (EtPoint){lane, centre.y} : (EtPoint){centre.x, lane};
        EtGate gate = {.heading = outward ? side : et_opposite(side),
                       .toll = (int)(et_min(off, 40) * 0.6 + off / 20),
                       .foot = et_step(inner, out, depth)};
        if (reach > 3 * ET_GRID && fabs(lane - middle) > reach - ET_GRID)
            gate.toll += TOLL_BY_CORNER;
        if (outline.shape != ET_SHAPE_BOX) {
            gate.foot = et_outline_exit(outline, inner, gate.foot);
            gate.toll += off > ET_GRID / 2.0 ? TOLL_OFF_TIP : 0;
        }
        g_array_append_val(gates, gate);
    }
}

void et_add_ports(GArray *gates, EtOutline outline, bool outward, EtPoint liked)
{
    for (EtHeading side = 0; side < ET_N_HEADINGS; side++)
        add_side(gates, outline, side, outward, liked);
}
