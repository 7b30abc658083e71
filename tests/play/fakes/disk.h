/* A stand-in for the writer. It commits in order and in groups, takes its time, answers later
 * still, and after one failure fails for good. */
#pragma once

#include "play/scheduler.h"
#include "stored_games.h"
#include "world.h"

typedef struct Batch Batch;

typedef struct {
    World *world;
    StoredGames *durable;
    Event *event;
    Scheduler *scheduler;
    int failure_rate;
    bool has_failed;
    int games_sent, games_answered;
    int games_announced; /* those that the scheduler was told are durable */
    Batch *batch;
    Micros channel;
} Disk;

/* Both take over what they are given. */
void disk_store_matches(Disk *disk, Tournament paired);
void disk_store_game(Disk *disk, GameRecord *record);
