#include "web/api/documents.h"

#include <errno.h>
#include <string.h>

#include "report/record.h"
#include "report/report.h"
#include "report/values.h"
#include "store/overview.h"
#include "words/words.h"

enum { MAX_GAMES_AT_ONCE = 1000 };

static void add_overview(void *list, const Overview *overview) {
    json_array_append_new(
        list, json_pack("{so so so so si si sI}", "tournament", value_text(overview->name), "state",
                        value_text(overview->state), "format", value_text(overview->format), "rule",
                        value_text(overview->rule), "size", overview->size, "players",
                        overview->players, "games", (json_int_t)overview->games));
}

static bool write_list(Store *store, Buffer *out, Error *error) {
    json_t *list = json_array();
    bool done = store_each_overview(store, add_overview, list, error);
    value_write_line(list, out);
    return done;
}

static bool find(Store *store, const char *name, TournamentId *id, Error *error) {
    return store_find_tournament(store, name, id, error) &&
           (*id || error_input(error, "there is no tournament \"%s\"", name));
}

static ssize_t add_to_buffer(void *buffer, const char *bytes, size_t length) {
    buffer_add_bytes(buffer, bytes, length);
    return (ssize_t)length;
}

static bool write_report(Store *store, const char *name, ReportFormat format, Buffer *out,
                         Error *error) {
    FILE *stream = fopencookie(out, "w", (cookie_io_functions_t){.write = add_to_buffer});
    if (!stream)
        return error_system(error, "cannot write the report: %s", strerror(errno));
    TournamentId id = 0;
    bool done =
        find(store, name, &id, error) && report_write(store, id, format, ENGLISH, stream, error);
    fclose(stream);
    return done;
}

typedef struct {
    StoredTournament tournament;
    Buffer *out;
    int count;
} Listing;

static bool add_record(void *context, const GameRecord *record, Error *error) {
    Listing *listing = context;
    if (listing->count++)
        buffer_add_char(listing->out, ',');
    return record_write_json(record, listing->tournament.name, &listing->tournament.facts,
                             listing->out, error);
}

static bool write_match(Store *store, const Document *document, Buffer *out, Error *error) {
    Listing listing = {.out = out};
    TournamentId id = 0;
    GameRange range = {document->match, document->first_game, MAX_GAMES_AT_ONCE};
    buffer_add_char(out, '[');
    bool done = store_begin(store, error) && find(store, document->tournament, &id, error) &&
                store_load_tournament(store, id, &listing.tournament, error) &&
                (document->match <= listing.tournament.facts.match_count ||
                 error_input(error, "there is no match %d", document->match)) &&
                store_each_game_in(store, id, range, add_record, &listing, error) &&
                store_commit(store, error);
    buffer_add(out, "]\n");
    stored_tournament_free(&listing.tournament);
    return done;
}

static bool write_game(Store *store, int64_t id, Buffer *out, Error *error) {
    Listing listing = {.out = out};
    GameRecord record = {0};
    bool done = store_begin(store, error) && store_load_game(store, id, &record, error) &&
                store_check_not_void(store, id, error) &&
                store_load_tournament(store, record.tournament, &listing.tournament, error) &&
                store_commit(store, error) && add_record(&listing, &record, error);
    game_record_free(&record);
    stored_tournament_free(&listing.tournament);
    return done;
}

bool document_write(Store *store, const Document *document, Buffer *out, Error *error) {
    switch (document->kind) {
    case DOCUMENT_LIST:
        return write_list(store, out, error);
    case DOCUMENT_REPORT:
        return write_report(store, document->tournament, REPORT_JSON, out, error);
    case DOCUMENT_REPORT_PAGE:
        return write_report(store, document->tournament, REPORT_HTML, out, error);
    case DOCUMENT_MATCH:
        return write_match(store, document, out, error);
    case DOCUMENT_GAME:
        break;
    }
    return write_game(store, document->game_id, out, error);
}
