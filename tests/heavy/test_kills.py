"""SIGKILL at any moment loses no announced game, and changes nothing about the tournament."""
import os
import random
import signal
import subprocess
import time
from collections import Counter

import harness
from disk_case import DiskCase, comparable
from engine_case import sparring

KILLS = 200
GAMES = 12
SEED = int(os.environ.get("GOMOKUD_SEED", 1))


class Kills(DiskCase):
    def run_until(self, seconds):
        daemon = subprocess.Popen([harness.GOMOKUD, "run", "cup.ini", "--json"], cwd=self.folder,
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")
        time.sleep(seconds)
        daemon.kill()
        out, errors = daemon.communicate(timeout=harness.PATIENCE)
        self.assertIn(daemon.returncode, (0, -signal.SIGKILL), errors)
        return daemon.returncode != 0, harness.records(out)

    def kill_and_finish(self, moments, whole, tally):
        self.wipe()
        announced = []
        for moment in moments:
            was_killed, games = self.run_until(moment)
            announced += games
            self.assert_sound(announced)
            if not was_killed:
                break
            tally["in play" if games else "before a game"] += 1
        announced += harness.records(self.gomokud("run", "cup.ini", "--json").stdout)
        self.assert_sound(announced)
        self.assertEqual(comparable(self.export()), whole)
        report = self.report()
        self.assertEqual((report["state"], report["games"]), ("finished", GAMES))

    def test_kills_at_random_moments(self):
        began = time.monotonic()
        whole = comparable(self.play(sparring(1), sparring(1, seed=2), games=GAMES, concurrency=3,
                                     opening="pro", move_limit=12))
        duration = time.monotonic() - began
        self.assertEqual(len(whole), GAMES)
        lot, tally = random.Random(SEED), Counter()
        while sum(tally.values()) < KILLS:
            # Squared, so that many fall in the short time in which the database is made.
            moments = [duration * lot.random() ** 2 for _ in range(4)]
            try:
                self.kill_and_finish(moments, whole, tally)
            except AssertionError as failure:
                self.fail(f"GOMOKUD_SEED={SEED}, kills after {moments} s: {failure}")
        print(dict(tally))
        self.assertEqual(len(tally), 2, "the kills missed a phase")


if __name__ == "__main__":
    harness.main()
