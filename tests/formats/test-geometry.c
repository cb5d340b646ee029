#include "base/json.h"
#include "formats/picture/picture.h"
#include "support/command.h"
#include "support/support.h"

static JsonNode *parse(const char *text)
{
    g_autoptr(EtJson) json = et_json_parse(text, NULL);
    g_assert_nonnull(json);
    return json_node_copy(et_json_root(json));
}

static JsonNode *geometry_of_scene(EtScene *scene)
{
    g_autoptr(GBytes) bytes = et_geometry_write(scene);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return parse(text);
}

static JsonNode *geometry_of(const char *members)
{
    g_autoptr(EtDocument) document = document_from(members);
    g_autoptr(EtScene) scene = et_scene_new(document);
    return geometry_of_scene(scene);
}

static int length(JsonObject *object, const char *list)
{
    return (int)json_array_get_length(json_object_get_array_member(object, list));
}

static JsonObject *item(JsonNode *geometry, const char *list, int index)
{
    JsonArray *items = json_object_get_array_member(json_node_get_object(geometry), list);
    return json_array_get_object_element(items, index);
}

static EtPoint point_in(JsonArray *numbers, int first)
{
    return (EtPoint){json_array_get_double_element(numbers, first),
                     json_array_get_double_element(numbers, first + 1)};
}

static EtRect box_in(JsonObject *object, const char *name)
{
    g_assert_cmpint(length(object, name), ==, 4);
    JsonArray *numbers = json_object_get_array_member(object, name);
    EtPoint corner = point_in(numbers, 0), size = point_in(numbers, 2);
    return (EtRect){corner.x, corner.y, size.x, size.y};
}

static void assert_box(JsonObject *object, const char *name, EtRect expected)
{
    EtRect box = box_in(object, name);
    g_assert_true(et_rect_encloses(et_rect_grow(expected, 0.02), box));
    g_assert_true(et_rect_encloses(et_rect_grow(box, 0.02), expected));
}

static void assert_path(JsonArray *points, EtPolyline expected)
{
    g_assert_cmpint((int)json_array_get_length(points), ==, expected.n);
    for (int i = 0; i < expected.n; i++) {
        EtPoint point = point_in(json_array_get_array_element(points, i), 0);
        g_assert_cmpfloat(et_distance(point, expected.at[i]), <, 0.01);
    }
}

static void test_is_what_the_scene_draws(void)
{
    g_autofree char *path = source_path("tests/machines/real/modem.fsm.json");
    g_autoptr(EtDocument) document = load_document(path);
    g_autoptr(EtScene) scene = et_scene_new(document);
    g_autoptr(JsonNode) geometry = geometry_of_scene(scene);
    JsonObject *whole = json_node_get_object(geometry);
    assert_box(whole, "box", et_scene_exact_bounds(scene));

    EtRect rect;
    EtInts states = et_document_all(document, ET_KIND_STATE);
    g_assert_cmpint(length(whole, "states"), ==, states.n);
    ET_EACH (handle, states) {
        JsonObject *state = item(geometry, "states", handle_at);
        g_assert_cmpstr(json_object_get_string_member(state, "id"), ==,
                        et_document_state(document, handle)->id);
        g_assert_true(et_scene_box(scene, handle, &rect));
        assert_box(state, "box", rect);
    }

    EtInts transitions = et_document_all(document, ET_KIND_TRANSITION);
    g_assert_cmpint(length(whole, "transitions"), ==, transitions.n);
    ET_EACH (handle, transitions) {
        JsonObject *transition = item(geometry, "transitions", handle_at);
        int n_targets = et_document_transition(document, handle)->to.states.n;
        g_assert_cmpint(length(transition, "paths"), ==, n_targets);
        JsonArray *paths = json_object_get_array_member(transition, "paths");
        for (int i = 0; i < n_targets; i++)
            assert_path(json_array_get_array_element(paths, i), et_scene_branch(scene, handle, i));
        g_assert_true(et_scene_text_box(scene, handle, &rect));
        if (json_object_has_member(transition, "label"))
            assert_box(transition, "label", rect);
        else
            g_assert_cmpstr(json_object_get_string_member(transition, "from"), ==, "Recover");
    }
}

static void test_boxes_are_absolute(void)
{
    g_autoptr(JsonNode) geometry =
        geometry_of("'states': [{'id': 'P', 'x': -100.5, 'y': 20, 'width': 400, 'height': 300,"
                    " 'states': [{'id': 'A', 'x': 70, 'y': 80.25, 'width': 120, 'height': 60}]}]");
    JsonObject *parent = item(geometry, "states", 0), *child = item(geometry, "states", 1);
    assert_box(parent, "box", (EtRect){-100.5, 20, 400, 300});
    assert_box(child, "box", (EtRect){-30.5, 100.25, 120, 60});
    g_assert_cmpstr(json_object_get_string_member(child, "parent"), ==, "P");
    g_assert_false(json_object_has_member(parent, "parent"));
    g_assert_true(et_rect_encloses((EtRect){-100.5, 20, 400, 80}, box_in(parent, "header")));
    g_assert_false(json_object_has_member(child, "header"));
}

static void test_every_kind_of_transition(void)
{
    g_autoptr(JsonNode) geometry = geometry_of(
        "'states': [{'id': 'A'},"
        " {'id': 'Shut', 'collapsed': true, 'states': [{'id': 'B'}, {'id': 'C'}]},"
        " {'id': 'Both', 'type': 'parallel', 'states': [{'id': 'L'}, {'id': 'R'}]}],"
        "'transitions': [{'from': 'B', 'to': 'C', 'on': 'hidden'}, {'from': 'A', 'on': 'row'},"
        " {'from': 'A', 'to': 'C', 'on': 'inward'}, {'from': 'A', 'to': ['L', 'R'], 'on': 'fork'},"
        " {'from': 'Both', 'on': 'back', 'mode': 'pop'}, {'from': 'Shut', 'to': 'A'},"
        " {'from': 'A', 'to': 'Gone', 'on': 'lost'}, {'from': 'Gone', 'to': 'A', 'on': 'lost'}]");
    static const struct {
        int n_paths;
        bool label;
    } expected[] = {{0, false}, {0, true},  {1, true}, {2, true},
                    {1, true},  {1, false}, {1, true}, {0, false}};
    JsonObject *whole = json_node_get_object(geometry);
    g_assert_cmpint(length(whole, "states"), ==, 5);
    g_assert_cmpint(length(whole, "transitions"), ==, G_N_ELEMENTS(expected));
    for (int i = 0; i < (int)G_N_ELEMENTS(expected); i++) {
        JsonObject *transition = item(geometry, "transitions", i);
        g_assert_cmpint(length(transition, "paths"), ==, expected[i].n_paths);
        g_assert_cmpint(json_object_has_member(transition, "label"), ==, expected[i].label);
    }
    g_assert_true(et_rect_encloses(box_in(item(geometry, "states", 0), "box"),
                                   box_in(item(geometry, "transitions", 1), "label")));
    JsonArray *targets = json_object_get_array_member(item(geometry, "transitions", 2), "to");
    g_assert_cmpstr(json_array_get_string_element(targets, 0), ==, "Shut");
}

static void test_command(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write_machine(shell, "odd.fsm.json", "'states': [{'id': '`]},\\\\\\n\\u0001é'}]");
    assert_etape(shell, 0, "export", "odd.fsm.json", "--to", "geometry", "-o", "out.json");
    g_autofree char *text = shell_read(shell, "out.json");
    g_autoptr(JsonNode) odd = parse(text);
    g_assert_cmpstr(json_object_get_string_member(item(odd, "states", 0), "id"), ==,
                    "\"]},\\\n\001é");

    shell_write_machine(shell, "empty.fsm.json", "'states': []");
    assert_etape(shell, 0, "export", "empty.fsm.json", "--to", "geometry", "-o", "-");
    g_autoptr(JsonNode) empty = parse(shell->out);
    g_assert_cmpint(length(json_node_get_object(empty), "states"), ==, 0);
    assert_box(json_node_get_object(empty), "box", (EtRect){0});
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/geometry/is-what-the-scene-draws", test_is_what_the_scene_draws);
    g_test_add_func("/geometry/boxes-are-absolute", test_boxes_are_absolute);
    g_test_add_func("/geometry/every-kind-of-transition", test_every_kind_of_transition);
    g_test_add_func("/geometry/command", test_command);
    return g_test_run();
}
