#include "arbiter/rating/series.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

enum { UNFINISHED, LOST, DRAWN, WON, BOTH_FORFEITED };

/* Weighing every pair would take seconds for a million games. While no bin has grown by more than
 * this part, a pair moves the LLR by about the last weighing's step at most, and so the LLR is left
 * alone until steps of twice that size could have reached a bound. */
enum { STEADY_GROWTH = 64, STEP_ALLOWANCE = 2, LONGEST_REST = 1000 };

static uint8_t ending_of(Result result, int black_side) {
    if (result == RESULT_DRAW || result == RESULT_BOTH_LOSE)
        return result == RESULT_DRAW ? DRAWN : BOTH_FORFEITED;
    return (result == RESULT_BLACK_WINS) == (black_side == 0) ? WON : LOST;
}

static const uint8_t *games_of(const Series *series, int pair) {
    return series->games + (size_t)pair * 2;
}

static bool is_finished(const Series *series, int pair) {
    return pair < series->room / 2 && games_of(series, pair)[0] && games_of(series, pair)[1];
}

static int bin_of(const uint8_t *games) {
    static const int half_points[] = {[DRAWN] = 1, [WON] = 2, [BOTH_FORFEITED] = 1};
    return half_points[games[0]] + half_points[games[1]];
}

static void weigh(Series *series) {
    Bins bins = bins_of(PAIR_BINS, series->new_pairs);
    SprtState state = sprt_judge(&series->rules, &bins);
    double leeway = fmax(0, fmin(state.upper - state.llr, state.llr - state.lower));
    series->verdict = state.verdict;
    series->next_weighing =
        series->run + (int)fmin(LONGEST_REST, leeway / ((double)STEP_ALLOWANCE * state.step));
    memcpy(series->weighed_pairs, series->new_pairs, sizeof series->new_pairs);
}

static void count_in_run(Series *series, uint8_t ending) {
    series->run_score.wins[0] += ending == WON;
    series->run_score.wins[1] += ending == LOST;
    series->run_score.draws += ending == DRAWN;
    series->run_score.double_forfeits += ending == BOTH_FORFEITED;
}

/* Repeats are noted, but weigh like any other game. */
static void extend_run_by_game(Series *series) {
    int game = score_games(&series->run_score);
    count_in_run(series, series->games[game]);
    series->verdict = sprt_judge_score(&series->rules, &series->run_score).verdict;
    if (game % 2 == 0)
        return;
    repeats_add(&series->repeats, series->hashes[series->run]);
    series->pairs[bin_of(games_of(series, series->run++))]++;
}

static void extend_run(Series *series) {
    bool is_repeat = repeats_add(&series->repeats, series->hashes[series->run]);
    const uint8_t *games = games_of(series, series->run++);
    count_in_run(series, games[0]);
    count_in_run(series, games[1]);
    int bin = bin_of(games);
    series->pairs[bin]++;
    series->repeats_running = is_repeat ? series->repeats_running + 1 : 0;
    if (is_repeat)
        return;
    int growth = ++series->new_pairs[bin] - series->weighed_pairs[bin];
    if (series->run >= series->next_weighing || growth > series->weighed_pairs[bin] / STEADY_GROWTH)
        weigh(series);
}

static void make_room(Series *series, int game) {
    if (game <= series->room)
        return;
    int room = 2 * game;
    series->games = mem_resize(series->games, (size_t)room, sizeof *series->games);
    memset(series->games + series->room, UNFINISHED, (size_t)(room - series->room));
    series->hashes = mem_resize(series->hashes, (size_t)room / 2, sizeof *series->hashes);
    series->room = room;
}

void series_add(Series *series, int game, Result result, int black_side, uint64_t moves) {
    make_room(series, game);
    series->games[game - 1] = ending_of(result, black_side);
    int pair = (game - 1) / 2;
    uint64_t *hash = &series->hashes[pair];
    if (!is_finished(series, pair))
        *hash = moves;
    else
        *hash = game % 2 ? repeats_join(moves, *hash) : repeats_join(*hash, moves);
    if (sprt_is_set(&series->rules) && series->rules.model == SPRT_SINGLE_GAMES) {
        while (!series->verdict && series_has_game(series, score_games(&series->run_score) + 1))
            extend_run_by_game(series);
    } else if (sprt_is_set(&series->rules)) {
        while (!series_has_ended(series) && is_finished(series, series->run))
            extend_run(series);
    } else if (is_finished(series, pair)) {
        series->pairs[bin_of(games_of(series, pair))]++;
        repeats_add(&series->repeats, *hash);
    }
}

bool series_has_game(const Series *series, int game) {
    return game <= series->room && series->games[game - 1] != UNFINISHED;
}

bool series_has_ended(const Series *series) {
    return series->verdict || series->repeats_running == SERIES_MOST_REPEATS;
}

Duel series_duel(const Series *series, const Score *score) {
    Duel duel = duel_of(score, series->pairs, series->new_pairs, &series->rules);
    duel.repeated_games = 2 * series->repeats.count;
    duel.has_run_out = series->repeats_running == SERIES_MOST_REPEATS;
    return duel;
}

/* The first player is given Black, and each game its pair's hash, which repeats when that does. */
static void copy_game(const Series *from, int game, Series *to) {
    static const Result results[] = {[LOST] = RESULT_WHITE_WINS,
                                     [DRAWN] = RESULT_DRAW,
                                     [WON] = RESULT_BLACK_WINS,
                                     [BOTH_FORFEITED] = RESULT_BOTH_LOSE};
    series_add(to, game, results[from->games[game - 1]], 0, from->hashes[(game - 1) / 2]);
}

int series_trace(const Series *series, LlrPoint *points, int most) {
    Series again = {.rules = series->rules};
    int games = score_games(&series->run_score), pairs = (games + 1) / 2;
    int count = pairs < most ? pairs : most;
    for (int i = 0, copied = 0; i < count; i++) {
        while (copied < games && copied / 2 < (int64_t)pairs * (i + 1) / count)
            copy_game(series, ++copied, &again);
        points[i] = (LlrPoint){copied, series_duel(&again, &again.run_score).llr};
    }
    series_free(&again);
    return count;
}

void series_free(Series *series) {
    free(series->games);
    free(series->hashes);
    repeats_free(&series->repeats);
    *series = (Series){0};
}
