#pragma once

/* Users' names as ASCII identifiers. */

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *name;
    const char *symbol; /* the user's own choice, or NULL */
} EtNaming;

/* Lower case words joined by "_": "OnGround" gives on_ground, and "待机" dai_ji. Never empty, but
 * it may start with a digit. */
char *et_snake_case(const char *name);
char *et_pascal_case(const char *snake);

/* A distinct identifier for each name. With `keep_case`, one that is an identifier already stays as
 * it is. Where names collide, the most exact keeps the plain identifier and the rest get a suffix
 * made from their own text, so the order of the names never matters. */
GStrv et_identifiers(const EtNaming *names, int count, bool keep_case);
