/* A simulated machine: its dice, its clock, and one event loop that stalls now and then. */
#pragma once

#include "arbiter/support/random.h"
#include "base/mailbox.h"
#include "base/timeline.h"

typedef struct {
    Micros due;
    Message message;
} TimedMessage;

/* Time as the loop lived it, reckoned without the Timeline's help. */
typedef struct {
    Micros awake;
    int stalls;
} Span;

enum { WORLD_MAX_EVENTS = 1024 };

typedef struct {
    Random dice;
    int stall_rate;
    Micros now;    /* as players and the disk feel it */
    Micros frozen; /* more real time, in which they stood still too */
    Span lived;
    Timeline timeline;
    bool is_beating;
    Micros next_beat;
    int event_count;
    TimedMessage events[WORLD_MAX_EVENTS]; /* the soonest first */
} World;

void world_init(World *world, uint64_t seed);
/* Rates are in thousandths. */
bool world_chance(World *world, int rate);
int world_between(World *world, int least, int most);
/* Half of all worlds are spared each trouble, so that none hides another. */
int world_rate(World *world, int most);
Span world_since(const World *world, Span start);

void world_after(World *world, Micros delay, Message message);
/* As between threads: a little later, and after all that went through the same channel. */
void world_post(World *world, Micros *channel, Message message);
void world_cancel(World *world, const void *recipient);
/* Runs one event or heartbeat. False if nothing is left to happen. */
bool world_step(World *world);
