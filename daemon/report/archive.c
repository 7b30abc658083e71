#include "report/archive.h"

#include <stdlib.h>

#include "arbiter/game/row.h"
#include "arbiter/support/memory.h"

/* Most moves lie within REACH of the one before, and take one digit. Any other takes FAR and a
 * digit for each coordinate. */
enum { REACH = 4, SPAN = 2 * REACH + 1, FAR = SPAN * SPAN, PASS };

typedef struct {
    Archive *archive;
    const Tournament *facts;
    int match; /* of the last game packed */
    Game game;
} Packing;

/* The digits count from '#', without the two that a JSON string in a script element cannot hold. */
static void add_digit(Buffer *out, int digit) {
    int code = '#' + digit;
    code += code >= '<';
    code += code >= '\\';
    buffer_add_char(out, (char)code);
}

static void add_points(Buffer *out, const Point *points, int count) {
    Point last = {0, 0};
    buffer_add(out, ",\"");
    for (const Point *point = points; point < points + count; point++) {
        int right = point->x - last.x, up = point->y - last.y;
        if (point->x < 0 || point->y < 0 || point->x >= FAR || point->y >= FAR) {
            add_digit(out, PASS);
            continue;
        }
        if (abs(right) <= REACH && abs(up) <= REACH) {
            add_digit(out, (up + REACH) * SPAN + right + REACH);
        } else {
            add_digit(out, FAR);
            add_digit(out, point->x);
            add_digit(out, point->y);
        }
        last = *point;
    }
    buffer_add_char(out, '"');
}

static Point step_towards(Point from, Point to) {
    return point_at(from.x + (to.x > from.x) - (to.x < from.x),
                    from.y + (to.y > from.y) - (to.y < from.y));
}

/* A longer row through the same stone may be no win, so each is judged on a board of its own. */
static bool row_wins(const Game *game, Row row, Point last, Reason reason) {
    Board alone;
    board_init(&alone, game->board.size);
    Point at = row.ends[0];
    for (int i = 0; i < row.length + ROW_ENDS; i++, at = step_towards(at, row.ends[1]))
        if (board_at(&game->board, at) != NO_COLOUR && !point_equals(at, last))
            board_place(&alone, at, board_at(&game->board, at));
    return rule_judge(game->rules.rule, &alone, last, board_at(&game->board, last)) == reason;
}

/* Returns how many ends it found: both, or none. */
static int find_winning_line(const Game *game, Reason reason, Point *ends) {
    if (!game->move_count || (reason != REASON_FIVE && reason != REASON_OPEN_FOUR))
        return 0;
    Point last = game->moves[game->move_count - 1];
    Colour colour = board_at(&game->board, last);
    for (int direction = 0; colour != NO_COLOUR && direction < DIRECTIONS; direction++) {
        Row row = row_through(&game->board, last, colour, direction);
        if (row.length >= FIVE - 1 && row_wins(game, row, last, reason)) {
            ends[0] = step_towards(row.ends[0], last);
            ends[1] = step_towards(row.ends[1], last);
            return ROW_ENDS;
        }
    }
    return 0;
}

static void add_scores(Buffer *out, const Game *game) {
    for (int i = 0; i < game->move_count; i++) {
        buffer_add(out, i ? "," : ",[");
        if (game->evaluations[i].is_given)
            buffer_add_number(out, game->evaluations[i].score);
        else
            buffer_add(out, "null");
    }
    buffer_add_char(out, ']');
}

static Swap2Choice choice_in(const Game *game) {
    for (int i = 0; game->rules.opening == OPENING_SWAP2 && i < game->action_count; i++) {
        const Action *action = &game->actions[i];
        if (action->kind != ACTION_CHOOSE)
            continue;
        if (action->author == BY_ARBITER)
            return CHOICE_ARBITER;
        if (action->seat == SEAT_SECOND)
            return action->colour == BLACK ? CHOICE_SECOND_BLACK : CHOICE_SECOND_WHITE;
        return action->colour == BLACK ? CHOICE_OPENER_BLACK : CHOICE_OPENER_WHITE;
    }
    return CHOICE_NONE;
}

static void pack(Packing *job, const GameRecord *record, Swap2Choice choice) {
    Buffer *out = &job->archive->packed;
    if (record->match == job->match)
        buffer_add(out, ",\n");
    else
        buffer_format(out, "%s\"%d\":[", job->match ? "],\n" : "", record->match);
    job->match = record->match;
    int black_side =
        record->entries[record->black] != job->facts->matches[record->match - 1].entries[0];
    buffer_format(out, "[%d,%d,%d,%d,%d,%d,%d", record->game, black_side, record->result,
                  record->reason, choice, record->rules.size, rule_uses_marks(record->rules.rule));
    Point ends[ROW_ENDS];
    add_points(out, ends, find_winning_line(&job->game, record->reason, ends));
    add_points(out, job->game.moves, job->game.move_count);
    if (game_has_scores(&job->game))
        add_scores(out, &job->game);
    buffer_add_char(out, ']');
}

static void count(Archive *archive, const GameRecord *record, Swap2Choice choice) {
    archive->results[record->result]++;
    archive->results_by_choice[choice][record->result]++;
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++) {
        Result loss = seat == record->black ? RESULT_WHITE_WINS : RESULT_BLACK_WINS;
        bool lost = record->result == loss || record->result == RESULT_BOTH_LOSE;
        if (lost && reason_is_forfeit(record->reason))
            archive->forfeits[record->entries[seat]][record->reason]++;
    }
    if (record->finished_at > archive->last_finished)
        archive->last_finished = record->finished_at;
}

static bool add_game(void *context, const GameRecord *record, Error *error) {
    Packing *job = context;
    if (!game_record_replay(record, &job->game, error))
        return false;
    Swap2Choice choice = choice_in(&job->game);
    pack(job, record, choice);
    count(job->archive, record, choice);
    return true;
}

bool archive_load(Store *store, const StoredTournament *tournament, Archive *archive,
                  Error *error) {
    Packing job = {.archive = archive, .facts = &tournament->facts};
    archive->forfeits = mem_new((size_t)job.facts->entry_count, sizeof *archive->forfeits);
    bool done = store_each_game(store, tournament->id, add_game, &job, error);
    buffer_add(&archive->packed, job.match ? "]" : "");
    return done;
}

void archive_free(Archive *archive) {
    buffer_free(&archive->packed);
    free(archive->forfeits);
    *archive = (Archive){0};
}
