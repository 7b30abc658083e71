#include "command/status_rounds.h"

#include "arbiter/tournament/round.h"
#include "base/now.h"
#include "report/values.h"

/* Null for NO_SIDE. */
static json_t *name_value(const Tournament *facts, const Match *match, int side) {
    bool is_there = side != NO_SIDE && match->entries[side] != NO_ENTRY;
    return value_text(is_there ? facts->entries[match->entries[side]].name : NULL);
}

static json_t *game_value(const Tournament *facts, const Match *match, const Scoreline *line) {
    return json_pack(
        "{sI si so ss so ss}", "id", (json_int_t)line->id, "game", line->game, "black",
        name_value(facts, match, line->black_side), "result", result_names[line->result], "winner",
        name_value(facts, match, scoreline_winner(line)), "reason", reason_names[line->reason]);
}

/* Moves *next past the match's lines. */
static json_t *games_value(const Tournament *facts, const Match *match, const Scorelines *games,
                           int *next) {
    json_t *list = json_array();
    for (; *next < games->count && games->items[*next].match == match->number; ++*next)
        json_array_append_new(list, game_value(facts, match, &games->items[*next]));
    return list;
}

static const LiveGame *live_game_of(const Runner *runner, const Match *match) {
    for (int table = 0; !match_is_over(match) && table < runner_table_count(runner); table++) {
        const LiveGame *game = runner_game_at(runner, table);
        if (game && game->record.match == match->number)
            return game;
    }
    return NULL;
}

static json_t *time_until(Micros deadline) {
    Micros left = deadline - now_monotonic();
    return deadline ? json_integer(left > 0 ? left / MICROS_PER_MILLI : 0) : json_null();
}

static json_t *live_value(const Match *match, const LiveGame *game) {
    if (!game)
        return json_null();
    const GameRecord *record = &game->record;
    Seat first = record->entries[SEAT_OPENER] == match->entries[0] ? SEAT_OPENER : SEAT_SECOND;
    return json_pack("{so si sb s[bb] so}", "id",
                     record->id ? json_integer(record->id) : json_null(), "game", record->game,
                     "started", game->has_started, "ready", game->is_ready[first],
                     game->is_ready[seat_opposite(first)], "ready_ms", time_until(game->ready_by));
}

static json_t *pairing_value(const Tournament *facts, const Match *match) {
    json_t *players = json_array(), *score = json_array(), *wins = json_array();
    bool is_bye = match_is_bye(match);
    for (int side = 0; side < (is_bye ? 1 : SIDES); side++) {
        json_array_append_new(players, name_value(facts, match, side));
        json_array_append_new(score, value_number(match_points(match, side)));
        json_array_append_new(wins, json_integer(match->score.wins[side]));
    }
    return json_pack("{si so ss? si si so so si sb so ss sb}", "match", match->number, "players",
                     players, "bye", is_bye ? bye_kind_names[match->bye] : NULL, "best_of",
                     match->rules.best_of, "fixed_games", match->rules.games, "score", score,
                     "wins", wins, "draws", match->score.draws, "over", match_is_over(match),
                     "winner", name_value(facts, match, match_winner(match)), "ending",
                     match_ending_names[match->ending], "on_paper", match->is_on_paper);
}

static json_t *match_value(const Runner *runner, const Match *match, json_t *games) {
    const Tournament *facts = &runner_event(runner)->facts;
    const LiveGame *live = live_game_of(runner, match);
    bool has_started = round_match_has_result(facts, match) || (live && live->has_started);
    json_t *value = pairing_value(facts, match);
    json_object_set_new(value, "started", json_boolean(has_started));
    json_object_set_new(value, "games", games);
    json_object_set_new(value, "live", live_value(match, live));
    return value;
}

static json_t *round_value(json_t *rounds, const Tournament *facts, int round) {
    for (int next = (int)json_array_size(rounds) + 1; next <= round; next++)
        json_array_append_new(rounds,
                              json_pack("{si sb sb s[]}", "round", next, "started",
                                        !round_waits(facts, next), "over", true, "matches"));
    return json_array_get(rounds, (size_t)round - 1);
}

json_t *status_rounds(const Runner *runner, const Scorelines *games) {
    const Tournament *facts = &runner_event(runner)->facts;
    json_t *rounds = json_array();
    int next_game = 0;
    for (int i = 0; i < facts->match_count; i++) {
        const Match *match = &facts->matches[i];
        json_t *round = round_value(rounds, facts, match->round);
        json_array_append_new(
            json_object_get(round, "matches"),
            match_value(runner, match, games_value(facts, match, games, &next_game)));
        if (!match_is_over(match))
            json_object_set_new(round, "over", json_false());
    }
    return rounds;
}
