#include "arbiter/tournament/swiss/field.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/swiss/matching.h"

static void note_match(SwissPlayer *player, const Tournament *tournament, const Match *match,
                       int side) {
    player->score += llround(tournament_match_worth(tournament, match, side) * 1e6);
    if (match_is_bye(match))
        player->had_bye |= match->bye == BYE_ALLOCATED;
    else
        numbers_add(&player->barred, match->entries[1 - side]);
    if (match_is_unplayed(match))
        return;
    player->recent[1] = player->recent[0];
    player->recent[0] = side == 0 ? 1 : -1;
    player->balance += player->recent[0];
}

/* One for each entry. */
static SwissPlayer *histories(const Tournament *tournament) {
    SwissPlayer *players = mem_new((size_t)tournament->entry_count, sizeof *players);
    Numbers seeding = tournament_seeding(tournament);
    for (int seed = 0; seed < seeding.count; seed++) {
        int entry = seeding.items[seed];
        players[entry] = (SwissPlayer){.entry = entry,
                                       .seed = seed,
                                       .barred = numbers_copy(&tournament->entries[entry].avoids)};
    }
    numbers_free(&seeding);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
            note_match(&players[match->entries[side]], tournament, match, side);
    }
    return players;
}

static int compare_players(const void *first, const void *second) {
    const SwissPlayer *a = first;
    const SwissPlayer *b = second;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score) : a->seed - b->seed;
}

/* With an odd number of players above it, a group gives its best to the one who comes down. */
static void form_groups(SwissField *field) {
    SwissPlayer *players = field->players;
    for (int start = 0, end = 0, group = 0; start < field->count; start = end, group++) {
        while (end < field->count && players[end].score == players[start].score)
            end++;
        for (int place = start; place < end; place++) {
            players[place].group = group;
            players[place].half = (end - start - start % 2) / 2;
            players[place].is_in_top_half = place < start + start % 2 + players[place].half;
        }
    }
}

static void number_clubs(const Tournament *tournament, SwissPlayer *players) {
    const Entry *entries = tournament->entries;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        for (int first = 0; entries[entry].club && !players[entry].club; first++)
            if (entries_are_clubmates(&entries[entry], &entries[first]))
                players[entry].club = first + 1;
}

SwissField swiss_field_new(const Tournament *tournament, int round) {
    SwissField field = {0, histories(tournament)};
    if (round == 1 && tournament->rules.keeps_clubs_apart)
        number_clubs(tournament, field.players);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        if (entry_can_play(&tournament->entries[entry], round))
            field.players[field.count++] = field.players[entry];
        else
            numbers_free(&field.players[entry].barred);
    }
    qsort(field.players, (size_t)field.count, sizeof *field.players, compare_players);
    form_groups(&field);
    return field;
}

void swiss_field_free(SwissField *field) {
    for (int place = 0; place < field->count; place++)
        numbers_free(&field->players[place].barred);
    free(field->players);
}

void swiss_field_take_out(SwissField *field, int place) {
    SwissPlayer *players = field->players, taken = players[place];
    field->count--;
    memmove(players + place, players + place + 1, (size_t)(field->count - place) * sizeof taken);
    players[field->count] = taken;
    form_groups(field);
}

void swiss_field_put_back(SwissField *field, int place) {
    SwissPlayer *players = field->players, taken = players[field->count];
    memmove(players + place + 1, players + place, (size_t)(field->count - place) * sizeof taken);
    players[place] = taken;
    field->count++;
    form_groups(field);
}

bool swiss_may_meet(const SwissField *field, int upper, int lower) {
    const SwissPlayer *a = &field->players[upper], *b = &field->players[lower];
    return !numbers_contain(&a->barred, b->entry) && !numbers_contain(&b->barred, a->entry);
}

/* What makes one legal round better than another. Score groups, or in round 1 clubs, outweigh all
 * else; then comes who opens; and last, top half against bottom half. */

enum { MILD = 1, STRONG = 2, URGENT = 4, MAX_GROUPS_APART = 100 };

/* Positive if it is his turn to open, and negative if it is his turn not to. */
static int claim_to_open(const SwissPlayer *player) {
    int sign = player->balance ? (player->balance < 0 ? 1 : -1) : -player->recent[0];
    if (abs(player->balance) > 1 || (player->recent[0] == -sign && player->recent[1] == -sign))
        return sign * URGENT;
    return sign * (player->balance ? STRONG : MILD);
}

/* If both have the same claim, the weaker goes unmet. */
static int unmet_claim(const SwissPlayer *upper, const SwissPlayer *lower) {
    int a = claim_to_open(upper), b = claim_to_open(lower);
    if (a * b <= 0)
        return 0;
    return abs(a) < abs(b) ? abs(a) : abs(b);
}

int64_t swiss_cost(const SwissField *field, int upper, int lower) {
    const SwissPlayer *a = &field->players[upper], *b = &field->players[lower];
    int64_t count = field->count;
    int64_t apart = b->group - a->group < MAX_GROUPS_APART ? b->group - a->group : MAX_GROUPS_APART;
    /* Between groups, the last of one should meet the first of the next. */
    int displacement = abs(lower - upper - (apart ? 1 : a->half));
    if (!apart && a->is_in_top_half == b->is_in_top_half)
        displacement += a->half;
    int64_t claim_unit = 4 * count;
    int64_t group_unit = (URGENT * claim_unit + count) * (count / 2 + 1);
    bool are_clubmates = a->club && a->club == b->club;
    return (apart * apart + are_clubmates) * group_unit + unmet_claim(a, b) * claim_unit +
           displacement;
}

static bool upper_opens(const SwissField *field, int upper, int lower, int board) {
    const SwissPlayer *a = &field->players[upper], *b = &field->players[lower];
    if (a->balance != b->balance)
        return a->balance < b->balance;
    for (int i = 0; i < 2; i++)
        if (a->recent[i] != b->recent[i])
            return a->recent[i] < b->recent[i];
    return claim_to_open(a) ? claim_to_open(a) > 0 : board % 2 == 0;
}

/* In a small field the best round may leave no legal one later: after three rounds, six players can
 * be two triangles of strangers. A bounded search tries the later rounds out, on the assumption
 * that the same players stay. */

enum { MAX_SEATS = 24, MAX_STEPS = 200000 };

/* A seat is a player's place or, after them all, the bye. Sets of seats are bits. */
typedef struct {
    uint32_t all;
    uint32_t strangers[MAX_SEATS];
    int mates[MAX_SEATS]; /* of the first round tried */
    int steps;
} Plan;

static void toggle(Plan *plan, int a, int b) {
    plan->strangers[a] ^= 1U << b;
    plan->strangers[b] ^= 1U << a;
}

/* Pairs those who wait, nearest places first, and then `rounds` more rounds. */
static bool complete(Plan *plan, uint32_t waiting, int rounds) {
    if (!waiting)
        return rounds == 0 || complete(plan, plan->all, rounds - 1);
    int upper = __builtin_ctz(waiting);
    for (uint32_t left = plan->strangers[upper] & waiting; left; left &= left - 1) {
        int lower = __builtin_ctz(left);
        if (++plan->steps > MAX_STEPS)
            return false;
        toggle(plan, upper, lower);
        if (complete(plan, waiting & ~(1U << upper | 1U << lower), rounds)) {
            plan->mates[upper] = lower;
            plan->mates[lower] = upper;
            return true;
        }
        toggle(plan, upper, lower);
    }
    return false;
}

static Plan plan_for(const SwissField *field, bool has_bye) {
    int players = field->count + has_bye;
    Plan plan = {.all = (1U << (players + has_bye)) - 1};
    for (int upper = 0; upper < players; upper++) {
        for (int lower = upper + 1; lower < players; lower++)
            if (swiss_may_meet(field, upper, lower))
                toggle(&plan, upper, lower);
        if (has_bye && upper < field->count && !field->players[upper].had_bye)
            toggle(&plan, upper, players);
    }
    return plan;
}

/* Changes `mates` if it would leave no way through the later rounds, and another pairing does.
 * `has_bye` says that the player after the last is out with the bye. */
static void look_ahead(const SwissField *field, bool has_bye, int rounds_after, int *mates) {
    if (field->count + 2 * has_bye > MAX_SEATS)
        return;
    Plan other = plan_for(field, has_bye), chosen = other;
    for (int upper = 0; upper < field->count; upper++)
        if (upper < mates[upper])
            toggle(&chosen, upper, mates[upper]);
    if (complete(&chosen, 0, rounds_after) ||
        !complete(&other, (1U << field->count) - 1, rounds_after))
        return;
    for (int place = 0; place < field->count; place++)
        mates[place] = other.mates[place];
}

/* Choosing the pairs. */

enum {
    LARGEST_FULL_FIELD = 1000, /* in which every possible pair is weighed from the start */
    FIRST_REACH = 16,
    NOBODY = -1,
};

static void offer(Graph *graph, const SwissField *field, int upper, int from, int to) {
    for (int lower = from; lower <= to && lower < field->count; lower++)
        if (swiss_may_meet(field, upper, lower))
            graph_join(graph, upper, lower, swiss_cost(field, upper, lower));
}

/* Each player is offered those within `reach` places of himself, or of his ideal opponent. */
static bool match_within(const SwissField *field, int reach, int *mates) {
    Graph graph = graph_new(field->count);
    for (int upper = 0; upper < field->count; upper++) {
        int near = upper + reach, ideal = upper + field->players[upper].half;
        offer(&graph, field, upper, upper + 1, near);
        offer(&graph, field, upper, ideal - reach > near ? ideal - reach : near + 1, ideal + reach);
    }
    bool found = matching_find(&graph, mates);
    graph_free(&graph);
    return found;
}

static bool match_field(const SwissField *field, int *mates) {
    int reach = field->count <= LARGEST_FULL_FIELD ? field->count : FIRST_REACH;
    for (; !match_within(field, reach, mates); reach *= 4)
        if (reach >= field->count)
            return false;
    return true;
}

static void list_pairs(const SwissField *field, const int *mates, Numbers *pairs) {
    for (int upper = 0; upper < field->count; upper++) {
        int lower = mates[upper];
        if (lower < upper)
            continue;
        bool opens = upper_opens(field, upper, lower, pairs->count / SIDES);
        numbers_add(pairs, field->players[opens ? upper : lower].entry);
        numbers_add(pairs, field->players[opens ? lower : upper].entry);
    }
}

static bool pair_even_field(const SwissField *field, bool has_bye, int rounds_after,
                            Numbers *pairs) {
    int *mates = mem_new((size_t)field->count, sizeof *mates);
    bool found = match_field(field, mates);
    if (found) {
        look_ahead(field, has_bye, rounds_after, mates);
        list_pairs(field, mates, pairs);
    }
    free(mates);
    return found;
}

static bool pair_with_bye(SwissField *field, int place, int rounds_after, Numbers *pairs) {
    if (place == NOBODY)
        return false;
    swiss_field_take_out(field, place);
    bool found = pair_even_field(field, true, rounds_after, pairs);
    swiss_field_put_back(field, place);
    if (found) {
        numbers_add(pairs, field->players[place].entry);
        numbers_add(pairs, NO_ENTRY);
    }
    return found;
}

static int lowest_without_bye(const SwissField *field) {
    int place = field->count - 1;
    while (place >= 0 && field->players[place].had_bye)
        place--;
    return place;
}

/* One matching settles it: the bye is a vertex, and costs more the higher its player stands. */
static int lowest_possible_bye(const SwissField *field) {
    int bye = field->count;
    Graph graph = graph_new(bye + 1);
    for (int upper = 0; upper < bye; upper++) {
        for (int lower = upper + 1; lower < bye; lower++)
            if (swiss_may_meet(field, upper, lower))
                graph_join(&graph, upper, lower, 0);
        if (!field->players[upper].had_bye)
            graph_join(&graph, upper, bye, bye - upper);
    }
    int *mates = mem_new((size_t)graph.count, sizeof *mates);
    int place = matching_find(&graph, mates) ? mates[bye] : NOBODY;
    free(mates);
    graph_free(&graph);
    return place;
}

bool swiss_choose_pairs(SwissField *field, int rounds_after, Numbers *pairs) {
    if (field->count % 2 == 0)
        return pair_even_field(field, false, rounds_after, pairs);
    return pair_with_bye(field, lowest_without_bye(field), rounds_after, pairs) ||
           pair_with_bye(field, lowest_possible_bye(field), rounds_after, pairs);
}
