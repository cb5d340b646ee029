#pragma once

/* Turns time on the wall into the inputs that a game loop would send. */

#include "runs/session.h"

typedef struct {
    gint64 frame_length[ET_N_FRAMES];
    gint64 owed[ET_N_FRAMES]; /* time that has passed, and that no frame has carried yet */
} EtRealTime;

#define ET_REAL_TIME_DEFAULT ((EtRealTime){.frame_length = {16000, 20000}})

/* Whether this kind of frame does more to the machine than a wait would. */
bool et_real_time_needs_frame(const EtPlan *plan, EtFrame frame);

/* Sends the frames that fall due, or a wait to a machine that needs none. It ends early at a
 * breakpoint or a fault. */
EtStop et_real_time_advance(EtRealTime *real_time, EtSession *session, gint64 microseconds);
