/* All the tournaments that one daemon plays, each with its director. Everything here is for the
 * hall's main loop. */
#pragma once

#include "play/director.h"
#include "play/programme.h"

typedef struct Club Club;

/* `database` is the path of the hall's store. */
Club *club_new(Hall *hall, const char *database);
/* Once it has closed, and after the hall. */
void club_free(Club *club);

Hall *club_hall(const Club *club);
const char *club_database(const Club *club);
/* The listener hears of every tournament. Any of its functions may be null. */
void club_listen(Club *club, DirectorListener listener);

/* Takes over a contest that is registered and mustered. It does not play yet. */
Director *club_adopt(Club *club, Contest *contest);
/* Takes the config over, tries its engines, and stores the tournament or takes up the stored one of
 * that name. It does not play yet. A name that the club already has is refused. */
void club_add(Club *club, Config *config, Callback callback);

/* Plays it, unless it waits for check-in. */
void club_start(Director *director);
/* For `serve`: starts the programme's tournaments, and takes up those that an earlier `serve` left.
 * Only a named file can make it fail, and only here are changes accepted. It turns the main loop
 * until that is done. Close the club even if it fails. */
bool club_restore(Club *club, Programme *programme, bool accepts_changes, Error *error);
/* Starts those of the programme that are new, likewise. Whatever else differs is only logged. */
void club_extend(Club *club, Programme *programme);

int club_count(const Club *club);
Director *club_director(const Club *club, int index);
/* Null if it has none such. */
Director *club_find(const Club *club, const char *name);
Director *club_find_id(const Club *club, TournamentId id);

/* The signal that stops the daemon may have reached the engines too: no forfeit counts any more. */
void club_expect_shutdown(Club *club);
/* Halts every tournament, in such a way that the next `serve` goes on with those that were playing.
 */
void club_close(Club *club, Halt how);
/* It was told to close, or the database failed; and all has come to rest. */
bool club_has_closed(const Club *club);
/* Null unless the database failed. */
const Error *club_failure(const Club *club);
