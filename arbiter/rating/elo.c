#include "arbiter/rating/elo.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/rating/linear.h"
#include "arbiter/support/memory.h"

static const double elo_per_decade = 400;
static const double settled_elo = 0.0001;
static const double deviations_for_95 = 1.96;

/* Inverting the curvature takes the cube of the field's size: some 10 ms for this many. */
enum { MAX_PLAYERS_FOR_COVARIANCE = 300 };

/* A league settles in hundreds of rounds. Only a chain of hundreds of players, each of whom met
 * his neighbours alone, comes near this. */
enum { MAX_ROUNDS = 100000 };

/* Above this many links, Newton's method goes first. Its step is in the logarithm of a strength. */
enum { MANY_LINKS = 500, MAX_NEWTON_STEPS = 30 };
static const double longest_step = 3;
static const double near_elo = 0.001;

typedef struct {
    double games;
    double credit;   /* his wins and draws, those of the prior included */
    double strength; /* 10 ^ (rating / 400) */
    double exposure; /* the sum over his links of weight / (both strengths) */
    int group;       /* the player who stands for his pool */
    int group_size;
    double group_sum;
} EloPlayer;

typedef struct {
    EloPlayer *a, *b;
    double weight; /* the credit that the two share */
} EloLink;

typedef struct {
    int player_count, link_count;
    EloPlayer *players;
    EloLink *links;
} League;

static void add_link(League *league, const Encounter *encounter) {
    EloPlayer *players = league->players;
    EloPlayer *a = &players[encounter->players[0]];
    EloPlayer *b = &players[encounter->players[1]];
    double shared = encounter->draws + encounter_games(encounter) * (1 / a->games + 1 / b->games);
    a->credit += encounter->wins[0] + shared;
    b->credit += encounter->wins[1] + shared;
    double weight = 2 * shared + encounter->wins[0] + encounter->wins[1];
    league->links[league->link_count++] = (EloLink){a, b, weight};
}

static League league_of(int player_count, const Encounter *encounters, int encounter_count) {
    League league = {.player_count = player_count,
                     .players = mem_new((size_t)player_count, sizeof(EloPlayer)),
                     .links = mem_new((size_t)encounter_count, sizeof(EloLink))};
    int *pools = pools_find(player_count, encounters, encounter_count);
    for (int i = 0; i < player_count; i++)
        league.players[i] = (EloPlayer){.strength = 1, .group = pools[i]};
    free(pools);
    for (int i = 0; i < encounter_count; i++)
        for (int side = 0; side < 2; side++)
            league.players[encounters[i].players[side]].games += encounter_games(&encounters[i]);
    for (int i = 0; i < encounter_count; i++)
        if (encounter_games(&encounters[i]) > 0)
            add_link(&league, &encounters[i]);
    return league;
}

/* Of the log-likelihood, against the logarithm of either player's strength. */
static double curvature_of(const EloLink *link) {
    double chance = link->a->strength / (link->a->strength + link->b->strength);
    return link->weight * chance * (1 - chance);
}

/* One round of minorisation-maximisation. Returns the furthest that a rating moved. */
static double improve(League *league) {
    for (int i = 0; i < league->link_count; i++) {
        const EloLink *link = &league->links[i];
        double share = link->weight / (link->a->strength + link->b->strength);
        link->a->exposure += share;
        link->b->exposure += share;
    }
    double furthest = 1;
    for (int i = 0; i < league->player_count; i++) {
        EloPlayer *player = &league->players[i];
        if (player->games == 0)
            continue;
        double before = player->strength;
        double after = player->credit / player->exposure;
        furthest = fmax(furthest, after > before ? after / before : before / after);
        player->strength = after;
        player->exposure = 0;
    }
    return elo_per_decade * log10(furthest);
}

/* Leaves one link for each two players, however often they met. */
static void merge_links(League *league) {
    int *ends = mem_new((size_t)league->player_count + 1, sizeof *ends);
    for (int index = 0; index < league->link_count; index++) {
        EloLink *link = &league->links[index];
        if (link->a > link->b)
            *link = (EloLink){link->b, link->a, link->weight};
        ends[link->a - league->players + 1]++;
    }
    for (int i = 0; i < league->player_count; i++)
        ends[i + 1] += ends[i];
    EloLink *sorted = mem_new((size_t)league->link_count, sizeof *sorted);
    for (int i = 0; i < league->link_count; i++)
        sorted[ends[league->links[i].a - league->players]++] = league->links[i];
    int *latest = mem_new((size_t)league->player_count, sizeof *latest), count = 0;
    for (int i = 0; i < league->link_count; i++) {
        int *place = &latest[sorted[i].b - league->players]; /* of his last link, from 1 */
        if (*place && league->links[*place - 1].a == sorted[i].a) {
            league->links[*place - 1].weight += sorted[i].weight;
        } else {
            league->links[count] = sorted[i];
            *place = ++count;
        }
    }
    league->link_count = count;
    free(latest);
    free(sorted);
    free(ends);
}

/* One step of Newton's method. Returns the furthest that it wanted a rating to move. */
static double newton_step(League *league, Edge *edges) {
    double *slopes = mem_new((size_t)league->player_count, sizeof *slopes), furthest = 0;
    for (int i = 0; i < league->player_count; i++)
        slopes[i] = league->players[i].credit;
    for (int i = 0; i < league->link_count; i++) {
        const EloLink *link = &league->links[i];
        double share = link->weight / (link->a->strength + link->b->strength);
        edges[i] = (Edge){(int)(link->a - league->players), (int)(link->b - league->players),
                          curvature_of(link)};
        slopes[edges[i].a] -= share * link->a->strength;
        slopes[edges[i].b] -= share * link->b->strength;
    }
    double *steps = laplacian_solve(league->player_count, edges, league->link_count, slopes);
    for (int i = 0; i < league->player_count; i++)
        furthest = fmax(furthest, fabs(steps[i]));
    for (int i = 0; i < league->player_count; i++)
        league->players[i].strength *= exp(steps[i] / fmax(1, furthest / longest_step));
    free(steps);
    free(slopes);
    return elo_per_decade / log(10) * furthest;
}

/* Where each meets only his like, as in a ladder, improve() alone would take many thousands of
 * rounds to carry a change from the top to the bottom. */
static void solve_by_newton(League *league) {
    merge_links(league);
    Edge *edges = mem_new((size_t)league->link_count, sizeof *edges);
    for (int i = 0; i < MAX_NEWTON_STEPS && newton_step(league, edges) > near_elo; i++)
        continue;
    free(edges);
}

static Rating *centred_ratings(League *league) {
    EloPlayer *players = league->players;
    Rating *ratings = mem_new((size_t)league->player_count, sizeof *ratings);
    for (int i = 0; i < league->player_count; i++) {
        ratings[i] = (Rating){.rated = players[i].games > 0,
                              .elo = elo_per_decade * log10(players[i].strength)};
        EloPlayer *group = &players[players[i].group];
        group->group_size++;
        group->group_sum += ratings[i].elo;
    }
    for (int i = 0; i < league->player_count; i++) {
        const EloPlayer *group = &players[players[i].group];
        ratings[i].elo += (double)ELO_MEAN - group->group_sum / group->group_size;
    }
    return ratings;
}

/* As if every opponent's rating were known exactly. */
static void find_lone_variances(const League *league, double *variances) {
    for (int i = 0; i < league->link_count; i++) {
        const EloLink *link = &league->links[i];
        variances[link->a - league->players] += curvature_of(link);
        variances[link->b - league->players] += curvature_of(link);
    }
    for (int i = 0; i < league->player_count; i++)
        variances[i] = variances[i] > 0 ? 1 / variances[i] : 0;
}

/* The likelihood is flat along a shift of a whole group, so that direction is given a curvature of
 * 1 before inverting, and its part of the variance is taken out after. */
static void find_joint_variances(League *league, double *variances) {
    EloPlayer *players = league->players;
    Matrix matrix = matrix_new(league->player_count);
    for (int i = 0; i < matrix.size; i++)
        for (int j = 0; j < matrix.size; j++)
            if (players[i].group == players[j].group)
                matrix_row(&matrix, i)[j] = 1.0 / players[players[i].group].group_size;
    for (int i = 0; i < league->link_count; i++) {
        const EloLink *link = &league->links[i];
        int a = (int)(link->a - players), b = (int)(link->b - players);
        matrix_row(&matrix, a)[a] += curvature_of(link);
        matrix_row(&matrix, b)[b] += curvature_of(link);
        matrix_row(&matrix, a)[b] -= curvature_of(link);
        matrix_row(&matrix, b)[a] -= curvature_of(link);
    }
    matrix_invert(&matrix);
    for (int i = 0; i < matrix.size; i++)
        variances[i] = matrix_row(&matrix, i)[i] - 1.0 / players[players[i].group].group_size;
    matrix_free(&matrix);
}

static void add_margins(League *league, Rating *ratings) {
    double *variances = mem_new((size_t)league->player_count, sizeof *variances);
    if (league->player_count <= MAX_PLAYERS_FOR_COVARIANCE)
        find_joint_variances(league, variances);
    else
        find_lone_variances(league, variances);
    for (int i = 0; i < league->player_count; i++)
        ratings[i].elo_margin =
            deviations_for_95 * elo_per_decade / log(10) * sqrt(fmax(variances[i], 0));
    free(variances);
}

Rating *elo_compute(int player_count, const Encounter *encounters, int encounter_count) {
    League league = league_of(player_count, encounters, encounter_count);
    if (league.link_count > MANY_LINKS)
        solve_by_newton(&league);
    for (int round = 0; round < MAX_ROUNDS; round++)
        if (improve(&league) < settled_elo)
            break;
    Rating *ratings = centred_ratings(&league);
    add_margins(&league, ratings);
    free(league.players);
    free(league.links);
    return ratings;
}
