#include "command/status/changes.h"

#include "command/answer.h"
#include "config/finals.h"
#include "report/values.h"
#include "store/field.h"
#include "tournament/config_diff.h"
#include "tournament/edit/undo.h"

static const char *const policy_words[] = {[CHANGE_TO_ACCEPT] = "force",
                                           [CHANGE_HARMLESS] = "free",
                                           [CHANGE_HARMLESS_IF_MORE] = "force",
                                           [CHANGE_IMPOSSIBLE] = "never"};

static void add_settings(json_t *answer, const Settings *rows, bool has_results) {
    json_t *settings = json_object(), *changes = json_object();
    for (const Option *option = options; option->name; option++) {
        if (option->scope != SCOPE_TOURNAMENT || option->type == &family_type)
            continue;
        const char *value = settings_find(rows, "", option->name);
        if (value)
            json_object_set_new(settings, option->name, value_text(value));
        json_object_set_new(
            changes, option->name,
            json_string(policy_words[config_diff_policy_of_set(option, has_results)]));
    }
    for (const Setting *row = rows->items; row < rows->items + rows->count; row++)
        if (finals_own_key(row->key) != row->key)
            json_object_set_new(settings, row->key, value_text(row->value));
    json_object_update_new(answer, json_pack("{so so sb}", "settings", settings, "setting_changes",
                                             changes, "has_results", has_results));
}

static bool add_undo(json_t *answer, Store *store, TournamentId id, Error *error) {
    Sentences message = {0};
    int64_t made_at = 0;
    bool done = undo_describe(store, id, &message, &made_at, error);
    json_t *undo = message.count ? json_pack("{sI}", "at", (json_int_t)made_at) : json_null();
    if (message.count)
        answer_set_message(undo, &message);
    json_object_set_new(answer, "undo", undo);
    sentences_free(&message);
    return done;
}

bool status_add_changes(json_t *answer, Store *store, TournamentId id, bool is_playing,
                        Error *error) {
    StoredTournament stored;
    bool has_results = false;
    if (!store_has_results(store, id, &has_results, error) ||
        !store_load_rules(store, id, &stored, error))
        return false;
    add_settings(answer, &stored.settings, has_results || is_playing);
    json_object_update_new(answer,
                           json_pack("{so so}", "qualifier", value_text(stored.stages.qualifier),
                                     "finals", value_text(stored.stages.finals)));
    stored_tournament_free(&stored);
    return add_undo(answer, store, id, error);
}
