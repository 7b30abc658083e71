/* A table on another thread's loop, with real players and the real date. These calls only post
 * letters, and what the table has to say comes back as letters to the main loop. */
#pragma once

#include "play/assignment.h"
#include "play/hall.h"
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
    Verdict verdict;
    const char *why;
    bool ended_game;
} Submission;

/* Each takes over what it is given, to free(). */
typedef struct {
    void *recipient;
    void (*report)(void *recipient, void *table_report);
    /* Of a game with people, one comes with every change, and is answered by station_stored(). */
    void (*snapshot)(void *recipient, void *snapshot);
    void (*answer)(void *recipient, void *submission);
    bool shows_engines; /* snapshots of games between engines are wanted too, now and then */
} StationListener;

typedef struct Station Station;

Station *station_open(const Hall *hall, int table, const Config *config, StationListener listener);
/* The station takes over the record's actions. */
void station_play(Station *station, const Assignment *assignment);
void station_act(Station *station, const Submission *submission);
void station_stored(Station *station);
void station_drop(Station *station);
/* Between games. It dismisses the engines that wait to be reused, and frees itself. */
void station_close(Station *station);
