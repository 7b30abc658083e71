#include "config/roster/cell.h"

#include <assert.h>
#include <ctype.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/names.h"
#include "base/text.h"

enum { LONGEST_PHRASE = 1000, LONGEST_PATTERN = 31, LONGEST_RATING = 40 };
enum { MAX_RATING = 9999, MOST_WORDS_IN_NAME = 4, FEWEST_PHONE_DIGITS = 8 };

/* Patterns stand between bars, and are for a cell without capitals, accents or punctuation. Plain
 * headings also lack blanks. In loose ones English puts the noun last, and Vietnamese first. */
static const char *const plain_headings[COLUMN_KINDS] = {
    [COLUMN_LEADING_NAME] = "firstname|givenname|forename|first|ho|hođem|hodem|holot|hovatenđem|"
                            "hovatendem|hovatenlot|hovachulot",
    [COLUMN_MIDDLE_NAME] = "middlename|tenđem|tendem|tenlot",
    [COLUMN_NAME] = "name|names|ten",
    [COLUMN_TRAILING_NAME] = "lastname|familyname|surname|last",
    [COLUMN_FULL_NAME] = "fullname|player|players|playername|participant|participants|yourname|"
                         "hoten|hovaten|k[iy]thu|tenkythu|vanđongvien|vđv|nguoichoi",
    [COLUMN_RATING] = "rating|ratings|elo|rtg|elorating|currentrating|playerrating|heso|hesoelo|"
                      "điemelo",
    [COLUMN_CLUB] = "club|clubs|team|clubname|teamname|clubteam|teamclub|clubcity|caulacbo|clb|"
                    "clbtinh|đonvi|donvi|đoi",
    [COLUMN_INTERNATIONAL_RATING] = "rtgi|irtg|rtgint|eloi|eloint",
    [COLUMN_NATIONAL_RATING] = "rtgn|nrtg|rtgnat|elonat",
    [COLUMN_ID] = "memberid|memberno|membernumber|membershipid|membershipno|membershipnumber|"
                  "fideid|idfide|fideno|rifid|playerid|studentid|studentno|studentnumber|pupilid|"
                  "employeeid|staffid|mahocsinh|masohocsinh|mahs|mshs|masinhvien|masosinhvien|"
                  "masv|mssv|mahoivien|mathanhvien|manhanvien|manv|mavđv|mak[iy]thu",
    [COLUMN_COUNTRY] = "country|nation|nationality|federation|fed|quocgia|quoctich|lienđoan",
    [COLUMN_SEX] = "sex|gender|gioitinh|gioi|phai|namnu",
    [COLUMN_BORN] = "born|birth|birthday|birthdate|birthyear|dateofbirth|yearofbirth|dob|"
                    "ngaysinh|namsinh|ngaythangnamsinh",
    [COLUMN_CATEGORY] = "category|cat|agegroup|agecategory|division|hangmuc|nhomtuoi|luatuoi",
    [COLUMN_GROUP] = "group|pool|bang|bangđau|bangdau|nhom",
    [COLUMN_SCHOOL] = "school|schoolname|university|truong|tentruong|truonghoc",
    [COLUMN_CLASS] = "class|classname|department|dept|lop|tenlop|lophoc|phongban|bophan",
};
static const struct {
    RosterColumnKind kind;
    const char *patterns;
} loose_headings[] = {
    {COLUMN_KINDS, "* a *"}, /* "Do you have a rating?" */
    {COLUMN_CLUB, "* club name|* team name|*your club|*your team|ten clb|ten cau lac bo|ten đoi|"
                  "đon vi *"},
    {COLUMN_SCHOOL, "*your school|* school name"},
    {COLUMN_CLASS, "*your class|*your department"},
    {COLUMN_SEX, "*your gender|*your sex"},
    {COLUMN_BORN, "*your date of birth|*your year of birth"},
    {COLUMN_LEADING_NAME, "* first name"},
    {COLUMN_TRAILING_NAME, "* last name"},
    {COLUMN_FULL_NAME, "* name|nickname|ho ten *|ho va ten *|ten vđv|ten hoc sinh|ten nguoi choi"},
    {COLUMN_RATING, "* rating|* elo|elo *|he so elo *"},
};
static const char titles[] =
    "* tournament *|* championship *|* cup *|* league *|* roster *|* players *|* participants *|"
    "* entrants *|* entries *|* list of *|* entry list *|* player list *|* registration *|"
    "* attendance *|* report *|* exported *|* danh sach *| giai *| cau lac bo *";

static bool fits(const char *phrase, const char *patterns) {
    for (const char *at = patterns; *at; at += strspn(at, "|")) {
        char pattern[LONGEST_PATTERN + 1] = {0};
        size_t length = strcspn(at, "|");
        assert(length <= LONGEST_PATTERN);
        memcpy(pattern, at, length);
        if (fnmatch(pattern, phrase, 0) == 0)
            return true;
        at += length;
    }
    return false;
}

/* The cell's words as `spell` gives them, with `gap` between, up to one of the `ends`. */
static char *phrase_of(const char *cell, char *spell(const char *), const char *gap,
                       const char *ends) {
    char *spelt = strlen(cell) <= LONGEST_PHRASE ? spell(cell) : NULL;
    Buffer phrase = {0};
    bool is_parted = false;
    for (const char *at = spelt; at && !strchr(ends, *at); at++) {
        bool is_letter = !isascii(*at) || isalnum(*at);
        if (is_letter && is_parted && phrase.length)
            buffer_add(&phrase, gap);
        if (is_letter)
            buffer_add_char(&phrase, *at);
        is_parted = !is_letter;
    }
    free(spelt);
    return buffer_take(&phrase);
}

/* Frees the phrase. */
static bool says(char *phrase, const char *patterns) {
    bool found = fits(phrase, patterns);
    free(phrase);
    return found;
}

RosterColumnKind cell_heading(const char *cell, bool *is_loose) {
    char *letters = phrase_of(cell, text_fold, "", "(");
    char *words = phrase_of(cell, text_fold, " ", "(");
    RosterColumnKind kind = 0;
    while (kind < COLUMN_KINDS && !fits(letters, plain_headings[kind]))
        kind++;
    *is_loose = false;
    for (int i = 0; kind == COLUMN_KINDS && !*is_loose && i < COUNT_OF(loose_headings); i++) {
        *is_loose = fits(words, loose_headings[i].patterns);
        kind = *is_loose ? loose_headings[i].kind : kind;
    }
    free(letters);
    free(words);
    return kind;
}

bool cell_says(const char *cell, const char *patterns) {
    return says(phrase_of(cell, text_fold, "", "("), patterns);
}

bool cell_is_title(const char *cell) {
    char *words = phrase_of(cell, text_fold, " ", "");
    bool is_worded = says(mem_format(" %s ", words), titles) && !cell_is_lookalike(cell);
    free(words);
    return is_worded || *cell == '#' || cell[strlen(cell) - 1] == ':';
}

bool cell_is_total(const char *cell) {
    return says(phrase_of(cell, text_fold, "", "(:"),
                "total|totals|grandtotal|average|tongcong|tongso|trungbinh");
}

/* A few words without digits, which do not drop their capitals after the first. */
static bool has_shape_of_name(const char *cell) {
    int words = 1;
    for (const char *at = cell; (at = strchr(at, ' ')); at++, words++)
        if (islower((unsigned char)at[1]) && !islower((unsigned char)*cell))
            return false;
    return words <= MOST_WORDS_IN_NAME && !strpbrk(cell, "0123456789:(");
}

/* The word is no name if it has its own accents, and stands where its language puts a noun. */
bool cell_is_lookalike(const char *cell) {
    return has_shape_of_name(cell) &&
           says(phrase_of(cell, text_fold, " ", ""),
                "giai|giai *|cup *|* cup|* danh sach|k[iy] thu|tong cong|tong so|trung binh") &&
           !says(phrase_of(cell, text_lower, " ", ""),
                 "giải*|cúp *|* cup|*danh sách *|* thủ|tổng *|tong cong|tong so");
}

bool cell_is_contact(const char *cell) {
    int digits = 0;
    for (const char *at = cell; *at; at++)
        digits += isdigit((unsigned char)*at) != 0;
    return (digits >= FEWEST_PHONE_DIGITS && !cell[strspn(cell, "0123456789+-.() ")]) ||
           fnmatch("?*@?*.?*", cell, 0) == 0;
}

bool cell_is_number(const char *cell) {
    return *cell && !cell[strspn(cell, "0123456789.,")];
}

bool cell_is_blank(const char *cell) {
    static const char *const blanks[] = {"",    "-",    "--",   "–",       "—",
                                         "n/a", "#n/a", "none", "unrated", NULL};
    return names_find(blanks, cell) >= 0;
}

static bool is_written(const char *number, const char *pattern) {
    return fnmatch(pattern, number, FNM_EXTMATCH) == 0;
}

/* No rating is 1.85 or 185,000, so such a number has been mangled, and is not guessed at. */
static int read_rating(char *number) {
    if (is_written(number, "[1-9]@([,.' ]|’)[0-9][0-9][0-9]?([.,]*)")) {
        const char *group = strpbrk(number + 1, "0123456789");
        memmove(number + 1, group, strlen(group) + 1);
    }
    char *comma = strchr(number, ',');
    if (comma)
        *comma = '.';
    double rating = strtod(number, NULL);
    bool is_sure = is_written(number, "[0-9]?(.*([0-9]))e++([0-9])")
                       ? rating >= 1
                       : is_written(number, "+([0-9])?(.+([0-9]))") &&
                             rating >= (is_written(number, "*.???") ? 1000
                                        : rating == floor(rating)   ? 0
                                                                    : 100);
    return is_sure && round(rating) <= (double)MAX_RATING ? (int)round(rating) : -1;
}

int cell_rating(const char *cell) {
    static const char *const unrated[] = {"?", "na", "nan", "null", "unr", NULL};
    /* Folding also narrows the digits of East Asian keyboards. */
    char *plain = strlen(cell) <= LONGEST_RATING ? text_fold(cell) : NULL;
    int rating = !plain                                                    ? -1
                 : cell_is_blank(plain) || names_find(unrated, plain) >= 0 ? 0
                                                                           : read_rating(plain);
    free(plain);
    return rating;
}
