#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "commands.h"
#include "counts.h"
#include "simulated_daemon.h"
#include "tournament/config_diff.h"
#include "unit.h"

typedef struct {
    SimulatedDaemon *daemon;
    Edit edit;
    Edits edits;
    WatchedOutcome watched;
    int rating;
    FileProposal file;
} EditRequest;

static const Model *model_of(const SimulatedDaemon *daemon) {
    return &daemon->store->durable;
}

static Callback awaited(SimulatedDaemon *daemon, void (*call)(void *, const Error *),
                        void *context) {
    daemon->unanswered++;
    return (Callback){call, context};
}

static void on_answered(void *daemon, const Error *failure) {
    (void)failure;
    ((SimulatedDaemon *)daemon)->unanswered--;
}

static void play(SimulatedDaemon *daemon) {
    counts[SEEN_START]++;
    if (daemon->store->is_traced)
        print_message("start or resume\n");
    runner_play(daemon->runner, awaited(daemon, on_answered, daemon));
}

static void on_edited(void *context, const Error *failure) {
    EditRequest *request = context;
    SimulatedDaemon *daemon = request->daemon;
    EditStage stage = request->watched.stage;
    if (!failure)
        assert_int_equal(stage, EDIT_MADE);
    else if (failure->kind == ERROR_SYSTEM)
        assert_true(daemon->machine.has_failed);
    else
        assert_true(stage == EDIT_REFUSED || (stage == EDIT_UNSEEN && daemon->is_closing));
    daemon->unanswered--;
    if (!failure && request->edit.kind == EDIT_CLOSE_CHECK_IN)
        play(daemon);
    config_free((Config *)request->file.proposal.config);
    settings_free(&request->file.proposal.rows);
    edit_outcome_free(&request->watched.outcome);
    free(request);
}

static EditRequest *request_new(SimulatedDaemon *daemon, Edit edit) {
    EditRequest *request = mem_new(1, sizeof *request);
    *request = (EditRequest){daemon, edit, .edits = {1, .items = &request->edit}};
    return request;
}

static void submit(EditRequest *request) {
    SimulatedDaemon *daemon = request->daemon;
    counts[SEEN_OVERLAPPING_REQUEST] += daemon->unanswered > 0;
    runner_edit(daemon->runner, &request->edits, &request->watched.outcome,
                awaited(daemon, on_edited, request));
}

static void start(SimulatedDaemon *daemon) {
    TournamentState state = runner_state(daemon->runner);
    if (state == STATE_WAITING && model_of(daemon)->file.check_in)
        submit(request_new(daemon, (Edit){.kind = EDIT_CLOSE_CHECK_IN}));
    else if (state == STATE_WAITING || state == STATE_PAUSED)
        play(daemon);
}

static void halt(SimulatedDaemon *daemon) {
    TournamentState state = runner_state(daemon->runner);
    if (state == STATE_WAITING || state == STATE_FINISHED)
        return;
    Halt how = (Halt)world_between(daemon->world, HALT_DRAIN, HALT_DROP);
    counts[SEEN_DRAIN + how]++;
    if (daemon->store->is_traced)
        print_message("%s\n", count_names[SEEN_DRAIN + how]);
    runner_halt(daemon->runner, how, awaited(daemon, on_answered, daemon));
}

/* Arguments. Most make sense, and a few do not. */

static bool slips(World *world) {
    return world_chance(world, 60);
}

static const char *name_of(const Model *model, int entry) {
    return player_names[model->rows.entries[entry].player];
}

static const char *any_player(World *world, const Model *model) {
    return slips(world)
               ? "nobody"
               : name_of(model, world_between(world, 0, model->rows.totals.entry_count - 1));
}

static int any_match(World *world, const Model *model, bool prefers_open) {
    int count = model->rows.totals.match_count, number = count + 1;
    for (int tries = count && !slips(world) ? 1 + 8 * prefers_open : 0; tries > 0; tries--) {
        number = world_between(world, 1, count);
        if (!model_is_over(&model->rows.matches[number]))
            break;
    }
    return number;
}

/* One of the match's players, or the `word`. */
static const char *any_side(World *world, const Model *model, int match, const char *word) {
    int side = world_between(world, 0, 1), entry = model->rows.matches[match].entries[side];
    if (world_chance(world, 120))
        return word;
    if (slips(world) || match > model->rows.totals.match_count || entry == NO_ENTRY)
        return any_player(world, model);
    return world_chance(world, 500) ? name_of(model, entry) : side ? "second" : "first";
}

/* Most likely are games on which others hang: an early one, or one of a match that was cut short.
 */
static int weight_of_game(const Model *model, const GameRow *game) {
    if (game->is_void || game->result == RESULT_OPEN)
        return 1;
    int weight = model_find_game(model, game->match, game->number + 1) ? 20 : 5;
    for (int id = 1; id <= model->rows.totals.game_count; id++) {
        const GameRow *other = &model->rows.games[id];
        weight += 300 * (other->match == game->match && other->is_void && !model->is_annulled[id]);
    }
    return weight;
}

static void choose_game(World *world, const Model *model, Edit *edit) {
    edit->match = any_match(world, model, false);
    edit->game = world_between(world, 1, 3);
    for (int id = 1, total = 1; id <= model->rows.totals.game_count; id++) {
        const GameRow *game = &model->rows.games[id];
        int weight = game->match == RETIRED ? 0 : weight_of_game(model, game);
        total += weight;
        if (world_between(world, 1, total) > weight)
            continue;
        edit->match = game->match;
        edit->game = game->number;
    }
}

static Score any_score(World *world, const MatchRow *match) {
    Score score = {0};
    while (!model_is_decided(match, score) && !slips(world)) {
        int *parts[] = {&score.wins[0], &score.wins[1], &score.draws};
        ++*parts[world_between(world, 0, 2)];
    }
    score.wins[0] += slips(world);
    return score;
}

/* A forfeit must outlast whatever else happens to its player. */
static void prefer_defaulter(World *world, const Model *model, Edit *edit) {
    for (int number = 1; number <= model->rows.totals.match_count; number++)
        for (int side = 0; side < SIDES; side++)
            if (model->rulings[number].has_forfeited[side] && world_chance(world, 400))
                edit->player = name_of(model, model->rows.matches[number].entries[side]);
}

static int near_round(World *world, const Model *model) {
    int last = model_last_round(model);
    return last + (!last || world_chance(world, 400));
}

static void choose_subject(World *world, const Model *model, int parameters, Edit *edit) {
    bool may_have_round = parameters & (MAY_HAVE_ROUND | MAY_HAVE_MATCH_OR_ROUND);
    if (parameters & (WITH_MATCH | WITH_OPEN_MATCH) ||
        (parameters & MAY_HAVE_MATCH_OR_ROUND && world_chance(world, 500)))
        edit->match = any_match(world, model, !(parameters & WITH_MATCH));
    if (parameters & WITH_GAME)
        choose_game(world, model, edit);
    if (parameters & WITH_ROUND || (may_have_round && world_chance(world, 300)))
        edit->round = slips(world) ? world_between(world, 1, 4) : near_round(world, model);
    if (parameters & WITH_PLAYER)
        edit->player =
            edit->match ? any_side(world, model, edit->match, "both") : any_player(world, model);
    if (parameters & WITH_PLAYER && !edit->match)
        prefer_defaulter(world, model, edit);
    if (parameters & WITH_OTHER)
        edit->other = any_player(world, model);
}

static void choose_result(World *world, const Model *model, int parameters, Edit *edit) {
    if (parameters & WITH_WINNER)
        edit->winner = any_side(world, model, edit->match, slips(world) ? "none" : "draw");
    if (parameters & WITH_SCORE)
        edit->score = any_score(world, &model->rows.matches[edit->match]);
    if (parameters & MAY_HAVE_DETAILS && world_chance(world, 300)) {
        edit->black = any_side(world, model, edit->match, NULL);
        edit->moves = slips(world) ? "e5 e5" : "e5 d4";
        edit->game = world_between(world, 0, 2);
    }
}

/* It is often somebody who has left. */
static void choose_newcomer(World *world, const Model *model, EditRequest *request) {
    Edit *edit = &request->edit;
    edit->player = player_names[world_between(world, 0, MOST_ENTRIES - 1)];
    if (world_chance(world, 500))
        edit->player = name_of(model, 0);
    for (int entry = 0; entry < model->rows.totals.entry_count; entry++)
        if (model->rows.entries[entry].status == ENTRY_WITHDRAWN && world_chance(world, 800))
            edit->player = name_of(model, entry);
    request->rating = world_between(world, 1000, 2000);
    edit->rating = world_chance(world, 300) ? &request->rating : NULL;
    edit->club = world_chance(world, 300) ? "9" : NULL;
}

static void change_file(World *world, const Model *model, EditRequest *request) {
    FileProposal *proposed = &request->file;
    proposed->file = model->file;
    random_file_change(&proposed->file, world);
    Config *config = random_file_read(&proposed->file);
    proposed->proposal = (Proposal){config, .rows = config_diff_rows(config)};
    request->edit.proposal = &proposed->proposal;
    request->edit.is_from_file = true;
}

/* Each organiser has favourites, so that long runs of a few commands are common. */
static int weight_of(const SimulatedDaemon *daemon, int row) {
    Random liking = random_for((uint64_t)model_of(daemon)->file.seed, row, 0, "liking");
    return edit_commands[row].weight * (random_below(&liking, 4) ? 1 : 8);
}

static const EditCommand *any_command(const SimulatedDaemon *daemon) {
    int total = 0, row = 0;
    for (int i = 0; i < edit_command_count; i++)
        total += weight_of(daemon, i);
    for (int lot = world_between(daemon->world, 1, total); lot > weight_of(daemon, row); row++)
        lot -= weight_of(daemon, row);
    return &edit_commands[row];
}

static void think_again(SimulatedDaemon *daemon, Edit edit) {
    if (edit.kind == EDIT_CORRECT) {
        edit.winner = any_side(daemon->world, model_of(daemon), edit.match, "draw");
        submit(request_new(daemon, edit));
    } else if (edit.kind == EDIT_WITHDRAW && model_find_entry(model_of(daemon), edit.player) >= 0) {
        submit(request_new(daemon, (Edit){EDIT_ENTER, .player = edit.player}));
    }
}

static void edit_anything(SimulatedDaemon *daemon) {
    World *world = daemon->world;
    const Model *model = model_of(daemon);
    const EditCommand *command = any_command(daemon);
    int parameters = command->parameters;
    if (parameters & WITH_GAME && !model->rows.totals.game_count && !slips(world)) {
        command = edit_command_of(EDIT_GAME);
        parameters = command->parameters;
    }
    if (parameters & ONLY_WHEN_IDLE && !runner_is_idle(daemon->runner))
        return;
    EditRequest *request = request_new(daemon, (Edit){.kind = command->kind});
    choose_subject(world, model, parameters, &request->edit);
    choose_result(world, model, parameters, &request->edit);
    if (parameters & WITH_NEWCOMER)
        choose_newcomer(world, model, request);
    if (parameters & WITH_FILE)
        change_file(world, model, request);
    request->edit.undo = parameters & MAY_UNDO && world_chance(world, 300);
    request->edit.force = parameters & MAY_FORCE && world_chance(world, 700);
    request->edit.keep_pairings = parameters & MAY_KEEP_PAIRINGS && world_chance(world, 300);
    request->edits.is_preview = world_chance(world, 100);
    Edit edit = request->edit;
    submit(request);
    if (world_chance(world, 400))
        think_again(daemon, edit);
}

void organiser_do_anything(SimulatedDaemon *daemon) {
    World *world = daemon->world;
    TournamentState state = runner_state(daemon->runner);
    if (state != STATE_RUNNING && state != STATE_FINISHED && world_chance(world, 400))
        start(daemon);
    else if (!daemon->unanswered && world_chance(world, 100))
        organiser_help(daemon);
    else if (world_chance(world, 50))
        halt(daemon);
    else if (world_chance(world, 80))
        people_add_time(daemon);
    else
        edit_anything(daemon);
}

bool organiser_annul_early_game(SimulatedDaemon *daemon) {
    const Model *model = model_of(daemon);
    for (int number = model->rows.totals.match_count; number > 0; number--) {
        const MatchRow *match = &model->rows.matches[number];
        if (match->ending != ENDING_NONE || (match->games && match->extra_games <= 0) ||
            !model_find_game(model, number, 3))
            continue;
        Edit edit = {EDIT_ANNUL, .match = number, .game = world_between(daemon->world, 1, 2)};
        submit(request_new(daemon, edit));
        return true;
    }
    return false;
}

static bool check_somebody_in(SimulatedDaemon *daemon) {
    const Model *model = model_of(daemon);
    int present = 0;
    for (int i = 0; i < model->rows.totals.entry_count; i++) {
        const EntryRow *entry = &model->rows.entries[i];
        present += entry->status == ENTRY_ACTIVE;
        if (entry->status != ENTRY_ACTIVE || entry->is_engine || entry->is_checked_in)
            continue;
        submit(request_new(daemon, (Edit){EDIT_CHECK_IN, .player = name_of(model, i)}));
        return true;
    }
    if (present >= SIDES)
        start(daemon);
    return present >= SIDES;
}

bool organiser_help(SimulatedDaemon *daemon) {
    const Model *model = model_of(daemon);
    TournamentState state = runner_state(daemon->runner);
    if (state == STATE_WAITING && model->file.check_in)
        return check_somebody_in(daemon);
    if (state != STATE_RUNNING) {
        start(daemon);
        return state != STATE_FINISHED;
    }
    for (int number = 1; number <= model->rows.totals.match_count; number++) {
        const MatchRow *match = &model->rows.matches[number];
        bool waits = model->file.rounds_by_hand && match->round > model->rows.totals.started_round;
        if (model_is_over(match))
            continue;
        Edit edit = {EDIT_GAME, .winner = world_chance(daemon->world, 500) ? "first" : "second",
                     .match = number};
        if (waits || match->is_on_paper)
            submit(request_new(daemon, waits ? (Edit){.kind = EDIT_START_ROUND} : edit));
        return waits || match->is_on_paper;
    }
    return false;
}
