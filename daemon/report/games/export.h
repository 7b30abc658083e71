/* A tournament's games, in each format that `export` offers. Both functions read one snapshot of
 * the database, and hold one game in memory at a time. */
#pragma once

#include <stdio.h>

#include "store/tournaments.h"

typedef enum {
    EXPORT_JSONL,
    EXPORT_SGF,
    EXPORT_PGN,
    EXPORT_PSQ,
    EXPORT_TRF,
    EXPORT_SAMPLES_CSV, /* these three in the order of SampleLayout */
    EXPORT_SAMPLES_BIN,
    EXPORT_SAMPLES_BINPACK,
} ExportFormat;
extern const char *const export_format_names[];
bool export_is_of_samples(ExportFormat format);

typedef struct {
    ExportFormat format;
    bool flips;      /* the rows of SGF and .psq count from the other side */
    bool has_births; /* a TRF for a federation does; one that is published must not */
    bool is_lz4;     /* samples are compressed */
} ExportStyle;

/* A .psq holds one game, so that format is refused for a tournament of more. */
bool export_write(Store *store, TournamentId id, ExportStyle style, FILE *out, Error *error);

/* `name` is made of numbers and the extension alone. */
typedef bool ExportSink(void *context, const char *name, const char *text, Error *error);
/* Hands over a .psq file for each game. */
bool export_psq_files(Store *store, TournamentId id, bool flips, ExportSink *sink, void *context,
                      Error *error);
