#include "arbiter/tournament/qualifying.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/groups.h"

/* An active entry, and how many of those stand above it in its group. */
typedef struct {
    const Standing *row;
    int behind;
} Candidate;

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    return a->behind != b->behind ? a->behind - b->behind : (int)(a->row - b->row);
}

static bool are_level(const Candidate *a, const Candidate *b) {
    if (a->row->group && a->row->group == b->row->group)
        return a->row->group_rank == b->row->group_rank && a->row->rank == b->row->rank;
    return a->row->rank == b->row->rank && (!a->row->group || a->behind == b->behind);
}

/* The nearest qualifier in the group of one who is out, or else the last qualifier of all. */
static const Candidate *find_tie(const Candidate *candidates, int count, int places) {
    const Candidate *last_of[MAX_GROUPS + 1] = {0}, *last = &candidates[places - 1];
    for (int i = 0; i < places; i++)
        last_of[candidates[i].row->group] = &candidates[i];
    for (int i = places; i < count; i++) {
        const Candidate *own = last_of[candidates[i].row->group];
        if (own && are_level(own, &candidates[i]))
            return own;
    }
    return are_level(last, last + 1) ? last : NULL;
}

Qualifying qualifying_of(const Tournament *tournament, const Standing *standings, int places) {
    Candidate *candidates = mem_new((size_t)tournament->entry_count + 1, sizeof *candidates);
    int count = 0, seen[MAX_GROUPS + 1] = {0};
    for (const Standing *row = standings; row < standings + tournament->entry_count; row++)
        if (tournament->entries[row->entry].status == ENTRY_ACTIVE)
            candidates[count++] = (Candidate){row, seen[row->group]++};
    qsort(candidates, (size_t)count, sizeof *candidates, compare_candidates);
    Qualifying qualifying = {0};
    for (int i = 0; i < count && i < places; i++)
        numbers_add(&qualifying.entries, candidates[i].row->entry);
    const Candidate *tie = places && count > places ? find_tie(candidates, count, places) : NULL;
    for (int i = 0; tie && i < count; i++)
        if (are_level(tie, &candidates[i]) &&
            (tie->row->group == candidates[i].row->group || tie == &candidates[places - 1]))
            numbers_add(&qualifying.level, candidates[i].row->entry);
    free(candidates);
    return qualifying;
}

void qualifying_free(Qualifying *qualifying) {
    numbers_free(&qualifying->entries);
    numbers_free(&qualifying->level);
}

static const Standing *row_of(const Standing *standings, int entry) {
    while (standings->entry != entry)
        standings++;
    return standings;
}

static bool share_rank(const Standing *a, const Standing *b, bool in_group) {
    return in_group ? a->group && a->group == b->group && a->group_rank == b->group_rank
                    : a->rank == b->rank;
}

/* Frees the standings. Returns whether all of `order` share a rank in them. */
static bool order_within(Tournament *tournament, Standing *standings, bool in_group,
                         const Numbers *order, Numbers *changed) {
    const Standing *first = row_of(standings, order->items[0]);
    bool share = true;
    for (int i = 0; share && i < order->count; i++)
        share = share_rank(first, row_of(standings, order->items[i]), in_group);
    for (int i = 0; share && i < tournament->entry_count; i++) {
        if (!share_rank(first, &standings[i], in_group))
            continue;
        Entry *entry = &tournament->entries[standings[i].entry];
        int ahead = 0;
        while (ahead < order->count && order->items[ahead] != standings[i].entry)
            ahead++;
        if (in_group)
            entry->play_off_group_rank = first->group_rank + ahead;
        else
            entry->play_off_rank = first->rank + ahead;
        numbers_add(changed, standings[i].entry);
    }
    free(standings);
    return share;
}

bool play_off_order(Tournament *tournament, const Numbers *order, Numbers *changed, Error *error) {
    return order_within(tournament, standings_compute(tournament), true, order, changed) ||
           order_within(tournament, standings_before_play_offs(tournament, true), true, order,
                        changed) ||
           order_within(tournament, standings_compute(tournament), false, order, changed) ||
           order_within(tournament, standings_before_play_offs(tournament, false), false, order,
                        changed) ||
           error_set(error, ERROR_REFUSED, "play-off-not-level");
}
