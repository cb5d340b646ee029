/* What `meson install` gives, and the translations. */

#include "support/programs.h"
#include "support/support.h"

static void test_install(void)
{
    if (!have("desktop-file-validate") || !have("update-mime-database") || !have("appstreamcli"))
        return;
    g_autoptr(Shell) shell = shell_new();
    assert_output(
        shell,
        "meson install -C \"$(dirname \"$ETAPE\")/..\" --no-rebuild --destdir \"$PWD/root\" >log;"
        "mv \"$(dirname \"$(find root -type d -name bin)\")\" usr; cd usr/share; ls ../bin;"
        "../bin/etape test etape/examples/heroine.fsm.json | tail -n 1;"
        "desktop-file-validate applications/*.desktop; grep -c '^GenericName' "
        "applications/*.desktop;"
        "glib-compile-schemas --strict --dry-run glib-2.0/schemas;"
        "XDG_DATA_DIRS=$PWD update-mime-database mime; grep -c 'etape+json:.*fsm.json' mime/globs2;"
        "ls locale man/man1 | xargs; find icons -name '*.svg' | wc -l; test -s "
        "doc/etape/tutorial.html",
        "etape\netape-editor\n3 passed, 0 failed\n4\n1\nlocale: fr ru zh_CN man/man1: "
        "etape-editor.1 etape.1\n2\n");
    assert_output(shell, "appstreamcli validate --no-net usr/share/metainfo/*.xml >log || cat log",
                  "");
    /* Every link and picture leads somewhere: it prints those that do not. */
    assert_output(shell,
                  "cd usr/share/doc/etape; grep -l 'href=\"../../etape/examples/' cpp.html;"
                  "grep -oE '(href|src)=\"[^\":]*\"' *.html |"
                  "sed -E 's/^(.*):.*\"#/\"\\1#/; s/[^\"]*\"//; s/\"//' | sort -u |"
                  "while IFS='#' read -r file anchor; do test -e \"$file\" &&"
                  " { test -z \"$anchor\" || grep -q \"id=\\\"$anchor\\\"\" \"$file\"; } ||"
                  " echo \"$file#$anchor\"; done",
                  "cpp.html\n");
}

static void test_manual_and_completion(void)
{
    g_autoptr(Shell) shell = shell_new();
    shell_write(
        shell, "complete",
        ". \"$ETAPE_SOURCE_DIR/data/etape.bash\"; COMP_WORDS=(etape \"$@\"); COMP_CWORD=$#\n"
        "_etape \"$ETAPE\"; echo \"${COMPREPLY[@]}\"\n");
    assert_output(shell, "bash complete e; bash complete export --to p; bash complete prove --st",
                  "export equiv\nplantuml png pdf\n--stuck\n");
    assert_output(
        shell,
        "for name in $(bash complete ''); do tr -d '\\\\' <\"$ETAPE_SOURCE_DIR/data/etape.1\" |"
        " grep -q \"fB${name}fP\" || echo \"$name\"; done",
        "");
}

/* Every file that marks a string is listed, and every string is translated. */
static void test_catalogues(void)
{
    g_autoptr(Shell) shell = shell_new();
    assert_output(shell,
                  "out=$PWD; cd \"$ETAPE_SOURCE_DIR\";"
                  "grep -rlE '\\b(_|N_|C_|NC_|ngettext)\\(|translatable=' app ui | grep -vxFf "
                  "po/POTFILES || true;"
                  "xgettext --from-code=UTF-8 -k_ -kN_ -kC_:1c,2 -kNC_:1c,2 -kg_dngettext:2,3 -f "
                  "po/POTFILES -o \"$out/all.pot\";"
                  "for language in po/*.po; do msgcmp \"$language\" \"$out/all.pot\"; msgfmt -c -o "
                  "/dev/null \"$language\"; done",
                  "");
}

static void test_command_line_is_translated(void)
{
    g_autoptr(Shell) shell = shell_new();
    assert_output(
        shell,
        "localedef -i fr_FR -f UTF-8 ./fr_FR.UTF-8; export LOCPATH=$PWD LC_ALL=fr_FR.UTF-8;"
        "for language in en fr ru zh_CN; do LANGUAGE=$language \"$ETAPE\" --help | head -n 1; done "
        "| sort -u | wc -l",
        "4\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/installed/install", test_install);
    g_test_add_func("/installed/manual-and-completion", test_manual_and_completion);
    g_test_add_func("/installed/catalogues", test_catalogues);
    g_test_add_func("/installed/command-line-is-translated", test_command_line_is_translated);
    return g_test_run();
}
