/* Which game comes next: the lowest number, in the earliest match, that is needed however the games
 * under way end. A game is under way from agenda_take() until it is durable or given back.
 * A person plays one game at a time, and one match after another.
 * A zeroed Agenda is empty. */
#pragma once

#include "arbiter/tournament/tournament.h"

typedef struct {
    int under_way;
    int lowest_free; /* counted from 0; no game below it is free */
    int room;
    bool *taken;
} MatchAgenda;

typedef struct {
    int count;
    MatchAgenda *matches;
    int first_open; /* no match before it has a game to give */
} Agenda;

/* Notes a game that an earlier run stored. */
void agenda_mark_played(Agenda *agenda, int match, int game);
/* False if no game may start now. */
bool agenda_take(Agenda *agenda, const Tournament *facts, bool engines_may_play, int *match,
                 int *game);
/* The match whose game would be taken next, where only engines play; else null. */
const Match *agenda_peek(Agenda *agenda, const Tournament *facts);
/* How many of its games are certain, and not yet under way. */
int agenda_games_waiting(Agenda *agenda, const Match *match);
/* An earlier game of the match is neither played nor under way. */
bool agenda_has_gap_before(Agenda *agenda, int match, int game);
/* Takes a game that is at a table already, between the entries in those seats; false if the facts
 * no longer call for it. */
bool agenda_take_again(Agenda *agenda, const Tournament *facts, int match, int game,
                       const int entries[SEATS]);
/* Call it once the game is counted in the match's score. */
void agenda_settle(Agenda *agenda, int match);
/* The game is to be played again. */
void agenda_give_back(Agenda *agenda, int match, int game);
void agenda_free(Agenda *agenda);
