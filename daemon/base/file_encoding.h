/* What the readers of whole files and of lines share: telling an encoding, and decoding it. */
#pragma once

#include "base/file.h"

typedef enum { UTF8, UTF16_LE, UTF16_BE } Encoding;

/* By the first bytes of a file. */
Encoding file_encoding(const char *bytes, size_t length);
/* As file_decode(), for a part of a file that begins on that line. */
char *file_decode_part(const char *bytes, size_t length, Encoding encoding, size_t line,
                       Error *error);
