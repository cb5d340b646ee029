#include "base/files.h"
#include "support/command.h"
#include "support/support.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    OTHER_USER = 12345
};

/* Each test runs in a folder of its own, where "file" holds "old". */
static void enter(Shell **shell, gconstpointer data)
{
    *shell = shell_new();
    shell_write(*shell, "file", "old");
    g_assert_cmpint(g_chdir((*shell)->folder), ==, 0);
}

static void leave(Shell **shell, gconstpointer data)
{
    g_assert_cmpint(g_chdir("/"), ==, 0);
    shell_free(*shell);
}

static void assert_holds(const char *path, const char *expected)
{
    g_autofree char *text = read_text(path);
    g_assert_cmpstr(text, ==, expected);
}

static void assert_not_written(const char *path, const char *text, const char *reason)
{
    g_autoptr(EtDiagnostics) problems = et_diagnostics_new();
    g_assert_false(et_file_write(path, text, -1, problems));
    g_autofree char *expected = g_strdup_printf("cannot write “%s”: %s", path, reason);
    g_assert_cmpstr(et_diagnostics_first_error(problems)->message, ==, expected);
}

static GStatBuf status_of(const char *path)
{
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    return status;
}

static void test_symbolic_links(Shell **shell, gconstpointer data)
{
    g_assert_cmpint(g_chmod("file", 0640), ==, 0);
    g_assert_cmpint(symlink("file", "link"), ==, 0);
    g_assert_cmpint(symlink("absent", "dangling"), ==, 0);
    GStatBuf before = status_of("file");
    g_assert_true(et_file_write("link", "new", -1, NULL));
    g_assert_true(et_file_write("dangling", "made", -1, NULL));
    assert_holds("file", "new");
    assert_holds("absent", "made");
    g_assert_true(g_file_test("link", G_FILE_TEST_IS_SYMLINK));
    g_assert_cmpint(status_of("file").st_mode & 0777, ==, 0640);
    /* It was replaced in one step, not written over. */
    g_assert_cmpuint(status_of("file").st_ino, !=, before.st_ino);
}

static void test_hard_links(Shell **shell, gconstpointer data)
{
    g_assert_cmpint(link("file", "twin"), ==, 0);
    g_assert_true(et_file_write("file", "n", -1, NULL));
    assert_holds("twin", "n");
    g_assert_true(et_same_file("file", "twin"));
}

static void test_owner(Shell **shell, gconstpointer data)
{
    if (chown("file", OTHER_USER, OTHER_USER) != 0) {
        g_test_skip("only root can give a file away");
        return;
    }
    g_assert_true(et_file_write("file", "new", -1, NULL));
    g_assert_cmpuint(status_of("file").st_uid, ==, OTHER_USER);
    g_assert_cmpuint(status_of("file").st_gid, ==, OTHER_USER);
}

static void test_read_only(Shell **shell, gconstpointer data)
{
    bool is_root = geteuid() == 0;
    g_assert_cmpint(g_chmod("file", 0444), ==, 0);
    g_assert_cmpint(g_chmod(".", 0777), ==, 0);
    g_assert_true(!is_root || seteuid(OTHER_USER) == 0);
    assert_not_written("file", "new", "Permission denied");
    g_assert_true(!is_root || seteuid(0) == 0);
    assert_holds("file", "old");
}

/* A limit on the size of files stands for a disk that fills up halfway. */
static void test_no_room(Shell **shell, gconstpointer data)
{
    shell_write(*shell, "linked", "old");
    g_assert_cmpint(link("linked", "twin"), ==, 0);
    g_assert_cmpint(symlink("file", "link"), ==, 0);
    struct rlimit usual;
    g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &usual), ==, 0);
    (void)signal(SIGXFSZ, SIG_IGN);
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, usual.rlim_max}), ==, 0);
    static const char *const paths[] = {"file", "link", "linked", "fresh"};
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++)
        assert_not_written(paths[i], "more than there is room for", "File too large");
    g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &usual), ==, 0);
    assert_holds("file", "old");
    assert_holds("linked", "old");
    assert_holds("twin", "old");
    int n_entries = 0;
    for (g_autoptr(GDir) folder = g_dir_open(".", 0, NULL); g_dir_read_name(folder);)
        n_entries++;
    g_assert_cmpint(n_entries, ==, 4);
}

static void test_not_files(Shell **shell, gconstpointer data)
{
    char got[8] = "";
    g_assert_cmpint(mkfifo("pipe", 0600), ==, 0);
    int reader = g_open("pipe", O_RDONLY | O_NONBLOCK, 0);
    g_assert_true(et_file_write("pipe", "new", -1, NULL));
    g_assert_cmpint(read(reader, got, sizeof got - 1), ==, 3);
    g_assert_cmpstr(got, ==, "new");
    close(reader);
    assert_not_written(".", "new", "Is a directory");
    assert_not_written("absent/file", "new", "No such file or directory");
}

static void test_real_path(Shell **shell, gconstpointer data)
{
    static const char *const cases[][2] = {
        {"./file", "file"},   {"inner/", "a/b"},          {"inner/../x", "a/x"},
        {"inner/up", "file"}, {"inner/no/x", "a/b/no/x"}, {"loop", "loop"},
    };
    g_assert_cmpint(g_mkdir_with_parents("a/b", 0700), ==, 0);
    g_assert_cmpint(symlink("a/b", "inner"), ==, 0);
    g_assert_cmpint(symlink("../../file", "a/b/up"), ==, 0);
    g_assert_cmpint(symlink("loop", "loop"), ==, 0);
    char here[4096];
    g_assert_nonnull(getcwd(here, sizeof here));
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *real = et_real_path(cases[i][0]);
        g_autofree char *expected = g_build_filename(here, cases[i][1], NULL);
        g_assert_cmpstr(real, ==, expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/files/symbolic-links", Shell *, NULL, enter, test_symbolic_links, leave);
    g_test_add("/files/hard-links", Shell *, NULL, enter, test_hard_links, leave);
    g_test_add("/files/owner", Shell *, NULL, enter, test_owner, leave);
    g_test_add("/files/read-only", Shell *, NULL, enter, test_read_only, leave);
    g_test_add("/files/no-room", Shell *, NULL, enter, test_no_room, leave);
    g_test_add("/files/not-files", Shell *, NULL, enter, test_not_files, leave);
    g_test_add("/files/real-path", Shell *, NULL, enter, test_real_path, leave);
    return g_test_run();
}
