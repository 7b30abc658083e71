/* A game for a terminal: its summary line and its diagram. */
#include <string.h>

#include "base/text.h"
#include "report/record.h"

static const char marks[] = {[NO_COLOUR] = '.', [BLACK] = 'X', [WHITE] = 'O'};

static void add_player(const GameRecord *record, const Tournament *facts, Colour colour,
                       Buffer *out) {
    Seat seat = colour == BLACK ? record->black : seat_opposite(record->black);
    const char *name = facts->entries[record->entries[seat]].name;
    text_add_printable(out, name, strlen(name));
    buffer_format(out, " (%c)", marks[colour]);
}

bool record_write_summary(const GameRecord *record, const Tournament *facts, Buffer *out,
                          Error *error) {
    Game game;
    if (!game_record_replay(record, &game, error))
        return false;
    if (facts->match_count > 1)
        buffer_format(out, "Match %d, game %d: ", record->match, record->game);
    else
        buffer_format(out, "Game %d: ", record->game);
    add_player(record, facts, BLACK, out);
    buffer_format(out, " %s ", result_names[record->result]);
    add_player(record, facts, WHITE, out);
    buffer_format(out, ", %s", reason_names[record->reason]);
    if (record->actions)
        buffer_format(out, " after %d move%s", game.move_count, game.move_count == 1 ? "" : "s");
    buffer_add_char(out, '\n');
    return true;
}

/* PASS_POINT if there is no stone. */
static Point last_stone(const Game *game) {
    for (int i = game->move_count - 1; i >= 0; i--)
        if (!point_equals(game->moves[i], PASS_POINT))
            return game->moves[i];
    return PASS_POINT;
}

/* The brackets round the last stone stand in the gaps on either side of it. */
static char gap_before(int x, int y, Point last) {
    if (y == last.y && x == last.x)
        return '[';
    return y == last.y && x == last.x + 1 ? ']' : ' ';
}

static void add_row(const Board *board, int y, Point last, Buffer *out) {
    buffer_format(out, "%2d", y + 1);
    for (int x = 0; x < board->size; x++) {
        buffer_add_char(out, gap_before(x, y, last));
        buffer_add_char(out, marks[board_at(board, point_at(x, y))]);
    }
    buffer_add(out, gap_before(board->size, y, last) == ']' ? "]\n" : "\n");
}

bool record_write_diagram(const GameRecord *record, Buffer *out, Error *error) {
    Game game;
    if (!game_record_replay(record, &game, error))
        return false;
    for (int y = game.board.size - 1; y >= 0; y--)
        add_row(&game.board, y, last_stone(&game), out);
    buffer_add(out, "  ");
    for (int x = 0; x < game.board.size; x++)
        buffer_format(out, " %c", 'a' + x);
    buffer_add_char(out, '\n');
    return true;
}
