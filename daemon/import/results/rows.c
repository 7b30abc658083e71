#include "import/results/rows.h"

#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "import/lookup.h"

void result_row_free(ResultRow *row) {
    free(row->place);
    free(row->event_name);
    free(row->names[0]);
    free(row->names[1]);
    free(row->clubs[0]);
    free(row->clubs[1]);
    free(row->round_label);
    free(row->written_date);
}

static int by_event_and_date(const void *left, const void *right) {
    const ResultRow *a = left, *b = right;
    return a->event != b->event ? a->event - b->event
           : a->date != b->date ? a->date - b->date
                                : a->order - b->order;
}

/* How many rows make up the first event. A weekly one keeps its name, so another begins on the day
 * on which somebody plays round 1 again. */
static int count_first_event(const ResultRow *rows, int count) {
    Lookup openings = {0}; /* the day of each player's round 1 */
    int end = 0, day_start = 0;
    bool is_again = false;
    for (; !is_again && end < count && rows[end].event == rows[0].event; end++) {
        const ResultRow *row = &rows[end];
        day_start = row->date == rows[day_start].date ? day_start : end;
        for (int side = 0; row->match.round == 1 && side < SIDES && row->names[side]; side++) {
            int before = lookup_get(&openings, row->names[side]);
            is_again |= before && before != row->date;
            lookup_set(&openings, row->names[side], row->date);
        }
    }
    lookup_free(&openings);
    return is_again ? day_start : end;
}

/* Labels follow the numbered rounds, in the order in which they first appear. */
static void number_rounds(ResultRow *rows, int count) {
    Lookup labels = {0};
    int last = 0;
    for (int i = 0; i < count; i++)
        last = rows[i].match.round > last ? rows[i].match.round : last;
    for (int index = 0; index < count; index++) {
        ResultRow *row = &rows[index];
        if (row->round_label && !lookup_get(&labels, row->round_label))
            lookup_set(&labels, row->round_label, ++last);
        if (!row->match.round)
            row->match.round = row->round_label ? lookup_get(&labels, row->round_label) : 1;
    }
    lookup_free(&labels);
}

/* He keeps the first club and the first rating that the event's rows give him. */
static int entry_for(ImportedField *table, Lookup *entries, const ResultRow *row, int side) {
    const char *name = row->names[side];
    if (!name)
        return NO_ENTRY;
    if (!lookup_get(entries, name)) {
        tournament_add_entry(&table->facts, name);
        numbers_add(&table->positions, table->facts.entry_count);
        lookup_set(entries, name, table->facts.entry_count);
    }
    int index = lookup_get(entries, name) - 1;
    Entry *entry = &table->facts.entries[index];
    entry->club = entry->club ? entry->club : mem_text(row->clubs[side]);
    entry->rating = entry->rating ? entry->rating : row->ratings[side];
    return index;
}

/* How often the two have met in its round, this time included. */
static int count_meeting(Lookup *meetings, const Match *match) {
    int lower = match->entries[0] > match->entries[1];
    char key[48];
    snprintf(key, sizeof key, "%d %d %d", match->round, match->entries[lower],
             match->entries[!lower]);
    lookup_set(meetings, key, lookup_get(meetings, key) + 1);
    return lookup_get(meetings, key);
}

static ImportedField table_of(ResultRow *rows, int count) {
    ImportedField table = {.has_rules = true,
                           .name = mem_text(rows->event_name),
                           .last_day = rows[count - 1].date,
                           .places = (char **)mem_new((size_t)count + 1, sizeof(char *)),
                           .facts.rules = {.format = FORMAT_IMPORTED,
                                           .points = {1, 0.5, 0},
                                           .rank_by = {1, {CRITERION_POINTS}}}};
    Lookup entries = {0}, meetings = {0};
    number_rounds(rows, count);
    for (int i = 0; i < count; i++) {
        const ResultRow *row = &rows[i];
        int first = entry_for(&table, &entries, row, 0);
        int second = entry_for(&table, &entries, row, 1);
        Match *match = tournament_add_match(&table.facts, row->match.round, first, second);
        *match = row->match;
        match->entries[0] = first;
        match->entries[1] = second;
        match->number = count_meeting(&meetings, match);
        table.places[i] = mem_text(row->place);
        table.first_day = table.first_day ? table.first_day : row->date;
        numbers_add(&table.rules, row->has_rule ? (int)row->rule + 1 : 0);
    }
    const char *name = table.name ? table.name : "";
    table.event = table.first_day ? mem_format("%s %s", name, date_text(table.first_day).text)
                                  : mem_text(name);
    lookup_free(&entries);
    lookup_free(&meetings);
    return table;
}

bool result_rows_deliver(ResultRow *rows, int count, const char *path,
                         const SourceVisitor *visitor) {
    if (count)
        qsort(rows, (size_t)count, sizeof *rows, by_event_and_date);
    bool going = true;
    for (int first = 0; going && first < count;) {
        int length = count_first_event(rows + first, count - first);
        ImportedField table = table_of(rows + first, length);
        going = visitor->table(visitor->context, &table, (FileLine){path, 1});
        imported_field_free(&table);
        first += length;
    }
    return going;
}
