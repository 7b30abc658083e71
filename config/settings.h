/* The settings in force as plain rows, which `check` prints and the database keeps. Values are
 * canonical: two files that mean the same give the same rows. A Settings owns its text. */
#pragma once

#include "config/config.h"

typedef struct {
    char *player; /* "" for the tournament's own */
    char *key, *value;
} Setting;

typedef struct {
    int count;
    Setting *items;
} Settings;

/* The key of each player's first row, whose value is "engine" or "human". */
#define SETTING_KIND "kind"

/* Every option, defaults included, in the option table's order: the tournament's, then each
 * player's. The seed is among them only if the file gave one, and best_of only without games. */
Settings settings_of(const Config *config);
void settings_add(Settings *settings, const char *player, const char *key, const char *value);
/* The value, or null. */
const char *settings_find(const Settings *settings, const char *player, const char *key);
/* As finals_places(). */
int settings_finals_places(const Settings *settings);
/* The config that gave these rows, with any number of players. It reads no file: its people are all
 * among the rows, and config_load_book() reads its book. It fails only for a damaged value. */
Config *settings_to_config(const Settings *settings, const char *folder, Error *error);
/* The rules that the rows give, but for the format; defaults stand in for the missing. */
bool settings_read_rules(const Settings *settings, TournamentRules *rules, Error *error);
void settings_free(Settings *settings);

/* For many look-ups. It borrows the rows' text. */
typedef struct {
    int count;
    Setting *sorted;
} SettingIndex;

SettingIndex setting_index_of(const Settings *settings);
/* As settings_find(), in logarithmic time. */
const char *setting_index_find(const SettingIndex *index, const char *player, const char *key);
void setting_index_free(SettingIndex *index);

/* The few that turn a tournament's matches into its standings, and so travel with its games.
 * settings_read_rules() reads them back. */
Settings scoring_settings(const TournamentRules *rules);
