/* Plays simulated ladders, and prints a line of figures:
 *   bench-ladder sorting VERSIONS      the games of a round robin of two games a pair, and those
 *                                      that a ladder needs to sort the field as well
 *   bench-ladder cost AUTHORS GAMES    the seconds to choose a match, and to renew the exact list,
 *                                      after ten versions of each author */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "arbiter/support/error.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/ladder/ladder.h"
#include "arbiter/tournament/standings.h"

enum { SPREAD_ELO = 1500, SEEDS = 5, VERSIONS_EACH = 10, STEP_GAMES = 10, MOST_STEP_ELO = 150 };

typedef struct {
    Tournament facts;
    double *strengths;
    Random lot;
    double slowest_choice;
} Field;

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double uniform(Field *field) {
    return random_below(&field->lot, 1 << 30) / (double)(1 << 30);
}

static Field field_new(Format format, int count, int seed) {
    Field field = {.facts.rules = {.format = format,
                                   .match.games = 2,
                                   .seed = (uint64_t)seed,
                                   .rank_by = {1, {CRITERION_ELO}}},
                   .strengths = mem_new((size_t)count, sizeof(double)),
                   .lot = random_for((uint64_t)seed, 0, 0, "games")};
    for (int i = 0; i < count; i++) {
        tournament_add_entry(&field.facts, "an author")->version = 1;
        field.strengths[i] = (double)SPREAD_ELO * i / (count - 1);
    }
    return field;
}

static void field_free(Field *field) {
    tournament_free(&field->facts);
    free(field->strengths);
}

static void play_game(Field *field, Match *match) {
    double lead = field->strengths[match->entries[0]] - field->strengths[match->entries[1]];
    match->score.wins[uniform(field) >= 1 / (1 + pow(10, -lead / 400))]++;
}

static void renew(Ladder *ladder, const Tournament *facts) {
    LadderList list = ladder_list(facts, facts->match_count);
    ladder_take_list(ladder, &list);
    ladder_list_free(&list);
}

/* Until it rests. Without `renews` it makes the exact list only once, which saves the time. */
static void play_ladder(Field *field, bool renews) {
    Tournament *facts = &field->facts;
    Ladder *ladder = ladder_new(facts);
    for (renew(ladder, facts);;) {
        if (renews && ladder_wants_list(ladder))
            renew(ladder, facts);
        Match match;
        double start = seconds();
        if (!ladder_choose(ladder, facts, (LadderPresence){0}, &match))
            break;
        ladder_add_match(ladder, facts, &match);
        field->slowest_choice = fmax(field->slowest_choice, seconds() - start);
        for (Match *added = &facts->matches[match.number - 1]; !match_is_over(added);) {
            match = *added;
            play_game(field, added);
            ladder_count_game(ladder, facts, &match);
        }
    }
    ladder_free(ladder);
}

/* Spearman's, between the standings and the true strengths. */
static double correlation(const Field *field) {
    Standing *rows = standings_compute(&field->facts);
    double count = field->facts.entry_count, sum = 0;
    for (int i = 0; i < field->facts.entry_count; i++)
        sum += pow(count - 1 - rows[i].entry - i, 2);
    free(rows);
    return 1 - 6 * sum / (count * (count * count - 1));
}

static double round_robin_correlation(int count, int seed) {
    Field field = field_new(FORMAT_ROUND_ROBIN, count, seed);
    for (int a = 0; a < count; a++)
        for (int b = 0; b < a; b++)
            for (Match *match = tournament_add_match(&field.facts, 1, a, b); !match_is_over(match);)
                play_game(&field, match);
    double found = correlation(&field);
    field_free(&field);
    return found;
}

/* Both correlations are means over the seeds. */
static void measure_sorting(int count) {
    Field fields[SEEDS];
    double wanted = 0, found = -1, games = 0;
    for (int i = 0; i < SEEDS; i++) {
        wanted += round_robin_correlation(count, i) / (double)SEEDS;
        fields[i] = field_new(FORMAT_LADDER, count, SEEDS + i);
    }
    while (found < wanted) {
        found = games = 0;
        for (Field *field = fields; field < fields + SEEDS; field++) {
            field->facts.rules.ladder_games += STEP_GAMES;
            play_ladder(field, true);
            found += correlation(field) / (double)SEEDS;
            games += 2.0 * field->facts.match_count / (double)SEEDS;
        }
    }
    printf("%d %.0f %.4f\n", count * (count - 1), games, wanted);
    for (int i = 0; i < SEEDS; i++)
        field_free(&fields[i]);
}

/* Half of the authors at a time send a better version. */
static void measure_cost(int authors, int games) {
    Field field = field_new(FORMAT_LADDER, authors, 1);
    Tournament *facts = &field.facts;
    facts->rules.ladder_games = 2 * games / (authors * VERSIONS_EACH);
    play_ladder(&field, true);
    for (int wave = 0; wave < 2 * (VERSIONS_EACH - 1); wave++) {
        for (int i = wave % 2; i < authors; i += 2) {
            facts->entries[i].version++;
            field.strengths[i] += (double)MOST_STEP_ELO * uniform(&field);
        }
        play_ladder(&field, false);
    }
    double start = seconds();
    LadderList list = ladder_list_gather(facts, facts->match_count);
    double gathered = seconds();
    ladder_list_rate(&list);
    printf("%d %d %.6f %.6f %.3f\n", list.count, 2 * facts->match_count, field.slowest_choice,
           gathered - start, seconds() - gathered);
    ladder_list_free(&list);
    field_free(&field);
}

int main(int count, char **words) {
    long entries = count > 2 ? strtol(words[2], NULL, 10) : 0;
    long games = count > 3 ? strtol(words[3], NULL, 10) : 0;
    bool is_field = entries >= 10 && entries <= 1000;
    if (is_field && count == 3 && strcmp(words[1], "sorting") == 0) {
        measure_sorting((int)entries);
    } else if (is_field && games >= 100 * entries && games <= 10000000 &&
               strcmp(words[1], "cost") == 0) {
        measure_cost((int)entries, (int)games);
    } else {
        fputs("usage: bench-ladder sorting VERSIONS | cost AUTHORS GAMES\n", stderr);
        return EXIT_BAD_INPUT;
    }
    return 0;
}
