#include "engine/examine.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/game/assist.h"
#include "arbiter/notation/point.h"
#include "arbiter/support/memory.h"
#include "engine/probe.h"
#include "engine/protocol/request.h"

enum { TOLD_MS = 500, MOVE_PATIENCE_MS = 10000, SMALLEST_BOARD = 11 };
enum { OPENING_TOLD_MS = 200, OPENING_PATIENCE_MS = 4000, OPENING_OBJECTION_MS = 700 };

/* Black is to move, and the rule decides whether the tempting move wins. Where it does not, it
 * loses: either it is a foul, or White's four in row 9 had to be stopped. */
typedef struct {
    const char *moves, *tempting, *shape;
    int only_under; /* a Rule, or ANY_RULE */
} RuleTest;

enum { ANY_RULE = -1 };

static const RuleTest positions[] = {
    {"a9b9b3c9c3d9d3k1f3e9", "e3", "shape-five", ANY_RULE},
    {"a9b9b3c9c3d9d3k1f3k6g3e9", "e3", "shape-six", ANY_RULE},
    {"a9b9c3c9d3d9e3b3g3h3k6e9", "f3", "shape-blocked-five", ANY_RULE},
    {"c3b3d3f7e3k1f4k4f5k11f6a11", "f3", "shape-double-four", RULE_RENJU},
    {"a9b9d3c9e3d9f3e9", "g3", "shape-open-four", RULE_FOLK},
};

static Game *new_game(const GameRules *rules, const char *moves) {
    GameRules plain = {.rule = rules->rule, .size = rules->size, .opening = OPENING_STANDARD};
    plain.time[SEAT_OPENER].move_time = TOLD_MS;
    Game *game = mem_new(1, sizeof *game);
    game_init(game, &plain);
    for (Action move = {.kind = ACTION_PLACE, .count = 1}; point_read(&moves, move.points);) {
        move.seat = game_turn(game).seat;
        game_act(game, &move);
    }
    return game;
}

static bool wins(const Game *game, Point point) {
    if (!board_is_free(&game->board, point))
        return false;
    Reason verdict = rule_judge(game->rules.rule, &game->board, point, BLACK);
    return verdict != REASON_OPEN && !reason_is_foul(verdict);
}

/* The code of the doubt that the answer raises, or null. */
static const char *judge_answer(const Game *game, const RuleTest *position, const Probe *probe) {
    const char *text = position->tempting;
    Point tempting;
    point_read(&text, &tempting);
    if (!probe->was_answered)
        return "doubt-no-move";
    Point played = probe->answer.points[0];
    if (wins(game, tempting))
        return wins(game, played) ? NULL : "doubt-missed-win";
    return point_equals(played, tempting) ? "doubt-false-win" : NULL;
}

static void note_memory(Examination *examination, int64_t bytes) {
    if (bytes > examination->memory)
        examination->memory = bytes;
}

/* What a fresh process may need on top of any patience: some load a network at their first search.
 */
static Millis slow_start(const Engine *engine, const TrialMove *first_move) {
    return engine->settings->warmup + (first_move->failure ? 0 : first_move->taken);
}

/* Each on a fresh process, since some engines take only one BOARD. */
static bool try_position(Loop *loop, Engine *engine, const GameRules *rules,
                         const RuleTest *position, Examination *examination, Error *error) {
    Game *game = new_game(rules, position->moves);
    Probe probe;
    bool began = probe_begin(&probe, loop, engine, game, error);
    if (began) {
        probe_ask_move(&probe, game, -1,
                       MOVE_PATIENCE_MS + slow_start(engine, &examination->first_move));
        const char *doubt = judge_answer(game, position, &probe);
        if (doubt) {
            examination->doubt = mem_new(1, sizeof(Sentence));
            sentence_set(examination->doubt, doubt, ARG_CODE("shape", position->shape));
        }
        probe_end(&probe);
        note_memory(examination, probe.ending.usage.peak_memory);
    }
    free(game);
    return began;
}

static bool try_rule(Loop *loop, Engine *engine, const GameRules *rules, Examination *examination,
                     Error *error) {
    examination->rule_is_tried = rules->size >= SMALLEST_BOARD;
    for (int i = 0; examination->rule_is_tried && !examination->doubt && i < COUNT_OF(positions);
         i++) {
        int only_under = positions[i].only_under;
        if ((only_under == ANY_RULE || only_under == (int)rules->rule) &&
            !try_position(loop, engine, rules, &positions[i], examination, error))
            return false;
    }
    return true;
}

/* Asks once, on a fresh process. *count is the number of points that came, 0 for SWAP, or -1. */
static bool ask_once(Loop *loop, Engine *engine, const Game *game, Swap2Dialect dialect,
                     const TrialMove *first_move, int *count, Error *error) {
    Probe probe;
    if (!probe_begin(&probe, loop, engine, game, error))
        return false;
    *count = -1;
    /* From one that complains whatever it is asked, an objection is no refusal. */
    probe.after_objection = first_move->complaint ? 0 : OPENING_OBJECTION_MS;
    if (probe.session) {
        request_time_left(&probe.session->request, UNLIMITED_TIME);
        request_opening(&probe.session->request, game, dialect);
        if (probe_ask(&probe, AWAIT_OPENING, OPENING_PATIENCE_MS + slow_start(engine, first_move)))
            *count = probe.answer.count;
    }
    probe_end(&probe);
    return true;
}

static bool try_dialect(Loop *loop, Engine *engine, const GameRules *rules, Swap2Dialect dialect,
                        const TrialMove *first_move, Error *error) {
    Game *game = mem_new(1, sizeof *game);
    game_init(game, rules);
    Action three_stones = assist_opening(game, random_for(0, 0, 0, "dialect"));
    game_act(game, &three_stones);
    int count, opened = 3;
    bool started = ask_once(loop, engine, game, dialect, first_move, &count, error);
    /* An engine that mistakes the command for BOARD also gives one point, but never opens with
     * three. */
    if (started && count == 1) {
        game_init(game, rules);
        started = ask_once(loop, engine, game, dialect, first_move, &opened, error);
    }
    if (started && count >= 0 && count <= 2 && opened != 1)
        engine->dialect = dialect;
    free(game);
    return started;
}

/* Replaces SWAP2_AUTO in the engine with what it finds. Fails only if the engine does not start. */
static bool detect_dialect(Loop *loop, Engine *engine, const GameRules *rules,
                           const TrialMove *first_move, Error *error) {
    GameRules probe_rules = {.rule = rules->rule, .size = rules->size, .opening = OPENING_SWAP2};
    probe_rules.time[SEAT_OPENER].move_time = OPENING_TOLD_MS;
    static const Swap2Dialect dialects[] = {SWAP2_PLAIN, SWAP2_OWNERS};
    for (int i = 0; i < COUNT_OF(dialects) && engine->dialect == SWAP2_AUTO; i++)
        if (!try_dialect(loop, engine, &probe_rules, dialects[i], first_move, error))
            return false;
    if (engine->dialect == SWAP2_AUTO)
        engine->dialect = SWAP2_ASSISTED;
    return true;
}

bool examine_briefly(Loop *loop, Engine *engine, const GameRules *rules, Examination *examination,
                     Error *error) {
    TrialMove *first_move = &examination->first_move;
    return trial_move(loop, engine, rules, false, first_move, error) &&
           (!opening_is_swap(rules->opening) ||
            detect_dialect(loop, engine, rules, first_move, error));
}

bool examine_fully(Loop *loop, Engine *engine, const GameRules *rules, Examination *examination,
                   Error *error) {
    TrialMove *first_move = &examination->first_move;
    TrialGame game;
    if (!trial_move(loop, engine, rules, true, first_move, error) ||
        !trial_game(loop, engine, rules, &game, error))
        return false;
    examination->game_moves = game.moves;
    note_memory(examination, game.memory);
    return detect_dialect(loop, engine, rules, first_move, error) &&
           try_rule(loop, engine, rules, examination, error);
}

void examination_warn(const Examination *examination, const Engine *engine, const GameRules *rules,
                      Sentences *warnings) {
    const TrialMove *first_move = &examination->first_move;
    if (first_move->failure)
        sentences_add(warnings, "engine-failed-trial", ARG_TEXT("engine", engine->name),
                      ARG_SENTENCE("cause", first_move->failure));
    else if (first_move->complaint)
        sentences_add(warnings, "engine-complains", ARG_TEXT("engine", engine->name),
                      ARG_TEXT("rule", rule_names[rules->rule]),
                      ARG_TEXT("text", first_move->complaint));
    if (opening_is_swap(rules->opening) && engine->dialect == SWAP2_ASSISTED &&
        engine->settings->swap2 == SWAP2_AUTO)
        sentences_add(warnings, "engine-is-assisted", ARG_TEXT("engine", engine->name));
}

void examination_free(Examination *examination) {
    trial_move_free(&examination->first_move);
    free(examination->doubt);
    *examination = (Examination){0};
}
