#include "register/register.h"

#include "arbiter/support/buffer.h"
#include "base/now.h"
#include "store/players.h"
#include "store/versions.h"

enum { MAX_NAMES_NOTED = 20 };

typedef struct {
    int count;
    Buffer names; /* the first few */
} NameList;

static const char *const note_codes[MATCHED_KINDS] = {
    [MATCHED_MEMBER] = "returning-members",
    [MATCHED_NAMESAKE] = "namesakes-of-members",
    [MATCHED_NOBODY] = "default-names",
};

static void list_name(void *context, const char *name, MatchedAs matched) {
    NameList *list = (NameList *)context + matched;
    if (list->count++ < MAX_NAMES_NOTED)
        buffer_format(&list->names, "%s%s", list->names.length ? ", " : "", name);
}

static void add_note(Sentences *notes, const char *code, const NameList *list) {
    Sentence names;
    if (list->count > MAX_NAMES_NOTED)
        sentence_set(&names, "names-and-more", ARG_NUMBER("more", list->count - MAX_NAMES_NOTED),
                     ARG_TEXT("names", buffer_text(&list->names)));
    else
        sentence_set(&names, "as-written", ARG_TEXT("text", buffer_text(&list->names)));
    sentences_add(notes, code, ARG_NUMBER("count", list->count), ARG_SENTENCE("names", &names));
}

bool register_match_entries(Store *store, TournamentId id, Sentences *notes, Error *error) {
    NameList lists[MATCHED_KINDS] = {0};
    bool done = store_match_entries(store, id, list_name, lists, error);
    for (int i = 0; i < MATCHED_KINDS; i++) {
        if (done && notes && note_codes[i] && lists[i].count)
            add_note(notes, note_codes[i], &lists[i]);
        buffer_free(&lists[i].names);
    }
    return done;
}

bool register_follow_club(Store *store, TournamentId id, int entry, Error *error) {
    return store_rematch_entry(store, id, entry, error);
}

bool register_set_version(Store *store, TournamentId id, int entry, const char *hash,
                          Error *error) {
    return store_add_build(store, id, entry, hash, now_date(), error) &&
           store_number_versions(store, id, entry, error);
}
