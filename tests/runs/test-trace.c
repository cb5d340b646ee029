#include "runs/trace.h"
#include "support/runs.h"
#include "support/support.h"

#include <json-glib/json-glib.h>

typedef void (*Tracer)(GString *, const EtSim *, const EtInput *, const EtReaction *);

static char *trace(EtDocument *document, const char *script, Tracer append)
{
    g_autoptr(EtPlan) plan = plan_taking(document);
    g_autoptr(GPtrArray) inputs = et_inputs_parse(plan, script, NULL);
    g_assert_nonnull(inputs);
    g_autoptr(EtSim) sim = et_sim_new(plan);
    g_autoptr(EtReaction) reaction = et_reaction_new();
    reaction->explain = true;
    GString *out = g_string_new(NULL);
    et_sim_start(sim, reaction);
    append(out, sim, NULL, reaction);
    for (guint i = 0; i < inputs->len; i++) {
        et_sim_apply(sim, inputs->pdata[i], reaction);
        append(out, sim, inputs->pdata[i], reaction);
    }
    return g_string_free(out, FALSE);
}

static char *canonical(const char *line)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(JsonNode) node = json_from_string(line, &error);
    g_assert_no_error(error);
    json_object_remove_member(json_node_get_object(node), "time");
    json_object_remove_member(json_node_get_object(node), "transitions");
    json_object_remove_member(json_node_get_object(node), "holds");
    return json_to_string(node, FALSE);
}

static void test_reference(gconstpointer stem)
{
    g_autofree char *machine = g_strconcat(stem, ".fsm.json", NULL);
    g_autofree char *script_path = g_strconcat(stem, ".inputs", NULL);
    g_autofree char *trace_path = g_strconcat(stem, ".trace", NULL);
    g_autofree char *script = read_text(script_path);
    g_autofree char *wanted = read_text(trace_path);
    g_autofree char *got = trace(load_document(machine), script, et_trace_append_json);
    g_auto(GStrv) wanted_lines = g_strsplit(g_strchomp(wanted), "\n", -1);
    g_auto(GStrv) got_lines = g_strsplit(g_strchomp(got), "\n", -1);
    g_assert_cmpuint(g_strv_length(got_lines), ==, g_strv_length(wanted_lines));
    for (int i = 0; wanted_lines[i]; i++) {
        g_autofree char *wanted_line = canonical(wanted_lines[i]);
        g_autofree char *got_line = canonical(got_lines[i]);
        g_assert_cmpstr(got_line, ==, wanted_line);
    }
}

static const char door[] =
    "'variables': [{'name': 'n', 'type': 'int'}, {'name': 'MAX', 'type': 'int', 'const': true, "
    "'initial': 2}],"
    "'conditions': [{'name': 'locked'}, {'name': 'windy'}],"
    "'actions': [{'name': 'say', 'params': [{'name': 'text', 'type': 'string'}]}],"
    "'states': [{'id': 'Shut'}, {'id': 'Open', 'entry': 'n += 1'}, {'id': 'Gone', 'type': "
    "'final'}],"
    "'transitions': [{'from': 'Shut', 'to': 'Open', 'on': 'push', 'guard': '!locked', 'id': "
    "'opening'},"
    " {'from': 'Open', 'to': 'Shut', 'after': '5s', 'do': 'say(`100%s`)'},"
    " {'from': 'Open', 'to': 'Gone', 'on': 'kick'}, {'from': 'Shut', 'on': 'back', 'mode': 'pop'},"
    " {'from': 'Shut', 'to': 'Open', 'guard': 'windy'}]";

static const char loop[] = "'states': [{'id': 'Rest'}, {'id': 'A'}, {'id': 'B'}],"
                           "'transitions': [{'from': 'Rest', 'to': 'A', 'on': 'go'}, {'from': 'A', "
                           "'to': 'B'}, {'from': 'B', 'to': 'A'}]";

static void test_added_keys(void)
{
    g_autofree char *text =
        trace(document_from(door), "push wait(6s) expect(n == 2)", et_trace_append_json);
    assert_contains(
        text, "\"vars\":{\"n\":1},\"done\":false,\"time\":0,\"transitions\":[\"opening\"]}\n");
    assert_contains(text, "\"time\":6000000,\"transitions\":[1]}\n");
    assert_contains(text, "\"transitions\":[],\"holds\":false}\n");
}

static void test_fault(void)
{
    g_autofree char *json = trace(document_from(loop), "go", et_trace_append_json);
    assert_contains(json, ",\"error\":\"runaway");
    g_autofree char *text = trace(document_from(loop), "go", et_trace_append_text);
    assert_contains(text, "(stopped by a fault)");
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_assert_cmpuint(g_strv_length(lines), <, 25);
}

static void test_readable(void)
{
    g_autofree char *text =
        trace(document_from(door), "push wait(5s) n=4 expect(Shut)", et_trace_append_text);
    g_assert_cmpstr(text, ==,
                    "start\n"
                    "    enter Shut\n"
                    "    active: Shut\n"
                    "push\n"
                    "    Shut → Open: exit Shut, enter Open, n = 1\n"
                    "    active: Open\n"
                    "wait(5s)\n"
                    "    Open → Shut: exit Open, say(\"100%s\"), enter Shut\n"
                    "    active: Shut\n"
                    "n=4\n"
                    "expect(Shut)\n"
                    "    holds\n");
}

static void test_why_nothing_happened(void)
{
    static const struct {
        const char *script, *why;
    } cases[] = {
        {"locked=true push", "Shut → Open was not taken: [!locked] is false, as locked = true"},
        {"back", "Shut (pop) was not taken: the stack is empty"},
        {"kick", "No transition hears this event in Shut. It is heard in Open."},
        {"sneeze", "No transition in the machine hears this event."},
        {"sleep() push", "The machine is asleep, and ignores this until wake()."},
        {"sleep() force(Open)", "The machine is asleep, and ignores this until wake()."},
        {"push kick push", "The machine is done: it has reached a final state."},
        {"wait(1s)", "No timer is running."},
        {"push wait(1s)", "The next timer fires in 4s."},
        {"push fixed_update(1s)", "No transition hears this frame, and only update moves time."},
        {"windy=true",
         "Setting a value runs nothing: Shut → Open waits for the next event or frame."},
        {"locked=true", NULL},
        {"push", NULL},
        {"push kick", NULL},
        {"force(Gone)", NULL},
        {"sleep()", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(EtSession) session = session_from(door, cases[i].script);
        et_session_go_to(session, G_MAXINT);
        const EtStep *now = et_session_now(session);
        g_autofree char *why = et_trace_explain(now->sim, now->input, now->reaction);
        g_assert_cmpstr(why, ==, cases[i].why);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GPtrArray) machines = reference_machines();
    for (guint i = 0; i < machines->len; i++) {
        g_autofree char *name = g_path_get_basename(machines->pdata[i]);
        g_autofree char *path = g_strconcat("/trace/reference/", name, NULL);
        g_test_add_data_func(path, machines->pdata[i], test_reference);
    }
    g_test_add_func("/trace/added-keys", test_added_keys);
    g_test_add_func("/trace/fault", test_fault);
    g_test_add_func("/trace/readable", test_readable);
    g_test_add_func("/trace/why-nothing-happened", test_why_nothing_happened);
    return g_test_run();
}
