#include "report/contents.h"

#include <stdlib.h>

#include "arbiter/tournament/round.h"
#include "report/teams.h"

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
