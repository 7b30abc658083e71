#include "store/imports.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "config/settings.h"
#include "store/field.h"
#include "store/sql.h"
#include "words/words.h"

static bool create(Store *store, const char *name, TournamentId *id, Error *error) {
    return store_next_tournament_id(store, id, error) &&
           sql_run(store,
                   "INSERT INTO tournament (id, name, imported, seed, format, best_of, games,"
                   " draw_policy, stake, rule, size, opening)"
                   " VALUES (?, ?, 1, '0', 'imported', 0, 0, 'half', 0, 'freestyle', 15,"
                   " 'standard')",
                   VALUES(sql_number(*id), sql_text(name)), error);
}

/* Fingerprints land all over their index, which the usual small cache would keep rereading. And
 * each game's INSERT has a journal, which `temp_store = MEMORY` allocates a kilobyte at a time;
 * with FILE it is one block of memory, unless it outgrows that. */
bool store_begin_import(Store *store, Error *error) {
    return sql_script(store, "PRAGMA cache_size = -65536; PRAGMA temp_store = FILE", error) &&
           store_begin(store, error);
}

bool store_find_import(Store *store, const char *name, TournamentId *id, Error *error) {
    bool was_played = false;
    return store_find_tournament(store, name, id, error) &&
           sql_get_bool(store, "SELECT NOT imported FROM tournament WHERE id = ?",
                        VALUES(sql_number(*id)), &was_played, error) &&
           (!was_played ||
            error_set(error, ERROR_INPUT, "import-into-played", ARG_TEXT("tournament", name)));
}

bool store_open_import(Store *store, const char *name, TournamentId *id, bool *is_new,
                       Error *error) {
    if (!store_find_import(store, name, id, error))
        return false;
    *is_new = *id == 0;
    return !*is_new || create(store, name, id, error);
}

bool store_discard_import(Store *store, TournamentId id, Error *error) {
    return sql_run(store, "DELETE FROM tournament WHERE id = ?", VALUES(sql_number(id)), error);
}

bool store_find_import_of_event(Store *store, const char *event, char **name, Error *error) {
    Query query = sql_query(store,
                            "SELECT name FROM pairing JOIN tournament ON id = tournament_id"
                            " WHERE source_event = ? AND match = 1 ORDER BY id",
                            VALUES(sql_text(event)), error);
    *name = query_next(&query) ? mem_text(query_text(&query)) : NULL;
    return query_end(&query);
}

bool store_each_known_name(Store *store, void visit(void *context, const char *name), void *context,
                           Error *error) {
    Query query = sql_query(store, "SELECT name FROM player UNION SELECT name FROM former_name",
                            NO_VALUES, error);
    while (query_next(&query))
        visit(context, query_text(&query));
    return query_end(&query);
}

/* An empty `rank_by`, `boards` or `groups` has no row, so an old one must not stay. */
static Settings join_settings(const TournamentRules *rules, const Settings *others) {
    Settings settings = scoring_settings(rules);
    for (int i = others->count - 1; i >= 0; i--) {
        const Setting *row = &others->items[i];
        if (!*row->player && strcmp(row->key, "rank_by") != 0 && strcmp(row->key, "boards") != 0 &&
            strcmp(row->key, "groups") != 0 && !settings_find(&settings, "", row->key))
            settings_add(&settings, "", row->key, row->value);
    }
    return settings;
}

bool store_describe_import(Store *store, TournamentId id, const TournamentRules *rules,
                           const GameRules *game, const Settings *settings, Error *error) {
    Settings joined = join_settings(rules, settings);
    bool done =
        store_replace_settings(store, id, &joined, error) &&
        sql_run(store,
                "UPDATE tournament SET state = 'finished', format = ?, stake = ?, win_points = ?,"
                " draw_points = ?, loss_points = ?, best_of = ?, games = ?, draw_policy = ?,"
                " rule = ?, size = ?, opening = ?, move_limit = ? WHERE id = ?",
                VALUES(sql_text(format_names[rules->format]), sql_number(rules->stake),
                       sql_real(rules->points.win), sql_real(rules->points.draw),
                       sql_real(rules->points.loss), sql_number(rules->match.best_of),
                       sql_number(rules->match.games),
                       sql_text(draw_policy_names[rules->match.draws]),
                       sql_text(rule_names[game->rule]), sql_number(game->size),
                       sql_text(opening_names[game->opening]), sql_number(game->move_limit),
                       sql_number(id)),
                error);
    settings_free(&joined);
    return done;
}

bool store_has_fingerprint(Store *store, TournamentId id, const char *fingerprint, bool *found,
                           Error *error) {
    return sql_get_bool(store, "SELECT 1 FROM game WHERE tournament_id = ? AND fingerprint = ?",
                        VALUES(sql_number(id), sql_text(fingerprint)), found, error);
}

bool store_mark_ruled_forfeit(Store *store, int64_t game, Error *error) {
    const char *code = "reason-organiser";
    Buffer reason = {0};
    words_say(&reason, ENGLISH, code);
    bool done =
        sql_run(store,
                "INSERT INTO correction (tournament_id, match, game, black_side, field,"
                " old_value, new_value, reason, reason_code)"
                " SELECT tournament_id, match, number, black_side, 'result', '*', result, ?, ?"
                " FROM game WHERE id = ?",
                VALUES(sql_text(reason.data), sql_text(code), sql_number(game)), error);
    buffer_free(&reason);
    return done;
}

bool store_rejudge_game(Store *store, const GameRecord *record, bool *is_changed, Error *error) {
    const GameRules *rules = &record->rules;
    bool done = sql_run(
        store,
        "UPDATE game SET (rule, opening, result, reason, actions) = (?3, ?4, ?5, ?6, ?7),"
        " moves_hash = ?8"
        " WHERE tournament_id = ?1 AND fingerprint = ?2 AND NOT void"
        " AND (rule, opening, result, reason, actions) IS NOT (?3, ?4, ?5, ?6, ?7)"
        " AND (?7 IS NOT NULL OR actions IS NULL) AND NOT EXISTS (SELECT 1 FROM correction c"
        " WHERE c.tournament_id = ?1 AND c.match = game.match AND c.game = game.number"
        " AND c.old_value IS NOT '*')",
        VALUES(sql_number(record->tournament), sql_text(record->fingerprint),
               sql_text(rule_names[rules->rule]), sql_text(opening_names[rules->opening]),
               sql_text(result_names[record->result]), sql_text(reason_names[record->reason]),
               sql_text(record->actions), sql_moves_hash(record->actions)),
        error);
    *is_changed = done && sqlite3_changes(store->db) > 0;
    return done;
}

bool store_load_match_sources(Store *store, TournamentId id, int count, MatchSource **sources,
                              Error *error) {
    *sources = mem_new((size_t)count, sizeof **sources);
    Query query = sql_query(store,
                            "SELECT match, source_event, source_match FROM pairing"
                            " WHERE tournament_id = ? AND match <= ?",
                            VALUES(sql_number(id), sql_number(count)), error);
    while (query_next(&query)) {
        MatchSource *source = &(*sources)[query_int(&query) - 1];
        source->event = mem_text(query_text(&query));
        source->number = query_int(&query);
    }
    return query_end(&query);
}

bool store_save_match_source(Store *store, TournamentId id, int match, MatchSource source,
                             Error *error) {
    return sql_run(store,
                   "UPDATE pairing SET source_event = nullif(?, ''), source_match = nullif(?, 0)"
                   " WHERE tournament_id = ? AND match = ?",
                   VALUES(sql_text(source.event), sql_number(source.number), sql_number(id),
                          sql_number(match)),
                   error);
}

void match_sources_free(MatchSource *sources, int count) {
    for (int i = 0; sources && i < count; i++)
        free(sources[i].event);
    free(sources);
}

bool store_check_slot(Store *store, const GameRecord *record, int length, GameSlot *slot,
                      Error *error) {
    int64_t found = 0;
    bool done = sql_get(store, /* the numbers are those of GameSlot */
                        "SELECT iif(substr(fingerprint, 1, ?6) IS substr(?5, 1, ?6),"
                        " 2 + (result = ?4), 1) FROM game"
                        " WHERE tournament_id = ?1 AND match = ?2 AND number = ?3 AND NOT void",
                        VALUES(sql_number(record->tournament), sql_number(record->match),
                               sql_number(record->game), sql_text(result_names[record->result]),
                               sql_text(record->fingerprint), sql_number(length)),
                        &found, error);
    *slot = (GameSlot)found;
    return done;
}

bool store_find_highest_game(Store *store, TournamentId id, int match, int *number, Error *error) {
    return sql_get_int(store, "SELECT max(number) FROM game WHERE tournament_id = ? AND match = ?",
                       VALUES(sql_number(id), sql_number(match)), number, error);
}

bool store_renumber_match(Store *store, TournamentId id, int from, const Match *match,
                          Error *error) {
    return store_save_match(store, id, match, error) &&
           sql_run(store, "UPDATE game SET match = ? WHERE tournament_id = ? AND match = ?",
                   VALUES(sql_number(match->number), sql_number(id), sql_number(from)), error) &&
           sql_run(store, "DELETE FROM pairing WHERE tournament_id = ? AND match = ?",
                   VALUES(sql_number(id), sql_number(from)), error);
}

/* No text equals a blob. */
bool store_release_names(Store *store, TournamentId id, Error *error) {
    return sql_run(store, "UPDATE entry SET name = CAST(position AS BLOB) WHERE tournament_id = ?",
                   VALUES(sql_number(id)), error);
}

bool store_list_imported_games(Store *store, TournamentId id, int64_t **ids, int *count,
                               Error *error) {
    Query query = sql_query(store,
                            "SELECT id FROM game WHERE tournament_id = ? AND NOT void"
                            " AND fingerprint IS NOT NULL ORDER BY id",
                            VALUES(sql_number(id)), error);
    while (query_next(&query)) {
        *ids = mem_append(*ids, *count, sizeof **ids);
        (*ids)[(*count)++] = query_number(&query);
    }
    return query_end(&query);
}

bool store_load_fingerprint(Store *store, int64_t game, char **fingerprint, Error *error) {
    Query query = sql_query(store, "SELECT fingerprint FROM game WHERE id = ?",
                            VALUES(sql_number(game)), error);
    *fingerprint = query_next(&query) ? mem_text(query_text(&query)) : NULL;
    return query_end(&query);
}

/* Pairings go first, or each entry would look through them all. */
bool store_clear_staging(Store *store, Error *error) {
    return sql_script(store, "DELETE FROM game; DELETE FROM pairing; DELETE FROM tournament",
                      error);
}

/* While it is still locked, and the database itself last, so that the next import's files are never
 * among them. */
void store_discard_staging(Store *store) {
    if (!store)
        return;
    free(store->watch); /* which would rescue what is deleted */
    store->watch = NULL;
    char **files = store_files(store);
    for (int i = texts_count(files) - 1; i >= 0; i--)
        unlink(files[i]);
    texts_free(files);
    store_close(store);
}
