#include "web/api/sign_up.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "play/late_entry.h"
#include "report/values.h"

typedef struct {
    RouteContext *context; /* may be gone once the request's client is */
    EventSet *event_set;
    HttpRequest *request;
    RouteAnswer *answer; /* for a member */
    char *name, *club;
    Edit edit;
    Edits edits;
    EditOutcome outcome;
} SignUp;

void sign_up_show(RouteContext *context, HttpRequest *request) {
    (void)context;
    const Event *event = runner_event(request->identity.runner);
    http_request_send_json(request, HTTP_OK,
                           json_pack("{so sb si}", "tournament", value_text(event->config->name),
                                     "open", event_takes_sign_up(event), "players",
                                     event->facts.entry_count));
}

static void give_link(const SignUp *self) {
    const CommandContext *daemon = self->context->commands;
    Token token = access_member_token(daemon->access, self->outcome.member_link);
    char *url = mem_format("%s/play#%s", daemon->base_url, token.text);
    http_request_send_json(
        self->request, HTTP_OK,
        json_pack("{so so}", "name", value_text(self->outcome.signed_up), "url", value_text(url)));
    free(url);
}

static void sign_up_free(SignUp *self) {
    edit_outcome_free(&self->outcome);
    free(self->name);
    free(self->club);
    free(self);
}

static void on_entered(void *context, const Error *failure) {
    SignUp *self = context;
    if (failure)
        http_request_fail_reading(self->request, failure);
    else if (!self->request->http)
        http_request_free(self->request);
    else if (self->edit.member)
        self->answer(self->context, self->request);
    else
        give_link(self);
    sign_up_free(self);
}

static SignUp *sign_up_new(RouteContext *context, HttpRequest *request) {
    return mem_copy(&(SignUp){.context = context,
                              .event_set = context->commands->event_set,
                              .request = request},
                    sizeof(SignUp));
}

static void enter(SignUp *self, Runner *runner, int64_t member) {
    self->edit = (Edit){EDIT_SIGN_UP, .player = self->name, .club = self->club, .member = member};
    self->edits = (Edits){.count = 1, .items = &self->edit};
    late_entry_edit(self->event_set, runner, &self->edit, &self->edits, &self->outcome,
                    (Callback){on_entered, self});
}

void sign_up_newcomer(RouteContext *context, HttpRequest *request) {
    json_t *body = route_allows_entry(context, request) ? http_request_read_object(request) : NULL;
    if (!body)
        return;
    SignUp *self = sign_up_new(context, request);
    Error error;
    bool is_read = route_read_name(body, "name", true, &self->name, &error) &&
                   route_read_name(body, "club", false, &self->club, &error);
    json_decref(body);
    if (is_read)
        enter(self, request->identity.runner, 0);
    else
        on_entered(self, &error);
}

static void on_opened(void *context, Runner *runner, const Error *failure) {
    SignUp *self = context;
    if (failure)
        on_entered(self, failure);
    else
        enter(self, runner, self->request->identity.membership->member.id);
}

void sign_up_member(RouteContext *context, HttpRequest *request, const json_t *body,
                    RouteAnswer *answer) {
    SignUp *self = sign_up_new(context, request);
    self->answer = answer;
    Error error;
    if (route_read_name(body, "tournament", true, &self->name, &error))
        event_set_open(context->commands->event_set, self->name, (RunnerCallback){on_opened, self});
    else
        on_entered(self, &error);
}

static bool is_entered(const Membership *membership, TournamentId id) {
    for (int i = 0; i < membership->entries.count; i++)
        if (membership->entries.items[i].tournament == id)
            return true;
    return false;
}

json_t *sign_up_open_to(const EventSet *set, const Membership *membership) {
    json_t *names = json_array();
    for (int i = 0; i < event_set_count(set); i++) {
        const Runner *runner = event_set_runner(set, i);
        const Event *event = runner_event(runner);
        if (event_takes_sign_up(event) && !runner_is_deleted(runner) &&
            !is_entered(membership, event->id))
            json_array_append_new(names, value_text(event->config->name));
    }
    return names;
}
