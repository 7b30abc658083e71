/* A tournament as somebody wrote it: sections of raw assignments, each with its place. A file,
 * --set or stored rows fill a Draft, and config_build() gives it meaning. A Draft owns its text. */
#pragma once

#include <jansson.h>
#include <stddef.h>

#include "arbiter/support/buffer.h"
#include "config/config.h"

enum {
    DRAFT_MAX_PLAYERS = 5000,
    SECTION_MAX_ASSIGNMENTS = 256,
    SECTION_MAX_BYTES = 64 << 10,
};

typedef struct {
    int line;             /* 0 where there are no lines */
    const char *override; /* the word of --set, which must outlive the Draft; or null */
    const char *file;     /* one of the Draft's sources; null for its own file */
} Place;

typedef struct {
    char *key, *value; /* the value has lost its comment, and a command alone keeps its quotes */
    Place place;
} KeyValue;

typedef enum {
    SECTION_TOURNAMENT,
    SECTION_ENGINES,
    SECTION_ENGINE,
    SECTION_HUMAN,
    SECTION_FINALS, /* only a header: its keys are the tournament's finals.KEY */
} SectionKind;
extern const char *const section_names[];

typedef struct {
    SectionKind kind;
    char *name; /* a player's, composed */
    Place place;
    int count;
    KeyValue *assignments;
    size_t bytes;
} Section;

typedef struct {
    char *path;      /* what messages call it, and the source of the default name */
    char *folder;    /* absolute; where relative paths start */
    char **sources;  /* what messages call each roster that was read */
    Sentences notes; /* see draft_note() */
    /* It comes from the database, which has accepted it once: defaults follow as ever, but no limit
     * or conflict refuses it, and no file is read. */
    bool is_stored;
    bool roster_lists_engines;
    bool may_lack_players; /* it changes a stored tournament, whose field is as it is */
    bool has_file;         /* so that messages may speak of sections */
    Section tournament, engines;
    Place finals; /* of that header */
    int player_count;
    Section *players;
    json_t *indexes; /* by name, where each player was added */
} Draft;

void draft_init(Draft *draft, const char *path, const char *folder);
void draft_free(Draft *draft);

/* The new section stays where it is until the next is added. Errors lack their place. */
Section *draft_add_player(Draft *draft, SectionKind kind, const char *name, Place place,
                          Error *error);
/* The same with no check, for a name that is composed and new. */
Section *draft_append_player(Draft *draft, SectionKind kind, const char *name, Place place);
/* By composed name; null if there is none. */
Section *draft_find_player(const Draft *draft, const char *name);
/* The assignment that is in force, or null. */
const KeyValue *section_find(const Section *section, const char *key);
/* Errors lack their place. */
bool section_assign(Section *section, const char *key, const char *value, Place place,
                    Error *error);
/* The same with no limit on the size of the section. */
void section_append(Section *section, const char *key, const char *value, Place place);

void section_free(Section *section);

/* Puts "FILE:LINE: " or "--set WORD: " before the error, and returns false. */
bool draft_blame(const Draft *draft, Place place, Error *error);
/* Records, with its place, what a reader has passed over by its own judgement. */
#define draft_note(draft, place, ...) draft_add_note(draft, place, CODE_AND_ARGUMENTS(__VA_ARGS__))
void draft_add_note(Draft *draft, Place place, const char *code, const Argument *arguments);

/* Adds the text of an INI file, as file_decode() gives it. */
bool draft_read_ini(Draft *draft, const char *text, Error *error);
/* Adds a draft of engines as such a text. */
void draft_write_ini(const Draft *draft, Buffer *out);
/* Adds a value or a name, in quotes if some of it could be taken for a comment or a header's end.
 */
void ini_write_text(Buffer *out, const char *text);
/* Adds KEY=VALUE, engines.KEY=VALUE or engine.NAME.KEY=VALUE. */
bool draft_override(Draft *draft, const char *word, Error *error);

/* Applies the option table and every check, and loads the book. */
Config *config_build(const Draft *draft, Error *error);
