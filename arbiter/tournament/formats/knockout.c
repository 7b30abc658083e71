#include "arbiter/tournament/formats/knockout.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/formats/pairing.h"

static int rounds_for(int places) {
    int rounds = 0;
    while (1 << rounds < places)
        rounds++;
    return rounds;
}

static int first_round_matches(const Tournament *tournament) {
    int count = 0;
    while (count < tournament->match_count && tournament->matches[count].round == 1)
        count++;
    return count;
}

int knockout_rounds(const Tournament *tournament) {
    return rounds_for(2 * first_round_matches(tournament));
}

/* A bracket with N matches in round 1 has 2N - 1 up to the final. */
bool knockout_is_for_third_place(const Tournament *tournament, const Match *match) {
    return match->number == 2 * first_round_matches(tournament);
}

const char *const stage_names[] = {"final", "semi-final", "quarter-final", "third-place", NULL};

Bracket knockout_bracket(const Tournament *tournament, int paired) {
    int first = first_round_matches(tournament), final = 2 * first - 1;
    if (!first)
        return (Bracket){0};
    /* A semi-final that is a bye has no loser. */
    bool has_two_losers = first > 2 || (first == 2 && !match_is_bye(&tournament->matches[0]) &&
                                        !match_is_bye(&tournament->matches[1]));
    bool is_third_to_come = paired < final && tournament->rules.third_place && has_two_losers;
    return (Bracket){first, rounds_for(2 * first), final + (paired > final || is_third_to_come)};
}

BracketPlace knockout_place(Bracket bracket, int match) {
    int first = bracket.first_round_matches, final = 2 * first - 1;
    if (match > final)
        return (BracketPlace){bracket.rounds, STAGE_THIRD_PLACE, .from = {final - 2, final - 1}};
    int to_go = rounds_for(final - match + 2) - 1;
    BracketPlace place = {bracket.rounds - to_go,
                          to_go <= STAGE_QUARTER_FINAL ? (Stage)to_go : STAGE_EARLIER,
                          .winner_to = match < final ? first + (match + 1) / 2 : 0};
    for (int side = 0; side < SIDES && match > first; side++)
        place.from[side] = 2 * (match - first) - 1 + side;
    if (place.stage == STAGE_SEMI_FINAL && bracket.places > final)
        place.loser_to = bracket.places;
    return place;
}

/* The seed, from 0, at a place of the bracket: 0 7 3 4 1 6 2 5 for eight. */
static int seed_at(int place, int places) {
    if (places == 1)
        return 0;
    int better = seed_at(place / 2, places / 2);
    return place % 2 ? places - 1 - better : better;
}

static bool is_higher_seed(const Numbers *seeding, int entry, int other) {
    int at = 0;
    while (seeding->items[at] != entry && seeding->items[at] != other)
        at++;
    return seeding->items[at] == entry;
}

static void add_match(Tournament *tournament, const Numbers *seeding, int round, int rounds, int a,
                      int b) {
    bool a_leads = is_higher_seed(seeding, a, b);
    Match *match = pairing_add_match(tournament, round, rounds, a_leads ? a : b, a_leads ? b : a);
    match->rules.is_decisive = true;
    match->rules.extra_games = tournament->rules.extra_games;
    for (int side = 0; side < SIDES; side++)
        if (!entry_is_present(&tournament->entries[match->entries[side]], round))
            match_default(match, side);
}

static bool pair_first_round(Tournament *tournament, const Numbers *seeding, Error *error) {
    Numbers field = {0};
    for (int i = 0; i < seeding->count; i++)
        if (entry_is_present(&tournament->entries[seeding->items[i]], 1))
            numbers_add(&field, seeding->items[i]);
    int rounds = rounds_for(field.count), places = 1 << rounds;
    for (int place = 0; field.count >= SIDES && place < places; place += 2) {
        int better = field.items[seed_at(place, places)], worse = seed_at(place + 1, places);
        if (worse < field.count)
            add_match(tournament, seeding, 1, rounds, better, field.items[worse]);
        else
            tournament_add_bye(tournament, 1, better, BYE_ALLOCATED, 0);
    }
    numbers_free(&field);
    return rounds > 0 || error_set(error, ERROR_REFUSED, "knockout-needs-two");
}

int knockout_advancing_side(const Match *match) {
    return match_winner(match) == 1 ? 1 : 0;
}

static int advancing(const Tournament *tournament, int index) {
    return tournament->matches[index].entries[knockout_advancing_side(&tournament->matches[index])];
}

static int beaten(const Tournament *tournament, int index) {
    return tournament->matches[index]
        .entries[1 - knockout_advancing_side(&tournament->matches[index])];
}

static void pair_next_round(Tournament *tournament, const Numbers *seeding) {
    int end = tournament->match_count, round = tournament->matches[end - 1].round + 1;
    int rounds = knockout_rounds(tournament), start = end - (2 << (rounds - round));
    for (int i = start; i < end; i += 2)
        add_match(tournament, seeding, round, rounds, advancing(tournament, i),
                  advancing(tournament, i + 1));
    int a = beaten(tournament, start), b = beaten(tournament, start + 1);
    if (round == rounds && tournament->rules.third_place && a != NO_ENTRY && b != NO_ENTRY)
        add_match(tournament, seeding, round, rounds, a, b);
}

static bool pair(Tournament *tournament, Error *error) {
    Numbers seeding = tournament_seeding(tournament);
    bool paired = true;
    if (tournament->match_count)
        pair_next_round(tournament, &seeding);
    else
        paired = pair_first_round(tournament, &seeding, error);
    numbers_free(&seeding);
    return paired;
}

static bool all_paired(const Tournament *tournament) {
    int count = tournament->match_count;
    return count > 0 && tournament->matches[count - 1].round == knockout_rounds(tournament);
}

/* Reaching round R is R. The match for third place lies half a round before the final. */
double *knockout_stages(const Tournament *tournament) {
    double *stages = mem_new((size_t)tournament->entry_count, sizeof *stages);
    int third_place = 2 * first_round_matches(tournament);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++) {
            bool won = match_winner(match) == side;
            stages[match->entries[side]] =
                match->number == third_place ? match->round - 1 + won / 2.0 : match->round + won;
        }
    }
    return stages;
}

const Pairing knockout_pairing = {pair, all_paired, .ranking = {1, {CRITERION_STAGE}}};
