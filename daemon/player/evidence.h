/* What a player leaves behind after a game, for the record. Whoever holds an Evidence owns its
 * text. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool measured;
    int64_t peak_memory; /* resident bytes, of the whole process tree */
    int64_t cpu_ms;
} Usage;

/* What an engine said of one of its moves. */
typedef struct {
    int ply; /* from 1 */
    char *text;
} Remark;

/* Each text is null where there is nothing to say. */
typedef struct {
    /* Kept for every game, where the settings ask for them: */
    char *log;
    char *log_errors; /* the end of standard error */
    int remark_count;
    Remark *remarks;
    /* Kept for a forfeit: */
    char *summary;    /* one sentence, such as "answered 7,7, but that point is taken" */
    char *complaint;  /* its last ERROR line, until the summary quotes it */
    char *dialogue;   /* the last lines sent and received, each with its time */
    char *error_tail; /* the end of standard error */
    char *ending;     /* such as "exit status 3" or "signal 11 (Segmentation fault)" */
} Evidence;

/* Takes the text over. */
void evidence_add_remark(Evidence *evidence, int ply, char *text);
/* Takes the summary over, which may be null, and has it quote the complaint. */
void evidence_set_summary(Evidence *evidence, char *summary);
/* Frees what is only kept for a forfeit. */
void evidence_drop_forfeit(Evidence *evidence);
void evidence_free(Evidence *evidence);
