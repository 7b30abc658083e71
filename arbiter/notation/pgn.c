#include "arbiter/notation/pgn.h"

#include <time.h>

static void add_tag(Buffer *out, const char *name, const char *value) {
    buffer_format(out, "[%s \"", name);
    scoresheet_add_escaped(out, value, "\\\"");
    buffer_add(out, "\"]\n");
}

static void add_date(Buffer *out, int64_t moment) {
    time_t seconds = (time_t)(moment / 1000);
    struct tm day;
    char text[32];
    bool known =
        moment && gmtime_r(&seconds, &day) && strftime(text, sizeof text, "%Y.%m.%d", &day);
    add_tag(out, "Date", known ? text : "????.??.??");
}

void pgn_write(const Scoresheet *sheet, Buffer *out) {
    /* PGN has no result for a game that both lose. */
    const char *result = sheet->result == RESULT_BOTH_LOSE ? "*" : result_names[sheet->result];
    add_tag(out, "Event", sheet->event);
    add_tag(out, "Site", "?");
    add_date(out, sheet->played_at);
    buffer_format(out, "[Round \"%d.%d.%d\"]\n", sheet->round, sheet->match, sheet->game);
    add_tag(out, "White", sheet->black);
    add_tag(out, "Black", sheet->white);
    add_tag(out, "Result", result);
    add_tag(out, "Rule", rule_names[sheet->rules.rule]);
    add_tag(out, "Reason", reason_names[sheet->reason]);
    buffer_format(out, "[BoardSize \"%d\"]\n\n%s\n\n", sheet->rules.size, result);
}
