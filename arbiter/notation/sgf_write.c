/* The half of sgf.h that writes. */
#include "arbiter/notation/sgf.h"

enum { MOVES_IN_A_LINE = 6 };

static void add_text(Buffer *out, const char *property, const char *text) {
    buffer_format(out, "%s[", property);
    scoresheet_add_escaped(out, text, "\\]");
    buffer_add_char(out, ']');
}

static const char *how_won(Reason reason) {
    if (reason == REASON_RESIGNATION)
        return "R";
    if (reason == REASON_TIME)
        return "T";
    return reason_is_forfeit(reason) ? "F" : "";
}

static void add_result(Buffer *out, const Scoresheet *sheet) {
    if (sheet->result == RESULT_BLACK_WINS || sheet->result == RESULT_WHITE_WINS)
        buffer_format(out, "RE[%c+%s]", sheet->result == RESULT_BLACK_WINS ? 'B' : 'W',
                      how_won(sheet->reason));
    else
        add_text(out, "RE", sheet->result == RESULT_DRAW ? "0" : "Void");
}

static void add_move(Buffer *out, const Scoresheet *sheet, int index) {
    Point point = sheet->moves[index];
    buffer_add(out, index % MOVES_IN_A_LINE ? ";" : "\n;");
    buffer_add(out, index % 2 ? "W[" : "B[");
    if (!point_equals(point, PASS_POINT)) {
        buffer_add_char(out, (char)('a' + point.x));
        buffer_add_char(out, (char)('a' + point.y));
    }
    buffer_add_char(out, ']');
    if (index < sheet->book)
        buffer_add(out, "C[opening move]");
    else if (sheet->times[index])
        buffer_format(out, "C[%lldms]", (long long)sheet->times[index]);
}

void sgf_write(const Scoresheet *sheet, Buffer *out) {
    buffer_format(out, "(;FF[4]GM[4]CA[UTF-8]SZ[%d]RU[%s]", sheet->rules.size,
                  rule_names[sheet->rules.rule]);
    add_text(out, "EV", sheet->event);
    buffer_format(out, "RO[%d]GN[%d.%d]", sheet->round, sheet->match, sheet->game);
    add_text(out, "PB", sheet->black);
    add_text(out, "PW", sheet->white);
    add_result(out, sheet);
    if (sheet->note)
        add_text(out, "\nXG", sheet->note);
    for (int i = 0; i < sheet->move_count; i++)
        add_move(out, sheet, i);
    buffer_add(out, ")\n");
}
