#include "arbiter/rating/encounter.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

static int root_of(int *parents, int player) {
    while (parents[player] != player) {
        parents[player] = parents[parents[player]];
        player = parents[player];
    }
    return player;
}

int *pools_find(int player_count, const Encounter *encounters, int encounter_count) {
    int *parents = mem_new((size_t)player_count, sizeof *parents);
    for (int i = 0; i < player_count; i++)
        parents[i] = i;
    for (int i = 0; i < encounter_count; i++) {
        if (encounter_games(&encounters[i]) == 0)
            continue;
        int joined = root_of(parents, encounters[i].players[0]);
        parents[joined] = root_of(parents, encounters[i].players[1]);
    }
    for (int i = 0; i < player_count; i++)
        parents[i] = root_of(parents, i);
    return parents;
}

Numbers pools_renumber(int player_count, Encounter *encounters, int encounter_count) {
    Numbers players = {0};
    int *places = mem_new((size_t)player_count, sizeof *places); /* from 1 */
    for (int i = 0; i < encounter_count; i++)
        for (int *player = encounters[i].players; player < encounters[i].players + 2; player++) {
            if (!places[*player]) {
                numbers_add(&players, *player);
                places[*player] = players.count;
            }
            *player = places[*player] - 1;
        }
    free(places);
    return players;
}
