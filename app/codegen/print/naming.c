/* A free identifier for every symbol. Those that users write against are part of each release. */

#include "codegen/print/writer.h"

#include "codegen/tree/names.h"

#include <string.h>

const char *et_in_case(EtWriter *w, const char *name, EtLetterCase letters)
{
    if (letters == ET_CASE_KEPT)
        return name;
    g_autofree char *changed =
        letters == ET_CASE_UPPER ? g_ascii_strup(name, -1) : et_pascal_case(name);
    if (letters == ET_CASE_CAMEL)
        *changed = g_ascii_tolower(*changed);
    return et_text(w, "%s", changed);
}

static void reserve(EtWriter *w, GHashTable *names, const char *const *lists)
{
    for (; *lists; lists++) {
        g_auto(GStrv) words = g_strsplit(et_form(w, *lists), " ", -1);
        for (char **word = words; *word; word++)
            g_hash_table_add(names, (char *)et_text(w, "%s", *word));
    }
}

GHashTable *et_names_new(EtWriter *w, const char *const *reserved)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    reserve(w, names, reserved);
    return names;
}

const char *et_names_take(EtWriter *w, GHashTable *names, const char *wanted)
{
    const char *base = et_text(w, "%s%s", g_ascii_isdigit(*wanted) ? "_" : "", wanted);
    const char *name = base;
    for (int attempt = 1; g_hash_table_contains(names, name); attempt++)
        name = attempt == 1 ? et_text(w, "%s_", base) : et_text(w, "%s_%d", base, attempt);
    g_hash_table_add(names, (char *)name);
    return name;
}

static const char *wanted_spelling(EtWriter *w, const EtSymbol *symbol)
{
    const EtNamingRule *rule = &w->syntax->names[symbol->role];
    for (gsize i = 0; i < G_N_ELEMENTS(rule->renamed); i++)
        if (g_strcmp0(rule->renamed[i][0], symbol->name) == 0)
            return rule->renamed[i][1];
    const char *name = et_in_case(w, symbol->name, rule->letters);
    const char *type = symbol->type->is_enumeration ? et_own_type_name(w, symbol->type) : "";
    return rule->form ? et_form(w, rule->form, name, et_in_case(w, type, ET_CASE_UPPER)) : name;
}

/* Of the members level2 and level_2, the first keeps Level2 in whichever order they come. */
static bool gives_way(const EtSymbol *symbol)
{
    for (const char *gap = strchr(symbol->name, '_'); gap; gap = strchr(gap + 1, '_'))
        if (g_ascii_isdigit(gap[1]))
            return symbol->role == ET_ROLE_MEMBER;
    return false;
}

static GHashTable *names_around(EtWriter *w, GHashTable *scopes, const EtSymbol *symbol)
{
    const char *const *apart = w->syntax->names[symbol->role].apart;
    if (!apart)
        return w->taken;
    char *key = (char *)et_text(w, "%p %p", (void *)apart,
                                symbol->type->is_enumeration && !symbol->body ? (void *)symbol->type
                                                                              : NULL);
    if (!g_hash_table_contains(scopes, key))
        g_hash_table_insert(scopes, key, et_names_new(w, apart));
    return g_hash_table_lookup(scopes, key);
}

static void name_role(EtWriter *w, GHashTable *scopes, EtRole role)
{
    for (int late = 0; late < 2; late++)
        ET_EACH_SYMBOL (symbol, w->module, role)
            if (!symbol->spelling && !symbol->overrides && gives_way(symbol) == late)
                symbol->spelling =
                    et_names_take(w, names_around(w, scopes, symbol), wanted_spelling(w, symbol));
}

/* A language may reserve the name of a function that only some machines have, so that users' names
 * are the same in all. So those functions are named before the words are reserved. */
void et_name_symbols(EtWriter *w, const char *type)
{
    g_autoptr(GHashTable) scopes =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);
    w->type = et_names_take(w, w->taken, type);
    name_role(w, scopes, ET_ROLE_PUBLIC);
    name_role(w, scopes, ET_ROLE_PRIMITIVE);
    reserve(w, w->taken, w->syntax->reserved);
    for (EtRole role = 0; role < ET_ROLE_LOCAL; role++)
        name_role(w, scopes, role);
}

const char *et_take_local(EtWriter *w, const char *wanted)
{
    const char *name = et_names_take(w, w->taken, wanted);
    g_ptr_array_add(w->locals, (char *)name);
    return name;
}

void et_name_local(EtWriter *w, EtSymbol *local, const char *prefix)
{
    local->spelling = et_take_local(w, et_text(w, "%s%s", prefix, wanted_spelling(w, local)));
}

void et_close_scope(EtWriter *w, guint count)
{
    while (w->locals->len > count)
        g_hash_table_remove(w->taken, g_ptr_array_remove_index(w->locals, w->locals->len - 1));
    if (count == 0)
        g_hash_table_remove_all(w->bound);
}

const char *et_type_name(EtWriter *w, const EtType *type)
{
    return et_form(w, type->spellings[w->syntax->language], "");
}

const char *et_own_type_name(EtWriter *w, const EtType *type)
{
    return type->spellings[w->syntax->language] + strlen("$O");
}

const char *et_declaration(EtWriter *w, const EtType *type, const char *name)
{
    const char *spelling = type->spellings[w->syntax->language];
    return strstr(spelling, "$1")
               ? et_form(w, spelling, name)
               : et_form(w, w->syntax->grammar->declaration, et_type_name(w, type), name);
}
