/* New automata, and the menu of operations. A result opens in a window of its own, so that it can
 * be seen beside what it was made from. */

#include "window/window-private.h"

#include "automata/drawing.h"
#include "automata/operations.h"
#include "dialogs/choosers.h"
#include "dialogs/messages.h"
#include "model/outputs.h"

#include <glib/gi18n-lib.h>

static void new_automaton(EtWindow *self)
{
    EtDocument *document = et_document_new(ET_UNNAMED_MACHINE);
    ((EtMachine *)et_document_edit(document, ET_ROOT))->kind = ET_AUTOMATON;
    et_window_present_new(self, document);
}

static void new_transducer(EtWindow *self)
{
    EtDocument *document = et_document_new(ET_UNNAMED_MACHINE);
    et_declare_output(document);
    et_window_present_new(self, document);
}

static EtAutomaton *read_own(EtWindow *self, EtDiagnostics *problems)
{
    et_window_finish_editing(self);
    return et_automaton_read(et_editor_document(self->editor), problems);
}

static void complain(EtWindow *self, const EtDiagnostics *problems)
{
    et_show_diagnostics(GTK_WINDOW(self), _("There Is No Result"), problems, NULL);
}

/* Takes the result, which may be NULL. */
static void present_result(EtWindow *self, EtAutomaton *result, const char *how,
                           EtDiagnostics *problems)
{
    const EtDocument *own = et_editor_document(self->editor);
    const char *name = et_document_machine(own)->state.name;
    g_autofree char *title = g_strdup_printf("%s_%s", name ? name : ET_UNNAMED_MACHINE, how);
    EtDocument *document = result ? et_automaton_draw(result, title, own, problems) : NULL;
    et_automaton_free(result);
    if (document)
        et_window_present_new(self, document);
    else
        complain(self, problems);
}

static void tell_difference(EtWindow *self, const EtDifference *difference, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body =
        !difference->word
            ? g_strdup_printf(_("This automaton and “%s” accept exactly the same words."), name)
            : g_strdup_printf(
                  difference->first_accepts
                      ? _("This automaton accepts “%s”, and “%s” rejects it. No shorter "
                          "word tells them apart.")
                      : _("This automaton rejects “%s”, and “%s” accepts it. No shorter "
                          "word tells them apart."),
                  difference->word, name);
    et_show_message(GTK_WINDOW(self),
                    difference->word ? _("They Differ") : _("They Are Equivalent"), body);
}

/* `data` is the operation, or NULL to compare. */
static void on_second_chosen(gpointer parent, const char *path, gpointer data)
{
    EtWindow *self = ET_WINDOW(parent);
    const EtOperation *operation = data;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) own = read_own(self, problems);
    g_autoptr(EtDocument) document =
        own ? et_document_load(path, ET_READ_AS_USUAL, NULL, problems) : NULL;
    g_autoptr(EtAutomaton) other = document ? et_automaton_read(document, problems) : NULL;
    EtDifference difference = {0};
    if (other && operation)
        present_result(self, operation->of_two(own, other, problems), operation->name, problems);
    else if (other && et_compare(own, other, &difference, problems))
        tell_difference(self, &difference, path);
    else
        complain(self, problems);
    g_free(difference.word);
}

static void operate(EtWindow *self, GVariant *parameter)
{
    const EtOperation *operation =
        parameter ? et_operation_find(g_variant_get_string(parameter, NULL)) : NULL;
    if (!operation || operation->of_two) {
        g_autofree char *beside = et_document_file_suggest(self->file, "");
        et_choose_machine(GTK_WINDOW(self), beside, on_second_chosen, (gpointer)operation);
        return;
    }
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) own = read_own(self, problems);
    present_result(self, own ? operation->of_one(own, problems) : NULL, operation->name, problems);
}

static void to_regex(EtWindow *self)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) own = read_own(self, problems);
    g_autofree char *regex = own ? et_to_regex(own, problems) : NULL;
    if (!regex) {
        complain(self, problems);
        return;
    }
    GtkWidget *text =
        g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE, "wrap-mode",
                     GTK_WRAP_CHAR, "left-margin", 8, "top-margin", 8, NULL);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(text)), regex, -1);
    et_show_details(GTK_WINDOW(self), _("Regular Expression"), NULL,
                    g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", text, "min-content-height", 100,
                                 "min-content-width", 380, NULL));
}

static void on_regex_changed(GtkEditable *entry, AdwMessageDialog *dialog)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(EtAutomaton) automaton = et_from_regex(gtk_editable_get_text(entry), problems);
    const EtDiagnostic *problem = problems->len > 0 ? problems->pdata[problems->len - 1] : NULL;
    g_autofree char *sentence = et_capitalised(problem ? problem->message : "");
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(GTK_WIDGET(entry))), sentence);
    adw_message_dialog_set_response_enabled(dialog, "make", automaton != NULL);
}

static void on_regex_given(AdwMessageDialog *dialog, const char *answer, EtWindow *self)
{
    GtkWidget *entry = gtk_widget_get_first_child(adw_message_dialog_get_extra_child(dialog));
    const char *text = gtk_editable_get_text(GTK_EDITABLE(entry));
    g_autoptr(EtAutomaton) automaton = et_from_regex(text, NULL);
    EtDocument *document =
        automaton ? et_automaton_draw(automaton, ET_UNNAMED_MACHINE, NULL, NULL) : NULL;
    if (!document)
        return;
    ((EtState *)et_document_edit(document, ET_ROOT))->note = g_strdup(text);
    et_window_present_new(self, document);
}

static void from_regex(EtWindow *self)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(self), _("Automaton from a Regular Expression"),
        _("Use | for “or”, * + ? and {3} for repeats, and ε for the empty word.")));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "(a|b)*abb",
                                    "activates-default", TRUE, NULL);
    et_set_accessible_name(entry, _("Regular Expression"));
    gtk_box_append(GTK_BOX(box), entry);
    gtk_box_append(GTK_BOX(box), et_paragraph_new("", "caption"));
    adw_message_dialog_set_extra_child(dialog, box);
    adw_message_dialog_add_responses(dialog, "close", _("_Cancel"), "make", _("_Draw It"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "make", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "make");
    g_signal_connect_object(entry, "changed", G_CALLBACK(on_regex_changed), dialog, 0);
    g_signal_connect_object(dialog, "response::make", G_CALLBACK(on_regex_given), self, 0);
    gtk_window_present(GTK_WINDOW(dialog));
    gtk_widget_grab_focus(entry);
}

static void offer_menu(GtkWidget *button, EtEditor *editor)
{
    gtk_widget_set_visible(button, et_traits(et_editor_document(editor))->reads_words);
}

void et_window_set_up_automata(EtWindow *self)
{
    et_add_action(self->actions, "new-automaton", NULL, self, new_automaton);
    et_add_action(self->actions, "new-transducer", NULL, self, new_transducer);
    et_add_action(self->actions, "from-regex", NULL, self, from_regex);
    et_add_action(self->actions, "to-regex", NULL, self, to_regex);
    et_add_action(self->actions, "operate", "s", self, operate);
    et_add_action(self->actions, "compare", NULL, self, operate);
    et_follow(self->automaton_button, self->editor, "committed", offer_menu);
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) questions = g_menu_new();
    for (const EtOperation *operation = et_operations; operation->name; operation++) {
        g_autofree char *action = g_strconcat("win.operate::", operation->name, NULL);
        g_menu_append(menu, _(operation->title), action);
    }
    g_menu_append(questions, _("Compare With…"), "win.compare");
    g_menu_append(questions, _("To a Regular Expression"), "win.to-regex");
    g_menu_append(questions, _("From a Regular Expression…"), "win.from-regex");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(questions));
    gtk_menu_button_set_menu_model(self->automaton_button, G_MENU_MODEL(menu));
}
