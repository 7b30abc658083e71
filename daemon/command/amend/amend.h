/* The commands that change a tournament's facts. Each is an Amend: a function of the database, the
 * tournament and the order, and of nothing else. */
#pragma once

#include "command/amend/edit.h"

/* players.c */
Amend amend_enter, amend_withdraw, amend_disqualify, amend_check_in, amend_renew_link;
/* Before the start: withdraws the people who should have checked in and have not. */
Amend amend_close_check_in;

/* rounds.c */
Amend amend_bye, amend_start_round, amend_swap, amend_repair, amend_paper;

/* results.c */
Amend amend_score, amend_correct, amend_annul, amend_forfeit, amend_reopen;

/* next_game.c */
Amend amend_game, amend_forfeit_game;

/* edits.c */
void call_amend(Call *call, Amend *amend, void (*then)(Call *call));
const char *call_amend_message(const Call *call);
