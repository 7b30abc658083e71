"""A result or a ruling changes only when a command names it, and no command deletes one."""
import random
import sqlite3
from contextlib import closing

import harness
from command_case import FIVE, CommandCase, humans
from disk_case import DiskCase
from harness import wait_for

# Every stored game, void or not, with its moves and its players.
STORED_GAMES = """
    SELECT g.id, g.number, g.actions, black.name, white.name
    FROM game g JOIN pairing p USING (tournament_id, match)
    JOIN entry black ON black.tournament_id = g.tournament_id
                    AND black.position = iif(g.black_side, p.second, p.first)
    JOIN entry white ON white.tournament_id = g.tournament_id
                    AND white.position = iif(g.black_side, p.first, p.second)
    ORDER BY g.id"""
CORRECTIONS = "SELECT id, field, old_value, new_value, reason FROM correction ORDER BY id"


class LeavingAndReturning(CommandCase):
    def check_ruling_stays(self, rule, leaver, **settings):
        """Gives match 1 a ruling, and has one of its sides withdraw and come back."""
        self.open()
        self.create("abcd", **{"format": "round-robin", **settings})
        rule()
        before, points = self.matches(), self.points()
        player = self.match(1)["players"][leaver]
        self.do("withdraw", player=player)
        self.restart()
        self.do("enter", player=player)
        self.assertEqual((self.matches(), self.points()), (before, points))

    def forfeit(self, player):
        return lambda: self.do("forfeit", match=1, player=player)

    def test_the_loser_of_a_forfeit(self):
        self.check_ruling_stays(self.forfeit("first"), leaver=0)

    def test_its_winner(self):
        self.check_ruling_stays(self.forfeit("first"), leaver=1)

    def test_one_of_two_who_forfeited(self):
        self.check_ruling_stays(self.forfeit("both"), leaver=1)

    def test_in_a_gauntlet(self):
        self.check_ruling_stays(self.forfeit("second"), leaver=1, format="gauntlet")

    def test_in_a_swiss(self):
        self.check_ruling_stays(self.forfeit("second"), leaver=1, format="swiss", rounds=3)

    def test_an_entered_score(self):
        self.check_ruling_stays(lambda: self.do("score", match=1, first=0, second=1), leaver=0)

    def test_by_the_file(self):
        league = {"format": "round-robin", "on_paper": "yes"}
        self.open(self.cup(humans("abcd"), **league))
        self.do("forfeit", match=1, player="a")
        before = self.matches()
        self.restart(self.cup(humans("abcd", a="withdrawn = yes"), **league))
        self.assertEqual(sum(match["over"] for match in self.matches()), 3)
        self.restart(self.cup(humans("abcd"), **league))
        self.assertEqual(self.matches(), before)

    def test_a_no_show(self):
        self.open()
        self.create("abc", format="gauntlet", best_of=3, on_paper=False, ready_time="1ms",
                    rounds_by_hand=True)
        self.do("start-round")
        game = self.daemon.players()["a"].game()
        self.daemon.players()["a"].send(action="ready", game=game["id"])
        before = wait_for(lambda: (match := self.match(1))["over"] and not match["live"] and match)
        self.do("withdraw", player="b")
        self.do("enter", player="b")
        self.assertEqual(self.match(1), before)


class PairingAgain(CommandCase):
    def reach_round_two(self, format="swiss", **settings):
        self.open()
        self.create("abcdefgh", format=format, **settings)
        self.win_round(1)
        return wait_for(lambda: self.matches(2))[0]

    def correct_round_one(self):
        return self.send("correct", match=1, game=1, winner="second", reason="misheard")

    def test_a_forfeit_keeps_its_round_though_the_loser_has_left(self):
        match = self.reach_round_two()
        self.do("forfeit", match=match["match"], player="first")
        self.do("withdraw", player=match["players"][0])
        before = self.matches(2)
        self.assertEqual(self.correct_round_one().status, 200)
        self.assertEqual(self.matches(2), before)
        self.refuse("repair")

    def test_a_forfeit_keeps_its_round_of_a_knockout(self):
        match = self.reach_round_two("knockout")
        self.do("forfeit", match=match["match"], player="first")
        self.do("disqualify", player=match["players"][0])
        self.refuse("correct", match=1, game=1, winner="second", reason="misheard")
        self.refuse("repair")

    def check_void_game_is_kept(self, pair_again, **settings):
        match = self.reach_round_two(**settings)
        self.do("game", match=match["match"], moves=FIVE)
        self.do("annul", match=match["match"], game=1)
        games, corrections = self.query(STORED_GAMES), self.query(CORRECTIONS)
        pair_again(match["players"][0])
        self.win_round(2)
        self.assertEqual(self.query(STORED_GAMES)[:len(games)], games)
        self.assertEqual(self.query(CORRECTIONS)[:len(corrections)], corrections)
        self.assertEqual(self.daemon.request("GET", f"/api/games/{games[-1][0]}").status, 404)
        listed = [match["match"] for match in self.report()["matches"]]
        self.assertEqual(listed, list(range(1, len(listed) + 1)))
        self.assertEqual([row[0] for row in self.query("SELECT match FROM matches ORDER BY 1")],
                         listed)

    def test_repair_keeps_an_annulled_game(self):
        self.check_void_game_is_kept(lambda _: self.do("repair"))

    def test_so_does_it_in_a_knockout(self):
        self.check_void_game_is_kept(lambda _: self.do("repair"), format="knockout")

    def test_so_does_a_correction_of_the_round_before(self):
        self.check_void_game_is_kept(lambda _: self.correct_round_one())

    def test_so_does_a_bye(self):
        self.check_void_game_is_kept(lambda player: self.do("bye", player=player, round=2))

    def test_a_swap_gives_it_to_nobody_else(self):
        self.check_void_game_is_kept(lambda player: self.do(
            "swap", player=player, other=self.matches(2)[1]["players"][0], force=True))


class FourAll(CommandCase):
    """A best of nine, of which a has won the first four games and b the next four."""

    def setUp(self):
        super().setUp()
        self.open()
        self.create("ab", best_of=9)
        for winner in "aaaabbbb":
            self.do("game", match=1, winner=winner)
        self.ids = {game["game"]: game["id"] for game in self.export()}

    def correct(self, game, winner):
        self.do("correct", match=1, game=game, winner=winner, reason="misheard")

    def assert_stands(self, wins, games):
        match = self.match(1)
        self.assertEqual((match["wins"], match["over"]), (wins, 5 in wins))
        self.assertEqual([game["id"] for game in self.export()], [self.ids[n] for n in games])
        self.assertEqual(self.query("SELECT first_wins, second_wins FROM matches"), [tuple(wins)])

    def test_a_correction_and_its_reverse_leave_it_as_it_was(self):
        self.correct(5, "a")
        self.assert_stands([5, 0], range(1, 6))
        self.correct(5, "b")
        self.assert_stands([4, 4], range(1, 9))
        self.do("game", match=1, winner="b", game=9)
        self.wait_until_finished()

    def test_with_a_restart_between(self):
        self.correct(5, "a")
        self.restart()
        self.correct(5, "b")
        self.assert_stands([4, 4], range(1, 9))

    def test_only_as_many_games_count_again_as_the_match_needs(self):
        self.correct(7, "a")
        self.correct(5, "a")
        self.correct(1, "b")
        self.assert_stands([5, 2], range(1, 8))

    def test_annulling_the_deciding_game_lets_the_later_ones_count(self):
        self.correct(5, "a")
        self.do("annul", match=1, game=5)
        self.assert_stands([4, 3], [1, 2, 3, 4, 6, 7, 8])

    def test_an_annulled_game_stays_void(self):
        self.do("annul", match=1, game=8)
        self.correct(5, "a")
        self.correct(5, "b")
        self.assert_stands([4, 3], range(1, 8))

    def test_a_score_or_a_forfeit_that_is_taken_back(self):
        for command, parameters in [("score", {"first": 5, "second": 0}),
                                    ("forfeit", {"player": "b"})]:
            self.do(command, match=1, **parameters)
            self.do("reopen", match=1)
            self.assert_stands([4, 4], range(1, 9))


class NoShow(CommandCase, DiskCase):
    """Bình never comes. A sync that is held lets his deadline fall in the midst of other work."""

    def setUp(self):
        super().setUp()
        self.open(self.cup(best_of=9, ready_time="100ms"), env=self.disk(gated=True))
        self.an = self.daemon.players()["An"]
        self.game = self.an.game()["id"]
        self.hold = self.folder / "hold"
        self.hold.touch()
        self.addCleanup(self.hold.unlink, missing_ok=True)

    def start_deadline(self):
        """The answer may wait for the disk."""
        self.an.send_only(action="ready", game=self.game)

    def wait_for_sync(self):
        wait_for((self.folder / "held").exists)

    def assert_match_is_forfeited(self):
        wait_for(self.export)
        self.send("check-in", player="Bình")  # answered after all that the game set off
        self.assertEqual((self.match(1)["ending"], [game["reason"] for game in self.export()]),
                         ("second-defaulted", ["absent"]))

    def command_while_the_game_is_stored(self, command, **parameters):
        self.start_deadline()
        self.wait_for_sync()
        pending = self.send_only(command, **parameters)
        self.daemon.get("/")  # by now the daemon has read the command, which came first
        self.hold.unlink()
        pending.getresponse().read()
        self.assert_match_is_forfeited()

    def test_during_a_command(self):
        self.command_while_the_game_is_stored("check-in", player="An")

    def test_during_a_command_that_is_refused(self):
        self.command_while_the_game_is_stored("repair")

    def test_while_a_command_is_stored(self):
        pending = self.send_only("check-in", player="An")
        self.wait_for_sync()
        self.start_deadline()
        wait_for(lambda: not (game := self.an.me()["game"]) or game["ready_ms"] == 0)
        self.hold.unlink()
        self.assertEqual(pending.getresponse().status, 200)
        self.assert_match_is_forfeited()

    def test_a_kill_does_not_part_the_game_from_the_forfeit(self):
        self.start_deadline()
        self.wait_for_sync()
        self.daemon.kill()
        self.open()
        self.assertIn((len(self.export()), self.match(1)["ending"]),
                      [(0, "none"), (1, "second-defaulted")])


class AnyCommands(CommandCase):
    def draw_command(self, lot, status):
        names = [entry["name"] for entry in status["entries"]]
        match = lot.choice([match["match"] for each in status["rounds"]
                            for match in each["matches"] if each["round"] <= status["round"]][-3:]
                           or [1])
        side = lot.choice(["first", "second"])
        player, other = lot.sample(names, 2)
        return lot.choice([
            *[("game", {"match": match, "moves": FIVE})] * 3,
            ("score", {"match": match, "first": 1, "second": 0}),
            *[("annul", {"match": match, "game": 1})] * 3,
            ("correct", {"match": match, "game": 1, "winner": side, "reason": "misheard"}),
            ("forfeit", {"match": match, "player": side, "scope": lot.choice(["match", "game"])}),
            ("reopen", {"match": match}),
            (lot.choice(["withdraw", "enter", "enter"]), {"player": player}),
            ("swap", {"player": player, "other": other, "force": True}),
            ("bye", {"player": player, "round": status["round"] or 1}),
            *[("repair", {})] * 2])

    def test_no_game_or_ruling_is_deleted_and_no_id_is_used_again(self):
        self.open()
        lot = random.Random(1)
        for format in "swiss", "knockout", "round-robin":
            self.create("abcd", name=format, format=format)
            history, games, corrections = [], [], []
            for _ in range(60):
                command, parameters = self.draw_command(lot, self.status(format))
                answer = self.send(command, tournament=format, **parameters)
                history.append((format, command, parameters, answer.status))
                self.assertIn(answer.status, (200, 404, 409), history)
                earlier_games, earlier_corrections = games, corrections
                games, corrections = self.query(STORED_GAMES), self.query(CORRECTIONS)
                self.assertEqual(games[:len(earlier_games)], earlier_games, history)
                self.assertEqual(corrections[:len(earlier_corrections)], earlier_corrections,
                                 history)
            self.assertGreater(sum(status == 200 for *_, status in history), 10)
        self.assertEqual(self.query("PRAGMA foreign_key_check"), [])


class OwnRows(CommandCase):
    """Triggers note each row that is written, even if with the values that it had."""

    def watch_writes(self):
        tables = self.query("SELECT name FROM sqlite_master WHERE type = 'table'"
                            " AND name NOT LIKE 'sqlite%'")
        script = "BEGIN; CREATE TABLE written (name);" + "".join(
            f"CREATE TRIGGER watch_{table}_{event} AFTER {event} ON {table}"
            f" BEGIN INSERT INTO written VALUES ('{table}'); END;"
            for table, in tables for event in ("INSERT", "UPDATE", "DELETE"))
        with closing(sqlite3.connect(self.folder / "gomokud.db")) as database:
            database.executescript(script + "COMMIT;")

    def rows_written(self, change, *words, **parameters):
        (last,), = self.query("SELECT count(*) FROM written")
        change(*words, **parameters)
        return self.query("SELECT name, count(*) FROM written WHERE rowid > ? GROUP BY 1", last)

    def write_cup(self, name, size, **keys):
        people = humans([f"{name}{number}" for number in range(size)], **keys)
        return self.cup(people, file=f"{name}.ini", format="swiss", rounds=3, on_paper="yes")

    def setUp(self):
        super().setUp()
        self.open().stop()
        self.watch_writes()
        self.open(self.write_cup("small", 8), self.write_cup("large", 40))

    def test_a_command_writes_as_many_rows_in_a_large_field_as_in_a_small_one(self):
        for command, parameters in [
                ("check-in", {"player": "{}0"}), ("bye", {"player": "{}0", "round": 3}),
                ("renew", {"player": "{}0"}), ("swap", {"player": "{}0", "other": "{}1"}),
                ("game", {"match": 1, "winner": "first"}),
                ("correct", {"match": 1, "game": 1, "winner": "draw", "reason": "misheard"}),
                ("annul", {"match": 1, "game": 1}),
                ("score", {"match": 1, "first": 2, "second": 0}),
                ("forfeit", {"match": 2, "player": "both"}), ("reopen", {"match": 2}),
                ("enter", {"player": "{} late"}), ("withdraw", {"player": "{}2"}),
                ("disqualify", {"player": "{}3"})]:
            small, large = (
                self.rows_written(self.do, command, tournament=name, **{
                    key: value.format(name) if isinstance(value, str) else value
                    for key, value in parameters.items()}) for name in ("small", "large"))
            self.assertTrue(small, command)
            self.assertEqual(large, small, command)

    def test_so_does_a_file(self):
        written = []
        for name, size in ("small", 8), ("large", 40):
            self.write_cup(name, size, **{f"{name}0": "club = Huế"})
            written.append(self.rows_written(self.daemon.reload))
        self.assertTrue(written[0])
        self.assertEqual(written[1], written[0])


if __name__ == "__main__":
    harness.main()
