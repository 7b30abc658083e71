/* What the links of a tournament's people are made from, read without loading the tournament. */
#pragma once

#include "store/tournaments.h"

/* It borrows its texts. */
typedef struct {
    TournamentId id;
    uint64_t seed;
    const char *tournament, *player;
    int entry;
    int generation; /* how often the link has been renewed */
} LinkOwner;

/* The owner lasts for the call. */
typedef void LinkOwnerVisitor(void *context, const LinkOwner *owner);
/* Each person in the order of entering, or only the one at `entry` unless that is NO_ENTRY. */
bool store_each_link_owner(Store *store, TournamentId id, int entry, LinkOwnerVisitor *visit,
                           void *context, Error *error);

typedef struct {
    bool is_known;   /* links have been made with the key of that mark */
    bool has_marks;  /* or with any; an older format kept no record */
    bool was_served; /* some tournament has been */
} KeyHistory;

bool store_load_key_history(Store *store, const char *mark, KeyHistory *history, Error *error);
bool store_add_key_mark(Store *store, const char *mark, Error *error);
