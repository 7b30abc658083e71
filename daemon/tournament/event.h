/* A tournament in memory: a copy of its rows, kept in step with the database, which owns it. Each
 * function that changes it is called only once the change is durable. */
#pragma once

#include "arbiter/rating/series.h"
#include "arbiter/tournament/ladder/ladder.h"
#include "arbiter/tournament/shard.h"
#include "store/games/games.h"
#include "tournament/edit/edit.h"
#include "tournament/game_queue.h"

/* Who is behind an entry. */
typedef struct {
    const PlayerConfig *config; /* null for a person whom the organiser entered */
    EngineVersion version;
} Entrant;

/* Owns all that it points to. */
struct Event {
    TournamentId id;
    Config *config; /* the settings in force, without the book's openings */
    Tournament facts;
    Entrant *entrants; /* one for each of the entries in `facts` */
    GameQueue *queue;
    Ladder *ladder; /* null in another format */
    Numbers boards; /* one for each of the matches */
    bool is_all_paired;
    Series series; /* of a duel */
    Shard shard;   /* its number is 0 unless only a share is played */
    Hash book_hash;
    Config *with_book; /* any config that holds the openings of that hash; null until one is read */
    PlayState stored;
    int pending_submissions; /* acknowledged, and neither active nor failed yet */
    bool is_imported;        /* so its config has no players */
    char *link_name;         /* with the next, what its links are made from */
    uint64_t link_seed;
};

/* Takes the config and the facts over. The queue has yet to hear of the games that are played. */
Event *event_of(Config *config, Tournament facts, Shard shard);
/* Frees it; event_free() is libevent's. Null is allowed. */
void event_release(Event *event);

/* The first round with a match that is not over, or else the last; 0 before any is paired. Then as
 * format_is_due() and format_is_finished(). All answer at once, however many matches there are. */
int event_round(const Event *event);
bool event_is_due(const Event *event);
bool event_is_finished(const Event *event);
bool event_takes_sign_up(const Event *event);
bool event_is_author(const Event *event, int entry);
/* False for an author who has nothing active. */
bool event_has_program(const Event *event, int entry);
/* It compares two players in one match of fixed length, or in a test, and keeps their pairs. */
bool event_is_duel(const Event *event);
/* An engine that may have games to play: it is active, or is excluded and could come back. */
bool event_wants_engine(const Event *event, int entry);

/* It has a book, whose openings have not been read. */
bool event_lacks_book(const Event *event);
/* Shares the config, if its openings are the tournament's. Null is allowed. */
void event_offer_book(Event *event, const Config *config);
/* Before its config is shared: takes from another what no row keeps, which is the book and where in
 * its file each engine stands. */
void event_recall_file(Event *event, const Config *file);

/* `paired` is a copy of the facts, to which matches were added. It is left to be freed. */
void event_add_matches(Event *event, Tournament *paired);
/* Among the engines that are available now; false if no match is wanted. */
bool event_choose_ladder_match(const Event *event, Match *match);
void event_add_ladder_match(Event *event, const Match *match);
/* For a game that the queue has under way. If it decides a test, the match is closed, and its score
 * leaves out the surplus games. `recounted` is its match if other games of that have begun or
 * ceased to count, and otherwise null. */
void event_count_game(Event *event, const GameRecord *record, const ChangedMatch *recounted);
void event_close_if_decided(Event *event);
/* For edits that left the settings alone. The queue no longer has the games of a changed match
 * under way. */
void event_follow_edits(Event *event, EditOutcome *outcome);
