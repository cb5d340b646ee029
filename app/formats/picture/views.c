/* Pictures of the inside of a parent: one alone, or a PDF page for each. */

#include "formats/picture/picture.h"

#include "diagram/paint/paint.h"
#include "formats/picture/surface.h"

#include <cairo-pdf.h>

enum {
    MARGIN = 16,
    TITLE_GAP = 20,
    LONGEST_TITLE = 1600,
};

#define TITLE_FONT "Sans 16px"

/* Every view then shows a state in the same place. */
static EtDocument *pinned_copy(const EtDocument *document)
{
    EtDocument *copy = et_document_snapshot(document);
    g_autoptr(EtScene) whole = et_scene_new(document);
    et_scene_pin(whole, copy);
    return copy;
}

GBytes *et_picture_inside(const EtFormat *format, const EtDocument *document, EtHandle parent,
                          EtDiagnostics *problems)
{
    g_autoptr(EtDocument) pinned = pinned_copy(document);
    g_autoptr(EtScene) scene = et_scene_new_inside(pinned, parent);
    return format->draw(scene, problems);
}

typedef struct {
    const EtDocument *document;
    cairo_surface_t *surface;
    int pages;
} Book;

static void append_way_to(GString *text, const EtDocument *document, EtHandle state)
{
    if (state != ET_ROOT) {
        append_way_to(text, document, et_owner(document, state));
        g_string_append(text, " › ");
    }
    g_string_append(text, et_crumb(document, state));
}

static PangoLayout *title_for(const Book *book, EtHandle parent)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_way_to(text, book->document, parent);
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    PangoLayout *title = pango_layout_new(context);
    g_object_unref(context);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string(TITLE_FONT);
    pango_layout_set_font_description(title, font);
    pango_layout_set_single_paragraph_mode(title, TRUE);
    pango_layout_set_auto_dir(title, FALSE);
    pango_layout_set_width(title, LONGEST_TITLE * PANGO_SCALE);
    pango_layout_set_ellipsize(title, PANGO_ELLIPSIZE_START);
    pango_layout_set_text(title, text->str, -1);
    return title;
}

static void print_page(Book *book, EtHandle parent)
{
    g_autoptr(EtScene) scene = et_scene_new_inside(book->document, parent);
    g_autoptr(PangoLayout) title = title_for(book, parent);
    int width, height;
    pango_layout_get_pixel_size(title, &width, &height);
    EtRect bounds = et_scene_exact_bounds(scene);
    EtRect heading = {bounds.x, bounds.y - TITLE_GAP - height, width, height};
    EtRect area = et_rect_grow(et_rect_union(bounds, heading), MARGIN);
    double scale =
        et_min(ET_POINTS_PER_PIXEL, ET_LONGEST_PDF_SIDE / et_max(area.width, area.height));
    cairo_pdf_surface_set_size(book->surface, ceil(area.width * scale), ceil(area.height * scale));

    /* A context keeps to the size that the page had when it was made. */
    const EtTheme *theme = et_theme(false, false);
    cairo_t *cr = cairo_create(book->surface);
    et_set_color(cr, theme->background);
    cairo_paint(cr);
    cairo_scale(cr, scale, scale);
    cairo_translate(cr, -area.x, -area.y);
    et_set_color(cr, theme->text);
    cairo_move_to(cr, heading.x, heading.y);
    pango_cairo_show_layout(cr, title);
    et_scene_print(scene, cr, theme);
    cairo_show_page(cr);
    cairo_destroy(cr);
}

static void print_from(Book *book, EtHandle parent, int bookmark)
{
    print_page(book, parent);
    g_autofree char *link = g_strdup_printf("page=%d", ++book->pages);
    bookmark =
        cairo_pdf_surface_add_outline(book->surface, bookmark, et_crumb(book->document, parent),
                                      link, CAIRO_PDF_OUTLINE_FLAG_OPEN);
    ET_EACH (child, et_children(book->document, parent))
        if (et_has_children(book->document, child))
            print_from(book, child, bookmark);
}

GBytes *et_pdf_pages(const EtDocument *document, EtHandle parent, EtDiagnostics *problems)
{
    g_autoptr(EtDocument) pinned = pinned_copy(document);
    GByteArray *bytes = g_byte_array_new();
    Book book = {pinned, et_pdf_surface_new(bytes, 1, 1)};
    print_from(&book, parent, CAIRO_PDF_OUTLINE_ROOT);
    return et_surface_finish(book.surface, CAIRO_STATUS_SUCCESS, bytes, problems);
}
