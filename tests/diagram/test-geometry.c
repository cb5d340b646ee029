#include "diagram/geometry/outline.h"
#include "diagram/geometry/spatial-index.h"

static EtPoint any_point(GRand *random, double range)
{
    double x = g_rand_double_range(random, -range, range);
    return (EtPoint){x, g_rand_double_range(random, -range, range)};
}

static EtRect any_rect(GRand *random, double range, double size)
{
    EtPoint corner = any_point(random, range), extent = any_point(random, size);
    return (EtRect){corner.x, corner.y, 20 + fabs(extent.x), 20 + fabs(extent.y)};
}

static void test_segments(void)
{
    EtRect box = {10, 10, 20, 20};
    g_assert_true(et_segment_meets((EtPoint){0, 20}, (EtPoint){40, 20}, box));
    g_assert_true(et_segment_meets((EtPoint){15, 15}, (EtPoint){16, 16}, box));
    g_assert_false(et_segment_meets((EtPoint){0, 10}, (EtPoint){40, 10}, box));
    g_assert_false(et_segment_meets((EtPoint){0, 15}, (EtPoint){15, 0}, box));
    g_assert_cmpfloat(et_segment_distance((EtPoint){0, 0}, (EtPoint){10, 0}, (EtPoint){13, 4}), ==,
                      5);

    EtPolyline corner = {(EtPoint[]){{0, 0}, {10, 0}, {10, 30}}, 3};
    EtPoint heading;
    EtPoint middle = et_path_point(corner, 0.5, &heading);
    g_assert_true(middle.x == 10 && middle.y == 10 && heading.x == 0 && heading.y == 1);
}

static void test_ports_lie_on_the_outline(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 3000; i++) {
        EtOutline outline = {(EtShape)(i % 3), any_rect(random, 100, 200)};
        EtPoint point = i % 50 < 3 ? et_rect_centre(outline.rect) : any_point(random, 300);
        EtPoint found[] = {et_outline_port(outline, point), et_outline_nearest(outline, point),
                           et_outline_exit(outline, et_rect_centre(outline.rect), point)};
        for (gsize j = 0; j < G_N_ELEMENTS(found); j++) {
            g_assert_cmpfloat_with_epsilon(et_outline_distance(outline, found[j]), 0, 0.05);
            g_assert_true(et_rect_contains(et_rect_grow(outline.rect, 0.05), found[j]));
        }
    }
}

static void test_index_agrees_with_a_scan(void)
{
    enum {
        ITEMS = 300
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(EtSpatial) index = et_spatial_new();
    EtRect rects[ITEMS];
    bool present[ITEMS] = {false};
    for (int round = 0; round < 4000; round++) {
        int item = g_rand_int_range(random, 1, ITEMS);
        rects[item] = any_rect(random, 30000, pow(10, g_rand_int_range(random, 1, 8)));
        present[item] = round % 5 > 0;
        if (present[item])
            et_spatial_put(index, item, rects[item]);
        else
            et_spatial_remove(index, item);

        EtRect area = any_rect(random, 30000, pow(10, g_rand_int_range(random, 1, 6)));
        g_auto(EtInts) found = {0};
        g_auto(EtInts) expected = {0};
        et_spatial_find(index, area, &found);
        et_ints_sort(&found);
        for (int i = 1; i < ITEMS; i++)
            if (present[i] && et_rect_overlaps(rects[i], area))
                et_ints_add(&expected, i);
        g_assert_cmpmem(found.at, found.n * (int)sizeof(int), expected.at,
                        expected.n * (int)sizeof(int));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/geometry/segments", test_segments);
    g_test_add_func("/geometry/ports-lie-on-the-outline", test_ports_lie_on_the_outline);
    g_test_add_func("/geometry/index-agrees-with-a-scan", test_index_agrees_with_a_scan);
    return g_test_run();
}
