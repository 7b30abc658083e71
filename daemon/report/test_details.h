/* How a test came to its figures: the LLR over time, and the results by opening of the book. */
#pragma once

#include <jansson.h>

#include "arbiter/rating/series.h"
#include "report/contents.h"
#include "report/printout.h"

enum { MOST_LLR_POINTS = 200 };

typedef struct {
    char *stones;   /* as they were first played, such as "h8 i9 j10" */
    int order;      /* in which the openings were first played */
    Score score;    /* from the first player's side */
    int black_wins; /* of either player */
} OpeningResult;

/* Owns its openings. A zeroed one is empty. */
struct TestDetails {
    int point_count;
    LlrPoint points[MOST_LLR_POINTS];
    int opening_count;
    OpeningResult *openings; /* the first player's worst first */
};

bool test_details_load(Store *store, const StoredTournament *tournament, TestDetails *details,
                       Error *error);
void test_details_free(TestDetails *details);

/* These add nothing to the report of what is no test. A table that is not whole has ten rows. */
void test_details_add_llr(const Report *report, bool is_whole, Printout *printout);
void test_details_add_openings(const Report *report, bool is_whole, Printout *printout);
/* To the report's `sprt`. */
void test_details_add_json(const TestDetails *details, json_t *sprt);
