#include "engine/player.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "engine/protocol/answer.h"
#include "engine/protocol/request.h"
#include "words/words.h"

/* A doubtful RESTART is not worth waiting for: a fresh process always does as well. */
enum { RESTART_PATIENCE_MS = 2000, RESTART_OBJECTION_MS = 250, KNOWS_NO_MOVES = -1 };

typedef enum { RESTARTING, STARTING, SETTING_UP, WAITING, THINKING, LEAVING } PlayerPhase;

typedef struct {
    Player player;
    Engine *engine;
    IdleEngines *idle;
    bool faces_person;
    EngineSession *session; /* null once it has ended */
    PlayerPhase phase;
    Parting parting;
    Alarm start_alarm; /* also for hang_time */
    int known_moves;
    ExitCause cause;
    Error *machine_fault; /* that ended its process, or null */
    Usage usage;
    Evidence evidence;
} EnginePlayer;

static void start_process(EnginePlayer *self);

static Millis time_left(const EnginePlayer *self) {
    return self->player.game->clocks[self->player.seat].game_left;
}

static void fail(EnginePlayer *self, Reason reason, char *summary) {
    self->phase = WAITING;
    self->player.host->failed(&self->player, reason, summary);
    free(summary);
}

static void fail_to_start(EnginePlayer *self, Reason reason, const char *otherwise) {
    const Buffer *objection = &self->session->objection;
    if (objection->length)
        fail(self, REASON_CRASH, mem_format("refused to start: %s", objection->data));
    else
        fail(self, reason, mem_text(otherwise));
}

/* A file that has gone explains whatever else went wrong. */
static void report_hindrance(EnginePlayer *self, Error *why) {
    bool is_missing = !engine_is_unchanged(self->engine, why);
    if (!is_missing)
        error_wrap(why, "in", ARG_TEXT("place", self->engine->name));
    self->phase = WAITING;
    self->player.host->hindered(&self->player, why, is_missing);
}

static void report_death(EnginePlayer *self) {
    if (self->machine_fault)
        report_hindrance(self, self->machine_fault);
    else if (self->cause == EXIT_CAUSE_OVER_MEMORY)
        fail(self, REASON_MEMORY, mem_text("used more memory than its limit"));
    else if (self->cause == EXIT_CAUSE_OVER_DISK)
        fail(self, REASON_DISK, mem_text("put more in its private folder than its disk limit"));
    else if (self->cause == EXIT_CAUSE_OVER_PROCESSES)
        fail(self, REASON_CRASH, mem_text("started more processes and threads than its limit"));
    else
        fail(self, REASON_CRASH,
             mem_text(self->cause == EXIT_CAUSE_KILLED ? "closed its output without answering"
                                                       : "ended without answering"));
}

static void finish_leaving(EnginePlayer *self) {
    if (self->cause == EXIT_CAUSE_OVER_DISK && self->parting != PARTING_AT_FAULT)
        log_say("private-folder-not-kept", ARG_TEXT("engine", self->engine->name));
    if (self->parting != PARTING_AT_FAULT)
        evidence_drop_forfeit(&self->evidence);
    self->player.host->left(&self->player, self->usage, self->evidence);
    free(self->machine_fault);
    engine_free(self->engine);
    free(self);
}

static void replace_process(EnginePlayer *self) {
    atomic_store(&self->engine->cannot_restart, true);
    if (self->session) {
        session_listen(self->session, NULL, NULL);
        session_dismiss(self->session, false);
    }
    start_process(self);
}

static void become_ready(EnginePlayer *self) {
    alarm_cancel(&self->start_alarm);
    self->phase = WAITING;
    if (self->session) {
        session_stop_waiting(self->session);
        session_rest(self->session);
    }
    self->player.host->ready(&self->player);
}

/* One that is still setting itself up goes on with that on its own clock. */
static void on_start_alarm(void *context) {
    EnginePlayer *self = context;
    PlayerPhase overdue = self->phase;
    process_drain(self->session->process);
    if (self->phase != overdue)
        return;
    if (self->phase == RESTARTING)
        replace_process(self);
    else if (self->phase == SETTING_UP)
        become_ready(self);
    else if (self->phase == STARTING)
        fail_to_start(self, REASON_TIME, "did not answer START within start_time");
    else if (self->phase == THINKING)
        fail(self, REASON_TIME, mem_text("did not answer within hang_time"));
}

static void on_asking(void *context) {
    EnginePlayer *self = context;
    if (self->phase == THINKING)
        self->player.host->asked(&self->player);
}

/* An engine sets itself up from the terms, which is on nobody's clock. One that is reused and needs
 * no time for that gets them with its first request, which saves waking it. */
static void tell_terms(EnginePlayer *self) {
    request_terms(&self->session->request, self->engine, self->player.game, self->player.seat,
                  self->faces_person ? GAME_TYPE_PERSON : GAME_TYPE_TOURNAMENT);
    if (self->engine->set_up_sign != SET_UP_AT_ONCE) {
        self->phase = SETTING_UP;
        session_ask_to_set_up(self->session);
        alarm_set_after(&self->start_alarm, self->engine->set_up_patience);
        return;
    }
    if (!self->session->has_moved)
        session_ask(self->session, AWAIT_NOTHING);
    become_ready(self);
}

static void act(EnginePlayer *self, const Reply *reply) {
    const Game *game = self->player.game;
    Action actions[2];
    int count = answer_actions(game, reply, actions);
    if (!game_turn(game).in_opening)
        actions[0].evaluation = self->session->evaluation;
    self->phase = WAITING;
    alarm_cancel(&self->start_alarm);
    bool forgets =
        answer_needs_swap2board(game) || self->engine->settings->send_board == SEND_BOARD_ALWAYS;
    self->known_moves = forgets ? KNOWS_NO_MOVES : game->move_count + 1;
    if (self->session->message.length && reply->count)
        evidence_add_remark(&self->evidence, game->move_count + 1,
                            buffer_take(&self->session->message));
    session_rest(self->session);
    for (int i = 0; i < count; i++)
        self->player.host->acted(&self->player, actions[i], i + 1 < count);
}

static void on_answered(void *context, const Reply *reply) {
    EnginePlayer *self = context;
    if (self->phase == THINKING)
        act(self, reply);
    else if (self->phase == STARTING || self->phase == RESTARTING)
        tell_terms(self);
    else if (self->phase == SETTING_UP)
        become_ready(self);
}

static void on_objected(void *context) {
    EnginePlayer *self = context;
    if (self->phase == RESTARTING)
        alarm_hasten(&self->start_alarm, RESTART_OBJECTION_MS);
}

static void on_measured(void *context, Usage usage) {
    EnginePlayer *self = context;
    self->usage = usage;
    self->evidence.log = transcript_take_log(&self->session->transcript);
    self->session->has_played = true;
    idle_engines_keep(self->idle, self->session);
    finish_leaving(self);
}

static void keep_evidence(EnginePlayer *self, const KeeperReport *ending) {
    self->evidence.dialogue = transcript_text(&self->session->transcript);
    if (self->session->complaint.length)
        self->evidence.complaint = buffer_take(&self->session->complaint);
    self->evidence.error_tail = process_error_tail(ending);
    Error description = {.kind = ERROR_SYSTEM};
    process_describe_ending(ending, &description.sentence);
    self->evidence.ending = mem_text(words_english(&description.sentence).text);
    if (self->cause == EXIT_CAUSE_UNKNOWN || self->cause == EXIT_CAUSE_NOT_STARTED ||
        self->cause == EXIT_CAUSE_STARVED)
        self->machine_fault = mem_copy(&description, sizeof description);
}

static void note_ending(EnginePlayer *self, const KeeperReport *ending) {
    self->cause = ending->cause;
    self->usage = ending->usage;
    self->evidence.log = transcript_take_log(&self->session->transcript);
    if (self->evidence.log)
        self->evidence.log_errors = process_error_tail(ending);
    if (self->phase != LEAVING || self->parting == PARTING_AT_FAULT)
        keep_evidence(self, ending);
    self->session = NULL;
}

/* A death on the opponent's time is reported when the engine is next asked, so that the result does
 * not depend on which of two processes the kernel ran first. */
static void on_ended(void *context, const KeeperReport *ending) {
    EnginePlayer *self = context;
    alarm_cancel(&self->start_alarm);
    if (self->phase == RESTARTING) {
        self->session = NULL;
        replace_process(self);
        return;
    }
    note_ending(self, ending);
    if (self->phase == LEAVING)
        finish_leaving(self);
    else if (self->phase == SETTING_UP)
        become_ready(self);
    else if (self->phase != WAITING)
        report_death(self);
}

static const SessionListener listener = {on_asking, on_answered, on_objected, on_measured,
                                         on_ended};

static void start_process(EnginePlayer *self) {
    Error error;
    self->phase = STARTING;
    alarm_cancel(&self->start_alarm);
    self->session = session_start(self->idle->loop, self->engine,
                                  (Placement){.pinned_to = self->idle->cores}, &error);
    if (!self->session) {
        report_hindrance(self, &error);
        return;
    }
    session_listen(self->session, &listener, self);
    request_start(&self->session->request, self->player.game->rules.size);
    session_ask(self->session, AWAIT_OK);
    alarm_set_after(&self->start_alarm, self->engine->settings->start_time);
}

static void restart_process(EnginePlayer *self) {
    self->phase = RESTARTING;
    session_listen(self->session, &listener, self);
    transcript_restart(&self->session->transcript);
    buffer_clear(&self->session->complaint);
    buffer_clear(&self->session->request);
    request_time_left(&self->session->request, time_left(self));
    const EngineConfig *settings = self->engine->settings;
    bool is_start = settings->next_game == NEXT_GAME_START;
    if (is_start)
        request_start(&self->session->request, self->player.game->rules.size);
    else
        buffer_add(&self->session->request, "RESTART\n");
    session_ask(self->session, AWAIT_OK);
    alarm_set_after(&self->start_alarm, is_start ? settings->start_time : RESTART_PATIENCE_MS);
}

/* One that was started ahead, and may have answered by now. */
static void adopt_process(EnginePlayer *self) {
    self->phase = STARTING;
    session_listen(self->session, &listener, self);
    if (self->session->awaited) {
        process_command(self->session->process,
                        KEEPER_RESUME); /* which brings it to this table's cores */
        alarm_set_after(&self->start_alarm, self->engine->settings->start_time);
    } else {
        tell_terms(self);
    }
}

static void prepare(Player *player) {
    EnginePlayer *self = (EnginePlayer *)player;
    idle_engines_clear(self->idle);
    if (!self->session)
        start_process(self);
    else if (self->session->has_played)
        restart_process(self);
    else
        adopt_process(self);
}

static bool can_take(const Player *player) {
    const EnginePlayer *self = (const EnginePlayer *)player;
    return answer_is_possible(player->game, self->engine->dialect, self->faces_person);
}

static void ask(Player *player) {
    EnginePlayer *self = (EnginePlayer *)player;
    if (!self->session) {
        report_death(self);
        return;
    }
    Buffer *request = &self->session->request;
    bool is_opening = answer_needs_swap2board(player->game);
    request_time_left(request, time_left(self));
    if (is_opening)
        request_opening(request, player->game, self->engine->dialect);
    else
        request_move(request, player->game, self->known_moves);
    self->phase = THINKING;
    if (game_time_left(player->game) == UNLIMITED_TIME)
        alarm_set_after(&self->start_alarm, self->engine->settings->hang_time);
    session_ask(self->session, is_opening ? AWAIT_OPENING : AWAIT_MOVE);
}

static Millis grace(const Player *player) {
    const EnginePlayer *self = (const EnginePlayer *)player;
    const EngineConfig *settings = self->engine->settings;
    return settings->tolerance + (self->session->has_moved ? 0 : settings->warmup);
}

static void last_call(Player *player) {
    process_drain(((EnginePlayer *)player)->session->process);
}

static bool is_reusable(const EnginePlayer *self) {
    return self->engine->settings->reuse && self->parting == PARTING_CLEAN &&
           !self->session->awaited && !atomic_load(&self->engine->cannot_restart);
}

static void leave(Player *player, Parting parting) {
    EnginePlayer *self = (EnginePlayer *)player;
    alarm_cancel(&self->start_alarm);
    self->phase = LEAVING;
    self->parting = parting;
    if (!self->session)
        finish_leaving(self);
    else if (!is_reusable(self))
        session_dismiss(self->session, parting == PARTING_CLEAN);
    else if (process_measure(self->session->process, &self->usage))
        on_measured(self, self->usage);
}

Player *engine_player_new(Engine *engine, IdleEngines *idle, bool faces_person) {
    static const PlayerMethods methods = {prepare, can_take, ask, grace, last_call, .leave = leave};
    EnginePlayer *self = mem_new(1, sizeof *self);
    self->player.methods = &methods;
    self->engine = engine_share(engine);
    self->idle = idle;
    self->known_moves = engine->settings->send_board == SEND_BOARD_NEEDED ? 0 : KNOWS_NO_MOVES;
    self->faces_person = faces_person;
    self->session = idle_engines_take(idle, engine);
    self->start_alarm = alarm_new(loop_timeline(idle->loop), on_start_alarm, self);
    return &self->player;
}
