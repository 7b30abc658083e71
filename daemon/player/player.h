/* Whoever sits at a table for one game: an engine, a person or a test double. The table calls the
 * player's methods, and the player calls its host, on one thread. Either may call back at once. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/error.h"
#include "player/evidence.h"

typedef struct Player Player;

/* The table, as a player sees it. */
typedef struct {
    void (*ready)(Player *player);
    /* The request is going out: the player's clock starts. */
    void (*asked)(Player *player);
    /* The host fills in the seat and the time. `more` promises another action of the same answer,
     * as when an engine takes White by playing a move. */
    Ruling (*acted)(Player *player, Action action, bool more);
    /* It cannot go on, by its own fault. */
    void (*failed)(Player *player, Reason reason, const char *summary);
    /* It cannot go on, by the machine's fault or because its file is missing or changed: the game
     * is not scored. */
    void (*hindered)(Player *player, const Error *why, bool is_missing);
    /* The last call, in answer to leave(). The evidence goes with it, and the player frees itself.
     */
    void (*left)(Player *player, Usage usage, Evidence evidence);
} PlayerHost;

typedef enum {
    PARTING_CLEAN,
    PARTING_AT_FAULT, /* it forfeited: evidence is wanted */
    PARTING_DROPPED,  /* the game does not count */
} Parting;

typedef struct {
    /* Answered by ready(), failed() or hindered(), within a deadline of the player's own. */
    void (*prepare)(Player *player);
    /* False if the arbiter must take the current step of the opening for it. */
    bool (*can_take)(const Player *player);
    /* Answered by asked() and then acted(), or by failed() or hindered(). */
    void (*ask)(Player *player);
    /* The lateness that it is forgiven on this turn. */
    Millis (*grace)(const Player *player);
    /* Its time is up: deliver an answer that is already waiting, if there is one. */
    void (*last_call)(Player *player);
    void (*leave)(Player *player, Parting parting);
    /* How much of the time that this move took, of the time `left` for it, is given back. May be
     * null. */
    Millis (*refund)(Player *player, Millis elapsed, Millis left);

    bool may_try_again; /* a refused action is no forfeit */
    bool is_durable;    /* the game is stored after each action, before the next clock starts */
    bool is_remote;     /* its actions come through another thread, whose stalls are not its time */
} PlayerMethods;

/* The first member of each kind of player. The table fills in all but the methods. */
struct Player {
    const PlayerMethods *methods;
    const PlayerHost *host;
    void *table;
    const Game *game;
    Seat seat;
};
