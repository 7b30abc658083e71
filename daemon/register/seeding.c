#include "register/seeding.h"

#include <stdlib.h>

#include "register/ratings.h"
#include "store/list_ratings.h"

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

bool seeding_look_up(Store *store, TournamentId id, Rule rule, int *count, Sentences *notes,
                     Error *error) {
    Numbers players = {0};
    RatingList list = {0};
    bool done = store_players_to_look_up(store, id, &players, error) &&
                (!players.count || load_list(store, rule, &list, error));
    if (list.count)
        qsort(list.players, (size_t)list.count, sizeof *list.players, compare_ids);
    int unlisted = 0;
    for (int i = 0; done && i < players.count; i++) {
        const ListedPlayer *found = bsearch(&(ListedPlayer){.id = players.items[i]}, list.players,
                                            (size_t)list.count, sizeof *found, compare_ids);
        unlisted += !found;
        done = store_set_list_rating(store, id, players.items[i], found ? found->rating : 0, error);
    }
    if (done && notes)
        tell(&list, rule, unlisted, notes);
    *count = players.count;
    rating_list_free(&list);
    numbers_free(&players);
    return done;
}
