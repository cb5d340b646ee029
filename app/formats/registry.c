#include "formats/registry.h"

#include "base/files.h"
#include "base/text.h"
#include "formats/common/xml.h"
#include "formats/dot/dot.h"
#include "formats/jflap/jflap.h"
#include "formats/picture/picture.h"
#include "formats/scxml/scxml.h"
#include "formats/tikz/tikz.h"
#include "formats/uml/uml.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static char *decode(GBytes *bytes, EtDiagnostics *problems)
{
    g_autoptr(GBytes) recoded = et_xml_recode(bytes);
    return et_bytes_decode(recoded ? recoded : bytes, problems);
}

/* The first to recognise a text gets it, and SCXML claims any XML. */
const EtFormat *const et_formats[] = {
    &et_native_format,  &et_jflap_format,    &et_scxml_format,    &et_dot_format,
    &et_mermaid_format, &et_plantuml_format, &et_tikz_format,     &et_svg_format,
    &et_png_format,     &et_pdf_format,      &et_geometry_format, NULL,
};

const EtFormat *et_format_find(const char *name)
{
    for (int i = 0; et_formats[i]; i++)
        if (g_ascii_strcasecmp(et_formats[i]->name, name) == 0)
            return et_formats[i];
    return NULL;
}

const EtFormat *et_format_for_name(const char *file_name)
{
    g_autofree char *lower = g_ascii_strdown(file_name, -1);
    for (int i = 0; et_formats[i]; i++) {
        if (g_str_has_suffix(lower, et_formats[i]->suffix))
            return et_formats[i];
        for (int n = 0; et_formats[i]->other_suffixes[n]; n++)
            if (g_str_has_suffix(lower, et_formats[i]->other_suffixes[n]))
                return et_formats[i];
    }
    return NULL;
}

/* `text` is NULL for bytes that are not text. */
static const EtFormat *guess_format(const char *text, const char *file_name)
{
    for (int i = 0; text && et_formats[i]; i++)
        if (et_formats[i]->recognise && et_formats[i]->recognise(text))
            return et_formats[i];
    const EtFormat *named = file_name ? et_format_for_name(file_name) : NULL;
    return named && named->read ? named : &et_native_format;
}

static bool has_conflict(const char *text, EtDiagnostics *problems)
{
    const char *start = g_str_has_prefix(text, "<<<<<<< ") ? text : strstr(text, "\n<<<<<<< ");
    if (!start || !strstr(start, "\n=======") || !strstr(start, "\n>>>>>>>"))
        return false;
    et_report(
        problems, ET_ERROR, et_text_line_at(text, (gsize)(start - text) + 1),
        _("this is a marker of a merge conflict; resolve the conflict, then open the file again"));
    return true;
}

bool et_is_imported_original(const char *source, const char *path)
{
    g_autoptr(GBytes) bytes = et_same_file(source, path) ? et_file_read(source, NULL) : NULL;
    g_autofree char *text = bytes ? decode(bytes, NULL) : NULL;
    return bytes && guess_format(text, source) != &et_native_format;
}

EtDocument *et_document_read(GBytes *bytes, const char *file_name, EtReadOptions options,
                             const EtFormat **format, EtDiagnostics *problems)
{
    g_autofree char *text = decode(bytes, problems);
    const EtFormat *found = guess_format(text, file_name);
    if (format)
        *format = found;
    if (!text || has_conflict(text, problems))
        return NULL;
    EtDocument *document = found->read(text, options, problems);
    if (document && file_name && !et_document_machine(document)->state.name) {
        g_autofree char *stem = g_filename_display_basename(file_name);
        stem[strcspn(stem, ".")] = '\0';
        et_text_set(&((EtState *)et_document_edit(document, ET_ROOT))->name, stem);
    }
    return document;
}

EtDocument *et_document_load(const char *path, EtReadOptions options, const EtFormat **format,
                             EtDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = et_file_read(path, problems);
    return bytes ? et_document_read(bytes, path, options, format, problems) : NULL;
}

bool et_document_save(const EtDocument *document, const char *path, const EtFormat *format,
                      EtDiagnostics *problems)
{
    g_autoptr(GBytes) bytes = format->write(document, problems);
    return bytes && et_file_write(path, g_bytes_get_data(bytes, NULL),
                                  (gssize)g_bytes_get_size(bytes), problems);
}
