#include "tournament/edit/recount.h"

#include <stdlib.h>

#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "tournament/edit/pair_again.h"
#include "tournament/edit/teams/ties.h"

bool recount_find_game(Editor *editor, const Edit *edit, Match *match, Scoreline *found,
                       Error *error) {
    Scorelines games = {0};
    bool listed = editor_find_match(editor, edit->match, match, error) &&
                  store_list_match(editor->store, editor->id, edit->match, &games, error);
    for (int i = 0; i < games.count; i++)
        if (games.items[i].game == edit->game && games.items[i].result != RESULT_OPEN)
            *found = games.items[i];
    free(games.items);
    return listed && (found->id ||
                      error_set(error, ERROR_NOT_FOUND, "no-finished-game",
                                ARG_NUMBER("match", edit->match), ARG_NUMBER("game", edit->game)));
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

/* The games of one match that have begun, or ceased, to count. */
typedef struct {
    int first, last;
} GameSpan;

typedef struct {
    Editor *editor;
    GameSpan needed, surplus;
} Recount;

static void widen(GameSpan *span, int game) {
    span->first = span->first && span->first < game ? span->first : game;
    span->last = span->last > game ? span->last : game;
}

static void note_span(Editor *editor, int match, GameSpan span, bool is_needed) {
    if (span.first == span.last && span.first)
        editor_warn(editor, is_needed ? "game-counts-again" : "game-is-surplus",
                    ARG_NUMBER("game", span.first), ARG_NUMBER("match", match));
    else if (span.first)
        editor_warn(editor, is_needed ? "games-count-again" : "games-are-surplus",
                    ARG_NUMBER("first", span.first), ARG_NUMBER("last", span.last),
                    ARG_NUMBER("match", match));
}

static bool set_needed(Recount *recount, const Scoreline *game, bool is_needed, Error *error) {
    Editor *editor = recount->editor;
    if (is_needed != game->is_surplus)
        return true;
    bool is_finished = game->result != RESULT_OPEN;
    if (!is_blank(game))
        widen(is_needed ? &recount->needed : &recount->surplus, game->game);
    if (is_needed)
        return set_standing(editor, game, GAME_COUNTS,
                            (Correction){.reason_code = "reason-needed-again"}, error);
    Correction why = {.reason_code = is_finished ? "reason-decided-before" : "reason-match-over"};
    return set_standing(editor, game, is_blank(game) ? GAME_IS_VOID : GAME_IS_SURPLUS, why, error);
}

static bool count_finished(Recount *recount, Match *match, const Scorelines *games, Error *error) {
    Match played = {.entries = {0, 1}, .rules = match->rules};
    /* An imported match may lack games for good, so a high number does not make an extra game. */
    bool is_imported = format_traits(recount->editor->facts.rules.format)->is_imported;
    for (int i = 0; i < games->count; i++) {
        const Scoreline *game = &games->items[i];
        if (game->result == RESULT_OPEN)
            continue;
        bool is_needed =
            is_imported ? !match_is_over(&played) : match_needs_game(&played, game->game);
        if (is_needed)
            score_add(&played.score, game->result, game->black_side);
        if (!set_needed(recount, game, is_needed, error))
            return false;
    }
    match->score = played.score;
    return true;
}

static bool recount_games(Editor *editor, Match *match, bool keeps_score, Error *error) {
    Scorelines games = {0};
    Recount recount = {.editor = editor};
    bool done = store_list_with_surplus(editor->store, editor->id, match->number, &games, error) &&
                (keeps_score || count_finished(&recount, match, &games, error));
    attendance_enforce(&editor->facts, match);
    for (int i = 0; done && i < games.count; i++) {
        const Scoreline *game = &games.items[i];
        if (game->result == RESULT_OPEN)
            done = set_needed(&recount, game, match_needs_game(match, game->game), error);
    }
    free(games.items);
    note_span(editor, match->number, recount.needed, true);
    note_span(editor, match->number, recount.surplus, false);
    return done && editor_save_match(editor, match, error);
}

/* The score of a closed match does not follow from its games, unless `finish` has closed it. */
bool recount_match(Editor *editor, Match *match, Error *error) {
    bool is_entered = false, is_closed = match->ending == ENDING_CLOSED && !editor->facts.is_ended;
    return store_has_entered_score(editor->store, editor->id, match->number, &is_entered, error) &&
           recount_games(editor, match, is_entered || is_closed, error);
}

bool recount_unfinished(Editor *editor, Match *match, Error *error) {
    return recount_games(editor, match, true, error);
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

static void say_tie(Editor *editor, const Match *tie) {
    const Entry *entries = editor->facts.entries;
    if (match_is_over(tie))
        editor_say(editor, "tie-is-over", ARG_TEXT("first", entries[tie->entries[0]].club),
                   ARG_TEXT("second", entries[tie->entries[1]].club),
                   ARG_NUMBER("first_score", tie->boards.points[0]),
                   ARG_NUMBER("second_score", tie->boards.points[1]));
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

/* A bracket cannot keep a round that has the wrong winner in it. */
static bool check_may_go(Editor *editor, const Edit *edit, Error *error) {
    int round = editor->last_round;
    if (!round_check_untouched(editor, round, error))
        return false;
    if (format_traits(editor->facts.rules.format)->has_bracket)
        return true;
    return round_check_unstarted(editor, round, error) &&
           (!edit->keep_pairings ||
            error_set(error, ERROR_REFUSED, "round-is-kept", ARG_NUMBER("round", round)));
}

static bool review_later_rounds(Editor *editor, const Edit *edit, const Match *match,
                                const Match *before, Error *error) {
    const FormatTraits *traits = format_traits(editor->facts.rules.format);
    const char *upset = upset_by(traits, match, before);
    if (!traits->depends_on_results ||
        (!upset && (traits->has_bracket || !changes_points(match, before))))
        return true;
    if (traits->has_bracket && match_is_over(match) && editor->last_round == match->round + 1)
        return round_follow_bracket(editor, edit, error) ||
               keep_last_round(editor, match, upset, error);
    while (editor->last_round > match->round) {
        if (!check_may_go(editor, edit, error))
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
    if (!editor->facts.rules.boards)
        return review_later_rounds(editor, edit, match, before, error);
    Match tie, tie_before;
    if (!ties_count_with(editor, match, &tie, error) ||
        !ties_count_with(editor, before, &tie_before, error))
        return false;
    say_tie(editor, &tie);
    return review_later_rounds(editor, edit, &tie, &tie_before, error);
}

/* Engines' games often end out of order, in matches too long to be recounted each time. But a game
 * changes what counts only if it ends its match, or leads on to extra games. */
static bool may_change_what_counts(Store *store, const GameRecord *record, bool *may,
                                   Error *error) {
    int last = 0;
    Match match;
    if (!store_find_last_game(store, record->tournament, record->match, &last, error))
        return false;
    if (last <= record->game)
        return true;
    if (!store_load_match(store, record->tournament, record->match, &match, error))
        return false;
    *may = match_is_over(&match) || match_is_extra_game(&match, last);
    return true;
}

static bool recount_played(Store *store, const GameRecord *record, EditOutcome *outcome,
                           Error *error) {
    Editor editor;
    Match match;
    const Edits none = {0};
    bool done = editor_open(&editor, store, record->tournament, &none, outcome, error) &&
                editor_find_match(&editor, record->match, &match, error) &&
                recount_match(&editor, &match, error) &&
                (!outcome->does_more || editor_report(&editor, error));
    editor_close(&editor);
    return done;
}

bool recount_after_game(Store *store, const GameRecord *record, bool has_people,
                        EditOutcome *outcome, Error *error) {
    bool recounts = has_people; /* their matches are short, and may have unfinished games too */
    return (recounts || may_change_what_counts(store, record, &recounts, error)) &&
           (!recounts || recount_played(store, record, outcome, error));
}
