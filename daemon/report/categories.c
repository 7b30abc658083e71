#include "report/categories.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/text.h"
#include "report/columns.h"
#include "report/values.h"

/* The players who have one category, sex or club. */
typedef struct {
    const char *name; /* as the first of them to enter spells it */
    int count;
    Standing *rows; /* best first, and ranked among themselves */
    int rank;       /* these two are a club's */
    double points;
} Category;

typedef struct {
    int count;
    Category *items;
} Categories;

typedef const char *CategoryOf(const Entry *entry);

static const char *category_of(const Entry *entry) {
    return entry->details[DETAIL_CATEGORY];
}

static const char *sex_of(const Entry *entry) {
    return entry->details[DETAIL_SEX];
}

static const char *club_scored_for(const Entry *entry) {
    return entry->status == ENTRY_DISQUALIFIED ? NULL : entry->club;
}

static void categories_free(Categories *categories) {
    for (int i = 0; i < categories->count; i++)
        free(categories->items[i].rows);
    free(categories->items);
}

/* `known` maps each name in small letters to its index. */
static int find_or_add(Categories *categories, json_t *known, const char *name) {
    char *lower = text_lower(name);
    const char *key = lower ? lower : name;
    if (!json_object_get(known, key)) {
        json_object_set_new_nocheck(known, key, json_integer(categories->count));
        categories->items = mem_append(categories->items, categories->count, sizeof(Category));
        categories->items[categories->count++] = (Category){.name = name};
    }
    int index = (int)json_integer_value(json_object_get(known, key));
    free(lower);
    return index;
}

static void rank_anew(Category *category) {
    for (int i = 0, former = 0; i < category->count; i++) {
        Standing *row = &category->rows[i];
        bool is_level = i && row->rank == former;
        former = row->rank;
        row->rank = is_level ? row[-1].rank : i + 1;
    }
}

/* U8 comes before U10. */
static int by_name(const void *first, const void *second) {
    return strverscmp(((const Category *)first)->name, ((const Category *)second)->name);
}

static Categories gather(const Report *report, CategoryOf *name_of) {
    int count = report->facts->entry_count, *indexes = mem_new((size_t)count, sizeof *indexes);
    Categories categories = {0};
    json_t *known = json_object();
    for (int entry = 0; entry < count; entry++) {
        const char *name = name_of(&report->facts->entries[entry]);
        indexes[entry] = name ? find_or_add(&categories, known, name) : -1;
    }
    for (int i = 0; categories.count && i < count; i++) {
        const Standing *row = &report->standings[i];
        if (indexes[row->entry] < 0)
            continue;
        Category *category = &categories.items[indexes[row->entry]];
        category->rows = mem_append(category->rows, category->count, sizeof *row);
        category->rows[category->count++] = *row;
    }
    for (int i = 0; i < categories.count; i++)
        rank_anew(&categories.items[i]);
    if (categories.count)
        qsort(categories.items, (size_t)categories.count, sizeof(Category), by_name);
    json_decref(known);
    free(indexes);
    return categories;
}

static int by_points(const void *first, const void *second) {
    const Standing *a = first, *b = second;
    int order = (a->points < b->points) - (a->points > b->points);
    return order ? order : a->rank != b->rank ? a->rank - b->rank : a->entry - b->entry;
}

static int by_club_points(const void *first, const void *second) {
    const Category *a = first, *b = second;
    int order = (a->points < b->points) - (a->points > b->points);
    return order ? order : by_name(a, b);
}

static int count_scorers(const Report *report, const Category *club) {
    int most = report->facts->rules.club_scorers;
    return club->count < most ? club->count : most;
}

/* Best first. Each club's rows begin with its scorers. */
static Categories rank_clubs(const Report *report) {
    Categories clubs =
        report->facts->rules.club_scorers ? gather(report, club_scored_for) : (Categories){0};
    for (int i = 0; i < clubs.count; i++) {
        Category *club = &clubs.items[i];
        qsort(club->rows, (size_t)club->count, sizeof *club->rows, by_points);
        for (int row = 0; row < count_scorers(report, club); row++)
            club->points += club->rows[row].points;
        club->points = round(club->points * 1e6) / 1e6; /* 0.1 + 0.2 is level with 0.3 */
    }
    if (clubs.count)
        qsort(clubs.items, (size_t)clubs.count, sizeof(Category), by_club_points);
    for (int i = 0; i < clubs.count; i++) {
        Category *club = &clubs.items[i];
        club->rank = i && club->points == club[-1].points ? club[-1].rank : i + 1;
    }
    return clubs;
}

static void place_in(const Report *report, CategoryOf *name_of, CategoryPlace *places) {
    Categories categories = gather(report, name_of);
    for (int i = 0; i < categories.count; i++)
        for (int row = 0; row < categories.items[i].count; row++) {
            const Standing *standing = &categories.items[i].rows[row];
            CategoryPlace *place = &places[standing->entry];
            *(name_of == sex_of ? &place->sex_rank : &place->category_rank) = standing->rank;
        }
    categories_free(&categories);
}

CategoryPlace *categories_places(const Report *report) {
    CategoryPlace *places = mem_new((size_t)report->facts->entry_count, sizeof *places);
    place_in(report, category_of, places);
    place_in(report, sex_of, places);
    Categories clubs = rank_clubs(report);
    for (int i = 0; i < clubs.count; i++)
        for (int row = 0; row < clubs.items[i].count; row++) {
            CategoryPlace *place = &places[clubs.items[i].rows[row].entry];
            place->club_rank = clubs.items[i].rank;
            place->club_points = clubs.items[i].points;
        }
    categories_free(&clubs);
    return places;
}

static const char *name_in(const Report *report, const Standing *row) {
    return report->facts->entries[row->entry].name;
}

static void add_category_values(const Report *report, CategoryOf *name_of, json_t *list) {
    Categories categories = gather(report, name_of);
    for (int i = 0; i < categories.count; i++) {
        const Category *category = &categories.items[i];
        json_t *rows = json_array();
        for (const Standing *row = category->rows; row < category->rows + category->count; row++)
            json_array_append_new(rows, json_pack("{si so so}", "rank", row->rank, "name",
                                                  value_text(name_in(report, row)), "points",
                                                  value_number(row->points)));
        json_array_append_new(list,
                              json_pack("{so ss so}", "name", value_text(category->name), "kind",
                                        name_of == sex_of ? "sex" : "category", "standings", rows));
    }
    categories_free(&categories);
}

static json_t *clubs_value(const Report *report) {
    Categories clubs = rank_clubs(report);
    json_t *list = json_array();
    for (int i = 0; i < clubs.count; i++) {
        const Category *club = &clubs.items[i];
        json_t *scorers = json_array();
        for (int row = 0; row < count_scorers(report, club); row++)
            json_array_append_new(scorers, value_text(name_in(report, &club->rows[row])));
        json_array_append_new(list, json_pack("{si so so so}", "rank", club->rank, "name",
                                              value_text(club->name), "points",
                                              value_number(club->points), "scorers", scorers));
    }
    categories_free(&clubs);
    return list;
}

void categories_add_json(const Report *report, json_t *value) {
    json_t *list = json_array();
    add_category_values(report, category_of, list);
    add_category_values(report, sex_of, list);
    if (json_array_size(list))
        json_object_set(value, "categories", list);
    json_decref(list);
    if (report->facts->rules.club_scorers)
        json_object_set_new(value, "clubs", clubs_value(report));
}

static void add_category_tables(const Report *report, CategoryOf *name_of, Printout *printout) {
    Categories categories = gather(report, name_of);
    Columns columns = categories.count ? standing_columns_brief(report) : (Columns){0};
    for (int i = 0; i < categories.count; i++) {
        const Category *category = &categories.items[i];
        Phrase sex = phrase_say(report->language,
                                *category->name == 'F' ? "common.sex.female" : "common.sex.male");
        printout_add(printout, name_of == sex_of ? sex.text : category->name,
                     table_of_rows(report, &columns, category->rows, category->count), NULL);
    }
    categories_free(&categories);
}

static void add_club_row(Grid *grid, const Report *report, const Category *club) {
    Buffer scorers = {0};
    for (int i = 0; i < count_scorers(report, club); i++)
        buffer_format(&scorers, "%s%s (" NUMBER ")", i ? ", " : "", name_in(report, &club->rows[i]),
                      club->rows[i].points);
    grid_add(grid, "%d", club->rank);
    grid_add(grid, "%s", club->name);
    grid_add(grid, NUMBER, club->points);
    grid_add(grid, "%s", buffer_text(&scorers));
    buffer_free(&scorers);
}

static void add_club_table(const Report *report, Printout *printout) {
    const char *language = report->language;
    Grid grid = grid_new();
    grid_add_column(&grid, phrase_say(language, "report-rank").text, ALIGN_RIGHT);
    grid_add_column(&grid, phrase_say(language, "report-club").text, ALIGN_LEFT);
    grid_add_column(&grid, phrase_criterion(language, CRITERION_POINTS).text, ALIGN_RIGHT);
    grid_mark_key(&grid);
    grid_add_column(&grid, phrase_say(language, "common.clubs.scorers").text, ALIGN_LEFT);
    Categories clubs = rank_clubs(report);
    for (int i = 0; i < clubs.count; i++)
        add_club_row(&grid, report, &clubs.items[i]);
    printout_add(printout, phrase_say(language, "common.clubs").text, grid, NULL);
    categories_free(&clubs);
}

void categories_add_tables(const Report *report, Printout *printout) {
    add_category_tables(report, category_of, printout);
    add_category_tables(report, sex_of, printout);
    if (report->facts->rules.club_scorers)
        add_club_table(report, printout);
}
