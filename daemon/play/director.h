/* Plays a contest in a hall: it joins the scheduler's ports to real tables and to the writer, and
 * tells a listener what has become durable. It lives on the hall's main loop. */
#pragma once

#include "play/contest.h"
#include "play/hall.h"

typedef struct {
    void *context;
    /* The game is durable, and counted in the contest's facts. */
    void (*game_finished)(void *context, const GameRecord *record);
    /* The last call. `failure` is null if the contest is finished, or was told to stop. */
    void (*ended)(void *context, const Error *failure);
} DirectorListener;

typedef struct Director Director;

/* The contest must be registered, and last until the hall is closed. */
Director *director_start(Hall *hall, Contest *contest, DirectorListener listener);
/* Starts no more games. Those under way finish, unless they are to be dropped. */
void director_stop(Director *director, bool drop_games);
/* After ended(). */
/* As scheduler_expect_shutdown(). */
void director_expect_shutdown(Director *director);
void director_free(Director *director);
