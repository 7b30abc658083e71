/* The engines declared on this machine, which a request may name although it may name no program.
 * A Catalogue owns copies of their settings. */
#pragma once

#include "command/command.h"
#include "config/draft.h"

Catalogue *catalogue_new(void);
void catalogue_free(Catalogue *catalogue);

/* Adds those of its engines whose files can be found. A name keeps its first engine. */
void catalogue_add_config(Catalogue *catalogue, const Config *config);
/* Adds a file of [engine NAME] sections, and perhaps [engines]. All must be found. */
bool catalogue_load(Catalogue *catalogue, const char *path, Error *error);

int catalogue_count(const Catalogue *catalogue);
const char *catalogue_name(const Catalogue *catalogue, int index);
bool catalogue_has(const Catalogue *catalogue, const char *name);
/* Gives the draft a section for the engine, which means the same from any folder. */
bool catalogue_enter(const Catalogue *catalogue, const char *name, Draft *draft, Error *error);
