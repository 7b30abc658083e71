/* The matches of a tournament that is being imported into, found by what a file says of them. Each
 * belongs to one `event` of the files, which is "" where they name none. A `wanted` match has the
 * tournament's entries, and its source's number or 0. Adding a match may move the others. */
#pragma once

#include "import/imported_game.h"

typedef struct {
    Match match;
    const char *event;
    int source_number; /* in that event, or 0 */
    int last_game;     /* 0 until the database has been asked */
    bool is_stored;    /* from before this import */
    bool has_terms;    /* from its source; without them it is as long as its games */
    bool is_changed;
} KnownMatch;

typedef struct MatchIndex MatchIndex;

MatchIndex *match_index_new(const char *tournament);
/* Null is allowed. */
void match_index_free(MatchIndex *index);

/* One from before this import. They all come first. */
void match_index_add_stored(MatchIndex *index, const Match *match, const char *event,
                            int source_number);
/* Its number must be one that the next function gave. */
KnownMatch *match_index_add(MatchIndex *index, const Match *match, const char *event,
                            int source_number);
/* `wanted` if that is above 0 and free, or else one after all the others. */
int match_index_free_number(const MatchIndex *index, int wanted);

/* These three return null if there is none. The first wants the same round, players and number. */
KnownMatch *match_index_find_exact(const MatchIndex *index, const char *event, const Match *wanted);
/* Where either has no number, two players have one match in a round. */
KnownMatch *match_index_find(const MatchIndex *index, const char *event, const Match *wanted);
/* The match with games that has the wanted one's number in its event, whoever plays it. Only a file
 * that states its pairings is trusted to give no number twice. */
KnownMatch *match_index_find_numbered(const MatchIndex *index, const char *event,
                                      const Match *wanted);
/* The same round and players, on either side. */
bool known_match_pairs(const KnownMatch *known, const Match *wanted);

int match_index_count(const MatchIndex *index);
KnownMatch *match_index_at(const MatchIndex *index, int position);
/* By number. No match can be found afterwards. */
void match_index_sort(MatchIndex *index);

bool match_index_has_event(const MatchIndex *index, const char *event);
int match_index_count_events(const MatchIndex *index);
/* The event that the table repeats, completes or goes on with; or null. */
const char *match_index_event_of_table(const MatchIndex *index, const ImportedField *table);
