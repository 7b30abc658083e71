#include "report/context.h"

#include "config/scoring.h"
#include "report/values.h"

static json_t *event_value(const TournamentRules *rules) {
    json_t *value = json_pack("{ss}", "format", format_names[rules->format]);
    Settings settings = scoring_settings(rules);
    for (int i = 0; i < settings.count; i++)
        json_object_set_new(value, settings.items[i].key, json_string(settings.items[i].value));
    settings_free(&settings);
    return value;
}

static void set_unless_zero(json_t *value, const char *key, int number) {
    if (number)
        json_object_set_new(value, key, json_integer(number));
}

static json_t *entry_value(const Tournament *facts, int index) {
    const Entry *entry = &facts->entries[index];
    json_t *value = json_pack("{sosi}", "name", value_text(entry->name), "entry", index + 1);
    if (!entry->is_engine)
        json_object_set_new(value, "human", json_true());
    if (entry->club)
        json_object_set_new(value, "club", value_text(entry->club));
    if (entry->status != ENTRY_ACTIVE)
        json_object_set_new(value, "status", json_string(entry_status_names[entry->status]));
    set_unless_zero(value, "rating", entry->rating);
    set_unless_zero(value, "first_round", entry->first_round);
    set_unless_zero(value, "last_round", entry->last_round);
    return value;
}

/* A test may close its match at any game, and the record must read the same before and after. */
static MatchEnding ending_of(const Tournament *facts, const Match *match) {
    bool is_test = facts->rules.sprt.bounds.elo0 != facts->rules.sprt.bounds.elo1;
    return is_test && match->ending == ENDING_NONE ? ENDING_CLOSED : match->ending;
}

/* More `games` may be asked for later, and that must not change the records of those played. So
 * such a match states no length, and is as long as its games. */
static bool is_open_ended(const Match *match) {
    return match->rules.games && !match->rules.is_decisive;
}

static json_t *pairing_value(const Tournament *facts, const Match *match) {
    json_t *players = json_array();
    for (int side = 0; side < SIDES && match->entries[side] != NO_ENTRY; side++)
        json_array_append_new(players, entry_value(facts, match->entries[side]));
    json_t *value = json_pack("{sisisosssisiss}", "round", match->round, "match", match->number,
                              "players", players, "draws", draw_policy_names[match->rules.draws],
                              "best_of", is_open_ended(match) ? 0 : match->rules.best_of, "games",
                              is_open_ended(match) ? 0 : match->rules.games, "ending",
                              match_ending_names[ending_of(facts, match)]);
    if (match->rules.is_decisive)
        json_object_set_new(value, "extra_games", json_integer(match->rules.extra_games));
    if (match_is_bye(match)) {
        json_object_set_new(value, "bye", json_string(bye_kind_names[match->bye]));
        json_object_set_new(value, "bye_points", value_number(match->bye_points));
    }
    return value;
}

static bool is_unplayed(const Tournament *facts, int index) {
    return index >= 0 && index < facts->match_count && match_is_unplayed(&facts->matches[index]);
}

/* Those of a later round are left to the next match, if there is one. */
static int last_to_carry(const Tournament *facts, int own) {
    int last = own;
    while (is_unplayed(facts, last + 1))
        last++;
    if (last + 1 < facts->match_count)
        while (facts->matches[last].round != facts->matches[own].round)
            last--;
    return last;
}

void context_add(json_t *record, const Tournament *facts, int match) {
    if (match > facts->match_count)
        return;
    int first = match - 1;
    while (is_unplayed(facts, first - 1))
        first--;
    json_t *pairings = json_array();
    for (int i = first, last = last_to_carry(facts, match - 1); i <= last; i++)
        json_array_append_new(pairings, pairing_value(facts, &facts->matches[i]));
    json_object_set_new(record, "event", event_value(&facts->rules));
    json_object_set_new(record, "pairings", pairings);
}
