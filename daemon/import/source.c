#include "import/source.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "arbiter/notation/pgn.h"
#include "arbiter/notation/psq.h"
#include "arbiter/notation/sgf.h"
#include "arbiter/notation/trf/trf.h"
#include "arbiter/support/marks.h"
#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "config/workbook/workbook.h"
#include "import/details.h"
#include "import/lookup.h"
#include "import/record.h"
#include "import/results/results.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_FILE_BYTES = 512 * MIB, STREAM_FROM_BYTES = MIB };
enum { MAX_LINE_MIB = 4, MAX_LINE_BYTES = MAX_LINE_MIB * MIB };

/* After a line of this length, no further record is looked for. */
enum { ENDLESS_BYTES = 32 * MIB };

enum { MAX_TITLE_LINES = 20, HEAD_BYTES = 4 * KIB };

typedef bool TextReader(const char *path, char *text, bool flips, const SourceVisitor *visitor);

/* Line 0 is for a fault that begins with its own. */
static bool reject(FileLine place, Error *fault, const SourceVisitor *visitor) {
    if (place.line)
        error_wrap(fault, "at-line", ARG_TEXT("path", place.path), ARG_NUMBER("line", place.line));
    visitor->bad(visitor->context, fault);
    return true;
}

static bool deliver(ImportedGame *imported, FileLine place, const SourceVisitor *visitor) {
    Error fault;
    if (!record_read_note(imported, &fault) || !imported_game_check_names(imported, &fault))
        return reject(place, &fault, visitor);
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

/* One line of jsonl, which may be blank. */
static bool read_record(FileLine place, const char *line, const SourceVisitor *visitor) {
    if (!line[strspn(line, " \t,;`")]) /* blank, or the end of a fence copied from Markdown */
        return true;
    ImportedGame imported;
    Error fault;
    imported_game_init(&imported);
    bool going = record_read(&imported, line, &fault) ? deliver(&imported, place, visitor)
                                                      : reject(place, &fault, visitor);
    imported_game_free(&imported);
    return going;
}

static bool read_records(const char *path, char *text, bool flips, const SourceVisitor *visitor) {
    (void)flips;
    bool going = true;
    bool in_title = true;
    for (FileLine place = {path, 1}; going && text; place.line++) {
        const char *line = strsep(&text, "\n");
        in_title = in_title && !strpbrk(line, "{}");
        going = in_title || read_record(place, line, visitor);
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
                     : reject((FileLine){path, 0}, &fault, visitor);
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
                    : reject((FileLine){path, 0}, &fault, visitor);
        imported_game_free(&imported);
    }
    return going;
}

static bool read_trf(const char *path, char *text, bool flips, const SourceVisitor *visitor) {
    (void)flips;
    ImportedField table = {.has_rules = true};
    TrfDetails details;
    Error fault;
    if (!trf_parse(path, text, &table.facts, &details, &fault))
        return reject((FileLine){path, 0}, &fault, visitor);
    if (details.remark.length)
        visitor->note(visitor->context, &details.remark);
    if (details.team_remark.length)
        visitor->note(visitor->context, &details.team_remark);
    table.event = details.date ? mem_format("%s %s", details.name ? details.name : "", details.date)
                               : mem_text(details.name);
    table.name = mem_text(details.name);
    Sentences notes = {0};
    details_take_from_trf(&table, &details, &notes);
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
    bool going =
        is_good ? visitor->table(visitor->context, &table, place) : reject(place, &fault, visitor);
    imported_field_free(&table);
    trf_details_free(&details);
    return going;
}

static bool read_pgn(const char *path, char *text, bool flips, const SourceVisitor *visitor) {
    (void)flips;
    PgnReader reader = {text, 1};
    bool going = true;
    while (going && pgn_find_game(&reader)) {
        FileLine place = {path, reader.line};
        ImportedGame imported;
        Error fault;
        imported_game_init(&imported);
        imported.is_from_pgn = true;
        going = pgn_parse(&reader, &imported.sheet, &imported.day, &fault)
                    ? deliver(&imported, place, visitor)
                    : reject(place, &fault, visitor);
        imported_game_free(&imported);
    }
    return going;
}

static bool read_results(const char *path, char *text, bool flips, const SourceVisitor *visitor) {
    (void)flips;
    return results_read_text(path, text, visitor);
}

static bool is_trf_line(const char *line) {
    return (strncmp(line, "001", 3) == 0 || strncmp(line, "012", 3) == 0) &&
           strchr(" \t;", line[3]);
}

static TextReader *reader_for(const char *text) {
    const char *whole = text;
    for (int lines = 0; lines <= MAX_TITLE_LINES; lines++) {
        text = marks_skip(text, " \t\n");
        if (*text == '{')
            return read_records;
        if (sgf_is_start(text))
            return read_sgf;
        if (psq_is_header(text))
            return read_psq;
        if (pgn_is_start(text))
            return read_pgn;
        if (is_trf_line(text)) /* or a row that is numbered so */
            return lines && results_is_start(whole) ? read_results : read_trf;
        text = strchrnul(text, '\n');
    }
    return results_is_start(whole) ? read_results : NULL;
}

bool source_read_text(const char *path, char *text, bool flips, const SourceVisitor *visitor) {
    TextReader *read = reader_for(text);
    if (read == read_records && text[strspn(text, " \t\n")] == '[')
        read = NULL; /* one JSON list, whose every line would be named as bad */
    if (read)
        return read(path, text, flips, visitor);
    if (!text[strspn(text, " \t\n")])
        return true; /* as an export of no games is */
    Error fault;
    bool is_sheet = fnmatch("*.[ct]sv", path, FNM_CASEFOLD) == 0;
    error_set(&fault, ERROR_INPUT, is_sheet ? "results-no-header" : "import-unknown-kind");
    return reject((FileLine){path, 1}, &fault, visitor);
}

/* Finding and reading the files. */

typedef struct {
    const SourceVisitor *visitor;
    const char *encoding;
    bool flips;
    int depth; /* in folders */
    Lookup visited;
    bool has_games; /* a file that is no mere list of results has been read */
    int list_count;
    char **lists; /* the paths of those lists that wait for the end */
    bool reads_lists;
} Walk;

static bool report_unreadable(const Walk *walk, const char *path, const char *why) {
    Error fault;
    error_set(&fault, ERROR_INPUT, "file-unreadable", ARG_TEXT("why", why));
    error_wrap(&fault, "in", ARG_TEXT("place", path));
    walk->visitor->bad(walk->visitor->context, &fault);
    return true;
}

static const char *past_mark(const char *text) {
    return text + (strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
}

/* Keeps at most one byte past the limit, in room for MAX_LINE_BYTES + 2, but counts them all. */
static bool read_line(FILE *file, char *line, size_t *length) {
    int c = getc_unlocked(file);
    for (*length = 0; c != EOF && c != '\n' && c != '\r' && *length < ENDLESS_BYTES; ++*length) {
        if (*length <= MAX_LINE_BYTES) /* JSON refuses 0 and 1 alike, and NUL would hide the rest */
            line[*length] = (char)(c ? c : 1);
        c = getc_unlocked(file);
    }
    line[*length <= MAX_LINE_BYTES ? *length : MAX_LINE_BYTES + 1] = '\0';
    int next = c == '\r' ? getc_unlocked(file) : '\n';
    if (next != '\n')
        ungetc(next, file);
    return c != EOF || *length > 0;
}

static bool stream_records(Walk *walk, const char *path, FILE *file) {
    walk->has_games = true;
    char *line = mem_resize(NULL, MAX_LINE_BYTES + 2, 1);
    size_t length = 0;
    bool going = true;
    for (FileLine place = {path, 1};
         going && length < ENDLESS_BYTES && read_line(file, line, &length); place.line++) {
        Error fault;
        if (length <= MAX_LINE_BYTES) {
            going = read_record(place, past_mark(line), walk->visitor);
        } else {
            error_set(&fault, ERROR_INPUT,
                      length < ENDLESS_BYTES ? "import-line-too-long" : "import-line-endless",
                      ARG_NUMBER("most", MAX_LINE_MIB));
            reject(place, &fault, walk->visitor);
        }
    }
    if (ferror(file))
        report_unreadable(walk, path, strerror(errno));
    free(line);
    fclose(file);
    return going;
}

/* Null unless the file is jsonl in UTF-8, which can be read a line at a time. */
static FILE *open_records(const Walk *walk, const char *path) {
    FILE *file = walk->encoding ? NULL : fopen(path, "re");
    char start[64] = {0};
    if (file && fread(start, 1, sizeof start - 1, file) > 0) {
        const char *at = past_mark(start);
        at += strspn(at, " \t\r\n");
        if (at[0] == '{' && at[1] && fseek(file, 0, SEEK_SET) == 0)
            return file;
    }
    if (file)
        fclose(file);
    return NULL;
}

/* The first bytes, without the zeros of UTF-16, which is enough to tell a file's kind. */
static bool read_head(const char *path, char head[HEAD_BYTES]) {
    FILE *file = path_is_file(path) ? fopen(path, "re") : NULL;
    size_t length = 0;
    for (int i = 1, c; file && i < HEAD_BYTES && (c = getc(file)) != EOF; i++)
        if (c)
            head[length++] = (char)(c == '\r' ? '\n' : c);
    head[length] = '\0';
    return file && fclose(file) == 0;
}

/* A league's folder also holds tables and logs. A file that is named as a game is a bad one, unless
 * it is the hidden twin that macOS gives each file. */
static bool is_other_file(const Walk *walk, const char *path, const char *text) {
    TextReader *read = reader_for(text);
    bool must_name_black = read == read_records || read == read_pgn;
    if (!walk->depth || (read && (!must_name_black || strcasestr(text, "black"))))
        return false;
    return fnmatch("*.@(psq|sgf|jsonl|trf)", path_name(path), FNM_EXTMATCH | FNM_CASEFOLD) != 0 ||
           path_name(path)[0] == '.';
}

static bool pass_over(const Walk *walk, const char *path) {
    Sentence note;
    sentence_set(&note, "import-passed-over", ARG_TEXT("path", path));
    walk->visitor->note(walk->visitor->context, &note);
    return true;
}

/* A league's folder repeats its games as bare results, in result.pgn or a spreadsheet. So such a
 * file waits until it is known whether there are any games. */
static bool waits(Walk *walk, const char *path) {
    if (walk->reads_lists || (!walk->depth && strcasecmp(path_name(path), "result.pgn") != 0))
        return false;
    walk->lists = (char **)mem_append((void *)walk->lists, walk->list_count, sizeof *walk->lists);
    walk->lists[walk->list_count++] = mem_text(path);
    return true;
}

static bool read_workbook(Walk *walk, const char *path) {
    Buffer bytes = {0};
    Error fault;
    bool is_whole = file_read_bytes(path, RESULTS_MAX_WORKBOOK_BYTES, &bytes, &fault), going = true;
    if (walk->depth && !(is_whole && results_workbook_has_any(bytes.data, bytes.length)))
        pass_over(walk, path);
    else if (!is_whole)
        reject((FileLine){path, 0}, &fault, walk->visitor);
    else if (!waits(walk, path))
        going = results_read_workbook(path, bytes.data, bytes.length, walk->visitor);
    buffer_free(&bytes);
    return going;
}

static bool is_workbook(const char *path) {
    char start[16];
    FILE *file = path_is_file(path) ? fopen(path, "re") : NULL;
    size_t length = file ? fread(start, 1, sizeof start, file) : 0;
    return file && fclose(file) == 0 && workbook_is_start(start, length);
}

/* A file that could not be read as text. */
static bool read_undecoded(Walk *walk, const char *path, Error *fault) {
    if (is_workbook(path))
        return read_workbook(walk, path);
    char head[HEAD_BYTES];
    bool has_head = read_head(path, head);
    if (has_head && is_other_file(walk, path, past_mark(head)))
        return pass_over(walk, path);
    FILE *records = has_head ? open_records(walk, path) : NULL;
    if (records) /* one damaged line need not cost the others */
        return stream_records(walk, path, records);
    char *declared = walk->encoding ? NULL : sgf_declared_encoding(head);
    char *text = declared ? file_read_text(path, declared, MAX_FILE_BYTES, fault) : NULL;
    walk->has_games |= text != NULL;
    bool going = text ? source_read_text(path, text, walk->flips, walk->visitor)
                      : reject((FileLine){path, 0}, fault, walk->visitor);
    free(text);
    free(declared);
    return going;
}

static bool read_text(Walk *walk, const char *path, char *text) {
    TextReader *read = reader_for(text);
    bool is_list = read == read_pgn || read == read_results;
    walk->has_games |= read && !is_list;
    return (is_list && waits(walk, path)) ||
           source_read_text(path, text, walk->flips, walk->visitor);
}

static bool read_file(Walk *walk, const char *path, const struct stat *status) {
    FILE *records = status->st_size > STREAM_FROM_BYTES ? open_records(walk, path) : NULL;
    if (records)
        return stream_records(walk, path, records);
    Error fault;
    char *text = file_read_text(path, walk->encoding, MAX_FILE_BYTES, &fault);
    if (!text)
        return read_undecoded(walk, path, &fault);
    bool going = true;
    if (!text[strspn(text, " \t\n")]) /* an export of no games, or a save that failed */
        log_say("import-file-empty", ARG_TEXT("path", path));
    else if (is_other_file(walk, path, text))
        pass_over(walk, path);
    else
        going = read_text(walk, path, text);
    free(text);
    return going;
}

static bool read_path(Walk *walk, const char *path);

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static int is_child(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool read_folder(Walk *walk, const char *path) {
    struct dirent **children = NULL;
    int count = scandir(path, &children, is_child, by_name);
    if (count < 0)
        return report_unreadable(walk, path, strerror(errno));
    bool going = true;
    walk->depth++;
    for (int i = 0; going && i < count; i++) {
        char *child = path_join(path, children[i]->d_name);
        going = read_path(walk, child);
        free(child);
    }
    walk->depth--;
    /* Only now, since holes all over the heap would slow every allocation down. */
    for (int i = 0; i < count; i++)
        free(children[i]);
    free(children);
    return going;
}

static bool is_first_visit(Walk *walk, const struct stat *status) {
    char key[40];
    snprintf(key, sizeof key, "%llx %llx", (unsigned long long)status->st_dev,
             (unsigned long long)status->st_ino);
    bool is_first = !lookup_get(&walk->visited, key);
    lookup_set(&walk->visited, key, 1);
    return is_first;
}

static bool read_path(Walk *walk, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return report_unreadable(walk, path, strerror(errno));
    if (!is_first_visit(walk, &status))
        return true;
    return S_ISDIR(status.st_mode) ? read_folder(walk, path) : read_file(walk, path, &status);
}

static bool read_list(Walk *walk, const char *path) {
    if (!walk->has_games)
        return read_file(walk, path, &(struct stat){0});
    Sentence note;
    sentence_set(&note, "import-list-passed-over", ARG_TEXT("path", path));
    walk->visitor->note(walk->visitor->context, &note);
    return true;
}

bool source_read_all(const Sources *sources, const SourceVisitor *visitor) {
    Walk walk = {.visitor = visitor, .encoding = sources->encoding, .flips = sources->flips};
    struct stat status;
    for (char *const *file = sources->skipped; *file; file++)
        if (stat(*file, &status) == 0)
            is_first_visit(&walk, &status);
    bool going = true;
    for (const char *const *path = sources->paths; going && *path; path++)
        going = read_path(&walk, *path);
    walk.reads_lists = true;
    for (int i = 0; i < walk.list_count; i++) {
        going = going && read_list(&walk, walk.lists[i]);
        free(walk.lists[i]);
    }
    free((void *)walk.lists);
    lookup_free(&walk.visited);
    return going;
}
