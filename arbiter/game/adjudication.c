#include "arbiter/game/adjudication.h"

/* Whether the mover of move `last` scored that and his moves before it, `count` in all, within the
 * bounds. A move without a score is within none. */
static bool stayed_within(const Game *game, int last, int count, int least, int most) {
    for (int move = last; move > last - 2 * count; move -= 2) {
        if (move < 0)
            return false;
        Evaluation said = game->evaluations[move];
        if (!said.is_given || said.score < least || said.score > most)
            return false;
    }
    return count > 0;
}

static bool is_drawn(const Adjudication *rules, const Game *game) {
    int last = game->move_count - 1, bound = rules->draw_score;
    return stayed_within(game, last, rules->draw_moves, -bound, bound) &&
           stayed_within(game, last - 1, rules->draw_moves, -bound, bound);
}

/* `own` and `other` are the latest moves of a player and of his opponent. */
static bool is_lost(const Adjudication *rules, const Game *game, int own, int other) {
    return stayed_within(game, own, rules->resign_moves, -SCORE_WIN, -rules->resign_score) &&
           (!rules->resign_agreed ||
            stayed_within(game, other, rules->resign_moves, rules->resign_score, SCORE_WIN));
}

bool adjudication_is_due(const Adjudication *rules, const Game *game, Action *ending) {
    int last = game->move_count - 1;
    Colour mover = last % 2 ? WHITE : BLACK, winner;
    if (game_is_over(game))
        return false;
    if (is_drawn(rules, game))
        winner = NO_COLOUR;
    else if (is_lost(rules, game, last, last - 1))
        winner = colour_opposite(mover);
    else if (is_lost(rules, game, last - 1, last))
        winner = mover;
    else
        return false;
    *ending = (Action){.kind = ACTION_ADJUDICATE, .author = BY_ARBITER, .colour = winner};
    return true;
}
