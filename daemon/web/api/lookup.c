#include "web/api/lookup.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"

typedef struct {
    RouteContext *context; /* may be gone once the request's client is */
    const Route *route;
    HttpRequest *request;
    LookupDone *done;
    LinkCode code;
    bool is_current;        /* of a sign-up code */
    Membership *membership; /* null for that */
    bool wants_challenge;
} RouteLookup;

/* How much a tournament needs its player. */
typedef enum {
    NEED_NONE,
    NEED_FINISHED,
    NEED_OUT, /* it goes on without him */
    NEED_LATER,
    NEED_RUNNING,
    NEED_CHALLENGE_GAME,
    NEED_GAME,
    NEED_READY,
    NEED_PLAYING,
} Need;

static Need need_of_game(const Runner *runner, const LiveGame *game, int entry) {
    if (game->has_started)
        return NEED_PLAYING;
    bool is_ready = game->is_ready[game->record.entries[SEAT_OPENER] == entry ? 0 : 1];
    if (runner_event(runner)->config->is_challenge)
        return NEED_CHALLENGE_GAME;
    return is_ready ? NEED_READY : NEED_GAME;
}

static Need need_of(const Runner *runner, int entry) {
    const LiveGame *game = runner_game_of(runner, entry);
    TournamentState state = runner_state(runner);
    if (game)
        return need_of_game(runner, game, entry);
    if (state == STATE_FINISHED)
        return NEED_FINISHED;
    if (runner_event(runner)->facts.entries[entry].status != ENTRY_ACTIVE)
        return NEED_OUT;
    return state == STATE_RUNNING ? NEED_RUNNING : NEED_LATER;
}

/* The newest of those that need him most. It returns false if an entry is being renamed. */
static bool choose_tournament(const EventSet *set, Identity *identity) {
    const MemberEntries *entries = &identity->membership->entries;
    Need most = NEED_NONE;
    for (int i = entries->count; i-- > 0;) {
        Runner *runner = event_set_find_id(set, entries->items[i].tournament);
        if (!runner)
            continue;
        int entry = tournament_find_entry(&runner_event(runner)->facts, entries->items[i].name);
        if (entry == NO_ENTRY)
            return false;
        Need need = need_of(runner, entry);
        if (need > most) {
            most = need;
            identity->runner = runner;
            identity->entry = entry;
        }
    }
    return true;
}

static void go_on(void *context, Runner *opened, const Error *failure) {
    RouteLookup *lookup = context;
    HttpRequest *request = lookup->request;
    Identity *identity = &request->identity;
    identity->runner = identity->membership ? NULL : opened;
    if (!request->http)
        http_request_free(request);
    else if (failure && failure->kind != ERROR_NOT_FOUND)
        http_request_fail_reading(request, failure);
    else if (identity->membership &&
             !choose_tournament(lookup->context->commands->event_set, identity))
        http_request_refuse(request, ERROR_TOO_MANY, "too-many-requests");
    else {
        identity->role = identity->membership || opened ? identity->role : ROLE_NOBODY;
        lookup->done(lookup->context, lookup->route, request);
    }
    free(lookup);
}

/* Only a finished tournament may not be in memory. It is wanted unless another needs him more. */
static TournamentId tournament_to_open(const EventSet *set, Identity identity) {
    const MemberEntries *entries = &identity.membership->entries;
    if (!choose_tournament(set, &identity) ||
        (identity.runner && need_of(identity.runner, identity.entry) > NEED_FINISHED))
        return 0;
    for (int i = entries->count; i-- > 0;)
        if (entries->items[i].is_finished)
            return entries->items[i].tournament;
    return 0;
}

static void on_read(void *sender, void *content, const Error *failure) {
    (void)sender;
    RouteLookup *lookup = content;
    Identity *identity = &lookup->request->identity;
    if (lookup->membership && lookup->membership->member.id)
        identity->membership = lookup->membership;
    else
        membership_free(lookup->membership);
    EventSet *set = !failure && lookup->request->http ? lookup->context->commands->event_set : NULL;
    TournamentId id = lookup->is_current ? lookup->code.id : 0;
    if (set && identity->membership)
        id = tournament_to_open(set, *identity);
    if (set && id)
        event_set_open_id(set, id, (RunnerCallback){go_on, lookup});
    else
        go_on(lookup, NULL, failure);
}

static bool read_challenge(Store *store, Membership *self, Error *error) {
    const ChallengeMatch *match = &self->challenge;
    return store_load_last_challenge(store, self->member.id, &self->challenge, error) &&
           (!match->id || (store_load_member(store, match->opponent, &self->opponent, error) &&
                           store_load_settings(store, match->id, &self->terms, error)));
}

static bool read_owner(Store *store, void *content, Error *error) {
    RouteLookup *lookup = content;
    Membership *self = lookup->membership;
    LinkCode code;
    if (!self) {
        bool done = store_load_sign_up_code(store, lookup->code.id, &code, error);
        lookup->is_current = done && code.id && code.salt == lookup->code.salt;
        return done;
    }
    return store_begin(store, error) &&
           store_load_member_of_link(store, lookup->code, &self->member, error) &&
           (!self->member.id ||
            (store_load_member_entries(store, self->member.id, &self->entries, error) &&
             (!lookup->wants_challenge || read_challenge(store, self, error)))) &&
           store_commit(store, error);
}

static void look_up_code(RouteContext *context, const Route *route, HttpRequest *request,
                         LookupDone *done) {
    if (!reader_room(context->link_reader)) {
        http_request_refuse(request, ERROR_TOO_MANY, "too-many-requests");
        return;
    }
    RouteLookup *lookup = mem_new(1, sizeof *lookup);
    *lookup = (RouteLookup){context,
                            route,
                            request,
                            done,
                            request->identity.code,
                            .wants_challenge = context->commands->challenges != CHALLENGES_OFF};
    if (request->identity.role == ROLE_PLAYER)
        lookup->membership = mem_new(1, sizeof(Membership));
    reader_send(context->link_reader, (ReadJob){read_owner, on_read, NULL, lookup});
}

/* A request whose token names a tournament that is not in memory. */
typedef struct {
    RouteContext *context; /* may be gone once the request's client is */
    const Route *route;
    HttpRequest *request;
    LookupDone *done;
    char *token;
    bool is_genuine;
} TokenCheck;

static void end_check(TokenCheck *check, const Error *failure) {
    HttpRequest *request = check->request;
    const CommandContext *commands = request->http ? check->context->commands : NULL;
    if (!commands) {
        http_request_free(request);
    } else if (failure && failure->kind != ERROR_NOT_FOUND) {
        http_request_fail_reading(request, failure);
    } else {
        request->identity = access_identify(commands->access, commands->event_set, check->token);
        if (request->identity.role != ROLE_NOBODY)
            http_connection_trust(request->connection);
        check->done(check->context, check->route, request);
    }
    free(check->token);
    free(check);
}

static void on_tournament_opened(void *check, Runner *runner, const Error *failure) {
    (void)runner;
    end_check(check, failure);
}

static bool read_token(Store *store, void *content, Error *error) {
    TokenCheck *check = content;
    return access_check_stored(check->context->commands->access, store, check->token,
                               &check->is_genuine, error);
}

static void on_token_read(void *sender, void *content, const Error *failure) {
    (void)sender;
    TokenCheck *check = content;
    if (failure || !check->is_genuine || !check->request->http)
        end_check(check, failure);
    else
        event_set_open_id(check->context->commands->event_set, check->request->identity.unloaded,
                          (RunnerCallback){on_tournament_opened, check});
}

/* The token is checked against the database first, so that a forged one loads nothing. */
static void look_up_tournament(RouteContext *context, const Route *route, HttpRequest *request,
                               LookupDone *done) {
    if (!document_cache_has_room(context->cache, ROLE_NOBODY)) {
        http_request_refuse(request, ERROR_TOO_MANY, "too-many-requests");
        return;
    }
    TokenCheck *check = mem_new(1, sizeof *check);
    *check =
        (TokenCheck){context, route, request, done, mem_text(http_request_token(request)), false};
    reader_send(context->reader, (ReadJob){read_token, on_token_read, NULL, check});
}

void lookup_start(RouteContext *context, const Route *route, HttpRequest *request,
                  LookupDone *done) {
    if (request->identity.code.id)
        look_up_code(context, route, request, done);
    else if (request->identity.unloaded)
        look_up_tournament(context, route, request, done);
    else
        done(context, route, request);
}
