-- Views for people with a SQL prompt; docs/database.md describes their columns.

-- What the tally cache must hold, counted from the games.
CREATE VIEW recounts AS
SELECT p.tournament_id, p.match,
       count(*) FILTER (WHERE g.result = iif(g.black_side = 0, '1-0', '0-1')) AS first_wins,
       count(*) FILTER (WHERE g.result = iif(g.black_side = 1, '1-0', '0-1')) AS second_wins,
       count(*) FILTER (WHERE g.result = '1/2-1/2') AS draws,
       count(*) FILTER (WHERE g.result = '0-0') AS double_forfeits
FROM pairing p
LEFT JOIN game g ON g.tournament_id = p.tournament_id AND g.match = p.match AND NOT g.void
GROUP BY p.tournament_id, p.match;

-- Each pairing with the results that count for it.
CREATE VIEW scores AS
SELECT p.*,
       coalesce(e.first_wins, t.first_wins) AS first_wins,
       coalesce(e.second_wins, t.second_wins) AS second_wins,
       coalesce(e.draws, t.draws) AS draws,
       coalesce(e.double_forfeits, t.double_forfeits) AS double_forfeits
FROM pairing p
LEFT JOIN tally t USING (tournament_id, match)
LEFT JOIN entered_score e USING (tournament_id, match);

-- The SQL twin of arbiter/tournament/match.c; a test holds the two together.
CREATE VIEW matches AS
WITH counted AS (
    SELECT *,
           first_wins + second_wins + draws + double_forfeits AS played,
           iif(games > 0, games, best_of * iif(draw_policy = 'half', 1, 2)) AS cap,
           first_wins + iif(draw_policy = 'half', draws / 2.0, 0.0) AS first_score,
           second_wins + iif(draw_policy = 'half', draws / 2.0, 0.0) AS second_score
    FROM scores
), judged AS (
    SELECT *,
           CASE WHEN bye IS NOT NULL OR ending <> 'none' THEN 1
                WHEN played >= cap + coalesce(extra_games, 0) THEN 1
                WHEN played >= cap THEN (played - cap) % 2 = 0 AND first_wins <> second_wins
                WHEN games > 0 THEN 0
                ELSE 2 * max(first_score, second_score) > best_of
                     OR (extra_games IS NULL AND first_wins + second_wins >= best_of)
           END AS finished
    FROM counted
)
SELECT t.name AS tournament, m.round, m.match, a.name AS first, b.name AS second,
       m.first_score, m.second_score, m.played AS games, m.finished,
       CASE WHEN m.bye IS NOT NULL THEN iif(m.bye = 'allocated', a.name, NULL)
            WHEN m.ending = 'first-defaulted' THEN b.name
            WHEN m.ending = 'second-defaulted' THEN a.name
            WHEN NOT m.finished OR m.ending NOT IN ('none', 'closed') THEN NULL
            WHEN m.second_score > m.first_score THEN b.name
            WHEN m.first_score > m.second_score OR m.extra_games IS NOT NULL THEN a.name
       END AS winner,
       m.first_wins, m.second_wins, m.draws, m.double_forfeits, m.bye, m.bye_points, m.ending
FROM judged m
JOIN tournament t ON t.id = m.tournament_id
JOIN entry a ON a.tournament_id = m.tournament_id AND a.position = m.first
LEFT JOIN entry b ON b.tournament_id = m.tournament_id AND b.position = m.second;

CREATE VIEW standings AS
WITH sides AS (
    SELECT t.name AS tournament, e.name, 0 AS finished, NULL AS winner, NULL AS bye_points,
           NULL AS ending, 0 AS wins, 0 AS defeats, 0 AS draws, 0 AS double_forfeits
    FROM entry e JOIN tournament t ON t.id = e.tournament_id
    UNION ALL
    SELECT tournament, first, finished, winner, bye_points, ending,
           first_wins, second_wins, draws, double_forfeits
    FROM matches
    UNION ALL
    SELECT tournament, second, finished, winner, NULL, ending,
           second_wins, first_wins, draws, double_forfeits
    FROM matches WHERE second IS NOT NULL
)
SELECT s.tournament, s.name,
       total(CASE WHEN bye_points IS NOT NULL THEN bye_points
                  WHEN winner = s.name THEN t.win_points
                  WHEN NOT finished OR ending NOT IN ('none', 'closed') THEN 0
                  WHEN winner IS NOT NULL THEN t.loss_points
                  WHEN wins + defeats + draws > 0 THEN t.draw_points
             END) AS points,
       sum(wins) + sum(draws) / 2.0 AS game_points,
       sum(wins) AS wins, sum(draws) AS draws, sum(defeats + double_forfeits) AS losses,
       t.stake * sum(wins - defeats) AS stake
FROM sides s JOIN tournament t ON t.name = s.tournament
GROUP BY s.tournament, s.name
ORDER BY s.tournament, points DESC, game_points DESC, s.name;

-- The packed actions as a row per move. Each game is unpacked on its own, into
-- [SEAT, TIME, POINT, AUTHOR, PLACE IN ITS ACTION], so that a WHERE on the game is applied first.
-- A move's time runs from the start of its turn, or from that turn's earlier move, and so may hold
-- draw offers and opening decisions. A kept fifth is a move; those proposed are not.
CREATE VIEW plies AS
SELECT packed.id AS game_id, move.key + 1 AS ply,
       json_extract(move.value, '$[0]') AS seat,
       json_extract(move.value, '$[2]') AS point,
       json_extract(move.value, '$[1]') AS time_ms,
       coalesce(json_extract(move.value, '$[3]'), 'player') AS author
FROM game packed,
json_each((
    SELECT json_group_array(json_array(seat, iif(point.key = 0, time_ms, 0), point.value, author,
                                       point.key))
    FROM (SELECT *, iif(author IS NULL, clock - lag(clock, 1, 0) OVER (ORDER BY step), 0) AS time_ms
          FROM (SELECT *, lead(seat) OVER (ORDER BY step) AS next_seat
                FROM (SELECT key AS step, json_extract(value, '$[0]') AS seat,
                             sum(json_extract(value, '$[1]')) OVER (ORDER BY key) AS clock,
                             replace(json_extract(value, '$[2]'), 'keep:', '') AS what,
                             json_extract(value, '$[3]') AS author
                      FROM json_each(packed.actions))
                WHERE what NOT LIKE '%-draw:' AND what NOT LIKE 'add-time:%')
          WHERE instr(what, ':') = 0 OR next_seat <> seat),
         json_each('["' || replace(what, ' ', '","') || '"]') point
    WHERE instr(what, ':') = 0
)) move
-- A move limit may end the game between two stones of one action.
WHERE json_extract(move.value, '$[4]') = 0 OR move_limit = 0 OR move.key < move_limit;

-- The games that count.
CREATE VIEW games AS
SELECT g.id, t.name AS tournament, p.round, g.match, g.number AS game, g.rule, g.size, g.opening,
       iif(g.opener_side = 0, a.name, b.name) AS opener,
       iif(g.opener_side = 0, b.name, a.name) AS second,
       iif(g.black_side = 0, a.name, b.name) AS black,
       iif(g.black_side = 0, b.name, a.name) AS white,
       g.result, g.reason,
       CASE g.result WHEN '1-0' THEN iif(g.black_side = 0, a.name, b.name)
                     WHEN '0-1' THEN iif(g.black_side = 0, b.name, a.name)
       END AS winner,
       (SELECT group_concat(point, ' ') FROM plies WHERE game_id = g.id) AS moves,
       strftime('%Y-%m-%d %H:%M:%f', g.started_at / 1000.0, 'unixepoch') AS started,
       strftime('%Y-%m-%d %H:%M:%f', g.finished_at / 1000.0, 'unixepoch') AS finished
FROM game g
JOIN tournament t ON t.id = g.tournament_id
JOIN pairing p ON p.tournament_id = g.tournament_id AND p.match = g.match
JOIN entry a ON a.tournament_id = g.tournament_id AND a.position = p.first
JOIN entry b ON b.tournament_id = g.tournament_id AND b.position = p.second
WHERE NOT g.void AND g.result <> '*';

CREATE VIEW moves AS
SELECT game_id, g.tournament, g.match, g.game, ply, iif(ply % 2, 'black', 'white') AS colour,
       iif(seat = 0, g.opener, g.second) AS player, point, time_ms, author,
       (SELECT text FROM remark r WHERE r.game_id = g.id AND r.ply = plies.ply) AS message
FROM games g CROSS JOIN plies ON game_id = g.id;

-- An opening decision is a step that is more than placing one stone, or the arbiter's help.
CREATE VIEW decisions AS
WITH steps AS (
    SELECT g.id AS game_id, g.tournament, g.match, g.game, g.opening,
           step.key + 1 AS step,
           iif(json_extract(step.value, '$[0]') = 0, g.opener, g.second) AS player,
           json_extract(step.value, '$[2]') AS what,
           instr(json_extract(step.value, '$[2]'), ':') AS colon,
           json_extract(step.value, '$[1]') AS time_ms,
           coalesce(json_extract(step.value, '$[3]'), 'player') AS author
    FROM games g
    JOIN game packed USING (id),
    json_each(packed.actions) step
)
SELECT game_id, tournament, match, game, opening, step, player,
       iif(colon, substr(what, 1, colon - 1), 'place') AS action,
       substr(what, colon + 1) AS detail, time_ms, author
FROM steps
WHERE action IN ('choose', 'name', 'propose', 'keep')
   OR (action = 'place' AND what <> 'pass' AND (what LIKE '% %' OR author = 'arbiter'));
