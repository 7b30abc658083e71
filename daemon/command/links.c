/* The commands that give out links, each with its QR code. */
#include <qrencode.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "command/edits.h"
#include "command/handlers.h"
#include "report/values.h"
#include "store/field.h"

/* A code takes about a millisecond. */
enum { MANY_LINKS = 500 };

/* No rows if the text is too long for a code. */
static json_t *qr_rows(const char *text) {
    json_t *rows = json_array();
    QRcode *code = QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M);
    Buffer row = {0};
    for (int y = 0; code && y < code->width; y++) {
        buffer_clear(&row);
        for (int x = 0; x < code->width; x++)
            buffer_add_char(&row, code->data[y * code->width + x] & 1 ? '1' : '0');
        json_array_append_new(rows, json_string(buffer_text(&row)));
    }
    buffer_free(&row);
    QRcode_free(code);
    return rows;
}

static json_t *link_value(const CommandContext *daemon, const char *page, const char *token) {
    char *url = mem_format("%s/%s%s", daemon->base_url, page, token);
    json_t *link = json_pack("{soso}", "url", value_text(url), "qr", qr_rows(url));
    free(url);
    return link;
}

static json_t *member_link(const CommandContext *daemon, LinkCode code) {
    return link_value(daemon, "play#", access_member_token(daemon->access, code).text);
}

static json_t *sign_up_link(const CommandContext *daemon, LinkCode code) {
    return link_value(daemon, "sign-up#", access_sign_up_token(daemon->access, code).text);
}

/* A default name, such as Black, is no member. */
static void add_member_link(json_t *link, const CommandContext *daemon, const LinkOwner *owner) {
    json_t *lasting =
        owner->member.id && !owner->is_author ? member_link(daemon, owner->member) : NULL;
    json_object_update_new(link, json_pack("{sO? sO? sb}", "member_url",
                                           json_object_get(lasting, "url"), "member_qr",
                                           json_object_get(lasting, "qr"), "new", owner->is_new));
    json_decref(lasting);
}

static json_t *player_link(const CommandContext *daemon, const char *name, bool is_author,
                           Token token) {
    json_t *link = link_value(daemon, is_author ? "author#" : "play#", token.text);
    json_object_set_new(link, "name", value_text(name));
    return link;
}

typedef struct {
    const CommandContext *daemon;
    FILE *out;
    int count;
} LinkWriter;

static void write_link(void *context, const LinkOwner *owner) {
    LinkWriter *writer = context;
    json_t *link = player_link(writer->daemon, owner->shown_name, owner->is_author,
                               access_owner_token(writer->daemon->access, owner));
    add_member_link(link, writer->daemon, owner);
    fputs(writer->count++ ? ", " : "", writer->out);
    json_dumpf(link, writer->out, 0);
    json_decref(link);
}

typedef struct {
    TournamentId id;
    bool has_sign_up;
} LinksWanted;

static bool write_links(Call *call, Store *store, FILE *out, Error *error) {
    const LinksWanted *wanted = call->content;
    LinkCode code;
    if (!store_load_sign_up_code(store, wanted->id, &code, error))
        return false;
    json_t *rest = json_pack("{so}", "spectators", link_value(call->daemon, "", ""));
    answer_set_sentence(rest, "warning", call->daemon->warning);
    if (wanted->has_sign_up)
        json_object_set_new(rest, "sign_up", sign_up_link(call->daemon, code));
    fputs("{\"links\": [", out);
    bool is_read = store_each_link_owner(store, wanted->id, NO_ENTRY, write_link,
                                         &(LinkWriter){call->daemon, out, 0}, error);
    fputs("], ", out);
    json_dumpf(rest, out, JSON_EMBED);
    fputs("}\n", out);
    json_decref(rest);
    return is_read;
}

void handle_links(Call *call) {
    LinksWanted wanted = {runner_event(call->runner)->id, call_facts(call)->rules.sign_up};
    call->content = mem_copy(&wanted, sizeof wanted);
    call->free_content = free;
    call_answer_from_store(call, write_links, call_facts(call)->entry_count > MANY_LINKS);
}

/* A member's lasting link or a sign-up code, which the writer reads, and may renew first. */
typedef struct {
    Call *call;
    TournamentId id; /* 0 if no tournament is named */
    bool renews;
    Member member;
    LinkCode code;
} CodeJob;

static bool find_member(Store *store, CodeJob *job, Error *error) {
    const char *name = job->call->args.player;
    int entry = NO_ENTRY;
    if (job->id && !store_find_entry(store, job->id, name, &entry, error))
        return false;
    bool done = entry == NO_ENTRY
                    ? store_find_member(store, name, &job->member, error)
                    : store_load_member_of_entry(store, job->id, entry, &job->member, error);
    return done && ((job->member.id && !job->member.is_engine) ||
                    error_set(error, ERROR_REFUSED, "not-a-person", ARG_TEXT("player", name)));
}

static bool write_code(Store *store, void *content, Error *error) {
    CodeJob *job = content;
    if (job->call->args.sign_up)
        return (!job->renews || store_renew_sign_up_code(store, job->id, error)) &&
               store_load_sign_up_code(store, job->id, &job->code, error);
    if (!find_member(store, job, error))
        return false;
    int64_t id = job->member.id;
    member_free(&job->member);
    return (!job->renews || store_renew_member_link(store, id, error)) &&
           store_load_member(store, id, &job->member, error);
}

static void give_member_link(Call *call, const Member *member) {
    json_t *link = member_link(call->daemon, member->link);
    json_object_set_new(link, "name", value_text(member->name));
    json_object_set(link, "member_url", json_object_get(link, "url"));
    call_answer(call, link);
}

static void on_code_written(void *sender, void *content, const Error *failure) {
    (void)sender;
    CodeJob *job = content;
    if (failure)
        call_fail(job->call, failure);
    else if (job->member.id)
        give_member_link(job->call, &job->member);
    else
        call_answer(job->call, sign_up_link(job->call->daemon, job->code));
    member_free(&job->member);
    free(job);
}

static void give_code(Call *call, bool renews) {
    if (call->runner)
        call_find_player(call);
    CodeJob job = {call, call->runner ? runner_event(call->runner)->id : 0, .renews = renews};
    event_set_write(call->daemon->event_set,
                    (WriteJob){write_code, on_code_written, NULL, mem_copy(&job, sizeof job)});
}

void handle_link(Call *call) {
    if (call->args.player) {
        give_code(call, false);
        return;
    }
    Token token = access_organiser_token(call->daemon->access);
    call_answer(call, link_value(call->daemon, "organise#", token.text));
}

static void give_renewed_link(Call *call) {
    int entry = call_find_player(call);
    Token token = access_player_token(call->daemon->access, call->runner, entry);
    call_answer(call, player_link(call->daemon, call->args.player,
                                  event_is_author(runner_event(call->runner), entry), token));
}

void handle_renew(Call *call) {
    const CommandArgs *args = &call->args;
    if (args->sign_up ? args->player || args->member : args->member && !args->player)
        call_refuse(call, ERROR_INPUT, "renew-one-thing");
    else if (args->sign_up && !call_facts(call)->rules.sign_up)
        call_refuse(call, ERROR_REFUSED, "sign-up-closed");
    else if (args->sign_up || args->member)
        give_code(call, !args->dry_run);
    else if (args->player)
        call_edit(call, EDIT_RENEW_LINK, give_renewed_link);
    else if (call->runner)
        call_refuse(call, ERROR_INPUT, "renew-needs-player");
    else if (call->args.dry_run || access_renew_organiser(call->daemon->access, &call->error))
        handle_link(call);
    else
        call_fail(call, &call->error);
}
