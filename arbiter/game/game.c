#include "arbiter/game/game.h"

#include <stddef.h>
#include <string.h>

#include "arbiter/game/opening.h"

const char *ruling_code(Ruling ruling) {
    static const char *const codes[] = {
        [ACCEPTED] = "move-accepted",
        [REFUSED_GAME_OVER] = "game-over",
        [REFUSED_OUT_OF_TURN] = "out-of-turn",
        [REFUSED_NOT_NOW] = "not-now",
        [REFUSED_STONE_COUNT] = "wrong-stone-count",
        [REFUSED_OFF_BOARD] = "off-board",
        [REFUSED_TAKEN] = "point-taken",
        [REFUSED_OUTSIDE_AREA] = "outside-area",
        [REFUSED_NUMBER] = "number-out-of-range",
        [REFUSED_SAME_FIFTH] = "same-fifth",
        [REFUSED_NOT_PROPOSED] = "fifth-not-proposed",
    };
    return codes[ruling];
}

static Ruling allowed_if(bool condition) {
    return condition ? ACCEPTED : REFUSED_NOT_NOW;
}

static Ruling rule_on_number(const Action *action, int most) {
    if (!most)
        return REFUSED_NOT_NOW;
    return action->number >= 1 && action->number <= most ? ACCEPTED : REFUSED_NUMBER;
}

static Ruling rule_on_point(const Game *game, const Action *action, const Turn *turn, int index) {
    const Board *board = &game->board;
    Point point = action->points[index];
    if (!board_is_free(board, point))
        return board_contains(board, point) ? REFUSED_TAKEN : REFUSED_OFF_BOARD;
    if (action->kind == ACTION_PROPOSE)
        return fifths_repeat(board, action->points, index, point) ? REFUSED_SAME_FIFTH : ACCEPTED;
    if (action->kind == ACTION_KEEP)
        return point_is_among(point, game->proposed, game->proposed_count) ? ACCEPTED
                                                                           : REFUSED_NOT_PROPOSED;
    if (point_is_among(point, action->points, index))
        return REFUSED_TAKEN;
    return area_contains(turn->areas[index], board, point) ? ACCEPTED : REFUSED_OUTSIDE_AREA;
}

static Ruling rule_on_points(const Game *game, const Action *action, const Turn *turn, int due) {
    if (!due)
        return REFUSED_NOT_NOW;
    if (action->count != due)
        return REFUSED_STONE_COUNT;
    Ruling ruling = ACCEPTED;
    for (int i = 0; i < action->count && ruling == ACCEPTED; i++)
        ruling = rule_on_point(game, action, turn, i);
    return ruling;
}

static Ruling rule_on_step(const Game *game, const Action *action) {
    Turn turn = game_turn(game);
    if (action->seat != turn.seat)
        return REFUSED_OUT_OF_TURN;
    switch (action->kind) {
    case ACTION_PLACE:
        return rule_on_points(game, action, &turn, turn.stones);
    case ACTION_PROPOSE:
        return rule_on_points(game, action, &turn, turn.propose);
    case ACTION_KEEP:
        return rule_on_points(game, action, &turn, turn.keep ? 1 : 0);
    case ACTION_NAME:
        return rule_on_number(action, turn.name_up_to);
    case ACTION_CHOOSE:
        return allowed_if(turn.may_choose && (action->colour == BLACK || action->colour == WHITE));
    default:
        return allowed_if(game->rules.rule == RULE_RENJU && !turn.in_opening);
    }
}

static Ruling rule_on_added_time(const Game *game, const Action *action) {
    if (game->time_additions[action->seat] == GAME_MAX_TIME_ADDITIONS)
        return REFUSED_NOT_NOW;
    return rule_on_number(action, GAME_MAX_ADDED_MS);
}

/* A book's stones come before everything else. */
static bool book_may_play(const Game *game, const Action *action) {
    if (action->kind != ACTION_PLACE || opening_step(game->rules.opening, 0))
        return false;
    return !game->action_count || game->actions[game->action_count - 1].author == BY_BOOK;
}

static bool may_offer_draw(const Game *game, Seat seat) {
    return !game->offers_draw[seat] && game->draw_offers_made[seat] < GAME_MAX_DRAW_OFFERS;
}

/* The other reasons are for the board to give. */
static bool may_forfeit_for(Reason reason) {
    return reason_is_forfeit(reason) || reason == REASON_ORGANISER || reason == REASON_RECORDED;
}

Ruling ruling_on(const Game *game, const Action *action) {
    if (game_is_over(game))
        return REFUSED_GAME_OVER;
    if (action->author == BY_BOOK && !book_may_play(game, action))
        return REFUSED_NOT_NOW;
    switch (action->kind) {
    case ACTION_PLACE:
    case ACTION_CHOOSE:
    case ACTION_PASS:
    case ACTION_NAME:
    case ACTION_PROPOSE:
    case ACTION_KEEP:
        return rule_on_step(game, action);
    case ACTION_ADD_TIME:
        return rule_on_added_time(game, action);
    case ACTION_OFFER_DRAW:
        return allowed_if(may_offer_draw(game, action->seat));
    case ACTION_ACCEPT_DRAW:
    case ACTION_DECLINE_DRAW:
        return allowed_if(game->offers_draw[seat_opposite(action->seat)]);
    case ACTION_ADJUDICATE:
        return allowed_if(action->author == BY_ARBITER);
    case ACTION_RESIGN:
        return ACCEPTED;
    case ACTION_FORFEIT:
    case ACTION_BOTH_FORFEIT:
        return allowed_if(may_forfeit_for(action->reason));
    }
    return REFUSED_NOT_NOW;
}

enum { MAX_DECISIONS_AND_ENDING = 16 };
_Static_assert(GAME_MAX_MOVES + SEATS * (2 * GAME_MAX_DRAW_OFFERS + GAME_MAX_TIME_ADDITIONS) +
                       MAX_DECISIONS_AND_ENDING <=
                   GAME_MAX_ACTIONS,
               "every move, addition of time and offer with its answer must fit in the list");

void game_init(Game *game, const GameRules *rules) {
    GameRules kept = *rules; /* they may be this game's own */
    /* The lists are most of a Game, and are never read past their counts. */
    memset(game, 0, offsetof(Game, moves));
    game->action_count = 0;
    game->rules = kept;
    board_init(&game->board, kept.size);
    for (int seat = 0; seat < SEATS; seat++)
        game->clocks[seat] = clock_start(kept.time[seat]);
}

bool game_is_over(const Game *game) {
    return game->result != RESULT_OPEN;
}

Colour game_colour_of(const Game *game, Seat seat) {
    return seat == game->black ? BLACK : WHITE;
}

static Colour colour_to_move(const Game *game) {
    return game->move_count % 2 ? WHITE : BLACK;
}

bool game_colours_are_final(const Game *game) {
    return game_is_over(game) || !opening_has_choice_from(game->rules.opening, game->step);
}

bool game_has_scores(const Game *game) {
    for (int i = 0; i < game->move_count; i++)
        if (game->evaluations[i].is_given)
            return true;
    return false;
}

static Seat seat_of(const Game *game, Actor actor) {
    if (actor == ACTOR_OPENER)
        return SEAT_OPENER;
    Seat mover = colour_to_move(game) == BLACK ? game->black : seat_opposite(game->black);
    return actor == ACTOR_MOVER ? mover : seat_opposite(mover);
}

Turn game_turn(const Game *game) {
    const Step *step = opening_step(game->rules.opening, game->step);
    if (!step)
        return (Turn){.seat = seat_of(game, ACTOR_MOVER), .stones = 1};
    Turn turn = {.seat = seat_of(game, step->actor),
                 .in_opening = true,
                 .stones = step->stones,
                 .restricted = step_is_restricted(step),
                 .may_choose = step->may_choose,
                 .name_up_to = step->name_up_to,
                 .propose = step->propose == PROPOSE_AS_NAMED ? game->named : step->propose,
                 .keep = step->keep};
    memcpy(turn.areas, step->areas, sizeof turn.areas);
    return turn;
}

static void end_in_draw(Game *game, Reason reason) {
    game->result = RESULT_DRAW;
    game->reason = reason;
}

static void end_in_loss(Game *game, Colour loser, Reason reason) {
    game->result = loser == BLACK ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
    game->reason = reason;
}

static void add_move(Game *game, Point point, Millis time) {
    game->moves[game->move_count] = point;
    game->evaluations[game->move_count] = (Evaluation){0};
    game->times[game->move_count++] = time;
}

static void place_stone(Game *game, Point point, Millis time) {
    Colour colour = colour_to_move(game);
    Reason verdict = rule_judge(game->rules.rule, &game->board, point, colour);
    board_place(&game->board, point, colour);
    add_move(game, point, time);
    if (verdict != REASON_OPEN)
        end_in_loss(game, reason_is_foul(verdict) ? colour : colour_opposite(colour), verdict);
    else if (board_is_full(&game->board))
        end_in_draw(game, REASON_FULL_BOARD);
    else if (game->board.stones == game->rules.move_limit)
        end_in_draw(game, REASON_MOVE_LIMIT);
}

/* A move limit may end the game between two stones of one action. */
static void place_stones(Game *game, const Action *action, Millis time) {
    for (int i = 0; i < action->count && !game_is_over(game); i++)
        place_stone(game, action->points[i], i ? 0 : time);
}

static void pass(Game *game, Millis time) {
    if (game->move_count && point_equals(game->moves[game->move_count - 1], PASS_POINT))
        end_in_draw(game, REASON_PASSES);
    add_move(game, PASS_POINT, time);
}

static void walk_opening(Game *game, const Action *action) {
    const Step *step = opening_step(game->rules.opening, game->step);
    if (step)
        game->step += 1 + (action->kind == ACTION_CHOOSE ? step->choice_skips : step->skips);
}

static void end_turn(Game *game, Seat seat) {
    if (game->turn_is_played)
        clock_charge(&game->clocks[seat], game->turn_used);
    game->turn_is_played = false;
    game->turn_used = game->move_used = 0;
}

static void make_move(Game *game, const Action *action) {
    Millis time = action->author == BY_PLAYER ? game->move_used : 0;
    game->move_used = 0;
    game->proposed_count = 0;
    if (action->kind == ACTION_PASS)
        pass(game, time);
    else
        place_stones(game, action, time);
    game->evaluations[game->move_count - 1] = action->evaluation;
    if (action->author == BY_BOOK || opening_step(game->rules.opening, game->step))
        game->opening_moves = game->move_count;
}

static void propose(Game *game, const Action *action) {
    game->proposed_count = action->count;
    memcpy(game->proposed, action->points, sizeof game->proposed);
}

static void take_step(Game *game, const Action *action) {
    if (action->kind == ACTION_CHOOSE)
        game->black = action->colour == BLACK ? action->seat : seat_opposite(action->seat);
    else if (action->kind == ACTION_NAME)
        game->named = (int)action->number;
    else if (action->kind == ACTION_PROPOSE)
        propose(game, action);
    else
        make_move(game, action);
    walk_opening(game, action);
    game->offers_draw[seat_opposite(action->seat)] = false;
    game->assisted[action->seat] |= action->author == BY_ARBITER;
    game->turn_is_played |= action->author == BY_PLAYER;
    /* Consecutive steps of one player are one turn. */
    if (game_is_over(game) || game_turn(game).seat != action->seat)
        end_turn(game, action->seat);
}

static void offer_draw(Game *game, Seat seat) {
    game->offers_draw[seat] = true;
    game->draw_offers_made[seat]++;
    if (game->offers_draw[seat_opposite(seat)])
        end_in_draw(game, REASON_AGREEMENT);
}

static void apply(Game *game, const Action *action) {
    switch (action->kind) {
    case ACTION_PLACE:
    case ACTION_CHOOSE:
    case ACTION_PASS:
    case ACTION_NAME:
    case ACTION_PROPOSE:
    case ACTION_KEEP:
        take_step(game, action);
        break;
    case ACTION_ADD_TIME:
        clock_add(&game->clocks[action->seat], action->number);
        game->time_additions[action->seat]++;
        break;
    case ACTION_OFFER_DRAW:
        offer_draw(game, action->seat);
        break;
    case ACTION_ACCEPT_DRAW:
        end_in_draw(game, REASON_AGREEMENT);
        break;
    case ACTION_DECLINE_DRAW:
        game->offers_draw[seat_opposite(action->seat)] = false;
        break;
    case ACTION_RESIGN:
        end_in_loss(game, game_colour_of(game, action->seat), REASON_RESIGNATION);
        break;
    case ACTION_ADJUDICATE:
        if (action->colour == NO_COLOUR)
            end_in_draw(game, REASON_ADJUDICATION);
        else
            end_in_loss(game, colour_opposite(action->colour), REASON_ADJUDICATION);
        break;
    case ACTION_FORFEIT:
        end_in_loss(game, game_colour_of(game, action->seat), action->reason);
        break;
    case ACTION_BOTH_FORFEIT:
        game->result = RESULT_BOTH_LOSE;
        game->reason = action->reason;
        break;
    }
}

Ruling game_act(Game *game, const Action *action) {
    Ruling ruling = ruling_on(game, action);
    if (ruling != ACCEPTED)
        return ruling;
    Action *recorded = &game->actions[game->action_count++];
    *recorded = *action;
    if (recorded->author != BY_PLAYER || recorded->elapsed < 0)
        recorded->elapsed = 0;
    game->turn_used += recorded->elapsed;
    game->move_used += recorded->elapsed;
    apply(game, recorded);
    if (game_is_over(game))
        memset(game->offers_draw, 0, sizeof game->offers_draw);
    return ACCEPTED;
}

Millis game_time_left(const Game *game) {
    Millis allowance = clock_allowance(&game->clocks[game_turn(game).seat]);
    if (allowance == UNLIMITED_TIME)
        return UNLIMITED_TIME;
    return allowance > game->turn_used ? allowance - game->turn_used : 0;
}

bool game_call_time(Game *game, Millis elapsed, Millis grace) {
    if (elapsed - grace <= game_time_left(game))
        return false;
    Action flag = {.kind = ACTION_FORFEIT,
                   .seat = game_turn(game).seat,
                   .elapsed = elapsed,
                   .reason = REASON_TIME};
    return game_act(game, &flag) == ACCEPTED;
}
