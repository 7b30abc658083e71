/* The `submit` command. */
#include "command/handlers.h"

static void on_taken(void *context, int version, const Error *failure) {
    Call *call = context;
    if (failure) {
        call_fail(call, failure);
        return;
    }
    Sentence said;
    sentence_set(&said, "version-received", ARG_TEXT("player", call->args.player),
                 ARG_NUMBER("version", version));
    call_tell_with(call, &(Sentences){1, &said}, json_pack("{si}", "version", version));
}

void handle_submit(Call *call) {
    intake_take(call->daemon->intake,
                &(IntakeRequest){call->runner, call->args.player, .path = call->args.file,
                                 .is_preview = call->args.dry_run, .reply = on_taken,
                                 .context = call});
}
