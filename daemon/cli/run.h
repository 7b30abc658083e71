/* `gomokud run` for a subcommand that has its own settings, and its own things to print. */
#pragma once

#include "tournament/event.h"

/* It takes the place of the progress and the report. An error of its own stops the run. */
typedef struct {
    void *context;
    /* The tournament is stored. The event lasts until end(). */
    bool (*begin)(void *context, const Event *event, Error *error);
    /* As in a RunnerListener. */
    void (*game_assigned)(void *context, int table, const GameRecord *record);
    bool (*game_finished)(void *context, const GameRecord *record, Error *error);
    /* Only after begin(), and also after a failure. */
    bool (*end)(void *context, Error *error);
    /* A signal has come before begin(), and the process is about to exit. */
    void (*abandon)(void *context);
} RunOutput;

/* Plays a tournament of engines, or the rest of it. Takes the config over. */
bool run_config(Config *config, const char *database, const RunOutput *output, Error *error);
