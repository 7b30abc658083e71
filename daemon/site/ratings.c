#include "site/ratings.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

static int by_id(const void *first, const void *second) {
    int64_t a = (*(const ListedPlayer *const *)first)->id;
    int64_t b = (*(const ListedPlayer *const *)second)->id;
    return (a > b) - (a < b);
}

static int longest_first(const void *first, const void *second) {
    const RuleRatings *a = first;
    const RuleRatings *b = second;
    return a->list.count != b->list.count ? b->list.count - a->list.count
                                          : (int)a->rule - (int)b->rule;
}

static void add_list(SiteRatings *ratings, Rule rule, RatingList list) {
    const ListedPlayer **players = mem_new((size_t)list.count, sizeof(ListedPlayer *));
    for (int i = 0; i < list.count; i++)
        players[i] = &list.players[i];
    qsort(players, (size_t)list.count, sizeof(ListedPlayer *), by_id);
    ratings->rules = mem_append(ratings->rules, ratings->count, sizeof *ratings->rules);
    ratings->rules[ratings->count++] = (RuleRatings){rule, list, players};
    qsort(ratings->rules, (size_t)ratings->count, sizeof *ratings->rules, longest_first);
}

bool site_ratings_load(Store *store, SiteRatings *ratings, Error *error) {
    *ratings = (SiteRatings){0};
    bool done = true;
    for (Rule rule = 0; done && rule_names[rule]; rule++) {
        RatingOptions options = rating_options((int)rule);
        RatingList list = {0};
        done = rating_list_load(store, &options, &list, error);
        if (done && list.count)
            add_list(ratings, rule, list);
        else
            rating_list_free(&list);
    }
    if (done && rating_changes_load(store, 0, &ratings->changes, error))
        return true;
    site_ratings_free(ratings);
    return false;
}

void site_ratings_free(SiteRatings *ratings) {
    for (int i = 0; i < ratings->count; i++) {
        rating_list_free(&ratings->rules[i].list);
        free(ratings->rules[i].by_id);
    }
    free(ratings->rules);
    rating_changes_free(&ratings->changes);
    *ratings = (SiteRatings){0};
}

const RatingChange *site_ratings_changes(const SiteRatings *ratings,
                                         const StoredTournament *event) {
    return rating_changes_count(&ratings->changes, event->id) == event->facts.entry_count
               ? rating_changes_of(&ratings->changes, event->id)
               : NULL;
}

const ListedPlayer *rule_ratings_find(const RuleRatings *ratings, int64_t player) {
    const ListedPlayer *wanted = &(ListedPlayer){.id = player};
    const ListedPlayer **found = bsearch(&wanted, ratings->by_id, (size_t)ratings->list.count,
                                         sizeof(ListedPlayer *), by_id);
    return found ? *found : NULL;
}
