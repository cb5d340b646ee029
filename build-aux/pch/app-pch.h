/* Precompiled for app/ and its tests: parsing these takes longer than compiling most files. */

#include <gio/gio.h>
#include <math.h>
#include <pango/pangocairo.h>
