/* Going on with a tournament that the database already holds. */
#include <inttypes.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/attendance.h"
#include "arbiter/tournament/format.h"
#include "play/dossier.h"
#include "play/lineup.h"
#include "play/sharding.h"
#include "play/testing.h"

/* One match's stored games, gone through again under the rules of the file. */
typedef struct {
    Agenda *agenda;
    Match match;
    int first_extra; /* the first game that those rules might never have come to, or 0 */
} Recount;

static void recount_game(void *context, int game, Result result, int black_side) {
    Recount *recount = context;
    Match *match = &recount->match;
    if (!recount->first_extra && !match_comes_to(match, game))
        recount->first_extra = game;
    score_add(&match->score, result, black_side);
    agenda_mark_played(recount->agenda, match->number, game);
}

static void object_to_length(Contest *contest, const Match *match, int game) {
    const MatchRules *rules = &match->rules;
    revision_add_obstacle(&contest->revision,
                          mem_format("match %d already has a game %d, which overshoots %s = %d",
                                     match->number, game, rules->games ? "games" : "best_of",
                                     rules->games ? rules->games : rules->best_of));
}

static bool same_length(const MatchRules *a, const MatchRules *b) {
    return a->best_of == b->best_of && a->games == b->games;
}

/* A match with a length of its own, such as a final, keeps it. Returns whether anything changed. */
static bool revise_match(MatchRules *match, const MatchRules *before, const MatchRules *now) {
    MatchRules was = *match;
    if (same_length(match, before)) {
        match->best_of = now->best_of;
        match->games = now->games;
    }
    if (match->draws == before->draws)
        match->draws = now->draws;
    return !same_length(match, &was) || match->draws != was.draws;
}

/* The games of a match that is over, and stays as it was, need not be read. */
static bool take_up_match(Contest *contest, Store *store, const Match *match, bool is_revised,
                          Error *error) {
    if (score_games(&match->score) == 0 || (match_is_over(match) && !is_revised))
        return true;
    Recount recount = {.agenda = &contest->agenda, .match = *match};
    recount.match.score = (Score){0};
    if (!store_each_result(store, contest->id, match->number, recount_game, &recount, error))
        return false;
    if (is_revised && recount.first_extra)
        object_to_length(contest, match, recount.first_extra);
    return true;
}

/* A file without a seed goes on with the stored one, however that was chosen. */
static void take_up_seed(Contest *contest) {
    uint64_t *seed = &contest->facts.rules.seed;
    if (!contest->config->has_seed || contest->config->rules.seed == *seed)
        return;
    char *before = mem_format("%" PRIu64, *seed);
    *seed = contest->config->rules.seed;
    char *after = mem_format("%" PRIu64, *seed);
    revision_add(&contest->revision, "", "seed", before, after, CHANGE_TO_ACCEPT);
    free(before);
    free(after);
}

static bool take_up_rules(Contest *contest, Store *store, Error *error) {
    TournamentRules *rules = &contest->facts.rules, stored = *rules;
    *rules = contest->config->rules;
    rules->format = stored.format;
    rules->seed = stored.seed;
    take_up_seed(contest);
    testing_reconsider(contest, &stored.sprt);
    /* A round from whose results the next was paired must stay as it was played. */
    int first_open =
        format_depends_on_results(rules->format) ? tournament_last_round(&contest->facts) : 1;
    for (int i = 0; i < contest->facts.match_count; i++) {
        Match *match = &contest->facts.matches[i];
        bool is_revised =
            match->round >= first_open && revise_match(&match->rules, &stored.match, &rules->match);
        attendance_enforce(&contest->facts, match);
        if (!take_up_match(contest, store, match, is_revised, error))
            return false;
    }
    return true;
}

/* Once a player's games are void, none is left for a change to that player to sit badly with. */
static void excuse_voided(Contest *contest) {
    for (int i = 0; contest->voided.count && i < contest->revision.count; i++) {
        Difference *change = &contest->revision.differences[i];
        if (numbers_contain(&contest->voided,
                            tournament_find_entry(&contest->facts, change->player)))
            change->consequence = CHANGE_HARMLESS;
    }
}

static bool take_up(Contest *contest, Store *store, StoredTournament *stored,
                    const char *const *replays, Error *error) {
    tournament_free(&contest->facts);
    contest->facts = stored->facts;
    stored->facts = (Tournament){0};
    lineup_match(contest, &stored->settings);
    for (; replays && *replays; replays++)
        if (!lineup_replay(contest, *replays, error))
            return false;
    dossier_recall(contest, &stored->settings);
    if (!take_up_rules(contest, store, error) || !testing_take_up(contest, store, error) ||
        !sharding_take_share(contest, error))
        return false;
    /* With no game left to play, it does not matter what has become of the engines. */
    if (!format_is_finished(&contest->facts) && !dossier_identify_engines(contest, error))
        return false;
    Settings now = dossier_settings(contest);
    revision_compare(&contest->revision, &stored->settings, &now);
    settings_free(&now);
    excuse_voided(contest);
    sharding_guard_schedule(contest);
    return true;
}

bool contest_resume(Contest *contest, Store *store, ResumeOrders orders, Error *error) {
    StoredTournament stored;
    if (!store_find_tournament(store, contest->config->name, &contest->id, error))
        return false;
    if (!contest->id)
        return sharding_take_share(contest, error) && dossier_identify_engines(contest, error);
    if (!sharding_check_stored(contest, store, error) ||
        !store_load_tournament(store, contest->id, &stored, error))
        return false;
    bool taken_up = take_up(contest, store, &stored, orders.replays, error);
    stored_tournament_free(&stored);
    return taken_up &&
           revision_judge(&contest->revision, contest->config, orders.accepts_changes, error);
}
