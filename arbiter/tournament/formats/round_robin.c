/* format = round-robin: everyone meets everyone in each cycle, by the Berger tables. The whole
 * schedule is made at the start. A late entry's matches follow in rounds of their own. */
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/formats/pairing.h"

/* The two places, from 0, at a board in a round of the Berger table for an even number of places.
 * The last place stays at the first board while the others go round. */
static void berger_board(int places, int round, int board, int pair[SIDES]) {
    int circle = places - 1;
    int pivot = round * (places / 2) % circle;
    bool last_is_first = board == 0 && round % 2 == 1;
    pair[last_is_first] = (pivot + board) % circle;
    pair[!last_is_first] = board == 0 ? circle : (pivot + circle - board) % circle;
}

static void pair_round(Tournament *tournament, const Numbers *field, int index, int rounds) {
    int places = field->count + field->count % 2;
    bool is_reversed = index / (places - 1) % 2 == 1;
    int resting = NO_ENTRY;
    for (int board = 0; board < places / 2; board++) {
        int pair[SIDES];
        berger_board(places, index % (places - 1), board, pair);
        if (pair[0] == field->count || pair[1] == field->count)
            resting = field->items[pair[0] + pair[1] - field->count];
        else
            pairing_add_match(tournament, index + 1, rounds, field->items[pair[is_reversed]],
                              field->items[pair[!is_reversed]]);
    }
    if (resting != NO_ENTRY)
        tournament_add_bye(tournament, index + 1, resting, BYE_REST, 0);
}

static void pair_field(Tournament *tournament, const Numbers *field) {
    int rounds = tournament->rules.cycles * (field->count + field->count % 2 - 1);
    for (int index = 0; index < rounds; index++)
        pair_round(tournament, field, index, rounds);
}

static void pair_in_sequence(Tournament *tournament, const Numbers *field) {
    int round = 0, rounds = tournament->rules.cycles * (field->count * (field->count - 1) / 2);
    for (int cycle = 0; cycle < tournament->rules.cycles; cycle++)
        for (int first = 0; first < field->count; first++)
            for (int second = first + 1; second < field->count; second++)
                pairing_add_match(tournament, ++round, rounds, field->items[first],
                                  field->items[second]);
}

static void pair_late_entry(Tournament *tournament, const Numbers *field, int late) {
    int round = tournament_last_round(tournament);
    for (int cycle = 0; cycle < tournament->rules.cycles; cycle++) {
        for (int i = 0; i < field->count; i++) {
            int other = field->items[i];
            if (other == late || !tournament->entries[other].is_paired)
                continue;
            bool opens = (i + cycle) % 2 == 1;
            tournament_add_match(tournament, ++round, opens ? late : other, opens ? other : late);
        }
    }
    tournament->entries[late].is_paired = true;
}

static bool pair_active(Tournament *tournament, const Numbers *field, Error *error) {
    if (!format_check_size(&tournament->rules, field->count, error))
        return false;
    if (field->count < SIDES)
        return error_set(error, ERROR_REFUSED, "round-robin-needs-two");
    if (!tournament->match_count)
        (tournament->rules.in_sequence ? pair_in_sequence : pair_field)(tournament, field);
    for (int i = 0; i < field->count; i++)
        if (!tournament->entries[field->items[i]].is_paired)
            pair_late_entry(tournament, field, field->items[i]);
    return true;
}

static bool pair(Tournament *tournament, Error *error) {
    Numbers field = {0}, seeding = tournament_seeding(tournament);
    for (int i = 0; i < tournament->entry_count; i++) {
        int entry = tournament->rules.seeding == SEEDING_LOT ? seeding.items[i] : i;
        if (tournament->entries[entry].status == ENTRY_ACTIVE)
            numbers_add(&field, entry);
    }
    numbers_free(&seeding);
    bool paired = pair_active(tournament, &field, error);
    numbers_free(&field);
    return paired;
}

static int64_t matches_in_cycle(int players) {
    return (int64_t)players * (players - 1) / 2;
}

const Pairing round_robin_pairing = {pair, pairing_covers_all, USUAL_RANKING, matches_in_cycle};
