#include "tournament/game_queue.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "arbiter/tournament/round.h"

enum { WORD_BITS = 64 };
enum { GAME_FREE, GAME_UNDER_WAY, GAME_PLAYED };

typedef struct {
    int word_count;
    int first_word; /* all before it are empty */
    uint64_t *words;
} MatchSet;

/* Only a match that has begun, and is not over, has one. */
typedef struct {
    int under_way;
    int lowest_free; /* counted from 0; no game below it is free */
    int room;
    unsigned char *states;
} MatchGames;

typedef struct {
    Availability availability; /* of an engine */
    Numbers matches;           /* the rest is of a person */
    int current;
    int under_way;
} QueuedEntry;

struct GameQueue {
    int match_count, entry_count;
    MatchGames **games; /* by number */
    QueuedEntry *entries;
    MatchSet open;
    MatchSet among_people, with_engines; /* those that have a game to start now */
    bool is_stale;                       /* some engine has come or gone since all were reviewed */
};

static void set_clear(MatchSet *set, int most) {
    free(set->words);
    int count = most / WORD_BITS + 1;
    *set = (MatchSet){count, count, mem_new((size_t)count, sizeof *set->words)};
}

static void set_grow(MatchSet *set, int most) {
    for (; set->word_count <= most / WORD_BITS; set->word_count++) {
        set->words = mem_resize(set->words, (size_t)set->word_count + 1, sizeof *set->words);
        set->words[set->word_count] = 0;
    }
}

static void set_put(MatchSet *set, int match, bool is_in) {
    int word = match / WORD_BITS;
    uint64_t bit = (uint64_t)1 << match % WORD_BITS;
    set->words[word] = is_in ? set->words[word] | bit : set->words[word] & ~bit;
    if (is_in && word < set->first_word)
        set->first_word = word;
}

static bool set_has(const MatchSet *set, int match) {
    return set->words[match / WORD_BITS] >> match % WORD_BITS & 1;
}

static int set_first(MatchSet *set) {
    for (; set->first_word < set->word_count; set->first_word++)
        if (set->words[set->first_word])
            return set->first_word * WORD_BITS + __builtin_ctzll(set->words[set->first_word]);
    return 0;
}

static int state_of(const GameQueue *queue, int match, int game) {
    const MatchGames *games = match <= queue->match_count ? queue->games[match] : NULL;
    return games && game <= games->room ? games->states[game - 1] : GAME_FREE;
}

static void set_state(GameQueue *queue, int match, int game, unsigned char state) {
    if (!queue->games[match])
        queue->games[match] = mem_new(1, sizeof(MatchGames));
    MatchGames *games = queue->games[match];
    if (game > games->room) {
        int room = 2 * game + 16;
        games->states = mem_resize(games->states, (size_t)room, 1);
        memset(games->states + games->room, GAME_FREE, (size_t)(room - games->room));
        games->room = room;
    }
    games->states[game - 1] = state;
    if (state == GAME_FREE && games->lowest_free >= game)
        games->lowest_free = game - 1;
    while (games->lowest_free < games->room && games->states[games->lowest_free] != GAME_FREE)
        games->lowest_free++;
}

static void drop_games(GameQueue *queue, int match) {
    if (queue->games[match])
        free(queue->games[match]->states);
    free(queue->games[match]);
    queue->games[match] = NULL;
}

static int under_way(const GameQueue *queue, int match) {
    return queue->games[match] ? queue->games[match]->under_way : 0;
}

int game_queue_games_waiting(const GameQueue *queue, const Match *match) {
    return match_games_certain(match) - under_way(queue, match->number);
}

static bool wants_game(const GameQueue *queue, const Tournament *facts, const Match *match) {
    return !match->is_on_paper && game_queue_games_waiting(queue, match) > 0 &&
           !round_waits(facts, match->round);
}

static bool is_free_for(const GameQueue *queue, const Tournament *facts, int index, int match) {
    const QueuedEntry *entry = &queue->entries[index];
    return facts->entries[index].is_engine ? entry->availability == ENGINE_AVAILABLE
                                           : entry->current == match && !entry->under_way;
}

static void review(GameQueue *queue, const Tournament *facts, int number) {
    if (!number)
        return;
    const Match *match = &facts->matches[number - 1];
    bool can_start = wants_game(queue, facts, match), has_engine = false;
    for (int side = 0; can_start && side < SIDES; side++) {
        can_start = is_free_for(queue, facts, match->entries[side], number);
        has_engine |= facts->entries[match->entries[side]].is_engine;
    }
    set_put(&queue->with_engines, number, can_start && has_engine);
    set_put(&queue->among_people, number, can_start && !has_engine);
}

static int find_current(const GameQueue *queue, const Tournament *facts, int entry) {
    const Numbers *matches = &queue->entries[entry].matches;
    for (int i = 0; i < matches->count; i++) {
        if (!set_has(&queue->open, matches->items[i]))
            continue;
        const Match *match = &facts->matches[matches->items[i] - 1];
        int opponent = match->entries[1 - match_side_of(match, entry)];
        if (queue->entries[opponent].availability != ENGINE_UNAVAILABLE)
            return match->number;
    }
    return 0;
}

static void review_entry(GameQueue *queue, const Tournament *facts, int index) {
    QueuedEntry *entry = &queue->entries[index];
    int before = entry->current;
    entry->current = find_current(queue, facts, index);
    review(queue, facts, before);
    review(queue, facts, entry->current);
}

void game_queue_update(GameQueue *queue, const Tournament *facts, int number) {
    const Match *match = &facts->matches[number - 1];
    set_put(&queue->open, number, !match_is_over(match));
    if (match_is_over(match) && !under_way(queue, number))
        drop_games(queue, number);
    for (int side = 0; side < SIDES && !match_is_bye(match); side++)
        review_entry(queue, facts, match->entries[side]);
    review(queue, facts, number);
}

static void review_all(GameQueue *queue, const Tournament *facts) {
    queue->is_stale = false;
    for (int entry = 0; entry < queue->entry_count; entry++)
        queue->entries[entry].current = find_current(queue, facts, entry);
    for (int match = 1; match <= queue->match_count; match++)
        if (set_has(&queue->open, match))
            review(queue, facts, match);
}

static void resize(GameQueue *queue, const Tournament *facts) {
    for (; queue->match_count > facts->match_count; queue->match_count--)
        drop_games(queue, queue->match_count);
    queue->games = mem_resize(queue->games, (size_t)facts->match_count + 1, sizeof(MatchGames *));
    while (queue->match_count < facts->match_count)
        queue->games[++queue->match_count] = NULL;
    for (; queue->entry_count < facts->entry_count; queue->entry_count++)
        queue->entries = mem_append(queue->entries, queue->entry_count, sizeof *queue->entries);
    set_clear(&queue->open, facts->match_count);
    set_clear(&queue->among_people, facts->match_count);
    set_clear(&queue->with_engines, facts->match_count);
}

void game_queue_rebuild(GameQueue *queue, const Tournament *facts) {
    resize(queue, facts);
    for (int entry = 0; entry < queue->entry_count; entry++)
        numbers_free(&queue->entries[entry].matches);
    for (int i = 0; i < facts->match_count; i++) {
        const Match *match = &facts->matches[i];
        set_put(&queue->open, match->number, !match_is_over(match));
        for (int side = 0; side < SIDES && !match_is_bye(match); side++)
            if (!facts->entries[match->entries[side]].is_engine)
                numbers_add(&queue->entries[match->entries[side]].matches, match->number);
    }
    review_all(queue, facts);
}

void game_queue_add_engines_match(GameQueue *queue, const Tournament *facts) {
    int number = ++queue->match_count;
    queue->games = mem_resize(queue->games, (size_t)number + 1, sizeof(MatchGames *));
    queue->games[number] = NULL;
    set_grow(&queue->open, number);
    set_grow(&queue->among_people, number);
    set_grow(&queue->with_engines, number);
    game_queue_update(queue, facts, number);
}

GameQueue *game_queue_new(const Tournament *facts) {
    GameQueue *queue = mem_new(1, sizeof *queue);
    game_queue_rebuild(queue, facts);
    return queue;
}

void game_queue_free(GameQueue *queue) {
    if (!queue)
        return;
    for (int match = 1; match <= queue->match_count; match++)
        drop_games(queue, match);
    for (int entry = 0; entry < queue->entry_count; entry++)
        numbers_free(&queue->entries[entry].matches);
    free(queue->open.words);
    free(queue->among_people.words);
    free(queue->with_engines.words);
    free(queue->entries);
    free(queue->games);
    free(queue);
}

void game_queue_set_availability(GameQueue *queue, int entry, Availability availability) {
    queue->is_stale |= queue->entries[entry].availability != availability;
    queue->entries[entry].availability = availability;
}

Availability game_queue_availability(const GameQueue *queue, int entry) {
    return queue->entries[entry].availability;
}

void game_queue_mark_played(GameQueue *queue, int match, int game) {
    set_state(queue, match, game, GAME_PLAYED);
}

void game_queue_set_played(GameQueue *queue, const Tournament *facts, int match,
                           const Numbers *played) {
    for (int game = 1; queue->games[match] && game <= queue->games[match]->room; game++)
        if (state_of(queue, match, game) == GAME_PLAYED)
            set_state(queue, match, game, GAME_FREE);
    for (int i = 0; i < played->count; i++)
        set_state(queue, match, played->items[i], GAME_PLAYED);
    game_queue_update(queue, facts, match);
}

static void add_under_way(GameQueue *queue, const Tournament *facts, int match, int games) {
    queue->games[match]->under_way += games;
    for (int side = 0; side < SIDES; side++)
        queue->entries[facts->matches[match - 1].entries[side]].under_way += games;
    game_queue_update(queue, facts, match);
}

void game_queue_forget(GameQueue *queue, const Tournament *facts, int match) {
    if (under_way(queue, match))
        add_under_way(queue, facts, match, -under_way(queue, match));
    drop_games(queue, match);
}

const Match *game_queue_peek(GameQueue *queue, const Tournament *facts, bool engines_may_play) {
    if (queue->is_stale)
        review_all(queue, facts);
    int first = set_first(&queue->among_people);
    int with_engines = engines_may_play ? set_first(&queue->with_engines) : 0;
    if (with_engines && (!first || with_engines < first))
        first = with_engines;
    return first ? &facts->matches[first - 1] : NULL;
}

static void take(GameQueue *queue, const Tournament *facts, int match, int game) {
    set_state(queue, match, game, GAME_UNDER_WAY);
    add_under_way(queue, facts, match, 1);
}

static int lowest_free(const GameQueue *queue, int match) {
    return match <= queue->match_count && queue->games[match] ? queue->games[match]->lowest_free + 1
                                                              : 1;
}

int game_queue_take(GameQueue *queue, const Tournament *facts, int match) {
    int game = lowest_free(queue, match);
    take(queue, facts, match, game);
    return game;
}

bool game_queue_take_again(GameQueue *queue, const Tournament *facts, int match, int game,
                           const int entries[SEATS]) {
    if (match > facts->match_count || !wants_game(queue, facts, &facts->matches[match - 1]) ||
        !match_needs_game(&facts->matches[match - 1], game) ||
        state_of(queue, match, game) != GAME_FREE)
        return false;
    for (Seat seat = SEAT_OPENER; seat <= SEAT_SECOND; seat++)
        if (facts->matches[match - 1].entries[match_side_at(game, seat)] != entries[seat])
            return false;
    take(queue, facts, match, game);
    return true;
}

void game_queue_settle(GameQueue *queue, const Tournament *facts, int match, int game) {
    set_state(queue, match, game, GAME_PLAYED);
    add_under_way(queue, facts, match, -1);
}

void game_queue_give_back(GameQueue *queue, const Tournament *facts, int match, int game) {
    set_state(queue, match, game, GAME_FREE);
    add_under_way(queue, facts, match, -1);
}

bool game_queue_is_under_way(const GameQueue *queue, int match, int game) {
    return state_of(queue, match, game) == GAME_UNDER_WAY;
}

bool game_queue_has_gap_before(const GameQueue *queue, int match, int game) {
    return lowest_free(queue, match) < game;
}

int game_queue_first_open(GameQueue *queue) {
    return set_first(&queue->open);
}

int game_queue_match_of(GameQueue *queue, const Tournament *facts, int entry) {
    if (queue->is_stale)
        review_all(queue, facts);
    return queue->entries[entry].current;
}
