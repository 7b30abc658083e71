/* What the site says, from one snapshot of the database, which stays open while it is used. An
 * event's results are read when a page first needs them, and then kept. */
#pragma once

#include "report/contents.h"
#include "site/ratings.h"
#include "store/register/directory.h"

typedef struct SiteEvent {
    const DirectoryEvent *about;
    struct SiteEvent *finals, *qualifier; /* or null */

    /* The rest is there after site_load_event(). */
    StoredTournament tournament;
    Report report;    /* in no language */
    int64_t *players; /* by entry; 0 for one who is in no register */
    int *places;      /* by entry: its row in the standings */
    bool *replayable; /* by match */
} SiteEvent;

/* Borrows its store and its ratings, and owns the rest. */
typedef struct {
    Store *store;
    const SiteRatings *ratings;
    Directory directory;
    SiteEvent *events; /* as in the directory */
    int listed_count;
    SiteEvent **listed; /* the latest first, without finals and challenges */
    Numbers years;      /* of those, the latest first; 0 stands for no date */
    int season_count;
    char **seasons; /* the latest first */
} Site;

bool site_load(Store *store, const SiteRatings *ratings, Site *site, Error *error);
void site_free(Site *site);

/* With its finals, if it has any. */
bool site_load_event(const Site *site, SiteEvent *event, Error *error);
/* Null if there is none. */
SiteEvent *site_find_event(const Site *site, TournamentId id);
const DirectoryPlayer *site_find_player(const Site *site, int64_t id);
int site_event_year(const SiteEvent *event);
/* For sorting: the later first, and those without a date last. */
int site_compare_events(const SiteEvent *a, const SiteEvent *b);
