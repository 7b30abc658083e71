/* Reads back what report/context.c writes. */
#include <limits.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "config/settings.h"
#include "import/fields.h"

enum { MAX_POINTS = 1000, MAX_EXTRA_GAMES = 1000 };

void context_free(Context *context) {
    tournament_free(&context->facts);
    numbers_free(&context->positions);
}

static void read_event(Fields event, TournamentRules *rules) {
    static const char *const keys[] = {"stake", "match_points", "rank_by", "rounds", NULL};
    Settings settings = {0};
    for (int i = 0; keys[i]; i++)
        if (field_text(event, keys[i]))
            settings_add(&settings, "", keys[i], field_text(event, keys[i]));
    if (fields_are_good(event))
        settings_read_rules(&settings, rules, event.error);
    rules->format = (Format)field_word(event, "format", format_names, FORMAT_IMPORTED);
    settings_free(&settings);
}

static int read_player(Fields player, Context *context) {
    const char *name = field_text(player, "name");
    Entry *entry = tournament_add_entry(&context->facts, name ? name : "");
    if (fields_are_good(player))
        arrival_check_name(&entry->name, player.error);
    entry->is_engine = !json_is_true(json_object_get(player.object, "human"));
    entry->club = mem_text(field_text(player, "club"));
    entry->status = (EntryStatus)field_word(player, "status", entry_status_names, ENTRY_ACTIVE);
    entry->rating = field_number(player, "rating", -IMPORT_MAX_NUMBER, IMPORT_MAX_NUMBER, 0);
    entry->first_round = field_number(player, "first_round", 0, IMPORT_MAX_NUMBER, 0);
    entry->last_round = field_number(player, "last_round", 0, IMPORT_MAX_NUMBER, 0);
    numbers_add(&context->positions, field_number(player, "entry", 1, IMPORT_MAX_NUMBER, 0));
    return context->facts.entry_count - 1;
}

static void read_terms(Fields pairing, Match *match) {
    match->rules = (MatchRules){
        .best_of = field_number(pairing, "best_of", 0, IMPORT_MAX_NUMBER, 0),
        .games = field_number(pairing, "games", 0, INT_MAX / 2, 0),
        .draws = (DrawPolicy)field_word(pairing, "draws", draw_policy_names, DRAWS_HALF),
        .is_decisive = json_object_get(pairing.object, "extra_games") != NULL,
        .extra_games = field_number(pairing, "extra_games", 0, MAX_EXTRA_GAMES, 0)};
    match->ending = (MatchEnding)field_word(pairing, "ending", match_ending_names, ENDING_NONE);
    match->bye = (ByeKind)field_word(pairing, "bye", bye_kind_names, BYE_ALLOCATED);
    match->bye_points = json_number_value(json_object_get(pairing.object, "bye_points"));
    if (match->bye_points < 0 || match->bye_points > MAX_POINTS)
        fields_refuse(pairing, "bye_points", "from 0 to 1000");
}

static void read_pairing(Fields pairing, Context *context) {
    const json_t *players = field_value(pairing, "players", JSON_ARRAY, "a list");
    size_t count = json_array_size(players);
    if (count < 1 || count > SIDES) {
        fields_refuse(pairing, "players", "a list of one or two");
        return;
    }
    int sides[SIDES] = {NO_ENTRY, NO_ENTRY};
    for (size_t side = 0; side < count; side++)
        sides[side] = read_player((Fields){json_array_get(players, side), pairing.error}, context);
    const Entry *entries = context->facts.entries;
    if (count == SIDES && strcmp(entries[sides[0]].name, entries[sides[1]].name) == 0)
        fields_refuse(pairing, "players", "two different players");
    int round = field_number(pairing, "round", 1, IMPORT_MAX_ROUND, 1);
    Match *match = tournament_add_match(&context->facts, round, sides[0], sides[1]);
    match->number = field_number(pairing, "match", 1, IMPORT_MAX_NUMBER, 1);
    read_terms(pairing, match);
}

void fields_read_context(Fields record, Context *context) {
    /* Other programs' records may well have an "event" that is just a title. */
    const json_t *event = json_object_get(record.object, "event");
    context->has_rules = json_is_object(event);
    if (context->has_rules)
        read_event((Fields){event, record.error}, &context->facts.rules);
    const json_t *pairings = field_value(record, "pairings", JSON_ARRAY, "a list");
    for (size_t i = 0; i < json_array_size(pairings) && fields_are_good(record); i++)
        read_pairing((Fields){json_array_get(pairings, i), record.error}, context);
    if (context->facts.match_count)
        context->facts.rules.match = context->facts.matches[0].rules;
}
