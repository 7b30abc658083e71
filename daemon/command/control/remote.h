/* The client's end of the control socket. */
#pragma once

#include <jansson.h>

#include "base/payload.h"

/* A whole answer, which may be too large for memory. */
typedef struct {
    int status;
    FILE *body;    /* JSON, to be read once */
    size_t length; /* of that; more bytes follow it */
    Payload *received;
} RemoteAnswer;

/* Asks the daemon that holds the database, and waits. False if there is no answer. */
bool remote_open(const char *database, const json_t *request, RemoteAnswer *answer, Error *error);
/* All of its body, or null. */
json_t *remote_read(RemoteAnswer *answer, Error *error);
void remote_close(RemoteAnswer *answer);

/* Those three in one, for a small answer with any status. */
json_t *remote_ask(const char *database, const json_t *request, int *status, Error *error);
/* False for a refusal, which becomes the error, in the terminal's language. */
bool remote_check(int status, const json_t *body, Error *error);
/* For an answer that ends too soon. Returns false. */
bool remote_fail_unanswered(Error *error);
