#include "command/amend/edit.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/names.h"

static const char *const side_words[] = {"first", "second", NULL};

static bool add_begun_matches(Edit *edit, Error *error) {
    Scorelines games = {0};
    bool listed = store_list_unfinished(edit->store, edit->id, &games, error);
    for (int i = 0; i < games.count; i++)
        if (games.items[i].has_actions)
            numbers_add(&edit->begun, games.items[i].match);
    free(games.items);
    return listed;
}

static bool void_games_left_over(Edit *edit, Error *error) {
    Scorelines games = {0};
    bool done = store_list_unfinished(edit->store, edit->id, &games, error);
    for (int i = 0; done && i < games.count; i++) {
        int match = games.items[i].match;
        if (match <= edit->facts->match_count && match_is_over(&edit->facts->matches[match - 1]))
            done = edit_void_game(edit, &games.items[i], "the match is over", error);
    }
    free(games.items);
    return done;
}

bool edit_apply(Store *store, StoredTournament *tournament, void *content, Error *error) {
    Edit *edit = content;
    edit->store = store;
    edit->id = tournament->id;
    edit->facts = &tournament->facts;
    edit->game_rules = &tournament->game;
    return add_begun_matches(edit, error) && edit->amend(edit, error) &&
           void_games_left_over(edit, error);
}

void edit_free(Edit *edit) {
    numbers_free(&edit->begun);
    buffer_free(&edit->message);
}

bool edit_refuse(Edit *edit, ErrorKind status, bool refused) {
    edit->refusal = status;
    return refused;
}

bool edit_note(Edit *edit, Correction correction, Error *error) {
    if (!correction.reason)
        correction.reason = edit->order->reason ? edit->order->reason : "by the organiser";
    return store_add_correction(edit->store, edit->id, &correction, error);
}

bool edit_find_entry(Edit *edit, const char *name, int *entry, Error *error) {
    *entry = tournament_find_entry(edit->facts, name);
    return *entry != NO_ENTRY || edit_refuse(edit, ERROR_NOT_FOUND,
                                             error_input(error, "there is no player \"%s\"", name));
}

Match *edit_find_match(Edit *edit, Error *error) {
    int number = edit->order->match, count = edit->facts->match_count;
    Match *match = number <= count ? &edit->facts->matches[number - 1] : NULL;
    if (!match)
        edit_refuse(edit, ERROR_NOT_FOUND,
                    error_input(error, "there is no match %d; %d are paired", number, count));
    else if (match_is_bye(match))
        error_input(error, "match %d is the bye of %s", number, edit_name_at(edit, match, 0));
    else if (match->ending == ENDING_CANCELLED)
        error_input(error, "match %d is cancelled, since one of its players is out", number);
    else
        return match;
    return NULL;
}

const char *edit_name_at(const Edit *edit, const Match *match, int side) {
    return edit->facts->entries[match->entries[side]].name;
}

/* In another letter case, the word may be a player's name. */
static bool is_keyword(const Edit *edit, const char *word, const char *keyword) {
    return strcmp(word, keyword) == 0 ||
           (strcasecmp(word, keyword) == 0 && tournament_find_entry(edit->facts, word) == NO_ENTRY);
}

bool edit_find_side(Edit *edit, const Match *match, const char *word, int *side, Error *error) {
    *side = names_find(side_words, word);
    if (*side != NO_SIDE && strcmp(word, side_words[*side]) == 0)
        return true;
    for (int named = 0; named < SIDES; named++)
        if (strcmp(word, edit_name_at(edit, match, named)) == 0)
            *side = named;
    return *side != NO_SIDE ||
           edit_refuse(edit, ERROR_NOT_FOUND,
                       error_input(error, "match %d is between %s and %s, and has no player \"%s\"",
                                   match->number, edit_name_at(edit, match, 0),
                                   edit_name_at(edit, match, 1), word));
}

bool edit_read_result(Edit *edit, const Match *match, int black_side, Result *result,
                      Error *error) {
    const char *winner = edit->order->winner;
    int side = NO_SIDE;
    if (is_keyword(edit, winner, "draw"))
        *result = RESULT_DRAW;
    else if (is_keyword(edit, winner, "none"))
        *result = RESULT_BOTH_LOSE;
    else if (edit_find_side(edit, match, winner, &side, error))
        *result = side == black_side ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    else
        return error_prefix(error, "the winner is a name, draw or none: ");
    return true;
}

bool edit_void_game(Edit *edit, const Scoreline *game, const char *reason, Error *error) {
    Correction correction = {.match = game->match,
                             .game = game->game,
                             .field = "result",
                             .old_value = result_names[game->result],
                             .new_value = "void",
                             .reason = reason};
    bool is_blank = game->result == RESULT_OPEN && !game->has_actions;
    return store_void_game(edit->store, game->id, error) &&
           (is_blank || edit_note(edit, correction, error));
}
