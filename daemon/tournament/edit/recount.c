#include "tournament/edit/recount.h"

#include <stdlib.h>

#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"

void round_add_pairing(const Editor *editor, const Match *match, Buffer *out) {
    if (match_is_bye(match))
        buffer_format(out, "%s (bye)", editor_name_at(editor, match, 0));
    else
        buffer_format(out, "%s - %s", editor_name_at(editor, match, 0),
                      editor_name_at(editor, match, 1));
}

static bool is_in_progress(Editor *editor, const Match *match, bool *found, Error *error) {
    Scorelines games = {0};
    bool listed = store_list_match(editor->store, editor->id, match->number, &games, error);
    *found = numbers_contain(&editor->edits->begun, match->number);
    for (int i = 0; i < games.count; i++)
        *found |= games.items[i].has_actions;
    free(games.items);
    return listed;
}

static bool check_untouched(Editor *editor, const Match *match, Error *error) {
    bool has_result = round_match_has_result(match), has_game = false;
    if (!has_result && !is_in_progress(editor, match, &has_game, error))
        return false;
    return (!has_result && !has_game) ||
           error_set(error, ERROR_REFUSED, has_result ? "round-has-result" : "round-has-game",
                     ARG_NUMBER("round", match->round), ARG_NUMBER("match", match->number),
                     ARG_TEXT("first", editor_name_at(editor, match, 0)),
                     ARG_TEXT("second", editor_name_at(editor, match, 1)));
}

bool round_check_untouched(Editor *editor, int round, Error *error) {
    Matches matches = {0};
    bool is_untouched = editor_round(editor, round, &matches, error);
    for (int i = 0; is_untouched && i < matches.count; i++)
        is_untouched =
            match_is_bye(&matches.items[i]) || check_untouched(editor, &matches.items[i], error);
    free(matches.items);
    return is_untouched;
}

static bool record_pairings(Editor *editor, const Edit *edit, const Matches *matches,
                            Error *error) {
    Buffer pairings = {0};
    buffer_format(&pairings, "round %d", editor->last_round);
    for (int i = 0; i < matches->count; i++) {
        buffer_add(&pairings, "; ");
        round_add_pairing(editor, &matches->items[i], &pairings);
    }
    Correction correction = {
        .field = "pairings", .old_value = pairings.data, .reason = edit->reason};
    bool recorded = editor_record(editor, correction, error);
    buffer_free(&pairings);
    return recorded;
}

bool round_pair_again(Editor *editor, const Edit *edit, Error *error) {
    int round = editor->last_round;
    Matches matches = {0};
    editor_say(editor, "round-paired-again", ARG_NUMBER("round", round));
    bool done =
        editor_round(editor, round, &matches, error) &&
        record_pairings(editor, edit, &matches, error) &&
        editor_retire_matches(editor, &matches, error) &&
        (editor->facts.started_round < round || editor_set_started_round(editor, round - 1, error));
    free(matches.items);
    return done;
}

static bool is_blank(const Scoreline *game) {
    return game->result == RESULT_OPEN && !game->has_actions;
}

static bool set_standing(Editor *editor, const Scoreline *game, GameStanding standing,
                         Correction why, Error *error) {
    bool counts = standing == GAME_COUNTS;
    why.match = game->match;
    why.game = game->game;
    why.black_side = game->black_side;
    why.field = "result";
    why.old_value = counts ? "void" : result_names[game->result];
    why.new_value = counts ? result_names[game->result] : "void";
    return store_set_standing(editor->store, game->id, standing, error) &&
           (is_blank(game) || editor_record(editor, why, error));
}

bool recount_void_game(Editor *editor, const Scoreline *game, const char *reason, Error *error) {
    return set_standing(editor, game, GAME_IS_VOID, (Correction){.reason = reason}, error);
}

static bool set_needed(Editor *editor, const Scoreline *game, bool is_needed, Error *error) {
    if (is_needed != game->is_surplus)
        return true;
    bool is_finished = game->result != RESULT_OPEN;
    if (!is_blank(game))
        sentences_add(&editor->outcome->notes, is_needed ? "game-counts-again" : "game-is-surplus",
                      ARG_NUMBER("game", game->game), ARG_NUMBER("match", game->match));
    if (is_needed)
        return set_standing(editor, game, GAME_COUNTS,
                            (Correction){.reason_code = "reason-needed-again"}, error);
    Correction why = {.reason_code = is_finished ? "reason-decided-before" : "reason-match-over"};
    return set_standing(editor, game, is_blank(game) ? GAME_IS_VOID : GAME_IS_SURPLUS, why, error);
}

static bool count_finished(Editor *editor, Match *match, const Scorelines *games, Error *error) {
    Match played = {.entries = {0, 1}, .rules = match->rules};
    for (int i = 0; i < games->count; i++) {
        const Scoreline *game = &games->items[i];
        if (game->result == RESULT_OPEN)
            continue;
        bool is_needed = !match_is_over(&played);
        if (is_needed)
            score_add(&played.score, game->result, game->black_side);
        if (!set_needed(editor, game, is_needed, error))
            return false;
    }
    match->score = played.score;
    return true;
}

/* The score of a closed match does not follow from its games. */
bool recount_match(Editor *editor, Match *match, Error *error) {
    Scorelines games = {0};
    bool is_entered = false;
    bool done =
        store_list_with_surplus(editor->store, editor->id, match->number, &games, error) &&
        store_has_entered_score(editor->store, editor->id, match->number, &is_entered, error) &&
        (is_entered || match->ending == ENDING_CLOSED ||
         count_finished(editor, match, &games, error));
    attendance_enforce(&editor->facts, match);
    for (int i = 0; done && i < games.count; i++)
        if (games.items[i].result == RESULT_OPEN)
            done = set_needed(editor, &games.items[i], !match_is_over(match), error);
    free(games.items);
    return done && editor_save_match(editor, match, error);
}

static const char *standing_code(const Match *match) {
    int winner = match_winner(match);
    if (!match_is_over(match))
        return "match-goes-on";
    if (match->ending == ENDING_BOTH_DEFAULTED)
        return "match-forfeited-by-both";
    if (winner == NO_SIDE)
        return "match-without-winner";
    return match_has_defaulted(match, 1 - winner) ? "match-won-by-forfeit" : "match-won";
}

static void say_standing(Editor *editor, const Match *match) {
    int winner = match_winner(match);
    editor_say(editor, standing_code(match), ARG_NUMBER("match", match->number),
               ARG_TEXT("first", editor_name_at(editor, match, 0)),
               ARG_TEXT("second", editor_name_at(editor, match, 1)),
               ARG_NUMBER("first_score", match_points(match, 0)),
               ARG_NUMBER("second_score", match_points(match, 1)),
               ARG_TEXT("winner", winner == NO_SIDE ? "" : editor_name_at(editor, match, winner)));
}

/* The refusal's code if no later round could stand, or null. */
static const char *upset_by(const FormatTraits *traits, const Match *match, const Match *before) {
    if (!match_is_over(match))
        return "would-reopen";
    bool other_advances = match_advancing_side(match) != match_advancing_side(before);
    return traits->has_bracket && other_advances ? "would-change-winner" : NULL;
}

static bool changes_points(const Match *match, const Match *before) {
    return match_outcome(match, 0) != match_outcome(before, 0) ||
           match_outcome(match, 1) != match_outcome(before, 1);
}

/* The error says why the last round cannot be paired again. */
static bool keep_last_round(Editor *editor, const Match *match, const char *upset, Error *error) {
    if (error->kind != ERROR_REFUSED)
        return false;
    if (upset)
        return error_wrap(error, upset, ARG_NUMBER("match", match->number),
                          ARG_NUMBER("round", match->round));
    sentences_add(&editor->outcome->notes, "pairings-stay",
                  ARG_SENTENCE("cause", &error->sentence));
    return true;
}

static bool review_later_rounds(Editor *editor, const Edit *edit, const Match *match,
                                const Match *before, Error *error) {
    const FormatTraits *traits = format_traits(editor->facts.rules.format);
    const char *upset = upset_by(traits, match, before);
    if (!traits->depends_on_results ||
        (!upset && (traits->has_bracket || !changes_points(match, before))))
        return true;
    while (editor->last_round > match->round) {
        if (!round_check_untouched(editor, editor->last_round, error))
            return keep_last_round(editor, match, upset, error);
        if (!round_pair_again(editor, edit, error))
            return false;
    }
    return true;
}

bool recount_after_result(Editor *editor, const Edit *edit, Match *match, const Match *before,
                          Error *error) {
    if (!recount_match(editor, match, error))
        return false;
    say_standing(editor, match);
    return review_later_rounds(editor, edit, match, before, error);
}
