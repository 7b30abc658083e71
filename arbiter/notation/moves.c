#include "arbiter/notation/moves.h"

#include <string.h>
#include <strings.h>

#include "arbiter/notation/point.h"

/* In English and in Vietnamese. */
static const char *const swap_words[] = {"swap", "đổi", "Đổi", "doi", NULL};
static const char *const stay_words[] = {"stay", "no swap", "giữ", "giu", NULL};
static const char *const pass_words[] = {"pass", NULL};
static const char opening_brackets[] = "([{", closing_brackets[] = ")]}";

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

/* Each of these moves past what it finds, and on to the next word. */
static bool take_word(const char **text, const char *const *words) {
    for (; *words; words++)
        if (strncasecmp(*text, *words, strlen(*words)) == 0) {
            *text = skip_to_move(*text + strlen(*words));
            return true;
        }
    return false;
}

static bool take_mark(const char **text, const char *marks) {
    bool is_found = **text && strchr(marks, **text);
    if (is_found)
        *text = skip_to_move(*text + 1);
    return is_found;
}

static void take_points(const char **text, int most, Action *action) {
    while (action->count < most && point_read(text, &action->points[action->count])) {
        action->count++;
        *text = skip_to_move(*text);
    }
}

static bool take_brackets(const char **text, Action *action) {
    if (!take_mark(text, opening_brackets))
        return false;
    take_points(text, ACTION_MAX_POINTS, action);
    return take_mark(text, closing_brackets);
}

static bool is_bracket(const char *text) {
    return take_mark(&text, opening_brackets);
}

static bool is_choice(const char *text) {
    return take_word(&text, swap_words) || take_word(&text, stay_words);
}

bool moves_tell_opening(const char *text) {
    for (; *text; text++)
        if (is_bracket(text) || is_choice(text))
            return true;
    return false;
}

static bool read_offers(const char **text, Action *action, Error *error) {
    action->kind = ACTION_PROPOSE;
    if (!is_bracket(*text))
        return error_set(error, ERROR_INPUT, "sheet-lacks-offers");
    return take_brackets(text, action) || error_set(error, ERROR_INPUT, "sheet-bad-brackets",
                                                    ARG_NUMBER("most", ACTION_MAX_POINTS));
}

/* A sheet shows the number that was named only by the offers that follow. */
static bool read_number(const char *text, Action *action, Error *error) {
    Action offers = {0};
    text += strcspn(text, opening_brackets);
    bool is_read = read_offers(&text, &offers, error);
    action->kind = ACTION_NAME;
    action->number = offers.count;
    return is_read;
}

/* In place of a choice, a player may place or offer what is in brackets. */
static bool read_choice(const Game *game, const Turn *turn, const char **text, Action *action,
                        Error *error) {
    bool swaps = take_word(text, swap_words);
    if (!swaps)
        take_word(text, stay_words);
    if (!swaps && (turn->stones || turn->propose) && is_bracket(*text)) {
        bool is_read = read_offers(text, action, error);
        action->kind = turn->stones ? ACTION_PLACE : ACTION_PROPOSE;
        return is_read;
    }
    Colour own = game_colour_of(game, turn->seat);
    action->kind = ACTION_CHOOSE;
    action->colour = swaps ? colour_opposite(own) : own;
    return true;
}

static bool read_stones(const Game *game, const Turn *turn, const char **text, Action *action,
                        Error *error) {
    if (take_word(text, pass_words)) {
        action->kind = ACTION_PASS;
        return true;
    }
    int due = turn->keep ? 1 : turn->stones;
    action->kind = turn->keep ? ACTION_KEEP : ACTION_PLACE;
    take_points(text, due, action);
    int number = game->move_count + action->count + 1;
    if (action->count == due || !**text)
        return true;
    return is_bracket(*text) || is_choice(*text)
               ? error_set(error, ERROR_INPUT, "sheet-step-misplaced", ARG_NUMBER("move", number),
                           ARG_TEXT("opening", opening_names[game->rules.opening]))
               : error_set(error, ERROR_INPUT, "move-not-a-point", ARG_NUMBER("move", number));
}

static bool read_action(const Game *game, const char **text, Action *action, Error *error) {
    Turn turn = game_turn(game);
    *action = (Action){.seat = turn.seat};
    if (turn.name_up_to)
        return read_number(*text, action, error);
    if (turn.may_choose)
        return read_choice(game, &turn, text, action, error);
    return turn.propose ? read_offers(text, action, error)
                        : read_stones(game, &turn, text, action, error);
}

static void add_points(const Action *action, Buffer *out) {
    for (int i = 0; i < action->count; i++)
        buffer_format(out, "%s%s", i ? " " : "", point_name(action->points[i]).text);
}

static bool refuse(const Game *game, const Action *action, Ruling ruling, Error *error) {
    Turn turn = game_turn(game);
    if (ruling == REFUSED_NUMBER)
        return error_set(error, ERROR_INPUT, "sheet-offers-out-of-range",
                         ARG_NUMBER("most", turn.name_up_to), ARG_NUMBER("given", action->number));
    if (ruling == REFUSED_STONE_COUNT && action->kind == ACTION_PROPOSE)
        return error_set(error, ERROR_INPUT, "sheet-offers-miscounted",
                         ARG_NUMBER("due", turn.propose), ARG_NUMBER("given", action->count));
    Buffer points = {0};
    add_points(action, &points);
    error_set(error, ERROR_INPUT, "move-refused", ARG_NUMBER("move", game->move_count + 1),
              ARG_TEXT("point", action->count ? points.data : action_names[action->kind]),
              ARG_CODE("why", ruling_code(ruling)));
    buffer_free(&points);
    return false;
}

bool moves_play(Game *game, const char *text, Error *error) {
    for (text = skip_to_move(text); *text;) {
        Action action;
        if (!read_action(game, &text, &action, error))
            return false;
        Ruling ruling = game_act(game, &action);
        if (ruling != ACCEPTED)
            return refuse(game, &action, ruling, error);
    }
    return true;
}

/* `before` is the game as it was before the action. */
static void write_action(const Game *before, const Action *action, Buffer *out) {
    if (action->kind == ACTION_PASS) {
        buffer_add(out, pass_words[0]);
    } else if (action->kind == ACTION_CHOOSE) {
        bool stays = action->colour == game_colour_of(before, action->seat);
        buffer_add(out, stays ? stay_words[0] : swap_words[0]);
    } else {
        bool is_bracketed = action->kind == ACTION_PROPOSE || game_turn(before).may_choose;
        buffer_add(out, is_bracketed ? "(" : "");
        add_points(action, out);
        buffer_add(out, is_bracketed ? ")" : "");
    }
}

void moves_write(const Game *game, Buffer *out) {
    Game before;
    game_init(&before, &game->rules);
    for (int i = 0, written = 0; i < game->action_count; i++) {
        const Action *action = &game->actions[i];
        if (action->count || action->kind == ACTION_PASS || action->kind == ACTION_CHOOSE) {
            buffer_add(out, written++ ? " " : "");
            write_action(&before, action, out);
        }
        game_act(&before, action);
    }
}
