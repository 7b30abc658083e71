/* The engines that are known on this machine, which a request may name although it may name no
 * program. A zeroed Catalogue is empty, and owns copies of their settings. */
#pragma once

#include "config/draft.h"
#include "store/tournaments.h"

typedef struct {
    Settings rows;     /* all under its name, with its command first; they hold in any folder */
    char *source;      /* the file or the tournament that it comes from */
    bool has_namesake; /* another program of that name came later */
} KnownEngine;

typedef struct {
    int count;
    KnownEngine *engines;
} Catalogue;

Catalogue catalogue_copy(const Catalogue *catalogue);
void catalogue_free(Catalogue *catalogue);

/* Adds a file of [engine NAME] sections, and perhaps [engines]. All must be found. Here and below,
 * a name keeps its first engine. */
bool catalogue_load(Catalogue *catalogue, const char *path, const char *encoding, Error *error);
/* Adds those that can be found, of the tournaments that have been served and of `also`. */
bool catalogue_add_stored(Catalogue *catalogue, Store *store, TournamentId also, Error *error);

const char *catalogue_name(const Catalogue *catalogue, int index);
/* Null if it has none such. */
const KnownEngine *catalogue_find(const Catalogue *catalogue, const char *name);
/* Gives the draft a section for the engine. */
bool catalogue_enter(const KnownEngine *engine, Draft *draft, Error *error);
