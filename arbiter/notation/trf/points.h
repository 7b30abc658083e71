/* What a TRF's results are worth. Three dialects say so, and some files leave it to be seen from
 * the players' totals. */
#pragma once

#include "arbiter/notation/trf/cell.h"

typedef enum {
    TRF_WIN,
    TRF_DRAW,
    TRF_LOSS,
    TRF_ALLOCATED_BYE,
    TRF_FULL_BYE,
    TRF_HALF_BYE,
    TRF_ABSENCE,
    TRF_POINT_KINDS
} TrfPointKind;

/* A zeroed one is the usual 1, 1/2 and 0. */
typedef struct {
    bool is_stated[TRF_POINT_KINDS];
    double values[TRF_POINT_KINDS];
} TrfPoints;

/* Whether it is a 162 or an XXS line, or one such as BBW. */
bool trf_points_is_line(const char *line);
bool trf_points_read_line(TrfPoints *points, const char *line, Error *error);
double trf_points_for(const TrfPoints *points, TrfPointKind kind);
MatchPoints trf_points_of_match(const TrfPoints *points);
/* What the standings will give for it. */
double trf_points_of_cell(const TrfPoints *points, TrfCell cell);
