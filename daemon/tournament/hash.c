#include "tournament/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CACHED_FILES = 1024 };

/* It changes whenever the file does. */
typedef struct {
    int64_t device, inode, size, seconds, nanoseconds;
} FileStamp;

static struct {
    FileStamp stamp;
    Hash hash;
} cache[CACHED_FILES];
static pthread_mutex_t cache_lock = PTHREAD_MUTEX_INITIALIZER;

Hash hash_from_text(const char *hex) {
    Hash hash;
    snprintf(hash.hex, sizeof hash.hex, "%s", hex ? hex : "");
    return hash;
}

static Hash finish(crypto_generichash_state *state) {
    unsigned char bytes[crypto_generichash_BYTES];
    crypto_generichash_final(state, bytes, sizeof bytes);
    Hash hash;
    sodium_bin2hex(hash.hex, sizeof hash.hex, bytes, sizeof bytes);
    return hash;
}

Hash hash_text(const char *text) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
    crypto_generichash_update(&state, (const unsigned char *)text, strlen(text));
    return finish(&state);
}

Hash hash_book(const Book *book) {
    static const unsigned char line_end = 0xff; /* no coordinate is this large */
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
    for (int i = 0; i < book->count; i++) {
        const BookLine *line = &book->lines[i];
        crypto_generichash_update(&state, (const unsigned char *)line->stones,
                                  (size_t)line->count * sizeof *line->stones);
        crypto_generichash_update(&state, &line_end, 1);
    }
    return finish(&state);
}

static bool hash_to_end(int file, Hash *hash) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
    unsigned char bytes[1 << 16];
    ssize_t length;
    while ((length = read(file, bytes, sizeof bytes)) > 0)
        crypto_generichash_update(&state, bytes, (size_t)length);
    *hash = finish(&state);
    return length == 0;
}

static bool hash_through_cache(int file, Hash *hash) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    FileStamp stamp = {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                       status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    size_t slot = status.st_ino % CACHED_FILES;
    pthread_mutex_lock(&cache_lock);
    bool is_cached = memcmp(&cache[slot].stamp, &stamp, sizeof stamp) == 0;
    *hash = cache[slot].hash;
    pthread_mutex_unlock(&cache_lock);
    if (!is_cached && !hash_to_end(file, hash))
        return false;
    pthread_mutex_lock(&cache_lock);
    cache[slot].stamp = stamp;
    cache[slot].hash = *hash;
    pthread_mutex_unlock(&cache_lock);
    return true;
}

bool hash_file(const char *path, Hash *hash, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 && errno == EACCES) {
        *hash = hash_from_text("unreadable");
        return true;
    }
    bool hashed = (file >= 0 && hash_through_cache(file, hash)) ||
                  error_set(error, ERROR_SYSTEM, "cannot-hash", ARG_TEXT("path", path),
                            ARG_TEXT("why", strerror(errno)));
    if (file >= 0)
        close(file);
    return hashed;
}
