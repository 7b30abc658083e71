/* A table on another thread's loop, with real players and the real date. These calls only post
 * letters, and what the table has to say comes back as letters to the main loop. */
#pragma once

#include "play/assignment.h"
#include "play/threads.h"
#include "player/request.h"

/* A game under way. It owns its actions. */
typedef struct {
    char *actions;
    Seat black;
    bool is_over;
    Micros clock_started; /* as in LiveGame */
} Snapshot;

/* A person's action, there and back. */
typedef struct {
    Seat seat;
    PersonAction request;
    Callback callback;
    Error refusal; /* of kind ERROR_NONE if it was accepted */
    bool ended_game;
} Submission;

/* Each takes over what it is given, to free(). */
typedef struct {
    void *recipient;
    void (*report)(void *recipient, void *table_report);
    /* Of a game with people, one comes with every change, and is answered by table_host_stored().
     */
    void (*snapshot)(void *recipient, void *snapshot);
    void (*answer)(void *recipient, void *submission);
    bool shows_engines; /* snapshots of games between engines are wanted too, now and then */
} TableHostListener;

typedef struct TableHost TableHost;

TableHost *table_host_open(const Threads *hall, int table, const Config *config,
                           TableHostListener listener);
/* The station takes over the record's actions. */
void table_host_play(TableHost *station, const Assignment *assignment);
void table_host_act(TableHost *station, const Submission *submission);
void table_host_stored(TableHost *station);
void table_host_drop(TableHost *station);
/* Between games. It dismisses the engines that wait to be reused, and frees itself. */
void table_host_close(TableHost *station);
