/* gomokud evidence: why games were forfeited, in a form fit to send to an engine's author. */
#include <stdio.h>
#include <stdlib.h>

#include "base/log.h"
#include "base/text.h"
#include "cli/cli.h"
#include "report/dispute.h"

typedef struct {
    Store *store;
    StoredTournament tournament;
    int entry; /* NO_ENTRY for all */
    int shown;
} Inquiry;

static bool print_game(Inquiry *inquiry, const GameRecord *record, Error *error) {
    Buffer text = {0};
    bool done =
        dispute_write(inquiry->store, &inquiry->tournament, record, inquiry->entry, &text, error);
    if (done)
        printf("%s%s", inquiry->shown++ ? "\n----------\n\n" : "", text.data);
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
    Inquiry *inquiry = context;
    return (inquiry->entry != NO_ENTRY && !was_lost_by(record, inquiry->entry)) ||
           print_game(inquiry, record, error);
}

static bool open_inquiry(Inquiry *inquiry, TournamentId id, const char *engine, Error *error) {
    if (!store_load_tournament(inquiry->store, id, &inquiry->tournament, error))
        return false;
    char *name = engine ? text_compose(engine) : NULL;
    inquiry->entry = name ? tournament_find_entry(&inquiry->tournament.facts, name) : NO_ENTRY;
    free(name);
    return !engine || inquiry->entry != NO_ENTRY ||
           error_input(error, "\"%s\" has no player \"%s\"", inquiry->tournament.name, engine);
}

static bool show_game(Inquiry *inquiry, const char *number, const char *engine, Error *error) {
    char *end;
    long long id = strtoll(number, &end, 10);
    if (*end)
        return error_input(error, "--game takes a record's id, and \"%s\" is no number", number);
    GameRecord record;
    bool done = store_load_game(inquiry->store, id, &record, error) &&
                open_inquiry(inquiry, record.tournament, engine, error) &&
                print_game(inquiry, &record, error);
    game_record_free(&record);
    return done;
}

static bool show_forfeits(Inquiry *inquiry, const char *name, const char *engine, Error *error) {
    TournamentId id;
    bool done = store_pick_tournament(inquiry->store, name, &id, error) &&
                open_inquiry(inquiry, id, engine, error) &&
                store_each_forfeit(inquiry->store, id, print_forfeit, inquiry, error);
    if (done && !inquiry->shown)
        log_line("No game was forfeited%s%s.", engine ? " by " : "", engine ? engine : "");
    return done;
}

static bool show_evidence(const Arguments *arguments, Error *error) {
    const char *game = arguments_value(arguments, "game", NULL);
    const char *engine = arguments_value(arguments, "engine", NULL);
    Inquiry inquiry = {.store = store_open(arguments_database(arguments), STORE_READ, error)};
    bool done = inquiry.store && store_begin(inquiry.store, error) &&
                (game ? show_game(&inquiry, game, engine, error)
                      : show_forfeits(&inquiry, arguments_word(arguments, 0), engine, error));
    stored_tournament_free(&inquiry.tournament);
    store_close(inquiry.store);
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
