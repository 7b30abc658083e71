/* What a people's event did to its players' ratings: the whole-history list of its rule as it stood
 * without the event, and with it. Later events change neither. Like the list, it is never computed
 * on the main loop, and the caller holds the snapshot. */
#pragma once

#include "store/tournaments.h"

/* Each is NaN if he had no rating. A newcomer's `before` is the one that he was entered with. */
typedef struct {
    double before, after;
    bool is_before_estimate, is_after_estimate;
} RatingChange;

typedef struct {
    TournamentId id;
    int entry_count;
    RatingChange *entries;
} EventChanges;

/* A zeroed one is empty. */
typedef struct {
    int count;
    EventChanges *events; /* by id */
} RatingChanges;

/* Of one event, or for 0 of all at once. In a long history those of all are close estimates. */
bool rating_changes_load(Store *store, TournamentId id, RatingChanges *changes, Error *error);
/* One for each entry; null unless the event is among people, dated, rated, and has a game. */
const RatingChange *rating_changes_of(const RatingChanges *changes, TournamentId id);
/* How many those are, for one who keeps them while the event changes. */
int rating_changes_count(const RatingChanges *changes, TournamentId id);
void rating_changes_free(RatingChanges *changes);
