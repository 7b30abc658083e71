#include "arbiter/tournament/standings.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/rating/elo.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/ladder/ladder.h"
#include "arbiter/tournament/match.h"
#include "arbiter/tournament/tiebreak.h"

/* What one criterion sorts by. */
typedef struct {
    int entry, rank;
    double value;
} SortKey;

static void add_match(Standing *row, const Match *match, int side, const Tournament *tournament) {
    const Score *score = &match->score;
    row->points += tournament_match_worth(tournament, match, side);
    row->game_points += score->wins[side] + score->draws / 2.0;
    row->wins += score->wins[side];
    row->draws += score->draws;
    row->losses += score->wins[1 - side] + score->double_forfeits;
    row->forfeits += match->forfeits[side];
    row->stake += stake_gain(score, side, tournament->rules.stake);
}

static void add_matches(const Tournament *tournament, Standing *rows) {
    bool is_ladder = format_traits(tournament->rules.format)->is_ladder;
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES; side++)
            if (match->entries[side] != NO_ENTRY &&
                (!is_ladder || ladder_side_is_current(tournament, match, side)))
                add_match(&rows[match->entries[side]], match, side, tournament);
    }
}

static void set_rating(Standing *row, Rating rating) {
    row->rated = rating.rated;
    row->elo = rating.elo;
    row->elo_margin = rating.elo_margin;
}

static void add_version_ratings(const Tournament *tournament, Standing *rows) {
    LadderList list = ladder_list(tournament, tournament->match_count);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        const RatedVersion *active =
            ladder_list_find(&list, entry, tournament->entries[entry].version);
        if (active)
            set_rating(&rows[entry], active->rating);
    }
    ladder_list_free(&list);
}

static void add_ratings(const Tournament *tournament, Standing *rows) {
    Encounter *encounters = mem_new((size_t)tournament->match_count, sizeof *encounters);
    int count = 0;
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if (match->entries[1] != NO_ENTRY)
            encounters[count++] = (Encounter){{match->entries[0], match->entries[1]},
                                              {match->score.wins[0], match->score.wins[1]},
                                              match->score.draws};
    }
    Rating *ratings = elo_compute(tournament->entry_count, encounters, count);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        set_rating(&rows[entry], ratings[entry]);
    free(ratings);
    free(encounters);
}

/* Sums of decimals differ in their last bits with the order of adding: 0.1 + 0.2 is not 0.3. */
static double tidy(double value) {
    return round(value * 1e9) / 1e9 + 0.0;
}

static bool are_level(const SortKey *a, const SortKey *b) {
    return a->rank == b->rank && fabs(a->value - b->value) < 1e-8 + 1e-12 * fabs(a->value);
}

static int compare_places(const void *first, const void *second) {
    const SortKey *a = first;
    const SortKey *b = second;
    return a->rank != b->rank ? a->rank - b->rank : (a->value < b->value) - (a->value > b->value);
}

/* Splits each group of players who share a rank. */
static void split_ranks(SortKey *places, int count, Standing *rows) {
    qsort(places, (size_t)count, sizeof *places, compare_places);
    for (int i = 0; i < count; i++) {
        bool level = i > 0 && are_level(&places[i - 1], &places[i]);
        rows[places[i].entry].rank = level ? rows[places[i - 1].entry].rank : i + 1;
    }
}

static void rank_by(Criterion criterion, const Tournament *tournament, Standing *rows) {
    int count = tournament->entry_count;
    double *values = tiebreak_values(criterion, tournament, rows);
    double *order = tiebreak_order(criterion, tournament, rows);
    SortKey *places = mem_new((size_t)count, sizeof *places);
    for (int entry = 0; entry < count; entry++) {
        Standing *row = &rows[entry];
        bool has_none = criterion == CRITERION_ELO && !row->rated;
        row->tiebreaks[criterion] = tidy(values[entry]);
        double value = order ? order[entry] : row->tiebreaks[criterion];
        places[entry] = (SortKey){entry, row->rank, has_none ? -1e9 : value};
    }
    split_ranks(places, count, rows);
    free(places);
    free(order);
    free(values);
}

enum { COMPETING = 1, NEVER_STARTED, DISQUALIFIED };

/* No criterion lifts a player out of his class. */
static int class_of(const Entry *entry, const Standing *row) {
    if (entry->status == ENTRY_DISQUALIFIED)
        return DISQUALIFIED;
    bool has_played = row->wins + row->draws + row->losses > 0;
    return entry->status == ENTRY_EXCLUDED && !has_played ? NEVER_STARTED : COMPETING;
}

/* A play-off holds for as long as those who share a rank are the ones that it ordered, which shows
 * in that the ranks it gave them fit there. `places` is sorted, and they are all of one rank. */
static bool play_off_fits(const SortKey *places, int count) {
    for (int i = 0; i < count; i++)
        if (-places[i].value != places[0].rank + i && !(i && are_level(&places[i - 1], &places[i])))
            return false;
    return true;
}

/* A rank in a group is `before` places less than the one that the rows have so far. */
static void follow_play_offs(const Tournament *tournament, Standing *rows, const int *before) {
    int count = tournament->entry_count;
    SortKey *places = mem_new((size_t)count, sizeof *places);
    for (int i = 0; i < count; i++) {
        const Entry *entry = &tournament->entries[i];
        int won = before ? entry->play_off_group_rank : entry->play_off_rank;
        places[i] = (SortKey){i, rows[i].rank, -(won + (before ? before[rows[i].group] : 0))};
    }
    qsort(places, (size_t)count, sizeof *places, compare_places);
    for (int start = 0, end = 0; start < count; start = end) {
        while (end < count && places[end].rank == places[start].rank)
            end++;
        if (play_off_fits(places + start, end - start))
            for (int i = start; i < end; i++)
                rows[places[i].entry].rank = (int)-places[i].value;
    }
    free(places);
}

static int *count_matches(const Tournament *tournament) {
    int *counts = mem_new((size_t)tournament->entry_count, sizeof *counts);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        if (match_is_bye(match) ? match->bye != BYE_REST : match->ending != ENDING_CANCELLED)
            for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
                counts[match->entries[side]]++;
    }
    return counts;
}

/* Groups may differ in size, so sums count for each match. `direct` says nothing between them. */
static void rank_across_groups(const Tournament *tournament, Standing *rows) {
    int count = tournament->entry_count, *matches = count_matches(tournament);
    SortKey *places = mem_new((size_t)count, sizeof *places);
    for (int i = 0; i < count; i++)
        places[i] = (SortKey){i, class_of(&tournament->entries[i], &rows[i]),
                              rows[i].group ? -rows[i].group_rank : -count - 1};
    split_ranks(places, count, rows);
    ShortList ranking = format_ranking(&tournament->rules);
    for (int *criterion = ranking.items; criterion < ranking.items + ranking.count; criterion++) {
        for (int i = 0; i < count; i++) {
            int share = *criterion == CRITERION_ELO || !matches[i] ? 1 : matches[i];
            double value = *criterion == CRITERION_DIRECT ? 0 : rows[i].tiebreaks[*criterion];
            places[i] = (SortKey){i, rows[i].rank, value / share};
        }
        split_ranks(places, count, rows);
    }
    free(places);
    free(matches);
}

/* So far the groups stand one after another in the ranks. */
static void rank_groups(const Tournament *tournament, Standing *rows, bool has_play_offs) {
    int before[MAX_GROUPS + 1] = {0};
    for (int i = 0; i < tournament->entry_count; i++)
        for (int later = rows[i].group + 1; later <= MAX_GROUPS; later++)
            before[later]++;
    if (has_play_offs)
        follow_play_offs(tournament, rows, before);
    for (int i = 0; i < tournament->entry_count; i++)
        rows[i].group_rank = rows[i].group ? rows[i].rank - before[rows[i].group] : 0;
    rank_across_groups(tournament, rows);
}

typedef enum { NO_PLAY_OFFS, GROUP_PLAY_OFFS, ALL_PLAY_OFFS } PlayOffs;

static void rank(const Tournament *tournament, Standing *rows, PlayOffs play_offs) {
    if (tournament->rules.boards)
        play_offs = NO_PLAY_OFFS; /* they were between the teams */
    Numbers groups = groups_of(tournament);
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        Standing *row = &rows[entry];
        row->points = tidy(row->points);
        row->group = groups.items[entry];
        row->rank = row->group * DISQUALIFIED + class_of(&tournament->entries[entry], row);
    }
    numbers_free(&groups);
    ShortList ranking = format_ranking(&tournament->rules);
    for (int i = 0; i < ranking.count; i++)
        rank_by((Criterion)ranking.items[i], tournament, rows);
    if (tournament->rules.groups)
        rank_groups(tournament, rows, play_offs != NO_PLAY_OFFS);
    if (play_offs == ALL_PLAY_OFFS)
        follow_play_offs(tournament, rows, NULL);
}

static int compare_rows(const void *first, const void *second) {
    const Standing *a = first;
    const Standing *b = second;
    return a->rank != b->rank ? a->rank - b->rank : a->entry - b->entry;
}

static Standing *compute(const Tournament *tournament, PlayOffs play_offs) {
    Standing *rows = mem_new((size_t)tournament->entry_count, sizeof *rows);
    for (int entry = 0; entry < tournament->entry_count; entry++)
        rows[entry] = (Standing){.entry = entry};
    add_matches(tournament, rows);
    if (format_traits(tournament->rules.format)->is_ladder)
        add_version_ratings(tournament, rows);
    else
        add_ratings(tournament, rows);
    rank(tournament, rows, play_offs);
    qsort(rows, (size_t)tournament->entry_count, sizeof *rows, compare_rows);
    return rows;
}

Standing *standings_compute(const Tournament *tournament) {
    return compute(tournament, ALL_PLAY_OFFS);
}

Standing *standings_before_play_offs(const Tournament *tournament, bool in_groups) {
    return compute(tournament, in_groups ? NO_PLAY_OFFS : GROUP_PLAY_OFFS);
}
