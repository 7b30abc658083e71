#include "play.h"

#include <string.h>

#include "arbiter/notation/actions.h"
#include "arbiter/notation/book_draw.h"
#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "words/words.h"

static const GameRules swap2 = {.rule = RULE_RENJU,
                                .size = 15,
                                .opening = OPENING_SWAP2,
                                .time = {{0, 90000, 7}, {500, 60000, 0}}};
static const GameRules booked = {.size = 15, .opening = OPENING_BOOK, .move_limit = 10};

static void points_have_names(void **state) {
    (void)state;
    assert_true(point_equals(at("H8"), (Point){7, 7}));
    assert_true(point_equals(at("a4294967297"), point_at(1000, 1000)));
    const PointName names[] = {point_name((Point){25, 25}), point_name(PASS_POINT),
                               point_name((Point){26, 0})};
    assert_string_equal(names[0].text, "z26");
    assert_string_equal(names[1].text, "pass");
    assert_string_equal(names[2].text, "?");
}

static void every_kind_of_action_packs_as_it_was_read(void **state) {
    (void)state;
    const char *packed = "[[0,0,\"h8 i9 j10\",\"arbiter\"],[1,12,\"choose:white\"],[1,0,\"a1\"],"
                         "[0,3,\"pass\"],[0,1,\"offer-draw:\"],[1,2,\"decline-draw:\"],"
                         "[1,501,\"forfeit:time\"]]";
    Game *game = start(swap2);
    Error error;
    assert_true(actions_replay(game, packed, &error));
    assert_outcome(game, RESULT_BLACK_WINS, REASON_TIME);
    Buffer out = {0};
    actions_pack(game, &out);
    assert_string_equal(buffer_text(&out), packed);
    buffer_free(&out);
}

static Action random_action(const Game *game, Random *random) {
    int kind = random_below(random, 60);
    Action action = {.kind = kind <= ACTION_FORFEIT ? (ActionKind)kind : ACTION_PLACE,
                     .count = game_turn(game).stones,
                     .reason = REASON_CRASH};
    action.seat = (Seat)random_below(random, SEATS);
    action.elapsed = random_below(random, 700);
    action.colour = (Colour)random_below(random, 3);
    for (int i = 0; i < action.count; i++) {
        int index = random_below(random, 16 * 16);
        action.points[i] = point_at(index % 16, index / 16);
    }
    return action;
}

static void replaying_restores_board_and_clocks(void **state) {
    (void)state;
    static Game copy;
    for (int seed = 0; seed < 300; seed++) {
        Random random = random_for(1, seed, 0, "actions");
        Game *game = start(swap2);
        while (!game_is_over(game)) {
            Action action = random_action(game, &random);
            game_act(game, &action);
        }
        Buffer packed = {0};
        Error error;
        actions_pack(game, &packed);
        game_init(&copy, &swap2);
        assert_true(actions_replay(&copy, buffer_text(&packed), &error));
        assert_outcome(&copy, game->result, game->reason);
        assert_memory_equal(&copy.board, &game->board, sizeof copy.board);
        assert_memory_equal(copy.clocks, game->clocks, sizeof copy.clocks);
        assert_memory_equal(copy.times, game->times, (size_t)game->move_count * sizeof(Millis));
        buffer_free(&packed);
    }
}

static void damaged_actions_are_refused(void **state) {
    (void)state;
    static const char *const texts[] = {"",
                                        "[",
                                        "[]x",
                                        "[[0,0,\"h8\"]",
                                        "[[0,0,\"h8\"],]",
                                        "[[2,0,\"h8\"]]",
                                        "[[0,-1,\"h8\"]]",
                                        "[[0,99999999999999999999,\"h8\"]]",
                                        "[[0,0,\"h8 \"]]",
                                        "[[0,0,\"resign\"]]",
                                        "[[0,0,\"place:\"]]",
                                        "[[0,0,\"forfeit:boredom\"]]",
                                        "[[0,0,\"h8\",\"me\"]]",
                                        "[[1,0,\"h8\"]]",
                                        "[[0,0,\"a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 b2\"]]",
                                        "[[0,0,\"h8\"],[1,0,\"h9\",\"book\"]]"};
    Error error;
    for (int i = 0; i < COUNT_OF(texts); i++)
        if (actions_replay(start(booked), texts[i], &error))
            fail_msg("accepted %s", texts[i]);
}

static void a_book_reads_as_people_save_it(void **state) {
    (void)state;
    const char *text = "Openings of 2021\r\n\r\n# note\rh8i8i11\n,,\n"
                       "\"H8, I8, I11\" ; note\r\n0,0, +1,0, 1,3 # note\n;a1\nh8\ti8 i11";
    Book book;
    Error error;
    assert_true(book_parse(&book, "input", text, &booked, &error));
    assert_int_equal(book.count, 4);
    assert_int_equal(book.title_line, 1);
    for (int number = 1; number <= 10; number++) {
        BookOpening opening = book_draw(&book, (BookPlan){0}, 1, number);
        assert_ptr_equal(opening.line, &book.lines["0011223300"[number - 1] - '0']);
        Game *game = start(booked);
        book_play(opening, game);
        Board expected = board_with(15, "h8 i11", "i8");
        assert_memory_equal(&game->board, &expected, sizeof expected);
        assert_int_equal(game_turn(game).seat, SEAT_SECOND);
        assert_false(game_turn(game).in_opening);
    }
    book_free(&book);
}

static void a_books_mistakes_name_their_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"h8\r\n\r\nh8 h8", "3: stone 2 cannot be played on 15x15: that point is taken"},
        {"h8\r8,0", "2: stone 1 cannot be played on 15x15: that point is off"},
        {"0,0, 99999999999999999999,0", "1: stone 2 cannot be played"},
        {"0,0, 1", "1: stone 2 cannot be read"},
        {"h8 1,1", "1: stone 2 cannot be read"},
        {"hh8 i9\nh8", "1: stone 1 cannot be read"},
        {"h8\nopenings", "2: stone 1 cannot be read"},
        {"h8 i9; j10", "1: \";\" starts a comment"},
        {"a1a2b1b2c1c2d1d2e1", "1: stone 9 ends the game (five)"},
        {"a1a2b1b2c1c2d1d2o1o2", "1: stone 10 ends the game (move-limit)"},
        {"# nothing\n", "1: the book has no opening"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Book book;
        Error error;
        assert_false(book_parse(&book, "input", cases[i][0], &booked, &error));
        ShortText said = words_english(&error.sentence);
        char *rest = said.text + strlen("input:");
        rest[strlen(cases[i][1])] = '\0';
        assert_string_equal(rest, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_have_names),
        cmocka_unit_test(every_kind_of_action_packs_as_it_was_read),
        cmocka_unit_test(replaying_restores_board_and_clocks),
        cmocka_unit_test(damaged_actions_are_refused),
        cmocka_unit_test(a_book_reads_as_people_save_it),
        cmocka_unit_test(a_books_mistakes_name_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
