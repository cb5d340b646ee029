#include "formats/common/xml.h"

#include "base/text.h"
#include "formats/common/patterns.h"

#include <glib/gi18n-lib.h>
#include <libxml/parser.h>
#include <string.h>

GBytes *et_xml_recode(GBytes *source)
{
    gsize length = 0;
    const char *bytes = g_bytes_get_data(source, &length);
    if (length == 0 || g_utf8_validate_len(bytes, length, NULL))
        return NULL;
    g_autofree char *start = g_utf8_make_valid(bytes, (gssize)MIN(length, 200));
    g_auto(GStrv) declared =
        et_match("^\\s*<\\?xml[^>]*encoding\\s*=\\s*[\"']((?!utf)[a-z0-9_.-]+)", start);
    char *text =
        declared ? g_convert(bytes, (gssize)length, "UTF-8", declared[1], NULL, NULL, NULL) : NULL;
    return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}

/* The text is UTF-8 by now, whatever its declaration says, and may have gained lines above it. */
static void blank_declaration(char *text)
{
    char *start = text + strspn(text, " \t\n");
    const char *end = g_str_has_prefix(start, "<?xml") ? strstr(start, "?>") : NULL;
    for (char *at = start; end && at < end + 2; at++)
        *at = *at == '\n' ? '\n' : ' ';
}

typedef struct {
    EtDiagnostics *problems;
    bool failed;
} Listener;

static void hear_mistake(void *data, xmlError *error)
{
    Listener *listener = ((xmlParserCtxt *)data)->_private;
    /* What follows a first mistake is its echo. */
    if (listener->failed || error->level == XML_ERR_WARNING)
        return;
    listener->failed = error->level == XML_ERR_FATAL;
    g_autofree char *valid = g_utf8_make_valid(error->message ? error->message : "", -1);
    g_autofree char *message = et_text_one_line(valid);
    et_report(listener->problems, listener->failed ? ET_ERROR : ET_WARNING, error->line,
              _("the XML has a mistake: %s"), message);
}

static void refuse_entity(void *data, const xmlChar *name, int type, const xmlChar *public_id,
                          const xmlChar *system_id, xmlChar *content)
{
    xmlParserCtxt *parser = data;
    Listener *listener = parser->_private;
    if (!listener->failed)
        et_report(listener->problems, ET_ERROR, parser->input->line,
                  _("the XML declares the entity “%s”, and entities are not read; put its text in "
                    "its place"),
                  (const char *)name);
    listener->failed = true;
    xmlStopParser(parser);
}

xmlDoc *et_xml_parse(const char *source, EtDiagnostics *problems)
{
    g_autofree char *text = g_strdup(source);
    if (et_text_is_blank(text))
        return et_fail(problems, 0, _("the file is empty"));
    blank_declaration(text);

    xmlInitParser();
    Listener listener = {problems};
    xmlParserCtxt *parser = xmlNewParserCtxt();
    parser->_private = &listener;
    parser->sax->serror = (xmlStructuredErrorFunc)hear_mistake;
    parser->sax->entityDecl = refuse_entity;
    g_autoptr(xmlDoc) xml = xmlCtxtReadMemory(parser, text, (int)strlen(text), NULL, "UTF-8",
                                              XML_PARSE_NONET | XML_PARSE_BIG_LINES);
    xmlFreeParserCtxt(parser);
    if (listener.failed)
        return NULL;
    if (!xml || !xmlDocGetRootElement(xml))
        return et_fail(problems, 0, _("the file cannot be read as XML"));
    return g_steal_pointer(&xml);
}

int et_xml_line(const xmlNode *node)
{
    return (int)MAX(xmlGetLineNo(node), 0);
}

static const char *find_attribute(const xmlNode *element, const char *name, bool prefixed)
{
    for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next) {
        if ((attribute->ns != NULL) != prefixed || strcmp((const char *)attribute->name, name) != 0)
            continue;
        /* With no entities, a value is one piece of text. */
        const char *value = attribute->children ? (const char *)attribute->children->content : NULL;
        return et_text_is_blank(value) ? NULL : value;
    }
    return NULL;
}

const char *et_xml_attribute(const xmlNode *element, const char *name)
{
    return find_attribute(element, name, false);
}

const char *et_xml_prefixed_attribute(const xmlNode *element, const char *name)
{
    return find_attribute(element, name, true);
}

char *et_xml_content(const xmlNode *element)
{
    xmlChar *content = xmlNodeGetContent(element);
    char *text = g_strdup(content ? (const char *)content : "");
    xmlFree(content);
    return text;
}

char *et_xml_source(xmlNode *element)
{
    xmlBuffer *buffer = xmlBufferCreate();
    xmlNodeDump(buffer, element->doc, element, 0, 0);
    char *source = g_strdup((const char *)xmlBufferContent(buffer));
    xmlBufferFree(buffer);
    return source;
}
