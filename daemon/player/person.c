#include "player/person.h"

static void prepare(Player *player) {
    Person *person = (Person *)player;
    person->is_seated = true;
    person->lag = lag_start(player->game->rules.time[player->seat]);
    player->host->ready(player);
}

static bool can_take(const Player *player) {
    (void)player;
    return true;
}

static void ask(Player *player) {
    player->host->asked(player);
}

static Millis grace(const Player *player) {
    return lag_grace(&((const Person *)player)->lag);
}

/* A move that came after the time ran out but before the flag fell can only have been lag. */
static Millis refund(Player *player, Millis elapsed, Millis left) {
    Person *person = (Person *)player;
    Millis thought = person->thought == NOT_STATED ? elapsed : person->thought;
    thought = thought < left ? thought : left;
    return lag_forgive(&person->lag, elapsed > thought ? elapsed - thought : 0);
}

static void last_call(Player *player) {
    (void)player;
}

static void leave(Player *player, Parting parting) {
    (void)parting;
    ((Person *)player)->is_seated = false;
    player->host->left(player, (Usage){0}, (Evidence){0});
}

Player *person_init(Person *person) {
    static const PlayerMethods methods = {prepare,
                                          can_take,
                                          ask,
                                          grace,
                                          last_call,
                                          leave,
                                          refund,
                                          .may_try_again = true,
                                          .is_durable = true,
                                          .is_remote = true};
    *person = (Person){.player.methods = &methods};
    return &person->player;
}

static bool is_stale(Ruling ruling, const Game *game, ActionKind kind) {
    bool is_never_allowed = kind == ACTION_PASS && game->rules.rule != RULE_RENJU;
    return ruling == REFUSED_GAME_OVER || ruling == REFUSED_OUT_OF_TURN ||
           (ruling == REFUSED_NOT_NOW && !is_never_allowed);
}

bool person_act(Person *person, const PersonAction *request, Error *error) {
    Player *player = &person->player;
    if (!person->is_seated ||
        (request->ply != NOT_STATED && request->ply != player->game->move_count))
        return error_set(error, ERROR_REFUSED, "game-moved-on");
    Lag before = person->lag;
    person->thought = request->thought;
    Ruling ruling = player->host->acted(player, request->action, false);
    if (ruling == ACCEPTED)
        return true;
    person->lag = before;
    bool is_late = is_stale(ruling, player->game, request->action.kind);
    return error_set(error, is_late ? ERROR_REFUSED : ERROR_ILLEGAL, ruling_code(ruling));
}
