#include "arbiter/notation/samples.h"

#include "arbiter/notation/point.h"

enum { LOSS, DRAW, WIN };
enum { NO_RULE_NUMBER = -1, BIN_MAX_STONES = 511, WHITE_MARK = 1024 };

/* The moves before which the board is sampled, in order. */
typedef struct {
    bool marks_white;
    int count;
    int moves[BOARD_MAX_POINTS];
} Selection;

static int rule_number(Rule rule) {
    if (rule == RULE_FREESTYLE)
        return 0;
    if (rule == RULE_STANDARD)
        return 1;
    return rule == RULE_RENJU ? 4 : NO_RULE_NUMBER;
}

bool samples_can_hold(SampleLayout layout, Rule rule) {
    return layout == SAMPLES_CSV || rule_number(rule) != NO_RULE_NUMBER;
}

static unsigned result_for_mover(const Game *game, int move) {
    if (game->result == RESULT_DRAW)
        return DRAW;
    return (game->result == RESULT_BLACK_WINS) == (move % 2 == 0) ? WIN : LOSS;
}

static unsigned point_number(Point point) {
    return (unsigned)(point.x * 32 + point.y);
}

/* Little-endian. */
static void add_word(Buffer *out, unsigned word) {
    char *bytes = buffer_extend(out, 2);
    bytes[0] = (char)(word & 0xff);
    bytes[1] = (char)(word >> 8 & 0xff);
}

static void add_double_word(Buffer *out, unsigned words) {
    add_word(out, words);
    add_word(out, words >> 16);
}

static void add_stones(Buffer *out, const Game *game, int from, int to) {
    for (int move = from; move < to; move++)
        add_word(out, point_number(game->moves[move]));
}

static void add_name(Buffer *out, Point point) {
    PointName name = point_name(point);
    buffer_add(out, name.text);
}

static int write_csv(const Game *game, const Selection *selection, Buffer *out) {
    Buffer stones = {0};
    for (int i = 0, named = 0; i < selection->count; i++) {
        int move = selection->moves[i];
        while (named < move)
            add_name(&stones, game->moves[named++]);
        buffer_add_bytes(out, buffer_text(&stones), stones.length);
        buffer_add_char(out, ',');
        add_name(out, game->moves[move]);
        buffer_add_char(out, ',');
        buffer_add_number(out, result_for_mover(game, move));
        buffer_add_char(out, '\n');
    }
    buffer_free(&stones);
    return selection->count;
}

static int write_bin(const Game *game, const Selection *selection, Buffer *out) {
    unsigned size = (unsigned)game->rules.size, rule = (unsigned)rule_number(game->rules.rule);
    Buffer stones = {0};
    int written = 0;
    for (; written < selection->count && selection->moves[written] <= BIN_MAX_STONES; written++) {
        int move = selection->moves[written];
        add_stones(&stones, game, (int)stones.length / 2, move);
        add_word(out, result_for_mover(game, move) | (unsigned)move << 2 | size << 11);
        unsigned mark = selection->marks_white && move % 2 ? WHITE_MARK : 0;
        add_word(out, rule | (point_number(game->moves[move]) | mark) << 3);
        buffer_add_bytes(out, buffer_text(&stones), stones.length);
    }
    buffer_free(&stones);
    return written;
}

/* One entry, with every move from the first selected to the last. As in c-gomoku-cli, a single
 * position makes none. */
static int write_binpack(const Game *game, const Selection *selection, Buffer *out) {
    enum { IS_FIRST_LINE = 1, IS_LAST_LINE = 2, HAS_NO_SCORE = 4 };
    if (selection->count < 2)
        return 0;
    unsigned size = (unsigned)game->rules.size, rule = (unsigned)rule_number(game->rules.rule);
    int first = selection->moves[0], end = selection->moves[selection->count - 1] + 1;
    add_double_word(out, size | rule << 5 | result_for_mover(game, first) << 8 |
                             (unsigned)end << 12 | (unsigned)first << 22);
    add_double_word(out, (unsigned)(end - first) << 14);
    add_stones(out, game, 0, first);
    for (int move = first; move < end; move++) {
        Evaluation said = game->evaluations[move];
        add_word(out, IS_FIRST_LINE | IS_LAST_LINE | (said.is_given ? 0 : HAS_NO_SCORE) |
                          point_number(game->moves[move]) << 6);
        add_word(out, (uint16_t)said.score);
    }
    return end - first;
}

/* c-gomoku-cli does not play a foul, or the move whose score ends the game. */
static void select_moves(const Game *game, const SampleStyle *style, Selection *selection) {
    bool drops_last = reason_is_foul(game->reason) || game->reason == REASON_ADJUDICATION;
    int end = game->move_count - drops_last;
    selection->marks_white = style->marks_white;
    selection->count = 0;
    for (int move = 0; move < end && !point_equals(game->moves[move], PASS_POINT); move++)
        if (move >= game->opening_moves && (!style->keeps || style->keeps(style->context)))
            selection->moves[selection->count++] = move;
}

int samples_write(const Game *game, const SampleStyle *style, Buffer *out) {
    static int (*const writers[])(const Game *, const Selection *, Buffer *) = {
        [SAMPLES_CSV] = write_csv, [SAMPLES_BIN] = write_bin, [SAMPLES_BINPACK] = write_binpack};
    Selection selection;
    select_moves(game, style, &selection);
    if (!game_is_over(game) || game->result == RESULT_BOTH_LOSE ||
        reason_is_forfeit(game->reason) || !samples_can_hold(style->layout, game->rules.rule))
        return 0;
    return writers[style->layout](game, &selection, out);
}
