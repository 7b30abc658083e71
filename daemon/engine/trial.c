#include "engine/trial.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/now.h"
#include "engine/probe.h"
#include "engine/protocol/request.h"

enum { QUICK_MS = 200, ABOUT_PATIENCE_MS = 500, NEGLIGIBLE_SET_UP_MS = 20 };

static Game *new_game(const GameRules *rules, TimeControl time) {
    Game *game = mem_new(1, sizeof *game);
    game_init(game, &(GameRules){rules->rule, rules->size, OPENING_STANDARD, .time = {time, time}});
    return game;
}

static bool begin(Probe *probe, Loop *loop, Engine *engine, const GameRules *rules, Error *error) {
    TimeControl quick = engine->time;
    if (!quick.move_time || quick.move_time > QUICK_MS)
        quick.move_time = QUICK_MS;
    Game *told = new_game(rules, quick);
    bool began = probe_begin(probe, loop, engine, told, error);
    free(told);
    return began;
}

static Ruling place(Game *game, Point point, Millis elapsed) {
    return game_act(game, &(Action){.kind = ACTION_PLACE,
                                    .seat = game_turn(game).seat,
                                    .elapsed = elapsed,
                                    .count = 1,
                                    .points = {point}});
}

static void explain_ending(const KeeperReport *ending, Error *error) {
    Sentence how;
    process_describe_ending(ending, &how);
    char *tail = process_last_errors(ending);
    if (ending->cause == EXIT_CAUSE_UNKNOWN || ending->cause == EXIT_CAUSE_STARVED)
        *error = (Error){ERROR_SYSTEM, how};
    else
        error_set(error, ERROR_INPUT, tail ? "move-ended-with-errors" : "move-ended",
                  ARG_SENTENCE("ending", &how), ARG_TEXT("text", tail));
    free(tail);
}

/* Asks for a move, and plays it. */
static bool take_move(Probe *probe, Game *game, int known, Millis patience, Error *error) {
    if (probe_ask_move(probe, game, known, patience)) {
        Point point = probe->answer.points[0];
        Ruling ruling = place(game, point, probe->taken);
        return ruling == ACCEPTED ||
               error_set(error, ERROR_INPUT, "move-illegal", ARG_NUMBER("x", point.x),
                         ARG_NUMBER("y", point.y), ARG_CODE("why", ruling_code(ruling)));
    }
    if (probe->session)
        return error_set(error, ERROR_INPUT, "move-unanswered", ARG_NUMBER("ms", patience));
    explain_ending(&probe->ending, error);
    return false;
}

/* One move */

/* To free(); null if none comes. */
static char *ask_about(Probe *probe) {
    if (!probe->session || probe->session->awaited)
        return NULL;
    request_time_left(&probe->session->request, UNLIMITED_TIME);
    buffer_add(&probe->session->request, "ABOUT\n");
    bool answered = probe_ask(probe, AWAIT_TEXT, ABOUT_PATIENCE_MS) && probe->session;
    return answered && probe->session->message.length ? buffer_take(&probe->session->message)
                                                      : NULL;
}

/* What it printed after its move may have passed for the answer. */
static bool repeats_about(Probe *probe, const char *about) {
    char *again = about ? ask_about(probe) : NULL;
    bool is_same = again && strcmp(again, about) == 0;
    free(again);
    return is_same;
}

/* The set-up was a part of the time `taken`. An engine that polls its input is never idle, so that
 * is not awaited for much longer. */
static void find_set_up_sign(Probe *probe, Engine *engine, Millis taken, bool asks_name) {
    const EngineConfig *settings = engine->settings;
    bool is_negligible = taken < NEGLIGIBLE_SET_UP_MS && taken < settings->warmup / 10;
    if (asks_name || !is_negligible)
        engine->about = ask_about(probe);
    engine->set_up_sign = is_negligible                         ? SET_UP_AT_ONCE
                          : repeats_about(probe, engine->about) ? SET_UP_BY_ABOUT
                                                                : SET_UP_WHEN_IDLE;
    Millis ample = 5 * taken + 500;
    bool is_cut = engine->set_up_sign == SET_UP_WHEN_IDLE && ample < settings->start_time;
    engine->set_up_patience = is_cut ? ample : settings->start_time;
}

/* The move is White's first, since many engines open without a search. */
bool trial_move(Loop *loop, Engine *engine, const GameRules *rules, bool asks_name,
                TrialMove *trial, Error *error) {
    Probe probe;
    if (!begin(&probe, loop, engine, rules, error))
        return false;
    trial->start_time = probe.taken;
    Game *game = new_game(rules, engine->time);
    place(game, board_centre(&game->board), 0);
    Millis patience = engine->settings->start_time + engine->settings->warmup + QUICK_MS;
    Error failure = {0};
    if (!take_move(&probe, game, 0, patience, &failure))
        trial->failure = mem_copy(&failure.sentence, sizeof failure.sentence);
    free(game);
    trial->taken = probe.taken;
    trial->complaint = mem_text(probe.complaint);
    bool refused = !probe.was_answered && probe.has_complained;
    find_set_up_sign(&probe, engine, trial->taken, asks_name);
    probe_end(&probe);
    if (failure.kind == ERROR_SYSTEM) {
        *error = failure;
        return false;
    }
    return !refused ||
           error_set(error, ERROR_INPUT, "trial-move-refused",
                     ARG_TEXT("rule", rule_names[rules->rule]), ARG_NUMBER("size", rules->size),
                     ARG_TEXT("text", trial->complaint));
}

void trial_move_free(TrialMove *trial) {
    free(trial->failure);
    free(trial->complaint);
}

/* A whole game */

/* White stops a five, and otherwise keeps close to Black's last stone: that is where an engine
 * which loses track of the board will play. */
static Point choose_reply(const Game *game) {
    Point last = game->moves[game->move_count - 1], best = last;
    int size = game->rules.size, nearest = INT32_MAX;
    for (int i = 0; i < size * size; i++) {
        Point point = point_at(i % size, i / size);
        if (!board_is_free(&game->board, point))
            continue;
        if (rule_judge(RULE_FREESTYLE, &game->board, point, BLACK) == REASON_FIVE)
            return point;
        int distance = abs(point.x - last.x) + abs(point.y - last.y);
        if (distance < nearest) {
            nearest = distance;
            best = point;
        }
    }
    return best;
}

static bool is_at_end(const Game *game, const GameRules *rules) {
    return game_is_over(game) || (rules->move_limit && game->move_count >= rules->move_limit);
}

static bool check_may_go_on(const Engine *engine, Micros start, Error *error) {
    if (engine->is_trial_cancelled && atomic_load(engine->is_trial_cancelled))
        return error_set(error, ERROR_SYSTEM, "sandbox-command-cancelled");
    int64_t minutes = (now_monotonic() - start) / MICROS_PER_MILLI / 60000;
    return !engine->trial_minutes || minutes < engine->trial_minutes ||
           error_set(error, ERROR_INPUT, "trial-too-long",
                     ARG_NUMBER("limit", engine->trial_minutes));
}

/* After any opening but the standard one, a game starts with BOARD. */
static bool play_out(Probe *probe, const Engine *engine, const GameRules *rules, Game *game,
                     Error *error) {
    if (rules->opening != OPENING_STANDARD) {
        place(game, board_centre(&game->board), 0);
        place(game, choose_reply(game), 0);
    }
    int known = -1;
    Micros start = now_monotonic();
    do {
        if (!check_may_go_on(engine, start, error))
            return false;
        Millis grace = engine->settings->tolerance + (known < 0 ? engine->settings->warmup : 0);
        int number = game->move_count + 1;
        Millis left = game_time_left(game);
        Millis patience = left == UNLIMITED_TIME ? engine->settings->hang_time : left + grace;
        if (!take_move(probe, game, known, patience, error)) {
            if (probe->complaint)
                error_wrap(error, "after-complaint", ARG_TEXT("text", probe->complaint));
            return error_wrap(error, "trial-game-failed", ARG_NUMBER("move", number));
        }
        known = game->move_count;
        if (!is_at_end(game, rules))
            place(game, choose_reply(game), 0);
    } while (!is_at_end(game, rules));
    return true;
}

bool trial_game(Loop *loop, Engine *engine, const GameRules *rules, TrialGame *trial,
                Error *error) {
    Probe probe;
    if (!begin(&probe, loop, engine, rules, error))
        return false;
    probe_set_up(&probe);
    Game *game = new_game(rules, engine->time);
    bool played = play_out(&probe, engine, rules, game, error);
    probe_end(&probe);
    *trial = (TrialGame){game->move_count, probe.ending.usage.peak_memory};
    free(game);
    return played;
}
