/* What authors have sent. All of it runs inside the caller's transaction, and `entry` is an index
 * into the tournament's entries. A version is named by its hash, which no other has. */
#pragma once

#include <jansson.h>

#include "store/tournaments.h"

typedef enum {
    VERSION_WAITING,
    VERSION_BUILDING,
    VERSION_TESTING,
    VERSION_ACTIVE,
    VERSION_FAILED,
    VERSION_REPLACED,
} VersionState;
extern const char *const version_state_names[];

/* As a visitor sees it, it lasts for the call. */
typedef struct {
    int entry, number;
    const char *hash, *file_hash;
    int64_t size, received_at;
    VersionState state;
    const char *failure; /* a sentence as JSON, or null */
    const char *log;
} SubmittedVersion;

typedef void VersionVisitor(void *context, const SubmittedVersion *version);

/* What counts against an author's next upload. */
typedef struct {
    int versions, recent; /* in all, and since the given moment */
    int64_t oldest_recent_at, pending_bytes;
} UploadHistory;

bool store_is_author(Store *store, TournamentId id, int entry, bool *is_author, Error *error);
/* Of the engines' keys that authors have, the value that most of them have for each. */
bool store_load_author_settings(Store *store, TournamentId id, Settings *rows, Error *error);

bool store_load_upload_history(Store *store, TournamentId id, int entry, int64_t since,
                               UploadHistory *history, Error *error);
/* It waits. It gets the `number` of its player's next version in the register. */
bool store_add_submission(Store *store, TournamentId id, SubmittedVersion *version, Error *error);
bool store_set_submission_state(Store *store, const char *hash, VersionState state, Error *error);
/* It has failed, or else takes the place of the active one. */
bool store_settle_submission(Store *store, TournamentId id, const SubmittedVersion *version,
                             Error *error);

bool store_count_pending_submissions(Store *store, TournamentId id, int *count, Error *error);
/* Each visits one or none. The next is the oldest of whoever has sent least in the last hour, but
 * not of the author who has sent `busy`, a hash or null. */
bool store_visit_next_submission(Store *store, TournamentId id, const char *busy,
                                 VersionVisitor *visit, void *context, Error *error);
bool store_visit_submission(Store *store, const char *hash, VersionVisitor *visit, void *context,
                            Error *error);
/* Oldest first. */
bool store_each_submission(Store *store, TournamentId id, int entry, VersionVisitor *visit,
                           void *context, Error *error);
/* The active and the latest of each author, oldest first, and without their logs. */
bool store_each_current_submission(Store *store, TournamentId id, VersionVisitor *visit,
                                   void *context, Error *error);

/* Adds to the object, as keys, the hashes of the versions that any tournament plays or has yet to
 * build, and of their files. */
bool store_list_needed_files(Store *store, json_t *hashes, Error *error);
/* Each engine keeps the logs of its latest games. The evidence of forfeits stays. */
bool store_trim_logs(Store *store, TournamentId id, int games_kept, Error *error);
