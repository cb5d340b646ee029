#include "panels/titles.h"

#include <glib/gi18n-lib.h>

static const char *const kinds[ET_N_KINDS][2] = {
    [ET_KIND_MACHINE] = {N_("Machine"), N_("Machine")},
    [ET_KIND_STATE] = {N_("State"), N_("States")},
    [ET_KIND_TRANSITION] = {N_("Transition"), N_("Transitions")},
    [ET_KIND_VARIABLE] = {N_("Variable"), N_("Variables")},
    [ET_KIND_CONDITION] = {N_("Condition"), N_("Conditions")},
    [ET_KIND_ACTION] = {N_("Action"), N_("Actions")},
    [ET_KIND_EVENT] = {N_("Event"), N_("Events")},
    [ET_KIND_SCENARIO] = {N_("Scenario"), N_("Scenarios")},
    [ET_KIND_NOTE] = {N_("Note"), N_("Notes")},
};

static const char *look_up(const char *const titles[][2], gsize count, const char *word)
{
    for (gsize i = 0; i < count; i++)
        if (g_str_equal(word, titles[i][0]))
            return _(titles[i][1]);
    return word;
}

const char *et_kind_title(EtKind kind)
{
    return _(kinds[kind][0]);
}

const char *et_kind_heading(EtKind kind)
{
    return _(kinds[kind][1]);
}

const char *et_moment_title(EtMoment moment)
{
    static const char *const titles[ET_N_MOMENTS] = {
        [ET_ON_ENTRY] = N_("On entry"),
        [ET_ON_EXIT] = N_("On exit"),
        [ET_ON_RESUME] = N_("On resume"),
        [ET_ON_UPDATE] = N_("Each update"),
        [ET_ON_FIXED_UPDATE] = N_("Each fixed update"),
        [ET_ON_INITIAL] = N_("On starting there"),
    };
    return _(titles[moment]);
}

const char *et_transition_part_title(const char *key)
{
    static const char *const titles[][2] = {
        {"from", N_("Source")}, {"trigger", N_("Event")}, {"guard", N_("Guard")},
        {"do", N_("Actions")},  {"to", N_("Target")},     {"priority", N_("Priority")},
    };
    return look_up(titles, G_N_ELEMENTS(titles), key);
}

const char *et_choice_title(const char *word)
{
    static const char *const titles[][2] = {
        {"normal", N_("normal")},
        {"parallel", N_("parallel")},
        {"final", N_("final")},
        {"choice", N_("choice")},
        {"history", N_("history")},
        {"deep-history", N_("deep history")},
        {"external", N_("external")},
        {"local", N_("local")},
        {"push", N_("push")},
        {"pop", N_("pop")},
        {"statechart", N_("statechart")},
        {"automaton", N_("automaton")},
        {"usual", N_("usual for its kind")},
        {"right-angled", N_("right-angled")},
        {"curved", N_("curved")},
    };
    return look_up(titles, G_N_ELEMENTS(titles), word);
}
