#include "store/submissions.h"

#include "store/register/versions.h"
#include "store/sql.h"

enum { VERSIONS_WITH_LOGS = 20 };

#define IS_PENDING "state IN ('waiting', 'building', 'testing')"
#define OF_ENTRY " WHERE tournament_id = ?1 AND entry = ?2"
#define SELECT_WITHOUT_LOG \
    "SELECT entry - 1, version, hash, file_hash, size, received_at, state, failure"
#define SELECT_VERSION SELECT_WITHOUT_LOG ", log FROM submission s"

const char *const version_state_names[] = {"waiting", "building", "testing", "active",
                                           "failed",  "replaced", NULL};

bool store_is_author(Store *store, TournamentId id, int entry, bool *is_author, Error *error) {
    return sql_get_bool(store,
                        "SELECT 1 FROM entry e WHERE tournament_id = ? AND position = ?"
                        " AND kind = 'engine' AND " ENTRY_IS_AUTHOR,
                        VALUES(sql_number(id), sql_number(entry + 1)), is_author, error);
}

bool store_load_author_settings(Store *store, TournamentId id, Settings *rows, Error *error) {
    Query query = sql_query(store,
                            "WITH author AS (SELECT name FROM entry e WHERE tournament_id = ?1"
                            " AND kind = 'engine' AND " ENTRY_IS_AUTHOR "),"
                            " vote AS (SELECT key, value, count(*) AS votes FROM setting"
                            " WHERE tournament_id = ?1 AND player IN author GROUP BY key, value)"
                            " SELECT key, value, max(votes) FROM vote GROUP BY key"
                            " HAVING 2 * sum(votes) > (SELECT count(*) FROM author)",
                            VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        const char *key = query_text(&query);
        settings_add(rows, "", key, query_text(&query));
    }
    return query_end(&query);
}

bool store_load_upload_history(Store *store, TournamentId id, int entry, int64_t since,
                               UploadHistory *history, Error *error) {
    Query query =
        sql_query(store,
                  "SELECT count(*), count(*) FILTER (WHERE received_at > ?3),"
                  " min(received_at) FILTER (WHERE received_at > ?3),"
                  " sum(size) FILTER (WHERE " IS_PENDING ") FROM submission" OF_ENTRY,
                  VALUES(sql_number(id), sql_number(entry + 1), sql_number(since)), error);
    if (query_next(&query)) {
        history->versions = query_int(&query);
        history->recent = query_int(&query);
        history->oldest_recent_at = query_number(&query);
        history->pending_bytes = query_number(&query);
    }
    return query_end(&query);
}

/* A default name, such as Black, is in no register. */
bool store_add_submission(Store *store, TournamentId id, SubmittedVersion *version, Error *error) {
    int64_t number = 0;
    bool done =
        store_add_version(store, id, version->entry, version->hash, error) &&
        sql_get(store,
                "SELECT max(coalesce(max(version), 0) + 1, coalesce((SELECT number FROM entry"
                " JOIN engine_version USING (player_id) WHERE tournament_id = ?1"
                " AND position = ?2 AND hash = ?3), 0)) FROM submission" OF_ENTRY,
                VALUES(sql_number(id), sql_number(version->entry + 1), sql_text(version->hash)),
                &number, error) &&
        sql_run(store,
                "INSERT INTO submission (tournament_id, entry, version, hash, file_hash, size,"
                " received_at) VALUES (?, ?, ?, ?, ?, ?, ?)",
                VALUES(sql_number(id), sql_number(version->entry + 1), sql_number(number),
                       sql_text(version->hash), sql_text(version->file_hash),
                       sql_number(version->size), sql_number(version->received_at)),
                error);
    version->number = (int)number;
    return done;
}

bool store_set_submission_state(Store *store, const char *hash, VersionState state, Error *error) {
    return sql_run(store, "UPDATE submission SET state = ? WHERE hash = ? AND " IS_PENDING,
                   VALUES(sql_text(version_state_names[state]), sql_text(hash)), error);
}

bool store_settle_submission(Store *store, TournamentId id, const SubmittedVersion *version,
                             Error *error) {
    VersionState state = version->failure ? VERSION_FAILED : VERSION_ACTIVE;
    return (version->failure ||
            sql_run(store,
                    "UPDATE submission SET state = 'replaced'" OF_ENTRY " AND state = 'active'",
                    VALUES(sql_number(id), sql_number(version->entry + 1)), error)) &&
           sql_run(store, "UPDATE submission SET state = ?, failure = ?, log = ? WHERE hash = ?",
                   VALUES(sql_text(version_state_names[state]), sql_text(version->failure),
                          sql_text(version->log), sql_text(version->hash)),
                   error) &&
           sql_run(store,
                   "UPDATE submission SET log = ''" OF_ENTRY
                   " AND version <= ?3 AND state <> 'active' AND log <> ''",
                   VALUES(sql_number(id), sql_number(version->entry + 1),
                          sql_number(version->number - VERSIONS_WITH_LOGS)),
                   error);
}

bool store_count_pending_submissions(Store *store, TournamentId id, int *count, Error *error) {
    return sql_get_int(store,
                       "SELECT count(*) FROM submission WHERE tournament_id = ? AND " IS_PENDING,
                       VALUES(sql_number(id)), count, error);
}

static bool visit_rows(Query query, VersionVisitor *visit, void *context) {
    while (query_next(&query)) {
        SubmittedVersion version = {.entry = query_int(&query)};
        version.number = query_int(&query);
        version.hash = query_text(&query);
        version.file_hash = query_text(&query);
        version.size = query_number(&query);
        version.received_at = query_number(&query);
        version.state = (VersionState)query_word(&query, version_state_names);
        version.failure = query_text(&query);
        version.log = query_text(&query);
        visit(context, &version);
    }
    return query_end(&query);
}

bool store_visit_next_submission(Store *store, TournamentId id, const char *busy,
                                 VersionVisitor *visit, void *context, Error *error) {
    return visit_rows(
        sql_query(store,
                  SELECT_VERSION
                  " WHERE tournament_id = ?1 AND " IS_PENDING " AND entry IS NOT"
                  " (SELECT entry FROM submission WHERE hash = ?2 AND tournament_id = ?1)"
                  " AND version = (SELECT min(version) FROM submission WHERE tournament_id = ?1"
                  " AND entry = s.entry AND " IS_PENDING ")"
                  " ORDER BY (SELECT count(*) FROM submission WHERE tournament_id = ?1 AND entry ="
                  " s.entry AND version < s.version AND received_at > s.received_at - 3600000), id"
                  " LIMIT 1",
                  VALUES(sql_number(id), sql_text(busy)), error),
        visit, context);
}

bool store_visit_submission(Store *store, const char *hash, VersionVisitor *visit, void *context,
                            Error *error) {
    return visit_rows(
        sql_query(store, SELECT_VERSION " WHERE hash = ?", VALUES(sql_text(hash)), error), visit,
        context);
}

bool store_each_submission(Store *store, TournamentId id, int entry, VersionVisitor *visit,
                           void *context, Error *error) {
    return visit_rows(sql_query(store, SELECT_VERSION OF_ENTRY " ORDER BY version",
                                VALUES(sql_number(id), sql_number(entry + 1)), error),
                      visit, context);
}

bool store_each_current_submission(Store *store, TournamentId id, VersionVisitor *visit,
                                   void *context, Error *error) {
    return visit_rows(sql_query(store,
                                SELECT_WITHOUT_LOG
                                ", '' FROM submission s WHERE tournament_id = ?1"
                                " AND (state = 'active' OR version = (SELECT max(version)"
                                " FROM submission WHERE tournament_id = ?1 AND entry = s.entry))"
                                " ORDER BY entry, version",
                                VALUES(sql_number(id)), error),
                      visit, context);
}

bool store_list_needed_files(Store *store, json_t *hashes, Error *error) {
    Query query = sql_query(store,
                            "SELECT hash, file_hash FROM submission"
                            " WHERE state NOT IN ('failed', 'replaced') OR hash IN"
                            " (SELECT value FROM setting WHERE key = 'file_hash')",
                            NO_VALUES, error);
    while (query_next(&query)) {
        json_object_set_new(hashes, query_text(&query), json_true());
        json_object_set_new(hashes, query_text(&query), json_true());
    }
    return query_end(&query);
}

bool store_trim_logs(Store *store, TournamentId id, int games_kept, Error *error) {
    return sql_run(
        store,
        "DELETE FROM protocol_log WHERE rowid IN (SELECT log FROM (SELECT l.rowid AS log,"
        " row_number() OVER (PARTITION BY iif(l.seat = g.opener_side, p.first, p.second)"
        " ORDER BY g.id DESC) AS age FROM protocol_log l"
        " CROSS JOIN game g ON g.id = l.game_id CROSS JOIN pairing p"
        " ON p.tournament_id = g.tournament_id AND p.match = g.match"
        " WHERE g.tournament_id = ?1) WHERE age > ?2)",
        VALUES(sql_number(id), sql_number(games_kept)), error);
}
