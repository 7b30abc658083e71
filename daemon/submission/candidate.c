#include "submission/candidate.h"

#include <stdlib.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "engine/confine.h"
#include "engine/folder.h"
#include "engine/submitted.h"
#include "store/submissions.h"
#include "submission/build.h"
#include "words/words.h"

/* Others wait for it, and so does the deadline. */
enum { TRIAL_MINUTES = 15 };

struct Candidate {
    EventSet *set;
    Runner *runner;
    TournamentId tournament;
    const char *database;
    CandidateCallback callback;
    bool is_last_try, is_known;
    atomic_bool is_cancelled;
    Hash busy;

    int entry, number;
    Hash file_hash;
    Config *config;
    const PlayerConfig *player;
    char *folder;
    Buffer log;
    Error failure;

    Upload upload;
    Edit edit; /* it has the version's hash */
    Edits edits;
    EditOutcome outcome;
};

/* The work, on a worker's thread */

static bool build(void *content, Error *error) {
    Candidate *self = content;
    char *archive = submitted_path(self->database, SUBMITTED_ARCHIVES, self->file_hash.hex, error);
    self->folder =
        submitted_path(self->database, SUBMITTED_BUILDS, self->edit.version.hash.hex, error);
    bool done = archive && self->folder &&
                build_run(&(Build){archive, self->folder, self->database, NULL,
                                   &self->player->engine, &self->is_cancelled},
                          &self->log, error);
    free(archive);
    return done;
}

static void add_line(Buffer *log, const Sentence *sentence) {
    words_add(log, ENGLISH, sentence);
    buffer_add_char(log, '\n');
}

static void note_trial(Candidate *self, const Engine *engine, const Examination *examination) {
    Sentences notes = {0};
    sentences_add(&notes, "trial-passed", ARG_NUMBER("count", examination->game_moves));
    if (opening_is_swap(self->config->game.opening) && engine->dialect == SWAP2_ASSISTED)
        sentences_add(&notes, "trial-assisted");
    if (examination->first_move.complaint)
        sentences_add(&notes, "trial-complained",
                      ARG_TEXT("text", examination->first_move.complaint));
    if (examination->doubt)
        sentences_add(&notes, "trial-doubted", ARG_SENTENCE("cause", examination->doubt));
    for (int i = 0; i < notes.count; i++)
        add_line(&self->log, &notes.items[i]);
    sentences_free(&notes);
}

static bool examine(Candidate *self, Engine *engine, Error *error) {
    Examination examination = {0};
    Loop *loop = loop_new(error);
    engine->is_trial_cancelled = &self->is_cancelled;
    engine->trial_minutes = TRIAL_MINUTES;
    bool passed = loop && examine_fully(loop, engine, &self->config->game, &examination, error);
    loop_free(loop);
    if (passed)
        note_trial(self, engine, &examination);
    examination_free(&examination);
    self->edit.version.dialect =
        engine->settings->swap2 == SWAP2_AUTO ? engine->dialect : SWAP2_AUTO;
    return passed;
}

/* Its private folder is not that of the version in play, which a failure must leave as it is. */
static bool play_trial(void *content, Error *error) {
    Candidate *self = content;
    Engine *engine = engine_of_files(self->config, self->player, self->folder, error);
    if (!engine)
        return false;
    words_say(&self->log, ENGLISH, "trial-of",
              ARG_TEXT("program", engine->own_file + strlen(self->folder) + 1));
    buffer_add_char(&self->log, '\n');
    char *place = mem_format("trial of %s", self->config->name);
    bool passed =
        confine_engine(engine, &(SandboxContext){self->database, place, NULL, NULL, 0}, error) &&
        examine(self, engine, error);
    if (engine->private_folder && folder_empty(engine->private_folder))
        rmdir(engine->private_folder);
    free(place);
    engine_free(engine);
    return passed;
}

/* The steps */

static void end(Candidate *self, CandidateEnd how) {
    self->callback.call(self->callback.context, how);
    runner_release(self->runner);
    event_set_release(self->set);
    edit_outcome_free(&self->outcome);
    config_free(self->config);
    buffer_free(&self->log);
    free(self->folder);
    free(self);
}

static void on_settled(void *context, const Error *failure) {
    Candidate *self = context;
    if (!failure && self->player)
        log_say(self->outcome.activated.hash.hex[0] ? "version-is-active" : "version-has-failed",
                ARG_TEXT("tournament", self->config->name), ARG_TEXT("player", self->player->name),
                ARG_NUMBER("version", self->number));
    end(self, failure ? CANDIDATE_HINDERED : CANDIDATE_SETTLED);
}

/* The machine's own troubles name its files, so those go to the daemon's log. */
static void settle(void *content, const Error *failure) {
    Candidate *self = content;
    bool is_ours = failure && failure->kind == ERROR_SYSTEM;
    if (is_ours && !self->is_cancelled)
        log_error(failure);
    if (self->is_cancelled || (is_ours && !self->is_last_try)) {
        end(self, CANDIDATE_HINDERED);
        return;
    }
    if (is_ours)
        error_set(&self->failure, ERROR_SYSTEM, "version-hindered");
    else if (failure)
        self->failure = *failure;
    if (failure)
        add_line(&self->log, &self->failure.sentence);
    self->upload = (Upload){.failure = failure ? &self->failure.sentence : NULL,
                            .log = buffer_text(&self->log)};
    self->edit.kind = EDIT_SETTLE_SUBMISSION;
    self->edit.upload = &self->upload;
    self->edits = (Edits){.count = 1, .items = &self->edit};
    runner_edit(self->runner, &self->edits, &self->outcome, (Callback){on_settled, self});
}

static void work(Candidate *self, Job job) {
    worker_start(event_set_loop(self->set), job);
}

static bool write_testing(Store *store, void *content, Error *error) {
    return store_set_submission_state(store, ((Candidate *)content)->edit.version.hash.hex,
                                      VERSION_TESTING, error);
}

static void on_testing(void *sender, void *content, const Error *failure) {
    Candidate *self = content;
    if (!failure) {
        work(self, (Job){play_trial, settle, self});
        return;
    }
    event_set_fail(sender, failure);
    end(self, CANDIDATE_HINDERED);
}

static void on_built(void *content, const Error *failure) {
    Candidate *self = content;
    if (failure)
        settle(self, failure);
    else
        event_set_write(self->set, (WriteJob){write_testing, on_testing, self->set, self});
}

static void take_version(void *context, const SubmittedVersion *version) {
    Candidate *self = context;
    self->entry = version->entry;
    self->number = version->number;
    self->file_hash = hash_from_text(version->file_hash);
    self->edit.version.hash = hash_from_text(version->hash);
}

static bool write_building(Store *store, void *content, Error *error) {
    Candidate *self = content;
    return store_visit_next_submission(store, self->tournament, self->busy.hex, take_version, self,
                                       error) &&
           store_set_submission_state(store, self->edit.version.hash.hex, VERSION_BUILDING, error);
}

/* The writer answers in order, so the event's entries are those that it saw. */
static void on_building(void *sender, void *content, const Error *failure) {
    Candidate *self = content;
    if (failure)
        event_set_fail(sender, failure);
    if (failure || !self->number) {
        end(self, failure ? CANDIDATE_HINDERED : CANDIDATE_NONE);
        return;
    }
    const Event *event = runner_event(self->runner);
    self->is_known = true;
    self->config = config_share(event->config);
    self->player = event->entrants[self->entry].config;
    Error error;
    if (event_is_author(event, self->entry)) {
        work(self, (Job){build, on_built, self});
        return;
    }
    error_set(&error, ERROR_REFUSED, "not-an-author",
              ARG_TEXT("player", event->facts.entries[self->entry].name));
    settle(self, &error);
}

Candidate *candidate_start(EventSet *set, Runner *runner, const Candidate *other, bool is_last_try,
                           CandidateCallback callback) {
    Candidate *self = mem_new(1, sizeof *self);
    *self = (Candidate){set,
                        runner,
                        runner_event(runner)->id,
                        event_set_database(set),
                        callback,
                        .is_last_try = is_last_try};
    if (other)
        self->busy = other->edit.version.hash;
    runner_hold(runner);
    event_set_hold(set);
    event_set_write(set, (WriteJob){write_building, on_building, set, self});
    return self;
}

bool candidate_is_known(const Candidate *candidate) {
    return candidate->is_known;
}

const Runner *candidate_runner(const Candidate *candidate) {
    return candidate->runner;
}

void candidate_cancel(Candidate *candidate) {
    candidate->is_cancelled = true;
}
