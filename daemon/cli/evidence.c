/* gomokud evidence: why games were forfeited, in a form fit to send to an engine's author. */
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"
#include "cli/cli.h"
#include "report/games/evidence.h"

typedef struct {
    Store *store;
    StoredTournament tournament;
    int entry; /* NO_ENTRY for all */
    int shown;
} EvidenceList;

static bool print_game(EvidenceList *listing, const GameRecord *record, Error *error) {
    Buffer text = {0};
    bool done =
        evidence_write(listing->store, &listing->tournament, record, listing->entry, &text, error);
    if (done)
        printf("%s%s", listing->shown++ ? "\n----------\n\n" : "", text.data);
    buffer_free(&text);
    return done;
}

static bool was_lost_by(const GameRecord *record, int entry) {
    if (record->result == RESULT_BOTH_LOSE)
        return entry == record->entries[SEAT_OPENER] || entry == record->entries[SEAT_SECOND];
    Seat loser = record->result == RESULT_WHITE_WINS ? record->black : seat_opposite(record->black);
    return entry == record->entries[loser];
}

static bool print_forfeit(void *context, const GameRecord *record, Error *error) {
    EvidenceList *listing = context;
    return (listing->entry != NO_ENTRY && !was_lost_by(record, listing->entry)) ||
           print_game(listing, record, error);
}

static bool load_tournament(EvidenceList *listing, TournamentId id, const char *engine,
                            Error *error) {
    if (!store_load_tournament(listing->store, id, &listing->tournament, error))
        return false;
    char *name = engine ? text_compose(engine) : NULL;
    listing->entry = name ? tournament_find_entry(&listing->tournament.facts, name) : NO_ENTRY;
    free(name);
    return !engine || listing->entry != NO_ENTRY ||
           error_set(error, ERROR_INPUT, "evidence-no-such-player",
                     ARG_TEXT("tournament", listing->tournament.name), ARG_TEXT("player", engine));
}

static bool show_game(EvidenceList *listing, const char *number, const char *engine, Error *error) {
    char *end;
    long long id = strtoll(number, &end, 10);
    if (*end)
        return error_set(error, ERROR_INPUT, "evidence-bad-id", ARG_TEXT("text", number));
    GameRecord record;
    bool done = store_load_game(listing->store, id, &record, error) &&
                load_tournament(listing, record.tournament, engine, error) &&
                print_game(listing, &record, error);
    game_record_free(&record);
    return done;
}

static bool show_forfeits(EvidenceList *listing, const char *name, const char *engine,
                          Error *error) {
    TournamentId id;
    bool done = store_pick_tournament(listing->store, name, &id, error) &&
                load_tournament(listing, id, engine, error) &&
                store_each_forfeit(listing->store, id, print_forfeit, listing, error);
    if (done && !listing->shown)
        log_say(engine ? "evidence-no-forfeits-by" : "report-no-forfeits",
                ARG_TEXT("player", engine));
    return done;
}

static bool show_evidence(const Arguments *arguments, Error *error) {
    const char *game = arguments_value(arguments, "game", NULL);
    const char *engine = arguments_value(arguments, "engine", NULL);
    EvidenceList listing = {.store = store_open(arguments_database(arguments), STORE_READ, error)};
    bool done = listing.store && store_begin(listing.store, error) &&
                (game ? show_game(&listing, game, engine, error)
                      : show_forfeits(&listing, arguments_word(arguments, 0), engine, error));
    stored_tournament_free(&listing.tournament);
    store_close(listing.store);
    return done;
}

const Subcommand evidence_subcommand = {
    .name = "evidence",
    .usage = "[--db PATH] [TOURNAMENT] [--game ID] [--engine NAME]",
    .summary = "Show why games were forfeited, fit to send to an engine's author",
    .details = "Without --game it shows every forfeit of the tournament.",
    .max_words = 1,
    .flags = {DATABASE_FLAG,
              {"game", "ID", "only the game with this id, forfeited or not"},
              {"engine", "NAME", "only this engine's forfeits, and nothing that its rivals wrote"}},
    .run = show_evidence,
};
