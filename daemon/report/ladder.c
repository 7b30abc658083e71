#include "report/ladder.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/ladder/ladder.h"
#include "config/option/option.h"
#include "report/phrases.h"
#include "report/values.h"
#include "store/games/games.h"

/* Each moment costs a whole list, so a long ladder has fewer. */
static int count_moments(int matches) {
    enum { MATCHES_IN_ALL = 400000, FEWEST = 4 };
    int count = matches ? MATCHES_IN_ALL / matches : 0;
    count = count < FEWEST                   ? FEWEST
            : count > LADDER_HISTORY_MOMENTS ? LADDER_HISTORY_MOMENTS
                                             : count;
    return matches < count ? matches : count;
}

bool ladder_history_load(Store *store, const StoredTournament *tournament, bool past,
                         LadderHistory *history, Error *error) {
    const Tournament *facts = &tournament->facts;
    if (!format_traits(facts->rules.format)->is_ladder)
        return true;
    history->count = past ? count_moments(facts->match_count) : 1;
    for (int i = 0, count = history->count; i < count; i++) {
        LadderMoment *moment = &history->moments[i];
        int matches = (int)((int64_t)facts->match_count * (i + 1) / count);
        moment->list = ladder_list(facts, matches);
        if (!store_load_match_end(store, tournament->id, matches, &moment->at, error))
            return false;
    }
    return true;
}

void ladder_history_free(LadderHistory *history) {
    for (int i = 0; i < history->count; i++)
        ladder_list_free(&history->moments[i].list);
    history->count = 0;
}

static LadderList present_list(const Report *report) {
    const LadderHistory *history = report->ladder;
    return history && history->count ? history->moments[history->count - 1].list : (LadderList){0};
}

static json_t *rounded(const Rating *rating, double value) {
    return rating->rated ? value_number(round(value)) : json_null();
}

static json_t *versions_value(const Report *report) {
    json_t *value = json_array();
    LadderList list = present_list(report);
    for (int i = 0; i < list.count; i++) {
        const RatedVersion *item = &list.items[i];
        const Entry *entry = &report->facts->entries[item->entry];
        json_array_append_new(
            value,
            json_pack("{so so sb si so so}", "name", value_text(entry->name), "version",
                      value_unless_zero(item->version), "active", item->version == entry->version,
                      "games", item->games, "elo", rounded(&item->rating, item->rating.elo),
                      "elo_margin", rounded(&item->rating, item->rating.elo_margin)));
    }
    return value;
}

/* Each entry has the rating of the last of its versions that had played by then. */
static json_t *moment_value(const Report *report, const LadderMoment *moment) {
    json_t *elo = json_object(), *versions = json_object();
    int64_t sides = 0;
    for (int i = 0; i < moment->list.count; i++) {
        const RatedVersion *item = &moment->list.items[i];
        const char *name = report->facts->entries[item->entry].name;
        json_object_set_new(elo, name, rounded(&item->rating, item->rating.elo));
        json_object_set_new(versions, name, value_unless_zero(item->version));
        sides += item->games;
    }
    return json_pack("{so sI so so}", "at", value_unless_zero(moment->at), "games",
                     (json_int_t)(sides / SIDES), "elo", elo, "versions", versions);
}

static int64_t deadline_of(const StoredTournament *tournament) {
    Config config = {0};
    const char *text = settings_find(&tournament->settings, "", "deadline");
    Slot slot = option_slot(option_find(SECTION_TOURNAMENT, "deadline"), &config, "");
    return text && option_set(slot, text, &(Error){0}) ? config.deadline : 0;
}

static bool is_resting(const Tournament *facts) {
    for (int i = facts->match_count - 1; i >= 0; i--)
        if (!match_is_over(&facts->matches[i]))
            return false;
    Ladder *ladder = ladder_new(facts);
    bool rests = ladder_is_measured(ladder, facts) && !ladder_is_all_paired(ladder, facts);
    ladder_free(ladder);
    return rests;
}

void report_add_ladder(const Report *report, json_t *value) {
    const Tournament *facts = report->facts;
    if (!format_traits(facts->rules.format)->is_ladder)
        return;
    json_t *history = json_array();
    for (int i = 0; report->ladder && i < report->ladder->count; i++)
        if (report->ladder->moments[i].list.count)
            json_array_append_new(history, moment_value(report, &report->ladder->moments[i]));
    json_object_set_new(value, "ladder",
                        json_pack("{si sb sb so so so}", "games", ladder_goal(facts), "resting",
                                  is_resting(facts), "frozen", facts->is_frozen, "deadline_at",
                                  value_unless_zero(deadline_of(report->tournament)), "versions",
                                  versions_value(report), "history", history));
}

static void add_version(Grid *grid, const char *name, const RatedVersion *item) {
    grid_add(grid, "%s", name);
    grid_add(grid, "%d", item->version);
    grid_add(grid, "%d", item->games);
    grid_add(grid, "%s",
             item->rating.rated ? phrase_format("%.0f", round(item->rating.elo)).text : "");
    grid_add(grid, "%s",
             item->rating.rated ? phrase_format("%.0f", round(item->rating.elo_margin)).text : "");
}

/* The standings have the active ones. */
Grid table_of_versions(const Report *report) {
    const char *language = report->language;
    Grid grid = grid_new();
    grid_add_column(&grid, phrase_say(language, "report-name").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-version").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "report-games-played").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_criterion(language, CRITERION_ELO).text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "report-margin").text, ALIGN_RIGHT);
    LadderList list = present_list(report);
    for (int i = 0; i < list.count; i++) {
        const Entry *entry = &report->facts->entries[list.items[i].entry];
        if (list.items[i].version != entry->version)
            add_version(&grid, entry->name, &list.items[i]);
    }
    return grid;
}
