/* A table on another thread's loop, with real players and the real date. It leases that thread, and
 * its cores, from the daemon. These calls are made on the main loop and only post messages; what
 * the table has to say comes back there. */
#pragma once

#include "base/callback.h"
#include "play/table/assignment.h"
#include "play/table/threads.h"
#include "player/person.h"

/* A game under way. It owns its actions. */
typedef struct {
    char *actions;
    Seat black;
    bool is_over;
    Micros clock_started; /* as in LiveGame */
} GameSnapshot;

/* A person's action, there and back. */
typedef struct {
    Seat seat;
    PersonAction action;
    Callback callback;
    Error refusal; /* of kind ERROR_NONE if it was accepted */
    bool ended_game;
} SentAction;

/* Each takes over what it is given, to free(). */
typedef struct {
    void *recipient;
    void (*report)(void *recipient, void *table_report);
    /* With people, one comes with every change, and is answered by table_host_stored(). */
    void (*snapshot)(void *recipient, void *snapshot);
    void (*answer)(void *recipient, void *sent);
    bool shows_engines; /* snapshots of games between engines are wanted too, now and then */
    /* A stall was forgiven, so the running clock counts as started later. May be null. */
    void (*clock_corrected)(void *recipient, Micros clock_started);
} TableHostListener;

typedef struct TableHost TableHost;

/* `number` is only for its reports. A table `for_engines` is pinned if the config says so. */
TableHost *table_host_open(Threads *threads, int number, const Config *config, bool for_engines,
                           TableHostListener listener);
/* It copies the assignment. The last game must have been reported. */
void table_host_play(TableHost *host, const Assignment *assignment);
/* Whether the game under way is pinned to cores that it does not have to itself, since the daemon
 * has too few. `note` then says so. */
bool table_host_shares_cores(const TableHost *host, Sentence *note);
void table_host_act(TableHost *host, const SentAction *sent);
void table_host_stored(TableHost *host);
void table_host_drop(TableHost *host);
/* Between games. It dismisses the engines that wait, returns its leases, and frees itself. */
void table_host_close(TableHost *host);
