#include "web/api/routes.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/names.h"
#include "base/file.h"
#include "base/text.h"
#include "config/template.h"
#include "web/api/author.h"
#include "web/api/challenges.h"
#include "web/api/live_json.h"
#include "web/api/me.h"
#include "web/api/sign_up.h"
#include "web/pages.h"
#include "words/words.h"

static void get_spectator_page(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send(request, web_page_files, "index.html");
}

static void get_player_page(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send(request, web_page_files, "play.html");
}

static void get_sign_up_page(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send(request, web_page_files, "sign-up.html");
}

static void get_author_page(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send(request, web_page_files, "author.html");
}

static void get_starter(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send(request, config_starters, request->subject);
}

static void get_organiser_page(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send(request, web_page_files, "organise.html");
}

static void get_page_file(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send(request, web_page_files, request->subject);
}

static void get_report_file(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send(request, web_report_files, request->subject);
}

static void get_site_page(RouteContext *context, HttpRequest *request) {
    live_site_send(context->site, request, request->subject ? request->subject : "");
}

/* The site's links are relative, so its address needs the slash. */
static void get_site(RouteContext *context, HttpRequest *request) {
    (void)context;
    http_request_set_header(request, "Location", "site/");
    http_request_send_constant(request, HTTP_MOVETEMP, TYPE_HTML, "", 0);
}

static void get_words(RouteContext *context, HttpRequest *request) {
    (void)context;
    pages_send_words(request);
}

static void get_tournaments(RouteContext *context, HttpRequest *request) {
    document_cache_send(context->cache, request, (Document){.kind = DOCUMENT_LIST});
}

static void get_challenges(RouteContext *context, HttpRequest *request) {
    document_cache_send(context->cache, request, (Document){.kind = DOCUMENT_CHALLENGES});
}

static void get_paused(RouteContext *context, HttpRequest *request) {
    document_cache_send(context->cache, request,
                        (Document){.kind = DOCUMENT_PAUSED, .tournament = request->subject});
}

static void send_in_language(RouteContext *context, HttpRequest *request, Document document) {
    char *wanted = http_request_parameter(request, "lang");
    snprintf(document.language, sizeof document.language, "%s", wanted ? wanted : ENGLISH);
    free(wanted);
    if (words_have_language(document.language))
        document_cache_send(context->cache, request, document);
    else
        http_request_refuse(request, ERROR_INPUT, "report-language-unknown",
                            ARG_TEXT("language", document.language));
}

static void get_report_page(RouteContext *context, HttpRequest *request) {
    send_in_language(context, request,
                     (Document){.kind = DOCUMENT_REPORT_PAGE,
                                .tournament = request->subject,
                                .format = REPORT_HTML});
}

static void get_report_workbook(RouteContext *context, HttpRequest *request) {
    send_in_language(context, request,
                     (Document){.kind = DOCUMENT_REPORT_PAGE,
                                .tournament = request->subject,
                                .format = REPORT_XLSX});
}

static void get_seasons(RouteContext *context, HttpRequest *request) {
    document_cache_send(context->cache, request, (Document){.kind = DOCUMENT_SEASONS});
}

static void get_season(RouteContext *context, HttpRequest *request) {
    char *wanted = http_request_parameter(request, "format");
    int format = wanted ? names_find(report_format_names, wanted) : REPORT_JSON;
    free(wanted);
    Document document = {
        .kind = DOCUMENT_SEASON, .season = request->subject, .format = (ReportFormat)format};
    if (format >= 0)
        send_in_language(context, request, document);
    else
        http_request_refuse(request, ERROR_INPUT, "season-format-unknown");
}

/* 0 unless the text is a number from 1 to `most`. */
static int64_t positive_number(const char *text, int64_t most) {
    int64_t number = text[strspn(text, "0123456789")] ? 0 : strtoll(text, NULL, 10);
    return number <= most ? number : 0;
}

static int number_parameter(const HttpRequest *request, const char *name, int fallback) {
    char *text = http_request_parameter(request, name);
    int number = text ? (int)positive_number(text, INT32_MAX) : fallback;
    free(text);
    return number;
}

static void get_report(RouteContext *context, HttpRequest *request) {
    char *until = http_request_parameter(request, "until");
    Document document = {.kind = DOCUMENT_REPORT, .tournament = request->subject};
    if (until)
        document.match =
            strcmp(until, "latest") == 0 ? INT32_MAX : (int)positive_number(until, INT32_MAX);
    if (until && !document.match)
        http_request_refuse(request, ERROR_INPUT, "bad-until-query");
    else
        document_cache_send(context->cache, request, document);
    free(until);
}

static void get_match(RouteContext *context, HttpRequest *request) {
    Document document = {.kind = DOCUMENT_MATCH,
                         .tournament = request->subject,
                         .match = number_parameter(request, "match", 0),
                         .first_game = number_parameter(request, "from", 1)};
    if (document.match && document.first_game)
        document_cache_send(context->cache, request, document);
    else
        http_request_refuse(request, ERROR_INPUT, "bad-match-query");
}

static json_t *find_live_game(const EventSet *event_set, int64_t id) {
    for (int i = 0; i < event_set_count(event_set); i++) {
        const Runner *runner = event_set_runner(event_set, i);
        for (int table = 0; table < runner_table_count(runner); table++) {
            const LiveGame *live = runner_game_at(runner, table);
            if (live && live->record.id == id)
                return live_value(runner, live, NO_ENTRY);
        }
    }
    return NULL;
}

static void get_game(RouteContext *context, HttpRequest *request) {
    int64_t id = positive_number(request->subject, INT64_MAX);
    json_t *live = id ? find_live_game(context->commands->event_set, id) : NULL;
    if (live)
        http_request_send_json(request, HTTP_OK, live);
    else if (id)
        document_cache_send(context->cache, request,
                            (Document){.kind = DOCUMENT_GAME, .game_id = id});
    else
        http_request_refuse(request, ERROR_NOT_FOUND, "bad-game-id");
}

static void get_events(RouteContext *context, HttpRequest *request) {
    char *given = http_request_parameter(request, "tournament");
    char *name = given ? text_compose(given) : NULL;
    if (given && !name)
        http_request_refuse(request, ERROR_INPUT, "tournament-name-not-text");
    else
        event_streams_open(context->streams, request, name);
    free(name);
    free(given);
}

static void get_my_results(RouteContext *context, HttpRequest *request) {
    if (!request->identity.runner) {
        http_request_refuse(request, ERROR_NOT_FOUND, "member-has-no-tournament");
        return;
    }
    const char *tournament = runner_event(request->identity.runner)->config->name;
    document_cache_send(context->cache, request,
                        (Document){.kind = DOCUMENT_RESULTS, .tournament = tournament});
}

static void on_command_done(void *request, int status, Payload *body) {
    http_request_send(request, status, TYPE_JSON, body);
}

static void post_command(RouteContext *context, HttpRequest *request) {
    json_t *body = http_request_read_object(request);
    if (body)
        command_run(context->commands, body, FROM_HTTP, on_command_done, request);
    json_decref(body);
}

const Route routes[] = {
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/", 0, get_spectator_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/play", 0, get_player_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/sign-up", 0, get_sign_up_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/author", 0, get_author_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/starters/*", 0, get_starter},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/organise", 0, get_organiser_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/page/**", 0, get_page_file},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/report/**", 0, get_report_file},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/site", 0, get_site},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/site/", 0, get_site_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/site/**", 0, get_site_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/words", 0, get_words},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments", 0, get_tournaments},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments/*", 0, get_report},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments/*/games", 0, get_match},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments/*/paused", 0, get_paused},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments/*/report.html", 0, get_report_page},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/tournaments/*/report.xlsx", 0, get_report_workbook},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/seasons", 0, get_seasons},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/seasons/*", 0, get_season},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/challenges", 0, get_challenges},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/games/*", 0, get_game},
    {EVHTTP_REQ_GET, ROLE_NOBODY, "/api/events", 0, get_events},
    {EVHTTP_REQ_GET, ROLE_PLAYER, "/api/me", 0, me_show},
    {EVHTTP_REQ_GET, ROLE_PLAYER, "/api/me/results", 0, get_my_results},
    {EVHTTP_REQ_POST, ROLE_PLAYER, "/api/me", (size_t)4 * KIB, me_act},
    {EVHTTP_REQ_GET, ROLE_PLAYER, "/api/me/opponents", 0, challenges_list_opponents},
    {EVHTTP_REQ_GET, ROLE_AUTHOR, "/api/me", 0, author_show},
    {EVHTTP_REQ_GET, ROLE_AUTHOR, "/api/me/games", 0, author_list_games},
    {EVHTTP_REQ_GET, ROLE_AUTHOR, "/api/me/games/*", 0, author_show_game},
    {EVHTTP_REQ_POST, ROLE_AUTHOR, "/api/me/submissions", (size_t)INTAKE_PART_MIB *MIB,
     author_submit},
    {EVHTTP_REQ_GET, ROLE_SIGN_UP, "/api/sign-up", 0, sign_up_show},
    {EVHTTP_REQ_POST, ROLE_SIGN_UP, "/api/sign-up", (size_t)4 * KIB, sign_up_newcomer},
    {EVHTTP_REQ_POST, ROLE_ORGANISER, "/api/commands", (size_t)4 * MIB, post_command},
    {0},
};
