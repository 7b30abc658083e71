/* The commands that give out links, each with its QR code. */
#include <qrencode.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "command/edits.h"
#include "command/handlers.h"
#include "report/values.h"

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

static json_t *player_link(const CommandContext *daemon, const char *name, Token token) {
    json_t *link = link_value(daemon, "play#", token.text);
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
    json_t *link = player_link(writer->daemon, owner->shown_name,
                               access_owner_token(writer->daemon->access, owner));
    fputs(writer->count++ ? ", " : "", writer->out);
    json_dumpf(link, writer->out, 0);
    json_decref(link);
}

static bool write_links(Call *call, Store *store, FILE *out, Error *error) {
    const TournamentId *id = call->content;
    json_t *rest = json_pack("{so}", "spectators", link_value(call->daemon, "", ""));
    answer_set_sentence(rest, "warning", call->daemon->warning);
    fputs("{\"links\": [", out);
    bool is_read = store_each_link_owner(store, *id, NO_ENTRY, write_link,
                                         &(LinkWriter){call->daemon, out, 0}, error);
    fputs("], ", out);
    json_dumpf(rest, out, JSON_EMBED);
    fputs("}\n", out);
    json_decref(rest);
    return is_read;
}

void handle_links(Call *call) {
    call->content = mem_copy(&runner_event(call->runner)->id, sizeof(TournamentId));
    call->free_content = free;
    call_answer_from_store(call, write_links, call_facts(call)->entry_count > MANY_LINKS);
}

void handle_link(Call *call) {
    Token token = access_organiser_token(call->daemon->access);
    call_answer(call, link_value(call->daemon, "organise#", token.text));
}

static void give_renewed_link(Call *call) {
    int entry = tournament_find_entry(call_facts(call), call->args.player);
    Token token = access_player_token(call->daemon->access, call->runner, entry);
    call_answer(call, player_link(call->daemon, call->args.player, token));
}

void handle_renew(Call *call) {
    if (call->args.player)
        call_edit(call, EDIT_RENEW_LINK, give_renewed_link);
    else if (call->runner)
        call_refuse(call, ERROR_INPUT, "renew-needs-player");
    else if (call->args.dry_run || access_renew_organiser(call->daemon->access, &call->error))
        handle_link(call);
    else
        call_fail(call, &call->error);
}
