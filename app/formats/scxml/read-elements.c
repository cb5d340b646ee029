/* Looking at SCXML elements, and saying what is left out of them. */

#include "formats/scxml/reader.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <string.h>

bool et_scxml_is(const xmlNode *element, const char *name)
{
    if (element->type != XML_ELEMENT_NODE || strcmp(et_xml_name(element), name) != 0)
        return false;
    /* Files leave the namespace out or misspell it, so the root's own counts as SCXML's. */
    const xmlNs *home = xmlDocGetRootElement(element->doc)->ns;
    return !element->ns || (home && xmlStrEqual(element->ns->href, home->href));
}

bool et_scxml_is_state(const xmlNode *element)
{
    return et_scxml_is(element, "state") || et_scxml_is(element, "parallel") ||
           et_scxml_is(element, "final") || et_scxml_is(element, "history");
}

static char *full_name(const xmlNs *space, const xmlChar *name)
{
    return space && space->prefix ? g_strdup_printf("%s:%s", space->prefix, name)
                                  : g_strdup((const char *)name);
}

void et_scxml_leave_out(const EtScxmlReader *reader, const xmlNode *element)
{
    g_autofree char *name = full_name(element->ns, element->name);
    if (!g_str_equal(et_xml_name(element), "editorinfo"))
        et_scxml_warn(reader, element, _("<%s> has no counterpart inside <%s>, and is left out"),
                      name, et_xml_name(element->parent));
    else if (et_scxml_is(element->parent, "transition") &&
             g_hash_table_add(reader->mentioned, g_strdup("<editorinfo>")))
        et_scxml_warn(reader, element,
                      _("the routes of arrows in <%s> are left out, here and below"), name);
}

void et_scxml_check_attributes(const EtScxmlReader *reader, const xmlNode *element,
                               const char *known)
{
    g_auto(GStrv) names = g_strsplit(known, " ", -1);
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        const char *plain = (const char *)attribute->name;
        g_autofree char *name = full_name(attribute->ns, attribute->name);
        if (!attribute->ns && !g_strv_contains((const char *const *)names, plain))
            et_scxml_warn(reader, element,
                          _("the attribute “%s” of <%s> has no counterpart, and is left out"), name,
                          et_xml_name(element));
        else if (attribute->ns &&
                 !g_strv_contains(
                     (const char *[]){"xywh", "kind", "editorversion", "schemaLocation", NULL},
                     plain) &&
                 g_hash_table_add(reader->mentioned, g_strdup(name)))
            et_scxml_warn(
                reader, element,
                _("the attribute “%s” has no counterpart, and is left out here and below"), name);
    }
}

void et_scxml_check_text(const EtScxmlReader *reader, const xmlNode *element)
{
    for (const xmlNode *child = element->children; child; child = child->next) {
        bool is_text = child->type == XML_TEXT_NODE || child->type == XML_CDATA_SECTION_NODE;
        if (!is_text || et_text_is_blank((const char *)child->content))
            continue;
        g_autofree char *text = et_text_one_line((const char *)child->content);
        et_scxml_warn(reader, element, _("the text “%s” inside <%s> is left out"), text,
                      et_xml_name(element));
    }
}

GStrv et_scxml_words(const xmlNode *element, const char *attribute)
{
    const char *value = et_xml_attribute(element, attribute);
    g_autofree char *trimmed = value ? g_strstrip(g_strdup(value)) : NULL;
    return trimmed ? et_split_words(trimmed, " \t\r\n") : NULL;
}

GStrv et_scxml_descriptors(const xmlNode *transition)
{
    GStrv descriptors = et_scxml_words(transition, "event");
    for (GStrv name = descriptors; name && *name; name++) {
        gsize length = strlen(*name);
        if (g_str_equal(*name, ".*"))
            g_strlcpy(*name, "*", length);
        else if (g_str_has_suffix(*name, ".*"))
            (*name)[length - 2] = '\0';
        else if (length > 1 && g_str_has_suffix(*name, "."))
            (*name)[length - 1] = '\0';
    }
    return descriptors;
}

char *et_scxml_string_literal(const char *expression)
{
    g_autofree char *text = g_strstrip(g_strdup(expression ? expression : ""));
    gsize length = strlen(text);
    bool quoted = (*text == '\'' || *text == '"') && strchr(text + 1, *text) == text + length - 1;
    return quoted && !strchr(text, '\\') ? g_strndup(text + 1, length - 2) : NULL;
}

void et_scxml_walk(EtScxmlReader *reader, xmlNode *parent,
                   void (*visit)(EtScxmlReader *reader, xmlNode *element))
{
    static const char *const containers[] = {"datamodel", "initial", "transition",
                                             "onentry",   "onexit",  "if"};
    ET_XML_EACH (child, parent) {
        visit(reader, child);
        bool contains = et_scxml_is_state(child);
        for (gsize i = 0; i < G_N_ELEMENTS(containers) && !contains; i++)
            contains = et_scxml_is(child, containers[i]);
        if (contains)
            et_scxml_walk(reader, child, visit);
    }
}
