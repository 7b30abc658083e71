/* What the cells of a sheet of results say, in English or Vietnamese. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/match.h"

enum { RESULTS_MAX_MATCH_GAMES = 1000 };

typedef enum {
    HEADING_EVENT,
    HEADING_DATE,
    HEADING_ROUND,
    HEADING_RULE,
    HEADING_FIRST, /* Black, or the player from whose side the result is told */
    HEADING_SECOND,
    HEADING_RESULT,
    HEADING_WINNER, /* the result, where no other column gives it */
    HEADING_FIRST_SCORE,
    HEADING_SECOND_SCORE,
    HEADING_WINS,
    HEADING_DRAWS,
    HEADING_LOSSES,
    HEADING_COLOUR, /* the first player's */
    HEADING_FIRST_CLUB,
    HEADING_SECOND_CLUB,
    HEADING_FIRST_RATING,
    HEADING_SECOND_RATING,
    HEADING_CLUB, /* these two do not say whose */
    HEADING_RATING,
    HEADINGS, /* also a column of no interest */
} Heading;

Heading cells_heading(const char *cell);
/* The number in "3", "R3" or "Vòng 3"; 0 for a label such as "F1". */
int cells_round(const char *cell);
/* It stands where an opponent's name would. */
bool cells_is_bye(const char *cell);
bool cells_is_white(const char *cell);

/* These three give the match its score and ending. A result may be the winner's name. */
bool cells_read_result(const char *cell, const char *const names[SIDES], Match *match,
                       Error *error);
bool cells_read_scores(const char *first, const char *second, Match *match, Error *error);
bool cells_read_counts(const char *wins, const char *draws, const char *losses, Match *match,
                       Error *error);
