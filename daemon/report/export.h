/* A tournament's games, in each format that `export` offers. */
#pragma once

#include <stdio.h>

#include "store/tournaments.h"

typedef enum { EXPORT_JSONL } ExportFormat;
extern const char *const export_format_names[];

/* Reads one snapshot of the database, and holds one game in memory at a time. */
bool export_write(Store *store, TournamentId id, ExportFormat format, FILE *out, Error *error);
