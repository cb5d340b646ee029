#include "editing/names/rename.h"
#include "support/support.h"

static const char machine[] =
    "'variables': [{'name': 'hp', 'type': 'int'}], 'states': [{'id': 'Idle'}, {'id': 'Air'}],"
    "'transitions': [{'from': 'Idle', 'to': 'Air', 'on': 'jump'}, {'from': 'Air', 'to': 'Air', "
    "'on': 'jump'}]";

static const char script[] = "hp=2 jump expect(Air) force(Air) # jump";

static void test_follows_renames(void)
{
    g_autoptr(EtDocument) before = document_from(machine);
    g_autoptr(EtDocument) after = et_document_snapshot(before);
    g_assert_true(et_rename(after, et_document_find(after, ET_KIND_STATE, "Air"), "Mid Air", NULL));
    g_assert_true(et_rename(after, et_document_find(after, ET_KIND_VARIABLE, "hp"), "life", NULL));
    g_assert_true(et_rename_event(after, "jump", "leap", NULL));
    g_autofree char *renamed = et_script_follow_renames(script, before, after);
    g_assert_cmpstr(renamed, ==, "life=2 leap expect(in(\"Mid Air\")) force(\"Mid Air\") # jump");
}

static void test_one_new_label_is_no_rename(void)
{
    g_autoptr(EtDocument) before = document_from(machine);
    g_autoptr(EtDocument) after = et_document_snapshot(before);
    EtHandle second = et_document_all(after, ET_KIND_TRANSITION).at[1];
    et_transition_set_label(et_document_edit(after, second), "flap");
    g_assert_null(et_script_follow_renames(script, before, after));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rename-script/follows-renames", test_follows_renames);
    g_test_add_func("/rename-script/one-new-label-is-no-rename", test_one_new_label_is_no_rename);
    return g_test_run();
}
