#include "web/api/documents.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/round.h"
#include "report/games/record.h"
#include "report/list.h"
#include "report/player_results.h"
#include "report/report.h"
#include "report/season.h"
#include "report/values.h"
#include "store/games/excerpt.h"
#include "store/register/members.h"
#include "web/api/live_json.h"

enum { MAX_GAMES_AT_ONCE = 1000 };

static bool find(Store *store, const char *name, TournamentId *id, Error *error) {
    return store_find_tournament(store, name, id, error) &&
           (*id || error_set(error, ERROR_NOT_FOUND, "tournament-not-stored",
                             ARG_TEXT("tournament", name)));
}

static bool write_report(Store *store, const Document *document, FILE *out, Error *error) {
    TournamentId id = 0;
    return find(store, document->tournament, &id, error) &&
           (document->kind == DOCUMENT_REPORT
                ? report_write_until(store, id, document->match, out, error)
                : report_write(store, id, document->format, document->language, out, error));
}

typedef struct {
    StoredTournament tournament;
    Numbers boards; /* for paused games */
    FILE *out;
    int count;
} GameList;

static bool add_record(void *context, const GameRecord *record, Error *error) {
    GameList *listing = context;
    Buffer line = {0};
    bool done =
        record_write_json(record, record_context_of_stored(&listing->tournament), &line, error);
    fprintf(listing->out, "%s%s", listing->count++ ? "," : "", buffer_text(&line));
    buffer_free(&line);
    return done;
}

static bool write_match(Store *store, const Document *document, FILE *out, Error *error) {
    GameList listing = {.out = out};
    TournamentId id = 0;
    GameRange range = {document->match, document->first_game, MAX_GAMES_AT_ONCE};
    fputc('[', out);
    bool done = store_begin(store, error) && find(store, document->tournament, &id, error) &&
                store_load_around_match(store, id, document->match, &listing.tournament, error) &&
                (document->match <= listing.tournament.facts.match_count ||
                 error_set(error, ERROR_NOT_FOUND, "match-not-stored",
                           ARG_NUMBER("match", document->match))) &&
                store_each_game_in(store, id, range, add_record, &listing, error) &&
                store_commit(store, error);
    fputs("]\n", out);
    stored_tournament_free(&listing.tournament);
    return done;
}

static bool write_game(Store *store, int64_t id, FILE *out, Error *error) {
    GameList listing = {.out = out};
    GameRecord record = {0};
    bool done = store_begin(store, error) && store_load_game(store, id, &record, error) &&
                store_check_not_void(store, id, error) &&
                store_load_around_match(store, record.tournament, record.match, &listing.tournament,
                                        error) &&
                store_commit(store, error) && add_record(&listing, &record, error);
    game_record_free(&record);
    stored_tournament_free(&listing.tournament);
    return done;
}

static bool add_paused(void *context, const GameRecord *record, Error *error) {
    (void)error;
    GameList *listing = context;
    const Tournament *facts = &listing->tournament.facts;
    if (record->match > facts->match_count || match_is_over(&facts->matches[record->match - 1]))
        return true;
    Buffer line = {0};
    value_write(paused_value(&listing->tournament, &listing->boards, record), &line);
    fprintf(listing->out, "%s%s", listing->count++ ? ", " : "", buffer_text(&line));
    buffer_free(&line);
    return true;
}

/* The snapshot stays open. */
static bool load(Store *store, const char *name, StoredTournament *tournament, Error *error) {
    TournamentId id = 0;
    return store_begin(store, error) && find(store, name, &id, error) &&
           store_load_tournament(store, id, tournament, error);
}

static bool write_paused(Store *store, const char *name, FILE *out, Error *error) {
    GameList listing = {.out = out};
    if (!load(store, name, &listing.tournament, error))
        return false;
    const Tournament *facts = &listing.tournament.facts;
    listing.boards = round_boards(facts->matches, facts->match_count);
    fputc('[', out);
    bool done =
        store_each_unfinished_game(store, listing.tournament.id, add_paused, &listing, error) &&
        store_commit(store, error);
    fputs("]\n", out);
    numbers_free(&listing.boards);
    stored_tournament_free(&listing.tournament);
    return done;
}

static bool write_people(Store *store, FILE *out, Error *error) {
    json_t *names = json_array();
    bool done = store_list_people(store, names, error);
    value_print_line(names, out);
    return done;
}

typedef struct {
    Store *store;
    const Document *document;
} DocumentSource;

static bool write_document(void *content, FILE *out, Error *error) {
    const DocumentSource *source = content;
    switch (source->document->kind) {
    case DOCUMENT_LIST:
        return list_write_json(source->store, LIST_MAIN, out, error);
    case DOCUMENT_CHALLENGES:
        return list_write_json(source->store, LIST_CHALLENGES, out, error);
    case DOCUMENT_PEOPLE:
        return write_people(source->store, out, error);
    case DOCUMENT_REPORT:
    case DOCUMENT_REPORT_PAGE:
        return write_report(source->store, source->document, out, error);
    case DOCUMENT_MATCH:
        return write_match(source->store, source->document, out, error);
    case DOCUMENT_PAUSED:
        return write_paused(source->store, source->document->tournament, out, error);
    case DOCUMENT_SEASONS:
        return season_write_names(source->store, out, error);
    case DOCUMENT_SEASON:
        return season_write(source->store, source->document->season, source->document->format,
                            source->document->language, out, error);
    case DOCUMENT_RESULTS:
    case DOCUMENT_GAME:
        break;
    }
    return write_game(source->store, source->document->game_id, out, error);
}

static void add_part(DocumentParts *parts, Payload *payload) {
    parts->items = mem_append(parts->items, parts->count, sizeof(Payload *));
    parts->items[parts->count++] = payload;
    parts->size += payload_size(payload);
}

static bool read_results(Store *store, const char *name, DocumentParts *parts, Error *error) {
    StoredTournament tournament = {0};
    RatingChanges changes = {0};
    bool done = load(store, name, &tournament, error) &&
                (!tournament_is_all_people(&tournament.facts) ||
                 rating_changes_load(store, tournament.id, &changes, error)) &&
                store_commit(store, error);
    Buffer *lines = done ? player_results_write(&tournament, &changes) : NULL;
    for (int entry = 0; lines && entry < tournament.facts.entry_count; entry++)
        add_part(parts, payload_of(&lines[entry]));
    free(lines);
    rating_changes_free(&changes);
    stored_tournament_free(&tournament);
    return done;
}

static bool read_whole(Store *store, const Document *document, DocumentParts *parts, Error *error) {
    Payload *payload = payload_write(write_document, &(DocumentSource){store, document}, error);
    if (payload)
        add_part(parts, payload);
    return payload != NULL;
}

bool document_read(Store *store, const Document *document, DocumentParts *parts, Error *error) {
    bool done = document->kind == DOCUMENT_RESULTS
                    ? read_results(store, document->tournament, parts, error)
                    : read_whole(store, document, parts, error);
    /* The request was well formed, so whatever else the store refuses is not to be had. */
    if (!done && error->kind != ERROR_SYSTEM && error->kind != ERROR_TOO_MANY)
        error->kind = ERROR_NOT_FOUND;
    return done;
}

void document_parts_free(DocumentParts *parts) {
    for (int i = 0; i < parts->count; i++)
        payload_release(parts->items[i]);
    free(parts->items);
}
