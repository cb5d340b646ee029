/* Names for a file's variables, and for the conditions and actions that stand for its scripts. */

#include "formats/scxml/reader.h"

#include "formats/common/import.h"

const char *et_scxml_stand_in(const EtScxmlReader *reader, const xmlNode *element, EtKind kind,
                              const char *words, const char *original)
{
    g_autofree char *key = g_strdup_printf("%d %s", kind, original);
    const char *name = g_hash_table_lookup(reader->stand_ins, key);
    if (name)
        return name;
    name = et_import_name(reader->names, words, kind == ET_KIND_ACTION ? "action" : "condition");
    EtDeclaration *declaration = et_document_declare(reader->document, kind, name, ET_TYPE_BOOL);
    declaration->note = g_strdup(original);
    declaration->record.line = et_xml_line(element);
    g_hash_table_insert(reader->stand_ins, g_steal_pointer(&key), (gpointer)name);
    return name;
}
