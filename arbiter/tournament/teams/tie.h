/* A tie between two teams: where its matches stand among the others, and what they add up to. */
#pragma once

#include "arbiter/tournament/tournament.h"

enum { MAX_BOARDS = 20 };

extern const MatchPoints tie_points;

/* The number of the match's tie, and its board there; both count from 1. */
int tie_number(const TournamentRules *rules, int match);
int tie_board(const TournamentRules *rules, int match);
/* The number of the match on its first board. */
int tie_first_match(const TournamentRules *rules, int tie);
/* The side of the match on which that side of its tie plays, and the other way round: the first
 * team opens on the odd boards. */
int tie_side_at(const TournamentRules *rules, const Match *match, int side);

/* 1, ½ or 0; and 0 until the match is over, or if it is a bye. */
double tie_board_worth(const Match *match, int side);
/* What a bye is worth to a team, in the points of ties. */
double tie_bye_points(const TournamentRules *rules, ByeKind kind);
/* The tie of these boards, as a match in which each board is a game. Its entries are those of
 * board 1. */
Match tie_of(const TournamentRules *rules, const Match *boards);
