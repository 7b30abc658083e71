#include "import/target.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "register/register.h"
#include "store/field.h"

typedef struct {
    Match match;
    int last_game;  /* 0 until the database has been asked */
    bool has_terms; /* from its source; without them it is as long as its games */
    bool is_changed;
} TargetMatch;

struct ImportTarget {
    Store *store;
    StoredTournament stored; /* its matches are those from before this import */
    bool is_new, has_rules, has_game_rules;
    Numbers positions; /* of each entry in its source */
    int match_count, last_number;
    TargetMatch *matches;
    Lookup entries, match_indexes; /* each gives an index, plus 1 */
};

typedef struct {
    char text[56];
} Key;

/* With `number` 0, it is the key of whichever match the two have in that round. */
static Key key_of(const Match *match, int number) {
    const int *sides = match->entries;
    int lower = sides[0] > sides[1];
    Key key;
    snprintf(key.text, sizeof key.text, "%d %d %d %d", match->round, sides[lower], sides[!lower],
             number);
    return key;
}

static Key key_of_number(int number) {
    Key key;
    snprintf(key.text, sizeof key.text, "#%d", number);
    return key;
}

static int find_key(const ImportTarget *target, Key key) {
    return lookup_get(&target->match_indexes, key.text);
}

static void set_key(ImportTarget *target, Key key) {
    lookup_set(&target->match_indexes, key.text, target->match_count);
}

static TargetMatch *add_known(ImportTarget *target, const Match *match, int source_number) {
    target->matches = mem_append(target->matches, target->match_count, sizeof(TargetMatch));
    TargetMatch *known = &target->matches[target->match_count++];
    known->match = *match;
    set_key(target, key_of(match, source_number));
    set_key(target, key_of_number(match->number));
    if (match->number > target->last_number)
        target->last_number = match->number;
    return known;
}

static void index_stored(ImportTarget *target) {
    const Tournament *facts = &target->stored.facts;
    for (int i = 0; i < facts->entry_count; i++) {
        lookup_set(&target->entries, facts->entries[i].name, i + 1);
        numbers_add(&target->positions, 0);
    }
    for (const Match *match = facts->matches; match && match < facts->matches + facts->match_count;
         match++) {
        add_known(target, match, match->number)->has_terms =
            match->ending != ENDING_CLOSED || match->rules.games != score_games(&match->score);
        set_key(target, key_of(match, 0));
    }
}

ImportTarget *target_open(Store *store, const char *name, Error *error) {
    ImportTarget *target = mem_new(1, sizeof *target);
    target->store = store;
    TournamentId id = 0;
    if (!store_open_import(store, name, &id, &target->is_new, error) ||
        !store_load_tournament(store, id, &target->stored, error)) {
        target_free(target);
        return NULL;
    }
    index_stored(target);
    target->has_rules = target->has_game_rules = target->match_count > 0;
    return target;
}

bool target_usual_rule(const ImportTarget *target, Rule *rule) {
    *rule = target->stored.game.rule;
    return target->has_game_rules;
}

bool target_is_empty(const ImportTarget *target) {
    return !target->stored.facts.entry_count;
}

bool target_has_game(ImportTarget *target, const GameFingerprint *print, bool *found,
                     Error *error) {
    *found = false;
    return (target->is_new && !print->is_repeat) ||
           store_has_fingerprint(target->store, target->stored.id, print->text, found, error);
}

static bool save_entry(ImportTarget *target, int index, Error *error) {
    return store_save_entry(target->store, target->stored.id, index,
                            &target->stored.facts.entries[index], error);
}

static bool enter(ImportTarget *target, const char *name, int *index, Error *error) {
    *index = lookup_get(&target->entries, name) - 1;
    if (*index != NO_ENTRY)
        return true;
    Tournament *facts = &target->stored.facts;
    if (facts->entry_count == IMPORT_MAX_PLAYERS)
        return error_set(error, ERROR_INPUT, "import-too-many-players",
                         ARG_NUMBER("most", IMPORT_MAX_PLAYERS));
    *index = facts->entry_count;
    tournament_add_entry(facts, name)->is_engine = true;
    lookup_set(&target->entries, name, *index + 1);
    numbers_add(&target->positions, 0);
    return save_entry(target, *index, error);
}

static bool enter_from(ImportTarget *target, const ImportedField *field, int source, int *index,
                       Error *error) {
    const Entry *given = &field->facts.entries[source];
    if (!enter(target, given->name, index, error))
        return false;
    if (target->positions.items[*index])
        return true;
    target->positions.items[*index] = field->positions.items[source];
    Entry *entry = &target->stored.facts.entries[*index];
    free(entry->club);
    entry->club = mem_text(given->club);
    entry->rating = given->rating;
    entry->is_engine = given->is_engine;
    entry->status = given->status;
    entry->first_round = given->first_round;
    entry->last_round = given->last_round;
    return save_entry(target, *index, error);
}

/* `wanted` has its source's number, or 0. A new match keeps that number if it is free. */
static TargetMatch *find_or_add(ImportTarget *target, Match wanted, Error *error) {
    int source_number = wanted.number;
    int found = find_key(target, key_of(&wanted, source_number));
    if (found || (found = find_key(target, key_of(&wanted, 0))))
        return &target->matches[found - 1];
    if (!source_number || find_key(target, key_of_number(source_number)))
        wanted.number = target->last_number + 1;
    if (!store_save_match(target->store, target->stored.id, &wanted, error))
        return NULL;
    return add_known(target, &wanted, source_number);
}

static bool add_pairing(ImportTarget *target, Match given, const int *indexes, Error *error) {
    for (int side = 0; side < SIDES && given.entries[side] != NO_ENTRY; side++)
        given.entries[side] = indexes[given.entries[side]];
    given.score = (Score){0};
    TargetMatch *known = find_or_add(target, given, error);
    if (known && known->match.entries[0] == given.entries[0]) {
        known->match.rules = given.rules;
        known->match.ending = given.ending;
        known->has_terms = known->is_changed = true;
    }
    return known != NULL;
}

bool target_add_field(ImportTarget *target, const ImportedField *field, Error *error) {
    const Tournament *facts = &field->facts;
    if (field->has_rules && !target->has_rules) {
        target->stored.facts.rules = facts->rules;
        target->has_rules = true;
    }
    int *indexes = mem_new((size_t)facts->entry_count, sizeof *indexes);
    bool done = true;
    for (int i = 0; done && i < facts->entry_count; i++)
        done = enter_from(target, field, i, &indexes[i], error);
    for (int i = 0; done && i < facts->match_count; i++)
        done = add_pairing(target, facts->matches[i], indexes, error);
    free(indexes);
    return done;
}

static TargetMatch *match_for(ImportTarget *target, const Scoresheet *sheet,
                              const GameRecord *record, Error *error) {
    Match wanted = {
        .number = sheet->match, .round = sheet->round ? sheet->round : 1, .ending = ENDING_CLOSED};
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
        wanted.entries[match_side_at(sheet->game ? sheet->game : 1, seat)] = record->entries[seat];
    return find_or_add(target, wanted, error);
}

/* A game keeps its source's number if that is free, and else takes the next. */
static bool number_game(ImportTarget *target, TargetMatch *known, GameRecord *record,
                        GameSlot *slot, Error *error) {
    if (!known->last_game && !store_last_game(target->store, record->tournament, record->match,
                                              &known->last_game, error))
        return false;
    if (record->game && record->game <= known->last_game &&
        !store_check_slot(target->store, record, FINGERPRINT_PLAY_LENGTH, slot, error))
        return false;
    /* What this import has stored is told apart by its whole fingerprint. */
    if (*slot == SLOT_SAME_GAME && record->match > target->stored.facts.match_count)
        *slot = SLOT_OTHER_GAME;
    if (!record->game || *slot == SLOT_OTHER_GAME)
        record->game = known->last_game + 1;
    if (record->game > known->last_game)
        known->last_game = record->game;
    return true;
}

bool target_add_game(ImportTarget *target, const Scoresheet *sheet, GameRecord *record, bool *added,
                     Error *error) {
    if (!enter(target, sheet->black, &record->entries[record->black], error) ||
        !enter(target, sheet->white, &record->entries[seat_opposite(record->black)], error))
        return false;
    TargetMatch *known = match_for(target, sheet, record, error);
    if (!known)
        return false;
    record->tournament = target->stored.id;
    record->match = known->match.number;
    record->game = sheet->game;
    GameSlot slot = SLOT_FREE;
    if (!number_game(target, known, record, &slot, error))
        return false;
    *added = slot != SLOT_SAME_GAME;
    if (!*added)
        return true;
    score_add(&known->match.score, record->result,
              known->match.entries[1] == record->entries[record->black]);
    known->is_changed = true;
    if (!target->has_game_rules)
        target->stored.game = record->rules;
    target->has_game_rules = true;
    return store_add_game(target->store, record, error);
}

void target_free(ImportTarget *target) {
    if (!target)
        return;
    stored_tournament_free(&target->stored);
    numbers_free(&target->positions);
    free(target->matches);
    lookup_free(&target->entries);
    lookup_free(&target->match_indexes);
    free(target);
}

/* Tidying up, once every game is in. */

typedef struct {
    int position, index;
} SourceOrder;

static int by_position(const void *left, const void *right) {
    const SourceOrder *a = left;
    const SourceOrder *b = right;
    return a->position != b->position ? a->position - b->position : a->index - b->index;
}

static int by_number(const void *left, const void *right) {
    return ((const TargetMatch *)left)->match.number - ((const TargetMatch *)right)->match.number;
}

static void move_entries(ImportTarget *target, const int *new_indexes) {
    for (int i = 0; i < target->match_count; i++) {
        int *sides = target->matches[i].match.entries;
        for (int side = 0; side < SIDES && sides[side] != NO_ENTRY; side++)
            sides[side] = new_indexes[sides[side]];
        target->matches[i].is_changed = true;
    }
}

/* Players who tie are listed in the order of entering, so it is part of the standings. */
static bool order_entries(ImportTarget *target, Error *error) {
    const Tournament *facts = &target->stored.facts;
    size_t count = (size_t)facts->entry_count;
    SourceOrder *order = mem_new(count, sizeof *order);
    int *new_indexes = mem_new(count, sizeof *new_indexes);
    for (int i = 0; i < facts->entry_count; i++)
        order[i] =
            (SourceOrder){target->positions.items[i] ? target->positions.items[i] : INT_MAX, i};
    qsort(order, count, sizeof *order, by_position);
    bool done = store_release_names(target->store, target->stored.id, error);
    for (int i = 0; done && i < facts->entry_count; i++) {
        new_indexes[order[i].index] = i;
        done = store_save_entry(target->store, target->stored.id, i,
                                &facts->entries[order[i].index], error);
    }
    move_entries(target, new_indexes);
    free(new_indexes);
    free(order);
    return done;
}

static bool save_match(ImportTarget *target, TargetMatch *known, int number, Error *error) {
    Match *match = &known->match;
    int old_number = match->number;
    match->number = number;
    if (!known->has_terms || (!match->rules.best_of && !match->rules.is_decisive))
        match->rules.games = score_games(&match->score);
    if (old_number != number)
        return store_renumber_match(target->store, target->stored.id, old_number, match, error);
    return !known->is_changed || store_save_match(target->store, target->stored.id, match, error);
}

bool target_finish(ImportTarget *target, Sentences *notes, Error *error) {
    bool done = !target->is_new || order_entries(target, error);
    if (target->match_count)
        qsort(target->matches, (size_t)target->match_count, sizeof(TargetMatch), by_number);
    for (int i = 0; done && i < target->match_count; i++)
        done = save_match(target, &target->matches[i], i + 1, error);
    return done &&
           store_describe_import(target->store, target->stored.id, &target->stored.facts.rules,
                                 &target->stored.game, error) &&
           register_match_entries(target->store, target->stored.id, notes, error);
}
