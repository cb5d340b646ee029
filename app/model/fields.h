#pragma once

/* One table of every record's fields. Copying, comparing, freeing, reading and writing all follow
 * it, so a new field is a member in records.h and a row in fields.c. */

#include "model/records.h"

typedef enum {
    ET_FIELD_TEXT,       /* char *, a string */
    ET_FIELD_LINES,      /* char *, a string or an array of lines */
    ET_FIELD_LITERAL,    /* char *, a number, a boolean or a string */
    ET_FIELD_NAMES,      /* GStrv, a string or an array */
    ET_FIELD_TARGETS,    /* EtTargets, a string or an array */
    ET_FIELD_SOURCE,     /* the record's owner, and a char * for an id that names nothing */
    ET_FIELD_FLAG,       /* bool */
    ET_FIELD_WHOLE,      /* int, or ET_UNSET */
    ET_FIELD_NUMBER,     /* double, or NAN */
    ET_FIELD_CHOICE,     /* an enumeration, one of `words` */
    ET_FIELD_TYPE,       /* const EtType *, by its name */
    ET_FIELD_POINTS,     /* GArray of EtPoint, as [[x, y], …] */
    ET_FIELD_PARAMETERS, /* GArray of EtParameter */
    ET_FIELD_RECORDS,    /* not stored: the place in a file of the records of kind `owned` */
} EtFieldType;

typedef struct {
    const char *key;
    EtFieldType type;
    gsize offset;
    const char *const *words;
    bool required; /* a file must give it, and it is always written */
    EtKind owned;
} EtField;

/* A kind's fields in the order of saving, ending on one whose key is NULL. */
const EtField *et_fields_of(EtKind kind);
extern const EtField et_parameter_fields[];

/* The field with this key, or NULL. */
const EtField *et_field_find(const EtField *fields, const char *key);
int et_fields_count(const EtField *fields);

#define ET_FIELD_AT(type, base, field) G_STRUCT_MEMBER(type, base, (glong)(field)->offset)

GArray *et_parameters_new(void);

EtRecord *et_record_new(EtKind kind);
EtRecord *et_record_copy(const EtRecord *record);
EtRecord *et_record_ref(EtRecord *record);
void et_record_unref(EtRecord *record);
/* Whether two records would be saved alike. */
bool et_record_equal(const EtRecord *a, const EtRecord *b);

/* A record's first field: the id of a state or a transition, the name of most others. */
char **et_record_name(const EtRecord *record);

/* The line that a field was read from, else the record's, else 0. `key` may be NULL. */
int et_record_line(const EtRecord *record, const char *key);
