#include "config/field.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/attendance.h"
#include "config/ini_syntax.h"
#include "config/words.h"

/* Null unless the whole of the list's first name is in quotes. */
static const char *after_quoted_name(const char *text) {
    const char *after = marks_after_quotation(words_skip_space(text));
    return after && strchr(",;", *words_skip_space(after)) ? words_skip_space(after) : NULL;
}

/* Names may have commas in them, so a list with a semicolon in it is cut at those instead. */
static char **split_names(const char *text) {
    char **names = NULL;
    const char *separator = text && strchr(text, ';') ? ";" : ",";
    while (text && *text) {
        const char *end = after_quoted_name(text);
        end = end ? end : text + strcspn(text, separator);
        texts_add(&names, ini_syntax_unquoted(text, end));
        text = end + (*end != '\0');
    }
    return names;
}

static bool is_entered(const Config *config, const char *name) {
    for (int i = 0; i < config->player_count; i++)
        if (strcmp(config->players[i].name, name) == 0)
            return true;
    return false;
}

bool field_check_avoid(const Config *config, const PlayerConfig *player, Error *error) {
    char **names = split_names(player->avoid);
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
    char **names = split_names(player->avoid);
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
