#include "command/amend/aftermath.h"

#include <stdlib.h>

#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "arbiter/tournament/round.h"
#include "words/words.h"

void aftermath_add_pairing(const Edit *edit, const Match *match, Buffer *out) {
    if (match_is_bye(match))
        buffer_format(out, "%s (bye)", edit_name_at(edit, match, 0));
    else
        buffer_format(out, "%s - %s", edit_name_at(edit, match, 0), edit_name_at(edit, match, 1));
}

bool aftermath_check_untouched(const Edit *edit, int round, Error *error) {
    for (int i = 0; i < edit->facts->match_count; i++) {
        const Match *match = &edit->facts->matches[i];
        if (match->round != round || match_is_bye(match))
            continue;
        bool has_result = round_match_has_result(edit->facts, match);
        if (has_result || numbers_contain(&edit->begun, match->number))
            return error_input(error, "round %d has begun: match %d (%s - %s) has %s", round,
                               match->number, edit_name_at(edit, match, 0),
                               edit_name_at(edit, match, 1),
                               has_result ? "a result" : "a game in progress");
    }
    return true;
}

bool aftermath_pair_again(Edit *edit, Error *error) {
    int round = tournament_last_round(edit->facts);
    Buffer pairings = {0};
    buffer_format(&pairings, "round %d", round);
    for (int i = 0; i < edit->facts->match_count; i++) {
        if (edit->facts->matches[i].round == round) {
            buffer_add(&pairings, "; ");
            aftermath_add_pairing(edit, &edit->facts->matches[i], &pairings);
        }
    }
    round_take_last_away(edit->facts);
    buffer_format(&edit->message, "%sRound %d will be paired again.",
                  edit->message.length ? " " : "", round);
    bool noted =
        edit_note(edit, (Correction){.field = "pairings", .old_value = pairings.data}, error);
    buffer_free(&pairings);
    return noted;
}

/* A match that was closed, as by a test, has no last game of its own. */
static bool count_games(Edit *edit, Match *match, Error *error) {
    Scorelines games = {0};
    Match played = {.entries = {0, 1}, .rules = match->rules};
    bool done = store_list_match(edit->store, edit->id, match->number, &games, error);
    for (int i = 0; done && i < games.count; i++) {
        const Scoreline *game = &games.items[i];
        if (!match_is_over(&played) || match->ending == ENDING_CLOSED)
            score_add(&played.score, game->result, game->black_side);
        else
            done = edit_void_game(edit, game, "the match was decided before it", error);
    }
    match->score = played.score;
    free(games.items);
    return done;
}

static bool recount(Edit *edit, Match *match, Error *error) {
    bool is_entered = false;
    return store_has_entered_score(edit->store, edit->id, match->number, &is_entered, error) &&
           (is_entered || count_games(edit, match, error));
}

static void say_standing(Edit *edit, const Match *match) {
    Buffer *out = &edit->message;
    buffer_format(out, "Match %d: %s %g - %g %s", match->number, edit_name_at(edit, match, 0),
                  match_points(match, 0), match_points(match, 1), edit_name_at(edit, match, 1));
    int winner = match_winner(match);
    if (!match_is_over(match))
        buffer_add(out, "; it goes on.");
    else if (match->ending == ENDING_BOTH_DEFAULTED)
        buffer_add(out, "; both have forfeited it.");
    else if (winner == NO_SIDE)
        buffer_add(out, "; it is over, without a winner.");
    else
        buffer_format(out, "; %s has won%s.", edit_name_at(edit, match, winner),
                      match_has_defaulted(match, 1 - winner) ? " by forfeit" : "");
}

/* Why no later round could stand, or null. Without a winner, a knockout's side 0 advances. */
static const char *upset_by(const Edit *edit, const Match *match, const Match *before) {
    if (!match_is_over(match))
        return "reopen";
    bool other_advances = (match_winner(match) == 1) != (match_winner(before) == 1);
    return edit->facts->rules.format == FORMAT_KNOCKOUT && other_advances ? "change the winner of"
                                                                          : NULL;
}

static bool changes_swiss_scores(const Edit *edit, const Match *match, const Match *before) {
    return edit->facts->rules.format == FORMAT_SWISS &&
           (match_outcome(match, 0) != match_outcome(before, 0) ||
            match_outcome(match, 1) != match_outcome(before, 1));
}

static bool review_later_rounds(Edit *edit, const Match *match, const Match *before, Error *error) {
    const char *upset = upset_by(edit, match, before);
    if (!format_traits(edit->facts->rules.format)->depends_on_results ||
        (!upset && !changes_swiss_scores(edit, match, before)))
        return true;
    for (int last; (last = tournament_last_round(edit->facts)) > match->round;) {
        Error begun = {0};
        if (!aftermath_check_untouched(edit, last, &begun))
            return !upset ||
                   error_input(error, "that would %s match %d of round %d, but %s", upset,
                               match->number, match->round, words_english(&begun.sentence).text);
        if (!aftermath_pair_again(edit, error))
            return false;
    }
    return true;
}

bool aftermath_settle(Edit *edit, Match *match, const Match *before, Error *error) {
    if (!recount(edit, match, error))
        return false;
    attendance_enforce(edit->facts, match);
    say_standing(edit, match);
    return review_later_rounds(edit, match, before, error);
}
