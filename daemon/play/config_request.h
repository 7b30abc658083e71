/* Giving a daemon the config of a tournament: from `run`, `serve`, SIGHUP, `add` or `create`. A new
 * one has its engines tried, and is created. To a stored one the config proposes edits. All that is
 * slow is done off the main loop, and outside any transaction. */
#pragma once

#include "play/event_set.h"

typedef enum {
    TAKE_ANY,      /* a stored tournament of that name is edited */
    TAKE_UNSERVED, /* only if it is not the daemon's already */
    TAKE_NEW,
} NamePolicy;

/* The caller fills the first part, and keeps it all until the callback. */
typedef struct {
    Config *config; /* which this frees */
    NamePolicy names;
    const char *encoding; /* these two are for reading its file again, with qualifiers */
    const char *const *overrides;
    const char *const *replays; /* whose games are played again; ends with null, or is null */
    Shard shard;
    bool accepts_changes;
    bool tries_engines; /* of a stored tournament too, before anything is changed */
    bool is_preview;

    Runner *runner; /* held; null after a failure, and for the preview of a new one */
    bool was_stored, was_served, is_changed;
    bool was_deleted; /* by command, and its file is as it was: a failure, with TAKE_ANY */
    bool is_reading;  /* or trying engines, which may take long, and leaves the writer alone */
    int players;
    Numbers returning; /* of a new one's preview: the entries taken for members, in order */
    Sentences notes;   /* also after a failure */
} ConfigRequest;

/* The tournament is the daemon's afterwards, but is not started. */
void config_request_send(EventSet *set, ConfigRequest *request, Callback callback);
/* The same, turning the main loop until it is done. */
bool config_request_send_and_wait(EventSet *set, ConfigRequest *request, Error *error);
void config_request_free(ConfigRequest *request);

/* Reads "I/N", and checks that the config can be played so. */
bool config_request_choose_shard(const Config *config, const char *text, Shard *shard,
                                 Error *error);
/* Plays the tournament, unless it waits for check-in or sign-up. The callback comes once it is
 * paired. */
void config_request_start_play(Runner *runner, Callback callback);
