/* Edits that give a match its next game: one from a real board, or one that is forfeited. The score
 * sheet of a game from a real board may come later. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/moves.h"
#include "base/now.h"
#include "tournament/edit/recount.h"

typedef struct {
    Editor *editor;
    const Edit *edit;
    Match match;
    Scoreline unfinished; /* the game that has its number now; its id is 0 if there is none */
    GameRecord record;
} NextGame;

static void seat_opener(NextGame *next, int side) {
    next->record.entries[SEAT_OPENER] = next->match.entries[side];
    next->record.entries[SEAT_SECOND] = next->match.entries[1 - side];
}

static bool take_lowest_number(NextGame *next, Error *error) {
    Scorelines games = {0};
    const Editor *editor = next->editor;
    bool listed = store_list_match(editor->store, editor->id, next->match.number, &games, error);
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

static bool begin(NextGame *next, Error *error) {
    Match *match = &next->match;
    if (!editor_find_match(next->editor, next->edit->match, match, error))
        return false;
    if (match_is_over(match))
        return error_set(error, ERROR_REFUSED, "match-takes-no-game",
                         ARG_NUMBER("match", match->number));
    next->record = (GameRecord){.tournament = next->editor->id,
                                .round = match->round,
                                .match = match->number,
                                .rules = next->editor->game_rules};
    if (!take_lowest_number(next, error))
        return false;
    seat_opener(next, match_side_at(next->record.game, SEAT_OPENER));
    return true;
}

static bool finish(NextGame *next, Error *error) {
    Editor *editor = next->editor;
    Match before = next->match;
    next->record.finished_at = now_date();
    editor_say(editor, "game-entered", ARG_NUMBER("game", next->record.game));
    return (!next->unfinished.id || recount_void_game(editor, &next->unfinished, NULL, error)) &&
           store_add_game(editor->store, &next->record, error) &&
           recount_after_result(editor, next->edit, &next->match, &before, error);
}

static bool has_choice_of_colour(Opening opening) {
    return opening_has_choice_from(opening, 0);
}

static bool check_is_whole(const NextGame *next, Error *error) {
    const Edit *edit = next->edit;
    if (edit->game && edit->game != next->record.game)
        return error_set(error, ERROR_REFUSED, "not-next-game", ARG_NUMBER("match", edit->match),
                         ARG_NUMBER("next", next->record.game), ARG_NUMBER("game", edit->game));
    if (edit->winner)
        return true;
    if (!edit->moves)
        return error_set(error, ERROR_INPUT, "game-needs-winner");
    return edit->black || !has_choice_of_colour(next->record.rules.opening) ||
           moves_tell_opening(edit->moves) || error_set(error, ERROR_INPUT, "game-needs-black");
}

static bool seat_without_moves(NextGame *next, int *black, Error *error) {
    const Edit *edit = next->edit;
    GameRecord *record = &next->record;
    int opener = *black = match_side_at(record->game, SEAT_OPENER);
    if (edit->black && !editor_find_side(next->editor, &next->match, edit->black, black, error))
        return false;
    if (has_choice_of_colour(record->rules.opening))
        record->black = *black == opener ? SEAT_OPENER : SEAT_SECOND;
    else
        seat_opener(next, *black);
    return true;
}

static int side_at(const NextGame *next, Seat seat) {
    return match_side_of(&next->match, next->record.entries[seat]);
}

/* Stones alone do not show who chose what, so such a game is kept as if Black had opened it. */
static void choose_opening(NextGame *next) {
    GameRecord *record = &next->record;
    bool has_choice = has_choice_of_colour(record->rules.opening);
    if (!moves_tell_opening(next->edit->moves)) {
        seat_opener(next, side_at(next, record->black));
        record->rules.opening = has_choice ? OPENING_STANDARD : record->rules.opening;
    } else if (!has_choice) {
        seat_opener(next, match_side_at(record->game, SEAT_OPENER));
        record->rules.opening = next->editor->game_rules.opening;
    }
}

/* Who had Black follows from who opened and from the swaps; or, if he is named, who opened does. */
static bool judge_moves(NextGame *next, int *black, Error *error) {
    const Edit *edit = next->edit;
    GameRecord *record = &next->record;
    choose_opening(next);
    Game game;
    game_init(&game, &record->rules);
    if (!moves_play(&game, edit->moves, error)) {
        error->kind = ERROR_REFUSED;
        return error_wrap(error, "in-moves");
    }
    game_record_fill(record, &game);
    *black = side_at(next, record->black);
    if (edit->black && !editor_find_side(next->editor, &next->match, edit->black, black, error))
        return false;
    if (*black == side_at(next, record->black))
        return true;
    seat_opener(next, side_at(next, SEAT_SECOND));
    if (has_choice_of_colour(record->rules.opening))
        editor_warn(next->editor, "sheet-has-other-opener",
                    ARG_TEXT("player", editor_name_at(next->editor, &next->match,
                                                      side_at(next, SEAT_OPENER))));
    return true;
}

static bool refuse_moves(const NextGame *next, int black, Error *error) {
    return error_set(error, ERROR_REFUSED, "moves-contradict",
                     ARG_TEXT("black", editor_name_at(next->editor, &next->match, black)),
                     ARG_TEXT("result", result_names[next->record.result]),
                     ARG_TEXT("reason", reason_names[next->record.reason]));
}

static bool settle_result(NextGame *next, int black, Error *error) {
    GameRecord *record = &next->record;
    const char *winner = next->edit->winner;
    Result stated = record->result;
    if (winner && !editor_read_result(next->editor, &next->match, winner, black, &stated, error))
        return false;
    if (stated == RESULT_OPEN)
        return error_set(error, ERROR_REFUSED, "moves-do-not-end");
    if (record->result == RESULT_OPEN) {
        record->result = stated;
        record->reason = REASON_RECORDED;
    }
    return record->result == stated || refuse_moves(next, black, error);
}

bool edit_game(Editor *editor, const Edit *edit, Error *error) {
    NextGame next = {.editor = editor, .edit = edit};
    int black = 0;
    bool done = begin(&next, error) && check_is_whole(&next, error) &&
                (edit->moves ? judge_moves : seat_without_moves)(&next, &black, error) &&
                settle_result(&next, black, error) && finish(&next, error);
    game_record_free(&next.record);
    return done;
}

static bool load_finished(NextGame *sheet, Error *error) {
    Editor *editor = sheet->editor;
    const Edit *edit = sheet->edit;
    Scoreline found = {0};
    if (!recount_find_game(editor, edit, &sheet->match, &found, error))
        return false;
    for (int side = 0; side < SIDES; side++)
        if (editor->facts.entries[sheet->match.entries[side]].is_engine)
            return error_set(error, ERROR_REFUSED, "engine-has-no-sheet",
                             ARG_TEXT("player", editor_name_at(editor, &sheet->match, side)));
    return store_load_game(editor->store, found.id, &sheet->record, error);
}

/* Its score sheet, as corrections have it; to free(). */
static char *moves_text(const GameRecord *record, Error *error) {
    Game game;
    Buffer text = {0};
    if (!game_record_replay(record, &game, error))
        return NULL;
    moves_write(&game, &text);
    return buffer_take(&text);
}

static Result with_colours_exchanged(Result result) {
    return result == RESULT_BLACK_WINS   ? RESULT_WHITE_WINS
           : result == RESULT_WHITE_WINS ? RESULT_BLACK_WINS
                                         : result;
}

/* The winner stays, whichever colour he turns out to have had. A reason that the old stones gave
 * goes with them. */
static bool take_sheet(NextGame *sheet, Error *error) {
    GameRecord *record = &sheet->record;
    Result stated = record->result;
    Game old;
    if (!game_record_replay(record, &old, error))
        return false;
    bool is_by_stones = old.result != RESULT_OPEN && old.reason == record->reason;
    Reason reason = is_by_stones ? REASON_RECORDED : record->reason;
    int former_black = side_at(sheet, record->black), black = 0;
    if (!judge_moves(sheet, &black, error))
        return false;
    if (black != former_black) {
        stated = with_colours_exchanged(stated);
        sentences_add(&sheet->editor->outcome->notes, "sheet-has-other-black",
                      ARG_TEXT("player", editor_name_at(sheet->editor, &sheet->match, black)));
    }
    if (record->result == RESULT_OPEN) {
        record->result = stated;
        record->reason = reason;
    }
    return record->result == stated || refuse_moves(sheet, black, error);
}

bool edit_moves(Editor *editor, const Edit *edit, Error *error) {
    NextGame sheet = {.editor = editor, .edit = edit};
    GameRecord *record = &sheet.record;
    char *old = NULL, *new = NULL;
    bool done = load_finished(&sheet, error) && (old = moves_text(record, error)) &&
                take_sheet(&sheet, error) && (new = moves_text(record, error)) &&
                store_set_moves(editor->store, record, side_at(&sheet, SEAT_OPENER), error) &&
                editor_record(editor,
                              (Correction){.match = edit->match,
                                           .game = edit->game,
                                           .field = "moves",
                                           .old_value = *old ? old : NULL,
                                           .new_value = new},
                              error);
    editor_say(editor, "moves-entered", ARG_NUMBER("game", edit->game),
               ARG_NUMBER("match", edit->match));
    if (done && *old)
        editor_warn(editor, "moves-replaced");
    free(old);
    free(new);
    game_record_free(record);
    return done;
}

static bool read_forfeit(const NextGame *next, Action *action, Error *error) {
    *action = (Action){.kind = ACTION_BOTH_FORFEIT, .reason = REASON_ORGANISER};
    int side = 0;
    if (strcmp(next->edit->player, "both") == 0)
        return true;
    if (!editor_find_side(next->editor, &next->match, next->edit->player, &side, error))
        return false;
    action->kind = ACTION_FORFEIT;
    bool opens = next->record.entries[SEAT_OPENER] == next->match.entries[side];
    action->seat = opens ? SEAT_OPENER : SEAT_SECOND;
    return true;
}

/* A game that has a row keeps it, with its id and its moves. */
static bool end_by_forfeit(NextGame *next, Error *error) {
    Game game;
    Action forfeit;
    if ((next->unfinished.id &&
         !store_load_game(next->editor->store, next->unfinished.id, &next->record, error)) ||
        !read_forfeit(next, &forfeit, error) || !game_record_replay(&next->record, &game, error))
        return false;
    if (game_act(&game, &forfeit) != ACCEPTED)
        return error_set(error, ERROR_REFUSED, "game-just-ended",
                         ARG_NUMBER("game", next->record.game));
    game_record_fill(&next->record, &game);
    next->unfinished = (Scoreline){0};
    bool first_has_black = next->record.entries[next->record.black] == next->match.entries[0];
    Correction correction = {.match = next->match.number,
                             .game = next->record.game,
                             .black_side = first_has_black ? 0 : 1,
                             .field = "result",
                             .old_value = result_names[RESULT_OPEN],
                             .new_value = result_names[game.result],
                             .reason = next->edit->reason};
    return editor_record(next->editor, correction, error);
}

bool edit_forfeit_game(Editor *editor, const Edit *edit, Error *error) {
    NextGame next = {.editor = editor, .edit = edit};
    bool done = begin(&next, error) && end_by_forfeit(&next, error) && finish(&next, error);
    game_record_free(&next.record);
    return done;
}
