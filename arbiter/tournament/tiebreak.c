#include "arbiter/tournament/tiebreak.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/direct.h"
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
    bool keeps_terms;
    Term *terms;
} Sums;

/* A value is read from the player's row, from the sums of his terms, or from the whole field. */
typedef struct {
    double (*of_row)(const Standing *row);
    double (*of_sums)(const Sums *sums);
    double *(*of_field)(const Tournament *tournament, const Standing *rows);
    double *(*order)(const Tournament *tournament, const Standing *rows);
    int board; /* or else from that board of a team's ties */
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

static double stake(const Standing *row) {
    return (double)row->stake;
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

static double *stage(const Tournament *tournament, const Standing *rows) {
    (void)rows;
    return knockout_stages(tournament);
}

static int sides_of(const Match *match) {
    return match_is_bye(match) ? 1 : SIDES;
}

/* FIDE counts a bye for a full point as given, whoever asked for it. */
static bool is_voluntary(const Tournament *tournament, const Match *match, int side) {
    if (match_is_bye(match))
        return match->bye == BYE_REQUESTED && match->bye_points < tournament->rules.points.win;
    return match_is_unplayed(match) && match_has_defaulted(match, side);
}

static void note_attendance(const Tournament *tournament, Attendance *players) {
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < sides_of(match); side++) {
            Attendance *player = &players[match->entries[side]];
            player->matches++;
            if (!is_voluntary(tournament, match, side) && match->round > player->last_available)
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
    if (sums->keeps_terms) {
        sums->terms = mem_append(sums->terms, sums->count, sizeof term);
        sums->terms[sums->count] = term;
    }
    if (sums->count++ == 0 || is_cut_before(&term, &sums->first_cut))
        sums->first_cut = term;
    sums->buchholz += term.opposition;
    sums->berger += term.opposition * term.worth;
    sums->second_largest = fmax(sums->second_largest, fmin(sums->largest, term.opposition));
    sums->largest = fmax(sums->largest, term.opposition);
}

/* The points of the dummy whom a player meets in a round that he does not play. */
static double dummy_points(const Tournament *tournament, double own, double most) {
    return tournament->rules.tiebreak_edition == EDITION_2024 ? own : fmin(own, most);
}

static void add_match(Sums *sums, const Tournament *tournament, const Match *match,
                      const Standing *rows, const Attendance *players, double all_drawn) {
    bool is_unplayed = match_is_unplayed(match);
    bool has_opponent = !is_unplayed || (!match_is_bye(match) && match->ending != ENDING_CANCELLED);
    for (int side = 0; side < sides_of(match); side++) {
        int own = match->entries[side];
        double worth = tournament_match_worth(tournament, match, side);
        double opposition = has_opponent ? players[match->entries[1 - side]].points : all_drawn;
        if (is_unplayed && format_traits(tournament->rules.format)->counts_rounds)
            add_term(&sums[own], (Term){dummy_points(tournament, rows[own].points, opposition),
                                        worth, is_voluntary(tournament, match, side)});
        else if (has_opponent)
            add_term(&sums[own], (Term){opposition, worth, false});
    }
}

/* In a Swiss, unplayed rounds follow FIDE's rules; elsewhere a walkover counts like any match, and
 * a bye not at all. */
static Sums *sum_terms(const Tournament *tournament, const Standing *rows, bool keeps_terms) {
    Sums *sums = mem_new((size_t)tournament->entry_count, sizeof *sums);
    Attendance *players = mem_new((size_t)tournament->entry_count, sizeof *players);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        players[entry].points = rows[entry].points;
        sums[entry].keeps_terms = keeps_terms;
    }
    int rounds = tournament_last_round(tournament);
    double all_drawn = rounds * tournament->rules.points.draw;
    if (format_traits(tournament->rules.format)->counts_rounds) {
        note_attendance(tournament, players);
        count_absences_as_draws(tournament, rounds, players);
        for (int entry = 0; entry < tournament->entry_count; entry++)
            for (int missed = players[entry].matches; missed < rounds; missed++)
                add_term(&sums[entry],
                         (Term){dummy_points(tournament, rows[entry].points, all_drawn), 0, true});
    }
    for (int i = 0; i < tournament->match_count; i++)
        add_match(sums, tournament, &tournament->matches[i], rows, players, all_drawn);
    free(players);
    return sums;
}

static int first_cut_first(const void *first, const void *second) {
    return is_cut_before(second, first) - is_cut_before(first, second);
}

static double term_at(const Sums *sums, int index) {
    return index < sums->count ? sums->terms[index].opposition : 0;
}

static int compare_cuts(const void *first, const void *second, void *all) {
    const Sums *a = (Sums *)all + *(const int *)first, *b = (Sums *)all + *(const int *)second;
    double lead = a->buchholz - b->buchholz;
    for (int cut = 0; cut < a->count || cut < b->count; cut++) {
        lead -= term_at(a, cut) - term_at(b, cut);
        if (fabs(lead) > 1e-6)
            return lead > 0 ? 1 : -1;
    }
    return 0;
}

static double *order_by_cuts(const Tournament *tournament, const Standing *rows) {
    size_t count = (size_t)tournament->entry_count;
    Sums *sums = sum_terms(tournament, rows, true);
    int *entries = mem_new(count, sizeof *entries);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        entries[entry] = entry;
        if (sums[entry].terms)
            qsort(sums[entry].terms, (size_t)sums[entry].count, sizeof(Term), first_cut_first);
    }
    qsort_r(entries, count, sizeof *entries, compare_cuts, sums);
    double *order = mem_new(count, sizeof *order);
    for (size_t i = 1; i < count; i++)
        order[entries[i]] =
            order[entries[i - 1]] + compare_cuts(&entries[i], &entries[i - 1], sums);
    for (size_t i = 0; i < count; i++)
        free(sums[i].terms);
    free(entries);
    free(sums);
    return order;
}

enum { ALL_BOARDS = 0 };

static double *sum_boards(const Tournament *tournament, int board) {
    double *values = mem_new((size_t)tournament->entry_count, sizeof *values);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *tie = &tournament->matches[i];
        for (int side = 0; side < sides_of(tie); side++)
            values[tie->entries[side]] +=
                board == ALL_BOARDS ? tie->boards.points[side] : tie->boards.top[side][board - 1];
    }
    return values;
}

static double *board_points(const Tournament *tournament, const Standing *rows) {
    (void)rows;
    return sum_boards(tournament, ALL_BOARDS);
}

static double *board_berger(const Tournament *tournament, const Standing *rows) {
    double *totals = board_points(tournament, rows);
    double *values = mem_new((size_t)tournament->entry_count, sizeof *values);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *tie = &tournament->matches[i];
        for (int side = 0; side < SIDES && !match_is_bye(tie); side++)
            values[tie->entries[side]] += tie->boards.points[side] * totals[tie->entries[1 - side]];
    }
    free(totals);
    return values;
}

static const Measure measures[CRITERIA] = {
    [CRITERION_POINTS] = {.of_row = points},
    [CRITERION_GAME_POINTS] = {.of_row = game_points},
    [CRITERION_DIRECT] = {.of_field = direct_points, .order = direct_order},
    [CRITERION_BUCHHOLZ] = {.of_sums = buchholz},
    [CRITERION_BUCHHOLZ_CUT1] = {.of_sums = buchholz_cut1},
    [CRITERION_BUCHHOLZ_MEDIAN] = {.of_sums = buchholz_median},
    [CRITERION_BERGER] = {.of_sums = berger},
    [CRITERION_WINS] = {.of_row = wins},
    [CRITERION_ELO] = {.of_row = elo},
    [CRITERION_STAGE] = {.of_field = stage},
    [CRITERION_BUCHHOLZ_CUTS] = {.of_sums = buchholz_cut1, .order = order_by_cuts},
    [CRITERION_STAKE] = {.of_row = stake},
    [CRITERION_BOARD_POINTS] = {.of_field = board_points},
    [CRITERION_BOARD_BERGER] = {.of_field = board_berger},
    [CRITERION_BOARD_1] = {.board = 1},
    [CRITERION_BOARD_2] = {.board = 2},
    [CRITERION_BOARD_3] = {.board = 3},
};

double *tiebreak_values(Criterion criterion, const Tournament *tournament, const Standing *rows) {
    const Measure *measure = &measures[criterion];
    if (measure->board)
        return sum_boards(tournament, measure->board);
    if (measure->of_field)
        return measure->of_field(tournament, rows);
    double *values = mem_new((size_t)tournament->entry_count, sizeof *values);
    Sums *sums = measure->of_sums ? sum_terms(tournament, rows, false) : NULL;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        values[entry] = sums ? measure->of_sums(&sums[entry]) : measure->of_row(&rows[entry]);
    free(sums);
    return values;
}

double *tiebreak_order(Criterion criterion, const Tournament *tournament, const Standing *rows) {
    return measures[criterion].order ? measures[criterion].order(tournament, rows) : NULL;
}
