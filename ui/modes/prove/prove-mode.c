/* The Prove mode: it asks the prover, in the background, and keeps the document's properties. */

#include "base/text.h"
#include "editing/names/examples.h"
#include "modes/mode.h"
#include "proof/prove.h"
#include "widgets/controls.h"

#include <glib/gi18n-lib.h>

enum {
    PROGRESS_MS = 150,
    MOST_SHOWN = 600, /* characters of a script */
    MOST_UNTAKEN = 20,
};

/* Shared with its thread. Until that ends, only the atomic members are touched here. */
typedef struct {
    EtDocument *document;
    EtAsk ask;
    char *never, *ranges;
    gint n_situations, stopped; /* atomic; a search that is stopped still answers */
    EtProof *proof;
    EtDiagnostics *problems;
} Job;

G_DECLARE_FINAL_TYPE(EtProofPanel, et_proof_panel, ET, PROOF_PANEL, AdwBin)

struct _EtProofPanel {
    AdwBin parent_instance;
    GtkEditable *never, *ranges;
    GtkWidget *busy, *answer, *saved;
    GtkLabel *progress;
    EtEditor *editor;
    Job *job;    /* running, or the one whose answer is shown, or NULL */
    bool saving; /* the panel's own edits leave its answer true */
};

G_DEFINE_FINAL_TYPE(EtProofPanel, et_proof_panel, ADW_TYPE_BIN)

static void job_clear(gpointer data)
{
    Job *job = data;
    et_document_free(job->document);
    g_free(job->never);
    g_free(job->ranges);
    et_proof_free(job->proof);
    g_ptr_array_unref(job->problems);
}

static void job_release(gpointer job)
{
    g_atomic_rc_box_release_full(job, job_clear);
}

static bool note_progress(guint32 n_situations, gpointer data)
{
    Job *job = data;
    g_atomic_int_set(&job->n_situations, (gint)n_situations);
    return !g_atomic_int_get(&job->stopped);
}

static void search(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    EtQuestion question = {job->ask,      job->never, job->ranges, .max_seconds = G_MAXINT32,
                           note_progress, job};
    g_autoptr(EtPlan) plan = et_plan_new(job->document, job->problems);
    job->proof = plan ? et_prove(plan, &question, job->problems) : NULL;
}

static void cancel(EtProofPanel *self)
{
    if (self->job)
        g_atomic_int_set(&self->job->stopped, TRUE);
}

static void forget(EtProofPanel *self)
{
    cancel(self);
    g_clear_pointer(&self->job, job_release);
    gtk_widget_hide(self->busy);
    et_box_clear(self->answer);
}

/* The answer */

static void commit_own(EtProofPanel *self)
{
    self->saving = true;
    et_editor_commit(self->editor);
    self->saving = false;
}

static void on_replay(EtProofPanel *self)
{
    const EtProof *proof = self->job->proof;
    gtk_widget_activate_action(GTK_WIDGET(self), "sim.replay", "(su)",
                               proof->script ? proof->script : proof->runaway, proof->seed);
}

static void on_save_property(EtProofPanel *self, GtkWidget *button)
{
    EtProperty *property =
        et_document_add(et_editor_begin(self->editor), ET_KIND_PROPERTY, ET_ROOT);
    et_text_set(&property->never, self->job->never);
    et_text_set(&property->ranges, self->job->ranges);
    commit_own(self);
    gtk_widget_hide(button);
}

static void on_save_scenarios(EtProofPanel *self, GtkWidget *button)
{
    et_proof_save_scenarios(self->job->proof, et_editor_begin(self->editor));
    commit_own(self);
    gtk_button_set_label(GTK_BUTTON(button), _("Saved"));
    gtk_widget_set_sensitive(button, FALSE);
}

static G_GNUC_PRINTF(3, 4) GtkWidget *say(EtProofPanel *self, const char *css_class,
                                          const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    GtkWidget *label = et_paragraph_new(text, css_class);
    gtk_box_append(GTK_BOX(self->answer), label);
    return label;
}

static void offer(EtProofPanel *self, const char *label, GCallback handler)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    et_follow(self, button, "clicked", handler);
    gtk_box_append(GTK_BOX(self->answer), button);
}

static void show_script(EtProofPanel *self, const char *script)
{
    g_autofree char *line = et_text_one_line(script);
    g_autofree char *start = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MOST_SHOWN));
    const char *rest = g_str_equal(start, line) ? "" : "…";
    if (*line)
        gtk_label_set_selectable(GTK_LABEL(say(self, "code", "%s%s", start, rest)), TRUE);
    offer(self, _("Replay in the Simulator"), G_CALLBACK(on_replay));
}

static bool is_saved(EtProofPanel *self)
{
    const EtDocument *document = et_editor_document(self->editor);
    ET_EACH (handle, et_document_all(document, ET_KIND_PROPERTY)) {
        const EtProperty *property = et_document_property(document, handle);
        if (g_strcmp0(property->never, self->job->never) == 0 &&
            g_str_equal(property->ranges ? property->ranges : "", self->job->ranges))
            return true;
    }
    return false;
}

static void show_proof(EtProofPanel *self, const EtProof *proof)
{
    static const char *const colours[] = {"success", "error", "warning"};
    g_autofree char *summary = et_capitalised(proof->summary);
    gtk_widget_add_css_class(say(self, "heading", "%s", summary), colours[proof->answer]);
    for (guint i = 0; i < proof->untried->len; i++)
        say(self, "body", _("Untried: %s."), (char *)proof->untried->pdata[i]);
    if (proof->runaway && !proof->script)
        say(self, "warning", _("But the machine can run away:"));
    if (proof->script || proof->runaway)
        show_script(self, proof->script ? proof->script : proof->runaway);
    for (int i = 0; i < MIN(proof->untaken.n, MOST_UNTAKEN); i++) {
        g_autofree char *what = et_document_describe(self->job->document, proof->untaken.at[i]);
        say(self, "caption",
            proof->answer == ET_ANSWER_NEVER ? _("Never taken: %s") : _("Not taken: %s"), what);
    }
    if (proof->scenarios && proof->scenarios->len > 0)
        offer(self, _("Save the Scenarios"), G_CALLBACK(on_save_scenarios));
    if (self->job->ask == ET_ASK_NEVER && !is_saved(self))
        offer(self, _("Save as a Property"), G_CALLBACK(on_save_property));
    for (guint i = 0; i < proof->assumptions->len; i++)
        gtk_widget_add_css_class(
            say(self, "caption", _("Assuming that %s."), (char *)proof->assumptions->pdata[i]),
            "dim-label");
}

static void on_searched(EtProofPanel *self, const Job *job)
{
    if (job != self->job)
        return;
    gtk_widget_hide(self->busy);
    if (job->proof) {
        show_proof(self, job->proof);
        return;
    }
    g_autofree char *mistake =
        et_diagnostic_format(et_diagnostics_first_error(job->problems), NULL);
    g_autofree char *sentence = et_capitalised(mistake);
    say(self, "error", "%s", sentence);
}

/* The question */

static void show_progress(EtProofPanel *self)
{
    if (!gtk_widget_get_visible(self->busy))
        return;
    g_autofree char *text = g_strdup_printf(_("%u situations so far…"),
                                            (guint)g_atomic_int_get(&self->job->n_situations));
    gtk_label_set_text(self->progress, text);
    et_after(self, PROGRESS_MS, show_progress);
}

static void ask(EtProofPanel *self, EtAsk what)
{
    forget(self);
    self->job = g_atomic_rc_box_new0(Job);
    *self->job = (Job){et_document_snapshot(et_editor_document(self->editor)), what,
                       g_strstrip(g_strdup(gtk_editable_get_text(self->never))),
                       g_strstrip(g_strdup(gtk_editable_get_text(self->ranges))),
                       .problems = et_diagnostics_new()};
    et_in_background(self, search, G_CALLBACK(on_searched), g_atomic_rc_box_acquire(self->job),
                     job_release);
    gtk_widget_show(self->busy);
    show_progress(self);
}

static void ask_never(EtProofPanel *self)
{
    if (et_text_is_blank(gtk_editable_get_text(self->never)))
        gtk_widget_grab_focus(GTK_WIDGET(self->never));
    else
        ask(self, ET_ASK_NEVER);
}

static void ask_stuck(EtProofPanel *self)
{
    ask(self, ET_ASK_STUCK);
}

static void ask_cover(EtProofPanel *self)
{
    ask(self, ET_ASK_COVER);
}

/* Saved properties */

static EtHandle property_of(GtkWidget *button)
{
    return GPOINTER_TO_INT(g_object_get_data(G_OBJECT(gtk_widget_get_parent(button)), "property"));
}

static void on_property_chosen(EtProofPanel *self, GtkWidget *button)
{
    const EtProperty *property =
        et_document_property(et_editor_document(self->editor), property_of(button));
    if (!property)
        return;
    gtk_editable_set_text(self->never, property->never ? property->never : "");
    gtk_editable_set_text(self->ranges, property->ranges ? property->ranges : "");
    ask_never(self);
}

static void on_property_removed(EtProofPanel *self, GtkWidget *button)
{
    et_document_remove_one(et_editor_begin(self->editor), property_of(button));
    et_editor_commit(self->editor);
}

static void show_examples(EtProofPanel *self)
{
    g_autofree char *never = et_example(et_editor_document(self->editor), ET_EXAMPLE_NEVER);
    g_autofree char *range = et_example(et_editor_document(self->editor), ET_EXAMPLE_RANGE);
    g_autofree char *ranges =
        range ? g_strdup_printf(_("Ranges, such as %s"), range) : g_strdup(_("Ranges"));
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->never), never);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->ranges), ranges);
}

static void list_properties(GtkWidget *widget)
{
    EtProofPanel *self = ET_PROOF_PANEL(widget);
    const EtDocument *document = et_editor_document(self->editor);
    show_examples(self);
    et_box_clear(self->saved);
    ET_EACH (handle, et_document_all(document, ET_KIND_PROPERTY)) {
        const EtProperty *property = et_document_property(document, handle);
        if (handle_at == 0)
            gtk_box_append(GTK_BOX(self->saved), et_label_new(_("Saved Properties"), "heading"));
        GtkWidget *choose = g_object_new(
            GTK_TYPE_BUTTON, "child",
            et_label_new(property->name ? property->name : property->never, NULL), "has-frame",
            FALSE, "hexpand", TRUE, "tooltip-text", property->never, NULL);
        GtkWidget *remove = et_icon_button_new("user-trash-symbolic", _("Delete the Property"));
        GtkWidget *row = et_line_new(0, choose, remove, NULL);
        gtk_widget_add_css_class(choose, "link-row");
        g_object_set_data(G_OBJECT(row), "property", GINT_TO_POINTER(handle));
        et_follow(self, choose, "clicked", on_property_chosen);
        et_follow(self, remove, "clicked", on_property_removed);
        gtk_box_append(GTK_BOX(self->saved), row);
    }
}

/* An answer is about the machine that was asked about, and no other. */
static void on_committed(EtProofPanel *self)
{
    if (!self->saving)
        forget(self);
    et_refresh_queue(self);
}

static const char *title(gpointer self, const EtDocument *document)
{
    return et_traits(document)->reads_words ? NULL : _("Prove");
}

static void set_active(gpointer self, bool active)
{
    if (active)
        gtk_widget_grab_focus(GTK_WIDGET(ET_PROOF_PANEL(self)->never));
}

static void et_proof_panel_dispose(GObject *object)
{
    EtProofPanel *self = ET_PROOF_PANEL(object);
    cancel(self);
    g_clear_pointer(&self->job, job_release);
    G_OBJECT_CLASS(et_proof_panel_parent_class)->dispose(object);
}

static void et_proof_panel_class_init(EtProofPanelClass *panel_class)
{
    GtkWidgetClass *class = GTK_WIDGET_CLASS(panel_class);
    G_OBJECT_CLASS(class)->dispose = et_proof_panel_dispose;
    gtk_widget_class_set_template_from_resource(class, ET_RESOURCES "/modes/prove/proof-panel.ui");
    gtk_widget_class_bind_template_child(class, EtProofPanel, never);
    gtk_widget_class_bind_template_child(class, EtProofPanel, ranges);
    gtk_widget_class_bind_template_child(class, EtProofPanel, busy);
    gtk_widget_class_bind_template_child(class, EtProofPanel, answer);
    gtk_widget_class_bind_template_child(class, EtProofPanel, saved);
    gtk_widget_class_bind_template_child(class, EtProofPanel, progress);
    gtk_widget_class_bind_template_callback(class, ask_never);
    gtk_widget_class_bind_template_callback(class, ask_stuck);
    gtk_widget_class_bind_template_callback(class, ask_cover);
    gtk_widget_class_bind_template_callback(class, cancel);
}

static void et_proof_panel_init(EtProofPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    et_set_accessible_name(self->never, _("What must never be true"));
    et_set_accessible_name(self->ranges, _("Ranges"));
    et_refresh_install(self, list_properties);
}

EtWindowMode et_prove_mode(const EtModeHost *host)
{
    EtProofPanel *self = g_object_new(et_proof_panel_get_type(), NULL);
    self->editor = et_hold(self, host->editor);
    et_follow(self, self->editor, "committed", on_committed);
    return (EtWindowMode){"prove",    GTK_WIDGET(self),    NULL, self, title,
                          set_active, .unfolds_side = true};
}
