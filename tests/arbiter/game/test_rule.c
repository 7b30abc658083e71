#include "play.h"

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"

enum { RULES = RULE_FOLK + 1 };

/* `line` lies along row 1 from the edge: X is the mover's, O the opponent's, and * the move. */
static Reason judge_line(Rule rule, const char *line, Colour mover) {
    Board board = board_with(15, "", "");
    Point move = {0};
    for (int x = 0; line[x]; x++) {
        if (line[x] == '*')
            move = point_at(x, 0);
        else if (line[x] != '.')
            board_place(&board, point_at(x, 0), line[x] == 'X' ? mover : colour_opposite(mover));
    }
    return rule_judge(rule, &board, move, mover);
}

static void each_rule_judges_each_row(void **state) {
    (void)state;
    /* Verdicts for caro, caro-exact, caro-overline, freestyle, standard, renju (White), folk. */
    static const char *const cases[][2] = {
        {".XX*XX.", "5555555"},  {"OXXXX*.", "5555555"},  {"XXXX*O", "5555555"},
        {"OXX*XXO", "---5555"},  {"O.XXXX*O", "5555555"}, {".XXX*XX.", "5-55-55"},
        {"OXXX*XXO", "--55-55"}, {".XXX*.", "------4"},   {"XXX*.", "-------"},
        {"OXXX*.", "-------"},   {".XX*.X.", "-------"},  {"...........XXX*", "-------"},
    };
    static const char marks[] = {
        [REASON_OPEN] = '-', [REASON_FIVE] = '5', [REASON_OPEN_FOUR] = '4'};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char verdicts[RULES + 1] = "";
        for (int rule = 0; rule < RULES; rule++)
            verdicts[rule] = marks[judge_line((Rule)rule, cases[i][0], WHITE)];
        assert_string_equal(verdicts, cases[i][1]);
    }
}

static void black_fouls_on_one_line(void **state) {
    (void)state;
    assert_int_equal(judge_line(RULE_RENJU, ".XXX*XX.", BLACK), REASON_OVERLINE);
    assert_int_equal(judge_line(RULE_RENJU, "X.X*X.X", BLACK), REASON_DOUBLE_FOUR);
    assert_int_equal(judge_line(RULE_RENJU, "XX.*X.XX", BLACK), REASON_DOUBLE_FOUR);
    assert_int_equal(judge_line(RULE_RENJU, "XXX.*.XXX", BLACK), REASON_DOUBLE_FOUR);
    assert_int_equal(judge_line(RULE_RENJU, ".XXX*.", BLACK), REASON_OPEN);
    assert_int_equal(judge_line(RULE_RENJU, "XX.X*X.X", BLACK), REASON_OPEN);
}

static Reason judge_h8(const char *black, const char *white) {
    Board board = board_with(15, black, white);
    return rule_judge(RULE_RENJU, &board, at("h8"), BLACK);
}

static void five_outranks_fouls_and_fouls_have_an_order(void **state) {
    (void)state;
    assert_int_equal(judge_h8("f8 g8 h6 h7", ""), REASON_DOUBLE_THREE);
    assert_int_equal(judge_h8("f8 g8 h6 h7 e5 f6 g7", ""), REASON_DOUBLE_THREE);
    assert_int_equal(judge_h8("f8 g8 h6 h7 e5 f6 g7 i7 j6 k5", ""), REASON_DOUBLE_FOUR);
    assert_int_equal(judge_h8("e8 f8 g8 i8 j8 e5 f6 g7 i7 j6 k5", ""), REASON_OVERLINE);
    assert_int_equal(judge_h8("e8 f8 g8 i8 j8 h4 h5 h6 h7", ""), REASON_FIVE);
}

static void a_three_must_be_able_to_become_a_straight_four(void **state) {
    (void)state;
    assert_int_equal(judge_h8("f8 g8 h6 h7", "d8"), REASON_DOUBLE_THREE);
    assert_int_equal(judge_h8("f8 g8 h6 h7", "d8 j8"), REASON_OPEN);
    /* Its one point, i8, would be an overline; then a five. */
    assert_int_equal(judge_h8("f8 g8 h6 h7 i10 i11 i12 i13 i9", "d8"), REASON_OPEN);
    assert_int_equal(judge_h8("f8 g8 h6 h7 i10 i11 i12 i9", "d8"), REASON_OPEN);
}

static Board random_board(Random *random) {
    Board board = board_with(BOARD_MIN_SIZE + random_below(random, 22), "", "");
    int black = 20 + random_below(random, 40);
    int white = random_below(random, 30);
    for (int i = 0; i < board.size * board.size; i++) {
        int draw = random_below(random, 100);
        if (draw < black + white)
            board_place(&board, point_at(i % board.size, i / board.size),
                        draw < black ? BLACK : WHITE);
    }
    return board;
}

static Board turned(const Board *board, int symmetry) {
    Board image = board_with(board->size, "", "");
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = point_at(i % board->size, i / board->size);
        if (!board_is_free(board, point))
            board_place(&image, point_transform(point, board->size, symmetry),
                        board_at(board, point));
    }
    return image;
}

static void compare_verdicts(Rule rule, const Board *board, int symmetry, bool *seen) {
    Board image = turned(board, symmetry);
    for (int i = 0; i < board->size * board->size; i++) {
        Point point = point_at(i % board->size, i / board->size);
        Point moved = point_transform(point, board->size, symmetry);
        for (Colour colour = BLACK; colour <= WHITE && board_is_free(board, point); colour++) {
            Reason verdict = rule_judge(rule, board, point, colour);
            assert_int_equal(rule_judge(rule, &image, moved, colour), verdict);
            seen[verdict] = true;
        }
    }
}

static void verdicts_survive_the_eight_symmetries(void **state) {
    (void)state;
    bool seen[REASON_DOUBLE_THREE + 1] = {false};
    for (int seed = 0; seed < 40 * RULES; seed++) {
        Random random = random_for(1, seed, 0, "board");
        Board board = random_board(&random);
        for (int symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++)
            compare_verdicts((Rule)(seed % RULES), &board, symmetry, seen);
    }
    for (int verdict = 0; verdict < COUNT_OF(seen); verdict++)
        assert_true(seen[verdict]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rule_judges_each_row),
        cmocka_unit_test(black_fouls_on_one_line),
        cmocka_unit_test(five_outranks_fouls_and_fouls_have_an_order),
        cmocka_unit_test(a_three_must_be_able_to_become_a_straight_four),
        cmocka_unit_test(verdicts_survive_the_eight_symmetries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
