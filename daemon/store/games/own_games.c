#include "store/games/own_games.h"

#include "store/sql.h"

static const char own_games[] =
    "WITH me AS (SELECT e.tournament_id, e.position, e.player_id FROM tournament t"
    " JOIN entry was ON was.tournament_id = t.id AND was.position = ?2"
    " JOIN entry e ON e.tournament_id IN (t.id, t.finals_id) AND e.name = was.name"
    " WHERE t.id = ?1),"
    " own AS (SELECT g.*, me.player_id, me.position, p.second = me.position AS side,"
    " p.first + p.second - me.position AS other FROM me"
    " CROSS JOIN pairing p ON p.tournament_id = me.tournament_id"
    " AND me.position IN (p.first, p.second)"
    " CROSS JOIN game g ON g.tournament_id = p.tournament_id AND g.match = p.match"
    " WHERE NOT g.void AND g.result <> '*' AND (NOT ?3 OR g.id = ?3) AND (NOT ?4 OR g.id < ?4))"
    " SELECT id, finished_at, (SELECT name FROM tournament WHERE id = own.tournament_id),"
    " (SELECT name FROM entry WHERE tournament_id = own.tournament_id AND position = other)"
    " AS opponent, match, number,"
    " (SELECT v.number FROM builds b JOIN engine_version v USING (player_id, hash)"
    " WHERE b.game_id = own.id AND b.entry = own.position) AS version,"
    " side <> opener_side, side = black_side,"
    " EXISTS (SELECT 1 FROM evidence WHERE game_id = own.id AND seat = (side <> opener_side))"
    " AS has_evidence, CASE result WHEN '1/2-1/2' THEN 'draw'"
    " WHEN iif(side = black_side, '1-0', '0-1') THEN 'win' ELSE 'loss' END AS outcome, reason"
    " FROM own WHERE (?5 IS NULL OR opponent = ?5) AND (NOT ?7 OR version = ?7)"
    " AND (?6 IS NULL OR outcome = ?6 OR (?6 = 'forfeit' AND has_evidence))"
    " ORDER BY id DESC LIMIT ?8";

bool store_each_own_game(Store *store, TournamentId id, int entry, const OwnGameFilter *filter,
                         OwnGameVisitor *visit, void *context, Error *error) {
    Query query = sql_query(store, own_games,
                            VALUES(sql_number(id), sql_number(entry + 1), sql_number(filter->id),
                                   sql_number(filter->before), sql_text(filter->opponent),
                                   sql_text(filter->outcome), sql_number(filter->version),
                                   sql_number(filter->most)),
                            error);
    while (query_next(&query)) {
        OwnGame game = {.id = query_number(&query)};
        game.finished_at = query_number(&query);
        game.tournament = query_text(&query);
        game.opponent = query_text(&query);
        game.match = query_int(&query);
        game.game = query_int(&query);
        game.version = query_int(&query);
        game.seat = (Seat)query_int(&query);
        game.is_black = query_int(&query);
        game.has_evidence = query_int(&query);
        game.outcome = query_text(&query);
        game.reason = query_text(&query);
        visit(context, &game);
    }
    return query_end(&query);
}
