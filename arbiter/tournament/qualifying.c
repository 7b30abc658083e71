#include "arbiter/tournament/qualifying.h"

#include <assert.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/teams/team.h"

/* An active entry, and how many of those stand above it in its group. */
typedef struct {
    const Standing *row;
    int behind;
} Contender;

static int compare_contenders(const void *first, const void *second) {
    const Contender *a = first, *b = second;
    return a->behind != b->behind ? a->behind - b->behind : (int)(a->row - b->row);
}

static bool are_level(const Contender *a, const Contender *b) {
    if (a->row->group && a->row->group == b->row->group)
        return a->row->group_rank == b->row->group_rank && a->row->rank == b->row->rank;
    return a->row->rank == b->row->rank && (!a->row->group || a->behind == b->behind);
}

/* The nearest qualifier in the group of one who is out, or else the last qualifier of all. */
static const Contender *find_tie(const Contender *contenders, int count, int places) {
    const Contender *last_of[MAX_GROUPS + 1] = {0}, *last = &contenders[places - 1];
    for (int i = 0; i < places; i++)
        last_of[contenders[i].row->group] = &contenders[i];
    for (int i = places; i < count; i++) {
        const Contender *own = last_of[contenders[i].row->group];
        if (own && are_level(own, &contenders[i]))
            return own;
    }
    return are_level(last, last + 1) ? last : NULL;
}

/* An author may be in a ladder with nothing that plays. */
static bool can_qualify(const Tournament *tournament, const Entry *entry) {
    bool has_nothing = format_traits(tournament->rules.format)->is_ladder &&
                       tournament->takes_submissions && !entry->version;
    return entry->status == ENTRY_ACTIVE && !has_nothing;
}

static Qualifying choose(const Tournament *tournament, int places) {
    Standing *standings = standings_compute(tournament);
    Contender *contenders = mem_new((size_t)tournament->entry_count + 1, sizeof *contenders);
    int count = 0, seen[MAX_GROUPS + 1] = {0};
    for (const Standing *row = standings; row < standings + tournament->entry_count; row++)
        if (can_qualify(tournament, &tournament->entries[row->entry]))
            contenders[count++] = (Contender){row, seen[row->group]++};
    qsort(contenders, (size_t)count, sizeof *contenders, compare_contenders);
    Qualifying qualifying = {.places = count < places ? count : places};
    for (int i = 0; i < qualifying.places; i++) {
        numbers_add(&qualifying.entries, contenders[i].row->entry);
        numbers_add(&qualifying.groups, contenders[i].row->group);
    }
    const Contender *tie = places && count > places ? find_tie(contenders, count, places) : NULL;
    for (int i = 0; tie && i < count; i++)
        if (are_level(tie, &contenders[i]) &&
            (tie->row->group == contenders[i].row->group || tie == &contenders[places - 1]))
            numbers_add(&qualifying.level, contenders[i].row->entry);
    free(contenders);
    free(standings);
    return qualifying;
}

Qualifying qualifying_of(const Tournament *tournament, int places) {
    if (!tournament->rules.boards)
        return choose(tournament, places);
    Teams teams = teams_of(tournament);
    Qualifying of_teams = choose(&teams.field, places), qualifying = {.places = of_teams.places};
    for (int i = 0; i < of_teams.entries.count; i++) {
        const Numbers *members = &teams.members[of_teams.entries.items[i]];
        for (int member = 0; member < members->count; member++) {
            numbers_add(&qualifying.entries, members->items[member]);
            numbers_add(&qualifying.groups, of_teams.groups.items[i]);
        }
    }
    for (int i = 0; i < of_teams.level.count; i++)
        numbers_add(&qualifying.level, teams.members[of_teams.level.items[i]].items[0]);
    qualifying_free(&of_teams);
    teams_free(&teams);
    return qualifying;
}

const char *qualifying_name(const Tournament *tournament, const Numbers *entries, int index) {
    const Entry *entry = &tournament->entries[entries->items[index]];
    if (!tournament->rules.boards)
        return entry->name;
    bool is_named =
        index && entries_are_clubmates(entry, &tournament->entries[entries->items[index - 1]]);
    return is_named ? NULL : entry->club;
}

void qualifying_free(Qualifying *qualifying) {
    numbers_free(&qualifying->entries);
    numbers_free(&qualifying->groups);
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
    assert(order->items);
    const Standing *first = row_of(standings, order->items[0]);
    int sharing = 0;
    for (int i = 0; i < tournament->entry_count; i++)
        sharing += share_rank(first, &standings[i], in_group);
    bool share = sharing > 1;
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

static bool order_entries(Tournament *tournament, const Numbers *order, Numbers *changed,
                          Error *error) {
    return order_within(tournament, standings_compute(tournament), true, order, changed) ||
           order_within(tournament, standings_before_play_offs(tournament, true), true, order,
                        changed) ||
           order_within(tournament, standings_compute(tournament), false, order, changed) ||
           order_within(tournament, standings_before_play_offs(tournament, false), false, order,
                        changed) ||
           error_set(error, ERROR_REFUSED, "play-off-not-level");
}

bool play_off_order(Tournament *tournament, const Numbers *order, Numbers *changed, Error *error) {
    if (!tournament->rules.boards)
        return order_entries(tournament, order, changed, error);
    Teams teams = teams_of(tournament);
    Numbers of_teams = {0}, changed_teams = {0};
    for (int i = 0; i < order->count; i++)
        numbers_add(&of_teams, teams.team_of[order->items[i]]);
    bool is_ordered = order_entries(&teams.field, &of_teams, &changed_teams, error);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        const Entry *team = &teams.field.entries[teams.team_of[entry]];
        if (!numbers_contain(&changed_teams, teams.team_of[entry]))
            continue;
        tournament->entries[entry].play_off_rank = team->play_off_rank;
        tournament->entries[entry].play_off_group_rank = team->play_off_group_rank;
        numbers_add(changed, entry);
    }
    numbers_free(&of_teams);
    numbers_free(&changed_teams);
    teams_free(&teams);
    return is_ordered;
}
