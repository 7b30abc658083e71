/* Published positions, games and ratings. Skipped without the test data. */
#include "play.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/notation/book.h"
#include "arbiter/rating/elo.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "words/words.h"

enum { SKIPPED = 77, MAX_COLUMNS = 10, ENGINES = 12, LEAGUE_GAMES = 1584 };

typedef struct {
    FILE *file;
    int rows;
    char line[4096];
    const char *cells[MAX_COLUMNS];
} Table;

static const char *data_folder(void) {
    const char *folder = getenv("GOMOKUD_TEST_DATA");
    return folder ? folder : "../shared/data";
}

static FILE *open_data(const char *prefix, const char *name, const char *suffix) {
    char *path = mem_format("%s/%s%s%s", data_folder(), prefix, name, suffix);
    FILE *file = fopen(path, "rb");
    free(path);
    assert_non_null(file);
    return file;
}

static Table open_table(const char *prefix, const char *name, const char *suffix) {
    Table table = {.file = open_data(prefix, name, suffix)};
    assert_non_null(fgets(table.line, sizeof table.line, table.file));
    return table;
}

/* Closes the table at its end. */
static bool next_row(Table *table) {
    if (!fgets(table->line, sizeof table->line, table->file)) {
        fclose(table->file);
        return false;
    }
    char *rest = NULL;
    for (int i = 0; i < MAX_COLUMNS; i++)
        table->cells[i] = strtok_r(i ? NULL : table->line, "\t\r\n", &rest);
    table->rows++;
    return true;
}

static bool is(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static int number(const char *text) {
    return (int)strtol(text, NULL, 10);
}

enum { ID, SIZE, BLACK_STONES, WHITE_STONES, POINT, COLOUR, EXPECTED, FIVE_OR_MORE, RENJU_NOTE };

static Reason judge_row(Rule rule, const char *const *cells) {
    Board board = board_with(number(cells[SIZE]), cells[BLACK_STONES], cells[WHITE_STONES]);
    return rule_judge(rule, &board, at(cells[POINT]),
                      (Colour)names_find(colour_names, cells[COLOUR]));
}

static bool renju_row_agrees(const char *const *cells) {
    Reason verdict = judge_row(RULE_RENJU, cells);
    if (is(cells[EXPECTED], "forbidden"))
        return reason_is_foul(verdict);
    if (is(cells[EXPECTED], "legal"))
        return verdict == (strstr(cells[RENJU_NOTE], "makes-five") ? REASON_FIVE : REASON_OPEN);
    return is(cells[EXPECTED], reason_names[verdict]);
}

static void renju_positions_get_their_values(void **state) {
    (void)state;
    Table table = open_table("positions/", "renju", ".tsv");
    while (next_row(&table)) {
        /* Their source counts a three whose straight four also makes five. */
        bool other_reading = is(table.cells[ID], "r054") || is(table.cells[ID], "r055");
        if (renju_row_agrees(table.cells) == other_reading)
            fail_msg("%s is %s", table.cells[ID], reason_names[judge_row(RULE_RENJU, table.cells)]);
    }
    assert_int_equal(table.rows, 199);
}

static void check_caro(Rule rule, const char *const *cells, const char *expected) {
    if (!is(expected, "-") && (judge_row(rule, cells) == REASON_FIVE) != is(expected, "win"))
        fail_msg("%s under %s", cells[ID], rule_names[rule]);
}

static void caro_positions_get_their_values(void **state) {
    (void)state;
    Table table = open_table("positions/", "caro", ".tsv");
    while (next_row(&table)) {
        bool blocked_overline = is(table.cells[ID], "c19");
        check_caro(RULE_CARO_EXACT, table.cells, table.cells[EXPECTED]);
        check_caro(RULE_CARO_OVERLINE, table.cells, table.cells[FIVE_OR_MORE]);
        check_caro(RULE_CARO, table.cells, blocked_overline ? "no" : table.cells[FIVE_OR_MORE]);
    }
    assert_int_equal(table.rows, 22);
}

enum { BLACK_NAME = 1, WHITE_NAME, RESULT, STONES, OPENER = 6, BRANCH, MOVES };

/* Returns the moves that are left. */
static const char *place_next(Game *game, const char *moves) {
    size_t length = 0;
    for (int i = game_turn(game).stones; i > 0; i--)
        length += strcspn(moves + length, " ") + 1;
    char *points = strndup(moves, length);
    assert_int_equal(place(game, points, 0), ACCEPTED);
    free(points);
    return moves + length;
}

static void swap2_games_replay_through_their_branch(void **state) {
    (void)state;
    Table table = open_table("gomocup2021/", "swap2", ".games.tsv");
    while (next_row(&table)) {
        const char *const *cells = table.cells;
        Game *game =
            start((GameRules){.rule = RULE_STANDARD, .size = 15, .opening = OPENING_SWAP2});
        const char *moves = place_next(game, cells[MOVES]);
        if (strstr(cells[BRANCH], "add2"))
            moves = place_next(game, moves);
        assert_int_equal(choose(game, strstr(cells[BRANCH], "swap") ? BLACK : WHITE, 0), ACCEPTED);
        play(game, moves);
        assert_int_equal(game->black == SEAT_OPENER, is(cells[OPENER], cells[BLACK_NAME]));
        assert_int_equal(game->move_count, number(cells[STONES]));
        assert_string_equal(result_names[game->result], cells[RESULT]);
    }
    assert_int_equal(table.rows, 20);
}

static void check_book(const char *name, Rule rule, int size) {
    char text[4096] = "";
    FILE *file = open_data("gomocup2021/openings/openings_", name, ".txt");
    assert_in_range(fread(text, 1, sizeof text - 1, file), 1, sizeof text - 2);
    fclose(file);
    Book book;
    Error error;
    if (!book_parse(&book, "input", text, &(GameRules){.rule = rule, .size = size}, &error))
        fail_msg("%s:%s", name, words_english(&error.sentence).text);
    assert_int_equal(book.count, 12);
    book_free(&book);
}

static void gomocup_books_read(void **state) {
    (void)state;
    check_book("freestyle", RULE_FREESTYLE, 20);
    check_book("standard", RULE_STANDARD, 15);
    check_book("renju", RULE_RENJU, 15);
}

static Rating *rate_league(const char *league, const char *const *names) {
    static Encounter games[LEAGUE_GAMES];
    Table table = open_table("gomocup2021/", league, ".games.tsv");
    while (next_row(&table) && table.rows <= LEAGUE_GAMES) {
        const char *const *cells = table.cells;
        int black = names_find(names, cells[BLACK_NAME]);
        int white = names_find(names, cells[WHITE_NAME]);
        assert_true(black >= 0 && white >= 0);
        games[table.rows - 1] = (Encounter){{black, white},
                                            {is(cells[RESULT], "1-0"), is(cells[RESULT], "0-1")},
                                            is(cells[RESULT], "1/2-1/2")};
    }
    assert_int_equal(table.rows, LEAGUE_GAMES);
    return elo_compute(ENGINES, games, LEAGUE_GAMES);
}

static void check_league(const char *league) {
    enum { NAME, ELO = 4 };
    char *names[ENGINES + 1] = {NULL};
    int published[ENGINES] = {0};
    Table table = open_table("gomocup2021/", league, ".standings.tsv");
    while (next_row(&table) && table.rows <= ENGINES) {
        names[table.rows - 1] = mem_text(table.cells[NAME]);
        published[table.rows - 1] = number(table.cells[ELO]);
    }
    Rating *ratings = rate_league(league, (const char *const *)names);
    for (int i = 0; i < ENGINES; i++) {
        if (fabs(ratings[i].elo - published[i]) > 1)
            fail_msg("%s has %.2f, not %d", names[i], ratings[i].elo, published[i]);
        free(names[i]);
    }
    free(ratings);
}

static void elo_matches_the_published_tables(void **state) {
    (void)state;
    check_league("standard1");
    check_league("freestyle1");
    check_league("renju");
}

int main(void) {
    if (access(data_folder(), R_OK) != 0)
        return SKIPPED;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renju_positions_get_their_values),
        cmocka_unit_test(caro_positions_get_their_values),
        cmocka_unit_test(swap2_games_replay_through_their_branch),
        cmocka_unit_test(gomocup_books_read),
        cmocka_unit_test(elo_matches_the_published_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
