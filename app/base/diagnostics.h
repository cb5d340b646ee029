#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    ET_ERROR,
    ET_WARNING,
} EtSeverity;

/* One problem, with as much of its place as is known. */
typedef struct {
    EtSeverity severity;
    char *message;
    int line;          /* in the file, from 1; 0 if there is none */
    int subject;       /* the handle of the record at fault, or 0 */
    int other;         /* a second record that it is about, or 0 */
    char *where;       /* that record and field in words, or NULL */
    const char *field; /* the field's key in the file, such as "guard", or NULL */
    int start, end;    /* the bytes at fault in the field's text; equal if it is the whole */
    const char *code;  /* a stable word for tools, such as "undeclared-name", or NULL */
    char *name;        /* the name that `code` is about, or NULL */
} EtDiagnostic;

/* A list of EtDiagnostic pointers. Functions that fill one accept NULL, and then only fail. */
typedef GPtrArray EtDiagnostics;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtDiagnostics, g_ptr_array_unref)

EtDiagnostics *et_diagnostics_new(void);

/* Each returns the new entry, for the caller to add the place to; NULL if the list is NULL. */
EtDiagnostic *et_report(EtDiagnostics *list, EtSeverity severity, int line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
EtDiagnostic *et_report_valist(EtDiagnostics *list, EtSeverity severity, int line,
                               const char *format, va_list args) G_GNUC_PRINTF(4, 0);
/* An error about the bytes from `start` to `end` of some text. */
EtDiagnostic *et_report_span(EtDiagnostics *list, int start, int end, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Each reports an error and is NULL, for the caller to return as its pointer or as false. */
#define et_fail(list, line, ...) (et_report(list, ET_ERROR, line, __VA_ARGS__), NULL)
#define et_fail_span(...) (et_report_span(__VA_ARGS__), NULL)

/* Appends "Did you mean…?" to the message, if `nearest` is not NULL. */
void et_diagnostic_suggest(EtDiagnostic *diagnostic, const char *nearest);

int et_diagnostics_count(const EtDiagnostics *list, EtSeverity severity);
const EtDiagnostic *et_diagnostics_first_error(const EtDiagnostics *list);

/* `file:line: where: message`, leaving out what is unknown. `file` may be NULL. */
char *et_diagnostic_format(const EtDiagnostic *diagnostic, const char *file);
/* The same for a whole list, a line each. */
char *et_diagnostics_format(const EtDiagnostics *list, const char *file);
