#include "import/fast_moves.h"

#include <string.h>

#include "arbiter/notation/point.h"

static bool skip(const char **at, const char *text) {
    const char *next = *at + (**at == ' ');
    for (; *text; text++)
        if (*next++ != *text)
            return false;
    *at = next;
    return true;
}

static bool read_points(const char **at, Scoresheet *sheet) {
    do {
        if (sheet->move_count == GAME_MAX_MOVES || !skip(at, "\"") ||
            !point_read(at, &sheet->moves[sheet->move_count++]) || *(*at)++ != '"')
            return false;
    } while (skip(at, ","));
    return skip(at, "]");
}

static bool read_time(const char **at, Millis *time) {
    const char *start = *at += **at == ' ';
    for (*time = 0; **at >= '0' && **at <= '9' && *time <= SCORESHEET_MAX_TIME; ++*at)
        *time = 10 * *time + (**at - '0');
    return *at > start && *time <= SCORESHEET_MAX_TIME;
}

static bool read_times(const char **at, Scoresheet *sheet) {
    for (int i = 0; i < sheet->move_count; i++)
        if ((i && !skip(at, ",")) || !read_time(at, &sheet->times[i]))
            return false;
    return skip(at, "]");
}

/* A game without scores has nothing there but a null for each move. */
static void skip_null_scores(const char **at) {
    const char *next = *at;
    if (!skip(&next, ",") || !skip(&next, "\"scores\":") || !skip(&next, "["))
        return;
    while (skip(&next, "null"))
        if (!skip(&next, ","))
            break;
    if (skip(&next, "]"))
        *at = next;
}

char *fast_moves_take(const char *line, Scoresheet *sheet) {
    const char *start = strstr(line, "\"moves\":");
    const char *at = start;
    if (!start || !skip(&at, "\"moves\":") || !skip(&at, "[") || !read_points(&at, sheet) ||
        !skip(&at, ",") || !skip(&at, "\"times_ms\":") || !skip(&at, "[") ||
        !read_times(&at, sheet)) {
        sheet->move_count = 0;
        return NULL;
    }
    skip_null_scores(&at);
    Buffer rest = {0};
    buffer_add_bytes(&rest, line, (size_t)(start - line));
    buffer_add(&rest, "\"moves\":true,\"times_ms\":true");
    buffer_add(&rest, at);
    return buffer_take(&rest);
}
