#include "base/zip.h"

#include <strings.h>

#include "base/file.h"
#include "base/libarchive.h"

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
    if ((uint64_t)libarchive.archive_entry_size(entry) > zip->limit - zip->unpacked)
        return refuse_size(zip, error);
    char block[16 * KIB];
    for (la_ssize_t count; (count = libarchive.archive_read_data(archive, block, sizeof block));) {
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
        int status = libarchive.archive_read_next_header(archive, &entry);
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return status == ARCHIVE_EOF || refuse_damage(error);
        const char *path = libarchive.archive_entry_pathname(entry);
        if (path && strcasecmp(path, name) == 0)
            return unpack_entry(zip, archive, entry, out, error);
    }
    return error_set(error, ERROR_INPUT, "zip-too-many-files", ARG_NUMBER("limit", ZIP_MAX_FILES));
}

bool zip_unpack(Zip *zip, const char *name, Buffer *out, Error *error) {
    if (!libarchive_load(error))
        return false;
    struct archive *archive = libarchive.archive_read_new();
    bool is_open =
        archive && libarchive.archive_read_support_format_zip_seekable(archive) == ARCHIVE_OK &&
        libarchive.archive_read_open_memory(archive, zip->bytes, zip->length) == ARCHIVE_OK;
    bool done = is_open ? find_and_unpack(zip, archive, name, out, error) : refuse_damage(error);
    libarchive.archive_read_free(archive);
    return done;
}
