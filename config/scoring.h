/* The few settings that turn a tournament's matches into its standings, and so travel with its
 * games. settings_read_rules() reads them back. */
#pragma once

#include "config/settings.h"

Settings scoring_settings(const TournamentRules *rules);
