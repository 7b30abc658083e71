/* Amendments that set a match's result, or change one that stands. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "command/amend/aftermath.h"
#include "command/amend/amend.h"

/* Such as "5-3, 1 drawn, closed"; to free(). */
static char *standing_text(const Match *match) {
    Buffer text = {0};
    buffer_format(&text, "%d-%d", match->score.wins[0], match->score.wins[1]);
    if (match->score.draws)
        buffer_format(&text, ", %d drawn", match->score.draws);
    if (match->ending != ENDING_NONE)
        buffer_format(&text, ", %s", match_ending_names[match->ending]);
    return buffer_take(&text);
}

static bool note_score(Edit *edit, const Match *match, const Match *before, Error *error) {
    char *old = standing_text(before), *new = standing_text(match);
    Correction correction = {
        .match = match->number, .field = "score", .old_value = old, .new_value = new};
    bool noted = edit_note(edit, correction, error);
    free(old);
    free(new);
    return noted;
}

static bool refuse_score(const Match *match, const Score *score, Error *error) {
    const MatchRules *rules = &match->rules;
    return error_input(error, "a match %s %d games%s cannot end with %d wins to %d and %d drawn",
                       rules->games ? "of" : "for the best of",
                       rules->games ? rules->games : rules->best_of,
                       rules->is_decisive ? ", which somebody must win," : "", score->wins[0],
                       score->wins[1], score->draws);
}

bool amend_score(Edit *edit, Error *error) {
    Match *match = edit_find_match(edit, error);
    if (!match)
        return false;
    Score score = {.wins = {edit->order->first, edit->order->second}, .draws = edit->order->draws};
    if (!match_can_end_on(match->rules, score))
        return refuse_score(match, &score, error);
    Match before = *match;
    match->score = score;
    match->ending = ENDING_CLOSED;
    bool is_first_word = before.ending == ENDING_NONE && !score_games(&before.score);
    return store_enter_score(edit->store, edit->id, match->number, &score, error) &&
           (is_first_word || note_score(edit, match, &before, error)) &&
           aftermath_settle(edit, match, &before, error);
}

static bool find_game(Edit *edit, const Match *match, Scoreline *found, Error *error) {
    Scorelines games = {0};
    bool listed = store_list_match(edit->store, edit->id, match->number, &games, error);
    for (int i = 0; i < games.count; i++)
        if (games.items[i].game == edit->order->game && games.items[i].result != RESULT_OPEN)
            *found = games.items[i];
    free(games.items);
    return listed &&
           (found->id || edit_refuse(edit, ERROR_NOT_FOUND,
                                     error_input(error, "match %d has no finished game %d",
                                                 match->number, edit->order->game)));
}

/* Its actions stay as they were played, so it still replays. */
static bool change_result(Edit *edit, const Scoreline *game, Result result, Error *error) {
    if (result == game->result)
        return error_input(error, "game %d has that result already", game->game);
    char *old = mem_format("%s %s", result_names[game->result], reason_names[game->reason]);
    char *new = mem_format("%s %s", result_names[result], reason_names[REASON_ORGANISER]);
    Correction correction = {.match = game->match,
                             .game = game->game,
                             .field = "result",
                             .old_value = old,
                             .new_value = new};
    bool changed = store_set_result(edit->store, game->id, result, REASON_ORGANISER, error) &&
                   edit_note(edit, correction, error);
    free(old);
    free(new);
    return changed;
}

static bool check_games_count(Edit *edit, const Match *match, Error *error) {
    bool is_entered = false;
    return store_has_entered_score(edit->store, edit->id, match->number, &is_entered, error) &&
           (!is_entered ||
            error_input(error,
                        "match %d has an entered score in place of its games; give it another "
                        "`score`, or `reopen` it",
                        match->number));
}

bool amend_correct(Edit *edit, Error *error) {
    Match *match = edit_find_match(edit, error);
    if (!match)
        return false;
    Match before = *match;
    Scoreline game = {0};
    Result result = RESULT_OPEN;
    return find_game(edit, match, &game, error) && check_games_count(edit, match, error) &&
           edit_read_result(edit, match, game.black_side, &result, error) &&
           change_result(edit, &game, result, error) &&
           aftermath_settle(edit, match, &before, error);
}

static bool is_forfeited(const Match *match) {
    return match_has_defaulted(match, 0) || match_has_defaulted(match, 1);
}

static bool check_is_not_forfeited(const Match *match, Error *error) {
    return !is_forfeited(match) ||
           error_input(error, "match %d is forfeited; `reopen` it first", match->number);
}

bool amend_annul(Edit *edit, Error *error) {
    Match *match = edit_find_match(edit, error);
    if (!match)
        return false;
    Match before = *match;
    Scoreline game = {0};
    buffer_format(&edit->message, "Game %d is void. ", edit->order->game);
    return find_game(edit, match, &game, error) && check_games_count(edit, match, error) &&
           check_is_not_forfeited(match, error) && edit_void_game(edit, &game, NULL, error) &&
           aftermath_settle(edit, match, &before, error);
}

static bool forfeit_match(Edit *edit, Error *error) {
    Match *match = edit_find_match(edit, error);
    bool is_both = strcmp(edit->order->player, "both") == 0;
    int side = NO_SIDE;
    if (!match || (!is_both && !edit_find_side(edit, match, edit->order->player, &side, error)))
        return false;
    Match before = *match;
    if (is_both)
        match->ending = ENDING_BOTH_DEFAULTED;
    else
        match_default(match, side);
    if (match->ending == before.ending)
        return error_input(error, "match %d is so forfeited already", match->number);
    return note_score(edit, match, &before, error) && aftermath_settle(edit, match, &before, error);
}

bool amend_forfeit(Edit *edit, Error *error) {
    const char *scope = edit->order->scope;
    if (!scope || strcmp(scope, "match") == 0)
        return forfeit_match(edit, error);
    if (strcmp(scope, "game") == 0)
        return amend_forfeit_game(edit, error);
    return edit_refuse(edit, ERROR_INPUT,
                       error_input(error, "scope: it must be match or game, not \"%s\"", scope));
}

/* The game for which somebody did not come is part of the forfeit. If it decided the match, it is
 * all of it. Its id stays 0 if there is none. */
static bool find_absence(Edit *edit, const Match *match, Scoreline *absence, Error *error) {
    Scorelines games = {0};
    bool listed = store_list_match(edit->store, edit->id, match->number, &games, error);
    if (games.count && games.items[games.count - 1].reason == REASON_ABSENT &&
        match->ending != ENDING_CLOSED)
        *absence = games.items[games.count - 1];
    free(games.items);
    return listed;
}

static bool check_can_reopen(Edit *edit, const Match *match, bool has_absence, Error *error) {
    for (int side = 0; side < SIDES; side++) {
        const Entry *entry = &edit->facts->entries[match->entries[side]];
        if (match_has_defaulted(match, side) && entry->status != ENTRY_ACTIVE)
            return error_input(error, "%s is %s, and would forfeit it again", entry->name,
                               entry_status_names[entry->status]);
    }
    bool is_entered = false;
    if (!store_has_entered_score(edit->store, edit->id, match->number, &is_entered, error))
        return false;
    return is_entered || has_absence || is_forfeited(match) ||
           error_input(error,
                       "match %d has neither a forfeit nor an entered score; `correct` changes a "
                       "game",
                       match->number);
}

bool amend_reopen(Edit *edit, Error *error) {
    Match *match = edit_find_match(edit, error);
    Scoreline absence = {0};
    if (!match || !find_absence(edit, match, &absence, error) ||
        !check_can_reopen(edit, match, absence.id != 0, error))
        return false;
    Match before = *match;
    match->ending = ENDING_NONE;
    return store_void_entered_score(edit->store, edit->id, match->number, error) &&
           (!absence.id || edit_void_game(edit, &absence, NULL, error)) &&
           aftermath_settle(edit, match, &before, error) && note_score(edit, match, &before, error);
}
