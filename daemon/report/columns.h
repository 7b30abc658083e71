/* The columns of the standings, described once for every format. */
#pragma once

#include <jansson.h>

#include "report/formats/grid.h"
#include "report/phrases.h"

/* In the order of the columns. The tie-breaks that have no other column stand at COLUMN_TIEBREAK.
 */
typedef enum {
    COLUMN_RANK,
    COLUMN_NAME,
    COLUMN_VERSION,
    COLUMN_STATUS,
    COLUMN_CLUB,
    COLUMN_COUNTRY,
    COLUMN_CATEGORY,
    COLUMN_RATING,
    COLUMN_POINTS,
    COLUMN_TIEBREAK,
    COLUMN_GAME_POINTS,
    COLUMN_WINS,
    COLUMN_DRAWS,
    COLUMN_LOSSES,
    COLUMN_STAKE,
    COLUMN_ELO,
    COLUMN_ELO_MARGIN,
    COLUMN_FORFEITS,
    COLUMN_RATING_BEFORE,
    COLUMN_RATING_AFTER,
    COLUMN_GROUP, /* these three only where the tournament has such */
    COLUMN_GROUP_RANK,
    COLUMN_FINALS,
    COLUMN_KINDS,
} ColumnKind;

typedef struct {
    const char *key;     /* for programs */
    const char *heading; /* a code; null where the criterion's serves */
    bool is_text;
    Criterion criterion; /* that it shows; CRITERIA for none */
    ColumnKind kind;
} Column;

typedef struct {
    int count;
    Column items[(int)COLUMN_KINDS + CRITERIA];
} Columns;

/* Where there is no value, `text` is null and `number` is NaN. */
typedef struct {
    const char *text;
    double number;
} Cell;

/* For programs, which want the same columns whatever is in them. Only a country and a category
 * are left out where nobody has one. */
Columns standing_columns_all(const Report *report);
/* For people: without those that say nothing in this tournament. */
Columns standing_columns_shown(const Report *report);
/* For a part of the standings: who they are, and what ranks them. */
Columns standing_columns_brief(const Report *report);

Phrase column_heading(const Column *column, const Report *report);
Cell column_cell(const Column *column, const Report *report, const Standing *row);
/* Adds the cell as people read it. It is not escaped. */
void column_describe(const Column *column, const Report *report, const Standing *row, Buffer *out);

Grid table_of_rows(const Report *report, const Columns *columns, const Standing *rows, int count);

/* Each is a new reference. */
json_t *report_tiebreaks_value(const Report *report, const Standing *standing);
json_t *report_ranking_value(const Report *report);
json_t *report_standing_value(const Report *report, const Columns *columns,
                              const Standing *standing);
