#include "report/teams.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/teams/board_ranking.h"
#include "arbiter/tournament/teams/tie.h"
#include "report/formats/json.h"
#include "report/values.h"

static void count_ties(TeamReport *self) {
    const Tournament *field = &self->teams.field;
    for (const Match *tie = field->matches; tie < field->matches + field->match_count; tie++)
        for (int side = 0; side < SIDES && tie->entries[side] != NO_ENTRY; side++) {
            TieRecord *record = &self->records[tie->entries[side]];
            Outcome outcome =
                match_has_defaulted(tie, side) ? OUTCOME_LOST : match_outcome(tie, side);
            record->board_points += tie->boards.points[side];
            record->outcomes[outcome] += !match_is_bye(tie);
        }
}

TeamReport *team_report_of(const Report *report) {
    if (!report->facts->rules.boards)
        return NULL;
    TeamReport *self = mem_new(1, sizeof *self);
    self->teams = teams_of(report->facts);
    const Tournament *field = &self->teams.field;
    self->report = (Report){.tournament = report->tournament,
                            .facts = field,
                            .language = report->language,
                            .standings = standings_compute(field),
                            .ranking = format_ranking(&field->rules)};
    self->records = mem_new((size_t)field->entry_count, sizeof *self->records);
    for (int i = 0; i < field->entry_count; i++)
        self->records[self->report.standings[i].entry].standing = &self->report.standings[i];
    count_ties(self);
    return self;
}

void team_report_free(TeamReport *teams) {
    if (!teams)
        return;
    free(teams->report.standings);
    free(teams->records);
    teams_free(&teams->teams);
    free(teams);
}

json_t *report_team_value(const Report *report, int team) {
    const TeamReport *teams = report->teams;
    const Entry *entry = &teams->teams.field.entries[team];
    const TieRecord *record = &teams->records[team];
    const Numbers *members = &teams->teams.members[team];
    json_t *players = json_array();
    for (int i = 0; i < members->count; i++)
        json_array_append_new(players, value_text(report->facts->entries[members->items[i]].name));
    json_t *value = json_pack(
        "{si so so so si si si ss so so so}", "rank", record->standing->rank, "name",
        value_text(entry->name), "board_points", value_number(record->board_points), "points",
        value_number(record->standing->points), "wins", record->outcomes[OUTCOME_WON], "draws",
        record->outcomes[OUTCOME_DRAWN], "losses", record->outcomes[OUTCOME_LOST], "status",
        entry_status_names[entry->status], "rating", value_unless_zero(entry->rating), "players",
        players, "tiebreaks", report_tiebreaks_value(&teams->report, record->standing));
    if (record->standing->group)
        json_object_update_new(value,
                               json_pack("{ss si}", "group", group_name(record->standing->group),
                                         "group_rank", record->standing->group_rank));
    return value;
}

json_t *report_tie_value(const Tournament *facts, const Match *boards) {
    Match tie = tie_of(&facts->rules, boards);
    json_t *teams = json_array(), *score = json_array(), *matches = json_array();
    for (int side = 0; side < SIDES && tie.entries[side] != NO_ENTRY; side++) {
        json_array_append_new(teams, value_text(facts->entries[tie.entries[side]].club));
        json_array_append_new(score, value_number(tie.boards.points[side]));
    }
    for (int board = 0; board < facts->rules.boards; board++)
        json_array_append_new(matches, json_integer(boards[board].number));
    int winner = match_winner(&tie);
    json_t *value =
        json_pack("{si si so so so sO? sb ss? ss?}", "round", tie.round, "tie", tie.number, "teams",
                  teams, "score", score, "matches", matches, "winner",
                  winner == NO_SIDE ? NULL : json_array_get(teams, (size_t)winner), "finished",
                  match_is_over(&tie), "bye", match_is_bye(&tie) ? bye_kind_names[tie.bye] : NULL,
                  "ending", tie.ending == ENDING_NONE ? NULL : match_ending_names[tie.ending]);
    if (tie.group)
        json_object_set_new(value, "group", json_string(group_name(tie.group)));
    return value;
}

static json_t *best_players_value(const Tournament *facts) {
    json_t *boards = json_array();
    for (int board = 1; board <= facts->rules.boards; board++)
        json_array_append_new(boards, json_pack("{si s[]}", "board", board, "standings"));
    BoardRanking ranking = board_ranking_of(facts);
    for (const BoardStanding *row = ranking.rows; row < ranking.rows + ranking.count; row++) {
        const Entry *entry = &facts->entries[row->entry];
        json_array_append_new(
            json_object_get(json_array_get(boards, (size_t)row->board - 1), "standings"),
            json_pack("{si so so so si}", "rank", row->rank, "name", value_text(entry->name),
                      "team", value_text(entry->club), "points", value_number(row->points),
                      "played", row->played));
    }
    free(ranking.rows);
    return boards;
}

void report_add_teams(const Report *report, json_t *value) {
    if (!report->teams)
        return;
    const Tournament *facts = report->facts;
    const Report *own = &report->teams->report;
    json_t *teams = json_array(), *ties = json_array();
    for (int i = 0; i < own->facts->entry_count; i++)
        json_array_append_new(teams, report_team_value(report, own->standings[i].entry));
    for (int tie = 1; tie <= own->facts->match_count; tie++)
        json_array_append_new(
            ties,
            report_tie_value(facts, &facts->matches[tie_first_match(&facts->rules, tie) - 1]));
    json_object_update_new(value,
                           json_pack("{si so so so so}", "boards", facts->rules.boards,
                                     "teams_rank_by", report_ranking_value(own), "teams", teams,
                                     "ties", ties, "best_players", best_players_value(facts)));
}
