/* What an engine writes: its output cut into lines, however it arrives and whichever way they end,
 * and what each means in the Gomocup protocol. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "arbiter/game/board.h"

enum { LINE_LIMIT = 1024 };

/* A zeroed LineReader is ready for use. */
typedef struct {
    size_t length;
    bool is_cut;
    char text[LINE_LIMIT + 1];
} LineReader;

typedef struct {
    const char *text; /* NUL-terminated, but it may hold NULs of its own */
    size_t length;
    bool is_cut; /* the rest was thrown away, so this is no answer */
} Line;

/* Consumes bytes up to the end of the next line that is not empty, and says whether one ended.
 * The line lasts until the next call. */
bool lines_next(LineReader *reader, const char **bytes, const char *end, Line *line);

typedef enum {
    REPLY_CHATTER, /* a banner, DEBUG, search output */
    REPLY_MESSAGE,
    REPLY_OBJECTION, /* ERROR or UNKNOWN */
    REPLY_OK,
    REPLY_POINTS,
    REPLY_SWAP,
    REPLY_SUGGEST,
} ReplyKind;

enum { REPLY_MAX_POINTS = 5 };

typedef struct {
    ReplyKind kind;
    bool is_error; /* of an objection: ERROR, and not UNKNOWN */
    int count;
    Point points[REPLY_MAX_POINTS]; /* they may lie off the board */
    const char *rest;               /* what follows the first word, within the line */
} Reply;

Reply reply_parse(Line line);
