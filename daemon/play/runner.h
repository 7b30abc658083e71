/* Plays one tournament: it joins a scheduler to the tables, the engines and the writer, makes the
 * organiser's edits one at a time, and tells its listeners what has become durable. It lives on the
 * main loop. Each callback comes once all that follows from the request is durable. */
#pragma once

#include "play/table_pool.h"

typedef struct Runner Runner;

/* Any of its functions may be null. */
typedef struct {
    void *context;
    /* It has appeared or changed. Games between engines are shown only if somebody listens. */
    void (*game_changed)(void *context, Runner *runner, const LiveGame *game);
    /* It has left its table without a result. */
    void (*game_gone)(void *context, Runner *runner, const LiveGame *game);
    /* It is durable, and counted in the event's facts. */
    void (*game_finished)(void *context, Runner *runner, const GameRecord *record);
    /* Its state, entries or pairings have changed, or a result was edited; and that is durable. */
    void (*tournament_changed)(void *context, Runner *runner);
    /* It is given to that table, from 0. One that is dropped may be given again. */
    void (*game_assigned)(void *context, int table, const GameRecord *record);
} RunnerListener;

/* What all the runners of a daemon share. It must outlast them. */
typedef struct {
    Ports ports;
    const char *database; /* its path */
    bool is_serving;      /* a later `serve` is to go on, and a lost engine may yet come back */
    int listener_count;
    RunnerListener *listeners;
    void *owner;
    /* Nothing of it is under way or held. It may be freed on a later turn of the loop. */
    void (*idle)(void *owner, Runner *runner);
    void (*store_failed)(void *owner, const Error *failure);
    /* Has the finals that a runner's tournament made follow it. It may be null. */
    void (*follow_finals)(void *owner, TournamentId finals, Callback callback);
} RunnerContext;

/* No game starts after any of these. People's games that leave their tables are kept, with their
 * clocks; those between engines are played again. */
typedef enum {
    HALT_DRAIN, /* the games that have begun finish */
    HALT_PAUSE, /* those between engines finish */
    HALT_DROP,  /* none does */
} Halt;

/* Takes the event over. It is halted, unless `serve` has played it to its end: then it goes on as
 * soon as an edit gives it a game. */
Runner *runner_new(const RunnerContext *context, Event *event);
/* Spares it reading the book that the config has, and trying the engines of the preflight, whose
 * findings must be stored. That may be null. */
void runner_take_preparation(Runner *runner, const Config *config, Preflight *preflight);
/* Only while it is idle. */
void runner_free(Runner *runner);
/* It is halted or finished, and nothing of it is under way or unwritten. */
bool runner_is_idle(const Runner *runner);
/* Keeps a finished tournament in memory between the two. */
void runner_hold(Runner *runner);
void runner_release(Runner *runner);
bool runner_is_held(const Runner *runner);

const Event *runner_event(const Runner *runner);
TournamentState runner_state(const Runner *runner);
/* As its last edit, or its end, has left them. */
Finals runner_finals(const Runner *runner);
/* Its rows are gone, and it only waits for those who hold it. */
bool runner_is_deleted(const Runner *runner);
/* Why it has stopped of its own accord, as when no round can be paired; or null. */
const Error *runner_trouble(const Runner *runner);
/* Why an engine's games wait, as when its file is gone; or null. */
const Error *runner_engine_trouble(const Runner *runner, int entry);
/* Adds what its organiser should know of how it plays, such as that an engine's games wait. */
void runner_add_notes(const Runner *runner, Sentences *notes);

/* Starts it, or goes on after a halt. It fails if play cannot go on. */
void runner_play(Runner *runner, Callback callback);
/* The same for a daemon that has others to start: the callback waits for no engine and no outside
 * program, and does not hear of their failure. */
void runner_start(Runner *runner, Callback callback);
/* The callback waits for the clocks of people's games that leave, and for no game to finish. */
void runner_halt(Runner *runner, Halt how, Callback callback);
/* Halts it for good, in such a way that the next `serve` goes on if it was playing. */
void runner_close(Runner *runner, Halt how);
/* The signal that stops the daemon may have reached the engines too: no forfeit counts any more. */
void runner_expect_shutdown(Runner *runner);
/* Brings the stored state up to date, and tells the listeners. */
void runner_announce(Runner *runner, Callback callback);
/* The edits, all that they point to and the zeroed outcome must last until the callback. Games that
 * are no longer wanted leave their tables. */
void runner_edit(Runner *runner, const Edits *edits, EditOutcome *outcome, Callback callback);

/* Freezes a ladder once its deadline has passed and all that came in time is built, or thaws one
 * whose deadline was put off. It does so itself while it plays, but one that rests must be asked
 * from time to time. */
void runner_check_deadline(Runner *runner);

/* Tables are numbered from 0. The game is null at an empty one, and lasts until the loop turns. */
int runner_table_count(const Runner *runner);
const LiveGame *runner_game_at(const Runner *runner, int table);
/* The game that a person is due in, or null. */
const LiveGame *runner_game_of(const Runner *runner, int entry);
/* The match that a person is due to play at a real board, or null. */
const Match *runner_paper_match_of(const Runner *runner, int entry);
/* The id of the last game that the entry finished under this runner, or 0. */
int64_t runner_previous_game_of(const Runner *runner, int entry);

void runner_ready(Runner *runner, int entry, int64_t game, Callback callback);
/* If the action ends the game, the callback waits for the result and for the next game. */
void runner_act(Runner *runner, int entry, const PersonAction *action, Callback callback);
