#include "arbiter/tournament/season.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"

/* Shares of a bonus are thirds and sevenths, whose sums differ in their last bits. */
static double tidy(double value) {
    return round(value * 1e6) / 1e6 + 0.0;
}

static int larger_first(double a, double b) {
    return (a < b) - (a > b);
}

static int by_event_and_player(const void *left, const void *right) {
    const SeasonEntry *a = left, *b = right;
    return a->event != b->event     ? a->event - b->event
           : a->player != b->player ? a->player - b->player
                                    : b->stage - a->stage;
}

static int by_event_and_place(const void *left, const void *right) {
    const SeasonEntry *a = left, *b = right;
    return a->event != b->event                       ? a->event - b->event
           : a->is_disqualified != b->is_disqualified ? a->is_disqualified - b->is_disqualified
           : a->stage != b->stage                     ? b->stage - a->stage
                                                      : a->rank - b->rank;
}

/* Leaves each player his last stage of each event, with the points and stakes of all. */
static int join_stages(SeasonEntry *entries, int count) {
    qsort(entries, (size_t)count, sizeof *entries, by_event_and_player);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        SeasonEntry *last = &entries[kept ? kept - 1 : 0];
        if (kept && last->event == entries[i].event && last->player == entries[i].player) {
            last->points += entries[i].points;
            last->stake += entries[i].stake;
        } else {
            entries[kept++] = entries[i];
        }
    }
    return kept;
}

static double shared_bonus(const SeasonScoring *scoring, int place, int sharers) {
    double sum = 0;
    for (int i = place - 1; i < place - 1 + sharers && i < scoring->bonus_count; i++)
        sum += scoring->bonus[i];
    return sum / sharers;
}

static SeasonResult *place_all(const SeasonScoring *scoring, SeasonEntry *entries, int count) {
    qsort(entries, (size_t)count, sizeof *entries, by_event_and_place);
    SeasonResult *results = mem_new((size_t)count + 1, sizeof *results);
    for (int first = 0, end = 0, event_start = 0; first < count; first = end) {
        while (end < count && by_event_and_place(&entries[first], &entries[end]) == 0)
            end++;
        event_start = entries[first].event == entries[event_start].event ? event_start : first;
        int place = first - event_start + 1;
        double bonus =
            entries[first].is_disqualified ? 0 : shared_bonus(scoring, place, end - first);
        for (int i = first; i < end; i++)
            results[i] = (SeasonResult){.player = entries[i].player,
                                        .event = entries[i].event,
                                        .place = place,
                                        .points = entries[i].points + bonus,
                                        .bonus = bonus,
                                        .stake = entries[i].stake};
    }
    return results;
}

static int by_event(const void *left, const void *right) {
    return ((const SeasonResult *)left)->event - ((const SeasonResult *)right)->event;
}

static int by_player_and_points(const void *left, const void *right) {
    const SeasonResult *a = left, *b = right;
    int order = a->player != b->player ? a->player - b->player : larger_first(a->points, b->points);
    return order ? order : by_event(a, b);
}

/* Of one player's results, which come best first. */
static SeasonRow sum_results(const SeasonScoring *scoring, SeasonResult *results, int count) {
    SeasonRow row = {.player = results->player, .events = count, .results = results};
    for (int i = 0; i < count; i++) {
        results[i].counts = !scoring->best || i < scoring->best;
        row.points += results[i].counts ? results[i].points : 0;
        row.bonus += results[i].counts ? results[i].bonus : 0;
        row.stake += results[i].stake;
    }
    row.points = tidy(row.points);
    row.bonus = tidy(row.bonus);
    qsort(results, (size_t)count, sizeof *results, by_event);
    return row;
}

static int by_points(const void *left, const void *right) {
    const SeasonRow *a = left, *b = right;
    return a->points != b->points ? larger_first(a->points, b->points) : a->player - b->player;
}

static void rank_rows(SeasonRow *rows, int count) {
    qsort(rows, (size_t)count, sizeof *rows, by_points);
    for (int i = 0; i < count; i++)
        rows[i].rank = i && rows[i].points == rows[i - 1].points ? rows[i - 1].rank : i + 1;
}

SeasonTable season_table_compute(const SeasonScoring *scoring, const SeasonEntry *entries,
                                 int count) {
    if (!count)
        return (SeasonTable){0};
    SeasonEntry *joined = mem_copy(entries, (size_t)count * sizeof *entries);
    count = join_stages(joined, count);
    SeasonResult *results = place_all(scoring, joined, count);
    free(joined);
    qsort(results, (size_t)count, sizeof *results, by_player_and_points);
    SeasonTable table = {.rows = mem_new((size_t)count, sizeof(SeasonRow)), .results = results};
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && results[end].player == results[first].player)
            end++;
        table.rows[table.row_count++] = sum_results(scoring, results + first, end - first);
    }
    rank_rows(table.rows, table.row_count);
    return table;
}

void season_table_free(SeasonTable *table) {
    free(table->rows);
    free(table->results);
    *table = (SeasonTable){0};
}
