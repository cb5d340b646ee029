/* Other people's programs: compilers and engines. */

#include "codegen/targets/target.h"

#include <glib/gi18n-lib.h>

enum {
    MOST_QUOTED = 3000
};

GPtrArray *et_tool_command(const char *variable, const char *fallback, EtDiagnostics *problems)
{
    const char *given = g_getenv(variable);
    const char *text = given && *given ? given : fallback;
    g_auto(GStrv) words = NULL;
    /* A path with spaces in it is more likely than a command that happens to be a file. */
    if (g_path_is_absolute(text) && g_file_test(text, G_FILE_TEST_IS_EXECUTABLE))
        words = g_strsplit(text, "\n", 1);
    else
        (void)g_shell_parse_argv(text, NULL, &words, NULL);
    g_autofree char *path = words ? g_find_program_in_path(words[0]) : NULL;
    if (!path)
        return et_fail(
            problems, 0,
            _("cannot find the program “%s”, so nothing was verified; install it, or name "
              "another in $%s"),
            text, variable);
    GPtrArray *command = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_ptr_array_add(command, g_canonicalize_filename(path, NULL));
    et_tool_add(command, (const char *const *)words + 1);
    return command;
}

void et_tool_add(GPtrArray *command, const char *const *words)
{
    for (; *words; words++)
        g_ptr_array_add(command, g_strdup(*words));
}

void et_tool_add_flags(GPtrArray *command, const char *variable)
{
    g_auto(GStrv) flags = NULL;
    const char *given = g_getenv(variable);
    if (given && g_shell_parse_argv(given, NULL, &flags, NULL))
        et_tool_add(command, (const char *const *)flags);
}

bool et_tool_run(GPtrArray *command, const char *folder, char **output, EtDiagnostics *problems)
{
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    bool sound = g_spawn_sync(folder, (char **)command->pdata, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                              &out, &err, &status, &error) &&
                 g_spawn_check_wait_status(status, &error);
    g_autofree char *both = g_strconcat(out ? out : "", err, NULL);
    g_autofree char *said = g_utf8_make_valid(both, -1);
    if (!sound) {
        g_autofree char *start =
            g_utf8_substring(said, 0, MIN(g_utf8_strlen(said, -1), MOST_QUOTED));
        g_autofree char *name = g_filename_display_basename(command->pdata[0]);
        et_report(problems, ET_ERROR, 0, _("%s failed: %s\n%s"), name, error->message,
                  g_strchomp(start));
    }
    if (output)
        *output = g_steal_pointer(&said);
    return sound;
}
