#include "report/export.h"

#include <errno.h>
#include <string.h>

#include "report/record.h"

typedef bool GameWriter(const GameRecord *record, const char *tournament, const Tournament *facts,
                        Buffer *out, Error *error);

const char *const export_format_names[] = {[EXPORT_JSONL] = "jsonl", NULL};
static GameWriter *const game_writers[] = {[EXPORT_JSONL] = record_write_json};

typedef struct {
    StoredTournament tournament;
    GameWriter *write;
    Buffer text;
    FILE *out;
} Export;

static bool cannot_write(Error *error) {
    return error_system(error, "cannot write the export: %s", strerror(errno));
}

static bool write_game(void *context, const GameRecord *record, Error *error) {
    Export *job = context;
    buffer_clear(&job->text);
    return job->write(record, job->tournament.name, &job->tournament.facts, &job->text, error) &&
           (fputs(buffer_text(&job->text), job->out) != EOF || cannot_write(error));
}

bool export_write(Store *store, TournamentId id, ExportFormat format, FILE *out, Error *error) {
    if (!store_begin(store, error))
        return false;
    Export job = {.write = game_writers[format], .out = out};
    bool done = store_load_tournament(store, id, &job.tournament, error) &&
                store_each_game(store, id, write_game, &job, error) && store_commit(store, error);
    if (!done)
        store_rollback(store);
    stored_tournament_free(&job.tournament);
    buffer_free(&job.text);
    return done && (fflush(out) == 0 || cannot_write(error));
}
