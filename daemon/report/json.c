/* The report for programs. */
#include <math.h>

#include "report/contents.h"
#include "report/values.h"

static json_t *standing_value(const Report *report, const Standing *standing) {
    json_t *row = json_object();
    const char *name = report->tournament.facts.entries[standing->entry].name;
    json_object_set_new(row, "rank", json_integer(standing->rank));
    json_object_set_new(row, "name", value_text(name));
    json_object_set_new(row, "points", value_number(standing->points));
    json_object_set_new(row, "game_points", value_number(standing->game_points));
    json_object_set_new(row, "wins", json_integer(standing->wins));
    json_object_set_new(row, "draws", json_integer(standing->draws));
    json_object_set_new(row, "losses", json_integer(standing->losses));
    json_object_set_new(row, "stake", json_integer(standing->stake));
    json_object_set_new(row, "elo",
                        standing->rated ? value_number(round(standing->elo)) : json_null());
    return row;
}

static json_t *match_value(const Report *report, const Match *match) {
    json_t *players = json_array(), *score = json_array(), *row = json_object();
    for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++) {
        json_array_append_new(players, value_text(report_player(report, match, side)));
        json_array_append_new(score, value_number(match_points(match, side)));
    }
    json_object_set_new(row, "round", json_integer(match->round));
    json_object_set_new(row, "match", json_integer(match->number));
    json_object_set_new(row, "players", players);
    json_object_set_new(row, "score", score);
    json_object_set_new(row, "winner",
                        value_text(report_player(report, match, match_winner(match))));
    return row;
}

static json_t *report_value(const Report *report) {
    const StoredTournament *tournament = &report->tournament;
    json_t *standings = json_array(), *matches = json_array(), *value = json_object();
    for (int i = 0; i < tournament->facts.entry_count; i++)
        json_array_append_new(standings, standing_value(report, &report->standings[i]));
    for (int i = 0; i < tournament->facts.match_count; i++)
        json_array_append_new(matches, match_value(report, &tournament->facts.matches[i]));
    json_object_set_new(value, "tournament", value_text(tournament->name));
    json_object_set_new(value, "state", value_text(tournament_state_names[tournament->state]));
    json_object_set_new(value, "games", json_integer(report->games));
    json_object_set_new(value, "standings", standings);
    json_object_set_new(value, "matches", matches);
    return value;
}

void report_render_json(const Report *report, FILE *out) {
    Buffer text = {0};
    value_write_line(report_value(report), &text);
    fputs(buffer_text(&text), out);
    buffer_free(&text);
}
