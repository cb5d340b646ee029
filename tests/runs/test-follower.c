#include "support/command.h"
#include "support/support.h"

#include "runs/follower.h"

#include <glib/gstdio.h>
#include <string.h>

typedef struct {
    Shell *shell;
    char *path;
    EtFollower *follower;
    const EtFollowed *result;
} Bench;

enum {
    MAX_STEPS = 100
};

static void set_up(Bench *bench, gconstpointer data)
{
    bench->shell = shell_new();
    bench->path = g_build_filename(bench->shell->folder, "trace.jsonl", NULL);
    bench->follower = et_follower_new(bench->path, MAX_STEPS);
    bench->result = et_follower_result(bench->follower);
}

static void tear_down(Bench *bench, gconstpointer data)
{
    et_follower_free(bench->follower);
    g_free(bench->path);
    shell_free(bench->shell);
}

/* Writes with ' for ". */
static void put(const Bench *bench, const char *mode, const char *text)
{
    g_autofree char *json = g_strdelimit(g_strdup(text), "'", '"');
    FILE *file = g_fopen(bench->path, mode);
    g_assert_nonnull(file);
    g_assert_cmpint(fputs(json, file), >=, 0);
    g_assert_cmpint(fclose(file), ==, 0);
}

static bool poll_all(const Bench *bench)
{
    return et_follower_poll(bench->follower, G_MAXINT);
}

static const EtInstance *instance(const Bench *bench, guint position)
{
    g_assert_cmpuint(position, <, bench->result->instances->len);
    return bench->result->instances->pdata[position];
}

static void assert_active(const Bench *bench, guint position, int step, const char *id)
{
    g_autoptr(EtTraceLine) line =
        et_follower_read(bench->follower, instance(bench, position), step);
    g_assert_nonnull(line);
    g_assert_cmpstr(line->active[0], ==, id);
}

static void test_growing(Bench *bench, gconstpointer data)
{
    g_assert_true(poll_all(bench));
    g_assert_true(bench->result->absent);
    put(bench, "w",
        "{'input':null,'active':['A'],'instance':'\\u00e9lan'}\r\n{'active':['B'],'inst");
    g_assert_true(poll_all(bench));
    g_assert_cmpuint(bench->result->instances->len, ==, 1);
    g_assert_cmpstr(instance(bench, 0)->name, ==, "élan");
    g_assert_false(poll_all(bench));
    put(bench, "a", "ance':7}\n");
    while (et_follower_poll(bench->follower, 3) || bench->result->behind)
        continue;
    g_assert_cmpstr(instance(bench, 1)->name, ==, "7");
    assert_active(bench, 0, 0, "A");
    assert_active(bench, 1, 0, "B");
    g_assert_cmpint(bench->result->n_skipped, ==, 0);
}

static void test_restarting(Bench *bench, gconstpointer data)
{
    static const char *const runs[] = {"{'active':['Long']}\n{'active':['Long']}\n",
                                       "{'active':['A']}\n", "{'active':['Longer than before']}\n"};
    for (int i = 0; i < (int)G_N_ELEMENTS(runs); i++) {
        put(bench, "w", runs[i]);
        g_assert_true(poll_all(bench));
        g_assert_cmpint(bench->result->run, ==, i + 1);
    }
    g_assert_cmpint(g_remove(bench->path), ==, 0);
    g_assert_true(poll_all(bench));
    assert_active(bench, 0, 0, "Longer than before");
    put(bench, "w", runs[2]);
    g_assert_true(poll_all(bench));
    g_assert_cmpint(bench->result->run, ==, 4);
    g_assert_cmpint(instance(bench, 0)->last, ==, 0);
    g_assert_cmpint(g_remove(bench->path), ==, 0);
    g_assert_cmpint(g_mkdir(bench->path, 0700), ==, 0);
    g_assert_true(poll_all(bench));
    g_assert_nonnull(bench->result->failure);
}

static void test_bad_lines(Bench *bench, gconstpointer data)
{
    g_autofree char *deep = g_strnfill(5000000, '[');
    put(bench, "w",
        "{'active':['A']}\n\nhello\n[1]\n{'active':3}\n{'active':['A'\n{'active':[]} "
        "x\n{'a':{'active':[]}}\n");
    put(bench, "a", deep);
    put(bench, "a", "\n");
    put(bench, "a", deep + 4900000);
    put(bench, "a",
        "\n{'active':['B\xff'],'did':[1,[],[null,{}]],'vars':2,'time':'x','transitions':[null]}\n");
    poll_all(bench);
    g_assert_cmpint(bench->result->n_skipped, ==, 8);
    g_assert_cmpint(bench->result->first_skipped, ==, 3);
    assert_active(bench, 0, 1, "B\uFFFD");
}

static void test_long_run(Bench *bench, gconstpointer data)
{
    g_autoptr(GString) text = g_string_new("{'active':['Rare'],'instance':'rare'}\n");
    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text,
                               "{'input':'update(1us)','active':['S%d'],'transitions':[%s]}\n", i,
                               i % 10 ? "" : "0");
    put(bench, "w", text->str);
    g_assert_true(et_follower_poll(bench->follower, 100));
    g_assert_true(bench->result->behind);
    poll_all(bench);
    const EtInstance *busy = instance(bench, 1);
    g_assert_cmpint(busy->last - busy->first, <=, MAX_STEPS);
    g_assert_null(et_follower_read(bench->follower, busy, busy->first - 1));
    assert_active(bench, 1, 999, "S999");
    assert_active(bench, 1, 960, "S960");
    assert_active(bench, 0, 0, "Rare");
    g_assert_cmpint(busy->notable.at[et_ints_floor(busy->notable, 989)], ==, 980);
    g_assert_cmpint(busy->notable.at[0], >=, busy->first);
}

/* Lines that differ only in digits are parsed once, which must not mix up their instances. */
static void test_lines_alike(Bench *bench, gconstpointer data)
{
    static const char *const lines[][2] = {
        {"{'active':[],'time':1,'instance':'bat1'}", "bat1"},
        {"{'active':[],'time':250,'instance':'bat20'}", "bat20"},
        {"{'active': [], 'instance': 3}", "3"},
        {"{'active': [], 'instance': 45}", "45"},
        {"{'active':[],'instance':'a,1'}", "a,1"},
        {"{'active':[],'instance':'a,2'}", "a,2"},
        {"{'active':[],'instance':'\\u0051'}", "Q"},
        {"{'active':[],'instance':'\\u0052'}", "R"},
        {"{'instance':'x1','active':[],'vars':{'instance':7}}", "x1"},
        {"{'instance':'x2','active':[],'vars':{'instance':7}}", "x2"},
        {"{'active':[],'vars':{'instance':8}}", ""},
    };
    for (guint i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *twice = g_strjoin("\n", lines[i][0], lines[i][0], "", NULL);
        put(bench, "a", twice);
        poll_all(bench);
        g_assert_cmpstr(instance(bench, i)->name, ==, lines[i][1]);
        g_assert_cmpint(instance(bench, i)->last, ==, 1);
    }
}

static void test_meaning(Bench *bench, gconstpointer data)
{
    g_autoptr(EtDocument) document =
        document_from("'states': [{'id': 'P', 'states': [{'id': 'A'}, {'id': 'B'}]}], "
                      "'transitions': [{'from': 'A', 'to': 'B'},"
                      "{'from': 'B', 'to': 'A'}, {'id': 'back', 'from': 'P', 'to': 'A'}]");
    put(bench, "w",
        "{'input':'go','did':[['exit','A'],['call','beep',2,0.1]],'active':['B','Gone'],"
        "'vars':{'hp':3,'on':true},'time':5000000000,'transitions':[1,'back',99,'none']}\n");
    poll_all(bench);
    g_autoptr(EtTraceLine) line = et_follower_read(bench->follower, instance(bench, 0), 0);
    g_assert_cmpstr(line->did, ==, "exit A, beep(2, 0.1)");
    g_assert_cmpstrv(line->values, ((const char *[]){"3", "true", NULL}));
    g_assert_cmpint(line->time, ==, 5000000000);
    g_autoptr(GHashTable) unknown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < 2; i++) {
        g_auto(EtInts) states = et_trace_line_states(line, document, unknown);
        g_assert_cmpint(states.n, ==, 2);
        g_assert_true(et_ints_has(states, et_document_find(document, ET_KIND_STATE, "P")));
        g_assert_cmpuint(g_hash_table_size(unknown), ==, 1);
    }
    g_auto(EtInts) taken = et_trace_line_transitions(line, document);
    g_assert_cmpmem(taken.at, sizeof(int) * (gsize)taken.n,
                    et_document_all(document, ET_KIND_TRANSITION).at + 1, 2 * sizeof(int));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add("/follower/growing", Bench, NULL, set_up, test_growing, tear_down);
    g_test_add("/follower/restarting", Bench, NULL, set_up, test_restarting, tear_down);
    g_test_add("/follower/bad-lines", Bench, NULL, set_up, test_bad_lines, tear_down);
    g_test_add("/follower/long-run", Bench, NULL, set_up, test_long_run, tear_down);
    g_test_add("/follower/lines-alike", Bench, NULL, set_up, test_lines_alike, tear_down);
    g_test_add("/follower/meaning", Bench, NULL, set_up, test_meaning, tear_down);
    return g_test_run();
}
