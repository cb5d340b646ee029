#pragma once

#include "diagram/route/route.h"
#include "diagram/scene/scene.h"

struct EtScene {
    EtDocument *document;
    EtGraph *graph;
    const EtTraits *traits;
    EtHandle opened;
    bool shows_notes;
};

/* Works out from the document what is inside what, what is hidden, and what each arrow joins. */
void et_structure_build(EtScene *scene);
/* These set the text, and the room that it needs. */
void et_box_measure(EtScene *scene, EtBox *box);
void et_arrow_measure(gpointer scene, EtArrow *arrow);

/* opened.c */
/* The states outside a parent that a transition joins to it or to its inside. Free the list. */
EtInts et_outside_states(const EtDocument *document, EtHandle opened);
void et_tag_measure(EtScene *scene, EtBox *box);
/* Puts the opened parent where it is in the whole diagram. */
void et_frame_read(EtScene *scene);
/* Places the tags around it, once it is laid out. True if that has to be done again. */
bool et_tags_place(EtScene *scene);

/* As a file should hold it. */
EtPoint et_tidy_point(EtPoint point);

/* The box of a state or note that is drawn; else NULL. */
const EtBox *et_scene_drawn_box(const EtScene *scene, EtHandle handle);
/* The arrow of a transition that is drawn, routed and labelled; else NULL. */
EtArrow *et_scene_arrow(EtScene *scene, EtHandle transition);
