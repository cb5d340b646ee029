#pragma once

/* The types of values. Each is one record, passed by pointer; outside this folder, ask the record
 * what a type can do. NULL is the type of statements, and of what is not known. */

#include <glib.h>
#include <stdbool.h>

/* A value whose type is known from elsewhere. */
typedef union {
    gint64 i; /* bool (0 or 1), int (sign-extended), time (microseconds) */
    double f;
    const char *s; /* borrowed from the literal */
} EtValue;

/* What may be declared with a type. */
typedef enum {
    ET_FOR_VARIABLE = 1 << 0,
    ET_FOR_CONDITION = 1 << 1,
    ET_FOR_EVENT = 1 << 2, /* these two are for parameters */
    ET_FOR_ACTION = 1 << 3,
} EtTypeUse;

typedef enum {
    ET_IN_C,
    ET_IN_CPP,
    ET_IN_CSHARP,
    ET_IN_GDSCRIPT,
    ET_N_LANGUAGES,
} EtLanguage;

typedef struct EtType EtType;
struct EtType {
    const char *name;     /* in files and declarations */
    const char *in_words; /* for messages; untranslated */
    const char *zero;     /* its first value, as typed */
    EtTypeUse uses;
    /* What reading it gives. Expressions have only the five types named below. */
    const EtType *read_as;

    bool is_flag;   /* yes or no */
    bool is_number; /* it takes part in arithmetic */
    bool is_whole;  /* a number that counts in ones */
    bool is_float;  /* its value is in `f` */
    bool is_time;
    bool is_text; /* its value is in `s` */
    bool is_enumeration;

    gint64 least, most; /* of a value in `i` */
    double unit;        /* the value that stands for the number 1 */
    int saved_size;     /* in bytes; 0 if saves leave it out */

    /* In generated code. These are forms, in which $1 is the name being declared. */
    const char *spellings[ET_N_LANGUAGES];

    /* The value as it would be typed, and in JSON if that differs. */
    void (*append)(GString *out, const EtType *type, EtValue value);
    void (*append_json)(GString *out, const EtType *type, EtValue value);
};

extern const EtType et_bool_type, et_int_type, et_float_type, et_time_type, et_string_type;
#define ET_TYPE_BOOL (&et_bool_type)
#define ET_TYPE_INT (&et_int_type)
#define ET_TYPE_FLOAT (&et_float_type)
#define ET_TYPE_TIME (&et_time_type)
#define ET_TYPE_STRING (&et_string_type)

/* All that a file can name, ending on NULL. A save's checksum depends on their places. */
extern const EtType *const et_types[];
/* NULL if there is none. */
const EtType *et_type_named(const char *name);

/* Whether a value of one type serves, unasked, where the other is wanted. */
bool et_type_converts(const EtType *from, const EtType *to);

/* The low bits, as a value in the type's range. */
static inline EtValue et_type_wrap(const EtType *type, guint64 bits)
{
    guint64 least = (guint64)type->least;
    return (EtValue){(gint64)(((bits - least) & ((guint64)type->most - least)) + least)};
}

/* False for an infinity or a NaN, which no literal spells. */
bool et_value_is_finite(const EtType *type, EtValue value);

/* Appends the value as it would be typed: true, 3, 1.5, 250ms, "text". */
void et_append_value(GString *out, const EtType *type, EtValue value);
char *et_value_to_text(const EtType *type, EtValue value);

/* Appends the value as JSON. A time is in seconds, and a float that is not finite is a string. */
void et_append_json_value(GString *out, const EtType *type, EtValue value);
