#include "arbiter/tournament/formats/pairing.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/swiss/swiss.h"

Match *pairing_add_match(Tournament *tournament, int round, int rounds, int first, int second) {
    const ShortList *last = &tournament->rules.last_best_of;
    Match *match = tournament_add_match(tournament, round, first, second);
    int index = last->count - 1 - (rounds - round);
    if (index >= 0 && index < last->count) {
        match->rules.best_of = last->items[index];
        match->rules.games = 0;
    }
    return match;
}

bool pairing_covers_all(const Tournament *tournament) {
    for (int i = 0; i < tournament->entry_count; i++)
        if (tournament->entries[i].status == ENTRY_ACTIVE && !tournament->entries[i].is_paired)
            return false;
    return tournament->match_count > 0;
}

/* Pairs each group by its format, and joins their rounds into one schedule. */

typedef struct {
    const Pairing *pairing;
    const Tournament *whole;
    Numbers groups;
    int round; /* the first of the new matches */
    int count;
    Match *matches; /* numbered within their groups */
} NewMatches;

/* Whoever is left alone in his group of a Swiss does not hold up the other groups. */
static bool pair_group(const NewMatches *new, Tournament *group, Error *error) {
    int present = 0, last = NO_ENTRY;
    for (int entry = 0; entry < group->entry_count; entry++)
        if (entry_is_present(&group->entries[entry], new->round)) {
            present++;
            last = entry;
        }
    if (present < SIDES && new->round == 1)
        return error_set(error, ERROR_REFUSED, "group-needs-two");
    if (present >= SIDES)
        return new->pairing->all_paired(group) || new->pairing->pair(group, error);
    if (present && format_traits(group->rules.format)->counts_rounds)
        tournament_add_bye(group, new->round, last, BYE_ALLOCATED, group->rules.points.win);
    else if (present && !group->entries[last].is_paired)
        tournament_add_bye(group, new->round, last, BYE_REST, 0);
    return true;
}

static bool add_group(NewMatches *new, int number, Error *error) {
    Group group = group_take(new->whole, &new->groups, number);
    int known = group.facts.match_count;
    if (format_traits(new->whole->rules.format)->counts_rounds)
        group.facts.rules.rounds = swiss_rounds(new->whole);
    bool is_paired = pair_group(new, &group.facts, error);
    for (int i = known; is_paired && i < group.facts.match_count; i++) {
        Match match = group.facts.matches[i];
        match.group = number;
        match.round += new->round - group.facts.matches[known].round;
        for (int side = 0; side < SIDES && match.entries[side] != NO_ENTRY; side++)
            match.entries[side] = group.members.items[match.entries[side]];
        new->matches = mem_append(new->matches, new->count, sizeof match);
        new->matches[new->count++] = match;
    }
    group_free(&group);
    return is_paired || error_wrap(error, "in-group", ARG_TEXT("group", group_name(number)));
}

static int by_round_and_group(const void *first, const void *second) {
    const Match *a = first, *b = second;
    if (a->round != b->round)
        return a->round - b->round;
    return a->group != b->group ? a->group - b->group : a->number - b->number;
}

static void append_in_order(Tournament *tournament, Match *matches, int count) {
    if (!matches)
        return;
    qsort(matches, (size_t)count, sizeof *matches, by_round_and_group);
    for (Match *match = matches; match < matches + count; match++) {
        match->number = tournament->match_count + 1;
        *tournament_add_match(tournament, match->round, match->entries[0], match->entries[1]) =
            *match;
    }
}

bool pairing_by_groups(const Pairing *pairing, Tournament *tournament, Error *error) {
    NewMatches new = {pairing, tournament, groups_of(tournament),
                      .round = tournament_last_round(tournament) + 1};
    bool is_paired = true;
    for (int group = 1; is_paired && group <= tournament->rules.groups; group++)
        is_paired = add_group(&new, group, error);
    is_paired = is_paired && (new.count || error_set(error, ERROR_REFUSED, "group-needs-two"));
    if (is_paired)
        append_in_order(tournament, new.matches, new.count);
    numbers_free(&new.groups);
    free(new.matches);
    return is_paired;
}
