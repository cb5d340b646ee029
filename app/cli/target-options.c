#include "cli/target-options.h"

#include <glib/gi18n-lib.h>

struct EtTargetGiven et_target_given;

GOptionEntry et_target_options[2 + ET_MOST_EXTRAS + ET_N_SETTINGS + 1] = {
    {"to", 't', 0, G_OPTION_ARG_FILENAME, &et_target_given.to, N_("The language or format"),
     N_("TARGET")},
    {"style", 's', 0, G_OPTION_ARG_FILENAME, &et_target_given.style, N_("The style of the code"),
     N_("STYLE")},
};

void et_target_options_init(void)
{
    GOptionEntry *next = et_target_options + 2;
    for (int i = 0; et_extras[i].name; i++)
        *next++ = (GOptionEntry){et_extras[i].name, .arg = G_OPTION_ARG_NONE,
                                 &et_target_given.extras[i], et_extras[i].title};
    for (int i = 0; i < ET_N_SETTINGS; i++)
        *next++ = (GOptionEntry){et_settings[i].name, .arg = G_OPTION_ARG_FILENAME,
                                 &et_target_given.settings[i], et_settings[i].title,
                                 et_settings[i].placeholder};
}

void et_add_target_names(GPtrArray *names)
{
    for (const EtTarget *const *target = et_targets; *target; target++)
        g_ptr_array_add(names, (gpointer)(*target)->name);
}

static const EtTarget *find_target(const char *name, const EtCommand *command)
{
    const EtTarget *target = name ? et_target_find(name) : NULL;
    if (!name) {
        et_cli_usage_error(command, _("--to is missing"));
    } else if (!target) {
        g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
        et_add_target_names(names);
        et_cli_bad_choice(command, _("unknown target “%s”"), name, (gpointer)names->pdata);
    }
    return target;
}

/* The first option that was given, of the extras and settings that are not among these. */
static const char *given_beyond(EtExtras extras, guint settings)
{
    for (int i = 0; et_extras[i].name; i++)
        if (et_target_given.extras[i] && !(extras & et_extras[i].flag))
            return et_extras[i].name;
    for (int i = 0; i < ET_N_SETTINGS; i++)
        if (et_target_given.settings[i] && !(settings >> i & 1))
            return et_settings[i].name;
    return NULL;
}

bool et_target_options_resolve(const EtCommand *command, EtCodeOptions *code)
{
    const EtTarget *target = find_target(et_target_given.to, command);
    if (!target)
        return false;
    if (et_target_given.style && !g_strv_contains(target->styles, et_target_given.style)) {
        et_cli_bad_choice(command, _("this target has no style “%s”"), et_target_given.style,
                          target->styles);
        return false;
    }
    *code = (EtCodeOptions){.target = target, .style = et_target_given.style};
    for (int i = 0; et_extras[i].name; i++)
        code->extras |= et_target_given.extras[i] ? et_extras[i].flag : 0;
    for (int i = 0; i < ET_N_SETTINGS; i++)
        code->settings[i] = et_target_given.settings[i];
    const char *misplaced = given_beyond(target->extras, target->settings);
    if (misplaced)
        et_cli_usage_error(command, _("--%s does not apply to %s"), misplaced, target->name);
    return !misplaced;
}

const char *et_target_options_code_only(void)
{
    return et_target_given.style ? "style" : given_beyond(0, 0);
}
