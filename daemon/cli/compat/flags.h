/* The command line of c-gomoku-cli, as values. Its defaults are filled in, and -each is applied. */
#pragma once

#include "arbiter/game/clock.h"
#include "arbiter/game/rule.h"
#include "arbiter/notation/samples.h"
#include "arbiter/support/error.h"

/* As there, 0 or null stands for an option that is not given. */
typedef struct {
    const char *command, *name;
    TimeControl time;
    int64_t nodes, depth, threads, memory;
    Millis tolerance;
    char **options; /* each KEY=VALUE */
} CompatEngine;

typedef struct {
    int64_t moves, score;
} CompatAdjudication;

typedef struct {
    const char *path; /* null for no samples */
    SampleLayout layout;
    bool is_compressed;
    double share; /* of the positions */
} CompatSamples;

/* It borrows its texts from the words, but for the engines' options. */
typedef struct {
    int engine_count;
    CompatEngine *engines;
    int64_t concurrency, games, rounds, size, draw_after;
    int64_t rule_number;
    Rule rule;
    bool gauntlet, lose_only, repeat, transform, send_by_board, fatal_error, log, debug;
    const char *book;
    bool is_shuffled;
    int64_t seed;
    bool is_test;
    double elo0, elo1, alpha, beta;
    CompatAdjudication resign, draw;
    const char *pgn, *sgf, *messages;
    CompatSamples samples;
    const char *database; /* these two are gomokud's own */
    bool prints_ini;
} CompatFlags;

/* The words end with null. The flags are to be freed even after a failure. */
bool compat_flags_read(CompatFlags *flags, const char *const *words, Error *error);
void compat_flags_free(CompatFlags *flags);
