/* Who may do what. A token is derived from a secret key, which is kept in a file beside the
 * database and nowhere else, so the database holds nothing that would let its reader in. */
#pragma once

#include "play/club.h"

typedef struct Access Access;

typedef struct {
    char text[64];
} Token;

typedef enum { ROLE_NOBODY, ROLE_PLAYER, ROLE_ORGANISER } Role;

typedef struct {
    Role role;
    Director *director; /* a player's tournament */
    int entry;
} Bearer;

/* Reads DATABASE.key, or makes it with mode 0600. */
Access *access_open(const char *database, Error *error);
void access_close(Access *access);

Token access_player_token(const Access *access, const Director *director, int entry);
Token access_organiser_token(const Access *access);
/* Shuts out whoever has the organiser's present token, and no player. It is durable on return. */
bool access_renew_organiser(Access *access, Error *error);
/* Compares in constant time. */
Bearer access_identify(const Access *access, const Club *club, const char *token);
