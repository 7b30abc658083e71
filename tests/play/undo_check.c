#include "undo_check.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "counts.h"
#include "report/games/export.h"
#include "report/report.h"
#include "store/sql.h"
#include "tournament/edit/undo.h"
#include "tournament/proposal.h"
#include "unit.h"
#include "words/words.h"

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
bool __real_tournament_apply(Store *store, TournamentId id, const Edits *edits,
                             EditOutcome *outcome, Error *error);
bool __wrap_store_begin(Store *store, Error *error);
bool __wrap_store_commit(Store *store, Error *error);

/* A report is read inside the simulation's one transaction. */
bool __wrap_store_begin(Store *store, Error *error) {
    (void)store, (void)error;
    return true;
}

bool __wrap_store_commit(Store *store, Error *error) {
    return __wrap_store_begin(store, error);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void run(const CheckedStore *checked, const char *statement) {
    Error error;
    must(sql_run(checked->store, statement, NO_VALUES, &error), &error);
}

static void roll_back(const CheckedStore *checked) {
    run(checked, "ROLLBACK TO trial");
    run(checked, "RELEASE trial");
}

static bool apply(const CheckedStore *checked, const Edits *edits, EditOutcome *outcome,
                  Error *error) {
    bool is_made = __real_tournament_apply(checked->store, checked->id, edits, outcome, error);
    must(is_made || error->kind != ERROR_SYSTEM, error);
    return is_made;
}

static bool same_sentence(const Sentence *a, const Sentence *b) {
    return a->length == b->length && memcmp(a->packed, b->packed, a->length) == 0;
}

static void check_same_sentences(const Sentences *a, const Sentences *b) {
    assert_int_equal(a->count, b->count);
    for (int i = 0; i < a->count; i++)
        assert_true(same_sentence(&a->items[i], &b->items[i]));
}

void undo_check_preview(const CheckedStore *checked, const Edits *edits, const EditOutcome *preview,
                        const Error *refusal) {
    Edits real = *edits;
    real.is_preview = false;
    EditOutcome outcome = {0};
    Error error;
    run(checked, "SAVEPOINT trial");
    bool is_made = apply(checked, &real, &outcome, &error);
    roll_back(checked);
    assert_true(is_made ? !refusal : refusal && same_sentence(&refusal->sentence, &error.sentence));
    check_same_sentences(&preview->message, &outcome.message);
    check_same_sentences(&preview->notes, &outcome.notes);
    assert_int_equal(preview->does_more, outcome.does_more);
    edit_outcome_free(&outcome);
    counts[SEEN_DRY_RUN]++;
}

/* With what a report leaves out, but for the state, which is the runner's to store. To free(). */
static char *published(const CheckedStore *checked) {
    char *text = NULL;
    size_t size = 0;
    Error error;
    FILE *out = open_memstream(&text, &size);
    run(checked, "UPDATE tournament SET state = 'paused'");
    must(report_write(checked->store, checked->id, REPORT_JSON, ENGLISH, out, &error) &&
             export_write(checked->store, checked->id, (ExportStyle){.format = EXPORT_JSONL}, out,
                          &error),
         &error);
    Query query =
        sql_query(checked->store,
                  "SELECT json_array(player, key, value) FROM setting"
                  " UNION ALL SELECT json_array(key, value, player) FROM file_setting"
                  " UNION ALL SELECT json_array(position, name, checked_in, player_id) FROM entry"
                  " UNION ALL SELECT json_array(entry, round) FROM bye_request"
                  " UNION ALL SELECT json_array(match, ruling, on_paper, swapped) FROM pairing "
                  "WHERE former_match IS NULL"
                  " UNION ALL SELECT json_array(id, match, void) FROM game WHERE surplus OR result "
                  "= '*' AND NOT void AND actions <> '[]'"
                  " UNION ALL SELECT json_array(id, name, club) FROM player"
                  " UNION ALL SELECT json_array(started_round, ended) FROM tournament ORDER BY 1",
                  NO_VALUES, &error);
    while (query_next(&query))
        fputs(query_text(&query), out);
    must(query_end(&query), &error);
    fclose(out);
    return text;
}

int64_t undo_check_last_step(const CheckedStore *checked) {
    int64_t id = 0;
    Error error;
    must(sql_get(checked->store, "SELECT max(id) FROM undo_step", NO_VALUES, &id, &error), &error);
    return id;
}

/* Returns whether there was anything to take back. */
static bool take_back(const CheckedStore *checked, const Edits *edits, const char *before) {
    EditOutcome outcome = {0}, undoing = {0};
    Error error;
    int64_t step = undo_check_last_step(checked);
    run(checked, "SAVEPOINT trial");
    bool is_kept = apply(checked, edits, &outcome, &error) && undo_check_last_step(checked) != step;
    if (is_kept) {
        must(apply(checked, &(Edits){1, .items = &(Edit){.kind = EDIT_UNDO}}, &undoing, &error),
             &error);
        char *after = published(checked);
        assert_string_equal(before, after);
        free(after);
        counts[SEEN_TAKEN_BACK]++;
    }
    roll_back(checked);
    edit_outcome_free(&outcome);
    edit_outcome_free(&undoing);
    return is_kept;
}

static bool propose(const CheckedStore *checked, Random *dice, Edit *edit, Proposal *proposal) {
    static const char *const keys[][2] = {
        {"name", "other"},  {"format", "round-robin"}, {"format", "swiss"}, {"best_of", "5"},
        {"games", "2"},     {"rounds", "1"},           {"seed", "5"},       {"move_time", "1s"},
        {"on_paper", "no"}, {"rounds_by_hand", "yes"}, {"rating", "1234"},  {"club", "4"},
        {"byes", "2"},      {"withdrawn", "yes"},      {"game_time", "9s"}};
    int row = random_below(dice, COUNT_OF(keys));
    edit->player = row >= 10 ? edit->player : NULL;
    edit->proposal = proposal;
    SetRequest request = {checked->id, .player = edit->player};
    settings_add(&request.keys, "", keys[row][0], keys[row][1]);
    Error error;
    bool is_sound = proposal_of_set(checked->store, &request, proposal, &error);
    settings_free(&request.keys);
    return is_sound;
}

static void try_other_command(const CheckedStore *checked, Random *dice, Edits edits,
                              const char *before) {
    static const EditKind kinds[] = {EDIT_SETTINGS, EDIT_RENAME, EDIT_REMOVE, EDIT_FINISH,
                                     EDIT_MOVES};
    const Rows *rows = &checked->model.rows;
    const GameRow *game = &rows->games[random_below(dice, rows->totals.game_count + 1)];
    int row = random_below(dice, COUNT_OF(kinds));
    Edit edit = {
        kinds[row],
        .player = player_names[rows->entries[random_below(dice, rows->totals.entry_count)].player],
        .name = player_names[random_below(dice, MOST_ENTRIES)],
        .match = game->match ? game->match : 1,
        .game = game->number,
        .moves = "e5 d4 c3",
        .force = random_below(dice, 4)};
    Proposal proposal = {0};
    EditOutcome preview = {0};
    Error error;
    edits.items = &edit;
    if (edit.kind != EDIT_SETTINGS || propose(checked, dice, &edit, &proposal)) {
        edits.is_preview = true;
        undo_check_preview(checked, &edits, &preview,
                           apply(checked, &edits, &preview, &error) ? NULL : &error);
        edits.is_preview = false;
        counts[SEEN_SET + row] += take_back(checked, &edits, before);
    }
    edit_outcome_free(&preview);
    proposal_free(&proposal);
}

void undo_check(const CheckedStore *checked, const Edits *edits) {
    const Totals *totals = &checked->model.rows.totals;
    Random dice = random_for((uint64_t)checked->model.file.seed, (int)undo_check_last_step(checked),
                             totals->game_count + totals->corrections, "undo");
    if (!undo_covers(edits) || random_below(&dice, 12))
        return;
    run(checked, "SAVEPOINT trial");
    char *before = published(checked);
    roll_back(checked);
    take_back(checked, edits, before);
    try_other_command(checked, &dice, *edits, before);
    free(before);
}
