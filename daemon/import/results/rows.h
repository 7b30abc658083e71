/* The good rows of a file of results, and their sorting into events. */
#pragma once

#include "import/imported_game.h"

/* It owns its texts. */
typedef struct {
    char *place; /* "PATH:LINE" */
    int order;   /* in its file */
    int event;   /* rows that name the same one have the same number */
    char *event_name;
    char *names[SIDES]; /* the second is null in a bye */
    char *clubs[SIDES]; /* or null */
    int ratings[SIDES]; /* or 0 */
    char *round_label;  /* where the round is no number */
    char *written_date;
    Date date;
    bool has_rule;
    Rule rule;
    Match match; /* its round is 0 if it gives no number */
} ResultRow;

void result_row_free(ResultRow *row);
/* Hands the visitor a table for each event, and reorders the rows. False if the visitor stops. */
bool result_rows_deliver(ResultRow *rows, int count, const char *path,
                         const SourceVisitor *visitor);
