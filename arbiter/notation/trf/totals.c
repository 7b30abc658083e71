#include "arbiter/notation/trf/totals.h"

#include <math.h>

#include "arbiter/support/memory.h"

static const double ROUNDING = 0.051; /* a total has one decimal */

static double sum_of(const TrfPlayer *player, const TrfPoints *points, int rounds) {
    double sum = 0;
    for (int i = 0; i < player->cell_count && i < rounds; i++)
        sum += trf_points_of_cell(points, player->cells[i]);
    return sum;
}

/* Some programs count a bye that is announced for the next round, and some do not. */
static bool adds_up(const TrfPlayer *player, const TrfPoints *points, int rounds) {
    return !player->has_total || fabs(player->total - sum_of(player, points, rounds)) < ROUNDING ||
           fabs(player->total - sum_of(player, points, player->cell_count)) < ROUNDING;
}

/* The first player whose total is wrong, or null. */
static const TrfPlayer *find_wrong(const TrfSheet *sheet, const TrfPoints *points, int rounds) {
    for (int number = 1; number <= TRF_MAX_NUMBER; number++)
        if (!adds_up(&sheet->players[number], points, rounds))
            return &sheet->players[number];
    return NULL;
}

static bool infer_points(TrfSheet *sheet, int rounds) {
    /* A win, a draw, a loss and the allocated bye. */
    static const double common[][4] = {{1, 0.5, 0, 0.5}, {1, 0.5, 0, 0}, {2, 1, 0, 2}, {2, 1, 0, 1},
                                       {3, 1, 0, 3},     {3, 1, 0, 1},   {3, 2, 1, 3}};
    for (int kind = 0; kind < TRF_POINT_KINDS; kind++)
        if (sheet->points.is_stated[kind])
            return false;
    for (int i = 0; i < COUNT_OF(common); i++) {
        TrfPoints points = {.is_stated = {true, true, true, true}};
        memcpy(points.values, common[i], sizeof common[i]);
        if (!find_wrong(sheet, &points, rounds)) {
            sheet->points = points;
            return true;
        }
    }
    return false;
}

void trf_totals_check(TrfSheet *sheet, int rounds, Sentence *remark) {
    const TrfPlayer *wrong = find_wrong(sheet, &sheet->points, rounds);
    if (!wrong)
        return;
    bool is_inferred = infer_points(sheet, rounds);
    MatchPoints played = trf_points_of_match(&sheet->points);
    Sentence system;
    sentence_set(&system, "trf-point-system", ARG_NUMBER("win", played.win),
                 ARG_NUMBER("draw", played.draw), ARG_NUMBER("loss", played.loss),
                 ARG_NUMBER("bye", trf_points_for(&sheet->points, TRF_ALLOCATED_BYE)));
    if (is_inferred)
        sentence_set(remark, "trf-points-inferred", ARG_SENTENCE("system", &system));
    else
        sentence_set(remark, "trf-total-differs", ARG_TEXT("player", wrong->name),
                     ARG_NUMBER("total", wrong->total),
                     ARG_NUMBER("sum", sum_of(wrong, &sheet->points, rounds)),
                     ARG_SENTENCE("system", &system));
    sentence_set(remark, "at-line", ARG_TEXT("path", sheet->path), ARG_NUMBER("line", wrong->line),
                 ARG_SENTENCE("cause", remark));
}
