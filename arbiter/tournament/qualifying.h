/* Who goes on to the finals, and the play-off that parts those who are level. In a team event it is
 * the teams that qualify, with all their players, and elsewhere here a player stands for his team.
 */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/standings.h"

typedef struct {
    int places;      /* that are filled: fewer than there are if too few are active */
    Numbers entries; /* in seeding order */
    Numbers groups;  /* that each of those comes from, or 0 */
    Numbers level;   /* those of one tie that a last place runs through, in or out; or none */
} Qualifying;

/* As the standings are now. Each group sends an equal number, and the places left go to the best of
 * the next rank. Only the active qualify. */
Qualifying qualifying_of(const Tournament *tournament, int places);
void qualifying_free(Qualifying *qualifying);
/* What an item of such a list is called: the player, or his team; null for a team's later players.
 */
const char *qualifying_name(const Tournament *tournament, const Numbers *entries, int index);

/* Puts these entries, who share a rank overall or in their group, in this order, ahead of any
 * others who share it. Those whom a play-off has parted may be ordered anew. It adds each entry
 * that it changes to `changed`, or refuses and changes nothing. */
bool play_off_order(Tournament *tournament, const Numbers *order, Numbers *changed, Error *error);
