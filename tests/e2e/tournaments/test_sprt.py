"""Engine testing: a test that stops the run, and the openings that it is played from."""
import sqlite3
from contextlib import closing

import harness
from engine_case import EngineCase, on, scripted

# Each won pair adds ln(1 + t / sqrt(1 + t^2)) = 0.32 to the LLR, so the tenth passes 2.94.
TEST = {"sprt": "0, 100", "games": None}
DECIDING_GAME = 20


def strong(*words):
    return scripted("--wins", *words, reuse="yes")


def weak():
    return scripted(reuse="yes")


class Sprt(EngineCase):
    def tournament(self, *players, **settings):
        """These engines always answer alike, so a test has a new opening for each pair."""
        if "sprt" in settings or "games" in settings:
            self.write("new.txt", "".join(f"{column}{row}\n" for column in "abcdefghijklmno"
                                          for row in range(3, 14)))
            settings = {"opening": None, "book": "new.txt", **settings}
        return super().tournament(*players, **settings)

    def counted(self):
        return [game["game"] for game in self.export()]

    def assert_decided_at(self, last_game):
        self.assertEqual(self.counted(), list(range(1, last_game + 1)))
        self.assertEqual(self.query("SELECT ending, state FROM pairing, tournament"),
                         [("closed", "finished")])

    def void_games(self):
        return [row[0] for row in self.query("SELECT number FROM game WHERE void ORDER BY 1")]

    def rerun(self, *words):
        return harness.records(self.gomokud("run", "cup.ini", "--json", *words).stdout)

    def test_it_stops_at_the_deciding_pair_and_stays_finished(self):
        self.tournament(strong(), weak(), **TEST)
        lines = self.gomokud("run", "cup.ini").stderr
        self.assertRegex(lines, r"LLR 3\.\d\d \(-2\.94, 2\.94\), Elo \+\d+\.\d ± \d+\.\d, LOS ")
        self.assert_decided_at(DECIDING_GAME)
        self.assertEqual(self.rerun(), [])

    def test_expect_sets_the_exit_status(self):
        self.tournament(strong(), weak(), sprt="0, 100", games=4)
        self.assertIn("no verdict", self.gomokud("run", "cup.ini", "--expect=H1", status=3).stderr)
        self.tournament(strong(), weak(), sprt="0, 100", games=100)
        self.gomokud("run", "cup.ini", "--expect", "H1")
        other = self.gomokud("run", "cup.ini", "--expect", "H0", status=3)
        self.assertIn("H1 accepted", other.stdout)
        self.assertIn("accepted H1, but H0 was expected", other.stderr)
        self.gomokud("run", "cup.ini", "--expect", "H2", status=2)
        self.tournament(strong(), weak(), games=2)
        self.assertIn("needs a test",
                      self.gomokud("run", "cup.ini", "--expect", "H1", status=2).stderr)

    def test_the_report_traces_the_llr_and_counts_by_opening(self):
        self.play(strong(), weak(), **TEST)
        sprt = self.report()["sprt"]
        self.assertEqual([point["games"] for point in sprt["history"]], list(range(2, 21, 2)))
        for point in sprt["history"]:
            self.assertAlmostEqual(point["llr"], 0.32 * point["games"] / 2, delta=0.05)
        self.assertEqual(sprt["history"][-1]["llr"], sprt["llr"])
        self.assertEqual(sprt["openings"], [
            {"stones": f"a{row}", "games": 2, "wins": 2, "draws": 0, "losses": 0, "black_wins": 1,
             "white_wins": 1} for row in range(3, 13)])
        for name, shown in ("text", r"a12 +2 +2 +0 +0 +1 +1"), ("markdown", r"\| +a12 "), (
                "html", r'<polyline points="0.0,[\d.]+( [\d.]+,[\d.]+){9} 100.0,0.0 "'):
            text = self.gomokud("report", "--format", name).stdout
            self.assertRegex(text, "(?s)LLR over time.*Results by opening")
            self.assertRegex(text, shown)

    def test_the_turned_forms_of_a_line_are_one_opening(self):
        self.write("two.txt", "c4 d6\nh8 k9\n")
        self.play(strong(), weak(), sprt="0, 5", games=12, book="two.txt", book_symmetries="yes")
        self.assertEqual([each["games"] for each in self.report()["sprt"]["openings"]], [6, 6])

    def test_repeats_leave_the_trace_level(self):
        self.write("one.txt", "h8\n")
        self.play(strong(), weak(), sprt="0, 100", games=6, book="one.txt")
        sprt = self.report()["sprt"]
        self.assertEqual([point["llr"] for point in sprt["history"]], [sprt["llr"]] * 3)

    def test_games_that_overtook_a_slow_one_are_void(self):
        stall = on("move1", """
            import sqlite3
            database = sqlite3.connect("../gomokud.db") if once("stalled") else None
            while database and database.execute("SELECT count(*) FROM game").fetchall() < [(30,)]:
                time.sleep(0.02)
            """)
        self.play(strong(*stall), weak(), concurrency=3, move_time="10m", **TEST)
        self.assert_decided_at(DECIDING_GAME)
        self.assertGreaterEqual(len(self.void_games()), 30 + 1 - DECIDING_GAME)
        self.assertEqual(self.report()["standings"][0]["wins"], DECIDING_GAME)

    def test_a_kill_changes_nothing(self):
        self.tournament(strong(), weak(), concurrency=3, **TEST)
        daemon = self.start()
        for _ in range(5):
            daemon.stdout.readline()
        daemon.kill()
        daemon.wait()
        self.rerun()
        self.assert_decided_at(DECIDING_GAME)

    def test_a_verdict_that_was_never_written_is_found_again(self):
        self.play(strong(), weak(), games=22)
        self.rerun("--set", "sprt=0,100", "--accept-changes")
        with closing(sqlite3.connect(self.folder / "gomokud.db")) as database:
            database.executescript("UPDATE game SET void = 0; UPDATE pairing SET ending = 'none';"
                                   "UPDATE tournament SET state = 'running'")
        self.assertEqual(self.rerun("--set", "sprt=0,100"), [])
        self.assert_decided_at(DECIDING_GAME)
        self.assertEqual(self.void_games(), [21, 22])

    def test_games_caps_it_until_raised(self):
        self.play(strong(), weak(), sprt="0, 100", games=5)
        self.assertEqual(self.counted(), [1, 2, 3, 4, 5])
        self.assertEqual(self.query("SELECT ending FROM pairing"), [("none",)])
        self.rerun("--set", "games=100")
        self.assert_decided_at(DECIDING_GAME)

    def test_all_draws_decide_it(self):
        self.tournament(weak(), weak(), sprt="0, 200", sprt_model="logistic", games=None)
        lines = self.gomokud("run", "cup.ini").stderr
        self.assertNotRegex(lines, "nan|inf")
        self.assert_decided_at(10)

    def test_accepted_settings_judge_the_games_again(self):
        self.play(strong(), weak(), **TEST)
        self.gomokud("run", "cup.ini", "--set", "sprt_alpha=0.01", status=2)
        self.assert_decided_at(DECIDING_GAME)
        self.rerun("--set", "sprt_alpha=0.01", "--accept-changes")
        self.assert_decided_at(30)
        self.assertEqual(self.rerun("--accept-changes"), [])
        self.assert_decided_at(DECIDING_GAME)

    def test_it_ends_without_a_verdict_once_the_games_only_repeat(self):
        self.write("two.txt", "h8\ni9\n")
        self.tournament(strong(), weak(), book="two.txt", concurrency=3, **TEST)
        daemon = self.start()
        for _ in range(30):
            daemon.stdout.readline()
        daemon.kill()
        daemon.wait()
        self.assertIn("ran out of new games", self.gomokud("run", "cup.ini", "--json").stderr)
        self.assert_decided_at(204)
        self.assertEqual(self.rerun(), [])
        report = self.report()
        self.assertEqual((report["repeated_games"], report["duel"]["wins"]), (200, 204))
        self.assertEqual((report["sprt"]["verdict"], report["sprt"]["out_of_new_games"]),
                         (None, True))
        self.assertAlmostEqual(report["sprt"]["llr"], 0.64, places=1)

    def test_any_other_event_warns_of_repeats(self):
        self.tournament(strong(), weak(), format="round-robin", cycles=5)
        self.assertIn("move for move: 3 of 5", self.gomokud("run", "cup.ini").stdout)

    def test_forfeits_stand_beside_the_score_across_a_restart(self):
        self.play(weak(), scripted(*on("move", "die()")), games=1)
        said = self.gomokud("run", "cup.ini", "--set", "games=2")
        self.assertIn("a 2 - 0 b (2 forfeits)", said.stderr)
        self.assertRegex(said.stdout, r"(?s)Forfeits.*2 - 0 \(2 forfeits\).*by forfeit +2, 0")
        report = self.report()
        self.assertEqual((report["forfeits"], report["matches"][0]["forfeits"]), (2, [0, 2]))

    def test_a_fixed_match_shows_elo_across_a_restart(self):
        self.play(strong(), weak(), games=2)
        lines = self.gomokud("run", "cup.ini", "--set", "games=4").stderr
        self.assertIn("Elo +279.6 ± ", lines)
        self.assertNotIn("LLR", lines)

    def test_settings_that_make_no_sense_are_refused(self):
        for settings, words in [({"sprt": "5, 0"}, "ELO0 below ELO1"),
                                ({"sprt": "0, 0"}, "ELO0 below ELO1"),
                                ({"sprt": "0, 5", "best_of": 9}, "best_of cannot go with it"),
                                ({"sprt": "0, 5", "sprt_alpha": 0}, "above 0 and below 0.5"),
                                ({"sprt": "0, 5", "sprt_beta": 0.5}, "above 0 and below 0.5"),
                                ({"sprt_model": "logistic"}, "no effect without sprt"),
                                ({"book_order": "random"}, "no effect without book")]:
            with self.subTest(settings):
                self.tournament(**settings)
                self.assertRegex(self.gomokud("run", "cup.ini", status=2).stderr,
                                 rf"cup\.ini:\d+: .*{words}")

    def test_a_shuffled_and_turned_book_survives_a_restart(self):
        self.write("book.txt", "h8 i10\nh8 i11\nh8 i12\nh8 i13\n")
        book = {"opening": None, "book": "book.txt", "book_order": "random",
                "book_symmetries": "yes", "move_limit": 4}
        whole = self.play(weak(), weak(), name="whole", games=8, concurrency=2, **book)
        parts = self.play(weak(), weak(), games=3, **book) + self.rerun("--set", "games=8")
        seconds = [game["moves"][1] for game in whole]
        self.assertEqual([game["moves"][1] for game in parts], seconds)
        self.assertEqual(seconds[::2], seconds[1::2])
        distances = [max(abs(ord(point[0]) - ord("h")), abs(int(point[1:]) - 8))
                     for point in seconds[::2]]
        self.assertEqual(sorted(distances), [2, 3, 4, 5])
        self.assertNotEqual(distances, [2, 3, 4, 5])
        self.assertNotEqual({point[0] for point in seconds}, {"i"})


if __name__ == "__main__":
    harness.main()
