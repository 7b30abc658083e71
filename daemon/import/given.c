#include "import/given.h"

#include <stdlib.h>

#include "arbiter/support/names.h"
#include "config/option/option.h"
#include "config/spelling.h"

/* Those that mean something once the games have been played. */
static const char *const keys[] = {"players", "season",       "date", "end_date", "place",
                                   "arbiter", "rated",        "rule", "size",     "stake",
                                   "rank_by", "match_points", NULL};

static bool read_players(GivenSettings *given, const char *value, Error *error) {
    static const char *const kinds[] = {"people", "engines", NULL};
    given->players = (PlayersKind)(names_find(kinds, value) + 1);
    return given->players || error_set(error, ERROR_INPUT, "import-players-kind");
}

static void keep(GivenSettings *given, const Config *config, Slot slot) {
    const char *key = slot.option->name;
    if (slot.field == &config->game.rule) {
        given->has_rule = true;
        given->rule = config->game.rule;
    } else if (slot.field == &config->game.size) {
        given->size = config->game.size;
    } else if (slot.field == &config->date) {
        given->first_day = config->date;
    } else if (slot.field == &config->end_date) {
        given->last_day = config->end_date;
    } else {
        Buffer value = {0};
        option_write(slot, &value);
        settings_add(&given->settings, "", key, buffer_text(&value));
        buffer_free(&value);
    }
}

static bool read_key(GivenSettings *given, const char *key, const char *value, Error *error) {
    if (spelling_match(key, "players"))
        return read_players(given, value, error);
    const Option *option = option_find(SECTION_TOURNAMENT, key);
    if (!option || names_find(keys, option->name) < 0) {
        Sentence all = spelling_alternatives(keys);
        return error_set(error, ERROR_INPUT, "import-set-key", ARG_SENTENCE("keys", &all));
    }
    Config config = {0};
    Slot slot = option_slot(option, &config, "");
    bool is_read = option_set(slot, value, error);
    if (is_read)
        keep(given, &config, slot);
    options_release(SECTION_TOURNAMENT, &config);
    return is_read && (!given->last_day || given->first_day <= given->last_day ||
                       error_set(error, ERROR_INPUT, "import-ends-first"));
}

bool given_read(GivenSettings *given, const char *word, Error *error) {
    Draft draft;
    draft_init(&draft, "", "");
    bool is_read = draft_override(&draft, word, error);
    if (is_read) {
        const KeyValue *pair = draft.tournament.assignments;
        is_read = read_key(given, pair ? pair->key : "", pair ? pair->value : "", error) ||
                  draft_blame(&draft, (Place){.override = word}, error);
    }
    draft_free(&draft);
    return is_read;
}

void given_apply(const GivenSettings *given, TournamentRules *rules) {
    Config config = {.rules = *rules};
    for (int i = 0; i < given->settings.count; i++) {
        const Setting *setting = &given->settings.items[i];
        const Option *option = option_find(SECTION_TOURNAMENT, setting->key);
        option_set(option_slot(option, &config, ""), setting->value, &(Error){0});
    }
    *rules = config.rules;
    options_release(SECTION_TOURNAMENT, &config);
}
