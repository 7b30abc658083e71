#include "fixture.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "command/edits.h"
#include "command/table.h"
#include "config/draft.h"
#include "store/field.h"
#include "store/sql.h"
#include "words/words.h"

static Error error;

static void must(bool done) {
    if (!done)
        fail_msg("%s", words_english(&error.sentence).text);
}

int fixture_set_up(void **state) {
    Fixture *f = mem_new(1, sizeof *f);
    const char *temporary = getenv("TMPDIR");
    f->folder = mem_format("%s/gomokud-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(f->folder));
    f->path = mem_format("%s/test.db", f->folder);
    must((f->store = store_open(f->path, STORE_WRITE, &error)));
    *state = f;
    return 0;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    return remove(path);
}

int fixture_tear_down(void **state) {
    Fixture *f = *state;
    store_close(f->store);
    int status = nftw(f->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    stored_tournament_free(&f->cup);
    numbers_free(&f->begun);
    free(f->folder);
    free(f->path);
    free(f);
    return status;
}

static void reload(Fixture *f) {
    TournamentId id = f->cup.id;
    stored_tournament_free(&f->cup);
    must(store_load_tournament(f->store, id, &f->cup, &error));
}

static void save_and_pair(Fixture *f) {
    reload(f);
    must((format_pair(&f->cup.facts, &error) || f->may_stall) &&
         store_save_field(f->store, f->cup.id, &f->cup.facts, &error) &&
         store_commit(f->store, &error));
}

void open_cup(Fixture *f, const char *settings, int people) {
    Buffer text = {0};
    buffer_format(&text, "[tournament]\nseed = 1\n%s\n", settings);
    for (int i = 0; i < people; i++)
        buffer_format(&text, "[human %c]\n", 'A' + i);
    Draft draft;
    draft_init(&draft, "cup.ini", f->folder);
    must(draft_read_ini(&draft, text.data, &error));
    Config *config = config_build(&draft, &error);
    must(config);
    must(store_begin(f->store, &error) &&
         tournament_create(f->store, config, (Shard){0}, NULL, &f->cup.id, &error));
    save_and_pair(f);
    config_free(config);
    draft_free(&draft);
    buffer_free(&text);
}

static json_t *parse(const char *request) {
    char *text = mem_text(request);
    for (char *quote; (quote = strchr(text, '\''));)
        *quote = '"';
    json_t *value = json_loads(text, 0, NULL);
    assert_non_null(value);
    free(text);
    return value;
}

static int apply(Fixture *f, const Command *command, const CommandArgs *args) {
    EditKind forfeit = args->scope ? EDIT_FORFEIT_GAME : EDIT_FORFEIT;
    Edit edit = command_edit(args, strcmp(command->name, "forfeit") == 0 ? forfeit : command->edit);
    EditOutcome outcome = {0};
    must(store_begin(f->store, &error));
    bool done = tournament_apply(f->store, f->cup.id, &(Edits){1, &edit, .begun = f->begun},
                                 &outcome, &error);
    edit_outcome_free(&outcome);
    ErrorKind refusal = error.kind;
    must(done || refusal != ERROR_SYSTEM);
    save_and_pair(f);
    return done ? ANSWER_OK : (int)refusal;
}

static int attempt(Fixture *f, const char *text) {
    json_t *request = parse(text);
    const Command *command =
        command_find(json_string_value(json_object_get(request, "command")), &error);
    must(command);
    CommandArgs args;
    int status =
        command_read(command, request, &args, &error) ? apply(f, command, &args) : ERROR_INPUT;
    command_args_free(&args);
    json_decref(request);
    return status;
}

void edit(Fixture *f, const char *format, ...) {
    char request[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(request, sizeof request, format, arguments);
    va_end(arguments);
    if (attempt(f, request) != ANSWER_OK)
        fail_msg("%s: %s", request, words_english(&error.sentence).text);
}

bool try_edit(Fixture *f, const char *request) {
    return attempt(f, request) == ANSWER_OK;
}

void expect_refusal(Fixture *f, int status, const char *words, const char *request) {
    int got = attempt(f, request);
    if (got != status || !strstr(words_english(&error.sentence).text, words))
        fail_msg("%s: %d %s", request, got,
                 got == ANSWER_OK ? "" : words_english(&error.sentence).text);
}

void play(Fixture *f, int match, const char *games) {
    static const char *const winners[] = {['f'] = "first", ['s'] = "second", ['d'] = "draw"};
    for (; *games; games++)
        edit(f, "{'command':'game','match':%d,'winner':'%s'}", match, winners[(int)*games]);
}

void begin_game(Fixture *f, int match, int game, const char *actions) {
    const int *entries = match_at(f, match)->entries;
    int opener = match_side_at(game, SEAT_OPENER);
    GameRecord record = {.tournament = f->cup.id,
                         .match = match,
                         .game = game,
                         .entries = {entries[opener], entries[1 - opener]},
                         .rules = f->cup.game,
                         .actions = (char *)actions};
    must(store_add_game(f->store, &record, &error));
}

const Match *match_at(const Fixture *f, int number) {
    assert_in_range(number, 1, f->cup.facts.match_count);
    return &f->cup.facts.matches[number - 1];
}

void expect_round(const Fixture *f, int round, const char *pairings) {
    char *sql = mem_format("SELECT group_concat(first || coalesce('-' || second, ''), ' ')"
                           " FROM (SELECT * FROM matches WHERE round = %d ORDER BY match)",
                           round);
    expect_rows(f, sql, pairings);
    free(sql);
}

static int add_row(void *rows, int count, char **values, char **names) {
    (void)names;
    buffer_add(rows, ((Buffer *)rows)->length ? ";" : "");
    for (int i = 0; i < count; i++)
        buffer_format(rows, "%s%s", i ? "|" : "", values[i] ? values[i] : "");
    return 0;
}

void expect_rows(const Fixture *f, const char *sql, const char *rows) {
    Buffer found = {0};
    if (sqlite3_exec(f->store->db, sql, add_row, &found, NULL) != SQLITE_OK)
        fail_msg("%s", sqlite3_errmsg(f->store->db));
    assert_string_equal(buffer_text(&found), rows);
    buffer_free(&found);
}

void run_sql(Fixture *f, const char *sql) {
    must(sql_script(f->store, sql, &error));
    reload(f);
}
