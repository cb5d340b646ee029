#include "support/command.h"

#include "base/files.h"
#include "formats/native/native.h"
#include "support/support.h"

#include <gio/gio.h>

Shell *shell_new(void)
{
    Shell *shell = g_new0(Shell, 1);
    shell->folder = g_dir_make_tmp("etape-test-XXXXXX", NULL);
    g_assert_nonnull(shell->folder);
    return shell;
}

void shell_free(Shell *shell)
{
    et_folder_remove(shell->folder);
    g_free(shell->folder);
    g_free(shell->out);
    g_free(shell->err);
    g_free(shell);
}

void shell_write(const Shell *shell, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(shell->folder, name, NULL);
    g_assert_true(et_file_write(path, text, -1, NULL));
}

void shell_write_machine(const Shell *shell, const char *name, const char *members)
{
    g_autoptr(EtDocument) document = document_from(members);
    g_autofree char *text = et_native_write(document);
    shell_write(shell, name, text);
}

char *shell_read(const Shell *shell, const char *name)
{
    g_autofree char *path = g_build_filename(shell->folder, name, NULL);
    return et_file_read_text(path, NULL);
}

static GSubprocess *spawn(const Shell *shell, const char *const *arguments)
{
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDERR_PIPE | (shell->input ? G_SUBPROCESS_FLAGS_STDIN_PIPE : 0) |
        (shell->output_path ? 0 : G_SUBPROCESS_FLAGS_STDOUT_PIPE));
    g_subprocess_launcher_set_cwd(launcher, shell->folder);
    if (shell->locale)
        g_subprocess_launcher_setenv(launcher, "LC_ALL", shell->locale, TRUE);
    if (shell->output_path)
        g_subprocess_launcher_set_stdout_file_path(launcher, shell->output_path);

    g_assert_nonnull(g_getenv("ETAPE"));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, g_getenv("ETAPE"));
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_autoptr(GError) error = NULL;
    GSubprocess *process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *)command, &error);
    g_assert_no_error(error);
    return process;
}

void shell_run(Shell *shell, int status, const char *const *arguments, const char *place)
{
    g_clear_pointer(&shell->out, g_free);
    g_clear_pointer(&shell->err, g_free);
    g_autoptr(GSubprocess) process = spawn(shell, arguments);
    g_autoptr(GError) error = NULL;
    g_subprocess_communicate_utf8(process, shell->input, NULL, &shell->out, &shell->err, &error);
    g_assert_no_error(error);
    shell->input = NULL;
    shell->status =
        g_subprocess_get_if_exited(process) ? g_subprocess_get_exit_status(process) : -1;
    if (shell->status != status)
        g_error("%s: etape gave status %d, not %d:\n%s%s", place, shell->status, status,
                shell->out ? shell->out : "", shell->err);
}
