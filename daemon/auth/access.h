/* Who may do what. A token is derived from a secret key, which is kept in a file beside the
 * database and nowhere else, so the database holds nothing that would let its reader in. */
#pragma once

#include "play/event_set.h"

typedef struct Access Access;

typedef struct {
    char text[64];
} Token;

typedef enum { ROLE_NOBODY, ROLE_PLAYER, ROLE_ORGANISER } Role;

typedef struct {
    Role role;
    Runner *runner; /* a player's tournament */
    int entry;
} Identity;

/* Reads DATABASE.key, or makes it with mode 0600. */
Access *access_open(const char *database, Error *error);
void access_close(Access *access);

Token access_player_token(const Access *access, const Runner *runner, int entry);
Token access_organiser_token(const Access *access);
/* Shuts out whoever has the organiser's present token, and no player. It is durable on return. */
bool access_renew_organiser(Access *access, Error *error);
/* Compares in constant time. */
Identity access_identify(const Access *access, const EventSet *event_set, const char *token);
