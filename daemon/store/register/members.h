/* The members of the register, one at a time: finding one, his lasting link, and putting right who
 * is who. Functions that write run inside the caller's transaction, and `entry` is an index. */
#pragma once

#include <jansson.h>

#include "store/links.h"

/* Owns its texts. A zeroed one is nobody. */
typedef struct {
    int64_t id;
    char *name;       /* as it is shown, such as "An (10A1)" */
    char *entry_name; /* the same, with his number if an entry needs that to be taken for him */
    char *club;
    char *details[DETAIL_KINDS]; /* those that last, and so no category */
    int rating;                  /* in his latest tournament */
    bool is_engine;
    TournamentId latest;
    LinkCode link;
} Member;

void member_free(Member *member);

bool store_load_member(Store *store, int64_t id, Member *member, Error *error);
/* By either of his names above. It refuses a name that is nobody's, or that several have. */
bool store_find_member(Store *store, const char *name, Member *member, Error *error);
/* These two leave it zeroed if there is none, as after a link was renewed. */
bool store_load_member_of_link(Store *store, LinkCode link, Member *member, Error *error);
bool store_load_member_of_entry(Store *store, TournamentId id, int entry, Member *member,
                                Error *error);
/* Sets *entry to NO_ENTRY if he is not in it. */
bool store_find_entry_of_member(Store *store, TournamentId id, int64_t member, int *entry,
                                Error *error);

typedef struct {
    TournamentId tournament;
    char *name;
    bool is_finished;
} MemberEntry;

typedef struct {
    int count;
    MemberEntry *items;
} MemberEntries;

/* Those in unfinished tournaments, and in the latest finished one that was played here. The oldest
 * first. It fills a zeroed list, which the caller frees either way. */
bool store_load_member_entries(Store *store, int64_t member, MemberEntries *entries, Error *error);
void member_entries_free(MemberEntries *entries);

typedef struct {
    TournamentId id; /* 0 if he has played none */
    int64_t opponent;
    bool is_finished;
} ChallengeMatch;

bool store_load_last_challenge(Store *store, int64_t member, ChallengeMatch *match, Error *error);
/* Some ladder's matches name the player's versions by their numbers. */
bool store_is_in_ladder(Store *store, int64_t player, bool *is_in, Error *error);
/* Adds to an array the names of the people in the register. */
bool store_list_people(Store *store, json_t *names, Error *error);
/* Adds the indexes of the entries whose players have another tournament. */
bool store_list_returning(Store *store, TournamentId id, Numbers *entries, Error *error);

/* It refuses a name that could be taken for a member's, in any letter case, unless the clubs tell
 * the two apart. He must be given an entry in the same transaction. */
bool store_add_newcomer(Store *store, const char *name, const char *club, Member *member,
                        Error *error);
bool store_give_entry(Store *store, TournamentId id, int entry, int64_t member, Error *error);
/* Gives all his entries, names and links to the other, and adds the ids of his tournaments. It
 * refuses if the two have played in the same one. */
bool store_merge_members(Store *store, const Member *member, const Member *into,
                         Numbers *tournaments, Error *error);
/* Gives the entry to a new player of its name and club. */
bool store_split_entry(Store *store, TournamentId id, int entry, const char *name, Error *error);
/* An id that came from that entry alone goes with it, from its former player to its new one. */
bool store_settle_split_id(Store *store, TournamentId id, int entry, int64_t former, Error *error);
/* Shuts out the links that came to him by merging, and says whether there were any. */
bool store_drop_merged_links(Store *store, int64_t member, bool *had_any, Error *error);
/* Shuts out all the lasting links that he has had. */
bool store_renew_member_link(Store *store, int64_t member, Error *error);
