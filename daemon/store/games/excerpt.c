#include "store/games/excerpt.h"

#include "arbiter/support/memory.h"
#include "store/field.h"
#include "store/sql.h"

static bool load_with_players(Store *store, StoredTournament *out, int number, Error *error) {
    Tournament *facts = &out->facts;
    Match *match = &facts->matches[number - 1];
    bool is_read = store_load_match(store, out->id, number, match, error);
    for (int side = 0; is_read && side < SIDES; side++) {
        int entry = match->entries[side];
        if (entry >= facts->entry_count)
            is_read = error_set(error, ERROR_INPUT, "entry-row-missing",
                                ARG_TEXT("path", store->path), ARG_NUMBER("number", entry + 1));
        else if (entry >= 0 && !facts->entries[entry].name)
            is_read = store_load_entry(store, out->id, entry, &facts->entries[entry], error);
    }
    return is_read;
}

static bool load_until_played(Store *store, StoredTournament *out, int from, int step,
                              Error *error) {
    for (int number = from; number >= 1 && number <= out->facts.match_count; number += step) {
        if (!load_with_players(store, out, number, error))
            return false;
        if (!match_is_unplayed(&out->facts.matches[number - 1]))
            break;
    }
    return true;
}

bool store_load_around_match(Store *store, TournamentId id, int match, StoredTournament *out,
                             Error *error) {
    FieldSize size;
    if (!store_load_rules(store, id, out, error) || !store_measure_field(store, id, &size, error))
        return false;
    /* The pages that are never touched take no memory. */
    out->facts.entries = mem_new((size_t)size.entries, sizeof(Entry));
    out->facts.matches = mem_new((size_t)size.matches, sizeof(Match));
    out->facts.entry_count = size.entries;
    out->facts.match_count = size.matches;
    return match > size.matches || (load_with_players(store, out, match, error) &&
                                    load_until_played(store, out, match - 1, -1, error) &&
                                    load_until_played(store, out, match + 1, 1, error));
}
