#include "arbiter/notation/actions.h"

#include <string.h>

#include "arbiter/notation/point.h"

/* Thirty thousand years, and small enough that no sum of a game's times overflows. */
enum { MAX_ELAPSED_DIGITS = 15 };

static const char *const author_names[] = {"player", "arbiter", "book", NULL};

static bool has_reason(const Action *action) {
    return action->kind == ACTION_FORFEIT || action->kind == ACTION_BOTH_FORFEIT;
}

static bool has_colour(const Action *action) {
    return action->kind == ACTION_CHOOSE || action->kind == ACTION_ADJUDICATE;
}

static bool has_number(const Action *action) {
    return action->kind == ACTION_NAME || action->kind == ACTION_ADD_TIME;
}

static bool has_fifths(const Action *action) {
    return action->kind == ACTION_PROPOSE || action->kind == ACTION_KEEP;
}

static void pack_points(const Action *action, Buffer *out) {
    for (int i = 0; i < action->count; i++) {
        if (i)
            buffer_add_char(out, ' ');
        PointName name = point_name(action->points[i]);
        for (const char *at = name.text; *at; at++) /* too short for strlen() and memcpy() to pay */
            buffer_add_char(out, *at);
    }
}

static void pack_what(const Action *action, Buffer *out) {
    if (action->kind == ACTION_PLACE) {
        pack_points(action, out);
        return;
    }
    buffer_add(out, action_names[action->kind]);
    if (action->kind != ACTION_PASS)
        buffer_add_char(out, ':');
    if (has_colour(action))
        buffer_add(out, colour_names[action->colour]);
    if (has_reason(action))
        buffer_add(out, reason_names[action->reason]);
    if (has_number(action))
        buffer_add_number(out, action->number);
    if (has_fifths(action))
        pack_points(action, out);
}

static void pack_evaluation(Evaluation evaluation, Buffer *out) {
    buffer_add(out, ",null,");
    buffer_add_number(out, evaluation.score);
    buffer_add_char(out, ',');
    buffer_add_number(out, evaluation.depth);
}

static void pack_action(const Action *action, Buffer *out) {
    buffer_add(out, action->seat == SEAT_OPENER ? "[0," : "[1,");
    buffer_add_number(out, action->elapsed);
    buffer_add(out, ",\"");
    pack_what(action, out);
    if (action->author != BY_PLAYER) {
        buffer_add(out, "\",\"");
        buffer_add(out, author_names[action->author]);
    }
    buffer_add_char(out, '"');
    if (action->author == BY_PLAYER && action->evaluation.is_given)
        pack_evaluation(action->evaluation, out);
    buffer_add_char(out, ']');
}

void actions_pack(const Game *game, Buffer *out) {
    buffer_add_char(out, '[');
    for (int i = 0; i < game->action_count; i++) {
        if (i)
            buffer_add_char(out, ',');
        pack_action(&game->actions[i], out);
    }
    buffer_add_char(out, ']');
}

/* Each read_ function moves *at past what it reads, or returns false. */

static bool read_char(const char **at, char expected) {
    if (**at != expected)
        return false;
    ++*at;
    return true;
}

static void skip_blanks(const char **at) {
    while (**at == ' ' || **at == '\t' || **at == '\n' || **at == '\r')
        ++*at;
}

/* JSON allows blanks around its punctuation. */
static bool read_mark(const char **at, char mark) {
    skip_blanks(at);
    if (!read_char(at, mark))
        return false;
    skip_blanks(at);
    return true;
}

static bool read_number(const char **at, Millis *number) {
    int digits = 0;
    for (*number = 0; **at >= '0' && **at <= '9' && digits < MAX_ELAPSED_DIGITS; ++*at, digits++)
        *number = 10 * *number + (**at - '0');
    return digits > 0;
}

static bool read_name(const char **at, const char *const *names, int *index) {
    size_t length = strcspn(*at, ":\"");
    for (*index = 0; names[*index]; ++*index) {
        if (strlen(names[*index]) == length && memcmp(names[*index], *at, length) == 0) {
            *at += length;
            return true;
        }
    }
    return false;
}

static bool read_more_points(const char **at, Action *action) {
    for (action->count = 1; read_char(at, ' '); action->count++)
        if (action->count == ACTION_MAX_POINTS || !point_read(at, &action->points[action->count]))
            return false;
    return true;
}

static bool read_detail(const char **at, Action *action) {
    if (has_number(action))
        return read_number(at, &action->number);
    if (has_fifths(action))
        return point_read(at, &action->points[0]) && read_more_points(at, action);
    int colour = NO_COLOUR;
    int reason = REASON_OPEN;
    if (has_colour(action) && !read_name(at, colour_names, &colour))
        return false;
    if (has_reason(action) && !read_name(at, reason_names, &reason))
        return false;
    action->colour = (Colour)colour;
    action->reason = (Reason)reason;
    return true;
}

static bool read_what(const char **at, Action *action) {
    if (point_read(at, &action->points[0]))
        return read_more_points(at, action);
    int kind;
    if (!read_name(at, action_names, &kind) || kind == ACTION_PLACE)
        return false;
    action->kind = (ActionKind)kind;
    return kind == ACTION_PASS || (read_char(at, ':') && read_detail(at, action));
}

static bool read_author(const char **at, Action *action) {
    int author;
    if (!read_char(at, '"') || !read_name(at, author_names, &author) || author == BY_PLAYER)
        return false;
    action->author = (Author)author;
    return read_char(at, '"');
}

static bool read_evaluation(const char **at, Action *action) {
    Millis score, depth;
    if (strncmp(*at, "null", strlen("null")) != 0)
        return false;
    *at += strlen("null");
    if (!read_mark(at, ','))
        return false;
    bool is_negative = read_char(at, '-');
    if (!read_number(at, &score) || score > SCORE_WIN || !read_mark(at, ',') ||
        !read_number(at, &depth) || depth > EVALUATION_MAX_DEPTH)
        return false;
    action->evaluation =
        (Evaluation){true, (uint8_t)depth, (int16_t)(is_negative ? -score : score)};
    return true;
}

static bool read_action(const char **at, Action *action) {
    Millis seat;
    if (!read_mark(at, '[') || !read_number(at, &seat) || seat >= SEATS || !read_mark(at, ','))
        return false;
    *action = (Action){.kind = ACTION_PLACE, .seat = (Seat)seat};
    if (!read_number(at, &action->elapsed) || !read_mark(at, ','))
        return false;
    if (!read_char(at, '"') || !read_what(at, action) || !read_char(at, '"'))
        return false;
    if (read_mark(at, ',') &&
        !(**at == '"' ? read_author(at, action) : read_evaluation(at, action)))
        return false;
    return read_mark(at, ']');
}

bool actions_replay(Game *game, const char *packed, Error *error) {
    const char *at = packed;
    if (!read_mark(&at, '['))
        return error_set(error, ERROR_INPUT, "actions-not-a-list");
    for (int number = 1; !read_mark(&at, ']'); number++) {
        Action action;
        if ((number > 1 && !read_mark(&at, ',')) || !read_action(&at, &action))
            return error_set(error, ERROR_INPUT, "action-malformed", ARG_NUMBER("action", number));
        Ruling ruling = game_act(game, &action);
        if (ruling != ACCEPTED)
            return error_set(error, ERROR_INPUT, "action-refused", ARG_NUMBER("action", number),
                             ARG_CODE("why", ruling_code(ruling)));
    }
    return !*at || error_set(error, ERROR_INPUT, "text-after-actions");
}

int actions_book_stones(const char *packed, Point *stones, int most) {
    int count = 0;
    Action action;
    while (count < most && read_mark(&packed, count ? ',' : '[') && read_action(&packed, &action) &&
           action.author == BY_BOOK && action.kind == ACTION_PLACE)
        stones[count++] = action.points[0];
    return count;
}

/* The text between two quotes is a WHAT or an author. Of those, only points end in a digit. */
static const char *moves_in(const char *text, const char *end) {
    const char *colon = memchr(text, ':', (size_t)(end - text));
    if (colon)
        return strncmp(text, "keep:", strlen("keep:")) == 0 ? colon + 1 : end;
    bool is_pass = *text == 'p' && strncmp(text, "pass", strlen("pass")) == 0;
    return is_pass || (end[-1] >= '0' && end[-1] <= '9') ? text : end;
}

/* FNV-1a. Every stored game comes through here, so the actions are scanned and not parsed. */
uint64_t actions_hash_moves(const char *packed) {
    uint64_t hash = 0;
    const char *start = packed ? strchr(packed, '"') : NULL, *end;
    for (; start && (end = strchr(start + 1, '"')); start = strchr(end + 1, '"'))
        for (const char *at = moves_in(start + 1, end); at < end; at++)
            if (*at != ' ')
                hash = (hash ^ (unsigned char)*at) * 0x100000001b3U;
    return hash;
}
