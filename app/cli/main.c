#include "config.h"

#include "base/i18n.h"
#include "cli/commands.h"
#include "cli/target-options.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

/* In the order of --help. */
static const EtCommand *const commands[] = {
    &et_run_command,
    &et_check_command,
    &et_test_command,
    &et_prove_command,
    &et_export_command,
    &et_layout_command,
    &et_verify_command,
    &et_accept_command,
    &et_translate_command,
    &et_equiv_command,
    &et_determinize_command,
    &et_minimize_command,
    &et_remove_epsilon_command,
    &et_complete_command,
    &et_complement_command,
    &et_union_command,
    &et_intersection_command,
    &et_from_regex_command,
    &et_to_regex_command,
};

/* The errno value of the first failed write to standard output. */
static int output_failure;

static void note_output(void)
{
    if (ferror(stdout) && !output_failure)
        output_failure = errno ? errno : EIO;
}

static void flush_output(void)
{
    note_output();
    (void)fflush(stdout);
    note_output();
}

static void print_unconverted(const char *text)
{
    (void)fputs(text, stdout);
    note_output();
}

static void print_error_unconverted(const char *text)
{
    /* Keeps the two streams in order when they go to one place. */
    flush_output();
    (void)fputs(text, stderr);
}

static EtExit print_help(void)
{
    g_print("%s\n\n", _("Usage: etape COMMAND [ARGUMENT…]"));
    g_print("%s\n\n",
            _("Simulates, checks and exports state machines. To draw them, use etape-editor."));
    g_print("%s\n", _("Commands:"));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (commands[i] == &et_accept_command)
            g_print("\n%s\n", _("Commands for automata:"));
        g_print("  %-15s %s\n", commands[i]->name, _(commands[i]->summary));
    }
    g_print("\n%s\n", _("Options:\n"
                        "  -h, --help   Show this help; after a command, show that command's\n"
                        "  --version    Show the version"));
    g_print("\n%s\n",
            _("Exit status: 0 fine; 1 the answer is no; 2 bad usage, or a file that cannot be\n"
              "read or used; 3 no answer within the limits, or no proof."));
    return ET_EXIT_OK;
}

static EtExit run_command(char **arguments)
{
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (strcmp(commands[i]->name, arguments[0]) == 0)
            return et_cli_run(commands[i], arguments);
        names[i] = commands[i]->name;
    }
    if (arguments[0][0] == '-')
        return et_cli_usage_error(NULL, _("unknown option “%s”"), arguments[0]);
    return et_cli_bad_choice(NULL, _("unknown command “%s”"), arguments[0], names);
}

static EtExit dispatch(char **arguments)
{
    const char *first = arguments[0];
    if (!first)
        return et_cli_usage_error(NULL, _("no command was given"));
    if (strcmp(first, "--version") == 0) {
        g_print("etape %s\n", ETAPE_VERSION);
        return ET_EXIT_OK;
    }
    if (g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, first)) {
        char option[] = "--help";
        return arguments[1] ? run_command((char *[]){arguments[1], option, NULL}) : print_help();
    }
    return run_command(arguments);
}

int main(int argc, char **argv)
{
    et_i18n_init();
    et_target_options_init();
    g_set_prgname("etape");
    g_set_print_handler(print_unconverted);
    g_set_printerr_handler(print_error_unconverted);

    EtExit status = dispatch(argc > 0 ? argv + 1 : argv);

    flush_output();
    if (output_failure) {
        g_printerr(_("etape: cannot write to standard output: %s\n"), g_strerror(output_failure));
        return ET_EXIT_UNUSABLE;
    }
    return (int)status;
}
