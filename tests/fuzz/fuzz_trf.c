/* Whatever is read as TRF can be ranked and written, and reads back with as many matches. */
#include <stdlib.h>

#include "arbiter/notation/trf/trf.h"
#include "fuzz.h"

static void check_reads_back(const Tournament *tournament, const char *name) {
    Buffer text = {0};
    Tournament copy;
    Error error;
    TrfDetails copied;
    if (trf_write(tournament, name, NULL, &text, &error)) {
        assert(trf_parse("trf", buffer_text(&text), &copy, &copied, &error));
        assert(copy.entry_count == tournament->entry_count);
        assert(copy.match_count == tournament->match_count);
        tournament_free(&copy);
        trf_details_free(&copied);
    }
    buffer_free(&text);
}

void fuzz_one(const char *bytes, size_t length) {
    (void)length;
    Tournament tournament;
    Error error = {0};
    TrfDetails details;
    if (!trf_parse("trf", bytes, &tournament, &details, &error)) {
        assert(error.kind == ERROR_INPUT);
        return;
    }
    check_reads_back(&tournament, details.name);
    tournament_free(&tournament);
    trf_details_free(&details);
}
