#include "register/register.h"

#include "base/now.h"
#include "store/players.h"
#include "store/versions.h"

bool register_match_entries(Store *store, TournamentId id, Sentences *notes, Error *error) {
    return store_match_entries(store, id, notes, error);
}

bool register_follow_club(Store *store, TournamentId id, int entry, Error *error) {
    return store_rematch_entry(store, id, entry, error);
}

bool register_set_version(Store *store, TournamentId id, int entry, const char *hash,
                          Error *error) {
    return store_add_build(store, id, entry, hash, now_date(), error) &&
           store_number_versions(store, id, entry, error);
}
