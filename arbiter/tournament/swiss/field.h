/* The players of a Swiss round, best first, and the choice of their pairs. A SwissField owns its
 * players, who are known by their places in it. */
#pragma once

#include "arbiter/support/error.h"
#include "arbiter/tournament/tournament.h"

typedef struct {
    int entry, seed;
    int64_t score;  /* in millionths of a point */
    Numbers barred; /* the entries that he has been paired with, or must not meet */
    bool had_bye;
    int club;      /* whose members should not meet in this round, from 1; or 0 */
    int balance;   /* matches opened, less matches not opened */
    int recent[2]; /* the last match and the one before: 1 if he opened it, -1 if not, 0 for none */
    int group;     /* the score groups are numbered from the top */
    int half;      /* how many places apart his group's top and bottom halves are */
    bool is_in_top_half;
} SwissPlayer;

typedef struct {
    int count;
    SwissPlayer *players;
} SwissField;

SwissField swiss_field_new(const Tournament *tournament, int round);
void swiss_field_free(SwissField *field);
/* Moves a player to the end, past `count`, where he stays until he is put back. Only one may be
 * out at a time. */
void swiss_field_take_out(SwissField *field, int place);
void swiss_field_put_back(SwissField *field, int place);

bool swiss_may_meet(const SwissField *field, int upper, int lower);
/* `upper` is the better place. */
int64_t swiss_cost(const SwissField *field, int upper, int lower);

/* Pairs the field, as swiss.h has it, and tries to leave a way through `rounds_after` more rounds.
 */
bool swiss_choose_pairs(SwissField *field, int rounds_after, Numbers *pairs);
