#pragma once

/* Nested levels laid out together. Each level is packed from two orders of its states (a sequence
 * pair): one that comes before another in both is to its left, and one that does so only in the
 * first is above it. Any two orders give a packing, so a search is free to shuffle them. */

#include "diagram/layout/layout-private.h"
#include "diagram/route/lattice.h"

enum {
    ET_MOST_ROOMS = 100, /* on one floor */
    ET_MOST_LINKS = 400,
};

typedef struct EtFloor EtFloor;

typedef struct {
    EtBox *box;
    EtFloor *floor, *inside; /* the level that it is on, and its own, if that is laid out too */
    int size[2], at[2];      /* across and down; from the corner of its floor */
    int margin[ET_N_HEADINGS];
    int degree; /* how many links end at or in it */
} EtRoom;

/* An end of a link that is in none of the floor's rooms. */
enum {
    ET_END_OUTSIDE = -1,
    ET_END_BORDER = -2, /* on the parent */
};

/* All the arrows between two states, as one floor sees them. */
typedef struct {
    int room[2];            /* the source's and the target's */
    const EtRoom *state[2]; /* in that room or the room itself; NULL for the border */
    EtRect rect[2];         /* of the state, from its room's corner, or the floor's if outside */
    int count;
    int labelled;             /* the end whose margin holds the labels, or -1 */
    int depth[2], breadth[2]; /* what they need along and across level arrows, and upright ones */
    bool forward;             /* it leads away from the initial state */
    bool both_ways;
    bool trunk;     /* its target has so many arrows that they will join */
    EtHeading side; /* where it leaves by, if it does not join two rooms */
} EtLink;

struct EtFloor {
    const EtBox *parent;
    EtRoom *owner; /* the room that it is inside, or NULL */
    EtRoom *rooms;
    int n;
    GArray *links;               /* of EtLink */
    int *order[2];               /* of rooms */
    int size[2];                 /* of all its rooms with their margins */
    int surveyed[2];             /* its size when the links were last measured */
    int spread;                  /* more margin, for the caller to set */
    bool settled;                /* a search only adjusts its orders */
    EtFloor *model, *next_alike; /* floors that are alike share the orders of the first */
};

typedef struct {
    GPtrArray *floors; /* outer ones first */
    EtRoom **rooms;    /* by handle */
    int n_rooms;
    double steps; /* that the search took */
} EtFloorplan;

/* Of some of a parent's children, and of the insides of those that are `absorbed`, by handle. */
EtFloorplan *et_floorplan_new(EtGraph *graph, EtInts members, const bool *absorbed);
void et_floorplan_free(EtFloorplan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EtFloorplan, et_floorplan_free)
/* Takes about `effort` basic steps, and leaves every floor packed. */
void et_floorplan_search(EtFloorplan *plan, guint32 seed, double effort);

/* packing.c */
/* Measures the links against where everything else now is. */
void et_floor_survey(EtFloor *floor);
/* Sets the margins, positions and size from the orders, and the size of the owner. */
void et_floor_pack(EtFloor *floor);
/* From the corner of a floor's owner to its own. */
EtPoint et_floor_inset(const EtFloor *floor);
/* How hard its arrows would be to read, in units of length. It may stop counting at `limit`. */
double et_floor_tangle(const EtFloor *floor, double limit);
/* Likewise, how far it is from flowing right and down from its initial state. */
double et_floor_backflow(const EtFloor *floor);
