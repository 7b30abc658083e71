#include "site/address.h"

#include <sodium.h>
#include <stdlib.h>

#include "base/text.h"

enum { LONGEST_SLUG = 40, DIGEST_BYTES = 5 };

const char *const address_folders[] = {"assets", "events", "seasons", "ratings", "players", NULL};

Phrase address_of_event(TournamentId id) {
    return phrase_format("events/%lld.html", (long long)id);
}

Phrase address_of_year(int year) {
    return year ? phrase_format("events/year-%d.html", year) : phrase_format("events/undated.html");
}

/* Its words, each with a hyphen after it. */
static void add_slug(Buffer *out, const char *name) {
    char *folded = text_fold(name);
    for (const char *at = folded; at && *at && out->length < LONGEST_SLUG;) {
        size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz0123456789");
        if (length)
            buffer_format(out, "%.*s-", (int)(length < LONGEST_SLUG ? length : LONGEST_SLUG), at);
        at += length ? length : 1;
    }
    free(folded);
}

/* A season has only its name. The digest tells apart those that differ in case, accents or script.
 */
Phrase address_of_season(const char *name) {
    unsigned char digest[crypto_hash_sha256_BYTES];
    char hex[2 * DIGEST_BYTES + 1];
    crypto_hash_sha256(digest, (const unsigned char *)name, strlen(name));
    Buffer slug = {0};
    add_slug(&slug, name);
    Phrase address = phrase_format("seasons/%s%s.html", buffer_text(&slug),
                                   sodium_bin2hex(hex, sizeof hex, digest, DIGEST_BYTES));
    buffer_free(&slug);
    return address;
}

Phrase address_of_ratings(Rule rule) {
    return phrase_format("ratings/%s.html", rule_names[rule]);
}

Phrase address_of_player(int64_t id) {
    return phrase_format("players/%lld.html", (long long)id);
}
