#include "web/api/challenges.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/now.h"
#include "command/arguments.h"
#include "config/spelling.h"
#include "report/values.h"

enum { MAX_BEST_OF = 9, LIFE_SECONDS = 600, MAX_BEING_MADE = 16 };

/* All that a member may set. */
static const char *const term_keys[] = {"rule",      "size",      "opening", "move_time",
                                        "game_time", "increment", "best_of", NULL};

typedef struct Challenge {
    Member from, to;
    json_t *terms;
    Micros made_at;
    bool is_busy; /* a request is checking it, or making its match */
    LIST_ENTRY(Challenge) link;
} Challenge;

struct Challenges {
    LIST_HEAD(, Challenge) open;
};

/* One member's request, between its steps. */
typedef struct MemberAction {
    RouteContext *context;
    HttpRequest *request;
    RouteAnswer *answer;
    char *name; /* the opponent's, as it was given */
    json_t *terms;
    Member opponent;
    ChallengeMatch opponents_match;
    TournamentId next_id;
    char *tournament;
    Challenge *challenge; /* which it keeps busy */
    void (*then)(struct MemberAction *action);
} MemberAction;

Challenges *challenges_new(void) {
    return mem_new(1, sizeof(Challenges));
}

static void challenge_free(Challenge *challenge) {
    LIST_REMOVE(challenge, link);
    member_free(&challenge->from);
    member_free(&challenge->to);
    json_decref(challenge->terms);
    free(challenge);
}

void challenges_free(Challenges *challenges) {
    for (Challenge *each = LIST_FIRST(&challenges->open), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        challenge_free(each);
    }
    free(challenges);
}

static void forget_old(Challenges *challenges) {
    Micros oldest = now_monotonic() - (Micros)LIFE_SECONDS * 1000 * MICROS_PER_MILLI;
    for (Challenge *each = LIST_FIRST(&challenges->open), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        if (!each->is_busy && each->made_at < oldest)
            challenge_free(each);
    }
}

/* `to` is 0 for anybody. */
static Challenge *find(const Challenges *challenges, int64_t from, int64_t to) {
    Challenge *each;
    LIST_FOREACH(each, &challenges->open, link) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot follow LIST_REMOVE */
        if (each->from.id == from && (!to || each->to.id == to))
            break;
    }
    return each;
}

/* `member` is 0 for anybody. */
static int count_busy(const Challenges *challenges, int64_t member) {
    int count = 0;
    const Challenge *each;
    LIST_FOREACH(each, &challenges->open, link) {
        count += each->is_busy && (!member || each->from.id == member || each->to.id == member);
    }
    return count;
}

/* The steps of a request */

static const Membership *asker(const MemberAction *action) {
    return action->request->identity.membership;
}

static void action_free(MemberAction *action) {
    if (action->challenge)
        challenge_free(action->challenge);
    member_free(&action->opponent);
    json_decref(action->terms);
    free(action->name);
    free(action->tournament);
    free(action);
}

static void finish(MemberAction *action, const Error *failure) {
    if (failure)
        http_request_fail_reading(action->request, failure);
    else if (action->request->http)
        action->answer(action->context, action->request);
    else
        http_request_free(action->request);
    action_free(action);
}

/* Streams are public, so it says only whose page should ask again. The context may be gone once the
 * request's client is. */
static void notify(const MemberAction *action, const Member *member) {
    if (action->request->http)
        event_streams_send_to_all(action->context->streams, "member",
                                  json_pack("{so}", "name", value_text(member->name)));
}

static void succeed(MemberAction *action) {
    notify(action, &action->opponent);
    finish(action, NULL);
}

static void refuse(MemberAction *action, const char *code, const char *player) {
    Error error;
    error_set(&error, ERROR_REFUSED, code, ARG_TEXT("player", player));
    finish(action, &error);
}

static void on_command_done(void *context, int status, Payload *body) {
    MemberAction *action = context;
    if (status == ANSWER_OK) {
        action->then(action);
        return;
    }
    if (status == ERROR_SYSTEM) /* its cause may name the machine's files */
        http_request_refuse(action->request, ERROR_SYSTEM, "challenge-failed");
    else
        http_request_send(action->request, status, TYPE_JSON, body);
    action_free(action);
}

/* Takes the command over. */
static void run(MemberAction *action, json_t *command, void (*then)(MemberAction *action)) {
    action->then = then;
    command_run(action->context->commands, command, FROM_HTTP, on_command_done, action);
    json_decref(command);
}

/* Its number makes the name of each match between the same two a new one. */
static json_t *create_command(MemberAction *action, bool is_dry_run) {
    const Challenge *challenge = action->challenge;
    const char *from = challenge->from.name, *to = challenge->to.name;
    action->tournament = mem_format("%.*s – %.*s #%" PRId64, spelling_excerpt(from), from,
                                    spelling_excerpt(to), to, action->next_id);
    json_t *settings = json_pack("{sb sb}", "challenge", true, "rated",
                                 action->context->commands->challenges == CHALLENGES_RATED);
    json_object_update(settings, challenge->terms);
    return json_pack("{ss ss s[ss] so sb}", "command", "create", "name", action->tournament,
                     "members", from, to, "settings", settings, "dry_run", is_dry_run);
}

static void start_match(MemberAction *action) {
    run(action, json_pack("{ss ss}", "command", "start", "tournament", action->tournament),
        succeed);
}

/* Answers unless both can begin a match now. */
static bool check_both_are_free(MemberAction *action) {
    const Membership *own = asker(action);
    const Challenges *challenges = action->context->challenges;
    if ((own->challenge.id && !own->challenge.is_finished) ||
        count_busy(challenges, own->member.id))
        refuse(action, "challenge-under-way", own->member.name);
    else if ((action->opponents_match.id && !action->opponents_match.is_finished) ||
             count_busy(challenges, action->opponent.id))
        refuse(action, "challenge-under-way", action->opponent.name);
    else if (count_busy(challenges, 0) >= MAX_BEING_MADE)
        refuse(action, "challenge-failed", own->member.name);
    else
        return true;
    return false;
}

static void accept_challenge(MemberAction *action) {
    Challenges *challenges = action->context->challenges;
    int64_t member = asker(action)->member.id;
    Challenge *challenge = find(challenges, action->opponent.id, member);
    if (!challenge) {
        refuse(action, "no-such-challenge", action->opponent.name);
    } else if (check_both_are_free(action)) {
        Challenge *own = find(challenges, member, 0);
        if (own) {
            notify(action, &own->to);
            challenge_free(own);
        }
        /* A newcomer of the same name may have changed how either is shown. */
        free(challenge->from.name);
        free(challenge->to.name);
        challenge->from.name = mem_text(action->opponent.name);
        challenge->to.name = mem_text(asker(action)->member.name);
        action->challenge = challenge;
        challenge->is_busy = true;
        run(action, create_command(action, false), start_match);
    }
}

static void keep_open(MemberAction *action) {
    action->challenge->is_busy = false;
    action->challenge = NULL;
    succeed(action);
}

/* Its terms are tried at once, so that it is the challenger who hears of a mistake. */
static void open_challenge(MemberAction *action) {
    const Member *own = &asker(action)->member;
    Challenge *challenge = action->challenge = mem_new(1, sizeof *challenge);
    *challenge =
        (Challenge){.from = {.id = own->id, .name = mem_text(own->name)},
                    .to = {.id = action->opponent.id, .name = mem_text(action->opponent.name)},
                    .terms = json_incref(action->terms),
                    .made_at = now_monotonic(),
                    .is_busy = true};
    LIST_INSERT_HEAD(&action->context->challenges->open, challenge, link);
    run(action, create_command(action, true), keep_open);
}

/* Two who both ask for the same match, as for a rematch, have agreed on it. */
static void offer_challenge(MemberAction *action) {
    const Challenges *challenges = action->context->challenges;
    const Member *own = &asker(action)->member, *opponent = &action->opponent;
    const Challenge *theirs = find(challenges, opponent->id, own->id),
                    *earlier = find(challenges, own->id, 0);
    if (opponent->is_engine || opponent->id == own->id)
        refuse(action, "cannot-be-challenged", opponent->name);
    else if (theirs && json_equal(theirs->terms, action->terms))
        accept_challenge(action);
    else if (earlier)
        refuse(action, "challenge-is-open", earlier->to.name);
    else if (check_both_are_free(action))
        open_challenge(action);
}

static void decline_challenge(MemberAction *action) {
    const Membership *own = asker(action);
    const Challenges *challenges = action->context->challenges;
    Challenge *challenge = find(challenges, action->opponent.id, own->member.id);
    challenge = challenge ? challenge : find(challenges, own->member.id, action->opponent.id);
    if (challenge && !challenge->is_busy) {
        action->challenge = challenge;
        succeed(action);
    } else if (own->challenge.opponent == action->opponent.id && !own->challenge.is_finished) {
        run(action,
            json_pack("{ss ss}", "command", "delete", "tournament",
                      settings_find(&own->terms, "", "name")),
            succeed);
    } else {
        refuse(action, "no-such-challenge", action->opponent.name);
    }
}

static bool read_opponent(Store *store, void *content, Error *error) {
    MemberAction *action = content;
    return store_find_member(store, action->name, &action->opponent, error) &&
           store_load_last_challenge(store, action->opponent.id, &action->opponents_match, error) &&
           store_next_tournament_id(store, &action->next_id, error);
}

static void on_opponent_read(void *sender, void *content, const Error *failure) {
    (void)sender;
    MemberAction *action = content;
    if (failure || !action->request->http) {
        finish(action, failure);
        return;
    }
    forget_old(action->context->challenges);
    action->then(action);
}

static bool check_term(const char *key, const json_t *value, Error *error) {
    if (names_find(term_keys, key) < 0)
        return error_set(error, ERROR_INPUT, "challenge-key", ARG_EXCERPT("key", key));
    if (strcmp(key, "best_of") != 0)
        return true;
    char *text = command_setting_text(value);
    bool is_short = text && strlen(text) == 1 && *text >= '1' && *text <= '0' + MAX_BEST_OF;
    free(text);
    return is_short ||
           error_set(error, ERROR_INPUT, "challenge-too-long", ARG_NUMBER("limit", MAX_BEST_OF));
}

/* `create` checks the values. */
static bool read_terms(const json_t *body, MemberAction *action, Error *error) {
    json_t *given = json_object_get(body, "settings"), *value;
    if (given && !json_is_null(given) && !json_is_object(given))
        return error_set(error, ERROR_INPUT, "challenge-key", ARG_TEXT("key", "settings"));
    action->terms = json_is_object(given) ? json_deep_copy(given) : json_object();
    const char *key;
    json_object_foreach(action->terms, key, value) {
        if (!check_term(key, value, error))
            return false;
    }
    return true;
}

static bool check_can_read(const RouteContext *context, Error *error) {
    if (context->commands->challenges == CHALLENGES_OFF)
        return error_set(error, ERROR_FORBIDDEN, "challenges-are-off");
    return reader_room(context->link_reader) ||
           error_set(error, ERROR_TOO_MANY, "too-many-requests");
}

static void begin(RouteContext *context, HttpRequest *request, const json_t *body,
                  RouteAnswer *answer, void (*then)(MemberAction *action)) {
    MemberAction *action =
        mem_copy(&(MemberAction){context, request, answer, .then = then}, sizeof *action);
    Error error;
    if (check_can_read(context, &error) &&
        route_read_name(body, "opponent", true, &action->name, &error) &&
        read_terms(body, action, &error))
        reader_send(context->link_reader, (ReadJob){read_opponent, on_opponent_read, NULL, action});
    else
        finish(action, &error);
}

void challenges_offer(RouteContext *context, HttpRequest *request, const json_t *body,
                      RouteAnswer *answer) {
    begin(context, request, body, answer, offer_challenge);
}

void challenges_accept(RouteContext *context, HttpRequest *request, const json_t *body,
                       RouteAnswer *answer) {
    begin(context, request, body, answer, accept_challenge);
}

void challenges_decline(RouteContext *context, HttpRequest *request, const json_t *body,
                        RouteAnswer *answer) {
    begin(context, request, body, answer, decline_challenge);
}

/* What a member is shown */

void challenges_list_opponents(RouteContext *context, HttpRequest *request) {
    Error error;
    if (!request->identity.membership)
        http_request_refuse(request, ERROR_FORBIDDEN, "for-members-only");
    else if (!check_can_read(context, &error))
        http_request_fail(request, &error);
    else
        document_cache_send(context->cache, request, (Document){.kind = DOCUMENT_PEOPLE});
}

static json_t *challenge_value(const Member *opponent, json_t *terms) {
    return json_pack("{so sO}", "opponent", value_text(opponent->name), "settings", terms);
}

static json_t *last_match_value(const Membership *membership) {
    if (!membership->opponent.id)
        return json_null();
    json_t *terms = json_object();
    for (const char *const *key = term_keys; *key; key++) {
        const char *value = settings_find(&membership->terms, "", *key);
        if (value)
            json_object_set_new(terms, *key, value_text(value));
    }
    json_t *value = challenge_value(&membership->opponent, terms);
    json_object_set_new(value, "tournament",
                        value_text(settings_find(&membership->terms, "", "name")));
    json_object_set_new(value, "finished", json_boolean(membership->challenge.is_finished));
    json_decref(terms);
    return value;
}

json_t *challenges_value(RouteContext *context, const Membership *membership) {
    if (context->commands->challenges == CHALLENGES_OFF)
        return json_null();
    forget_old(context->challenges);
    const Challenge *each, *own = find(context->challenges, membership->member.id, 0);
    json_t *received = json_array();
    LIST_FOREACH(each, &context->challenges->open, link) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it cannot follow LIST_REMOVE */
        if (each->to.id == membership->member.id && !each->is_busy)
            json_array_append_new(received, challenge_value(&each->from, each->terms));
    }
    return json_pack("{so so so}", "sent",
                     own ? challenge_value(&own->to, own->terms) : json_null(), "received",
                     received, "last", last_match_value(membership));
}
