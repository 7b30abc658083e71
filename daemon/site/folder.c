#include "site/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <sodium.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "site/address.h"

#define MARK "published by gomokud "
/* The name under which each file is written, until it is whole. */
#define TEMPORARY ".gomokud-publishing"

enum { DIGEST_BYTES = crypto_generichash_BYTES_MIN, LARGEST_FILE = 1024 * MIB };

struct SiteFolder {
    char *path;
    int descriptor; /* which holds the lock */
    json_t *put;    /* the addresses, as keys */
};

static Phrase mark_of(const char *address, const char *text, size_t length) {
    unsigned char digest[DIGEST_BYTES];
    char hex[2 * DIGEST_BYTES + 1];
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, sizeof digest);
    crypto_generichash_update(&state, (const unsigned char *)address, strlen(address) + 1);
    crypto_generichash_update(&state, (const unsigned char *)text, length);
    crypto_generichash_final(&state, digest, sizeof digest);
    const char *ending = strrchr(address, '.');
    return phrase_format(ending && strcmp(ending, ".html") == 0 ? "<!-- " MARK "%s -->\n"
                                                                : "/* " MARK "%s */\n",
                         sodium_bin2hex(hex, sizeof hex, digest, sizeof digest));
}

static bool is_ours(const char *address, const Buffer *text) {
    size_t length = strlen(mark_of(address, "", 0).text);
    if (!text->data || text->length < length)
        return false;
    size_t before = text->length - length;
    return memcmp(text->data + before, mark_of(address, text->data, before).text, length) == 0;
}

static bool fail(const SiteFolder *folder, const char *address, Error *error) {
    const char *why = strerror(errno);
    char *path = mem_format("%s/%s", folder->path, address);
    error_set(error, ERROR_SYSTEM, "cannot-write-file", ARG_TEXT("path", path),
              ARG_TEXT("why", why));
    free(path);
    return false;
}

/* Whether something has that name. Only a plain file is read: for all else the text stays empty. */
static bool read_existing(const SiteFolder *folder, const char *address, Buffer *text) {
    struct stat status;
    if (fstatat(folder->descriptor, address, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno != ENOENT;
    char *path = mem_format("%s/%s", folder->path, address);
    if (S_ISREG(status.st_mode) && status.st_size <= LARGEST_FILE &&
        !file_read_bytes(path, LARGEST_FILE, text, &(Error){0}))
        buffer_clear(text);
    free(path);
    return true;
}

/* One of ours that was edited is only left alone. Any other means that this is another site. */
static bool check_front_page(const SiteFolder *folder, Error *error) {
    Buffer text = {0};
    bool is_free =
        !read_existing(folder, ADDRESS_FRONT, &text) || strstr(buffer_text(&text), "<!-- " MARK);
    buffer_free(&text);
    return is_free ||
           error_set(error, ERROR_INPUT, "publish-other-site", ARG_TEXT("folder", folder->path));
}

/* A link in the place of one would lead our files, and the search for stale ones, elsewhere. */
static bool make_subfolders(const SiteFolder *folder, Error *error) {
    struct stat status;
    for (const char *const *name = address_folders; *name; name++)
        if (fstatat(folder->descriptor, *name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            !S_ISDIR(status.st_mode))
            return error_set(error, ERROR_INPUT, "publish-not-a-folder",
                             ARG_TEXT("folder", folder->path), ARG_TEXT("name", *name));
    for (const char *const *name = address_folders; *name; name++)
        if (mkdirat(folder->descriptor, *name, 0777) != 0 && errno != EEXIST)
            return fail(folder, *name, error);
    return true;
}

/* With the folders above it. What goes wrong here shows when it is opened. */
static void make_folder(char *path) {
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

/* Some network file systems cannot lock a folder, which is no reason to refuse. */
static bool open_and_lock(SiteFolder *folder, Error *error) {
    make_folder(folder->path);
    if ((mkdir(folder->path, 0777) != 0 && errno != EEXIST) ||
        (folder->descriptor = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) < 0)
        return error_set(error, ERROR_INPUT, "export-folder-not-made",
                         ARG_TEXT("path", folder->path), ARG_TEXT("why", strerror(errno)));
    return flock(folder->descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           error_set(error, ERROR_REFUSED, "publish-under-way", ARG_TEXT("folder", folder->path));
}

SiteFolder *site_folder_open(const char *path, Error *error) {
    if (sodium_init() < 0) /* it picks the fastest digest for this processor */
        abort();
    SiteFolder *folder = mem_copy(&(SiteFolder){mem_text(path), -1, json_object()}, sizeof *folder);
    if (open_and_lock(folder, error) && check_front_page(folder, error) &&
        make_subfolders(folder, error)) {
        unlinkat(folder->descriptor, TEMPORARY, 0); /* left by one that was killed */
        return folder;
    }
    site_folder_close(folder);
    return NULL;
}

void site_folder_close(SiteFolder *folder) {
    if (!folder)
        return;
    if (folder->descriptor >= 0)
        close(folder->descriptor);
    json_decref(folder->put);
    free(folder->path);
    free(folder);
}

static bool replace(const SiteFolder *folder, const char *address, const Buffer *text,
                    Error *error) {
    char *temporary = mem_format("%s/" TEMPORARY, folder->path);
    FILE *file = fopen(temporary, "wxe");
    bool is_written = file && fwrite(text->data, 1, text->length, file) == text->length;
    bool done = (file && fclose(file) == 0 && is_written &&
                 renameat(folder->descriptor, TEMPORARY, folder->descriptor, address) == 0) ||
                fail(folder, address, error);
    if (!done && file)
        unlink(temporary);
    free(temporary);
    return done;
}

bool site_folder_put(SiteFolder *folder, const char *address, Buffer *text, FileOutcome *outcome,
                     Error *error) {
    json_object_set_new(folder->put, address, json_true());
    buffer_add(text, mark_of(address, buffer_text(text), text->length).text);
    Buffer old = {0};
    bool exists = read_existing(folder, address, &old);
    if (old.length == text->length && memcmp(buffer_text(&old), text->data, text->length) == 0)
        *outcome = FILE_UNCHANGED;
    else
        *outcome = !exists || is_ours(address, &old) ? FILE_WRITTEN : FILE_NOT_OURS;
    buffer_free(&old);
    return *outcome != FILE_WRITTEN || replace(folder, address, text, error);
}

/* Only pages come and go, so a user's pictures and films are not even read. */
static bool is_stale(const SiteFolder *folder, const char *address) {
    const char *ending = strrchr(address, '.');
    Buffer text = {0};
    bool is_so = ending && strcmp(ending, ".html") == 0 && !json_object_get(folder->put, address) &&
                 read_existing(folder, address, &text) && is_ours(address, &text);
    buffer_free(&text);
    return is_so;
}

static bool remove_stale_in(SiteFolder *folder, const char *name, int *count, Error *error) {
    struct dirent **files = NULL;
    int file_count = scandirat(folder->descriptor, name, &files, NULL, NULL);
    bool done = file_count >= 0 || fail(folder, name, error);
    for (int i = 0; i < file_count; i++) {
        char *address = mem_format("%s/%s", name, files[i]->d_name);
        if (done && is_stale(folder, address)) {
            done = unlinkat(folder->descriptor, address, 0) == 0 || fail(folder, address, error);
            *count += done;
        }
        free(address);
        free(files[i]);
    }
    free(files);
    return done;
}

bool site_folder_remove_stale(SiteFolder *folder, int *count, Error *error) {
    for (const char *const *name = address_folders; *name; name++)
        if (!remove_stale_in(folder, *name, count, error))
            return false;
    return true;
}
