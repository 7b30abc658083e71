#include "play/dossier.h"

#include <stdio.h>
#include <string.h>

#include "arbiter/support/texts.h"

static Swap2Dialect dialect_named(const char *name) {
    for (int i = 0; name && swap2_dialect_names[i]; i++)
        if (strcmp(name, swap2_dialect_names[i]) == 0)
            return (Swap2Dialect)i;
    return SWAP2_AUTO;
}

/* Whether the row has a say in which program runs, or in what it hears. */
static bool defines_engine(const char *key) {
    static const char *const starts[] = {"command", "directory", "swap2", "line_end", "env.", NULL};
    return texts_prefix_length(starts, key) > 0;
}

/* The players who are now run in another way, as rows with an empty key. */
static Settings list_redefined(const Event *event, const Settings *stored) {
    Settings now = settings_of(event->config), redefined = {0};
    Revision revision = {0};
    revision_compare(&revision, stored, &now);
    for (int i = 0; i < revision.count; i++)
        if (defines_engine(revision.differences[i].key))
            settings_add(&redefined, revision.differences[i].player, "", "");
    revision_free(&revision);
    settings_free(&now);
    return redefined;
}

void dossier_recall(Event *event, const Settings *stored) {
    Settings redefined = list_redefined(event, stored);
    SettingIndex rows = setting_index_of(stored), to_ask_again = setting_index_of(&redefined);
    for (int i = 0; i < event->facts.entry_count; i++) {
        Entrant *entrant = &event->entrants[i];
        const char *name = event->facts.entries[i].name;
        const char *hash = setting_index_find(&rows, name, SETTING_FILE_HASH);
        snprintf(entrant->build.hex, sizeof entrant->build.hex, "%s", hash ? hash : "");
        if (!setting_index_find(&to_ask_again, name, ""))
            entrant->known_dialect =
                dialect_named(setting_index_find(&rows, name, SETTING_SWAP2_FOUND));
    }
    setting_index_free(&rows);
    setting_index_free(&to_ask_again);
    settings_free(&redefined);
}

/* `last` was hashed just before: many players are one program with different arguments. */
static bool identify(Entrant *entrant, const Entrant *last, Error *error) {
    Engine *engine = entrant->engine;
    Fingerprint before = entrant->build;
    if (last && strcmp(last->engine->own_file, engine->own_file) == 0)
        entrant->build = last->build;
    else if (!fingerprint_file(engine->own_file, &entrant->build, error))
        return false;
    if (strcmp(before.hex, entrant->build.hex) != 0)
        entrant->known_dialect = SWAP2_AUTO;
    if (engine->dialect == SWAP2_AUTO)
        engine->dialect = entrant->known_dialect;
    return true;
}

bool dossier_identify_engines(Event *event, Error *error) {
    const Entrant *last = NULL;
    for (int i = 0; i < event->facts.entry_count; i++) {
        Entrant *entrant = &event->entrants[i];
        Error for_the_muster;
        if (entrant->config && entrant->config->kind == PLAYER_ENGINE &&
            event->facts.entries[i].status == ENTRY_ACTIVE)
            entrant->engine = engine_new(event->config, entrant->config, &for_the_muster);
        if (!entrant->engine)
            continue;
        if (!identify(entrant, last, error))
            return false;
        last = entrant;
    }
    return true;
}

static void add_contestant(Settings *settings, const Entrant *entrant) {
    const PlayerConfig *player = entrant->config;
    const Engine *engine = entrant->engine;
    Swap2Dialect dialect = engine ? engine->dialect : entrant->known_dialect;
    if (entrant->build.hex[0])
        settings_add(settings, player->name, SETTING_FILE_HASH, entrant->build.hex);
    if (player->engine.swap2 == SWAP2_AUTO && dialect != SWAP2_AUTO)
        settings_add(settings, player->name, SETTING_SWAP2_FOUND, swap2_dialect_names[dialect]);
}

Settings dossier_settings(const Event *event) {
    Settings settings = settings_of(event->config);
    if (event->config->book.count) {
        Fingerprint book = fingerprint_book(&event->config->book);
        settings_add(&settings, "", SETTING_BOOK_HASH, book.hex);
    }
    for (int i = 0; i < event->facts.entry_count; i++)
        if (event->entrants[i].config)
            add_contestant(&settings, &event->entrants[i]);
    return settings;
}
