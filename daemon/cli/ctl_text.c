#include "cli/ctl_text.h"

#include <string.h>
#include <time.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/text.h"
#include "report/grid.h"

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

static void print_grid(Grid grid, const json_t *rows, void (*add)(Grid *grid, const json_t *row)) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        add(&grid, json_array_get(rows, i));
    if (grid.cell_count) {
        putchar('\n');
        grid_write(&grid, stdout);
    }
    grid_free(&grid);
}

/* Blank for none. */
static void add_number(Grid *grid, const json_t *object, const char *key) {
    grid_add(grid, "%.0lld", number_at(object, key));
}

static void print_summary(const json_t *tournament) {
    print_text(text_at(tournament, "tournament"), ':');
    printf(" %s, %s of %lld", text_at(tournament, "state"), text_at(tournament, "format"),
           number_at(tournament, "players"));
    if (number_at(tournament, "round"))
        printf(", round %lld%s", number_at(tournament, "round"),
               is_true_at(tournament, "round_waits") ? " waits for start-round" : "");
    if (number_at(tournament, "under_way"))
        printf(", games under way: %lld", number_at(tournament, "under_way"));
    putchar('\n');
    if (*text_at(tournament, "trouble")) {
        fputs("  ", stdout);
        print_text(text_at(tournament, "trouble"), '\n');
    }
}

static void add_entry(Grid *grid, const json_t *entry) {
    grid_add(grid, "%s", text_at(entry, "name"));
    add_number(grid, entry, "rating");
    grid_add(grid, "%s", text_at(entry, "club"));
    grid_add(grid, "%s%s%s", text_at(entry, "status"), is_true_at(entry, "engine") ? " engine" : "",
             is_true_at(entry, "checked_in") ? ", checked in" : "");
}

static const char *player_at(const json_t *match, size_t side) {
    const char *name = json_string_value(json_array_get(json_object_get(match, "players"), side));
    return name ? name : "";
}

static void add_live_game(Grid *grid, const json_t *match, const json_t *live) {
    const json_t *ready = json_object_get(live, "ready");
    bool first = json_is_true(json_array_get(ready, 0));
    bool second = json_is_true(json_array_get(ready, 1));
    if (is_true_at(live, "started"))
        grid_add(grid, "game %lld is being played", number_at(live, "game"));
    else
        grid_add(grid, "game %lld waits for %s", number_at(live, "game"),
                 first == second ? "both" : player_at(match, first));
}

static void add_match_state(Grid *grid, const json_t *match) {
    const json_t *live = json_object_get(match, "live");
    if (*text_at(match, "bye"))
        grid_add(grid, "bye, %s", text_at(match, "bye"));
    else if (json_is_object(live))
        add_live_game(grid, match, live);
    else if (strcmp(text_at(match, "ending"), "none") != 0)
        grid_add(grid, "%s", text_at(match, "ending"));
    else if (is_true_at(match, "over"))
        grid_add(grid, "over");
    else
        grid_add(grid, "%s", is_true_at(match, "on_paper") ? "on paper" : "to be played");
}

static void add_round(Grid *grid, const json_t *round) {
    const json_t *matches = json_object_get(round, "matches");
    for (size_t i = 0; i < json_array_size(matches); i++) {
        const json_t *match = json_array_get(matches, i), *score = json_object_get(match, "score");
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

static void add_correction(Grid *grid, const json_t *correction) {
    static const char *const texts[] = {"player", "field", "old", "new", "reason"};
    char date[32] = "";
    time_t seconds = number_at(correction, "at") / 1000;
    struct tm local;
    if (localtime_r(&seconds, &local))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);
    grid_add(grid, "%s", date);
    add_number(grid, correction, "match");
    add_number(grid, correction, "game");
    for (int i = 0; i < COUNT_OF(texts); i++)
        grid_add(grid, "%s", text_at(correction, texts[i]));
}

static void print_details(const json_t *status) {
    static const GridColumn entries[] = {{"Player", ALIGN_LEFT},
                                         {"Rating", ALIGN_RIGHT},
                                         {"Club", ALIGN_LEFT},
                                         {"Status", ALIGN_LEFT}};
    static const GridColumn matches[] = {{"Round", ALIGN_RIGHT}, {"Match", ALIGN_RIGHT},
                                         {"First", ALIGN_LEFT},  {"Score", ALIGN_LEFT},
                                         {"Second", ALIGN_LEFT}, {"State", ALIGN_LEFT}};
    static const GridColumn corrections[] = {{"Corrected", ALIGN_LEFT}, {"Match", ALIGN_RIGHT},
                                             {"Game", ALIGN_RIGHT},     {"Player", ALIGN_LEFT},
                                             {"What", ALIGN_LEFT},      {"From", ALIGN_LEFT},
                                             {"To", ALIGN_LEFT},        {"Reason", ALIGN_LEFT}};
    print_summary(status);
    print_grid(grid_new(entries, COUNT_OF(entries)), json_object_get(status, "entries"), add_entry);
    print_grid(grid_new(matches, COUNT_OF(matches)), json_object_get(status, "rounds"), add_round);
    print_grid(grid_new(corrections, COUNT_OF(corrections)), json_object_get(status, "corrections"),
               add_correction);
}

void ctl_text_print(const json_t *answer) {
    const json_t *tournaments = json_object_get(answer, "tournaments");
    if (*text_at(answer, "message"))
        print_text(text_at(answer, "message"), '\n');
    if (*text_at(answer, "url"))
        print_link(answer);
    if (json_object_get(answer, "entries"))
        print_details(answer);
    if (tournaments && !json_array_size(tournaments))
        puts("There is no tournament yet.");
    print_each(tournaments, print_summary);
    print_each(json_object_get(answer, "links"), print_link);
    print_each(json_object_get(answer, "engines"), print_name);
    if (*text_at(answer, "warning"))
        log_line("%s", text_at(answer, "warning"));
}
