#include "config/finals.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "arbiter/tournament/format.h"
#include "config/field.h"
#include "config/option/option.h"
#include "config/spelling.h"

enum { MOST_LATER_STAGES = 3 };

const char *finals_own_key(const char *key) {
    while (strncasecmp(key, FINALS_PREFIX, strlen(FINALS_PREFIX)) == 0)
        key += strlen(FINALS_PREFIX);
    return key;
}

int finals_places(const Config *config) {
    const Pair *places = pairs_find(&config->finals, "qualifiers");
    return places ? (int)strtol(places->value, NULL, 10) : 0;
}

bool finals_set_clocks(const Config *config) {
    const Pairs *own = &config->finals;
    return pairs_find(own, "move_time") || pairs_find(own, "game_time") ||
           pairs_find(own, "increment");
}

void finals_settle(Config *config) {
    Pairs typed = config->finals;
    config->finals = (Pairs){0};
    for (int i = 0; i < typed.count; i++) {
        const Pair *pair = &typed.items[i];
        const Option *option = option_find(SECTION_TOURNAMENT, pair->key);
        bool has_one_name = option && option->type != &family_type;
        pairs_set(&config->finals, has_one_name ? option->name : pair->key, mem_text(pair->value));
    }
    pairs_free(&typed);
}

/* A key of the finals displaces the inherited one, and those that it rules out. */
static const struct {
    const char *key, *displaced_by[2];
} inherited[] = {
    {.key = "rule"},
    {.key = "size"},
    {"opening", {"book"}},
    {"book", {"opening"}},
    {"book_order", {"opening", "book"}},
    {"book_symmetries", {"opening", "book"}},
    {.key = "encoding"},
    {.key = "move_time"},
    {.key = "game_time"},
    {.key = "increment"},
    {.key = "stake"},
    {"best_of", {"games", "sprt"}},
    {"games", {"best_of", "sprt"}},
    {.key = "on_paper"},
    {.key = "season"},
    {.key = "boards"},
    {.key = "concurrency"},
    {.key = "pin"},
    {.key = "pin_cores"},
    {.key = "broken"},
    {.key = "submissions"},
};

bool finals_inherit_key(const char *key) {
    for (int i = 0; i < COUNT_OF(inherited); i++)
        if (strcmp(inherited[i].key, key) == 0)
            return true;
    return false;
}

/* To name the opening of the tournament before is to keep its book. */
static bool is_displaced(const Config *source, const Section *own, const char *const *keys) {
    for (int i = 0; i < COUNT_OF(inherited[0].displaced_by) && keys[i]; i++) {
        const KeyValue *given = section_find(own, keys[i]);
        if (given && !spelling_match(given->value, opening_names[source->game.opening]))
            return true;
    }
    return false;
}

/* A ladder's short matches only serve its ratings. */
static bool is_ladders_own(const Config *source, const char *key) {
    return format_traits(source->rules.format)->is_ladder && strcmp(key, "games") == 0;
}

void finals_inherit(const Config *source, Draft *draft) {
    Section *section = &draft->tournament;
    int own_count = section->count;
    for (int i = 0; i < COUNT_OF(inherited); i++) {
        const Option *option = option_find(SECTION_TOURNAMENT, inherited[i].key);
        const Section own = {.count = own_count, .assignments = section->assignments};
        if (!option || (option->in_force && !option->in_force(source)) ||
            section_find(&own, option->name) || is_ladders_own(source, option->name) ||
            is_displaced(source, &own, inherited[i].displaced_by))
            continue;
        Buffer value = {0};
        option_write(option_slot(option, source, draft->folder), &value);
        section_append(section, option->name, buffer_text(&value), section->place);
        buffer_free(&value);
    }
}

static Place place_of(const Draft *source, const char *own_key) {
    char *key = mem_format(FINALS_PREFIX "%s", own_key);
    const KeyValue *given = source ? section_find(&source->tournament, key) : NULL;
    free(key);
    return given ? given->place : source ? source->finals : (Place){0};
}

static void add_default(Section *section, const char *key, const char *value) {
    if (!section_find(section, key))
        section_append(section, key, value, section->place);
}

/* With `written`, the source's draft, it checks them, and messages have the places of the keys. */
static Config *build(const Config *source, const Draft *written, const char *name, Error *error) {
    Draft draft;
    draft_init(&draft, source->path, source->folder);
    draft.is_stored = !written;
    Section *section = &draft.tournament;
    section->place = place_of(written, "qualifiers");
    section_append(section, "name", name, place_of(written, "name"));
    for (int i = 0; i < source->finals.count; i++) {
        const Pair *own = &source->finals.items[i];
        if (strcmp(own->key, "name") != 0)
            section_append(section, own->key, own->value, place_of(written, own->key));
    }
    add_default(section, "format", format_names[FORMAT_KNOCKOUT]);
    add_default(section, "entries_from", source->name);
    finals_inherit(source, &draft);
    Config *config = config_build(&draft, error);
    draft_free(&draft);
    return config;
}

char *finals_name(const Config *source) {
    const Pair *own = pairs_find(&source->finals, "name");
    return own ? mem_text(own->value) : mem_format("%s finals", source->name);
}

Config *finals_config(const Config *source, const char *name, Error *error) {
    return build(source, NULL, name, error);
}

static bool check_key(const char *key, Error *error) {
    static const char *const of_field[] = {"entries_from", "roster", "sign_up", "submissions",
                                           NULL};
    if (names_find(of_field, key) >= 0)
        return error_set(error, ERROR_INPUT, "finals-fill-themselves", ARG_TEXT("key", key));
    return (size_t)(finals_own_key(key) - key) < MOST_LATER_STAGES * strlen(FINALS_PREFIX) ||
           error_set(error, ERROR_INPUT, "too-many-stages", ARG_NUMBER("limit", MOST_LATER_STAGES));
}

static bool check_clocks(const Config *source, const Config *finals, Error *error) {
    const TimeControl *time = &finals->game.time[SEAT_OPENER];
    if (!finals_set_clocks(source))
        return true;
    if (time->increment && !time->game_time)
        return error_set(error, ERROR_INPUT, "increment-needs-game-time",
                         ARG_TEXT("player", finals->name));
    for (int i = 0; !time->move_time && !time->game_time && i < source->player_count; i++)
        if (source->players[i].kind == PLAYER_ENGINE)
            return error_set(error, ERROR_INPUT, "engine-needs-clock",
                             ARG_TEXT("engine", source->players[i].name));
    return true;
}

static bool check_fits(const Config *source, const Config *finals, Error *error) {
    int places = finals->rules.qualifiers, entries = field_size(source);
    if (strcmp(finals->name, source->name) == 0)
        return error_set(error, ERROR_INPUT, "name-taken", ARG_TEXT("tournament", source->name));
    if (entries && places > entries)
        return error_set(error, ERROR_INPUT, "more-qualifiers-than-entries",
                         ARG_NUMBER("qualifiers", places), ARG_NUMBER("entries", entries));
    return check_clocks(source, finals, error);
}

bool finals_check(const Draft *draft, const Config *config, Error *error) {
    const Pairs *own = &config->finals;
    const Pair *places = pairs_find(own, "qualifiers");
    if (places ? spelling_match(places->value, "none") : !own->count && !draft->finals.line)
        return true;
    if (!places) {
        error_set(error, ERROR_INPUT, "finals-need-qualifiers");
        return draft_blame(draft, own->count ? place_of(draft, own->items[0].key) : draft->finals,
                           error);
    }
    for (int i = 0; i < own->count; i++)
        if (!check_key(own->items[i].key, error))
            return draft_blame(draft, place_of(draft, own->items[i].key), error);
    char *name = finals_name(config);
    Config *finals = build(config, draft, name, error);
    bool is_possible = finals && (check_fits(config, finals, error) ||
                                  draft_blame(draft, place_of(draft, "qualifiers"), error));
    config_free(finals);
    free(name);
    return is_possible;
}
