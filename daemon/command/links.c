/* The commands that give out links, each with its QR code. */
#include <qrencode.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "command/handlers.h"
#include "report/values.h"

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

static json_t *player_link(const Call *call, int entry) {
    Token token = access_player_token(call->daemon->access, call->runner, entry);
    json_t *link = link_value(call->daemon, "play#", token.text);
    json_object_set_new(link, "name", value_text(call_facts(call)->entries[entry].name));
    return link;
}

void handle_links(Call *call) {
    const Tournament *facts = call_facts(call);
    json_t *links = json_array();
    for (int entry = 0; entry < facts->entry_count; entry++)
        if (!facts->entries[entry].is_engine)
            json_array_append_new(links, player_link(call, entry));
    call_answer(call, json_pack("{sososo}", "links", links, "spectators",
                                link_value(call->daemon, "", ""), "warning",
                                value_text(call->daemon->warning)));
}

void handle_link(Call *call) {
    Token token = access_organiser_token(call->daemon->access);
    call_answer(call, link_value(call->daemon, "organise#", token.text));
}

static void give_renewed_link(Call *call) {
    int entry = tournament_find_entry(call_facts(call), call->args.player);
    call_answer(call, player_link(call, entry));
}

void handle_renew(Call *call) {
    if (call->args.player)
        renew_player_link(call, give_renewed_link);
    else if (call->runner)
        call_refuse(call, ERROR_INPUT, "renew-needs-player");
    else if (access_renew_organiser(call->daemon->access, &call->error))
        handle_link(call);
    else
        call_fail(call, &call->error);
}
