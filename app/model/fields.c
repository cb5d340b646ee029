#include "model/fields.h"

#include "base/arrays.h"

#include <math.h>
#include <string.h>

#define FIELD(key, type, record, member) key, ET_FIELD_##type, offsetof(record, member)
#define OWNED(key, kind) key, ET_FIELD_RECORDS, .owned = ET_KIND_##kind

static const EtField machine_fields[] = {
    {FIELD("name", TEXT, EtState, name)},
    {FIELD("kind", CHOICE, EtMachine, kind), et_machine_kind_names},
    {FIELD("note", LINES, EtState, note)},
    {FIELD("prefix", TEXT, EtMachine, prefix)},
    {FIELD("symbol", TEXT, EtState, symbol)},
    {FIELD("initial", TARGETS, EtState, initial)},
    {FIELD("initial_do", LINES, EtState, code[ET_ON_INITIAL])},
    {FIELD("clock", CHOICE, EtMachine, clock), et_frame_names},
    {FIELD("stack_depth", WHOLE, EtMachine, stack_depth)},
    {FIELD("queue_size", WHOLE, EtMachine, queue_size)},
    {FIELD("arrows", CHOICE, EtMachine, arrows), et_arrow_style_names},
    {FIELD("show_notes", FLAG, EtMachine, show_notes)},
    {OWNED("events", EVENT)},
    {OWNED("variables", VARIABLE)},
    {OWNED("conditions", CONDITION)},
    {OWNED("actions", ACTION)},
    {OWNED("states", STATE)},
    {OWNED("transitions", TRANSITION)},
    {OWNED("notes", NOTE)},
    {OWNED("scenarios", SCENARIO)},
    {OWNED("properties", PROPERTY)},
    {OWNED("exports", EXPORT)},
    {NULL},
};

static const EtField state_fields[] = {
    {FIELD("id", TEXT, EtState, id), .required = true},
    {FIELD("name", TEXT, EtState, name)},
    {FIELD("symbol", TEXT, EtState, symbol)},
    {FIELD("type", CHOICE, EtState, type), et_state_type_names},
    {FIELD("accepting", FLAG, EtState, accepting)},
    {FIELD("initial", TARGETS, EtState, initial)},
    {FIELD("initial_do", LINES, EtState, code[ET_ON_INITIAL])},
    {FIELD("entry", LINES, EtState, code[ET_ON_ENTRY])},
    {FIELD("exit", LINES, EtState, code[ET_ON_EXIT])},
    {FIELD("resume", LINES, EtState, code[ET_ON_RESUME])},
    {FIELD("update", LINES, EtState, code[ET_ON_UPDATE])},
    {FIELD("fixed_update", LINES, EtState, code[ET_ON_FIXED_UPDATE])},
    {FIELD("note", LINES, EtState, note)},
    {FIELD("color", TEXT, EtState, color)},
    {FIELD("collapsed", FLAG, EtState, collapsed)},
    {FIELD("x", NUMBER, EtState, x)},
    {FIELD("y", NUMBER, EtState, y)},
    {FIELD("width", NUMBER, EtState, width)},
    {FIELD("height", NUMBER, EtState, height)},
    {OWNED("variables", VARIABLE)},
    {OWNED("states", STATE)},
    {NULL},
};

static const EtField transition_fields[] = {
    {FIELD("id", TEXT, EtTransition, id)},
    {FIELD("from", SOURCE, EtTransition, missing_source), .required = true},
    {FIELD("to", TARGETS, EtTransition, to)},
    {FIELD("on", NAMES, EtTransition, on)},
    {FIELD("after", LITERAL, EtTransition, after)},
    {FIELD("guard", LITERAL, EtTransition, guard)},
    {FIELD("do", LINES, EtTransition, code)},
    {FIELD("draft_label", TEXT, EtTransition, draft)},
    {FIELD("weight", WHOLE, EtTransition, weight)},
    {FIELD("mode", CHOICE, EtTransition, mode), et_mode_names},
    {FIELD("note", LINES, EtTransition, note)},
    {FIELD("bends", POINTS, EtTransition, bends)},
    {FIELD("corners", POINTS, EtTransition, corners)},
    {FIELD("label_dx", NUMBER, EtTransition, label_dx)},
    {FIELD("label_dy", NUMBER, EtTransition, label_dy)},
    {NULL},
};

static const EtField variable_fields[] = {
    {FIELD("name", TEXT, EtDeclaration, name), .required = true},
    {FIELD("type", TYPE, EtDeclaration, type), .required = true},
    {FIELD("initial", LITERAL, EtDeclaration, initial)},
    {FIELD("const", FLAG, EtDeclaration, constant)},
    {FIELD("symbol", TEXT, EtDeclaration, symbol)},
    {FIELD("note", LINES, EtDeclaration, note)},
    {NULL},
};

static const EtField condition_fields[] = {
    {FIELD("name", TEXT, EtDeclaration, name), .required = true},
    {FIELD("type", TYPE, EtDeclaration, type)},
    {FIELD("symbol", TEXT, EtDeclaration, symbol)},
    {FIELD("note", LINES, EtDeclaration, note)},
    {NULL},
};

static const EtField action_and_event_fields[] = {
    {FIELD("name", TEXT, EtDeclaration, name), .required = true},
    {FIELD("params", PARAMETERS, EtDeclaration, params)},
    {FIELD("symbol", TEXT, EtDeclaration, symbol)},
    {FIELD("note", LINES, EtDeclaration, note)},
    {NULL},
};

const EtField et_parameter_fields[] = {
    {FIELD("name", TEXT, EtParameter, name), .required = true},
    {FIELD("type", TYPE, EtParameter, type), .required = true},
    {FIELD("symbol", TEXT, EtParameter, symbol)},
    {NULL},
};

static const EtField scenario_fields[] = {
    {FIELD("name", TEXT, EtScenario, name)},
    {FIELD("inputs", LINES, EtScenario, inputs)},
    {NULL},
};

static const EtField property_fields[] = {
    {FIELD("name", TEXT, EtProperty, name)},
    {FIELD("never", TEXT, EtProperty, never), .required = true},
    {FIELD("ranges", TEXT, EtProperty, ranges)},
    {NULL},
};

static const EtField note_fields[] = {
    {FIELD("text", LINES, EtNote, text)},
    {FIELD("x", NUMBER, EtNote, x)},
    {FIELD("y", NUMBER, EtNote, y)},
    {FIELD("width", NUMBER, EtNote, width)},
    {NULL},
};

/* Each of et_settings has a row, with _ for -. */
static const EtField export_fields[] = {
    {FIELD("to", TEXT, EtExport, to), .required = true},
    {FIELD("style", TEXT, EtExport, style)},
    {FIELD("path", TEXT, EtExport, path), .required = true},
    {FIELD("extras", NAMES, EtExport, extras)},
    {FIELD("base_class", TEXT, EtExport, base_class)},
    {FIELD("base_header", TEXT, EtExport, base_header)},
    {FIELD("every", LITERAL, EtExport, every)},
    {NULL},
};

static const struct {
    const EtField *fields;
    gsize size;
} kinds[ET_N_KINDS] = {
    [ET_KIND_MACHINE] = {machine_fields, sizeof(EtMachine)},
    [ET_KIND_STATE] = {state_fields, sizeof(EtState)},
    [ET_KIND_TRANSITION] = {transition_fields, sizeof(EtTransition)},
    [ET_KIND_VARIABLE] = {variable_fields, sizeof(EtDeclaration)},
    [ET_KIND_CONDITION] = {condition_fields, sizeof(EtDeclaration)},
    [ET_KIND_ACTION] = {action_and_event_fields, sizeof(EtDeclaration)},
    [ET_KIND_EVENT] = {action_and_event_fields, sizeof(EtDeclaration)},
    [ET_KIND_SCENARIO] = {scenario_fields, sizeof(EtScenario)},
    [ET_KIND_NOTE] = {note_fields, sizeof(EtNote)},
    [ET_KIND_EXPORT] = {export_fields, sizeof(EtExport)},
    [ET_KIND_PROPERTY] = {property_fields, sizeof(EtProperty)},
};

const EtField *et_fields_of(EtKind kind)
{
    return kinds[kind].fields;
}

const EtField *et_field_find(const EtField *fields, const char *key)
{
    for (; fields->key; fields++)
        if (g_str_equal(fields->key, key))
            return fields;
    return NULL;
}

int et_fields_count(const EtField *fields)
{
    int count = 0;
    while (fields[count].key)
        count++;
    return count;
}

static void parameter_clear(gpointer data)
{
    EtParameter *parameter = data;
    g_free(parameter->name);
    g_free(parameter->symbol);
    g_strfreev(parameter->unknown);
}

GArray *et_parameters_new(void)
{
    GArray *parameters = g_array_new(FALSE, TRUE, sizeof(EtParameter));
    g_array_set_clear_func(parameters, parameter_clear);
    return parameters;
}

static GArray *parameters_copy(const GArray *parameters)
{
    GArray *copy = et_parameters_new();
    ET_EACH_IN (const EtParameter, old, parameters) {
        EtParameter parameter = {g_strdup(old->name), g_strdup(old->symbol), old->type,
                                 g_strdupv(old->unknown)};
        g_array_append_val(copy, parameter);
    }
    return copy;
}

EtRecord *et_record_new(EtKind kind)
{
    EtRecord *record = g_malloc0(kinds[kind].size);
    g_atomic_ref_count_init(&record->refs);
    record->kind = kind;
    for (const EtField *field = kinds[kind].fields; field->key; field++) {
        if (field->type == ET_FIELD_WHOLE)
            ET_FIELD_AT(int, record, field) = ET_UNSET;
        else if (field->type == ET_FIELD_NUMBER)
            ET_FIELD_AT(double, record, field) = NAN;
        else if (field->type == ET_FIELD_TYPE)
            ET_FIELD_AT(const EtType *, record, field) = ET_TYPE_BOOL;
    }
    return record;
}

static bool holds_text(const EtField *field)
{
    return field->type == ET_FIELD_TEXT || field->type == ET_FIELD_LINES ||
           field->type == ET_FIELD_LITERAL || field->type == ET_FIELD_SOURCE;
}

static bool holds_array(const EtField *field)
{
    return field->type == ET_FIELD_POINTS || field->type == ET_FIELD_PARAMETERS;
}

/* Gives a bytewise copy of a record its own copy of one field. */
static void unshare_field(EtRecord *copy, const EtField *field)
{
    if (holds_text(field)) {
        ET_FIELD_AT(char *, copy, field) = g_strdup(ET_FIELD_AT(char *, copy, field));
    } else if (field->type == ET_FIELD_NAMES) {
        ET_FIELD_AT(GStrv, copy, field) = g_strdupv(ET_FIELD_AT(GStrv, copy, field));
    } else if (field->type == ET_FIELD_TARGETS) {
        EtTargets *targets = &ET_FIELD_AT(EtTargets, copy, field);
        *targets = (EtTargets){et_ints_copy(targets->states), g_strdupv(targets->missing)};
    } else if (holds_array(field) && ET_FIELD_AT(GArray *, copy, field)) {
        GArray **array = &ET_FIELD_AT(GArray *, copy, field);
        *array = field->type == ET_FIELD_POINTS ? g_array_copy(*array) : parameters_copy(*array);
    }
}

EtRecord *et_record_copy(const EtRecord *record)
{
    const EtField *fields = kinds[record->kind].fields;
    EtRecord *copy = g_memdup2(record, kinds[record->kind].size);
    g_atomic_ref_count_init(&copy->refs);
    copy->unknown = g_strdupv(record->unknown);
    copy->field_lines =
        g_memdup2(record->field_lines, sizeof(int) * (gsize)et_fields_count(fields));
    for (const EtField *field = fields; field->key; field++)
        unshare_field(copy, field);
    return copy;
}

EtRecord *et_record_ref(EtRecord *record)
{
    if (record)
        g_atomic_ref_count_inc(&record->refs);
    return record;
}

void et_record_unref(EtRecord *record)
{
    if (!record || !g_atomic_ref_count_dec(&record->refs))
        return;
    for (const EtField *field = kinds[record->kind].fields; field->key; field++) {
        if (holds_text(field))
            g_free(ET_FIELD_AT(char *, record, field));
        else if (field->type == ET_FIELD_NAMES)
            g_strfreev(ET_FIELD_AT(GStrv, record, field));
        else if (field->type == ET_FIELD_TARGETS)
            et_targets_set(&ET_FIELD_AT(EtTargets, record, field), ET_NONE);
        else if (holds_array(field) && ET_FIELD_AT(GArray *, record, field))
            g_array_unref(ET_FIELD_AT(GArray *, record, field));
    }
    g_strfreev(record->unknown);
    g_free(record->field_lines);
    g_free(record);
}

static bool names_equal(GStrv a, GStrv b)
{
    return a && b ? g_strv_equal((const char *const *)a, (const char *const *)b) : a == b;
}

static bool targets_equal(const EtTargets *a, const EtTargets *b)
{
    return names_equal(a->missing, b->missing) && et_ints_equal(a->states, b->states);
}

static bool fields_equal(const EtField *fields, gconstpointer a, gconstpointer b);

static bool arrays_equal(const EtField *field, const GArray *a, const GArray *b)
{
    guint length = a ? a->len : 0;
    if (length != (b ? b->len : 0))
        return false;
    if (field->type == ET_FIELD_POINTS)
        return length == 0 || memcmp(a->data, b->data, sizeof(EtPoint) * length) == 0;
    for (guint i = 0; i < length; i++)
        if (!fields_equal(et_parameter_fields, &g_array_index(a, EtParameter, i),
                          &g_array_index(b, EtParameter, i)))
            return false;
    return true;
}

static bool field_equal(const EtField *field, gconstpointer a, gconstpointer b)
{
    if (holds_text(field))
        return g_strcmp0(ET_FIELD_AT(char *, a, field), ET_FIELD_AT(char *, b, field)) == 0;
    if (holds_array(field))
        return arrays_equal(field, ET_FIELD_AT(GArray *, a, field),
                            ET_FIELD_AT(GArray *, b, field));
    switch (field->type) {
    case ET_FIELD_NAMES:
        return names_equal(ET_FIELD_AT(GStrv, a, field), ET_FIELD_AT(GStrv, b, field));
    case ET_FIELD_TARGETS:
        return targets_equal(&ET_FIELD_AT(EtTargets, a, field), &ET_FIELD_AT(EtTargets, b, field));
    case ET_FIELD_FLAG:
        return ET_FIELD_AT(bool, a, field) == ET_FIELD_AT(bool, b, field);
    case ET_FIELD_WHOLE:
    case ET_FIELD_CHOICE:
        return ET_FIELD_AT(int, a, field) == ET_FIELD_AT(int, b, field);
    case ET_FIELD_TYPE:
        return ET_FIELD_AT(const EtType *, a, field) == ET_FIELD_AT(const EtType *, b, field);
    case ET_FIELD_NUMBER:
        return ET_FIELD_AT(double, a, field) == ET_FIELD_AT(double, b, field) ||
               (isnan(ET_FIELD_AT(double, a, field)) && isnan(ET_FIELD_AT(double, b, field)));
    default:
        return true;
    }
}

static bool fields_equal(const EtField *fields, gconstpointer a, gconstpointer b)
{
    for (; fields->key; fields++)
        if (!field_equal(fields, a, b))
            return false;
    return true;
}

bool et_record_equal(const EtRecord *a, const EtRecord *b)
{
    if (a == b || !a || !b)
        return a == b;
    return a->kind == b->kind && a->owner == b->owner && names_equal(a->unknown, b->unknown) &&
           fields_equal(kinds[a->kind].fields, a, b);
}

char **et_record_name(const EtRecord *record)
{
    return &ET_FIELD_AT(char *, record, kinds[record->kind].fields);
}

int et_record_line(const EtRecord *record, const char *key)
{
    const EtField *fields = kinds[record->kind].fields;
    const EtField *field = key && record->field_lines ? et_field_find(fields, key) : NULL;
    return field && record->field_lines[field - fields] ? record->field_lines[field - fields]
                                                        : record->line;
}
