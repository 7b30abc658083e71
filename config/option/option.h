/* The one table of options, which drives parsing, checking, the settings in force and the reference
 * page. To add an option, add a field to config.h and a row to options.c. */
#pragma once

#include "arbiter/support/buffer.h"
#include "config/draft.h"

/* The fields of a tournament's options are in Config, all others in PlayerConfig. */
typedef enum { SCOPE_TOURNAMENT, SCOPE_PLAYER, SCOPE_ENGINE } Scope;

/* What it means if the option has changed when a tournament is resumed. */
typedef enum {
    CHANGE_TO_ACCEPT, /* later games would differ from earlier ones, so the organiser must agree */
    CHANGE_HARMLESS,
    CHANGE_HARMLESS_IF_MORE,
    CHANGE_IMPOSSIBLE, /* the stored games would lose their meaning */
} ChangePolicy;

typedef struct Option Option;

/* One option's field in one Config or PlayerConfig. */
typedef struct {
    const Option *option;
    void *field;
    const char *key;    /* as typed */
    const char *folder; /* where relative paths start */
} Slot;

typedef struct {
    size_t size; /* of the field */
    bool (*parse)(Slot slot, const char *text, Error *error);
    /* Adds the one spelling that stands for the value. */
    void (*write)(Slot slot, Buffer *out);
    /* Says what is allowed, such as "a whole number from 5 to 26". */
    void (*describe)(const Option *option, Sentence *allowed);
    void (*release)(void *field); /* null if the field owns nothing */
} OptionType;

extern const OptionType choice_type;   /* an enumeration */
extern const OptionType yes_no_type;   /* bool */
extern const OptionType number_type;   /* int, from `min` to `max` */
extern const OptionType duration_type; /* Millis, from `min` */
extern const OptionType size_type;     /* int64_t bytes, from `min` to `max` KiB */
extern const OptionType list_type; /* ShortList of `choices`, or of numbers from `min` to `max` */
extern const OptionType fraction_type, two_fractions_type, three_fractions_type; /* doubles */
extern const OptionType group_type;   /* int, from 1 for A */
extern const OptionType seed_type;    /* uint64_t */
extern const OptionType names_type;   /* char *, composed: a list of names */
extern const OptionType name_type;    /* char *, composed */
extern const OptionType date_type;    /* Date */
extern const OptionType moment_type;  /* int64_t, in milliseconds since 1970 */
extern const OptionType birth_type;   /* char *, as DETAIL_BORN */
extern const OptionType sex_type;     /* char *, as DETAIL_SEX */
extern const OptionType path_type;    /* char *, absolute */
extern const OptionType command_type; /* char ** */
extern const OptionType shell_type;   /* char *, for `sh -c` */
extern const OptionType family_type;  /* Pairs, for an option named like "info.KEY" */

struct Option {
    const char *name;
    Scope scope;
    const OptionType *type;
    size_t offset, size; /* of its field */
    int min, max;
    const char *const *choices;
    const char *zero;     /* a word, such as "none", that stands for a zeroed field */
    const char *fallback; /* the default, as a file would give it */
    const char *derived;  /* or else, in words, where the default comes from */
    unsigned formats;     /* a bit for each Format in which it means something; 0 for all */
    bool (*in_force)(const Config *config); /* null for always */
    ChangePolicy change;
    const char *help;
};

extern const Option options[]; /* ends with a null name */

bool option_belongs_in(const Option *option, SectionKind section);
bool option_suits(const Option *option, Format format);
/* It names a file or a program, or lets strangers' programs in: so it is never set over HTTP. */
bool option_is_local(const Option *option);
/* Null if that section has no such key. */
const Option *option_find(SectionKind section, const char *key);
/* Says that the section has no such key, and what was probably meant. Returns false. */
bool option_refuse_key(SectionKind section, const char *key, Error *error);
/* The KEY of a family's "info.KEY"; "" for other options. */
const char *option_member(const Option *option, const char *key);

/* `owner` is the Config or PlayerConfig that the option's scope calls for. */
Slot option_slot(const Option *option, const void *owner, const char *folder);
/* Replaces the value in the slot, or adds a member to its family. */
bool option_set(Slot slot, const char *text, Error *error);
void option_write(Slot slot, Buffer *out);
Sentence option_describe(const Option *option);
/* Says that the text is no value for the slot, and what is. Returns false. */
bool option_refuse_value(Slot slot, const char *text, Error *error);
/* Frees what the fields of that section's options own. */
void options_release(SectionKind section, void *owner);

/* Adds the tables of docs/settings.md, as Markdown. */
void options_write_reference(Buffer *out);
