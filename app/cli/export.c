#include "base/files.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/export-code.h"
#include "cli/target-options.h"
#include "formats/picture/picture.h"
#include "model/exports.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static struct {
    char *output, *inside;
    gboolean check, remember, pages;
} given;

/* ET_NONE after an error. */
static EtHandle find_parent(const EtDocument *document, const char *id, EtDiagnostics *problems)
{
    EtHandle state = et_document_find(document, ET_KIND_STATE, id);
    if (et_has_children(document, state))
        return state;
    if (state != ET_NONE) {
        et_report(problems, ET_ERROR, et_document_get(document, state)->line,
                  _("--inside: “%s” has no states inside it"), id);
        return ET_NONE;
    }
    EtNearest nearest = {id};
    ET_EACH (other, et_document_all(document, ET_KIND_STATE))
        if (et_has_children(document, other) && et_document_state(document, other)->id)
            et_nearest_offer(&nearest, et_document_state(document, other)->id);
    et_diagnostic_suggest(
        et_report(problems, ET_ERROR, 0, _("--inside: no state has the id “%s”"), id),
        nearest.best);
    return ET_NONE;
}

static GBytes *write_view(const EtFormat *format, const EtDocument *document,
                          EtDiagnostics *problems)
{
    EtHandle parent = given.inside ? find_parent(document, given.inside, problems) : ET_ROOT;
    if (parent == ET_NONE)
        return NULL;
    if (given.pages)
        return et_pdf_pages(document, parent, problems);
    return parent == ET_ROOT ? format->write(document, problems)
                             : et_picture_inside(format, document, parent, problems);
}

/* The first option about views that was given and does not suit a format, or code for NULL. */
static const char *unsuited_view_option(const EtFormat *format)
{
    if (given.inside && !(format && format->draw))
        return "inside";
    return given.pages && format != &et_pdf_format ? "pages" : NULL;
}

static EtExit export_file(const char *path, const EtFormat *format, const char *output)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    const EtFormat *source = NULL;
    g_autoptr(EtDocument) document = et_cli_read(path, &source, problems);
    g_autoptr(GBytes) bytes = NULL;
    if (document && strcmp(output, "-") != 0)
        et_exports_move(document, path, output);
    /* Only the native format is sure to hold all that was in the file. */
    if (document && et_same_file(path, output) && (source != format || format != &et_native_format))
        et_report(problems, ET_ERROR, 0,
                  _("the export would replace this file; give -o another path"));
    else if (document)
        bytes = write_view(format, document, problems);
    et_cli_report(problems, path);
    return bytes && et_cli_write(output, bytes) ? ET_EXIT_OK : ET_EXIT_UNUSABLE;
}

static EtExit refuse_target(const EtCommand *command, const char *name)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    et_add_target_names(names);
    for (const EtFormat *const *format = et_formats; *format; format++)
        if ((*format)->write)
            g_ptr_array_add(names, (gpointer)(*format)->name);
    return et_cli_bad_choice(command, _("cannot export to “%s”"), name, (gpointer)names->pdata);
}

static void print_targets(void)
{
    g_print("\n%s\n", _("Code, for which PATH is a folder:"));
    for (const EtTarget *const *target = et_targets; *target; target++) {
        g_autofree char *styles = g_strjoinv(", ", (char **)(*target)->styles);
        g_print("  %-10s ", (*target)->name);
        /* Translators: a programming language, then a list of style names. */
        g_print(_("%s; styles, the default first: %s\n"), (*target)->title, styles);
    }
    g_print("\n%s\n", _("Formats, for which PATH is a file, or - for standard output:"));
    for (const EtFormat *const *format = et_formats; *format; format++)
        if ((*format)->write)
            g_print("  %-10s %s\n", (*format)->name, _((*format)->title));
}

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output, N_("Where to write"), N_("PATH")},
    {"check", 0, 0, G_OPTION_ARG_NONE, &given.check,
     N_("Write nothing, and fail if generated code is stale or missing")},
    {"remember", 0, 0, G_OPTION_ARG_NONE, &given.remember, N_("Note this export of code in FILE")},
    {"inside", 0, 0, G_OPTION_ARG_FILENAME, &given.inside,
     N_("Draw only the parent with this id, and the arrows to and from it"), N_("STATE")},
    {"pages", 0, 0, G_OPTION_ARG_NONE, &given.pages, N_("Give each parent a page of the PDF")},
    G_OPTION_ENTRY_NULL,
};

static EtExit export(const EtCommand *command, char **files)
{
    const char *to = et_target_given.to, *output = given.output;
    if (given.check && given.remember)
        return et_cli_usage_error(command, _("--check writes nothing, so it cannot --remember"));
    EtExportMode mode = given.check      ? ET_EXPORT_CHECK
                        : given.remember ? ET_EXPORT_REMEMBER
                                         : ET_EXPORT_WRITE;
    const char *option = et_target_options_code_only();
    if (!to && !output && !option && !given.remember && !unsuited_view_option(NULL))
        return et_cli_export_remembered(command, files[0], mode);
    if (!to)
        return et_cli_usage_error(command, _("--to is missing"));
    const EtFormat *format = et_format_find(to);
    if (format ? !format->write : !et_target_find(to))
        return refuse_target(command, to);
    if (!output || !*output)
        return et_cli_usage_error(command, _("-o is missing"));
    if (unsuited_view_option(format))
        return et_cli_usage_error(command, _("--%s does not apply to %s"),
                                  unsuited_view_option(format), to);

    if (format) {
        if (mode != ET_EXPORT_WRITE)
            option = given.check ? "check" : "remember";
        return option ? et_cli_usage_error(command, _("--%s does not apply to %s"), option,
                                           format->name)
                      : export_file(files[0], format, output);
    }
    if (strcmp(output, "-") == 0)
        return et_cli_usage_error(command,
                                  _("code is written to a folder, not to standard output"));
    EtCodeOptions code;
    if (!et_target_options_resolve(command, &code))
        return ET_EXIT_UNUSABLE;
    return et_cli_export_code(files[0], &code, output, mode);
}

const EtCommand et_export_command = {
    .name = "export",
    .usage = N_("FILE [--to TARGET [--style STYLE] -o PATH]"),
    .summary = N_("Write a machine as source code, a picture or another format"),
    .details = N_("With FILE alone, every export that it remembers is redone."),
    .run = export,
    .options = {options, et_target_options},
    .print_more_help = print_targets,
};
