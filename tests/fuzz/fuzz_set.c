/* Words of --set, one a line, over a sound file. Unlike a file, they need not be UTF-8. */
#include "drafts.h"
#include "fuzz.h"

static const char file[] = "best_of = 3\n[engine a]\ncommand = x\n[engine a.b]\ncommand = y\n";

void fuzz_one(const char *bytes, size_t length) {
    char *words = mem_copy(bytes, length + 1);
    Error error = {0};
    Draft draft;
    drafts_init(&draft);
    bool taken = draft_read_ini(&draft, file, &error);
    assert(taken);
    for (char *rest = words; taken && rest;)
        taken = draft_override(&draft, strsep(&rest, "\n"), &error);
    if (taken)
        drafts_check_build(&draft);
    else
        drafts_check_refusal(&error);
    draft_free(&draft);
    free(words);
}
