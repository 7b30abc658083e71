/* [finals]: the settings of the tournament that follows this one. */
#pragma once

#include "config/draft.h"

#define FINALS_PREFIX "finals."

/* The key without any "finals." before it. */
const char *finals_own_key(const char *key);
/* How many qualify; 0 if it has no finals. */
int finals_places(const Config *config);
/* Whether the finals have clocks of their own, in place of all that their players had. */
bool finals_set_clocks(const Config *config);

bool finals_inherit_key(const char *key);
/* Gives the draft what finals take from the tournament before them, unless it says otherwise. */
void finals_inherit(const Config *source, Draft *draft);
/* Their own `name`, or "NAME finals"; to free(). */
char *finals_name(const Config *source);
/* The finals of a stored tournament, without players. It reads no file. */
Config *finals_config(const Config *source, const char *name, Error *error);

/* For config_build(): spells each key as its option does. */
void finals_settle(Config *config);
/* Also for it: the finals must be possible, as far as can be told now. */
bool finals_check(const Draft *draft, const Config *config, Error *error);
