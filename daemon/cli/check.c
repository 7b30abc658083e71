/* gomokud check: what a tournament file means, before anything is played. */
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "arbiter/notation/book_review.h"
#include "arbiter/rating/sprt.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/groups.h"
#include "arbiter/tournament/teams/tie.h"
#include "base/file.h"
#include "base/log.h"
#include "cli/cli.h"
#include "command/answer.h"
#include "config/field.h"
#include "config/option/option.h"
#include "config/settings.h"
#include "engine/process.h"
#include "play/config_request.h"
#include "play/preflight.h"
#include "report/values.h"
#include "words/words.h"

typedef struct {
    const Arguments *arguments;
    Config *config;
    json_t *json; /* what is printed at the end; null if each part is printed as text */
    Sentences notes;
} Check;

/* The parts of what --json prints. Each value is a new reference. */

static void set_settings(json_t *document, const Config *config) {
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

static json_t *schedule_value(const Tournament *paired) {
    json_t *list = json_array();
    for (int i = 0; i < paired->match_count; i++)
        json_array_append_new(list, match_value(paired, &paired->matches[i]));
    return list;
}

static json_t *examination_value(const Engine *engine, const Examination *examination) {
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

/* For one that was tried. */
static json_t *engine_value(const Preflight *preflight, const PreflightResult *result) {
    json_t *value =
        json_pack("{so sb}", "name", value_text(result->player->name), "ok", !result->failure);
    Sentence failure;
    if (result->failure)
        preflight_describe(preflight, result, &failure);
    else
        json_object_update_new(value, examination_value(result->engine, &result->examination));
    answer_set_sentence(value, "error", result->failure ? &failure : NULL);
    return value;
}

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void print_settings(const Config *config) {
    Settings settings = settings_of(config);
    puts("[tournament]");
    for (int i = 0; i < settings.count; i++) {
        const Setting *setting = &settings.items[i];
        if (strcmp(setting->key, SETTING_KIND) == 0)
            printf("\n[%s %s]\n", setting->value, setting->player);
        else
            printf("%s = %s\n", setting->key, setting->value);
    }
    settings_free(&settings);
}

static void print_length(const Match *match) {
    int fewest = match_games_certain(match);
    int most = match_games_possible(match);
    if (!match->rules.games)
        printf("best of %d, ", match->rules.best_of);
    if (fewest < most)
        printf("%d to ", fewest);
    printf("%d game%s", most, plural(most));
}

static void print_test_length(const TournamentRules *rules) {
    printf("until the test decides");
    if (!sprt_is_open_ended(rules))
        printf(", or for %d game%s", rules->match.games, plural(rules->match.games));
}

static void print_tie(const Tournament *tournament, const Match *top) {
    printf("  round %d: %s", top->round, tournament->entries[top->entries[0]].club);
    if (match_is_bye(top))
        puts(" has a bye");
    else
        printf(" - %s\n", tournament->entries[top->entries[1]].club);
}

static void print_match(const Tournament *tournament, const Match *match) {
    if (tournament->rules.boards && tie_board(&tournament->rules, match->number) == 1)
        print_tie(tournament, match);
    const char *first = tournament->entries[match->entries[0]].name;
    printf("  round %d, match %d%s%s: %s", match->round, match->number,
           match->group ? ", group " : "", group_name(match->group), first);
    if (match->entries[1] == NO_ENTRY) {
        puts(" has a bye");
        return;
    }
    printf(" - %s; ", tournament->entries[match->entries[1]].name);
    if (sprt_is_set(&tournament->rules.sprt))
        print_test_length(&tournament->rules);
    else
        print_length(match);
    printf("; %s opens the odd games\n", first);
}

static bool print_schedule(const Config *config, Error *error) {
    if (config->entries_from) {
        printf("\nSchedule\n  it follows from the best %d of \"%s\"\n", config->rules.qualifiers,
               config->entries_from);
        return true;
    }
    if (format_traits(config->rules.format)->is_ladder) {
        printf("\nSchedule\n  each free table is given a match, until every version has %d games\n",
               config->rules.ladder_games);
        return true;
    }
    if (config->pairing_program) {
        printf("\nSchedule\n  each round is paired by %s\n", config->pairing_program[0]);
        return true;
    }
    Tournament tournament = field_of(config);
    bool paired = format_pair(&tournament, error);
    if (paired)
        puts("\nSchedule");
    for (int i = 0; paired && i < tournament.match_count; i++)
        print_match(&tournament, &tournament.matches[i]);
    if (paired && config->book.count)
        printf("  the book has %d opening%s, each for %s\n", config->book.count,
               plural(config->book.count), config->book_repeat ? "a pair of games" : "one game");
    tournament_free(&tournament);
    return paired;
}

static bool show_schedule(const Check *check, Error *error) {
    const Config *config = check->config;
    if (!check->json)
        return print_schedule(config, error);
    if (config->entries_from || config->pairing_program)
        return true;
    Tournament tournament = field_of(config);
    bool paired = format_pair(&tournament, error);
    if (paired)
        json_object_set_new(check->json, "schedule", schedule_value(&tournament));
    tournament_free(&tournament);
    return paired;
}

static void print_rule(const Examination *examination, const char *rule) {
    if (examination->doubt)
        printf("  rule      WARNING: it may not play %s: %s\n", rule,
               words_english(examination->doubt).text);
    else if (examination->rule_is_tried)
        printf("  rule      plays %s\n", rule);
    else
        puts("  rule      not tried: the board is too small for the positions");
}

static void print_engine(const Engine *engine, const Examination *examination, Rule rule) {
    printf("\nEngine %s\n", engine->name);
    printf("  about     %s\n", engine->about ? engine->about : "(no answer)");
    printf("  swap2     %s\n", swap2_dialect_names[engine->dialect]);
    print_rule(examination, rule_names[rule]);
    printf("  start-up  %lld ms\n", (long long)examination->first_move.start_time);
    printf("  memory    %.1f MiB\n", (double)examination->memory / (double)MIB);
    printf("  game      played to its end, in %d moves\n", examination->game_moves);
}

static void print_result(const Preflight *preflight, const PreflightResult *result) {
    if (!result->failure) {
        print_engine(result->engine, &result->examination, preflight->config->game.rule);
        return;
    }
    Sentence failure;
    puts("");
    fflush(stdout);
    preflight_describe(preflight, result, &failure);
    log_sentence(&failure);
}

static bool show_results(Check *check, const Preflight *preflight, Error *error) {
    int broken = 0;
    for (int i = 0; i < preflight->count; i++) {
        const PreflightResult *result = &preflight->results[i];
        if (!result->is_wanted)
            continue;
        if (check->json)
            json_array_append_new(json_object_get(check->json, "engines"),
                                  engine_value(preflight, result));
        else
            print_result(preflight, result);
        preflight_warn(preflight, result, &check->notes);
        broken += result->failure != NULL;
    }
    return !broken ||
           error_set(error, ERROR_INPUT, "engines-cannot-start", ARG_NUMBER("count", broken));
}

static bool want_engine(Preflight *preflight, const char *name, Error *error) {
    Buffer names = {0};
    bool is_found = false;
    for (int i = 0; i < preflight->count && !is_found; i++) {
        PreflightResult *result = &preflight->results[i];
        if (!result->player->engine.command)
            continue;
        is_found = strcmp(result->player->name, name) == 0;
        result->is_wanted |= is_found;
        buffer_format(&names, "%s%s", names.length ? ", " : "", result->player->name);
    }
    if (!is_found)
        error_set(error, ERROR_INPUT, names.length ? "check-no-such-engine" : "check-no-engines",
                  ARG_TEXT("engine", name), ARG_TEXT("names", buffer_text(&names)));
    buffer_free(&names);
    return is_found;
}

/* One that is named is tried even if it is withdrawn. Without names, all that are to play are. */
static bool choose_engines(Preflight *preflight, const char *const *names, Error *error) {
    for (int i = 0; *names && i < preflight->count; i++)
        preflight->results[i].is_wanted = false;
    for (; *names; names++)
        if (!want_engine(preflight, *names, error))
            return false;
    return true;
}

static bool check_engines(Check *check, Error *error) {
    const char *const *names = arguments_values(check->arguments, "engine");
    if (!*names && !arguments_have(check->arguments, "engines"))
        return true;
    Event *event = event_of(config_share(check->config), field_of(check->config), (Shard){0});
    Preflight *preflight = preflight_new(event, arguments_database(check->arguments));
    preflight->is_thorough = true;
    process_prepare_signals();
    bool valid = choose_engines(preflight, names, error) &&
                 preflight_check_sandbox(preflight->config, error) &&
                 preflight_run(preflight, error) && preflight_check_confined(preflight, error) &&
                 show_results(check, preflight, error);
    preflight_free(preflight);
    event_release(event);
    return valid;
}

static void add_file_notes(Check *check) {
    const Config *config = check->config;
    sentences_add_all(&check->notes, &config->notes);
    if (config->book.count)
        book_review(&config->book, config->book_path, &config->game, &check->notes);
}

static bool check_file(Check *check, const char *path, Error *error) {
    const Arguments *arguments = check->arguments;
    const Config *config = check->config =
        config_load(path, arguments_encoding(arguments), arguments_values(arguments, "set"), error);
    if (!config)
        return false;
    if (check->json)
        set_settings(check->json, config);
    else
        print_settings(config);
    const char *shard = arguments_value(arguments, "shard", NULL);
    bool valid = field_check_names(config, error) && field_check_teams(config, error) &&
                 (!shard || config_request_choose_shard(config, shard, &(Shard){0}, error)) &&
                 show_schedule(check, error) && check_engines(check, error);
    add_file_notes(check);
    return valid;
}

/* The notes come last, since the settings of a large field would scroll them away. */
static void show_outcome(const Check *check, const Error *failure) {
    if (!check->json) {
        fflush(stdout);
        log_sentences(&check->notes);
        return;
    }
    json_object_set_new(check->json, "ok", json_boolean(!failure));
    answer_set_sentence(check->json, "error", failure ? &failure->sentence : NULL);
    answer_set_notes(check->json, &check->notes);
    answer_print(check->json, stdout);
}

static void print_reference(void) {
    Buffer reference = {0};
    options_write_reference(&reference);
    fputs(reference.data, stdout);
    buffer_free(&reference);
}

static bool run_check(const Arguments *arguments, Error *error) {
    const char *path = arguments_word(arguments, 0);
    if (arguments_have(arguments, "reference") == (path != NULL) ||
        (!path && arguments_have(arguments, "json")))
        return error_set(error, ERROR_INPUT, "check-usage",
                         ARG_TEXT("usage", check_subcommand.usage));
    if (!path) {
        print_reference();
        return true;
    }
    Check check = {.arguments = arguments};
    if (arguments_have(arguments, "json"))
        check.json = json_pack("{sn sn s[] sn s[] s[]}", "ok", "settings", "players", "schedule",
                               "engines", "notes");
    bool valid = check_file(&check, path, error);
    show_outcome(&check, valid ? NULL : error);
    sentences_free(&check.notes);
    config_free(check.config);
    return valid;
}

const Subcommand check_subcommand = {
    .name = "check",
    .usage = "FILE.ini [--engines] [--engine NAME]... [--json] [--db PATH] [--shard I/N]"
             " [--set KEY=VALUE]... | --reference",
    .summary = "Check a tournament file, and show its settings and schedule",
    .details = "Nothing is played or stored. It ends by naming the titles, totals and columns\n"
               "that it passed over in the file and its roster, and the book's openings that are\n"
               "duplicates or already won.",
    .max_words = 1,
    .flags = {{"engines", NULL,
               "also have each engine play a game, and try its Swap2 and its rule"},
              {"engine", "NAME", "the same, for this engine alone"},
              {"json", NULL, "print all of it as one JSON object, also when the check fails"},
              {"db", "PATH", "the database that a sandbox is to hide (default: gomokud.db)"},
              {"set", "KEY=VALUE", "replace a setting; also engines.KEY and engine.NAME.KEY"},
              {"shard", "I/N", "also check that it can be played in shards"},
              ENCODING_FLAG,
              {"reference", NULL, "list every key, with its values and default"}},
    .run = run_check,
};
