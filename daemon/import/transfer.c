#include "import/transfer.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "register/register.h"
#include "store/field.h"
#include "store/names.h"

/* A few milliseconds of writing, which is the most that a live result waits behind a step. */
enum { STEP_ROWS = 128 };

typedef enum { PART_RULES, PART_ENTRIES, PART_MATCHES, PART_GAMES, PART_REGISTER, PARTS } Part;

struct Transfer {
    Store *source;
    StoredTournament tournament;
    MatchSource *sources;
    json_t *new_names; /* of its renamed entries */
    int game_count;
    int64_t *game_ids;

    Part part;
    int row; /* the first of the part that is not yet written */
    int read_count;
    GameRecord games[STEP_ROWS]; /* from that row on */
    char *fingerprints[STEP_ROWS];

    TournamentId target_id;
    int added;
    MatchedNames matched;
    Sentences notes;
};

static bool require_imported(const Transfer *transfer, Error *error) {
    TournamentId id = 0;
    if (store_find_import(transfer->source, transfer->tournament.name, &id, error))
        return true;
    return error->kind != ERROR_SYSTEM &&
           error_set(error, ERROR_REFUSED, "import-of-played",
                     ARG_TEXT("tournament", transfer->tournament.name));
}

Transfer *transfer_open(Store *source, TournamentId id, Error *error) {
    Transfer *transfer = mem_new(1, sizeof *transfer);
    transfer->source = source;
    transfer->new_names = json_object();
    if (store_load_tournament(source, id, &transfer->tournament, error) &&
        require_imported(transfer, error) &&
        store_load_former_entries(source, id, transfer->new_names, error) &&
        store_load_match_sources(source, id, transfer->tournament.facts.match_count,
                                 &transfer->sources, error) &&
        store_list_imported_games(source, id, &transfer->game_ids, &transfer->game_count, error))
        return transfer;
    transfer_free(transfer);
    return NULL;
}

const char *transfer_name(const Transfer *transfer) {
    return transfer->tournament.name;
}

static bool begins_with(const Tournament *whole, const Tournament *start) {
    bool is_same =
        start->entry_count <= whole->entry_count && start->match_count <= whole->match_count;
    for (int i = 0; is_same && i < start->entry_count; i++)
        is_same = strcmp(start->entries[i].name, whole->entries[i].name) == 0;
    for (int i = 0; is_same && i < start->match_count; i++) {
        const Match *old = &start->matches[i], *new = &whole->matches[i];
        is_same = old->round == new->round && old->entries[0] == new->entries[0] &&
                  old->entries[1] == new->entries[1] &&
                  score_games(&old->score) <= score_games(&new->score);
    }
    return is_same;
}

bool transfer_check(const Transfer *transfer, Store *target, Error *error) {
    const char *name = transfer->tournament.name;
    TournamentId id = 0;
    StoredTournament there = {0};
    bool fits = store_find_import(target, name, &id, error) &&
                (!id || store_load_tournament(target, id, &there, error)) &&
                (begins_with(&transfer->tournament.facts, &there.facts) ||
                 error_set(error, ERROR_REFUSED, "import-differs", ARG_TEXT("tournament", name)));
    stored_tournament_free(&there);
    return fits;
}

static int rows_in_part(const Transfer *transfer) {
    const Tournament *facts = &transfer->tournament.facts;
    const int rows[PARTS] = {[PART_RULES] = 1,
                             [PART_ENTRIES] = facts->entry_count,
                             [PART_MATCHES] = facts->match_count,
                             [PART_GAMES] = transfer->game_count,
                             [PART_REGISTER] = facts->entry_count};
    return rows[transfer->part];
}

static int rows_in_step(const Transfer *transfer) {
    int left = rows_in_part(transfer) - transfer->row;
    return left < STEP_ROWS ? left : STEP_ROWS;
}

static void forget_games(Transfer *transfer) {
    for (int i = 0; i < transfer->read_count; i++) {
        game_record_free(&transfer->games[i]);
        free(transfer->fingerprints[i]);
        transfer->fingerprints[i] = NULL;
    }
    transfer->read_count = 0;
}

bool transfer_read(Transfer *transfer, Error *error) {
    forget_games(transfer);
    bool done = true;
    while (done && transfer->part == PART_GAMES && transfer->read_count < rows_in_step(transfer)) {
        int i = transfer->read_count++;
        int64_t id = transfer->game_ids[transfer->row + i];
        done = store_load_game(transfer->source, id, &transfer->games[i], error) &&
               store_load_fingerprint(transfer->source, id, &transfer->fingerprints[i], error);
    }
    return done;
}

static bool write_rules(Transfer *transfer, Store *target, Error *error) {
    const StoredTournament *tournament = &transfer->tournament;
    bool is_new = false;
    return store_open_import(target, tournament->name, &transfer->target_id, &is_new, error) &&
           store_add_former_entries(target, transfer->target_id, transfer->new_names, error) &&
           store_describe_import(target, transfer->target_id, &tournament->facts.rules,
                                 &tournament->game, &tournament->settings, error);
}

static bool write_game(Transfer *transfer, Store *target, int index, Error *error) {
    GameRecord *record = &transfer->games[index];
    record->id = 0;
    record->tournament = transfer->target_id;
    record->fingerprint = transfer->fingerprints[index];
    bool is_known = false;
    if (!store_has_fingerprint(target, record->tournament, record->fingerprint, &is_known, error))
        return false;
    transfer->added += !is_known;
    if (is_known)
        return store_rejudge_game(target, record, &(bool){false}, error);
    return store_add_game(target, record, error) &&
           (!record->is_ruled_forfeit || store_mark_ruled_forfeit(target, record->id, error));
}

static bool write_row(Transfer *transfer, Store *target, int row, Error *error) {
    const Tournament *facts = &transfer->tournament.facts;
    switch (transfer->part) {
    case PART_RULES:
        return write_rules(transfer, target, error);
    case PART_ENTRIES:
        return store_save_entry(target, transfer->target_id, row, &facts->entries[row], error);
    case PART_MATCHES:
        return store_save_match(target, transfer->target_id, &facts->matches[row], error) &&
               store_save_match_source(target, transfer->target_id, row + 1, transfer->sources[row],
                                       error);
    case PART_GAMES:
        return write_game(transfer, target, row - transfer->row, error);
    default:
        return register_match_entry(target, transfer->target_id, row, &transfer->matched, error);
    }
}

bool transfer_write(Transfer *transfer, Store *target, Error *error) {
    int end = transfer->row + rows_in_step(transfer);
    for (int row = transfer->row; row < end; row++)
        if (!write_row(transfer, target, row, error))
            return false;
    bool ends_part = end == rows_in_part(transfer);
    transfer->row = ends_part ? 0 : end;
    transfer->part += ends_part;
    if (transfer_is_done(transfer))
        matched_names_tell(&transfer->matched, &transfer->notes);
    return true;
}

bool transfer_is_done(const Transfer *transfer) {
    return transfer->part == PARTS;
}

int transfer_added(const Transfer *transfer) {
    return transfer->added;
}

const Sentences *transfer_notes(const Transfer *transfer) {
    return &transfer->notes;
}

void transfer_free(Transfer *transfer) {
    if (!transfer)
        return;
    forget_games(transfer);
    match_sources_free(transfer->sources, transfer->tournament.facts.match_count);
    stored_tournament_free(&transfer->tournament);
    matched_names_tell(&transfer->matched, NULL);
    sentences_free(&transfer->notes);
    json_decref(transfer->new_names);
    free(transfer->game_ids);
    free(transfer);
}

static bool copy_tournament(Store *source, TournamentId id, Store *target, Error *error) {
    Transfer *transfer = transfer_open(source, id, error);
    bool done = transfer != NULL;
    while (done && !transfer_is_done(transfer))
        done = transfer_read(transfer, error) && transfer_write(transfer, target, error);
    transfer_free(transfer);
    return done;
}

bool staging_fetch(Store *staging, Store *database, const char *tournament, Error *error) {
    TournamentId id = 0;
    return store_find_import(database, tournament, &id, error) &&
           (!id || copy_tournament(database, id, staging, error));
}

/* An import that was killed has left its games behind. */
static bool clear(Store *staging, Error *error) {
    return store_begin(staging, error) && store_clear_staging(staging, error) &&
           store_commit(staging, error);
}

Store *staging_open(Store *database, char **path, Error *error) {
    char **files = store_files(database);
    *path = mem_format("%s-staging", files[0]);
    texts_free(files);
    Store *staging = store_open(*path, STORE_WRITE, error);
    if (staging && clear(staging, error))
        return staging;
    store_discard_staging(staging);
    return NULL;
}
