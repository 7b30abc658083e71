#include "arbiter/tournament/swiss/swiss.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/formats/pairing.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/swiss/field.h"
#include "arbiter/tournament/teams/team.h"

static int count_present(const Tournament *tournament, int round) {
    int count = 0;
    for (int entry = 0; entry < tournament->entry_count; entry++)
        count += entry_is_present(&tournament->entries[entry], round);
    return count;
}

static int rounds_of_teams(const Tournament *tournament) {
    Teams teams = teams_of(tournament);
    int rounds = swiss_rounds(&teams.field);
    teams_free(&teams);
    return rounds;
}

int swiss_rounds(const Tournament *tournament) {
    if (tournament->rules.rounds)
        return tournament->rules.rounds;
    if (tournament->rules.boards)
        return rounds_of_teams(tournament);
    int players = tournament->match_count ? 0 : count_present(tournament, 1);
    for (int i = 0; i < tournament->match_count && tournament->matches[i].round == 1; i++)
        players += match_is_bye(&tournament->matches[i]) ? 1 : SIDES;
    if (tournament->rules.groups)
        players = (players + tournament->rules.groups - 1) / tournament->rules.groups;
    int rounds = 1;
    while (1 << rounds < players)
        rounds++;
    return rounds;
}

static bool is_still_in(const Entry *entry, int next_round) {
    return entry->status == ENTRY_ACTIVE && (!entry->last_round || entry->last_round >= next_round);
}

/* For each entry: the opponents that it has used up, and its bye where byes are given. */
static int *count_used(const Tournament *tournament, int next_round, bool has_byes) {
    int *used = mem_new((size_t)tournament->entry_count + 1, sizeof *used);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if (match_is_bye(match))
            used[match->entries[0]] += has_byes && match->bye == BYE_ALLOCATED;
        for (int side = 0; side < SIDES && !match_is_unplayed(match); side++)
            used[match->entries[side]] +=
                is_still_in(&tournament->entries[match->entries[1 - side]], next_round);
    }
    return used;
}

static bool misses_rounds(const Entry *entry, int next_round) {
    bool misses = entry->last_round || entry->first_round > next_round;
    for (int i = 0; i < entry->bye_rounds.count; i++)
        misses |= entry->bye_rounds.items[i] >= next_round;
    return misses;
}

static bool field_has_opponents(const Tournament *tournament, bool are_teams, Sentence *warning) {
    int next = tournament_last_round(tournament) + 1, players = 0;
    bool has_absences = false;
    for (int i = 0; i < tournament->entry_count; i++) {
        players += is_still_in(&tournament->entries[i], next);
        has_absences |= misses_rounds(&tournament->entries[i], next);
    }
    bool has_byes = players > 1 && (players % 2 || has_absences);
    int *used = count_used(tournament, next, has_byes), rounds = swiss_rounds(tournament);
    int most = rounds;
    for (int i = 0; i < tournament->entry_count; i++) {
        const Entry *entry = &tournament->entries[i];
        int left = players - 1 + has_byes - used[i];
        int last = next - 1 + (left > 0 ? left : 0);
        if (is_still_in(entry, next) && !misses_rounds(entry, next) && last < most)
            most = last;
    }
    free(used);
    sentence_set(warning, are_teams ? "too-many-rounds-for-teams" : "too-many-rounds",
                 ARG_NUMBER("players", players), ARG_NUMBER("rounds", rounds),
                 ARG_NUMBER("most", most));
    return most == rounds || tournament->is_ended;
}

static bool groups_have_opponents(const Tournament *tournament, bool are_teams, Sentence *warning) {
    if (!tournament->rules.groups)
        return field_has_opponents(tournament, are_teams, warning);
    Numbers groups = groups_of(tournament);
    bool has = true;
    for (int number = 1; has && number <= tournament->rules.groups; number++) {
        Group group = group_take(tournament, &groups, number);
        group.facts.rules.rounds = swiss_rounds(tournament);
        has = field_has_opponents(&group.facts, are_teams, warning);
        group_free(&group);
    }
    numbers_free(&groups);
    return has;
}

bool swiss_has_opponents(const Tournament *tournament, Sentence *warning) {
    if (!tournament->rules.boards)
        return groups_have_opponents(tournament, false, warning);
    Teams teams = teams_of(tournament);
    bool have = groups_have_opponents(&teams.field, true, warning);
    teams_free(&teams);
    return have;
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
        if (entry_is_present(entry, round) && !entry_can_play(entry, round))
            tournament_add_bye(tournament, round, i, BYE_REQUESTED, rules->requested_bye_points);
    }
}

static bool check_enough(const Tournament *tournament, int round, Error *error) {
    return count_present(tournament, round) >= SIDES ||
           error_set(error, ERROR_INPUT, "swiss-needs-two");
}

static bool has_option(const SwissField *field, int place) {
    for (int other = 0; other < field->count; other++)
        if (other != place && swiss_may_meet(field, place, other))
            return true;
    return field->count % 2 && !field->players[place].had_bye;
}

/* The causes that can be named, and that need no search. */
static bool check_options(const Tournament *tournament, const SwissField *field, Error *error) {
    bool can_give_bye = field->count % 2 == 0;
    for (int place = 0; place < field->count; place++) {
        can_give_bye |= !field->players[place].had_bye;
        if (!has_option(field, place))
            return error_set(
                error, ERROR_INPUT,
                field->count % 2 ? "swiss-no-opponent-or-bye" : "swiss-no-opponent",
                ARG_TEXT("player", tournament->entries[field->players[place].entry].name));
    }
    return can_give_bye || error_set(error, ERROR_INPUT, "swiss-all-had-bye");
}

static bool choose(const Tournament *tournament, int round, Numbers *pairs, Error *error) {
    SwissField field = swiss_field_new(tournament, round);
    bool chosen =
        check_options(tournament, &field, error) &&
        (swiss_choose_pairs(&field, swiss_rounds(tournament) - round, pairs) ||
         error_set(error, ERROR_INPUT, "swiss-no-legal-round", ARG_NUMBER("players", field.count)));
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
    return paired || error_wrap(error, "swiss-round-not-paired", ARG_NUMBER("round", round));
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
} PairedWith;

static bool find_opponents(const Numbers *pairs, PairedWith *paired, Error *error) {
    int byes = 0;
    for (int i = 0; i < pairs->count; i++) {
        int entry = pairs->items[i], pair_number = i / SIDES + 1;
        if (entry == NO_ENTRY && i % SIDES == 0)
            return error_set(error, ERROR_INPUT, "swiss-pair-without-first",
                             ARG_NUMBER("pair", pair_number));
        if (entry == NO_ENTRY)
            byes++;
        else
            paired[entry] = (PairedWith){paired[entry].times + 1, pairs->items[i ^ 1]};
    }
    return byes <= 1 ||
           error_set(error, ERROR_INPUT, "swiss-several-byes", ARG_NUMBER("byes", byes));
}

static bool check_player(const Tournament *tournament, int round, const Entry *entry,
                         PairedWith own, Error *error) {
    if (!entry_can_play(entry, round))
        return !own.times || error_set(error, ERROR_INPUT, "swiss-player-absent",
                                       ARG_TEXT("player", entry->name));
    if (own.times != 1)
        return error_set(error, ERROR_INPUT, own.times ? "swiss-paired-twice" : "swiss-left-out",
                         ARG_TEXT("player", entry->name));
    return !numbers_contain(&entry->avoids, own.opponent) ||
           error_set(error, ERROR_INPUT, "swiss-forbidden-pair", ARG_TEXT("player", entry->name),
                     ARG_TEXT("other", tournament->entries[own.opponent].name));
}

static bool check_is_new(const Tournament *tournament, const Match *past, const PairedWith *paired,
                         Error *error) {
    PairedWith own = paired[past->entries[0]];
    const char *name = tournament->entries[past->entries[0]].name;
    if (!own.times || own.opponent != past->entries[1])
        return true;
    if (match_is_bye(past))
        return past->bye != BYE_ALLOCATED ||
               error_set(error, ERROR_INPUT, "swiss-second-bye", ARG_TEXT("player", name),
                         ARG_NUMBER("round", past->round));
    return match_is_unplayed(past) ||
           error_set(error, ERROR_INPUT, "swiss-repeated-pair", ARG_TEXT("player", name),
                     ARG_TEXT("other", tournament->entries[own.opponent].name),
                     ARG_NUMBER("round", past->round));
}

bool swiss_add_round(Tournament *tournament, const Numbers *pairs, Error *error) {
    int round = tournament_last_round(tournament) + 1;
    PairedWith *paired = mem_new((size_t)tournament->entry_count, sizeof *paired);
    bool is_legal = check_enough(tournament, round, error) && find_opponents(pairs, paired, error);
    for (int i = 0; is_legal && i < tournament->entry_count; i++)
        is_legal = check_player(tournament, round, &tournament->entries[i], paired[i], error);
    for (int i = 0; is_legal && i < tournament->match_count; i++)
        is_legal = check_is_new(tournament, &tournament->matches[i], paired, error);
    if (is_legal)
        add_round(tournament, round, pairs);
    free(paired);
    return is_legal;
}
