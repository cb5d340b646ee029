#pragma once

/* Right-angled arrows run along the lines of the grid. A lattice is the part of it around one
 * arrow, with what it costs to pass each point, and whether the arrow's label could be there. */

#include "diagram/route/router.h"

/* Tolls, on a scale where a unit of length costs 1. */
enum {
    ET_TOLL_TURN = 60,
    ET_TOLL_CROSSING = 320,
    ET_TOLL_FAULT = 1500,
};

/* Clockwise, so that the lowest bit tells the axis. */
typedef enum {
    ET_EAST,
    ET_SOUTH,
    ET_WEST,
    ET_NORTH,
    ET_N_HEADINGS,
} EtHeading;

extern const EtPoint et_headings[ET_N_HEADINGS];

static inline EtHeading et_opposite(EtHeading heading)
{
    return heading ^ 2;
}

EtHeading et_heading(EtPoint from, EtPoint to);

typedef struct {
    int left, top, width, height; /* in steps of the grid */
    int *toll[2];                 /* by point, for moving level and upright */
    guint8 *no_label;             /* by point: the label cannot have its centre here */
    EtPoint label;                /* its size */
} EtLattice;

/* Everything near is entered, but for the lines of other arrows. */
void et_lattice_init(EtLattice *lattice, EtRect area, const EtObstacles *near, const EtText *label);
void et_lattice_clear(EtLattice *lattice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(EtLattice, et_lattice_clear)
void et_lattice_add_line(EtLattice *lattice, EtPolyline line);
void et_lattice_add_text(EtLattice *lattice, EtRect rect);
/* These keep the label off a rectangle, and a margin away from one's border. */
void et_lattice_bar_label(EtLattice *lattice, EtRect rect);
void et_lattice_bar_border(EtLattice *lattice, EtRect rect, double margin);

/* The nearest point, or -1 if that is off the lattice. */
int et_lattice_index(const EtLattice *lattice, EtPoint point);
EtPoint et_lattice_point(const EtLattice *lattice, int index);
/* Whether the label has a place on a line that passes this point. */
bool et_lattice_takes_label(const EtLattice *lattice, int index, EtHeading heading);

/* A place to start or to finish. */
typedef struct {
    int index;
    EtHeading heading; /* on leaving the point */
    int toll;
    EtPoint foot;          /* where the line really starts or ends, or turns into `trunk` */
    const EtStroke *trunk; /* an arrow that it joins, or NULL */
    int trunk_rest;        /* the first of that one's points that they share */
} EtGate;

typedef struct {
    GArray *starts, *finishes; /* of EtGate */
    EtRect goal;               /* no finish is nearer than its border */
    bool from_inside;          /* of the goal */
    bool labelled;
    int eagerness; /* percent: above 100, the search gives up the best way for a quick one */
} EtErrand;

/* Fills the empty array with the corners and ends of the cheapest way, if there is one. Gives
 * the number of steps that the search took. */
int et_lattice_search(const EtLattice *lattice, const EtErrand *errand, GArray *points);

/* ports.c: appends an EtGate for each line of the grid that meets the outline, heading away from
 * it: outward, or else inward. Those whose lines pass near `liked` have the lowest toll. */
void et_add_ports(GArray *gates, EtOutline outline, bool outward, EtPoint liked);
