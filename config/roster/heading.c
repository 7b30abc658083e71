#include "config/roster/heading.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "base/text.h"

enum { LONGEST_HEADING = 200 };

/* As phrase_of() spells them, but without blanks. */
static const char *const headings[COLUMN_KINDS] = {
    [COLUMN_LEADING_NAME] = " firstname givenname forename first ho hođem hodem holot hovatenđem "
                            "hovatendem hovatenlot hovachulot ",
    [COLUMN_MIDDLE_NAME] = " middlename tenđem tendem tenlot ",
    [COLUMN_NAME] = " name names ten ",
    [COLUMN_TRAILING_NAME] = " lastname familyname surname last ",
    [COLUMN_FULL_NAME] = " fullname player players playername participant participants yourname "
                         "hoten hovaten kythu kithu tenkythu vanđongvien vđv nguoichoi ",
    [COLUMN_RATING] = " rating ratings elo rtg elorating currentrating playerrating heso hesoelo "
                      "điemelo ",
    [COLUMN_CLUB] = " club clubs team clubname teamname clubteam teamclub clubcity caulacbo clb "
                    "đonvi donvi đoi ",
};

/* English puts the noun last, and Vietnamese first. The first pattern that fits counts. */
static const struct {
    const char *pattern;
    ColumnKind kind;
} loose_headings[] = {
    {"* a *", COLUMN_KINDS}, /* "Do you have a rating?" */
    {"* club name", COLUMN_CLUB},
    {"* team name", COLUMN_CLUB},
    {"*your club", COLUMN_CLUB},
    {"*your team", COLUMN_CLUB},
    {"ten clb", COLUMN_CLUB},
    {"ten cau lac bo", COLUMN_CLUB},
    {"ten đoi", COLUMN_CLUB},
    {"đon vi *", COLUMN_CLUB},
    {"* first name", COLUMN_LEADING_NAME},
    {"* last name", COLUMN_TRAILING_NAME},
    {"* name", COLUMN_FULL_NAME},
    {"nickname", COLUMN_FULL_NAME},
    {"ho ten *", COLUMN_FULL_NAME},
    {"ho va ten *", COLUMN_FULL_NAME},
    {"ten vđv", COLUMN_FULL_NAME},
    {"ten hoc sinh", COLUMN_FULL_NAME},
    {"ten nguoi choi", COLUMN_FULL_NAME},
    {"* rating", COLUMN_RATING},
    {"* elo", COLUMN_RATING},
    {"elo *", COLUMN_RATING},
    {"he so elo *", COLUMN_RATING},
};

/* Its words between single blanks, without case, accents, or what follows one of the `ends`. */
static char *phrase_of(const char *cell, const char *ends) {
    char *folded = strlen(cell) <= LONGEST_HEADING ? text_fold(cell) : NULL;
    Buffer phrase = {0};
    bool is_parted = false;
    for (const char *at = folded; at && !strchr(ends, *at); at++) {
        bool is_letter = !isascii(*at) || isalnum(*at);
        if (is_letter)
            buffer_format(&phrase, "%s%c", is_parted && phrase.length ? " " : "", *at);
        is_parted = !is_letter;
    }
    free(folded);
    return buffer_take(&phrase);
}

static bool is_listed(const char *phrase, const char *list) {
    Buffer key = {0};
    buffer_add_char(&key, ' ');
    for (; *phrase; phrase++)
        if (*phrase != ' ')
            buffer_add_char(&key, *phrase);
    buffer_add_char(&key, ' ');
    bool found = strstr(list, key.data) != NULL;
    buffer_free(&key);
    return found;
}

static Heading heading_of(const char *phrase) {
    for (ColumnKind kind = 0; kind < COLUMN_KINDS; kind++)
        if (is_listed(phrase, headings[kind]))
            return (Heading){kind, false};
    for (int i = 0; i < COUNT_OF(loose_headings); i++)
        if (fnmatch(loose_headings[i].pattern, phrase, 0) == 0)
            return (Heading){loose_headings[i].kind, true};
    return (Heading){COLUMN_KINDS, false};
}

Heading heading_read(const char *cell) {
    char *phrase = phrase_of(cell, "(");
    Heading heading = heading_of(phrase);
    free(phrase);
    return heading;
}

bool heading_is_total(const char *cell) {
    char *phrase = phrase_of(cell, "(:");
    bool found = is_listed(phrase, " total totals grandtotal average tongcong tongso trungbinh ");
    free(phrase);
    return found;
}
