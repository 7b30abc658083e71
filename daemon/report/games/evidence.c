#include "report/games/evidence.h"

#include <string.h>
#include <time.h>

#include "arbiter/notation/point.h"
#include "base/file.h"
#include "base/text.h"
#include "config/option/quantity.h"
#include "report/games/record.h"
#include "report/phrases.h"
#include "store/games/games.h"
#include "words/words.h"

enum { LABEL_WIDTH = 12 };

#define say(...) phrase_say(words_terminal_language(), __VA_ARGS__)

/* Each `heading` and `label` is a code. */

static void add_lines(Buffer *out, const char *heading, const char *text) {
    if (!text || !*text)
        return;
    buffer_format(out, "\n  %s:\n", say(heading).text);
    text_add_lines(out, "    ", text, strlen(text));
}

static void add_field(Buffer *out, const char *label, const char *text) {
    if (!text)
        return;
    Phrase shown = say(label);
    buffer_format(out, "  %s%*s", shown.text, LABEL_WIDTH - text_width(shown.text), "");
    text_add_printable(out, text, strlen(text));
    buffer_add_char(out, '\n');
}

static void add_time(Buffer *clock, const char *code, Millis time) {
    if (!time)
        return;
    Buffer duration = {0};
    duration_write(&duration, time);
    buffer_format(clock, "%s%s", clock->length ? "; " : "",
                  say(code, ARG_TEXT("time", duration.data)).text);
    buffer_free(&duration);
}

static void add_clock(Buffer *out, TimeControl time) {
    Buffer clock = {0};
    add_time(&clock, "evidence-move-time", time.move_time);
    add_time(&clock, "evidence-game-time", time.game_time);
    add_time(&clock, "evidence-increment", time.increment);
    add_field(out, "evidence-clock", clock.data);
    buffer_free(&clock);
}

static void add_usage(Buffer *out, const Usage *usage) {
    Phrase seconds = phrase_format("%.3f", (double)usage->cpu_ms / 1000);
    Phrase memory = phrase_format("%.1f", (double)usage->peak_memory / (double)MIB);
    add_field(
        out, "evidence-used",
        say("evidence-usage", ARG_TEXT("seconds", seconds.text), ARG_TEXT("memory", memory.text))
            .text);
}

static void add_remarks(Buffer *out, const Evidence *evidence) {
    Buffer lines = {0};
    for (int i = 0; i < evidence->remark_count; i++)
        buffer_format(&lines, "%3d  %s\n", evidence->remarks[i].ply, evidence->remarks[i].text);
    add_lines(out, "evidence-remarks", lines.data);
    buffer_free(&lines);
}

static void add_player(Buffer *out, const char *name, const GameRecord *record, Seat seat,
                       const Evidence *evidence) {
    const Usage *usage = &record->usage[seat];
    buffer_add_char(out, '\n');
    text_add_printable(out, name, strlen(name));
    buffer_add_char(out, '\n');
    add_field(out, "evidence-fault", evidence->summary);
    add_field(out, "evidence-process", evidence->ending);
    add_clock(out, record->rules.time[seat]);
    if (usage->measured)
        add_usage(out, usage);
    add_lines(out, "evidence-dialogue-end", evidence->dialogue);
    add_lines(out, "evidence-error-tail",
              evidence->error_tail ? evidence->error_tail : evidence->log_errors);
    add_remarks(out, evidence);
    add_lines(out, "evidence-dialogue", evidence->log);
}

static void add_date(Buffer *out, int64_t millis) {
    time_t seconds = millis / 1000;
    struct tm date;
    char text[40];
    if (millis && gmtime_r(&seconds, &date) && strftime(text, sizeof text, "%F %T UTC", &date))
        add_field(out, "evidence-started", text);
}

static void add_rules(Buffer *out, const GameRules *rules) {
    const char *language = words_terminal_language();
    Phrase text =
        say("evidence-rules-text", ARG_TEXT("rule", phrase_rule(language, rules->rule).text),
            ARG_NUMBER("size", rules->size),
            ARG_TEXT("opening", phrase_opening(language, rules->opening).text));
    add_field(out, "evidence-rules", text.text);
}

static void add_moves(Buffer *out, const Game *game) {
    Buffer moves = {0};
    for (int i = 0; i < game->move_count; i++)
        buffer_format(&moves, "%s%s", i ? " " : "", point_name(game->moves[i]).text);
    add_field(out, "evidence-moves", moves.length ? moves.data : say("evidence-no-moves").text);
    buffer_free(&moves);
}

static bool add_game(Buffer *out, const StoredTournament *tournament, const GameRecord *record,
                     Error *error) {
    Game game;
    if (!game_record_replay(record, &game, error) ||
        !record_write_summary(record, &tournament->facts, out, error))
        return false;
    add_field(out, "evidence-tournament", tournament->name);
    add_field(out, "evidence-game-id", phrase_format("%lld", (long long)record->id).text);
    add_rules(out, &record->rules);
    add_date(out, record->started_at);
    add_moves(out, &game);
    return true;
}

bool evidence_write(Store *store, const StoredTournament *tournament, const GameRecord *record,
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
