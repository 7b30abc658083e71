/* Edits that set a match's result, or change one that stands. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "tournament/edit/recount.h"

static bool refuse_match(const char *code, const Match *match, Error *error) {
    return error_set(error, ERROR_REFUSED, code, ARG_NUMBER("match", match->number));
}

/* Such as "5-3, 1 drawn, closed", as corrections have it; to free(). */
static char *standing_text(const Match *match) {
    Buffer text = {0};
    buffer_format(&text, "%d-%d", match->score.wins[0], match->score.wins[1]);
    if (match->score.draws)
        buffer_format(&text, ", %d drawn", match->score.draws);
    if (match->ending != ENDING_NONE)
        buffer_format(&text, ", %s", match_ending_names[match->ending]);
    return buffer_take(&text);
}

static bool record_score(Editor *editor, const Edit *edit, const Match *match, const Match *before,
                         Error *error) {
    char *old = standing_text(before), *new = standing_text(match);
    Correction correction = {.match = match->number,
                             .field = "score",
                             .old_value = old,
                             .new_value = new,
                             .reason = edit->reason};
    bool recorded = editor_record(editor, correction, error);
    free(old);
    free(new);
    return recorded;
}

static bool refuse_score(const MatchRules *rules, const Score *score, Error *error) {
    Sentence match;
    sentence_set(&match, rules->games ? "match-of-games" : "match-best-of",
                 ARG_NUMBER("games", rules->games ? rules->games : rules->best_of));
    return error_set(error, ERROR_REFUSED,
                     rules->is_decisive ? "impossible-decisive-score" : "impossible-score",
                     ARG_SENTENCE("match", &match), ARG_NUMBER("first", score->wins[0]),
                     ARG_NUMBER("second", score->wins[1]), ARG_NUMBER("draws", score->draws));
}

bool edit_score(Editor *editor, const Edit *edit, Error *error) {
    Match match;
    if (!editor_find_match(editor, edit->match, &match, error))
        return false;
    if (!match_can_end_on(match.rules, edit->score))
        return refuse_score(&match.rules, &edit->score, error);
    Match before = match;
    match.score = edit->score;
    match.ending = match.ruling = ENDING_CLOSED;
    bool is_first_word = before.ending == ENDING_NONE && !score_games(&before.score);
    return store_enter_score(editor->store, editor->id, match.number, &edit->score, error) &&
           (is_first_word || record_score(editor, edit, &match, &before, error)) &&
           recount_after_result(editor, edit, &match, &before, error);
}

static bool check_games_count(Editor *editor, const Match *match, Error *error) {
    bool is_entered = false;
    return store_has_entered_score(editor->store, editor->id, match->number, &is_entered, error) &&
           (!is_entered || refuse_match("match-has-score", match, error));
}

/* The edit's finished game, in a match whose games count. */
static bool find_game(Editor *editor, const Edit *edit, Match *match, Scoreline *found,
                      Error *error) {
    return recount_find_game(editor, edit, match, found, error) &&
           check_games_count(editor, match, error);
}

/* Its actions stay as they were played, so it still replays. */
static bool change_result(Editor *editor, const Edit *edit, const Scoreline *game, Result result,
                          Error *error) {
    if (result == game->result)
        return error_set(error, ERROR_REFUSED, "same-result", ARG_NUMBER("game", game->game));
    char *old = mem_format("%s %s", result_names[game->result], reason_names[game->reason]);
    char *new = mem_format("%s %s", result_names[result], reason_names[REASON_ORGANISER]);
    Correction correction = {.match = game->match,
                             .game = game->game,
                             .black_side = game->black_side,
                             .field = "result",
                             .old_value = old,
                             .new_value = new,
                             .reason = edit->reason};
    bool changed = store_set_result(editor->store, game->id, result, REASON_ORGANISER, error) &&
                   editor_record(editor, correction, error);
    free(old);
    free(new);
    return changed;
}

bool edit_correct(Editor *editor, const Edit *edit, Error *error) {
    Match match;
    Scoreline game = {0};
    Result result = RESULT_OPEN;
    if (!find_game(editor, edit, &match, &game, error))
        return false;
    Match before = match;
    return editor_read_result(editor, &match, edit->winner, game.black_side, &result, error) &&
           change_result(editor, edit, &game, result, error) &&
           recount_after_result(editor, edit, &match, &before, error);
}

static bool is_forfeited(const Match *match) {
    return match_has_defaulted(match, 0) || match_has_defaulted(match, 1);
}

bool edit_annul(Editor *editor, const Edit *edit, Error *error) {
    Match match;
    Scoreline game = {0};
    if (!find_game(editor, edit, &match, &game, error))
        return false;
    if (is_forfeited(&match))
        return refuse_match("match-is-forfeited", &match, error);
    Match before = match;
    editor_say(editor, "game-annulled", ARG_NUMBER("game", edit->game));
    return recount_void_game(editor, &game, edit->reason, error) &&
           recount_after_result(editor, edit, &match, &before, error);
}

bool edit_forfeit(Editor *editor, const Edit *edit, Error *error) {
    Match match;
    bool is_both = strcmp(edit->player, "both") == 0;
    int loser = NO_SIDE;
    if (!editor_find_match(editor, edit->match, &match, error) ||
        (!is_both && !editor_find_side(editor, &match, edit->player, &loser, error)))
        return false;
    Match before = match;
    for (int side = 0; side < SIDES; side++)
        if (is_both || side == loser)
            match_forfeit(&match, side);
    if (match.ending == before.ending)
        return refuse_match("forfeited-already", &match, error);
    return record_score(editor, edit, &match, &before, error) &&
           recount_after_result(editor, edit, &match, &before, error);
}

/* The game for which somebody did not come is part of the forfeit. If it decided the match, it is
 * all of it. Its id stays 0 if there is none. */
static bool find_absence(Editor *editor, const Match *match, Scoreline *absence, Error *error) {
    Scorelines games = {0};
    bool listed = store_list_match(editor->store, editor->id, match->number, &games, error);
    for (int i = 0; i < games.count && match->ending != ENDING_CLOSED; i++)
        if (games.items[i].reason == REASON_ABSENT)
            *absence = games.items[i];
    free(games.items);
    return listed;
}

static bool check_can_reopen(const Editor *editor, const Match *match, bool has_absence,
                             Error *error) {
    for (int side = 0; side < SIDES; side++) {
        const Entry *entry = &editor->facts.entries[match->entries[side]];
        if (match_has_defaulted(match, side) && entry->status != ENTRY_ACTIVE)
            return error_set(error, ERROR_REFUSED, "would-forfeit-again",
                             ARG_TEXT("player", entry->name),
                             ARG_CODE("status", entry_status_codes[entry->status]));
    }
    return has_absence || match->ending != ENDING_NONE ||
           refuse_match("nothing-to-reopen", match, error);
}

bool edit_reopen(Editor *editor, const Edit *edit, Error *error) {
    Match match;
    Scoreline absence = {0};
    if (!editor_find_match(editor, edit->match, &match, error) ||
        !find_absence(editor, &match, &absence, error) ||
        !check_can_reopen(editor, &match, absence.id != 0, error))
        return false;
    Match before = match;
    match.ending = match.ruling = ENDING_NONE;
    return store_void_entered_score(editor->store, editor->id, match.number, error) &&
           (!absence.id || recount_void_game(editor, &absence, edit->reason, error)) &&
           recount_after_result(editor, edit, &match, &before, error) &&
           record_score(editor, edit, &match, &before, error);
}
