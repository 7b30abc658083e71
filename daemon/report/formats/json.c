/* The report for programs. */
#include "report/formats/json.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/groups.h"
#include "report/categories.h"
#include "report/event_details.h"
#include "report/finals.h"
#include "report/ladder.h"
#include "report/teams.h"
#include "report/test_details.h"
#include "report/values.h"

char **report_quote_names(const Report *report) {
    char **names = mem_new((size_t)report->facts->entry_count + 1, sizeof *names);
    for (int i = 0; i < report->facts->entry_count; i++) {
        Buffer name = {0};
        value_write(value_text(report->facts->entries[i].name), &name);
        names[i] = buffer_take(&name);
    }
    return names;
}

static void write_pair(const char *key, const double *numbers, int count, Buffer *out) {
    value_write_key(key, out);
    for (int i = 0; i < count; i++) {
        buffer_add(out, i ? ", " : "[");
        value_write_number(numbers[i], out);
    }
    buffer_add_char(out, ']');
}

static void write_course(const Match *match, Buffer *out) {
    bool is_bye = match_is_bye(match), is_best_of = !is_bye && !match->rules.games;
    value_write_number_member("best_of", is_best_of ? (double)match->rules.best_of : NAN, out);
    value_write_number_member("games", score_games(&match->score), out);
    value_write_key("finished", out);
    buffer_add(out, match_is_over(match) ? "true" : "false");
    value_write_word_member("bye", is_bye ? bye_kind_names[match->bye] : NULL, out);
    value_write_word_member(
        "ending", match->ending == ENDING_NONE ? NULL : match_ending_names[match->ending], out);
}

void report_open_match(const Report *report, char *const *names, const Match *match, Buffer *out) {
    int sides = match_is_bye(match) ? 1 : SIDES, winner = match_winner(match);
    int board = report->boards.items[match->number - 1];
    buffer_add(out, "{\"round\": ");
    buffer_add_number(out, match->round);
    value_write_number_member("match", match->number, out);
    value_write_key("players", out);
    for (int side = 0; side < sides; side++) {
        buffer_add(out, side ? ", " : "[");
        buffer_add(out, names[match->entries[side]]);
    }
    buffer_add_char(out, ']');
    write_pair("score", (double[]){match_points(match, 0), match_points(match, 1)}, sides, out);
    value_write_key("winner", out);
    buffer_add(out, report_player(report, match, winner) ? names[match->entries[winner]] : "null");
    write_course(match, out);
    value_write_number_member("board", board ? (double)board : NAN, out);
    write_pair("forfeits", (double[]){match->forfeits[0], match->forfeits[1]}, sides, out);
    if (match->versions[0])
        write_pair("versions", (double[]){match->versions[0], match->versions[1]}, SIDES, out);
    if (match->group)
        value_write_word_member("group", group_name(match->group), out);
}

json_t *report_bracket_value(const Tournament *facts) {
    Bracket bracket = knockout_bracket(facts);
    json_t *list = json_array();
    for (int i = 0; i < bracket.count; i++) {
        BracketPlace place = bracket.places[i];
        json_t *from = json_array();
        for (int side = 0; side < SIDES && place.round > 1; side++)
            json_array_append_new(from, value_unless_zero(place.from[side]));
        json_array_append_new(list, json_pack("{so si so so so so}", "match",
                                              value_unless_zero(place.match), "round", place.round,
                                              "stage", value_text(stage_names[place.stage]), "from",
                                              from, "winner_to", value_unless_zero(place.winner_to),
                                              "loser_to", value_unless_zero(place.loser_to)));
    }
    free(bracket.places);
    return list;
}

static json_t *duel_value(const Report *report, const Duel *duel) {
    json_t *pairs = json_array();
    for (int i = 0; i < PAIR_BINS; i++)
        json_array_append_new(pairs, json_integer(duel->pairs[i]));
    return json_pack(
        "{so si si si si so so so so}", "player",
        value_text(report->facts->entries[report_duel_entry(report, 0)].name), "games", duel->games,
        "wins", duel->wins, "draws", duel->draws, "losses", duel->losses, "pentanomial", pairs,
        "logistic_elo", duel->games ? value_number(duel->elo) : json_null(), "logistic_elo_margin",
        duel->games ? value_number(duel->margin) : json_null(), "los",
        duel->games && !tournament_is_all_people(report->facts) ? value_number(duel->los)
                                                                : json_null());
}

static json_t *sprt_value(const Duel *duel) {
    return json_pack("{so so so so sb}", "llr", value_number(duel->llr), "lower",
                     value_number(duel->lower), "upper", value_number(duel->upper), "verdict",
                     value_text(verdict_name(duel->verdict)), "out_of_new_games",
                     duel->has_run_out);
}

static json_t *standings_value(const Report *report) {
    json_t *standings = json_array();
    Columns columns = standing_columns_all(report);
    for (int i = 0; i < report->facts->entry_count; i++)
        json_array_append_new(standings,
                              report_standing_value(report, &columns, &report->standings[i]));
    return standings;
}

static json_t *members_before_matches(const Report *report) {
    const StoredTournament *tournament = report->tournament;
    return json_pack("{so ss sI ss ss si ss so so}", "tournament", value_text(tournament->name),
                     "state", tournament_state_names[tournament->state], "games",
                     (json_int_t)report->games, "format", format_names[report->facts->rules.format],
                     "rule", rule_names[tournament->game.rule], "size", tournament->game.size,
                     "opening", opening_names[tournament->game.opening], "rank_by",
                     report_ranking_value(report), "standings", standings_value(report));
}

static void write_matches(const Report *report, Buffer *text) {
    enum { FEW = 10 };
    const Tournament *facts = report->facts;
    bool is_cut = report->last_match && format_traits(facts->rules.format)->is_ladder;
    int end =
        is_cut && report->last_match < facts->match_count ? report->last_match : facts->match_count;
    int first = is_cut && end > FEW ? end - FEW : 0;
    char **names = report_quote_names(report);
    for (int i = first; i < end; i++) {
        buffer_add(text, i > first ? ", " : "");
        report_open_match(report, names, &facts->matches[i], text);
        buffer_add_char(text, '}');
    }
    texts_free(names);
}

static json_t *members_after_matches(const Report *report) {
    json_t *value = json_object();
    report_add_stages(report, value);
    event_details_set(value, &report->tournament->details);
    categories_add_json(report, value);
    if (format_traits(report->facts->rules.format)->has_bracket)
        json_object_set_new(value, "bracket", report_bracket_value(report_field(report)));
    report_add_teams(report, value);
    report_add_ladder(report, value);
    json_object_set_new(value, "forfeits", json_integer(report->forfeits));
    const char *season = settings_find(&report->tournament->settings, "", "season");
    if (season)
        json_object_set_new(value, "season", value_text(season));
    json_object_set_new(value, "repeated_games", json_integer(report->repeated_games));
    if (!report_shows_elo(report))
        json_object_set_new(value, "hides_elo", json_true());
    const char *edition = tiebreak_edition_names[report->facts->rules.tiebreak_edition];
    if (format_traits(report->facts->rules.format)->counts_rounds)
        json_object_set_new(value, "tiebreak_edition", json_integer(strtol(edition, NULL, 10)));
    if (report->duel)
        json_object_set_new(value, "duel", duel_value(report, report->duel));
    if (report->duel && report->duel->is_test)
        json_object_set_new(value, "sprt", sprt_value(report->duel));
    test_details_add_json(report->test, json_object_get(value, "sprt"));
    return value;
}

void report_render_json(const Report *report, FILE *out) {
    Buffer text = {0};
    buffer_add_char(&text, '{');
    value_write_members(members_before_matches(report), &text);
    buffer_add(&text, ", \"matches\": [");
    write_matches(report, &text);
    buffer_add(&text, "], ");
    value_write_members(members_after_matches(report), &text);
    buffer_add(&text, "}\n");
    fputs(buffer_text(&text), out);
    buffer_free(&text);
}
