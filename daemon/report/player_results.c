#include "report/player_results.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/teams/tie.h"
#include "report/formats/json.h"
#include "report/teams.h"
#include "report/values.h"
#include "words/words.h"

static const char *const outcome_names[] = {
    [OUTCOME_WON] = "won", [OUTCOME_DRAWN] = "drawn", [OUTCOME_LOST] = "lost"};

typedef struct {
    Report report;
    Columns columns;
    Bracket bracket;     /* it has no places in another format */
    Numbers *matches_of; /* indexes, by entry; only people's */
    Numbers *ties_of;    /* the same by team, in a team event */
} PlayerResults;

static Numbers *list_matches(const Tournament *facts) {
    Numbers *matches_of = mem_new((size_t)facts->entry_count + 1, sizeof *matches_of);
    for (int i = 0; i < facts->match_count; i++)
        for (int side = 0; side < SIDES; side++) {
            int entry = facts->matches[i].entries[side];
            if (entry != NO_ENTRY && !facts->entries[entry].is_engine)
                numbers_add(&matches_of[entry], i);
        }
    return matches_of;
}

static json_t *own_match_value(const PlayerResults *results, const Match *match, int entry) {
    int side = match_side_of(match, entry);
    Outcome outcome = match_is_bye(match)                ? OUTCOME_NOTHING
                      : match_has_defaulted(match, side) ? OUTCOME_LOST
                                                         : match_outcome(match, side);
    const TournamentRules *rules = &results->report.facts->rules;
    int place = rules->boards ? tie_number(rules, match->number) : match->number;
    Stage stage = knockout_place(results->bracket, place).stage;
    json_t *value = report_match_value(&results->report, match);
    json_object_update_new(
        value, json_pack("{si so so so}", "side", side, "points",
                         value_number(tournament_match_worth(results->report.facts, match, side)),
                         "outcome", value_text(outcome_names[outcome]), "stage",
                         value_text(stage_names[stage])));
    return value;
}

/* The match that put the entry out of a knockout, or the first of the tie that put his team out;
 * or 0. */
static int knocked_out_in(const PlayerResults *results, int entry) {
    const Report *report = &results->report;
    entry = report->teams ? report->teams->teams.team_of[entry] : entry;
    const Numbers *own = report->teams ? &results->ties_of[entry] : &results->matches_of[entry];
    if (!results->bracket.count || !own->count)
        return 0;
    const Match *last = &report_field(report)->matches[own->items[own->count - 1]];
    BracketPlace place = knockout_place(results->bracket, last->number);
    int side = match_side_of(last, entry);
    bool goes_on = side == match_advancing_side(last) ||
                   (place.loser_to && last->ending != ENDING_BOTH_DEFAULTED);
    if (!match_is_over(last) || goes_on)
        return 0;
    return report->teams ? tie_first_match(&report->facts->rules, last->number) : last->number;
}

static json_t *out_value(const PlayerResults *results, int entry) {
    const Tournament *facts = results->report.facts;
    const Entry *player = &facts->entries[entry];
    int match = knocked_out_in(results, entry);
    const char *reason = match ? "knocked-out" : NULL;
    if (player->status != ENTRY_ACTIVE)
        reason = entry_status_names[player->status];
    if (player->status == ENTRY_WITHDRAWN && facts->rules.check_in && !player->is_checked_in)
        reason = "not-checked-in";
    return reason ? json_pack("{ss so}", "reason", reason, "match", value_unless_zero(match))
                  : json_null();
}

/* Null unless it is a team event. */
static json_t *team_value(const PlayerResults *results, int entry) {
    const Report *report = &results->report;
    if (!report->teams)
        return NULL;
    const Tournament *facts = report->facts;
    int team = report->teams->teams.team_of[entry];
    json_t *ties = json_array();
    for (int i = 0; i < results->ties_of[team].count; i++) {
        int first = tie_first_match(&facts->rules, results->ties_of[team].items[i] + 1);
        json_array_append_new(ties, report_tie_value(facts, &facts->matches[first - 1]));
    }
    return json_pack("{si so so}", "teams", report_field(report)->entry_count, "standing",
                     report_team_value(report, team), "ties", ties);
}

static json_t *results_value(const PlayerResults *results, const Standing *standing) {
    const Report *report = &results->report;
    const Numbers *own = &results->matches_of[standing->entry];
    json_t *matches = json_array();
    for (int i = 0; i < own->count; i++)
        json_array_append_new(
            matches,
            own_match_value(results, &report->facts->matches[own->items[i]], standing->entry));
    return json_pack("{si so so so so so*}", "players", report->facts->entry_count, "rank_by",
                     report_ranking_value(report), "standing",
                     report_standing_value(report, &results->columns, standing), "matches", matches,
                     "out", out_value(results, standing->entry), "team",
                     team_value(results, standing->entry));
}

Buffer *player_results_write(const StoredTournament *tournament, const RatingChanges *changes) {
    const Tournament *facts = &tournament->facts;
    PlayerResults results = {report_of(tournament, NULL, ENGLISH),
                             .matches_of = list_matches(facts)};
    const Tournament *field = report_field(&results.report);
    results.report.rating_changes = rating_changes_of(changes, tournament->id);
    results.columns = standing_columns_all(&results.report);
    if (format_traits(facts->rules.format)->has_bracket)
        results.bracket = knockout_bracket(field);
    if (results.report.teams)
        results.ties_of = list_matches(field);
    Buffer *lines = mem_new((size_t)facts->entry_count + 1, sizeof *lines);
    for (int i = 0; i < facts->entry_count; i++) {
        const Standing *standing = &results.report.standings[i];
        if (!facts->entries[standing->entry].is_engine)
            value_write_line(results_value(&results, standing), &lines[standing->entry]);
        numbers_free(&results.matches_of[standing->entry]);
    }
    for (int team = 0; results.ties_of && team < field->entry_count; team++)
        numbers_free(&results.ties_of[team]);
    free(results.ties_of);
    free(results.matches_of);
    free(results.bracket.places);
    report_free(&results.report);
    return lines;
}
