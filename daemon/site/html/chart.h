/* A rating over time, with its margin as a band. */
#pragma once

#include "site/html/page.h"

typedef struct {
    int day; /* counted from 1970-01-01 */
    double rating, margin;
} DatedRating;

/* There is at least one, and they come in the order of their days. */
void site_add_chart(const SitePage *page, const DatedRating *ratings, int count);
