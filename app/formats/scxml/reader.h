#pragma once

/* What the parts of the SCXML reader share. */

#include "formats/common/import.h"
#include "formats/common/xml.h"
#include "lang/syntax.h"
#include "model/document.h"

typedef struct {
    const char *name;   /* ours */
    const EtType *type; /* NULL while unknown, ET_TYPE_STRING for any that the language lacks */
    bool assigned;
    xmlNode *element; /* its <data>, else the first that sets it */
} EtScxmlVariable;

typedef struct {
    EtDocument *document;
    EtDiagnostics *problems;
    xmlNode *root;
    GHashTable *states;        /* id to handle */
    GHashTable *variables;     /* the file's name to EtScxmlVariable */
    GHashTable *by_our_name;   /* the same, by the names given to them */
    GPtrArray *variable_order; /* the same, as first met */
    GPtrArray *setters;        /* the elements that set them */
    EtImportNames names;
    GHashTable *heard;     /* each event descriptor, to how many transitions have it */
    GHashTable *sent;      /* each event, to how many elements raise or send it */
    GHashTable *mentioned; /* the unknown attributes already reported */
    GPtrArray *delayed;    /* the <send> elements that are to become timers */
    int n_raises;
} EtScxmlReader;

/* read-elements.c */
bool et_scxml_is(const xmlNode *element, const char *name);
bool et_scxml_is_state(const xmlNode *element);
#define et_scxml_warn(reader, element, ...)                                                        \
    (et_report((reader)->problems, ET_WARNING, et_xml_line(element), __VA_ARGS__)->code = "impor"  \
                                                                                          "t")
void et_scxml_leave_out(const EtScxmlReader *reader, const xmlNode *element);
/* Reports the attributes that are not among `known`, a list with spaces between. */
void et_scxml_check_attributes(const EtScxmlReader *reader, const xmlNode *element,
                               const char *known);
/* Reports text where only elements belong. */
void et_scxml_check_text(const EtScxmlReader *reader, const xmlNode *element);
/* The words of an attribute, or NULL if it has none. */
GStrv et_scxml_words(const xmlNode *element, const char *attribute);
/* A transition's event descriptors as the language writes them, or NULL. */
GStrv et_scxml_descriptors(const xmlNode *transition);
/* The text of a string literal, or NULL if the expression, which may be NULL, is anything else. */
char *et_scxml_string_literal(const char *expression);
/* Calls `visit` on the elements inside one, in order, but not on what is only their payload. */
void et_scxml_walk(EtScxmlReader *reader, xmlNode *parent,
                   void (*visit)(EtScxmlReader *reader, xmlNode *element));

/* The state or transition that an element became, or ET_NONE. */
static inline EtHandle et_scxml_handle(const xmlNode *element)
{
    return GPOINTER_TO_INT(element->_private);
}

/* read-script.c */
typedef enum {
    ET_SCXML_VALUE,
    ET_SCXML_STATEMENTS,
    ET_SCXML_SURVEY,     /* statements, whose targets are noted as variables */
    ET_SCXML_TRIAL_TEST, /* a condition, with `true` for each name that only the host knows */
    ET_SCXML_TEST,       /* the same, declaring those names as conditions */
} EtScxmlUse;

/* Respells a script in the language, without checking the result. NULL if it has no spelling. */
char *et_scxml_respell(EtScxmlReader *reader, xmlNode *element, const char *script, EtScxmlUse use);
EtScxmlVariable *et_scxml_note_variable(EtScxmlReader *reader, xmlNode *element, const char *id);

/* read-data.c */
/* Works out the variables' types and declares them. Appends what must set them at the start. */
void et_scxml_read_variables(EtScxmlReader *reader, GString *start);
/* The statements that an element amounts to, in the file's language; NULL if it sets nothing. */
char *et_scxml_statements_of(const xmlNode *element);
/* A script in the language, as statements if there is no type. NULL if it does not fit. */
char *et_scxml_translate(EtScxmlReader *reader, xmlNode *element, const char *script,
                         const EtType *type);
/* The type that would hold a number or a boolean, else NULL. It may replace the node. */
const EtType *et_scxml_type_of(const EtScxmlReader *reader, EtNode **value);
/* The element's `cond` as a guard, through a named condition if need be. NULL if it has none. */
char *et_scxml_guard(EtScxmlReader *reader, xmlNode *element);

/* read-code.c */
/* Appends one element of executable content, or all that are inside `parent`. */
void et_scxml_append_element(EtScxmlReader *reader, GString *code, xmlNode *element);
void et_scxml_append_content(EtScxmlReader *reader, GString *code, xmlNode *parent);
void et_scxml_append_raise(EtScxmlReader *reader, GString *code, const char *event);

/* read-send.c */
void et_scxml_count_events(EtScxmlReader *reader, xmlNode *element);
/* False if the element has no counterpart. */
bool et_scxml_append_send(EtScxmlReader *reader, GString *code, xmlNode *send);
bool et_scxml_cancel_is_implied(const EtScxmlReader *reader, const xmlNode *cancel);
void et_scxml_add_timers(EtScxmlReader *reader);

/* read-places.c */
void et_scxml_read_place(EtState *state, xmlNode *element);
