/* What passes between the scheduler and a table: a game to play, and what became of it. */
#pragma once

#include "arbiter/support/random.h"
#include "engine/engine.h"
#include "play/fingerprint.h"
#include "store/games.h"

/* Who is behind an entry. */
typedef struct {
    const PlayerConfig *config; /* null for a person whom the organiser entered */
    Engine *engine;             /* null for an engine that cannot start */
    Fingerprint build;          /* of the engine's own file */
    Swap2Dialect known_dialect; /* as an earlier run found it, or SWAP2_AUTO */
} Entrant;

typedef struct {
    GameRecord record; /* which game it is, who sits where, its rules, and any actions so far */
    Entrant entrants[SEATS];
    BookOpening from_book;      /* its line is null without a book */
    Random lot;                 /* for the decisions that the arbiter takes */
    Engine *likely_next[SEATS]; /* who will probably play here next, or null */
} Assignment;

bool entrant_is_person(const Entrant *entrant);
bool assignment_has_people(const Assignment *assignment);
/* The game as it stands before anybody is asked. */
void assignment_set_up(const Assignment *assignment, Game *game);

typedef enum {
    GAME_FINISHED,
    GAME_DROPPED,  /* the table was told to drop it */
    GAME_HINDERED, /* the machine failed a player */
} GameFate;

/* Owns its record and text. */
typedef struct {
    int table;
    GameFate fate;
    GameRecord record;
    char *hindrance;
} TableReport;
