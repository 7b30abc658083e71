/* The facts of one tournament from which pairings and standings follow. It owns its entries, what
 * they point to, and its matches; a zeroed Tournament is empty. */
#pragma once

#include "arbiter/support/numbers.h"
#include "arbiter/tournament/details.h"
#include "arbiter/tournament/rules.h"

typedef enum {
    ENTRY_ACTIVE,
    ENTRY_WITHDRAWN,    /* plays no more, and its results stand */
    ENTRY_EXCLUDED,     /* an engine that cannot start; the same, until it can */
    ENTRY_DISQUALIFIED, /* plays no more, and its games are void */
} EntryStatus;
extern const char *const entry_status_names[];
extern const char *const entry_status_codes[]; /* of the words for them in a sentence */

typedef struct {
    char *name;
    char *club; /* or null */
    int rating; /* 0 for none */
    char *details[DETAIL_KINDS];
    int list_rating; /* from the rating list, for SEEDING_LIST; 0 for none */
    bool is_engine;
    int version; /* the number of the active one, in a ladder or of an author; else 0 */
    EntryStatus status;
    int first_round, last_round; /* in which it may be paired; 0 sets no bound */
    Numbers bye_rounds;          /* that it has asked to sit out */
    Numbers avoids;              /* entries that it must not meet; either side's word is enough */
    Numbers lineup_boards;       /* by round: his board in a line-up that was handed in, or 0 */
    bool is_checked_in;
    int group;                    /* that it is to be drawn into, from 1; 0 for any */
    int qualified_as, from_group; /* in finals: its seed, and its group before; 0 for none */
    int play_off_rank, play_off_group_rank; /* that a play-off gave it; 0 for none */
    int link_generation;                    /* how often the player's link has been renewed */
    char *link_name;   /* these two are what the link was made from, if that has changed */
    int link_position; /* from 1 */
    bool is_paired;    /* some match names it */
} Entry;

typedef struct {
    TournamentRules rules;
    int entry_count;
    Entry *entries; /* in the order of entering */
    int match_count;
    Match *matches;         /* matches[i].number is i + 1 */
    int started_round;      /* the last that the organiser has started, if that is done by hand */
    bool is_ended;          /* by the organiser, so that nothing more is paired */
    bool takes_submissions; /* so a ladder that is measured only rests, */
    bool is_frozen;         /* until its deadline has passed */
} Tournament;

/* These return the new item, which stays where it is until the next of its kind is added. */
Entry *tournament_add_entry(Tournament *tournament, const char *name);
/* With the tournament's match rules. */
Match *tournament_add_match(Tournament *tournament, int round, int first, int second);
Match *tournament_add_bye(Tournament *tournament, int round, int entry, ByeKind kind,
                          double points);

/* Takes away those after the first `count`. */
void tournament_keep_matches(Tournament *tournament, int count);

/* The entry's index, or NO_ENTRY. */
int tournament_find_entry(const Tournament *tournament, const char *name);
/* It is active, has arrived and has not left. It may still have asked for a bye. */
bool entry_is_present(const Entry *entry, int round);
/* It is present, and has asked for no bye. */
bool entry_can_play(const Entry *entry, int round);
bool entries_are_clubmates(const Entry *a, const Entry *b);
bool tournament_has_people(const Tournament *tournament);
bool tournament_is_all_people(const Tournament *tournament);
/* The highest round that has a match, or 0. */
int tournament_last_round(const Tournament *tournament);
/* That by which the entry is seeded; 0 for none. */
int tournament_seed_rating(const Tournament *tournament, int entry);
/* Every entry's index, best seed first: by lot, or by rating with the unrated in order of entering.
 */
Numbers tournament_seeding(const Tournament *tournament);
/* The match points that the side has from it; none while it is under way. */
double tournament_match_worth(const Tournament *tournament, const Match *match, int side);

Tournament tournament_copy(const Tournament *tournament);
void entry_free(Entry *entry);
void tournament_free(Tournament *tournament);
