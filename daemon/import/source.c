#include "import/source.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "base/log.h"
#include "base/path.h"
#include "import/lookup.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MAX_FILE_BYTES = 512 * MIB, MAX_LINE_BYTES = 4 * MIB, STREAM_FROM_BYTES = MIB };

/* After a line of this length, no further record is looked for. */
enum { ENDLESS_BYTES = 32 * MIB };

typedef struct {
    const Receiver *receiver;
    Lookup visited;
} Walk;

static bool complain(const Walk *walk, const char *path, const char *why) {
    Error fault;
    error_input(&fault, "%s: cannot read it: %s", path, why);
    walk->receiver->bad(walk->receiver->context, &fault);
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

static bool stream_records(const Walk *walk, const char *path, FILE *file) {
    char *line = mem_resize(NULL, MAX_LINE_BYTES + 2, 1);
    size_t length = 0;
    bool going = true;
    for (Origin origin = {path, 1};
         going && length < ENDLESS_BYTES && read_line(file, line, &length); origin.line++) {
        Error fault;
        if (length <= MAX_LINE_BYTES) {
            going = source_read_record(origin, past_mark(line), walk->receiver);
        } else {
            error_input(&fault, "%s:%d: the line is longer than the limit of %d MiB%s", path,
                        origin.line, MAX_LINE_BYTES / MIB,
                        length < ENDLESS_BYTES ? "" : ", and the rest of the file is not read");
            walk->receiver->bad(walk->receiver->context, &fault);
        }
    }
    if (ferror(file))
        complain(walk, path, strerror(errno));
    free(line);
    fclose(file);
    return going;
}

/* Null unless the file is jsonl in UTF-8, which can be read a line at a time. */
static FILE *open_records(const char *path) {
    FILE *file = fopen(path, "re");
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

static bool read_file(const Walk *walk, const char *path, const struct stat *status) {
    FILE *records = status->st_size > STREAM_FROM_BYTES ? open_records(path) : NULL;
    if (records)
        return stream_records(walk, path, records);
    Error fault;
    char *text = file_read_text(path, NULL, MAX_FILE_BYTES, &fault);
    /* One damaged line need not cost the others. */
    if (!text && S_ISREG(status->st_mode) && (records = open_records(path)))
        return stream_records(walk, path, records);
    if (!text)
        walk->receiver->bad(walk->receiver->context, &fault);
    else if (!text[strspn(text, " \t\n")]) /* an export of no games, or a save that failed */
        log_line("%s: the file is empty", path);
    bool going = !text || source_read_text(path, text, walk->receiver);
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
        return complain(walk, path, strerror(errno));
    bool going = true;
    for (int i = 0; going && i < count; i++) {
        char *child = path_join(path, children[i]->d_name);
        going = read_path(walk, child);
        free(child);
    }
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
        return complain(walk, path, strerror(errno));
    if (!is_first_visit(walk, &status))
        return true;
    return S_ISDIR(status.st_mode) ? read_folder(walk, path) : read_file(walk, path, &status);
}

static void pass_over_store(Walk *walk, const Store *store) {
    char **files = store_files(store);
    struct stat status;
    for (char **file = files; *file; file++)
        if (stat(*file, &status) == 0)
            is_first_visit(walk, &status);
    texts_free(files);
}

bool source_read_paths(char *const *paths, const Store *store, const Receiver *receiver) {
    Walk walk = {.receiver = receiver};
    pass_over_store(&walk, store);
    bool going = true;
    for (; going && *paths; paths++)
        going = read_path(&walk, *paths);
    lookup_free(&walk.visited);
    return going;
}
