#include "register/register.h"

#include <limits.h>

#include "base/now.h"
#include "store/register/versions.h"

bool register_match_entries(Store *store, TournamentId id, Sentences *notes, Error *error) {
    MatchedNames names = {0};
    bool done = store_match_entries(store, id, 0, INT_MAX, &names, error);
    matched_names_tell(&names, done ? notes : NULL);
    return done;
}

bool register_match_entry(Store *store, TournamentId id, int entry, MatchedNames *names,
                          Error *error) {
    return store_match_entries(store, id, entry, entry, names, error);
}

bool register_follow_club(Store *store, TournamentId id, int entry, Error *error) {
    return store_rematch_entry(store, id, entry, error);
}

bool register_set_version(Store *store, TournamentId id, int entry, const char *hash,
                          Error *error) {
    return store_add_build(store, id, entry, hash, now_date(), error) &&
           store_number_versions(store, id, entry, error);
}
