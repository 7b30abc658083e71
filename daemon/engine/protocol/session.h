/* A running engine, spoken to in the Gomocup protocol: it sends a request, and picks the answer out
 * of whatever else the engine writes. It keeps no deadlines. An EngineSession frees itself after
 * ended(). */
#pragma once

#include "arbiter/game/evaluation.h"
#include "engine/engine.h"
#include "engine/process.h"
#include "engine/protocol/reply.h"
#include "engine/protocol/transcript.h"

typedef enum {
    AWAIT_NOTHING,
    AWAIT_OK,
    AWAIT_TEXT,
    AWAIT_ABOUT, /* the answer that it is known to give */
    AWAIT_IDLE,  /* no line, but that it comes to rest */
    AWAIT_MOVE,
    AWAIT_OPENING,
} Await;

/* Each may be null. */
typedef struct {
    /* The request given to session_ask() is about to be written. */
    void (*asking)(void *context);
    void (*answered)(void *context, const Reply *reply);
    /* ERROR or UNKNOWN came in place of an answer, which may still follow. */
    void (*objected)(void *context);
    void (*measured)(void *context, Usage usage);
    void (*ended)(void *context, const KeeperReport *ending);
} SessionListener;

typedef struct {
    Loop *loop;
    Engine *engine;
    Process *process;
    const SessionListener *listener;
    void *context;
    LineReader lines;
    Transcript transcript;
    Buffer request;   /* write the next one here */
    Buffer objection; /* the first since the last request */
    Buffer message;   /* the text awaited; or the last MESSAGE since the request, if it is wanted */
    Buffer complaint; /* the last ERROR of this game */
    bool has_complained;   /* since the last request */
    Evaluation evaluation; /* the last since the request */
    Await awaited;
    Alarm next_look;
    bool is_suspended, is_resuming;
    bool has_moved, has_played; /* in any game */
} EngineSession;

EngineSession *session_start(Loop *loop, Engine *engine, Placement placement, Error *error);
/* A null listener hears nothing. */
void session_listen(EngineSession *session, const SessionListener *listener, void *context);

/* Sends the request in one write, once a suspended engine is running again. */
void session_ask(EngineSession *session, Await awaited);
/* Sends the request, which holds a game's terms. It is answered once the engine has set itself up
 * from them; call it only for one that has a sign of that. */
void session_ask_to_set_up(EngineSession *session);
/* An answer that comes after this is passed over. */
void session_stop_waiting(EngineSession *session);
/* Until the next request. */
void session_suspend(EngineSession *session);
/* The same, if its settings say so. */
void session_rest(EngineSession *session);
/* Says END and kills it after a short wait; at once if it is thinking, or not `politely`. */
void session_dismiss(EngineSession *session, bool politely);
