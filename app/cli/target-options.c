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
    for (const EtTarget *const *target = et_targets(); *target; target++)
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
    for (int i = 0; et_extras[i].name; i++) {
        if (!et_target_given.extras[i])
            continue;
        if (!(target->extras & et_extras[i].flag)) {
            et_cli_usage_error(command, _("--%s does not apply to %s"), et_extras[i].name,
                               target->name);
            return false;
        }
        code->extras |= et_extras[i].flag;
    }
    for (int i = 0; i < ET_N_SETTINGS; i++) {
        if (et_target_given.settings[i] && !(target->settings >> i & 1)) {
            et_cli_usage_error(command, _("--%s does not apply to %s"), et_settings[i].name,
                               target->name);
            return false;
        }
        code->settings[i] = et_target_given.settings[i];
    }
    return true;
}

const char *et_target_options_code_only(void)
{
    if (et_target_given.style)
        return "style";
    for (int i = 0; et_extras[i].name; i++)
        if (et_target_given.extras[i])
            return et_extras[i].name;
    for (int i = 0; i < ET_N_SETTINGS; i++)
        if (et_target_given.settings[i])
            return et_settings[i].name;
    return NULL;
}
