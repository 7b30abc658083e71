#include "report/player_results.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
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
    char **names;        /* quoted */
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

static void write_own_match(const PlayerResults *results, const Match *match, int entry,
                            Buffer *out) {
    int side = match_side_of(match, entry);
    Outcome outcome = match_is_bye(match)                ? OUTCOME_NOTHING
                      : match_has_defaulted(match, side) ? OUTCOME_LOST
                                                         : match_outcome(match, side);
    const TournamentRules *rules = &results->report.facts->rules;
    int place = rules->boards ? tie_number(rules, match->number) : match->number;
    Stage stage = knockout_place(results->bracket, place).stage;
    report_open_match(&results->report, results->names, match, out);
    value_write_number_member("side", side, out);
    value_write_number_member("points", tournament_match_worth(results->report.facts, match, side),
                              out);
    value_write_word_member("outcome", outcome_names[outcome], out);
    value_write_word_member("stage", stage_names[stage], out);
    buffer_add_char(out, '}');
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

static void write_results(const PlayerResults *results, const Standing *standing, Buffer *out) {
    const Report *report = &results->report;
    int entry = standing->entry;
    buffer_add_char(out, '{');
    value_write_members(json_pack("{si so so}", "players", report->facts->entry_count, "rank_by",
                                  report_ranking_value(report), "standing",
                                  report_standing_value(report, &results->columns, standing)),
                        out);
    buffer_add(out, ", \"matches\": [");
    const Numbers *own = &results->matches_of[entry];
    for (int i = 0; i < own->count; i++) {
        buffer_add(out, i ? ", " : "");
        write_own_match(results, &report->facts->matches[own->items[i]], entry, out);
    }
    buffer_add(out, "], ");
    value_write_members(
        json_pack("{so so*}", "out", out_value(results, entry), "team", team_value(results, entry)),
        out);
    buffer_add(out, "}\n");
}

Buffer *player_results_write(const StoredTournament *tournament, const RatingChanges *changes) {
    const Tournament *facts = &tournament->facts;
    PlayerResults results = {report_of(tournament, NULL, ENGLISH),
                             .matches_of = list_matches(facts)};
    const Tournament *field = report_field(&results.report);
    results.report.rating_changes = rating_changes_of(changes, tournament->id);
    results.names = report_quote_names(&results.report);
    results.columns = standing_columns_all(&results.report);
    if (format_traits(facts->rules.format)->has_bracket)
        results.bracket = knockout_bracket(field);
    if (results.report.teams)
        results.ties_of = list_matches(field);
    Buffer *lines = mem_new((size_t)facts->entry_count + 1, sizeof *lines);
    for (int i = 0; i < facts->entry_count; i++) {
        const Standing *standing = &results.report.standings[i];
        if (!facts->entries[standing->entry].is_engine)
            write_results(&results, standing, &lines[standing->entry]);
        numbers_free(&results.matches_of[standing->entry]);
    }
    for (int team = 0; results.ties_of && team < field->entry_count; team++)
        numbers_free(&results.ties_of[team]);
    texts_free(results.names);
    free(results.ties_of);
    free(results.matches_of);
    free(results.bracket.places);
    report_free(&results.report);
    return lines;
}
