#pragma once

/* An editor with the pointer tools on it, and ways to work them as a user would. */

#include "editing/tools/tools.h"
#include "support/support.h"

typedef struct {
    EtEditor *editor;
    EtTools *tools;
    bool shift, control; /* the keys held */
    double zoom;
} Bench;

/* Takes the document. */
Bench *bench_new(EtDocument *document);
void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

const EtDocument *bench_document(Bench *bench);
EtScene *bench_scene(Bench *bench);
/* The state with this id, which must exist. */
EtHandle bench_state(Bench *bench, const char *id);
/* A transition by its position in the document. */
const EtTransition *bench_transition(Bench *bench, int position);
EtRect bench_box(Bench *bench, const char *id);
/* The middle of a state's name, and of its right edge. */
EtPoint bench_title(Bench *bench, const char *id);
EtPoint bench_edge(Bench *bench, const char *id);
/* The point at a fraction of the way along an arrow. */
EtPoint bench_along(Bench *bench, int position, double fraction);

EtRequest bench_click(Bench *bench, EtPoint at);
EtRequest bench_double_click(Bench *bench, EtPoint at);
/* Presses and moves, but does not release. */
void bench_hold(Bench *bench, EtPoint from, EtPoint to);
EtRequest bench_drag(Bench *bench, EtPoint from, EtPoint to);
/* Selects states by their ids, with spaces between. */
void bench_select(Bench *bench, const char *ids);
/* Quick entry, which must succeed. */
void bench_enter(Bench *bench, const char *lines);

/* The states with their nesting, then the transitions: `A{B C} D; A>B e; B>(pop)`. */
char *outline_of(const EtDocument *document);
#define assert_outline(document, expected)                                                         \
    G_STMT_START                                                                                   \
    {                                                                                              \
        g_autofree char *outline_ = outline_of(document);                                          \
        g_assert_cmpstr(outline_, ==, expected);                                                   \
    }                                                                                              \
    G_STMT_END
void assert_runs(const EtDocument *document);
/* Saving what is read from its file gives the same file. */
void assert_reopens(const EtDocument *document);
void assert_siblings_apart(Bench *bench);
