/* Taking authors' files in. Each part goes to the disk as it comes, and a file is acknowledged only
 * once it and its row are durable. It lives on the main loop, and does one thing at a time, so that
 * clearing never takes a file whose row is on its way. */
#pragma once

#include <event2/buffer.h>

#include "play/event_set.h"

enum { INTAKE_PART_MIB = 4 };

typedef struct Intake Intake;

/* Called exactly once. `version` is 0 while parts are missing. */
typedef void IntakeReply(void *context, int version, const Error *failure);

/* Some of an author's file, or the organiser's whole file for him. */
typedef struct {
    Runner *runner;
    const char *player;
    struct evbuffer *bytes; /* which are drained */
    int64_t offset, total;
    const char *path; /* in place of those three */
    bool is_first, is_preview;
    IntakeReply *reply;
    void *context;
} IntakeRequest;

Intake *intake_new(EventSet *set);
/* Once the set has closed. */
void intake_free(Intake *intake);

void intake_take(Intake *intake, const IntakeRequest *request);
/* Has clearing_run() take its turn, unless that is waiting already. */
void intake_clear(Intake *intake, int64_t room);
/* The last clearing had to leave something for later. */
bool intake_must_clear(const Intake *intake);
bool intake_is_idle(const Intake *intake);
