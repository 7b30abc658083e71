#include "arbiter/tournament/tiebreak.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/formats/knockout.h"

/* One of a player's rounds, as Buchholz and Berger see it. */
typedef struct {
    double opposition; /* the points of his opponent, or of the dummy that stands in for one */
    double worth;      /* the points that he took from it */
    bool is_voluntary; /* he chose not to play it */
} Term;

typedef struct {
    int matches;
    int last_available; /* the last round that he played or was ready to play */
    double points;      /* as his opponents count them */
} Attendance;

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
        if (format_traits(tournament->rules.format)->counts_rounds && match_is_unplayed(match))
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

static int sides_of(const Match *match) {
    return match_is_bye(match) ? 1 : SIDES;
}

static bool is_voluntary(const Match *match, int side) {
    if (match_is_bye(match))
        return match->bye == BYE_REQUESTED;
    return match_is_unplayed(match) && match_has_defaulted(match, side);
}

static void note_attendance(const Tournament *tournament, Attendance *players) {
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < sides_of(match); side++) {
            Attendance *player = &players[match->entries[side]];
            player->matches++;
            if (!is_voluntary(match, side) && match->round > player->last_available)
                player->last_available = match->round;
        }
    }
}

/* Once a player has left for good, his byes and missed rounds count as draws, so that those who met
 * him do not suffer for it. A match that he defaulted stays a loss. */
static void count_absences_as_draws(const Tournament *tournament, int rounds, Attendance *players) {
    double draw = tournament->rules.points.draw;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        players[entry].points += draw * (rounds - players[entry].last_available);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < sides_of(match); side++) {
            Attendance *player = &players[match->entries[side]];
            if (match->round > player->last_available)
                player->points -= match_is_bye(match) ? match->bye_points : draw;
        }
    }
}

static bool is_cut_before(const Term *a, const Term *b) {
    return a->is_voluntary != b->is_voluntary ? a->is_voluntary : a->opposition < b->opposition;
}

static void add_term(Sums *sums, Term term) {
    if (sums->count++ == 0 || is_cut_before(&term, &sums->first_cut))
        sums->first_cut = term;
    sums->buchholz += term.opposition;
    sums->berger += term.opposition * term.worth;
    sums->second_largest = fmax(sums->second_largest, fmin(sums->largest, term.opposition));
    sums->largest = fmax(sums->largest, term.opposition);
}

static void add_match(Sums *sums, const Tournament *tournament, const Match *match,
                      const Standing *rows, const Attendance *players) {
    for (int side = 0; side < sides_of(match); side++) {
        int own = match->entries[side];
        double worth = tournament_match_worth(tournament, match, side);
        bool is_walkover = !match_is_bye(match) && match->ending != ENDING_CANCELLED;
        if (format_traits(tournament->rules.format)->counts_rounds && match_is_unplayed(match))
            add_term(&sums[own], (Term){rows[own].points, worth, is_voluntary(match, side)});
        else if (!match_is_unplayed(match) || is_walkover)
            add_term(&sums[own], (Term){players[match->entries[1 - side]].points, worth, false});
    }
}

/* In a Swiss, unplayed rounds follow FIDE's rules; elsewhere a walkover counts like any match, and
 * a bye not at all. */
static Sums *sum_terms(const Tournament *tournament, const Standing *rows) {
    Sums *sums = mem_new((size_t)tournament->entry_count, sizeof *sums);
    Attendance *players = mem_new((size_t)tournament->entry_count, sizeof *players);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        players[entry].points = rows[entry].points;
    if (format_traits(tournament->rules.format)->counts_rounds) {
        int rounds = tournament_last_round(tournament);
        note_attendance(tournament, players);
        count_absences_as_draws(tournament, rounds, players);
        for (int entry = 0; entry < tournament->entry_count; entry++)
            for (int missed = players[entry].matches; missed < rounds; missed++)
                add_term(&sums[entry], (Term){rows[entry].points, 0, true});
    }
    for (int i = 0; i < tournament->match_count; i++)
        add_match(sums, tournament, &tournament->matches[i], rows, players);
    free(players);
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
