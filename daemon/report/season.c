#include "report/season.h"

#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/text.h"
#include "report/phrases.h"
#include "report/values.h"
#include "words/words.h"

/* Past the first, events have no columns. Past the second, those are headed by numbers. */
enum { MOST_EVENT_COLUMNS = 100, MOST_HEADING_WIDTH = 60 };

typedef enum {
    OF_RANK,
    OF_NAME,
    OF_POINTS,
    OF_BONUS,
    OF_EVENTS,
    OF_STAKE,
    FIXED_COLUMNS
} FixedColumn;
static const char *const fixed_keys[] = {"rank", "name", "points", "bonus", "events", "stake"};

static double rounded(double points) {
    return round(points * 100) / 100;
}

static bool has_stakes(const Season *season) {
    for (int i = 0; i < season->table.row_count; i++)
        for (int event = 0; event < season->table.rows[i].events; event++)
            if (season->table.rows[i].results[event].stake)
                return true;
    return false;
}

static int count_event_columns(const Season *season) {
    return season->event_count <= MOST_EVENT_COLUMNS ? season->event_count : 0;
}

static bool numbers_events(const Season *season) {
    int width = 0;
    for (int i = 0; i < season->event_count; i++)
        width += text_width(season->events[i].name);
    return width > MOST_HEADING_WIDTH;
}

/* Which of the fixed columns a table has, and what stands under each event. */
typedef struct {
    const char *language; /* null for a program: keys, whole names and plain numbers */
    bool shows[FIXED_COLUMNS];
    bool is_ledger;
} SeasonLayout;

static Grid grid_for(const Season *season, const SeasonLayout *layout) {
    Grid grid = grid_new();
    for (FixedColumn kind = 0; kind < FIXED_COLUMNS; kind++) {
        if (!layout->shows[kind])
            continue;
        Phrase code = phrase_format("common.season.%s", fixed_keys[kind]);
        grid_add_column(&grid,
                        layout->language ? phrase_say(layout->language, code.text).text
                                         : fixed_keys[kind],
                        kind == OF_NAME ? ALIGN_LEFT : ALIGN_RIGHT);
        if (kind == (layout->is_ledger ? OF_STAKE : OF_POINTS))
            grid_mark_key(&grid);
    }
    bool is_numbered = layout->language && numbers_events(season);
    for (int i = 0; i < count_event_columns(season); i++) {
        grid_add_column(&grid,
                        is_numbered ? phrase_format("%d", i + 1).text : season->events[i].name,
                        ALIGN_RIGHT);
        grid_link_tournament(&grid, season->events[i].id);
    }
    return grid;
}

static void add_stake(Grid *grid, const SeasonLayout *layout, int64_t stake) {
    grid_add(grid, "%s%lld", stake > 0 && layout->language ? "+" : "", (long long)stake);
}

static void add_results(Grid *grid, const Season *season, const SeasonLayout *layout,
                        const SeasonRow *row) {
    const SeasonResult *next = row->results, *end = next + row->events;
    for (int event = 0; event < count_event_columns(season); event++) {
        const SeasonResult *result = next < end && next->event == event ? next++ : NULL;
        if (!result)
            grid_add(grid, "%s", "");
        else if (layout->is_ledger)
            add_stake(grid, layout, result->stake);
        else if (result->counts || !layout->language)
            grid_add(grid, NUMBER, rounded(result->points));
        else
            grid_add(grid, "(" NUMBER ")", rounded(result->points));
    }
}

static void add_row(Grid *grid, const Season *season, const SeasonLayout *layout,
                    const SeasonRow *row) {
    const SeasonPlayer *player = &season->players[row->player];
    if (layout->shows[OF_RANK])
        grid_add(grid, "%d", row->rank);
    grid_add(grid, "%s", player->name);
    grid_link_player(grid, player->id);
    if (layout->shows[OF_POINTS])
        grid_add(grid, NUMBER, rounded(row->points));
    if (layout->shows[OF_BONUS])
        grid_add(grid, NUMBER, rounded(row->bonus));
    if (layout->shows[OF_EVENTS])
        grid_add(grid, "%d", row->events);
    if (layout->shows[OF_STAKE])
        add_stake(grid, layout, row->stake);
    add_results(grid, season, layout, row);
}

static Grid table_of_points(const Season *season, const char *language) {
    SeasonLayout layout = {language,
                           .shows = {true, true, true, !language || season->scoring.bonus_count,
                                     true, !language || has_stakes(season)}};
    Grid grid = grid_for(season, &layout);
    for (int i = 0; i < season->table.row_count; i++)
        add_row(&grid, season, &layout, &season->table.rows[i]);
    return grid;
}

static int by_stake(const void *left, const void *right) {
    const SeasonRow *a = left, *b = right;
    return a->stake != b->stake ? (a->stake < b->stake) - (a->stake > b->stake)
                                : a->player - b->player;
}

static Grid table_of_stakes(const Season *season, const char *language) {
    SeasonLayout layout = {language, {[OF_NAME] = true, [OF_STAKE] = true}, true};
    size_t count = (size_t)season->table.row_count;
    SeasonRow *rows = mem_copy(season->table.rows, count * sizeof *rows);
    qsort(rows, count, sizeof *rows, by_stake);
    Grid grid = grid_for(season, &layout);
    for (size_t i = 0; i < count; i++)
        add_row(&grid, season, &layout, &rows[i]);
    free(rows);
    return grid;
}

static Grid table_of_events(const Season *season, const char *language) {
    Grid grid = grid_new();
    grid_add_column(&grid, "#", ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "list-tournament").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "season-date").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_say(language, "report-players").text, ALIGN_RIGHT);
    for (int i = 0; i < season->event_count; i++) {
        const SeasonEvent *event = &season->events[i];
        grid_add(&grid, "%d", i + 1);
        grid_add(&grid, "%s", event->name);
        grid_link_tournament(&grid, event->id);
        grid_add(&grid, "%s", event->date ? event->date : "");
        grid_add(&grid, "%d", event->players);
    }
    return grid;
}

Sentence season_describe_scoring(const SeasonScoring *scoring) {
    Buffer list = {0};
    for (int i = 0; i < scoring->bonus_count; i++)
        buffer_format(&list, "%s" NUMBER, i ? ", " : "", scoring->bonus[i]);
    Sentence bonus, best, both;
    sentence_set(&bonus, list.length ? "common.season.has-bonus" : "common.season.no-bonus",
                 ARG_TEXT("bonus", list.data));
    sentence_set(&best, scoring->best ? "common.season.best-count" : "common.season.all-count",
                 ARG_NUMBER("count", scoring->best));
    sentence_set(&both, "season-scoring", ARG_SENTENCE("bonus", &bonus),
                 ARG_SENTENCE("best", &best));
    buffer_free(&list);
    return both;
}

/* To free(). */
static char *note_of(const Season *season, const char *language) {
    Buffer note = {0}, names = {0};
    Sentence scoring = season_describe_scoring(&season->scoring);
    words_add(&note, language, &scoring);
    for (int i = 0; season->unfinished && season->unfinished[i]; i++)
        buffer_format(&names, "%s%s", i ? ", " : "", season->unfinished[i]);
    const char *codes[] = {
        season->scoring.best && count_event_columns(season) ? "common.season.brackets" : NULL,
        season->event_count ? NULL : "common.season.empty",
        names.length ? "common.season.unfinished" : NULL,
        season->nameless ? "common.season.nameless" : NULL,
        season->event_count > MOST_EVENT_COLUMNS ? "season-too-wide" : NULL};
    for (int i = 0; i < COUNT_OF(codes); i++) {
        if (!codes[i])
            continue;
        buffer_add_char(&note, ' ');
        words_say(&note, language, codes[i], ARG_TEXT("tournaments", names.data),
                  ARG_NUMBER("most", MOST_EVENT_COLUMNS));
    }
    buffer_free(&names);
    return buffer_take(&note);
}

static Printout printout_with(const Season *season, const char *language, Grid points) {
    Phrase summary =
        phrase_say(language, "season-summary", ARG_NUMBER("events", season->event_count),
                   ARG_NUMBER("players", season->table.row_count));
    Printout printout = printout_new(language, season->name, summary.text);
    char *note = note_of(season, language);
    printout_add(&printout, phrase_say(language, "report-standings").text, points, note);
    free(note);
    if (has_stakes(season))
        printout_add(&printout, phrase_say(language, "common.season.ledger").text,
                     table_of_stakes(season, language), NULL);
    if (season->event_count)
        printout_add(&printout, phrase_say(language, "common.season.events").text,
                     table_of_events(season, language), NULL);
    return printout;
}

Printout season_printout(const Season *season, const char *language) {
    return printout_with(season, language, table_of_points(season, language));
}

/* JSON. */

static json_t *row_value(const Season *season, const SeasonRow *row) {
    json_t *results = json_array();
    for (const SeasonResult *result = row->results; result < row->results + row->events; result++)
        json_array_append_new(results,
                              json_pack("{so si so so sI sb}", "tournament",
                                        value_text(season->events[result->event].name), "rank",
                                        result->place, "points", value_number(result->points),
                                        "bonus", value_number(result->bonus), "stake",
                                        (json_int_t)result->stake, "counts", result->counts));
    const SeasonPlayer *player = &season->players[row->player];
    return json_pack("{si so so so so si sI so}", "rank", row->rank, "name",
                     value_text(player->name), "club", value_text(player->club), "points",
                     value_number(row->points), "bonus", value_number(row->bonus), "events",
                     row->events, "stake", (json_int_t)row->stake, "results", results);
}

static json_t *names_value(char *const *names) {
    json_t *list = json_array();
    for (int i = 0; names && names[i]; i++)
        json_array_append_new(list, value_text(names[i]));
    return list;
}

static json_t *season_value(const Season *season) {
    json_t *events = json_array(), *bonus = json_array(), *rows = json_array();
    for (int i = 0; i < season->event_count; i++)
        json_array_append_new(events, value_text(season->events[i].name));
    for (int i = 0; i < season->scoring.bonus_count; i++)
        json_array_append_new(bonus, value_number(season->scoring.bonus[i]));
    for (int i = 0; i < season->table.row_count; i++)
        json_array_append_new(rows, row_value(season, &season->table.rows[i]));
    return json_pack("{so so so so so si so}", "season", value_text(season->name), "bonus", bonus,
                     "best", value_unless_zero(season->scoring.best), "tournaments", events,
                     "unfinished", names_value(season->unfinished), "nameless", season->nameless,
                     "standings", rows);
}

json_t *season_names_value(Store *store, Error *error) {
    char **names = NULL;
    json_t *list = store_list_seasons(store, &names, error) ? names_value(names) : NULL;
    texts_free(names);
    return list;
}

bool season_write_names(Store *store, FILE *out, Error *error) {
    json_t *list = season_names_value(store, error);
    if (list)
        value_print_line(list, out);
    return list != NULL;
}

bool season_write(Store *store, const char *name, ReportFormat format, const char *language,
                  FILE *out, Error *error) {
    if (!store_begin(store, error))
        return false;
    Season season;
    bool done = season_load(store, name, &season, error);
    store_rollback(store);
    if (done && format == REPORT_JSON) {
        value_print_line(season_value(&season), out);
    } else if (done) {
        Grid points = table_of_points(&season, format == REPORT_CSV ? NULL : language);
        Printout printout = printout_with(&season, language, points);
        done = printout_write(&printout, format, out, error);
        printout_free(&printout);
    }
    season_free(&season);
    return done;
}
