/* What a report says, gathered once, and the function of each format that renders it. */
#pragma once

#include <stdio.h>

#include "arbiter/rating/duel.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/qualifying.h"
#include "arbiter/tournament/standings.h"
#include "arbiter/tournament/teams/team.h"
#include "register/rating_changes.h"
#include "report/archive.h"

typedef struct TeamReport TeamReport;
typedef struct LadderHistory LadderHistory;
typedef struct TestDetails TestDetails;

/* Owns its standings, boards and teams, and borrows the rest. */
typedef struct {
    const StoredTournament *tournament;
    const Tournament *facts;
    const char *language;               /* of the formats for people */
    const Duel *duel;                   /* or null */
    const TestDetails *test;            /* or null, as report_of() leaves it */
    const Archive *archive;             /* for HTML alone */
    const RatingChange *rating_changes; /* by entry; or null, as report_of() leaves it */
    const LadderHistory *ladder;        /* null as report_of() leaves it */
    Standing *standings;                /* one for each entry, best first */
    Numbers boards;                     /* one for each match */
    TeamReport *teams;                  /* null unless it is a team event */
    ShortList ranking;                  /* the criteria in force */
    int64_t games;                      /* that count, in all matches */
    int64_t forfeits;                   /* a game that both forfeited counts twice */
    int repeated_games;                 /* left 0 by report_of() */
    Qualifying qualifying;              /* for its [finals], once it is over */
    int last_match; /* unless 0, the JSON of a ladder has only a few matches, which end there */
    int group;      /* whose rows alone a table shows, with their ranks there; 0 for all */
} Report;

typedef struct {
    const Standing *standing;
    double board_points;
    int outcomes[OUTCOME_LOST + 1]; /* of its ties, by Outcome */
} TieRecord;

/* Owns all that it points to, except what its `report` borrows from the players' one. */
struct TeamReport {
    Teams teams;
    Report report;      /* of the teams' own tournament */
    TieRecord *records; /* by team */
};

Report report_of(const StoredTournament *tournament, const Duel *duel, const char *language);
void report_free(Report *report);

/* Its standings make a table for each group from the first to the last, which are both 0 without
 * groups. A team event's groups are its teams'. */
int report_first_group(const Report *report);
int report_last_group(const Report *report);
/* It borrows all from the report, and is not to be freed. */
Report report_of_group(const Report *report, int group);
bool report_shows_row(const Report *report, const Standing *row);

/* The tournament whose entries are paired: the teams' own in a team event. */
const Tournament *report_field(const Report *report);
/* Null for a bye's second side, and for NO_SIDE. */
const char *report_player(const Report *report, const Match *match, int side);
bool report_ranks_by(const Report *report, Criterion criterion);
/* People have ratings of their own, beside which one event's Elo would mislead. */
bool report_shows_elo(const Report *report);
/* The entry from whose side the duel is told, or for side 1 the other. */
int report_duel_entry(const Report *report, int side);

void report_render_text(const Report *report, FILE *out);
void report_render_json(const Report *report, FILE *out);
void report_render_csv(const Report *report, FILE *out);
void report_render_html(const Report *report, FILE *out);
