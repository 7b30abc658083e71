#include "report/contents.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/round.h"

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

/* Null unless it is a team event. */
static TeamReport *team_report_of(const Report *report) {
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

static void team_report_free(TeamReport *teams) {
    if (!teams)
        return;
    free(teams->report.standings);
    free(teams->records);
    teams_free(&teams->teams);
    free(teams);
}

Report report_of(const StoredTournament *tournament, const Duel *duel, const char *language) {
    const Tournament *facts = &tournament->facts;
    Report report = {.tournament = tournament,
                     .facts = facts,
                     .language = language,
                     .duel = duel,
                     .standings = standings_compute(facts),
                     .boards = round_boards(facts->matches, facts->match_count),
                     .ranking = format_ranking(&facts->rules)};
    int places = settings_finals_places(&tournament->settings);
    if (places && format_is_finished(facts))
        report.qualifying = qualifying_of(facts, places);
    for (int i = 0; i < facts->match_count; i++)
        report.games += score_games(&facts->matches[i].score);
    for (int i = 0; i < facts->entry_count; i++)
        report.forfeits += report.standings[i].forfeits;
    report.teams = team_report_of(&report);
    return report;
}

void report_free(Report *report) {
    free(report->standings);
    numbers_free(&report->boards);
    team_report_free(report->teams);
    qualifying_free(&report->qualifying);
    *report = (Report){0};
}

int report_first_group(const Report *report) {
    return report_last_group(report) > 0;
}

int report_last_group(const Report *report) {
    return report->facts->rules.boards ? 0 : report->facts->rules.groups;
}

Report report_of_group(const Report *report, int group) {
    Report part = *report;
    part.group = group;
    return part;
}

bool report_shows_row(const Report *report, const Standing *row) {
    return !report->group || row->group == report->group;
}

const Tournament *report_field(const Report *report) {
    return report->teams ? &report->teams->teams.field : report->facts;
}

const char *report_player(const Report *report, const Match *match, int side) {
    if (side == NO_SIDE || match->entries[side] == NO_ENTRY)
        return NULL;
    return report->facts->entries[match->entries[side]].name;
}

bool report_ranks_by(const Report *report, Criterion criterion) {
    for (int i = 0; i < report->ranking.count; i++)
        if (report->ranking.items[i] == (int)criterion)
            return true;
    return false;
}

bool report_shows_elo(const Report *report) {
    return !tournament_is_all_people(report->facts) || report_ranks_by(report, CRITERION_ELO);
}

int report_duel_entry(const Report *report, int side) {
    return report->facts->match_count ? report->facts->matches[0].entries[side] : side;
}
