/* Plays a contest in a hall: it joins the scheduler's ports to real tables, to the people who sit
 * at them and to the writer, and tells a listener what has become durable. It lives on the hall's
 * main loop. */
#pragma once

#include "play/amendment.h"
#include "play/event.h"
#include "play/live.h"
#include "play/table/threads.h"
#include "player/request.h"

typedef struct Runner Runner;

typedef struct {
    void *context;
    /* It has appeared or changed. Games between engines are shown only if somebody listens. */
    void (*game_changed)(void *context, Runner *runner, const LiveGame *game);
    /* It has left its table without a result. */
    void (*game_gone)(void *context, Runner *runner, const LiveGame *game);
    /* It is durable, and counted in the contest's facts. */
    void (*game_finished)(void *context, Runner *runner, const GameRecord *record);
    /* Its state, entries or pairings have changed, or a result was amended; and that is durable. */
    void (*tournament_changed)(void *context, Runner *runner);
} RunnerListener;

/* No game starts after any of these. People's games that leave their tables are kept, with their
 * clocks; those between engines are played again. */
typedef enum {
    HALT_DRAIN, /* the games that have begun finish */
    HALT_PAUSE, /* those between engines finish */
    HALT_DROP,  /* none does */
} Halt;

const Event *runner_event(const Runner *runner);
TournamentState runner_state(const Runner *runner);
/* Why it has stopped of its own accord, as when no round can be paired; or null. */
const Error *runner_trouble(const Runner *runner);

/* Starts it, or goes on after a halt. */
void runner_play(Runner *runner, Callback callback);
/* The callback does not wait for the games under way. */
void runner_halt(Runner *runner, Halt how, Callback callback);
/* Afterwards the facts are read again, and games that are no longer wanted leave their tables. */
void runner_amend(Runner *runner, Amendment amendment, Callback callback);

/* Tables are numbered from 0. The game is null at an empty one, and lasts until the loop turns. */
int runner_table_count(const Runner *runner);
const LiveGame *runner_game_at(const Runner *runner, int table);
/* The game that a person is due in, or null. */
const LiveGame *runner_game_of(const Runner *runner, int entry);
/* The match that a person is due to play at a real board, or null. */
const Match *runner_paper_match_of(const Runner *runner, int entry);
/* The id of the last game that the entry finished under this director, or 0. */
int64_t runner_previous_game_of(const Runner *runner, int entry);

void runner_ready(Runner *runner, int entry, int64_t game, Callback callback);
/* If the action ends the game, the callback waits for the result and for the next game. */
void runner_act(Runner *runner, int entry, const PersonAction *action, Callback callback);
/* For the organiser: to a game that has begun. */
void runner_add_time(Runner *runner, int entry, Millis time, Callback callback);

/* Keeps a finished tournament in memory between the two. */
void runner_hold(Runner *runner);
void runner_release(Runner *runner);
/* As round_current() and format_is_finished(), but at once however many matches there are. */
int runner_round(const Runner *runner);
bool runner_is_finished(const Runner *runner);
/* Why an engine's games wait, as when its file is gone; or null. */
const Error *runner_engine_trouble(const Runner *runner, int entry);
