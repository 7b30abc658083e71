/* The inside of a Runner, for the files that make one up: director.c starts and halts it,
 * runner_writes.c joins it to the writer, site.c and site_waiting.c to the tables; people.c hears
 * the players, and amend.c the organiser. */
#pragma once

#include "play/pairer.h"
#include "play/runner.h"
#include "play/scheduler.h"
#include "play/table/table_host.h"

typedef enum {
    SITE_EMPTY,
    SITE_OPENING, /* the game's row is being written */
    SITE_WAITING, /* for its people to be ready */
    SITE_PLAYING,
} SitePhase;

/* The main loop's end of one table. */
typedef struct {
    Runner *runner;
    int number;
    TableHost *station; /* opened when first needed */
    SitePhase phase;
    bool is_shown, is_dropped;
    int game_serial; /* tells this game from an earlier one whose write is answered late */
    Assignment assignment;
    LiveGame live;
    Alarm deadline;
    int waiter_count;
    Callback *waiters; /* for the game to begin, or for its result */
} TableProxy;

typedef struct {
    int count;
    RunnerListener *items;
} Listeners;

struct Runner {
    Threads *hall;
    Event *event;
    const Listeners *audience;
    Scheduler *scheduler;
    Pairer *pairer; /* while the pairing program runs */
    int site_count;
    TableProxy **sites;
    int remembered_count;
    int64_t *previous_games; /* by entry */
    bool is_served;          /* a later `serve` is to take it up */
    bool is_playing, is_closing, is_at_rest;
    bool has_noted_cores;
    bool is_attended; /* somebody has said `ready`, so the deadlines run */
    int writes;       /* that have not been answered */
    Error trouble;
    const Error *store_failure;
};

#define TELL_AUDIENCE(runner, event, ...)                                          \
    for (const RunnerListener *hearer = (runner)->audience->items;                 \
         hearer < (runner)->audience->items + (runner)->audience->count; hearer++) \
        if (hearer->event)                                                         \
    hearer->event(hearer->context, __VA_ARGS__)

/* The contest must be registered, and with the audience last until the hall is closed. */
Runner *runner_new(Threads *hall, Event *event, const Listeners *audience);
void runner_free(Runner *runner);
/* It is halted or finished, and nothing of it is under way or unwritten. */
bool runner_is_done(const Runner *runner);

/* As writer_send(); a failure also stops the contest. */
void runner_write(Runner *runner, WriteJob change);
/* Calls back once all that has been sent to the writer is durable. */
void runner_after_writes(Runner *runner, Callback callback);
/* Stores the state, then tells the audience and calls back. */
void runner_announce(Runner *runner, Callback callback);

/* The scheduler's two ports to the store. */
void runner_store_matches(void *context, const Match *matches, int count);
void runner_store_game(void *context, GameRecord *record);

void site_assign(Runner *runner, int table, const Assignment *assignment);
void site_drop(TableProxy *site);
/* Once its people are ready. */
void site_begin(TableProxy *site);
void site_report_unplayed(TableProxy *site, GameFate fate, GameRecord record);
void site_open_row(TableProxy *site);
void site_set_deadline(TableProxy *site);
/* The deadline's alarm: the game is lost for whoever is not ready. */
void site_forfeit_absent(void *context);
void site_show(TableProxy *site);
void site_add_waiter(TableProxy *site, Callback callback);
void site_close_station(TableProxy *site);

static inline void refuse(Callback callback, ErrorKind kind, const char *why) {
    Error error;
    error_set(&error, kind, "uncoded", ARG_TEXT("text", why));
    call_back(callback, &error);
}
