/* The part of source.h that tells a text's kind, and reads its games. */
#include <stdlib.h>
#include <string.h>

#include "arbiter/notation/psq.h"
#include "arbiter/notation/sgf.h"
#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/marks.h"
#include "import/source.h"
#include "words/words.h"

enum { MAX_TITLE_LINES = 20 };

typedef bool TextReader(const char *path, char *text, const Receiver *receiver);

/* Line 0 is for a fault that begins with its own. */
static bool reject(Origin origin, Error *fault, const Receiver *receiver) {
    if (origin.line)
        error_wrap(fault, "at-line", ARG_TEXT("path", origin.path),
                   ARG_NUMBER("line", origin.line));
    receiver->bad(receiver->context, fault);
    return true;
}

static bool deliver(Arrival *arrival, Origin origin, const Receiver *receiver) {
    Error fault;
    if (!arrival_read_note(arrival, &fault) || !arrival_check_names(arrival, &fault))
        return reject(origin, &fault, receiver);
    return receiver->game(receiver->context, arrival, origin);
}

bool source_read_record(Origin origin, const char *line, const Receiver *receiver) {
    if (!line[strspn(line, " \t,;`")]) /* blank, or the end of a fence copied from Markdown */
        return true;
    Arrival arrival;
    Error fault;
    arrival_init(&arrival);
    bool going = arrival_read_record(&arrival, line, &fault) ? deliver(&arrival, origin, receiver)
                                                             : reject(origin, &fault, receiver);
    arrival_free(&arrival);
    return going;
}

static bool read_records(const char *path, char *text, const Receiver *receiver) {
    bool going = true;
    bool in_title = true;
    for (Origin origin = {path, 1}; going && text; origin.line++) {
        const char *line = strsep(&text, "\n");
        in_title = in_title && !strpbrk(line, "{}");
        going = in_title || source_read_record(origin, line, receiver);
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

static bool read_psq(const char *path, char *text, const Receiver *receiver) {
    straighten_quoted_lines(text);
    Arrival arrival;
    Error fault;
    arrival_init(&arrival);
    bool going = psq_parse(path, text, &arrival.sheet, &fault)
                     ? deliver(&arrival, (Origin){path, 1}, receiver)
                     : reject((Origin){path, 0}, &fault, receiver);
    arrival_free(&arrival);
    return going;
}

static bool read_sgf(const char *path, char *text, const Receiver *receiver) {
    SgfReader reader = {text, 1, path};
    bool going = true;
    while (going && sgf_find_game(&reader)) {
        Origin origin = {path, reader.line};
        Arrival arrival;
        Error fault;
        arrival_init(&arrival);
        going = sgf_parse(&reader, &arrival.sheet, &fault)
                    ? deliver(&arrival, origin, receiver)
                    : reject((Origin){path, 0}, &fault, receiver);
        arrival_free(&arrival);
    }
    return going;
}

static bool read_trf(const char *path, char *text, const Receiver *receiver) {
    Context table = {.has_rules = true};
    char *name = NULL;
    Error fault;
    if (!trf_parse(path, text, &table.facts, &name, &fault))
        return reject((Origin){path, 0}, &fault, receiver);
    bool is_good = true;
    for (int i = 0; is_good && i < table.facts.entry_count; i++) {
        numbers_add(&table.positions, i + 1);
        is_good = arrival_check_name(&table.facts.entries[i].name, &fault);
    }
    Origin origin = {path, 1};
    bool going = is_good ? receiver->table(receiver->context, &table, origin)
                         : reject(origin, &fault, receiver);
    context_free(&table);
    free(name);
    return going;
}

static bool is_trf_line(const char *line) {
    return (strncmp(line, "001", 3) == 0 || strncmp(line, "012", 3) == 0) &&
           strchr(" \t;", line[3]);
}

static TextReader *reader_for(const char *text) {
    for (int lines = 0; lines <= MAX_TITLE_LINES; lines++) {
        text = marks_skip(text, " \t\n");
        if (*text == '{')
            return read_records;
        if (sgf_is_start(text))
            return read_sgf;
        if (psq_is_header(text))
            return read_psq;
        if (is_trf_line(text))
            return read_trf;
        text = strchrnul(text, '\n');
    }
    return NULL;
}

bool source_read_text(const char *path, char *text, const Receiver *receiver) {
    TextReader *read = reader_for(text);
    if (read == read_records && text[strspn(text, " \t\n")] == '[')
        read = NULL; /* one JSON list, whose every line would be named as bad */
    if (read)
        return read(path, text, receiver);
    if (!text[strspn(text, " \t\n")])
        return true; /* as an export of no games is */
    Error fault;
    error_input(&fault, "this is not a file of games; .psq, SGF, jsonl (a JSON object on each "
                        "line) and TRF can be imported");
    return reject((Origin){path, 1}, &fault, receiver);
}
