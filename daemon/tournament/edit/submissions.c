/* Edits about authors, and the versions that they send. */
#include "tournament/submissions.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/file.h"
#include "base/now.h"
#include "config/option/option.h"
#include "store/submissions.h"
#include "tournament/edit/editor.h"
#include "words/words.h"

enum { MINUTE_MS = 60000, HOUR_MS = 60 * MINUTE_MS, MAX_PENDING_MIB = 2 * SUBMISSION_MAX_MIB };

/* Without its players. */
static Config *load_config(Editor *editor, Error *error) {
    StoredTournament stored;
    if (!store_load_rules(editor->store, editor->id, &stored, error))
        return NULL;
    Config *config = settings_to_config(&stored.settings, "/", error);
    stored_tournament_free(&stored);
    return config;
}

static bool check_open(const Editor *editor, const Config *config, int64_t moment, Error *error) {
    return submissions_check_open(config, editor->facts.is_ended, editor->match_count > 0, moment,
                                  error);
}

bool submissions_check_author(Editor *editor, const Entry *entry, Error *error) {
    bool is_author = false;
    return store_is_author(editor->store, editor->id, editor_index_of(editor, entry), &is_author,
                           error) &&
           (is_author ||
            error_set(error, ERROR_REFUSED, "not-an-author", ARG_TEXT("player", entry->name)));
}

/* Entering */

static bool is_shared_by_authors(const char *key) {
    const Option *option = option_find(SECTION_ENGINE, key);
    return option && strcmp(key, "first_version") != 0 &&
           (option->scope == SCOPE_ENGINE || strstr(key, "_time") || strcmp(key, "increment") == 0);
}

/* No row keeps the file's [engines], so he gets what most of the others have. */
static bool give_settings(Editor *editor, const char *name, Error *error) {
    Settings rows = {0};
    bool done = store_load_author_settings(editor->store, editor->id, &rows, error) &&
                store_override_setting(editor->store, editor->id, name, SETTING_KIND,
                                       section_names[SECTION_ENGINE], error);
    for (const Setting *row = rows.items; done && row < rows.items + rows.count; row++)
        done = !is_shared_by_authors(row->key) ||
               store_override_setting(editor->store, editor->id, name, row->key, row->value, error);
    settings_free(&rows);
    return done;
}

bool submissions_enter_author(Editor *editor, Entry *entry, Error *error) {
    Config *config = load_config(editor, error);
    bool done = config != NULL;
    if (done && config->takes_submissions) {
        entry->is_engine = editor->outcome->needs_loading = true;
        done = check_open(editor, config, now_date(), error) &&
               give_settings(editor, entry->name, error);
    }
    config_free(config);
    return done;
}

/* Uploads */

static bool check_allowance(const Config *config, const Upload *upload,
                            const UploadHistory *history, Error *error) {
    if (upload->is_first && history->versions)
        return error_set(error, ERROR_REFUSED, "author-has-versions");
    if (upload->is_from_organiser)
        return true;
    int64_t minutes = (history->oldest_recent_at + HOUR_MS - upload->received_at) / MINUTE_MS + 1;
    if (history->recent >= config->uploads_per_hour)
        return error_set(error, ERROR_TOO_MANY, "too-many-uploads",
                         ARG_NUMBER("limit", config->uploads_per_hour),
                         ARG_NUMBER("count", minutes));
    return history->pending_bytes + upload->size <= (int64_t)MAX_PENDING_MIB * MIB ||
           error_set(error, ERROR_TOO_MANY, "too-much-waiting",
                     ARG_NUMBER("limit", MAX_PENDING_MIB));
}

static bool check_upload(Editor *editor, const Entry *entry, const Upload *upload, Error *error) {
    Config *config = load_config(editor, error);
    UploadHistory history = {0};
    bool is_taken =
        config && check_open(editor, config, upload->received_at, error) &&
        submissions_check_author(editor, entry, error) &&
        (entry->status == ENTRY_ACTIVE ||
         error_set(error, ERROR_REFUSED, "player-is-out", ARG_TEXT("player", entry->name),
                   ARG_CODE("status", entry_status_codes[entry->status]))) &&
        store_load_upload_history(editor->store, editor->id, editor_index_of(editor, entry),
                                  upload->received_at - HOUR_MS, &history, error) &&
        check_allowance(config, upload, &history, error);
    config_free(config);
    return is_taken;
}

/* The same file sent again is a new version, since it may be built otherwise. */
static Hash hash_version(const Upload *upload) {
    char *text = mem_format("%s %lld %u", upload->file_hash.hex, (long long)upload->received_at,
                            randombytes_random());
    Hash hash = hash_text(text);
    free(text);
    return hash;
}

bool edit_submit(Editor *editor, const Edit *edit, Error *error) {
    const Upload *upload = edit->upload;
    const Entry *entry = editor_find_entry(editor, edit->player, error);
    if (!entry || !check_upload(editor, entry, upload, error))
        return false;
    Hash hash = hash_version(upload);
    SubmittedVersion version = {editor_index_of(editor, entry), .hash = hash.hex,
                                .file_hash = upload->file_hash.hex, .size = upload->size,
                                .received_at = upload->received_at};
    if (!store_add_submission(editor->store, editor->id, &version, error))
        return false;
    editor->outcome->version_number = version.number;
    editor->outcome->pending_change++;
    editor_say(editor, "version-received", ARG_TEXT("player", entry->name),
               ARG_NUMBER("version", version.number));
    return true;
}

/* Settling */

static void take_numbers(void *context, const SubmittedVersion *stored) {
    SubmittedVersion *version = context;
    version->entry = stored->entry;
    version->number = stored->number;
}

static bool activate(Editor *editor, const Edit *edit, int index, Error *error) {
    const Entry *entry = editor_entry(editor, index, error);
    editor->outcome->activated_entry = index;
    editor->outcome->activated = edit->version;
    return entry && edit_admit_engine(
                        editor, &(Edit){.player = entry->name, .version = edit->version}, error);
}

/* It came before the deadline, whenever that is now. But play may have begun or ended since. */
static bool settle(Editor *editor, const Edit *edit, const Config *config,
                   SubmittedVersion *version, Error *error) {
    Error late;
    const Sentence *failure = edit->upload->failure;
    if (!failure && !check_open(editor, config, 0, &late))
        failure = &late.sentence;
    json_t *value = failure ? words_sentence_value(failure) : NULL;
    char *text = value ? json_dumps(value, JSON_COMPACT) : NULL;
    version->failure = text;
    editor->outcome->pending_change--;
    bool done = store_settle_submission(editor->store, editor->id, version, error) &&
                (failure || activate(editor, edit, version->entry, error));
    free(text);
    json_decref(value);
    return done;
}

/* Its author may have been removed meanwhile. */
bool edit_settle_submission(Editor *editor, const Edit *edit, Error *error) {
    SubmittedVersion version = {.hash = edit->version.hash.hex, .log = edit->upload->log};
    Config *config = load_config(editor, error);
    bool done =
        config &&
        store_visit_submission(editor->store, version.hash, take_numbers, &version, error) &&
        (!version.number || settle(editor, edit, config, &version, error));
    config_free(config);
    return done;
}

/* Closing */

static void note_active(void *entries, const SubmittedVersion *version) {
    if (version->state == VERSION_ACTIVE)
        numbers_add(entries, version->entry);
}

static bool withdraw_if_empty(Editor *editor, int index, const Numbers *active, int *left,
                              Error *error) {
    const Entry *entry = editor_entry(editor, index, error);
    bool is_author = false;
    if (!entry || !store_is_author(editor->store, editor->id, index, &is_author, error))
        return false;
    if (entry->status != ENTRY_ACTIVE)
        return true;
    if (!is_author || numbers_contain(active, index)) {
        ++*left;
        return true;
    }
    editor_warn(editor, "author-has-nothing", ARG_TEXT("player", entry->name));
    return edit_withdraw(editor, &(Edit){.player = entry->name, .is_from_file = true}, error);
}

bool edit_close_submissions(Editor *editor, const Edit *edit, Error *error) {
    (void)edit;
    Numbers active = {0};
    int pending = 0, left = 0;
    bool done =
        store_count_pending_submissions(editor->store, editor->id, &pending, error) &&
        (!pending ||
         error_set(error, ERROR_REFUSED, "submissions-pending", ARG_NUMBER("count", pending))) &&
        store_each_current_submission(editor->store, editor->id, note_active, &active, error);
    for (int i = 0; done && i < editor->facts.entry_count; i++)
        done = withdraw_if_empty(editor, i, &active, &left, error);
    numbers_free(&active);
    return done && (left >= SIDES ||
                    error_set(error, ERROR_REFUSED, "too-few-versions", ARG_NUMBER("count", left)));
}
