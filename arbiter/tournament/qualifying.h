/* Who goes on to the finals, and the play-off that parts those who are level. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/standings.h"

typedef struct {
    Numbers entries; /* in seeding order; fewer than the places if too few are active */
    Numbers level;   /* those of one tie that a last place runs through, in or out; or none */
} Qualifying;

/* As the standings are now. Each group sends an equal number, and the places left go to the best of
 * the next rank. Only the active qualify. */
Qualifying qualifying_of(const Tournament *tournament, const Standing *standings, int places);
void qualifying_free(Qualifying *qualifying);

/* Puts these entries, who share a rank overall or in their group, in this order, ahead of any
 * others who share it. Those whom a play-off has parted may be ordered anew. It adds each entry
 * that it changes to `changed`, or refuses and changes nothing. */
bool play_off_order(Tournament *tournament, const Numbers *order, Numbers *changed, Error *error);
