#include "cli/cli.h"

#include "automata/chart.h"
#include "base/files.h"
#include "base/text.h"
#include "formats/registry.h"
#include "model/exports.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

EtExit et_cli_usage_error(const EtCommand *command, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *program = g_strjoin(" ", "etape", command ? command->name : NULL, NULL);
    g_printerr("%s: %s\n", program, message);
    if (command)
        g_printerr(_("Usage: %s %s\n"), program, _(command->usage));
    g_printerr(_("Try “%s --help” for more.\n"), program);
    return ET_EXIT_UNUSABLE;
}

EtExit et_cli_bad_choice(const EtCommand *command, const char *format, const char *word,
                         const char *const *choices)
{
    g_autofree char *shown = g_utf8_make_valid(word, -1);
    EtNearest nearest = {.wanted = shown};
    for (int i = 0; choices[i]; i++)
        et_nearest_offer(&nearest, choices[i]);
    g_autoptr(GString) complaint = g_string_new(format);
    g_string_replace(complaint, "%s", shown, 1);
    if (nearest.best)
        return et_cli_usage_error(command, _("%s; did you mean “%s”?"), complaint->str,
                                  nearest.best);
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return et_cli_usage_error(command, _("%s; choose from: %s"), complaint->str, list);
}

static void print_help(const EtCommand *command, GOptionContext *context)
{
    /* GLib's own first paragraph would put "[OPTION…]" before the operands. */
    g_autofree char *generated = g_option_context_get_help(context, TRUE, NULL);
    const char *options = strstr(generated, "\n\n");
    g_autofree char *program = g_strconcat("etape ", command->name, NULL);
    g_print(_("Usage: %s %s\n"), program, _(command->usage));
    g_print("\n%s\n\n%s\n", _(command->summary),
            g_strchomp(options ? (char *)options + 2 : generated));
    if (command->details)
        g_print("\n%s\n", _(command->details));
    if (command->print_more_help)
        command->print_more_help();
}

/* Every command takes this option. */
static gboolean literal_commas;

EtExit et_cli_run(const EtCommand *command, char **arguments)
{
    gboolean help = FALSE;
    g_auto(GStrv) operands = NULL;
    const GOptionEntry common[] = {
        {"literal-commas", 0, 0, G_OPTION_ARG_NONE, &literal_commas,
         N_("In a JFLAP file, read a,b as three symbols, as JFLAP does")},
        {"help", 'h', 0, G_OPTION_ARG_NONE, &help, N_("Show this help")},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    const GOptionEntry *lists[] = {command->options[0], command->options[1], common};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            g_option_context_add_main_entries(context, lists[i], GETTEXT_PACKAGE);

    g_auto(GStrv) rest = g_strdupv(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &rest, &error))
        return et_cli_usage_error(command, "%s", error->message);
    if (help) {
        print_help(command, context);
        return ET_EXIT_OK;
    }
    int count = operands ? (int)g_strv_length(operands) : 0;
    if (count == 0)
        return et_cli_usage_error(command, _("no file was given"));
    if (count < command->min_operands)
        return et_cli_usage_error(command, _("an argument is missing"));
    int most = MAX(command->max_operands, 1);
    if (count > most)
        return et_cli_usage_error(command, _("unexpected argument “%s”"), operands[most]);
    return command->run(command, operands);
}

bool et_cli_number(const EtCommand *command, const char *option, const char *text, guint32 min,
                   guint32 max, guint32 *value)
{
    if (!text)
        return true;
    bool hexadecimal = g_ascii_strncasecmp(text, "0x", 2) == 0;
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(hexadecimal ? text + 2 : text, hexadecimal ? 16 : 10, min, max,
                                    &number, NULL)) {
        et_cli_usage_error(command, _("%s takes a whole number from %u to %u, not “%s”"), option,
                           min, max, text);
        return false;
    }
    *value = (guint32)number;
    return true;
}

void et_cli_report(EtDiagnostics *problems, const char *file)
{
    if (problems->len == 0)
        return;
    g_autofree char *text = et_diagnostics_format(problems, file);
    g_printerr("%s", text);
    g_ptr_array_set_size(problems, 0);
}

EtDocument *et_cli_read(const char *path, const EtFormat **format, EtDiagnostics *problems)
{
    return et_document_load(path, (EtReadOptions){.literal_commas = literal_commas}, format,
                            problems);
}

EtDocument *et_cli_load(const char *path)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtDocument *document = et_cli_read(path, NULL, problems);
    et_cli_report(problems, path);
    return document;
}

EtPlan *et_cli_plan(const EtDocument *document, const char *path)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    EtPlan *plan = et_runnable_plan(document, problems);
    et_cli_report(problems, path);
    return plan;
}

EtPlan *et_cli_load_plan(const char *path)
{
    g_autoptr(EtDocument) document = et_cli_load(path);
    return document ? et_cli_plan(document, path) : NULL;
}

bool et_cli_write(const char *path, GBytes *bytes)
{
    gsize size = 0;
    const void *data = g_bytes_get_data(bytes, &size);
    /* main() reports a failure of standard output. */
    if (strcmp(path, "-") == 0)
        return size == 0 || fwrite(data, 1, size, stdout) == size;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    bool written = et_file_write(path, data, (gssize)size, problems);
    et_cli_report(problems, "etape");
    return written;
}

bool et_cli_save(EtDocument *document, const char *source, const char *path)
{
    const EtFormat *format = et_format_for_name(path);
    if (!format || !format->write)
        format = &et_native_format;
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_autoptr(GBytes) bytes = NULL;
    if (et_is_imported_original(source, path)) {
        et_report(problems, ET_ERROR, 0,
                  _("this is the original, and is not an Étape machine; write to another file"));
    } else {
        if (!g_str_equal(path, "-"))
            et_exports_move(document, source, path);
        bytes = format->write(document, problems);
    }
    et_cli_report(problems, path);
    return bytes && et_cli_write(path, bytes);
}
