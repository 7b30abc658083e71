/* Who plays whom. Each format is a row of one table, and a file. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

/* What other code may know of a format, in place of asking which one it is. */
typedef struct {
    bool is_imported;        /* its games were played elsewhere, and it has no schedule */
    bool is_one_match;       /* between exactly two players */
    bool depends_on_results; /* each round is paired from those before it, once they are over */
    bool has_bracket;        /* whoever loses is out */
    bool has_challenger;     /* the first entry meets all the others, who do not meet */
    bool counts_rounds;      /* it has `rounds` rounds, which a player may sit out or join late */
    bool takes_late_entries; /* while it has anything left to pair */
    bool is_ladder; /* each free table is given a match between versions; see ladder/ladder.h */
} FormatTraits;

const FormatTraits *format_traits(Format format);

/* Appends the matches that the results so far allow to be paired; often there are none. */
bool format_pair(Tournament *tournament, Error *error);
/* Nothing more will be paired, whatever the results. */
bool format_is_all_paired(const Tournament *tournament);
/* Whether format_pair() would add anything now. */
bool format_is_due(const Tournament *tournament);
/* Every match is over, and no more will be paired. */
bool format_is_finished(const Tournament *tournament);
/* Refuses a field whose schedule has more matches than anybody could play. */
bool format_check_size(const TournamentRules *rules, int players, Error *error);
/* The criteria in force: `rank_by`, or else the format's own. In a team event those rank the teams,
 * and these are the players'. */
ShortList format_ranking(const TournamentRules *rules);
/* It cannot begin yet, as when too few have signed up. */
bool format_lacks_entries(const Tournament *tournament);
