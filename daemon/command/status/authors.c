#include "command/status/authors.h"

#include "base/now.h"
#include "command/answer.h"
#include "report/values.h"
#include "tournament/submissions.h"
#include "words/words.h"

json_t *version_value(const SubmittedVersion *version) {
    json_t *failure = version->failure ? json_loads(version->failure, 0, NULL) : NULL;
    Buffer text = {0};
    if (failure)
        words_add_value(&text, ENGLISH, failure);
    json_t *value =
        json_pack("{si ss ss sI sI so so?}", "version", version->number, "state",
                  version_state_names[version->state], "hash", version->file_hash, "size",
                  (json_int_t)version->size, "received_at", (json_int_t)version->received_at,
                  "failure", value_text(text.data), "failure_sentence", failure);
    buffer_free(&text);
    return value;
}

json_t *submissions_value(const Event *event) {
    Error why;
    bool is_open = submissions_check_event(event, now_date(), &why);
    json_t *value = json_pack("{sb so si si}", "open", is_open, "deadline_at",
                              value_unless_zero(event->config->deadline), "uploads_per_hour",
                              event->config->uploads_per_hour, "most_mib", SUBMISSION_MAX_MIB);
    answer_set_sentence(value, "closed", is_open ? NULL : &why.sentence);
    return value;
}

static void add_to_entry(void *entries, const SubmittedVersion *version) {
    json_t *entry = json_array_get(entries, (size_t)version->entry);
    if (version->state == VERSION_ACTIVE)
        json_object_set_new(entry, "active_version", json_integer(version->number));
    json_object_set_new(entry, "latest_version", version_value(version));
}

bool status_add_authors(json_t *entries, Store *store, TournamentId id, Error *error) {
    bool done = true;
    for (size_t i = 0; done && i < json_array_size(entries); i++) {
        bool is_author = false;
        done = store_is_author(store, id, (int)i, &is_author, error);
        if (is_author)
            json_object_update_new(
                json_array_get(entries, i),
                json_pack("{sb sn sn}", "author", true, "active_version", "latest_version"));
    }
    return done && store_each_current_submission(store, id, add_to_entry, entries, error);
}
