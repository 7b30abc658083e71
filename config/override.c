/* The words of --set, as assignments that come after the file's own. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "config/draft.h"
#include "config/spelling.h"

static bool skip_prefix(const char **text, const char *prefix) {
    if (strncasecmp(*text, prefix, strlen(prefix)) != 0)
        return false;
    *text += strlen(prefix);
    return true;
}

static bool assign(Section *section, const char *text, Place place, Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals)
        return error_set(error, ERROR_INPUT, "set-needs-equals");
    char *key = spelling_trim(text, (size_t)(equals - text));
    char *value = spelling_trim(equals + 1, strlen(equals + 1));
    bool assigned = section_assign(section, key, value, place, error);
    free(value);
    free(key);
    return assigned;
}

/* Names and keys may both hold dots, so the longest name that fits is the one meant. */
static Section *find_player(const Draft *draft, SectionKind kind, const char *text,
                            const char **rest) {
    Section *found = NULL;
    for (const char *dot = strchr(text, '.'); dot; dot = strchr(dot + 1, '.')) {
        char *typed = spelling_trim(text, (size_t)(dot - text));
        char *name = text_compose(typed);
        Section *player = name ? draft_find_player(draft, name) : NULL;
        if (player && player->kind == kind) {
            found = player;
            *rest = dot + 1;
        }
        free(name);
        free(typed);
    }
    return found;
}

static bool assign_to_player(Draft *draft, SectionKind kind, const char *text, Place place,
                             Error *error) {
    Section *player = find_player(draft, kind, text, &text);
    if (!player)
        return error_set(error, ERROR_INPUT, "set-no-such-player", ARG_TEXT("path", draft->path),
                         ARG_TEXT("kind", section_names[kind]));
    return assign(player, text, place, error);
}

static bool apply(Draft *draft, Place place, Error *error) {
    const char *text = place.override;
    if (skip_prefix(&text, "engine."))
        return assign_to_player(draft, SECTION_ENGINE, text, place, error);
    if (skip_prefix(&text, "human."))
        return assign_to_player(draft, SECTION_HUMAN, text, place, error);
    if (skip_prefix(&text, "engines."))
        return assign(&draft->engines, text, place, error);
    skip_prefix(&text, "tournament.");
    return assign(&draft->tournament, text, place, error);
}

/* A file has been decoded by now, but a word comes as the shell gave it. */
static bool check_encoding(const char *word, Error *error) {
    char *composed = text_compose(word);
    bool is_utf8 = composed != NULL;
    free(composed);
    if (is_utf8)
        return true;
    Buffer shown = {0};
    text_add_printable(&shown, word, (size_t)spelling_excerpt(word));
    error_set(error, ERROR_INPUT, "set-not-utf8", ARG_TEXT("word", buffer_text(&shown)));
    buffer_free(&shown);
    return false;
}

bool draft_override(Draft *draft, const char *word, Error *error) {
    if (!check_encoding(word, error))
        return false;
    Place place = {.override = word};
    return apply(draft, place, error) || draft_blame(draft, place, error);
}
