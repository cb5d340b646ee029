#pragma once

/* Finding room on screen for something that floats over the diagram. */

#include "diagram/scene/scene.h"
#include "editing/tools/viewport.h"

/* The place in view nearest to `wanted` that covers no state, no note and not `taken`, which may be
 * empty; failing that, the one that covers least. Inside a parent only its text counts. All are in
 * pixels. */
EtRect et_clear_spot(EtScene *scene, const EtViewport *view, EtRect wanted, EtRect taken);
