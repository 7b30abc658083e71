/* What changed settings mean for a tournament's entries. Each key becomes the edit that a command
 * would make, and touches nothing that another key describes. */
#pragma once

#include "tournament/config_diff.h"
#include "tournament/edit/editor.h"

/* Fills a zeroed proposal with what the file would propose if it knew of the players whom commands
 * have renamed or removed, unless that is the same. A former name that it no longer has is
 * forgotten. */
bool player_settings_translate(Editor *editor, const Proposal *file, Proposal *meant, Error *error);
/* Adds an obstacle for each player who is gone or has moved, or is new and finds no room. */
bool player_settings_check(Editor *editor, const Proposal *proposal, const Settings *last_read,
                           const SettingChanges *changes, Sentences *obstacles, Error *error);
/* Enters those who are new. */
bool player_settings_enter(Editor *editor, const Config *config, const SettingChanges *changes,
                           Error *error);
/* A file's change that comes too late, such as a bye for a round that has begun, is only noted. */
bool player_settings_apply(Editor *editor, const Edit *edit, const Config *config,
                           const SettingChanges *changes, Error *error);
