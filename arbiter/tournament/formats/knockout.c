#include "arbiter/tournament/formats/knockout.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/formats/pairing.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/tournament.h"

const char *const stage_names[] = {"final", "semi-final", "quarter-final", "third-place", NULL};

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

static int matches_in_place(const Tournament *tournament) {
    return tournament->rules.boards ? tournament->rules.boards : 1;
}

int knockout_rounds(const Tournament *tournament) {
    return rounds_for(2 * first_round_matches(tournament) / matches_in_place(tournament));
}

bool knockout_is_for_third_place(const Tournament *tournament, const Match *match) {
    int before = match->number - matches_in_place(tournament);
    return before > 0 && tournament->matches[before - 1].round == match->round &&
           match->round == knockout_rounds(tournament);
}

/* Null for 0, and for a match that is yet to be paired. */
static const Match *match_at(const Tournament *tournament, int number) {
    return number && number <= tournament->match_count ? &tournament->matches[number - 1] : NULL;
}

static bool share_a_player(const Match *match, const Match *earlier) {
    return earlier &&
           (match_side_of(earlier, match->entries[0]) != NO_SIDE ||
            (!match_is_bye(match) && match_side_of(earlier, match->entries[1]) != NO_SIDE));
}

static bool sends_somebody(const Tournament *tournament, int number) {
    const Match *match = match_at(tournament, number);
    return match ? match_advancing_side(match) != NO_SIDE : number != 0;
}

/* Whether the place has the next number. A round that is paired is read as it stands: in those of
 * earlier releases, one of two who both defaulted went on. */
static bool is_reached(const Tournament *tournament, const BracketPlace *place, int next) {
    const Match *match = match_at(tournament, next);
    const int *from = place->from;
    if (place->round > tournament->matches[tournament->match_count - 1].round)
        return sends_somebody(tournament, from[0]) || sends_somebody(tournament, from[1]);
    return match && match->round == place->round &&
           (place->round == 1 || share_a_player(match, match_at(tournament, from[0])) ||
            share_a_player(match, match_at(tournament, from[1])));
}

/* Beside a semi-final that is a bye, the one loser is third without more ado. */
static bool has_third_place(const Tournament *tournament, const BracketPlace *final) {
    if (!final->match || match_at(tournament, final->match))
        return final->match && final->match < tournament->match_count;
    for (int side = 0; side < SIDES; side++) {
        const Match *semi_final = match_at(tournament, final->from[side]);
        if (!final->from[side] || (semi_final && match_is_bye(semi_final)))
            return false;
    }
    return tournament->rules.third_place;
}

static void add_third_place(Bracket *bracket) {
    BracketPlace *third = &bracket->places[bracket->count++], *final = third - 1;
    *third = *final;
    third->match++;
    third->stage = STAGE_THIRD_PLACE;
    final[-2].loser_to = final[-1].loser_to = third->match;
}

Bracket knockout_bracket(const Tournament *tournament) {
    int rounds = knockout_rounds(tournament), next = 1;
    Bracket bracket = {.places = mem_new((size_t)1 << rounds, sizeof(BracketPlace))};
    BracketPlace *feeders = bracket.places;
    for (int round = 1, to_go = rounds - 1; round <= rounds; round++, to_go--) {
        for (int i = 0; i < 1 << to_go; i++) {
            BracketPlace *place = &bracket.places[bracket.count++];
            place->round = round;
            place->stage = to_go <= STAGE_QUARTER_FINAL ? (Stage)to_go : STAGE_EARLIER;
            for (int side = 0; side < SIDES && round > 1; side++)
                place->from[side] = feeders[side].match;
            place->match = is_reached(tournament, place, next) ? next++ : 0;
            for (int side = 0; side < SIDES && round > 1; side++)
                feeders++->winner_to = place->match;
        }
    }
    if (rounds > 1 && has_third_place(tournament, &bracket.places[bracket.count - 1]))
        add_third_place(&bracket);
    return bracket;
}

BracketPlace knockout_place(Bracket bracket, int match) {
    for (int i = match - 1; i < bracket.count; i++)
        if (bracket.places[i].match == match)
            return bracket.places[i];
    return (BracketPlace){.stage = STAGE_EARLIER};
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

/* The first round of a bracket, without two of one group, and if so set without clubmates. */

enum { OF_ONE_CLUB = 1, OF_ONE_GROUP = 3 }; /* two of the first weigh less than the second */

static void exchange(int *a, int *b) {
    int first = *a;
    *a = *b;
    *b = first;
}

/* If one group has more than half of those who play, its best take the byes of others. */
static void move_byes(const Entry *entries, Numbers *field, int byes) {
    int playing[MAX_GROUPS + 1] = {0}, largest = 1, half = (field->count - byes) / SIDES;
    for (int i = byes; i < field->count; i++)
        playing[entries[field->items[i]].from_group]++;
    for (int group = 1; group <= MAX_GROUPS; group++)
        largest = playing[group] > playing[largest] ? group : largest;
    for (int bye = byes - 1, best = byes; bye >= 0 && playing[largest] > half; bye--) {
        if (entries[field->items[bye]].from_group == largest)
            continue;
        while (entries[field->items[best]].from_group != largest)
            best++;
        exchange(&field->items[bye], &field->items[best]);
        playing[largest]--;
    }
}

static int closeness(const Tournament *tournament, int first, int second) {
    const Entry *a = &tournament->entries[first], *b = &tournament->entries[second];
    return OF_ONE_GROUP * (a->from_group && a->from_group == b->from_group) +
           OF_ONE_CLUB * (tournament->rules.keeps_clubs_apart && entries_are_clubmates(a, b));
}

/* Exchanges the match's lower seed with that of the nearest match where this does some good. */
static bool part_match(const Tournament *tournament, int *seeds, int count, int match) {
    int *lower = &seeds[count - 1 - match], own = closeness(tournament, seeds[match], *lower);
    for (int step = 1; own && step < count; step++) {
        int other = step % 2 ? match + (step + 1) / 2 : match - step / 2;
        if (other < 0 || other >= count / SIDES)
            continue;
        int *other_lower = &seeds[count - 1 - other];
        if (closeness(tournament, seeds[match], *other_lower) +
                closeness(tournament, seeds[other], *lower) <
            own + closeness(tournament, seeds[other], *other_lower)) {
            exchange(lower, other_lower);
            return true;
        }
    }
    return false;
}

/* `field` holds the entries in seeding order: the first `byes` do not play, and of the others the
 * best meets the worst. It exchanges near seeds until no such meeting is left that could be
 * avoided.
 */
static void keep_apart(const Tournament *tournament, Numbers *field, int byes) {
    move_byes(tournament->entries, field, byes);
    int count = field->count - byes;
    for (bool is_better = true; is_better;) {
        is_better = false;
        for (int match = 0; match < count / SIDES; match++)
            is_better |= part_match(tournament, field->items + byes, count, match);
    }
}

static bool pair_first_round(Tournament *tournament, const Numbers *seeding, Error *error) {
    Numbers field = {0};
    for (int i = 0; i < seeding->count; i++)
        if (entry_is_present(&tournament->entries[seeding->items[i]], 1))
            numbers_add(&field, seeding->items[i]);
    int rounds = rounds_for(field.count), places = 1 << rounds;
    if (field.count >= SIDES)
        keep_apart(tournament, &field, places - field.count);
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

static int advancing(const Match *match) {
    int side = match ? match_advancing_side(match) : NO_SIDE;
    return side == NO_SIDE ? NO_ENTRY : match->entries[side];
}

static int beaten(const Match *match) {
    int side = match ? match_advancing_side(match) : NO_SIDE;
    return side == NO_SIDE ? NO_ENTRY : match->entries[1 - side];
}

static void fill_place(Tournament *tournament, const Numbers *seeding, int round, int a, int b) {
    if (a != NO_ENTRY && b != NO_ENTRY)
        add_match(tournament, seeding, round, knockout_rounds(tournament), a, b);
    else if (a != NO_ENTRY || b != NO_ENTRY)
        tournament_add_bye(tournament, round, a != NO_ENTRY ? a : b, BYE_ALLOCATED, 0);
}

static void pair_next_round(Tournament *tournament, const Numbers *seeding) {
    int round = tournament->matches[tournament->match_count - 1].round + 1;
    Bracket bracket = knockout_bracket(tournament);
    for (const BracketPlace *place = bracket.places; place < bracket.places + bracket.count;
         place++) {
        int (*player_from)(const Match *) = place->stage == STAGE_THIRD_PLACE ? beaten : advancing;
        if (place->round == round)
            fill_place(tournament, seeding, round,
                       player_from(match_at(tournament, place->from[0])),
                       player_from(match_at(tournament, place->from[1])));
    }
    free(bracket.places);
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

/* The final is paired, or nobody is left for it. */
static bool all_paired(const Tournament *tournament) {
    if (!tournament->match_count)
        return false;
    int round = tournament->matches[tournament->match_count - 1].round;
    for (int i = tournament->match_count - 1; i >= 0 && tournament->matches[i].round == round; i--)
        if (match_advancing_side(&tournament->matches[i]) != NO_SIDE)
            return round >= knockout_rounds(tournament);
    return true;
}

/* Reaching round R is R. The match for third place lies half a round before the final. */
double *knockout_stages(const Tournament *tournament) {
    double *stages = mem_new((size_t)tournament->entry_count, sizeof *stages);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        bool is_for_third =
            i == tournament->match_count - 1 && knockout_is_for_third_place(tournament, match);
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++) {
            bool won = match_winner(match) == side;
            stages[match->entries[side]] =
                is_for_third ? match->round - 1 + won / 2.0 : match->round + won;
        }
    }
    return stages;
}

const Pairing knockout_pairing = {pair, all_paired, .ranking = {1, {CRITERION_STAGE}}};
