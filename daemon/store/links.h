/* What the links of a tournament's people are made from, read without loading the tournament. */
#pragma once

#include "store/tournaments.h"

/* What a member's lasting link or a tournament's sign-up code is made from. */
typedef struct {
    int64_t id; /* the player's or the tournament's; 0 for none */
    int salt;   /* not negative. Renewing changes it */
} LinkCode;

/* As they were when the link was made, but for `shown_name`. It borrows its texts. */
typedef struct {
    TournamentId id;
    uint64_t seed;
    const char *tournament, *player;
    int entry;
    int generation; /* how often the link has been renewed */
    const char *shown_name;
    LinkCode member; /* as it is now; only store_each_link_owner() fills it and the rest */
    bool is_new;     /* it is his first tournament */
    bool is_author;
} LinkOwner;

/* The owner lasts for the call. */
typedef void LinkOwnerVisitor(void *context, const LinkOwner *owner);
/* Each person in the order of entering, or only those whose link has that `entry`, unless it
 * is NO_ENTRY. */
bool store_each_link_owner(Store *store, TournamentId id, int entry, LinkOwnerVisitor *visit,
                           void *context, Error *error);

bool store_load_sign_up_code(Store *store, TournamentId id, LinkCode *code, Error *error);
bool store_renew_sign_up_code(Store *store, TournamentId id, Error *error);

typedef struct {
    bool is_known;   /* links have been made with the key of that mark */
    bool has_marks;  /* or with any; an older format kept no record */
    bool was_served; /* some tournament has been */
} KeyHistory;

bool store_load_key_history(Store *store, const char *mark, KeyHistory *history, Error *error);
bool store_add_key_mark(Store *store, const char *mark, Error *error);

/* Call it before the name or the seed changes, so that the links go on working. */
bool store_keep_links(Store *store, TournamentId id, Error *error);
