#include "desk.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/format.h"
#include "command/amend/amend.h"
#include "command/command.h"
#include "config/draft.h"
#include "store/field.h"
#include "store/sql.h"
#include "words/words.h"

static Error error;

static void must(bool done) {
    if (!done)
        fail_msg("%s", words_english(&error.sentence).text);
}

int desk_set_up(void **state) {
    TestDesk *desk = mem_new(1, sizeof *desk);
    const char *temporary = getenv("TMPDIR");
    desk->folder = mem_format("%s/gomokud-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(desk->folder));
    desk->path = mem_format("%s/test.db", desk->folder);
    must((desk->store = store_open(desk->path, STORE_WRITE, &error)));
    *state = desk;
    return 0;
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place) {
    (void)file, (void)kind, (void)place;
    return remove(path);
}

int desk_tear_down(void **state) {
    TestDesk *desk = *state;
    store_close(desk->store);
    int status = nftw(desk->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    stored_tournament_free(&desk->cup);
    numbers_free(&desk->begun);
    free(desk->folder);
    free(desk->path);
    free(desk);
    return status;
}

static void reload(TestDesk *desk) {
    TournamentId id = desk->cup.id;
    stored_tournament_free(&desk->cup);
    must(store_load_tournament(desk->store, id, &desk->cup, &error));
}

static void save_and_pair(TestDesk *desk) {
    must(store_save_field(desk->store, desk->cup.id, &desk->cup.facts, &error));
    reload(desk);
    must(format_pair(&desk->cup.facts, &error) &&
         store_save_field(desk->store, desk->cup.id, &desk->cup.facts, &error) &&
         store_commit(desk->store, &error));
}

void open_cup(TestDesk *desk, const char *settings, int people) {
    Buffer text = {0};
    buffer_format(&text, "[tournament]\n%s\n", settings);
    for (int i = 0; i < people; i++)
        buffer_format(&text, "[human %c]\n", 'A' + i);
    Draft draft;
    draft_init(&draft, "cup.ini", desk->folder);
    must(draft_read_ini(&draft, text.data, &error));
    Config *config = config_build(&draft, &error);
    must(config);
    Settings rows = settings_of(config);
    must(store_begin(desk->store, &error) &&
         store_create_tournament(desk->store, config, 1, &rows, &desk->cup.id, &error));
    reload(desk);
    save_and_pair(desk);
    settings_free(&rows);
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

static int apply(TestDesk *desk, Amend *amendment, const CommandArgs *order) {
    Edit edit = {.amend = amendment, .order = order, .begun = numbers_copy(&desk->begun)};
    must(store_begin(desk->store, &error));
    bool done = edit_apply(desk->store, &desk->cup, &edit, &error);
    edit_free(&edit);
    if (done) {
        save_and_pair(desk);
        return ANSWER_OK;
    }
    must(error.kind == ERROR_INPUT);
    store_rollback(desk->store);
    reload(desk);
    return edit.refusal ? edit.refusal : ERROR_REFUSED;
}

static Amend *amendment_of(const Command *command) {
    static const struct {
        const char *name;
        Amend *amend;
    } rows[] = {{"withdraw", amend_withdraw},
                {"disqualify", amend_disqualify},
                {"check-in", amend_check_in},
                {"bye", amend_bye},
                {"start-round", amend_start_round},
                {"swap", amend_swap},
                {"repair", amend_repair},
                {"paper", amend_paper},
                {"game", amend_game},
                {"score", amend_score},
                {"correct", amend_correct},
                {"annul", amend_annul},
                {"forfeit", amend_forfeit},
                {"reopen", amend_reopen}};
    for (int i = 0; i < COUNT_OF(rows); i++)
        if (strcmp(rows[i].name, command->name) == 0)
            return rows[i].amend;
    return amend_enter;
}

static int attempt(TestDesk *desk, const char *text) {
    json_t *request = parse(text);
    const Command *command =
        command_find(json_string_value(json_object_get(request, "command")), &error);
    must(command);
    CommandArgs order;
    int status = command_read(command, request, &order, &error)
                     ? apply(desk, amendment_of(command), &order)
                     : ERROR_INPUT;
    command_args_free(&order);
    json_decref(request);
    return status;
}

void amend(TestDesk *desk, const char *format, ...) {
    char request[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(request, sizeof request, format, arguments);
    va_end(arguments);
    if (attempt(desk, request) != ANSWER_OK)
        fail_msg("%s: %s", request, words_english(&error.sentence).text);
}

void expect_refusal(TestDesk *desk, int status, const char *words, const char *request) {
    int got = attempt(desk, request);
    if (got != status || !strstr(words_english(&error.sentence).text, words))
        fail_msg("%s: %d %s", request, got,
                 got == ANSWER_OK ? "" : words_english(&error.sentence).text);
}

void play(TestDesk *desk, int match, const char *games) {
    static const char *const winners[] = {['f'] = "first", ['s'] = "second", ['d'] = "draw"};
    for (; *games; games++)
        amend(desk, "{'command':'game','match':%d,'winner':'%s'}", match, winners[(int)*games]);
}

void begin_game(TestDesk *desk, int match, int game, const char *actions) {
    const int *entries = match_at(desk, match)->entries;
    int opener = match_side_at(game, SEAT_OPENER);
    GameRecord record = {.tournament = desk->cup.id,
                         .match = match,
                         .game = game,
                         .entries = {entries[opener], entries[1 - opener]},
                         .rules = desk->cup.game,
                         .actions = (char *)actions};
    must(store_add_game(desk->store, &record, &error));
}

const Match *match_at(const TestDesk *desk, int number) {
    assert_in_range(number, 1, desk->cup.facts.match_count);
    return &desk->cup.facts.matches[number - 1];
}

void expect_round(const TestDesk *desk, int round, const char *pairings) {
    char *sql = mem_format("SELECT group_concat(first || coalesce('-' || second, ''), ' ')"
                           " FROM (SELECT * FROM matches WHERE round = %d ORDER BY match)",
                           round);
    expect_rows(desk, sql, pairings);
    free(sql);
}

static int add_row(void *rows, int count, char **values, char **names) {
    (void)names;
    buffer_add(rows, ((Buffer *)rows)->length ? ";" : "");
    for (int i = 0; i < count; i++)
        buffer_format(rows, "%s%s", i ? "|" : "", values[i] ? values[i] : "");
    return 0;
}

void expect_rows(const TestDesk *desk, const char *sql, const char *rows) {
    Buffer found = {0};
    if (sqlite3_exec(desk->store->db, sql, add_row, &found, NULL) != SQLITE_OK)
        fail_msg("%s", sqlite3_errmsg(desk->store->db));
    assert_string_equal(buffer_text(&found), rows);
    buffer_free(&found);
}

void run_sql(TestDesk *desk, const char *sql) {
    must(sql_script(desk->store, sql, &error));
    reload(desk);
}
