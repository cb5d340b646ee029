/* <send> to the machine itself: a raised event, or with a delay, a timer. */

#include "formats/scxml/reader.h"

#include "base/text.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

/* An attribute, or the same given as a string literal in `NAMEexpr`; else NULL. */
static char *plain_attribute(const xmlNode *element, const char *name)
{
    g_autofree char *computed = g_strconcat(name, "expr", NULL);
    const char *value = et_xml_attribute(element, name);
    return value ? g_strstrip(g_strdup(value))
                 : et_scxml_string_literal(et_xml_attribute(element, computed));
}

static int count_of(GHashTable *table, const char *key)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(table, key));
}

static void count(GHashTable *table, const char *key)
{
    g_hash_table_insert(table, g_strdup(key), GINT_TO_POINTER(count_of(table, key) + 1));
}

void et_scxml_count_events(EtScxmlReader *reader, xmlNode *element)
{
    g_auto(GStrv) descriptors =
        et_scxml_is(element, "transition") ? et_scxml_descriptors(element) : NULL;
    for (GStrv name = descriptors; name && *name; name++)
        count(reader->heard, *name);
    bool sends = et_scxml_is(element, "send") || et_scxml_is(element, "raise");
    g_autofree char *event = sends ? plain_attribute(element, "event") : NULL;
    if (event)
        count(reader->sent, event);
}

/* How many descriptors in the file match the event. */
static int count_hearers(const EtScxmlReader *reader, const char *event)
{
    g_autofree char *prefix = g_strdup(event);
    int total = count_of(reader->heard, "*") + count_of(reader->heard, prefix);
    for (char *dot; (dot = strrchr(prefix, '.'));) {
        *dot = '\0';
        total += count_of(reader->heard, prefix);
    }
    return total;
}

/* In microseconds: 0 if there is none, and -1 if it is computed or cannot be read. */
static gint64 delay_of(const xmlNode *send)
{
    static const char *const units[] = {"ms", "s", "m", "h", NULL};
    static const double microseconds[] = {1e3, 1e6, 60e6, 3600e6};
    g_autofree char *text = plain_attribute(send, "delay");
    if (!text)
        return et_xml_attribute(send, "delayexpr") ? -1 : 0;
    char *unit = NULL;
    double amount = g_ascii_strtod(text, &unit);
    if (unit != text && et_word_index(units, unit) >= 0 && amount >= 0 && amount < 1e9)
        return llround(amount * microseconds[et_word_index(units, unit)]);
    return g_str_equal(text, "0") ? 0 : -1;
}

/* The state whose entry coincides with a <send>, or ET_NONE. */
static EtHandle timer_owner(const EtScxmlReader *reader, const xmlNode *send)
{
    const xmlNode *block = send->parent;
    if (et_scxml_is(block, "onentry"))
        return et_scxml_handle(block->parent);
    g_auto(GStrv) targets =
        et_scxml_is(block, "transition") ? et_scxml_words(block, "target") : NULL;
    EtHandle target = targets && !targets[1] ? count_of(reader->states, targets[0]) : ET_NONE;
    return target && !et_state_is_history(et_document_state(reader->document, target)) ? target
                                                                                       : ET_NONE;
}

static bool goes_to_itself(const xmlNode *send, const char *target)
{
    const char *type = et_xml_attribute(send, "type");
    bool standard =
        !type || g_str_equal(type, "scxml") || g_str_has_suffix(type, "#SCXMLEventProcessor");
    return standard && !et_xml_attribute(send, "typeexpr") &&
           (target ? g_str_equal(target, "#_internal") : !et_xml_attribute(send, "targetexpr"));
}

bool et_scxml_append_send(EtScxmlReader *reader, GString *code, xmlNode *send)
{
    g_autofree char *event = plain_attribute(send, "event");
    g_autofree char *target = plain_attribute(send, "target");
    gint64 delay = delay_of(send);
    /* An event that no transition hears is meant for the program around the machine. */
    if (et_text_is_blank(event) || !goes_to_itself(send, target) ||
        (!target && count_hearers(reader, event) == 0) || delay < 0 ||
        (delay > 0 && !timer_owner(reader, send)))
        return false;
    et_scxml_check_attributes(reader, send,
                              "event eventexpr target targetexpr type id delay delayexpr");
    ET_XML_EACH (child, send)
        et_scxml_leave_out(reader, child);
    if (delay > 0) {
        g_ptr_array_add(reader->delayed, send);
        return true;
    }
    et_scxml_append_raise(reader, code, event);
    if (!target)
        et_scxml_warn(
            reader, send,
            _("this <send> became a raise, so “%s” no longer waits for events raised after it"),
            event);
    return true;
}

/* The element called `name`, in a state's blocks of one kind, whose attribute has this value. */
static xmlNode *find_in_blocks(xmlNode *state, const char *block_name, const char *name,
                               const char *attribute, const char *value)
{
    ET_XML_EACH (block, state) {
        if (!value || !et_scxml_is(block, block_name))
            continue;
        ET_XML_EACH (child, block)
            if (et_scxml_is(child, name) &&
                g_strcmp0(et_xml_attribute(child, attribute), value) == 0)
                return child;
    }
    return NULL;
}

bool et_scxml_cancel_is_implied(const EtScxmlReader *reader, const xmlNode *cancel)
{
    if (!et_scxml_is(cancel->parent, "onexit"))
        return false;
    const xmlNode *send = find_in_blocks(cancel->parent->parent, "onentry", "send", "id",
                                         et_xml_attribute(cancel, "sendid"));
    return send && g_ptr_array_find(reader->delayed, send, NULL);
}

/* Where the event serves only to move this state on, its transitions take the delay instead. */
static bool replace_event(const EtScxmlReader *reader, EtHandle state, const char *event,
                          const char *delay)
{
    g_auto(EtInts) hearers = {0};
    ET_EACH (handle, et_document_owned(reader->document, state, ET_KIND_TRANSITION)) {
        GStrv on = et_document_transition(reader->document, handle)->on;
        if (on && !on[1] && g_str_equal(on[0], event))
            et_ints_add(&hearers, handle);
    }
    if (hearers.n == 0 || hearers.n != count_hearers(reader, event) ||
        count_of(reader->sent, event) > 1)
        return false;
    ET_EACH (handle, hearers) {
        EtTransition *transition = et_document_edit(reader->document, handle);
        g_clear_pointer(&transition->on, g_strfreev);
        transition->after = g_strdup(delay);
    }
    return true;
}

static void add_raising_timer(EtScxmlReader *reader, const xmlNode *send, const char *event,
                              const char *delay)
{
    EtHandle state = timer_owner(reader, send);
    EtTransition *timer = NULL;
    ET_EACH (handle, et_document_owned(reader->document, state, ET_KIND_TRANSITION))
        if (g_strcmp0(et_document_transition(reader->document, handle)->after, delay) == 0)
            timer = et_document_edit(reader->document, handle);
    if (!timer) {
        timer = et_document_add_transition(reader->document, state, ET_NONE, NULL);
        timer->after = g_strdup(delay);
        timer->record.line = et_xml_line(send);
    }
    g_autoptr(GString) code = g_string_new(timer->code);
    et_scxml_append_raise(reader, code, event);
    et_text_set(&timer->code, code->str);
}

static char *timer_key(const EtScxmlReader *reader, const xmlNode *send)
{
    return g_strdup_printf("%d %" G_GINT64_FORMAT, timer_owner(reader, send), delay_of(send));
}

void et_scxml_add_timers(EtScxmlReader *reader)
{
    /* A state's transitions with one delay share a timer, which takes only one of them. */
    g_autoptr(GHashTable) sharers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < reader->delayed->len; i++) {
        g_autofree char *key = timer_key(reader, reader->delayed->pdata[i]);
        count(sharers, key);
    }
    for (guint i = 0; i < reader->delayed->len; i++) {
        const xmlNode *send = reader->delayed->pdata[i];
        EtHandle state = timer_owner(reader, send);
        g_autofree char *key = timer_key(reader, send);
        g_autofree char *event = plain_attribute(send, "event");
        g_autofree char *delay = et_value_to_text(ET_TYPE_TIME, (EtValue){.i = delay_of(send)});
        if (count_of(sharers, key) > 1 || !replace_event(reader, state, event, delay))
            add_raising_timer(reader, send, event, delay);
        if (!et_scxml_is(send->parent, "onentry") ||
            !find_in_blocks(send->parent->parent, "onexit", "cancel", "sendid",
                            et_xml_attribute(send, "id")))
            et_scxml_warn(reader, send,
                          _("sending “%s” after %s became a timer of “%s”, which starts each time "
                            "that state is entered and stops when it is left"),
                          event, delay, et_document_state(reader->document, state)->id);
    }
}
