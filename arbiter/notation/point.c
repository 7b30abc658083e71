#include "arbiter/notation/point.h"

#include "arbiter/game/game.h"
#include "arbiter/support/marks.h"

enum { LETTERS = 26, PAST_EVERY_BOARD = 1000 };

PointName point_name(Point point) {
    if (point_equals(point, PASS_POINT))
        return (PointName){"pass"};
    int row = point.y + 1;
    if (point.x < 0 || point.x >= LETTERS || row < 0)
        return (PointName){"?"};
    PointName name = {{(char)('a' + point.x)}};
    int length = 1;
    if (row >= 100)
        name.text[length++] = (char)('0' + row / 100);
    if (row >= 10)
        name.text[length++] = (char)('0' + row / 10 % 10);
    name.text[length] = (char)('0' + row % 10);
    return name;
}

static int column_of(char letter) {
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' : -1;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool point_read(const char **text, Point *point) {
    const char *at = *text;
    int column = column_of(*at++);
    if (column < 0 || !is_digit(*at))
        return false;
    int row = 0;
    for (; is_digit(*at); at++)
        if (row < PAST_EVERY_BOARD)
            row = 10 * row + (*at - '0');
    *point = point_at(column, row - 1);
    *text = at;
    return true;
}

const char *point_skip_separators(const char *text) {
    return marks_skip(text, " \t,");
}
