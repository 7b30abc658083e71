#include "cli/compat/game_text.h"

#include <inttypes.h>
#include <time.h>

#include "arbiter/notation/scoresheet.h"

enum { MOVES_ON_A_LINE = 8 };

static const char *black_name(const CompatGame *game) {
    return game->names[game->record->black];
}

static const char *white_name(const CompatGame *game) {
    return game->names[seat_opposite(game->record->black)];
}

/* A game that both forfeit has no word of its own there. */
static const char *by_result(const CompatGame *game, const char *black_wins, const char *white_wins,
                             const char *drawn) {
    Result result = game->record->result;
    return result == RESULT_BLACK_WINS   ? black_wins
           : result == RESULT_WHITE_WINS ? white_wins
                                         : drawn;
}

static const char *cause_of(Reason reason) {
    switch (reason) {
    case REASON_FIVE:
        return "five connection";
    case REASON_OVERLINE:
        return "overline";
    case REASON_DOUBLE_FOUR:
        return "double four";
    case REASON_DOUBLE_THREE:
        return "double three";
    case REASON_FULL_BOARD:
        return "fullfilled board";
    case REASON_TIME:
        return "time forfeit";
    case REASON_ILLEGAL_MOVE:
        return "opponent illegal move";
    default:
        return reason_is_forfeit(reason) ? "opponent crash" : "adjudication";
    }
}

static void write_reason(const CompatGame *game, Buffer *out) {
    Reason reason = game->record->reason;
    buffer_add(out, reason_is_foul(reason)
                        ? "Black play forbidden move - "
                        : by_result(game, "Black win by ", "White win by ", "Draw by "));
    buffer_add(out, cause_of(reason));
}

/* There a foul is never played, nor is the move whose score ends the game. */
static int moves_played(const Game *game) {
    return game->move_count - (reason_is_foul(game->reason) || game->reason == REASON_ADJUDICATION);
}

static void write_date(const CompatGame *game, Buffer *out) {
    time_t when = game->record->finished_at / 1000;
    char text[32];
    buffer_add_bytes(
        out, text,
        strftime(text, sizeof text, "%Y.%m.%d %H:%M:%S", localtime_r(&when, &(struct tm){0})));
}

void compat_write_finished(const CompatGame *game, Buffer *out) {
    buffer_format(out, "[%d] Finished game %" PRId64 " (%s vs %s): %s {", game->worker,
                  game->number, black_name(game), white_name(game),
                  by_result(game, "1-0", "0-1", "1/2-1/2"));
    write_reason(game, out);
    buffer_add(out, "}\n");
}

/* Adds the text, with a backslash before each backslash and each `end`. */
static void write_escaped(Buffer *out, const char *before, const char *text, char end) {
    buffer_add(out, before);
    scoresheet_add_escaped(out, text, (char[]){end, '\\', '\0'});
}

/* As in chess, White's points come first. */
void compat_write_pgn(const CompatGame *game, Buffer *out) {
    const char *result = by_result(game, "0-1", "1-0", "1/2-1/2");
    buffer_format(out, "[Event \"%" PRId64 "\"]\n[Date \"", game->number);
    write_date(game, out);
    buffer_format(out, "\"]\n[Round \"%" PRId64 ".%" PRId64, game->round, game->number_in_round);
    write_escaped(out, "\"]\n[Black \"", black_name(game), '"');
    write_escaped(out, "\"]\n[White \"", white_name(game), '"');
    buffer_format(out, "\"]\n[Result \"%s\"]\n[Termination \"", result);
    write_reason(game, out);
    buffer_format(out, "\"]\n[PlyCount \"%d\"]\n%s\n\n",
                  moves_played(game->game) - scoresheet_book_stones(game->game), result);
}

static void write_sgf_moves(const Game *game, Buffer *out) {
    int from_book = scoresheet_book_stones(game), count = moves_played(game);
    for (int i = 0; i < count; i++) {
        if (i > 0 && i >= from_book && (i - from_book) % MOVES_ON_A_LINE == 0)
            buffer_add_char(out, '\n');
        buffer_add(out, i % 2 ? ";W[" : ";B[");
        buffer_add_char(out, (char)('a' + game->moves[i].x));
        buffer_add_char(out, (char)('a' + game->moves[i].y));
        buffer_add(out, "]C[");
        if (i >= from_book)
            buffer_add_number(out, game->times[i]);
        buffer_add(out, i < from_book ? "opening move]" : "ms]");
    }
}

void compat_write_sgf(const CompatGame *game, Buffer *out) {
    buffer_format(out, "(;FF[4]GM[4]GN[%" PRId64, game->number);
    write_escaped(out, "]EV[", black_name(game), ']');
    write_escaped(out, " x ", white_name(game), ']');
    buffer_add(out, "]DT[");
    write_date(game, out);
    buffer_format(out, "]RO[%" PRId64 ".%" PRId64 "]RU[%d]SZ[%d", game->round,
                  game->number_in_round, game->rule_number, game->game->rules.size);
    write_escaped(out, "]PB[", black_name(game), ']');
    write_escaped(out, "]PW[", white_name(game), ']');
    buffer_format(out, "]RE[%s]TE[", by_result(game, "B+1", "W+1", "0"));
    write_reason(game, out);
    buffer_add(out, "]\n");
    write_sgf_moves(game->game, out);
    buffer_add(out, ")\n\n");
}

static void write_remark(const Remark *remark, const char *name, Buffer *out) {
    for (const char *line = remark->text; *line;) {
        int length = (int)strcspn(line, "\n");
        buffer_format(out, "%d) %s: %.*s\n", remark->ply, name, length, line);
        line += length + (line[length] == '\n');
    }
}

void compat_write_messages(const CompatGame *game, Buffer *out) {
    buffer_format(out, "----------------------------------------\nGame ID: %" PRId64 "\n",
                  game->number);
    buffer_format(out, "Engines: %s x %s\n", black_name(game), white_name(game));
    int next[SEATS] = {0};
    for (int ply = 1; ply <= game->game->move_count + 1; ply++) {
        for (int seat = 0; seat < SEATS; seat++) {
            const Evidence *evidence = &game->record->evidence[seat];
            if (next[seat] < evidence->remark_count && evidence->remarks[next[seat]].ply == ply)
                write_remark(&evidence->remarks[next[seat]++], game->names[seat], out);
        }
    }
}

void compat_write_log(const CompatGame *game, Buffer *out) {
    for (int seat = 0; seat < SEATS; seat++) {
        const char *log = game->record->evidence[seat].log;
        buffer_format(out, "Game %" PRId64 ", %s:\n%s\n", game->number, game->names[seat],
                      log ? log : "");
    }
}
