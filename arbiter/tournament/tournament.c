#include "arbiter/tournament/tournament.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"

const char *const entry_status_names[] = {"active", "withdrawn", "excluded", "disqualified", NULL};
const char *const entry_status_codes[] = {"status-active", "status-withdrawn", "status-excluded",
                                          "status-disqualified"};

Entry *tournament_add_entry(Tournament *tournament, const char *name) {
    tournament->entries = mem_append(tournament->entries, tournament->entry_count, sizeof(Entry));
    Entry *entry = &tournament->entries[tournament->entry_count++];
    entry->name = mem_text(name);
    return entry;
}

Match *tournament_add_match(Tournament *tournament, int round, int first, int second) {
    tournament->matches = mem_append(tournament->matches, tournament->match_count, sizeof(Match));
    Match *match = &tournament->matches[tournament->match_count++];
    *match = (Match){.number = tournament->match_count,
                     .round = round,
                     .entries = {first, second},
                     .rules = tournament->rules.match};
    match->is_on_paper = tournament->rules.on_paper && second != NO_ENTRY;
    for (int side = 0; side < SIDES; side++) {
        if (match->entries[side] == NO_ENTRY)
            continue;
        Entry *entry = &tournament->entries[match->entries[side]];
        entry->is_paired = true;
        match->is_on_paper &= !entry->is_engine;
    }
    return match;
}

Match *tournament_add_bye(Tournament *tournament, int round, int entry, ByeKind kind,
                          double points) {
    Match *match = tournament_add_match(tournament, round, entry, NO_ENTRY);
    match->bye = kind;
    match->bye_points = points;
    return match;
}

void tournament_keep_matches(Tournament *tournament, int count) {
    tournament->match_count = count;
    for (int i = 0; i < tournament->entry_count; i++)
        tournament->entries[i].is_paired = false;
    for (int i = 0; i < count; i++)
        for (int side = 0; side < SIDES && tournament->matches[i].entries[side] != NO_ENTRY; side++)
            tournament->entries[tournament->matches[i].entries[side]].is_paired = true;
}

int tournament_find_entry(const Tournament *tournament, const char *name) {
    for (int i = 0; i < tournament->entry_count; i++)
        if (strcmp(tournament->entries[i].name, name) == 0)
            return i;
    return NO_ENTRY;
}

bool entry_is_present(const Entry *entry, int round) {
    return entry->status == ENTRY_ACTIVE && round >= entry->first_round &&
           (!entry->last_round || round <= entry->last_round);
}

bool entry_can_play(const Entry *entry, int round) {
    return entry_is_present(entry, round) && !numbers_contain(&entry->bye_rounds, round);
}

bool entries_are_clubmates(const Entry *a, const Entry *b) {
    return a->club && b->club && strcmp(a->club, b->club) == 0;
}

bool tournament_has_people(const Tournament *tournament) {
    for (int i = 0; i < tournament->entry_count; i++)
        if (!tournament->entries[i].is_engine)
            return true;
    return false;
}

bool tournament_is_all_people(const Tournament *tournament) {
    for (int i = 0; i < tournament->entry_count; i++)
        if (tournament->entries[i].is_engine)
            return false;
    return true;
}

int tournament_last_round(const Tournament *tournament) {
    int last = 0;
    for (int i = 0; i < tournament->match_count; i++)
        if (tournament->matches[i].round > last)
            last = tournament->matches[i].round;
    return last;
}

static int compare_seeds(const void *first, const void *second, void *keys) {
    int a = *(const int *)first, b = *(const int *)second;
    const int *key = keys;
    return key[a] != key[b] ? (key[a] > key[b]) - (key[a] < key[b]) : a - b;
}

int tournament_seed_rating(const Tournament *tournament, int entry) {
    const Entry *player = &tournament->entries[entry];
    bool is_listed = tournament->rules.seeding == SEEDING_LIST && player->list_rating;
    return is_listed ? player->list_rating : player->rating;
}

/* Lower is better. Each entry draws a lot of its own, so a late one leaves the others in order. */
static int seeding_key(const Tournament *tournament, int entry) {
    const TournamentRules *rules = &tournament->rules;
    if (rules->seeding == SEEDING_LOT) {
        Random lot = random_for(rules->seed, entry + 1, 0, "seeding");
        return random_below(&lot, INT_MAX);
    }
    const Entry *player = &tournament->entries[entry];
    if (rules->qualifiers)
        return player->qualified_as ? player->qualified_as : INT_MAX;
    return -tournament_seed_rating(tournament, entry);
}

Numbers tournament_seeding(const Tournament *tournament) {
    Numbers seeds = {0}, keys = {0};
    for (int i = 0; i < tournament->entry_count; i++) {
        numbers_add(&seeds, i);
        numbers_add(&keys, seeding_key(tournament, i));
    }
    if (seeds.count)
        qsort_r(seeds.items, (size_t)seeds.count, sizeof(int), compare_seeds, keys.items);
    numbers_free(&keys);
    return seeds;
}

double tournament_match_worth(const Tournament *tournament, const Match *match, int side) {
    const MatchPoints *points = &tournament->rules.points;
    if (match_is_bye(match))
        return match->bye_points;
    switch (match_outcome(match, side)) {
    case OUTCOME_WON:
        return points->win;
    case OUTCOME_DRAWN:
        return points->draw;
    case OUTCOME_LOST:
        return points->loss;
    default:
        return 0;
    }
}

Tournament tournament_copy(const Tournament *tournament) {
    Tournament copy = {.rules = tournament->rules,
                       .started_round = tournament->started_round,
                       .is_ended = tournament->is_ended,
                       .takes_submissions = tournament->takes_submissions,
                       .is_frozen = tournament->is_frozen};
    for (int i = 0; i < tournament->entry_count; i++) {
        const Entry *original = &tournament->entries[i];
        Entry *entry = tournament_add_entry(&copy, NULL);
        *entry = *original;
        entry->name = mem_text(original->name);
        entry->club = mem_text(original->club);
        details_copy(entry->details, original->details);
        entry->link_name = mem_text(original->link_name);
        entry->bye_rounds = numbers_copy(&original->bye_rounds);
        entry->lineup_boards = numbers_copy(&original->lineup_boards);
        entry->avoids = numbers_copy(&original->avoids);
    }
    for (int i = 0; i < tournament->match_count; i++)
        *tournament_add_match(&copy, 0, NO_ENTRY, NO_ENTRY) = tournament->matches[i];
    return copy;
}

void entry_free(Entry *entry) {
    free(entry->name);
    free(entry->club);
    details_free(entry->details);
    free(entry->link_name);
    numbers_free(&entry->bye_rounds);
    numbers_free(&entry->avoids);
    numbers_free(&entry->lineup_boards);
}

void tournament_free(Tournament *tournament) {
    for (int i = 0; i < tournament->entry_count; i++)
        entry_free(&tournament->entries[i]);
    free(tournament->entries);
    free(tournament->matches);
    *tournament = (Tournament){0};
}
