#include "register/rating_changes.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "register/ratings.h"

/* Solving the history once for each event would take the square of its length. So a long one is
 * solved only as often as fits a budget of matches, about two seconds' worth. In between each event
 * is rated alone, from its players' latest ratings and their variances. */
enum { SHORT_HISTORY = 5000, BUDGET = 1600000, LEAST_SOLVES = 4 };

/* The ratings on the way through a history. */
typedef struct {
    History history;
    DayRating *latest; /* by player; with a variance of 0 until he has played */
    int rated;         /* the encounters that they follow from */
    int solved;        /* the same, when they were last exact */
} RatingsSoFar;

static void solve_up_to(RatingsSoFar *so_far, int end) {
    History past = so_far->history;
    past.encounter_count = end;
    if (so_far->solved != end)
        whole_history_update(&past, so_far->latest);
    so_far->rated = so_far->solved = end;
}

static void estimate_up_to(RatingsSoFar *so_far, int end) {
    History event = so_far->history;
    event.encounters += so_far->rated;
    event.days += so_far->rated;
    event.encounter_count = end - so_far->rated;
    event.starts = so_far->latest;
    whole_history_update(&event, so_far->latest);
    so_far->rated = end;
}

static double rating_of(const RatingsSoFar *so_far, int player, double otherwise) {
    return so_far->latest[player].variance > 0 ? so_far->latest[player].elo : otherwise;
}

static bool is_estimate(const RatingsSoFar *so_far, int player) {
    return so_far->solved != so_far->rated && so_far->latest[player].variance > 0;
}

/* Solving whenever it has grown by 1/n costs as much as solving all of it n times. Its length is
 * rounded up to a power of two, lest each new event shift the figures of all the earlier ones. */
static bool is_due(const RatingsSoFar *so_far, int end) {
    int solves =
        LEAST_SOLVES + (int)((double)BUDGET / exp2(ceil(log2(so_far->history.encounter_count))));
    return end <= SHORT_HISTORY || end - so_far->solved > end / solves;
}

static RatingChange *rate_event(RatingsSoFar *so_far, const RatedEvent *event, bool is_exact) {
    const int *players = event->players.items, *entered = event->ratings.items;
    RatingChange *entries = mem_new((size_t)event->players.count, sizeof *entries);
    for (int i = 0; i < event->players.count; i++) {
        entries[i].before = rating_of(so_far, players[i], entered[i] ? (double)entered[i] : NAN);
        entries[i].is_before_estimate = is_estimate(so_far, players[i]);
    }
    int end = so_far->rated + event->end - event->first;
    if (is_exact || is_due(so_far, end))
        solve_up_to(so_far, end);
    else
        estimate_up_to(so_far, end);
    for (int i = 0; i < event->players.count; i++) {
        entries[i].after = rating_of(so_far, players[i], NAN);
        entries[i].is_after_estimate = is_estimate(so_far, players[i]);
    }
    return entries;
}

static void keep_event(RatingChanges *changes, const RatedEvent *event, RatingChange *entries) {
    if (event->has_engines) {
        free(entries);
        return;
    }
    changes->events = mem_append(changes->events, changes->count, sizeof *changes->events);
    changes->events[changes->count++] = (EventChanges){event->id, event->players.count, entries};
}

/* The event that was asked for is exact, and so is the latest, which the list must agree with. */
static void rate_events(const RatedGames *games, Rule rule, TournamentId id,
                        RatingChanges *changes) {
    DayRating *starts = NULL;
    RatingsSoFar so_far = {.history =
                               rating_history_of(games, ELO_MEAN, rating_drift_of(rule), &starts)};
    so_far.latest = mem_copy(starts, (size_t)games->player_count * sizeof *starts);
    int undated = games->encounter_count - so_far.history.encounter_count;
    for (int i = 0; i < games->event_count; i++) {
        const RatedEvent *event = &games->events[i];
        if (event->day == UNDATED || event->first == event->end || (id && event->id != id))
            continue;
        bool is_exact = id || event->end == games->encounter_count;
        if (is_exact)
            solve_up_to(&so_far, event->first - undated);
        keep_event(changes, event, rate_event(&so_far, event, is_exact));
    }
    free(so_far.latest);
    free(starts);
}

static bool has_people(const RatedGames *games) {
    for (int i = 0; i < games->event_count; i++)
        if (!games->events[i].has_engines)
            return true;
    return false;
}

static bool load_rule(Store *store, Rule rule, TournamentId id, RatingChanges *changes,
                      Error *error) {
    RatedGames games;
    bool done = store_load_rated_games(store, (int)rule, &games, error);
    if (done && has_people(&games))
        rate_events(&games, rule, id, changes);
    rated_games_free(&games);
    return done;
}

static int compare_ids(const void *first, const void *second) {
    const EventChanges *a = first;
    const EventChanges *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

bool rating_changes_load(Store *store, TournamentId id, RatingChanges *changes, Error *error) {
    *changes = (RatingChanges){0};
    StoredTournament only = {0};
    bool done = !id || store_load_rules(store, id, &only, error);
    for (int rule = 0; done && rule_names[rule]; rule++)
        if (!id || rule == (int)only.game.rule)
            done = load_rule(store, (Rule)rule, id, changes, error);
    if (changes->count)
        qsort(changes->events, (size_t)changes->count, sizeof *changes->events, compare_ids);
    stored_tournament_free(&only);
    return done;
}

static const EventChanges *find_event(const RatingChanges *changes, TournamentId id) {
    return changes->count ? bsearch(&(EventChanges){.id = id}, changes->events,
                                    (size_t)changes->count, sizeof *changes->events, compare_ids)
                          : NULL;
}

const RatingChange *rating_changes_of(const RatingChanges *changes, TournamentId id) {
    const EventChanges *event = find_event(changes, id);
    return event ? event->entries : NULL;
}

int rating_changes_count(const RatingChanges *changes, TournamentId id) {
    const EventChanges *event = find_event(changes, id);
    return event ? event->entry_count : 0;
}

void rating_changes_free(RatingChanges *changes) {
    for (int i = 0; i < changes->count; i++)
        free(changes->events[i].entries);
    free(changes->events);
    *changes = (RatingChanges){0};
}
