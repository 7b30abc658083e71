#include "arbiter/notation/trf/points.h"

#include <strings.h>

#include "arbiter/support/memory.h"

#define SEPARATORS " =;"

enum { MAX_POINTS = 1000, CODE_LENGTH = 3 };

/* A result is worth the same to either colour here, and a walkover is a win or nothing. Where a
 * file has it otherwise, its totals will show that. */
static const struct {
    const char *name;
    TrfPointKind kind;
} kinds[] = {
    {"W", TRF_WIN},
    {"WW", TRF_WIN},
    {"BW", TRF_WIN},
    {"BBW", TRF_WIN},
    {"D", TRF_DRAW},
    {"WD", TRF_DRAW},
    {"BD", TRF_DRAW},
    {"BBD", TRF_DRAW},
    {"L", TRF_LOSS},
    {"WL", TRF_LOSS},
    {"BL", TRF_LOSS},
    {"BBL", TRF_LOSS},
    {"P", TRF_ALLOCATED_BYE},
    {"PAB", TRF_ALLOCATED_BYE},
    {"BBU", TRF_ALLOCATED_BYE},
    {"A", TRF_ABSENCE},
    {"Z", TRF_ABSENCE},
    {"ZPB", TRF_ABSENCE},
    {"BBZ", TRF_ABSENCE},
    {"FPB", TRF_FULL_BYE},
    {"HPB", TRF_HALF_BYE},
};

/* TRF_POINT_KINDS if it has no meaning here. */
static TrfPointKind kind_named(const char *name, size_t length) {
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (strlen(kinds[i].name) == length && strncasecmp(kinds[i].name, name, length) == 0)
            return kinds[i].kind;
    return TRF_POINT_KINDS;
}

static bool is_list(const char *line) {
    return strncmp(line, "162 ", CODE_LENGTH + 1) == 0 ||
           strncasecmp(line, "XXS ", CODE_LENGTH + 1) == 0;
}

bool trf_points_is_line(const char *line) {
    return is_list(line) ||
           (strncasecmp(line, "BB", 2) == 0 && kind_named(line, CODE_LENGTH) != TRF_POINT_KINDS);
}

/* All three are names, each followed by its number. */
bool trf_points_read_line(TrfPoints *points, const char *line, Error *error) {
    for (const char *at = line + (is_list(line) ? CODE_LENGTH : 0);
         *(at += strspn(at, SEPARATORS));) {
        size_t length = strcspn(at, SEPARATORS "0123456789.");
        TrfPointKind kind = kind_named(at, length);
        at += length + strspn(at + length, SEPARATORS);
        length = strcspn(at, SEPARATORS);
        double value;
        if (!trf_read_decimal(at, length, MAX_POINTS, &value))
            return error_set(error, ERROR_INPUT, "trf-bad-points");
        at += length;
        if (kind != TRF_POINT_KINDS) {
            points->is_stated[kind] = true;
            points->values[kind] = value;
        }
    }
    return true;
}

double trf_points_for(const TrfPoints *points, TrfPointKind kind) {
    static const double usual[TRF_POINT_KINDS] = {[TRF_WIN] = 1, [TRF_DRAW] = 0.5};
    if (!points->is_stated[kind] && kind >= TRF_ALLOCATED_BYE && kind <= TRF_HALF_BYE)
        kind = kind == TRF_HALF_BYE ? TRF_DRAW : TRF_WIN;
    return points->is_stated[kind] ? points->values[kind] : usual[kind];
}

MatchPoints trf_points_of_match(const TrfPoints *points) {
    return (MatchPoints){trf_points_for(points, TRF_WIN), trf_points_for(points, TRF_DRAW),
                         trf_points_for(points, TRF_LOSS)};
}

double trf_points_of_cell(const TrfPoints *points, TrfCell cell) {
    static const char letters[] = "UFHZ"; /* in the order of their kinds */
    const char *bye = strchr(letters, cell.result);
    MatchPoints played = trf_points_of_match(points);
    return bye ? trf_points_for(points, (TrfPointKind)(TRF_ALLOCATED_BYE + (bye - letters)))
               : trf_result_points(cell.result, &played);
}
