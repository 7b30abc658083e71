#include "store/games/evidence.h"

#include "arbiter/support/memory.h"
#include "store/sql.h"

static bool add_forfeit(Store *store, int64_t game, Seat seat, const Evidence *evidence,
                        Error *error) {
    if (!evidence->summary && !evidence->dialogue && !evidence->error_tail && !evidence->ending)
        return true;
    return sql_run(store,
                   "INSERT INTO evidence (game_id, seat, summary, dialogue, error_tail, ending)"
                   " VALUES (?, ?, ?, ?, ?, ?)",
                   VALUES(sql_number(game), sql_number(seat), sql_text(evidence->summary),
                          sql_text(evidence->dialogue), sql_text(evidence->error_tail),
                          sql_text(evidence->ending)),
                   error);
}

static bool add_log(Store *store, int64_t game, Seat seat, const Evidence *evidence, Error *error) {
    return !evidence->log ||
           sql_run(store,
                   "INSERT INTO protocol_log (game_id, seat, text, errors) VALUES (?, ?, ?, ?)",
                   VALUES(sql_number(game), sql_number(seat), sql_text(evidence->log),
                          sql_text(evidence->log_errors)),
                   error);
}

static bool add_remarks(Store *store, int64_t game, Seat seat, const Evidence *evidence,
                        Error *error) {
    for (int i = 0; i < evidence->remark_count; i++)
        if (!sql_run(store, "INSERT INTO remark (game_id, ply, seat, text) VALUES (?, ?, ?, ?)",
                     VALUES(sql_number(game), sql_number(evidence->remarks[i].ply),
                            sql_number(seat), sql_text(evidence->remarks[i].text)),
                     error))
            return false;
    return true;
}

bool store_add_evidence(Store *store, const GameRecord *record, Error *error) {
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++) {
        const Evidence *evidence = &record->evidence[seat];
        if (!add_forfeit(store, record->id, seat, evidence, error) ||
            !add_log(store, record->id, seat, evidence, error) ||
            !add_remarks(store, record->id, seat, evidence, error))
            return false;
    }
    return true;
}

static bool load_texts(Store *store, int64_t game, Seat seat, Evidence *evidence, Error *error) {
    Query query = sql_query(store,
                            "SELECT summary, dialogue, error_tail, ending, text, errors"
                            " FROM (SELECT ? AS game_id, ? AS seat)"
                            " LEFT JOIN evidence USING (game_id, seat)"
                            " LEFT JOIN protocol_log USING (game_id, seat)",
                            VALUES(sql_number(game), sql_number(seat)), error);
    if (query_next(&query)) {
        evidence->summary = mem_text(query_text(&query));
        evidence->dialogue = mem_text(query_text(&query));
        evidence->error_tail = mem_text(query_text(&query));
        evidence->ending = mem_text(query_text(&query));
        evidence->log = mem_text(query_text(&query));
        evidence->log_errors = mem_text(query_text(&query));
    }
    return query_end(&query);
}

static bool load_remarks(Store *store, int64_t game, Seat seat, Evidence *evidence, Error *error) {
    Query query =
        sql_query(store, "SELECT ply, text FROM remark WHERE game_id = ? AND seat = ? ORDER BY ply",
                  VALUES(sql_number(game), sql_number(seat)), error);
    while (query_next(&query)) {
        int ply = query_int(&query);
        evidence_add_remark(evidence, ply, mem_text(query_text(&query)));
    }
    return query_end(&query);
}

bool store_load_evidence(Store *store, int64_t game, Seat seat, Evidence *evidence, Error *error) {
    return load_texts(store, game, seat, evidence, error) &&
           load_remarks(store, game, seat, evidence, error);
}
