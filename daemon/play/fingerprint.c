#include "play/fingerprint.h"

#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <string.h>
#include <unistd.h>

static Fingerprint conclude(crypto_generichash_state *state) {
    unsigned char hash[crypto_generichash_BYTES];
    crypto_generichash_final(state, hash, sizeof hash);
    Fingerprint fingerprint;
    sodium_bin2hex(fingerprint.hex, sizeof fingerprint.hex, hash, sizeof hash);
    return fingerprint;
}

Fingerprint fingerprint_book(const Book *book) {
    static const unsigned char line_end = 0xff; /* no coordinate is this large */
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
    for (const BookLine *line = book->lines; line < book->lines + book->count; line++) {
        crypto_generichash_update(&state, (const unsigned char *)line->stones,
                                  (size_t)line->count * sizeof *line->stones);
        crypto_generichash_update(&state, &line_end, 1);
    }
    return conclude(&state);
}

static bool hash_to_end(int file, Fingerprint *out) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, NULL, 0, crypto_generichash_BYTES);
    unsigned char bytes[1 << 16];
    ssize_t length;
    while ((length = read(file, bytes, sizeof bytes)) > 0)
        crypto_generichash_update(&state, bytes, (size_t)length);
    *out = conclude(&state);
    return length == 0;
}

bool fingerprint_file(const char *path, Fingerprint *out, Error *error) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0 && errno == EACCES) {
        *out = (Fingerprint){"unreadable"};
        return true;
    }
    bool hashed = (file >= 0 && hash_to_end(file, out)) ||
                  error_system(error, "%s: cannot read it: %s", path, strerror(errno));
    if (file >= 0)
        close(file);
    return hashed;
}
