/* What makes two imported games the same game. A fingerprint has three parts: a hash of the play
 * (names, size, moves and times), a hash of its event and what else the file says, and the number
 * of times that this import has met the two, since a league may well hold the same game twice. */
#pragma once

#include "import/imported_game.h"
#include "import/lookup.h"

typedef struct {
    char text[56];
    bool is_repeat; /* this import has met its like before */
} GameFingerprint;

/* Hashes the play, unless that has been done. It is most of the work, and needs no event. */
void fingerprint_prepare(ImportedGame *imported);
/* `seen` lasts for one import. A record that it has met under the same id gets the same
 * fingerprint. */
GameFingerprint fingerprint_take(ImportedGame *imported, const char *event, Lookup *seen);
/* That of the first such game, read without --flip. */
GameFingerprint fingerprint_of(const Scoresheet *sheet, const char *event);
/* What the game's fingerprint would have been with --flip, or without it if it has that. */
GameFingerprint fingerprint_flip(const GameFingerprint *fingerprint, const ImportedGame *imported,
                                 const char *event);
