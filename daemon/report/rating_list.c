#include "report/rating_list.h"

#include <math.h>

#include "arbiter/support/date.h"
#include "arbiter/support/memory.h"
#include "report/phrases.h"
#include "report/values.h"
#include "words/words.h"

enum { RANK, NAME, RATING, MARGIN, GAMES, POOL, CLUB, LAST_PLAYED, LIST_COLUMNS };

static const struct {
    const char *key, *heading;
    Alignment alignment;
} columns[LIST_COLUMNS] = {
    {"rank", "report-rank", ALIGN_RIGHT},     {"name", "report-name", ALIGN_LEFT},
    {"rating", "report-rating", ALIGN_RIGHT}, {"margin", "report-margin", ALIGN_RIGHT},
    {"games", "ratings-games", ALIGN_RIGHT},  {"pool", "ratings-pool", ALIGN_RIGHT},
    {"club", "report-club", ALIGN_LEFT},      {"last_played", "ratings-last-played", ALIGN_LEFT},
};

static DateText day_text(int day) {
    return date_text(day == UNDATED ? 0 : date_of_day(day));
}

/* Without the sign that printf leaves on a zero. */
static double rounded(double number, int decimals) {
    return round(number * pow(10, decimals)) / pow(10, decimals) + 0.0;
}

static void add_cell(Grid *grid, int column, const ListedPlayer *player, int decimals) {
    const double numbers[LIST_COLUMNS] = {[RANK] = player->rank,
                                          [RATING] = player->rating,
                                          [MARGIN] = player->margin,
                                          [GAMES] = (double)player->games,
                                          [POOL] = player->pool};
    int places = column == RATING || column == MARGIN ? decimals : 0;
    if (column == NAME) {
        grid_add(grid, "%s", player->name);
        grid_link_player(grid, player->id);
    } else if (column == CLUB) {
        grid_add(grid, "%s", player->club ? player->club : "");
    } else if (column == LAST_PLAYED) {
        grid_add(grid, "%s", day_text(player->last_day).text);
    } else {
        grid_add(grid, "%.*f", places, rounded(numbers[column], places));
    }
}

static bool says_something(const RatingList *list, int column) {
    if (column == CLUB) {
        for (int i = 0; i < list->count; i++)
            if (list->players[i].club)
                return true;
        return false;
    }
    return column == POOL ? list->pool_count > 1 : column != LAST_PLAYED || list->day != UNDATED;
}

/* Without a language it is for programs, which get every column, under its key. */
static Grid table_of_list(const RatingList *list, const char *language) {
    Grid grid = grid_new();
    int shown[LIST_COLUMNS], count = 0;
    for (int i = 0; i < LIST_COLUMNS; i++) {
        if (language && !says_something(list, i))
            continue;
        grid_add_column(&grid,
                        language ? phrase_say(language, columns[i].heading).text : columns[i].key,
                        columns[i].alignment);
        if (i == RATING)
            grid_mark_key(&grid);
        shown[count++] = i;
    }
    for (int row = 0; row < list->count; row++)
        for (int i = 0; i < count; i++)
            add_cell(&grid, shown[i], &list->players[row], language ? 0 : 2);
    return grid;
}

static void add_line(Buffer *out, const char *language, const Sentence *sentence) {
    words_add(out, language, sentence);
    buffer_add_char(out, '\n');
}

static Buffer notes_of(const RatingList *list, const char *language) {
    Buffer text = {0};
    Sentence method;
    if (!list->count)
        sentence_set(&method, "ratings-none");
    else if (list->method == METHOD_BAYESELO)
        sentence_set(&method, "ratings-bayeselo-note");
    else
        sentence_set(&method, "ratings-whole-history-note");
    add_line(&text, language, &method);
    for (int i = 0; i < list->notes.count; i++)
        add_line(&text, language, &list->notes.items[i]);
    return text;
}

static Phrase summary_of(const RatingList *list, const char *language) {
    Phrase method = list->method == METHOD_BAYESELO ? phrase_format("BayesElo")
                                                    : phrase_say(language, "ratings-whole-history");
    Phrase players = phrase_say(language, "ratings-players", ARG_NUMBER("count", list->count));
    return phrase_format("%s, %s%s%s", method.text, players.text, list->day == UNDATED ? "" : ", ",
                         day_text(list->day).text);
}

static Printout printout_with(const RatingList *list, const char *language, Grid grid) {
    Phrase heading = phrase_say(language, "ratings-title");
    Phrase title =
        list->rule == ANY_RULE
            ? heading
            : phrase_format("%s (%s)", heading.text, phrase_rule(language, (Rule)list->rule).text);
    Printout printout = printout_new(language, title.text, summary_of(list, language).text);
    Buffer notes = notes_of(list, language);
    printout_add(&printout, phrase_say(language, "report-players").text, grid, notes.data);
    buffer_free(&notes);
    return printout;
}

Printout rating_list_printout(const RatingList *list, const char *language) {
    return printout_with(list, language, table_of_list(list, language));
}

static json_t *day_value(int day) {
    return day == UNDATED ? json_null() : json_string(day_text(day).text);
}

static json_t *history_value(const ListedPlayer *player) {
    json_t *days = json_array();
    for (const DayRating *day = player->days; day < player->days + player->day_count; day++)
        json_array_append_new(days, json_pack("{so sf sf}", "date", day_value(day->day), "rating",
                                              rounded(day->elo, 2), "margin",
                                              rounded(whole_history_margin(*day, day->day, 0), 2)));
    return days;
}

static json_t *player_value(const ListedPlayer *player, bool with_history) {
    json_t *row = json_pack("{si so sf sf sI si so so}", "rank", player->rank, "name",
                            value_text(player->name), "rating", rounded(player->rating, 2),
                            "margin", rounded(player->margin, 2), "games",
                            (json_int_t)player->games, "pool", player->pool, "club",
                            value_text(player->club), "last_played", day_value(player->last_day));
    if (with_history)
        json_object_set_new(row, "history", history_value(player));
    return row;
}

static json_t *notes_value(const RatingList *list) {
    json_t *notes = json_array();
    Buffer text = {0};
    for (int i = 0; i < list->notes.count; i++) {
        buffer_clear(&text);
        words_add(&text, ENGLISH, &list->notes.items[i]);
        json_array_append_new(notes, value_text(buffer_text(&text)));
    }
    buffer_free(&text);
    return notes;
}

static void write_json(const RatingList *list, bool with_history, FILE *out) {
    json_t *ratings = json_array();
    for (int i = 0; i < list->count; i++)
        json_array_append_new(ratings, player_value(&list->players[i], with_history));
    value_print_line(
        json_pack("{ss ss? so so so si so so}", "method", rating_method_names[list->method], "rule",
                  list->rule == ANY_RULE ? NULL : rule_names[list->rule], "date",
                  day_value(list->day), "base", value_number(list->base), "drift",
                  value_number(list->method == METHOD_BAYESELO ? NAN : list->drift), "pools",
                  list->pool_count, "ratings", ratings, "notes", notes_value(list)),
        out);
}

void rating_list_write_history(const RatingList *list, FILE *out) {
    write_json(list, true, out);
}

bool rating_list_write(const RatingList *list, ReportFormat format, const char *language, FILE *out,
                       Error *error) {
    if (format == REPORT_JSON) {
        write_json(list, false, out);
        return true;
    }
    Printout printout =
        printout_with(list, language, table_of_list(list, format == REPORT_CSV ? NULL : language));
    bool done = printout_write(&printout, format, out, error);
    printout_free(&printout);
    return done;
}
