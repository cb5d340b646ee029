#pragma once

/* Between code options and the exports that a document remembers. `home` is as in exports.h. */

#include "codegen/targets.h"
#include "model/exports.h"

/* The options borrow from the record. False, with an error, if it names a target or an extra that
 * this version lacks. */
bool et_export_options(const EtExport *export, EtCodeOptions *options, EtDiagnostics *problems);

/* Adds an export, or changes the one with the same target and folder. False, with an error, if the
 * folder's name cannot be saved. */
bool et_export_remember(EtDocument *document, const char *home, const EtCodeOptions *options,
                        const char *folder, EtDiagnostics *problems);

/* The latest export to a target, or to any if that is NULL, with its options. NULL if there is
 * none. */
const EtExport *et_export_recall(const EtDocument *document, const EtTarget *target,
                                 EtCodeOptions *options);
