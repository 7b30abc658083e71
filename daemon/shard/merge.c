#include "shard/merge.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/tournament/format.h"
#include "base/log.h"
#include "shard/merge_check.h"
#include "shard/missing_games.h"
#include "store/shards.h"

typedef struct {
    MergeRequest orders;
    Holding target;
    StoredTournament held; /* what every source must agree with */
    const char *held_path; /* where that came from */
    int shard_count;       /* the finest split among them all */
    Buffer news;           /* told once it is durable */
} Merger;

typedef struct {
    const char *path;
    Holding holding;
    StoredTournament tournament;
} Source;

static bool pick_tournament(Holding *source, const char *name, Error *error) {
    int sharded = 0;
    return store_find_sharded(source->store, &sharded, &source->id, error) &&
           ((!name && sharded == 1) ||
            store_pick_tournament(source->store, name, &source->id, error));
}

static bool open_source(const Merger *merger, Source *source, Error *error) {
    if (access(source->path, F_OK) != 0)
        return error_input(error, "%s: there is no such database", source->path);
    Store *store = source->holding.store = store_open(source->path, STORE_READ, error);
    if (store && store_uses_file(store, merger->orders.target))
        return error_input(error, "%s is both the target and a source; name another with --db",
                           source->path);
    return store && store_begin(store, error) &&
           pick_tournament(&source->holding, merger->orders.tournament, error) &&
           store_load_tournament(store, source->holding.id, &source->tournament, error) &&
           (shard_check(&source->tournament.facts, error) ||
            error_prefix(error, "%s holds no shard: ", source->path));
}

/* One at a time, since there may be more of them than descriptors. */
static bool visit_sources(Merger *merger, bool (*visit)(Merger *, Source *, Error *),
                          Error *error) {
    bool done = true;
    for (const char *const *path = merger->orders.sources; done && *path; path++) {
        Source source = {.path = *path};
        done = open_source(merger, &source, error) && visit(merger, &source, error) &&
               store_commit(source.holding.store, error);
        stored_tournament_free(&source.tournament);
        store_close(source.holding.store);
    }
    return done;
}

static bool check_source(Merger *merger, Source *source, Error *error) {
    if (merger->held_path)
        return merge_check(&merger->held, &source->tournament, error) ||
               error_prefix(error, "%s does not belong with %s: ", source->path, merger->held_path);
    merger->held = source->tournament;
    merger->held_path = source->path;
    source->tournament = (StoredTournament){0};
    return true;
}

static bool note_split(Merger *merger, Holding holding, Error *error) {
    Shard shard;
    if (!store_load_shard(holding.store, holding.id, &shard, error))
        return false;
    if (shard.count > merger->shard_count)
        merger->shard_count = shard.count;
    return true;
}

static bool refuse_clashes(const Merger *merger, const Source *source, const Intake *intake,
                           Error *error) {
    const Tournament *facts = &merger->held.facts;
    Buffer list = {0};
    for (int i = 0; i < intake->clash_count && i < MAX_CLASHES_KEPT; i++) {
        int number = intake->clashes[i].match;
        const int *entries = facts->matches[number - 1].entries;
        buffer_format(&list, "\n  match %d, game %d (%s - %s)", number, intake->clashes[i].game,
                      facts->entries[entries[0]].name, facts->entries[entries[1]].name);
    }
    if (intake->clash_count > MAX_CLASHES_KEPT)
        buffer_format(&list, "\n  and %" PRId64 " more", intake->clash_count - MAX_CLASHES_KEPT);
    error_input(error, "%s has other games than %s or an earlier source has as:%s", source->path,
                merger->orders.target, list.data);
    buffer_free(&list);
    return false;
}

static bool take_source(Merger *merger, Source *source, Error *error) {
    Intake intake = {0};
    if (!check_source(merger, source, error) || !note_split(merger, source->holding, error) ||
        (!merger->target.id && !store_copy_schedule(source->holding, &merger->target, error)) ||
        !store_merge_games(source->holding, merger->target, &intake, error))
        return false;
    buffer_format(&merger->news, "%s: %" PRId64 " new game%s, %" PRId64 " known\n", source->path,
                  intake.added, intake.added == 1 ? "" : "s", intake.known);
    return !intake.clash_count || refuse_clashes(merger, source, &intake, error);
}

static bool load_target(Merger *merger, TournamentId id, Error *error) {
    stored_tournament_free(&merger->held);
    merger->held_path = merger->orders.target;
    return store_load_tournament(merger->target.store, id, &merger->held, error);
}

/* Shards that come to another tournament's merge are a slip, unless their name was given. */
static bool find_in_target(Merger *merger, Error *error) {
    Holding *target = &merger->target;
    TournamentId other = 0;
    int sharded = 0;
    if (!store_find_tournament(target->store, merger->held.name, &target->id, error) ||
        !store_find_sharded(target->store, &sharded, &other, error))
        return false;
    if (target->id)
        return load_target(merger, target->id, error) && note_split(merger, *target, error);
    return !sharded || merger->orders.tournament || load_target(merger, other, error);
}

static bool conclude(Merger *merger, Error *error) {
    Holding target = merger->target;
    MissingGames shortfall = {0};
    bool done =
        load_target(merger, target.id, error) &&
        missing_games_count(target, &merger->held.facts, merger->shard_count, &shortfall, error);
    bool is_finished = done && format_is_finished(&merger->held.facts);
    if (is_finished) {
        buffer_format(&merger->news, "\"%s\" is finished.", merger->held.name);
    } else if (done) {
        missing_games_describe(&shortfall, &merger->news);
        buffer_add(&merger->news, "\nMerge again when they are played, or let `gomokud run` "
                                  "play them in this database.");
    }
    missing_games_free(&shortfall);
    return done &&
           store_save_shard(target.store, target.id, (Shard){0, merger->shard_count}, error) &&
           store_set_state(target.store, target.id, is_finished ? STATE_FINISHED : STATE_PAUSED,
                           error);
}

static bool fill_target(Merger *merger, Error *error) {
    struct stat file;
    bool is_new = lstat(merger->orders.target, &file) != 0;
    Store *store = merger->target.store = store_open(merger->orders.target, STORE_WRITE, error);
    if (!store)
        return false;
    bool done = store_begin(store, error) && find_in_target(merger, error) &&
                visit_sources(merger, take_source, error) && conclude(merger, error) &&
                store_commit(store, error);
    store_rollback(store);
    store_close(store);
    if (!done && is_new)
        unlink(merger->orders.target);
    return done;
}

bool merge_shards(MergeRequest orders, Error *error) {
    Merger merger = {.orders = orders};
    /* A stranger among the sources is found before any game is copied. */
    bool done = visit_sources(&merger, check_source, error) && fill_target(&merger, error);
    if (done)
        log_line("%s", buffer_text(&merger.news));
    else
        error_prefix(error, "Nothing was merged. ");
    stored_tournament_free(&merger.held);
    buffer_free(&merger.news);
    return done;
}
