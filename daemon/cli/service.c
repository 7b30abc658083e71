#include "cli/service.h"

#include <stdlib.h>
#include <unistd.h>

#include "arbiter/support/memory.h"
#include "base/log.h"
#include "command/catalogue.h"
#include "command/control.h"
#include "web/address.h"
#include "web/server.h"

enum { LINGER_SECONDS = 2 };

struct Service {
    Address address;
    int listener; /* -1 once the server has it */
    char *ctl;    /* how its user would call `ctl` */
    Desk desk;
    Server *server;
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
                         .desk = {.catalogue = catalogue_new(),
                                  .base_url = address.base_url,
                                  .warning = address.warning}};
    return service;
}

Catalogue *service_catalogue(const Service *service) {
    return service->desk.catalogue;
}

void service_replace_catalogue(Service *service, Catalogue *catalogue) {
    catalogue_free(service->desk.catalogue);
    service->desk.catalogue = catalogue;
}

bool service_open(Service *service, Club *club, Error *error) {
    Desk *desk = &service->desk;
    desk->club = club;
    desk->access = access_open(club_database(club), error);
    if (!desk->access)
        return false;
    service->server = server_open(desk, service->listener, error);
    service->listener = -1;
    return service->server && (service->control = control_open(desk, error));
}

void service_start(Service *service) {
    const Desk *desk = &service->desk;
    server_start(service->server);
    control_start(service->control);
    log_line("Listening on %s. Spectators: %s/", service->address.bound, desk->base_url);
    if (isatty(STDERR_FILENO)) {
        Token token = access_organiser_token(desk->access);
        log_line("Organiser (keep it to yourself): %s/organise#%s", desk->base_url, token.text);
    } else {
        log_line("`%s link` prints the organiser's link.", service->ctl);
    }
    if (desk->warning)
        log_line("%s", desk->warning);
}

void service_show_links(const Service *service, const Director *director) {
    const Contest *contest = director_contest(director);
    for (int entry = 0; entry < contest->facts.entry_count; entry++) {
        Token token = access_player_token(service->desk.access, director, entry);
        if (!token.text[0])
            continue;
        if (!isatty(STDERR_FILENO)) {
            log_line("`%s links \"%s\"` prints the players' links.", service->ctl,
                     contest->config->name);
            return;
        }
        log_line("%s: %s/play#%s", contest->facts.entries[entry].name, service->desk.base_url,
                 token.text);
    }
}

static void set_flag(evutil_socket_t none, short what, void *flag) {
    (void)none, (void)what;
    *(bool *)flag = true;
}

void service_linger(Service *service) {
    if (!server_has_had_visitors(service->server))
        return;
    Loop *loop = hall_main_loop(club_hall(service->desk.club));
    bool is_over = false;
    event_base_once(loop_events(loop), -1, EV_TIMEOUT, set_flag, &is_over,
                    &(struct timeval){LINGER_SECONDS, 0});
    while (!is_over)
        loop_step(loop);
}

void service_close(Service *service) {
    control_close(service->control);
    server_close(service->server);
}

void service_free(Service *service) {
    if (!service)
        return;
    if (service->listener >= 0)
        close(service->listener);
    access_close(service->desk.access);
    catalogue_free(service->desk.catalogue);
    address_free(&service->address);
    free(service->ctl);
    free(service);
}
