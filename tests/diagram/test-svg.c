#include "formats/common/xml.h"
#include "formats/registry.h"
#include "support/scene-checks.h"
#include "support/support.h"

#include <libxml/xpath.h>

#define TEXT "*[local-name() = 'text']"

static xmlDoc *svg_of(const char *json)
{
    g_autoptr(EtDocument) document = document_from(json);
    g_autoptr(GBytes) bytes = et_format_find("svg")->write(document, NULL);
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    xmlDoc *svg = et_xml_parse(text, NULL);
    g_assert_nonnull(svg);
    return svg;
}

static void assert_query(xmlDoc *svg, const char *query, const char *expected)
{
    xmlXPathContext *context = xmlXPathNewContext(svg);
    xmlXPathObject *result = xmlXPathEvalExpression((const xmlChar *)query, context);
    xmlChar *found = xmlXPathCastToString(result);
    g_test_message("%s", query);
    g_assert_cmpstr((char *)found, ==, expected);
    xmlFree(found);
    xmlXPathFreeObject(result);
    xmlXPathFreeContext(context);
}

static void test_groups_and_text(void)
{
    g_autoptr(xmlDoc) svg = svg_of(
        "'states': [{'id': 'P', 'states': [{'id': 'A', 'note': 'Waits.'}]}, {'id': 'B'}],"
        "'transitions': [{'from': 'A', 'to': 'B', 'on': 'go', 'guard': 'a < b', 'do': 'f()'},"
        "  {'from': 'A', 'to': 'B', 'on': 'stop', 'id': 'halt'}, {'from': 'B', 'on': 'tick'}]");
    assert_query(svg, "count(//*[starts-with(@class, 'state ')])", "3");
    assert_query(svg, "count(//*[starts-with(@class, 'transition ')])", "3");
    assert_query(svg, "//*[@id = 'state-P']/@class", "state normal parent");
    assert_query(svg, "//*[@id = 'state-A']/@data-parent", "P");
    assert_query(svg, "//*[@id = 'state-A']/*[1]", "A\nWaits.");
    assert_query(svg, "//*[@id = 'state-A']/" TEXT "[@class = 'name']", "A");
    assert_query(svg, "//*[@data-id = 'halt']/@data-to", "B");
    assert_query(svg, "//*[@data-from = 'B']/" TEXT, "tick");
    assert_query(svg, "//*[@class = 'guard']/..", "go [a < b] / f()");
    assert_query(svg, "//*[@class = 'guard']/../../*[1]", "A → B: go [a < b] / f()");
    assert_query(svg, "count(//*[@data-from = 'A']/*[@class = 'line' or @class = 'head'])", "4");
    assert_query(svg, "count(//" TEXT "[not(@textLength > 0)])", "0");
}

static void test_any_name_stays_text(void)
{
    g_autoptr(xmlDoc) svg =
        svg_of("'states': [{'id': '<b>&\\\"]]>'}, {'id': 'a b'}, {'id': 'a-b'}, {'id': 'a_b'},"
               "  {'id': 'x\\u0001\\uffff'}, {'id': 'שלום'}, {'id': '状态'}]");
    assert_query(svg, "(//" TEXT ")[1]", "<b>&\"]]>");
    assert_query(svg, "(//*[@data-id])[1]/@id", "state-_b______");
    assert_query(svg, "count(//*[@id = preceding::*/@id])", "0");
    assert_query(svg, "//*[@data-id = 'a_b']/@id", "state-a_b--3");
    assert_query(svg, "//" TEXT "[@direction = 'rtl']", "שלום");
    assert_query(svg, "//*[@id = 'state-状态']/" TEXT, "状态");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/svg/groups-and-text", test_groups_and_text);
    g_test_add_func("/svg/any-name-stays-text", test_any_name_stays_text);
    return g_test_run();
}
