#pragma once

/* What the files of the GDScript target share. */

#include "codegen/print/writer.h"
#include "codegen/targets/target.h"

/* syntax.c */
extern const EtSyntax et_gd_syntax;

/* node.c: what makes the machine a node of Godot's */
/* The properties that name an event's input actions. */
typedef struct {
    const char *event, *properties[2]; /* for a press, and a release */
} EtInputAction;

GArray *et_gd_input_actions(EtWriter *w);
/* Before anything is printed. */
void et_gd_adapt_functions(EtWriter *w);
void et_gd_print_signal(EtWriter *w);
void et_gd_print_exports(EtWriter *w, const GArray *inputs);
void et_gd_print_node_fields(EtWriter *w);
void et_gd_print_callbacks(EtWriter *w, const GArray *inputs);
void et_gd_print_frames_in_seconds(EtWriter *w);
void et_gd_print_node_support(EtWriter *w, const GArray *inputs);

/* tracing.c */
extern const EtPrimitive et_gd_trace_primitives[];
extern const char et_gd_trace_fields[], et_gd_open_trace[], et_gd_close_trace[];

/* scene.c: the nodes style. The first two are parts of the machine's script. */
void et_gd_print_scene_constants(EtWriter *w);
void et_gd_print_node_finding(EtWriter *w);
void et_gd_print_scene(EtWriter *w, const char *state_class);

/* verifying.c */
extern const EtPrimitive et_gd_driver_primitives[];
void et_gd_print_driver(EtWriter *w);
bool et_gd_run(const char *const *folders, EtDiagnostics *problems);
