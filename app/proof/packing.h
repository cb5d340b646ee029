#pragma once

/* A situation as a key of a few words: just the parts of a simulator that matter, in as few bits as
 * they need. Two simulators with one key behave alike for ever. */

#include "proof/space.h"

typedef struct EtPacking EtPacking;

/* Sets `n_words` to the size of its keys. */
EtPacking *et_packing_new(const EtSpace *space, int *n_words);
void et_packing_free(EtPacking *packing);

/* Puts a simulator in a situation. */
void et_unpack(const EtPacking *packing, const guint64 *key, EtSim *sim);
/* Packs a simulator, and leaves it like `before`, whose key `key` holds on entry. Only what differs
 * between them costs anything. */
void et_repack(const EtPacking *packing, EtSim *sim, const EtSim *before, guint64 *key);
