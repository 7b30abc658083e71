/* From a Draft to a Config: the table's defaults, then each assignment in turn. */
#include <string.h>

#include "arbiter/support/memory.h"
#include "config/constraints.h"
#include "config/option/option.h"

static bool set_defaults(const Draft *draft, SectionKind section, void *owner, Error *error) {
    for (const Option *option = options; option->name; option++)
        if (option->fallback && option_belongs_in(option, section) &&
            !option_set(option_slot(option, owner, draft->folder), option->fallback, error))
            return false;
    return true;
}

/* `found` holds the options of the section's assignments, up to and including number `index`. */
static bool check_not_repeated(const Section *section, const Option *const *found, int index,
                               Error *error) {
    const KeyValue *later = &section->assignments[index];
    const char *member = option_member(found[index], later->key);
    for (int i = 0; i < index && !later->place.override; i++) {
        const KeyValue *earlier = &section->assignments[i];
        if (found[i] == found[index] && strcmp(option_member(found[i], earlier->key), member) == 0)
            return error_set(error, ERROR_INPUT,
                             earlier->place.line ? "key-repeated" : "key-given-twice",
                             ARG_TEXT("key", later->key), ARG_NUMBER("line", earlier->place.line));
    }
    return true;
}

static bool check_keys(const Draft *draft, const Section *section, Error *error) {
    const Option *found[SECTION_MAX_ASSIGNMENTS];
    for (int i = 0; i < section->count; i++) {
        const KeyValue *assignment = &section->assignments[i];
        found[i] = option_find(section->kind, assignment->key);
        if (found[i] ? !check_not_repeated(section, found, i, error)
                     : !option_refuse_key(section->kind, assignment->key, error))
            return draft_blame(draft, assignment->place, error);
    }
    return true;
}

static bool set_values(const Draft *draft, const Section *section, void *owner, Error *error) {
    for (int i = 0; i < section->count; i++) {
        const KeyValue *assignment = &section->assignments[i];
        Slot slot = option_slot(option_find(section->kind, assignment->key), owner, draft->folder);
        slot.key = assignment->key;
        if (!option_set(slot, assignment->value, error))
            return draft_blame(draft, assignment->place, error);
    }
    return true;
}

static bool apply_section(const Draft *draft, const Section *section, void *owner, Error *error) {
    return (draft->is_stored || check_keys(draft, section, error)) &&
           set_values(draft, section, owner, error);
}

/* A mistake in [engines] is one even while the file lists no engine. */
static bool check_engines_section(const Draft *draft, Error *error) {
    PlayerConfig nobody = {0};
    bool valid = apply_section(draft, &draft->engines, &nobody, error);
    options_release(SECTION_ENGINE, &nobody);
    return valid;
}

static bool add_player(const Draft *draft, const Section *section, Config *config, Error *error) {
    bool is_engine = section->kind == SECTION_ENGINE;
    PlayerConfig *player = &config->players[config->player_count++];
    *player = (PlayerConfig){.kind = is_engine ? PLAYER_ENGINE : PLAYER_HUMAN,
                             .name = mem_text(section->name),
                             .line = section->place.line,
                             .time = config->game.time[SEAT_OPENER]};
    return set_defaults(draft, section->kind, player, error) &&
           (!is_engine || set_values(draft, &draft->engines, player, error)) &&
           apply_section(draft, section, player, error);
}

static bool fill(const Draft *draft, Config *config, Error *error) {
    if (!set_defaults(draft, SECTION_TOURNAMENT, config, error) ||
        !apply_section(draft, &draft->tournament, config, error) ||
        !check_engines_section(draft, error))
        return false;
    for (int i = 0; i < draft->player_count; i++)
        if (!add_player(draft, &draft->players[i], config, error))
            return false;
    constraints_settle(draft, config);
    return draft->is_stored || constraints_check(draft, config, error);
}

Config *config_build(const Draft *draft, Error *error) {
    Config *config = mem_new(1, sizeof *config);
    config->path = mem_text(draft->path);
    config->folder = mem_text(draft->folder);
    sentences_add_all(&config->notes, &draft->notes);
    config->players = mem_new((size_t)draft->player_count, sizeof *config->players);
    if (fill(draft, config, error))
        return config;
    config_free(config);
    return NULL;
}
