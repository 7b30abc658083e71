/* The `status` command. The main loop notes what only it knows, which is little; a worker adds all
 * that grows with the field, from the database. */
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/round.h"
#include "arbiter/tournament/teams/lineup.h"
#include "arbiter/tournament/teams/team.h"
#include "command/answer.h"
#include "command/handlers.h"
#include "command/status/authors.h"
#include "command/status/rounds.h"
#include "config/finals.h"
#include "report/formats/json.h"
#include "report/season.h"
#include "report/values.h"
#include "store/corrections.h"
#include "store/field.h"
#include "store/tournaments.h"
#include "tournament/config_diff.h"
#include "tournament/edit/undo.h"
#include "words/words.h"

enum { CORRECTIONS_SHOWN = 1000, MANY_MATCHES = 10000 };

/* A line in the daemon's list. */
typedef struct {
    TournamentId id;
    bool is_listed; /* whatever the database says */
    json_t *value;
} Summary;

typedef struct {
    json_t *answer; /* so far */

    int summary_count; /* for the daemon's list */
    Summary *summaries;

    TournamentId id; /* for one tournament */
    TournamentRules rules;
    bool is_playing;
    json_t *troubles; /* by the engine's name */
    TableStates *tables;
} Status;

static void status_free(void *content) {
    Status *status = content;
    for (int i = 0; i < status->summary_count; i++)
        json_decref(status->summaries[i].value);
    free(status->summaries);
    json_decref(status->answer);
    json_decref(status->troubles);
    table_states_free(status->tables);
    free(status);
}

static json_t *with_trouble(json_t *value, const Error *trouble) {
    answer_set_sentence(value, "trouble", trouble ? &trouble->sentence : NULL);
    return value;
}

static json_t *summary_value(const Overview *overview, bool round_waits, int under_way) {
    return json_pack("{so so so si si sb si so*}", "tournament", value_text(overview->name),
                     "state", value_text(overview->state), "format", value_text(overview->format),
                     "players", overview->players, "round", overview->round, "round_waits",
                     round_waits, "under_way", under_way, "challenge",
                     overview->is_challenge ? json_true() : NULL);
}

static int games_under_way(const Runner *runner) {
    int count = 0;
    for (int table = 0; table < runner_table_count(runner); table++) {
        const LiveGame *game = runner_game_at(runner, table);
        count += game && game->has_started;
    }
    return count;
}

static json_t *runner_summary_value(const Runner *runner) {
    const Event *event = runner_event(runner);
    Overview overview = {.name = event->config->name,
                         .state = tournament_state_names[runner_state(runner)],
                         .format = format_names[event->facts.rules.format],
                         .players = event->facts.entry_count,
                         .round = event_round(event),
                         .is_challenge = event->config->is_challenge};
    bool waits = round_waits(&event->facts, overview.round) && !event_is_finished(event);
    return with_trouble(summary_value(&overview, waits, games_under_way(runner)),
                        runner_trouble(runner));
}

/* The daemon's list */

static Summary *add_summary(Status *status, TournamentId id, json_t *value) {
    status->summaries = mem_append(status->summaries, status->summary_count, sizeof(Summary));
    status->summaries[status->summary_count] = (Summary){id, true, value};
    return &status->summaries[status->summary_count++];
}

static int by_id(const void *left, const void *right) {
    TournamentId a = ((const Summary *)left)->id, b = ((const Summary *)right)->id;
    return (a > b) - (a < b);
}

static void sort_summaries(Status *status) {
    if (status->summary_count)
        qsort(status->summaries, (size_t)status->summary_count, sizeof(Summary), by_id);
}

static json_t *list_value(Status *status) {
    json_t *list = json_array(), *challenges = json_array();
    sort_summaries(status);
    for (int i = 0; i < status->summary_count; i++)
        if (status->summaries[i].is_listed)
            json_array_append(json_object_get(status->summaries[i].value, "challenge") ? challenges
                                                                                       : list,
                              status->summaries[i].value);
    json_object_set_new(status->answer, "tournaments", list);
    if (json_array_size(challenges))
        json_object_set(status->answer, "challenges", challenges);
    json_decref(challenges);
    return json_incref(status->answer);
}

typedef struct {
    Status *status;
    int loaded; /* the first summaries, which are sorted */
} SummaryMerge;

static void merge_finished(void *context, const Overview *overview) {
    const SummaryMerge *merge = context;
    Summary *loaded = merge->loaded
                          ? bsearch(&(Summary){.id = overview->id}, merge->status->summaries,
                                    (size_t)merge->loaded, sizeof(Summary), by_id)
                          : NULL;
    if (loaded)
        loaded->is_listed = true;
    else
        add_summary(merge->status, overview->id,
                    with_trouble(summary_value(overview, false, 0), NULL));
}

static bool write_list(Call *call, Store *store, FILE *out, Error *error) {
    Status *status = call->content;
    sort_summaries(status);
    if (!store_each_served_finished(store, merge_finished,
                                    &(SummaryMerge){status, status->summary_count}, error))
        return false;
    json_t *seasons = season_names_value(store, error);
    if (!seasons)
        return false;
    json_object_set_new(status->answer, "seasons", seasons);
    answer_set_notes(status->answer, &call->notes);
    answer_print(list_value(status), out);
    return true;
}

/* Whether a finished one is in memory is chance, so for `serve` the database says which are its
 * own. One that has only just finished is not yet stored as such. */
static void list_tournaments(Call *call, Status *status) {
    const EventSet *set = call->daemon->event_set;
    bool is_serving = event_set_is_serving(set);
    for (int i = 0; i < event_set_count(set); i++) {
        const Runner *runner = event_set_runner(set, i);
        Summary *summary =
            add_summary(status, runner_event(runner)->id, runner_summary_value(runner));
        summary->is_listed =
            !runner_is_deleted(runner) && (!is_serving || runner_state(runner) != STATE_FINISHED ||
                                           runner_event(runner)->stored.is_served);
    }
    if (is_serving)
        call_answer_from_store(call, write_list, false);
    else
        call_answer(call, list_value(status));
}

/* One tournament */

static json_t *entry_value(const Entry *entry) {
    json_t *byes = json_array();
    for (int i = 0; i < entry->bye_rounds.count; i++)
        json_array_append_new(byes, json_integer(entry->bye_rounds.items[i]));
    json_t *value = json_pack(
        "{so sb ss sb so so so}", "name", value_text(entry->name), "engine", entry->is_engine,
        "status", entry_status_names[entry->status], "checked_in", entry->is_checked_in, "rating",
        value_unless_zero(entry->rating), "club", value_text(entry->club), "byes", byes);
    for (int kind = 0; kind < DETAIL_KINDS; kind++)
        if (entry->details[kind] && kind != DETAIL_BORN)
            json_object_set_new(value, detail_names[kind], value_text(entry->details[kind]));
    return value;
}

static json_t *entries_value(const Tournament *facts, const json_t *troubles) {
    json_t *list = json_array();
    for (int i = 0; i < facts->entry_count; i++) {
        json_t *entry = entry_value(&facts->entries[i]);
        json_t *trouble = json_object_get(troubles, facts->entries[i].name);
        if (trouble)
            json_object_update(entry, trouble);
        json_array_append_new(list, entry);
    }
    return list;
}

static void add_correction(void *list, const Correction *correction) {
    const char *code = correction->reason_code;
    const char *const *sides = correction->sides;
    json_t *value = json_pack(
        "{sI so so so so so so so so}", "at", (json_int_t)correction->made_at, "match",
        value_unless_zero(correction->match), "game", value_unless_zero(correction->game), "player",
        value_text(correction->player), "field", value_text(correction->field), "old",
        value_text(correction->old_value), "new", value_text(correction->new_value), "reason",
        value_text(correction->reason), "reason_sentence",
        code ? json_pack("{so s{}}", "code", value_text(code), "args") : json_null());
    json_object_set_new(value, "players",
                        sides[1] ? json_pack("[oo]", value_text(sides[0]), value_text(sides[1]))
                                 : json_null());
    json_object_set_new(
        value, "black",
        value_text(correction->black_side == NO_SIDE ? NULL : sides[correction->black_side]));
    json_array_append_new(list, value);
}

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

/* Its settings, and what `undo` would take back. `is_playing` is for a game at a table. */
static bool add_changes(json_t *answer, Store *store, TournamentId id, bool is_playing,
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

/* By round: the names that were handed in, by board. */
static json_t *lineups_value(const Tournament *facts, const Numbers *members) {
    json_t *lineups = json_object();
    for (int i = 0; i < members->count; i++) {
        const Entry *entry = &facts->entries[members->items[i]];
        for (int round = 1; round <= entry->lineup_boards.count; round++) {
            size_t board = (size_t)lineup_board(entry, round);
            if (!board)
                continue;
            char *key = mem_format("%d", round);
            if (!json_object_get(lineups, key))
                json_object_set_new(lineups, key, json_array());
            json_t *names = json_object_get(lineups, key);
            while (json_array_size(names) < board)
                json_array_append_new(names, json_null());
            json_array_set_new(names, board - 1, value_text(entry->name));
            free(key);
        }
    }
    return lineups;
}

static json_t *teams_value(const Tournament *facts) {
    Teams teams = teams_of(facts);
    json_t *list = json_array();
    for (int team = 0; team < teams.field.entry_count; team++) {
        const Numbers *members = &teams.members[team];
        json_t *players = json_array();
        for (int i = 0; i < members->count; i++)
            json_array_append_new(players, value_text(facts->entries[members->items[i]].name));
        json_array_append_new(list, json_pack("{so so so}", "name",
                                              value_text(teams.field.entries[team].name), "players",
                                              players, "lineups", lineups_value(facts, members)));
    }
    teams_free(&teams);
    return list;
}

/* Of the ties, if it is between teams. */
static json_t *bracket_value(const Tournament *facts) {
    if (!facts->rules.boards)
        return report_bracket_value(facts);
    Teams teams = teams_of(facts);
    json_t *value = report_bracket_value(&teams.field);
    teams_free(&teams);
    return value;
}

/* The rounds come last, so that `ctl` can read all the rest first, and then one at a time. */
static void write_all_but_rounds(json_t *answer, FILE *out) {
    Buffer text = {0};
    value_write(json_incref(answer), &text);
    fwrite(text.data, 1, text.length - strlen("}"), out);
    fputs(STATUS_ROUNDS_BEGIN, out);
    buffer_free(&text);
}

static json_t *group_value(int group) {
    return value_text(group ? group_name(group) : NULL);
}

/* Each entry's group shows only in the matches. */
static bool add_groups(json_t *entries, const RoundRange *range, Error *error) {
    Tournament whole = {.rules = range->facts->rules};
    bool is_read = !whole.rules.groups || store_load_field(range->store, range->id, &whole, error);
    Numbers groups = is_read ? groups_of(&whole) : (Numbers){0};
    for (int i = 0; i < groups.count; i++)
        json_object_set_new(json_array_get(entries, (size_t)i), "group",
                            group_value(groups.items[i]));
    for (int i = 0; whole.rules.qualifiers && i < range->facts->entry_count; i++) {
        const Entry *entry = &range->facts->entries[i];
        json_object_update_new(json_array_get(entries, (size_t)i),
                               json_pack("{so so}", "seed", value_unless_zero(entry->qualified_as),
                                         "from_group", group_value(entry->from_group)));
    }
    numbers_free(&groups);
    tournament_free(&whole);
    return is_read;
}

static bool write_with_entries(Call *call, RoundRange range, FILE *out, Error *error) {
    const Status *status = call->content;
    json_t *answer = status->answer, *corrections = json_array();
    json_object_set_new(answer, "last_round", json_integer(range.last));
    json_object_set_new(answer, "entries", entries_value(range.facts, status->troubles));
    if (range.facts->rules.boards)
        json_object_update_new(answer, json_pack("{si so}", "boards", range.facts->rules.boards,
                                                 "teams", teams_value(range.facts)));
    json_object_set_new(answer, "corrections", corrections);
    if (!add_groups(json_object_get(answer, "entries"), &range, error) ||
        (json_object_get(answer, "submissions") &&
         !status_add_authors(json_object_get(answer, "entries"), range.store, range.id, error)) ||
        !store_each_correction(range.store, range.id, CORRECTIONS_SHOWN, add_correction,
                               corrections, error))
        return false;
    int wanted = call->args.round;
    if (wanted > range.last)
        sentences_add(&call->notes, "status-round-unpaired", ARG_NUMBER("round", wanted));
    else if (wanted)
        range.last = wanted;
    range.first = wanted ? wanted : 1;
    answer_set_notes(answer, &call->notes);
    write_all_but_rounds(answer, out);
    bool is_written = status_rounds_write(&range, out, error);
    fputs("]}\n", out);
    return is_written;
}

static bool add_bracket(const Status *status, Store *store, Error *error) {
    if (!format_traits(status->rules.format)->has_bracket)
        return true;
    Tournament facts = {.rules = status->rules};
    bool is_read = store_load_field(store, status->id, &facts, error);
    if (is_read)
        json_object_set_new(status->answer, "bracket", bracket_value(&facts));
    tournament_free(&facts);
    return is_read;
}

static bool write_details(Call *call, Store *store, FILE *out, Error *error) {
    const Status *status = call->content;
    FieldSize size;
    if (!store_measure_field(store, status->id, &size, error) ||
        !add_changes(status->answer, store, status->id, status->is_playing, error))
        return false;
    Tournament facts = {.rules = status->rules, .started_round = size.started_round};
    RoundRange range = {store, status->id, &facts, status->tables, .last = size.last_round};
    bool is_written = store_load_entries(store, status->id, &facts, error) &&
                      add_bracket(status, store, error) &&
                      write_with_entries(call, range, out, error);
    tournament_free(&facts);
    return is_written;
}

static json_t *terms_value(const Event *event) {
    const GameRules *game = &event->config->game;
    const TournamentRules *rules = &event->facts.rules;
    return json_pack("{ss si ss sb sb sb sb}", "rule", rule_names[game->rule], "size", game->size,
                     "opening", opening_names[game->opening], "check_in", rules->check_in,
                     "rounds_by_hand", rules->rounds_by_hand, "on_paper", rules->on_paper,
                     "takes_entries", attendance_takes_late_entry(&event->facts));
}

static json_t *engine_troubles_value(const Runner *runner) {
    const Tournament *facts = &runner_event(runner)->facts;
    json_t *troubles = json_object();
    for (int entry = 0; entry < facts->entry_count; entry++) {
        const Error *trouble = runner_engine_trouble(runner, entry);
        if (trouble)
            json_object_set_new(troubles, facts->entries[entry].name,
                                with_trouble(json_object(), trouble));
    }
    return troubles;
}

static void show_tournament(Call *call, Status *status) {
    const Event *event = runner_event(call->runner);
    json_object_update_new(status->answer, runner_summary_value(call->runner));
    json_object_update_new(status->answer, terms_value(event));
    json_object_set_new(status->answer, "sign_up", json_boolean(event_takes_sign_up(event)));
    if (event->config->takes_submissions)
        json_object_set_new(status->answer, "submissions", submissions_value(event));
    status->id = event->id;
    status->is_playing = games_under_way(call->runner) > 0;
    status->rules = event->facts.rules;
    status->troubles = engine_troubles_value(call->runner);
    status->tables = table_states_of(call->runner);
    call_answer_from_store(call, write_details,
                           !call->args.round && event->facts.match_count > MANY_MATCHES);
}

/* What is wrong with the daemon as a whole. */
static json_t *note_alerts(Call *call) {
    const Sentence *troubles[] = {&call->daemon->key_trouble, &call->daemon->backup_trouble};
    json_t *alerts = json_array();
    for (int i = 0; i < COUNT_OF(troubles); i++) {
        if (!troubles[i]->length)
            continue;
        json_array_append_new(alerts, words_sentence_value(troubles[i]));
        *sentences_append(&call->notes) = *troubles[i];
    }
    return alerts;
}

void handle_status(Call *call) {
    Status *status = mem_new(1, sizeof *status);
    status->answer = json_pack("{so}", "base_url", value_text(call->daemon->base_url));
    answer_set_sentence(status->answer, "warning", call->daemon->warning);
    json_object_set_new(status->answer, "alerts", note_alerts(call));
    call->content = status;
    call->free_content = status_free;
    if (call->runner)
        show_tournament(call, status);
    else
        list_tournaments(call, status);
}
