/* NAME.c */

#include "codegen/targets/c/c.h"

static void print_constants(EtWriter *w)
{
    guint n_small = 0;
    ET_EACH_SYMBOL (constant, w->module, ET_ROLE_CONSTANT)
        if (constant->type == ET_CODE_INDEX)
            n_small++;
        else
            et_print_datum(w, constant, "#define $4 $2");
    et_print_gap(w);
    if (n_small == 0)
        return;
    et_lines(w, "enum {");
    w->depth++;
    ET_EACH_SYMBOL (constant, w->module, ET_ROLE_CONSTANT)
        if (constant->type == ET_CODE_INDEX)
            et_print_datum(w, constant, "$4 = $2,");
    w->depth--;
    et_lines(w, "};\n");
}

static void print_init(EtWriter *w)
{
    et_fixed(w, "void $P_init($T *m, void *user)\n{\n    m->user = user;");
    et_print_block(w, w->program->reset);
    if (w->program->extras & ET_WITH_POST)
        et_lines(w, "    m->post_head = 0;\n    m->post_tail = 0;");
    if (w->program->extras & ET_WITH_TRACE)
        et_lines(w, "    m->tracer_.line = NULL;\n"
                    "    m->tracer_.length = m->tracer_.room = 0;\n"
                    "    $P_trace(m, NULL, NULL);");
    et_lines(w, "}");
}

static const char posting[] =
    "/* Each side writes only its own index. Without GNU atomics, volatile serves one core. */\n"
    "#if defined(__ATOMIC_ACQUIRE)\n"
    "#define LOAD_ACQUIRE(index) __atomic_load_n(&(index), __ATOMIC_ACQUIRE)\n"
    "#define STORE_RELEASE(index, value) __atomic_store_n(&(index), value, __ATOMIC_RELEASE)\n"
    "#else\n"
    "#define LOAD_ACQUIRE(index) (index)\n"
    "#define STORE_RELEASE(index, value) ((index) = (value))\n"
    "#endif\n\n"
    "bool $P_post($T *m, $TEvent event)\n"
    "{\n"
    "    uint8_t tail = m->post_tail;\n"
    "    uint8_t next = (uint8_t)(tail == $U_POST_SIZE ? 0 : tail + 1);\n"
    "    if (next == LOAD_ACQUIRE(m->post_head)) {\n"
    "        return false;\n"
    "    }\n"
    "    m->posted[tail] = ($1)event;\n"
    "    STORE_RELEASE(m->post_tail, next);\n"
    "    return true;\n"
    "}\n\n"
    "/* It takes no more than the buffer holds, so that a busy poster cannot keep it forever. */\n"
    "void $P_drain($T *m)\n"
    "{\n"
    "    for (int i = 0; i < $U_POST_SIZE; i++) {\n"
    "        uint8_t head = m->post_head;\n"
    "        if (head == LOAD_ACQUIRE(m->post_tail)) {\n"
    "            return;\n"
    "        }\n"
    "        $TEvent event = ($TEvent)m->posted[head];\n"
    "        STORE_RELEASE(m->post_head, (uint8_t)(head == $U_POST_SIZE ? 0 : head + 1));\n"
    "        $P_dispatch(m, event);\n"
    "    }\n"
    "}";

void et_c_print_float_pragmas(EtWriter *w)
{
    if (w->program->multiplies_floats)
        et_lines(w,
                 "/* A fused multiply-add would round differently from the simulator. GCC's pragma "
                 "undoes\n"
                 " * -ffreestanding, so it is also told not to turn loops into library calls. */\n"
                 "#if defined(__clang__)\n#pragma STDC FP_CONTRACT OFF\n"
                 "#elif defined(__GNUC__)\n"
                 "#pragma GCC optimize(\"fp-contract=off\", \"no-tree-loop-distribute-patterns\")\n"
                 "#elif defined(_MSC_VER)\n#pragma fp_contract(off)\n#endif\n");
}

void et_c_print_source(EtWriter *w)
{
    bool traces = w->program->extras & ET_WITH_TRACE;
    et_comment(w, et_origin(w));
    et_lines(w, "#include \"$S.h\"\n");
    if (traces)
        et_lines(w, "#include <stdlib.h>\n#include <string.h>\n");
    et_c_print_float_pragmas(w);
    print_constants(w);
    et_print_data(w, ET_ROLE_TABLE, NULL, NULL, "static const $1[] = {");
    et_print_functions(w, w->module, ET_ROLE_PRIMITIVE, ET_ROLE_HELPER, "$1");
    et_print_gap(w);
    for (guint i = 0; i < w->program->handlers->len; i++)
        et_print_prototype(w, w->program->handlers->pdata[i], "$1;");
    et_print_functions(w, w->module, ET_ROLE_PRIVATE, ET_ROLE_PRIVATE, "$1");
    print_init(w);
    et_print_functions(w, w->module, ET_ROLE_PUBLIC, ET_ROLE_PUBLIC, "$1");
    if (w->program->extras & ET_WITH_POST)
        et_fixed(w, posting, et_c_posted_type(w));
    if (traces)
        et_fixed(w, "void $P_trace($T *m, FILE *file, const char *instance)\n"
                    "{\n    m->tracer_.file = file;\n    m->tracer_.name = instance;\n}");
    et_end_file(w, "$S.c");
}
