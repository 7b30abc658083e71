/* The site's rating lists, one for each rule that has rated games. They are the slow part of
 * reading a site, so they are kept apart from its other contents and may outlive them. */
#pragma once

#include "register/rating_changes.h"
#include "register/ratings.h"

typedef struct {
    Rule rule;
    RatingList list;
    const ListedPlayer **by_id;
} RuleRatings;

/* Owns what it points to, and a zeroed one is empty. */
typedef struct {
    int count;
    RuleRatings *rules; /* the longest list first */
    RatingChanges changes;
} SiteRatings;

bool site_ratings_load(Store *store, SiteRatings *ratings, Error *error);
void site_ratings_free(SiteRatings *ratings);
/* As rating_changes_of(); and null if its entries have changed in number since. */
const RatingChange *site_ratings_changes(const SiteRatings *ratings, const StoredTournament *event);
/* Null if he is not in the list. */
const ListedPlayer *rule_ratings_find(const RuleRatings *ratings, int64_t player);
