/* What the HTML report takes from the games themselves, in one pass over them: each game packed
 * for page/archive.js, and the counts of results and forfeits. An Archive owns its memory. */
#pragma once

#include "arbiter/support/buffer.h"
#include "store/games/games.h"

/* How the colours of a Swap2 game were settled. page/archive.js has the same list. */
typedef enum {
    CHOICE_NONE,
    CHOICE_SECOND_BLACK,
    CHOICE_SECOND_WHITE,
    CHOICE_OPENER_BLACK, /* after the second player placed two more stones */
    CHOICE_OPENER_WHITE,
    CHOICE_ARBITER,
    CHOICES,
} Swap2Choice;

enum { RESULTS = RESULT_BOTH_LOSE + 1, REASONS = REASON_RECORDED + 1 };

typedef struct {
    Buffer packed; /* the members of a JSON object: each match's number, and its list of games */
    int results[RESULTS];
    int results_by_choice[CHOICES][RESULTS];
    int (*forfeits)[REASONS]; /* by the entry that lost */
    int64_t last_finished;    /* 0 where no game has a date */
} Archive;

bool archive_load(Store *store, const StoredTournament *tournament, Archive *archive, Error *error);
void archive_free(Archive *archive);
