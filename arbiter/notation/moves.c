#include "arbiter/notation/moves.h"

#include <string.h>
#include <strings.h>

#include "arbiter/notation/point.h"

static const char *skip_to_move(const char *text) {
    for (;;) {
        const char *next = point_skip_separators(text + strspn(text, "\r\n;"));
        size_t digits = strspn(next, "0123456789");
        if (digits && next[digits] == '.')
            next += digits + 1;
        if (next == text)
            return text;
        text = next;
    }
}

static bool read_move(const char **text, Action *action) {
    const char *pass = action_names[ACTION_PASS];
    if (strncasecmp(*text, pass, strlen(pass)) == 0) {
        *text += strlen(pass);
        action->kind = ACTION_PASS;
        return true;
    }
    action->count = 1;
    return point_read(text, &action->points[0]);
}

bool moves_play(Game *game, const char *text, Error *error) {
    while (*(text = skip_to_move(text))) {
        int number = game->move_count + 1;
        Action action = {.kind = ACTION_PLACE, .seat = game_turn(game).seat};
        if (!read_move(&text, &action))
            return error_set(error, ERROR_INPUT, "move-not-a-point", ARG_NUMBER("move", number));
        Ruling ruling = game_act(game, &action);
        if (ruling != ACCEPTED) {
            PointName name = point_name(action.count ? action.points[0] : PASS_POINT);
            return error_set(error, ERROR_INPUT, "move-refused", ARG_NUMBER("move", number),
                             ARG_TEXT("point", name.text), ARG_CODE("why", ruling_code(ruling)));
        }
    }
    return true;
}
