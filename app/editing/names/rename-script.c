/* Carries the renamings made between two versions of a document into an input script. */

#include "editing/names/rename.h"

#include "editing/names/uses.h"
#include "model/fields.h"

/* Each renaming reads the whole document, and a person makes few between two runs. */
enum {
    MAX_RENAMINGS = 50
};

/* The script is made a scenario of the earlier version, where each renaming is made again. */
typedef struct {
    const EtDocument *before, *after;
    const char *script;
    EtDocument *copy; /* NULL until there is something to rename */
    EtHandle scenario;
    int n_renamings;
} Follower;

static bool is_renaming(Follower *follower, const char *old, const char *name)
{
    if (!old || !name || g_str_equal(old, name) || follower->n_renamings++ >= MAX_RENAMINGS)
        return false;
    if (!follower->copy) {
        follower->copy = et_document_snapshot(follower->before);
        EtScenario *scenario = et_document_add(follower->copy, ET_KIND_SCENARIO, ET_ROOT);
        scenario->inputs = g_strdup(follower->script);
        follower->scenario = scenario->record.handle;
    }
    return true;
}

static void follow_records(Follower *follower, EtKind kind)
{
    ET_EACH (handle, et_document_all(follower->before, kind)) {
        const EtRecord *later = et_document_get(follower->after, handle);
        const char *name = later && later->kind == kind ? *et_record_name(later) : NULL;
        if (is_renaming(follower, *et_record_name(et_document_get(follower->before, handle)), name))
            et_rename(follower->copy, handle, name, NULL);
    }
}

static bool is_event_used(const EtDocument *document, const char *event)
{
    g_auto(EtInts) users = et_users_of_event(document, event);
    return users.n > 0;
}

/* An undeclared event has no handle. It was renamed if it is gone, and another has its place. */
static void follow_events(Follower *follower)
{
    ET_EACH (handle, et_document_all(follower->before, ET_KIND_TRANSITION)) {
        const EtTransition *later = et_document_transition(follower->after, handle);
        const EtDocument *so_far = follower->copy ? follower->copy : follower->before;
        g_auto(GStrv) old =
            later && later->on ? g_strdupv(et_document_transition(so_far, handle)->on) : NULL;
        for (int i = 0; old && old[i] && later->on[i]; i++)
            if (is_renaming(follower, old[i], later->on[i]) &&
                !is_event_used(follower->after, old[i]))
                et_rename_event(follower->copy, old[i], later->on[i], NULL);
    }
}

char *et_script_follow_renames(const char *script, const EtDocument *before,
                               const EtDocument *after)
{
    Follower follower = {before, after, script};
    follow_records(&follower, ET_KIND_STATE);
    follow_records(&follower, ET_KIND_VARIABLE);
    follow_records(&follower, ET_KIND_CONDITION);
    follow_records(&follower, ET_KIND_EVENT);
    follow_events(&follower);
    g_autoptr(EtDocument) copy = follower.copy;
    const char *renamed = copy ? et_document_scenario(copy, follower.scenario)->inputs : script;
    return g_strcmp0(renamed, script) == 0 ? NULL : g_strdup(renamed);
}
