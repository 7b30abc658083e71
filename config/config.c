#include "config/config.h"

#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "config/option/option.h"
#include "config/qualifiers.h"
#include "config/roster/roster.h"

enum { CONFIG_MAX_BYTES = 4 * MIB, BOOK_MAX_BYTES = 64 * MIB };

static char *folder_of(const char *path, Error *error) {
    char *copy = mem_text(path);
    char *folder = realpath(dirname(copy), NULL);
    if (!folder)
        error_set(error, ERROR_INPUT, "folder-not-found", ARG_TEXT("path", path),
                  ARG_TEXT("why", strerror(errno)));
    free(copy);
    return folder;
}

/* One word may name the roster, and another a person in it, so those for people come later. */
static bool apply_overrides(Draft *draft, const char *const *words, bool for_people, Error *error) {
    for (; words && *words; words++) {
        bool is_for_person = strncasecmp(*words, "human.", strlen("human.")) == 0;
        if (is_for_person == for_people && !draft_override(draft, *words, error))
            return false;
    }
    return true;
}

static Config *build_from(Draft *draft, const char *const *overrides, const Qualifiers *qualifiers,
                          Error *error) {
    if (!apply_overrides(draft, overrides, false, error) || !roster_load(draft, error) ||
        !apply_overrides(draft, overrides, true, error))
        return NULL;
    if (qualifiers && !qualifiers_enter(draft, qualifiers, error))
        return NULL;
    return config_build(draft, error);
}

/* The caller frees the draft, even on failure. */
static bool read_file(Draft *draft, const char *path, const char *encoding, Error *error) {
    char *text = file_read_text(path, encoding, CONFIG_MAX_BYTES, error);
    char *folder = text ? folder_of(path, error) : NULL;
    draft_init(draft, path, folder);
    bool is_read = folder && draft_read_ini(draft, text, error);
    if (is_read && encoding && !section_find(&draft->tournament, "encoding"))
        section_append(&draft->tournament, "encoding", encoding, (Place){0});
    free(folder);
    free(text);
    return is_read;
}

Config *config_load(const char *path, const char *encoding, const char *const *overrides,
                    Error *error) {
    return config_load_qualified(path, encoding, overrides, NULL, error);
}

Config *config_load_qualified(const char *path, const char *encoding, const char *const *overrides,
                              const Qualifiers *qualifiers, Error *error) {
    Draft draft;
    Config *config = read_file(&draft, path, encoding, error)
                         ? build_from(&draft, overrides, qualifiers, error)
                         : NULL;
    if (config)
        config->awaits_qualifiers = config->entries_from && !qualifiers;
    draft_free(&draft);
    return config;
}

static bool check_only_engines(const Draft *draft, Error *error) {
    const Section *keys = &draft->tournament;
    bool has_key = keys->count && keys->assignments[0].place.line; /* --encoding has no line */
    const Place *stray = has_key ? &keys->assignments[0].place : NULL;
    for (int i = 0; !stray && i < draft->player_count; i++)
        if (draft->players[i].kind != SECTION_ENGINE)
            stray = &draft->players[i].place;
    if (!stray)
        return true;
    error_set(error, ERROR_INPUT, "only-engines-allowed");
    return draft_blame(draft, *stray, error);
}

/* Engines are checked as the players of a tournament, which must be a possible one. */
static bool make_up_tournament(Draft *draft, Error *error) {
    Place none = {0};
    return section_assign(&draft->tournament, "name", "engines", none, error) &&
           section_assign(&draft->tournament, "format", "round-robin", none, error) &&
           draft_add_player(draft, SECTION_HUMAN, "(first stand-in)", none, error) &&
           draft_add_player(draft, SECTION_HUMAN, "(second stand-in)", none, error);
}

Config *config_load_engines(const char *path, const char *encoding, Error *error) {
    Draft draft;
    bool is_read = read_file(&draft, path, encoding, error) && check_only_engines(&draft, error) &&
                   make_up_tournament(&draft, error);
    Config *config = is_read ? config_build(&draft, error) : NULL;
    draft_free(&draft);
    return config;
}

bool config_load_book(Config *config, Error *error) {
    if (!config->book_path || config->book.count)
        return true;
    char *text = file_read_text(config->book_path, config->encoding, BOOK_MAX_BYTES, error);
    bool parsed = text && book_parse(&config->book, config->book_path, text, &config->game, error);
    free(text);
    if (parsed && config->book.title_line) {
        Sentence title;
        sentence_set(&title, "taken-for-title");
        sentences_add(&config->notes, "at-line", ARG_TEXT("path", config->book_path),
                      ARG_NUMBER("line", config->book.title_line), ARG_SENTENCE("cause", &title));
    }
    return parsed;
}

Config *config_share(const Config *config) {
    Config *shared = (Config *)config;
    shared->sharers++;
    return shared;
}

void config_free(Config *config) {
    if (!config || config->sharers-- > 0)
        return;
    for (int i = 0; i < config->player_count; i++) {
        options_release(SECTION_ENGINE, &config->players[i]);
        free(config->players[i].name);
    }
    options_release(SECTION_TOURNAMENT, config);
    book_free(&config->book);
    sentences_free(&config->notes);
    free(config->players);
    free(config->folder);
    free(config->path);
    free(config);
}
