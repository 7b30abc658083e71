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

static char **best_of(const Config *config, const StoredTournament *source, Error *error) {
    if (!format_is_finished(&source->facts)) {
        error_input(error, "%s: entries_from: \"%s\" is not finished yet", config->path,
                    source->name);
        return NULL;
    }
    char **names = best_of_field(&source->facts, config->rules.qualifiers);
    int found = texts_count(names);
    if (found == config->rules.qualifiers)
        return names;
    error_input(error, "%s: qualifiers = %d, but \"%s\" has only %d players left", config->path,
                config->rules.qualifiers, source->name, found);
    texts_free(names);
    return NULL;
}

char **qualify_names(const Config *config, Store *store, StoredTournament *source, Error *error) {
    TournamentId id;
    if (store_pick_tournament(store, config->entries_from, &id, error) &&
        store_load_tournament(store, id, source, error))
        return best_of(config, source, error);
    error_prefix(error, "%s: entries_from: ", config->path);
    return NULL;
}

static Config *qualify_players(const Config *config, const char *const *overrides, Store *store,
                               Error *error) {
    StoredTournament source = {0};
    Qualifiers qualifiers = {qualify_names(config, store, &source, error), &source.settings};
    Config *qualified =
        qualifiers.names ? config_load_qualified(config->path, NULL, overrides, &qualifiers, error)
                         : NULL;
    texts_free(qualifiers.names);
    stored_tournament_free(&source);
    return qualified;
}

bool qualify_contest(Event **event, const char *const *overrides, Store *store, Error *error) {
    if (!(*event)->config->awaits_qualifiers)
        return true;
    Config *config = qualify_players((*event)->config, overrides, store, error);
    if (!config)
        return false;
    contest_free(*event);
    *event = contest_new(config);
    return true;
}
