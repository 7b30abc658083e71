#include "arbiter/tournament/teams/arrange.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/teams/team.h"

typedef struct {
    Tournament *tournament;
    Teams teams;
    int round;
    const Match **match_of; /* by entry, in that round */
    Tournament arranged;    /* only its rules and matches count */
} RoundArrangement;

static Match turned(Match match) {
    Match other = match;
    for (int side = 0; side < SIDES; side++) {
        other.entries[side] = match.entries[1 - side];
        other.score.wins[side] = match.score.wins[1 - side];
    }
    if (match.ending == ENDING_FIRST_DEFAULTED || match.ending == ENDING_SECOND_DEFAULTED)
        other.ending = ENDING_FIRST_DEFAULTED + ENDING_SECOND_DEFAULTED - match.ending;
    return other;
}

static void add(RoundArrangement *self, Match match) {
    match.number = self->arranged.match_count + 1;
    *tournament_add_match(&self->arranged, 0, NO_ENTRY, NO_ENTRY) = match;
}

/* The team's matches in its players' order, and a bye that was worth something, if any. */
typedef struct {
    int count;
    const Match *boards[MAX_BOARDS + 1], *bye;
} TeamRound;

static TeamRound round_of(const RoundArrangement *self, int team) {
    TeamRound own = {0};
    const Numbers *members = &self->teams.members[team];
    for (int i = 0; i < members->count && own.count <= MAX_BOARDS; i++) {
        const Match *match = self->match_of[members->items[i]];
        if (match && !match_is_bye(match))
            own.boards[own.count++] = match;
        else if (match && match->bye_points > 0)
            own.bye = match;
    }
    return own;
}

/* Nobody opened a match that was not played, so the first that was says which team is first. */
static bool add_tie(RoundArrangement *self, int team, const TeamRound *own) {
    const int *team_of = self->teams.team_of, *top = own->boards[0]->entries;
    int other = team_of[top[team_of[top[0]] == team]], first = team;
    if (own->bye || own->count != self->arranged.rules.boards || other == team)
        return false;
    for (int board = own->count - 1; board >= 0; board--)
        if (!match_is_unplayed(own->boards[board]))
            first = team_of[own->boards[board]->entries[board % 2]];
    for (int board = 0; board < own->count; board++) {
        Match match = *own->boards[board];
        if (team_of[match.entries[0]] != other && team_of[match.entries[1]] != other)
            return false;
        bool is_turned = team_of[match.entries[board % 2]] != first;
        if (is_turned && !match_is_unplayed(&match))
            return false;
        if (team < other)
            add(self, is_turned ? turned(match) : match);
    }
    return true;
}

static bool add_bye(RoundArrangement *self, int team, Match bye) {
    const Numbers *members = &self->teams.members[team];
    bye.bye = bye.bye_points < self->tournament->rules.points.win ? BYE_REQUESTED : BYE_ALLOCATED;
    bye.bye_points = 0;
    for (int board = 0; board < self->arranged.rules.boards && board < members->count; board++) {
        bye.entries[0] = members->items[board];
        add(self, bye);
    }
    return members->count >= self->arranged.rules.boards;
}

static bool add_round(RoundArrangement *self) {
    int teams = self->teams.field.entry_count, *boards = &self->arranged.rules.boards;
    for (int team = 0; team < teams && !*boards; team++)
        *boards = round_of(self, team).count;
    bool is_regular = *boards && *boards <= MAX_BOARDS;
    for (int team = 0; is_regular && team < teams; team++) {
        TeamRound own = round_of(self, team);
        is_regular =
            own.count ? add_tie(self, team, &own) : !own.bye || add_bye(self, team, *own.bye);
    }
    return is_regular;
}

/* Notes the matches of the round that begins there, and returns where the next does. */
static int take_round(RoundArrangement *self, int first) {
    const Tournament *tournament = self->tournament;
    int next = first;
    self->round = tournament->matches[first].round;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        self->match_of[entry] = NULL;
    for (; next < tournament->match_count && tournament->matches[next].round == self->round; next++)
        for (int side = 0; side < SIDES && tournament->matches[next].entries[side] != NO_ENTRY;
             side++)
            self->match_of[tournament->matches[next].entries[side]] = &tournament->matches[next];
    return next;
}

int teams_arrange(Tournament *tournament) {
    Tournament unpaired = *tournament;
    unpaired.match_count = 0;
    unpaired.rules.boards = 1;
    RoundArrangement self = {tournament, teams_of(&unpaired),
                             .match_of =
                                 mem_new((size_t)tournament->entry_count, sizeof(const Match *))};
    bool is_regular = true;
    for (int next = 0; is_regular && next < tournament->match_count;) {
        next = take_round(&self, next);
        is_regular = add_round(&self);
    }
    if (is_regular) {
        Match *matches = tournament->matches;
        tournament->matches = self.arranged.matches;
        tournament->match_count = self.arranged.match_count;
        tournament->rules.boards = self.arranged.rules.boards;
        self.arranged.matches = matches;
    }
    tournament_free(&self.arranged);
    teams_free(&self.teams);
    free(self.match_of);
    return is_regular ? 0 : self.round;
}
