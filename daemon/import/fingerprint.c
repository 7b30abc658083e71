#include "import/fingerprint.h"

#include <sodium.h>
#include <stdio.h>

#include "arbiter/support/memory.h"

enum { DETAILS_LENGTH = 16, HASH_LENGTH = FINGERPRINT_PLAY_LENGTH + DETAILS_LENGTH };

static void hash_into(char *hex, size_t length, Buffer *text) {
    unsigned char hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)text->data, text->length, NULL, 0);
    sodium_bin2hex(hex, length + 1, hash, length / 2);
    buffer_free(text);
}

/* Databases keep these two hashes, so what goes into them must never change. */
static void hash_play(const Scoresheet *sheet, char *hex) {
    enum { USUAL_MOVE_BYTES = 8 };
    Buffer text = {0};
    buffer_reserve(&text, (size_t)sheet->move_count * USUAL_MOVE_BYTES);
    buffer_add(&text, sheet->black);
    buffer_add_char(&text, '\xff');
    buffer_add(&text, sheet->white);
    buffer_add_char(&text, '\xff');
    buffer_add_number(&text, sheet->rules.size);
    for (int i = 0; i < sheet->move_count; i++) {
        buffer_add_bytes(&text, (char[]){' ', (char)sheet->moves[i].x, (char)sheet->moves[i].y}, 3);
        buffer_add_number(&text, sheet->times[i]);
    }
    hash_into(hex, FINGERPRINT_PLAY_LENGTH, &text);
}

static void hash_details(const Scoresheet *sheet, const char *event, bool is_flipped, char *hex) {
    const int numbers[] = {(int)sheet->seated, sheet->round, sheet->match, sheet->game};
    Buffer text = {0};
    buffer_add(&text, result_names[sheet->result]);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        buffer_add_char(&text, ' ');
        buffer_add_number(&text, numbers[i]);
    }
    buffer_add_char(&text, ' ');
    buffer_add(&text, sheet->label ? sheet->label : "");
    buffer_add(&text, *event ? "\xff" : "");
    buffer_add(&text, event);
    buffer_add(&text, is_flipped ? "\xfe" : "");
    hash_into(hex, DETAILS_LENGTH, &text);
}

static void hash_game(const Scoresheet *sheet, const char *event, bool is_flipped, char *hex) {
    hash_play(sheet, hex);
    hash_details(sheet, event, is_flipped, hex + FINGERPRINT_PLAY_LENGTH);
}

void fingerprint_prepare(ImportedGame *imported) {
    if (!*imported->play_hash)
        hash_play(&imported->sheet, imported->play_hash);
}

/* `count` is how many with that hash have been met. */
static int occurrence_of(const ImportedGame *imported, const char *hash, int count, Lookup *seen) {
    char key[HASH_LENGTH + sizeof imported->id];
    memcpy(mempcpy(key, hash, HASH_LENGTH), &imported->id, sizeof imported->id);
    int earlier = count ? lookup_get_bytes(seen, key, sizeof key) : 0;
    bool has_id = imported->id && imported->sheet.game;
    if (has_id && earlier)
        return earlier;
    lookup_set(seen, hash, count + 1);
    if (has_id)
        lookup_set_bytes(seen, key, sizeof key, count + 1);
    return count + 1;
}

GameFingerprint fingerprint_take(ImportedGame *imported, const char *event, Lookup *seen) {
    GameFingerprint fingerprint;
    char *hash = fingerprint.text;
    fingerprint_prepare(imported);
    hash_details(&imported->sheet, event, imported->is_flipped,
                 mempcpy(hash, imported->play_hash, FINGERPRINT_PLAY_LENGTH));
    int count = lookup_get(seen, hash);
    fingerprint.is_repeat = count > 0;
    snprintf(hash + HASH_LENGTH, sizeof fingerprint.text - HASH_LENGTH, "-%d",
             occurrence_of(imported, hash, count, seen));
    return fingerprint;
}

GameFingerprint fingerprint_of(const Scoresheet *sheet, const char *event) {
    char hash[HASH_LENGTH + 1];
    hash_game(sheet, event, false, hash);
    GameFingerprint fingerprint = {0};
    snprintf(fingerprint.text, sizeof fingerprint.text, "%s-1", hash);
    return fingerprint;
}

GameFingerprint fingerprint_flip(const GameFingerprint *fingerprint, const ImportedGame *imported,
                                 const char *event) {
    Scoresheet mirrored = imported->sheet;
    scoresheet_flip(&mirrored);
    char hash[HASH_LENGTH + 1];
    hash_game(&mirrored, event, !imported->is_flipped, hash);
    GameFingerprint flipped = *fingerprint;
    memcpy(flipped.text, hash, sizeof hash - 1);
    return flipped;
}
