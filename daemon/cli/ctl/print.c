#include "cli/ctl/print.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/text.h"
#include "command/answer.h"
#include "command/control/remote.h"
#include "report/formats/grid.h"
#include "words/words.h"

enum {
    MAX_CELLS = 150000, /* more matches than this holds are printed as several tables */
};

/* The text of a code and its arguments, to serve within one statement. */
#define SAY(...) say(CODE_AND_ARGUMENTS(__VA_ARGS__)).text

static ShortText cut_short(Buffer *whole) {
    ShortText text;
    snprintf(text.text, sizeof text.text, "%s", buffer_text(whole));
    buffer_free(whole);
    return text;
}

static ShortText say(const char *code, const Argument *arguments) {
    Buffer text = {0};
    words_add_code(&text, words_terminal_language(), code, arguments);
    return cut_short(&text);
}

static ShortText say_value(const json_t *sentence) {
    Buffer text = {0};
    words_add_value(&text, words_terminal_language(), sentence);
    return cut_short(&text);
}

/* "" where it is null or missing. */
static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static long long number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static bool is_true_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

/* For a member that is one of a list of words, such as a state. */
static ShortText word_at(const json_t *object, const char *key) {
    char code[64];
    snprintf(code, sizeof code, "ctl-word-%s", text_at(object, key));
    return say(code, (Argument[]){{0}});
}

static void print_text(const char *text, char end) {
    Buffer printable = {0};
    text_add_printable(&printable, text, strlen(text));
    printf("%s%c", buffer_text(&printable), end);
    buffer_free(&printable);
}

static void print_link(const json_t *link) {
    if (*text_at(link, "name"))
        print_text(text_at(link, "name"), '\t');
    print_text(text_at(link, "url"), '\n');
}

static void print_name(const json_t *name) {
    print_text(json_is_string(name) ? json_string_value(name) : "", '\n');
}

static void print_each(const json_t *list, void (*print)(const json_t *item)) {
    for (size_t i = 0; i < json_array_size(list); i++)
        print(json_array_get(list, i));
}

typedef struct {
    const char *code;
    Alignment alignment;
} GridColumn;

static Grid begin_grid(const GridColumn *columns, int count) {
    Grid grid = grid_new();
    for (int i = 0; i < count; i++)
        grid_add_column(&grid, SAY(columns[i].code), columns[i].alignment);
    return grid;
}

static void end_grid(Grid *grid) {
    if (grid_has_rows(grid)) {
        putchar('\n');
        grid_write(grid, stdout);
    }
    grid_free(grid);
}

static void print_rows(const GridColumn *columns, int count, const json_t *rows,
                       void (*add)(Grid *grid, const json_t *row)) {
    Grid grid = begin_grid(columns, count);
    for (size_t i = 0; i < json_array_size(rows); i++)
        add(&grid, json_array_get(rows, i));
    end_grid(&grid);
}

/* Blank for none. */
static void add_number(Grid *grid, const json_t *object, const char *key) {
    grid_add(grid, "%.0lld", number_at(object, key));
}

static void print_trouble(const json_t *subject) {
    const json_t *trouble = json_object_get(subject, "trouble_sentence");
    if (!json_is_object(trouble))
        return;
    fputs("  ", stdout);
    const char *entry = text_at(subject, "name");
    if (*entry) {
        print_text(entry, ':');
        putchar(' ');
    }
    print_text(say_value(trouble).text, '\n');
}

static bool is_ladder(const json_t *tournament) {
    return strcmp(text_at(tournament, "format"), "ladder") == 0;
}

static void print_summary(const json_t *tournament) {
    long long round = number_at(tournament, "round"), games = number_at(tournament, "under_way");
    print_text(text_at(tournament, "tournament"), ':');
    printf(" %s", SAY("ctl-summary", ARG_TEXT("state", word_at(tournament, "state").text),
                      ARG_TEXT("format", word_at(tournament, "format").text),
                      ARG_NUMBER("players", number_at(tournament, "players"))));
    if (round && !is_ladder(tournament))
        printf(", %s", SAY(is_true_at(tournament, "round_waits") ? "ctl-round-waits" : "ctl-round",
                           ARG_NUMBER("round", round)));
    if (games)
        printf(", %s", SAY("ctl-under-way", ARG_NUMBER("games", games)));
    putchar('\n');
    print_trouble(tournament);
}

static void add_versions(Buffer *status, const json_t *author) {
    const json_t *latest = json_object_get(author, "latest_version");
    long long active = number_at(author, "active_version");
    buffer_format(status, ", %s",
                  active ? SAY("ctl-author-active", ARG_NUMBER("version", active))
                         : SAY("ctl-author-nothing"));
    if (number_at(latest, "version") > active)
        buffer_format(status, ", %s",
                      SAY("ctl-author-newer", ARG_NUMBER("version", number_at(latest, "version")),
                          ARG_TEXT("state", word_at(latest, "state").text)));
}

static void add_entry(Grid *grid, const json_t *entry) {
    grid_add(grid, "%s", text_at(entry, "name"));
    add_number(grid, entry, "rating");
    grid_add(grid, "%s", text_at(entry, "club"));
    const char *code = is_true_at(entry, "author")       ? "ctl-entry-author"
                       : is_true_at(entry, "engine")     ? "ctl-entry-engine"
                       : is_true_at(entry, "checked_in") ? "ctl-entry-checked-in"
                                                         : "as-written";
    Buffer status = {0};
    buffer_add(&status, SAY(code, ARG_TEXT("text", word_at(entry, "status").text)));
    if (is_true_at(entry, "author"))
        add_versions(&status, entry);
    const char *group = json_string_value(json_object_get(entry, "group"));
    const json_t *seed = json_object_get(entry, "seed");
    if (group)
        buffer_format(&status, ", %s", SAY("report-group-named", ARG_TEXT("group", group)));
    if (seed)
        buffer_format(&status, ", %s",
                      SAY(json_is_null(seed) ? "ctl-entry-by-right" : "ctl-entry-seed",
                          ARG_NUMBER("seed", json_integer_value(seed))));
    grid_add(grid, "%s", status.data);
    buffer_free(&status);
}

static void print_authors_lacking(const json_t *entries) {
    int count = 0;
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        count += is_true_at(entry, "author") && !number_at(entry, "active_version") &&
                 strcmp(text_at(entry, "status"), "active") == 0;
    }
    if (count)
        printf("  %s\n", SAY("ctl-authors-lacking", ARG_NUMBER("count", count)));
}

static const char *player_at(const json_t *match, size_t side) {
    const char *name = json_string_value(json_array_get(json_object_get(match, "players"), side));
    return name ? name : "";
}

static void add_live_game(Grid *grid, const json_t *match, const json_t *live) {
    const json_t *ready = json_object_get(live, "ready");
    bool first = json_is_true(json_array_get(ready, 0));
    bool second = json_is_true(json_array_get(ready, 1));
    long long game = number_at(live, "game");
    if (is_true_at(live, "started"))
        grid_add(grid, "%s", SAY("ctl-game-playing", ARG_NUMBER("game", game)));
    else if (first == second)
        grid_add(grid, "%s", SAY("ctl-game-waits-for-both", ARG_NUMBER("game", game)));
    else
        grid_add(grid, "%s",
                 SAY("ctl-game-waits", ARG_NUMBER("game", game),
                     ARG_TEXT("player", player_at(match, first))));
}

static void add_match_state(Grid *grid, const json_t *match) {
    const json_t *live = json_object_get(match, "live");
    if (*text_at(match, "bye"))
        grid_add(grid, "%s", SAY("ctl-match-bye", ARG_TEXT("kind", word_at(match, "bye").text)));
    else if (json_is_object(live))
        add_live_game(grid, match, live);
    else if (strcmp(text_at(match, "ending"), "none") != 0)
        grid_add(grid, "%s", word_at(match, "ending").text);
    else if (is_true_at(match, "over"))
        grid_add(grid, "%s", SAY("ctl-match-over"));
    else
        grid_add(grid, "%s",
                 SAY(is_true_at(match, "on_paper") ? "ctl-match-on-paper" : "ctl-match-unplayed"));
}

static void add_tie(Grid *grid, const json_t *tie) {
    const json_t *teams = json_object_get(tie, "teams"), *score = json_object_get(tie, "score");
    const char *second = json_string_value(json_array_get(teams, 1));
    add_number(grid, tie, "round");
    grid_add(grid, "%s", "");
    grid_add(grid, "%s", json_string_value(json_array_get(teams, 0)));
    grid_add(grid, second ? "%.10g - %.10g" : "%.10g", json_number_value(json_array_get(score, 0)),
             json_number_value(json_array_get(score, 1)));
    grid_add(grid, "%s", second ? second : "");
    grid_add(grid, "%s", SAY("ctl-tie"));
}

/* A tie stands above its boards. */
static void add_round(Grid *grid, const json_t *round, bool is_numbered) {
    const json_t *matches = json_object_get(round, "matches");
    const json_t *ties = json_object_get(round, "ties");
    size_t boards = json_array_size(json_object_get(json_array_get(ties, 0), "matches"));
    for (size_t i = 0; i < json_array_size(matches); i++) {
        if (boards && i % boards == 0 && i / boards < json_array_size(ties))
            add_tie(grid, json_array_get(ties, i / boards));
        const json_t *match = json_array_get(matches, i), *score = json_object_get(match, "score");
        if (is_numbered)
            add_number(grid, round, "round");
        add_number(grid, match, "match");
        grid_add(grid, "%s", player_at(match, 0));
        if (is_true_at(match, "started"))
            grid_add(grid, "%.10g - %.10g", json_number_value(json_array_get(score, 0)),
                     json_number_value(json_array_get(score, 1)));
        else
            grid_add(grid, "%s", "");
        grid_add(grid, "%s", player_at(match, 1));
        add_match_state(grid, match);
    }
}

/* A stored result counts from Black's side, and the scores above it from the first player's. */
static void add_corrected_value(Grid *grid, const json_t *correction, const char *key) {
    const char *value = text_at(correction, key);
    bool is_win = strncmp(value, "1-0", 3) == 0 || strncmp(value, "0-1", 3) == 0;
    if (is_win && json_equal(json_object_get(correction, "black"),
                             json_array_get(json_object_get(correction, "players"), 1)))
        grid_add(grid, "%c-%c%s", value[2], value[0], value + 3);
    else
        grid_add(grid, "%s", value);
}

static void add_correction(Grid *grid, const json_t *correction) {
    char date[32] = "";
    time_t seconds = number_at(correction, "at") / 1000;
    struct tm local;
    if (localtime_r(&seconds, &local))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);
    grid_add(grid, "%s", date);
    add_number(grid, correction, "match");
    add_number(grid, correction, "game");
    grid_add(grid, "%s", text_at(correction, "player"));
    grid_add(grid, "%s", text_at(correction, "field"));
    add_corrected_value(grid, correction, "old");
    add_corrected_value(grid, correction, "new");
    const json_t *reason = json_object_get(correction, "reason_sentence");
    grid_add(grid, "%s",
             json_is_object(reason) ? say_value(reason).text : text_at(correction, "reason"));
}

/* The next item of a list, or null at its end. */
static json_t *read_item(FILE *in, bool *is_whole) {
    int next = fgetc(in);
    *is_whole = next == ']';
    if (next != ',')
        ungetc(next, in);
    return *is_whole ? NULL : json_loadf(in, JSON_DISABLE_EOF_CHECK, NULL);
}

static bool print_rounds(FILE *in, bool are_numbered) {
    static const GridColumn columns[] = {
        {"ctl-heading-round", ALIGN_RIGHT}, {"ctl-heading-match", ALIGN_RIGHT},
        {"ctl-heading-first", ALIGN_LEFT},  {"ctl-heading-score", ALIGN_LEFT},
        {"ctl-heading-second", ALIGN_LEFT}, {"ctl-heading-state", ALIGN_LEFT}};
    int first = are_numbered ? 0 : 1;
    bool is_whole = false;
    Grid grid = begin_grid(columns + first, COUNT_OF(columns) - first);
    for (json_t *round; (round = read_item(in, &is_whole)); json_decref(round)) {
        add_round(&grid, round, are_numbered);
        if (grid.cell_count > MAX_CELLS) {
            end_grid(&grid);
            grid = begin_grid(columns + first, COUNT_OF(columns) - first);
        }
    }
    end_grid(&grid);
    return is_whole;
}

static bool print_details(const json_t *status, FILE *rounds) {
    static const GridColumn entries[] = {{"ctl-heading-player", ALIGN_LEFT},
                                         {"ctl-heading-rating", ALIGN_RIGHT},
                                         {"ctl-heading-club", ALIGN_LEFT},
                                         {"ctl-heading-status", ALIGN_LEFT}};
    static const GridColumn corrections[] = {
        {"ctl-heading-corrected", ALIGN_LEFT}, {"ctl-heading-match", ALIGN_RIGHT},
        {"ctl-heading-game", ALIGN_RIGHT},     {"ctl-heading-player", ALIGN_LEFT},
        {"ctl-heading-what", ALIGN_LEFT},      {"ctl-heading-from", ALIGN_LEFT},
        {"ctl-heading-to", ALIGN_LEFT},        {"ctl-heading-reason", ALIGN_LEFT}};
    print_summary(status);
    print_each(json_object_get(status, "entries"), print_trouble);
    print_authors_lacking(json_object_get(status, "entries"));
    print_rows(entries, COUNT_OF(entries), json_object_get(status, "entries"), add_entry);
    bool is_whole = print_rounds(rounds, !is_ladder(status));
    print_rows(corrections, COUNT_OF(corrections), json_object_get(status, "corrections"),
               add_correction);
    return is_whole;
}

/* All but the rounds, at which `in` then stands if there are any. */
static json_t *read_up_to_rounds(FILE *in) {
    Buffer text = {0};
    size_t length = strlen(STATUS_ROUNDS_BEGIN);
    for (int byte; (byte = fgetc(in)) != EOF;) {
        buffer_add_char(&text, (char)byte);
        if (text.length > length &&
            strcmp(text.data + text.length - length, STATUS_ROUNDS_BEGIN) == 0) {
            buffer_add(&text, "]}");
            break;
        }
    }
    json_t *status = json_loads(buffer_text(&text), JSON_DISABLE_EOF_CHECK, NULL);
    buffer_free(&text);
    return status;
}

bool ctl_print_status(FILE *body, Error *error) {
    json_t *status = read_up_to_rounds(body);
    bool is_whole = status && (!json_object_get(status, "rounds") || print_details(status, body));
    const json_t *tournaments = json_object_get(status, "tournaments");
    if (tournaments && !json_array_size(tournaments))
        puts(SAY("ctl-no-tournament"));
    print_each(tournaments, print_summary);
    ctl_print_answer(status);
    json_decref(status);
    return is_whole || remote_fail_unanswered(error);
}

static void add_player(Grid *grid, const json_t *player) {
    grid_add(grid, "%s", text_at(player, "name"));
    grid_add(grid, "%s", text_at(player, "club"));
    grid_add(grid, "%s", SAY(is_true_at(player, "engine") ? "ctl-kind-engine" : "ctl-kind-person"));
    grid_add(grid, "%zu", json_array_size(json_object_get(player, "tournaments")));
}

static void print_players(const json_t *players) {
    static const GridColumn columns[] = {{"ctl-heading-player", ALIGN_LEFT},
                                         {"ctl-heading-club", ALIGN_LEFT},
                                         {"ctl-heading-kind", ALIGN_LEFT},
                                         {"ctl-heading-tournaments", ALIGN_RIGHT}};
    if (json_array_size(players))
        print_rows(columns, COUNT_OF(columns), players, add_player);
    else if (json_is_array(players))
        puts(SAY("ctl-no-player"));
}

static void print_message(const json_t *sentences) {
    for (size_t i = 0, count = json_array_size(sentences); i < count; i++)
        print_text(say_value(json_array_get(sentences, i)).text, i + 1 < count ? ' ' : '\n');
}

static void print_note(const json_t *note) {
    print_text(SAY("ctl-note", ARG_TEXT("note", say_value(note).text)), '\n');
}

static void log_note(const json_t *note) {
    log_say("ctl-note", ARG_TEXT("note", say_value(note).text));
}

void ctl_log_notes(const json_t *refusal) {
    print_each(json_object_get(refusal, "note_sentences"), log_note);
}

void ctl_print_answer(const json_t *answer) {
    const json_t *warning = json_object_get(answer, "warning_sentence");
    print_message(json_object_get(answer, "message_sentences"));
    if (*text_at(answer, "url"))
        print_link(answer);
    print_each(json_object_get(answer, "links"), print_link);
    if (json_is_object(json_object_get(answer, "sign_up")))
        log_say("ctl-sign-up-link",
                ARG_TEXT("url", text_at(json_object_get(answer, "sign_up"), "url")));
    print_each(json_object_get(answer, "engines"), print_name);
    print_players(json_object_get(answer, "players"));
    print_each(json_object_get(answer, "note_sentences"), print_note);
    if (json_is_object(warning))
        log_line("%s", say_value(warning).text);
}
