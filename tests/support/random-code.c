/* Random expressions and statements, always well typed. */

#include "support/random-maker.h"

#include "lang/lexer.h"

#include <string.h>

static const char *const bool_patterns[] = {
    "$b && $b", "$b || $b", "!$b",         "$b and $b",      "$b or $b",      "not $b",
    "$b == $b", "$b != $b", "$i == $i",    "$i != $i",       "$i < $i",       "$i <= $i",
    "$i > $i",  "$i >= $i", "$f == $f",    "$f != $f",       "$f < $f",       "$f <= $i",
    "$i > $f",  "$f >= $t", "$t == $t",    "$t != $t",       "$t < $t",       "$t <= $t",
    "$t > $t",  "$t >= $t", "$i % 2 == 0", "$b || $b && $b", "($i & 1) != 0",
};
static const char *const int_patterns[] = {
    "$i + $i",
    "$i - $i",
    "$i * $i",
    "$i / $i",
    "$i % $i",
    "$i & $i",
    "$i | $i",
    "$i ^ $i",
    "$i << $i",
    "$i >> $i",
    "~$i",
    "-$i",
    "abs($i)",
    "min($i, $i)",
    "max($i, $i)",
    "clamp($i, $i, $i)",
    "int($f)",
    "int($f * $t)",
    "int($i)",
    "$i + $i * $i",
    "$i - $i - $i",
    "$i - ($i - $i)",
    "$i | $i ^ $i & $i",
    "$i << $i + $i",
    "$i / $i * $i",
};
static const char *const float_patterns[] = {
    "$f + $f",          "$f - $f",        "$f * $f",     "$f / $f",           "-$f",
    "abs($f)",          "min($f, $f)",    "max($f, $i)", "clamp($f, $f, $f)", "lerp($f, $f, $f)",
    "lerp($i, $i, $f)", "$f * $f + $f",   "$i / $f",     "$f + $i",           "$f * $t",
    "$f + $t / $t",     "$f - ($t + $i)",
};
static const char *const time_patterns[] = {
    "$t + $t", "$t - $t", "$t * $i",     "$i * $t",     "$t / $i",
    "-$t",     "abs($t)", "min($t, $t)", "max($t, $t)", "clamp($t, $t, $t)",
};

const char *random_literal(GRand *dice, const EtType *type, bool extreme)
{
    static const char *const bools[] = {"true", "false"};
    static const char *const ints[] = {"0", "1", "1", "2", "3", "5", "7", "-1", "-4", "10"};
    static const char *const big_ints[] = {"2147483647", "-2147483648", "-1",         "0",
                                           "31",         "32",          "33",         "65536",
                                           "0x7E",       "'A'",         "0x7FFF0001", "46341"};
    static const char *const floats[] = {"0.0", "0.5",  "1.0", "-1.5",
                                         "0.1", "2.25", "3.3", "100.0"};
    static const char *const big_floats[] = {
        "1e300", "-1e300", "1e-300", "3e9", "-3e9", "0.0", "2147483647.5", "0.30000000000000004"};
    static const char *const times[] = {"0s",    "10us",  "16ms", "50ms",
                                        "100ms", "250ms", "1s",   "1.5s"};
    static const char *const big_times[] = {"2min", "1h", "1200h", "4295s", "1us", "-1s"};
    static const char *const strings[] = {
        "\"\"",           "\"hello\"",       "\"100%s %n\"",  "\"é \\\"状\\\" \\\\\"",
        "\"*/ ?\?/ /*\"", "\"two\\nlines\"", "\"éa1 $x {0}\""};
    if (type->is_flag)
        return PICK(dice, bools);
    if (type->is_whole)
        return extreme ? PICK(dice, big_ints) : PICK(dice, ints);
    if (type->is_float)
        return extreme ? PICK(dice, big_floats) : PICK(dice, floats);
    if (type->is_time)
        return extreme ? PICK(dice, big_times) : PICK(dice, times);
    return PICK(dice, strings);
}

/* The variables that code can see, but for the fuel. */
static GPtrArray *visible_variables(const Maker *maker, Place place)
{
    GPtrArray *found = g_ptr_array_new();
    ET_EACH (handle, et_document_all(maker->document, ET_KIND_VARIABLE)) {
        const EtDeclaration *variable = et_document_declaration(maker->document, handle);
        if (et_document_is_within(maker->document, place.state, variable->record.owner) &&
            strcmp(variable->name, FUEL) != 0)
            g_ptr_array_add(found, (gpointer)variable);
    }
    return found;
}

/* A name that has a value of this type here, or NULL. */
static const char *random_name(const Maker *maker, Place place, const EtType *type)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(GPtrArray) declarations = visible_variables(maker, place);
    ET_EACH (handle, et_document_all(maker->document, ET_KIND_CONDITION))
        g_ptr_array_add(declarations, (gpointer)et_document_declaration(maker->document, handle));
    for (guint i = 0; i < declarations->len; i++) {
        const EtDeclaration *declaration = declarations->pdata[i];
        if (declaration->type == type)
            g_ptr_array_add(names, declaration->name);
    }
    for (int i = 0; i < et_declaration_n_params(place.event); i++)
        if (et_declaration_param(place.event, i)->type == type)
            g_ptr_array_add(names, et_declaration_param(place.event, i)->name);
    if (type == ET_TYPE_TIME && maker->has[WITH_FRAMES])
        g_ptr_array_add(names, (gpointer) "dt");
    if (type == ET_TYPE_TIME && maker->has[WITH_TIMES] && place.state != ET_ROOT &&
        !et_state_is_history(et_document_state(maker->document, place.state)))
        g_ptr_array_add(names, (gpointer) "elapsed");
    return names->len > 0 ? names->pdata[below(maker->dice, (int)names->len)] : NULL;
}

static void append_operand(GString *out, const Maker *maker, Place place, const EtType *type)
{
    if (type == ET_TYPE_BOOL && maybe(maker, WITH_IN, 45)) {
        EtHandle state = pick_from(maker->dice, et_document_all(maker->document, ET_KIND_STATE));
        const EtState *record = et_document_state(maker->document, state);
        if (!et_state_is_history(record)) {
            g_string_append(out, "in(");
            et_append_state_name(out, record->id);
            g_string_append_c(out, ')');
            return;
        }
    }
    const char *name = chance(maker->dice, type == ET_TYPE_BOOL ? 90 : 65)
                           ? random_name(maker, place, type)
                           : NULL;
    const char *text =
        name ? name : random_literal(maker->dice, type, maybe(maker, WITH_EXTREMES, 35));
    g_string_append_printf(out, *text == '-' ? "(%s)" : "%s", text);
}

static bool suits(const Maker *maker, const char *pattern)
{
    return (maker->has[WITH_FLOATS] || !strstr(pattern, "$f")) &&
           (maker->has[WITH_TIMES] || !strstr(pattern, "$t"));
}

static const char *random_pattern(const Maker *maker, const EtType *type)
{
    if (type->is_flag)
        return PICK(maker->dice, bool_patterns);
    if (type->is_whole)
        return PICK(maker->dice, int_patterns);
    return type->is_float ? PICK(maker->dice, float_patterns) : PICK(maker->dice, time_patterns);
}

/* In a pattern, a type of expressions goes by its first letter. */
static const EtType *type_of_letter(char letter)
{
    const EtType *const *type = et_types;
    while (*(*type)->read_as->name != letter)
        type++;
    return (*type)->read_as;
}

static void append_pattern(GString *out, const Maker *maker, Place place, const char *pattern,
                           int depth)
{
    for (const char *at = pattern; *at; at++) {
        if (*at != '$') {
            g_string_append_c(out, *at);
            continue;
        }
        const EtType *type = type_of_letter(*++at);
        bool operates = type != ET_TYPE_STRING && chance(maker->dice, 60 - 22 * depth);
        const char *inner = operates ? random_pattern(maker, type) : NULL;
        if (!inner || !suits(maker, inner)) {
            append_operand(out, maker, place, type);
            continue;
        }
        bool brackets = depth > 0 || at[1] != '\0' || (at - pattern > 1 && at[-3] != '=');
        g_string_append(out, brackets ? "(" : "");
        append_pattern(out, maker, place, inner, depth + 1);
        g_string_append(out, brackets ? ")" : "");
    }
}

char *random_text(const Maker *maker, Place place, const char *pattern)
{
    GString *out = g_string_new(NULL);
    append_pattern(out, maker, place, pattern, 0);
    return g_string_free(out, FALSE);
}

static void append_arguments(GString *out, const Maker *maker, Place place,
                             const EtDeclaration *callee)
{

    g_string_append_c(out, '(');
    for (int i = 0; i < et_declaration_n_params(callee); i++) {
        const EtType *type = et_declaration_param(callee, i)->type;
        if (type == ET_TYPE_FLOAT && chance(maker->dice, 25))
            type = maybe(maker, WITH_TIMES, 70) ? ET_TYPE_TIME : ET_TYPE_INT;
        g_string_append(out, i > 0 ? ", " : "");
        append_pattern(out, maker, place, (char[]){'$', *type->read_as->name, '\0'}, 0);
    }
    g_string_append_c(out, ')');
}

/* These give false, and append nothing, where the chart has nothing for them to work on. */
static bool append_assignment(GString *out, const Maker *maker, Place place)
{
    static const char *const forms[][12] = {
        ['b'] = {" = $b"},
        ['i'] = {" = $i", " += $i", " -= $i", " *= $i", " /= $i", " %= $i", " &= $i", " |= $i",
                 " ^= $i", " <<= $i", " >>= $i", " += 1"},
        ['f'] = {" = $f", " += $f", " -= $f", " *= $f", " /= $f", " = $i", " += $t"},
        ['t'] = {" = $t", " += $t", " -= $t", " *= $i", " /= $i", " = $f", " = $i"},
    };
    g_autoptr(GPtrArray) variables = visible_variables(maker, place);
    if (variables->len == 0)
        return false;
    const EtDeclaration *variable = variables->pdata[below(maker->dice, (int)variables->len)];
    if (variable->constant)
        return false;
    guchar letter = (guchar)*variable->type->read_as->name;
    const char *form = PICK(maker->dice, forms[letter]);
    g_string_append(out, variable->name);
    append_pattern(out, maker, place,
                   form && suits(maker, form) && chance(maker->dice, 75) ? form : forms[letter][0],
                   0);
    return true;
}

static bool append_call(GString *out, const Maker *maker, Place place)
{
    EtInts actions = et_document_all(maker->document, ET_KIND_ACTION);
    if (actions.n == 0)
        return false;
    const EtDeclaration *action =
        et_document_declaration(maker->document, pick_from(maker->dice, actions));
    g_string_append(out, action->name);
    append_arguments(out, maker, place, action);
    return true;
}

static bool append_raise(GString *out, const Maker *maker, Place place)
{
    int index = below(maker->dice, (int)maker->events->len);
    bool safe = index >= place.first_safe_event || chance(maker->dice, maker->has_fuel ? 2 : 12);
    if (!maker->has[WITH_RAISES] || (!safe && !maker->has_fuel))
        return false;
    const char *name = maker->events->pdata[index];
    const EtDeclaration *event = et_document_declaration(
        maker->document, et_document_find(maker->document, ET_KIND_EVENT, name));
    g_string_append(out, safe ? "raise " : "if (" FUEL " > 0) { " FUEL " -= 1; raise ");
    et_append_raised_name(out, name);
    if (et_declaration_n_params(event) > 0)
        append_arguments(out, maker, place, event);
    g_string_append(out, safe ? "" : " }");
    return true;
}

static void append_statements(GString *out, const Maker *maker, Place place, int depth);

static void append_if(GString *out, const Maker *maker, Place place, int depth)
{
    append_pattern(out, maker, place, "if ($b) { ", 0);
    append_statements(out, maker, place, depth + 1);
    if (chance(maker->dice, 25)) {
        g_string_append(out, " } else ");
        append_if(out, maker, place, depth + 1);
        return;
    }
    if (chance(maker->dice, 40)) {
        g_string_append(out, " } else { ");
        append_statements(out, maker, place, depth + 1);
    }
    g_string_append(out, " }");
}

static void append_statements(GString *out, const Maker *maker, Place place, int depth)
{
    bool (*const kinds[])(GString *, const Maker *, Place) = {
        append_assignment, append_assignment, append_call, append_call, append_raise};
    bool can_test =
        maker->has[WITH_VARIABLES] || maker->has[WITH_CONDITIONS] || maker->has[WITH_IN];
    int wanted = chance(maker->dice, 60) ? 1 : 2 + below(maker->dice, 2);
    for (int made = 0, tries = 0; made < wanted && tries < 6; tries++) {
        g_autoptr(GString) statement = g_string_new(NULL);
        if (can_test && depth < 2 && chance(maker->dice, 12))
            append_if(statement, maker, place, depth);
        else if (!PICK(maker->dice, kinds)(statement, maker, place))
            continue;
        if (made++ > 0)
            g_string_append(out, chance(maker->dice, 70) ? "; " : "\n");
        g_string_append(out, statement->str);
    }
}

char *random_code(const Maker *maker, Place place)
{
    GString *out = g_string_new(NULL);
    append_statements(out, maker, place, 0);
    return g_string_free(out, out->len == 0);
}
