#include "import/rejudge.h"

#include <stdlib.h>

#include "arbiter/notation/actions.h"
#include "arbiter/support/memory.h"

enum { SWAP_STONES = 3 };

typedef struct {
    Result result; /* the recorded one, or else the stones'; RESULT_OPEN if there is neither */
    Reason reason;
    Result shown; /* by the stones alone */
    Reason shown_reason;
    int ply;     /* of the move that decides, or is illegal */
    int dropped; /* moves that are not kept */
    bool is_contradicted;
    Game game;
} Replay;

static Result win_for_move(int index) {
    return index % 2 ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
}

static bool follows_sheet(const Game *game, const ImportedGame *imported) {
    const Scoresheet *sheet = &imported->sheet;
    for (int i = 0; i < game->move_count; i++)
        if (i == sheet->move_count || !point_equals(game->moves[i], sheet->moves[i]))
            return false;
    return (game->black == SEAT_SECOND) == imported->white_opened &&
           (!game_turn(game).in_opening || game->move_count == sheet->move_count);
}

static bool replay_opening(const ImportedGame *imported, GameRules rules, Game *game) {
    Error ignored;
    game_init(game, &rules);
    return imported->opening_actions && actions_replay(game, imported->opening_actions, &ignored) &&
           follows_sheet(game, imported);
}

/* All that is known is who opened and who had Black: the shortest Swap2 that ends so. */
static bool assume_swap(const ImportedGame *imported, GameRules rules, Game *game) {
    const Scoresheet *sheet = &imported->sheet;
    bool swapped = imported->white_opened;
    bool assisted[SEATS] = {swapped ? imported->white_assisted : imported->black_assisted,
                            swapped ? imported->black_assisted : imported->white_assisted};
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

static void open_game(const ImportedGame *imported, Rule rule, int book, Game *game) {
    GameRules rules = imported->sheet.rules;
    rules.rule = rule;
    if (imported->sheet.reason == REASON_MOVE_LIMIT && !rules.move_limit)
        rules.move_limit = imported->sheet.move_count;
    if (replay_opening(imported, rules, game) || assume_swap(imported, rules, game))
        return;
    rules.opening = book ? OPENING_BOOK : OPENING_STANDARD;
    game_init(game, &rules);
}

static bool play_move(const ImportedGame *imported, int book, Game *game) {
    const Scoresheet *sheet = &imported->sheet;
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
    if (imported->evaluations)
        move.evaluation = imported->evaluations[index];
    return game_act(game, &move) == ACCEPTED;
}

/* Many programs close a game with passes, whatever its rule. */
static bool only_passes_from(const Scoresheet *sheet, int index) {
    while (index < sheet->move_count && point_equals(sheet->moves[index], PASS_POINT))
        index++;
    return index == sheet->move_count;
}

static void play_stones(const ImportedGame *imported, Rule rule, int book, Replay *replay) {
    const Scoresheet *sheet = &imported->sheet;
    Game *game = &replay->game;
    open_game(imported, rule, book, game);
    while (game->move_count < sheet->move_count && play_move(imported, book, game))
        continue;
    replay->ply = game->move_count;
    replay->dropped = only_passes_from(sheet, replay->ply) ? 0 : sheet->move_count - replay->ply;
    replay->shown = game->result;
    replay->shown_reason = game->reason;
    if (replay->dropped && !game_is_over(game)) {
        replay->shown = win_for_move(++replay->ply);
        replay->shown_reason = REASON_ILLEGAL_MOVE;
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
static Result result_of_seats(const Scoresheet *sheet, const Replay *replay) {
    int opening = longest_opening(sheet);
    if (sheet->seated == SEATED_DRAW)
        return RESULT_DRAW;
    if (opening == 0)
        return result_after_opening(sheet, 0);
    bool has_winner = replay->shown == RESULT_BLACK_WINS || replay->shown == RESULT_WHITE_WINS;
    if (has_winner && replay->ply == sheet->move_count)
        return replay->shown;
    if (replay->shown == RESULT_OPEN || ends_in_a_row(sheet))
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
                (reason == REASON_ADJUDICATION && result != RESULT_BOTH_LOSE) ||
                (reason_is_forfeit(reason) && result != RESULT_DRAW);
    return fits ? reason : REASON_RECORDED;
}

static void compare_with_record(const Scoresheet *sheet, Result recorded, Replay *replay) {
    replay->result = recorded == RESULT_OPEN ? replay->shown : recorded;
    bool agrees = replay->result == replay->shown;
    bool is_overruled = sheet->reason == REASON_ORGANISER;
    bool is_open = replay->shown == RESULT_OPEN;
    replay->is_contradicted = !agrees && (is_open ? needs_stones(sheet->reason) : !is_overruled);
    if (is_overruled || is_open)
        replay->reason = stated_reason(sheet->reason, replay->result);
    else
        replay->reason = agrees ? replay->shown_reason : REASON_RECORDED;
}

/* So that the actions end as the record does, where some action can say so. */
static void close_game(Replay *replay) {
    Game *game = &replay->game;
    Seat loser = replay->result == RESULT_WHITE_WINS ? game->black : seat_opposite(game->black);
    Action ending = {.kind = ACTION_FORFEIT, .seat = loser, .reason = replay->reason};
    if (replay->reason == REASON_AGREEMENT) {
        game_act(game, &(Action){.kind = ACTION_OFFER_DRAW, .seat = seat_opposite(loser)});
        ending.kind = ACTION_ACCEPT_DRAW;
    } else if (replay->reason == REASON_ADJUDICATION) {
        Colour winner = colour_opposite(game_colour_of(game, loser));
        ending = (Action){.kind = ACTION_ADJUDICATE,
                          .author = BY_ARBITER,
                          .colour = replay->result == RESULT_DRAW ? NO_COLOUR : winner};
    } else if (replay->result == RESULT_DRAW) {
        return;
    } else if (replay->result == RESULT_BOTH_LOSE) {
        ending.kind = ACTION_BOTH_FORFEIT;
    } else if (replay->reason == REASON_RESIGNATION) {
        ending.kind = ACTION_RESIGN;
    }
    game_act(game, &ending);
}

static void replay_under(const ImportedGame *imported, Rule rule, Replay *replay) {
    const Scoresheet *sheet = &imported->sheet;
    int book = sheet->seated ? longest_opening(sheet) : sheet->book;
    if (sheet->seated && book == sheet->move_count)
        book = 0; /* a file without times gives no sign of an opening */
    play_stones(imported, rule, book, replay);
    Result recorded = sheet->seated ? result_of_seats(sheet, replay) : sheet->result;
    if (sheet->seated > SEATED_DRAW && recorded != result_after_opening(sheet, book))
        play_stones(imported, rule, book ? book - 1 : 1, replay);
    compare_with_record(sheet, recorded, replay);
    close_game(replay);
}

/* For games that name none, in the order of trying. Whatever wins under caro-exact wins under every
 * rule, so no move is lost that another rule would keep. */
static const Rule likely_rules[] = {RULE_FREESTYLE, RULE_STANDARD,   RULE_CARO,
                                    RULE_RENJU,     RULE_CARO_EXACT, RULE_CARO_OVERLINE};

static bool goes_to_the_end(const Replay *replay, const Scoresheet *sheet) {
    return !replay->dropped && (replay->result != RESULT_OPEN || !sheet->is_finished);
}

/* The usual rule if the game can be played out under it; or the first under which it ends as
 * recorded, with its last stone; or else the one that keeps the most moves. */
static void replay_under_guess(const RuleChoice *choice, const ImportedGame *imported,
                               Replay *replay) {
    Rule best = choice->has_usual ? choice->usual : likely_rules[0];
    replay_under(imported, best, replay);
    if (goes_to_the_end(replay, &imported->sheet) &&
        (choice->has_usual || !replay->is_contradicted))
        return;
    for (int i = 0, fewest = replay->dropped; i < COUNT_OF(likely_rules); i++) {
        replay_under(imported, likely_rules[i], replay);
        if (goes_to_the_end(replay, &imported->sheet) && !replay->is_contradicted)
            return;
        if (replay->dropped < fewest) {
            fewest = replay->dropped;
            best = likely_rules[i];
        }
    }
    replay_under(imported, best, replay);
}

/* To free(); null if there is nothing to tell. */
static Sentence *describe_finding(const Replay *replay, const Scoresheet *sheet) {
    if (replay->result != RESULT_OPEN && !replay->is_contradicted && !replay->dropped)
        return NULL;
    const char *rule = rule_names[replay->game.rules.rule];
    char *reason = mem_format("report-reason-%s", reason_names[replay->shown_reason]);
    Sentence *finding = mem_new(1, sizeof *finding);
    if (replay->result == RESULT_OPEN)
        sentence_set(finding, "import-no-result");
    else if (replay->is_contradicted)
        sentence_set(finding, "import-contradicted", ARG_TEXT("black", sheet->black),
                     ARG_TEXT("white", sheet->white),
                     ARG_TEXT("result", result_names[replay->result]), ARG_TEXT("rule", rule),
                     ARG_TEXT("shown", result_names[replay->shown]), ARG_CODE("reason", reason),
                     ARG_NUMBER("move", replay->ply));
    else
        sentence_set(finding, "import-moves-dropped", ARG_TEXT("rule", rule),
                     ARG_NUMBER("move", replay->ply), ARG_CODE("reason", reason),
                     ARG_NUMBER("dropped", replay->dropped),
                     ARG_NUMBER("moves", sheet->move_count));
    free(reason);
    return finding;
}

void rejudge(const RuleChoice *choice, ImportedGame *imported) {
    const Scoresheet *sheet = &imported->sheet;
    if (imported->judgment.is_made)
        return;
    if (sheet->may_be_go && !choice->has_forced) {
        imported->judgment = (Judgment){
            .is_made = true, .result = RESULT_OPEN, .finding = mem_new(1, sizeof(Sentence))};
        sentence_set(imported->judgment.finding, "sgf-may-be-go");
        return;
    }
    Replay replay;
    if (choice->has_forced || sheet->has_rule)
        replay_under(imported, choice->has_forced ? choice->forced : sheet->rules.rule, &replay);
    else
        replay_under_guess(choice, imported, &replay);
    imported->judgment = (Judgment){
        .is_made = true,
        .is_rule_assumed = !choice->has_forced && !sheet->has_rule &&
                           (sheet->move_count > 0 || imported->is_from_pgn),
        .is_ruled_forfeit = sheet->is_ruled_forfeit && replay.game.reason == REASON_ORGANISER,
        .rules = replay.game.rules,
        .black = imported->white_opened ? SEAT_SECOND : SEAT_OPENER,
        .result = replay.result,
        .reason = replay.reason,
        .finding = describe_finding(&replay, sheet),
    };
    if (!sheet->move_count && !imported->opening_actions && !imported->judgment.is_ruled_forfeit)
        return;
    Buffer actions = {0};
    actions_pack(&replay.game, &actions);
    imported->judgment.actions = buffer_take(&actions);
    imported->judgment.black = replay.game.black;
}
