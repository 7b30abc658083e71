#include "play/lineup.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"

typedef struct {
    const char *name;
    int player; /* its index in the file */
} Listing;

static int by_name(const void *a, const void *b) {
    return strcmp(((const Listing *)a)->name, ((const Listing *)b)->name);
}

static Listing *list_players(const Config *config) {
    Listing *listings = mem_new((size_t)config->player_count, sizeof *listings);
    for (int i = 0; i < config->player_count; i++)
        listings[i] = (Listing){config->players[i].name, i};
    qsort(listings, (size_t)config->player_count, sizeof *listings, by_name);
    return listings;
}

static void seat_entries(Contest *contest, bool *is_entered) {
    const Config *config = contest->config;
    Listing *listings = list_players(config);
    for (int entry = 0; entry < contest->facts.entry_count; entry++) {
        Listing wanted = {.name = contest->facts.entries[entry].name};
        const Listing *found =
            bsearch(&wanted, listings, (size_t)config->player_count, sizeof wanted, by_name);
        if (found) {
            contest->contestants[entry].config = &config->players[found->player];
            is_entered[found->player] = true;
        } else {
            revision_add_obstacle(&contest->revision,
                                  mem_format("%s was removed or renamed", wanted.name));
        }
    }
    free(listings);
}

/* No format takes late entries. One that does would append an entry and its contestant here. */
static void receive_newcomer(Contest *contest, const PlayerConfig *player) {
    revision_add_obstacle(&contest->revision,
                          mem_format("%s is new, and a %s takes no late entry", player->name,
                                     format_names[contest->facts.rules.format]));
}

/* In a match the order says who opens which game. */
static void check_order(Contest *contest) {
    if (contest->facts.rules.format != FORMAT_MATCH || contest->facts.entry_count != SIDES)
        return;
    const PlayerConfig *first = contest->contestants[0].config;
    const PlayerConfig *second = contest->contestants[1].config;
    if (first && second && first > second)
        revision_add_obstacle(
            &contest->revision,
            mem_format("the players were reordered: %s came before %s", first->name, second->name));
}

void lineup_match(Contest *contest) {
    const Config *config = contest->config;
    size_t room = (size_t)contest->facts.entry_count + (size_t)config->player_count;
    free(contest->contestants);
    contest->contestants = mem_new(room, sizeof *contest->contestants);
    bool *is_entered = mem_new((size_t)config->player_count, sizeof *is_entered);
    seat_entries(contest, is_entered);
    for (int i = 0; i < config->player_count; i++)
        if (!is_entered[i])
            receive_newcomer(contest, &config->players[i]);
    check_order(contest);
    free(is_entered);
}
