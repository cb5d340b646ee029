/* A random chart's features, declarations and states. */

#include "support/random-chart.h"

#include "base/text.h"
#include "support/random-maker.h"

/* Keywords of the target languages, names that generated code might want for itself, names that
 * collide once mangled, and text that would end a comment or a string. */
static const char *const awkward_ids[] = {
    "Wall Slide", "wall_slide", "wall-slide", "WallSlide",     "état",   "etat",    "Покой",
    "状态",       "🙂",       "🙃",       "int",           "switch", "default", "NULL",
    "none",       "count",      "self",       "func",          "1st",    "42",      "_",
    "*/",         "// no",      "say \"hi\"", "back\\slash\\", "100%s",  "?\?/",    "two\nlines",
    "a.b",        "a",          "A",          "<b>&amp;",      "if",     "start",
};
static const char *const awkward_symbols[] = {
    "switch", "m",    "e",       "user", "vars",  "state", "self",  "var",   "match", "class",
    "errno",  "NULL", "int32_t", "bool", "Count", "count", "COUNT", "été",   "ete",   "счёт",
    "数",     "_x",   "x_",      "init", "start", "name",  "PI",    "event",
};
static const char *const awkward_events[] = {
    "two words", "two_words", "two-words", "default", "count", "none", "wait", "démarrer", "прыжок",
    "跳",        "Go",        "go",        "1up",     "+",     "*/",   "if",   "self",     "a\"b",
};

static void choose_features(Maker *maker)
{
    static const int densities[] = {8, 15, 30, 30, 50, 50, 70, 85, 100};
    int density = PICK(maker->dice, densities);
    bool *has = maker->has;
    for (int feature = 0; feature < N_FEATURES; feature++)
        has[feature] = chance(maker->dice, density);
    has[WITH_ACTIONS] |= chance(maker->dice, 60);
    has[WITH_VARIABLES] |= has[WITH_CONSTANTS] || chance(maker->dice, 40);
    has[WITH_PARALLEL] |= maybe(maker, WITH_MANY_TARGETS, 50);
    has[WITH_NESTING] |= has[WITH_PARALLEL] || has[WITH_LOCAL] || maybe(maker, WITH_HISTORY, 90);
    has[WITH_TIMERS] |= has[WITH_COMPUTED_DELAYS];
    maker->has_fuel = has[WITH_VARIABLES] &&
                      (has[WITH_IMMEDIATES] || has[WITH_RAISES] || has[WITH_COMPUTED_DELAYS]);
    maker->slow = maybe(maker, WITH_TIMERS, 12);
}

/* A name that is not yet a variable's, a condition's, an action's or a parameter's. */
static const char *new_symbol(const Maker *maker, const char *stem)
{
    const char *awkward =
        maybe(maker, WITH_AWKWARD_NAMES, 70) ? PICK(maker->dice, awkward_symbols) : NULL;
    char *name = awkward && !g_hash_table_contains(maker->names, awkward)
                     ? g_strdup(awkward)
                     : g_strdup_printf("%s%u", stem, g_hash_table_size(maker->names));
    g_hash_table_add(maker->names, name);
    return name;
}

/* `other` is the type, beyond bool, int and float, that is allowed here. */
static const EtType *random_type(const Maker *maker, const EtType *other)
{
    if (maybe(maker, WITH_FLOATS, 30))
        return ET_TYPE_FLOAT;
    if ((other != ET_TYPE_TIME || maker->has[WITH_TIMES]) && chance(maker->dice, 25))
        return other;
    return chance(maker->dice, 30) ? ET_TYPE_BOOL : ET_TYPE_INT;
}

static void add_variable(const Maker *maker, EtHandle owner)
{
    EtDeclaration *variable = et_document_add(maker->document, ET_KIND_VARIABLE, owner);
    variable->name = g_strdup(new_symbol(maker, "v"));
    variable->type = random_type(maker, ET_TYPE_TIME);
    variable->constant = maybe(maker, WITH_CONSTANTS, 25);
    if (variable->constant || chance(maker->dice, 60))
        variable->initial =
            g_strdup(random_literal(maker->dice, variable->type, maybe(maker, WITH_EXTREMES, 30)));
}

static void add_parameters(const Maker *maker, EtDeclaration *declaration, int count,
                           const EtType *other)
{
    for (int i = 0; i < count; i++) {
        const char *name = new_symbol(maker, "p");
        et_declaration_add_param(declaration, name, random_type(maker, other));
    }
}

static void add_event(const Maker *maker)
{
    GPtrArray *events = maker->events;
    g_autofree char *name = NULL;
    if (events->len > 0 && maybe(maker, WITH_PATTERNS, 45))
        name = g_strdup_printf(
            "%s.k%u", (char *)events->pdata[below(maker->dice, (int)events->len)], events->len);
    else if (maybe(maker, WITH_AWKWARD_NAMES, 70))
        name = g_strdup(PICK(maker->dice, awkward_events));
    if (!name || g_ptr_array_find_with_equal_func(events, name, g_str_equal, NULL)) {
        g_free(name);
        name = g_strdup_printf("e%u", events->len + 1);
    }
    g_ptr_array_add(events, g_strdup(name));
    bool carries = maybe(maker, WITH_PARAMETERS, 50);
    if (carries || chance(maker->dice, 15)) {
        EtDeclaration *event = et_document_declare(maker->document, ET_KIND_EVENT, name, NULL);
        add_parameters(maker, event, carries ? 1 + below(maker->dice, 3) : 0, ET_TYPE_INT);
    }
}

static void add_declarations(const Maker *maker)
{
    EtDocument *document = maker->document;
    if (maker->has_fuel)
        et_document_declare(document, ET_KIND_VARIABLE, FUEL, ET_TYPE_INT)->initial = g_strdup("6");
    for (int n = maker->has[WITH_VARIABLES] ? 1 + below(maker->dice, 5) : 0; n > 0; n--)
        add_variable(maker, ET_ROOT);
    for (int n = maker->has[WITH_CONDITIONS] ? 1 + below(maker->dice, 3) : 0; n > 0; n--) {
        const EtType *type =
            chance(maker->dice, 50) ? ET_TYPE_BOOL : random_type(maker, ET_TYPE_TIME);
        et_document_declare(document, ET_KIND_CONDITION, new_symbol(maker, "c"), type);
    }
    for (int n = maker->has[WITH_ACTIONS] ? 1 + below(maker->dice, 4) : 0; n > 0; n--) {
        EtDeclaration *action =
            et_document_declare(document, ET_KIND_ACTION, new_symbol(maker, "act"), NULL);
        add_parameters(maker, action, below(maker->dice, 4), ET_TYPE_STRING);
    }
    for (int n = 2 + below(maker->dice, 4); n > 0; n--)
        add_event(maker);
}

static EtHandle add_state(const Maker *maker, EtHandle parent, EtStateType type)
{
    const char *awkward =
        maybe(maker, WITH_AWKWARD_NAMES, 60) ? PICK(maker->dice, awkward_ids) : NULL;
    g_autofree char *plain =
        g_strdup_printf("S%d", et_document_all(maker->document, ET_KIND_STATE).n + 1);
    bool fresh = awkward && !et_document_find(maker->document, ET_KIND_STATE, awkward);
    EtState *state = et_document_add_state(maker->document, parent, fresh ? awkward : plain);
    state->type = type;
    if (maybe(maker, WITH_AWKWARD_NAMES, 10))
        state->name = g_strdup("Off");
    EtHandle handle = state->record.handle;
    if (!et_state_is_history(state) && maybe(maker, WITH_STATE_VARIABLES, 25))
        add_variable(maker, handle);
    return handle;
}

static EtStateType leaf_type(const Maker *maker, EtHandle parent, int position)
{
    if (et_document_state(maker->document, parent)->type == ET_STATE_PARALLEL)
        return ET_STATE_NORMAL;
    int final_chance = parent == ET_ROOT ? 12 : 35;
    if (maybe(maker, WITH_FINALS, position > 0 ? final_chance : final_chance / 8))
        return ET_STATE_FINAL;
    return maybe(maker, WITH_CHOICES, 15) ? ET_STATE_CHOICE : ET_STATE_NORMAL;
}

/* Puts about `count` states inside `parent`. */
static void add_children(const Maker *maker, EtHandle parent, int count, int depth)
{
    bool in_parallel = et_document_state(maker->document, parent)->type == ET_STATE_PARALLEL;
    int n_children = count;
    if (maker->has[WITH_NESTING] && depth < 6) {
        int most = chance(maker->dice, 8) ? 1 : 2 + below(maker->dice, in_parallel ? 2 : 3);
        n_children = MIN(count, most);
    }
    int left = count - n_children;
    for (int i = 0; i < n_children; i++) {
        if (maybe(maker, WITH_HISTORY, parent == ET_ROOT ? 6 : 25))
            add_state(maker, parent,
                      chance(maker->dice, 50) ? ET_STATE_HISTORY : ET_STATE_DEEP_HISTORY);
        int inside = left / (n_children - i);
        if (i < n_children - 1)
            inside = chance(maker->dice, in_parallel ? 12 : 35)
                         ? 0
                         : inside + below(maker->dice, left - inside + 1) / 2;
        left -= inside;
        if (inside == 0) {
            add_state(maker, parent, leaf_type(maker, parent, i));
            continue;
        }
        bool parallel = maybe(maker, WITH_PARALLEL, in_parallel || inside < 4 ? 18 : 60);
        add_children(maker,
                     add_state(maker, parent, parallel ? ET_STATE_PARALLEL : ET_STATE_NORMAL),
                     inside, depth + 1);
    }
}

static void add_code(const Maker *maker, EtHandle handle, int density)
{
    EtState *state = et_document_edit(maker->document, handle);
    bool compound = state->type == ET_STATE_NORMAL &&
                    et_document_owned(maker->document, handle, ET_KIND_STATE).n > 0;
    bool real = handle != ET_ROOT && !et_state_is_history(state);
    const bool allowed[ET_N_MOMENTS] = {
        [ET_ON_ENTRY] = real,
        [ET_ON_EXIT] = real,
        [ET_ON_RESUME] = real && maker->has[WITH_STACKS],
        [ET_ON_UPDATE] = real && maybe(maker, WITH_FRAMES, 70),
        [ET_ON_FIXED_UPDATE] = real && maybe(maker, WITH_FRAMES, 40),
        [ET_ON_INITIAL] = compound && maker->has[WITH_INITIALS],
    };
    for (int moment = 0; moment < ET_N_MOMENTS; moment++) {
        bool each_frame = moment == ET_ON_UPDATE || moment == ET_ON_FIXED_UPDATE;
        if (allowed[moment] && chance(maker->dice, density))
            state->code[moment] =
                random_code(maker, (Place){handle, NULL, each_frame ? 0 : G_MAXINT});
    }
    if (compound && maybe(maker, WITH_INITIALS, 60))
        random_targets(maker, handle, &state->initial.states);
}

static void set_options(const Maker *maker)
{
    static const char *const names[] = {"two words", "switch", "Étape 2", "3d", "门", "Node"};
    static const int queue_sizes[] = {0, 1, 2, 3, 4, 300};
    EtMachine *machine = et_document_edit(maker->document, ET_ROOT);
    if (maybe(maker, WITH_AWKWARD_NAMES, 50))
        et_text_set(&machine->state.name, PICK(maker->dice, names));
    if (maybe(maker, WITH_FRAMES, 35))
        machine->clock = ET_FRAME_FIXED_UPDATE;
    if (maybe(maker, WITH_SMALL_LIMITS, 70))
        machine->stack_depth = chance(maker->dice, 8) ? 0 : 1 + below(maker->dice, 2);
    bool queues = maker->has[WITH_RAISES] || maker->has[WITH_FINALS];
    if (maybe(maker, WITH_SMALL_LIMITS, queues ? 25 : 80))
        machine->queue_size = queues ? PICK(maker->dice, queue_sizes) : 0;
}

EtDocument *random_chart(guint32 seed)
{
    static const int sizes[] = {1, 2, 3, 4, 6, 8, 10, 12, 14, 18, 24, 36};
    g_autoptr(GRand) dice = g_rand_new_with_seed(seed);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) events = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *name = g_strdup_printf("chart%u", seed);
    Maker maker = {dice, et_document_new(name), .names = names, .events = events};
    choose_features(&maker);
    set_options(&maker);
    add_declarations(&maker);

    int size = PICK(dice, sizes);
    add_children(&maker, ET_ROOT, maker.has[WITH_NESTING] ? size + 2 : 1 + size / 2, 0);
    int density = 15 + below(dice, 50);
    add_code(&maker, ET_ROOT, density);
    g_auto(EtInts) states = et_ints_copy(et_document_all(maker.document, ET_KIND_STATE));
    ET_EACH (state, states) {
        add_code(&maker, state, density);
        add_random_transitions(&maker, state);
    }
    return maker.document;
}
