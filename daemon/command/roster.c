/* The `read-roster` command, by which a page turns a chosen file into the `people` of `create`. */
#include <sodium.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "base/decoder.h"
#include "base/file.h"
#include "base/worker.h"
#include "command/handlers.h"
#include "config/roster/file.h"

enum { MAX_FILE_BYTES = 2 * MIB };

static bool decode_base64(const char *text, char *bytes, size_t *length, Error *error) {
    if (sodium_base642bin((unsigned char *)bytes, strlen(text), text, strlen(text), " \r\n", length,
                          NULL, sodium_base64_VARIANT_ORIGINAL) != 0)
        return error_set(error, ERROR_INPUT, "data-not-base64");
    return *length <= MAX_FILE_BYTES || error_set(error, ERROR_INPUT, "file-above-mib",
                                                  ARG_NUMBER("limit", MAX_FILE_BYTES >> 20));
}

static bool read_roster(void *content, Error *error) {
    Call *call = content;
    const CommandArgs *args = &call->args;
    char *bytes = mem_new(strlen(args->data) + 1, 1);
    size_t length = 0;
    if (decode_base64(args->data, bytes, &length, error) &&
        decoder_check_encoding(args->encoding, error))
        call->content =
            roster_file_text("roster", args->encoding, bytes, length, &call->notes, error);
    free(bytes);
    return call->content && (strlen(call->content) <= COMMAND_MAX_PEOPLE_BYTES ||
                             error_set(error, ERROR_INPUT, "list-too-long",
                                       ARG_NUMBER("limit", COMMAND_MAX_PEOPLE_BYTES >> 10)));
}

static void on_read(void *content, const Error *failure) {
    Call *call = content;
    if (failure)
        call_fail(call, failure);
    else
        call_answer(call, json_pack("{ss}", "people", (const char *)call->content));
}

void handle_read_roster(Call *call) {
    call->free_content = free;
    worker_start(call_loop(call), (Job){read_roster, on_read, call});
}
