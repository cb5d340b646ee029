/* The Watch mode, which is offered while a trace is followed. */

#include "dialogs/choosers.h"
#include "modes/mode.h"
#include "modes/watch/watch-log.h"
#include "modes/watch/watch-side.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

static void follow(EtWatch *watch, GVariant *path)
{
    et_watch_follow(watch, path ? g_variant_get_bytestring(path) : NULL);
    gtk_widget_activate_action(watch->host.window, "win.mode", "s", path ? "watch" : "edit");
}

static void follow_chosen(gpointer window, const char *path, gpointer data)
{
    gtk_widget_activate_action(window, "watch.follow", "^ay", path);
}

static void choose(EtWatch *watch)
{
    g_autofree char *beside = et_document_file_suggest(watch->host.file, ".jsonl");
    et_choose_file(watch->host.window, _("Follow a Trace"), NULL,
                   watch->path ? watch->path : beside, follow_chosen);
}

static void offer_choosing(GActionMap *actions)
{
    et_enable_action(actions, "choose", true);
}

static const char *title(gpointer watch, const EtDocument *document)
{
    return ET_WATCH(watch)->path ? _("Watch") : NULL;
}

static void set_active(gpointer watch, bool active)
{
    et_watch_set_active(watch, active);
}

EtWindowMode et_watch_mode(const EtModeHost *host)
{
    g_autoptr(EtWatch) watch = et_watch_new(host);
    GActionMap *actions = et_action_group_new(host->window, "watch");
    et_add_action(actions, "choose", NULL, watch, choose);
    et_add_action(actions, "follow", "ay", watch, follow);
    et_add_action(actions, "stop", NULL, watch, follow);
    et_enable_action(actions, "choose", false);
    et_follow(actions, host->editor, "loaded", offer_choosing);
    GtkWidget *log = et_watch_log_new(watch);
    gtk_widget_set_size_request(log, -1, ET_LOG_HEIGHT);
    return (EtWindowMode){"watch",    et_watch_side_new(watch), log, watch, title,
                          set_active, .unfolds_side = true};
}
