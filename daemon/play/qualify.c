#include "play/qualify.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/format.h"
#include "engine/engine.h"
#include "play/preflight.h"
#include "store/tournaments.h"
#include "tournament/config_diff.h"
#include "tournament/finals.h"

/* Without groups, a tie for the last place goes by the order of entering. */
static bool choose(const StoredTournament *source, int wanted, Qualifying *best, Sentences *notes,
                   Error *error) {
    if (!source->facts.rules.groups)
        *best = qualifying_of(&source->facts, wanted);
    else if (!finals_choose(source, wanted, best, error))
        return false;
    finals_note_level(&source->facts, best, notes);
    return true;
}

static void add_entry_rows(const Entry *entry, Settings *rows) {
    settings_add(rows, entry->name, SETTING_KIND,
                 section_names[entry->is_engine ? SECTION_ENGINE : SECTION_HUMAN]);
    if (entry->club)
        settings_add(rows, entry->name, "club", entry->club);
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        if (entry->details[kind])
            settings_add(rows, entry->name, detail_names[kind], entry->details[kind]);
    char *rating = mem_format("%d", entry->rating);
    if (entry->rating)
        settings_add(rows, entry->name, "rating", rating);
    free(rating);
}

/* A command as written means the same only in the same folder. One that cannot be found is left
 * without, lest it be taken for another program of that name. */
static void add_engine(const Config *source, const PlayerConfig *player, const Settings *all,
                       bool is_elsewhere, Qualifiers *qualifiers) {
    Error error;
    is_elsewhere &= !player->is_author;
    Engine *engine = is_elsewhere ? engine_new(source, player, &error) : NULL;
    if (engine || !is_elsewhere)
        engine_add_settings(engine, player->name, all, &qualifiers->settings);
    else
        sentences_add(&qualifiers->notes, "in-engine", ARG_TEXT("engine", player->name),
                      ARG_SENTENCE("cause", &error.sentence));
    engine_free(engine);
}

static bool add_engines(const StoredTournament *source, const char *folder, Qualifiers *qualifiers,
                        Error *error) {
    qualifiers->lack_folder = !source->folder;
    Config *config =
        settings_to_config(&source->settings, source->folder ? source->folder : folder, error);
    for (int i = 0; config && i < config->player_count; i++) {
        const PlayerConfig *player = &config->players[i];
        if (player->kind == PLAYER_ENGINE &&
            settings_find(&qualifiers->settings, player->name, SETTING_KIND))
            add_engine(config, player, &source->settings, strcmp(config->folder, folder) != 0,
                       qualifiers);
    }
    bool is_read = config != NULL;
    config_free(config);
    return is_read;
}

static void keep_hash(const StoredTournament *source, const char *name, Settings *hashes) {
    const char *hash = settings_find(&source->settings, name, SETTING_FILE_HASH);
    if (hash)
        settings_add(hashes, name, SETTING_FILE_HASH, hash);
}

static void compare_games(const GameRules *game, const StoredTournament *source,
                          Qualifiers *qualifiers) {
    if (game->rule != source->game.rule)
        sentence_set(&qualifiers->other_rule, "final-rule-differs",
                     ARG_TEXT("tournament", source->name),
                     ARG_TEXT("value", rule_names[game->rule]),
                     ARG_TEXT("was", rule_names[source->game.rule]));
    if (game->size != source->game.size)
        sentence_set(&qualifiers->other_size, "final-size-differs",
                     ARG_TEXT("tournament", source->name), ARG_NUMBER("value", game->size),
                     ARG_NUMBER("was", source->game.size));
}

static bool take_best(const Config *config, const StoredTournament *source, Qualifiers *qualifiers,
                      Error *error) {
    int wanted = config->rules.qualifiers;
    if (!format_is_finished(&source->facts))
        return error_set(error, ERROR_REFUSED, "source-unfinished", ARG_TEXT("path", config->path),
                         ARG_TEXT("tournament", source->name));
    Qualifying best = {0};
    if (!choose(source, wanted, &best, &qualifiers->notes, error)) {
        qualifying_free(&best);
        return false;
    }
    for (int i = 0; i < best.entries.count; i++) {
        const Entry *entry = &source->facts.entries[best.entries.items[i]];
        texts_add(&qualifiers->names, mem_text(entry->name));
        add_entry_rows(entry, &qualifiers->settings);
        if (entry->is_engine)
            keep_hash(source, entry->name, &qualifiers->hashes);
    }
    compare_games(&config->game, source, qualifiers);
    int found = best.places;
    qualifying_free(&best);
    if (found < wanted)
        return error_set(error, ERROR_REFUSED, "too-few-qualifiers", ARG_TEXT("path", config->path),
                         ARG_NUMBER("wanted", wanted), ARG_TEXT("tournament", source->name),
                         ARG_NUMBER("found", found));
    return add_engines(source, config->folder, qualifiers, error);
}

static bool read_source(Store *store, const Config *config, Qualifiers *qualifiers, Error *error) {
    TournamentId id;
    StoredTournament source;
    if (!store_pick_tournament(store, config->entries_from, &id, error) ||
        !store_load_tournament(store, id, &source, error)) {
        error->kind = error->kind == ERROR_SYSTEM ? ERROR_SYSTEM : ERROR_REFUSED;
        return error_wrap(error, "in-entries-from", ARG_TEXT("path", config->path));
    }
    bool done = take_best(config, &source, qualifiers, error);
    stored_tournament_free(&source);
    return done;
}

bool qualify(Store *store, const Config *config, Qualifiers *qualifiers, Error *error) {
    TournamentId own = 0;
    if (!store_find_tournament_of_file(store, config->name, &own, error))
        return false;
    if (!own)
        return read_source(store, config, qualifiers, error);
    const Settings *rows = &qualifiers->settings;
    bool done = store_load_file_settings(store, own, &qualifiers->settings, error);
    for (int i = 0; i < rows->count; i++)
        if (strcmp(rows->items[i].key, SETTING_KIND) == 0)
            texts_add(&qualifiers->names, mem_text(rows->items[i].player));
    qualifiers->are_known = true;
    return done;
}

void qualify_compare_engines(const Config *config, Qualifiers *qualifiers) {
    Settings now = {0};
    Error ignored; /* an engine that cannot be read is named when it is tried */
    if (qualifiers->hashes.count)
        preflight_hash_engines(config, &now, &ignored);
    for (int i = 0; i < now.count; i++) {
        const Setting *row = &now.items[i];
        const char *then = settings_find(&qualifiers->hashes, row->player, row->key);
        if (then && strcmp(then, row->value) != 0)
            sentences_add(&qualifiers->notes, "qualifier-changed", ARG_TEXT("engine", row->player),
                          ARG_TEXT("tournament", config->entries_from));
    }
    settings_free(&now);
}
