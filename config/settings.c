#include "config/settings.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "config/option/option.h"

void settings_add(Settings *settings, const char *player, const char *key, const char *value) {
    settings->items = mem_append(settings->items, settings->count, sizeof *settings->items);
    settings->items[settings->count++] =
        (Setting){mem_text(player), mem_text(key), mem_text(value)};
}

static void add_family(Settings *settings, const char *player, Slot slot) {
    const Pairs *pairs = slot.field;
    int prefix = (int)(option_member(slot.option, slot.key) - slot.key);
    for (int i = 0; i < pairs->count; i++) {
        char *key = mem_format("%.*s%s", prefix, slot.key, pairs->items[i].key);
        settings_add(settings, player, key, pairs->items[i].value);
        free(key);
    }
}

static void add_value(Settings *settings, const char *player, Slot slot) {
    Buffer value = {0};
    option_write(slot, &value);
    settings_add(settings, player, slot.key, buffer_text(&value));
    buffer_free(&value);
}

static void add_section(Settings *settings, const Config *config, SectionKind section,
                        const char *player, const void *owner) {
    for (const Option *option = options; option->name; option++) {
        if (!option_belongs_in(option, section) || !option_suits(option, config->rules.format) ||
            (option->in_force && !option->in_force(config)))
            continue;
        Slot slot = option_slot(option, owner, config->folder);
        if (option->type == &family_type)
            add_family(settings, player, slot);
        else if (option->type != &command_type || option->zero || *(char ***)slot.field)
            add_value(settings, player, slot);
    }
}

Settings settings_of(const Config *config) {
    Settings settings = {0};
    add_section(&settings, config, SECTION_TOURNAMENT, "", config);
    for (int i = 0; i < config->player_count; i++) {
        const PlayerConfig *player = &config->players[i];
        SectionKind section = player->kind == PLAYER_ENGINE ? SECTION_ENGINE : SECTION_HUMAN;
        settings_add(&settings, player->name, SETTING_KIND, section_names[section]);
        add_section(&settings, config, section, player->name, player);
    }
    return settings;
}

const char *settings_find(const Settings *settings, const char *player, const char *key) {
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (strcmp(setting->player, player) == 0 && strcmp(setting->key, key) == 0)
            return setting->value;
    }
    return NULL;
}

int settings_finals_places(const Settings *settings) {
    const char *places = settings_find(settings, "", "finals.qualifiers");
    return places ? (int)strtol(places, NULL, 10) : 0;
}

/* No file can name the format of imported games, so the option does not know it. */
static bool says_imported(const Setting *row) {
    return !*row->player && strcmp(row->key, "format") == 0 &&
           strcmp(row->value, format_names[FORMAT_IMPORTED]) == 0;
}

/* The database also keeps rows that no option accounts for. */
static void add_row(Draft *draft, const Setting *row) {
    if (*row->player && strcmp(row->key, SETTING_KIND) == 0) {
        bool is_engine = strcmp(row->value, section_names[SECTION_ENGINE]) == 0;
        draft_append_player(draft, is_engine ? SECTION_ENGINE : SECTION_HUMAN, row->player,
                            (Place){0});
        return;
    }
    Section *section = *row->player ? draft_find_player(draft, row->player) : &draft->tournament;
    if (section && option_find(section->kind, row->key) && !says_imported(row))
        section_append(section, row->key, row->value, (Place){0});
}

Config *settings_to_config(const Settings *settings, const char *folder, Error *error) {
    const char *name = settings_find(settings, "", "name");
    Draft draft;
    draft_init(&draft, name ? name : "settings", folder);
    draft.is_stored = true;
    for (int i = 0; i < settings->count; i++)
        add_row(&draft, &settings->items[i]);
    Config *config = config_build(&draft, error);
    draft_free(&draft);
    for (int i = 0; config && i < settings->count; i++)
        if (says_imported(&settings->items[i]))
            config->rules.format = FORMAT_IMPORTED;
    if (config && !config->name)
        config->name = mem_text("");
    return config;
}

static bool is_a_rule(const Option *option) {
    size_t start = offsetof(Config, rules);
    return option->scope == SCOPE_TOURNAMENT && option->offset >= start &&
           option->offset < start + sizeof(TournamentRules) &&
           option->offset != offsetof(Config, rules.format);
}

bool settings_read_rules(const Settings *settings, TournamentRules *rules, Error *error) {
    Config config = {0};
    for (const Option *option = options; option->name; option++) {
        const char *value = is_a_rule(option) ? settings_find(settings, "", option->name) : NULL;
        value = value ? value : option->fallback;
        if (is_a_rule(option) && value &&
            !option_set(option_slot(option, &config, ""), value, error))
            return error_wrap(error, "stored-setting-damaged");
    }
    *rules = config.rules;
    return true;
}

void settings_free(Settings *settings) {
    for (int i = 0; i < settings->count; i++) {
        free(settings->items[i].player);
        free(settings->items[i].key);
        free(settings->items[i].value);
    }
    free(settings->items);
    *settings = (Settings){0};
}

static int by_player_and_key(const void *left, const void *right) {
    const Setting *a = left, *b = right;
    int order = strcmp(a->player, b->player);
    return order ? order : strcmp(a->key, b->key);
}

SettingIndex setting_index_of(const Settings *settings) {
    SettingIndex index = {settings->count, mem_new((size_t)settings->count + 1, sizeof(Setting))};
    for (int i = 0; i < index.count; i++)
        index.sorted[i] = settings->items[i];
    qsort(index.sorted, (size_t)index.count, sizeof(Setting), by_player_and_key);
    return index;
}

const char *setting_index_find(const SettingIndex *index, const char *player, const char *key) {
    Setting wanted = {.player = (char *)player, .key = (char *)key};
    const Setting *found =
        bsearch(&wanted, index->sorted, (size_t)index->count, sizeof wanted, by_player_and_key);
    return found ? found->value : NULL;
}

void setting_index_free(SettingIndex *index) {
    free(index->sorted);
    *index = (SettingIndex){0};
}

static void add_unless_empty(Settings *settings, const char *key, Buffer *value) {
    if (value->length)
        settings_add(settings, "", key, buffer_text(value));
    buffer_free(value);
}

Settings scoring_settings(const TournamentRules *rules) {
    Settings settings = {0};
    Buffer value = {0};
    buffer_add_number(&value, rules->stake);
    add_unless_empty(&settings, "stake", &value);
    buffer_format(&value, "%g, %g, %g", rules->points.win, rules->points.draw, rules->points.loss);
    add_unless_empty(&settings, "match_points", &value);
    for (int i = 0; i < rules->rank_by.count; i++)
        buffer_format(&value, "%s%s", i ? ", " : "", criterion_names[rules->rank_by.items[i]]);
    add_unless_empty(&settings, "rank_by", &value);
    if (format_traits(rules->format)->counts_rounds)
        buffer_add(&value, tiebreak_edition_names[rules->tiebreak_edition]);
    add_unless_empty(&settings, "tiebreak_edition", &value);
    if (format_traits(rules->format)->counts_rounds && rules->rounds)
        buffer_add_number(&value, rules->rounds);
    add_unless_empty(&settings, "rounds", &value);
    if (rules->club_scorers)
        buffer_add_number(&value, rules->club_scorers);
    add_unless_empty(&settings, "club_scorers", &value);
    if (rules->groups)
        buffer_add_number(&value, rules->groups);
    add_unless_empty(&settings, "groups", &value);
    if (rules->boards)
        buffer_add_number(&value, rules->boards);
    add_unless_empty(&settings, "boards", &value);
    if (rules->boards && format_traits(rules->format)->counts_rounds)
        buffer_format(&value, "%g", rules->requested_bye_points);
    add_unless_empty(&settings, "bye_points", &value);
    return settings;
}
