/* NAME.h */

#include "codegen/targets/c/c.h"

static bool uses_frame(const EtPlan *plan, EtFrame frame)
{
    for (int s = 0; s < plan->n_states; s++)
        if (plan->states[s].code[ET_ON_UPDATE + frame])
            return true;
    return plan->events[et_plan_frame_event(plan, frame)].named;
}

static void print_event_example(EtWriter *w)
{
    const EtSymbol *sender = w->program->senders[0];
    if (!sender) {
        et_lines(w, " *     $P_dispatch(&m, $1);", w->program->events[0]->spelling);
        return;
    }
    g_autoptr(GString) values = g_string_new(NULL);
    for (EtSymbol **parameter = (EtSymbol **)sender->parameters->pdata; *parameter; parameter++)
        g_string_append(values, (*parameter)->type->is_flag ? ", true" : ", 1");
    et_lines(w, " *     $1(&m$2);", sender->spelling, values->str);
}

static void print_example(EtWriter *w)
{
    const EtPlan *plan = w->program->plan;
    et_lines(w, " *     $T m;\n *     $P_init(&m, NULL);");
    if (plan->has_weights)
        et_lines(w, " *     $P_seed(&m, 42);");
    et_lines(w, " *     $P_start(&m);");
    if (plan->other_event > 0)
        print_event_example(w);
    for (EtFrame frame = 0; frame < ET_N_FRAMES; frame++)
        if (uses_frame(plan, frame))
            et_lines(w, " *     $P_$1(&m, 20000);    // each frame, with its microseconds",
                     et_frame_names[frame]);
    if (plan->n_timer_slots + plan->n_clock_slots > 0 && !uses_frame(plan, plan->clock))
        et_lines(w, " *     $P_wait(&m, 1000);    // as time passes, in microseconds");
    int leaf = plan->n_states - 1;
    while (plan->states[leaf].shape != ET_SHAPE_LEAF)
        leaf--;
    et_lines(w, " *     if ($P_is_in(&m, $1)) { ... }\n *", w->program->states[leaf]->spelling);
}

static void print_opening(EtWriter *w)
{
    EtCommentStyle paragraph = {"/* ", " * ", "", et_block_comment.escapes};
    const char *note = w->program->plan->states[0].record->note;
    et_comment_in(w, &paragraph, et_origin(w));
    et_lines(w, " *");
    paragraph.first = " * ";
    et_comment_in(w, &paragraph, note);
    if (note)
        et_lines(w, " *");
    print_example(w);
    et_comment_in(w, &paragraph,
                  et_form(w,
                          "Compile $S.c with your program$1. It needs no heap and no library$2. An "
                          "instance belongs to one thread.",
                          et_program_has_host(w->program)
                              ? ", and define the functions listed at the end of this file"
                              : "",
                          w->program->extras & ET_WITH_TRACE ? ", except to trace" : ""));
    et_lines(w, " */");
}

const char *et_c_posted_type(EtWriter *w)
{
    return w->program->plan->n_events > G_MAXUINT8 ? "uint32_t" : "uint8_t";
}

static void print_struct(EtWriter *w)
{
    et_lines(w, "\nstruct $T {\n    void *user; /* yours; the machine never touches it */");
    w->depth++;
    if (w->module->symbols[ET_ROLE_VARIABLE]->len > 0) {
        et_lines(w, "struct {");
        w->depth++;
        et_print_data(w, ET_ROLE_VARIABLE, "$1;", NULL, NULL);
        w->depth--;
        et_lines(w, "} vars; /* read and set these freely */");
    }
    et_lines(w, "\n/* The rest is private. */");
    et_print_data(w, ET_ROLE_FIELD, "$1;", "$1[$3];", "$1[$3];");
    if (w->program->extras & ET_WITH_POST)
        et_lines(w, "volatile uint8_t post_head, post_tail;\nvolatile $1 posted[$U_POST_SIZE + 1];",
                 et_c_posted_type(w));
    et_c_print_tracer(w, ";");
    w->depth--;
    et_lines(w, "};\n");
}

static void print_types(EtWriter *w)
{
    const EtProgram *program = w->program;
    et_print_enumerations(w, "typedef enum {", "$1", "} $T$1;\n");
    ET_EACH_SYMBOL (constant, w->module, ET_ROLE_USER_CONSTANT)
        et_print_datum(w, constant,
                       *et_expr(w, constant->value) == '-' ? "#define $4 ($2)" : "#define $4 $2");
    et_lines(w, "#define $U_SAVE_SIZE $1", et_text(w, "%d", program->save_size));
    if (program->extras & ET_WITH_POST)
        et_lines(w, "#define $U_POST_SIZE 16");
    et_lines(w, "\ntypedef struct $T $T;");
    if (program->style == ET_STYLE_FUNCTIONS)
        et_lines(w, "typedef $1 (*$THandler)($T *m, int event);",
                 program->plan->has_parallel ? "void" : "bool");
    print_struct(w);
}

static void print_functions(EtWriter *w)
{
    et_lines(w,
             "/* Sets an instance up, and runs no code. Call it first, also before restoring. */\n"
             "void $P_init($T *m, void *user);");
    et_print_prototypes(w, w->module, ET_ROLE_PUBLIC, ET_ROLE_PUBLIC, "$1;");
    et_print_gap(w);
    if (w->program->extras & ET_WITH_POST)
        et_lines(
            w,
            "/* One interrupt or other thread may post events; false if $U_POST_SIZE are waiting.\n"
            " * The machine's own thread dispatches them, in order, by draining. */\n"
            "bool $P_post($T *m, $TEvent event);\n"
            "void $P_drain($T *m);\n");
    if (w->program->extras & ET_WITH_TRACE) {
        et_comment(w, et_c_trace_comment);
        et_lines(w, "void $P_trace($T *m, FILE *file, const char *instance);\n");
    }
    if (et_program_has_host(w->program))
        et_lines(w, "/* You define these. */\n");
    et_print_prototypes(w, w->module, ET_ROLE_ACTION, ET_ROLE_HOOK, "$1;");
}

void et_c_print_header(EtWriter *w)
{
    print_opening(w);
    et_lines(w, "#ifndef $U_H\n#define $U_H\n\n#include <stdbool.h>");
    if (w->program->plan->automaton)
        et_lines(w, "#include <stddef.h>");
    et_lines(w, "#include <stdint.h>");
    if (w->program->extras & ET_WITH_TRACE)
        et_lines(w, "#include <stdio.h>");
    et_lines(w, "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    print_types(w);
    print_functions(w);
    et_lines(w, "\n#ifdef __cplusplus\n}\n#endif\n\n#endif");
    et_end_file(w, "$S.h");
}
