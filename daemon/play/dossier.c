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
static Settings list_redefined(const Contest *contest, const Settings *stored) {
    Settings now = settings_of(contest->config), redefined = {0};
    Revision revision = {0};
    revision_compare(&revision, stored, &now);
    for (int i = 0; i < revision.count; i++)
        if (defines_engine(revision.differences[i].key))
            settings_add(&redefined, revision.differences[i].player, "", "");
    revision_free(&revision);
    settings_free(&now);
    return redefined;
}

void dossier_recall(Contest *contest, const Settings *stored) {
    Settings redefined = list_redefined(contest, stored);
    SettingIndex rows = setting_index_of(stored), to_ask_again = setting_index_of(&redefined);
    for (int i = 0; i < contest->facts.entry_count; i++) {
        Contestant *contestant = &contest->contestants[i];
        const char *name = contest->facts.entries[i].name;
        const char *hash = setting_index_find(&rows, name, SETTING_FILE_HASH);
        snprintf(contestant->build.hex, sizeof contestant->build.hex, "%s", hash ? hash : "");
        if (!setting_index_find(&to_ask_again, name, ""))
            contestant->known_dialect =
                dialect_named(setting_index_find(&rows, name, SETTING_SWAP2_FOUND));
    }
    setting_index_free(&rows);
    setting_index_free(&to_ask_again);
    settings_free(&redefined);
}

/* `last` was hashed just before: many players are one program with different arguments. */
static bool identify(Contestant *contestant, const Contestant *last, Error *error) {
    Engine *engine = contestant->engine;
    Fingerprint before = contestant->build;
    if (last && strcmp(last->engine->own_file, engine->own_file) == 0)
        contestant->build = last->build;
    else if (!fingerprint_file(engine->own_file, &contestant->build, error))
        return false;
    if (strcmp(before.hex, contestant->build.hex) != 0)
        contestant->known_dialect = SWAP2_AUTO;
    if (engine->dialect == SWAP2_AUTO)
        engine->dialect = contestant->known_dialect;
    return true;
}

bool dossier_identify_engines(Contest *contest, Error *error) {
    const Contestant *last = NULL;
    for (int i = 0; i < contest->facts.entry_count; i++) {
        Contestant *contestant = &contest->contestants[i];
        Error for_the_muster;
        if (contestant->config && contestant->config->kind == PLAYER_ENGINE &&
            contest->facts.entries[i].status == ENTRY_ACTIVE)
            contestant->engine = engine_new(contest->config, contestant->config, &for_the_muster);
        if (!contestant->engine)
            continue;
        if (!identify(contestant, last, error))
            return false;
        last = contestant;
    }
    return true;
}

static void add_contestant(Settings *settings, const Contestant *contestant) {
    const PlayerConfig *player = contestant->config;
    const Engine *engine = contestant->engine;
    Swap2Dialect dialect = engine ? engine->dialect : contestant->known_dialect;
    if (contestant->build.hex[0])
        settings_add(settings, player->name, SETTING_FILE_HASH, contestant->build.hex);
    if (player->engine.swap2 == SWAP2_AUTO && dialect != SWAP2_AUTO)
        settings_add(settings, player->name, SETTING_SWAP2_FOUND, swap2_dialect_names[dialect]);
}

Settings dossier_settings(const Contest *contest) {
    Settings settings = settings_of(contest->config);
    if (contest->config->book.count) {
        Fingerprint book = fingerprint_book(&contest->config->book);
        settings_add(&settings, "", SETTING_BOOK_HASH, book.hex);
    }
    for (int i = 0; i < contest->facts.entry_count; i++)
        if (contest->contestants[i].config)
            add_contestant(&settings, &contest->contestants[i]);
    return settings;
}
