/* A roster, from its bytes to a Config. */
#include "base/file.h"
#include "config/roster/roster.h"
#include "drafts.h"
#include "fuzz.h"

void fuzz_one(const char *bytes, size_t length) {
    Error error = {0};
    char *text = file_decode("input", NULL, bytes, length, &error);
    if (!text)
        return;
    Draft draft;
    drafts_init(&draft);
    if (draft_read_ini(&draft, "[tournament]\nformat = round-robin\n[human A]\nrating = 5\n",
                       &error) &&
        roster_read(&draft, "/events/people.csv", text, &error))
        drafts_check_build(&draft);
    else
        drafts_check_refusal(&error);
    draft_free(&draft);
    free(text);
}
