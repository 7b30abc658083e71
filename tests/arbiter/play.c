#include "play.h"

#include "arbiter/notation/point.h"

static bool next_point(const char **text, Point *point) {
    *text = point_skip_separators(*text);
    return point_read(text, point);
}

Point at(const char *name) {
    Point point;
    assert_true(point_read(&name, &point));
    return point;
}

Board board_with(int size, const char *black, const char *white) {
    Board board;
    board_init(&board, size);
    for (Point point; next_point(&black, &point);)
        board_place(&board, point, BLACK);
    for (Point point; next_point(&white, &point);)
        board_place(&board, point, WHITE);
    return board;
}

Game *start(GameRules rules) {
    static Game game;
    game_init(&game, &rules);
    return &game;
}

static Ruling move(Game *game, Action action) {
    action.seat = game_turn(game).seat;
    return game_act(game, &action);
}

static Ruling point_out(Game *game, ActionKind kind, const char *points, Millis elapsed) {
    Action action = {.kind = kind, .elapsed = elapsed};
    while (next_point(&points, &action.points[action.count]))
        action.count++;
    return move(game, action);
}

Ruling place(Game *game, const char *points, Millis elapsed) {
    return point_out(game, ACTION_PLACE, points, elapsed);
}

Ruling propose(Game *game, const char *points, Millis elapsed) {
    return point_out(game, ACTION_PROPOSE, points, elapsed);
}

Ruling keep(Game *game, const char *point, Millis elapsed) {
    return point_out(game, ACTION_KEEP, point, elapsed);
}

Ruling name_fifths(Game *game, int number, Millis elapsed) {
    return move(game, (Action){.kind = ACTION_NAME, .number = number, .elapsed = elapsed});
}

Ruling choose(Game *game, Colour colour, Millis elapsed) {
    return move(game, (Action){.kind = ACTION_CHOOSE, .colour = colour, .elapsed = elapsed});
}

Ruling pass(Game *game) {
    return move(game, (Action){.kind = ACTION_PASS});
}

void play(Game *game, const char *points) {
    for (Action action = {.kind = ACTION_PLACE, .count = 1}; next_point(&points, action.points);)
        assert_int_equal(move(game, action), ACCEPTED);
}

Ruling say(Game *game, Seat seat, ActionKind kind) {
    return game_act(game, &(Action){.kind = kind, .seat = seat});
}

void assert_outcome(const Game *game, Result result, Reason reason) {
    assert_string_equal(result_names[game->result], result_names[result]);
    assert_string_equal(reason_names[game->reason], reason_names[reason]);
}
