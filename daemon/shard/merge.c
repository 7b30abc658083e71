#include "shard/merge.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "register/register.h"
#include "shard/merge_check.h"
#include "shard/missing_games.h"
#include "store/games/duel.h"
#include "store/tournaments.h"
#include "words/words.h"

typedef struct {
    MergeRequest request;
    TournamentRef target;
    StoredTournament reference; /* what every source must agree with */
    const char *reference_path; /* where that came from */
    Shard split;                /* the finest among them all, and a test's last game */
    Sentences notes;
    Buffer summary; /* told once it is durable */
} Merge;

typedef struct {
    const char *path;
    TournamentRef ref;
    StoredTournament tournament;
} MergeSource;

static bool pick_tournament(TournamentRef *source, const char *name, Error *error) {
    int sharded = 0;
    return store_find_sharded(source->store, &sharded, &source->id, error) &&
           ((!name && sharded == 1) ||
            store_pick_tournament(source->store, name, &source->id, error));
}

static bool open_source(const Merge *merge, MergeSource *source, Error *error) {
    if (access(source->path, F_OK) != 0)
        return error_set(error, ERROR_INPUT, "merge-no-such-source",
                         ARG_TEXT("path", source->path));
    Store *store = source->ref.store = store_open(source->path, STORE_READ, error);
    if (store && store_uses_file(store, merge->request.target))
        return error_set(error, ERROR_INPUT, "merge-source-is-target",
                         ARG_TEXT("path", source->path));
    return store && store_begin(store, error) &&
           pick_tournament(&source->ref, merge->request.tournament, error) &&
           store_load_tournament(store, source->ref.id, &source->tournament, error) &&
           (shard_check(&source->tournament.facts, error) ||
            error_wrap(error, "merge-not-a-shard", ARG_TEXT("path", source->path)));
}

/* One at a time, since there may be more of them than descriptors. */
static bool visit_sources(Merge *merge, bool (*visit)(Merge *, MergeSource *, Error *),
                          Error *error) {
    bool done = true;
    for (const char *const *path = merge->request.sources; done && *path; path++) {
        MergeSource source = {.path = *path};
        done = open_source(merge, &source, error) && visit(merge, &source, error) &&
               store_commit(source.ref.store, error);
        stored_tournament_free(&source.tournament);
        store_close(source.ref.store);
    }
    return done;
}

static bool check_source(Merge *merge, MergeSource *source, Error *error) {
    if (merge->reference_path)
        return merge_check(&merge->reference, &source->tournament, error) ||
               error_wrap(error, "merge-does-not-belong", ARG_TEXT("path", source->path),
                          ARG_TEXT("other", merge->reference_path));
    merge->reference = source->tournament;
    merge->reference_path = source->path;
    source->tournament = (StoredTournament){0};
    return true;
}

static bool note_split(Merge *merge, TournamentRef ref, Error *error) {
    Shard shard;
    if (!store_load_shard(ref.store, ref.id, &shard, error))
        return false;
    if (shard.count > merge->split.count)
        merge->split.count = shard.count;
    if (shard.last_game > merge->split.last_game)
        merge->split.last_game = shard.last_game;
    return true;
}

static bool refuse_clashes(const Merge *merge, const MergeSource *source, const MergeCounts *counts,
                           Error *error) {
    const Tournament *facts = &merge->reference.facts;
    Sentence list = {0};
    for (int i = 0; i < counts->clash_count && i < MAX_CLASHES_KEPT; i++) {
        int number = counts->clashes[i].match;
        const int *entries = facts->matches[number - 1].entries;
        sentence_set(&list, "merge-clash-line", ARG_SENTENCE("lines", &list),
                     ARG_NUMBER("match", number), ARG_NUMBER("game", counts->clashes[i].game),
                     ARG_TEXT("first", facts->entries[entries[0]].name),
                     ARG_TEXT("second", facts->entries[entries[1]].name));
    }
    if (counts->clash_count > MAX_CLASHES_KEPT)
        sentence_set(&list, "merge-more-lines",
                     ARG_NUMBER("more", counts->clash_count - MAX_CLASHES_KEPT),
                     ARG_SENTENCE("lines", &list));
    return error_set(error, ERROR_INPUT, "merge-games-clash", ARG_TEXT("path", source->path),
                     ARG_TEXT("target", merge->request.target), ARG_SENTENCE("lines", &list));
}

/* Players' ids are local to a database, so the entries are matched with the target's register. */
static bool create_in_target(Merge *merge, const MergeSource *source, Error *error) {
    return store_copy_schedule(source->ref, &merge->target, error) &&
           register_match_entries(merge->target.store, merge->target.id, &merge->notes, error);
}

static bool take_source(Merge *merge, MergeSource *source, Error *error) {
    MergeCounts counts = {0};
    if (!check_source(merge, source, error) || !note_split(merge, source->ref, error) ||
        (!merge->target.id && !create_in_target(merge, source, error)) ||
        !store_merge_games(source->ref, merge->target, &counts, error))
        return false;
    words_say(&merge->summary, words_terminal_language(), "merge-source-gave",
              ARG_TEXT("path", source->path), ARG_NUMBER("count", counts.added),
              ARG_NUMBER("known", counts.known));
    buffer_add_char(&merge->summary, '\n');
    return !counts.clash_count || refuse_clashes(merge, source, &counts, error);
}

static bool load_target(Merge *merge, TournamentId id, Error *error) {
    stored_tournament_free(&merge->reference);
    merge->reference_path = merge->request.target;
    return store_load_tournament(merge->target.store, id, &merge->reference, error);
}

/* Shards that come to another tournament's merge are a slip, unless their name was given. */
static bool find_in_target(Merge *merge, Error *error) {
    TournamentRef *target = &merge->target;
    TournamentId other = 0;
    int sharded = 0;
    if (!store_find_tournament(target->store, merge->reference.name, &target->id, error) ||
        !store_find_sharded(target->store, &sharded, &other, error))
        return false;
    if (target->id)
        return load_target(merge, target->id, error) && note_split(merge, *target, error);
    return !sharded || merge->request.tournament || load_target(merge, other, error);
}

static void describe_test(Merge *merge, const Series *series) {
    Duel duel = series_duel(series, &series->run_score);
    char llr[64];
    snprintf(llr, sizeof llr, "%.2f (%.2f, %.2f)", duel.llr, duel.lower, duel.upper);
    words_say(&merge->summary, words_terminal_language(),
              duel.verdict       ? "merge-test-decided"
              : duel.has_run_out ? "merge-test-ran-out"
                                 : "merge-test-undecided",
              ARG_NUMBER("count", duel.games), ARG_TEXT("llr", llr),
              ARG_TEXT("hypothesis", duel.verdict ? verdict_name(duel.verdict) : ""));
    buffer_add_char(&merge->summary, '\n');
}

/* As in one run, a test ends at the pair that decides it, and the games after that are void. */
static bool judge_test(Merge *merge, Error *error) {
    TournamentRef target = merge->target;
    const Tournament *facts = &merge->reference.facts;
    if (!sprt_is_set(&facts->rules.sprt) || !facts->match_count)
        return true;
    Series series = {.rules = facts->rules.sprt};
    bool done = store_load_series(target.store, target.id, 1, &series, error);
    describe_test(merge, &series);
    if (done && series_has_ended(&series)) {
        Match match = facts->matches[0];
        match.ending = match.ruling = ENDING_CLOSED;
        done = store_close_match(target.store, target.id, &match, score_games(&series.run_score),
                                 error) &&
               load_target(merge, target.id, error);
    }
    series_free(&series);
    return done;
}

static bool finish_merge(Merge *merge, Error *error) {
    TournamentRef target = merge->target;
    MissingGames missing = {0};
    bool done = load_target(merge, target.id, error) && judge_test(merge, error) &&
                missing_games_count(target, &merge->reference.facts, merge->split, &missing, error);
    bool is_finished = done && format_is_finished(&merge->reference.facts);
    if (is_finished) {
        words_say(&merge->summary, words_terminal_language(), "merge-finished",
                  ARG_TEXT("tournament", merge->reference.name));
    } else if (done && !missing.games && sprt_is_set(&merge->reference.facts.rules.sprt)) {
        words_say(&merge->summary, words_terminal_language(), "merge-next-wave",
                  ARG_NUMBER("game", merge->split.last_game + 1));
    } else if (done) {
        missing_games_describe(&missing, words_terminal_language(), &merge->summary);
        buffer_add_char(&merge->summary, '\n');
        words_say(&merge->summary, words_terminal_language(), "merge-again");
    }
    missing_games_free(&missing);
    return done && store_save_shard(target.store, target.id, merge->split, error) &&
           store_set_state(target.store, target.id, is_finished ? STATE_FINISHED : STATE_PAUSED,
                           error);
}

static bool fill_target(Merge *merge, Error *error) {
    struct stat file;
    bool is_new = lstat(merge->request.target, &file) != 0;
    Store *store = merge->target.store = store_open(merge->request.target, STORE_WRITE, error);
    if (!store)
        return false;
    bool done = store_begin(store, error) && find_in_target(merge, error) &&
                visit_sources(merge, take_source, error) && finish_merge(merge, error) &&
                store_commit(store, error);
    store_rollback(store);
    store_close(store);
    if (!done && is_new)
        unlink(merge->request.target);
    return done;
}

bool merge_shards(MergeRequest request, Error *error) {
    Merge merge = {.request = request};
    /* A source that does not belong is found before any game is copied. */
    bool done = visit_sources(&merge, check_source, error) && fill_target(&merge, error);
    if (done) {
        log_sentences(&merge.notes);
        log_line("%s", buffer_text(&merge.summary));
    }
    stored_tournament_free(&merge.reference);
    sentences_free(&merge.notes);
    buffer_free(&merge.summary);
    return done || error_wrap(error, "merge-nothing-merged");
}
