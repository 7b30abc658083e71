#include "play/testing.h"

#include "store/duel.h"

bool testing_applies(const Tournament *facts) {
    return facts->rules.format == FORMAT_MATCH && facts->rules.match.games > 0 &&
           facts->match_count == 1;
}

static bool close_if_decided(Event *event) {
    if (!event->series.verdict)
        return false;
    event->facts.matches[0].ending = ENDING_CLOSED;
    event->facts.matches[0].score = event->series.run_score;
    return true;
}

bool testing_count_game(Event *event, const GameRecord *record) {
    if (!testing_applies(&event->facts))
        return false;
    series_add(&event->series, record->game, record->result,
               match_side_at(record->game, record->black));
    return close_if_decided(event);
}

static bool same_test(const SprtRules *a, const SprtRules *b) {
    return a->bounds.elo0 == b->bounds.elo0 && a->bounds.elo1 == b->bounds.elo1 &&
           a->model == b->model && a->alpha == b->alpha && a->beta == b->beta;
}

void testing_reconsider(Event *event, const SprtRules *stored) {
    Tournament *facts = &event->facts;
    if (sprt_is_set(stored) && !same_test(stored, &facts->rules.sprt) && facts->match_count &&
        facts->matches[0].ending == ENDING_CLOSED)
        facts->matches[0].ending = ENDING_NONE;
}

bool testing_take_up(Event *event, Store *store, Error *error) {
    if (!testing_applies(&event->facts) || event->facts.matches[0].ending != ENDING_NONE)
        return true;
    if (!store_load_series(store, event->id, 1, &event->series, error))
        return false;
    close_if_decided(event);
    return true;
}

bool testing_store_verdict(const Event *event, Store *store, Error *error) {
    return !event->series.verdict || store_close_match(store, event->id, &event->facts.matches[0],
                                                       2 * event->series.run, error);
}
