/* The Watch mode, which is offered while a trace is followed. */

#include "dialogs/choosers.h"
#include "modes/mode.h"
#include "modes/watch/watch-log.h"
#include "modes/watch/watch-side.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

typedef struct {
    EtModeHost host;
    EtWatch *watch;
} Mode;

static void follow(GSimpleAction *action, GVariant *path, gpointer data)
{
    const Mode *mode = data;
    et_watch_follow(mode->watch, path ? g_variant_get_bytestring(path) : NULL);
    gtk_widget_activate_action(mode->host.window, "win.mode", "s", path ? "watch" : "edit");
}

static void follow_chosen(gpointer window, const char *path, gpointer data)
{
    if (path)
        gtk_widget_activate_action(window, "watch.follow", "^ay", path);
}

static void choose(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    const Mode *mode = data;
    g_autofree char *beside = et_document_file_suggest(mode->host.file, ".jsonl");
    const char *followed = et_watch_path(mode->watch);
    et_choose_file(mode->host.window, _("Follow a Trace"), NULL, followed ? followed : beside,
                   follow_chosen);
}

static void enable(GSimpleAction *action)
{
    g_simple_action_set_enabled(action, TRUE);
}

static const char *title(gpointer watch, const EtDocument *document)
{
    return et_watch_path(watch) ? _("Watch") : NULL;
}

static void set_active(gpointer watch, bool active)
{
    et_watch_set_active(watch, active);
}

EtWindowMode et_watch_mode(const EtModeHost *host)
{
    static const GActionEntry entries[] = {
        {"choose", choose}, {"follow", follow, "ay"}, {"stop", follow}};
    g_autoptr(EtWatch) watch = et_watch_new(host->editor, host->canvas);
    g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
    g_action_map_add_action_entries(
        G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries),
        et_own(actions, g_memdup2(&(Mode){*host, watch}, sizeof(Mode)), g_free));
    gtk_widget_insert_action_group(host->window, "watch", G_ACTION_GROUP(actions));
    GAction *choosing = g_action_map_lookup_action(G_ACTION_MAP(actions), "choose");
    g_simple_action_set_enabled(G_SIMPLE_ACTION(choosing), FALSE);
    et_follow(choosing, host->editor, "loaded", enable);
    GtkWidget *log = et_watch_log_new(watch);
    gtk_widget_set_size_request(log, -1, ET_LOG_HEIGHT);
    return (EtWindowMode){"watch",    et_watch_side_new(watch), log, watch, title,
                          set_active, .unfolds_side = true};
}
