#include "tournament/edit/teams/ties.h"

#include <string.h>

#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/teams/lineup.h"
#include "arbiter/tournament/teams/tie.h"
#include "tournament/edit/pair_again.h"

bool team_event_read(Editor *editor, TeamEvent *event, Error *error) {
    *event = (TeamEvent){.editor = editor};
    if (!editor_whole(editor, &event->whole, error))
        return false;
    event->teams = teams_of(&event->whole);
    return true;
}

void team_event_free(TeamEvent *event) {
    teams_free(&event->teams);
    tournament_free(&event->whole);
}

static bool read_boards(Editor *editor, int tie, Match *boards, Error *error) {
    const TournamentRules *rules = &editor->facts.rules;
    for (int i = 0; i < rules->boards; i++) {
        Match *match = &boards[i];
        if (!store_load_match(editor->store, editor->id, tie_first_match(rules, tie) + i, match,
                              error) ||
            !editor_entry(editor, match->entries[0], error) ||
            (!match_is_bye(match) && !editor_entry(editor, match->entries[1], error)))
            return false;
    }
    return true;
}

bool ties_check_unbegun(Editor *editor, int tie, Error *error) {
    Match boards[MAX_BOARDS];
    bool is_unbegun = read_boards(editor, tie, boards, error);
    for (int i = 0; is_unbegun && i < editor->facts.rules.boards; i++)
        is_unbegun = match_check_untouched(editor, &boards[i], error);
    return is_unbegun;
}

bool ties_count_with(Editor *editor, const Match *match, Match *tie, Error *error) {
    const TournamentRules *rules = &editor->facts.rules;
    Match boards[MAX_BOARDS];
    if (!read_boards(editor, tie_number(rules, match->number), boards, error))
        return false;
    boards[tie_board(rules, match->number) - 1] = *match;
    *tie = tie_of(rules, boards);
    tie->number = match->number;
    return true;
}

static Match *boards_of(TeamEvent *event, const Match *tie) {
    return &event->whole.matches[tie_first_match(&event->whole.rules, tie->number) - 1];
}

static bool has_engine(const Tournament *whole, const Match *match) {
    return match_is_bye(match) || whole->entries[match->entries[0]].is_engine ||
           whole->entries[match->entries[1]].is_engine;
}

/* A board that changes hands leaves its blank games behind, so that its table lets go of it. */
static bool seat(TeamEvent *event, const Match *tie, const Lineup lineups[SIDES], bool *is_changed,
                 Error *error) {
    Editor *editor = event->editor;
    Match *boards = boards_of(event, tie);
    for (Match *match = boards; match < boards + event->whole.rules.boards; match++) {
        Match before = *match;
        if (has_engine(&event->whole, match))
            match->is_on_paper = event->whole.rules.on_paper;
        lineup_seat(&event->whole, lineups, match_is_bye(tie), match);
        attendance_enforce(&event->whole, match); /* an opponent may have left since */
        if (memcmp(match->entries, before.entries, sizeof before.entries) == 0 &&
            match->ending == before.ending)
            continue;
        *is_changed = editor->outcome->changes_schedule = true;
        if (!store_retire_match(editor->store, editor->id, match->number, error) ||
            !editor_save_match(editor, match, error))
            return false;
    }
    return true;
}

static Lineup due_lineup(const TeamEvent *event, const Match *tie, int side) {
    return lineup_of(&event->whole, &event->teams.members[tie->entries[side]], tie->round);
}

bool ties_seat(TeamEvent *event, const Match *tie, Error *error) {
    Lineup lineups[SIDES] = {due_lineup(event, tie, 0)};
    if (!match_is_bye(tie))
        lineups[1] = due_lineup(event, tie, 1);
    return seat(event, tie, lineups, &(bool){false}, error);
}

static Lineup seated_lineup(TeamEvent *event, const Match *tie, int side) {
    const Match *boards = boards_of(event, tie);
    Lineup lineup = {0};
    for (int i = 0; i < event->whole.rules.boards; i++) {
        int own = tie_side_at(&event->whole.rules, &boards[i], side);
        lineup.entries[i] = boards[i].entries[own];
        lineup.is_empty[i] = match_has_defaulted(&boards[i], own);
    }
    return lineup;
}

typedef struct {
    int ties, with_empty_boards;
} LineupChanges;

static bool seat_side(TeamEvent *event, const Match *tie, int side, LineupChanges *changes,
                      Error *error) {
    Lineup lineups[SIDES];
    lineups[side] = due_lineup(event, tie, side);
    lineups[1 - side] = seated_lineup(event, tie, 1 - side);
    bool is_changed = false;
    if (!seat(event, tie, lineups, &is_changed, error))
        return false;
    bool has_empty_board = false;
    for (int board = 0; board < event->whole.rules.boards; board++)
        has_empty_board |= lineups[side].is_empty[board];
    changes->ties += is_changed && !match_is_bye(tie);
    changes->with_empty_boards += has_empty_board && !match_is_bye(tie);
    return true;
}

bool ties_seat_side(TeamEvent *event, const Match *tie, int side, Error *error) {
    return seat_side(event, tie, side, &(LineupChanges){0}, error);
}

/* A round from whose results the next was paired stays as it is. */
bool ties_seat_team(TeamEvent *event, int team, Error *error) {
    Editor *editor = event->editor;
    const Tournament *field = &event->teams.field;
    int first = format_traits(field->rules.format)->depends_on_results ? editor->last_round : 1;
    LineupChanges changes = {0};
    for (int i = 0; i < field->match_count && !field->is_ended; i++) {
        const Match *tie = &field->matches[i];
        int side = match_side_of(tie, team);
        if (side == NO_SIDE || tie->round < first || tie->round > editor->last_round)
            continue;
        if (ties_check_unbegun(editor, tie->number, error)
                ? !seat_side(event, tie, side, &changes, error)
                : error->kind != ERROR_REFUSED)
            return false;
    }
    const Entry *own = &field->entries[team];
    if (changes.with_empty_boards)
        editor_warn(editor, own->status == ENTRY_ACTIVE ? "team-has-empty-boards" : "team-forfeits",
                    ARG_TEXT("team", own->name), ARG_NUMBER("count", changes.with_empty_boards));
    else if (changes.ties)
        editor_warn(editor, "lineups-follow", ARG_TEXT("team", own->name),
                    ARG_NUMBER("count", changes.ties));
    return true;
}
