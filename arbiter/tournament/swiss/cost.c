/* What makes one legal round better than another. Score groups, or in round 1 clubs, outweigh all
 * else; then comes who opens; and last, top half against bottom half. */
#include <stdlib.h>

#include "arbiter/tournament/swiss/field.h"

enum { MILD = 1, STRONG = 2, URGENT = 4, MAX_GROUPS_APART = 100 };

/* Positive if it is his turn to open, and negative if it is his turn not to. */
static int claim_to_open(const SwissPlayer *player) {
    int sign = player->balance ? (player->balance < 0 ? 1 : -1) : -player->recent[0];
    if (abs(player->balance) > 1 || (player->recent[0] == -sign && player->recent[1] == -sign))
        return sign * URGENT;
    return sign * (player->balance ? STRONG : MILD);
}

/* If both have the same claim, the weaker goes unmet. */
static int unmet_claim(const SwissPlayer *upper, const SwissPlayer *lower) {
    int a = claim_to_open(upper), b = claim_to_open(lower);
    if (a * b <= 0)
        return 0;
    return abs(a) < abs(b) ? abs(a) : abs(b);
}

int64_t swiss_cost(const SwissField *field, int upper, int lower) {
    const SwissPlayer *a = &field->players[upper], *b = &field->players[lower];
    int64_t count = field->count;
    int64_t apart = b->group - a->group < MAX_GROUPS_APART ? b->group - a->group : MAX_GROUPS_APART;
    /* Between groups, the last of one should meet the first of the next. */
    int displacement = abs(lower - upper - (apart ? 1 : a->half));
    if (!apart && a->is_in_top_half == b->is_in_top_half)
        displacement += a->half;
    int64_t claim_unit = 4 * count;
    int64_t group_unit = (URGENT * claim_unit + count) * (count / 2 + 1);
    bool are_clubmates = a->club && a->club == b->club;
    return (apart * apart + are_clubmates) * group_unit + unmet_claim(a, b) * claim_unit +
           displacement;
}

bool swiss_upper_opens(const SwissField *field, int upper, int lower, int board) {
    const SwissPlayer *a = &field->players[upper], *b = &field->players[lower];
    if (a->balance != b->balance)
        return a->balance < b->balance;
    for (int i = 0; i < 2; i++)
        if (a->recent[i] != b->recent[i])
            return a->recent[i] < b->recent[i];
    return claim_to_open(a) ? claim_to_open(a) > 0 : board % 2 == 0;
}
