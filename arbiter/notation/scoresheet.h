/* A scoresheet: one game as a file describes it, before anybody has judged it. Every notation reads
 * into one and writes from one. It owns its texts, any of which may be null. */
#pragma once

#include "arbiter/game/game.h"
#include "arbiter/support/buffer.h"
#include "arbiter/support/date.h"
#include "arbiter/support/error.h"

/* The result as a .psq gives it: by seat, where the first player is the first to move after an
 * opening whose length the file does not state. */
typedef enum { SEATED_NONE, SEATED_DRAW, SEATED_FIRST_WON, SEATED_SECOND_WON } SeatedResult;

#define SCORESHEET_MAX_TIME ((Millis)999999999999)

typedef struct {
    char *event, *black, *white;
    char *label; /* whatever else tells it from a game with the same moves, such as its date */
    char *note;  /* one line, for what the notation has no place for */
    char *stray; /* the first text in the record that means nothing, and its line */
    int stray_line;
    int round, match, game; /* 0 where not stated */
    Date date;              /* these three are only written */
    char *place, *arbiter;
    bool has_rule;
    bool may_be_go;        /* nothing shows that it is a game of ours */
    bool is_finished;      /* it says that the stones decided it, but not for whom */
    bool is_ruled_forfeit; /* by the organiser, who may also correct a game that was played */
    bool is_unrated;       /* its event is */
    GameRules rules;
    Result result; /* RESULT_OPEN and REASON_OPEN where not stated */
    Reason reason;
    SeatedResult seated;
    int book; /* how many of the first stones were set up, not played */
    int move_count;
    Point moves[GAME_MAX_MOVES]; /* Black's first; they need not be legal */
    Millis times[GAME_MAX_MOVES];
} Scoresheet;

void scoresheet_init(Scoresheet *sheet);
void scoresheet_free(Scoresheet *sheet);

bool scoresheet_add_move(Scoresheet *sheet, Point point, Millis time, Error *error);
bool scoresheet_set_size(Scoresheet *sheet, long long width, long long height, Error *error);
/* Takes the rule that a text such as "Renju" or "Standard1" names, if it names one. */
void scoresheet_read_rule(Scoresheet *sheet, const char *text);
/* Keeps the start of the text as stray, if it is the first. */
void scoresheet_note_stray(Scoresheet *sheet, const char *text, size_t length, int line);
/* Mirrors the moves, so that the first row is the last. */
void scoresheet_flip(Scoresheet *sheet);
/* Copies the rules, moves and times. */
void scoresheet_copy_play(Scoresheet *sheet, const Game *game);
/* How many of the game's first stones came from a book. */
int scoresheet_book_stones(const Game *game);
/* Adds the text, with a backslash before each of the `marks`. */
void scoresheet_add_escaped(Buffer *out, const char *text, const char *marks);
