/* The comment lines that carry what TRF has no field for. Each is TRF_NOTE, a kind, and words
 * parted by spaces. A reader is given the words, and returns false if they are not as they are
 * written. */
#pragma once

#include "arbiter/notation/trf/cell.h"

#define TRF_NOTE "### gomokud "
#define TRF_UNRATED "unrated" /* a kind that has no words */

/* The place of a match on the sheet: its column, from 1, and the number of its side 0. */
typedef struct {
    int column, number;
} TrfPlace;

void trf_note_write_rules(const TournamentRules *rules, const char *name, Buffer *out);
void trf_note_write_player(int number, const Entry *entry, Buffer *out);
/* Nothing, unless he has a category, or an id or a country that its columns cannot hold. */
void trf_note_write_details(int number, const Entry *entry, Buffer *out);
/* Nothing, unless he is in a group or a play-off has ranked him. */
void trf_note_write_standing(int number, const Entry *entry, int group, Buffer *out);
void trf_note_write_match(TrfPlace place, const Match *match, Buffer *out);

/* The texts that these fill in are the caller's to free, even after a failure. */
bool trf_note_read_rules(const char *words, TournamentRules *rules, char **name);
bool trf_note_read_edition(const char *text, TiebreakEdition *edition);
bool trf_note_read_player(const char *words, int *number, Entry *entry);
bool trf_note_read_details(const char *words, int *number, char *details[DETAIL_KINDS]);
bool trf_note_read_groups(const char *words, int *groups);
/* It sets the entry's group and its ranks by play-off. */
bool trf_note_read_standing(const char *words, int *number, Entry *entry);
/* All of a match but its number and its entries. */
bool trf_note_read_match(const char *words, TrfPlace *place, Match *match);
