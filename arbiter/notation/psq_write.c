/* The half of psq.h that writes. */
#include <string.h>
#include <strings.h>

#include "arbiter/notation/psq.h"

/* A line that starts with a number would be read as a move, and readers drop one ".zip". */
static void add_name(Buffer *out, const char *name) {
    size_t length = strlen(name);
    bool is_plain = !strchr("0123456789-,;\"", *name) && !strchr(",;\"", name[length - 1]) &&
                    (length < 4 || strcasecmp(name + length - 4, ".zip") != 0);
    buffer_format(out, is_plain ? "%s\r\n" : "\"%s.zip\"\r\n", name);
}

static int result_by_seat(const Scoresheet *sheet) {
    if (sheet->result != RESULT_BLACK_WINS && sheet->result != RESULT_WHITE_WINS)
        return 0;
    return (sheet->result == RESULT_BLACK_WINS) == (sheet->book % 2 == 0) ? 1 : 2;
}

void psq_write(const Scoresheet *sheet, Buffer *out) {
    int size = sheet->rules.size;
    buffer_format(out, "Piskvorky %dx%d, 11:11, 0\r\n", size, size);
    for (int i = 0; i < sheet->move_count; i++)
        buffer_format(out, "%d,%d,%lld\r\n", sheet->moves[i].x + 1, sheet->moves[i].y + 1,
                      (long long)sheet->times[i]);
    add_name(out, sheet->black);
    add_name(out, sheet->white);
    buffer_format(out, "-1\r\n%d,%s\r\n", result_by_seat(sheet), rule_names[sheet->rules.rule]);
    if (sheet->note)
        buffer_format(out, "gomokud %s\r\n", sheet->note);
}
