/* The standings of each category and each sex, and those of the clubs. They follow from the whole
 * standings. Names that differ only in letter case are one. */
#pragma once

#include <jansson.h>

#include "report/contents.h"
#include "report/printout.h"

/* An entry's place in the standings of its category, its sex or its club; rank 0 without one. */
typedef struct {
    int category_rank, sex_rank, club_rank;
    double club_points;
} CategoryPlace;

/* By entry, to free(). */
CategoryPlace *categories_places(const Report *report);
/* Sets "categories" and "clubs", where the tournament has any. */
void categories_add_json(const Report *report, json_t *value);
/* Adds a table for each category and each sex, and one of the clubs. */
void categories_add_tables(const Report *report, Printout *printout);
