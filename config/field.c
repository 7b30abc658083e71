#include "config/field.h"

#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/teams/team.h"
#include "config/option/name_list.h"
#include "config/spelling.h"

static bool is_entered(const Config *config, const char *name) {
    for (int i = 0; i < config->player_count; i++)
        if (strcmp(config->players[i].name, name) == 0)
            return true;
    return false;
}

bool field_check_avoid(const Config *config, const PlayerConfig *player, Error *error) {
    char **names = name_list_split(player->avoid);
    bool valid = true;
    for (int i = 0; valid && names && names[i]; i++)
        valid = (is_entered(config, names[i]) && strcmp(names[i], player->name) != 0) ||
                error_set(error, ERROR_INPUT, "cannot-avoid", ARG_TEXT("player", player->name),
                          ARG_TEXT("other", names[i]));
    texts_free(names);
    return valid;
}

bool field_check_names(const Config *config, Error *error) {
    for (int i = 0; i < config->player_count; i++) {
        const char *name = config->players[i].name;
        for (int other = 0; strstr(name, "  ") && other < config->player_count; other++)
            if (other != i && spelling_is_same_name(name, config->players[other].name))
                return error_set(error, ERROR_INPUT, "name-differs-by-space",
                                 ARG_TEXT("player", name),
                                 ARG_TEXT("other", config->players[other].name));
    }
    return true;
}

static EntryStatus status_of(const PlayerConfig *player) {
    if (player->is_disqualified)
        return ENTRY_DISQUALIFIED;
    return player->has_withdrawn ? ENTRY_WITHDRAWN : ENTRY_ACTIVE;
}

void field_describe(Entry *entry, const PlayerConfig *player) {
    entry->club = mem_text(player->club);
    details_copy(entry->details, player->details);
    entry->rating = player->rating;
    entry->is_engine = player->kind == PLAYER_ENGINE;
    entry->first_round = player->first_round;
    entry->last_round = player->last_round;
    entry->group = player->group;
    for (int i = 0; i < player->byes.count; i++)
        if (!numbers_contain(&entry->bye_rounds, player->byes.items[i]))
            numbers_add(&entry->bye_rounds, player->byes.items[i]);
}

static void add_avoided(const Tournament *tournament, Entry *entry, const PlayerConfig *player) {
    char **names = name_list_split(player->avoid);
    for (int i = 0; names && names[i]; i++) {
        int other = tournament_find_entry(tournament, names[i]);
        if (other != NO_ENTRY && !numbers_contain(&entry->avoids, other))
            numbers_add(&entry->avoids, other);
    }
    texts_free(names);
}

Tournament field_of(const Config *config) {
    Tournament tournament = {.rules = config->rules};
    for (int i = 0; i < config->player_count; i++) {
        Entry *entry = tournament_add_entry(&tournament, config->players[i].name);
        field_describe(entry, &config->players[i]);
        entry->status = status_of(&config->players[i]);
    }
    for (int i = 0; i < config->player_count; i++)
        add_avoided(&tournament, &tournament.entries[i], &config->players[i]);
    return tournament;
}

bool field_check_teams(const Config *config, Error *error) {
    if (!config->rules.boards)
        return true;
    Tournament field = field_of(config);
    bool is_valid = teams_check_clubs(&field, error) &&
                    (config->rules.sign_up || teams_check_sizes(&field, error));
    tournament_free(&field);
    return is_valid;
}

int field_size(const Config *config) {
    int count = config->player_count;
    if (config->rules.sign_up || config->takes_submissions)
        return 0;
    if (config->rules.boards) {
        Tournament field = field_of(config);
        Teams teams = teams_of(&field);
        count = teams.field.entry_count;
        teams_free(&teams);
        tournament_free(&field);
    }
    return config->entries_from && count < config->rules.qualifiers ? config->rules.qualifiers
                                                                    : count;
}
