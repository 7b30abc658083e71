/* The facts of one tournament from which pairings and standings follow. It owns its entries, their
 * names and its matches; a zeroed Tournament is empty. */
#pragma once

#include "arbiter/tournament/match.h"

typedef enum { FORMAT_MATCH } Format;
extern const char *const format_names[];

typedef struct {
    Format format;
    MatchRules match;
    int stake; /* points that each game is played for */
    uint64_t seed;
} TournamentRules;

typedef struct {
    char *name;
} Entry;

typedef struct {
    TournamentRules rules;
    int entry_count;
    Entry *entries; /* in the order of entering */
    int match_count;
    Match *matches; /* matches[i].number is i + 1 */
} Tournament;

/* Both return the new item, which stays where it is until the next of its kind is added. */
Entry *tournament_add_entry(Tournament *tournament, const char *name);
Match *tournament_add_match(Tournament *tournament, int round, int first, int second);
/* The entry's index, or NO_ENTRY. */
int tournament_find_entry(const Tournament *tournament, const char *name);
void tournament_free(Tournament *tournament);
