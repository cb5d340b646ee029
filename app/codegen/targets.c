#include "codegen/targets.h"

#include "codegen/lower/lower.h"
#include "codegen/passes/passes.h"
#include "codegen/print/writer.h"

#include <glib/gi18n-lib.h>

const EtExtra et_extras[] = {
    {ET_WITH_NAMES, "names", N_("State and event names as strings")},
    {ET_WITH_HOOK, "hook", N_("A hook that reports each exit and entry")},
    {ET_WITH_POST, "post", N_("Posting events from an interrupt")},
    {ET_WITH_STARTER, "starter", N_("A starter file with empty actions and conditions")},
    {ET_WITH_TRACE, "trace", N_("Writing a trace, for the editor to follow")},
    {0},
};

const EtSettingInfo et_settings[ET_N_SETTINGS] = {
    {"base-class", N_("An engine's class to derive from"), N_("CLASS"),
     "^(::)?[A-Za-z_]\\w*(::[A-Za-z_]\\w*)*$"},
    {"base-header", N_("The header that declares that class"), N_("HEADER"),
     "^[\\w.+-]+([/ ][\\w.+-]+)*$"},
    {"every", N_("Act only on every Nth frame"), N_("N"), "^[1-9][0-9]{0,3}$"},
};

const EtTarget *const et_targets[] = {&et_c_target, &et_cpp_target, &et_gdscript_target,
                                      &et_csharp_target, NULL};

const EtTarget *et_target_find(const char *name)
{
    for (const EtTarget *const *target = et_targets; *target; target++)
        if (g_ascii_strcasecmp((*target)->name, name) == 0)
            return *target;
    return NULL;
}

bool et_setting_accepts(EtSetting setting, const char *value)
{
    return g_regex_match_simple(et_settings[setting].pattern, value,
                                G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static bool check_options(const EtCodeOptions *options, EtDiagnostics *problems)
{
    const EtTarget *target = options->target;
    if (options->style && !g_strv_contains(target->styles, options->style))
        return et_fail(problems, 0, _("%s has no style “%s”"), target->title, options->style);
    const char *lacking = NULL;
    for (const EtExtra *extra = et_extras; extra->name; extra++)
        if (options->extras & extra->flag & ~target->extras)
            lacking = extra->name;
    for (int i = 0; i < ET_N_SETTINGS; i++) {
        const char *value = options->settings[i];
        if (value && !(target->settings >> i & 1)) {
            lacking = et_settings[i].name;
        } else if (value && !et_setting_accepts((EtSetting)i, value)) {
            return et_fail(problems, 0, _("“%s” is not a usable value for “%s”"), value,
                           et_settings[i].name);
        }
    }
    if (lacking)
        et_report(problems, ET_ERROR, 0, _("%s does not offer “%s”"), target->title, lacking);
    return !lacking;
}

static GPtrArray *generate(const EtPlan *plan, EtCodeOptions options, bool with_driver,
                           EtDiagnostics *problems)
{
    if (!check_options(&options, problems))
        return NULL;
    const EtTarget *target = options.target;
    options.style = options.style ? options.style : target->styles[0];
    if (with_driver)
        options.extras &= ~ET_WITH_STARTER;
    g_autoptr(EtProgram) program = et_lower(plan, &options, target->syntax, with_driver);
    et_run_passes(program);
    return et_print_program(program, target->print);
}

GPtrArray *et_generate(const EtPlan *plan, const EtCodeOptions *options, EtDiagnostics *problems)
{
    return generate(plan, *options, false, problems);
}

GPtrArray *et_generate_driven(const EtPlan *plan, const EtCodeOptions *options,
                              EtDiagnostics *problems)
{
    return generate(plan, *options, true, problems);
}
