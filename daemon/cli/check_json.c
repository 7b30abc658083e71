#include "cli/check_json.h"

#include <string.h>

#include "arbiter/rating/sprt.h"
#include "command/answer.h"
#include "config/settings.h"
#include "report/values.h"

void check_json_set_settings(json_t *document, const Config *config) {
    Settings settings = settings_of(config);
    json_t *section = json_object(), *players = json_array();
    json_object_set_new(document, "settings", section);
    json_object_set_new(document, "players", players);
    for (int i = 0; i < settings.count; i++) {
        const Setting *setting = &settings.items[i];
        if (strcmp(setting->key, SETTING_KIND) == 0) {
            section = json_object();
            json_array_append_new(players,
                                  json_pack("{so ss so}", "name", value_text(setting->player),
                                            "kind", setting->value, "settings", section));
        } else {
            json_object_set_new(section, setting->key, value_text(setting->value));
        }
    }
    settings_free(&settings);
}

static json_t *match_value(const Tournament *tournament, const Match *match) {
    const char *second = match_is_bye(match) ? NULL : tournament->entries[match->entries[1]].name;
    bool has_limit = second && !sprt_is_open_ended(&tournament->rules);
    return json_pack("{si si so so so}", "round", match->round, "match", match->number, "first",
                     value_text(tournament->entries[match->entries[0]].name), "second",
                     value_text(second), "most_games",
                     value_unless_zero(has_limit ? match_games_possible(match) : 0));
}

json_t *check_json_schedule(const Tournament *paired) {
    json_t *list = json_array();
    for (int i = 0; i < paired->match_count; i++)
        json_array_append_new(list, match_value(paired, &paired->matches[i]));
    return list;
}

static json_t *findings_value(const Engine *engine, const Examination *examination) {
    bool is_known = examination->rule_is_tried || examination->doubt;
    json_t *value =
        json_pack("{so ss so sI sI si}", "about", value_text(engine->about), "swap2",
                  swap2_dialect_names[engine->dialect], "plays_rule",
                  is_known ? json_boolean(!examination->doubt) : json_null(), "start_ms",
                  (json_int_t)examination->first_move.start_time, "memory",
                  (json_int_t)examination->memory, "game_moves", examination->game_moves);
    answer_set_sentence(value, "doubt", examination->doubt);
    return value;
}

json_t *check_json_engine(const Preflight *preflight, const PreflightResult *result) {
    json_t *value =
        json_pack("{so sb}", "name", value_text(result->player->name), "ok", !result->failure);
    Sentence failure;
    if (result->failure)
        preflight_describe(preflight, result, &failure);
    else
        json_object_update_new(value, findings_value(result->engine, &result->examination));
    answer_set_sentence(value, "error", result->failure ? &failure : NULL);
    return value;
}
