#include "config/draft.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "config/spelling.h"
#include "words/words.h"

const char *const section_names[] = {"tournament", "engines", "engine", "human", NULL};

void draft_init(Draft *draft, const char *path, const char *folder) {
    *draft = (Draft){.path = mem_text(path),
                     .folder = mem_text(folder),
                     .tournament.kind = SECTION_TOURNAMENT,
                     .engines.kind = SECTION_ENGINES};
}

void section_free(Section *section) {
    for (int i = 0; i < section->count; i++) {
        free(section->assignments[i].key);
        free(section->assignments[i].value);
    }
    free(section->assignments);
    free(section->name);
}

void draft_free(Draft *draft) {
    section_free(&draft->tournament);
    section_free(&draft->engines);
    for (int i = 0; i < draft->player_count; i++)
        section_free(&draft->players[i]);
    free(draft->players);
    texts_free(draft->sources);
    texts_free(draft->notes);
    free(draft->folder);
    free(draft->path);
}

Section *draft_find_player(const Draft *draft, const char *name) {
    for (int i = 0; i < draft->player_count; i++)
        if (strcmp(draft->players[i].name, name) == 0)
            return &draft->players[i];
    return NULL;
}

static bool check_room_for(const Draft *draft, const char *name, Error *error) {
    if (draft->player_count == DRAFT_MAX_PLAYERS)
        return error_input(error, "too many players; the limit is %d", DRAFT_MAX_PLAYERS);
    const Section *earlier = draft_find_player(draft, name);
    return !earlier ||
           error_input(error,
                       "the name \"%s\" is already used on line %d; each player needs its own",
                       name, earlier->place.line);
}

Section *draft_add_player(Draft *draft, SectionKind kind, const char *name, Place place,
                          Error *error) {
    char *composed = spelling_to_name(name, error);
    if (!composed || !check_room_for(draft, composed, error)) {
        free(composed);
        return NULL;
    }
    draft->players = mem_append(draft->players, draft->player_count, sizeof *draft->players);
    Section *section = &draft->players[draft->player_count++];
    *section = (Section){.kind = kind, .name = composed, .place = place};
    return section;
}

const KeyValue *section_find(const Section *section, const char *key) {
    for (int i = section->count - 1; i >= 0; i--)
        if (spelling_match(section->assignments[i].key, key))
            return &section->assignments[i];
    return NULL;
}

bool section_assign(Section *section, const char *key, const char *value, Place place,
                    Error *error) {
    /* Every engine gets a copy of [engines], so the file's own limit would not bound memory. */
    section->bytes += strlen(key) + strlen(value);
    if (section->count == SECTION_MAX_ASSIGNMENTS || section->bytes > SECTION_MAX_BYTES)
        return error_input(error, "this section is too large; the limit is %d keys and %d KiB",
                           SECTION_MAX_ASSIGNMENTS, SECTION_MAX_BYTES >> 10);
    section->assignments = mem_append(section->assignments, section->count, sizeof(KeyValue));
    section->assignments[section->count++] = (KeyValue){mem_text(key), mem_text(value), place};
    return true;
}

bool draft_blame(const Draft *draft, Place place, Error *error) {
    if (place.override)
        return error_prefix(error, "--set %.*s: ", spelling_excerpt(place.override),
                            place.override);
    if (place.line)
        return error_prefix(error, "%s:%d: ", place.file ? place.file : draft->path, place.line);
    return error_prefix(error, "%s: ", draft->path);
}

void draft_note(Draft *draft, Place place, const char *format, ...) {
    Error note = {0};
    va_list values;
    va_start(values, format);
    char text[1024];
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    error_input(&note, "%s", text);
    draft_blame(draft, place, &note);
    texts_add(&draft->notes, mem_text(words_english(&note.sentence).text));
}
