#include "base/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <pthread.h>
#include <strings.h>

#include "base/file.h"

/* libarchive is loaded at its first use. It brings a dozen other libraries, and were it linked,
 * every engine's keeper, which is this program, would load them all before its engine starts. */
#define LIBRARY "libarchive.so.13"
#define EACH_FUNCTION(apply)                         \
    apply(archive_read_new);                         \
    apply(archive_read_support_format_zip_seekable); \
    apply(archive_read_open_memory);                 \
    apply(archive_read_next_header);                 \
    apply(archive_read_data);                        \
    apply(archive_read_free);                        \
    apply(archive_entry_pathname);                   \
    apply(archive_entry_size)
#define DECLARE(function) __typeof__ (&(function))(function)
#define LOOK_UP(function) \
    is_whole = is_whole && (*(void **)&lib.function = dlsym(handle, #function))

static struct {
    EACH_FUNCTION(DECLARE);
    bool is_loaded;
} lib;

static void load_library(void) {
    void *handle = dlopen(LIBRARY, RTLD_NOW);
    bool is_whole = handle != NULL;
    EACH_FUNCTION(LOOK_UP);
    lib.is_loaded = is_whole;
}

bool zip_is_start(const char *bytes, size_t length) {
    return length >= 4 && memcmp(bytes, "PK\3\4", 4) == 0;
}

static bool refuse_damage(Error *error) {
    return error_set(error, ERROR_INPUT, "zip-damaged");
}

static bool refuse_size(const Zip *zip, Error *error) {
    return error_set(error, ERROR_INPUT, "zip-too-large", ARG_NUMBER("limit", zip->limit >> 20));
}

/* The size that an entry states saves the unpacking, but may be a lie. */
static bool unpack_entry(Zip *zip, struct archive *archive, struct archive_entry *entry,
                         Buffer *out, Error *error) {
    if ((uint64_t)lib.archive_entry_size(entry) > zip->limit - zip->unpacked)
        return refuse_size(zip, error);
    char block[16 * KIB];
    for (la_ssize_t count; (count = lib.archive_read_data(archive, block, sizeof block));) {
        if (count < 0)
            return refuse_damage(error);
        if ((size_t)count > zip->limit - zip->unpacked)
            return refuse_size(zip, error);
        zip->unpacked += (size_t)count;
        buffer_add_bytes(out, block, (size_t)count);
    }
    return true;
}

static bool find_and_unpack(Zip *zip, struct archive *archive, const char *name, Buffer *out,
                            Error *error) {
    for (int count = 0; count <= ZIP_MAX_FILES; count++) {
        struct archive_entry *entry;
        int status = lib.archive_read_next_header(archive, &entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return status == ARCHIVE_EOF || refuse_damage(error);
        const char *path = lib.archive_entry_pathname(entry);
        if (path && strcasecmp(path, name) == 0)
            return unpack_entry(zip, archive, entry, out, error);
    }
    return error_set(error, ERROR_INPUT, "zip-too-many-files", ARG_NUMBER("limit", ZIP_MAX_FILES));
}

bool zip_unpack(Zip *zip, const char *name, Buffer *out, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
    if (!lib.is_loaded)
        return error_set(error, ERROR_SYSTEM, "library-missing", ARG_TEXT("library", LIBRARY));
    struct archive *archive = lib.archive_read_new();
    bool is_open = archive && lib.archive_read_support_format_zip_seekable(archive) == ARCHIVE_OK &&
                   lib.archive_read_open_memory(archive, zip->bytes, zip->length) == ARCHIVE_OK;
    bool done = is_open ? find_and_unpack(zip, archive, name, out, error) : refuse_damage(error);
    lib.archive_read_free(archive);
    return done;
}
