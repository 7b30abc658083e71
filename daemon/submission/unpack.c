#include "submission/unpack.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/libarchive.h"
#include "base/path.h"
#include "config/spelling.h"
#include "engine/folder.h"
#include "words/words.h"

enum { MODE = 0755, HEAD_SIZE = MIB };

/* An archive */

typedef struct {
    struct archive *archive;
    int files;
    int64_t bytes;
} Unpacking;

/* Whether a path that starts `depth` folders down ever leaves the top one. */
static bool leads_out(const char *path, int *depth) {
    if (*path == '/')
        return true;
    for (size_t length; *path && *depth >= 0; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool is_dots = strspn(path, ".") == length;
        *depth += is_dots && length == 2 ? -1 : !(is_dots && length < 2);
    }
    return *depth < 0;
}

static bool check_place(struct archive_entry *entry, const char *path, Error *error) {
    const char *soft = libarchive.archive_entry_symlink(entry),
               *hard = libarchive.archive_entry_hardlink(entry);
    int depth = 0;
    if (leads_out(path, &depth))
        return error_set(error, ERROR_INPUT, "archive-path-leads-out", ARG_EXCERPT("path", path));
    if ((soft && leads_out(soft, &(int){depth - 1})) || (hard && leads_out(hard, &(int){0})))
        return error_set(error, ERROR_INPUT, "archive-link-leads-out", ARG_EXCERPT("path", path),
                         ARG_EXCERPT("target", soft ? soft : hard));
    mode_t type = libarchive.archive_entry_filetype(entry);
    return hard || type == AE_IFREG || type == AE_IFDIR || type == AE_IFLNK ||
           error_set(error, ERROR_INPUT, "archive-has-device", ARG_EXCERPT("path", path));
}

/* A size may be a lie. Then the sandbox's quota stops it. */
static bool check_room(Unpacking *self, struct archive_entry *entry, Error *error) {
    int64_t size = libarchive.archive_entry_size(entry);
    if (++self->files > UNPACK_MAX_FILES)
        return error_set(error, ERROR_INPUT, "archive-too-many-files",
                         ARG_NUMBER("limit", UNPACK_MAX_FILES));
    if (size < 0 || size > (int64_t)UNPACK_MAX_MIB * MIB - self->bytes)
        return error_set(error, ERROR_INPUT, "archive-too-large",
                         ARG_NUMBER("limit", UNPACK_MAX_MIB));
    self->bytes += size;
    return true;
}

static bool refuse_damage(const Unpacking *self, Error *error) {
    return error_set(error, ERROR_INPUT, "archive-damaged",
                     ARG_TEXT("why", libarchive.archive_error_string(self->archive)));
}

static bool is_from_macos(const char *path) {
    return strstr(path, "__MACOSX") || strncmp(path_name(path), "._", 2) == 0;
}

/* Every file may be run, since a zip from Windows does not say which are programs. */
static bool extract(Unpacking *self, struct archive_entry *entry, Error *error) {
    const char *path = libarchive.archive_entry_pathname(entry);
    if (!path)
        return refuse_damage(self, error);
    if (libarchive.archive_entry_is_encrypted(entry))
        return error_set(error, ERROR_INPUT, "archive-has-password");
    if (!check_place(entry, path, error) || !check_room(self, entry, error))
        return false;
    libarchive.archive_entry_set_perm(entry, MODE);
    int flags = ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_SYMLINKS |
                ARCHIVE_EXTRACT_SECURE_NODOTDOT | ARCHIVE_EXTRACT_SECURE_NOABSOLUTEPATHS;
    return is_from_macos(path) ||
           libarchive.archive_read_extract(self->archive, entry, flags) == ARCHIVE_OK ||
           refuse_damage(self, error);
}

static bool extract_all(Unpacking *self, Error *error) {
    for (;;) {
        struct archive_entry *entry;
        int status = libarchive.archive_read_next_header(self->archive, &entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return status == ARCHIVE_EOF || refuse_damage(self, error);
        if (!extract(self, entry, error))
            return false;
    }
}

static bool open_archive(struct archive *archive, const char *input) {
    libarchive.archive_read_support_format_zip_seekable(archive);
    libarchive.archive_read_support_format_tar(archive);
    libarchive.archive_read_support_filter_gzip(archive);
    libarchive.archive_read_support_filter_bzip2(archive);
    libarchive.archive_read_support_filter_xz(archive);
    libarchive.archive_read_support_filter_zstd(archive);
    return libarchive.archive_read_open_filename(archive, input, (size_t)64 * KIB) == ARCHIVE_OK;
}

/* A single file */

static bool starts(const char *head, const char *start) {
    return strncmp(head, start, strlen(start)) == 0;
}

static const char *name_of_source(const char *text) {
    if (strstr(text, "#include <") || strstr(text, "#include<") || strstr(text, "#include \""))
        return strstr(text, "std::") || strstr(text, "using namespace") ||
                       strstr(text, "<cstdio>") || strstr(text, "<iostream>")
                   ? "main.cpp"
                   : "main.c";
    return strstr(text, "static void main") ? "Main.java" : "main.py";
}

/* An upload has no name, so its first bytes must tell. Null if they do not. */
static const char *name_of_file(const char *head, size_t length) {
    if (starts(head, "\177ELF") || starts(head, "#!"))
        return "pbrain-engine";
    if (length && strlen(head) == length)
        return name_of_source(head);
    return starts(head, "MZ") ? "pbrain-engine.exe" : NULL;
}

static bool copy_as(const char *input, const char *name, Error *error) {
    return folder_copy_file(input, AT_FDCWD, name, MODE) ||
           error_set(error, ERROR_INPUT, "archive-damaged", ARG_TEXT("why", strerror(errno)));
}

static const char *name_of_input(const char *input, bool *is_zip) {
    char *head = mem_new(HEAD_SIZE + 1, 1);
    FILE *file = fopen(input, "re");
    size_t length = file ? fread(head, 1, HEAD_SIZE, file) : 0;
    if (file)
        fclose(file);
    const char *name = name_of_file(head, length);
    *is_zip = starts(head, "PK\3\4");
    free(head);
    return name;
}

/* Either */

/* People zip their project's folder as often as its contents. Hidden files beside it stay. */
static bool leave_top_folder(void) {
    glob_t top = {0}, inner = {0};
    struct stat status;
    const char *emptied = ".gomokud-top";
    bool is_left = glob("*", 0, NULL, &top) == 0 && top.gl_pathc == 1 &&
                   lstat(top.gl_pathv[0], &status) == 0 && S_ISDIR(status.st_mode) &&
                   rename(top.gl_pathv[0], emptied) == 0;
    if (is_left && glob(".gomokud-top/*", GLOB_PERIOD, NULL, &inner) == 0)
        for (size_t i = 0; i < inner.gl_pathc; i++)
            rename(inner.gl_pathv[i], path_name(inner.gl_pathv[i]));
    globfree(&top);
    globfree(&inner);
    return is_left && folder_empty(emptied) && rmdir(emptied) == 0;
}

static bool unpack_archive(Unpacking *self, const char *input, Error *error) {
    if (!extract_all(self, error))
        return false;
    if (path_is_file("META-INF/MANIFEST.MF") && !path_is_file("Makefile"))
        return folder_empty(".") && copy_as(input, "pbrain-engine.jar", error);
    while (leave_top_folder()) {
    }
    return true;
}

/* A program is looked for first, since it may hold a zip of its own. */
bool unpack_here(const char *input, Error *error) {
    bool is_zip;
    const char *name = name_of_input(input, &is_zip);
    if (name && !is_zip)
        return copy_as(input, name, error);
    if (!libarchive_load(error))
        return false;
    Unpacking self = {.archive = libarchive.archive_read_new()};
    bool done =
        open_archive(self.archive, input)
            ? unpack_archive(&self, input, error)
            : error_set(error, ERROR_INPUT, is_zip ? "archive-cut-short" : "archive-unknown");
    libarchive.archive_read_free(self.archive);
    return done;
}

int unpack_main(const char *input) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* libarchive spells names in the locale's encoding */
    Error error = {0};
    if (unpack_here(input, &error))
        return EXIT_SUCCESS;
    json_t *sentence = words_sentence_value(&error.sentence);
    json_dumpf(sentence, stdout, JSON_ENSURE_ASCII);
    json_decref(sentence);
    return EXIT_FAILURE;
}
