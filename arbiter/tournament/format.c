#include "arbiter/tournament/format.h"

#include <stddef.h>

#include "arbiter/tournament/formats/pairing.h"
#include "arbiter/tournament/teams/team.h"

enum { MAX_MATCHES = 1000000 };

static bool always(const Tournament *tournament) {
    (void)tournament;
    return true;
}

static const Pairing imported_pairing = {.all_paired = always, .ranking = {1, {CRITERION_ELO}}};

static const struct {
    const Pairing *pairing;
    FormatTraits traits;
} formats[] = {
    [FORMAT_MATCH] = {&single_match_pairing, {.is_one_match = true}},
    [FORMAT_ROUND_ROBIN] = {&round_robin_pairing, {.takes_late_entries = true}},
    [FORMAT_GAUNTLET] = {&gauntlet_pairing, {.has_challenger = true, .takes_late_entries = true}},
    [FORMAT_SWISS] = {&swiss_pairing,
                      {.depends_on_results = true,
                       .counts_rounds = true,
                       .takes_late_entries = true}},
    [FORMAT_KNOCKOUT] = {&knockout_pairing, {.depends_on_results = true, .has_bracket = true}},
    [FORMAT_LADDER] = {&ladder_pairing, {.takes_late_entries = true, .is_ladder = true}},
    [FORMAT_IMPORTED] = {&imported_pairing, {.is_imported = true}},
};

const FormatTraits *format_traits(Format format) {
    return &formats[format].traits;
}

static bool all_are_over(const Tournament *tournament) {
    /* Backwards, because the last matches are the likeliest to be under way. */
    for (int i = tournament->match_count - 1; i >= 0; i--)
        if (!match_is_over(&tournament->matches[i]))
            return false;
    return true;
}

static bool ask_of_teams(const Tournament *tournament, bool (*question)(const Tournament *)) {
    Teams teams = teams_of(tournament);
    bool answer = question(&teams.field);
    teams_free(&teams);
    return answer;
}

bool format_lacks_entries(const Tournament *tournament) {
    if (tournament->match_count || format_traits(tournament->rules.format)->is_imported)
        return false;
    return tournament->rules.boards ? ask_of_teams(tournament, format_lacks_entries)
                                    : tournament->entry_count < SIDES;
}

bool format_is_all_paired(const Tournament *tournament) {
    if (tournament->rules.boards)
        return ask_of_teams(tournament, format_is_all_paired);
    if (format_lacks_entries(tournament))
        return tournament->is_ended;
    return tournament->is_ended ||
           formats[tournament->rules.format].pairing->all_paired(tournament);
}

bool format_is_due(const Tournament *tournament) {
    if (format_traits(tournament->rules.format)->is_ladder)
        return false;
    bool must_wait = format_traits(tournament->rules.format)->depends_on_results;
    return (!must_wait || all_are_over(tournament)) && !format_is_all_paired(tournament) &&
           !format_lacks_entries(tournament);
}

static bool pair_more(Tournament *tournament, Error *error) {
    const Pairing *pairing = formats[tournament->rules.format].pairing;
    if (tournament->rules.boards)
        return teams_pair(tournament, error);
    return tournament->rules.groups ? pairing_by_groups(pairing, tournament, error)
                                    : pairing->pair(tournament, error);
}

/* A round may consist of byes and walkovers alone, and then the next is due at once. */
bool format_pair(Tournament *tournament, Error *error) {
    while (format_is_due(tournament))
        if (!pair_more(tournament, error))
            return false;
    return true;
}

bool format_is_finished(const Tournament *tournament) {
    return all_are_over(tournament) && format_is_all_paired(tournament);
}

bool format_check_size(const TournamentRules *rules, int players, Error *error) {
    const Pairing *pairing = formats[rules->format].pairing;
    int boards = rules->boards ? rules->boards : 1, groups = rules->groups ? rules->groups : 1;
    int largest = (players / boards + groups - 1) / groups;
    int64_t matches =
        pairing->matches_in_cycle ? pairing->matches_in_cycle(largest) * groups * boards : 0;
    return matches * rules->cycles <= MAX_MATCHES ||
           error_set(error, ERROR_INPUT, "schedule-too-long",
                     ARG_NUMBER("matches", matches * rules->cycles),
                     ARG_NUMBER("limit", MAX_MATCHES));
}

ShortList format_ranking(const TournamentRules *rules) {
    if (rules->boards)
        return (ShortList){2, {CRITERION_POINTS, CRITERION_GAME_POINTS}};
    return rules->rank_by.count ? rules->rank_by : formats[rules->format].pairing->ranking;
}
