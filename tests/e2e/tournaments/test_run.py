"""A match from an INI file to standings: its length, its record, its output, and going on."""
import os
import pty
import re
import subprocess
from contextlib import suppress

import harness
from engine_case import EngineCase, on, scripted, sparring, winner


class Matches(EngineCase):
    def test_best_of_nine_ends_at_five_wins_even_with_nine_tables(self):
        games = self.play(scripted("--wins"), best_of=9, concurrency=9, stake=3)
        self.assertEqual([(game["game"], game["opener"], winner(game)) for game in games],
                         [(n, "ba"[n % 2], "a") for n in range(1, 6)])
        report = self.report()
        self.assertEqual((report["state"], report["matches"][0]["score"]), ("finished", [5, 0]))
        self.assertEqual([(row["name"], row["stake"]) for row in report["standings"]],
                         [("a", 15), ("b", -15)])
        self.assertEqual(self.export(), games)
        self.assertEqual(self.query("SELECT count(*) FROM games"), [(5,)])

    def test_the_two_draw_policies(self):
        self.assertEqual(len(self.play(best_of=3, draws="half", name="half")), 3)
        self.assertEqual(len(self.play(best_of=3, draws="replay", name="replay")), 6)
        self.assertIsNone(self.report("replay")["matches"][0]["winner"])

    def test_games_are_played_at_the_same_time(self):
        meet = ("open(f'here-{os.getpid()}', 'w').close()\n"
                "while sum(n.startswith('here-') for n in os.listdir()) < 3: time.sleep(0.01)")
        games = self.play(scripted("--on", "move1", f"exec({meet!r})"), games=3, concurrency=3)
        self.assertEqual([game["reason"] for game in games], ["move-limit"] * 3)

    def test_each_move_has_its_time(self):
        game, = self.play(scripted("--think", 0.2), move_limit=4)
        self.assertEqual(len(game["times_ms"]), 4)
        self.assertGreater(min(game["times_ms"][0::2]), 0)

    def test_every_rule_is_played_to_an_end_on_the_board(self):
        for rule in "caro caro-exact caro-overline freestyle standard renju folk".split():
            game, = self.play(sparring(3), sparring(1), rule=rule, name=rule, opening="swap2",
                              move_limit=None)
            verdict = self.gomokud("judge", "--rule", rule, "--size", 15,
                                   stdin=" ".join(game["moves"])).stdout.split()
            self.assertEqual(verdict, [game["result"], game["reason"], str(len(game["moves"]))])


class Forfeits(EngineCase):
    def loses_both(self, code, reason, **settings):
        games = self.play(scripted("--on", "move2", code, **settings), games=2,
                          name=reason + code[:3])
        self.assertEqual(len(games), 2)
        for game in games:
            self.assert_lost(game, "a", reason)

    def test_crash(self):
        self.loses_both("die()", "crash")
        self.loses_both("sys.exit(0)", "crash")
        self.loses_both("os.close(1), hang()", "crash")

    def test_timeout(self):
        self.loses_both("hang()", "time", move_time="500ms")

    def test_illegal_move(self):
        self.loses_both("say('%d,%d' % stones[0]), handled()", "illegal-move")
        self.loses_both("handled(), say('15,0')", "illegal-move")
        self.loses_both("(say('-1,99999999999999999999'), handled())", "illegal-move")

    def test_the_game_clock_runs_out_unless_the_increment_keeps_up(self):
        slow = scripted("--think", 0.3, game_time="600ms", tolerance="0ms")
        self.assert_lost(self.play(slow)[0], "a", "time")
        game, = self.play({**slow, "game_time": "3s", "increment": "3s"}, name="increment",
                          move_limit=24)
        self.assertEqual(game["reason"], "move-limit")

    def test_lateness_within_the_tolerance_is_forgiven(self):
        game, = self.play(scripted("--think", 0.2, move_time="50ms", tolerance="20s"), move_limit=4)
        self.assertEqual(game["reason"], "move-limit")


class Output(EngineCase):
    def test_plain_lines_then_standings(self):
        self.tournament(scripted("--wins"), games=2)
        done = self.gomokud("run", "cup.ini", "--boards", "last")
        self.assertEqual(len(done.stderr.splitlines()), 2)
        self.assertIn("a 2 - 0 b", done.stderr)
        self.assertNotIn("\x1b", done.stderr)
        self.assertTrue(done.stdout.startswith("Game 2"))
        self.assertTrue(done.stdout.endswith(self.gomokud("report").stdout))

    def test_a_terminal_gets_a_bar_with_the_score_and_the_time_left(self):
        """The bar is drawn on a timer, so the second game waits until it has been seen."""
        waits = on("move1", "while stones and not os.path.exists('seen'): time.sleep(0.01)")
        self.tournament(scripted("--wins", *waits), games=2)
        bar = rb"\[#{10}-{10}\] 1/2  \d+:\d\d left  a 1 - 0 b"
        screen, terminal = pty.openpty()
        daemon = subprocess.Popen([harness.GOMOKUD, "run", "cup.ini"], cwd=self.folder,
                                  stdout=terminal, stderr=terminal)
        os.close(terminal)
        shown = b""
        with open(screen, "rb", buffering=0) as reader, suppress(OSError):
            while chunk := reader.read(4096):
                shown += chunk
                if re.search(bar, shown):
                    (self.engine_folder / "seen").touch()
        self.assertEqual(daemon.wait(), 0)
        self.assertRegex(shown, bar)


class GoingOn(EngineCase):
    def test_a_finished_tournament_says_so(self):
        self.play()
        again = self.gomokud("run", "cup.ini", "--json")
        self.assertEqual(again.stdout, "")
        self.assertIn("--set name=NEW", again.stderr)
        afresh = self.gomokud("run", "cup.ini", "--json", "--set", "name=new")
        self.assertEqual(len(harness.records(afresh.stdout)), 1)

    def test_a_killed_run_goes_on_with_the_same_games(self):
        players = scripted("--think", 0.02), scripted()
        whole = self.play(*players, games=6, opening="pro", name="whole")
        self.tournament(*players, games=6, opening="pro", concurrency=2)
        daemon = self.start()
        announced = harness.records(daemon.stdout.readline())
        daemon.kill()
        daemon.wait()
        self.assertIn(announced[0], self.export("cup"))
        self.gomokud("run", "cup.ini")
        self.assertEqual([(game["game"], game["black"], game["moves"]) for game in whole],
                         [(game["game"], game["black"], game["moves"])
                          for game in self.export("cup")])


if __name__ == "__main__":
    harness.main()
