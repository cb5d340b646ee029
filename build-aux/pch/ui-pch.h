/* Precompiled for ui/ and its tests. */

#include <adwaita.h>
