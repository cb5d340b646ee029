/* Holds every #include to the order in layers.txt, and app/ to seeing neither GTK nor ui/. */

#include "support/support.h"

#include <string.h>

typedef struct {
    char *folder; /* from the root of the source tree */
    guint rank;
    bool is_whole, is_peer;
    GStrv peers_seen;
    bool has_sources;
} Layer;

static void layer_free(void *data)
{
    Layer *layer = data;
    g_free(layer->folder);
    g_strfreev(layer->peers_seen);
    g_free(layer);
}

static GPtrArray *parse_layers(const char *text)
{
    GPtrArray *layers = g_ptr_array_new_with_free_func(layer_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = NULL;
        if (!g_shell_parse_argv(*line, NULL, &words, NULL))
            continue; /* blank, or a comment */
        Layer *layer = g_new0(Layer, 1);
        layer->folder = g_strdup(words[0]);
        layer->rank = layers->len;
        layer->is_whole = g_strcmp0(words[1], "whole") == 0;
        layer->is_peer = g_strcmp0(words[1], "peer") == 0;
        layer->peers_seen = layer->is_peer ? g_strdupv(words + 2) : NULL;
        if (words[1] && !layer->is_whole && !layer->is_peer)
            g_error("layers.txt: cannot read \"%s\"", *line);
        g_ptr_array_add(layers, layer);
    }
    return layers;
}

static bool is_under(const char *path, const char *folder)
{
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

static Layer *layer_of(GPtrArray *layers, const char *file)
{
    g_autofree char *folder = g_path_get_dirname(file);
    for (guint i = 0; i < layers->len; i++) {
        Layer *layer = layers->pdata[i];
        if (g_str_equal(folder, layer->folder) ||
            (layer->is_whole && is_under(folder, layer->folder)))
            return layer;
    }
    return NULL;
}

static bool sees(const Layer *layer, const Layer *other)
{
    if (other->rank >= layer->rank)
        return other == layer;
    if (g_str_equal(other->folder, "app/cli"))
        return false; /* a program of its own */
    g_autofree char *parent = g_path_get_dirname(layer->folder);
    g_autofree char *name = g_path_get_basename(other->folder);
    return !layer->is_peer || !other->is_peer || !is_under(other->folder, parent) ||
           g_strv_contains((const char *const *)layer->peers_seen, name);
}

/* The file of ours that an include names, or NULL. ui/ looks among its own first. */
static char *resolve(const char *file, const char *header)
{
    static const char *const roots[] = {"ui", "app"};
    for (gsize i = is_under(file, "ui") ? 0 : 1; i < G_N_ELEMENTS(roots); i++) {
        g_autofree char *found = g_build_filename(roots[i], header, NULL);
        g_autofree char *path = source_path(found);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&found);
    }
    return NULL;
}

static bool is_toolkit(const char *header)
{
    return g_regex_match_simple("^(gtk|gdk|gsk|adwaita|graphene)", header, 0, 0);
}

/* `include` keeps its opening quote or bracket. */
static bool may_include(GPtrArray *layers, const char *file, const char *include)
{
    const char *header = include + 1;
    if (strstr(header, "../") || (is_toolkit(header) && !is_under(file, "ui")))
        return false;
    g_autofree char *found = resolve(file, header);
    if (*include == '<')
        return !found && !is_under(header, "app") && !is_under(header, "ui");
    if (!found)
        return g_str_equal(header, "config.h");
    const Layer *other = layer_of(layers, found);
    return other && sees(layer_of(layers, file), other);
}

static void complain(const char *file, const char *fault, const char *detail)
{
    g_printerr("%s %s%s (see tests/project/layers.txt)\n", file, fault, detail);
    g_test_fail();
}

static void check_file(GPtrArray *layers, const char *file)
{
    Layer *layer = layer_of(layers, file);
    if (!layer) {
        complain(file, "is in a folder that is not listed", "");
        return;
    }
    layer->has_sources = true;
    g_autofree char *path = source_path(file);
    g_autofree char *text = read_text(path);
    g_autoptr(GRegex) pattern =
        g_regex_new("^[ \t]*#[ \t]*include[ \t]*([\"<][^\">]*)", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *include = g_match_info_fetch(match, 1);
        if (!may_include(layers, file, include))
            complain(file, "may not include ", include + 1);
    }
}

static void check_folder(GPtrArray *layers, const char *folder)
{
    g_autofree char *path = source_path(folder);
    g_autoptr(GDir) entries = g_dir_open(path, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *entry = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h"))
            check_file(layers, entry);
        else
            check_folder(layers, entry);
    }
}

static GPtrArray *read_layers(void)
{
    g_autofree char *path = source_path("tests/project/layers.txt");
    g_autofree char *text = read_text(path);
    return parse_layers(text);
}

static void test_sources(void)
{
    g_autoptr(GPtrArray) layers = read_layers();
    check_folder(layers, "app");
    check_folder(layers, "ui");
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = layers->pdata[i];
        if (!layer->has_sources)
            complain(layer->folder, "is listed twice, or holds no C", "");
    }
}

static void test_includes(void)
{
    g_autoptr(GPtrArray) layers =
        parse_layers("app/model\napp/plan\napp/sim\napp/cli\n# a comment\nui\n");
    const char *file = "app/plan/any.c";
    g_assert_true(may_include(layers, file, "\"model/document.h"));
    g_assert_true(may_include(layers, file, "<glib.h"));
    g_assert_false(may_include(layers, file, "\"sim/sim.h"));
    g_assert_false(may_include(layers, file, "<sim/sim.h"));
    g_assert_false(may_include(layers, file, "\"model/../sim/sim.h"));
    g_assert_false(may_include(layers, file, "\"ui/window.h"));
    g_assert_false(may_include(layers, file, "<ui/window.h"));
    g_assert_false(may_include(layers, file, "<gtk/gtk.h"));
    g_assert_true(may_include(layers, "ui/any.c", "<gtk/gtk.h"));
    g_assert_true(may_include(layers, "ui/any.c", "\"sim/sim.h"));
    g_assert_false(may_include(layers, "ui/any.c", "\"cli/cli.h"));
}

static void test_subfolders(void)
{
    g_autoptr(GPtrArray) layers =
        parse_layers("a/shared\na/one peer\na/two peer\na/three peer one\na\nb/four peer\n");
    Layer **layer = (Layer **)layers->pdata;
    enum {
        SHARED,
        ONE,
        TWO,
        THREE,
        PARENT,
        FOUR
    };
    g_assert_true(layer_of(layers, "a/one/any.c") == layer[ONE]);
    g_assert_true(layer_of(layers, "a/any.c") == layer[PARENT]);
    g_assert_null(layer_of(layers, "a/unlisted/any.c"));
    g_assert_true(sees(layer[TWO], layer[SHARED]));
    g_assert_false(sees(layer[TWO], layer[ONE]));
    g_assert_true(sees(layer[THREE], layer[ONE]));
    g_assert_false(sees(layer[THREE], layer[TWO]));
    g_assert_true(sees(layer[PARENT], layer[TWO]));
    g_assert_false(sees(layer[TWO], layer[PARENT]));
    g_assert_true(sees(layer[FOUR], layer[ONE]));
}

/* Each of these would close a cycle, or tie together two folders that are kept apart. */
static void test_diagram(void)
{
    g_autoptr(GPtrArray) layers = read_layers();
    static const char *const refused[][2] = {
        {"app/diagram/geometry/any.c", "\"diagram/route/route.h"},
        {"app/diagram/route/any.c", "\"diagram/layout/layout.h"},
        {"app/diagram/layout/any.c", "\"diagram/scene/scene.h"},
        {"app/diagram/scene/any.c", "\"diagram/paint/paint.h"},
        {"app/diagram/scene/any.c", "\"diagram/arrange.h"},
        {"app/diagram/paint/any.c", "\"diagram/route/route.h"},
        {"app/diagram/paint/any.c", "\"diagram/layout/layout.h"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autofree char *header = resolve(refused[i][0], refused[i][1] + 1);
        g_assert_nonnull(header);
        g_assert_false(may_include(layers, refused[i][0], refused[i][1]));
    }
}

static void test_etape_links_no_gtk(void)
{
    g_autofree char *program = g_shell_quote(g_getenv("ETAPE"));
    g_autofree char *command = g_strconcat("ldd ", program, NULL);
    g_autofree char *libraries = NULL;
    g_assert_true(g_spawn_command_line_sync(command, &libraries, NULL, NULL, NULL));
    assert_contains(libraries, "libglib");
    g_assert_null(strstr(libraries, "libgtk"));
    g_assert_null(strstr(libraries, "libadwaita"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/layers/includes", test_includes);
    g_test_add_func("/layers/subfolders", test_subfolders);
    g_test_add_func("/layers/diagram", test_diagram);
    g_test_add_func("/layers/sources", test_sources);
    g_test_add_func("/layers/etape-links-no-gtk", test_etape_links_no_gtk);
    return g_test_run();
}
