#pragma once

#include "formats/common/format.h"

extern const EtFormat et_dot_format;

GBytes *et_dot_write(const EtDocument *document, EtDiagnostics *problems);

/* A graph as Graphviz read it. Labels are plain text, but a record's keeps its escapes. */
typedef struct {
    const char *name, *label, *shape, *style, *peripheries;
    int n_in, n_out;
    bool has_labelled_exit;
} EtDotNode;

typedef struct {
    int from, to;
    const char *label;
    bool is_html;
} EtDotEdge;

typedef struct {
    const char *name;
    const char *own_kind; /* of a graph that Étape wrote; else empty */
    bool is_directed, has_clusters, has_more_graphs;
    GArray *nodes, *edges;
    GPtrArray *texts; /* owns all the strings */
} EtDotGraph;

/* NULL with Graphviz's own message if it refuses the text. */
EtDotGraph *et_dot_parse(const char *text, EtDiagnostics *problems);
void et_dot_graph_free(EtDotGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtDotGraph, et_dot_graph_free)

/* Undoes a label's backslashes and entities. */
char *et_dot_unescape(const char *label);
