/* What every kind of edit works with: a stored tournament, of which it reads and writes only the
 * rows that it needs, so that its cost does not grow with the field. */
#pragma once

#include "arbiter/support/buffer.h"
#include "arbiter/tournament/shard.h"
#include "store/corrections.h"
#include "store/field.h"
#include "tournament/edit/edit.h"

typedef struct {
    Store *store;
    TournamentId id;
    const Edits *edits;
    EditOutcome *outcome;
    GameRules game_rules;
    Shard shard;
    /* Its rules and its started round. It has no matches, and of its entries only those that have
     * been read: by editor_entry(), or as the players of a match. */
    Tournament facts;
    int match_count, last_round;

    Numbers read_entries, changed_entries, changed_matches;
    Numbers started_matches; /* those whose round it has started */
} Editor;

/* Close it either way. */
bool editor_open(Editor *editor, Store *store, TournamentId id, const Edits *edits,
                 EditOutcome *outcome, Error *error);
/* Completes the outcome. */
bool editor_report(Editor *editor, Error *error);
void editor_close(Editor *editor);
/* For after the rows were changed behind its back. It forgets the entries that it has read. */
bool editor_refresh(Editor *editor, Error *error);

/* Both stay where they are until the editor is closed. Null is a failure. */
Entry *editor_entry(Editor *editor, int index, Error *error);
Entry *editor_find_entry(Editor *editor, const char *name, Error *error);
int editor_index_of(const Editor *editor, const Entry *entry);
/* It is to be saved. */
Entry *editor_add_entry(Editor *editor, const char *name);
bool editor_save_entry(Editor *editor, const Entry *entry, Error *error);

/* One that is not a bye, and not cancelled. */
bool editor_find_match(Editor *editor, int number, Match *match, Error *error);
/* Any match that there is, with its entries. */
bool editor_load_match(Editor *editor, int number, Match *match, Error *error);
/* Refuses if the edit names other players than its match has. */
bool editor_check_players(Editor *editor, const Edit *edit, Error *error);
/* These three fill a zeroed list, which the caller frees either way. */
bool editor_round(Editor *editor, int round, Matches *matches, Error *error);
bool editor_matches_of(Editor *editor, const Entry *entry, Matches *matches, Error *error);
bool editor_matches_after(Editor *editor, int number, Matches *matches, Error *error);
/* For the few edits that must see all of it. It fills zeroed facts, likewise. */
bool editor_whole(Editor *editor, Tournament *whole, Error *error);
/* As format_is_finished(), for which it reads all of it. */
bool editor_is_finished(Editor *editor, bool *is_finished, Error *error);
/* A new one must have the next number. */
bool editor_save_match(Editor *editor, const Match *match, Error *error);
/* Takes the last matches out of the schedule, keeping whatever games they have. */
bool editor_retire_matches(Editor *editor, const Matches *last, Error *error);
bool editor_set_started_round(Editor *editor, int round, Error *error);

const char *editor_name_at(const Editor *editor, const Match *match, int side);
/* By its player's name, or "first" or "second". */
bool editor_find_side(const Editor *editor, const Match *match, const char *word, int *side,
                      Error *error);
/* The result that a `winner` stands for. */
bool editor_read_result(const Editor *editor, const Match *match, const char *winner,
                        int black_side, Result *result, Error *error);

/* Adds a sentence to the outcome's message. */
#define editor_say(editor, ...) sentences_add(&(editor)->outcome->message, __VA_ARGS__)
/* Adds a note of something that follows from the edit, beyond what it names. */
#define editor_warn(editor, ...) sentences_add(editor_consequences(editor), __VA_ARGS__)
Sentences *editor_consequences(Editor *editor);
/* As store_has_results(), and a game in progress at a table counts too. */
bool editor_has_results(Editor *editor, bool *has, Error *error);
/* Keeps a correction. Without a reason or a reason's code, it is "by the organiser". */
bool editor_record(Editor *editor, Correction correction, Error *error);

typedef bool EditFunction(Editor *editor, const Edit *edit, Error *error);

/* players.c */
EditFunction edit_enter, edit_withdraw, edit_disqualify, edit_check_in, edit_close_check_in,
    edit_renew_link, edit_replay, edit_admit_engine, edit_exclude_engine;
/* rounds.c */
EditFunction edit_bye, edit_start_round, edit_swap, edit_repair, edit_paper;
/* teams/lineup.c */
EditFunction edit_lineup;
/* results.c */
EditFunction edit_score, edit_correct, edit_annul, edit_forfeit, edit_reopen;
/* next_game.c */
EditFunction edit_game, edit_forfeit_game, edit_moves;
/* settings/settings.c */
EditFunction edit_settings;
/* names.c */
EditFunction edit_rename, edit_remove;
/* Refuses while an entry from that index on is playing, since its table knows it by its index. */
bool entries_check_can_move(Editor *editor, int first, Error *error);
/* members.c */
EditFunction edit_sign_up, edit_merge_players, edit_split_player;
/* submissions.c */
EditFunction edit_submit, edit_settle_submission, edit_close_submissions;
/* Makes a new entry an author like the others, if the tournament has authors. */
bool submissions_enter_author(Editor *editor, Entry *entry, Error *error);
bool submissions_check_author(Editor *editor, const Entry *entry, Error *error);
/* ending.c */
EditFunction edit_finish, edit_delete;
/* finals.c */
EditFunction edit_play_off, edit_make_finals, edit_enter_qualifiers;
/* ladder.c */
EditFunction edit_freeze;
/* Before and after every edit; both do nothing in another format. The first refuses those that are
 * about rounds. The second refuses people, and ends the matches of versions that were replaced. */
bool ladder_check_edit(const Editor *editor, const Edit *edit, Error *error);
bool ladder_follow_edit(Editor *editor, const Edit *edit, Error *error);
/* undo.c */
EditFunction edit_undo;
