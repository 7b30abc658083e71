#include "auth/access.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "base/path.h"

enum { KEY_MODE = 0600, BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING };

/* The key file's content. There are two keys so that the organiser's can be renewed alone. */
typedef struct {
    unsigned char players[crypto_generichash_KEYBYTES], organiser[crypto_generichash_KEYBYTES];
} Keys;

struct Access {
    char *path;
    Keys keys;
};

/* What a token spells. It says whose it is, so checking one takes a single MAC. */
typedef struct {
    unsigned char mac[crypto_generichash_BYTES_MIN];
    uint32_t tournament, entry; /* little-endian; both 0 for the organiser */
} Pass;

static bool write_keys(const char *path, const Keys *keys, Error *error) {
    char *draft = mem_format("%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    bool written = file >= 0 && fchmod(file, KEY_MODE) == 0 &&
                   write(file, keys, sizeof *keys) == sizeof *keys && fsync(file) == 0 &&
                   rename(draft, path) == 0 && path_sync_folder_of(path);
    if (!written)
        error_system(error, "%s: cannot write the key: %s", path, strerror(errno));
    if (file >= 0) {
        close(file);
        unlink(draft);
    }
    free(draft);
    return written;
}

static bool keep_private(const char *path, int file, mode_t mode, Error *error) {
    if (!(mode & (S_IRWXG | S_IRWXO)))
        return true;
    if (fchmod(file, KEY_MODE) != 0)
        return error_system(error, "%s is open to other users, and cannot be given mode 0600: %s",
                            path, strerror(errno));
    log_line("%s was open to other users, and now has mode 0600. If anyone may have read it, stop "
             "and delete it: that renews every link.",
             path);
    return true;
}

static bool read_keys(Access *access, int file, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size != sizeof access->keys ||
        read(file, &access->keys, sizeof access->keys) != sizeof access->keys)
        return error_input(error,
                           "%s is not a key file; restore it, or delete it to renew every link",
                           access->path);
    return keep_private(access->path, file, status.st_mode, error);
}

static bool load_keys(Access *access, Error *error) {
    int file = open(access->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0 && errno == ENOENT) {
        randombytes_buf(&access->keys, sizeof access->keys);
        return write_keys(access->path, &access->keys, error);
    }
    if (file < 0)
        return error_system(error, "%s: cannot read the key: %s", access->path, strerror(errno));
    bool loaded = read_keys(access, file, error);
    close(file);
    return loaded;
}

Access *access_open(const char *database, Error *error) {
    if (sodium_init() < 0) {
        error_system(error, "cannot start libsodium");
        return NULL;
    }
    Access *access = mem_new(1, sizeof *access);
    access->path = mem_format("%s.key", database);
    if (load_keys(access, error))
        return access;
    access_close(access);
    return NULL;
}

void access_close(Access *access) {
    if (!access)
        return;
    sodium_memzero(&access->keys, sizeof access->keys);
    free(access->path);
    free(access);
}

bool access_renew_organiser(Access *access, Error *error) {
    Keys keys = access->keys;
    crypto_generichash_keygen(keys.organiser);
    bool renewed = write_keys(access->path, &keys, error);
    if (renewed)
        access->keys = keys;
    sodium_memzero(&keys, sizeof keys);
    return renewed;
}

static void sign(Pass *pass, const char *claim, const unsigned char *key) {
    crypto_generichash(pass->mac, sizeof pass->mac, (const unsigned char *)claim, strlen(claim),
                       key, crypto_generichash_KEYBYTES);
}

static Pass organiser_pass(const Access *access) {
    Pass pass = {0};
    sign(&pass, "organiser", access->keys.organiser);
    return pass;
}

/* With the name and the seed, a key that outlives its database opens nothing in the next one. */
static Pass player_pass(const Access *access, const Event *event, int entry) {
    const Entry *player = &event->facts.entries[entry];
    const char *tournament = event->config->name;
    char *claim =
        mem_format("%" PRId64 " %" PRIu64 " %d %zu %s%s", event->id, event->facts.rules.seed,
                   player->link_generation, strlen(tournament), tournament, player->name);
    Pass pass = {.tournament = htole32((uint32_t)event->id), .entry = htole32((uint32_t)entry)};
    sign(&pass, claim, access->keys.players);
    free(claim);
    return pass;
}

static Token spell(Pass pass) {
    Token token = {0};
    sodium_bin2base64(token.text, sizeof token.text, (unsigned char *)&pass, sizeof pass, BASE64);
    return token;
}

static bool is_person(const Event *event, uint32_t entry) {
    return entry < (uint32_t)event->facts.entry_count && !event->facts.entries[entry].is_engine;
}

Token access_player_token(const Access *access, const Runner *runner, int entry) {
    const Event *event = runner_event(runner);
    return is_person(event, (uint32_t)entry) ? spell(player_pass(access, event, entry))
                                             : (Token){0};
}

Token access_organiser_token(const Access *access) {
    return spell(organiser_pass(access));
}

static bool read_pass(const char *token, Pass *pass) {
    size_t length = 0;
    return token &&
           sodium_base642bin((unsigned char *)pass, sizeof *pass, token, strlen(token), NULL,
                             &length, NULL, BASE64) == 0 &&
           length == sizeof *pass;
}

static bool are_equal(Pass shown, Pass expected) {
    return sodium_memcmp(&shown, &expected, sizeof shown) == 0;
}

Identity access_identify(const Access *access, const EventSet *event_set, const char *token) {
    Pass pass;
    if (!read_pass(token, &pass))
        return (Identity){.role = ROLE_NOBODY};
    if (are_equal(pass, organiser_pass(access)))
        return (Identity){.role = ROLE_ORGANISER};
    Runner *runner = event_set_find_id(event_set, le32toh(pass.tournament));
    uint32_t entry = le32toh(pass.entry);
    if (runner && is_person(runner_event(runner), entry) &&
        are_equal(pass, player_pass(access, runner_event(runner), (int)entry)))
        return (Identity){ROLE_PLAYER, runner, (int)entry};
    return (Identity){.role = ROLE_NOBODY};
}
