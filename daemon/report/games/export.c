#include "report/games/export.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/pgn.h"
#include "arbiter/notation/psq.h"
#include "arbiter/notation/samples.h"
#include "arbiter/notation/sgf.h"
#include "arbiter/notation/trf/trf.h"
#include "base/log.h"
#include "base/now.h"
#include "base/text.h"
#include "report/games/lz4.h"
#include "report/games/record.h"
#include "report/values.h"
#include "store/register/ratings.h"

const char *const export_format_names[] = {
    "jsonl", "sgf", "pgn", "psq", "trf", "samples-csv", "samples-bin", "samples-binpack", NULL};

static void (*const sheet_writers[])(const Scoresheet *sheet, Buffer *out) = {
    [EXPORT_SGF] = sgf_write, [EXPORT_PGN] = pgn_write, [EXPORT_PSQ] = psq_write};

typedef struct {
    StoredTournament tournament;
    ExportFormat format;
    ExportSink *sink;
    void *context;
    bool flips, has_births, has_one_file;
    int games, last_match;
    Buffer text;
} Export;

/* A match's context goes with game 1, or with the first that counts if game 1 will never come. */
static json_t *value_of(const Export *job, const GameRecord *record, const Game *game) {
    RecordContext context = record_context_of_stored(&job->tournament);
    json_t *value = record_value(record, context, game);
    if (record->match != job->last_match && record->game != 1 &&
        match_is_over(&job->tournament.facts.matches[record->match - 1]))
        record_add_context(value, context, record->match);
    return value;
}

/* The record, less what SGF and .psq have a place for. */
static char *note_of(json_t *value) {
    static const char *const left_out[] = {"moves", "times_ms", "decisions", "assisted", NULL};
    for (int i = 0; left_out[i]; i++)
        json_object_del(value, left_out[i]);
    if (!json_object_get(value, "depths"))
        json_object_del(value, "scores"); /* there are none */
    char *note = json_dumps(value, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    json_decref(value);
    return note;
}

static char *printable(const char *text) {
    Buffer out = {0};
    text_add_printable(&out, text, strlen(text));
    return buffer_take(&out);
}

/* A score sheet may be typed in long after the event. */
static Date date_of_game(const EventDetails *details, const GameRecord *record) {
    Date day = date_of_moment(record->finished_at);
    Date last = details->end_date ? details->end_date : details->date;
    return !day || (details->is_date_given && (day < details->date || day > last)) ? details->date
                                                                                   : day;
}

static void write_sheet(Export *job, const GameRecord *record, const Game *game) {
    const Entry *entries = job->tournament.facts.entries;
    Scoresheet sheet;
    scoresheet_init(&sheet);
    scoresheet_copy_play(&sheet, game);
    sheet.event = printable(job->tournament.name);
    sheet.black = printable(entries[record->entries[record->black]].name);
    sheet.white = printable(entries[record->entries[seat_opposite(record->black)]].name);
    sheet.note = job->format == EXPORT_PGN ? NULL : note_of(value_of(job, record, game));
    sheet.round = record->round;
    sheet.match = record->match;
    sheet.game = record->game;
    const EventDetails *details = &job->tournament.details;
    sheet.place = details->place ? printable(details->place) : NULL;
    sheet.arbiter = details->arbiter ? printable(details->arbiter) : NULL;
    sheet.date = date_of_game(details, record);
    sheet.result = record->result;
    sheet.reason = record->reason;
    sheet.is_ruled_forfeit = record->is_ruled_forfeit;
    sheet.is_unrated = details->is_unrated;
    if (job->flips)
        scoresheet_flip(&sheet);
    sheet_writers[job->format](&sheet, &job->text);
    scoresheet_free(&sheet);
}

static bool refuse_second_psq(const Export *job, Error *error) {
    return error_set(error, ERROR_INPUT, "psq-holds-one-game",
                     ARG_TEXT("tournament", job->tournament.name));
}

static bool count_game(void *context, const GameRecord *record, Error *error) {
    (void)record;
    Export *job = context;
    return ++job->games == 1 || refuse_second_psq(job, error);
}

static bool write_game(void *context, const GameRecord *record, Error *error) {
    Export *job = context;
    Game game;
    if (!game_record_replay(record, &game, error))
        return false;
    buffer_clear(&job->text);
    if (job->format == EXPORT_JSONL)
        value_write_line(value_of(job, record, &game), &job->text);
    else
        write_sheet(job, record, &game);
    job->last_match = record->match;
    char name[32];
    snprintf(name, sizeof name, "%05d-%05d.psq", record->match, record->game);
    return job->sink(job->context, name, buffer_text(&job->text), error);
}

static bool write_trf(Export *job, Error *error) {
    const Tournament *facts = &job->tournament.facts;
    bool has_results = false;
    for (int i = 0; i < facts->match_count && !has_results; i++)
        has_results = score_games(&facts->matches[i].score) || facts->matches[i].ending;
    for (int i = 0; i < facts->entry_count && !job->has_births; i++) {
        free(facts->entries[i].details[DETAIL_BORN]);
        facts->entries[i].details[DETAIL_BORN] = NULL;
    }
    return !has_results ||
           (trf_write(facts, job->tournament.name, &job->tournament.details, &job->text, error) &&
            job->sink(job->context, "", buffer_text(&job->text), error));
}

static bool write_all(Store *store, Export *job, Error *error) {
    TournamentId id = job->tournament.id;
    if (job->format == EXPORT_TRF)
        return store_keep_unrated_forfeits(store, id, &job->tournament.facts, error) &&
               write_trf(job, error);
    bool is_one_game = job->format == EXPORT_PSQ && job->has_one_file;
    return (!is_one_game || store_each_game(store, id, count_game, job, error)) &&
           store_each_game(store, id, write_game, job, error);
}

static bool run_job(Store *store, TournamentId id, Export *job, Error *error) {
    if (!store_begin(store, error))
        return false;
    bool done = store_load_tournament(store, id, &job->tournament, error) &&
                write_all(store, job, error) && store_commit(store, error);
    if (!done)
        store_rollback(store);
    stored_tournament_free(&job->tournament);
    buffer_free(&job->text);
    return done;
}

static bool cannot_write(Error *error) {
    return error_set(error, ERROR_SYSTEM, "export-not-written", ARG_TEXT("why", strerror(errno)));
}

static bool add_to_stream(void *stream, const char *name, const char *text, Error *error) {
    (void)name;
    return fputs(text, stream) != EOF || cannot_write(error);
}

/* Training samples. */

typedef struct {
    SampleStyle style;
    FILE *out;
    int64_t positions, games, left_out;
    Buffer bytes;
} Sampling;

bool export_is_of_samples(ExportFormat format) {
    return format >= EXPORT_SAMPLES_CSV;
}

static bool sample_game(void *context, const GameRecord *record, Error *error) {
    Sampling *job = context;
    if (!samples_can_hold(job->style.layout, record->rules.rule))
        return error_set(error, ERROR_INPUT, "samples-lack-rule",
                         ARG_TEXT("rule", rule_names[record->rules.rule]));
    Game game;
    if (!game_record_replay(record, &game, error))
        return false;
    /* The moves do not show a result that was corrected, or only recorded. */
    game.result = record->result;
    game.reason = record->reason;
    buffer_clear(&job->bytes);
    int positions = samples_write(&game, &job->style, &job->bytes);
    job->positions += positions;
    job->games += positions > 0;
    job->left_out += positions == 0;
    return fwrite(buffer_text(&job->bytes), 1, job->bytes.length, job->out) == job->bytes.length ||
           cannot_write(error);
}

/* One query is one snapshot. */
static bool write_samples(Store *store, TournamentId id, ExportStyle style, FILE *out,
                          Error *error) {
    Sampling job = {.style = {.layout = (SampleLayout)(style.format - EXPORT_SAMPLES_CSV)},
                    .out = style.is_lz4 ? lz4_open(out) : out};
    bool done = store_each_game(store, id, sample_game, &job, error);
    bool is_closed = !style.is_lz4 || fclose(job.out) == 0;
    done = done && ((is_closed && fflush(out) == 0) || cannot_write(error));
    if (done && job.left_out)
        log_say("samples-left-out", ARG_NUMBER("count", job.left_out),
                ARG_NUMBER("positions", job.positions), ARG_NUMBER("games", job.games));
    buffer_free(&job.bytes);
    return done;
}

bool export_write(Store *store, TournamentId id, ExportStyle style, FILE *out, Error *error) {
    if (export_is_of_samples(style.format))
        return write_samples(store, id, style, out, error);
    Export job = {.format = style.format,
                  .flips = style.flips,
                  .has_births = style.has_births,
                  .sink = add_to_stream,
                  .context = out,
                  .has_one_file = true};
    return run_job(store, id, &job, error) && (fflush(out) == 0 || cannot_write(error));
}

bool export_psq_files(Store *store, TournamentId id, bool flips, ExportSink *sink, void *context,
                      Error *error) {
    Export job = {.format = EXPORT_PSQ, .flips = flips, .sink = sink, .context = context};
    return run_job(store, id, &job, error);
}
