#include "lang/types.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define ANYWHERE (ET_FOR_VARIABLE | ET_FOR_CONDITION | ET_FOR_EVENT | ET_FOR_ACTION)

static void append_flag(GString *out, const EtType *type, EtValue value)
{
    g_string_append(out, value.i ? "true" : "false");
}

static void append_whole(GString *out, const EtType *type, EtValue value)
{
    g_string_append_printf(out, "%d", (int)value.i);
}

static void append_float(GString *out, const EtType *type, EtValue value)
{
    if (isfinite(value.f))
        et_append_float(out, value.f);
    else
        g_string_append(out, isnan(value.f) ? "NaN" : value.f > 0 ? "Infinity" : "-Infinity");
}

static void append_json_float(GString *out, const EtType *type, EtValue value)
{
    const char *quote = isfinite(value.f) ? "" : "\"";
    append_float(g_string_append(out, quote), type, value);
    g_string_append(out, quote);
}

static void append_duration(GString *out, const EtType *type, EtValue value)
{
    et_append_duration(out, value.i);
}

static void append_seconds(GString *out, const EtType *type, EtValue value)
{
    et_append_float(out, (double)value.i / type->unit);
}

static void append_text(GString *out, const EtType *type, EtValue value)
{
    et_append_quoted(out, value.s);
}

/* clang-format off */
const EtType et_bool_type = {
    "bool", N_("a bool"), "false", ANYWHERE, ET_TYPE_BOOL, .is_flag = true,
    .most = 1, .unit = 1, .saved_size = 1, .append = append_flag,
    .spellings = {"bool", "bool", "bool", "bool"}};
const EtType et_int_type = {
    "int", N_("an int"), "0", ANYWHERE, ET_TYPE_INT, .is_number = true, .is_whole = true,
    .least = G_MININT32, .most = G_MAXINT32, .unit = 1, .saved_size = 4, .append = append_whole,
    .spellings = {"int32_t", "int32_t", "int", "int"}};
const EtType et_float_type = {
    "float", N_("a float"), "0.0", ANYWHERE, ET_TYPE_FLOAT, .is_number = true, .is_float = true,
    .unit = 1, .saved_size = 8, .append = append_float, .append_json = append_json_float,
    .spellings = {"double", "double", "double", "float"}};
const EtType et_time_type = {
    "time", N_("a time"), "0s", ET_FOR_VARIABLE | ET_FOR_CONDITION, ET_TYPE_TIME,
    .is_number = true, .is_time = true, .least = G_MININT64, .most = G_MAXINT64, .unit = 1e6,
    .saved_size = 8, .append = append_duration, .append_json = append_seconds,
    .spellings = {"int64_t", "int64_t", "long", "int"}};
const EtType et_string_type = {
    "string", N_("text"), "\"\"", ET_FOR_ACTION, ET_TYPE_STRING, .is_text = true,
    .append = append_text,
    .spellings = {"const char *$1", "const char *$1", "string", "String"}};
/* clang-format on */

const EtType *const et_types[] = {
    ET_TYPE_BOOL, ET_TYPE_INT, ET_TYPE_FLOAT, ET_TYPE_TIME, ET_TYPE_STRING, NULL,
};

const EtType *et_type_named(const char *name)
{
    const EtType *const *type = et_types;
    while (*type && g_strcmp0((*type)->name, name) != 0)
        type++;
    return *type;
}

bool et_type_converts(const EtType *from, const EtType *to)
{
    return from->read_as == to->read_as || (from->is_number && to->is_number && !to->is_whole);
}

bool et_value_is_finite(const EtType *type, EtValue value)
{
    return !type->is_float || isfinite(value.f);
}

void et_append_value(GString *out, const EtType *type, EtValue value)
{
    type->append(out, type, value);
}

char *et_value_to_text(const EtType *type, EtValue value)
{
    GString *text = g_string_new(NULL);
    et_append_value(text, type, value);
    return g_string_free(text, FALSE);
}

void et_append_json_value(GString *out, const EtType *type, EtValue value)
{
    (type->append_json ? type->append_json : type->append)(out, type, value);
}
