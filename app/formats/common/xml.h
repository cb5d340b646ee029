#pragma once

/* Reading XML from strangers: nothing but the given bytes is ever opened or expanded. */

#include "base/diagnostics.h"

#include <libxml/tree.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

/* The bytes in UTF-8, if they need converting from an encoding that they declare; else NULL. */
GBytes *et_xml_recode(GBytes *source);
/* A document that has a root element, or NULL with the first mistake. */
xmlDoc *et_xml_parse(const char *source, EtDiagnostics *problems);

static inline const char *et_xml_name(const xmlNode *element)
{
    return (const char *)element->name;
}

int et_xml_line(const xmlNode *node);

/* The value of an attribute with no prefix, borrowed. NULL if it is absent or blank. */
const char *et_xml_attribute(const xmlNode *element, const char *name);
/* The same for one with any prefix. */
const char *et_xml_prefixed_attribute(const xmlNode *element, const char *name);

/* All the text inside an element, which may be NULL; and the same, trimmed. */
char *et_xml_content(const xmlNode *element);

static inline char *et_xml_text(const xmlNode *element)
{
    return g_strstrip(et_xml_content(element));
}

/* The element written out as XML. */
char *et_xml_source(xmlNode *element);

#define ET_XML_EACH(child, parent)                                                                 \
    for (xmlNode * (child) = xmlFirstElementChild(parent); (child);                                \
         (child) = xmlNextElementSibling(child))
