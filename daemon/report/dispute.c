#include "report/dispute.h"

#include <string.h>
#include <time.h>

#include "arbiter/notation/point.h"
#include "base/file.h"
#include "base/text.h"
#include "config/option/quantity.h"
#include "report/record.h"
#include "store/evidence.h"

static void add_lines(Buffer *out, const char *heading, const char *text) {
    if (!text || !*text)
        return;
    buffer_format(out, "\n  %s:\n", heading);
    text_add_lines(out, "    ", text, strlen(text));
}

static void add_field(Buffer *out, const char *label, const char *text) {
    if (!text)
        return;
    buffer_format(out, "  %-12s", label);
    text_add_printable(out, text, strlen(text));
    buffer_add_char(out, '\n');
}

static void add_time(Buffer *out, const char *before, Millis time, const char *after) {
    if (!time)
        return;
    buffer_add(out, before);
    duration_write(out, time);
    buffer_add(out, after);
}

static void add_clock(Buffer *out, TimeControl time) {
    buffer_add(out, "  Clock      ");
    add_time(out, " ", time.move_time, " a move;");
    add_time(out, " ", time.game_time, " a game;");
    add_time(out, " plus ", time.increment, " a move;");
    if (out->data[out->length - 1] == ';')
        out->length--;
    buffer_add_char(out, '\n');
}

static void add_remarks(Buffer *out, const Evidence *evidence) {
    Buffer lines = {0};
    for (int i = 0; i < evidence->remark_count; i++)
        buffer_format(&lines, "%3d  %s\n", evidence->remarks[i].ply, evidence->remarks[i].text);
    add_lines(out, "Its last MESSAGE before each move", lines.data);
    buffer_free(&lines);
}

static void add_player(Buffer *out, const char *name, const GameRecord *record, Seat seat,
                       const Evidence *evidence) {
    const Usage *usage = &record->usage[seat];
    buffer_add_char(out, '\n');
    text_add_printable(out, name, strlen(name));
    buffer_add_char(out, '\n');
    add_field(out, "Fault", evidence->summary);
    add_field(out, "Process", evidence->ending);
    add_clock(out, record->rules.time[seat]);
    if (usage->measured)
        buffer_format(out, "  Used        %.3f s of CPU, and at most %.1f MiB\n",
                      (double)usage->cpu_ms / 1000, (double)usage->peak_memory / MIB);
    add_lines(out, "The end of the dialogue (seconds; > to the engine, < from it)",
              evidence->dialogue);
    add_lines(out, "The end of its standard error", evidence->error_tail);
    add_remarks(out, evidence);
    add_lines(out, "The whole dialogue (seconds; > to the engine, < from it)", evidence->log);
}

static void add_date(Buffer *out, int64_t millis) {
    time_t seconds = millis / 1000;
    struct tm date;
    char text[40];
    if (millis && gmtime_r(&seconds, &date) && strftime(text, sizeof text, "%F %T UTC", &date))
        add_field(out, "Started", text);
}

static bool add_game(Buffer *out, const StoredTournament *tournament, const GameRecord *record,
                     Error *error) {
    Game game;
    if (!game_record_replay(record, &game, error) ||
        !record_write_summary(record, &tournament->facts, out, error))
        return false;
    add_field(out, "Tournament", tournament->name);
    buffer_format(out, "  Game id     %lld\n  Rules       %s, %dx%d, %s opening\n",
                  (long long)record->id, rule_names[record->rules.rule], record->rules.size,
                  record->rules.size, opening_names[record->rules.opening]);
    add_date(out, record->started_at);
    buffer_add(out, "  Moves      ");
    for (int i = 0; i < game.move_count; i++) {
        PointName name = point_name(game.moves[i]);
        buffer_format(out, " %s", name.text);
    }
    buffer_add(out, game.move_count ? "\n" : " none\n");
    return true;
}

bool dispute_write(Store *store, const StoredTournament *tournament, const GameRecord *record,
                   int only, Buffer *out, Error *error) {
    bool done = add_game(out, tournament, record, error);
    for (Seat seat = SEAT_OPENER; done && seat <= SEAT_SECOND; seat++) {
        int entry = record->entries[seat];
        if (only != NO_ENTRY && entry != only)
            continue;
        Evidence evidence = {0};
        done = store_load_evidence(store, record->id, seat, &evidence, error);
        add_player(out, tournament->facts.entries[entry].name, record, seat, &evidence);
        evidence_free(&evidence);
    }
    return done;
}
