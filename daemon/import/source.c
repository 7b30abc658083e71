#include "import/source.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "arbiter/notation/sgf.h"
#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "config/workbook/workbook.h"
#include "import/lookup.h"
#include "import/notations.h"
#include "import/results/results.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_FILE_BYTES = 512 * MIB, STREAM_FROM_BYTES = MIB };
enum { MAX_LINE_MIB = 4, MAX_LINE_BYTES = MAX_LINE_MIB * MIB };

/* After a line of this length, no further record is looked for. */
enum { ENDLESS_BYTES = 32 * MIB };

enum { HEAD_BYTES = 4 * KIB, BLOCK_BYTES = 32 * KIB };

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

typedef struct {
    FILE *file;
    size_t at, end;
    char block[BLOCK_BYTES + 1]; /* ends with a NUL */
} BlockReader;

static bool has_more(BlockReader *reader) {
    if (reader->at == reader->end) {
        reader->at = 0;
        reader->end = fread(reader->block, 1, BLOCK_BYTES, reader->file);
        reader->block[reader->end] = '\0';
    }
    return reader->at < reader->end;
}

/* Keeps little past MAX_LINE_BYTES, but counts it all. False at the end of the file. */
static bool read_line(BlockReader *reader, Buffer *line, size_t *length) {
    buffer_clear(line);
    for (*length = 0; *length < ENDLESS_BYTES && has_more(reader);) {
        char *start = reader->block + reader->at;
        if (*start == '\n' || *start == '\r') {
            bool is_return = reader->block[reader->at++] == '\r';
            if (is_return && has_more(reader) && reader->block[reader->at] == '\n')
                reader->at++;
            return true;
        }
        if (!*start) /* JSON refuses 0 and 1 alike, and NUL would hide the rest */
            *start = 1;
        size_t run = strcspn(start, "\r\n");
        if (*length <= MAX_LINE_BYTES)
            buffer_add_bytes(line, start, run);
        *length += run;
        reader->at += run;
    }
    return *length > 0;
}

static bool stream_records(Walk *walk, const char *path, FILE *file) {
    walk->has_games = true;
    BlockReader reader = {.file = file};
    Buffer line = {0};
    size_t length = 0;
    bool going = true;
    for (FileLine place = {path, 1};
         going && length < ENDLESS_BYTES && read_line(&reader, &line, &length); place.line++) {
        Error fault;
        if (length <= MAX_LINE_BYTES) {
            going = notation_read_record(place, past_mark(buffer_text(&line)), walk->visitor);
        } else {
            error_set(&fault, ERROR_INPUT,
                      length < ENDLESS_BYTES ? "import-line-too-long" : "import-line-endless",
                      ARG_NUMBER("most", MAX_LINE_MIB));
            visitor_reject(walk->visitor, place, &fault);
        }
    }
    if (ferror(file))
        report_unreadable(walk, path, strerror(errno));
    buffer_free(&line);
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
    Notation notation = notation_of(text);
    bool must_name_black = notation == NOTATION_JSONL || notation == NOTATION_PGN;
    if (!walk->depth || (notation && (!must_name_black || strcasestr(text, "black"))))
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
 * file defer_list until it is known whether there are any games. */
static bool defer_list(Walk *walk, const char *path) {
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
        visitor_reject(walk->visitor, (FileLine){path, 0}, &fault);
    else if (!defer_list(walk, path))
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
    bool going = text ? notation_read_text(path, text, walk->flips, walk->visitor)
                      : visitor_reject(walk->visitor, (FileLine){path, 0}, fault);
    free(text);
    free(declared);
    return going;
}

static bool read_text(Walk *walk, const char *path, char *text) {
    Notation notation = notation_of(text);
    bool is_list = notation == NOTATION_PGN || notation == NOTATION_RESULTS;
    walk->has_games |= notation && !is_list;
    return (is_list && defer_list(walk, path)) ||
           notation_read_text(path, text, walk->flips, walk->visitor);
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
    const uint64_t key[] = {status->st_dev, status->st_ino};
    bool is_first = !lookup_get_bytes(&walk->visited, key, sizeof key);
    lookup_set_bytes(&walk->visited, key, sizeof key, 1);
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
