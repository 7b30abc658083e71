#include "arbiter/tournament/standings.h"

#include <stdlib.h>

#include "arbiter/rating/elo.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/stake.h"
#include "arbiter/tournament/tiebreak.h"

static const Criterion ranking[] = {CRITERION_POINTS, CRITERION_DIRECT, CRITERION_BERGER,
                                    CRITERION_GAME_POINTS};

/* What one criterion sorts by. */
typedef struct {
    int entry, rank;
    double value;
} Place;

static void add_match(Standing *row, const Match *match, int side, const Tournament *tournament) {
    const Score *score = &match->score;
    row->points += tournament_match_worth(tournament, match, side);
    row->game_points += score->wins[side] + score->draws / 2.0;
    row->wins += score->wins[side];
    row->draws += score->draws;
    row->losses += score->wins[1 - side] + score->double_forfeits;
    row->stake += stake_gain(score, side, tournament->rules.stake);
}

static void add_matches(const Tournament *tournament, Standing *rows) {
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES; side++)
            if (match->entries[side] != NO_ENTRY)
                add_match(&rows[match->entries[side]], match, side, tournament);
    }
}

static void add_ratings(const Tournament *tournament, Standing *rows) {
    Encounter *encounters = mem_new((size_t)tournament->match_count, sizeof *encounters);
    int count = 0;
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if (match->entries[1] != NO_ENTRY)
            encounters[count++] = (Encounter){{match->entries[0], match->entries[1]},
                                              {match->score.wins[0], match->score.wins[1]},
                                              match->score.draws};
    }
    Rating *ratings = elo_compute(tournament->entry_count, encounters, count);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        rows[entry].rated = ratings[entry].rated;
        rows[entry].elo = ratings[entry].elo;
    }
    free(ratings);
    free(encounters);
}

/* Values are sums of quarters, which a double holds exactly. */
static int compare_merit(const Place *a, const Place *b) {
    return a->rank != b->rank ? a->rank - b->rank : (a->value < b->value) - (a->value > b->value);
}

static int compare_places(const void *a, const void *b) {
    return compare_merit(a, b);
}

/* Splits each group of players who share a rank. */
static void rank_by(Criterion criterion, const Tournament *tournament, Standing *rows) {
    int count = tournament->entry_count;
    double *values = tiebreak_values(criterion, tournament, rows);
    Place *places = mem_new((size_t)count, sizeof *places);
    for (int entry = 0; entry < count; entry++)
        places[entry] = (Place){entry, rows[entry].rank, values[entry]};
    qsort(places, (size_t)count, sizeof *places, compare_places);
    for (int i = 0; i < count; i++) {
        bool level = i > 0 && compare_merit(&places[i - 1], &places[i]) == 0;
        rows[places[i].entry].rank = level ? rows[places[i - 1].entry].rank : i + 1;
    }
    free(places);
    free(values);
}

static int compare_rows(const void *first, const void *second) {
    const Standing *a = first;
    const Standing *b = second;
    return a->rank != b->rank ? a->rank - b->rank : a->entry - b->entry;
}

Standing *standings_compute(const Tournament *tournament) {
    Standing *rows = mem_new((size_t)tournament->entry_count, sizeof *rows);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        rows[entry] = (Standing){.entry = entry, .rank = 1};
    add_matches(tournament, rows);
    add_ratings(tournament, rows);
    for (int i = 0; i < COUNT_OF(ranking); i++)
        rank_by(ranking[i], tournament, rows);
    qsort(rows, (size_t)tournament->entry_count, sizeof *rows, compare_rows);
    return rows;
}
