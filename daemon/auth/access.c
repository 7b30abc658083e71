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
    bool is_new; /* there was no file */
};

/* What a token spells. It says whose it is, so checking one takes a single MAC. */
typedef struct {
    unsigned char mac[crypto_generichash_BYTES_MIN];
    uint32_t tournament, entry; /* little-endian; both 0 for the organiser */
} TokenBytes;

static bool write_keys(const char *path, const Keys *keys, Error *error) {
    char *draft = mem_format("%s.XXXXXX", path);
    int file = mkostemp(draft, O_CLOEXEC);
    bool written = file >= 0 && fchmod(file, KEY_MODE) == 0 &&
                   write(file, keys, sizeof *keys) == sizeof *keys && fsync(file) == 0 &&
                   rename(draft, path) == 0 && path_sync_folder_of(path);
    if (!written)
        error_set(error, ERROR_SYSTEM, "key-unwritable", ARG_TEXT("path", path),
                  ARG_TEXT("why", strerror(errno)));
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
        return error_set(error, ERROR_SYSTEM, "key-stays-open", ARG_TEXT("path", path),
                         ARG_TEXT("why", strerror(errno)));
    log_say("key-was-open", ARG_TEXT("path", path));
    return true;
}

static bool read_keys(Access *access, int file, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size != sizeof access->keys ||
        read(file, &access->keys, sizeof access->keys) != sizeof access->keys)
        return error_set(error, ERROR_INPUT, "not-a-key-file", ARG_TEXT("path", access->path));
    return keep_private(access->path, file, status.st_mode, error);
}

static bool load_keys(Access *access, Error *error) {
    int file = open(access->path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0 && errno == ENOENT) {
        access->is_new = true;
        randombytes_buf(&access->keys, sizeof access->keys);
        return write_keys(access->path, &access->keys, error);
    }
    if (file < 0)
        return error_set(error, ERROR_SYSTEM, "key-unreadable", ARG_TEXT("path", access->path),
                         ARG_TEXT("why", strerror(errno)));
    bool loaded = read_keys(access, file, error);
    close(file);
    return loaded;
}

char *access_key_path(const char *database) {
    return mem_format("%s.key", database);
}

Access *access_open(const char *database, Error *error) {
    if (sodium_init() < 0) {
        error_set(error, ERROR_SYSTEM, "sodium-failed");
        return NULL;
    }
    Access *access = mem_new(1, sizeof *access);
    access->path = access_key_path(database);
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
        memcpy(access->keys.organiser, keys.organiser, sizeof keys.organiser);
    sodium_memzero(&keys, sizeof keys);
    return renewed;
}

static void sign(TokenBytes *bytes, const char *signed_text, const unsigned char *key) {
    crypto_generichash(bytes->mac, sizeof bytes->mac, (const unsigned char *)signed_text,
                       strlen(signed_text), key, crypto_generichash_KEYBYTES);
}

static TokenBytes organiser_bytes(const Access *access) {
    TokenBytes bytes = {0};
    sign(&bytes, "organiser", access->keys.organiser);
    return bytes;
}

/* With the name and the seed, a key that outlives its database opens nothing in the next one. */
static TokenBytes player_bytes(const Access *access, const LinkOwner *owner) {
    char *signed_text =
        mem_format("%" PRId64 " %" PRIu64 " %d %zu %s%s", owner->id, owner->seed, owner->generation,
                   strlen(owner->tournament), owner->tournament, owner->player);
    TokenBytes bytes = {.tournament = htole32((uint32_t)owner->id),
                        .entry = htole32((uint32_t)owner->entry)};
    sign(&bytes, signed_text, access->keys.players);
    free(signed_text);
    return bytes;
}

/* In the place of a tournament's id, which never has that bit, it marks a LinkCode's salt. */
static const uint32_t code_mark = UINT32_C(1) << 31;

static TokenBytes code_bytes(const Access *access, const char *purpose, LinkCode code) {
    char *signed_text = mem_format("%s %" PRId64 " %d", purpose, code.id, code.salt);
    TokenBytes bytes = {.tournament = htole32(code_mark | (uint32_t)code.salt),
                        .entry = htole32((uint32_t)code.id)};
    sign(&bytes, signed_text, access->keys.players);
    free(signed_text);
    return bytes;
}

static Token encode(TokenBytes bytes) {
    Token token = {0};
    sodium_bin2base64(token.text, sizeof token.text, (unsigned char *)&bytes, sizeof bytes, BASE64);
    return token;
}

static bool find_owner(const Runner *runner, uint32_t entry, LinkOwner *owner) {
    const Event *event = runner_event(runner);
    if (entry >= (uint32_t)event->facts.entry_count ||
        (event->facts.entries[entry].is_engine && !event_is_author(event, (int)entry)))
        return false;
    const Entry *player = &event->facts.entries[entry];
    *owner = (LinkOwner){event->id,
                         event->link_seed,
                         event->link_name,
                         player->link_name ? player->link_name : player->name,
                         player->link_position ? player->link_position - 1 : (int)entry,
                         player->link_generation,
                         .shown_name = player->name,
                         .is_author = player->is_engine};
    return true;
}

Token access_owner_token(const Access *access, const LinkOwner *owner) {
    return encode(player_bytes(access, owner));
}

Token access_player_token(const Access *access, const Runner *runner, int entry) {
    LinkOwner owner;
    return find_owner(runner, (uint32_t)entry, &owner) ? access_owner_token(access, &owner)
                                                       : (Token){0};
}

Token access_member_token(const Access *access, LinkCode code) {
    return encode(code_bytes(access, "member", code));
}

Token access_sign_up_token(const Access *access, LinkCode code) {
    return encode(code_bytes(access, "sign-up", code));
}

Token access_organiser_token(const Access *access) {
    return encode(organiser_bytes(access));
}

/* It tells this key from others, and opens nothing. */
static Token key_mark(const Access *access) {
    TokenBytes bytes = {0};
    sign(&bytes, "mark", access->keys.players);
    return encode(bytes);
}

static bool write_mark(Store *store, void *mark, Error *error) {
    return store_add_key_mark(store, ((Token *)mark)->text, error);
}

static void on_mark_written(void *sender, void *mark, const Error *failure) {
    (void)sender, (void)failure;
    free(mark);
}

bool access_check_key(const Access *access, EventSet *event_set, Sentence *trouble, Error *error) {
    const char *database = event_set_database(event_set);
    Token mark = key_mark(access);
    KeyHistory history = {0};
    Store *store = store_open(database, STORE_READ, error);
    bool is_read = store && store_load_key_history(store, mark.text, &history, error);
    store_close(store);
    if (!is_read || history.is_known)
        return is_read;
    if (history.has_marks || (history.was_served && access->is_new)) {
        char *path = access_key_path(database);
        sentence_set(trouble, "key-lost", ARG_TEXT("path", path));
        free(path);
    }
    event_set_write(event_set,
                    (WriteJob){write_mark, on_mark_written, NULL, mem_copy(&mark, sizeof mark)});
    return true;
}

static bool decode(const char *token, TokenBytes *bytes) {
    size_t length = 0;
    return token &&
           sodium_base642bin((unsigned char *)bytes, sizeof *bytes, token, strlen(token), NULL,
                             &length, NULL, BASE64) == 0 &&
           length == sizeof *bytes;
}

static bool are_equal(TokenBytes shown, TokenBytes expected) {
    return sodium_memcmp(&shown, &expected, sizeof shown) == 0;
}

static Identity identify_code(const Access *access, TokenBytes bytes) {
    LinkCode code = {le32toh(bytes.entry), (int)(le32toh(bytes.tournament) & ~code_mark)};
    if (are_equal(bytes, code_bytes(access, "member", code)))
        return (Identity){.role = ROLE_PLAYER, .code = code};
    if (are_equal(bytes, code_bytes(access, "sign-up", code)))
        return (Identity){.role = ROLE_SIGN_UP, .code = code};
    return (Identity){.role = ROLE_NOBODY};
}

void membership_free(Membership *membership) {
    if (!membership)
        return;
    member_free(&membership->member);
    member_entries_free(&membership->entries);
    member_free(&membership->opponent);
    settings_free(&membership->terms);
    free(membership);
}

Identity access_identify(const Access *access, const EventSet *event_set, const char *token) {
    TokenBytes bytes;
    if (!decode(token, &bytes))
        return (Identity){.role = ROLE_NOBODY};
    if (are_equal(bytes, organiser_bytes(access)))
        return (Identity){.role = ROLE_ORGANISER};
    if (le32toh(bytes.tournament) & code_mark)
        return identify_code(access, bytes);
    TournamentId id = le32toh(bytes.tournament);
    Runner *runner = event_set_find_id(event_set, id);
    if (!runner)
        return (Identity){.role = ROLE_NOBODY, .unloaded = id};
    /* An entry keeps its link when it moves, as when one before it is removed. */
    uint32_t number = le32toh(bytes.entry),
             count = (uint32_t)runner_event(runner)->facts.entry_count;
    LinkOwner owner;
    for (uint32_t entry = 0; entry < count; entry++)
        if (find_owner(runner, entry, &owner) && (uint32_t)owner.entry == number &&
            are_equal(bytes, player_bytes(access, &owner)))
            return (Identity){.role = owner.is_author ? ROLE_AUTHOR : ROLE_PLAYER,
                              .runner = runner,
                              .entry = (int)entry};
    return (Identity){.role = ROLE_NOBODY};
}

typedef struct {
    const Access *access;
    TokenBytes shown;
    bool is_equal;
} TokenComparison;

static void compare_with_owner(void *context, const LinkOwner *owner) {
    TokenComparison *comparison = context;
    comparison->is_equal |= are_equal(comparison->shown, player_bytes(comparison->access, owner));
}

bool access_check_stored(const Access *access, Store *store, const char *token, bool *is_genuine,
                         Error *error) {
    TokenComparison comparison = {.access = access};
    const TokenBytes *bytes = &comparison.shown;
    bool is_checked =
        !decode(token, &comparison.shown) || le32toh(bytes->entry) > INT32_MAX ||
        store_each_link_owner(store, le32toh(bytes->tournament), (int)le32toh(bytes->entry),
                              compare_with_owner, &comparison, error);
    *is_genuine = comparison.is_equal;
    return is_checked;
}
