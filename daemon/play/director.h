/* Plays a contest in a hall: it joins the scheduler's ports to real tables, to the people who sit
 * at them and to the writer, and tells a listener what has become durable. It lives on the hall's
 * main loop. */
#pragma once

#include "play/amendment.h"
#include "play/contest.h"
#include "play/hall.h"
#include "play/live.h"
#include "player/request.h"

typedef struct Director Director;

typedef struct {
    void *context;
    /* It has appeared or changed. Games between engines are shown only if somebody listens. */
    void (*game_changed)(void *context, Director *director, const LiveGame *game);
    /* It has left its table without a result. */
    void (*game_gone)(void *context, Director *director, const LiveGame *game);
    /* It is durable, and counted in the contest's facts. */
    void (*game_finished)(void *context, Director *director, const GameRecord *record);
    /* Its state, entries or pairings have changed, or a result was amended; and that is durable. */
    void (*tournament_changed)(void *context, Director *director);
} DirectorListener;

/* No game starts after any of these. People's games that leave their tables are kept, with their
 * clocks; those between engines are played again. */
typedef enum {
    HALT_DRAIN, /* the games that have begun finish */
    HALT_PAUSE, /* those between engines finish */
    HALT_DROP,  /* none does */
} Halt;

const Contest *director_contest(const Director *director);
TournamentState director_state(const Director *director);
/* Why it has stopped of its own accord, as when no round can be paired; or null. */
const Error *director_trouble(const Director *director);

/* Starts it, or goes on after a halt. */
void director_play(Director *director, Callback callback);
/* The callback does not wait for the games under way. */
void director_halt(Director *director, Halt how, Callback callback);
/* Afterwards the facts are read again, and games that are no longer wanted leave their tables. */
void director_amend(Director *director, Amendment amendment, Callback callback);

/* Tables are numbered from 0. The game is null at an empty one, and lasts until the loop turns. */
int director_table_count(const Director *director);
const LiveGame *director_game_at(const Director *director, int table);
/* The game that a person is due in, or null. */
const LiveGame *director_game_of(const Director *director, int entry);
/* The match that a person is due to play at a real board, or null. */
const Match *director_paper_match_of(const Director *director, int entry);
/* The id of the last game that the entry finished under this director, or 0. */
int64_t director_previous_game_of(const Director *director, int entry);

void director_ready(Director *director, int entry, int64_t game, Callback callback);
/* If the action ends the game, the callback waits for the result and for the next game. */
void director_act(Director *director, int entry, const PersonAction *action, Callback callback);
/* For the organiser: to a game that has begun. */
void director_add_time(Director *director, int entry, Millis time, Callback callback);
