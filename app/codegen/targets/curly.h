#pragma once

/* What C, C++ and C# have in common. */

#include "codegen/print/writer.h"
#include "codegen/targets/target.h"

extern const EtGrammar et_curly_grammar;
extern const EtArithmetic et_curly_operations[];
extern const EtCommentStyle et_block_comment, et_line_comment;

/* Whether a literal is an end of its type's range, which digits could not spell, or not legibly. */
bool et_is_limit(const EtExpr *literal);
const char *et_curly_number(EtWriter *w, const EtExpr *literal);
const char *et_class_name(EtWriter *w);
