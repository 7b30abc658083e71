/* The inside of a Director, for the files that make one up: director.c starts and halts it,
 * director_writes.c joins it to the writer, site.c and site_waiting.c to the tables; people.c hears
 * the players, and amend.c the organiser. */
#pragma once

#include "play/director.h"
#include "play/pairer.h"
#include "play/scheduler.h"
#include "play/station.h"

typedef enum {
    SITE_EMPTY,
    SITE_OPENING, /* the game's row is being written */
    SITE_WAITING, /* for its people to be ready */
    SITE_PLAYING,
} SitePhase;

/* The main loop's end of one table. */
typedef struct {
    Director *director;
    int number;
    Station *station; /* opened when first needed */
    SitePhase phase;
    bool is_shown, is_dropped;
    int game_serial; /* tells this game from an earlier one whose write is answered late */
    Assignment assignment;
    LiveGame live;
    Alarm deadline;
    int waiter_count;
    Callback *waiters; /* for the game to begin, or for its result */
} Site;

typedef struct {
    int count;
    DirectorListener *items;
} Audience;

struct Director {
    Hall *hall;
    Contest *contest;
    const Audience *audience;
    Scheduler *scheduler;
    Pairer *pairer; /* while the pairing program runs */
    int site_count;
    Site **sites;
    int remembered_count;
    int64_t *previous_games; /* by entry */
    bool is_served;          /* a later `serve` is to take it up */
    bool is_playing, is_closing, is_at_rest;
    bool is_attended; /* somebody has said `ready`, so the deadlines run */
    int writes;       /* that have not been answered */
    Error trouble;
    const Error *store_failure;
};

#define TELL_AUDIENCE(director, event, ...)                                            \
    for (const DirectorListener *hearer = (director)->audience->items;                 \
         hearer < (director)->audience->items + (director)->audience->count; hearer++) \
        if (hearer->event)                                                             \
    hearer->event(hearer->context, __VA_ARGS__)

/* The contest must be registered, and with the audience last until the hall is closed. */
Director *director_new(Hall *hall, Contest *contest, const Audience *audience);
void director_free(Director *director);
/* It is halted or finished, and nothing of it is under way or unwritten. */
bool director_is_done(const Director *director);

/* As writer_send(); a failure also stops the contest. */
void director_write(Director *director, Change change);
/* Calls back once all that has been sent to the writer is durable. */
void director_after_writes(Director *director, Callback callback);
/* Stores the state, then tells the audience and calls back. */
void director_announce(Director *director, Callback callback);

/* The scheduler's two ports to the store. */
void director_store_matches(void *context, const Match *matches, int count);
void director_store_game(void *context, GameRecord *record);

void site_assign(Director *director, int table, const Assignment *assignment);
void site_drop(Site *site);
/* Once its people are ready. */
void site_begin(Site *site);
void site_report_unplayed(Site *site, GameFate fate, GameRecord record);
void site_open_row(Site *site);
void site_set_deadline(Site *site);
/* The deadline's alarm: the game is lost for whoever is not ready. */
void site_forfeit_absent(void *context);
void site_show(Site *site);
void site_add_waiter(Site *site, Callback callback);
void site_close_station(Site *site);
