#include "cli/commands.h"
#include "diagram/arrange.h"

#include <glib/gi18n-lib.h>

static char *output;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
     N_("Write the arranged machine here; - is standard output"), N_("OUT")},
    G_OPTION_ENTRY_NULL,
};

static EtExit layout(const EtCommand *command, char **files)
{
    if (!output)
        return et_cli_usage_error(command, _("Say where to write, with -o OUT."));
    g_autoptr(EtDocument) document = et_cli_load(files[0]);
    if (!document)
        return ET_EXIT_UNUSABLE;

    et_arrange(document, (EtInts){0});
    return et_cli_save(document, files[0], output) ? ET_EXIT_OK : ET_EXIT_UNUSABLE;
}

const EtCommand et_layout_command = {
    .name = "layout",
    .usage = N_("FILE -o OUT"),
    .summary = N_("Arrange the states, and save their positions and sizes"),
    .details = N_("OUT is an Étape machine, and may be FILE itself. Bends and moved labels are "
                  "reset.\nGraphviz is used if it is installed."),
    .run = layout,
    .options = {options},
};
