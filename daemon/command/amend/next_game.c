/* Amendments that give a match its next game: one from a real board, or one that is forfeited. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/actions.h"
#include "arbiter/notation/moves.h"
#include "base/now.h"
#include "command/amend/aftermath.h"
#include "command/amend/amend.h"

typedef struct {
    Match *match;
    Scoreline unfinished; /* the game that has its number now; its id is 0 if there is none */
    GameRecord record;
} NextGame;

static void seat_opener(NextGame *next, int side) {
    next->record.entries[SEAT_OPENER] = next->match->entries[side];
    next->record.entries[SEAT_SECOND] = next->match->entries[1 - side];
}

static bool take_lowest_number(Edit *edit, NextGame *next, Error *error) {
    Scorelines games = {0};
    bool listed = store_list_match(edit->store, edit->id, next->match->number, &games, error);
    int taken = 0;
    while (taken < games.count && games.items[taken].game == taken + 1 &&
           games.items[taken].result != RESULT_OPEN)
        taken++;
    if (taken < games.count && games.items[taken].game == taken + 1)
        next->unfinished = games.items[taken];
    next->record.game = taken + 1;
    free(games.items);
    return listed;
}

static bool begin(Edit *edit, NextGame *next, Error *error) {
    Match *match = next->match = edit_find_match(edit, error);
    if (!match)
        return false;
    if (match_is_over(match))
        return error_input(error, "match %d is over; `correct` or `reopen` changes it",
                           match->number);
    next->record = (GameRecord){.tournament = edit->id,
                                .round = match->round,
                                .match = match->number,
                                .rules = *edit->game_rules};
    if (!take_lowest_number(edit, next, error))
        return false;
    seat_opener(next, match_side_at(next->record.game, SEAT_OPENER));
    return true;
}

static void keep_play(GameRecord *record, const Game *game) {
    Buffer packed = {0};
    actions_pack(game, &packed);
    free(record->actions);
    record->actions = buffer_take(&packed);
    record->black = game->black;
    record->result = game->result;
    record->reason = game->reason;
}

static bool finish(Edit *edit, NextGame *next, Error *error) {
    Match before = *next->match;
    next->record.finished_at = now_date();
    buffer_format(&edit->message, "Game %d is entered. ", next->record.game);
    return (!next->unfinished.id || edit_void_game(edit, &next->unfinished, NULL, error)) &&
           store_add_game(edit->store, &next->record, error) &&
           aftermath_settle(edit, next->match, &before, error);
}

static bool has_choice_of_colour(Opening opening) {
    return opening_has_choice_from(opening, 0);
}

static bool check_is_whole(Edit *edit, const NextGame *next, Error *error) {
    const CommandArgs *order = edit->order;
    if (order->game && order->game != next->record.game)
        return error_input(error, "the next game of match %d is game %d, not game %d",
                           next->match->number, next->record.game, order->game);
    if (order->winner)
        return true;
    if (!order->moves)
        return edit_refuse(edit, ERROR_INPUT,
                           error_input(error, "game needs its \"winner\" or its \"moves\""));
    return order->black || !has_choice_of_colour(next->record.rules.opening) ||
           edit_refuse(edit, ERROR_INPUT,
                       error_input(error, "the moves do not show who had Black; give \"black\""));
}

/* Stones do not show who chose what, so a game with moves is kept as if Black had opened it. */
static bool seat_black(Edit *edit, NextGame *next, int *black, Error *error) {
    const CommandArgs *order = edit->order;
    GameRecord *record = &next->record;
    int opener = *black = match_side_at(record->game, SEAT_OPENER);
    if (order->black && !edit_find_side(edit, next->match, order->black, black, error))
        return false;
    if (order->moves && has_choice_of_colour(record->rules.opening))
        record->rules.opening = OPENING_STANDARD;
    if (has_choice_of_colour(record->rules.opening))
        record->black = *black == opener ? SEAT_OPENER : SEAT_SECOND;
    else
        seat_opener(next, *black);
    return true;
}

static bool judge_moves(Edit *edit, GameRecord *record, Error *error) {
    Game game;
    game_init(&game, &record->rules);
    if (!moves_play(&game, edit->order->moves, error))
        return error_prefix(error, "moves: ");
    keep_play(record, &game);
    return true;
}

static bool settle_result(Edit *edit, NextGame *next, int black, Error *error) {
    GameRecord *record = &next->record;
    Result stated = record->result;
    if (edit->order->winner && !edit_read_result(edit, next->match, black, &stated, error))
        return false;
    if (stated == RESULT_OPEN)
        return error_input(error, "the moves do not end the game; give its \"winner\"");
    if (record->result == RESULT_OPEN) {
        record->result = stated;
        record->reason = REASON_RECORDED;
    }
    return record->result == stated ||
           error_input(error, "the moves contradict that result: with %s as Black they end %s (%s)",
                       edit_name_at(edit, next->match, black), result_names[record->result],
                       reason_names[record->reason]);
}

bool amend_game(Edit *edit, Error *error) {
    NextGame next = {0};
    int black = 0;
    bool done = begin(edit, &next, error) && check_is_whole(edit, &next, error) &&
                seat_black(edit, &next, &black, error) &&
                (!edit->order->moves || judge_moves(edit, &next.record, error)) &&
                settle_result(edit, &next, black, error) && finish(edit, &next, error);
    game_record_free(&next.record);
    return done;
}

static bool read_forfeit(Edit *edit, const NextGame *next, Action *action, Error *error) {
    *action = (Action){.kind = ACTION_BOTH_FORFEIT, .reason = REASON_ORGANISER};
    int side = 0;
    if (strcmp(edit->order->player, "both") == 0)
        return true;
    if (!edit_find_side(edit, next->match, edit->order->player, &side, error))
        return false;
    action->kind = ACTION_FORFEIT;
    bool opens = next->record.entries[SEAT_OPENER] == next->match->entries[side];
    action->seat = opens ? SEAT_OPENER : SEAT_SECOND;
    return true;
}

/* A game that has a row keeps it, with its id and its moves. */
static bool end_by_forfeit(Edit *edit, NextGame *next, Error *error) {
    Game game;
    Action forfeit;
    if ((next->unfinished.id &&
         !store_load_game(edit->store, next->unfinished.id, &next->record, error)) ||
        !read_forfeit(edit, next, &forfeit, error) ||
        !game_record_replay(&next->record, &game, error))
        return false;
    if (game_act(&game, &forfeit) != ACCEPTED)
        return error_input(error, "game %d has just ended", next->record.game);
    keep_play(&next->record, &game);
    next->unfinished = (Scoreline){0};
    Correction correction = {.match = next->match->number,
                             .game = next->record.game,
                             .field = "result",
                             .old_value = result_names[RESULT_OPEN],
                             .new_value = result_names[game.result]};
    return edit_note(edit, correction, error);
}

bool amend_forfeit_game(Edit *edit, Error *error) {
    NextGame next = {0};
    bool done = begin(edit, &next, error) && end_by_forfeit(edit, &next, error) &&
                finish(edit, &next, error);
    game_record_free(&next.record);
    return done;
}
