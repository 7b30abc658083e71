#include "arbiter/tournament/ladder/list.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

/* `games` has an item for each entry: the games of its versions, by their numbers. */
static void count_games(const Tournament *tournament, int matches, Numbers *games) {
    for (const Match *match = tournament->matches; matches--; match++) {
        int played = score_games(&match->score);
        for (int side = 0; played && side < SIDES; side++) {
            Numbers *own = &games[match->entries[side]];
            while (own->count <= match->versions[side])
                numbers_add(own, 0);
            own->items[match->versions[side]] += played;
        }
    }
}

/* Each count of games gives way to that version's place in the list. */
static void list_versions(LadderList *list, int entry, Numbers *games) {
    for (int version = 0; version < games->count; version++) {
        if (!games->items[version])
            continue;
        list->items = mem_append(list->items, list->count, sizeof *list->items);
        list->items[list->count] = (RatedVersion){entry, version, .games = games->items[version]};
        games->items[version] = list->count++;
    }
}

LadderList ladder_list_gather(const Tournament *tournament, int matches) {
    LadderList list = {.encounters = mem_new((size_t)matches, sizeof(Encounter))};
    Numbers *places = mem_new((size_t)tournament->entry_count, sizeof *places);
    count_games(tournament, matches, places);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        list_versions(&list, entry, &places[entry]);
    for (const Match *match = tournament->matches; matches--; match++)
        if (score_games(&match->score))
            list.encounters[list.encounter_count++] =
                (Encounter){{places[match->entries[0]].items[match->versions[0]],
                             places[match->entries[1]].items[match->versions[1]]},
                            {match->score.wins[0], match->score.wins[1]},
                            match->score.draws};
    for (int entry = 0; entry < tournament->entry_count; entry++)
        numbers_free(&places[entry]);
    free(places);
    return list;
}

void ladder_list_rate(LadderList *list) {
    Rating *ratings = elo_compute(list->count, list->encounters, list->encounter_count);
    for (int i = 0; i < list->count; i++)
        list->items[i].rating = ratings[i];
    free(ratings);
    free(list->encounters);
    list->encounters = NULL;
    list->encounter_count = 0;
}

LadderList ladder_list(const Tournament *tournament, int matches) {
    LadderList list = ladder_list_gather(tournament, matches);
    ladder_list_rate(&list);
    return list;
}

static int compare_versions(const void *first, const void *second) {
    const RatedVersion *a = first;
    const RatedVersion *b = second;
    return a->entry != b->entry ? a->entry - b->entry : a->version - b->version;
}

const RatedVersion *ladder_list_find(const LadderList *list, int entry, int version) {
    RatedVersion wanted = {.entry = entry, .version = version};
    return list->count
               ? bsearch(&wanted, list->items, (size_t)list->count, sizeof wanted, compare_versions)
               : NULL;
}

void ladder_list_free(LadderList *list) {
    free(list->items);
    free(list->encounters);
    *list = (LadderList){0};
}
