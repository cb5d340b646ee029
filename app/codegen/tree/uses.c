/* What a piece of the tree refers to. */

#include "codegen/tree/tree.h"

static void walk_expr(EtExpr *expr, EtVisit visit, gpointer data)
{
    if (!expr)
        return;
    for (int i = 0; i < expr->n_kids; i++)
        walk_expr(expr->kids[i], visit, data);
    visit(expr, data);
}

static void walk_block(const EtBlock *block, EtVisit visit, gpointer data)
{
    for (guint i = 0; block && i < block->statements->len; i++) {
        const EtStmt *statement = block->statements->pdata[i];
        walk_expr(statement->target, visit, data);
        walk_expr(statement->value, visit, data);
        walk_expr(statement->limit, visit, data);
        walk_block(statement->body, visit, data);
        walk_block(statement->otherwise, visit, data);
        for (guint c = 0; statement->cases && c < statement->cases->len; c++) {
            const EtCase *branch = statement->cases->pdata[c];
            for (guint label = 0; label < branch->labels->len; label++)
                walk_expr(branch->labels->pdata[label], visit, data);
            walk_block(branch->body, visit, data);
        }
    }
}

/* By index, as a visit may add symbols. */
void et_module_walk(EtModule *module, EtVisit visit, gpointer data)
{
    for (EtRole role = 0; role < ET_ROLE_LOCAL; role++)
        for (guint i = 0; i < module->symbols[role]->len; i++)
            walk_block(((EtSymbol *)module->symbols[role]->pdata[i])->body, visit, data);
}

bool et_symbol_needs_machine(const EtSymbol *symbol)
{
    return symbol->role == ET_ROLE_FIELD || symbol->role == ET_ROLE_VARIABLE ||
           (symbol->body && !symbol->pure);
}

typedef struct {
    const EtSymbol *symbol;
    bool found;
} Search;

static void look_for(EtExpr *expr, gpointer data)
{
    Search *search = data;
    if (search->symbol)
        search->found |= expr->symbol == search->symbol;
    else if (expr->symbol && !(expr->symbol->body && expr->kind == ET_EXPR_SYMBOL))
        search->found |= et_symbol_needs_machine(expr->symbol);
}

bool et_block_uses(const EtBlock *block, const EtSymbol *symbol)
{
    Search search = {symbol};
    walk_block(block, look_for, &search);
    return search.found;
}

static void mark(EtExpr *expr, gpointer found)
{
    if (!expr->symbol || expr->symbol->used)
        return;
    expr->symbol->used = true;
    g_ptr_array_add(found, expr->symbol);
}

void et_module_prune(EtModule *module)
{
    /* Not by recursion: states' functions lead to each other in chains as long as the machine. */
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    for (EtRole role = 0; role < ET_ROLE_LOCAL; role++)
        ET_EACH_SYMBOL (symbol, module, role) {
            symbol->used |= role < ET_ROLE_FIELD || symbol->saved;
            if (symbol->used)
                g_ptr_array_add(found, symbol);
        }
    for (guint i = 0; i < found->len; i++) {
        const EtSymbol *symbol = found->pdata[i];
        walk_expr(symbol->value, mark, found);
        walk_block(symbol->body, mark, found);
    }
    for (EtRole role = ET_ROLE_FIELD; role < ET_ROLE_LOCAL; role++) {
        int kept = 0;
        ET_EACH_SYMBOL (symbol, module, role)
            if (symbol->used)
                module->symbols[role]->pdata[kept++] = symbol;
        g_ptr_array_set_size(module->symbols[role], kept);
    }
}
