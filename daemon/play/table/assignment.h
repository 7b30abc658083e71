/* What passes between the scheduler and a table: a game to play, and what became of it. */
#pragma once

#include "arbiter/game/adjudication.h"
#include "arbiter/support/random.h"
#include "engine/engine.h"
#include "store/games/games.h"

/* It borrows all that it points to. */
typedef struct {
    GameRecord record; /* which game it is, who sits where, its rules, and any actions so far */
    Engine *engines[SEATS];     /* null for a person */
    BookOpening from_book;      /* its line is null without a book */
    Adjudication adjudication;  /* for a game between engines */
    Random lot;                 /* for the decisions that the arbiter takes */
    Engine *likely_next[SEATS]; /* who will probably play here next, or null */
} Assignment;

/* One that owns its actions, its book line and shares of its engines, until assignment_free(). */
Assignment *assignment_copy(const Assignment *assignment);
void assignment_free(Assignment *copy);

bool assignment_has_engines(const Assignment *assignment);
bool assignment_has_people(const Assignment *assignment);
/* The game as it stands before anybody is asked. */
void assignment_set_up(const Assignment *assignment, Game *game);

typedef enum {
    GAME_FINISHED,
    GAME_DROPPED,        /* the table was told to drop it */
    GAME_HINDERED,       /* the machine failed a player */
    GAME_ENGINE_MISSING, /* the file of an engine was changed or removed */
} GameEnding;

/* Owns its record and its hindrance, which is to free(). */
typedef struct {
    int table;
    GameEnding ending;
    GameRecord record;
    Error *hindrance; /* of GAME_ENGINE_MISSING, or of GAME_HINDERED with the engine's name */
    Seat hindered_seat;
} TableReport;
