#include "play.h"

#include <string.h>

#include "arbiter/game/assist.h"
#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"

#define TEN_FIFTHS "a1 a2 a3 a4 a5 a6 a7 a8 a9 a10"

static const Opening renju_openings[] = {OPENING_RIF, OPENING_YAMAGUCHI, OPENING_SOOSYRV_8,
                                         OPENING_TARAGUCHI_10};

static Game *open_with(Opening opening) {
    TimeControl time = {.game_time = 1000, .increment = 10};
    return start((GameRules){RULE_RENJU, 15, opening, .time = {time, time}});
}

static void accepted(Ruling ruling) {
    assert_string_equal(ruling_code(ruling), ruling_code(ACCEPTED));
}

static void assert_due(const Game *game, Colour colour) {
    assert_int_equal(game_colour_of(game, game_turn(game).seat), colour);
}

/* The player who has `colour` keeps it or swaps. */
static void may_swap(Game *game, Colour colour, bool swaps) {
    Seat black = game->black;
    assert_due(game, colour);
    assert_false(game_colours_are_final(game));
    accepted(choose(game, swaps ? colour_opposite(colour) : colour, 0));
    assert_int_equal(game->black, swaps ? seat_opposite(black) : black);
}

static void place_usual_three(Game *game) {
    assert_int_equal(place(game, "h9 h10 h11", 0), REFUSED_OUTSIDE_AREA);
    assert_int_equal(place(game, "h8 h10 h9", 0), REFUSED_OUTSIDE_AREA);
    assert_int_equal(place(game, "h8 h9 h11", 0), REFUSED_OUTSIDE_AREA);
    accepted(place(game, "h8 h9 j10", 0));
}

static void place_as(Game *game, Colour colour, const char *point) {
    assert_due(game, colour);
    play(game, point);
}

static void assert_white_plays_on(Game *game) {
    assert_int_equal(game->move_count, 5);
    assert_true(game_colours_are_final(game));
    assert_false(game_turn(game).in_opening);
    place_as(game, WHITE, "o15");
}

static void offer_and_keep_a1(Game *game, const char *fifths) {
    assert_due(game, BLACK);
    assert_int_equal(place(game, "a1", 0), REFUSED_NOT_NOW);
    assert_int_equal(keep(game, "a1", 0), REFUSED_NOT_NOW);
    assert_int_equal(pass(game), REFUSED_NOT_NOW);
    assert_int_equal(propose(game, "b1 b2 b3 b4", 0), REFUSED_STONE_COUNT);
    accepted(propose(game, fifths, 0));
    assert_int_equal(game->board.stones, 4);
    assert_true(game_colours_are_final(game));
    assert_due(game, WHITE);
    assert_int_equal(keep(game, "b1", 0), REFUSED_NOT_PROPOSED);
    assert_int_equal(keep(game, "a1 a2", 0), REFUSED_STONE_COUNT);
    accepted(keep(game, "a1", 0));
    assert_int_equal(board_at(&game->board, at("a1")), BLACK);
    assert_int_equal(game->proposed_count, 0);
    assert_white_plays_on(game);
}

static void name_within(Game *game, int most, int number) {
    assert_int_equal(name_fifths(game, 0, 0), REFUSED_NUMBER);
    assert_int_equal(name_fifths(game, most + 1, 0), REFUSED_NUMBER);
    accepted(name_fifths(game, number, 0));
    assert_int_equal(game->named, number);
    assert_int_equal(name_fifths(game, number, 0), REFUSED_NOT_NOW);
}

static void rif_offers_two(void **state) {
    (void)state;
    for (int swaps = 0; swaps < 2; swaps++) {
        Game *game = open_with(OPENING_RIF);
        place_usual_three(game);
        may_swap(game, WHITE, swaps);
        place_as(game, WHITE, "n2");
        offer_and_keep_a1(game, "a2 a1");
    }
}

static void yamaguchi_names_before_the_swap(void **state) {
    (void)state;
    for (int branch = 0; branch < 4; branch++) {
        Game *game = open_with(OPENING_YAMAGUCHI);
        place_usual_three(game);
        assert_int_equal(game_turn(game).seat, SEAT_OPENER);
        name_within(game, 10, branch & 2 ? 10 : 1);
        may_swap(game, WHITE, branch & 1);
        place_as(game, WHITE, "n2");
        offer_and_keep_a1(game, branch & 2 ? TEN_FIFTHS : "a1");
    }
}

static void soosyrv_names_between_two_swaps(void **state) {
    (void)state;
    for (int branch = 0; branch < 4; branch++) {
        Game *game = open_with(OPENING_SOOSYRV_8);
        place_usual_three(game);
        may_swap(game, WHITE, branch & 1);
        place_as(game, WHITE, "n2");
        assert_due(game, WHITE);
        name_within(game, 8, 8);
        may_swap(game, BLACK, branch & 2);
        offer_and_keep_a1(game, "a1 a2 a3 a4 a5 a6 a7 a8");
    }
}

static void place_within(Game *game, Colour colour, const char *inside, const char *outside) {
    assert_int_equal(place(game, outside, 0), REFUSED_OUTSIDE_AREA);
    place_as(game, colour, inside);
}

static Game *taraguchi_after_four(int swaps) {
    Game *game = open_with(OPENING_TARAGUCHI_10);
    place_within(game, BLACK, "h8", "h9");
    may_swap(game, WHITE, swaps & 1);
    place_within(game, WHITE, "h9", "h10");
    may_swap(game, BLACK, swaps & 2);
    place_within(game, BLACK, "j10", "k10");
    may_swap(game, WHITE, swaps & 4);
    place_within(game, WHITE, "e8", "d8");
    return game;
}

static void taraguchi_offers_ten_or_swaps_on(void **state) {
    (void)state;
    for (int swaps = 0; swaps < 8; swaps++)
        offer_and_keep_a1(taraguchi_after_four(swaps), TEN_FIFTHS);
    for (int swaps = 0; swaps < 32; swaps++) {
        Game *game = taraguchi_after_four(swaps);
        may_swap(game, BLACK, swaps & 8);
        assert_int_equal(propose(game, TEN_FIFTHS, 0), REFUSED_NOT_NOW);
        place_within(game, BLACK, "h4", "h3");
        may_swap(game, WHITE, swaps & 16);
        assert_white_plays_on(game);
    }
}

static void fifths_must_really_differ(void **state) {
    (void)state;
    static const struct {
        int size;
        const char *three, *fourth, *fifths;
        Ruling ruling;
    } cases[] = {
        {15, "h8 h9 h10", "h7", "g9 i9", REFUSED_SAME_FIFTH},
        {15, "h8 h9 h10", "h7", "g9 g7", ACCEPTED},
        {15, "h8 h9 h10", "a1", "g9 i9", ACCEPTED},
        {15, "h8 h9 h10", "a1", "g9 g9", REFUSED_SAME_FIFTH},
        {15, "h8 h9 h10", "a1", "g9 h9", REFUSED_TAKEN},
        {15, "h8 h9 h10", "a1", "g9 p1", REFUSED_OFF_BOARD},
        {15, "h8 i9 j10", "g7", "h9 i8", REFUSED_SAME_FIFTH},
        {15, "h8 g9 h10", "i9", "g8 i8", REFUSED_SAME_FIFTH}, /* stones 2 and 4 change places */
        {15, "h8 g9 i9", "h7", "g8 i8", ACCEPTED},            /* Black and White would */
        {14, "h8 h9 h10", "h7", "g9 i9", ACCEPTED},           /* the edges are not equally far */
        {14, "h8 g8 g7", "h7", "a2 n13", REFUSED_SAME_FIFTH}, /* a half turn */
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Game *game = start((GameRules){.size = cases[i].size, .opening = OPENING_RIF});
        accepted(place(game, cases[i].three, 0));
        accepted(choose(game, WHITE, 0));
        play(game, cases[i].fourth);
        assert_int_equal(propose(game, cases[i].fifths, 0), cases[i].ruling);
    }
}

static void consecutive_steps_are_one_turn(void **state) {
    (void)state;
    Game *game = open_with(OPENING_YAMAGUCHI);
    accepted(place(game, "h8 h9 j10", 100));
    assert_int_equal(game_time_left(game), 900);
    accepted(name_fifths(game, 2, 50));
    assert_int_equal(game->clocks[SEAT_OPENER].game_left, 860);
    accepted(choose(game, WHITE, 20));
    accepted(place(game, "g7", 30));
    accepted(propose(game, "a1 a2", 5));
    accepted(keep(game, "a1", 200));
    accepted(place(game, "g8", 300));
    assert_int_equal(game->clocks[SEAT_SECOND].game_left, 470);
    static const Millis times[] = {100, 0, 0, 50, 200, 300};
    assert_memory_equal(game->times, times, sizeof times);
}

static Action assistance(const Game *game, int seed) {
    return assist_opening(game, random_for(1, seed, 0, "opening"));
}

static void a_turn_that_the_arbiter_finishes_is_still_charged(void **state) {
    (void)state;
    Game *game = open_with(OPENING_SOOSYRV_8);
    place_usual_three(game);
    accepted(choose(game, WHITE, 0));
    accepted(place(game, "g7", 300));
    Action naming = assistance(game, 1);
    accepted(game_act(game, &naming));
    assert_int_equal(game->clocks[SEAT_SECOND].game_left, 710);
}

/* A request carries its ply, which alone tells a repeated one from a new one. */
static void assert_cannot_recur(const Game *game) {
    const Action *last = &game->actions[game->action_count - 1];
    for (int i = game->action_count - 2; i >= 0; i--) {
        const Action *earlier = &game->actions[i];
        if (earlier->kind == ACTION_PLACE || earlier->kind == ACTION_KEEP)
            return;
        assert_false(earlier->kind == last->kind && earlier->seat == last->seat);
    }
}

static Game *assisted(Opening opening, int size, int seed) {
    Game *game = start((GameRules){.rule = RULE_RENJU, .size = size, .opening = opening});
    while (game_turn(game).in_opening) {
        Action action = assistance(game, seed);
        accepted(game_act(game, &action));
        assert_int_not_equal(game_act(game, &action), ACCEPTED);
        assert_cannot_recur(game);
    }
    return game;
}

static void assert_replays(const Game *game) {
    static Game again;
    Buffer packed = {0}, repacked = {0};
    Error error;
    actions_pack(game, &packed);
    game_init(&again, &game->rules);
    assert_true(actions_replay(&again, packed.data, &error));
    actions_pack(&again, &repacked);
    assert_string_equal(repacked.data, packed.data);
    assert_memory_equal(&again.board, &game->board, sizeof again.board);
    assert_true(again.black == game->black && again.named == game->named);
    buffer_free(&packed);
    buffer_free(&repacked);
}

static void assistance_is_legal_and_replays_on_every_board(void **state) {
    (void)state;
    static const int smallest[] = {5, 7, 6, 7};
    for (int i = 0; i < COUNT_OF(renju_openings); i++) {
        assert_int_equal(opening_min_size(renju_openings[i]), smallest[i]);
        for (int seed = 30 * smallest[i]; seed < 30 * (BOARD_MAX_SIZE + 1); seed++) {
            const Game *game = assisted(renju_openings[i], seed / 30, seed);
            assert_true(game->move_count == 5 && !game_is_over(game));
            assert_replays(game);
        }
    }
}

/* The same number for all rotations and reflections of stones 2 and 3. */
static int start_number(const Game *game) {
    int least = INT32_MAX;
    for (int symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        Point second = point_transform(game->moves[1], 15, symmetry);
        Point third = point_transform(game->moves[2], 15, symmetry);
        int number = ((second.x * 15 + second.y) * 15 + third.x) * 15 + third.y;
        least = number < least ? number : least;
    }
    return least;
}

static void assistance_uses_the_26_starts_and_stays_close(void **state) {
    (void)state;
    static bool seen[15 * 15 * 15 * 15];
    for (int i = 0; i < COUNT_OF(renju_openings); i++) {
        memset(seen, 0, sizeof seen);
        int starts = 0;
        for (int seed = 0; seed < 400; seed++) {
            const Game *game = assisted(renju_openings[i], 15, seed);
            starts += !seen[start_number(game)];
            seen[start_number(game)] = true;
            assert_in_range(board_distance(&game->board, game->moves[3]), 1, 3);
            assert_in_range(board_distance(&game->board, game->moves[4]), 1, 5);
        }
        assert_int_equal(starts, 26);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rif_offers_two),
        cmocka_unit_test(yamaguchi_names_before_the_swap),
        cmocka_unit_test(soosyrv_names_between_two_swaps),
        cmocka_unit_test(taraguchi_offers_ten_or_swaps_on),
        cmocka_unit_test(fifths_must_really_differ),
        cmocka_unit_test(consecutive_steps_are_one_turn),
        cmocka_unit_test(a_turn_that_the_arbiter_finishes_is_still_charged),
        cmocka_unit_test(assistance_is_legal_and_replays_on_every_board),
        cmocka_unit_test(assistance_uses_the_26_starts_and_stays_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
