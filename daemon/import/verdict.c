#include "import/verdict.h"

#include "arbiter/notation/actions.h"

enum { SWAP_STONES = 3 };

static Result win_for_move(int index) {
    return index % 2 ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
}

static bool follows_sheet(const Game *game, const Arrival *arrival) {
    const Scoresheet *sheet = &arrival->sheet;
    for (int i = 0; i < game->move_count; i++)
        if (i == sheet->move_count || !point_equals(game->moves[i], sheet->moves[i]))
            return false;
    return (game->black == SEAT_SECOND) == arrival->white_opened &&
           (!game_turn(game).in_opening || game->move_count == sheet->move_count);
}

static bool replay_opening(const Arrival *arrival, GameRules rules, Game *game) {
    Error ignored;
    game_init(game, &rules);
    return arrival->opening_actions && actions_replay(game, arrival->opening_actions, &ignored) &&
           follows_sheet(game, arrival);
}

/* All that is known is who opened and who had Black: the shortest Swap2 that ends so. */
static bool assume_swap(const Arrival *arrival, GameRules rules, Game *game) {
    const Scoresheet *sheet = &arrival->sheet;
    bool swapped = arrival->white_opened;
    bool assisted[SEATS] = {swapped ? arrival->white_assisted : arrival->black_assisted,
                            swapped ? arrival->black_assisted : arrival->white_assisted};
    bool is_swap = rules.opening == OPENING_SWAP || rules.opening == OPENING_SWAP2;
    if (sheet->move_count < SWAP_STONES || !(swapped || is_swap || assisted[0] || assisted[1]))
        return false;
    rules.opening = is_swap ? rules.opening : OPENING_SWAP2;
    game_init(game, &rules);
    Action place = {.author = assisted[SEAT_OPENER] ? BY_ARBITER : BY_PLAYER, .count = SWAP_STONES};
    for (int i = 0; i < SWAP_STONES; i++) {
        place.points[i] = sheet->moves[i];
        place.elapsed += sheet->times[i];
    }
    Action choose = {.kind = ACTION_CHOOSE,
                     .seat = SEAT_SECOND,
                     .author = assisted[SEAT_SECOND] ? BY_ARBITER : BY_PLAYER,
                     .colour = swapped ? BLACK : WHITE};
    return game_act(game, &place) == ACCEPTED && game_act(game, &choose) == ACCEPTED;
}

static void open_game(const Arrival *arrival, Rule rule, int book, Game *game) {
    GameRules rules = arrival->sheet.rules;
    rules.rule = rule;
    if (arrival->sheet.reason == REASON_MOVE_LIMIT && !rules.move_limit)
        rules.move_limit = arrival->sheet.move_count;
    if (replay_opening(arrival, rules, game) || assume_swap(arrival, rules, game))
        return;
    rules.opening = book ? OPENING_BOOK : OPENING_STANDARD;
    game_init(game, &rules);
}

static bool play_move(const Scoresheet *sheet, int book, Game *game) {
    int index = game->move_count;
    bool is_pass = point_equals(sheet->moves[index], PASS_POINT);
    bool is_booked = index < book && !is_pass && game->rules.opening == OPENING_BOOK &&
                     scoresheet_book_stones(game) == index;
    /* A move's time includes that of choosing its colour. */
    Action move = {.kind = is_pass ? ACTION_PASS : ACTION_PLACE,
                   .seat = game_turn(game).seat,
                   .author = is_booked ? BY_BOOK : BY_PLAYER,
                   .elapsed = sheet->times[index] - game->turn_used,
                   .count = !is_pass,
                   .points = {sheet->moves[index]}};
    return game_act(game, &move) == ACCEPTED;
}

/* Many programs close a game with passes, whatever its rule. */
static bool only_passes_from(const Scoresheet *sheet, int index) {
    while (index < sheet->move_count && point_equals(sheet->moves[index], PASS_POINT))
        index++;
    return index == sheet->move_count;
}

static void play_stones(const Arrival *arrival, Rule rule, int book, Verdict *verdict) {
    const Scoresheet *sheet = &arrival->sheet;
    Game *game = &verdict->game;
    open_game(arrival, rule, book, game);
    while (game->move_count < sheet->move_count && play_move(sheet, book, game))
        continue;
    verdict->ply = game->move_count;
    verdict->dropped = only_passes_from(sheet, verdict->ply) ? 0 : sheet->move_count - verdict->ply;
    verdict->shown = game->result;
    verdict->shown_reason = game->reason;
    if (verdict->dropped && !game_is_over(game)) {
        verdict->shown = win_for_move(++verdict->ply);
        verdict->shown_reason = REASON_ILLEGAL_MOVE;
    }
}

/* An opening's stones have no time, but a fast move may have none either. */
static int longest_opening(const Scoresheet *sheet) {
    int stones = 0;
    while (stones < sheet->move_count && sheet->times[stones] == 0)
        stones++;
    return stones;
}

static Result result_after_opening(const Scoresheet *sheet, int stones) {
    return win_for_move(stones + (sheet->seated == SEATED_SECOND_WON));
}

static bool ends_in_a_row(const Scoresheet *sheet) {
    Board board;
    board_init(&board, sheet->rules.size);
    Reason last = REASON_OPEN;
    for (int i = 0; i < sheet->move_count; i++) {
        Colour colour = i % 2 ? WHITE : BLACK;
        if (!board_is_free(&board, sheet->moves[i]))
            return false;
        last = rule_judge(RULE_FREESTYLE, &board, sheet->moves[i], colour);
        board_place(&board, sheet->moves[i], colour);
    }
    return last == REASON_FIVE;
}

/* Either seat may be either colour unless the opening is known to be empty, so how the game ends
 * must tell who won. */
static Result result_of_seats(const Scoresheet *sheet, const Verdict *verdict) {
    int opening = longest_opening(sheet);
    if (sheet->seated == SEATED_DRAW)
        return RESULT_DRAW;
    if (opening == 0)
        return result_after_opening(sheet, 0);
    bool has_winner = verdict->shown == RESULT_BLACK_WINS || verdict->shown == RESULT_WHITE_WINS;
    if (has_winner && verdict->ply == sheet->move_count)
        return verdict->shown;
    if (verdict->shown == RESULT_OPEN || ends_in_a_row(sheet))
        return win_for_move(sheet->move_count - 1);
    return result_after_opening(sheet, opening);
}

static bool needs_stones(Reason reason) {
    return reason >= REASON_FIVE && reason <= REASON_PASSES;
}

/* Of a result that the stones do not show. */
static Reason stated_reason(Reason reason, Result result) {
    bool is_win = result == RESULT_BLACK_WINS || result == RESULT_WHITE_WINS;
    bool fits = reason == REASON_ORGANISER ||
                (reason == REASON_AGREEMENT && result == RESULT_DRAW) ||
                (reason == REASON_RESIGNATION && is_win) ||
                (reason_is_forfeit(reason) && result != RESULT_DRAW);
    return fits ? reason : REASON_RECORDED;
}

static void weigh(const Scoresheet *sheet, Result recorded, Verdict *verdict) {
    verdict->result = recorded == RESULT_OPEN ? verdict->shown : recorded;
    bool agrees = verdict->result == verdict->shown;
    bool is_overruled = sheet->reason == REASON_ORGANISER;
    bool is_open = verdict->shown == RESULT_OPEN;
    verdict->is_contradicted = !agrees && (is_open ? needs_stones(sheet->reason) : !is_overruled);
    if (is_overruled || is_open)
        verdict->reason = stated_reason(sheet->reason, verdict->result);
    else
        verdict->reason = agrees ? verdict->shown_reason : REASON_RECORDED;
}

/* So that the actions end as the record does, where some action can say so. */
static void close_game(Verdict *verdict) {
    Game *game = &verdict->game;
    Seat loser = verdict->result == RESULT_WHITE_WINS ? game->black : seat_opposite(game->black);
    Action ending = {.kind = ACTION_FORFEIT, .seat = loser, .reason = verdict->reason};
    if (verdict->reason == REASON_AGREEMENT) {
        game_act(game, &(Action){.kind = ACTION_OFFER_DRAW, .seat = seat_opposite(loser)});
        ending.kind = ACTION_ACCEPT_DRAW;
    } else if (verdict->result == RESULT_DRAW) {
        return;
    } else if (verdict->result == RESULT_BOTH_LOSE) {
        ending.kind = ACTION_BOTH_FORFEIT;
    } else if (verdict->reason == REASON_RESIGNATION) {
        ending.kind = ACTION_RESIGN;
    }
    game_act(game, &ending);
}

void verdict_reach(const Arrival *arrival, Rule rule, Verdict *verdict) {
    const Scoresheet *sheet = &arrival->sheet;
    int book = sheet->seated ? longest_opening(sheet) : sheet->book;
    if (sheet->seated && book == sheet->move_count)
        book = 0; /* a file without times gives no sign of an opening */
    play_stones(arrival, rule, book, verdict);
    Result recorded = sheet->seated ? result_of_seats(sheet, verdict) : sheet->result;
    if (sheet->seated > SEATED_DRAW && recorded != result_after_opening(sheet, book))
        play_stones(arrival, rule, book ? book - 1 : 1, verdict);
    weigh(sheet, recorded, verdict);
    close_game(verdict);
}
