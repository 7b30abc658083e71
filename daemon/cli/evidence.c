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

static bool print_game(EvidenceList *list, const GameRecord *record, Error *error) {
    Buffer text = {0};
    bool done = evidence_write(list->store, &list->tournament, record, list->entry, &text, error);
    if (done)
        printf("%s%s", list->shown++ ? "\n----------\n\n" : "", text.data);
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
    EvidenceList *list = context;
    return (list->entry != NO_ENTRY && !was_lost_by(record, list->entry)) ||
           print_game(list, record, error);
}

static bool load_tournament(EvidenceList *list, TournamentId id, const char *engine, Error *error) {
    if (!store_load_tournament(list->store, id, &list->tournament, error))
        return false;
    char *name = engine ? text_compose(engine) : NULL;
    list->entry = name ? tournament_find_entry(&list->tournament.facts, name) : NO_ENTRY;
    free(name);
    return !engine || list->entry != NO_ENTRY ||
           error_set(error, ERROR_INPUT, "evidence-no-such-player",
                     ARG_TEXT("tournament", list->tournament.name), ARG_TEXT("player", engine));
}

static bool show_game(EvidenceList *list, const char *number, const char *engine, Error *error) {
    char *end;
    long long id = strtoll(number, &end, 10);
    if (*end)
        return error_set(error, ERROR_INPUT, "evidence-bad-id", ARG_TEXT("text", number));
    GameRecord record;
    bool done = store_load_game(list->store, id, &record, error) &&
                load_tournament(list, record.tournament, engine, error) &&
                print_game(list, &record, error);
    game_record_free(&record);
    return done;
}

static bool show_forfeits(EvidenceList *list, const char *name, const char *engine, Error *error) {
    TournamentId id;
    bool done = store_pick_tournament(list->store, name, &id, error) &&
                load_tournament(list, id, engine, error) &&
                store_each_forfeit(list->store, id, print_forfeit, list, error);
    if (done && !list->shown)
        log_say(engine ? "evidence-no-forfeits-by" : "report-no-forfeits",
                ARG_TEXT("player", engine));
    return done;
}

static bool show_evidence(const Arguments *arguments, Error *error) {
    const char *game = arguments_value(arguments, "game", NULL);
    const char *engine = arguments_value(arguments, "engine", NULL);
    EvidenceList list = {.store = store_open(arguments_database(arguments), STORE_READ, error)};
    bool done = list.store && store_begin(list.store, error) &&
                (game ? show_game(&list, game, engine, error)
                      : show_forfeits(&list, arguments_word(arguments, 0), engine, error));
    stored_tournament_free(&list.tournament);
    store_close(list.store);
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
