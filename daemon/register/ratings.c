#include "register/ratings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/rating/encounter.h"
#include "arbiter/support/memory.h"
#include "base/text.h"
#include "store/register/players.h"

const char *const rating_method_names[] = {"whole-history", "bayeselo", NULL};

enum { MAX_NAMES_LISTED = 5 };

RatingOptions rating_options(int rule) {
    return (RatingOptions){
        .rule = rule, .method = METHOD_BY_PLAYERS, .day = UNDATED, .drift = NAN, .base = ELO_MEAN};
}

/* Those of the Renju International Federation's lists. */
double rating_drift_of(Rule rule) {
    return rule == RULE_RENJU ? 19.3 : 10.7;
}

static int count_undated(const RatedGames *games) {
    int count = 0;
    while (count < games->event_count && games->events[count].day == UNDATED)
        count++;
    return count;
}

/* A view of some of the events, which owns nothing. */
static RatedGames events_between(const RatedGames *games, int first, int end) {
    RatedGames part = *games;
    if (first)
        part.events += first;
    part.event_count = end - first;
    return part;
}

static History encounters_of(const RatedGames *games) {
    History history = {.player_count = games->player_count};
    if (games->event_count && games->encounter_count) {
        int first = games->events->first;
        history.encounter_count = games->events[games->event_count - 1].end - first;
        history.encounters = games->encounters + first;
        history.days = games->days + first;
    }
    return history;
}

static void start_newcomers(const RatedGames *games, const RatedEvent *event, double base,
                            DayRating *starts) {
    /* Only those with a game here start here; NaN marks them until their entries are read. */
    for (int i = event->first; i < event->end; i++)
        for (int side = 0; side < SIDES; side++) {
            DayRating *start = &starts[games->encounters[i].players[side]];
            if (start->day == UNDATED)
                *start = (DayRating){.day = event->day, .elo = NAN};
        }
    for (int entry = 0; entry < event->players.count; entry++) {
        DayRating *start = &starts[event->players.items[entry]];
        if (isnan(start->elo))
            start->elo = event->ratings.items[entry] ? event->ratings.items[entry] : base;
    }
}

History rating_history_of(const RatedGames *games, double base, double drift, DayRating **starts) {
    RatedGames dated = events_between(games, count_undated(games), games->event_count);
    *starts = mem_new((size_t)games->player_count, sizeof **starts);
    for (int player = 0; player < games->player_count; player++)
        (*starts)[player] = (DayRating){.day = UNDATED, .elo = base};
    for (int i = 0; i < dated.event_count; i++)
        start_newcomers(games, &dated.events[i], base, *starts);
    History history = encounters_of(&dated);
    history.starts = *starts;
    history.drift = drift;
    return history;
}

/* Choosing the games */

static RatingMethod method_for(const RatedGames *games) {
    for (int i = 0; i < games->event_count; i++)
        if (games->events[i].has_people && games->events[i].end > games->events[i].first)
            return METHOD_WHOLE_HISTORY;
    return games->encounter_count ? METHOD_BAYESELO : METHOD_WHOLE_HISTORY;
}

static void note_undated(const RatedGames *games, int count, Sentences *notes) {
    Buffer names = {0};
    for (int i = 0; i < count && i < MAX_NAMES_LISTED; i++)
        buffer_format(&names, "%s%s", i ? ", " : "", games->events[i].name);
    buffer_add(&names, count > MAX_NAMES_LISTED ? ", …" : "");
    sentences_add(notes, "ratings-undated", ARG_NUMBER("count", count),
                  ARG_TEXT("names", names.data));
    buffer_free(&names);
}

static RatedGames choose_events(const RatedGames *games, int day, RatingList *list) {
    bool needs_dates = list->method == METHOD_WHOLE_HISTORY || day != UNDATED;
    int first = needs_dates ? count_undated(games) : 0, end = games->event_count;
    while (day != UNDATED && end > first && games->events[end - 1].day > day)
        end--;
    if (first)
        note_undated(games, first, &list->notes);
    list->day = day == UNDATED && end > first ? games->events[end - 1].day : day;
    return events_between(games, first, end);
}

/* Returns the rule with the most matches. */
static Rule survey_events(const RatedGames *games, Sentences *notes) {
    int matches[RULE_FOLK + 1] = {0}, commonest = 0, rules = 0;
    int64_t nameless = 0;
    for (int i = 0; i < games->event_count; i++) {
        matches[games->events[i].rule] += games->events[i].end - games->events[i].first;
        nameless += games->events[i].nameless_games;
    }
    Buffer names = {0};
    for (int rule = 0; rule < COUNT_OF(matches); rule++) {
        if (matches[rule])
            buffer_format(&names, "%s%s", rules++ ? ", " : "", rule_names[rule]);
        if (matches[rule] > matches[commonest])
            commonest = rule;
    }
    if (rules > 1)
        sentences_add(notes, "ratings-rules-mixed", ARG_TEXT("rules", names.data));
    if (nameless)
        sentences_add(notes, "ratings-nameless", ARG_NUMBER("count", nameless));
    buffer_free(&names);
    return (Rule)commonest;
}

/* Rating. Until the list is put in order, a player's place in it is his id. */

static void count_games(const History *history, RatingList *list) {
    list->count = history->player_count;
    list->players = mem_new((size_t)list->count, sizeof *list->players);
    for (int i = 0; i < history->encounter_count; i++)
        for (int side = 0; side < SIDES; side++) {
            ListedPlayer *player = &list->players[history->encounters[i].players[side]];
            player->games += (int64_t)encounter_games(&history->encounters[i]);
            player->last_day = history->days[i];
        }
    int *pools = pools_find(list->count, history->encounters, history->encounter_count);
    for (int id = 0; id < list->count; id++) {
        list->players[id].id = id;
        list->players[id].pool = pools[id];
    }
    free(pools);
}

static void rate_whole_history(const RatedGames *games, RatingList *list) {
    DayRating *starts = NULL;
    History history = rating_history_of(games, list->base, list->drift, &starts);
    list->history = whole_history_compute(&history);
    for (int id = 0; id < list->count; id++) {
        ListedPlayer *player = &list->players[id];
        player->days = list->history.days + list->history.first[id];
        player->day_count = list->history.first[id + 1] - list->history.first[id];
        if (!player->day_count)
            continue;
        DayRating last = player->days[player->day_count - 1];
        player->rating = last.elo;
        player->margin = whole_history_margin(last, list->day, list->drift);
    }
    free(starts);
}

/* Of those who play alone, since the kind of margin goes by the size of the field. */
static void rate_bayeselo(const History *history, RatingList *list) {
    int count = history->encounter_count;
    if (!count)
        return;
    Encounter *encounters = mem_copy(history->encounters, (size_t)count * sizeof *encounters);
    Numbers ids = pools_renumber(list->count, encounters, count);
    Rating *ratings = elo_compute(ids.count, encounters, count);
    for (int i = 0; i < ids.count; i++) {
        list->players[ids.items[i]].rating = ratings[i].elo - (double)ELO_MEAN + list->base;
        list->players[ids.items[i]].margin = ratings[i].elo_margin;
    }
    free(ratings);
    numbers_free(&ids);
    free(encounters);
}

static void add_name(void *context, int64_t id, const char *name, const char *club) {
    RatingList *list = context;
    if (id < list->count && list->players[id].games) {
        list->players[id].name = mem_text(name);
        list->players[id].club = mem_text(club);
    }
}

/* Anchors */

static ListedPlayer *find_anchor(RatingList *list, const Anchor *anchor, Error *error) {
    char *name = text_compose(anchor->name);
    ListedPlayer *found = NULL;
    for (int id = 0; name && id < list->count && !found; id++)
        if (list->players[id].name && strcmp(list->players[id].name, name) == 0)
            found = &list->players[id];
    free(name);
    if (!found)
        error_set(error, ERROR_INPUT, "ratings-no-anchor", ARG_TEXT("player", anchor->name));
    return found;
}

static void shift_player(ListedPlayer *player, double shift) {
    player->rating += shift;
    for (int i = 0; i < player->day_count; i++)
        player->days[i].elo += shift;
}

/* A pool moves as one, so the differences within it stay as the games give them. */
static bool apply_anchors(const RatingOptions *options, RatingList *list, Error *error) {
    struct {
        int anchors;
        double shifts;
    } *pools = mem_new((size_t)list->count, sizeof *pools);
    bool done = true, is_shared = false, lacks_anchor = false;
    for (int i = 0; done && i < options->anchor_count; i++) {
        const ListedPlayer *player = find_anchor(list, &options->anchors[i], error);
        if ((done = player != NULL)) {
            is_shared |= pools[player->pool].anchors++ > 0;
            pools[player->pool].shifts += options->anchors[i].elo - player->rating;
        }
    }
    for (ListedPlayer *player = list->players; player < list->players + list->count; player++)
        if (pools[player->pool].anchors)
            shift_player(player, pools[player->pool].shifts / pools[player->pool].anchors);
        else
            lacks_anchor |= player->games > 0;
    if (is_shared)
        sentences_add(&list->notes, "ratings-anchors-share");
    if (lacks_anchor && options->anchor_count)
        sentences_add(&list->notes, "ratings-pool-without-anchor");
    free(pools);
    return done;
}

/* The order */

static void keep_players(RatingList *list, int least_games) {
    int kept = 0, too_few = 0;
    for (ListedPlayer *player = list->players; player < list->players + list->count; player++) {
        if (player->name && player->games >= least_games) {
            list->players[kept++] = *player;
            continue;
        }
        too_few += player->games > 0;
        free(player->name);
        free(player->club);
    }
    list->count = kept;
    if (too_few)
        sentences_add(&list->notes, "ratings-too-few-games", ARG_NUMBER("count", too_few),
                      ARG_NUMBER("games", least_games));
}

/* Ratings that are equal but for the solver's last digits share a rank. */
static double hundredths(const ListedPlayer *player) {
    return round(player->rating * 100);
}

static int best_first(const void *first, const void *second) {
    double a = hundredths(first), b = hundredths(second);
    return a != b
               ? (a < b) - (a > b)
               : strcmp(((const ListedPlayer *)first)->name, ((const ListedPlayer *)second)->name);
}

static void rank_players(RatingList *list) {
    ListedPlayer *players = list->players;
    qsort(players, (size_t)list->count, sizeof *players, best_first);
    for (int i = 0; i < list->count; i++) {
        bool is_level = i > 0 && hundredths(&players[i]) == hundredths(&players[i - 1]);
        players[i].rank = is_level ? players[i - 1].rank : i + 1;
    }
}

typedef struct {
    int root, size, best;
} Pool;

static int largest_first(const void *first, const void *second) {
    const Pool *a = first;
    const Pool *b = second;
    return a->size != b->size ? b->size - a->size : a->best - b->best;
}

static void number_pools(RatingList *list, int id_count) {
    Pool *pools = mem_new((size_t)id_count, sizeof *pools);
    int *numbers = mem_new((size_t)id_count, sizeof *numbers);
    for (int i = list->count - 1; i >= 0; i--) {
        int root = list->players[i].pool;
        pools[root] = (Pool){root, pools[root].size + 1, i};
    }
    qsort(pools, (size_t)id_count, sizeof *pools, largest_first);
    for (int i = 0; i < id_count && pools[i].size; i++)
        numbers[pools[i].root] = ++list->pool_count;
    for (int i = 0; i < list->count; i++)
        list->players[i].pool = numbers[list->players[i].pool];
    if (list->pool_count > 1)
        sentences_add(&list->notes, "ratings-pools", ARG_NUMBER("pools", list->pool_count));
    free(numbers);
    free(pools);
}

static void rate(const RatedGames *all, const RatingOptions *options, RatingList *list) {
    list->method = options->method == METHOD_BY_PLAYERS ? method_for(all) : options->method;
    RatedGames games = choose_events(all, options->day, list);
    Rule commonest = survey_events(&games, &list->notes);
    list->drift = isnan(options->drift) ? rating_drift_of(commonest) : options->drift;
    History history = encounters_of(&games);
    count_games(&history, list);
    if (list->method == METHOD_WHOLE_HISTORY)
        rate_whole_history(&games, list);
    else
        rate_bayeselo(&history, list);
    if (list->method == METHOD_BAYESELO && !isnan(options->drift))
        sentences_add(&list->notes, "ratings-drift-unused");
}

bool rating_list_load(Store *store, const RatingOptions *options, RatingList *list, Error *error) {
    *list = (RatingList){.rule = options->rule, .base = options->base};
    RatedGames games;
    bool done = store_load_rated_games(store, options->rule, &games, error);
    if (done)
        rate(&games, options, list);
    rated_games_free(&games);
    if (!done || !store_each_player(store, add_name, list, error) ||
        !apply_anchors(options, list, error))
        return false;
    int id_count = list->count;
    keep_players(list, options->least_games);
    rank_players(list);
    number_pools(list, id_count);
    return true;
}

void rating_list_free(RatingList *list) {
    for (int i = 0; i < list->count; i++) {
        free(list->players[i].name);
        free(list->players[i].club);
    }
    free(list->players);
    sentences_free(&list->notes);
    whole_history_free(&list->history);
    *list = (RatingList){0};
}
