#include "import/notations.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/pgn.h"
#include "arbiter/notation/psq.h"
#include "arbiter/notation/sgf.h"
#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "config/spelling.h"
#include "import/record.h"
#include "import/results/results.h"

enum { MAX_TITLE_LINES = 20 };

static bool deliver(ImportedGame *imported, FileLine place, const SourceVisitor *visitor) {
    Error fault;
    if (!record_read_note(imported, &fault) || !imported_game_check_names(imported, &fault))
        return visitor_reject(visitor, place, &fault);
    return visitor->game(visitor->context, imported, place);
}

static void tell(FileLine place, Sentence *note, const SourceVisitor *visitor) {
    sentence_set(note, "at-line", ARG_TEXT("path", place.path), ARG_NUMBER("line", place.line),
                 ARG_SENTENCE("cause", note));
    visitor->note(visitor->context, note);
}

static bool deliver_sheet(ImportedGame *imported, FileLine place, bool flips,
                          const SourceVisitor *visitor) {
    Scoresheet *sheet = &imported->sheet;
    if (sheet->stray) {
        Sentence note;
        sentence_set(&note, "import-stray-text", ARG_TEXT("text", sheet->stray));
        tell((FileLine){place.path, sheet->stray_line}, &note, visitor);
    }
    imported->can_flip = true;
    imported->is_flipped = flips;
    if (flips)
        scoresheet_flip(sheet);
    return deliver(imported, place, visitor);
}

bool notation_read_record(FileLine place, const char *line, const SourceVisitor *visitor) {
    if (!line[strspn(line, " \t,;`")]) /* blank, or the end of a fence copied from Markdown */
        return true;
    ImportedGame imported;
    Error fault;
    imported_game_init(&imported);
    bool going = record_read(&imported, line, &fault) ? deliver(&imported, place, visitor)
                                                      : visitor_reject(visitor, place, &fault);
    imported_game_free(&imported);
    return going;
}

static bool read_records(const char *path, char *text, const SourceVisitor *visitor) {
    bool going = true;
    bool in_title = true;
    for (FileLine place = {path, 1}; going && text; place.line++) {
        const char *line = strsep(&text, "\n");
        in_title = in_title && !strpbrk(line, "{}");
        going = in_title || notation_read_record(place, line, visitor);
    }
    return going;
}

/* Only those around a whole line, for a name may have curly quotes of its own. */
static void straighten_quoted_lines(char *text) {
    size_t length = strlen("“");
    for (char *at = strstr(text, "“"); at; at = strstr(at + 1, "“")) {
        char *end = at == text || at[-1] == '\n' ? strchrnul(at, '\n') : NULL;
        if (end && marks_after_quotation(at) == end && end[-1] != '"') {
            memcpy(at, (char[]){' ', ' ', '"'}, length);
            memcpy(end - length, (char[]){'"', ' ', ' '}, length);
        }
    }
}

static bool read_psq(const char *path, char *text, bool flips, const SourceVisitor *visitor) {
    straighten_quoted_lines(text);
    ImportedGame imported;
    Error fault;
    imported_game_init(&imported);
    imported.is_whole_file = true;
    bool going = psq_parse(path, text, &imported.sheet, &fault)
                     ? deliver_sheet(&imported, (FileLine){path, 1}, flips, visitor)
                     : visitor_reject(visitor, (FileLine){path, 0}, &fault);
    imported_game_free(&imported);
    return going;
}

static bool read_sgf(const char *path, char *text, bool flips, const SourceVisitor *visitor) {
    SgfReader reader = {text, 1, path};
    bool going = true;
    while (going && sgf_find_game(&reader)) {
        FileLine place = {path, reader.line};
        ImportedGame imported;
        Error fault;
        imported_game_init(&imported);
        going = sgf_parse(&reader, &imported.sheet, &fault)
                    ? deliver_sheet(&imported, place, flips, visitor)
                    : visitor_reject(visitor, (FileLine){path, 0}, &fault);
        imported_game_free(&imported);
    }
    return going;
}

static void add_trf_text(ImportedField *table, const char *key, const char *text,
                         Sentences *notes) {
    Error fault;
    if (!imported_field_add_detail(table, key, text, &fault))
        sentences_add(notes, "trf-detail-not-read", ARG_TEXT("key", key),
                      ARG_EXCERPT("text", text));
}

/* The event's other date may tell the order. */
static Date read_trf_date(const char *key, const char *text, const char *other, Sentences *notes) {
    Date date = 0;
    DateReading reading = text ? date_read(text, DAY_ORDER_UNKNOWN, &date) : DATE_VALID;
    if (reading == DATE_INVALID)
        sentences_add(notes, "trf-detail-not-read", ARG_TEXT("key", key),
                      ARG_EXCERPT("text", text));
    if (reading != DATE_AMBIGUOUS)
        return date;
    DayOrder order = other ? date_order_of(other) : DAY_ORDER_UNKNOWN;
    date_read(text, order ? order : DAY_FIRST, &date);
    if (!order)
        sentences_add(notes, "trf-date-guessed", ARG_TEXT("key", key), ARG_EXCERPT("text", text),
                      ARG_TEXT("date", date_text(date).text));
    return date;
}

/* What it guesses or cannot read goes into `notes`. */
static void take_trf_details(ImportedField *table, const TrfDetails *details, Sentences *notes) {
    table->first_day = read_trf_date("date", details->date, details->end_date, notes);
    table->last_day = read_trf_date("end_date", details->end_date, details->date, notes);
    add_trf_text(table, "place", details->place, notes);
    add_trf_text(table, "arbiter", details->arbiter, notes);
}

static bool read_trf(const char *path, char *text, const SourceVisitor *visitor) {
    ImportedField table = {.has_rules = true};
    TrfDetails details;
    Error fault;
    if (!trf_parse(path, text, &table.facts, &details, &fault))
        return visitor_reject(visitor, (FileLine){path, 0}, &fault);
    if (details.remark.length)
        visitor->note(visitor->context, &details.remark);
    if (details.team_remark.length)
        visitor->note(visitor->context, &details.team_remark);
    if (details.format_remark.length)
        visitor->note(visitor->context, &details.format_remark);
    table.event = details.date ? mem_format("%s %s", details.name ? details.name : "", details.date)
                               : mem_text(details.name);
    table.name = mem_text(details.name);
    table.is_unrated = details.is_unrated;
    Sentences notes = {0};
    take_trf_details(&table, &details, &notes);
    for (int i = 0; i < notes.count; i++) {
        Sentence note;
        sentence_set(&note, "in", ARG_TEXT("place", path), ARG_SENTENCE("cause", &notes.items[i]));
        visitor->note(visitor->context, &note);
    }
    sentences_free(&notes);
    bool is_good = true;
    for (int i = 0; is_good && i < table.facts.entry_count; i++) {
        numbers_add(&table.positions, i + 1);
        is_good = imported_name_check(&table.facts.entries[i].name, &fault);
    }
    FileLine place = {path, 1};
    bool going = is_good ? visitor->table(visitor->context, &table, place)
                         : visitor_reject(visitor, place, &fault);
    imported_field_free(&table);
    trf_details_free(&details);
    return going;
}

static bool read_pgn(const char *path, char *text, const SourceVisitor *visitor) {
    PgnReader reader = {text, 1};
    bool going = true;
    while (going && pgn_find_game(&reader)) {
        FileLine place = {path, reader.line};
        ImportedGame imported;
        Error fault;
        imported_game_init(&imported);
        imported.is_from_pgn = true;
        bool is_read = pgn_parse(&reader, &imported.sheet, &imported.day, &fault);
        imported.field.is_unrated = imported.sheet.is_unrated;
        going =
            is_read ? deliver(&imported, place, visitor) : visitor_reject(visitor, place, &fault);
        imported_game_free(&imported);
    }
    return going;
}

static bool is_trf_line(const char *line) {
    return (strncmp(line, "001", 3) == 0 || strncmp(line, "012", 3) == 0) &&
           strchr(" \t;", line[3]);
}

Notation notation_of(const char *text) {
    const char *whole = text;
    for (int lines = 0; lines <= MAX_TITLE_LINES; lines++) {
        text = marks_skip(text, " \t\n");
        if (*text == '{')
            return NOTATION_JSONL;
        if (sgf_is_start(text))
            return NOTATION_SGF;
        if (psq_is_header(text))
            return NOTATION_PSQ;
        if (pgn_is_start(text))
            return NOTATION_PGN;
        if (is_trf_line(text)) /* or a row that is numbered so */
            return lines && results_is_start(whole) ? NOTATION_RESULTS : NOTATION_TRF;
        text = strchrnul(text, '\n');
    }
    return results_is_start(whole) ? NOTATION_RESULTS : NOTATION_UNKNOWN;
}

static bool reject_unknown(const char *path, const SourceVisitor *visitor) {
    Error fault;
    bool is_sheet = fnmatch("*.[ct]sv", path, FNM_CASEFOLD) == 0;
    error_set(&fault, ERROR_INPUT, is_sheet ? "results-no-header" : "import-unknown-kind");
    return visitor_reject(visitor, (FileLine){path, 1}, &fault);
}

bool notation_read_text(const char *path, char *text, bool flips, const SourceVisitor *visitor) {
    char first = text[strspn(text, " \t\n")];
    switch (notation_of(text)) {
    case NOTATION_JSONL: /* of one JSON list, every line would be named as bad */
        return first == '[' ? reject_unknown(path, visitor) : read_records(path, text, visitor);
    case NOTATION_SGF:
        return read_sgf(path, text, flips, visitor);
    case NOTATION_PSQ:
        return read_psq(path, text, flips, visitor);
    case NOTATION_PGN:
        return read_pgn(path, text, visitor);
    case NOTATION_TRF:
        return read_trf(path, text, visitor);
    case NOTATION_RESULTS:
        return results_read_text(path, text, visitor);
    default: /* an export of no games is blank */
        return !first || reject_unknown(path, visitor);
    }
}
