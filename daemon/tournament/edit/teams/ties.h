/* Keeps the ties of a team event in step with its teams: who sits at which board, until a tie
 * begins. */
#pragma once

#include "arbiter/tournament/teams/team.h"
#include "tournament/edit/editor.h"

/* All of a team event, as it was when it was read. */
typedef struct {
    Editor *editor;
    Tournament whole;
    Teams teams;
} TeamEvent;

/* Free it either way. */
bool team_event_read(Editor *editor, TeamEvent *event, Error *error);
void team_event_free(TeamEvent *event);

/* Refuses, with the cause, if a board of that tie has a result or a game in progress. */
bool ties_check_unbegun(Editor *editor, int tie, Error *error);
/* Gives the boards of a tie that has not begun to the line-ups of its teams, which may be others
 * than before. */
bool ties_seat(TeamEvent *event, const Match *tie, Error *error);
/* The same for one side alone. */
bool ties_seat_side(TeamEvent *event, const Match *tie, int side, Error *error);
/* The same for a team's side of all its ties that may still change, and notes what did. */
bool ties_seat_team(TeamEvent *event, int team, Error *error);
/* The tie of a match, counted as if the match stood as it is given. It keeps the match's number. */
bool ties_count_with(Editor *editor, const Match *match, Match *tie, Error *error);
