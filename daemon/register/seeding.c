#include "register/seeding.h"

#include <stdlib.h>

#include "store/register/ratings.h"

static bool load_list(Store *store, Rule rule, RatingList *list, Error *error) {
    RatingOptions own = rating_options((int)rule), all = rating_options(ANY_RULE);
    if (!rating_list_load(store, &own, list, error))
        return false;
    if (list->count)
        return true;
    rating_list_free(list);
    return rating_list_load(store, &all, list, error);
}

static int compare_ids(const void *first, const void *second) {
    const ListedPlayer *a = first;
    const ListedPlayer *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static void tell(const RatingList *list, Rule rule, int unlisted, Sentences *notes) {
    if (list->count && list->rule == ANY_RULE)
        sentences_add(notes, "seeding-by-all-rules", ARG_TEXT("rule", rule_names[rule]));
    if (unlisted)
        sentences_add(notes, "seeding-unlisted", ARG_NUMBER("count", unlisted));
}

bool seed_list_load(Store *store, Rule rule, SeedList *list, Error *error) {
    *list = (SeedList){.rule = rule};
    RatingList *ratings = &list->ratings;
    list->is_loaded = load_list(store, rule, ratings, error);
    if (ratings->count)
        qsort(ratings->players, (size_t)ratings->count, sizeof *ratings->players, compare_ids);
    return list->is_loaded;
}

void seed_list_free(SeedList *list) {
    rating_list_free(&list->ratings);
    *list = (SeedList){0};
}

static const ListedPlayer *find(const RatingList *list, int player) {
    return list->count ? bsearch(&(ListedPlayer){.id = player}, list->players, (size_t)list->count,
                                 sizeof *list->players, compare_ids)
                       : NULL;
}

static bool store_ratings(Store *store, TournamentId id, const Numbers *players,
                          const RatingList *list, int *unlisted, Error *error) {
    for (int i = 0; i < players->count; i++) {
        const ListedPlayer *found = find(list, players->items[i]);
        *unlisted += !found;
        if (!store_set_list_rating(store, id, players->items[i], found ? found->rating : 0, error))
            return false;
    }
    return true;
}

bool seeding_look_up(Store *store, TournamentId id, Rule rule, const SeedList *ready, int *count,
                     Sentences *notes, Error *error) {
    Numbers players = {0};
    SeedList own = {0};
    bool is_ready = ready && ready->is_loaded && ready->rule == rule, has_played = false;
    const RatingList *list = is_ready ? &ready->ratings : &own.ratings;
    int unlisted = 0;
    bool done = store_players_to_look_up(store, id, &players, &has_played, error) &&
                (is_ready || !has_played || seed_list_load(store, rule, &own, error)) &&
                store_ratings(store, id, &players, list, &unlisted, error);
    if (done && notes && players.count)
        tell(list, rule, unlisted, notes);
    *count = players.count;
    seed_list_free(&own);
    numbers_free(&players);
    return done;
}
