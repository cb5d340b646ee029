/* Generated C in the hands of real compilers, and of programs written against its interface. */

#include "codegen/targets.h"
#include "formats/native/native.h"
#include "support/command.h"
#include "support/kept-answers.h"
#include "support/programs.h"
#include "support/random-chart.h"
#include "support/runs.h"
#include "support/support.h"

#define STRICT "-std=c99 -Wall -Wextra -Wpedantic -Wconversion -Werror"
#define CORTEX "arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb -ffreestanding -Os"
#define ALL_EXTRAS (ET_WITH_NAMES | ET_WITH_HOOK | ET_WITH_POST | ET_WITH_STARTER)

/* Frees the document. */
static void export_c(const Shell *shell, EtDocument *document, const char *style, EtExtras extras)
{
    g_autoptr(EtPlan) plan = plan_taking(document);
    g_autoptr(GPtrArray) files =
        et_generate(plan, &(EtCodeOptions){et_target_find("c"), style, extras}, NULL);
    g_assert_true(et_sources_write(files, shell->folder, NULL, NULL));
}

static EtDocument *load_from_tree(const char *relative)
{
    g_autofree char *path = source_path(relative);
    return load_document(path);
}

static void test_silent_everywhere(gconstpointer style)
{
    if (!have("clang") || !have("arm-none-eabi-gcc"))
        return;
    g_autoptr(Shell) shell = shell_new();
    g_autoptr(GPtrArray) stems = reference_machines();
    for (guint i = 0; i < stems->len; i++) {
        g_autofree char *path = g_strconcat(stems->pdata[i], ET_NATIVE_SUFFIX, NULL);
        export_c(shell, load_document(path), style, ALL_EXTRAS);
    }
    for (guint32 seed = 0; seed < 8; seed++) {
        EtDocument *document = random_chart(seed);
        EtMachine *machine = et_document_edit(document, ET_ROOT);
        g_clear_pointer(&machine->prefix, g_free);
        g_free(machine->state.symbol);
        machine->state.symbol = g_strdup_printf("random%u", seed);
        export_c(shell, document, style, ALL_EXTRAS);
    }
    assert_tools_accept(
        shell,
        "clang " STRICT " -fsyntax-only *.c; " CORTEX " " STRICT " -c $(ls *.c | grep -v _host)\n"
        /* No library calls, and no globals: what is undefined is the host's or the compiler's. */
        "arm-none-eabi-nm *.o | grep -E ' [UBbDdC] ' | grep -vE "
        "'_action_|_condition_|_on_change|__aeabi_[^m]|__gnu_thumb1' || true\n"
        /* They all link into one program, whose main file is C++. */
        "rm *.o; gcc " STRICT " -c *.c\n"
        "for h in *.h; do echo \"#include \\\"$h\\\"\"; done > main.cpp\n"
        "echo 'int main() { Heroine a; Walker b; heroine_init(&a, 0); walker_init(&b, 0);"
        " heroine_start(&a); walker_start(&b);"
        " return !heroine_dispatch(&a, HEROINE_EVENT_JUMP) ||"
        " !walker_is_in(&b, WALKER_STATE_DAI_JI); }' >> main.cpp\n"
        "g++ -Wall -Wextra -Wpedantic -Werror main.cpp *.o -o all; ./all");
}

static void test_no_floating_point(void)
{
    if (!have("arm-none-eabi-gcc"))
        return;
    g_autoptr(Shell) shell = shell_new();
    export_c(shell,
             document_from("'variables': [{'name': 'pause', 'type': 'time', 'initial': 1.5}, "
                           "{'name': 'n', 'type': 'int'}],"
                           "'states': [{'id': 'A', 'update': 'pause = min(pause + dt * 2, 1min) / "
                           "3'}, {'id': 'B'}],"
                           "'transitions': [{'from': 'A', 'to': 'B', 'after': 'pause * n'}, "
                           "{'from': 'A', 'to': 'B', 'after': 0.25, 'weight': 2},"
                           " {'from': 'B', 'to': 'A', 'after': 'n'}, {'from': 'B', 'to': 'A', "
                           "'on': 'update', 'guard': 'elapsed > 2s'}]"),
             NULL, 0);
    assert_output(
        shell,
        CORTEX " -c test.c; arm-none-eabi-nm -u test.o | grep -E '__aeabi_([df]|.*2[df]$)' || true",
        "");
}

static guint64 linked_size(const Shell *shell, const char *source)
{
    g_autofree char *command = g_strdup_printf(
        CORTEX " -ffunction-sections -fdata-sections -nostdlib -Wl,--gc-sections "
               "-Wl,-e,player_dispatch,-u,player_init,-u,player_start %s -lgcc -o size.elf;"
               "arm-none-eabi-size size.elf | awk 'NR == 2 {print $4}'",
        source);
    g_autofree char *out = output_of(shell, command);
    return g_ascii_strtoull(out, NULL, 10);
}

static void test_as_small_as_by_hand(void)
{
    if (!have("arm-none-eabi-gcc"))
        return;
    g_autoptr(Shell) shell = shell_new();
    g_autofree char *path = source_path("tests/bench/peers/player.c");
    g_autofree char *by_hand = g_shell_quote(path);
    export_c(shell, load_from_tree("tests/bench/machines/player.fsm.json"), "switch", 0);
    guint64 ours = linked_size(shell, "player.c");
    guint64 theirs = linked_size(shell, by_hand);
    g_test_message("generated: %d bytes; by hand: %d", (int)ours, (int)theirs);
    g_assert_cmpuint(ours, >, 0);
    g_assert_cmpuint(ours * 4, <=, theirs * 5);
}

static const char game[] =
    "'name': 'game', 'actions': [{'name': 'say', 'params': [{'name': 'text', 'type': 'string'}]}],"
    "'states': [{'id': 'Play', 'states': [{'id': 'Walk'}, {'id': 'Run', 'entry': 'say(`run`)', "
    "'resume': 'say(`run again`)'}, {'id': 'H', 'type': 'history'}]},"
    " {'id': 'Shop', 'resume': 'say(`shop again`)'}, {'id': 'Toast', 'exit': 'say(`toast gone`)'}],"
    "'transitions': [{'from': 'Walk', 'to': 'Run', 'on': 'run'}, {'from': 'Play', 'to': 'Shop', "
    "'on': 'shop'},"
    " {'from': 'Shop', 'to': 'Toast', 'on': 'buy', 'mode': 'push'}, {'from': 'Toast', 'after': "
    "'1s', 'mode': 'pop'}, {'from': 'Shop', 'to': 'H', 'on': 'leave'}]";

static const char game_host[] =
    "#include \"game.h\"\n#include <stdio.h>\n"
    "void game_action_say(Game *m, const char *text) { if (m->user) puts(text); }\n"
    "int main(int argc, char **argv) {\n"
    "  Game m; uint8_t save[GAME_SAVE_SIZE]; game_init(&m, 0);\n"
    "  FILE *file = fopen(\"save\", argc > 1 ? \"rb\" : \"wb\");\n"
    "  if (argc > 1) {\n"
    "    m.user = argv;\n"
    "    if (fread(save, sizeof save, 1, file) != 1) return 1;\n"
    "    for (unsigned bit = 0; bit < 8 * sizeof save; bit++) {\n"
    "      save[bit / 8] ^= 1 << bit % 8;\n"
    "      if (game_restore(&m, save) || game_status(&m) != GAME_STATUS_NOT_STARTED) return 2;\n"
    "      save[bit / 8] ^= 1 << bit % 8;\n"
    "    }\n"
    "    if (!game_restore(&m, save)) return puts(\"refused\") < 0;\n"
    "  } else {\n"
    "    game_start(&m); game_dispatch(&m, GAME_EVENT_RUN); game_dispatch(&m, GAME_EVENT_SHOP);\n"
    "    game_dispatch(&m, GAME_EVENT_BUY); game_wait(&m, 400000); game_save(&m, save);\n"
    "    fwrite(save, sizeof save, 1, file); m.user = argv;\n"
    "  }\n"
    "  printf(\"%u\\n\", (unsigned)game_next_deadline(&m));\n"
    "  game_wait(&m, 599999); puts(\"then\"); game_wait(&m, 1); game_dispatch(&m, "
    "GAME_EVENT_LEAVE);\n"
    "  return fclose(file);\n"
    "}\n";

static void test_restored_in_another_process(void)
{
    static const char expected[] = "600000\nthen\ntoast gone\nshop again\nrun\n";
    g_autoptr(Shell) shell = shell_new();
    shell_write(shell, "main.c", game_host);
    export_c(shell, document_from(game), "switch", 0);
    assert_output(shell, "cc main.c game.c -o first; ./first", expected);
    export_c(shell, document_from(game), "functions", ET_WITH_NAMES);
    assert_output(shell, "cc main.c game.c -o second; ./second restore", expected);

    /* The same layout, but another machine. */
    g_autoptr(GString) other = g_string_new(game);
    g_string_replace(other, "'Walk'", "'Crawl'", 0);
    export_c(shell, document_from(other->str), "switch", 0);
    assert_output(shell, "cc main.c game.c -o third; ./third restore", "refused\n");
}

static const char relay_host[] =
    "#include \"test.h\"\n#include <stdio.h>\n"
    "static int trick;\n"
    "void test_action_poke(Test *m) {\n"
    "  if (trick == 0) printf(\"%d\", test_send_hit(m, 3) + test_send_hit(m, 5) + test_dispatch(m, "
    "TEST_EVENT_HIT));\n"
    "  if (trick == 1) test_wait(m, 1);\n"
    "  if (trick == 2) test_force(m, TEST_STATE_A);\n"
    "  if (trick == 3) test_sleep(m);\n"
    "}\n"
    "int main(void) {\n"
    "  for (; trick < 4; trick++) {\n"
    "    Test m; test_init(&m, 0); test_start(&m); test_dispatch(&m, TEST_EVENT_GO);\n"
    "    printf(\" %d %s\\n\", (int)m.vars.log, test_status(&m) == TEST_STATUS_REENTERED ? "
    "\"fault\" : \"fine\");\n"
    "  }\n"
    "}\n";

static void test_inputs_from_an_action(void)
{
    static const char members[] =
        "'events': [{'name': 'hit', 'params': [{'name': 'n', 'type': 'int'}]}], 'actions': "
        "[{'name': 'poke'}],"
        "'variables': [{'name': 'log', 'type': 'int'}], 'states': [{'id': 'A'}, {'id': 'B', "
        "'entry': 'log = 1'}],"
        "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'do': 'poke()'}, {'from': 'B', 'on': "
        "'hit', 'do': 'log = log * 10 + n'}]";
    g_autoptr(Shell) shell = shell_new();
    shell_write(shell, "main.c", relay_host);
    export_c(shell, document_from(members), NULL, 0);
    assert_output(shell, "cc main.c test.c; ./a.out",
                  "0 1350 fine\n 1 fault\n 1 fault\n 1 fault\n");
    g_autofree char *no_queue = g_strconcat("'queue_size': 0, ", members, NULL);
    export_c(shell, document_from(no_queue), NULL, 0);
    assert_output(shell, "cc main.c test.c; ./a.out", "0 1 fault\n 1 fault\n 1 fault\n 1 fault\n");
}

static void test_posting_from_a_thread(void)
{
    g_autoptr(Shell) shell = shell_new();
    export_c(
        shell,
        document_from(
            "'variables': [{'name': 'n', 'type': 'int'}], 'states': [{'id': 'A'}, {'id': 'B'}, "
            "{'id': 'Lost'}],"
            "'transitions': [{'from': 'A', 'to': 'B', 'on': 'tick'}, {'from': 'B', 'to': 'A', "
            "'on': 'tock', 'do': 'n += 1'},"
            " {'from': 'A', 'to': 'Lost', 'on': '*'}, {'from': 'B', 'to': 'Lost', 'on': '*'}]"),
        NULL, ET_WITH_POST | ET_WITH_NAMES);
    shell_write(
        shell, "main.c",
        "#include \"test.h\"\n#include <pthread.h>\n#include <sched.h>\n#include <stdio.h>\n"
        "static void *post(void *m) {\n"
        "  for (int i = 0; i < 2000; i++) while (!test_post(m, i % 2 ? TEST_EVENT_TOCK : "
        "TEST_EVENT_TICK)) sched_yield();\n"
        "  return 0;\n}\n"
        "int main(void) {\n"
        "  Test m; pthread_t thread; int room = 0; test_init(&m, 0);\n"
        "  while (test_post(&m, TEST_EVENT_TOCK)) room++;\n"
        "  test_init(&m, 0); test_start(&m); pthread_create(&thread, 0, post, &m);\n"
        "  while (m.vars.n < 1000 && !test_is_in(&m, TEST_STATE_LOST)) { test_drain(&m); "
        "sched_yield(); }\n"
        "  printf(\"%d %d %s %s\\n\", room, (int)m.vars.n, test_state_name(TEST_STATE_LOST), "
        "test_event_name(TEST_EVENT_TOCK));\n"
        "}\n");
    assert_output(shell, "cc -O2 -pthread main.c test.c; ./a.out", "16 1000 Lost tock\n");
}

static void test_text_stays_text(void)
{
    g_autoptr(Shell) shell = shell_new();
    EtDocument *document =
        document_from("'actions': [{'name': 'say', 'params': [{'name': 'm', 'type': 'string'}], "
                      "'note': '*/ ?\?/\\n#error \\\\'}],"
                      "'variables': [{'name': 'NULL', 'type': 'int'}, {'name': 'TIMER_OFF', "
                      "'type': 'int'}, {'name': 'int8_t', 'type': 'bool'}],"
                      "'note': '/* $T %s \\\\', 'states': [{'id': '?\?/\\n*/\\\\'}], "
                      "'transitions': [{'from': '?\?/\\n*/\\\\', 'after': '1s'}]");
    ((EtState *)et_document_edit(document, et_document_all(document, ET_KIND_STATE).at[0]))
        ->code[ET_ON_ENTRY] = g_strdup("say(\"?\?/ */ %s \\\\ \\\" \\n\\x017 é\")");
    export_c(shell, document, NULL, ET_WITH_NAMES);
    shell_write(shell, "main.c",
                "#include <stdio.h>\n#include \"test.h\"\n"
                "void test_action_say(Test *m, const char *text) { (void)m; puts(text); }\n"
                "int main(void) { Test m; test_init(&m, NULL); test_start(&m); "
                "puts(test_state_name((TestState)1)); return 0; }\n");
    assert_output(shell, "cc " STRICT " main.c test.c; ./a.out",
                  "?\?/ */ %s \\ \" \n\0017 é\n?\?/\n*/\\\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/c/silent-everywhere/switch", "switch", test_silent_everywhere);
    g_test_add_data_func("/c/silent-everywhere/functions", "functions", test_silent_everywhere);
    g_test_add_func("/c/no-floating-point", test_no_floating_point);
    g_test_add_func("/c/as-small-as-by-hand", test_as_small_as_by_hand);
    g_test_add_func("/c/restored-in-another-process", test_restored_in_another_process);
    g_test_add_func("/c/inputs-from-an-action", test_inputs_from_an_action);
    g_test_add_func("/c/posting-from-a-thread", test_posting_from_a_thread);
    g_test_add_func("/c/text-stays-text", test_text_stays_text);
    return g_test_run();
}
