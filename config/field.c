#include "config/field.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/attendance.h"
#include "config/option/name_list.h"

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
                error_input(error, "%s cannot avoid \"%s\", for no other player has that name",
                            player->name, names[i]);
    texts_free(names);
    return valid;
}

static EntryStatus status_of(const PlayerConfig *player) {
    if (player->is_disqualified)
        return ENTRY_DISQUALIFIED;
    return player->has_withdrawn ? ENTRY_WITHDRAWN : ENTRY_ACTIVE;
}

void field_describe(Tournament *tournament, int index, const PlayerConfig *player) {
    Entry *entry = &tournament->entries[index];
    Entry described = {.name = mem_text(entry->name),
                       .club = mem_text(player->club),
                       .rating = player->rating,
                       .is_engine = player->kind == PLAYER_ENGINE,
                       .status = entry->status,
                       .first_round = player->first_round,
                       .last_round = player->last_round,
                       .is_checked_in = entry->is_checked_in,
                       .link_generation = entry->link_generation,
                       .is_paired = entry->is_paired};
    for (int i = 0; i < player->byes.count; i++)
        if (!numbers_contain(&described.bye_rounds, player->byes.items[i]))
            numbers_add(&described.bye_rounds, player->byes.items[i]);
    char **names = name_list_split(player->avoid);
    for (int i = 0; names && names[i]; i++) {
        int other = tournament_find_entry(tournament, names[i]);
        if (other != NO_ENTRY && !numbers_contain(&described.avoids, other))
            numbers_add(&described.avoids, other);
    }
    texts_free(names);
    entry_free(entry);
    *entry = described;
    attendance_set_status(tournament, index, status_of(player));
}

Tournament field_of(const Config *config) {
    Tournament tournament = {.rules = config->rules};
    for (int i = 0; i < config->player_count; i++)
        tournament_add_entry(&tournament, config->players[i].name);
    for (int i = 0; i < config->player_count; i++)
        field_describe(&tournament, i, &config->players[i]);
    return tournament;
}
