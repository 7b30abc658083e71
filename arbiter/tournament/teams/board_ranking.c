#include "arbiter/tournament/teams/board_ranking.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/teams/tie.h"

typedef struct {
    double points;
    int played_on[MAX_BOARDS];
} BoardResults;

static BoardResults *results_of(const Tournament *tournament) {
    BoardResults *results = mem_new((size_t)tournament->entry_count, sizeof *results);
    for (int i = 0; i < tournament->match_count; i++) {
        const Match *match = &tournament->matches[i];
        for (int side = 0; side < SIDES && match_is_over(match) && !match_is_unplayed(match);
             side++) {
            BoardResults *own = &results[match->entries[side]];
            own->points += tie_board_worth(match, side);
            own->played_on[tie_board(&tournament->rules, match->number) - 1]++;
        }
    }
    return results;
}

static BoardStanding standing_of(int entry, const BoardResults *results) {
    BoardStanding row = {entry, .board = 1, .points = results->points};
    for (int board = 1; board <= MAX_BOARDS; board++) {
        row.played += results->played_on[board - 1];
        if (results->played_on[board - 1] > results->played_on[row.board - 1])
            row.board = board;
    }
    return row;
}

static int compare_results(const BoardStanding *a, const BoardStanding *b) {
    if (a->board != b->board)
        return a->board - b->board;
    if (a->points != b->points)
        return a->points < b->points ? 1 : -1;
    return a->played - b->played;
}

static int best_first(const void *first, const void *second) {
    const BoardStanding *a = first, *b = second;
    int order = compare_results(a, b);
    return order ? order : a->entry - b->entry;
}

BoardRanking board_ranking_of(const Tournament *tournament) {
    BoardResults *results = results_of(tournament);
    BoardStanding *rows = mem_new((size_t)tournament->entry_count, sizeof *rows);
    int count = 0;
    for (int entry = 0; entry < tournament->entry_count; entry++) {
        rows[count] = standing_of(entry, &results[entry]);
        count += rows[count].played && tournament->entries[entry].status != ENTRY_DISQUALIFIED;
    }
    free(results);
    qsort(rows, (size_t)count, sizeof *rows, best_first);
    for (int i = 0, first = 0; i < count; i++) {
        first = rows[i].board == rows[first].board ? first : i;
        bool is_level = i && compare_results(&rows[i - 1], &rows[i]) == 0;
        rows[i].rank = is_level ? rows[i - 1].rank : i - first + 1;
    }
    return (BoardRanking){count, rows};
}
