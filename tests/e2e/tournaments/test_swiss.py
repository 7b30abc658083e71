"""Whole Swiss events, paired by the daemon or by an outside program."""
import os
import shutil
import signal
from collections import Counter
from pathlib import Path

import harness
from engine_case import EngineCase, on, scripted
from harness import wait_for


def field(count):
    return {f"p{i}": scripted() for i in range(1, count + 1)}


def pairs(games, round=None):
    return Counter("-".join(sorted([game["black"], game["white"]])) for game in games
                   if round in (None, game["round"]))


class Swiss(EngineCase):
    def test_a_killed_event_goes_on_to_the_same_pairings(self):
        engines = field(7)
        engines["p2"] = scripted(byes=2)
        engines["p7"] = scripted(*on("move3", """
            import os, time
            while os.path.exists("hold"):
                open("held", "w").close()
                time.sleep(0.01)"""), first_round=2, move_time="100s")
        self.tournament(engines=engines, format="swiss", rounds=4, concurrency=2)
        (self.engine_folder / "hold").touch()
        daemon = self.start()
        wait_for((self.engine_folder / "held").exists)
        daemon.kill()
        daemon.wait()
        self.assertIn(len(self.export()), range(3, 6))
        (self.engine_folder / "hold").unlink()
        self.gomokud("run", "cup.ini")
        self.gomokud("run", "cup.ini", "--db", "unbroken.db")
        games, unbroken = self.export(), self.export("--db", "unbroken.db")
        self.assert_played_out(games)
        self.assertEqual(list(pairs(games).values()), [1] * 12)
        for round in range(1, 5):
            self.assertEqual(pairs(games, round), pairs(unbroken, round))
        self.assertNotIn("p2", "".join(pairs(games, 2)))

    def test_an_impossible_round_stops_the_run_with_the_standings_so_far(self):
        self.tournament(engines=field(4), format="swiss", rounds=4)
        for _ in range(2):
            done = self.gomokud("run", "cup.ini", status=2)
            self.assertIn("round 4 cannot be paired: p1 has already met", done.stderr)
            self.assertIn("p4", done.stdout)
            self.assertEqual(len(self.export()), 6)


class OutsideProgram(EngineCase):
    def paired_by(self, behaviour, players=4):
        shutil.copy(Path(__file__).with_name("pairer.py"), self.folder)
        self.tournament(engines=field(players), format="swiss",
                        pairing_program=f"pairer.py {behaviour}")

    def test_it_pairs_every_round_and_leaves_no_file(self):
        self.paired_by("pair", players=5)
        self.gomokud("check", "cup.ini")
        self.assertFalse((self.folder / "asked").exists())
        self.gomokud("run", "cup.ini", env={**os.environ, "TMPDIR": str(self.engine_folder)})
        games = self.export()
        self.assertEqual(set(pairs(games, 1)), {"p4-p5", "p2-p3"})
        self.assertEqual(list(pairs(games).values()), [1] * 6)
        self.assertEqual(list(self.engine_folder.glob("gomokud-pairing-*")), [])

    def test_its_faults_are_named(self):
        for behaviour, cause in [("fail", "exited with status 1\n  no valid pairing\\x1"),
                                 ("silent", "round 1 cannot be paired by pairer.py: it wrote no"),
                                 ("repeat", "round 2 cannot be paired by pairer.py: p4 met p3")]:
            self.paired_by(behaviour)
            done = self.gomokud("run", "cup.ini", "--db", behaviour + ".db", status=2)
            self.assertIn(cause, done.stderr)
        self.assertEqual(len(self.export("--db", "repeat.db")), 2)
        (self.folder / "pairer.py").unlink()
        self.assertIn("no program pairer.py", self.gomokud("run", "cup.ini", status=2).stderr)

    def test_a_stop_does_not_wait_for_it(self):
        self.paired_by("hang")
        daemon = self.start()
        wait_for((self.folder / "asked").exists)
        daemon.send_signal(signal.SIGINT)
        self.assertEqual(daemon.wait(harness.PATIENCE), 0)


if __name__ == "__main__":
    harness.main()
