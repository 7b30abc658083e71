/* The `status` command. Games and corrections come from the database, all else from the director.
 */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "base/worker.h"
#include "command/handlers.h"
#include "command/status_rounds.h"
#include "report/values.h"
#include "store/corrections.h"
#include "words/words.h"

enum { GAMES_SHOWN = 20, CORRECTIONS_SHOWN = 1000 };

typedef struct {
    Call *call;
    TournamentId id;
    Scorelines games;
    json_t *corrections;
} History;

static int games_under_way(const Runner *runner) {
    int count = 0;
    for (int table = 0; table < runner_table_count(runner); table++) {
        const LiveGame *game = runner_game_at(runner, table);
        count += game && game->has_started;
    }
    return count;
}

static json_t *summary_value(const Runner *runner) {
    const Event *event = runner_event(runner);
    const Tournament *facts = &event->facts;
    const Error *trouble = runner_trouble(runner);
    int round = round_current(facts);
    return json_pack("{so ss so ss si si sb si}", "tournament", value_text(event->config->name),
                     "state", tournament_state_names[runner_state(runner)], "trouble",
                     value_text(trouble ? words_english(&trouble->sentence).text : NULL), "format",
                     format_names[facts->rules.format], "players", facts->entry_count, "round",
                     round, "round_waits", round_waits(facts, round) && !format_is_finished(facts),
                     "under_way", games_under_way(runner));
}

static json_t *with_address(json_t *status, const CommandContext *daemon) {
    json_object_set_new(status, "base_url", value_text(daemon->base_url));
    json_object_set_new(status, "warning", value_text(daemon->warning));
    return status;
}

static json_t *overview_value(const CommandContext *daemon) {
    json_t *list = json_array();
    for (int i = 0; i < event_set_count(daemon->event_set); i++)
        json_array_append_new(list, summary_value(event_set_runner(daemon->event_set, i)));
    return with_address(json_pack("{so}", "tournaments", list), daemon);
}

static json_t *number_or_null(int number) {
    return number ? json_integer(number) : json_null();
}

static json_t *entry_value(const Entry *entry) {
    json_t *byes = json_array();
    for (int i = 0; i < entry->bye_rounds.count; i++)
        json_array_append_new(byes, json_integer(entry->bye_rounds.items[i]));
    return json_pack("{so sb ss sb so so so}", "name", value_text(entry->name), "engine",
                     entry->is_engine, "status", entry_status_names[entry->status], "checked_in",
                     entry->is_checked_in, "rating", number_or_null(entry->rating), "club",
                     value_text(entry->club), "byes", byes);
}

static json_t *entries_value(const Tournament *facts) {
    json_t *list = json_array();
    for (int i = 0; i < facts->entry_count; i++)
        json_array_append_new(list, entry_value(&facts->entries[i]));
    return list;
}

static json_t *terms_value(const Event *event) {
    const GameRules *game = &event->config->game;
    const TournamentRules *rules = &event->facts.rules;
    return json_pack("{ss si ss sb sb sb sb}", "rule", rule_names[game->rule], "size", game->size,
                     "opening", opening_names[game->opening], "check_in", rules->check_in,
                     "rounds_by_hand", rules->rounds_by_hand, "on_paper", rules->on_paper,
                     "takes_entries", attendance_takes_late_entry(&event->facts));
}

static json_t *details_value(const Call *call, const History *history) {
    json_t *status = with_address(summary_value(call->runner), call->daemon);
    json_object_update_new(status, terms_value(runner_event(call->runner)));
    json_object_set_new(status, "entries", entries_value(call_facts(call)));
    json_object_set_new(status, "rounds", status_rounds(call->runner, &history->games));
    json_object_set(status, "corrections", history->corrections);
    return status;
}

static void add_correction(void *list, const Correction *correction) {
    json_array_append_new(
        list,
        json_pack("{sI so so so so so so so}", "at", (json_int_t)correction->made_at, "match",
                  number_or_null(correction->match), "game", number_or_null(correction->game),
                  "player", value_text(correction->player), "field", value_text(correction->field),
                  "old", value_text(correction->old_value), "new",
                  value_text(correction->new_value), "reason", value_text(correction->reason)));
}

static bool read_history(void *content, Error *error) {
    History *history = content;
    Store *store =
        store_open(event_set_database(history->call->daemon->event_set), STORE_READ, error);
    bool read = store && store_begin(store, error) &&
                store_list_latest(store, history->id, GAMES_SHOWN, &history->games, error) &&
                store_each_correction(store, history->id, CORRECTIONS_SHOWN, add_correction,
                                      history->corrections, error);
    store_close(store);
    return read;
}

static void on_history_read(void *content, const Error *failure) {
    History *history = content;
    Call *call = history->call;
    if (!failure)
        call_answer(call, details_value(call, history));
    else
        call_fail(call, failure);
    json_decref(history->corrections);
    free(history->games.items);
    free(history);
}

void handle_status(Call *call) {
    if (!call->runner) {
        call_answer(call, overview_value(call->daemon));
        return;
    }
    History history = {
        .call = call, .id = runner_event(call->runner)->id, .corrections = json_array()};
    worker_start(call_loop(call),
                 (Job){read_history, on_history_read, mem_copy(&history, sizeof history)});
}
