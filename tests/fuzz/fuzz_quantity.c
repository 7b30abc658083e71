/* A time or a size is within its bounds, and is written so that it reads back exactly. */
#include "config/option/quantity.h"
#include "fuzz.h"

static void check(const char *text, bool (*parse)(const char *, int64_t *),
                  void (*write)(Buffer *, int64_t), int64_t most) {
    int64_t quantity, again;
    if (!parse(text, &quantity))
        return;
    assert(quantity >= 0 && quantity <= most);
    Buffer written = {0};
    write(&written, quantity);
    assert(parse(buffer_text(&written), &again) && again == quantity);
    buffer_free(&written);
}

void fuzz_one(const char *bytes, size_t length) {
    (void)length;
    check(bytes, duration_parse, duration_write, DURATION_MAX);
    check(bytes, size_parse, size_write, INT64_MAX);
}
