/* Turns bytes into text, a block at a time, by iconv. The text is UTF-8 with LF line ends, plain
 * spaces for no-break ones, and no byte order mark. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/support/error.h"

typedef struct Decoder Decoder;

/* Whether iconv has an encoding of that name. Null passes. */
bool decoder_check_encoding(const char *encoding, Error *error);

/* `encoding` is borrowed. If it is null, the first two bytes choose between UTF-8 and UTF-16. */
Decoder *decoder_new(const char *encoding);
/* Adds the characters that the bytes complete; a `length` of 0 ends the input. On failure it has
 * added those before the fault, and the error lacks its place. A NUL is a character like others. */
bool decoder_add(Decoder *decoder, const char *bytes, size_t length, Buffer *text, Error *error);
void decoder_free(Decoder *decoder);
