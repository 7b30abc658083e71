/* The edit that takes a tournament to the settings of a file, or of `set`: which changes may be
 * made, and what they mean for its rules and its matches. players.c has what they mean for its
 * entries, and schedule.c what more `set` does to the pairings. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/names.h"
#include "arbiter/support/texts.h"
#include "arbiter/tournament/format.h"
#include "config/finals.h"
#include "register/register.h"
#include "store/finals.h"
#include "store/links.h"
#include "tournament/edit/recount.h"
#include "tournament/edit/settings/players.h"
#include "tournament/edit/settings/schedule.h"
#include "tournament/proposal.h"
#include "tournament/tournament.h"

typedef struct {
    Editor *editor;
    const Edit *edit;
    const Proposal *proposal;
    const Config *config;
    bool has_results; /* known only for a command */
    Settings last_read, in_force;
    SettingChanges changes;
    char seeds[2][24];   /* before and after, for the change that borrows them */
    Sentences obstacles; /* each on why stored games would lose their meaning */
} SettingsEdit;

static bool has_key(const SettingChange *change, const char *key) {
    return strcmp(change->key, key) == 0;
}

/* A file without a seed goes on with the stored one, however that was chosen. */
static void compare_seed(SettingsEdit *self) {
    uint64_t before = self->editor->facts.rules.seed, after = self->config->rules.seed;
    for (int i = 0; self->config->has_seed && after != before && i < self->changes.count; i++) {
        if (!has_key(&self->changes.items[i], "seed"))
            continue;
        snprintf(self->seeds[0], sizeof self->seeds[0], "%" PRIu64, before);
        snprintf(self->seeds[1], sizeof self->seeds[1], "%" PRIu64, after);
        self->changes.items[i] = (SettingChange){
            "", "seed", self->seeds[0], self->seeds[1], self->seeds[1], CHANGE_TO_ACCEPT, true};
    }
}

static bool has_games_voided(const SettingsEdit *self, const char *player) {
    const Edits *edits = self->editor->edits;
    for (int i = 0; i < edits->count; i++)
        if (edits->items[i].kind == EDIT_REPLAY && strcmp(edits->items[i].player, player) == 0)
            return true;
    const char *verdict = settings_find(&self->proposal->rows, player, "disqualified");
    return verdict && strcmp(verdict, "yes") == 0 &&
           !format_traits(self->editor->facts.rules.format)->depends_on_results;
}

/* A ladder rates each build apart, and so takes a new one at any time before its deadline. */
static bool takes_new_builds(const Editor *editor) {
    return format_traits(editor->facts.rules.format)->is_ladder && !editor->facts.is_ended &&
           !editor->facts.is_frozen;
}

static void judge_change(SettingsEdit *self, SettingChange *change) {
    static const char *const share_keys[] = {
        "seed",        "games",      "best_of",   "last_best_of", "draws",
        "first_round", "last_round", "withdrawn", "disqualified", NULL};
    const Option *option =
        option_find(*change->player ? SECTION_ENGINE : SECTION_TOURNAMENT, change->key);
    if (!self->edit->is_from_file && change->is_news) {
        ChangePolicy policy = option ? config_diff_policy_of_set(option, self->has_results)
                              : self->has_results ? CHANGE_TO_ACCEPT
                                                  : CHANGE_HARMLESS;
        change->policy = policy == CHANGE_HARMLESS_IF_MORE ? change->policy : policy;
    }
    if (has_key(change, SETTING_FILE_HASH) && takes_new_builds(self->editor))
        change->policy = CHANGE_HARMLESS;
    /* Once a player's games are void, none is left for a change to sit badly with. */
    if (change->policy == CHANGE_TO_ACCEPT && *change->player &&
        has_games_voided(self, change->player))
        change->policy = CHANGE_HARMLESS;
    Sentence what;
    if (change->is_news)
        config_diff_describe(change, &what);
    if (change->policy == CHANGE_IMPOSSIBLE)
        sentences_add(&self->obstacles, "change-impossible", ARG_SENTENCE("change", &what));
    else if (change->is_news && self->editor->shard.number &&
             names_find(share_keys, change->key) >= 0)
        sentences_add(&self->obstacles, "change-moves-share", ARG_TEXT("key", change->key));
}

static void note_changes(SettingsEdit *self, ChangePolicy policy, int *count) {
    for (int i = 0; i < self->changes.count; i++) {
        const SettingChange *change = &self->changes.items[i];
        if (!change->is_news || change->policy != policy)
            continue;
        Sentence *note = sentences_append(&self->editor->outcome->notes);
        config_diff_describe(change, note);
        if (policy == CHANGE_HARMLESS)
            sentence_set(note, "change-harmless", ARG_SENTENCE("change", note));
        ++*count;
    }
}

/* Not a key that has only lost its meaning, nor the hash of a book that comes or goes. */
static bool is_worth_saying(const SettingChange *change) {
    return change->is_news && (*change->player || change->after) &&
           (change->before || !has_key(change, SETTING_BOOK_HASH));
}

/* The ladder would take versions again that can no longer reach its finals. */
static bool warn_of_late_deadline(SettingsEdit *self, Error *error) {
    Editor *editor = self->editor;
    bool is_moved = false;
    for (int i = 0; i < self->changes.count; i++)
        is_moved |= has_key(&self->changes.items[i], "deadline");
    if (!is_moved)
        return true;
    Stages stages = {0};
    bool done = store_load_stages(editor->store, editor->id, &stages, error);
    if (done && stages.finals)
        editor_warn(editor, "deadline-after-finals", ARG_TEXT("tournament", stages.finals));
    stages_free(&stages);
    return done;
}

static bool judge_command(SettingsEdit *self, Error *error) {
    Editor *editor = self->editor;
    bool needs_force = false;
    for (int i = 0; i < self->changes.count; i++)
        needs_force |= self->changes.items[i].policy == CHANGE_TO_ACCEPT;
    if (self->obstacles.count || (needs_force && !self->edit->force)) {
        sentences_free(&editor->outcome->notes);
        note_changes(self, CHANGE_TO_ACCEPT, &(int){0});
        sentences_add_all(&editor->outcome->notes, &self->obstacles);
        return error_set(error, ERROR_REFUSED,
                         self->obstacles.count ? "set-impossible" : "set-needs-force");
    }
    if (needs_force)
        editor_warn(editor, "set-holds-from-now");
    Sentences said = {0};
    for (int i = 0; i < self->changes.count; i++) {
        Sentence what;
        config_diff_describe(&self->changes.items[i], &what);
        if (is_worth_saying(&self->changes.items[i]))
            sentences_add(&said, "setting-set", ARG_SENTENCE("change", &what));
    }
    if (!said.count)
        sentences_add(&said, "nothing-set");
    sentences_add_all(&said, &editor->outcome->message);
    sentences_free(&editor->outcome->message);
    editor->outcome->message = said;
    return warn_of_late_deadline(self, error);
}

/* The notes list every change that stands in the way. */
static bool judge_file(SettingsEdit *self, Error *error) {
    int to_accept = 0, harmless = 0;
    note_changes(self, CHANGE_TO_ACCEPT, &to_accept);
    sentences_add_all(&self->editor->outcome->notes, &self->obstacles);
    if (self->obstacles.count || (to_accept && !self->edit->force))
        return error_set(error, ERROR_REFUSED,
                         self->obstacles.count ? "changes-impossible" : "changes-not-accepted",
                         ARG_TEXT("tournament", self->config->name));
    note_changes(self, CHANGE_HARMLESS, &harmless);
    return true;
}

/* Whether the row has a say in which program runs, or in what it hears. */
static bool defines_engine(const SettingChange *change) {
    static const char *const starts[] = {"command", "directory",       "swap2", "line_end",
                                         "env.",    SETTING_FILE_HASH, NULL};
    return change->is_news && *change->player && texts_prefix_length(starts, change->key) > 0;
}

static void note_effects(EditOutcome *outcome, const SettingChange *change) {
    static const char *const of_board[] = {"rule", "size", "opening", NULL};
    static const char *const of_game[] = {"move_time",
                                          "game_time",
                                          "increment",
                                          "move_limit",
                                          "book_order",
                                          "book_symmetries",
                                          "resign_moves",
                                          "resign_score",
                                          "resign_agreed",
                                          "draw_moves",
                                          "draw_score",
                                          SETTING_BOOK_HASH,
                                          NULL};
    const Option *option = option_find(SECTION_ENGINE, change->key);
    bool changes_board = change->is_news && names_find(of_board, change->key) >= 0;
    outcome->changes_settings = true;
    outcome->changes_games |=
        changes_board || (change->is_news && names_find(of_game, change->key) >= 0);
    outcome->changes_engines |=
        changes_board || defines_engine(change) || (option && option->scope == SCOPE_ENGINE);
}

static bool store_value(const SettingsEdit *self, const SettingChange *change, Error *error) {
    Store *store = self->editor->store;
    TournamentId id = self->editor->id;
    bool is_from_file = self->edit->is_from_file;
    bool is_files = is_from_file && (!change->after || strcmp(change->after, change->in_file) == 0);
    return (!is_from_file ||
            store_set_setting(store, id, change->player, change->key, change->in_file, error)) &&
           (is_files ||
            store_override_setting(store, id, change->player, change->key, change->after, error));
}

static bool store_change(SettingsEdit *self, const SettingChange *change, Error *error) {
    Editor *editor = self->editor;
    Correction correction = {.player = change->player,
                             .field = change->key,
                             .old_value = change->before,
                             .new_value = change->after,
                             .reason_code = self->edit->is_from_file ? "reason-accepted" : NULL};
    note_effects(editor->outcome, change);
    return store_value(self, change, error) &&
           (change->policy != CHANGE_TO_ACCEPT || editor_record(editor, correction, error)) &&
           (!defines_engine(change) || store_set_setting(editor->store, editor->id, change->player,
                                                         SETTING_SWAP2_FOUND, NULL, error));
}

static bool store_rules(SettingsEdit *self, Error *error) {
    Editor *editor = self->editor;
    Settings rows = {0};
    Config *config = store_load_settings(editor->store, editor->id, &rows, error)
                         ? settings_to_config(&rows, self->config->folder, error)
                         : NULL;
    settings_free(&rows);
    if (!config)
        return false;
    uint64_t seed = config->has_seed ? config->rules.seed : editor->facts.rules.seed;
    editor->facts.rules = config->rules;
    editor->facts.rules.seed = seed;
    editor->game_rules = config->game;
    bool stored = store_save_rules(editor->store, editor->id, config, seed, error);
    config_free(config);
    return stored;
}

static bool same_length(const MatchRules *a, const MatchRules *b) {
    return a->best_of == b->best_of && a->games == b->games;
}

/* A match with a length of its own, such as a final, keeps it. Returns whether anything changed. */
static bool revise_length(MatchRules *match, const MatchRules *before, const MatchRules *now) {
    MatchRules was = *match;
    if (same_length(match, before)) {
        match->best_of = now->best_of;
        match->games = now->games;
    }
    if (match->draws == before->draws)
        match->draws = now->draws;
    return !same_length(match, &was) || match->draws != was.draws;
}

/* A verdict holds only under the rules it was reached by. */
static bool reopen_test(Match *match, const SprtRules *before, const SprtRules *now) {
    bool is_same = before->bounds.elo0 == now->bounds.elo0 &&
                   before->bounds.elo1 == now->bounds.elo1 && before->model == now->model &&
                   before->alpha == now->alpha && before->beta == now->beta;
    if (!sprt_is_set(before) || is_same || match->ending != ENDING_CLOSED)
        return false;
    match->ending = match->ruling = ENDING_NONE;
    return true;
}

static bool check_length(SettingsEdit *self, Match match, Error *error) {
    Scorelines games = {0};
    bool listed =
        store_list_match(self->editor->store, self->editor->id, match.number, &games, error);
    const MatchRules *rules = &match.rules;
    match.score = (Score){0};
    match.ending = ENDING_NONE;
    for (int i = 0; i < games.count && games.items[i].result != RESULT_OPEN; i++) {
        const Scoreline *game = &games.items[i];
        if (!match_comes_to(&match, game->game)) {
            sentences_add(&self->obstacles, "game-overshoots", ARG_NUMBER("match", match.number),
                          ARG_NUMBER("game", game->game),
                          ARG_TEXT("key", rules->games ? "games" : "best_of"),
                          ARG_NUMBER("length", rules->games ? rules->games : rules->best_of));
            break;
        }
        score_add(&match.score, game->result, game->black_side);
    }
    free(games.items);
    return listed;
}

static bool revise_round(SettingsEdit *self, int round, const TournamentRules *before,
                         Error *error) {
    Editor *editor = self->editor;
    const TournamentRules *now = &editor->facts.rules;
    Matches matches = {0};
    bool done = editor_round(editor, round, &matches, error);
    for (int i = 0; done && i < matches.count; i++) {
        Match *match = &matches.items[i];
        bool is_reopened = reopen_test(match, &before->sprt, &now->sprt);
        if ((revise_length(&match->rules, &before->match, &now->match) || is_reopened) &&
            !match_is_bye(match))
            done = check_length(self, *match, error) && recount_match(editor, match, error);
    }
    free(matches.items);
    return done;
}

/* A round from whose results the next was paired must stay as it was played. */
static bool revise_matches(SettingsEdit *self, const TournamentRules *before, Error *error) {
    const Editor *editor = self->editor;
    MatchRules usual = before->match;
    if (format_traits(before->format)->is_ladder)
        return true; /* its matches are many and short, so only new ones get the new length */
    if (!revise_length(&usual, &before->match, &editor->facts.rules.match) &&
        !sprt_is_set(&before->sprt))
        return true;
    int first = format_traits(before->format)->depends_on_results ? editor->last_round : 1;
    for (int round = first; round <= editor->last_round; round++)
        if (!revise_round(self, round, before, error))
            return false;
    return true;
}

/* With no game left for an engine to play, it does not matter what has become of it. */
static bool store_build(SettingsEdit *self, const Event *event, SettingChange *change,
                        Error *error) {
    int entry = tournament_find_entry(&event->facts, change->player);
    change->is_news =
        entry != NO_ENTRY && (event_wants_engine(event, entry) || takes_new_builds(self->editor));
    return !change->is_news ||
           (store_change(self, change, error) &&
            register_set_version(self->editor->store, event->id, entry, change->after, error));
}

static bool store_builds(SettingsEdit *self, Error *error) {
    Event *event = NULL;
    bool done = true;
    for (int i = 0; done && i < self->changes.count; i++) {
        SettingChange *change = &self->changes.items[i];
        if (change->is_news && has_key(change, SETTING_FILE_HASH))
            done = (event ||
                    (event = tournament_load(self->editor->store, self->editor->id, error))) &&
                   store_build(self, event, change, error);
    }
    event_release(event);
    return done;
}

/* Finals that are made have settings of their own, but for their season and how many qualify. */
static bool misses_finals(const SettingChange *change) {
    return change->is_news && !*change->player && !has_key(change, "season") &&
           !has_key(change, FINALS_PREFIX "qualifiers") &&
           (finals_own_key(change->key) != change->key || finals_inherit_key(change->key));
}

static bool warn_if_finals_are_made(SettingsEdit *self, Error *error) {
    bool concerns_finals = false;
    for (int i = 0; i < self->changes.count; i++)
        concerns_finals |= misses_finals(&self->changes.items[i]);
    Stages stages = {0};
    bool done = !concerns_finals ||
                store_load_stages(self->editor->store, self->editor->id, &stages, error);
    if (stages.made_finals && stages.finals)
        editor_warn(self->editor, "finals-keep-settings", ARG_TEXT("tournament", stages.finals));
    stages_free(&stages);
    return done;
}

static bool make_changes(SettingsEdit *self, Error *error) {
    Editor *editor = self->editor;
    TournamentRules before = editor->facts.rules;
    if (!player_settings_enter(editor, self->config, &self->changes, error))
        return false;
    for (int i = 0; i < self->changes.count; i++)
        if (!has_key(&self->changes.items[i], SETTING_FILE_HASH) &&
            !store_change(self, &self->changes.items[i], error))
            return false;
    bool is_command = !self->edit->is_from_file;
    return (is_command ||
            (store_set_folder(editor->store, editor->id, self->config->folder, error) &&
             store_set_lacks_file(editor->store, editor->id, false, error))) &&
           (!editor->outcome->changes_settings ||
            (store_rules(self, error) && revise_matches(self, &before, error) &&
             (!is_command || schedule_follow_set(editor, self->edit, &before, error)) &&
             player_settings_apply(editor, self->edit, self->config, &self->changes, error))) &&
           store_builds(self, error) && warn_if_finals_are_made(self, error) &&
           (!editor->outcome->changes_games ||
            store_void_unstarted_games(editor->store, editor->id, error));
}

static bool compare_file(SettingsEdit *self, Error *error) {
    Editor *editor = self->editor;
    if (!store_load_file_settings(editor->store, editor->id, &self->last_read, error))
        return false;
    self->changes = config_diff(&self->last_read, &self->in_force, &self->proposal->rows);
    return true;
}

/* Whoever was entered by command has no rows, and his clocks are the tournament's as it is. */
static bool compare_command(SettingsEdit *self, Error *error) {
    Editor *editor = self->editor;
    const char *player = self->edit->player;
    SettingChanges all =
        config_diff(&self->proposal->base, &self->proposal->base, &self->proposal->rows);
    SettingIndex stored = setting_index_of(&self->in_force);
    self->changes.items = all.items;
    for (const SettingChange *change = all.items; change < all.items + all.count; change++)
        if (!*change->player || player || setting_index_find(&stored, change->player, SETTING_KIND))
            self->changes.items[self->changes.count++] = *change;
    bool lacks_rows = player && all.count && !setting_index_find(&stored, player, SETTING_KIND);
    setting_index_free(&stored);
    return editor_has_results(editor, &self->has_results, error) &&
           (!player || editor_find_entry(editor, player, error)) &&
           (!lacks_rows || store_override_setting(editor->store, editor->id, player, SETTING_KIND,
                                                  section_names[SECTION_HUMAN], error));
}

static bool compare(SettingsEdit *self, Error *error) {
    Editor *editor = self->editor;
    bool is_from_file = self->edit->is_from_file;
    if (!store_load_settings(editor->store, editor->id, &self->in_force, error) ||
        !(is_from_file ? compare_file(self, error) : compare_command(self, error)))
        return false;
    compare_seed(self);
    for (int i = 0; i < self->changes.count; i++)
        judge_change(self, &self->changes.items[i]);
    return !is_from_file || player_settings_check(editor, self->proposal, &self->last_read,
                                                  &self->changes, &self->obstacles, error);
}

static bool make_way(SettingsEdit *self, Error *error) {
    Editor *editor = self->editor;
    TournamentId holder = 0;
    if (self->edit->is_from_file || !self->changes.count)
        return true;
    if (!store_find_tournament(editor->store, self->config->name, &holder, error))
        return false;
    if (holder && holder != editor->id)
        return error_set(error, ERROR_REFUSED, "name-taken",
                         ARG_TEXT("tournament", self->config->name));
    return store_keep_links(editor->store, editor->id, error) &&
           (self->has_results || schedule_clear_for_set(editor, self->edit, &self->changes, error));
}

/* Some obstacles show only as the changes are made, so the judgement comes last, and a refusal
 * rolls them back. */
static bool make_proposed(SettingsEdit *self, Error *error) {
    self->config = self->proposal->config;
    bool done = compare(self, error) &&
                (self->obstacles.count || (make_way(self, error) && make_changes(self, error)));
    if (done && self->obstacles.count)
        sentences_free(&self->editor->outcome->notes);
    return done &&
           (self->edit->is_from_file ? judge_file(self, error) : judge_command(self, error));
}

bool edit_settings(Editor *editor, const Edit *edit, Error *error) {
    Proposal meant = {0};
    bool done =
        !edit->is_from_file || player_settings_translate(editor, edit->proposal, &meant, error);
    SettingsEdit self = {editor, edit, .proposal = meant.config ? &meant : edit->proposal};
    done = done && make_proposed(&self, error);
    sentences_free(&self.obstacles);
    free(self.changes.items);
    settings_free(&self.last_read);
    settings_free(&self.in_force);
    proposal_free(&meant);
    return done;
}
