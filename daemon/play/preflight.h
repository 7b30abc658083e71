/* Getting a tournament ready to play: its book is read, and each engine is found, hashed, confined
 * and asked for a move. That takes seconds, so it is done off the main loop, and outside any
 * transaction. */
#pragma once

#include "base/callback.h"
#include "engine/examine.h"
#include "tournament/event.h"

typedef struct {
    int entry;
    const PlayerConfig *player;
    bool is_wanted;        /* the others are only found, so that sandboxes can hide them */
    bool is_replayed;      /* its games are to be voided, so it must pass in every way */
    EngineVersion version; /* it must be this one, if a hash is given; afterwards, what it is */
    Engine *engine;
    Error *failure;     /* null if all went well */
    bool is_unconfined; /* its sandbox or Wine failed, which `broken` does not excuse */
    Examination examination;
} PreflightResult;

/* Owns all that it points to. */
typedef struct {
    Config *config;
    char *database; /* its path, beside which sandboxes have their folders */
    bool is_thorough;
    int count;
    PreflightResult *results; /* one for each engine */
    Hash book_hash;           /* empty unless the book is to be read */
    Config *with_book;
} Preflight;

/* For all the engines that the event wants, and its book if it lacks that. Authors' are left for
 * later, since none of theirs may keep a tournament from starting. */
Preflight *preflight_new(const Event *event, const char *database);
/* Null is allowed. */
void preflight_free(Preflight *preflight);

/* It blocks. An engine that cannot start has a `failure` of its own, and is none of this call. */
bool preflight_run(Preflight *preflight, Error *error);
/* The same on a thread of its own. */
void preflight_start(Loop *replies, Preflight *preflight, Callback callback);

/* Such as "cup.ini:7: engine alpha: ...", for one that has failed. */
void preflight_describe(const Preflight *preflight, const PreflightResult *result,
                        Sentence *sentence);
/* Adds the warnings about one that was tried and has not failed. */
void preflight_warn(const Preflight *preflight, const PreflightResult *result, Sentences *notes);
/* The edit that admits a wanted engine or excludes it. */
Edit preflight_edit(const PreflightResult *result);
bool preflight_check_confined(const Preflight *preflight, Error *error);
/* For a tournament that is about to play: notes the warnings, and each engine that is broken. That
 * is a failure, unless `broken = exclude` lets the others go on. */
bool preflight_judge(const Preflight *preflight, const Event *event, Sentences *notes,
                     Error *error);
/* Refuses submissions where the sandbox cannot be had. It blocks. */
bool preflight_check_sandbox(const Config *config, Error *error);
/* Adds the hash of each of the config's engines that can be found. It blocks. */
bool preflight_hash_engines(const Config *config, Settings *rows, Error *error);
