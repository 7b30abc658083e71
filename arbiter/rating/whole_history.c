/* Newton's method on all ratings at once, in natural units, where a lead of x wins with a chance of
 * 1 / (1 + e^-x). Each step is found by conjugate gradients, whose preconditioner solves two things
 * exactly: each player's own days, and each pool's common level. Only the players' starts hold that
 * level, so a method that moves one player at a time creeps along it. */
#include "arbiter/rating/whole_history.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/rating/encounter.h"
#include "arbiter/support/memory.h"

static const double elo_per_unit = 400 / M_LN10;
static const double deviations_for_95 = 1.96;
static const double settled_elo = 0.001;
static const double draws_at_start = 2;
/* Keeps a drift of 0 from dividing by it. */
static const double least_step_variance = 1e-4;
/* A game's curvature grows by e^x at most when its lead changes by x, so Newton's step is sure to
 * gain while x is under 1.79. That is two ratings moving this far, and it saves a line search. */
static const double longest_step = 0.85;

/* Real histories take about ten steps, of ten to twenty rounds. */
enum { MAX_STEPS = 300, MAX_ROUNDS = 500 };

/* One player on one day. */
typedef struct {
    double rating;
    double stiffness; /* 1 / the variance of the step from his day before; 0 on his first */
    double curvature; /* of the log-likelihood of the day's games, and of his start */
    double inverse_pivot;
} PlayerDay;

typedef struct {
    int a, b;
    double curvature;
} DayLink;

typedef struct {
    const History *history;
    WholeHistory result;
    int count;
    PlayerDay *nodes; /* in the order of the result's days, and one more, zeroed */
    DayLink *links;   /* by encounter */
    int *pools;       /* by player, as pools_find() gives them */
    double *pool_curvatures, *pool_slopes;
    double *slope, *step, *direction, *scratch; /* by node */
} Solver;

static double in_units(double variance) {
    return variance / (elo_per_unit * elo_per_unit);
}

static int *count_days(const History *history) {
    int *first = mem_new((size_t)history->player_count + 1, sizeof *first);
    int *last_day = mem_new((size_t)history->player_count, sizeof *last_day);
    for (int i = 0; i < history->encounter_count; i++)
        for (int side = 0; side < 2; side++) {
            int player = history->encounters[i].players[side];
            first[player + 1] += !first[player + 1] || last_day[player] != history->days[i];
            last_day[player] = history->days[i];
        }
    for (int player = 0; player < history->player_count; player++)
        first[player + 1] += first[player];
    free(last_day);
    return first;
}

/* `used` counts each player's nodes so far. */
static int node_for(Solver *solver, int *used, int player, int day) {
    DayRating *days = solver->result.days;
    int next = solver->result.first[player] + used[player];
    if (used[player] && days[next - 1].day == day)
        return next - 1;
    days[next].day = day;
    solver->nodes[next].rating = solver->history->starts[player].elo / elo_per_unit;
    if (used[player]++) {
        double variance = solver->history->drift * (day - days[next - 1].day);
        solver->nodes[next].stiffness = 1 / in_units(fmax(variance, least_step_variance));
    }
    return next;
}

static void link_nodes(Solver *solver) {
    const History *history = solver->history;
    int *used = mem_new((size_t)history->player_count, sizeof *used);
    for (int i = 0; i < history->encounter_count; i++) {
        const int *players = history->encounters[i].players;
        solver->links[i].a = node_for(solver, used, players[0], history->days[i]);
        solver->links[i].b = node_for(solver, used, players[1], history->days[i]);
    }
    free(used);
}

static double *vector_new(int count) {
    return mem_new((size_t)count + 1, sizeof(double));
}

static Solver solver_new(const History *history) {
    int *first = count_days(history);
    int players = history->player_count, count = first[players];
    Solver solver = {.history = history,
                     .result = {first, mem_new((size_t)count, sizeof(DayRating))},
                     .count = count,
                     .nodes = mem_new((size_t)count + 1, sizeof(PlayerDay)),
                     .links = mem_new((size_t)history->encounter_count, sizeof(DayLink)),
                     .pools = pools_find(players, history->encounters, history->encounter_count),
                     .pool_curvatures = vector_new(players),
                     .pool_slopes = vector_new(players),
                     .slope = vector_new(count),
                     .step = vector_new(count),
                     .direction = vector_new(count),
                     .scratch = vector_new(count)};
    link_nodes(&solver);
    return solver;
}

/* All but the result. */
static void solver_free(Solver *solver) {
    void *parts[] = {solver->nodes,       solver->links, solver->pools, solver->pool_curvatures,
                     solver->pool_slopes, solver->slope, solver->step,  solver->direction,
                     solver->scratch};
    for (int i = 0; i < COUNT_OF(parts); i++)
        free(parts[i]);
}

/* The first and the negated second derivative of a log-likelihood. */
typedef struct {
    double slope, curvature;
} Derivatives;

static Derivatives of_games(double lead, double games, double score) {
    double odds = exp(-lead), chance = 1 / (1 + odds);
    return (Derivatives){score - games * chance, games * chance * chance * odds};
}

static Derivatives of_start(const Solver *solver, int player) {
    int node = solver->result.first[player];
    if (node == solver->result.first[player + 1])
        return (Derivatives){0};
    DayRating start = solver->history->starts[player];
    double lead = solver->nodes[node].rating - start.elo / elo_per_unit;
    if (start.variance == 0)
        return of_games(lead, draws_at_start, draws_at_start / 2);
    int away = solver->result.days[node].day - start.day;
    double variance = in_units(start.variance + solver->history->drift * away);
    return (Derivatives){-lead / variance, 1 / variance};
}

static void weigh_steps(Solver *solver) {
    PlayerDay *nodes = solver->nodes;
    double pull_back = 0;
    for (int i = 0; i < solver->count; i++) {
        double pull_on = nodes[i + 1].stiffness * (nodes[i + 1].rating - nodes[i].rating);
        solver->slope[i] = pull_on - pull_back;
        nodes[i].curvature = 0;
        pull_back = pull_on;
    }
}

static void weigh_starts(Solver *solver) {
    for (int player = 0; player < solver->history->player_count; player++)
        solver->pool_curvatures[player] = 0;
    for (int player = 0; player < solver->history->player_count; player++) {
        Derivatives start = of_start(solver, player);
        solver->slope[solver->result.first[player]] += start.slope;
        solver->nodes[solver->result.first[player]].curvature += start.curvature;
        solver->pool_curvatures[solver->pools[player]] += start.curvature;
    }
}

static void weigh_games(Solver *solver) {
    for (int i = 0; i < solver->history->encounter_count; i++) {
        const Encounter *encounter = &solver->history->encounters[i];
        DayLink *link = &solver->links[i];
        PlayerDay *a = &solver->nodes[link->a], *b = &solver->nodes[link->b];
        Derivatives games = of_games(a->rating - b->rating, encounter_games(encounter),
                                     encounter->wins[0] + encounter->draws / 2.0);
        solver->slope[link->a] += games.slope;
        solver->slope[link->b] -= games.slope;
        a->curvature += games.curvature;
        b->curvature += games.curvature;
        link->curvature = games.curvature;
    }
}

/* What is left of a day's curvature one step away from it. */
static double carried(double curvature, double stiffness) {
    return stiffness > 0 ? curvature * stiffness / (curvature + stiffness) : 0;
}

/* A player's own days make a tridiagonal matrix. These are the pivots of its elimination. */
static void find_pivots(Solver *solver) {
    double so_far = 0;
    for (PlayerDay *node = solver->nodes; node < solver->nodes + solver->count; node++) {
        so_far = node->curvature + carried(so_far, node->stiffness);
        node->inverse_pivot = 1 / (so_far + node[1].stiffness);
    }
}

/* out = the negated Hessian * in. */
static void multiply(const Solver *solver, const double *in, double *out) {
    double pull_back = 0;
    for (int i = 0; i < solver->count; i++) {
        double pull_on = solver->nodes[i + 1].stiffness * (in[i + 1] - in[i]);
        out[i] = solver->nodes[i].curvature * in[i] + pull_back - pull_on;
        pull_back = pull_on;
    }
    const DayLink *end = solver->links + solver->history->encounter_count;
    for (const DayLink *link = solver->links; link < end; link++) {
        out[link->a] -= link->curvature * in[link->b];
        out[link->b] -= link->curvature * in[link->a];
    }
}

/* The step that the slope calls for if each player moved alone. */
static void solve_players(const Solver *solver, double *out) {
    const PlayerDay *nodes = solver->nodes;
    double before = 0;
    for (int i = 0; i < solver->count; i++)
        before = out[i] = (solver->slope[i] + nodes[i].stiffness * before) * nodes[i].inverse_pivot;
    for (int i = solver->count - 1; i >= 0; i--)
        out[i] += nodes[i + 1].stiffness * nodes[i].inverse_pivot * out[i + 1];
}

/* Adds the step that it calls for if each pool moved as one. */
static void add_pool_shifts(Solver *solver, double *out) {
    const int *first = solver->result.first, *pools = solver->pools;
    int players = solver->history->player_count;
    for (int player = 0; player < players; player++)
        solver->pool_slopes[player] = 0;
    for (int player = 0; player < players; player++)
        for (int i = first[player]; i < first[player + 1]; i++)
            solver->pool_slopes[pools[player]] += solver->slope[i];
    for (int player = 0; player < players; player++)
        for (int i = first[player]; i < first[player + 1]; i++)
            out[i] += solver->pool_slopes[pools[player]] / solver->pool_curvatures[pools[player]];
}

static double dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Turns to the next conjugate direction. Returns the squared size of the slope that is left, which
 * was `before`, or 0 at the first. */
static double turn(Solver *solver, double before) {
    solve_players(solver, solver->scratch);
    add_pool_shifts(solver, solver->scratch);
    double left = dot(solver->slope, solver->scratch, solver->count);
    double kept = before > 0 ? left / before : 0;
    for (int i = 0; i < solver->count; i++)
        solver->direction[i] = solver->scratch[i] + kept * solver->direction[i];
    return left;
}

static void follow_direction(Solver *solver, double left) {
    multiply(solver, solver->direction, solver->scratch);
    double curvature = dot(solver->direction, solver->scratch, solver->count);
    double length = curvature > 0 ? left / curvature : 0;
    for (int i = 0; i < solver->count; i++) {
        solver->step[i] += length * solver->direction[i];
        solver->slope[i] -= length * solver->scratch[i];
    }
}

/* Newton's step, until only `share` of the slope is left. */
static void find_step(Solver *solver, double share) {
    for (int i = 0; i < solver->count; i++)
        solver->step[i] = 0;
    double left = turn(solver, 0), enough = left * share * share;
    for (int round = 0; round < MAX_ROUNDS && left > enough; round++) {
        follow_direction(solver, left);
        left = turn(solver, left);
    }
}

/* Returns the furthest that the whole step would move a rating. */
static double take_step(Solver *solver) {
    double furthest = 0;
    for (int i = 0; i < solver->count; i++)
        if (fabs(solver->step[i]) > furthest)
            furthest = fabs(solver->step[i]);
    double share = furthest > longest_step ? longest_step / furthest : 1;
    for (int i = 0; i < solver->count; i++)
        solver->nodes[i].rating += share * solver->step[i];
    return furthest;
}

static void solve(Solver *solver) {
    double furthest = INFINITY;
    for (int step = 0; step < MAX_STEPS && furthest * elo_per_unit >= settled_elo; step++) {
        weigh_steps(solver);
        weigh_starts(solver);
        weigh_games(solver);
        find_pivots(solver);
        /* Far from the top, a rough step gains as much as an exact one. */
        find_step(solver, furthest > longest_step ? 0.1 : 0.001);
        furthest = take_step(solver);
    }
}

/* A day's variance is 1 / its curvature, with all that his other days carry to it. */
static void write_result(Solver *solver) {
    const PlayerDay *nodes = solver->nodes;
    double *up_to = solver->scratch, from_later = 0;
    for (int i = 0; i < solver->count; i++)
        up_to[i] = nodes[i].curvature + (i ? carried(up_to[i - 1], nodes[i].stiffness) : 0);
    for (int i = solver->count - 1; i >= 0; i--) {
        solver->result.days[i].elo = nodes[i].rating * elo_per_unit;
        solver->result.days[i].variance = elo_per_unit * elo_per_unit / (up_to[i] + from_later);
        from_later = carried(nodes[i].curvature + from_later, nodes[i].stiffness);
    }
}

WholeHistory whole_history_compute(const History *history) {
    Solver solver = solver_new(history);
    solve(&solver);
    write_result(&solver);
    solver_free(&solver);
    return solver.result;
}

void whole_history_free(WholeHistory *ratings) {
    free(ratings->first);
    free(ratings->days);
    *ratings = (WholeHistory){0};
}

/* The solver sees only those who play, so that one event costs little in a large register. */
void whole_history_update(const History *history, DayRating *latest) {
    size_t count = (size_t)history->encounter_count;
    Encounter *encounters = mem_copy(history->encounters, count * sizeof *encounters);
    Numbers players = pools_renumber(history->player_count, encounters, (int)count);
    DayRating *starts = mem_new((size_t)players.count, sizeof *starts);
    for (int i = 0; i < players.count; i++)
        starts[i] = history->starts[players.items[i]];
    History own = {players.count, (int)count, encounters, history->days, starts, history->drift};
    WholeHistory ratings = whole_history_compute(&own);
    for (int i = 0; i < players.count; i++)
        latest[players.items[i]] = ratings.days[ratings.first[i + 1] - 1];
    whole_history_free(&ratings);
    free(starts);
    numbers_free(&players);
    free(encounters);
}

double whole_history_margin(DayRating rating, int day, double drift) {
    return deviations_for_95 * sqrt(rating.variance + drift * (day - rating.day));
}
