#include "import/match_index.h"

#include <limits.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "import/lookup.h"

enum { NO_EVENT = -1, ANY_EVENT = -2 };

struct MatchIndex {
    char *tournament;
    int count, last_number;
    KnownMatch *matches;
    int event_count;
    char **events;
    Lookup event_indexes, match_indexes; /* each gives an index, plus 1 */
};

/* A key by number has no round. With ANY_EVENT, the number is the match's own. */
typedef struct {
    int event, number, round, entries[SIDES];
} MatchKey;

/* With `number` 0, it is the key of whichever match the two have in that round. */
static MatchKey key_of(int event, const Match *match, int number) {
    int lower = match->entries[0] > match->entries[1];
    return (MatchKey){event, number, match->round, {match->entries[lower], match->entries[!lower]}};
}

static MatchKey key_of_number(int event, int number) {
    return (MatchKey){event, number, 0, {NO_ENTRY, NO_ENTRY}};
}

static KnownMatch *find_key(const MatchIndex *index, MatchKey key) {
    int found = lookup_get_bytes(&index->match_indexes, &key, sizeof key);
    return found ? &index->matches[found - 1] : NULL;
}

/* For the match that was added last. */
static void add_key(MatchIndex *index, MatchKey key) {
    lookup_set_bytes(&index->match_indexes, &key, sizeof key, index->count);
}

static int find_event(const MatchIndex *index, const char *name) {
    return lookup_get(&index->event_indexes, name) - 1;
}

static int add_event(MatchIndex *index, const char *name) {
    if (!match_index_has_event(index, name)) {
        index->events =
            (char **)mem_append((void *)index->events, index->event_count, sizeof *index->events);
        index->events[index->event_count++] = mem_text(name);
        lookup_set(&index->event_indexes, name, index->event_count);
    }
    return find_event(index, name);
}

MatchIndex *match_index_new(const char *tournament) {
    MatchIndex *index = mem_new(1, sizeof *index);
    index->tournament = mem_text(tournament);
    return index;
}

void match_index_free(MatchIndex *index) {
    if (!index)
        return;
    for (int i = 0; i < index->event_count; i++)
        free(index->events[i]);
    free((void *)index->events);
    free(index->matches);
    free(index->tournament);
    lookup_free(&index->event_indexes);
    lookup_free(&index->match_indexes);
    free(index);
}

KnownMatch *match_index_add(MatchIndex *index, const Match *match, const char *event,
                            int source_number) {
    int event_index = add_event(index, event);
    index->matches = mem_append(index->matches, index->count, sizeof *index->matches);
    KnownMatch *known = &index->matches[index->count++];
    *known = (KnownMatch){*match, index->events[event_index], .source_number = source_number};
    add_key(index, key_of(event_index, match, source_number));
    add_key(index, key_of_number(ANY_EVENT, match->number));
    if (source_number)
        add_key(index, key_of_number(event_index, source_number));
    if (match->number > index->last_number)
        index->last_number = match->number;
    return known;
}

void match_index_add_stored(MatchIndex *index, const Match *match, const char *event,
                            int source_number) {
    KnownMatch *known = match_index_add(index, match, event, source_number);
    known->is_stored = true;
    known->has_terms =
        match->ending != ENDING_CLOSED || match->rules.games != score_games(&match->score);
    add_key(index, key_of(find_event(index, event), match, 0));
    if (!source_number)
        add_key(index, key_of(find_event(index, event), match, match->number));
}

int match_index_free_number(const MatchIndex *index, int wanted) {
    return wanted && !find_key(index, key_of_number(ANY_EVENT, wanted)) ? wanted
                                                                        : index->last_number + 1;
}

bool known_match_pairs(const KnownMatch *known, const Match *wanted) {
    const Match *match = &known->match;
    return match->round == wanted->round && match_side_of(match, wanted->entries[0]) != NO_SIDE &&
           (match_is_bye(wanted) ? match_is_bye(match)
                                 : match_side_of(match, wanted->entries[1]) != NO_SIDE);
}

/* An export of this very tournament gives its name, and the numbers that its matches have here. */
static KnownMatch *find_exported(const MatchIndex *index, const char *event, const Match *wanted) {
    KnownMatch *known = strcmp(event, index->tournament) == 0
                            ? find_key(index, key_of_number(ANY_EVENT, wanted->number))
                            : NULL;
    return known && known->is_stored && known_match_pairs(known, wanted) ? known : NULL;
}

KnownMatch *match_index_find_exact(const MatchIndex *index, const char *event,
                                   const Match *wanted) {
    return find_key(index, key_of(find_event(index, event), wanted, wanted->number));
}

KnownMatch *match_index_find(const MatchIndex *index, const char *event, const Match *wanted) {
    KnownMatch *known = match_index_find_exact(index, event, wanted);
    if (known || (known = find_exported(index, event, wanted)))
        return known;
    known = find_key(index, key_of(find_event(index, event), wanted, 0));
    return known && !known->source_number ? known : NULL;
}

KnownMatch *match_index_find_numbered(const MatchIndex *index, const char *event,
                                      const Match *wanted) {
    KnownMatch *known = find_key(index, key_of_number(find_event(index, event), wanted->number));
    if (!known || !(known->has_terms || known->match.rules.best_of) ||
        !score_games(&known->match.score))
        return NULL;
    return known_match_pairs(known, wanted) || !find_exported(index, event, wanted) ? known : NULL;
}

int match_index_count(const MatchIndex *index) {
    return index->count;
}

KnownMatch *match_index_at(const MatchIndex *index, int position) {
    return &index->matches[position];
}

static int by_number(const void *left, const void *right) {
    return ((const KnownMatch *)left)->match.number - ((const KnownMatch *)right)->match.number;
}

void match_index_sort(MatchIndex *index) {
    lookup_free(&index->match_indexes);
    if (index->count)
        qsort(index->matches, (size_t)index->count, sizeof *index->matches, by_number);
}

bool match_index_has_event(const MatchIndex *index, const char *event) {
    return find_event(index, event) != NO_EVENT;
}

int match_index_count_events(const MatchIndex *index) {
    return index->event_count;
}

/* Its first round is a later one, and no further on than the next. */
static bool goes_on(const MatchIndex *index, const Tournament *facts) {
    int first = INT_MAX, last = 0;
    for (int i = 0; i < facts->match_count; i++)
        if (facts->matches[i].round < first)
            first = facts->matches[i].round;
    for (int i = 0; i < index->count; i++)
        if (index->matches[i].match.round > last)
            last = index->matches[i].match.round;
    return first > 1 && first <= last + 1;
}

static bool is_name_with_date(const char *event, const char *name) {
    size_t length = strlen(name);
    return strncmp(event, name, length) == 0 &&
           date_read(event + length, DAY_ORDER_UNKNOWN, &(Date){0}) == DATE_VALID;
}

/* A date may have been added or left out since, and a file may hold only the latest rounds. */
const char *match_index_event_of_table(const MatchIndex *index, const ImportedField *table) {
    const char *event = table->event ? table->event : "", *name = table->name ? table->name : "";
    if (match_index_has_event(index, event))
        return event;
    if (match_index_has_event(index, name))
        return name;
    bool is_same = index->event_count == 1 && is_name_with_date(index->events[0], name) &&
                   (!table->first_day || goes_on(index, &table->facts));
    return is_same ? index->events[0] : NULL;
}
