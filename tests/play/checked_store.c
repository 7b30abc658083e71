#include "checked_store.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "commands.h"
#include "counts.h"
#include "store/sql.h"
#include "store/undo.h"
#include "tournament/edit/undo.h"
#include "tournament/tournament.h"
#include "undo_check.h"
#include "unit.h"
#include "words/words.h"

static CheckedStore checked;
static char *folder;
static Rows found;
static bool was_edit;
static int updated_game;
static struct {
    WatchedOutcome *watched;
    bool is_made;
} uncommitted; /* a runner has one edit at a time with the writer */

static void run(const char *statement) {
    Error error;
    must(sql_run(checked.store, statement, NO_VALUES, &error), &error);
}

static void note_update(void *unused, int operation, const char *database, const char *table,
                        sqlite3_int64 id) {
    (void)unused, (void)database;
    updated_game = operation == SQLITE_UPDATE && strcmp(table, "game") == 0 ? (int)id : 0;
}

/* The connection needs its files no more, and a failing test would leave them. */
static void remove_files(void) {
    char **files = store_files(checked.store);
    for (int i = 0; files[i]; i++) {
        unlink(files[i]);
        free(files[i]);
    }
    free(files);
    rmdir(folder);
}

static void open_store(void) {
    const char *temporary = getenv("TMPDIR");
    folder = mem_format("%s/gomokud-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(folder));
    char *path = mem_format("%s/simulated.db", folder);
    Error error;
    checked.store = store_open(path, STORE_WRITE, &error);
    must(checked.store, &error);
    free(path);
    remove_files();
    must(store_prepare_recording(checked.store, &error), &error);
    sqlite3_update_hook(checked.store->db, note_update, NULL);
    checked.is_traced = getenv("GOMOKUD_TRACE") != NULL;
}

CheckedStore *checked_store_begin(const TournamentFile *file) {
    if (!checked.store)
        open_store();
    store_rollback(checked.store);
    run("BEGIN");
    Config *config = random_file_read(file);
    Error error;
    must(tournament_create(checked.store, config, (Shard){0}, NULL, &checked.id, &error), &error);
    config_free(config);
    found = (Rows){0};
    rows_read(&found, checked.store);
    checked.model = checked.durable = (Model){.rows = found, .file = *file};
    run("SAVEPOINT writes");
    return &checked;
}

static void trace_edits(const Edits *edits, const Error *refusal) {
    for (const Edit *edit = edits->items; edit < edits->items + edits->count; edit++)
        print_message("%s%s player=%s other=%s winner=%s match=%d game=%d round=%d undo=%d: %s\n",
                      edit_command_of(edit->kind)->name, edits->is_preview ? " (dry run)" : "",
                      edit->player ? edit->player : "", edit->other ? edit->other : "",
                      edit->winner ? edit->winner : "", edit->match, edit->game, edit->round,
                      edit->undo, refusal ? words_english(&refusal->sentence).text : "made");
}

static void check_against_model(const Edits *edits, const EditOutcome *outcome, bool is_made,
                                bool is_step) {
    static Model trial;
    trial = checked.model;
    for (const Edit *edit = edits->items; edit < edits->items + edits->count; edit++) {
        EditCommand *command = edit_command_of(edit->kind);
        Expectation expectation = edit_command_expect(&(Change){
            &trial, edit, &edits->begun, outcome, &found, checked.model.rows.totals.match_count});
        if (expectation == (is_made ? MUST_BE_REFUSED : MUST_BE_MADE))
            fail_msg("%s was %s", command->name, is_made ? "made" : "refused");
        ++*(is_made ? &command->made : &command->refused);
    }
    if (!is_made) {
        rows_check_equal(&checked.model.rows, &found);
        return;
    }
    model_check_edit(&trial, &found);
    bool file_replays = edits->items[0].kind == EDIT_REPLAY && !undo_covers(edits);
    if (is_step || file_replays || outcome->changes_settings)
        model_keep_step(&trial, &checked.model, is_step);
    checked.model = trial;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
bool __real_tournament_apply(Store *store, TournamentId id, const Edits *edits,
                             EditOutcome *outcome, Error *error);
bool __wrap_tournament_apply(Store *store, TournamentId id, const Edits *edits,
                             EditOutcome *outcome, Error *error);

bool __wrap_tournament_apply(Store *store, TournamentId id, const Edits *edits,
                             EditOutcome *outcome, Error *error) {
    if (id != checked.id) /* its finals, which championship_check() sees to */
        return __real_tournament_apply(store, id, edits, outcome, error);
    undo_check(&checked, edits);
    int64_t step = undo_check_last_step(&checked);
    /* His blank games would go with him, and the model needs every id. */
    bool is_barred = edits->items[0].kind == EDIT_UNDO && !edits->is_preview &&
                     model_last_step_has_game(&checked.model);
    bool is_made = is_barred ? error_set(error, ERROR_REFUSED, "changed-since")
                             : __real_tournament_apply(store, id, edits, outcome, error);
    must(is_made || error->kind != ERROR_SYSTEM, error);
    if (checked.is_traced)
        trace_edits(edits, is_made ? NULL : error);
    was_edit = true;
    rows_read(&found, store);
    if (edits->is_preview) {
        rows_check_equal(&checked.model.rows, &found);
        undo_check_preview(&checked, edits, outcome, is_made ? NULL : error);
    } else {
        check_against_model(edits, outcome, is_made,
                            undo_covers(edits) && undo_check_last_step(&checked) != step);
    }
    EditKind kind = edits->items[0].kind;
    if (kind != EDIT_ADMIT_ENGINE && kind != EDIT_EXCLUDE_ENGINE) {
        assert_null(uncommitted.watched);
        uncommitted.watched = (WatchedOutcome *)outcome;
        uncommitted.watched->stage = EDIT_WRITTEN;
        uncommitted.is_made = is_made;
    }
    return is_made;
}
/* NOLINTEND(bugprone-reserved-identifier) */

void checked_store_write(const WriteJob *job) {
    int64_t before = sqlite3_total_changes64(checked.store->db);
    Error refusal = {0}, error;
    was_edit = false;
    updated_game = 0;
    must(store_attempt(checked.store, job->write, job->content, &refusal, &error), &error);
    must(!refusal.kind, &refusal);
    int64_t changes = sqlite3_total_changes64(checked.store->db) - before;
    if (was_edit || !changes)
        return;
    if (changes <= 2 && updated_game)
        rows_read_game(&found, checked.store, updated_game);
    else
        rows_read(&found, checked.store);
    model_follow_play(&checked.model, &found);
}

void checked_store_commit(bool succeeds) {
    if (uncommitted.watched) {
        EditStage stage = uncommitted.is_made ? EDIT_MADE : EDIT_REFUSED;
        uncommitted.watched->stage = succeeds ? stage : EDIT_LOST;
        uncommitted.watched = NULL;
    }
    if (succeeds) {
        checked.durable = checked.model;
        run("RELEASE writes");
        run("SAVEPOINT writes");
        return;
    }
    run("ROLLBACK TO writes");
    checked.model = checked.durable;
    rows_read(&found, checked.store);
    rows_check_equal(&checked.model.rows, &found);
}

static void check_facts(const Tournament *facts) {
    static Rows shown;
    const Rows *rows = &checked.durable.rows;
    shown = *rows;
    shown.totals.entry_count = facts->entry_count;
    shown.totals.match_count = facts->match_count;
    shown.totals.started_round = facts->started_round;
    for (int i = 0; i < facts->entry_count; i++)
        shown.entries[i] = entry_row_of(&facts->entries[i]);
    for (int number = 1; number <= facts->match_count; number++) {
        shown.matches[number] = match_row_of(&facts->matches[number - 1]);
        shown.matches[number].has_entered_score = rows->matches[number].has_entered_score;
    }
    rows_check_equal(rows, &shown);
}

void checked_store_check_event(const Event *event, bool by_loading) {
    check_facts(&event->facts);
    assert_int_equal(event->config->concurrency, checked.durable.file.concurrency);
    if (!by_loading)
        return;
    Error error;
    Event *loaded = tournament_load(checked.store, checked.id, &error);
    must(loaded, &error);
    check_facts(&loaded->facts);
    for (int i = 0; i < event->facts.match_count; i++)
        assert_int_equal(event->facts.matches[i].ruling, loaded->facts.matches[i].ruling);
    for (int i = 0; i < event->facts.entry_count; i++)
        assert_int_equal(event->facts.entries[i].is_paired, loaded->facts.entries[i].is_paired);
    assert_int_equal(event_round(event), event_round(loaded));
    assert_int_equal(event_is_due(event), event_is_due(loaded));
    assert_int_equal(event_is_finished(event), event_is_finished(loaded));
    assert_true(loaded->stored.state != STATE_FINISHED || event_is_finished(loaded));
    event_release(loaded);
    counts[SEEN_LOAD_COMPARED]++;
}
