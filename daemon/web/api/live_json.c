#include "web/api/live_json.h"

#include <stdlib.h>

#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/match.h"
#include "arbiter/tournament/round.h"
#include "base/log.h"
#include "base/now.h"
#include "report/games/record.h"
#include "report/values.h"

enum { GAMES_AT_ONCE = 32 };

typedef struct {
    RecordContext context;
    const Numbers *boards;
    bool marks_fouls;
    const LiveGame *live;
    Game game;
    Turn turn;
    Micros now;
} GameView;

static json_t *name_value(const GameView *view, int entry) {
    return value_text(view->context.facts->entries[entry].name);
}

static json_t *point_value(Point point) {
    PointName name = point_name(point);
    return json_string(name.text);
}

static json_t *time_value(Millis left, Millis spent) {
    if (left == UNLIMITED_TIME)
        return json_null();
    return json_integer(left > spent ? left - spent : 0);
}

static bool is_under_way(const GameView *view) {
    return view->live->has_started && !game_is_over(&view->game);
}

static json_t *player_value(const GameView *view, Seat seat) {
    const LiveGame *live = view->live;
    const Game *game = &view->game;
    bool has_turn = view->turn.seat == seat;
    bool is_running = has_turn && is_under_way(view) && live->clock_started;
    Millis spent = (has_turn ? game->turn_used + live->record.turn_spent : 0) +
                   (is_running ? (view->now - live->clock_started) / MICROS_PER_MILLI : 0);
    return json_pack(
        "{so ss sb sb sb so so sb si}", "name", name_value(view, live->record.entries[seat]),
        "colour", colour_names[game_colour_of(game, seat)], "engine", !live->is_person[seat],
        "ready", live->is_ready[seat] || !live->is_person[seat], "offers_draw",
        game->offers_draw[seat], "game_ms", time_value(game->clocks[seat].game_left, spent),
        "turn_ms", time_value(clock_allowance(&game->clocks[seat]), spent), "running", is_running,
        "draws_declined", game->draw_offers_made[seat] - game->offers_draw[seat]);
}

static json_t *step_value(const Turn *turn) {
    if (!turn->in_opening)
        return json_null();
    json_t *areas = json_array();
    for (const Area *area = turn->areas; area < turn->areas + turn->stones; area++)
        json_array_append_new(
            areas, json_pack("{si si}", "inside", area->inside, "outside", area->outside));
    return json_pack("{si so sb si si sb}", "stones", turn->stones, "areas", areas, "may_choose",
                     turn->may_choose, "name_up_to", turn->name_up_to, "propose", turn->propose,
                     "keep", turn->keep);
}

static json_t *proposed_value(const Game *game) {
    json_t *list = json_array();
    for (int i = 0; i < game->proposed_count; i++)
        json_array_append_new(list, point_value(game->proposed[i]));
    return list;
}

static json_t *fouls_value(const GameView *view) {
    json_t *list = json_array();
    const Board *board = &view->game.board;
    if (!view->marks_fouls || view->game.rules.rule != RULE_RENJU)
        return list;
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = point_at(i % board->size, i / board->size);
        if (board_is_free(board, point) &&
            reason_is_foul(rule_judge(RULE_RENJU, board, point, BLACK)))
            json_array_append_new(list, point_value(point));
    }
    return list;
}

static json_t *standing_value(const GameView *view) {
    const Tournament *facts = view->context.facts;
    if (view->live->record.match > facts->match_count)
        return json_null(); /* its pairing was taken back, and it is about to leave */
    const Match *match = &facts->matches[view->live->record.match - 1];
    if (match_is_bye(match))
        return json_null();
    int stake = facts->rules.stake;
    return json_pack("{s[oo] s[oo] si si si s[II]}", "players", name_value(view, match->entries[0]),
                     name_value(view, match->entries[1]), "score",
                     value_number(match_points(match, 0)), value_number(match_points(match, 1)),
                     "best_of", match->rules.best_of, "games", match->rules.games, "stake", stake,
                     "gain", (json_int_t)stake_gain(&match->score, 0, stake),
                     (json_int_t)stake_gain(&match->score, 1, stake));
}

bool is_players_action(ActionKind kind) {
    return kind != ACTION_FORFEIT && kind != ACTION_BOTH_FORFEIT && kind != ACTION_ADD_TIME &&
           kind != ACTION_ADJUDICATE;
}

/* An action that lacks its points or its number is refused for that, but not for its kind. */
static bool may_take(const Game *game, Seat seat, ActionKind kind) {
    Ruling ruling = ruling_on(game, &(Action){.kind = kind, .seat = seat, .colour = BLACK});
    return ruling != REFUSED_GAME_OVER && ruling != REFUSED_OUT_OF_TURN &&
           ruling != REFUSED_NOT_NOW;
}

static json_t *actions_value(const GameView *view, int entry) {
    const LiveGame *live = view->live;
    Seat seat = live->record.entries[SEAT_OPENER] == entry ? SEAT_OPENER : SEAT_SECOND;
    json_t *list = json_array();
    if (!live->has_started && !live->is_ready[seat])
        json_array_append_new(list, json_string("ready"));
    for (ActionKind kind = 0; live->has_started && action_names[kind]; kind++)
        if (is_players_action(kind) && may_take(&view->game, seat, kind))
            json_array_append_new(list, json_string(action_names[kind]));
    return list;
}

static json_t *table_value(const GameView *view) {
    const LiveGame *live = view->live;
    const Game *game = &view->game;
    json_t *turn =
        is_under_way(view) ? name_value(view, live->record.entries[view->turn.seat]) : json_null();
    Millis to_be_ready = live->ready_by ? live->ready_by / MICROS_PER_MILLI : UNLIMITED_TIME;
    int match = live->record.match;
    int board = match <= view->boards->count ? view->boards->items[match - 1] : 0;
    return json_pack("{so sb sb so sb s[oo] so si so so so so}", "turn", turn, "started",
                     live->has_started, "paused", !live->has_started && live->record.started_at,
                     "ready_ms", time_value(to_be_ready, view->now / MICROS_PER_MILLI),
                     "colours_chosen", game_colours_are_final(game), "players",
                     player_value(view, SEAT_OPENER), player_value(view, SEAT_SECOND), "step",
                     step_value(&view->turn), "named", game->named, "proposed",
                     proposed_value(game), "fouls", fouls_value(view), "standing",
                     standing_value(view), "board", value_unless_zero(board));
}

/* It fills in the view's game and turn. */
static json_t *game_value(GameView *view) {
    Error error;
    if (!game_record_replay(&view->live->record, &view->game, &error))
        log_error(&error);
    view->turn = game_turn(&view->game);
    GameRecord record = view->live->record;
    record.black = view->game.black;
    json_t *value = record_value(&record, view->context, &view->game);
    if (!record.id)
        json_object_del(value, "id");
    json_object_update_new(value, table_value(view));
    return value;
}

json_t *live_value(const Runner *runner, const LiveGame *live, int entry) {
    const Event *event = runner_event(runner);
    GameView view = {record_context_of_config(event->config, &event->facts), &event->boards,
                     event->config->mark_fouls, live, .now = now_monotonic()};
    json_t *value = game_value(&view);
    if (entry != NO_ENTRY)
        json_object_set_new(value, "actions", actions_value(&view, entry));
    return value;
}

json_t *paused_value(const StoredTournament *tournament, const Numbers *boards,
                     const GameRecord *record) {
    LiveGame live = {.record = *record};
    for (int seat = 0; seat < SEATS; seat++)
        live.is_person[seat] = !tournament->facts.entries[record->entries[seat]].is_engine;
    GameView view = {record_context_of_stored(tournament), boards, .live = &live};
    json_t *value = game_value(&view);
    json_object_set_new(value, "turn", name_value(&view, record->entries[view.turn.seat]));
    return value;
}

typedef struct {
    Runner *runner; /* held */
    LiveGame game;  /* owns its actions, and has no evidence */
} ListedGame;

struct LiveList {
    int count, next, written;
    ListedGame *games;
};

LiveList *live_list_new(void) {
    return mem_new(1, sizeof(LiveList));
}

void live_list_add(LiveList *list, Runner *runner) {
    for (int table = 0; table < runner_table_count(runner); table++) {
        const LiveGame *live = runner_game_at(runner, table);
        if (!live)
            continue;
        list->games = mem_append(list->games, list->count, sizeof *list->games);
        ListedGame *listed = &list->games[list->count++];
        *listed = (ListedGame){runner, *live};
        listed->game.record.actions = mem_text(live->record.actions);
        memset(listed->game.record.evidence, 0, sizeof live->record.evidence);
        runner_hold(runner);
    }
}

/* A file that is read again may take players away. The game's end is then told after the list. */
static bool still_has_players(const ListedGame *listed) {
    const int *entries = listed->game.record.entries;
    int count = runner_event(listed->runner)->facts.entry_count;
    return entries[SEAT_OPENER] < count && entries[SEAT_SECOND] < count;
}

bool live_list_write_some(LiveList *list, Buffer *out) {
    buffer_add(out, list->next ? "" : "[");
    for (int i = 0; i < GAMES_AT_ONCE && list->next < list->count; i++) {
        const ListedGame *listed = &list->games[list->next++];
        if (!still_has_players(listed))
            continue;
        buffer_add(out, list->written++ ? ", " : "");
        value_write(live_value(listed->runner, &listed->game, NO_ENTRY), out);
    }
    buffer_add(out, list->next == list->count ? "]" : "");
    return list->next == list->count;
}

void live_list_free(LiveList *list) {
    if (!list)
        return;
    for (int i = 0; i < list->count; i++) {
        free(list->games[i].game.record.actions);
        runner_release(list->games[i].runner);
    }
    free(list->games);
    free(list);
}
