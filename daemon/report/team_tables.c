#include "report/team_tables.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/teams/board_ranking.h"
#include "arbiter/tournament/teams/tie.h"
#include "report/phrases.h"
#include "report/teams.h"

enum { MOST_COLUMNS = SHORT_LIST_LENGTH + 4, BEST_OF_A_BOARD = 3, MOST_TIES_ON_TERMINAL = 50 };

typedef struct {
    const char *language;
    int count;
    Phrase texts[MOST_COLUMNS];
    GridColumn columns[MOST_COLUMNS];
} Headings;

static void add_heading(Headings *headings, Phrase text, Alignment alignment) {
    headings->texts[headings->count] = text;
    headings->columns[headings->count] =
        (GridColumn){headings->texts[headings->count].text, alignment};
    headings->count++;
}

static void head_text(Headings *headings, const char *code) {
    add_heading(headings, phrase_say(headings->language, code), ALIGN_LEFT);
}

static void head_number(Headings *headings, const char *code) {
    add_heading(headings, phrase_say(headings->language, code), ALIGN_RIGHT);
}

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
    Headings headings = {.language = report->language};
    if (groups)
        head_text(&headings, "report-team-group");
    head_number(&headings, "report-rank");
    head_text(&headings, "report-team");
    int key = headings.count;
    ShortList criteria = criteria_shown(own);
    for (int i = 0; i < criteria.count; i++)
        add_heading(&headings, phrase_criterion(report->language, (Criterion)criteria.items[i]),
                    ALIGN_RIGHT);
    head_number(&headings, "report-ties-record");
    Grid grid = grid_new(headings.columns, headings.count);
    grid_mark_key(&grid, key);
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
    Headings headings = {.language = report->language};
    head_number(&headings, "report-round");
    for (int i = 0; i < COUNT_OF(codes); i++)
        head_text(&headings, codes[i]);
    Grid grid = grid_new(headings.columns, headings.count);
    const Tournament *field = &report->teams->teams.field;
    for (int i = 0; i < field->match_count; i++)
        add_tie(&grid, report, &field->matches[i]);
    return grid;
}

static Grid table_of_boards(const Report *report) {
    Headings headings = {.language = report->language};
    head_number(&headings, "report-tie-board");
    head_number(&headings, "report-rank");
    head_text(&headings, "report-name");
    head_text(&headings, "report-team");
    head_number(&headings, "report-criterion-points");
    head_number(&headings, "report-played");
    Grid grid = grid_new(headings.columns, headings.count);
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
