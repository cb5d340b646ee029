#include "diagram/paint/paint.h"
#include "formats/registry.h"
#include "support/scene-checks.h"
#include "support/support.h"

#include <string.h>

#define PAIR                                                                                       \
    "'states': [{'id': 'P', 'x': 40, 'y': 40, 'states': [{'id': 'A', 'x': 40, 'y': 40}]},"         \
    "  {'id': 'B', 'x': 420, 'y': 80, 'entry': 'first(); second()'}],"                             \
    "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'left && right'}]"

enum {
    WIDTH = 640,
    HEIGHT = 200,
};

static GBytes *pixels(EtScene *scene, const EtTheme *theme, const EtMarks *marks, double scale)
{
    guchar *data = g_malloc0((gsize)WIDTH * HEIGHT * 4);
    cairo_surface_t *image =
        cairo_image_surface_create_for_data(data, CAIRO_FORMAT_RGB24, WIDTH, HEIGHT, WIDTH * 4);
    cairo_t *cr = cairo_create(image);
    et_set_color(cr, theme->background);
    cairo_paint(cr);
    cairo_scale(cr, scale, scale);
    et_scene_paint(scene, cr, theme, marks);
    g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
    cairo_destroy(cr);
    cairo_surface_destroy(image);
    return g_bytes_new_take(data, (gsize)WIDTH * HEIGHT * 4);
}

/* The area in which two sets of marks look different; it has no width if there is none. */
static EtRect difference(EtScene *scene, const EtTheme *theme, const EtMarks *a, const EtMarks *b,
                         double scale)
{
    g_autoptr(GBytes) first = pixels(scene, theme, a, scale);
    g_autoptr(GBytes) second = pixels(scene, theme, b, scale);
    const guint32 *p = g_bytes_get_data(first, NULL), *q = g_bytes_get_data(second, NULL);
    EtRect area = {0};
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (p[y * WIDTH + x] != q[y * WIDTH + x])
                area = area.width > 0 ? et_rect_union(area, (EtRect){x, y, 1, 1})
                                      : (EtRect){x, y, 1, 1};
    return area;
}

static void assert_mark_shows(EtScene *scene, const EtTheme *theme, EtMark mark, EtHandle handle)
{
    g_autoptr(EtMarks) none = et_marks_new();
    g_autoptr(EtMarks) marks = et_marks_new();
    et_marks_set_one(marks, mark, handle);
    EtRect changed = difference(scene, theme, none, marks, 1);
    g_assert_cmpfloat(changed.width, >, 0);
    g_assert_true(et_rect_encloses(
        et_rect_grow(box_of(scene, et_scene_shown_as(scene, handle)), 20), changed));
    et_marks_set_one(marks, mark, ET_NONE);
    g_assert_cmpfloat(difference(scene, theme, none, marks, 1).width, ==, 0);
}

static void test_marks_show_in_every_theme(void)
{
    static const EtMark on_both[] = {ET_MARK_SELECTED, ET_MARK_HOVER,     ET_MARK_BREAKPOINT,
                                     ET_MARK_COVERED,  ET_MARK_UNCOVERED, ET_MARK_EDITING};
    g_autoptr(EtDocument) document = document_from(PAIR);
    g_autoptr(EtScene) scene = et_scene_new(document);
    for (int i = 0; i < 4; i++) {
        const EtTheme *theme = et_theme(i % 2, i / 2);
        for (gsize j = 0; j < G_N_ELEMENTS(on_both); j++) {
            assert_mark_shows(scene, theme, on_both[j], state_named(document, "B"));
            assert_mark_shows(scene, theme, on_both[j], nth_transition(document, 0));
        }
        assert_mark_shows(scene, theme, ET_MARK_TARGET, state_named(document, "B"));
        assert_mark_shows(scene, theme, ET_MARK_ENABLED, nth_transition(document, 0));
    }
}

static void test_activity_shows_without_colour(void)
{
    EtTheme plain = *et_theme(false, true);
    plain.active = plain.border;
    g_autoptr(EtDocument) document = document_from(PAIR);
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_mark_shows(scene, &plain, ET_MARK_TAKEN, nth_transition(document, 0));

    g_autoptr(EtMarks) none = et_marks_new();
    g_autoptr(EtMarks) marks = et_marks_new();
    et_marks_set_one(marks, ET_MARK_ACTIVE, state_named(document, "B"));
    g_assert_cmpfloat(difference(scene, &plain, none, marks, 1).x, <,
                      box_of(scene, state_named(document, "B")).x - 3);
}

/* How many times the first stretch of an arrow goes from ink to none. */
static int count_gaps(EtScene *scene, const EtTheme *theme, EtMark mark, EtHandle transition)
{
    g_autoptr(EtMarks) marks = et_marks_new();
    et_marks_set_one(marks, mark, transition);
    g_autoptr(GBytes) bytes = pixels(scene, theme, marks, 1);
    EtPoint start = et_scene_branch(scene, transition, 0).at[0];
    const guint32 *row = g_bytes_get_data(bytes, NULL);
    row += (gsize)start.y * WIDTH + (gsize)start.x;
    guint32 blank = row[(gssize)10 * WIDTH + 20];
    int gaps = 0;
    for (int x = 10; x < 60; x++)
        gaps += row[x] != blank && row[x + 1] == blank;
    return gaps;
}

static void test_enabled_differs_from_selected(void)
{
    g_autoptr(EtDocument) document =
        document_from("'states': [{'id': 'A', 'x': 60, 'y': 40}, {'id': 'B', 'x': 420, 'y': 40}],"
                      "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    for (int i = 0; i < 4; i++) {
        const EtTheme *theme = et_theme(i % 2, i / 2);
        EtHandle go = nth_transition(document, 0);
        g_assert_cmpint(count_gaps(scene, theme, ET_MARK_SELECTED, go), ==, 0);
        g_assert_cmpint(count_gaps(scene, theme, ET_MARK_ENABLED, go), >=, 2);
        g_assert_cmpfloat(theme->enabled.red - theme->accent.red, >, 0.4);
    }
}

static void test_collapsed_state_shows_hidden_activity(void)
{
    g_autoptr(EtDocument) document = document_from(PAIR);
    ((EtState *)et_document_edit(document, state_named(document, "P")))->collapsed = true;
    g_autoptr(EtScene) scene = et_scene_new(document);
    assert_mark_shows(scene, et_theme(false, false), ET_MARK_ACTIVE, state_named(document, "A"));
}

static EtMarks *marks_with_problem(EtHandle subject, const char *field, int start, int end)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtDiagnostic *problem = et_report_span(problems, start, end, "wrong");
    problem->subject = subject;
    problem->field = field;
    EtMarks *marks = et_marks_new();
    et_marks_set_problems(marks, problems);
    return marks;
}

static EtRect underline(EtScene *scene, EtHandle subject, const char *field, int start, int end)
{
    g_autoptr(EtMarks) vague = marks_with_problem(subject, NULL, 0, 0);
    g_autoptr(EtMarks) exact = marks_with_problem(subject, field, start, end);
    return difference(scene, et_theme(false, false), vague, exact, 1);
}

static void test_faulty_span_is_underlined(void)
{
    g_autoptr(EtDocument) document = document_from(PAIR);
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle go = nth_transition(document, 0), b = state_named(document, "B");
    EtRect left = underline(scene, go, "guard", 0, 4), right = underline(scene, go, "guard", 8, 13);
    EtRect label = et_rect_grow(text_box_of(scene, go), 3);
    g_assert_true(et_rect_encloses(label, left) && et_rect_encloses(label, right));
    g_assert_true(left.x > label.x + 12 && left.width > 10 && et_rect_right(left) < right.x);
    g_assert_true(et_rect_encloses(label, underline(scene, go, "guard", 13, 900)));
    g_assert_true(et_rect_encloses(box_of(scene, b), underline(scene, b, "entry", 9, 15)));
}

static void test_underline_follows_added_breaks(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'A', 'x': 0, 'y': 80}, {'id': 'B', 'x': 500, 'y': 80}], 'transitions': ["
        "{'from': 'A', 'to': 'B', 'on': 'e', 'do': 'report_a_failure(FAULT_NO_NETWORK); x'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle e = nth_transition(document, 0);
    EtRect open = underline(scene, e, "do", 16, 17), next = underline(scene, e, "do", 17, 18);
    g_assert_true(next.width > 0 && next.x < open.x - 50 && next.y > open.y + 10);
}

static guint32 pixel_at(GBytes *picture, int x, int y)
{
    g_assert_true(x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT);
    return ((const guint32 *)g_bytes_get_data(picture, NULL))[y * WIDTH + x] & 0xFFFFFF;
}

/* Compares the head at the end of a path, and `margin` pixels to either side of it, clear of the
 * border of its target. */
static void assert_same_head(GBytes *a, GBytes *b, EtPolyline path, int margin, EtRect target)
{
    EtPoint tip = path.at[path.n - 1], back = et_direction(tip, path.at[path.n - 2]);
    for (int along = 6; along <= 7; along++) {
        for (int aside = -margin; aside <= margin; aside++) {
            EtPoint at = et_step(et_step(tip, back, along), et_normal(back), aside);
            if (aside == 0 || !et_rect_contains(et_rect_grow(target, 3), at))
                g_assert_cmphex(pixel_at(a, (int)at.x, (int)at.y), ==,
                                pixel_at(b, (int)at.x, (int)at.y));
        }
    }
}

/* A state slides past another, so that heads come to every part of its top and bottom. */
static void test_nothing_hides_a_head(void)
{
    EtTheme theme = *et_theme(false, false);
    theme.accent = theme.arrow;
    for (int x = 120; x <= 300; x += 20) {
        g_autofree char *json = g_strdup_printf(
            "'states': [{'id': 'A', 'x': %d, 'y': 2, 'height': 20}, {'id': 'B', 'x': 200, 'y': 80},"
            "  {'id': 'C', 'x': %d, 'y': 158}],"
            "'transitions': [{'from': 'A', 'to': 'B'}, {'from': 'C', 'to': 'B'}]",
            x, x);
        g_autoptr(EtDocument) document = document_from(json);
        g_autoptr(EtScene) scene = et_scene_new(document);
        EtHandle b = state_named(document, "B");
        g_autoptr(EtMarks) badges = marks_with_problem(b, NULL, 0, 0);
        et_marks_set_one(badges, ET_MARK_ACTIVE, b);
        et_marks_set(badges, ET_MARK_BREAKPOINT, et_document_all(document, ET_KIND_TRANSITION));
        et_marks_set_caption(badges, b, "12.5s");
        g_autoptr(EtMarks) handles = et_marks_new();
        et_marks_set(handles, ET_MARK_SELECTED, et_document_all(document, ET_KIND_TRANSITION));
        g_autoptr(GBytes) plain = pixels(scene, &theme, NULL, 1);
        g_autoptr(GBytes) badged = pixels(scene, &theme, badges, 1);
        g_autoptr(GBytes) selected = pixels(scene, &theme, handles, 1);
        for (int i = 0; i < 2; i++) {
            EtPolyline path = et_scene_branch(scene, nth_transition(document, i), 0);
            assert_same_head(plain, badged, path, 3, box_of(scene, b));
            assert_same_head(plain, selected, path, 0, box_of(scene, b));
        }
    }
}

/* Where painting changes when a record's text is left out. */
static EtRect text_at_zoom(EtScene *scene, EtHandle handle, double zoom)
{
    g_autoptr(EtMarks) none = et_marks_new();
    g_autoptr(EtMarks) marks = et_marks_new();
    et_marks_set_one(marks, ET_MARK_EDITING, handle);
    return difference(scene, et_theme(false, false), none, marks, zoom);
}

static void test_names_stay_readable_from_afar(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'Parent', 'x': 40, 'y': 40, 'width': 600, 'height': 300, 'states': ["
        "  {'id': 'High', 'x': 60, 'y': 100, 'entry': 'first(); second()'},"
        "  {'id': 'Low', 'x': 460, 'y': 100}]}],"
        "'transitions': [{'from': 'High', 'to': 'Low', 'on': 'go', 'guard': 'a_long_condition'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtHandle high = state_named(document, "High"), parent = state_named(document, "Parent");
    for (int percent = 25; percent <= 55; percent += 5) {
        double zoom = percent / 101.0;
        EtRect name = text_at_zoom(scene, high, zoom), box = box_of(scene, high);
        g_assert_cmpfloat(name.height, >=, 9);
        g_assert_true(et_rect_encloses(
            box, (EtRect){name.x / zoom, name.y / zoom, name.width / zoom, name.height / zoom}));
    }
    EtRect event = text_at_zoom(scene, nth_transition(document, 0), 0.5);
    g_assert_true(event.width > 8 && event.width < 25);

    g_assert_cmpfloat(text_at_zoom(scene, high, 0.1).width, ==, 0);
    g_assert_cmpfloat(text_at_zoom(scene, parent, 0.1).height, >=, 10);

    EtPoint row = {box_of(scene, high).x + 60, box_of(scene, high).y + 37};
    g_assert_cmpint(et_scene_hit(scene, row, 1, (EtInts){0}).part, ==, ET_PART_CODE);
    text_at_zoom(scene, high, 0.5);
    g_assert_cmpint(et_scene_hit(scene, row, 0.5, (EtInts){0}).part, ==, ET_PART_BODY);
}

static EtDocument *many_states(int count, double spacing)
{
    EtDocument *document = et_document_new("many");
    for (int i = 0; i < count; i++) {
        EtState *state = et_document_add_state(document, ET_ROOT, "S");
        int row = i / 50;
        state->x = i % 50 * spacing;
        state->y = row * spacing;
    }
    for (EtHandle handle = ET_ROOT + 1; handle < ET_ROOT + count; handle++)
        et_document_add_transition(document, handle, handle + 1, "e");
    return document;
}

static void test_guard_stands_for_a_missing_event(void)
{
    g_autoptr(EtDocument) document = document_from(
        "'states': [{'id': 'A', 'x': 40, 'y': 40}, {'id': 'B', 'x': 440, 'y': 40}],"
        "'transitions': [{'from': 'A', 'to': 'B', 'guard': 'ready', 'do': 'a_long_call()'}]");
    g_autoptr(EtScene) scene = et_scene_new(document);
    EtRect guard = text_at_zoom(scene, nth_transition(document, 0), 0.5);
    g_assert_true(guard.width > 20 && guard.width < 50);
}

static void test_activity_shows_when_zoomed_out(void)
{
    g_autoptr(EtDocument) document = many_states(1500, 150);
    g_autoptr(EtScene) scene = et_scene_new(document);
    g_autoptr(EtMarks) marks = et_marks_new();
    EtHandle state = ET_ROOT + 520;
    et_marks_set_one(marks, ET_MARK_ACTIVE, state);
    EtRect changed = difference(scene, et_theme(true, false), NULL, marks, 0.04);
    EtPoint centre = et_rect_centre(box_of(scene, state));
    g_assert_true(et_rect_contains(changed, (EtPoint){centre.x * 0.04, centre.y * 0.04}));
    g_assert_true(changed.width >= 6 && changed.width < 16);
}

static void assert_pictures(const EtDocument *document)
{
    static const char *const formats[][2] = {{"svg", "<?xml"}, {"png", "\x89PNG"}, {"pdf", "%PDF"}};
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autoptr(GBytes) bytes = et_format_find(formats[i][0])->write(document, NULL);
        g_assert_nonnull(bytes);
        g_assert_cmpmem(g_bytes_get_data(bytes, NULL), (int)strlen(formats[i][1]), formats[i][1],
                        (int)strlen(formats[i][1]));
    }
}

static void test_pictures_of_odd_documents(void)
{
    static const char *const odd[] = {
        "'states': []",
        PAIR,
        "'states': [{'id': 'A', 'x': -1e7, 'y': 5, 'width': -4}, {'id': 'B', 'x': 1e7, 'y': "
        "0}],"
        "'transitions': [{'from': 'A', 'to': 'B', 'on': 'e', 'bends': [[1e7, 0]], 'label_dx': "
        "1e7}]",
        "'initial': 'Gone', 'states': [{'id': '<b>&%s', 'x': 0, 'y': 0, 'color': 'no'}, {'id': ' "
        "', 'x': 0, 'y': 0},"
        "  {'id': 'H', 'type': 'history', 'states': [{'id': 'שלום', 'entry': '\\t\\n'}]}], "
        "'notes': [{'width': 0}],"
        "'transitions': [{'from': ' ', 'to': '<b>&%s'}, {'from': 'Gone', 'to': 'H'}, {'from': "
        "'H'}]",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(odd); i++) {
        g_autoptr(EtDocument) document = document_from(odd[i]);
        assert_pictures(document);
    }
}

static void test_huge_picture_is_shrunk_with_a_warning(void)
{
    g_autoptr(EtDocument) document = many_states(100, 3000);
    assert_pictures(document);
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(GBytes) bytes = et_format_find("png")->write(document, problems);
    g_assert_cmpint(et_diagnostics_count(problems, ET_WARNING), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paint/marks-show-in-every-theme", test_marks_show_in_every_theme);
    g_test_add_func("/paint/activity-shows-without-colour", test_activity_shows_without_colour);
    g_test_add_func("/paint/enabled-differs-from-selected", test_enabled_differs_from_selected);
    g_test_add_func("/paint/hidden-activity", test_collapsed_state_shows_hidden_activity);
    g_test_add_func("/paint/faulty-span-is-underlined", test_faulty_span_is_underlined);
    g_test_add_func("/paint/underline-follows-breaks", test_underline_follows_added_breaks);
    g_test_add_func("/paint/nothing-hides-a-head", test_nothing_hides_a_head);
    g_test_add_func("/paint/names-from-afar", test_names_stay_readable_from_afar);
    g_test_add_func("/paint/activity-shows-when-zoomed-out", test_activity_shows_when_zoomed_out);
    g_test_add_func("/pictures/odd-documents", test_pictures_of_odd_documents);
    g_test_add_func("/pictures/huge", test_huge_picture_is_shrunk_with_a_warning);
    g_test_add_func("/paint/guard-stands-for-event", test_guard_stands_for_a_missing_event);
    return g_test_run();
}
