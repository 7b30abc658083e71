#include "engine/protocol/lines.h"

bool lines_next(LineReader *reader, const char **bytes, const char *end, Line *line) {
    while (*bytes < end) {
        char c = *(*bytes)++;
        if (c != '\n' && c != '\r') {
            if (reader->length < LINE_LIMIT)
                reader->text[reader->length++] = c;
            else
                reader->is_cut = true;
        } else if (reader->length > 0) {
            reader->text[reader->length] = '\0';
            *line = (Line){reader->text, reader->length, reader->is_cut};
            reader->length = 0;
            reader->is_cut = false;
            return true;
        }
    }
    return false;
}
