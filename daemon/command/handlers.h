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
void handle_add_time(Call *call);

/* edits.c */
void handle_edit(Call *call);
void handle_forfeit(Call *call);
void handle_play_off(Call *call);
void handle_rename(Call *call);
void handle_merge_players(Call *call);

/* links.c */
void handle_links(Call *call);
void handle_link(Call *call);
void handle_renew(Call *call);

void handle_set(Call *call);
void handle_submit(Call *call);
void handle_delete(Call *call);
void handle_status(Call *call);
void handle_players(Call *call);
void handle_read_roster(Call *call);
void handle_season(Call *call);
void handle_backup(Call *call);
void handle_import(Call *call);
