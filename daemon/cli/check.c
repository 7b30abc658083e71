/* gomokud check: what a tournament file means, before anything is played. */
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
#include "config/field.h"
#include "config/option/option.h"
#include "config/settings.h"
#include "engine/process.h"
#include "play/submit.h"
#include "words/words.h"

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
        printf("  the book has %d opening%s, each for a pair of games\n", config->book.count,
               plural(config->book.count));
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
    printf("  memory    %.1f MiB\n", (double)examination->memory / MIB);
    printf("  game      played to its end, in %d moves\n", examination->game_moves);
}

static bool print_findings(const Preflight *preflight, Error *error) {
    int broken = 0;
    Sentences warnings = {0};
    for (int i = 0; i < preflight->count; i++) {
        const PreflightResult *result = &preflight->results[i];
        Sentence failure;
        if (result->failure) {
            broken++;
            puts("");
            fflush(stdout);
            preflight_describe(preflight, result, &failure);
            log_sentence(&failure);
        } else if (result->is_wanted) {
            print_engine(result->engine, &result->examination, preflight->config->game.rule);
            preflight_warn(preflight, result, &warnings);
        }
    }
    fflush(stdout);
    log_sentences(&warnings);
    sentences_free(&warnings);
    return !broken ||
           error_set(error, ERROR_INPUT, "engines-cannot-start", ARG_NUMBER("count", broken));
}

static bool check_engines(const Config *config, const char *database, Error *error) {
    Event *event = event_of(config_share(config), field_of(config), (Shard){0});
    Preflight *preflight = preflight_new(event, database);
    preflight->is_thorough = true;
    process_prepare_signals();
    bool valid = preflight_check_sandbox(preflight->config, error) &&
                 preflight_run(preflight, error) && preflight_check_confined(preflight, error) &&
                 print_findings(preflight, error);
    preflight_free(preflight);
    event_release(event);
    return valid;
}

/* They come last, since the settings of a large field would scroll them away. */
static void print_notes(const Config *config) {
    fflush(stdout);
    log_sentences(&config->notes);
    Sentences on_book = {0};
    if (config->book.count)
        book_review(&config->book, config->book_path, &config->game, &on_book);
    log_sentences(&on_book);
    sentences_free(&on_book);
}

static void print_reference(void) {
    Buffer reference = {0};
    options_write_reference(&reference);
    fputs(reference.data, stdout);
    buffer_free(&reference);
}

static bool check(const Arguments *arguments, Error *error) {
    const char *path = arguments_word(arguments, 0);
    if (arguments_have(arguments, "reference") == (path != NULL))
        return error_set(error, ERROR_INPUT, "check-usage",
                         ARG_TEXT("usage", check_subcommand.usage));
    if (!path) {
        print_reference();
        return true;
    }
    Config *config =
        config_load(path, arguments_encoding(arguments), arguments_values(arguments, "set"), error);
    if (!config)
        return false;
    print_settings(config);
    const char *shard = arguments_value(arguments, "shard", NULL);
    bool valid = field_check_names(config, error) && field_check_teams(config, error) &&
                 (!shard || submit_choose_shard(config, shard, &(Shard){0}, error)) &&
                 print_schedule(config, error) &&
                 (!arguments_have(arguments, "engines") ||
                  check_engines(config, arguments_database(arguments), error));
    print_notes(config);
    config_free(config);
    return valid;
}

const Subcommand check_subcommand = {
    .name = "check",
    .usage = "FILE.ini [--engines] [--db PATH] [--shard I/N] [--set KEY=VALUE]... | --reference",
    .summary = "Check a tournament file, and show its settings and schedule",
    .details = "Nothing is played or stored. It ends by naming the titles, totals and columns\n"
               "that it passed over in the file and its roster, and the book's openings that are\n"
               "duplicates or already won.",
    .max_words = 1,
    .flags = {{"engines", NULL,
               "also have each engine play a game, and try its Swap2 and its rule"},
              {"db", "PATH", "the database that a sandbox is to hide (default: gomokud.db)"},
              {"set", "KEY=VALUE", "replace a setting; also engines.KEY and engine.NAME.KEY"},
              {"shard", "I/N", "also check that it can be played in shards"},
              ENCODING_FLAG,
              {"reference", NULL, "list every key, with its values and default"}},
    .run = check,
};
