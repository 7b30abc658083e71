/* The end of the dialogue with an engine, kept in case it forfeits. Chatter has room of its own,
 * so that a flood of it cannot push out what was asked and answered. */
#pragma once

#include "arbiter/support/buffer.h"
#include "base/timeline.h"

typedef enum { SAID_TO_ENGINE, SAID_ANSWER, SAID_CHATTER } Said;

enum { TRANSCRIPT_DEPTH = 24 };

typedef struct {
    Said said;
    int64_t order;
    Micros time;
    Buffer text;
} TranscriptLine;

typedef struct {
    int64_t count;
    TranscriptLine last[TRANSCRIPT_DEPTH];
} TranscriptRing;

/* A zeroed Transcript is empty. */
typedef struct {
    Micros started;
    TranscriptRing talk, chatter;
    size_t log_limit; /* how much of the whole dialogue to keep as well; 0 for none */
    Buffer log;
    int64_t lines_past_limit;
} Transcript;

/* Forgets all that was said; times count from now. */
void transcript_restart(Transcript *transcript);
void transcript_add(Transcript *transcript, Said said, const char *text, size_t length);
/* Lines such as "   1.204 > TURN 7,7", where ">" is to the engine and "<" from it. To free(). */
char *transcript_text(const Transcript *transcript);
/* The whole dialogue in the same form, to free(); null if none is kept. */
char *transcript_take_log(Transcript *transcript);
void transcript_free(Transcript *transcript);
