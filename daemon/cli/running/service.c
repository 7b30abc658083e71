#include "cli/running/service.h"

#include <stdlib.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "command/control/control.h"
#include "submission/submissions.h"
#include "web/http/address.h"
#include "web/server.h"

enum { LINGER_SECONDS = 2 };

struct Service {
    Address address;
    int listener; /* -1 once the server has it */
    char *ctl;    /* how its user would call `ctl` */
    CommandContext commands;
    Server *server;
    Submissions *submissions;
    Control *control;
};

Service *service_new(const Arguments *arguments, Error *error) {
    Address address;
    int listener = address_listen(arguments_value(arguments, "listen", DEFAULT_LISTEN),
                                  arguments_value(arguments, "public-url", NULL), &address, error);
    if (listener < 0)
        return NULL;
    Service *service = mem_new(1, sizeof *service);
    *service = (Service){address, listener,
                         arguments_have(arguments, "db")
                             ? mem_format("gomokud ctl --db \"%s\"", arguments_database(arguments))
                             : mem_text("gomokud ctl"),
                         .commands = {.base_url = address.base_url, .warning = address.warning}};
    return service;
}

void service_replace_catalogue(Service *service, Catalogue catalogue) {
    catalogue_free(&service->commands.catalogue);
    service->commands.catalogue = catalogue;
}

void service_allow_challenges(Service *service, ChallengePolicy policy) {
    service->commands.challenges = policy;
}

Sentence *service_backup_trouble(Service *service) {
    return &service->commands.backup_trouble;
}

bool service_open(Service *service, EventSet *event_set, Error *error) {
    CommandContext *commands = &service->commands;
    commands->event_set = event_set;
    commands->access = access_open(event_set_database(event_set), error);
    if (!commands->access ||
        !access_check_key(commands->access, event_set, &commands->key_trouble, error))
        return false;
    service->submissions = submissions_new(event_set);
    commands->intake = submissions_intake(service->submissions);
    service->server = server_open(commands, service->listener, error);
    service->listener = -1;
    return service->server && (service->control = control_open(commands, error));
}

void service_start(Service *service) {
    const CommandContext *commands = &service->commands;
    server_start(service->server);
    control_start(service->control);
    log_say("listening", ARG_TEXT("address", service->address.bound),
            ARG_TEXT("url", commands->base_url));
    if (isatty(STDERR_FILENO)) {
        Token token = access_organiser_token(commands->access);
        log_say("organiser-link", ARG_TEXT("url", commands->base_url),
                ARG_TEXT("token", token.text));
    } else {
        log_say("ctl-prints-link", ARG_TEXT("ctl", service->ctl));
    }
    if (commands->warning)
        log_sentence(commands->warning);
    if (commands->key_trouble.length)
        log_sentence(&commands->key_trouble);
}

void service_show_links(const Service *service, const Runner *runner) {
    const Event *event = runner_event(runner);
    for (int entry = 0; entry < event->facts.entry_count; entry++) {
        Token token = access_player_token(service->commands.access, runner, entry);
        if (!token.text[0])
            continue;
        if (!isatty(STDERR_FILENO)) {
            log_say("ctl-prints-links", ARG_TEXT("ctl", service->ctl),
                    ARG_TEXT("tournament", event->config->name));
            return;
        }
        log_line("%s: %s/%s#%s", event->facts.entries[entry].name, service->commands.base_url,
                 event_is_author(event, entry) ? "author" : "play", token.text);
    }
}

static void set_flag(evutil_socket_t none, short what, void *flag) {
    (void)none, (void)what;
    *(bool *)flag = true;
}

void service_linger(Service *service) {
    if (!server_has_had_visitors(service->server))
        return;
    Loop *loop = event_set_loop(service->commands.event_set);
    bool is_over = false;
    event_base_once(loop_events(loop), -1, EV_TIMEOUT, set_flag, &is_over,
                    &(struct timeval){LINGER_SECONDS, 0});
    while (!is_over)
        loop_step(loop);
}

void service_close(Service *service) {
    control_close(service->control);
    server_close(service->server);
    submissions_free(service->submissions);
}

void service_free(Service *service) {
    if (!service)
        return;
    if (service->listener >= 0)
        close(service->listener);
    access_close(service->commands.access);
    catalogue_free(&service->commands.catalogue);
    address_free(&service->address);
    free(service->ctl);
    free(service);
}
