#include "config/draft.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "config/spelling.h"

const char *const section_names[] = {"tournament", "engines", "engine", "human", "finals", NULL};

void draft_init(Draft *draft, const char *path, const char *folder) {
    *draft = (Draft){.path = mem_text(path),
                     .folder = mem_text(folder),
                     .indexes = json_object(),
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
    sentences_free(&draft->notes);
    json_decref(draft->indexes);
    free(draft->folder);
    free(draft->path);
}

Section *draft_find_player(const Draft *draft, const char *name) {
    const json_t *added_at = json_object_get(draft->indexes, name);
    if (!added_at)
        return NULL;
    json_int_t index = json_integer_value(added_at);
    if (index < draft->player_count && strcmp(draft->players[index].name, name) == 0)
        return &draft->players[index];
    for (int i = 0; i < draft->player_count; i++) /* he has been moved, or taken out */
        if (strcmp(draft->players[i].name, name) == 0)
            return &draft->players[i];
    return NULL;
}

static bool check_room_for(const Draft *draft, const char *name, Error *error) {
    if (draft->player_count == DRAFT_MAX_PLAYERS)
        return error_set(error, ERROR_INPUT, "too-many-players",
                         ARG_NUMBER("limit", DRAFT_MAX_PLAYERS));
    const Section *earlier = draft_find_player(draft, name);
    if (earlier && !earlier->place.line)
        return error_set(error, ERROR_INPUT, "name-used-twice", ARG_TEXT("player", name));
    return !earlier || error_set(error, ERROR_INPUT, "name-used-on-line", ARG_TEXT("player", name),
                                 ARG_NUMBER("line", earlier->place.line));
}

Section *draft_append_player(Draft *draft, SectionKind kind, const char *name, Place place) {
    json_object_set_new_nocheck(draft->indexes, name, json_integer(draft->player_count));
    draft->players = mem_append(draft->players, draft->player_count, sizeof *draft->players);
    Section *section = &draft->players[draft->player_count++];
    *section = (Section){.kind = kind, .name = mem_text(name), .place = place};
    return section;
}

Section *draft_add_player(Draft *draft, SectionKind kind, const char *name, Place place,
                          Error *error) {
    char *composed = spelling_to_name(name, error);
    bool fits = composed && check_room_for(draft, composed, error);
    Section *section = fits ? draft_append_player(draft, kind, composed, place) : NULL;
    free(composed);
    return section;
}

const KeyValue *section_find(const Section *section, const char *key) {
    for (int i = section->count - 1; i >= 0; i--)
        if (spelling_match(section->assignments[i].key, key))
            return &section->assignments[i];
    return NULL;
}

void section_append(Section *section, const char *key, const char *value, Place place) {
    section->assignments = mem_append(section->assignments, section->count, sizeof(KeyValue));
    section->assignments[section->count++] = (KeyValue){mem_text(key), mem_text(value), place};
}

bool section_assign(Section *section, const char *key, const char *value, Place place,
                    Error *error) {
    /* Every engine gets a copy of [engines], so the file's own limit would not bound memory. */
    section->bytes += strlen(key) + strlen(value);
    if (section->count >= SECTION_MAX_ASSIGNMENTS || section->bytes > SECTION_MAX_BYTES)
        return error_set(error, ERROR_INPUT, "section-too-large",
                         ARG_NUMBER("keys", SECTION_MAX_ASSIGNMENTS),
                         ARG_NUMBER("size", SECTION_MAX_BYTES >> 10));
    section_append(section, key, value, place);
    return true;
}

static void add_place(const Draft *draft, Place place, Sentence *sentence) {
    if (place.override)
        sentence_set(sentence, "in-set", ARG_SENTENCE("cause", sentence),
                     ARG_EXCERPT("word", place.override));
    else if (place.line)
        sentence_set(sentence, "at-line", ARG_SENTENCE("cause", sentence),
                     ARG_TEXT("path", place.file ? place.file : draft->path),
                     ARG_NUMBER("line", place.line));
    else
        sentence_set(sentence, "in", ARG_SENTENCE("cause", sentence),
                     ARG_TEXT("place", draft->path));
}

bool draft_blame(const Draft *draft, Place place, Error *error) {
    add_place(draft, place, &error->sentence);
    return false;
}

void draft_add_note(Draft *draft, Place place, const char *code, const Argument *arguments) {
    Sentence *note = sentences_append(&draft->notes);
    sentence_pack(note, code, arguments);
    add_place(draft, place, note);
}
