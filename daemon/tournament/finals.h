/* [finals] of a stored tournament: who is due in them, and making them once it ends. They are made
 * in the transaction that ends it, so no crash leaves it without them. */
#pragma once

#include "arbiter/tournament/qualifying.h"
#include "store/tournaments.h"

typedef enum {
    FINALS_NOT_DUE,
    FINALS_AWAIT_PLAY_OFF,
    FINALS_MADE,
    FINALS_NEVER, /* unless the organiser does something: they were deleted, or cannot be made */
} FinalsState;

typedef struct {
    FinalsState state;
    TournamentId id; /* once they are made */
} Finals;

/* Makes them if they are due, or says in the notes why not. If they are there already, the notes
 * say how a change of the qualifiers bears on them. Only their own runner changes their entries. */
bool finals_follow(Store *store, TournamentId id, Finals *finals, Sentences *notes, Error *error);

/* Fills a zeroed Qualifying, to be freed either way. It refuses if the tournament is not over, if
 * people are level for the last place, or if fewer than two are left. */
bool finals_choose(const StoredTournament *source, int places, Qualifying *chosen, Error *error);
/* Names those who are out, though level with a qualifier. */
void finals_note_level(const Tournament *facts, const Qualifying *chosen, Sentences *notes);

/* What it takes to make the entries of finals those who are chosen. */
typedef struct {
    Numbers coming; /* entries of the qualifier, but for any whom the organiser has removed */
    Numbers going;  /* entries of the finals, but for those with a place by right */
} FinalsChange;

bool finals_compare(Store *store, TournamentId finals, const Tournament *entered,
                    const Tournament *source, const Numbers *chosen, FinalsChange *change,
                    Error *error);
void finals_change_free(FinalsChange *change);
