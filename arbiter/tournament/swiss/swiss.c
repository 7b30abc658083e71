#include "arbiter/tournament/swiss/swiss.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/formats/pairing.h"
#include "arbiter/tournament/swiss/field.h"

static int count_present(const Tournament *tournament, int round) {
    int count = 0;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        count += entry_is_present(&tournament->entries[entry], round);
    return count;
}

int swiss_rounds(const Tournament *tournament) {
    if (tournament->rules.rounds)
        return tournament->rules.rounds;
    int players = tournament->match_count ? 0 : count_present(tournament, 1);
    for (int i = 0; i < tournament->match_count && tournament->matches[i].round == 1; i++)
        players += match_is_bye(&tournament->matches[i]) ? 1 : SIDES;
    int rounds = 1;
    while (1 << rounds < players)
        rounds++;
    return rounds;
}

static void add_round(Tournament *tournament, int round, const Numbers *pairs) {
    const TournamentRules *rules = &tournament->rules;
    int rounds = swiss_rounds(tournament);
    for (int i = 0; i < pairs->count; i += SIDES) {
        if (pairs->items[i + 1] == NO_ENTRY)
            tournament_add_bye(tournament, round, pairs->items[i], BYE_ALLOCATED,
                               rules->points.win);
        else
            pairing_add_match(tournament, round, rounds, pairs->items[i], pairs->items[i + 1]);
    }
    for (int i = 0; i < tournament->entry_count; i++) {
        const Entry *entry = &tournament->entries[i];
        if (entry_is_present(entry, round) && !swiss_is_to_pair(entry, round))
            tournament_add_bye(tournament, round, i, BYE_REQUESTED, rules->requested_bye_points);
    }
}

static bool check_enough(const Tournament *tournament, int round, Error *error) {
    return count_present(tournament, round) >= SIDES ||
           error_input(error, "a Swiss needs at least two players");
}

static bool has_option(const SwissField *field, int place) {
    for (int other = 0; other < field->count; other++)
        if (other != place && swiss_may_meet(field, place, other))
            return true;
    return field->count % 2 && !field->players[place].had_bye;
}

/* The causes that can be named, and that need no search. */
static bool check_options(const Tournament *tournament, const SwissField *field, Error *error) {
    bool has_taker = field->count % 2 == 0;
    for (int place = 0; place < field->count; place++) {
        has_taker |= !field->players[place].had_bye;
        if (!has_option(field, place))
            return error_input(error, "%s has already met, or must not meet, every other player%s",
                               tournament->entries[field->players[place].entry].name,
                               field->count % 2 ? ", and has had the bye" : "");
    }
    return has_taker ||
           error_input(error, "there is an odd number of players, and each has had the bye");
}

static bool choose(const Tournament *tournament, int round, Numbers *pairs, Error *error) {
    SwissField field = swiss_field_new(tournament, round);
    bool chosen = check_options(tournament, &field, error) &&
                  (swiss_choose_pairs(&field, swiss_rounds(tournament) - round, pairs) ||
                   error_input(error,
                               "every way to pair its %d players has a repeated pairing, a "
                               "forbidden pair or a second bye",
                               field.count));
    swiss_field_free(&field);
    return chosen;
}

static bool pair(Tournament *tournament, Error *error) {
    int round = tournament_last_round(tournament) + 1;
    Numbers pairs = {0};
    bool paired =
        check_enough(tournament, round, error) && choose(tournament, round, &pairs, error);
    if (paired)
        add_round(tournament, round, &pairs);
    numbers_free(&pairs);
    return paired || error_prefix(error, "round %d cannot be paired: ", round);
}

static bool all_paired(const Tournament *tournament) {
    return tournament_last_round(tournament) >= swiss_rounds(tournament);
}

const Pairing swiss_pairing = {
    pair, all_paired,
    .ranking = {4,
                {CRITERION_POINTS, CRITERION_BUCHHOLZ_CUT1, CRITERION_BUCHHOLZ, CRITERION_BERGER}}};

typedef struct {
    int times;    /* that the round names him */
    int opponent; /* or NO_ENTRY */
} Seating;

static bool seat_players(const Numbers *pairs, Seating *seatings, Error *error) {
    int byes = 0;
    for (int i = 0; i < pairs->count; i++) {
        int entry = pairs->items[i];
        if (entry == NO_ENTRY && i % SIDES == 0)
            return error_input(error, "pair %d has no first player", i / SIDES + 1);
        if (entry == NO_ENTRY)
            byes++;
        else
            seatings[entry] = (Seating){seatings[entry].times + 1, pairs->items[i ^ 1]};
    }
    return byes <= 1 || error_input(error, "it gives %d byes", byes);
}

static bool check_seating(const Tournament *tournament, int round, const Entry *entry,
                          Seating seating, Error *error) {
    if (!swiss_is_to_pair(entry, round))
        return !seating.times || error_input(error, "%s does not play this round", entry->name);
    if (seating.times != 1)
        return error_input(error, "%s is %s", entry->name,
                           seating.times ? "paired more than once" : "left out");
    return !numbers_contain(&entry->avoids, seating.opponent) ||
           error_input(error, "%s must not meet %s", entry->name,
                       tournament->entries[seating.opponent].name);
}

static bool check_is_new(const Tournament *tournament, const Match *past, const Seating *seatings,
                         Error *error) {
    Seating seating = seatings[past->entries[0]];
    const char *name = tournament->entries[past->entries[0]].name;
    if (!seating.times || seating.opponent != past->entries[1])
        return true;
    if (match_is_bye(past))
        return past->bye != BYE_ALLOCATED ||
               error_input(error, "%s had the bye in round %d", name, past->round);
    return match_is_unplayed(past) ||
           error_input(error, "%s met %s in round %d", name,
                       tournament->entries[seating.opponent].name, past->round);
}

bool swiss_add_round(Tournament *tournament, const Numbers *pairs, Error *error) {
    int round = tournament_last_round(tournament) + 1;
    Seating *seatings = mem_new((size_t)tournament->entry_count, sizeof *seatings);
    bool is_legal = check_enough(tournament, round, error) && seat_players(pairs, seatings, error);
    for (int i = 0; is_legal && i < tournament->entry_count; i++)
        is_legal = check_seating(tournament, round, &tournament->entries[i], seatings[i], error);
    for (int i = 0; is_legal && i < tournament->match_count; i++)
        is_legal = check_is_new(tournament, &tournament->matches[i], seatings, error);
    if (is_legal)
        add_round(tournament, round, pairs);
    free(seatings);
    return is_legal;
}
