#include "web/api/author.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "command/status/authors.h"
#include "report/values.h"
#include "store/field.h"
#include "store/games/games.h"
#include "store/games/own_games.h"

enum { HTTP_ACCEPTED = 202, GAMES_AT_ONCE = 50, MOST_DIGITS = 15 };

static const char *name_of(const Identity *author) {
    return runner_event(author->runner)->facts.entries[author->entry].name;
}

static bool read_number(const char *name, const char *text, int64_t *number, Error *error) {
    size_t length = strlen(text);
    *number = strtoll(text, NULL, 10);
    return (length && length <= MOST_DIGITS && strspn(text, "0123456789") == length) ||
           error_set(error, ERROR_INPUT, "query-not-a-number", ARG_TEXT("parameter", name));
}

/* One that is not given stays as it is. */
static bool read_parameter(const HttpRequest *request, const char *name, int64_t *number,
                           Error *error) {
    char *text = http_request_parameter(request, name);
    bool is_read = !text || read_number(name, text, number, error);
    free(text);
    return is_read;
}

/* Uploads */

static void on_taken(void *request, int version, const Error *failure) {
    if (failure)
        http_request_fail_reading(request, failure);
    else if (version)
        http_request_send_json(request, HTTP_ACCEPTED, json_pack("{si}", "version", version));
    else
        http_request_send_json(request, HTTP_OK, json_pack("{sn}", "version"));
}

/* As `curl -F` sends a file: it would be stored with the form around it. */
static bool is_form(const HttpRequest *request) {
    const char *type = http_request_header(request, "Content-Type");
    return type && strcasestr(type, "multipart/form-data");
}

void author_submit(RouteContext *context, HttpRequest *request) {
    struct evbuffer *body = evhttp_request_get_input_buffer(request->http);
    IntakeRequest part = {request->identity.runner, name_of(&request->identity), body, .total = -1,
                          .reply = on_taken,        .context = request};
    Error error;
    if (!read_parameter(request, "offset", &part.offset, &error) ||
        !read_parameter(request, "total", &part.total, &error)) {
        http_request_fail(request, &error);
    } else if (is_form(request)) {
        http_request_refuse(request, ERROR_INPUT, "upload-is-form");
    } else if (part.offset && part.total < 0) {
        http_request_refuse(request, ERROR_INPUT, "upload-part-needs-total");
    } else {
        part.total = part.total < 0 ? (int64_t)evbuffer_get_length(body) : part.total;
        intake_take(context->commands->intake, &part);
    }
}

/* Questions, which the reader answers */

typedef struct Question Question;

struct Question {
    HttpRequest *request;
    TournamentId id;
    char *name; /* since entries may move before it is read */
    bool (*read)(Store *store, Question *question, int entry, Error *error);
    OwnGameFilter filter; /* it owns the texts */
    Seat seat;
    json_t *answer;
    Payload *body;
};

static void question_free(Question *self) {
    free((char *)self->filter.opponent);
    free((char *)self->filter.outcome);
    json_decref(self->answer);
    free(self->name);
    free(self);
}

static bool read_answer(Store *store, void *content, Error *error) {
    Question *self = content;
    int entry = NO_ENTRY;
    if (!store_begin(store, error))
        return false;
    bool done = store_find_entry(store, self->id, self->name, &entry, error) &&
                (entry != NO_ENTRY || error_set(error, ERROR_TOO_MANY, "too-many-requests")) &&
                self->read(store, self, entry, error);
    if (!store_commit(store, &(Error){0}) || !done)
        return false;
    Buffer text = {0};
    value_write_line(json_incref(self->answer), &text);
    self->body = payload_of(&text);
    buffer_free(&text);
    return true;
}

static void on_read(void *sender, void *content, const Error *failure) {
    (void)sender;
    Question *self = content;
    if (failure) {
        http_request_fail_reading(self->request, failure);
    } else {
        http_request_send(self->request, HTTP_OK, TYPE_JSON, self->body);
        payload_release(self->body);
    }
    question_free(self);
}

static Question *question_new(HttpRequest *request, json_t *answer) {
    Question question = {request, runner_event(request->identity.runner)->id,
                         mem_text(name_of(&request->identity)), .answer = answer};
    return mem_copy(&question, sizeof question);
}

static void ask(RouteContext *context, Question *question) {
    Error error;
    if (reader_room(context->reader)) {
        reader_send(context->reader, (ReadJob){read_answer, on_read, NULL, question});
        return;
    }
    error_set(&error, ERROR_TOO_MANY, "too-many-requests");
    on_read(NULL, question, &error);
}

/* His versions */

static void add_version(void *versions, const SubmittedVersion *version) {
    json_t *value = version_value(version);
    json_object_set_new(value, "log", value_text(version->log));
    json_array_append_new(versions, value);
}

static bool read_versions(Store *store, Question *self, int entry, Error *error) {
    return store_each_submission(store, self->id, entry, add_version,
                                 json_object_get(self->answer, "versions"), error);
}

static json_t *opponents_value(const Tournament *facts, int own) {
    json_t *names = json_array();
    for (int entry = 0; entry < facts->entry_count; entry++)
        if (entry != own)
            json_array_append_new(names, value_text(facts->entries[entry].name));
    return names;
}

static json_t *terms_value(const Event *event, const PlayerConfig *player) {
    const GameRules *game = &event->config->game;
    return json_pack("{ss ss si ss sI sI sI sI}", "format", format_names[event->facts.rules.format],
                     "rule", rule_names[game->rule], "size", game->size, "opening",
                     opening_names[game->opening], "move_time_ms",
                     (json_int_t)player->time.move_time, "game_time_ms",
                     (json_int_t)player->time.game_time, "memory",
                     (json_int_t)player->engine.memory, "disk", (json_int_t)player->engine.disk);
}

void author_show(RouteContext *context, HttpRequest *request) {
    const Identity *author = &request->identity;
    const Event *event = runner_event(author->runner);
    Question *question = question_new(
        request, json_pack("{so so ss ss so so so s[]}", "name", value_text(name_of(author)),
                           "tournament", value_text(event->config->name), "state",
                           tournament_state_names[runner_state(author->runner)], "status",
                           entry_status_names[event->facts.entries[author->entry].status],
                           "submissions", submissions_value(event), "terms",
                           terms_value(event, event->entrants[author->entry].config), "opponents",
                           opponents_value(&event->facts, author->entry), "versions"));
    question->read = read_versions;
    ask(context, question);
}

/* His games */

static json_t *game_value(const OwnGame *game) {
    return json_pack("{sI so si si so so ss ss ss sb so}", "id", (json_int_t)game->id, "tournament",
                     value_text(game->tournament), "match", game->match, "game", game->game,
                     "version", value_unless_zero(game->version), "opponent",
                     value_text(game->opponent), "colour", game->is_black ? "black" : "white",
                     "result", game->outcome, "reason", game->reason, "forfeit", game->has_evidence,
                     "finished_at", value_unless_zero(game->finished_at));
}

static void add_game(void *answer, const OwnGame *game) {
    json_t *games = json_object_get(answer, "games");
    if (json_array_size(games) < GAMES_AT_ONCE)
        json_array_append_new(games, game_value(game));
    else
        json_object_set_new(answer, "more", json_true());
}

static bool read_games(Store *store, Question *self, int entry, Error *error) {
    return store_each_own_game(store, self->id, entry, &self->filter, add_game, self->answer,
                               error);
}

static bool read_filter(const HttpRequest *request, OwnGameFilter *filter, Error *error) {
    static const char *const outcomes[] = {"win", "draw", "loss", "forfeit", NULL};
    int64_t version = 0;
    filter->most = GAMES_AT_ONCE + 1;
    filter->opponent = http_request_parameter(request, "opponent");
    filter->outcome = http_request_parameter(request, "result");
    bool is_read = read_parameter(request, "before", &filter->before, error) &&
                   read_parameter(request, "version", &version, error);
    filter->version = version < INT32_MAX ? (int)version : INT32_MAX;
    return is_read && (!filter->outcome || names_find(outcomes, filter->outcome) >= 0 ||
                       error_set(error, ERROR_INPUT, "query-result-unknown"));
}

void author_list_games(RouteContext *context, HttpRequest *request) {
    Question *question = question_new(request, json_pack("{s[] sb}", "games", "more", false));
    question->read = read_games;
    Error error;
    if (read_filter(request, &question->filter, &error))
        ask(context, question);
    else
        on_read(NULL, question, &error);
}

static void take_game(void *context, const OwnGame *game) {
    Question *self = context;
    self->answer = game_value(game);
    self->seat = game->seat;
}

static json_t *evidence_value(const Evidence *evidence) {
    json_t *forfeit =
        evidence->summary || evidence->ending
            ? json_pack("{so so so}", "summary", value_text(evidence->summary), "ending",
                        value_text(evidence->ending), "dialogue", value_text(evidence->dialogue))
            : json_null();
    return json_pack("{so so so}", "dialogue", value_text(evidence->log), "errors",
                     value_text(evidence->error_tail ? evidence->error_tail : evidence->log_errors),
                     "evidence", forfeit);
}

static bool read_game(Store *store, Question *self, int entry, Error *error) {
    if (!store_each_own_game(store, self->id, entry, &self->filter, take_game, self, error))
        return false;
    if (!self->answer || !self->filter.id)
        return error_set(error, ERROR_NOT_FOUND, "not-your-game");
    Evidence evidence = {0};
    bool done = store_load_evidence(store, self->filter.id, self->seat, &evidence, error);
    json_object_update_new(self->answer, evidence_value(&evidence));
    evidence_free(&evidence);
    return done;
}

void author_show_game(RouteContext *context, HttpRequest *request) {
    Question *question = question_new(request, NULL);
    question->read = read_game;
    question->filter.most = 1;
    Error error;
    if (read_number("id", request->subject, &question->filter.id, &error))
        ask(context, question);
    else
        on_read(NULL, question, &error);
}
