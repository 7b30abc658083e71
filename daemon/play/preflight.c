#include "play/preflight.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "base/thread.h"
#include "base/worker.h"
#include "engine/confine.h"
#include "engine/sandbox/command.h"
#include "engine/submitted.h"
#include "play/table/threads.h"
#include "tournament/config_diff.h"

enum { MAX_THREADS = 15, MOST_HASHINGS = 3 };

Preflight *preflight_new(const Event *event, const char *database) {
    Preflight *preflight = mem_new(1, sizeof *preflight);
    *preflight = (Preflight){config_share(event->config), .database = mem_text(database)};
    if (event_lacks_book(event))
        preflight->book_hash = event->book_hash;
    for (int entry = 0; entry < event->facts.entry_count; entry++) {
        const Entrant *entrant = &event->entrants[entry];
        if (!entrant->config || entrant->config->kind != PLAYER_ENGINE)
            continue;
        preflight->results =
            mem_append(preflight->results, preflight->count, sizeof(PreflightResult));
        preflight->results[preflight->count++] = (PreflightResult){
            entry, entrant->config, event_wants_engine(event, entry) && !entrant->config->is_author,
            .version = entrant->version};
    }
    return preflight;
}

void preflight_free(Preflight *preflight) {
    if (!preflight)
        return;
    for (int i = 0; i < preflight->count; i++) {
        engine_free(preflight->results[i].engine);
        examination_free(&preflight->results[i].examination);
        free(preflight->results[i].failure);
    }
    config_free(preflight->config);
    config_free(preflight->with_book);
    free(preflight->results);
    free(preflight->database);
    free(preflight);
}

static bool read_book(Preflight *preflight, Error *error) {
    const Config *config = preflight->config;
    Settings rows = settings_of(config);
    preflight->with_book = settings_to_config(&rows, config->folder, error);
    settings_free(&rows);
    return preflight->with_book && config_load_book(preflight->with_book, error) &&
           (strcmp(hash_book(&preflight->with_book->book).hex, preflight->book_hash.hex) == 0 ||
            error_set(error, ERROR_REFUSED, "book-replaced", ARG_TEXT("path", config->book_path)));
}

/* A file may still be on its way, as in a slow copy. */
static bool find_and_hash(const Config *config, PreflightResult *result, Error *error) {
    for (int tries = 0; tries < MOST_HASHINGS; tries++) {
        engine_free(result->engine);
        result->engine = engine_new(config, result->player, error);
        if (!result->engine || !hash_file(result->engine->own_file, &result->version.hash, error))
            return false;
        if (engine_is_unchanged(result->engine, error))
            return true;
    }
    return false;
}

static bool identify(const Config *config, PreflightResult *result, Error *error) {
    Hash known = result->version.hash;
    if (!find_and_hash(config, result, error))
        return false;
    Engine *engine = result->engine;
    if (engine->dialect == SWAP2_AUTO)
        engine->dialect = result->version.dialect;
    return !known.hex[0] || strcmp(known.hex, result->version.hash.hex) == 0 ||
           error_set(error, ERROR_REFUSED, "engine-replaced", ARG_TEXT("path", engine->own_file));
}

static bool find_version(const Preflight *preflight, PreflightResult *result, Error *error) {
    char *files =
        submitted_path(preflight->database, SUBMITTED_BUILDS, result->version.hash.hex, error);
    result->engine =
        files ? engine_of_files(preflight->config, result->player, files, error) : NULL;
    free(files);
    if (result->engine && result->engine->dialect == SWAP2_AUTO)
        result->engine->dialect = result->version.dialect;
    return result->engine != NULL;
}

static void find(const Preflight *preflight, PreflightResult *result) {
    Error error;
    if (!result->is_wanted)
        result->engine = engine_new(preflight->config, result->player, &error);
    else if (result->player->is_author ? !find_version(preflight, result, &error)
                                       : !identify(preflight->config, result, &error))
        result->failure = mem_copy(&error, sizeof error);
}

static bool is_to_try(const PreflightResult *result) {
    return result->is_wanted && !result->failure;
}

static bool blame(const Preflight *preflight, const PreflightResult *result, Error *error) {
    const PlayerConfig *player = result->player;
    error_wrap(error, "in-engine", ARG_TEXT("engine", player->name));
    return player->line && error_wrap(error, "at-line", ARG_TEXT("path", preflight->config->path),
                                      ARG_NUMBER("line", player->line));
}

static void confine_all(Preflight *preflight) {
    const Config *config = preflight->config;
    Engine **engines = mem_new((size_t)preflight->count, sizeof(Engine *));
    for (int i = 0; i < preflight->count; i++)
        engines[i] = preflight->results[i].engine;
    SandboxContext context = {preflight->database, config->name, config->path, engines,
                              preflight->count};
    for (int i = 0; i < preflight->count; i++) {
        PreflightResult *result = &preflight->results[i];
        Error error;
        result->is_unconfined = is_to_try(result) && !confine_engine(engines[i], &context, &error);
        if (result->is_unconfined)
            result->failure = mem_copy(&error, sizeof error);
    }
    free(engines);
}

static void examine(const Preflight *preflight, PreflightResult *result) {
    const GameRules *rules = &preflight->config->game;
    Error error;
    Loop *loop = loop_new(&error);
    bool has_started =
        loop && (preflight->is_thorough
                     ? examine_fully(loop, result->engine, rules, &result->examination, &error)
                     : examine_briefly(loop, result->engine, rules, &result->examination, &error));
    loop_free(loop);
    if (!has_started)
        result->failure = mem_copy(&error, sizeof error);
    bool is_asked = result->player->engine.swap2 == SWAP2_AUTO;
    result->version.dialect = is_asked ? result->engine->dialect : SWAP2_AUTO;
}

typedef struct {
    Preflight *preflight;
    atomic_int next;
} SharedWork;

static void *examine_the_rest(void *context) {
    SharedWork *work = context;
    for (int i; (i = atomic_fetch_add(&work->next, 1)) < work->preflight->count;)
        if (is_to_try(&work->preflight->results[i]))
            examine(work->preflight, &work->preflight->results[i]);
    return NULL;
}

/* No more engines run at once than will in play. If a thread cannot be had, fewer do the work. */
static void examine_all(Preflight *preflight) {
    SharedWork work = {.preflight = preflight};
    pthread_t threads[MAX_THREADS];
    int count = 0;
    Error ignored;
    while (count < preflight->config->concurrency && count < MAX_THREADS &&
           thread_start(&threads[count], "preflight", examine_the_rest, &work, &ignored))
        count++;
    examine_the_rest(&work);
    while (count > 0)
        pthread_join(threads[--count], NULL);
}

bool preflight_run(Preflight *preflight, Error *error) {
    if (preflight->book_hash.hex[0] && !read_book(preflight, error))
        return false;
    for (int i = 0; i < preflight->count; i++)
        find(preflight, &preflight->results[i]);
    confine_all(preflight);
    examine_all(preflight);
    return true;
}

typedef struct {
    Preflight *preflight;
    Callback callback;
} PreflightJob;

static bool work(void *content, Error *error) {
    Preflight *preflight = ((PreflightJob *)content)->preflight;
    return threads_reserve_descriptors(preflight->config->concurrency, error) &&
           preflight_run(preflight, error);
}

static void on_done(void *content, const Error *failure) {
    call_back(((PreflightJob *)content)->callback, failure);
    free(content);
}

void preflight_start(Loop *replies, Preflight *preflight, Callback callback) {
    PreflightJob job = {preflight, callback};
    worker_start(replies, (Job){work, on_done, mem_copy(&job, sizeof job)});
}

void preflight_describe(const Preflight *preflight, const PreflightResult *result,
                        Sentence *sentence) {
    Error error = *result->failure;
    blame(preflight, result, &error);
    *sentence = error.sentence;
}

void preflight_warn(const Preflight *preflight, const PreflightResult *result, Sentences *notes) {
    if (is_to_try(result))
        examination_warn(&result->examination, result->engine, &preflight->config->game, notes);
}

Edit preflight_edit(const PreflightResult *result) {
    return (Edit){.kind = result->failure ? EDIT_EXCLUDE_ENGINE : EDIT_ADMIT_ENGINE,
                  .player = result->player->name,
                  .version = result->version};
}

static bool leaves_a_game(const Preflight *preflight, const Tournament *facts) {
    bool *plays = mem_new((size_t)facts->entry_count, sizeof *plays);
    for (int i = 0; i < facts->entry_count; i++)
        plays[i] = facts->entries[i].status == ENTRY_ACTIVE;
    for (int i = 0; i < preflight->count; i++)
        if (preflight->results[i].is_wanted)
            plays[preflight->results[i].entry] = !preflight->results[i].failure;
    int players = 0;
    for (int i = 0; i < facts->entry_count; i++)
        players += plays[i];
    bool lacks_challenger = format_traits(facts->rules.format)->has_challenger && !plays[0];
    free(plays);
    return players >= SIDES && !lacks_challenger;
}

/* The code of the reason not to go on without the broken engines, or null. */
static const char *obstacle(const Preflight *preflight, const Event *event) {
    if (!leaves_a_game(preflight, &event->facts))
        return "broken-leave-no-game";
    if (event->shard.number)
        return "broken-in-shard";
    return event->config->broken == BROKEN_STOP ? "broken-stop" : NULL;
}

bool preflight_check_confined(const Preflight *preflight, Error *error) {
    for (int i = 0; i < preflight->count; i++) {
        if (!preflight->results[i].is_unconfined)
            continue;
        *error = *preflight->results[i].failure;
        return blame(preflight, &preflight->results[i], error);
    }
    return true;
}

static bool check_replayed(const Preflight *preflight, Error *error) {
    for (int i = 0; i < preflight->count; i++) {
        const PreflightResult *result = &preflight->results[i];
        if (result->is_replayed && (result->failure || result->examination.first_move.failure))
            return error_set(error, ERROR_REFUSED, "replayed-engine-fails",
                             ARG_TEXT("engine", result->player->name));
    }
    return true;
}

bool preflight_judge(const Preflight *preflight, const Event *event, Sentences *notes,
                     Error *error) {
    if (!preflight_check_confined(preflight, error))
        return false;
    int broken = 0;
    bool machine_failed = false;
    for (int i = 0; i < preflight->count; i++) {
        const PreflightResult *result = &preflight->results[i];
        preflight_warn(preflight, result, notes);
        if (!result->failure)
            continue;
        preflight_describe(preflight, result, sentences_append(notes));
        machine_failed |= result->failure->kind == ERROR_SYSTEM;
        broken++;
    }
    if (machine_failed)
        return error_set(error, ERROR_SYSTEM, "machine-cannot-start-engines");
    if (!check_replayed(preflight, error))
        return false;
    const char *code = broken ? obstacle(preflight, event) : NULL;
    if (broken && !code)
        sentences_add(notes, "going-on-without", ARG_NUMBER("count", broken));
    return !code || error_set(error, ERROR_REFUSED, code, ARG_NUMBER("count", broken));
}

bool preflight_check_sandbox(const Config *config, Error *error) {
    return !config->takes_submissions || sandbox_check(error) ||
           error_wrap(error, "submissions-need-sandbox", ARG_TEXT("path", config->path));
}

bool preflight_hash_engines(const Config *config, Settings *rows, Error *error) {
    bool done = true;
    for (int i = 0; done && i < config->player_count; i++) {
        const PlayerConfig *player = &config->players[i];
        Error missing;
        Hash hash;
        Engine *engine =
            player->kind == PLAYER_ENGINE ? engine_new(config, player, &missing) : NULL;
        done = !engine || hash_file(engine->own_file, &hash, error);
        if (engine && done)
            settings_add(rows, player->name, SETTING_FILE_HASH, hash.hex);
        engine_free(engine);
    }
    return done;
}
