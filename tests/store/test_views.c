/* The views say in SQL what the arbiter says in C. */
#include "fixture.h"

#include <stdlib.h>

#include "arbiter/game/assist.h"
#include "arbiter/notation/actions.h"
#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "arbiter/support/random.h"
#include "arbiter/tournament/standings.h"
#include "store/field.h"

enum { PLAYERS = 6, MATCHES = 400, GAMES = 150 };
static const char *const players[] = {"a", "b", "c", "d", "e", "f", "idle", NULL};

static Match random_match(int number, Random *random) {
    Match match = {.number = number, .round = 1, .entries = {random_below(random, PLAYERS)}};
    match.entries[1] = (match.entries[0] + 1 + random_below(random, PLAYERS - 1)) % PLAYERS;
    if (random_below(random, 20) == 0)
        match.entries[1] = NO_ENTRY;
    match.rules.best_of = 1 + random_below(random, 9);
    match.rules.games = random_below(random, 4) ? 0 : 1 + random_below(random, 6);
    match.rules.draws = (DrawPolicy)random_below(random, 2);
    match.rules.is_decisive = random_below(random, 3) == 0;
    match.rules.extra_games = match.rules.is_decisive ? random_below(random, 6) : 0;
    match.ending = (MatchEnding)(random_below(random, 4) ? 0 : random_below(random, 6));
    match.bye = (ByeKind)random_below(random, 3);
    match.bye_points = random_below(random, 3) / 2.0;
    return match;
}

/* It may stop early, or go on past the end, as a match does after a correction. */
static void play_match(Fixture *f, Match *match, Random *random) {
    expect_done(f, store_save_match(f->store, f->id, match, &f->error));
    int games = match->entries[1] == NO_ENTRY ? 0 : random_below(random, 14);
    for (int game = 1; game <= games; game++) {
        GameRecord record = game_of(f, game, (Result)(1 + random_below(random, 4)));
        record.match = match->number;
        record.black = (Seat)random_below(random, SEATS);
        for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
            record.entries[seat] = match->entries[match_side_at(game, seat)];
        add_game(f, record);
        score_add(&match->score, record.result, match_side_at(game, record.black));
    }
}

static void describe_match(const Match *match, Buffer *rows) {
    int winner = match_winner(match);
    buffer_format(rows, "%s%d|%d|%.1f|%.1f|%d|%s", rows->length ? ";" : "", match->number,
                  score_games(&match->score), match_points(match, 0), match_points(match, 1),
                  match_is_over(match), winner == NO_SIDE ? "" : players[match->entries[winner]]);
}

static void expect_standing(const Fixture *f, const Standing *standing) {
    char *sql = mem_format("SELECT points, game_points, wins, draws, losses, stake FROM standings"
                           " WHERE name = '%s'",
                           players[standing->entry]);
    char *row =
        mem_format("%.1f|%.1f|%d|%d|%d|%lld", standing->points, standing->game_points,
                   standing->wins, standing->draws, standing->losses, (long long)standing->stake);
    expect_rows(f, sql, row);
    free(sql);
    free(row);
}

static void matches_and_standings_agree_with_the_arbiter(void **state) {
    Fixture *f = *state;
    Random random = random_for(1, 0, 0, "matches");
    Buffer rows = {0};
    expect_done(f, store_begin(f->store, &f->error));
    add_tournament(f, "league", players);
    for (int number = 1; number <= MATCHES; number++) {
        Match match = random_match(number, &random);
        play_match(f, &match, &random);
        describe_match(&match, &rows);
    }
    expect_rows(f,
                "SELECT match, games, first_score, second_score, finished, winner FROM matches"
                " ORDER BY match",
                buffer_text(&rows));
    expect_rows(f, "SELECT * FROM recounts EXCEPT SELECT * FROM tally", "");

    StoredTournament league;
    expect_done(f, store_load_tournament(f->store, f->id, &league, &f->error));
    Standing *standings = standings_compute(&league.facts);
    for (int i = 0; i < league.facts.entry_count; i++)
        expect_standing(f, &standings[i]);
    free(standings);
    stored_tournament_free(&league);
    buffer_free(&rows);
}

static Action random_action(const Game *game, Random *random) {
    static const ActionKind kinds[] = {ACTION_PLACE,   ACTION_PLACE,      ACTION_CHOOSE,
                                       ACTION_PASS,    ACTION_OFFER_DRAW, ACTION_DECLINE_DRAW,
                                       ACTION_ADD_TIME};
    Turn turn = game_turn(game);
    if (turn.in_opening && random_below(random, 4) == 0) {
        Action step = assist_opening(game, *random);
        step.author = random_below(random, 3) ? BY_PLAYER : BY_ARBITER;
        step.elapsed = random_below(random, 900);
        return step;
    }
    Action action = {.kind = kinds[random_below(random, COUNT_OF(kinds))],
                     .seat = (Seat)random_below(random, SEATS),
                     .elapsed = random_below(random, 900),
                     .count = turn.stones,
                     .number = 1000,
                     .colour = random_below(random, 2) ? BLACK : WHITE};
    bool decides = action.kind == ACTION_PLACE || action.kind == ACTION_CHOOSE;
    if (turn.in_opening && decides && random_below(random, 4) == 0)
        action.author = BY_ARBITER;
    for (int i = 0; i < action.count; i++) {
        int x = random_below(random, game->board.size);
        action.points[i] = point_at(x, random_below(random, game->board.size));
    }
    return action;
}

static void expect_moves(const Fixture *f, int number, const Game *game) {
    Buffer rows = {0};
    for (int i = 0; i < game->move_count; i++) {
        PointName name = point_name(game->moves[i]);
        buffer_format(&rows, "%s%d|%s|%s|%lld", i ? ";" : "", i + 1, i % 2 ? "white" : "black",
                      name.text, (long long)game->times[i]);
    }
    char *sql = mem_format("SELECT ply, colour, point, time_ms FROM moves WHERE game = %d", number);
    expect_rows(f, sql, buffer_text(&rows));
    free(sql);
    buffer_free(&rows);
}

static void moves_agree_with_the_arbiter(void **state) {
    Fixture *f = *state;
    Random random = random_for(1, 0, 0, "moves");
    expect_done(f, store_begin(f->store, &f->error));
    add_cup(f);
    for (int number = 1; number <= GAMES; number++) {
        GameRecord record = game_of(f, number, RESULT_DRAW);
        record.rules.opening = (Opening)random_below(&random, OPENING_TARAGUCHI_10 + 1);
        record.rules.rule = number % 2 ? RULE_RENJU : RULE_CARO;
        record.rules.move_limit = number % 3 ? 0 : 1 + random_below(&random, 7);
        Game game;
        game_init(&game, &record.rules);
        for (int i = 0; i < 100; i++) {
            Action action = random_action(&game, &random);
            game_act(&game, &action);
        }
        Buffer packed = {0};
        actions_pack(&game, &packed);
        record.actions = packed.data;
        add_game(f, record);
        expect_moves(f, number, &game);
        buffer_free(&packed);
    }
    expect_rows(f,
                "SELECT id FROM games g WHERE moves IS NOT"
                " (SELECT group_concat(point, ' ') FROM moves WHERE game_id = g.id)",
                "");
}

static void a_swap2_game_shows_who_did_what(void **state) {
    Fixture *f = *state;
    add_cup(f);
    GameRecord record = game_of(f, 1, RESULT_BLACK_WINS);
    record.black = SEAT_SECOND;
    record.reason = REASON_RESIGNATION;
    record.started_at = 86400500;
    record.actions = "[[0,0,\"h8 i9 j10\",\"arbiter\"],[1,20,\"a1 b2\"],[0,30,\"choose:white\"],"
                     "[0,40,\"c3\"],[1,50,\"d4\"],[0,60,\"resign:\"]]";
    add_game(f, record);
    add_game(f, game_of(f, 2, RESULT_DRAW));
    add_game(f, game_of(f, 3, RESULT_OPEN));
    expect_rows(f, "SELECT game, opener, black, white, winner, moves, started FROM games",
                "1|alpha|beta|alpha|beta|h8 i9 j10 a1 b2 c3 d4|1970-01-02 00:00:00.500;"
                "2|beta|beta|alpha|||");
    expect_rows(f, "SELECT step, player, action, detail, time_ms, author FROM decisions",
                "1|alpha|place|h8 i9 j10|0|arbiter;2|beta|place|a1 b2|20|player;"
                "3|alpha|choose|white|30|player");
    expect_rows(f, "SELECT player, point, time_ms, author FROM moves WHERE ply IN (3, 4, 6)",
                "alpha|j10|0|arbiter;beta|a1|20|player;alpha|c3|70|player");
}

static void a_kept_fifth_is_a_move_and_the_others_are_not(void **state) {
    Fixture *f = *state;
    add_cup(f);
    GameRecord record = game_of(f, 1, RESULT_DRAW);
    record.rules.opening = OPENING_YAMAGUCHI;
    record.actions =
        "[[0,1,\"h8 i9 j10\"],[0,2,\"name:2\"],[1,3,\"choose:white\"],[1,4,\"g7\"],"
        "[0,5,\"propose:a1 a2\"],[0,6,\"add-time:99\"],[1,7,\"keep:a2\"],[1,8,\"c3\"]]";
    add_game(f, record);
    expect_rows(f, "SELECT action, detail FROM decisions",
                "place|h8 i9 j10;name|2;choose|white;propose|a1 a2;keep|a2");
    expect_rows(f, "SELECT ply, colour, point, time_ms FROM moves WHERE ply > 3",
                "4|white|g7|7;5|black|a2|13;6|white|c3|8");
}

static void a_pairing_taken_out_of_the_schedule_is_in_no_view(void **state) {
    Fixture *f = *state;
    add_cup(f);
    add_game(f, game_of(f, 1, RESULT_BLACK_WINS));
    expect_done(f, store_retire_match(f->store, f->id, 1, &f->error));
    expect_rows(f, "SELECT former_match FROM pairing JOIN game USING (match)", "1");
    expect_rows(f,
                "SELECT match FROM matches; SELECT match FROM scores; SELECT match FROM recounts;"
                "SELECT match FROM games; SELECT match FROM game_versions",
                "");
    expect_rows(f, "SELECT name, points, wins FROM standings", "alpha|0.0|0;beta|0.0|0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_pairing_taken_out_of_the_schedule_is_in_no_view),
        STORE_TEST(matches_and_standings_agree_with_the_arbiter),
        STORE_TEST(moves_agree_with_the_arbiter),
        STORE_TEST(a_kept_fifth_is_a_move_and_the_others_are_not),
        STORE_TEST(a_swap2_game_shows_who_did_what),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
