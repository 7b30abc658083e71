/* The copying of an imported tournament, a step at a time. */
#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "fixture.h"
#include "import/import.h"
#include "import/transfer.h"

enum { GAMES = 300, MOST_ROWS_IN_A_STEP = 128 };

/* Each game has a match and a player of its own. */
static Store *make_source(Fixture *f) {
    Buffer text = {0};
    for (int i = 0; i < GAMES; i++)
        buffer_format(&text, "{\"black\":\"p%d\",\"white\":\"q\",\"size\":15,\"result\":\"1-0\"}\n",
                      i);
    char *games = mem_format("%s/games", f->folder), *path = mem_format("%s/source.db", f->folder);
    write_file(games, text.data);
    Store *source = store_open(path, STORE_WRITE, &f->error);
    ImportRequest request = {.name = "old",
                             .sources = {(const char *[]){games, NULL}, (char *[]){NULL}, NULL}};
    ImportOutcome outcome = {0};
    expect_done(f, source && import_run(source, &request, &outcome, &f->error));
    import_outcome_free(&outcome);
    buffer_free(&text);
    free(games);
    free(path);
    return source;
}

/* Entries, matches and games together. The tournament must load. */
static int count_rows(Fixture *f) {
    StoredTournament copy;
    expect_done(f, store_load_tournament(f->store, 1, &copy, &f->error));
    int rows = copy.facts.entry_count + copy.facts.match_count;
    for (int i = 0; i < copy.facts.match_count; i++)
        rows += score_games(&copy.facts.matches[i].score);
    stored_tournament_free(&copy);
    return rows;
}

/* Whether that many steps were enough. */
static bool copy_for(Fixture *f, Store *source, int steps, int *rows) {
    Transfer *transfer = transfer_open(source, 1, &f->error);
    expect_done(f, transfer && transfer_check(transfer, f->store, &f->error));
    for (; steps > 0 && !transfer_is_done(transfer); steps--) {
        expect_done(f, transfer_read(transfer, &f->error) &&
                           transfer_write(transfer, f->store, &f->error));
        int now = count_rows(f);
        assert_in_range(now - *rows, 0, MOST_ROWS_IN_A_STEP);
        *rows = now;
    }
    bool is_done = transfer_is_done(transfer);
    transfer_free(transfer);
    return is_done;
}

static void cut_short_at_every_step_it_stays_sound_and_is_completed(void **state) {
    Fixture *f = *state;
    Store *source = make_source(f);
    int rows = 0;
    expect_done(f, store_begin(f->store, &f->error));
    for (int steps = 1; !copy_for(f, source, steps, &rows); steps++)
        continue;
    assert_int_equal(rows, 3 * GAMES + 1);
    expect_rows(f, "SELECT count(*) FROM entry WHERE player_id IS NULL", "0");
    store_rollback(f->store);
    store_close(source);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(cut_short_at_every_step_it_stays_sound_and_is_completed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
