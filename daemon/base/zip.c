#include "base/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <strings.h>

#include "base/file.h"
#include "base/library.h"

/* clang-format off */
#define EACH_FUNCTION(apply)                        \
    apply(archive_read_new)                         \
    apply(archive_read_support_format_zip_seekable) \
    apply(archive_read_open_memory)                 \
    apply(archive_read_next_header)                 \
    apply(archive_read_data)                        \
    apply(archive_read_free)                        \
    apply(archive_entry_pathname)                   \
    apply(archive_entry_size)
/* clang-format on */

static struct { EACH_FUNCTION(LIBRARY_POINTER) } lib;
static const LibraryFunction functions[] = {EACH_FUNCTION(LIBRARY_FUNCTION){0}};
static Library library = {"libarchive.so.13", functions, false};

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
    if (!library_load(&library, error))
        return false;
    struct archive *archive = lib.archive_read_new();
    bool is_open = archive && lib.archive_read_support_format_zip_seekable(archive) == ARCHIVE_OK &&
                   lib.archive_read_open_memory(archive, zip->bytes, zip->length) == ARCHIVE_OK;
    bool done = is_open ? find_and_unpack(zip, archive, name, out, error) : refuse_damage(error);
    lib.archive_read_free(archive);
    return done;
}
