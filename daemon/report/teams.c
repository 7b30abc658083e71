#include "report/teams.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/teams/board_ranking.h"
#include "arbiter/tournament/teams/tie.h"
#include "report/columns.h"
#include "report/values.h"

enum { BEST_OF_A_BOARD = 3, MOST_TIES_ON_TERMINAL = 50 };

/* For programs. */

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

/* For people. */

/* Those in force, and board points whether or not they are. */
static ShortList criteria_shown(const Report *own) {
    ShortList criteria = own->ranking;
    if (!report_ranks_by(own, CRITERION_BOARD_POINTS) && criteria.count < SHORT_LIST_LENGTH)
        criteria.items[criteria.count++] = CRITERION_BOARD_POINTS;
    return criteria;
}

static void add_team(Grid *grid, const TeamReport *teams, const Standing *row) {
    const Report *own = &teams->report;
    const Entry *entry = &own->facts->entries[row->entry];
    const TieRecord *record = &teams->records[row->entry];
    ShortList criteria = criteria_shown(own);
    if (own->facts->rules.groups)
        grid_add(grid, "%s", group_name(row->group));
    grid_add(grid, "%d", row->group ? row->group_rank : row->rank);
    grid_add(grid, entry->status == ENTRY_ACTIVE ? "%s" : "%s (%s)", entry->name,
             phrase_status(own->language, entry->status).text);
    for (const int *criterion = criteria.items; criterion < criteria.items + criteria.count;
         criterion++)
        if (*criterion == CRITERION_STAGE)
            grid_add(grid, "%s", phrase_stage(own, row->tiebreaks[*criterion]).text);
        else
            grid_add(grid, NUMBER,
                     *criterion == CRITERION_BOARD_POINTS ? record->board_points
                                                          : row->tiebreaks[*criterion]);
    grid_add(grid, "%d–%d–%d", record->outcomes[OUTCOME_WON], record->outcomes[OUTCOME_DRAWN],
             record->outcomes[OUTCOME_LOST]);
}

/* Group by group, and then those who left before the draw. */
static Grid table_of_teams(const Report *report) {
    const Report *own = &report->teams->report;
    int groups = own->facts->rules.groups;
    const char *language = report->language;
    Grid grid = grid_new();
    if (groups)
        grid_add_column(&grid, phrase_say(language, "report-team-group").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-rank").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "report-team").text, ALIGN_LEFT);
    ShortList criteria = criteria_shown(own);
    for (int i = 0; i < criteria.count; i++) {
        grid_add_column(&grid, phrase_criterion(language, (Criterion)criteria.items[i]).text,
                        ALIGN_RIGHT);
        if (!i)
            grid_mark_key(&grid);
    }
    grid_add_column(&grid, phrase_say(language, "report-ties-record").text, ALIGN_RIGHT);
    for (int group = 1; group <= groups + 1; group++)
        for (int i = 0; i < own->facts->entry_count; i++)
            if (own->standings[i].group == group % (groups + 1))
                add_team(&grid, report->teams, &own->standings[i]);
    return grid;
}

/* From the first team's side, such as "1 ½ 0 +". */
static void add_boards(Buffer *text, const Tournament *facts, const Match *tie) {
    const Match *boards = &facts->matches[tie_first_match(&facts->rules, tie->number) - 1];
    for (const Match *match = boards; match < boards + facts->rules.boards; match++) {
        double worth = tie_board_worth(match, tie_side_at(&facts->rules, match, 0));
        const char *mark = worth == 1 ? "1" : worth > 0 ? "½" : "0";
        if (match_is_unplayed(match))
            mark = worth > 0 ? "+" : "−";
        buffer_format(text, "%s%s", match > boards ? " " : "", match_is_over(match) ? mark : "·");
    }
}

static Phrase tie_note(const Report *own, const Match *tie) {
    bool is_level = tie->score.wins[0] == tie->score.wins[1];
    if (tie->ending == ENDING_NONE && match_winner(tie) != NO_SIDE && is_level &&
        tie->score.wins[0])
        return phrase_say(own->language, "report-by-higher-board");
    return phrase_match_note(own, tie);
}

static void add_tie(Grid *grid, const Report *report, const Match *tie) {
    const Report *own = &report->teams->report;
    const char *winner = match_is_bye(tie) ? NULL : report_player(own, tie, match_winner(tie));
    Phrase note = tie_note(own, tie);
    Buffer score = {0}, boards = {0};
    if (!match_is_bye(tie) && tie->ending != ENDING_CANCELLED) {
        buffer_format(&score, NUMBER " - " NUMBER, tie->boards.points[0], tie->boards.points[1]);
        add_boards(&boards, report->facts, tie);
    }
    grid_add(grid, "%d", tie->round);
    grid_add(grid, "%s", report_player(own, tie, 0));
    grid_add(grid, "%s", buffer_text(&score));
    grid_add(grid, "%s", match_is_bye(tie) ? "" : report_player(own, tie, 1));
    grid_add(grid, "%s", buffer_text(&boards));
    if (winner)
        grid_add(grid, *note.text ? "%s (%s)" : "%s%s", winner, note.text);
    else
        grid_add(grid, "(%s)", note.text);
    buffer_free(&score);
    buffer_free(&boards);
}

static Grid table_of_ties(const Report *report) {
    static const char *const codes[] = {"report-first", "report-score", "report-second",
                                        "report-by-board", "report-winner"};
    Grid grid = grid_new();
    grid_add_column(&grid, phrase_say(report->language, "report-round").text, ALIGN_RIGHT);
    for (int i = 0; i < COUNT_OF(codes); i++)
        grid_add_column(&grid, phrase_say(report->language, codes[i]).text, ALIGN_LEFT);
    const Tournament *field = &report->teams->teams.field;
    for (int i = 0; i < field->match_count; i++)
        add_tie(&grid, report, &field->matches[i]);
    return grid;
}

static Grid table_of_boards(const Report *report) {
    const char *language = report->language;
    Grid grid = grid_new();
    grid_add_column(&grid, phrase_say(language, "report-tie-board").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "report-rank").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "report-name").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-team").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-criterion-points").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "report-played").text, ALIGN_RIGHT);
    BoardRanking ranking = board_ranking_of(report->facts);
    for (const BoardStanding *row = ranking.rows; row < ranking.rows + ranking.count; row++) {
        const Entry *entry = &report->facts->entries[row->entry];
        if (row->rank > BEST_OF_A_BOARD)
            continue;
        grid_add(&grid, "%d", row->board);
        grid_add(&grid, "%d", row->rank);
        grid_add(&grid, "%s", entry->name);
        grid_add(&grid, "%s", entry->club ? entry->club : "");
        grid_add(&grid, NUMBER, row->points);
        grid_add(&grid, "%d", row->played);
    }
    free(ranking.rows);
    return grid;
}

static void add_table(Printout *printout, const char *heading, Grid grid, const char *note) {
    char *line = note && grid_has_rows(&grid)
                     ? mem_format("%s\n", phrase_say(printout->language, note).text)
                     : NULL;
    printout_add(printout, phrase_say(printout->language, heading).text, grid, line);
    free(line);
}

void tables_add_teams(Printout *printout, const Report *report, bool is_for_terminal) {
    if (!report->teams)
        return;
    Buffer ranking = {0};
    phrase_add_ranking(&report->teams->report, !is_for_terminal, &ranking);
    printout_add(printout, phrase_say(report->language, "report-teams").text,
                 table_of_teams(report), ranking.data);
    buffer_free(&ranking);
    if (!is_for_terminal || report_field(report)->match_count <= MOST_TIES_ON_TERMINAL)
        add_table(printout, "report-ties", table_of_ties(report),
                  is_for_terminal ? NULL : "report-ties-note");
    add_table(printout, "report-best-players", table_of_boards(report),
              is_for_terminal ? NULL : "report-best-players-note");
}
