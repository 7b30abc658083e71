/* What a report says of a ladder: every version's rating, and how the ratings went over time. */
#pragma once

#include <jansson.h>

#include "arbiter/tournament/ladder/list.h"
#include "report/contents.h"
#include "report/formats/grid.h"

enum { LADDER_HISTORY_MOMENTS = 24 };

/* The list as it was after some of the matches. */
typedef struct {
    int64_t at; /* milliseconds since 1970, or 0 */
    LadderList list;
} LadderMoment;

/* Its moments are evenly many matches apart, and the last is the present. */
struct LadderHistory {
    int count;
    LadderMoment moments[LADDER_HISTORY_MOMENTS];
};

/* It leaves a zeroed history empty in another format. Without `past` it has only the present. */
bool ladder_history_load(Store *store, const StoredTournament *tournament, bool past,
                         LadderHistory *history, Error *error);
void ladder_history_free(LadderHistory *history);

/* Both add nothing in another format. */
void report_add_ladder(const Report *report, json_t *value);
Grid table_of_versions(const Report *report);
