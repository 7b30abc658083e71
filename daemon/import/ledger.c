#include "import/ledger.h"

#include <stdio.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "import/identity.h"
#include "store/field.h"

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

static int find_key(const Ledger *ledger, Key key) {
    return lookup_get(&ledger->matches, key.text);
}

static void set_key(Ledger *ledger, Key key) {
    lookup_set(&ledger->matches, key.text, ledger->booking_count);
}

static Booking *book(Ledger *ledger, const Match *match, int source_number) {
    ledger->bookings = mem_append(ledger->bookings, ledger->booking_count, sizeof(Booking));
    Booking *booking = &ledger->bookings[ledger->booking_count++];
    booking->match = *match;
    set_key(ledger, key_of(match, source_number));
    set_key(ledger, key_of_number(match->number));
    if (match->number > ledger->last_number)
        ledger->last_number = match->number;
    return booking;
}

static void recall_stored(Ledger *ledger) {
    const Tournament *facts = &ledger->stored.facts;
    for (int i = 0; i < facts->entry_count; i++) {
        lookup_set(&ledger->entries, facts->entries[i].name, i + 1);
        numbers_add(&ledger->positions, 0);
    }
    for (const Match *match = facts->matches; match && match < facts->matches + facts->match_count;
         match++) {
        book(ledger, match, match->number)->has_terms =
            match->ending != ENDING_CLOSED || match->rules.games != score_games(&match->score);
        set_key(ledger, key_of(match, 0));
    }
}

bool ledger_open(Ledger *ledger, Store *store, const char *name, Error *error) {
    *ledger = (Ledger){.store = store};
    TournamentId id = 0;
    if (!store_open_import(store, name, &id, &ledger->is_new, error) ||
        !store_load_tournament(store, id, &ledger->stored, error))
        return false;
    recall_stored(ledger);
    ledger->has_rules = ledger->has_game_rules = ledger->booking_count > 0;
    return true;
}

static bool save_entry(Ledger *ledger, int index, Error *error) {
    return store_save_entry(ledger->store, ledger->stored.id, index,
                            &ledger->stored.facts.entries[index], error);
}

static bool enter(Ledger *ledger, const char *name, int *index, Error *error) {
    *index = lookup_get(&ledger->entries, name) - 1;
    if (*index != NO_ENTRY)
        return true;
    Tournament *facts = &ledger->stored.facts;
    if (facts->entry_count == IMPORT_MAX_PLAYERS)
        return error_input(error, "there are more than %d players, so nothing was imported",
                           IMPORT_MAX_PLAYERS);
    *index = facts->entry_count;
    tournament_add_entry(facts, name)->is_engine = true;
    lookup_set(&ledger->entries, name, *index + 1);
    numbers_add(&ledger->positions, 0);
    return save_entry(ledger, *index, error);
}

static bool enter_from(Ledger *ledger, const Context *context, int source, int *index,
                       Error *error) {
    const Entry *given = &context->facts.entries[source];
    if (!enter(ledger, given->name, index, error))
        return false;
    if (ledger->positions.items[*index])
        return true;
    ledger->positions.items[*index] = context->positions.items[source];
    Entry *entry = &ledger->stored.facts.entries[*index];
    free(entry->club);
    entry->club = mem_text(given->club);
    entry->rating = given->rating;
    entry->is_engine = given->is_engine;
    entry->status = given->status;
    entry->first_round = given->first_round;
    entry->last_round = given->last_round;
    return save_entry(ledger, *index, error);
}

/* `wanted` has its source's number, or 0. A new match keeps that number if it is free. */
static Booking *find_or_book(Ledger *ledger, Match wanted, Error *error) {
    int source_number = wanted.number;
    int found = find_key(ledger, key_of(&wanted, source_number));
    if (found || (found = find_key(ledger, key_of(&wanted, 0))))
        return &ledger->bookings[found - 1];
    if (!source_number || find_key(ledger, key_of_number(source_number)))
        wanted.number = ledger->last_number + 1;
    if (!store_save_match(ledger->store, ledger->stored.id, &wanted, error))
        return NULL;
    return book(ledger, &wanted, source_number);
}

static bool add_pairing(Ledger *ledger, Match given, const int *indexes, Error *error) {
    for (int side = 0; side < SIDES && given.entries[side] != NO_ENTRY; side++)
        given.entries[side] = indexes[given.entries[side]];
    given.score = (Score){0};
    Booking *booking = find_or_book(ledger, given, error);
    if (booking && booking->match.entries[0] == given.entries[0]) {
        booking->match.rules = given.rules;
        booking->match.ending = given.ending;
        booking->has_terms = booking->is_changed = true;
    }
    return booking != NULL;
}

bool ledger_add_context(Ledger *ledger, const Context *context, Error *error) {
    const Tournament *facts = &context->facts;
    if (context->has_rules && !ledger->has_rules) {
        ledger->stored.facts.rules = facts->rules;
        ledger->has_rules = true;
    }
    int *indexes = mem_new((size_t)facts->entry_count, sizeof *indexes);
    bool done = true;
    for (int i = 0; done && i < facts->entry_count; i++)
        done = enter_from(ledger, context, i, &indexes[i], error);
    for (int i = 0; done && i < facts->match_count; i++)
        done = add_pairing(ledger, facts->matches[i], indexes, error);
    free(indexes);
    return done;
}

static Booking *booking_for(Ledger *ledger, const Scoresheet *sheet, const GameRecord *record,
                            Error *error) {
    Match wanted = {
        .number = sheet->match, .round = sheet->round ? sheet->round : 1, .ending = ENDING_CLOSED};
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
        wanted.entries[match_side_at(sheet->game ? sheet->game : 1, seat)] = record->entries[seat];
    return find_or_book(ledger, wanted, error);
}

/* A game keeps its source's number if that is free, and else takes the next. */
static bool number_game(Ledger *ledger, Booking *booking, GameRecord *record, GameSlot *slot,
                        Error *error) {
    if (!booking->last_game && !store_last_game(ledger->store, record->tournament, record->match,
                                                &booking->last_game, error))
        return false;
    if (record->game && record->game <= booking->last_game &&
        !store_check_slot(ledger->store, record, FINGERPRINT_PLAY_LENGTH, slot, error))
        return false;
    /* What this import has stored is told apart by its whole fingerprint. */
    if (*slot == SLOT_SAME_GAME && record->match > ledger->stored.facts.match_count)
        *slot = SLOT_OTHER_GAME;
    if (!record->game || *slot == SLOT_OTHER_GAME)
        record->game = booking->last_game + 1;
    if (record->game > booking->last_game)
        booking->last_game = record->game;
    return true;
}

bool ledger_add_game(Ledger *ledger, const Scoresheet *sheet, GameRecord *record, bool *added,
                     Error *error) {
    if (!enter(ledger, sheet->black, &record->entries[record->black], error) ||
        !enter(ledger, sheet->white, &record->entries[seat_opposite(record->black)], error))
        return false;
    Booking *booking = booking_for(ledger, sheet, record, error);
    if (!booking)
        return false;
    record->tournament = ledger->stored.id;
    record->match = booking->match.number;
    record->game = sheet->game;
    GameSlot slot = SLOT_FREE;
    if (!number_game(ledger, booking, record, &slot, error))
        return false;
    *added = slot != SLOT_SAME_GAME;
    if (!*added)
        return true;
    score_add(&booking->match.score, record->result,
              booking->match.entries[1] == record->entries[record->black]);
    booking->is_changed = true;
    if (!ledger->has_game_rules)
        ledger->stored.game = record->rules;
    ledger->has_game_rules = true;
    return store_add_game(ledger->store, record, error);
}

void ledger_free(Ledger *ledger) {
    stored_tournament_free(&ledger->stored);
    numbers_free(&ledger->positions);
    free(ledger->bookings);
    lookup_free(&ledger->entries);
    lookup_free(&ledger->matches);
}
