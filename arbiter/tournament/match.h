/* A match between two players, its sides 0 and 1: when it is over, who won it, and whether another
 * game may start. It depends on the count of results alone, never on their order. */
#pragma once

#include <stdbool.h>

#include "arbiter/game/action.h"

enum { SIDES = 2, NO_SIDE = -1, NO_ENTRY = -1 };

typedef enum { DRAWS_HALF, DRAWS_REPLAY } DrawPolicy;
extern const char *const draw_policy_names[];

typedef struct {
    int best_of; /* unused when `games` is set */
    int games;   /* exactly this many; 0 for a best-of match */
    DrawPolicy draws;
    bool is_decisive; /* a level match goes on in pairs of games, and then side 0 wins it */
    int extra_games;  /* the most that it goes on for */
} MatchRules;

typedef struct {
    int wins[SIDES];
    int draws;
    int double_forfeits;
} Score;

typedef enum {
    BYE_ALLOCATED, /* by the pairing: the odd player of a Swiss, a top seed of a knockout */
    BYE_REQUESTED,
    BYE_REST, /* in a round robin of an odd number */
} ByeKind;
extern const char *const bye_kind_names[];

/* What ended a match, other than its own games. */
typedef enum {
    ENDING_NONE,
    ENDING_CLOSED,    /* the score stands as it is: it was entered or imported, or a test decided */
    ENDING_CANCELLED, /* it is worth nothing to either side */
    ENDING_FIRST_DEFAULTED,
    ENDING_SECOND_DEFAULTED,
    ENDING_BOTH_DEFAULTED,
} MatchEnding;
extern const char *const match_ending_names[];

typedef enum { OUTCOME_NOTHING, OUTCOME_WON, OUTCOME_DRAWN, OUTCOME_LOST } Outcome;

enum { TOP_BOARDS = 3 };

/* What each side of a tie between teams has from its boards, even in a bye or a walkover. */
typedef struct {
    float points[SIDES];
    float top[SIDES][TOP_BOARDS];
} BoardPoints;

typedef struct {
    int number;          /* in its tournament, from 1 */
    int round;           /* from 1 */
    int group;           /* from 1; 0 without groups */
    int entries[SIDES];  /* indexes into the tournament's entries; side 1 is NO_ENTRY in a bye */
    int versions[SIDES]; /* in a ladder: those of the entries that play it */
    MatchRules rules;
    Score score;
    int forfeits[SIDES]; /* those of its games that each side lost by forfeit */
    MatchEnding ending;
    MatchEnding ruling;  /* the ending that it has whoever leaves or comes back */
    int games_elsewhere; /* left to other shards, so the match is over here without them */
    bool is_on_paper;    /* played at a real board, and entered by the organiser */
    ByeKind bye;         /* these two count only in a bye */
    double bye_points;
    BoardPoints boards; /* these two count only in a tie */
    int level_winner;   /* the side that wins it, if it must be won and is level */
} Match;

/* Side 0 opens the odd games. */
int match_side_at(int game, Seat seat);
/* Its number from 1 in the whole tournament, if all matches are as long as this one. */
int64_t match_game_in_sequence(const Match *match, int game);
/* Counts a finished game, in which `black_side` had Black. */
void score_add(Score *score, Result result, int black_side);
int score_games(const Score *score);

/* NO_SIDE if the entry is not in it. */
int match_side_of(const Match *match, int entry);
bool match_is_bye(const Match *match);
/* The side gives the match up by leaving the tournament. */
void match_default(Match *match, int side);
/* The same by a ruling, as for not coming. */
void match_forfeit(Match *match, int side);
/* Counts a game from a table. Whoever has not come for it would keep the round waiting for each of
 * the others too, and so forfeits the match. */
void match_count_game(Match *match, int game, Result result, Reason reason, Seat black);
bool match_has_defaulted(const Match *match, int side);
/* Its players never met: it is a bye, or was cancelled or defaulted before any game. */
bool match_is_unplayed(const Match *match);

/* The side's score as the match counts it: a draw is half a point, or none under DRAWS_REPLAY. */
double match_points(const Match *match, int side);
bool match_is_over(const Match *match);
/* NO_SIDE for a drawn or unfinished match. */
int match_winner(const Match *match);
/* The side that goes on in a bracket, once the match is over; NO_SIDE if both defaulted. */
int match_advancing_side(const Match *match);
/* How many more games will be played whatever their results, those under way included. A game may
 * start while fewer than this many are under way. */
int match_games_certain(const Match *match);
/* Whether the game of that number will be played, whatever the results still to come. */
bool match_comes_to(const Match *match, int game);
/* Whether it has a use for the game of that number, besides those in its score. An extra game has
 * none while an earlier one is missing, since only a level match comes to it. */
bool match_needs_game(const Match *match, int game);
bool match_is_extra_game(const Match *match, int game);
/* The most games that may still be played. */
int match_games_possible(const Match *match);
/* Some order of these games ends the match with the last of them, and not before. The score has no
 * double forfeits. */
bool match_can_end_on(MatchRules rules, Score score);
/* OUTCOME_NOTHING while it is under way, and for a side that defaulted or forfeited it whole. */
Outcome match_outcome(const Match *match, int side);

/* The side's net gain of the points that games are played for. A draw or a double forfeit returns
 * both stakes. */
int64_t stake_gain(const Score *score, int side, int stake);
