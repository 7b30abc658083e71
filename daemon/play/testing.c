#include "play/testing.h"

#include "store/duel.h"

bool testing_applies(const Tournament *facts) {
    return facts->rules.format == FORMAT_MATCH && facts->rules.match.games > 0 &&
           facts->match_count == 1;
}

static bool close_if_decided(Contest *contest) {
    if (!contest->series.verdict)
        return false;
    contest->facts.matches[0].ending = ENDING_CLOSED;
    contest->facts.matches[0].score = contest->series.run_score;
    return true;
}

bool testing_count_game(Contest *contest, const GameRecord *record) {
    if (!testing_applies(&contest->facts))
        return false;
    series_add(&contest->series, record->game, record->result,
               match_side_at(record->game, record->black));
    return close_if_decided(contest);
}

static bool same_test(const SprtRules *a, const SprtRules *b) {
    return a->bounds.elo0 == b->bounds.elo0 && a->bounds.elo1 == b->bounds.elo1 &&
           a->model == b->model && a->alpha == b->alpha && a->beta == b->beta;
}

void testing_reconsider(Contest *contest, const SprtRules *stored) {
    Tournament *facts = &contest->facts;
    if (sprt_is_set(stored) && !same_test(stored, &facts->rules.sprt) && facts->match_count &&
        facts->matches[0].ending == ENDING_CLOSED)
        facts->matches[0].ending = ENDING_NONE;
}

bool testing_take_up(Contest *contest, Store *store, Error *error) {
    if (!testing_applies(&contest->facts) || contest->facts.matches[0].ending != ENDING_NONE)
        return true;
    if (!store_load_series(store, contest->id, 1, &contest->series, error))
        return false;
    close_if_decided(contest);
    return true;
}

bool testing_store_verdict(const Contest *contest, Store *store, Error *error) {
    return !contest->series.verdict ||
           store_close_match(store, contest->id, &contest->facts.matches[0],
                             2 * contest->series.run, error);
}
