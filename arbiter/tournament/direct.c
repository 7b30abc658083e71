#include "arbiter/tournament/direct.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"

static const double least_lead = 1e-8;

/* All that two players have played against each other. */
typedef struct {
    int entries[SIDES]; /* the lower index first */
    double points[SIDES];
    int matches;
} Meeting;

typedef struct {
    int count;
    Meeting *items;
} Meetings;

/* A player, among those with whom he is still level. */
typedef struct {
    int entry, rank;
    int met;       /* how many of them */
    double points; /* from each of those, the average of their matches */
} Rival;

/* In a Swiss a walkover is no encounter. */
static bool is_between_level(const Tournament *tournament, const Match *match,
                             const Standing *rows) {
    if (match_is_bye(match) || rows[match->entries[0]].rank != rows[match->entries[1]].rank)
        return false;
    if (format_traits(tournament->rules.format)->counts_rounds && match_is_unplayed(match))
        return false;
    return match_is_over(match) && match->ending != ENDING_CANCELLED;
}

double *direct_points(const Tournament *tournament, const Standing *rows) {
    double *values = mem_new((size_t)tournament->entry_count, sizeof *values);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES && is_between_level(tournament, match, rows); side++)
            values[match->entries[side]] += tournament_match_worth(tournament, match, side);
    }
    return values;
}

static int by_players(const void *first, const void *second) {
    const int *a = ((const Meeting *)first)->entries, *b = ((const Meeting *)second)->entries;
    return a[0] != b[0] ? a[0] - b[0] : a[1] - b[1];
}

static void join_rematches(Meetings *meetings) {
    Meeting *items = meetings->items;
    qsort(items, (size_t)meetings->count, sizeof *items, by_players);
    int last = 0;
    for (int i = 1; i < meetings->count; i++) {
        if (by_players(&items[last], &items[i]) != 0) {
            items[++last] = items[i];
            continue;
        }
        items[last].matches++;
        for (int side = 0; side < SIDES; side++)
            items[last].points[side] += items[i].points[side];
    }
    meetings->count = last + 1;
}

static Meetings list_meetings(const Tournament *tournament, const Standing *rows) {
    Meetings meetings = {0};
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if (!is_between_level(tournament, match, rows))
            continue;
        int lower = match->entries[1] < match->entries[0];
        meetings.items = mem_append(meetings.items, meetings.count, sizeof(Meeting));
        meetings.items[meetings.count++] =
            (Meeting){{match->entries[lower], match->entries[1 - lower]},
                      {tournament_match_worth(tournament, match, lower),
                       tournament_match_worth(tournament, match, 1 - lower)},
                      1};
    }
    if (meetings.items)
        join_rematches(&meetings);
    return meetings;
}

/* `rivals` is indexed by entry. The meetings of players who have been parted are dropped. */
static void count_meetings(Meetings *meetings, Rival *rivals) {
    int kept = 0;
    for (int i = 0; i < meetings->count; i++) {
        Meeting meeting = meetings->items[i];
        if (rivals[meeting.entries[0]].rank != rivals[meeting.entries[1]].rank)
            continue;
        meetings->items[kept++] = meeting;
        for (int side = 0; side < SIDES; side++) {
            rivals[meeting.entries[side]].met++;
            rivals[meeting.entries[side]].points += meeting.points[side] / meeting.matches;
        }
    }
    meetings->count = kept;
}

static int best_first(const void *first, const void *second) {
    const Rival *a = first, *b = second;
    return a->rank != b->rank ? a->rank - b->rank
                              : (a->points < b->points) - (a->points > b->points);
}

/* The first stays ahead of the rest even if they win all the matches that are missing. */
static bool is_out_of_reach(const Rival *rivals, int count, int opponents, double win) {
    for (int i = 1; i < count; i++)
        if (rivals[0].points < rivals[i].points + (opponents - rivals[i].met) * win + least_lead)
            return false;
    return true;
}

/* Gives new ranks, from `rank` on, to a sorted group. Returns whether they differ. */
static bool part_group(const Rival *group, int count, int rank, double win, int *ranks) {
    bool all_have_met = true;
    for (int i = 0; i < count; i++)
        all_have_met &= group[i].met == count - 1;
    int ahead = 0;
    for (int i = 0; i < count; i++) {
        bool is_behind =
            all_have_met
                ? i > 0 && group[i - 1].points > group[i].points + least_lead
                : i == ahead + 1 && is_out_of_reach(group + ahead, count - ahead, count - 1, win);
        ahead = is_behind ? i : ahead;
        ranks[group[i].entry] = rank + ahead;
    }
    return ahead > 0;
}

static bool part_groups(const Tournament *tournament, Meetings *meetings, int *ranks) {
    int count = tournament->entry_count;
    Rival *rivals = mem_new((size_t)count, sizeof *rivals);
    for (int entry = 0; entry < count; entry++)
        rivals[entry] = (Rival){.entry = entry, .rank = ranks[entry]};
    count_meetings(meetings, rivals);
    qsort(rivals, (size_t)count, sizeof *rivals, best_first);
    bool has_parted = false;
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && rivals[end].rank == rivals[start].rank)
            end++;
        has_parted |=
            part_group(rivals + start, end - start, start, tournament->rules.points.win, ranks);
    }
    free(rivals);
    return has_parted;
}

double *direct_order(const Tournament *tournament, const Standing *rows) {
    int *ranks = mem_new((size_t)tournament->entry_count, sizeof *ranks);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        ranks[entry] = rows[entry].rank;
    Meetings meetings = list_meetings(tournament, rows);
    while (part_groups(tournament, &meetings, ranks)) {
    }
    double *order = mem_new((size_t)tournament->entry_count, sizeof *order);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        order[entry] = -ranks[entry];
    free(meetings.items);
    free(ranks);
    return order;
}
