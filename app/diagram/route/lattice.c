#include "diagram/route/lattice.h"

#include <string.h>

enum {
    TOUCHING = 5, /* a line nearer than this seems to run into a state, or along another line */
    CLOSE = 15,
    TOLL_CLOSE = 4,
    TOLL_SHARING = 400,
    TOLL_BORDER = 20,
    TOLL_STRAYING = 300, /* out of the state that holds both ends */
};

const EtPoint et_headings[ET_N_HEADINGS] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

EtHeading et_heading(EtPoint from, EtPoint to)
{
    if (fabs(to.x - from.x) >= fabs(to.y - from.y))
        return to.x >= from.x ? ET_EAST : ET_WEST;
    return to.y > from.y ? ET_SOUTH : ET_NORTH;
}

/* The points strictly inside a rectangle. The ends are past the last. */
typedef struct {
    int left, top, right, bottom;
} Patch;

static Patch patch_of(const EtLattice *lattice, EtRect rect)
{
    return (Patch){MAX(0, (int)floor(rect.x / ET_GRID) + 1 - lattice->left),
                   MAX(0, (int)floor(rect.y / ET_GRID) + 1 - lattice->top),
                   MIN(lattice->width, (int)ceil(et_rect_right(rect) / ET_GRID) - lattice->left),
                   MIN(lattice->height, (int)ceil(et_rect_bottom(rect) / ET_GRID) - lattice->top)};
}

static void add_toll(EtLattice *lattice, EtRect rect, int level, int upright)
{
    Patch patch = patch_of(lattice, rect);
    for (int y = patch.top; y < patch.bottom; y++) {
        for (int i = y * lattice->width + patch.left; i < y * lattice->width + patch.right; i++) {
            lattice->toll[0][i] += level;
            lattice->toll[1][i] += upright;
        }
    }
}

static EtRect widened(EtRect rect, double x, double y)
{
    return (EtRect){rect.x - x, rect.y - y, rect.width + 2 * x, rect.height + 2 * y};
}

void et_lattice_bar_label(EtLattice *lattice, EtRect rect)
{
    if (!lattice->no_label)
        return;
    Patch patch = patch_of(lattice, widened(rect, lattice->label.x / 2 + ET_LABEL_CLEARANCE,
                                            lattice->label.y / 2 + ET_LABEL_CLEARANCE));
    for (int y = patch.top; y < patch.bottom && patch.left < patch.right; y++)
        memset(&lattice->no_label[y * lattice->width + patch.left], true,
               (gsize)(patch.right - patch.left));
}

static void add_solid(EtLattice *lattice, EtRect rect)
{
    add_toll(lattice, et_rect_grow(rect, TOUCHING), ET_TOLL_FAULT, ET_TOLL_FAULT);
    add_toll(lattice, widened(rect, TOUCHING, CLOSE), TOLL_CLOSE, 0);
    add_toll(lattice, widened(rect, CLOSE, TOUCHING), 0, TOLL_CLOSE);
    et_lattice_bar_label(lattice, rect);
}

static void add_segment(EtLattice *lattice, EtPoint a, EtPoint b, int crossing)
{
    EtRect rect = et_rect_spanning(a, b);
    /* Lopsided, so that a line midway between two points takes one of them. */
    EtRect on = et_rect_shift(et_rect_grow(rect, TOUCHING), (EtPoint){0.01, 0.01});
    if (rect.height == 0) {
        add_toll(lattice, on, TOLL_SHARING, crossing);
        add_toll(lattice, widened(rect, 0, CLOSE), TOLL_CLOSE, 0);
    } else {
        add_toll(lattice, on, crossing, TOLL_SHARING);
        add_toll(lattice, widened(rect, CLOSE, 0), 0, TOLL_CLOSE);
    }
    et_lattice_bar_label(lattice, rect);
}

/* A curve is entered as a string of beads. */
static void add_slant(EtLattice *lattice, EtPoint a, EtPoint b)
{
    EtRect area = {lattice->left * ET_GRID, lattice->top * ET_GRID, lattice->width * ET_GRID,
                   lattice->height * ET_GRID};
    if (!et_segment_clip(&a, &b, area))
        return;
    int beads = (int)ceil(et_distance(a, b) / ET_GRID);
    for (int i = 0; i < beads; i++) {
        EtRect bead = et_rect_around(et_between(a, b, (i + 0.5) / beads), ET_GRID, ET_GRID);
        add_toll(lattice, bead, ET_TOLL_CROSSING, ET_TOLL_CROSSING);
        et_lattice_bar_label(lattice, bead);
    }
}

void et_lattice_add_line(EtLattice *lattice, EtPolyline line)
{
    for (int i = 1; i < line.n; i++) {
        EtPoint a = line.at[i - 1], b = line.at[i];
        if (a.x == b.x || a.y == b.y)
            add_segment(lattice, a, b, ET_TOLL_CROSSING);
        else
            add_slant(lattice, a, b);
    }
    et_lattice_bar_label(lattice, et_head_room(line));
}

void et_lattice_add_text(EtLattice *lattice, EtRect rect)
{
    add_toll(lattice, et_rect_grow(rect, ET_LABEL_CLEARANCE), ET_TOLL_FAULT, ET_TOLL_FAULT);
    add_toll(lattice, et_rect_grow(rect, ET_GRID), TOLL_CLOSE, TOLL_CLOSE);
    et_lattice_bar_label(lattice, rect);
}

/* Clockwise from the top left, and round again. */
static EtPoint corner_of(EtRect rect, int i)
{
    return (EtPoint){(i + 1) & 2 ? et_rect_right(rect) : rect.x,
                     i & 2 ? et_rect_bottom(rect) : rect.y};
}

void et_lattice_bar_border(EtLattice *lattice, EtRect rect, double margin)
{
    for (int i = 0; i < 4; i++)
        et_lattice_bar_label(
            lattice,
            et_rect_grow(et_rect_spanning(corner_of(rect, i), corner_of(rect, i + 1)), margin));
}

static void add_frame(EtLattice *lattice, EtRect rect, int crossing)
{
    for (int i = 0; i < 4; i++)
        add_segment(lattice, corner_of(rect, i), corner_of(rect, i + 1), crossing);
}

void et_lattice_init(EtLattice *lattice, EtRect area, const EtObstacles *near, const EtText *label)
{
    int left = (int)floor(area.x / ET_GRID), top = (int)floor(area.y / ET_GRID);
    *lattice = (EtLattice){left, top, (int)ceil(et_rect_right(area) / ET_GRID) - left + 1,
                           (int)ceil(et_rect_bottom(area) / ET_GRID) - top + 1};
    gsize size = (gsize)lattice->width * (gsize)lattice->height;
    lattice->toll[0] = g_new0(int, 2 * size);
    lattice->toll[1] = lattice->toll[0] + size;
    if (label) {
        lattice->no_label = g_new0(guint8, size);
        lattice->label = (EtPoint){label->width, label->height};
    }
    ET_EACH_IN (EtRect, solid, near->solids)
        add_solid(lattice, *solid);
    ET_EACH_IN (EtOutline, end, near->ends)
        add_solid(lattice, end->rect);
    ET_EACH_IN (EtRect, text, near->texts)
        et_lattice_add_text(lattice, *text);
    ET_EACH_IN (EtRect, frame, near->frames)
        add_frame(lattice, *frame,
                  near->room && et_rect_encloses(*frame, *near->room) ? TOLL_STRAYING
                                                                      : TOLL_BORDER);
}

void et_lattice_clear(EtLattice *lattice)
{
    g_free(lattice->toll[0]);
    g_free(lattice->no_label);
}

int et_lattice_index(const EtLattice *lattice, EtPoint point)
{
    double x = round(point.x / ET_GRID) - lattice->left,
           y = round(point.y / ET_GRID) - lattice->top;
    bool on = x >= 0 && y >= 0 && x < lattice->width && y < lattice->height;
    return on ? (int)y * lattice->width + (int)x : -1;
}

EtPoint et_lattice_point(const EtLattice *lattice, int index)
{
    int row = index / lattice->width;
    return (EtPoint){(lattice->left + index % lattice->width) * ET_GRID,
                     (lattice->top + row) * ET_GRID};
}

bool et_lattice_takes_label(const EtLattice *lattice, int index, EtHeading heading)
{
    bool upright = heading & 1;
    int lean = et_label_lean(upright ? lattice->label.x : lattice->label.y);
    int at = upright ? index % lattice->width : index / lattice->width;
    int stride = upright ? 1 : lattice->width, end = upright ? lattice->width : lattice->height;
    for (int i = MAX(-lean, -at); i <= MIN(lean, end - 1 - at); i++)
        if (!lattice->no_label[index + i * stride])
            return true;
    return false;
}
