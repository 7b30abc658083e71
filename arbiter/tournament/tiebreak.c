#include "arbiter/tournament/tiebreak.h"

#include "arbiter/support/memory.h"

/* A value is read from the player's own row, or else summed over his matches. */
typedef struct {
    double (*of_row)(const Standing *row);
    double (*of_match)(const Standing *own, const Standing *opponent, double worth);
} Measure;

static double points(const Standing *row) {
    return row->points;
}

static double game_points(const Standing *row) {
    return row->game_points;
}

static double direct(const Standing *own, const Standing *opponent, double worth) {
    return own->rank == opponent->rank ? worth : 0;
}

static double berger(const Standing *own, const Standing *opponent, double worth) {
    (void)own;
    return opponent->points * worth;
}

static const Measure measures[] = {
    [CRITERION_POINTS] = {.of_row = points},
    [CRITERION_GAME_POINTS] = {.of_row = game_points},
    [CRITERION_DIRECT] = {.of_match = direct},
    [CRITERION_BERGER] = {.of_match = berger},
};

static void add_match(const Measure *measure, const Tournament *tournament, const Match *match,
                      const Standing *rows, double *values) {
    if (match->entries[1] == NO_ENTRY)
        return;
    for (int side = 0; side < SIDES; side++) {
        int own = match->entries[side];
        int opponent = match->entries[1 - side];
        values[own] += measure->of_match(&rows[own], &rows[opponent],
                                         tournament_match_worth(tournament, match, side));
    }
}

double *tiebreak_values(Criterion criterion, const Tournament *tournament, const Standing *rows) {
    const Measure *measure = &measures[criterion];
    double *values = mem_new((size_t)tournament->entry_count, sizeof *values);
    if (measure->of_row)
        for (int entry = 0; entry < tournament->entry_count; entry++)
            values[entry] = measure->of_row(&rows[entry]);
    else
        for (int i = 0; i < tournament->match_count; i++)
            add_match(measure, tournament, &tournament->matches[i], rows, values);
    return values;
}
