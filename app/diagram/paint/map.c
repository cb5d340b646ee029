/* The text of a diagram seen from afar. As on a map, names keep a size that can be read, and those
 * of small things give way to those of what holds them. Sizes are of fonts, in screen pixels. */

#include "diagram/paint/painter.h"

#include <string.h>

#define NAME_SIZE 10.0
#define READABLE_SIZE 6.5
#define LEAST_NAME_SIZE 5.0
#define AREA_NAME_SIZE 15.0 /* of a parent that stands for its children */
#define LEAST_PARENT_SIZE 8.5
#define EVENT_SIZE 9.0
#define LEAST_EVENT_SIZE 4.5
#define LEADING 0.08  /* the share of a name's height that is blank, above and below */
#define SIZE_STEP 0.5 /* each size has its own cache of glyphs */

enum {
    MARGIN = 3,
    LEAST_PARENT_HEIGHT = 14, /* in screen pixels */
};

typedef struct {
    const EtPainter *painter;
    EtSpatial *names; /* where parents' names and arrows' events are, by handle */
    bool leaves;
} Map;

typedef struct {
    EtText *text;
    double glyph; /* the room before it for a symbol */
    double size, scale, squeeze;
    double width, height; /* once scaled */
} Lettering;

static Lettering letter(const EtPainter *painter, EtText *text, double glyph, double size,
                        double squeeze)
{
    double scale = size * painter->pixel / et_font_size(text->font);
    return (Lettering){text,
                       glyph,
                       size,
                       scale,
                       squeeze,
                       (glyph + text->width) * scale * squeeze,
                       text->height * scale};
}

/* As large as fits, up to `wanted`; letters are narrowed a little where that helps. */
static Lettering fit(const EtPainter *painter, EtText *text, double glyph, EtOutline room,
                     double wanted)
{
    Lettering best = {0};
    for (int tenths = 10; tenths >= 8 && best.size < wanted; tenths--) {
        double across = (glyph + text->width) * tenths / 10 / et_max(room.rect.width, 1);
        double down = text->height / et_max(room.rect.height, 1);
        double share = et_max(across, down);
        if (room.shape != ET_SHAPE_BOX)
            share = room.shape == ET_SHAPE_ROUND ? hypot(across, down * 0.8) : across + down * 0.6;
        double size = et_font_size(text->font) / share / painter->pixel;
        size = et_min(wanted, floor(size / SIZE_STEP) * SIZE_STEP);
        if (size > best.size)
            best = letter(painter, text, glyph, size, tenths / 10.0);
    }
    return best;
}

static void begin_lettering(cairo_t *cr, Lettering lettering, EtRect place)
{
    cairo_save(cr);
    cairo_translate(cr, place.x, place.y);
    cairo_scale(cr, lettering.scale * lettering.squeeze, lettering.scale);
}

static bool is_clear_of(const EtSpatial *index, EtRect rect)
{
    g_auto(EtInts) found = {0};
    et_spatial_find(index, rect, &found);
    return found.n == 0;
}

/* Names */

/* The name on two lines, broken between the words nearest its middle; no text if it is one word. */
static EtText *folded(EtText *title)
{
    if (title->brief)
        return title->brief;
    const char *name = title->string, *best = NULL, *middle = name + strlen(name) / 2;
    for (const char *last = name, *at = g_utf8_next_char(name); *name && *at;
         last = at, at = g_utf8_next_char(at)) {
        bool starts_word = strchr(" _-.", *last) || (g_unichar_islower(g_utf8_get_char(last)) &&
                                                     g_unichar_isupper(g_utf8_get_char(at)));
        if (starts_word && (!best || ABS(at - middle) < ABS(best - middle)))
            best = at;
    }
    title->brief = g_new0(EtText, 1);
    if (best && !strchr(name, '\n')) {
        int length = (int)(best - name) - (best[-1] == ' ');
        g_autofree char *lines = g_strdup_printf("%.*s\n%s", length, name, best);
        et_typeset(title->brief, lines, title->font, title->width + 1);
        title->brief->centred = true;
    }
    return title->brief;
}

static Lettering fit_name(const EtPainter *painter, EtBox *box, EtOutline room, double wanted)
{
    bool with_glyph = painter->details > 0 || box->type == ET_STATE_PARALLEL;
    double glyph = with_glyph ? et_box_glyph_room(box) : 0;
    Lettering whole = fit(painter, &box->title, glyph, room, wanted);
    if (whole.size >= wanted - 1 || 2 * whole.height > room.rect.height ||
        !folded(&box->title)->string)
        return whole;
    Lettering halves = fit(painter, folded(&box->title), glyph, room, wanted);
    return halves.size > whole.size ? halves : whole;
}

/* All of it, but for any rows that are still shown and for its toggle. */
static EtOutline room_in(const EtPainter *painter, const EtBox *box)
{
    EtOutline room = box->outline;
    bool headed = painter->details > 0 && (box->rows || box->open);
    if (headed) {
        room.rect.y = et_rect_centre(et_box_title_rect(box)).y - box->title_height / 2;
        room.rect.height = box->title_height;
    }
    if (box->children.n > 0)
        room.rect.width = et_box_toggle_rect(box).x - room.rect.x;
    bool ringed = box->type == ET_STATE_FINAL && !headed;
    room.rect = et_rect_grow(room.rect, ringed ? -MARGIN - 3 : -MARGIN);
    return room;
}

static void paint_name(const EtPainter *painter, EtBox *box, Lettering name, EtRect place)
{
    box->far_name = et_rect_shift(place, (EtPoint){-box->outline.rect.x, -box->outline.rect.y});
    if (painter->shown_marks[box->handle] & ET_MARK_EDITING)
        return;
    EtPainter scaled = *painter;
    scaled.pixel /= name.scale;
    begin_lettering(painter->cr, name, place);
    et_paint_title(&scaled, box, name.text, (EtPoint){name.glyph, 0}, name.glyph > 0);
    cairo_restore(painter->cr);
}

static void paint_plain_name(const EtPainter *painter, EtBox *box)
{
    paint_name(painter, box, (Lettering){&box->title, et_box_glyph_room(box), 0, 1, 1},
               et_rect_shift(et_box_title_rect(box), (EtPoint){-et_box_glyph_room(box), 0}));
}

static Lettering leaf_name(const Map *map, EtBox *box)
{
    const EtPainter *painter = map->painter;
    if (!map->leaves || box->outline.rect.height < LEAST_NAME_SIZE * painter->pixel)
        return (Lettering){0};
    return fit_name(painter, box, room_in(painter, box), NAME_SIZE);
}

static void name_leaf(const Map *map, EtBox *box)
{
    const EtPainter *painter = map->painter;
    if (painter->details > 0 && box->rows && box->outline.shape != ET_SHAPE_BOX) {
        paint_plain_name(painter, box);
        return;
    }
    Lettering name = leaf_name(map, box);
    EtRect place =
        et_rect_around(et_rect_centre(room_in(painter, box).rect), name.width, name.height);
    if (name.size >= LEAST_NAME_SIZE && is_clear_of(map->names, place))
        paint_name(painter, box, name, place);
}

/* It keeps above the children until that would make it too small. */
static Lettering parent_name(const EtPainter *painter, EtBox *box)
{
    if (box->outline.rect.height < LEAST_PARENT_HEIGHT * painter->pixel)
        return (Lettering){0};
    EtOutline room = room_in(painter, box);
    room.rect.width -= ET_TEXT_MARGIN - MARGIN;
    double least =
        box->title.height * LEAST_PARENT_SIZE * painter->pixel / et_font_size(ET_FONT_TITLE);
    room.rect.height = et_min(room.rect.height, et_max(et_box_header(box), least + 0.01));
    return fit(painter, &box->title, et_box_glyph_room(box), room, NAME_SIZE);
}

/* Whether so little can be read inside a parent that its own name should take the room. */
static bool stands_for_children(const Map *map, const EtBox *box)
{
    int readable = 0;
    ET_EACH (handle, box->children) {
        EtBox *child = et_box(map->painter->graph, handle);
        if (child->open && parent_name(map->painter, child).size >= LEAST_PARENT_SIZE)
            return false;
        readable += !child->open && leaf_name(map, child).size >= READABLE_SIZE;
        if (2 * readable >= box->children.n)
            return false;
    }
    return true;
}

static void veil(const EtPainter *painter, const EtBox *box, EtRect rect, double strength)
{
    EtColor fill = et_box_fill(painter, box, painter->shown_marks[box->handle]);
    et_pen_outline(painter->cr, (EtOutline){ET_SHAPE_BOX, rect});
    et_pen_fill(painter, et_color_faded(fill, strength));
}

/* It moves down from under the names of the parents around it, and lies on a plate over whatever
 * is there. */
static void place_parent_name(const Map *map, EtBox *box, Lettering name, EtRect place)
{
    const EtPainter *painter = map->painter;
    double blank = LEADING * name.height;
    EtRect plate = {place.x, place.y + blank, place.width, place.height - 2 * blank};
    for (int tries = 0; tries < 16 && !is_clear_of(map->names, plate); tries++)
        plate.y += plate.height / 4;
    if (name.size < LEAST_NAME_SIZE || !is_clear_of(map->names, plate) ||
        !et_rect_encloses(box->outline.rect, plate))
        return;
    et_spatial_put(map->names, box->handle, plate);
    veil(painter, box, plate, 0.9);
    place.y = plate.y - blank;
    paint_name(painter, box, name, place);
}

/* True if its name stands for all that is inside it. */
static bool name_parent(const Map *map, EtBox *box)
{
    const EtPainter *painter = map->painter;
    if (box->outline.rect.height < LEAST_PARENT_HEIGHT * painter->pixel)
        return true;
    if (painter->details == 0 && stands_for_children(map, box)) {
        EtOutline room = {ET_SHAPE_BOX, et_rect_grow(box->outline.rect, -ET_TEXT_MARGIN)};
        Lettering name = fit_name(painter, box, room, AREA_NAME_SIZE);
        if (name.size >= LEAST_NAME_SIZE && is_clear_of(map->names, room.rect) && map->leaves)
            veil(painter, box, room.rect, 0.5);
        place_parent_name(map, box, name,
                          et_rect_around(et_rect_centre(room.rect), name.width, name.height));
        return true;
    }
    Lettering name = parent_name(painter, box);
    EtRect rect = box->outline.rect;
    EtRect place = {rect.x + ET_TEXT_MARGIN,
                    rect.y + et_max(0, (box->title_height - name.height) / 2), name.width,
                    name.height};
    if (painter->details == 0)
        place_parent_name(map, box, name, place);
    else if (name.size > 0 && et_place_is_free(painter, place))
        paint_name(painter, box, name, place);
    else
        paint_plain_name(painter, box);
    return false;
}

/* Labels */

/* A label without an event, as on the way out of a choice, goes by the first part that it has. */
static EtText *event_of(EtText *label)
{
    if (label->brief)
        return label->brief;
    EtLabelParts parts = label->parts;
    int ends[] = {parts.guard, parts.code, parts.remarks, (int)strlen(label->string)};
    label->brief = g_new0(EtText, 1);
    for (gsize i = 0; i <= G_N_ELEMENTS(ends) && !label->brief->string; i++) {
        g_autofree char *event = i < G_N_ELEMENTS(ends) ? g_strndup(label->string + parts.event,
                                                                    (gsize)(ends[i] - parts.event))
                                                        : g_strdup(label->string);
        if (*g_strstrip(g_strdelimit(event, "\r", '\n')))
            et_typeset(label->brief, event, label->font, label->width + 1);
    }
    label->brief->centred = true;
    return label->brief;
}

/* A pill stays on its line, and any other label grows away from it. */
static EtRect event_place(const EtArrow *arrow, Lettering event)
{
    EtRect label = arrow->label_rect;
    EtPoint centre = et_rect_centre(label);
    EtPoint on_line = et_path_nearest(et_arrow_branch(arrow, 0), centre);
    if (arrow->label.padded)
        return et_rect_around(et_rect_contains(label, on_line) ? on_line : centre,
                              event.width + 2 * MARGIN * event.scale, event.height + 2);
    EtPoint anchor = et_rect_nearest(label, on_line);
    return (EtRect){anchor.x - (anchor.x - label.x) * event.width / label.width,
                    anchor.y - (anchor.y - label.y) * event.height / label.height, event.width,
                    event.height};
}

static bool covers_state(const EtPainter *painter, EtRect place)
{
    g_auto(EtInts) boxes = {0};
    et_spatial_find(painter->graph->box_index, place, &boxes);
    ET_EACH (handle, boxes)
        if (!et_box(painter->graph, handle)->open)
            return true;
    return false;
}

static void paint_event(const Map *map, EtArrow *arrow)
{
    const EtPainter *painter = map->painter;
    guint marks = painter->shown_marks[arrow->handle];
    if (arrow->kind == ET_ARROW_ROW || arrow->kind == ET_ARROW_INITIAL || !arrow->label.string ||
        marks & ET_MARK_EDITING || !et_rect_overlaps(arrow->label_rect, painter->view) ||
        !event_of(&arrow->label)->string)
        return;
    EtText *text = event_of(&arrow->label);
    double own = et_font_size(text->font) / painter->pixel;
    for (int step = (int)(et_min(EVENT_SIZE, 2 * own) / SIZE_STEP);
         step * SIZE_STEP >= LEAST_EVENT_SIZE; step--) {
        Lettering event = letter(painter, text, 0, step * SIZE_STEP, 0.9);
        EtRect place = event_place(arrow, event);
        if (!is_clear_of(map->names, place) || covers_state(painter, place) ||
            (event.size > own &&
             (!et_place_is_free(painter, place) || et_is_crossed(painter, arrow, place))))
            continue;
        et_spatial_put(map->names, arrow->handle, place);
        if (arrow->label.padded)
            et_paint_pill(painter, place, marks);
        begin_lettering(painter->cr, event,
                        et_rect_around(et_rect_centre(place), event.width, event.height));
        et_pen_text(painter, text, (EtPoint){0}, et_label_color(painter, marks));
        cairo_restore(painter->cr);
        return;
    }
}

/* Whether it starts and ends inside one parent whose name stands for it. */
static bool is_summed_up(const EtPainter *painter, const EtArrow *arrow, GHashTable *areas)
{
    const EtBox *room = et_arrow_room(painter->graph, arrow);
    for (; room; room = et_box(painter->graph, room->parent))
        if (g_hash_table_contains(areas, room))
            return true;
    return false;
}

void et_paint_map(const EtPainter *painter, EtInts boxes, EtInts arrows, bool leaves)
{
    g_autoptr(EtSpatial) names = et_spatial_new();
    g_autoptr(GHashTable) areas = g_hash_table_new(NULL, NULL);
    Map map = {painter, names, leaves};
    const EtBox *area = NULL;
    ET_EACH (handle, boxes) {
        EtBox *box = et_box(painter->graph, handle);
        box->far_name = (EtRect){0};
        if (box->note || (area && et_box_holds(area, box)))
            continue;
        if (box->open && name_parent(&map, box)) {
            area = box;
            g_hash_table_add(areas, box);
        } else if (!box->open && leaves) {
            name_leaf(&map, box);
        }
    }
    ET_EACH (handle, arrows)
        if (!is_summed_up(painter, et_arrow(painter->graph, handle), areas))
            paint_event(&map, et_arrow(painter->graph, handle));
}
