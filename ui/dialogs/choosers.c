#include "dialogs/choosers.h"

#include "common/lifetime.h"
#include "dialogs/messages.h"
#include "formats/registry.h"

#include <glib/gi18n-lib.h>

typedef struct {
    GObject *owner;
    EtPathChosen chosen;
    gpointer data;
    const char *suffix; /* of a file to write, or NULL */
} Request;

const char *et_require_local(GtkWindow *parent, GFile *file)
{
    g_autofree char *name = g_file_get_parse_name(file);
    if (!g_file_peek_path(file))
        et_show_message(parent, _("Only Files on This Computer Can Be Opened"), name);
    return g_file_peek_path(file);
}

/* The chooser selects all of a name but its last part, so typing over “a.fsm.json” leaves “.json”.
 */
static char *with_suffix(const char *path, const char *suffix)
{
    if (!suffix || g_str_has_suffix(path, suffix))
        return g_strdup(path);
    const char *last = strrchr(suffix, '.');
    const char *typed = strrchr(strrchr(path, '/'), '.');
    if (g_strcmp0(typed, last) != 0)
        return g_strconcat(path, typed && last == suffix ? "" : suffix, NULL);
    /* The user has just agreed to replace this very file. */
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(path);
    return g_strdup_printf("%.*s%s", (int)(typed - path), path, suffix);
}

static void on_replace_answer(GtkWindow *parent, const char *answer, GObject *dialog)
{
    const Request *request = g_object_get_data(dialog, "request");
    if (g_str_equal(answer, "replace"))
        request->chosen(request->owner, g_object_get_data(dialog, "path"), request->data);
}

static void ask_before_replacing(GtkWindow *parent, const char *path, const Request *request)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading = g_strdup_printf(_("Replace “%s”?"), name);
    GObject *dialog = G_OBJECT(et_ask(parent, heading, _("A file of that name already exists."),
                                      "replace", _("_Replace"), G_CALLBACK(on_replace_answer)));
    g_object_set_data_full(dialog, "path", g_strdup(path), g_free);
    g_object_set_data_full(dialog, "request", g_memdup2(request, sizeof *request), g_free);
}

static void on_response(GtkNativeDialog *chooser, int response, Request *request)
{
    g_autoptr(GtkNativeDialog) owned = g_object_steal_data(request->owner, "et-chooser");
    GtkWindow *parent = gtk_native_dialog_get_transient_for(chooser);
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser))
                                : NULL;
    if (!file || !et_require_local(parent, file))
        return;
    g_autofree char *path = with_suffix(g_file_peek_path(file), request->suffix);
    if (!g_str_equal(path, g_file_peek_path(file)) && g_file_test(path, G_FILE_TEST_EXISTS))
        ask_before_replacing(parent, path, request);
    else
        request->chosen(request->owner, path, request->data);
}

static gpointer chooser_new(const char *title, const char *accept, GtkFileChooserAction action,
                            const char *beside, Request request)
{
    GtkWindow *parent = GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(request.owner)));
    GtkFileChooserNative *chooser =
        gtk_file_chooser_native_new(title, parent, action, accept, NULL);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_object_set_data_full(request.owner, "et-chooser", chooser, g_object_unref);
    g_signal_connect(chooser, "response", G_CALLBACK(on_response),
                     et_own(chooser, g_memdup2(&request, sizeof request), g_free));
    g_autofree char *path = beside ? g_path_get_dirname(beside) : NULL;
    if (path && g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GFile) folder = g_file_new_for_path(path);
        gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), folder, NULL);
    }
    return chooser;
}

void et_choose_machine(gpointer owner, const char *beside, EtPathChosen chosen, gpointer data)
{
    GtkFileChooser *chooser = chooser_new(_("Open Machine"), NULL, GTK_FILE_CHOOSER_ACTION_OPEN,
                                          beside, (Request){owner, chosen, data});
    g_autoptr(GtkFileFilter) machines =
        g_object_new(GTK_TYPE_FILE_FILTER, "name", _("State Machines"), NULL);
    gtk_file_filter_add_suffix(machines, "json");
    for (const EtFormat *const *format = et_formats; *format; format++)
        for (int i = -1; (*format)->read && (i < 0 || (*format)->other_suffixes[i]); i++)
            gtk_file_filter_add_suffix(
                machines, (i < 0 ? (*format)->suffix : (*format)->other_suffixes[i]) + 1);
    g_autoptr(GtkFileFilter) all = g_object_new(GTK_TYPE_FILE_FILTER, "name", _("All Files"), NULL);
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, machines);
    gtk_file_chooser_add_filter(chooser, all);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void et_choose_destination(gpointer owner, const char *title, const char *suggested,
                           const char *suffix, EtPathChosen chosen, gpointer data)
{
    GtkFileChooser *chooser = chooser_new(title, NULL, GTK_FILE_CHOOSER_ACTION_SAVE, suggested,
                                          (Request){owner, chosen, data, suffix});
    g_autofree char *name = g_filename_display_basename(suggested);
    gtk_file_chooser_set_current_name(chooser, name);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void et_choose_file(gpointer owner, const char *title, const char *accept, const char *beside,
                    EtPathChosen chosen)
{
    gtk_native_dialog_show(
        chooser_new(title, accept, GTK_FILE_CHOOSER_ACTION_OPEN, beside, (Request){owner, chosen}));
}

void et_choose_folder(gpointer owner, const char *beside, EtPathChosen chosen)
{
    gtk_native_dialog_show(chooser_new(_("Choose a Folder"), NULL,
                                       GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, beside,
                                       (Request){owner, chosen}));
}
