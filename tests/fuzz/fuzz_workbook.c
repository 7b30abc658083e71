/* A workbook is refused with a cause, or becomes UTF-8. Checksums would stop nearly every change to
 * a zip, so an input that is none is taken for its XML files, parted by form feeds, and zipped. */
#include <stdint.h>

#include "config/roster/file.h"
#include "config/workbook/workbook.h"
#include "fuzz.h"

static const char *const paths[] = {"xl/sheet.xml", "xl/texts.xml", "xl/styles.xml",
                                    "xl/workbook.xml", "xl/_rels/workbook.xml.rels"};

static void add_bytes_of(Buffer *out, uint64_t number, int count) {
    for (; count > 0; count--, number >>= 8)
        buffer_add_char(out, (char)number);
}

static uint32_t checksum(const char *bytes, size_t length) {
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 0; bit < 8 * length; bit++)
        sum = (sum >> 1) ^ ((sum ^ (uint32_t)(bytes[bit / 8] >> bit % 8)) & 1 ? 0xEDB88320 : 0);
    return ~sum;
}

/* Stored as it is. Its own header and its line in the list at the end have the same middle. */
static void add_file(Buffer *zip, Buffer *list, const char *path, const char *bytes,
                     size_t length) {
    Buffer middle = {0};
    add_bytes_of(&middle, 10, 10);
    add_bytes_of(&middle, checksum(bytes, length), 4);
    add_bytes_of(&middle, length << 32 | length, 8);
    add_bytes_of(&middle, strlen(path), 4);
    buffer_add_bytes(list, "PK\1\2\0\0", 6);
    buffer_add_bytes(list, middle.data, middle.length);
    add_bytes_of(list, 0, 10);
    add_bytes_of(list, zip->length, 4);
    buffer_add(list, path);
    buffer_add(zip, "PK\3\4");
    buffer_add_bytes(zip, middle.data, middle.length);
    buffer_add(zip, path);
    buffer_add_bytes(zip, bytes, length);
    buffer_free(&middle);
}

static void zip_parts(Buffer *zip, const char *parts) {
    Buffer list = {0};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        size_t length = strcspn(parts, "\f");
        add_file(zip, &list, paths[i], parts, length);
        parts += length + (parts[length] != '\0');
    }
    size_t start = zip->length;
    buffer_add_bytes(zip, list.data, list.length);
    buffer_add_bytes(zip, "PK\5\6\0\0\0\0", 8);
    add_bytes_of(zip, COUNT_OF(paths) << 16 | COUNT_OF(paths), 4);
    add_bytes_of(zip, list.length, 4);
    add_bytes_of(zip, start, 6);
    buffer_free(&list);
}

void fuzz_one(const char *bytes, size_t length) {
    Buffer zip = {0};
    if (workbook_is_start(bytes, length))
        buffer_add_bytes(&zip, bytes, length);
    else
        zip_parts(&zip, bytes);
    Error error = {0};
    Sentences notes = {0};
    char *text = roster_file_text("input", NULL, zip.data, zip.length, &notes, &error);
    if (text)
        assert(*text && fuzz_is_utf8(text));
    else
        fuzz_check_refusal(&error);
    free(text);
    sentences_free(&notes);
    buffer_free(&zip);
}
