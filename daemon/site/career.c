#include "site/career.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

int64_t tally_games(Tally tally) {
    return tally.wins + tally.draws + tally.losses;
}

static void tally_add(Tally *tally, Tally more) {
    tally->wins += more.wins;
    tally->draws += more.draws;
    tally->losses += more.losses;
}

Opponent career_opponent_in(const CareerMatch *played) {
    const Score *score = &played->match->score;
    int other = 1 - played->side, entry = played->match->entries[other];
    return (Opponent){
        played->event->players[entry],
        played->event->tournament.facts.entries[entry].name,
        {score->wins[played->side], score->draws, score->wins[other] + score->double_forfeits}};
}

typedef struct {
    const Site *site;
    Career *career;
} CareerBuilder;

static void add_entry(void *context, TournamentId id, int entry) {
    const CareerBuilder *job = context;
    Career *career = job->career;
    career->entries = mem_append(career->entries, career->entry_count, sizeof(CareerEntry));
    career->entries[career->entry_count++] = (CareerEntry){site_find_event(job->site, id), entry};
}

static int latest_first(const void *first, const void *second) {
    const CareerEntry *a = first;
    const CareerEntry *b = second;
    return a->event == b->event ? a->entry - b->entry : site_compare_events(a->event, b->event);
}

static void add_matches(Career *career, CareerEntry entry) {
    const Tournament *facts = &entry.event->tournament.facts;
    for (int i = facts->match_count - 1; i >= 0; i--) {
        const Match *match = &facts->matches[i];
        int side = match_side_of(match, entry.entry);
        if (side == NO_SIDE || match_is_bye(match) || !score_games(&match->score))
            continue;
        career->matches = mem_append(career->matches, career->match_count, sizeof(CareerMatch));
        career->matches[career->match_count++] = (CareerMatch){entry.event, match, side};
    }
}

static int by_identity(const void *first, const void *second) {
    const Opponent *a = first;
    const Opponent *b = second;
    return a->id || b->id ? (a->id > b->id) - (a->id < b->id) : strcmp(a->name, b->name);
}

static int most_met_first(const void *first, const void *second) {
    int64_t a = tally_games(((const Opponent *)first)->tally);
    int64_t b = tally_games(((const Opponent *)second)->tally);
    return a != b ? (a < b) - (a > b) : by_identity(first, second);
}

static void count_opponents(Career *career) {
    Opponent *opponents = mem_new((size_t)career->match_count, sizeof *opponents);
    for (int i = 0; i < career->match_count; i++)
        opponents[i] = career_opponent_in(&career->matches[i]);
    qsort(opponents, (size_t)career->match_count, sizeof *opponents, by_identity);
    int count = 0;
    for (int i = 0; i < career->match_count; i++) {
        tally_add(&career->tally, opponents[i].tally);
        if (count && by_identity(&opponents[count - 1], &opponents[i]) == 0)
            tally_add(&opponents[count - 1].tally, opponents[i].tally);
        else
            opponents[count++] = opponents[i];
    }
    qsort(opponents, (size_t)count, sizeof *opponents, most_met_first);
    career->opponents = opponents;
    career->opponent_count = count;
}

bool career_load(const Site *site, int64_t player, Career *career, Error *error) {
    *career = (Career){0};
    if (!store_each_entry_of(site->store, player, add_entry, &(CareerBuilder){site, career}, error))
        return false;
    if (career->entry_count)
        qsort(career->entries, (size_t)career->entry_count, sizeof(CareerEntry), latest_first);
    for (int i = 0; i < career->entry_count; i++) {
        if (!site_load_event(site, career->entries[i].event, error))
            return false;
        add_matches(career, career->entries[i]);
    }
    count_opponents(career);
    return true;
}

void career_free(Career *career) {
    free(career->entries);
    free(career->matches);
    free(career->opponents);
    *career = (Career){0};
}
