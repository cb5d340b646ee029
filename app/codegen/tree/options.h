#pragma once

/* What the user chooses about generated code. */

typedef enum {
    ET_WITH_NAMES = 1 << 0,   /* state and event names as strings */
    ET_WITH_HOOK = 1 << 1,    /* a call to the host on each exit, entry and resume */
    ET_WITH_POST = 1 << 2,    /* events posted from an interrupt */
    ET_WITH_STARTER = 1 << 3, /* a file of empty host functions, for the user to fill in */
    ET_WITH_TRACE = 1 << 4,   /* writing the JSON trace to a file */
} EtExtras;

/* Options that take a value. */
typedef enum {
    ET_SETTING_BASE_CLASS,
    ET_SETTING_BASE_HEADER,
    ET_SETTING_EVERY,
    ET_N_SETTINGS,
} EtSetting;

typedef struct EtTarget EtTarget;

typedef struct {
    const EtTarget *target;
    const char *style; /* NULL for the default */
    EtExtras extras;
    const char *settings[ET_N_SETTINGS]; /* NULL where not given */
} EtCodeOptions;
