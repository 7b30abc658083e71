/* What a tournament remembers beyond its file: the hashes of its book and its engines, and each
 * engine's Swap2 dialect. They are stored as further rows of its settings. */
#pragma once

#include "play/event.h"

/* Gives the contestants what the stored rows say of them. */
void dossier_recall(Event *event, const Settings *stored);
/* Finds and hashes each engine. One that is missing keeps its old hash, and is left to the muster.
 * One that is as it was keeps its dialect. */
bool dossier_identify_engines(Event *event, Error *error);
/* The settings in force, followed by those rows. */
Settings dossier_settings(const Event *event);
