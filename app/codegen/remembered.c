#include "codegen/remembered.h"

#include "base/text.h"
#include "model/fields.h"

#include <glib/gi18n-lib.h>

static const EtField *field_of(EtSetting setting)
{
    g_autofree char *key = g_strdelimit(g_strdup(et_settings[setting].name), "-", '_');
    return et_field_find(et_fields_of(ET_KIND_EXPORT), key);
}

static EtExtras extra_named(const char *name)
{
    const EtExtra *extra = et_extras;
    while (extra->name && !g_str_equal(extra->name, name))
        extra++;
    return extra->flag;
}

bool et_export_options(const EtExport *export, EtCodeOptions *options, EtDiagnostics *problems)
{
    const char *name = export->to ? export->to : "";
    *options = (EtCodeOptions){et_target_find(name), export->style};
    if (!options->target)
        return et_fail(problems, export->record.line,
                       _("the export to “%s” is left out: this version generates no such code"),
                       name);
    for (int i = 0; export->extras && export->extras[i]; i++) {
        if (!extra_named(export->extras[i]))
            return et_fail(problems, export->record.line,
                           _("the export to “%s” is left out: the extra “%s” is unknown"), name,
                           export->extras[i]);
        options->extras |= extra_named(export->extras[i]);
    }
    for (EtSetting i = 0; i < ET_N_SETTINGS; i++)
        options->settings[i] = ET_FIELD_AT(char *, export, field_of(i));
    return true;
}

static EtHandle find_export(const EtDocument *document, const char *home, const EtTarget *target,
                            const char *path)
{
    g_autofree char *folder = et_export_folder(&(EtExport){.path = (char *)path}, home);
    ET_EACH (handle, et_document_all(document, ET_KIND_EXPORT)) {
        const EtExport *export = et_document_export(document, handle);
        g_autofree char *other = et_export_folder(export, home);
        if (export->to && et_target_find(export->to) == target && g_str_equal(other, folder))
            return handle;
    }
    return ET_NONE;
}

bool et_export_remember(EtDocument *document, const char *home, const EtCodeOptions *options,
                        const char *folder, EtDiagnostics *problems)
{
    g_autofree char *path = et_export_path(folder, home);
    if (!g_utf8_validate(path, -1, NULL))
        return et_fail(problems, 0, _("a folder whose name is not UTF-8 cannot be remembered"));
    const EtTarget *target = options->target;
    EtHandle old = find_export(document, home, target, path);
    EtExport *export = old == ET_NONE ? et_document_add(document, ET_KIND_EXPORT, ET_ROOT)
                                      : et_document_edit(document, old);
    if (old == ET_NONE) {
        et_text_set(&export->to, target->name);
        et_text_set(&export->path, path);
    }
    et_text_set(&export->style, options->style ? options->style : target->styles[0]);
    g_autoptr(GStrvBuilder) extras = g_strv_builder_new();
    for (const EtExtra *extra = et_extras; extra->name; extra++)
        if (options->extras & extra->flag)
            g_strv_builder_add(extras, extra->name);
    g_strfreev(export->extras);
    export->extras = options->extras ? g_strv_builder_end(extras) : NULL;
    for (EtSetting i = 0; i < ET_N_SETTINGS; i++)
        et_text_set(&ET_FIELD_AT(char *, export, field_of(i)), options->settings[i]);
    return true;
}

const EtExport *et_export_recall(const EtDocument *document, const EtTarget *target,
                                 EtCodeOptions *options)
{
    EtInts exports = et_document_all(document, ET_KIND_EXPORT);
    for (int i = exports.n - 1; i >= 0; i--) {
        const EtExport *export = et_document_export(document, exports.at[i]);
        EtCodeOptions found;
        if (et_export_options(export, &found, NULL) && (!target || found.target == target)) {
            *options = found;
            return export;
        }
    }
    return NULL;
}
