#include "engine/protocol/transcript.h"

#include <stdio.h>

#include "base/now.h"
#include "base/text.h"

void transcript_restart(Transcript *transcript) {
    transcript->started = now_monotonic();
    transcript->talk.count = transcript->chatter.count = transcript->lines_past_limit = 0;
    buffer_clear(&transcript->log);
}

static void write_line(Buffer *out, const TranscriptLine *line) {
    char heading[32];
    snprintf(heading, sizeof heading, "%8.3f %c ", (double)line->time / 1e6,
             line->said == SAID_TO_ENGINE ? '>' : '<');
    text_add_lines(out, heading, line->text.data, line->text.length);
}

static void add_to_log(Transcript *transcript, const TranscriptLine *line) {
    if (transcript->log.length < transcript->log_limit)
        write_line(&transcript->log, line);
    else
        transcript->lines_past_limit++;
}

void transcript_add(Transcript *transcript, Said said, const char *text, size_t length) {
    TranscriptRing *ring = said == SAID_CHATTER ? &transcript->chatter : &transcript->talk;
    TranscriptLine *line = &ring->last[ring->count % TRANSCRIPT_DEPTH];
    line->said = said;
    line->order = transcript->talk.count + transcript->chatter.count;
    line->time = now_monotonic() - transcript->started;
    buffer_clear(&line->text);
    buffer_add_bytes(&line->text, text, length);
    ring->count++;
    if (transcript->log_limit)
        add_to_log(transcript, line);
}

/* The oldest in the ring that came at or after `order`, or null. */
static const TranscriptLine *first_from(const TranscriptRing *ring, int64_t order) {
    int64_t oldest = ring->count > TRANSCRIPT_DEPTH ? ring->count - TRANSCRIPT_DEPTH : 0;
    for (int64_t i = oldest; i < ring->count; i++)
        if (ring->last[i % TRANSCRIPT_DEPTH].order >= order)
            return &ring->last[i % TRANSCRIPT_DEPTH];
    return NULL;
}

char *transcript_text(const Transcript *transcript) {
    Buffer out = {0};
    for (int64_t order = 0;;) {
        const TranscriptLine *talk = first_from(&transcript->talk, order);
        const TranscriptLine *chatter = first_from(&transcript->chatter, order);
        const TranscriptLine *next =
            !talk || (chatter && chatter->order < talk->order) ? chatter : talk;
        if (!next)
            return buffer_take(&out);
        if (next->order > order)
            buffer_format(&out, "         (%lld left out)\n", (long long)(next->order - order));
        write_line(&out, next);
        order = next->order + 1;
    }
}

char *transcript_take_log(Transcript *transcript) {
    if (transcript->lines_past_limit)
        buffer_format(&transcript->log, "         (%lld more were past the `output` limit)\n",
                      (long long)transcript->lines_past_limit);
    return transcript->log_limit ? buffer_take(&transcript->log) : NULL;
}

void transcript_free(Transcript *transcript) {
    buffer_free(&transcript->log);
    for (int i = 0; i < TRANSCRIPT_DEPTH; i++) {
        buffer_free(&transcript->talk.last[i].text);
        buffer_free(&transcript->chatter.last[i].text);
    }
}
