#include "arbiter/tournament/groups.h"

#include <assert.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/swiss/matching.h"
#include "arbiter/tournament/teams/team.h"

#define LETTERS(first)                                                                          \
    first "A", first "B", first "C", first "D", first "E", first "F", first "G", first "H",     \
        first "I", first "J", first "K", first "L", first "M", first "N", first "O", first "P", \
        first "Q", first "R", first "S", first "T", first "U", first "V", first "W", first "X", \
        first "Y", first "Z"

const char *group_name(int group) {
    static const char *const names[] = {LETTERS(""), LETTERS("A"), LETTERS("B"), LETTERS("C")};
    return group >= 1 && group <= MAX_GROUPS ? names[group - 1] : "";
}

typedef struct {
    const Tournament *tournament;
    Numbers groups;
    int sizes[MAX_GROUPS + 1];
} Draw;

static void put(Draw *draw, int entry, int group) {
    assert(entry < draw->groups.count && draw->groups.items);
    draw->sizes[group] += !draw->groups.items[entry];
    draw->groups.items[entry] = group;
}

/* The next row of the snake: the smallest groups, forwards or backwards. */
static Numbers next_row(const Draw *draw) {
    int count = draw->tournament->rules.groups, least = draw->sizes[1];
    for (int group = 1; group <= count; group++)
        least = draw->sizes[group] < least ? draw->sizes[group] : least;
    Numbers row = {0};
    for (int i = 1; i <= count; i++) {
        int group = least % 2 ? count + 1 - i : i;
        if (draw->sizes[group] == least)
            numbers_add(&row, group);
    }
    return row;
}

static void count_clubmates(const Draw *draw, int entry, int *by_group) {
    const Entry *entries = draw->tournament->entries;
    for (int other = 0; entries[entry].club && other < draw->groups.count; other++)
        if (draw->groups.items[other])
            by_group[draw->groups.items[other]] +=
                entries_are_clubmates(&entries[entry], &entries[other]);
}

/* A matching of players and places, in which a clubmate outweighs all changing of places. Those
 * that a short row lacks take any place that is left. */
static void fill_row(Draw *draw, const Numbers *row, const int *players, int count) {
    int places = row->count, mates[2 * MAX_GROUPS];
    int64_t clubmate_cost = (int64_t)places * places * places;
    Graph graph = graph_new(2 * places);
    for (int i = 0; i < places; i++) {
        int clubmates[MAX_GROUPS + 1] = {0};
        if (i < count)
            count_clubmates(draw, players[i], clubmates);
        for (int place = 0; place < places; place++) {
            int moved = i < count ? (i - place) * (i - place) : 0;
            graph_join(&graph, i, places + place,
                       clubmates[row->items[place]] * clubmate_cost + moved);
        }
    }
    matching_find(&graph, mates);
    for (int i = 0; i < count; i++)
        put(draw, players[i], row->items[mates[i] - places]);
    graph_free(&graph);
}

/* Those who come later are drawn last, so that the groups of round 1 are even. */
static void draw_active(Draw *draw, const Numbers *seeding, bool come_later) {
    Numbers waiting = {0};
    assert(draw->groups.items || !seeding->count);
    for (int i = 0; i < seeding->count; i++) {
        int index = seeding->items[i];
        const Entry *entry = &draw->tournament->entries[index];
        if (draw->groups.items[index] || entry->status != ENTRY_ACTIVE ||
            (entry->first_round > 1) != come_later)
            continue;
        if (entry->group && entry->group <= draw->tournament->rules.groups)
            put(draw, index, entry->group);
        else
            numbers_add(&waiting, index);
    }
    for (int next = 0; next < waiting.count;) {
        Numbers row = next_row(draw);
        int count = waiting.count - next < row.count ? waiting.count - next : row.count;
        fill_row(draw, &row, waiting.items + next, count);
        next += count;
        numbers_free(&row);
    }
    numbers_free(&waiting);
}

static Numbers groups_by_team(const Tournament *tournament) {
    Teams teams = teams_of(tournament);
    Numbers of_teams = groups_of(&teams.field), groups = {0};
    assert(of_teams.items || !tournament->entry_count);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        numbers_add(&groups, of_teams.items[teams.team_of[entry]]);
    numbers_free(&of_teams);
    teams_free(&teams);
    return groups;
}

Numbers groups_of(const Tournament *tournament) {
    if (tournament->rules.groups && tournament->rules.boards)
        return groups_by_team(tournament);
    Draw draw = {.tournament = tournament};
    for (int entry = 0; entry < tournament->entry_count; entry++)
        numbers_add(&draw.groups, 0);
    if (!tournament->rules.groups)
        return draw.groups;
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
            put(&draw, match->entries[side], match->group);
    }
    Numbers seeding = tournament_seeding(tournament);
    draw_active(&draw, &seeding, false);
    draw_active(&draw, &seeding, true);
    numbers_free(&seeding);
    return draw.groups;
}

/* `places` has each entry's index in the group, counted from 1. */
static void add_member(Group *group, const Entry *entry, const int *places) {
    Entry *member = tournament_add_entry(&group->facts, entry->name);
    member->club = mem_text(entry->club);
    member->is_engine = entry->is_engine;
    member->status = entry->status;
    member->first_round = entry->first_round;
    member->last_round = entry->last_round;
    member->bye_rounds = numbers_copy(&entry->bye_rounds);
    for (int i = 0; i < entry->avoids.count; i++)
        if (places[entry->avoids.items[i]])
            numbers_add(&member->avoids, places[entry->avoids.items[i]] - 1);
}

static void add_match(Group *group, Match match, const int *places) {
    for (int side = 0; side < SIDES && match.entries[side] != NO_ENTRY; side++)
        match.entries[side] = places[match.entries[side]] - 1;
    match.number = group->facts.match_count + 1;
    *tournament_add_match(&group->facts, match.round, match.entries[0], match.entries[1]) = match;
}

Group group_take(const Tournament *tournament, const Numbers *groups, int number) {
    Group group = {.facts = {.rules = tournament->rules, .is_ended = tournament->is_ended}};
    group.facts.rules.groups = 0;
    group.facts.rules.seeding = SEEDING_RATING; /* of which its entries have none */
    Numbers seeding = tournament_seeding(tournament);
    int *places = mem_new((size_t)tournament->entry_count, sizeof *places);
    for (int i = 0; i < seeding.count; i++)
        if (groups->items[seeding.items[i]] == number) {
            numbers_add(&group.members, seeding.items[i]);
            places[seeding.items[i]] = group.members.count;
        }
    for (int i = 0; i < group.members.count; i++)
        add_member(&group, &tournament->entries[group.members.items[i]], places);
    for (int i = 0; i < tournament->match_count; i++)
        if (tournament->matches[i].group == number)
            add_match(&group, tournament->matches[i], places);
    numbers_free(&seeding);
    free(places);
    return group;
}

void group_free(Group *group) {
    tournament_free(&group->facts);
    numbers_free(&group->members);
}
