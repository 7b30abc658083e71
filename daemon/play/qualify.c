#include "play/qualify.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/standings.h"
#include "base/log.h"
#include "config/qualifiers.h"
#include "store/tournaments.h"

static char **best_of_field(const Tournament *facts, int wanted) {
    Standing *standings = standings_compute(facts);
    char **names = NULL;
    int taken = 0, last_rank = 0;
    for (int i = 0; i < facts->entry_count; i++) {
        const Entry *entry = &facts->entries[standings[i].entry];
        if (entry->status != ENTRY_ACTIVE)
            continue;
        if (taken++ < wanted) {
            texts_add(&names, mem_text(entry->name));
            last_rank = standings[i].rank;
        } else if (standings[i].rank == last_rank) {
            log_line("%s is level with the last qualifier, who was entered earlier.", entry->name);
        }
    }
    free(standings);
    return names;
}

static Config *load_with_best(const Config *config, const char *const *overrides,
                              const StoredTournament *source, Error *error) {
    Qualifiers qualifiers = {best_of_field(&source->facts, config->rules.qualifiers),
                             &source->settings};
    int found = texts_count(qualifiers.names);
    Config *qualified = NULL;
    if (found < config->rules.qualifiers)
        error_input(error, "%s: qualifiers = %d, but \"%s\" has only %d players left", config->path,
                    config->rules.qualifiers, source->name, found);
    else
        qualified = config_load_qualified(config->path, overrides, &qualifiers, error);
    texts_free(qualifiers.names);
    return qualified;
}

static Config *qualify_players(const Config *config, const char *const *overrides, Store *store,
                               Error *error) {
    TournamentId id;
    StoredTournament source;
    if (!store_pick_tournament(store, config->entries_from, &id, error) ||
        !store_load_tournament(store, id, &source, error)) {
        error_prefix(error, "%s: entries_from: ", config->path);
        return NULL;
    }
    Config *qualified = NULL;
    if (format_is_finished(&source.facts))
        qualified = load_with_best(config, overrides, &source, error);
    else
        error_input(error, "%s: entries_from: \"%s\" is not finished yet", config->path,
                    source.name);
    stored_tournament_free(&source);
    return qualified;
}

bool qualify_contest(Contest **contest, const char *const *overrides, Store *store, Error *error) {
    if (!(*contest)->config->awaits_qualifiers)
        return true;
    Config *config = qualify_players((*contest)->config, overrides, store, error);
    if (!config)
        return false;
    contest_free(*contest);
    *contest = contest_new(config);
    return true;
}
