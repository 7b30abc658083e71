/* An engine's output gives the same lines however it is cut up, and only whole lines are moves. */
#include "arbiter/support/random.h"
#include "base/text.h"
#include "engine/protocol/reply.h"
#include "engine/protocol/search_report.h"
#include "fuzz.h"

static void check_points(Line line, const Reply *reply) {
    assert(!line.is_cut && strlen(line.text) == line.length);
    assert(reply->count >= 1 && reply->count <= REPLY_MAX_POINTS);
    Buffer text = {0};
    for (int i = 0; i < reply->count; i++)
        buffer_format(&text, "%d,%d ", reply->points[i].x, reply->points[i].y);
    Reply again = reply_parse((Line){text.data, text.length, false});
    assert(again.kind == REPLY_POINTS && again.count == reply->count);
    assert(memcmp(again.points, reply->points, (size_t)reply->count * sizeof(Point)) == 0);
    buffer_free(&text);
}

static void check_line(Line line) {
    assert(line.length > 0 && line.length <= LINE_LIMIT && !line.text[line.length]);
    assert(!memchr(line.text, '\n', line.length) && !memchr(line.text, '\r', line.length));
    Reply reply = reply_parse(line);
    assert(reply.rest >= line.text && reply.rest <= line.text + line.length);
    if (reply.kind == REPLY_POINTS || reply.kind == REPLY_SUGGEST)
        check_points(line, &reply);
    Evaluation said = search_report_read(reply.rest);
    assert(said.score >= -SCORE_WIN && said.score <= SCORE_WIN);
    Buffer shown = {0};
    text_add_printable(&shown, line.text, line.length);
    assert(fuzz_is_utf8(shown.data) && strlen(shown.data) == shown.length);
    assert(!strchr(shown.data, '\033'));
    buffer_free(&shown);
}

static void add_lines(Buffer *out, LineReader *reader, const char *bytes, const char *end) {
    for (Line line; lines_next(reader, &bytes, end, &line);) {
        check_line(line);
        buffer_add_bytes(out, line.text, line.length);
        buffer_add_char(out, line.is_cut ? '\r' : '\n');
    }
    assert(bytes == end);
}

void fuzz_one(const char *bytes, size_t length) {
    Buffer whole = {0}, pieces = {0};
    add_lines(&whole, &(LineReader){0}, bytes, bytes + length);
    LineReader reader = {0};
    Random random = random_for(length, *bytes, 0, "pieces");
    for (size_t at = 0, next; at < length; at = next) {
        next = at + (size_t)random_below(&random, 9);
        add_lines(&pieces, &reader, bytes + at, bytes + (next < length ? next : length));
    }
    assert(pieces.length == whole.length);
    assert(memcmp(buffer_text(&pieces), buffer_text(&whole), whole.length) == 0);
    buffer_free(&whole);
    buffer_free(&pieces);
}
