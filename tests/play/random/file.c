#include "random/file.h"

#include "arbiter/support/buffer.h"
#include "arbiter/support/memory.h"
#include "config/draft.h"

const char *const player_names[MOST_ENTRIES] = {"p0", "p1", "p2", "p3", "p4", "p5", "p6"};

static const struct {
    Format format;
    int fewest_players, most_players;
} formats[] = {{FORMAT_MATCH, 2, 2},    {FORMAT_ROUND_ROBIN, 2, 4}, {FORMAT_GAUNTLET, 2, 4},
               {FORMAT_KNOCKOUT, 2, 6}, {FORMAT_SWISS, 4, 6},       {FORMAT_SWISS, 4, 5}};

TournamentFile random_file(World *world) {
    static const char *const openings[] = {"standard", "standard", "swap2"};
    int kind = world_between(world, 0, COUNT_OF(formats) - 1);
    TournamentFile file = {.format = formats[kind].format};
    file.seed = world_between(world, 0, 1 << 30);
    file.rounds = world_between(world, 2, 3);
    file.extra_games = world_between(world, 0, 2);
    file.length =
        file.format == FORMAT_MATCH ? world_between(world, 3, 9) : world_between(world, 1, 4);
    file.move_limit = world_between(world, 6, 12);
    file.move_time = world_between(world, 40, 150);
    file.ready_time = world_between(world, 30, 300);
    file.concurrency = world_between(world, 1, 3);
    file.opening = openings[world_between(world, 0, COUNT_OF(openings) - 1)];
    bool *switches[] = {&file.has_fixed_games, &file.replays_draws,  &file.has_third_place,
                        &file.on_paper,        &file.rounds_by_hand, &file.check_in,
                        &file.excludes_broken};
    for (int i = 0; i < COUNT_OF(switches); i++)
        *switches[i] = world_chance(world, 250);
    file.player_count =
        world_between(world, formats[kind].fewest_players, formats[kind].most_players);
    bool may_have_groups = file.format == FORMAT_ROUND_ROBIN || file.format == FORMAT_SWISS;
    if (may_have_groups && world_chance(world, 300)) {
        file.groups = 2;
        file.player_count = world_between(world, file.format == FORMAT_SWISS ? 6 : 4, 6);
    }
    int engine_rate = 330 * world_between(world, 0, 3);
    for (int i = 0; i < file.player_count; i++)
        file.players[i].is_engine = world_chance(world, engine_rate);
    return file;
}

static void change_player(const TournamentFile *file, FilePlayer *player, World *world) {
    switch (world_between(world, 0, 5)) {
    case 0:
        player->rating = world_between(world, 1000, 2000);
        break;
    case 1:
        player->club = world_between(world, 0, 3);
        break;
    case 2:
        player->is_disqualified ^= true;
        break;
    case 3:
        player->is_withdrawn ^= true;
        break;
    default:
        if (file->format == FORMAT_SWISS)
            player->byes ^= 1 << world_between(world, 1, file->rounds);
    }
}

void random_file_change(TournamentFile *file, World *world) {
    switch (world_between(world, 0, 11)) {
    case 0:
        file->length = world_between(world, 1, 5);
        break;
    case 1:
        file->move_time = world_between(world, 40, 150);
        break;
    case 2:
        file->concurrency = world_between(world, 1, 3);
        break;
    case 3:
        file->rounds = file->rounds < 3 ? file->rounds + 1 : file->rounds;
        file->rounds_by_hand ^= world_chance(world, 500);
        break;
    case 4:
        if (file->format != FORMAT_MATCH && file->player_count < MOST_ENTRIES)
            file->players[file->player_count++].is_engine = world_chance(world, 500);
        break;
    default:
        change_player(file, &file->players[world_between(world, 0, file->player_count - 1)], world);
    }
}

static const char *yes_if(bool condition) {
    return condition ? "yes" : "no";
}

static void write_player(Buffer *text, const char *name, const FilePlayer *player) {
    buffer_format(text, player->is_engine ? "[engine %s]\ncommand = fake\n" : "[human %s]\n", name);
    buffer_format(text, "withdrawn = %s\ndisqualified = %s\n", yes_if(player->is_withdrawn),
                  yes_if(player->is_disqualified));
    if (player->rating)
        buffer_format(text, "rating = %d\n", player->rating);
    if (player->club)
        buffer_format(text, "club = %d\n", player->club);
    const char *before = "byes = ";
    for (int round = 1; player->byes >> round; round++) {
        if (!(player->byes >> round & 1))
            continue;
        buffer_format(text, "%s%d", before, round);
        before = ", ";
    }
    buffer_add(text, "\n");
}

static void write_tournament(Buffer *text, const TournamentFile *file) {
    buffer_format(text,
                  "[tournament]\nformat = %s\nseed = %d\n%s = %d\ndraws = %s\nrule = freestyle\n"
                  "size = 9\nopening = %s\nmove_limit = %d\nmove_time = %dms\nready_time = %dms\n"
                  "concurrency = %d\non_paper = %s\nrounds_by_hand = %s\ncheck_in = %s\n"
                  "broken = %s\n",
                  format_names[file->format], file->seed,
                  file->has_fixed_games ? "games" : "best_of", file->length,
                  draw_policy_names[file->replays_draws], file->opening, file->move_limit,
                  file->move_time, file->ready_time, file->concurrency, yes_if(file->on_paper),
                  yes_if(file->rounds_by_hand), yes_if(file->check_in),
                  file->excludes_broken ? "exclude" : "stop");
    if (file->groups)
        buffer_format(text, "groups = %d\n", file->groups);
    if (file->format == FORMAT_SWISS)
        buffer_format(text, "rounds = %d\n", file->rounds);
    if (file->format == FORMAT_KNOCKOUT)
        buffer_format(text, "extra_games = %d\nthird_place = %s\n", file->extra_games,
                      yes_if(file->has_third_place));
}

Config *random_file_read(const TournamentFile *file) {
    Buffer text = {0};
    write_tournament(&text, file);
    for (int i = 0; i < file->player_count; i++)
        write_player(&text, player_names[i], &file->players[i]);
    Draft draft;
    Error error;
    draft_init(&draft, "simulated.ini", "/");
    must(draft_read_ini(&draft, text.data, &error), &error);
    Config *config = config_build(&draft, &error);
    must(config, &error);
    draft_free(&draft);
    buffer_free(&text);
    return config;
}
