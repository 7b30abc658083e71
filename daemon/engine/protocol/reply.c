#include "engine/protocol/reply.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "arbiter/support/memory.h"

bool lines_next(LineReader *reader, const char **bytes, const char *end, Line *line) {
    while (*bytes < end) {
        char c = *(*bytes)++;
        if (c != '\n' && c != '\r') {
            if (reader->length < LINE_LIMIT)
                reader->text[reader->length++] = c;
            else
                reader->is_cut = true;
        } else if (reader->length > 0) {
            reader->text[reader->length] = '\0';
            *line = (Line){reader->text, reader->length, reader->is_cut};
            reader->length = 0;
            reader->is_cut = false;
            return true;
        }
    }
    return false;
}

static const struct {
    const char *word;
    ReplyKind kind;
} keywords[] = {
    {"MESSAGE", REPLY_MESSAGE}, {"ERROR", REPLY_OBJECTION}, {"UNKNOWN", REPLY_OBJECTION},
    {"OK", REPLY_OK},           {"SWAP", REPLY_SWAP},       {"SUGGEST", REPLY_SUGGEST},
};

static const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static bool read_number(const char **text, int *number) {
    enum { FAR_OFF_THE_BOARD = 1000 };
    const char *at = skip_blanks(*text);
    int sign = *at == '-' ? -1 : 1;
    at += sign < 0;
    if (!isdigit((unsigned char)*at))
        return false;
    for (*number = 0; isdigit((unsigned char)*at); at++)
        if (*number < FAR_OFF_THE_BOARD)
            *number = *number * 10 + (*at - '0');
    *number *= sign;
    *text = skip_blanks(at);
    return true;
}

/* True if the whole text is points. */
static bool read_points(const char *text, Reply *reply) {
    while (*text && reply->count < REPLY_MAX_POINTS) {
        int x, y;
        if (!read_number(&text, &x) || *text++ != ',' || !read_number(&text, &y))
            return false;
        reply->points[reply->count++] = point_at(x, y);
    }
    return reply->count > 0 && !*text;
}

static Reply read_keyword(const char *text) {
    for (int i = 0; i < COUNT_OF(keywords); i++) {
        size_t length = strlen(keywords[i].word);
        if (strncasecmp(text, keywords[i].word, length) == 0 &&
            !isalnum((unsigned char)text[length]))
            return (Reply){.kind = keywords[i].kind,
                           .is_error = strcmp(keywords[i].word, "ERROR") == 0,
                           .rest = skip_blanks(text + length)};
    }
    return (Reply){.kind = REPLY_CHATTER, .rest = text};
}

static const char *skip_byte_order_mark(const char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

Reply reply_parse(Line line) {
    const char *text = skip_blanks(skip_byte_order_mark(line.text));
    bool is_whole = !line.is_cut && strlen(line.text) == line.length;
    Reply reply = {.kind = REPLY_POINTS, .rest = text};
    if (is_whole && read_points(text, &reply))
        return reply;
    reply = read_keyword(text);
    if (reply.kind == REPLY_SWAP && (!is_whole || *reply.rest))
        reply.kind = REPLY_CHATTER;
    if (reply.kind == REPLY_SUGGEST &&
        !(is_whole && read_points(reply.rest, &reply) && reply.count == 1))
        reply.kind = REPLY_CHATTER;
    return reply;
}
