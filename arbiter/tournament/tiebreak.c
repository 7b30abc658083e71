#include "arbiter/tournament/tiebreak.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/formats/knockout.h"
#include "arbiter/tournament/tiebreak_rounds.h"

/* What a player's terms add up to. */
typedef struct {
    int count;
    double buchholz, berger;
    Term first_cut;
    double largest, second_largest;
} Sums;

/* A value is read from the player's row, from the sums of his terms, or from the whole field. */
typedef struct {
    double (*of_row)(const Standing *row);
    double (*of_sums)(const Sums *sums);
    double *(*of_field)(const Tournament *tournament, const Standing *rows);
} Measure;

static double points(const Standing *row) {
    return row->points;
}

static double game_points(const Standing *row) {
    return row->game_points;
}

static double wins(const Standing *row) {
    return row->wins;
}

/* As it is shown: a fraction of a point is noise, and would part players with the same results. */
static double elo(const Standing *row) {
    return row->rated ? round(row->elo) : 0;
}

static double buchholz(const Sums *sums) {
    return sums->buchholz;
}

static double buchholz_cut1(const Sums *sums) {
    return sums->buchholz - sums->first_cut.opposition;
}

static double buchholz_median(const Sums *sums) {
    bool is_largest_cut = sums->first_cut.opposition >= sums->largest;
    return buchholz_cut1(sums) - (is_largest_cut ? sums->second_largest : sums->largest);
}

static double berger(const Sums *sums) {
    return sums->berger;
}

static double *direct(const Tournament *tournament, const Standing *rows) {
    double *values = mem_new((size_t)tournament->entry_count, sizeof *values);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if (match_is_bye(match) || rows[match->entries[0]].rank != rows[match->entries[1]].rank)
            continue;
        if (tournament->rules.format == FORMAT_SWISS && match_is_unplayed(match))
            continue;
        for (int side = 0; side < SIDES; side++)
            values[match->entries[side]] += tournament_match_worth(tournament, match, side);
    }
    return values;
}

static double *stage(const Tournament *tournament, const Standing *rows) {
    (void)rows;
    return knockout_stages(tournament);
}

static const Measure measures[CRITERIA] = {
    [CRITERION_POINTS] = {.of_row = points},
    [CRITERION_GAME_POINTS] = {.of_row = game_points},
    [CRITERION_DIRECT] = {.of_field = direct},
    [CRITERION_BUCHHOLZ] = {.of_sums = buchholz},
    [CRITERION_BUCHHOLZ_CUT1] = {.of_sums = buchholz_cut1},
    [CRITERION_BUCHHOLZ_MEDIAN] = {.of_sums = buchholz_median},
    [CRITERION_BERGER] = {.of_sums = berger},
    [CRITERION_WINS] = {.of_row = wins},
    [CRITERION_ELO] = {.of_row = elo},
    [CRITERION_STAGE] = {.of_field = stage},
};

static bool is_cut_before(const Term *a, const Term *b) {
    return a->is_voluntary != b->is_voluntary ? a->is_voluntary : a->opposition < b->opposition;
}

static void add_term(Sums *sums, const Term *term) {
    if (sums->count++ == 0 || is_cut_before(term, &sums->first_cut))
        sums->first_cut = *term;
    sums->buchholz += term->opposition;
    sums->berger += term->opposition * term->worth;
    sums->second_largest = fmax(sums->second_largest, fmin(sums->largest, term->opposition));
    sums->largest = fmax(sums->largest, term->opposition);
}

static Sums *sum_terms(const Tournament *tournament, const Standing *rows) {
    Sums *sums = mem_new((size_t)tournament->entry_count, sizeof *sums);
    Terms terms = tiebreak_terms(tournament, rows);
    for (int i = 0; i < terms.count; i++)
        add_term(&sums[terms.items[i].entry], &terms.items[i]);
    free(terms.items);
    return sums;
}

double *tiebreak_values(Criterion criterion, const Tournament *tournament, const Standing *rows) {
    const Measure *measure = &measures[criterion];
    if (measure->of_field)
        return measure->of_field(tournament, rows);
    double *values = mem_new((size_t)tournament->entry_count, sizeof *values);
    Sums *sums = measure->of_sums ? sum_terms(tournament, rows) : NULL;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        values[entry] = sums ? measure->of_sums(&sums[entry]) : measure->of_row(&rows[entry]);
    free(sums);
    return values;
}
