/* Who plays for a team in a round, by board. */
#pragma once

#include "arbiter/tournament/teams/tie.h"

typedef struct {
    /* An empty board has an entry too, who is not playing, and in whose name it is defaulted. */
    int entries[MAX_BOARDS];
    bool is_empty[MAX_BOARDS];
} Lineup;

/* The board that the organiser has given him in that round, from 1; or 0. */
int lineup_board(const Entry *entry, int round);
void lineup_set_board(Entry *entry, int round, int board);

/* The organiser's, in which a reserve stands in for whoever cannot play; or else the first who can,
 * in their order. The team has at least as many members as boards. */
Lineup lineup_of(const Tournament *tournament, const Numbers *members, int round);
/* Gives a match of a tie its players from the line-ups of the tie's two sides, and the ending that
 * an empty board has. It stays on paper only between people. */
void lineup_seat(const Tournament *tournament, const Lineup lineups[SIDES], bool is_bye,
                 Match *match);
