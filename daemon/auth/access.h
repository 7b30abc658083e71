/* Who may do what. A token is derived from a secret key, which is kept in a file beside the
 * database and nowhere else, so the database holds nothing that would let its reader in. */
#pragma once

#include "play/event_set.h"
#include "store/register/members.h"

typedef struct Access Access;

typedef struct {
    char text[64];
} Token;

typedef enum { ROLE_NOBODY, ROLE_PLAYER, ROLE_ORGANISER, ROLE_SIGN_UP, ROLE_AUTHOR } Role;

/* What the database says of the member whose lasting link a request has. It owns all of it. */
typedef struct {
    Member member;
    MemberEntries entries;
    /* His last challenge, if the daemon takes any. */
    ChallengeMatch challenge;
    Member opponent;
    Settings terms;
} Membership;

/* Null is allowed. */
void membership_free(Membership *membership);

typedef struct {
    Role role;
    Runner *runner; /* a player's tournament, or a sign-up code's. A member may have none */
    int entry;
    TournamentId unloaded; /* with ROLE_NOBODY: the token may be of this one, not in memory */
    LinkCode code; /* of a lasting link or a sign-up, which web/api/lookup.h has yet to check */
    Membership *membership; /* from then on, for a lasting link */
} Identity;

/* DATABASE.key, to free(). */
char *access_key_path(const char *database);
/* Reads that file, or makes it with mode 0600. */
Access *access_open(const char *database, Error *error);
void access_close(Access *access);
/* Sets `trouble` if the database has been parted from its key, so that earlier links no longer
 * work. The database remembers this key from then on. */
bool access_check_key(const Access *access, EventSet *event_set, Sentence *trouble, Error *error);

/* Empty for an engine that has no author. */
Token access_player_token(const Access *access, const Runner *runner, int entry);
/* The same, from any thread. */
Token access_owner_token(const Access *access, const LinkOwner *owner);
Token access_member_token(const Access *access, LinkCode code);
Token access_sign_up_token(const Access *access, LinkCode code);
Token access_organiser_token(const Access *access);
/* Shuts out whoever has the organiser's present token, and no player. It is durable on return. */
bool access_renew_organiser(Access *access, Error *error);
/* Compares in constant time. */
Identity access_identify(const Access *access, const EventSet *event_set, const char *token);
/* Whether it is the token of a stored player. From any thread. */
bool access_check_stored(const Access *access, Store *store, const char *token, bool *is_genuine,
                         Error *error);
