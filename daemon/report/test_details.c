#include "report/test_details.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/actions.h"
#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "report/phrases.h"
#include "report/values.h"
#include "store/games/duel.h"
#include "words/words.h"

enum { ROWS_AT_EACH_END = 5, SHORT_TABLE_ROWS = 2 * ROWS_AT_EACH_END };

typedef struct {
    TestDetails *details;
    int size;
    int symmetries;  /* in how many ways a line of the book may have been played */
    json_t *indexes; /* of the openings, by their keys */
} Grouping;

static char *spell_stones(const Point *stones, int count, int size, int symmetry) {
    Buffer text = {0};
    for (int i = 0; i < count; i++) {
        PointName name = point_name(point_transform(stones[i], size, symmetry));
        buffer_add(&text, i ? " " : "");
        buffer_add(&text, name.text);
    }
    return text.data;
}

/* The same text for a line however it was turned or mirrored, to free(). */
static char *key_of(const Grouping *grouping, const Point *stones, int count) {
    char *least = spell_stones(stones, count, grouping->size, 0);
    for (int symmetry = 1; symmetry < grouping->symmetries; symmetry++) {
        char *other = spell_stones(stones, count, grouping->size, symmetry);
        bool is_less = strcmp(other, least) < 0;
        free(is_less ? least : other);
        least = is_less ? other : least;
    }
    return least;
}

static OpeningResult *find_opening(Grouping *grouping, const Point *stones, int count) {
    TestDetails *details = grouping->details;
    char *key = key_of(grouping, stones, count);
    const json_t *known = json_object_get(grouping->indexes, key);
    int index = known ? (int)json_integer_value(known) : details->opening_count++;
    if (!known) {
        json_object_set_new(grouping->indexes, key, json_integer(index));
        details->openings = mem_append(details->openings, index, sizeof *details->openings);
        details->openings[index] =
            (OpeningResult){spell_stones(stones, count, grouping->size, 0), .order = index};
    }
    free(key);
    return &details->openings[index];
}

static void count_game(void *context, Result result, int black_side, const char *actions) {
    Point stones[BOARD_MAX_POINTS];
    int count = actions_book_stones(actions, stones, COUNT_OF(stones));
    if (!count)
        return;
    OpeningResult *opening = find_opening(context, stones, count);
    score_add(&opening->score, result, black_side);
    opening->black_wins += result == RESULT_BLACK_WINS;
}

static int lead_of(const OpeningResult *opening) {
    return opening->score.wins[0] - opening->score.wins[1];
}

static int worst_first(const void *first, const void *second) {
    const OpeningResult *a = first, *b = second;
    return lead_of(a) != lead_of(b) ? lead_of(a) - lead_of(b) : a->order - b->order;
}

static bool load_openings(Store *store, const StoredTournament *tournament, TestDetails *details,
                          Error *error) {
    const char *turns = settings_find(&tournament->settings, "", "book_symmetries");
    Grouping grouping = {details, tournament->game.size,
                         turns && strcmp(turns, "yes") == 0 ? BOARD_SYMMETRIES : 1, json_object()};
    bool done = store_each_duel_game(store, tournament->id, count_game, &grouping, error);
    json_decref(grouping.indexes);
    if (details->opening_count)
        qsort(details->openings, (size_t)details->opening_count, sizeof *details->openings,
              worst_first);
    return done;
}

bool test_details_load(Store *store, const StoredTournament *tournament, TestDetails *details,
                       Error *error) {
    Series series = {.rules = tournament->facts.rules.sprt};
    bool done = store_load_series(store, tournament->id, 1, &series, error);
    details->point_count = series_trace(&series, details->points, MOST_LLR_POINTS);
    series_free(&series);
    return done && load_openings(store, tournament, details, error);
}

void test_details_free(TestDetails *details) {
    for (int i = 0; i < details->opening_count; i++)
        free(details->openings[i].stones);
    free(details->openings);
}

void test_details_add_llr(const Report *report, bool is_whole, Printout *printout) {
    const TestDetails *details = report->test;
    if (!details || !details->point_count)
        return;
    Grid grid = grid_new();
    grid_add_column(&grid, phrase_say(report->language, "report-after-games").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(report->language, "report-llr").text, ALIGN_RIGHT);
    int count = details->point_count;
    int rows = is_whole || count < SHORT_TABLE_ROWS ? count : SHORT_TABLE_ROWS;
    for (int row = 1; row <= rows; row++) {
        const LlrPoint *point = &details->points[row * count / rows - 1];
        grid_add(&grid, "%d", point->games);
        grid_add(&grid, "%.2f", point->llr);
    }
    printout_add(printout, phrase_say(report->language, "report-llr-over-time").text, grid, NULL);
}

static int draws_of(const OpeningResult *opening) {
    return opening->score.draws + opening->score.double_forfeits;
}

static int white_wins_of(const OpeningResult *opening) {
    return opening->score.wins[0] + opening->score.wins[1] - opening->black_wins;
}

/* Such an opening tells the players apart no better than a coin. */
static bool is_one_sided(const OpeningResult *opening) {
    int games = score_games(&opening->score);
    return opening->score.wins[0] && opening->score.wins[1] &&
           (opening->black_wins == games || white_wins_of(opening) == games);
}

static void describe_openings(const Report *report, bool is_cut, Buffer *note) {
    const TestDetails *details = report->test;
    int one_sided = 0;
    for (int i = 0; i < details->opening_count; i++)
        one_sided += is_one_sided(&details->openings[i]);
    words_say(note, report->language, is_cut ? "report-openings-cut" : "report-openings-order",
              ARG_NUMBER("each", ROWS_AT_EACH_END), ARG_NUMBER("openings", details->opening_count));
    buffer_add_char(note, '\n');
    if (!one_sided)
        return;
    words_say(note, report->language, "report-openings-one-sided", ARG_NUMBER("count", one_sided));
    buffer_add_char(note, '\n');
}

static Grid grid_for_openings(const Report *report) {
    static const char *const codes[] = {"report-opening-stones", "report-opening-games",
                                        "report-opening-won",    "report-opening-drawn",
                                        "report-opening-lost",   "report-black-won",
                                        "report-white-won"};
    Grid grid = grid_new();
    for (int i = 0; i < COUNT_OF(codes); i++)
        grid_add_column(&grid, phrase_with_colours(report, codes[i]).text,
                        i ? ALIGN_RIGHT : ALIGN_LEFT);
    return grid;
}

static void add_opening(Grid *grid, const OpeningResult *opening) {
    const int counts[] = {
        score_games(&opening->score), opening->score.wins[0], draws_of(opening),
        opening->score.wins[1],       opening->black_wins,    white_wins_of(opening)};
    grid_add(grid, "%s", opening->stones);
    for (int i = 0; i < COUNT_OF(counts); i++)
        grid_add(grid, "%d", counts[i]);
}

void test_details_add_openings(const Report *report, bool is_whole, Printout *printout) {
    const TestDetails *details = report->test;
    if (!details || !details->opening_count)
        return;
    int count = details->opening_count;
    bool is_cut = !is_whole && count > SHORT_TABLE_ROWS;
    Grid grid = grid_for_openings(report);
    for (int i = 0; i < count; i++)
        if (!is_cut || i < ROWS_AT_EACH_END || i >= count - ROWS_AT_EACH_END)
            add_opening(&grid, &details->openings[i]);
    Buffer note = {0};
    describe_openings(report, is_cut, &note);
    printout_add(printout, phrase_say(report->language, "report-by-opening").text, grid, note.data);
    buffer_free(&note);
}

static json_t *opening_value(const OpeningResult *opening) {
    return json_pack("{ss si si si si si si}", "stones", opening->stones, "games",
                     score_games(&opening->score), "wins", opening->score.wins[0], "draws",
                     draws_of(opening), "losses", opening->score.wins[1], "black_wins",
                     opening->black_wins, "white_wins", white_wins_of(opening));
}

void test_details_add_json(const TestDetails *details, json_t *sprt) {
    if (!details)
        return;
    json_t *history = json_array(), *openings = json_array();
    for (int i = 0; i < details->point_count; i++)
        json_array_append_new(history, json_pack("{si so}", "games", details->points[i].games,
                                                 "llr", value_number(details->points[i].llr)));
    for (int i = 0; i < details->opening_count; i++)
        json_array_append_new(openings, opening_value(&details->openings[i]));
    json_object_set_new(sprt, "history", history);
    json_object_set_new(sprt, "openings", openings);
}
