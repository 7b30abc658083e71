#include "model.h"

#include <string.h>

#include "counts.h"
#include "unit.h"

bool model_pairs_by_round(const Model *model) {
    return model->file.format == FORMAT_SWISS || model->file.format == FORMAT_KNOCKOUT;
}

int model_last_round(const Model *model) {
    return model->rows.matches[model->rows.totals.match_count].round;
}

int model_find_entry(const Model *model, const char *name) {
    for (int i = 0; i < model->rows.totals.entry_count; i++)
        if (strcmp(player_names[model->rows.entries[i].player], name) == 0)
            return i;
    return NO_ENTRY;
}

int model_find_game(const Model *model, int match, int number) {
    for (int id = model->rows.totals.game_count; id > 0; id--) {
        const GameRow *game = &model->rows.games[id];
        if (game->match == match && game->number == number && !game->is_void)
            return id;
    }
    return 0;
}

static int games_in(Score score) {
    return score.wins[0] + score.wins[1] + score.draws + score.double_forfeits;
}

static int regular_games(const MatchRow *match) {
    return match->games ? match->games : match->best_of * (1 + match->replays_draws);
}

/* It is an extra game, and one of those before its pair is missing. */
static bool is_premature(const MatchRow *match, int number) {
    int extra = number - regular_games(match);
    return extra > 0 &&
           (extra > match->extra_games || games_in(match->score) < number - 2 + extra % 2);
}

bool model_is_decided(const MatchRow *match, Score score) {
    const int *wins = score.wins;
    int extra = games_in(score) - regular_games(match);
    if (extra >= 0)
        return extra >= match->extra_games || (extra % 2 == 0 && wins[0] != wins[1]);
    if (match->games)
        return false;
    int most_wins = wins[0] > wins[1] ? wins[0] : wins[1];
    return 2 * most_wins + (match->replays_draws ? 0 : score.draws) > match->best_of ||
           (match->extra_games < 0 && wins[0] + wins[1] >= match->best_of);
}

bool model_is_over(const MatchRow *match) {
    return match->entries[1] == NO_ENTRY || match->ending != ENDING_NONE ||
           model_is_decided(match, match->score);
}

bool model_match_is_touched(const Model *model, int number, const Numbers *begun) {
    const bool *has_forfeited = model->rulings[number].has_forfeited;
    for (int id = 1; id <= model->rows.totals.game_count; id++) {
        const GameRow *game = &model->rows.games[id];
        if (game->match == number && !game->is_void &&
            (game->result != RESULT_OPEN || game->actions_length))
            return true;
    }
    return has_forfeited[0] || has_forfeited[1] || model->rows.matches[number].has_entered_score ||
           numbers_contain(begun, number);
}

bool model_round_waits(const Model *model, int round) {
    return model->file.rounds_by_hand && round > model->rows.totals.started_round;
}

bool model_round_was_started(const Model *model, int round) {
    return model->file.rounds_by_hand && !model_round_waits(model, round);
}

bool model_round_is_touched(const Model *model, int round, const Numbers *begun) {
    for (int number = 1; number <= model->rows.totals.match_count; number++)
        if (model->rows.matches[number].round == round &&
            model_match_is_touched(model, number, begun))
            return true;
    return false;
}

int model_add_game(Model *model, int match, int number) {
    const int *entries = model->rows.matches[match].entries;
    int id = ++model->rows.totals.game_count;
    assert_true(id <= MOST_GAMES);
    model->rows.games[id] = (GameRow){
        match, number, {entries[0], entries[1]}, .result = RESULT_OPEN, .reason = REASON_OPEN};
    return id;
}

void model_annul(Model *model, int id) {
    model->rows.games[id].is_void = model->is_annulled[id] = true;
}

void model_annul_match(Model *model, int match) {
    model->rows.totals.void_scores += model->rows.matches[match].has_entered_score;
    model->rows.matches[match].has_entered_score = false;
    for (int id = 1; id <= model->rows.totals.game_count; id++)
        if (model->rows.games[id].match == match)
            model_annul(model, id);
}

void model_retire_match(Model *model, int match) {
    model_annul_match(model, match);
    for (int id = 1; id <= model->rows.totals.game_count; id++)
        if (model->rows.games[id].match == match)
            model->rows.games[id].match = RETIRED;
}

void model_retire_last_round(Model *model) {
    Totals *totals = &model->rows.totals;
    int round = model_last_round(model);
    while (model_last_round(model) == round)
        model_retire_match(model, totals->match_count--);
    if (totals->started_round >= round)
        totals->started_round = round - 1;
}

static void set_ending(Model *model, int number) {
    static const int defaults[2][2] = {{ENDING_NONE, ENDING_SECOND_DEFAULTED},
                                       {ENDING_FIRST_DEFAULTED, ENDING_BOTH_DEFAULTED}};
    const Rulings *rulings = &model->rulings[number];
    MatchRow *match = &model->rows.matches[number];
    match->ending = defaults[rulings->has_forfeited[0] || rulings->has_left[0]]
                            [rulings->has_forfeited[1] || rulings->has_left[1]];
    if (rulings->is_cancelled)
        match->ending = ENDING_CANCELLED;
    else if (match->ending == ENDING_NONE && match->has_entered_score)
        match->ending = ENDING_CLOSED;
}

static void follow_status(Model *model, int number, int side) {
    const MatchRow *match = &model->rows.matches[number];
    Rulings *rulings = &model->rulings[number];
    int status = model->rows.entries[match->entries[side]].status;
    bool can_cancel = !model_pairs_by_round(model);
    if (can_cancel &&
        (status == ENTRY_DISQUALIFIED || (status == ENTRY_EXCLUDED && !model_is_over(match)))) {
        rulings->is_cancelled = true;
        rulings->has_left[0] = rulings->has_left[1] = false;
    } else if (status != ENTRY_ACTIVE && !model_is_over(match)) {
        rulings->has_left[side] = true;
    }
    set_ending(model, number);
}

static void follow_statuses(Model *model, int number) {
    set_ending(model, number);
    for (int side = 0; side < SIDES; side++)
        follow_status(model, number, side);
}

static void add_result(Score *score, const GameRow *game) {
    score->wins[game->black_side] += game->result == RESULT_BLACK_WINS;
    score->wins[1 - game->black_side] += game->result == RESULT_WHITE_WINS;
    score->draws += game->result == RESULT_DRAW;
    score->double_forfeits += game->result == RESULT_BOTH_LOSE;
}

enum { MOST_NUMBERS = 32 };

/* For each number, the game that has it, or else the last one that might have it again. */
static void list_games(const Model *model, int match, int ids[MOST_NUMBERS]) {
    for (int id = 1; id <= model->rows.totals.game_count; id++) {
        const GameRow *game = &model->rows.games[id];
        if (game->match != match || model->is_annulled[id])
            continue;
        assert_true(game->number < MOST_NUMBERS);
        if (!ids[game->number] || model->rows.games[ids[game->number]].is_void)
            ids[game->number] = id;
    }
}

static void count_finished(Model *model, MatchRow *match, const int ids[MOST_NUMBERS]) {
    match->score = (Score){0};
    for (int number = 1; number < MOST_NUMBERS; number++) {
        GameRow *game = &model->rows.games[ids[number]];
        if (!ids[number] || game->result == RESULT_OPEN)
            continue;
        bool is_surplus = model_is_decided(match, match->score) || is_premature(match, number);
        counts[SEEN_SURPLUS_GAME] += is_surplus && !game->is_void;
        counts[SEEN_REVIVED_GAME] += !is_surplus && game->is_void;
        game->is_void = is_surplus;
        if (!is_surplus)
            add_result(&match->score, game);
    }
}

void model_recount(Model *model, int match) {
    MatchRow *row = &model->rows.matches[match];
    int ids[MOST_NUMBERS] = {0};
    list_games(model, match, ids);
    if (!row->has_entered_score)
        count_finished(model, row, ids);
    follow_statuses(model, match);
    for (int number = 1; number < MOST_NUMBERS; number++) {
        GameRow *game = &model->rows.games[ids[number]];
        if (!ids[number] || game->result != RESULT_OPEN)
            continue;
        game->is_void = model_is_over(row) || is_premature(row, number);
        model->is_annulled[ids[number]] = game->is_void && !game->actions_length;
    }
}

static void follow_entry(Model *model, int number, int side, EntryStatus status) {
    Rulings *rulings = &model->rulings[number];
    int before = model->rows.matches[number].ending;
    bool is_prearranged = !model_pairs_by_round(model);
    if (status == ENTRY_DISQUALIFIED && is_prearranged) {
        model_annul_match(model, number);
        model->rows.matches[number].score = (Score){0};
    }
    if (status == ENTRY_ACTIVE && is_prearranged) {
        counts[SEEN_KEPT_FORFEIT] += rulings->has_forfeited[side];
        rulings->is_cancelled = rulings->has_left[side] = false;
        follow_statuses(model, number);
    } else {
        follow_status(model, number, side);
    }
    if (model->rows.matches[number].ending != before)
        model_recount(model, number);
}

void model_set_status(Model *model, int entry, EntryStatus status) {
    model->rows.entries[entry].status = (int)status;
    for (int number = 1; number <= model->rows.totals.match_count; number++) {
        const int *entries = model->rows.matches[number].entries;
        if (entries[1] != NO_ENTRY && (entries[0] == entry || entries[1] == entry))
            follow_entry(model, number, entries[1] == entry, status);
    }
}

enum { FIRST_WINS, SECOND_WINS, DRAWN, NOBODY_SCORES, FIRST_WALKS_OVER, SECOND_WALKS_OVER };

static int outcome_of(const MatchRow *match) {
    const int *wins = match->score.wins;
    if (match->ending == ENDING_FIRST_DEFAULTED || match->ending == ENDING_SECOND_DEFAULTED)
        return match->ending == ENDING_FIRST_DEFAULTED ? SECOND_WALKS_OVER : FIRST_WALKS_OVER;
    if (match->ending == ENDING_BOTH_DEFAULTED || !model_is_over(match))
        return NOBODY_SCORES;
    if (wins[0] != wins[1])
        return wins[0] > wins[1] ? FIRST_WINS : SECOND_WINS;
    return wins[0] || match->score.draws ? DRAWN : NOBODY_SCORES;
}

int model_who_advances(const MatchRow *match) {
    if (match->ending == ENDING_BOTH_DEFAULTED)
        return NO_SIDE;
    return outcome_of(match) == SECOND_WINS || outcome_of(match) == SECOND_WALKS_OVER;
}

bool model_review_rounds(Model *model, const MatchRow *now, MatchRow before, const Numbers *begun,
                         bool keeps_pairings) {
    bool is_knockout = model->file.format == FORMAT_KNOCKOUT;
    bool upsets = !model_is_over(now) ||
                  (is_knockout && model_who_advances(now) != model_who_advances(&before));
    if (!model_pairs_by_round(model) ||
        (!upsets && (is_knockout || outcome_of(now) == outcome_of(&before))))
        return true;
    while (model_last_round(model) > now->round) {
        int round = model_last_round(model);
        if (model_round_is_touched(model, round, begun) ||
            (!is_knockout && (keeps_pairings || model_round_was_started(model, round))))
            return !upsets;
        counts[SEEN_ROUND_UNDONE]++;
        model_retire_last_round(model);
    }
    return true;
}

/* Only somebody who has left may have lost it already. */
void model_take_pairing(Model *model, int number, const MatchRow *found) {
    MatchRow *match = &model->rows.matches[number];
    *match = *found;
    match->score = (Score){0};
    match->has_entered_score = false;
    model->rulings[number] = (Rulings){0};
    if (match->entries[1] == NO_ENTRY)
        return;
    for (int side = 0; side < SIDES; side++) {
        const EntryRow *entry = &model->rows.entries[match->entries[side]];
        assert_false(entry->byes >> match->round & 1);
        assert_false(entry->is_engine && match->is_on_paper);
        model->rulings[number].has_left[side] =
            model->file.format == FORMAT_KNOCKOUT && entry->status != ENTRY_ACTIVE;
    }
    follow_statuses(model, number);
}

void model_take_pairings(Model *model, const Rows *found) {
    Totals *totals = &model->rows.totals;
    bool needs_results =
        found->totals.match_count > totals->match_count && model_pairs_by_round(model);
    for (int number = 1; needs_results && number <= totals->match_count; number++)
        assert_true(model_is_over(&model->rows.matches[number]));
    while (totals->match_count < found->totals.match_count) {
        totals->match_count++;
        model_take_pairing(model, totals->match_count, &found->matches[totals->match_count]);
    }
}

/* Each game that begins or ceases to count has a correction, unless it is blank. */
static void recount_after_play(Model *model, int match) {
    Rows *rows = &model->rows;
    bool was_void[MOST_GAMES + 1];
    int count = rows->totals.game_count;
    for (int id = 1; id <= count; id++)
        was_void[id] = rows->games[id].is_void;
    model_recount(model, match);
    for (int id = 1; id <= count; id++) {
        const GameRow *game = &rows->games[id];
        bool has_changed =
            game->is_void != was_void[id] && (game->result != RESULT_OPEN || game->actions_length);
        rows->totals.corrections += has_changed;
        counts[SEEN_RECOUNT_IN_PLAY] += has_changed;
    }
}

static void count_played_game(Model *model, const GameRow *game) {
    MatchRow *match = &model->rows.matches[game->match];
    add_result(&match->score, game);
    counts[SEEN_PLAYED_GAME]++;
    if (game->reason != REASON_ABSENT || model_is_over(match))
        return;
    bool *has_forfeited = model->rulings[game->match].has_forfeited;
    has_forfeited[game->black_side] = game->result != RESULT_BLACK_WINS;
    has_forfeited[1 - game->black_side] = game->result != RESULT_WHITE_WINS;
    set_ending(model, game->match);
    counts[SEEN_NO_SHOW]++;
}

/* A game that a table has at hand goes on to its end, and no other changes. */
static void follow_game(Model *model, int id, const GameRow *found) {
    GameRow *game = &model->rows.games[id];
    if (game->is_void || game->result != RESULT_OPEN)
        return;
    assert_true(found->actions_length >= game->actions_length);
    game->actions_length = found->actions_length;
    game->has_started = found->has_started;
    game->black_side = found->black_side;
    game->result = found->result;
    game->reason = found->reason;
    if (game->result == RESULT_OPEN)
        return;
    const MatchRow *match = &model->rows.matches[game->match];
    assert_false(model_is_over(match) || match->is_on_paper);
    count_played_game(model, game);
    recount_after_play(model, game->match);
}

static void check_finished(Model *model, const Rows *found) {
    model->rows.totals.is_finished = found->totals.is_finished;
    for (int number = 1; found->totals.is_finished && number <= found->totals.match_count; number++)
        assert_true(model_is_over(&found->matches[number]));
}

void model_follow_play(Model *model, const Rows *found) {
    model_take_pairings(model, found);
    for (int id = 1; id <= found->totals.game_count; id++) {
        const GameRow *game = &found->games[id];
        if (id > model->rows.totals.game_count) {
            assert_in_range(game->match, 1, model->rows.totals.match_count);
            assert_false(model_is_over(&model->rows.matches[game->match]));
            assert_false(model_find_game(model, game->match, game->number));
            model_add_game(model, game->match, game->number);
        }
        follow_game(model, id, game);
    }
    check_finished(model, found);
    rows_check_equal(&model->rows, found);
}

void model_check_edit(Model *model, const Rows *found) {
    assert_true(found->totals.corrections >= model->rows.totals.corrections);
    model->rows.totals.corrections = found->totals.corrections;
    check_finished(model, found);
    rows_check_equal(&model->rows, found);
}
