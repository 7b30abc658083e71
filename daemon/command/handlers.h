/* A function for each row of the table of commands. Each answers its call, now or later. */
#pragma once

#include "command/call.h"
#include "config/draft.h"

/* create.c */
void handle_add(Call *call);
void handle_create(Call *call);
void handle_engines(Call *call);

/* running.c */
void handle_start(Call *call);
void handle_pause(Call *call);
void handle_resume(Call *call);
void handle_drain(Call *call);
void handle_stop(Call *call);
void handle_enter(Call *call);
void handle_add_time(Call *call);

/* edits.c */
void handle_withdraw(Call *call);
void handle_disqualify(Call *call);
void handle_check_in(Call *call);
void handle_bye(Call *call);
void handle_start_round(Call *call);
void handle_swap(Call *call);
void handle_repair(Call *call);
void handle_paper(Call *call);
void handle_game(Call *call);
void handle_score(Call *call);
void handle_correct(Call *call);
void handle_annul(Call *call);
void handle_forfeit(Call *call);
void handle_reopen(Call *call);
/* Replaces the link of the call's `player`. A refusal answers the call; otherwise `then` goes on.
 */
void renew_player_link(Call *call, void (*then)(Call *call));

/* links.c */
void handle_links(Call *call);
void handle_link(Call *call);
void handle_renew(Call *call);

void handle_status(Call *call);
void handle_players(Call *call);
void handle_backup(Call *call);
void handle_import(Call *call);
