#include "import/fingerprint.h"

#include <sodium.h>
#include <stdio.h>

enum { DETAILS_LENGTH = 16 };

static void hash_into(char *hex, size_t length, Buffer *text) {
    unsigned char hash[crypto_generichash_BYTES_MIN];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)text->data, text->length, NULL, 0);
    sodium_bin2hex(hex, length + 1, hash, length / 2);
    buffer_clear(text);
}

/* Databases keep these hashes, so what goes into them must never change. */
static void hash_game(const Scoresheet *sheet, const char *event, bool is_flipped, char *hex) {
    Buffer text = {0};
    buffer_format(&text, "%s\xff%s\xff%d", sheet->black, sheet->white, sheet->rules.size);
    for (int i = 0; i < sheet->move_count; i++) {
        buffer_add_bytes(&text, (char[]){' ', (char)sheet->moves[i].x, (char)sheet->moves[i].y}, 3);
        buffer_add_number(&text, sheet->times[i]);
    }
    hash_into(hex, FINGERPRINT_PLAY_LENGTH, &text);
    buffer_format(&text, "%s %d %d %d %d %s", result_names[sheet->result], (int)sheet->seated,
                  sheet->round, sheet->match, sheet->game, sheet->label ? sheet->label : "");
    if (*event)
        buffer_format(&text, "\xff%s", event);
    if (is_flipped)
        buffer_add(&text, "\xfe");
    hash_into(hex + FINGERPRINT_PLAY_LENGTH, DETAILS_LENGTH, &text);
    buffer_free(&text);
}

static int count_again(Lookup *seen, const char *key) {
    int count = lookup_get(seen, key) + 1;
    lookup_set(seen, key, count);
    return count;
}

static int occurrence_of(const ImportedGame *imported, const char *hash, Lookup *seen) {
    if (!imported->id || !imported->sheet.game)
        return count_again(seen, hash);
    char key[sizeof(GameFingerprint) + 24];
    snprintf(key, sizeof key, "%s %lld", hash, (long long)imported->id);
    if (!lookup_get(seen, key))
        lookup_set(seen, key, count_again(seen, hash));
    return lookup_get(seen, key);
}

GameFingerprint fingerprint_take(const ImportedGame *imported, const char *event, Lookup *seen) {
    char hash[FINGERPRINT_PLAY_LENGTH + DETAILS_LENGTH + 1];
    hash_game(&imported->sheet, event, imported->is_flipped, hash);
    GameFingerprint fingerprint = {.is_repeat = lookup_get(seen, hash) > 0};
    snprintf(fingerprint.text, sizeof fingerprint.text, "%s-%d", hash,
             occurrence_of(imported, hash, seen));
    return fingerprint;
}

GameFingerprint fingerprint_of(const Scoresheet *sheet, const char *event) {
    char hash[FINGERPRINT_PLAY_LENGTH + DETAILS_LENGTH + 1];
    hash_game(sheet, event, false, hash);
    GameFingerprint fingerprint = {0};
    snprintf(fingerprint.text, sizeof fingerprint.text, "%s-1", hash);
    return fingerprint;
}

GameFingerprint fingerprint_flip(const GameFingerprint *fingerprint, const ImportedGame *imported,
                                 const char *event) {
    Scoresheet mirrored = imported->sheet;
    scoresheet_flip(&mirrored);
    char hash[FINGERPRINT_PLAY_LENGTH + DETAILS_LENGTH + 1];
    hash_game(&mirrored, event, !imported->is_flipped, hash);
    GameFingerprint flipped = *fingerprint;
    memcpy(flipped.text, hash, sizeof hash - 1);
    return flipped;
}
