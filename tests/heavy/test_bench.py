"""The benchmark at a tiny scale: the shape of what it prints, and never how fast anything is."""
import os
import subprocess
import sys

import harness

HEADER = ["what", "gomokud", "floor", "c-gomoku-cli", "target", "met"]
ROWS = {"fresh": 3,
        "wall": 12, "charge": 2, "losses": 1, "memory": 2, "tables": 1, "million": 2, "import": 3,
        "spectators": 1, "swiss": 1, "results": 4, "status": 5, "start-up": 2, "ratings": 3,
        "samples": 5, "publish": 2}


class Bench(harness.Case):
    def bench(self, *words, status=0):
        done = subprocess.run([sys.executable, harness.ROOT / "contrib/bench/run", "--no-build",
                               "--runs", "1", "--scale", "0.01", *words], capture_output=True,
                              encoding="utf-8", timeout=harness.PATIENCE,
                              env={**os.environ, "GOMOKUD_BUILD": str(harness.BUILD)})
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def rows(self, done):
        machine, _, header, _, *lines = done.stdout.splitlines()
        self.assertRegex(machine, r"^Measured on \d+ cores .* Medians of 1 run, at 0.01 of")
        self.assertEqual(header, f"| {' | '.join(HEADER)} |")
        cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines]
        self.assertEqual({len(row) for row in cells}, {len(HEADER)})
        return [dict(zip(HEADER, row)) for row in cells]

    def peer(self, moves):
        """Writes a record of that many moves, and plays none."""
        path = self.write("peer", f"#!/bin/sh\necho '{';B[aa]' * moves}' > games.sgf\n")
        path.chmod(0o755)
        return path

    def test_each_figure_stands_beside_its_target(self):
        for name, count in ROWS.items():
            with self.subTest(name):
                rows = self.rows(self.bench("--only", name))
                self.assertEqual(len(rows), count)
                for row in rows:
                    self.assertRegex(row["gomokud"], r"\d")
                    self.assertTrue(row["target"])
                    self.assertEqual(row["met"], "", "a shrunken workload is not judged")

    @harness.needs_namespaces
    def test_the_sandbox_has_a_floor(self):
        rows = self.rows(self.bench("--only", "sandbox"))
        self.assertEqual([row["target"] for row in rows], ["at most 1.3 of the floor"] * 3)

    @harness.needs_namespaces
    def test_an_upload_is_timed(self):
        self.assertEqual([row["target"] for row in self.rows(self.bench("--only", "uploads"))],
                         ["under 5 s", "under 16 MB"])

    def test_a_peer_is_compared(self):
        first = self.rows(self.bench("--only", "wall", "--peer", self.peer(1600)))[0]
        self.assertRegex(first["gomokud"], r"^[\d.]+ s, [\d.]+ of the peer$")
        self.assertRegex(first["floor"], r"^[\d.]+ s$")
        self.assertRegex(first["c-gomoku-cli"], r"^[\d.]+ s$")

    def test_a_run_that_skips_work_fails_and_the_others_go_on(self):
        done = self.bench("--only", "wall", "swiss", "--peer", self.peer(1599), status=1)
        self.assertIn("the peer's moves: 1599, instead of 1600", done.stderr)
        failed, swiss = self.rows(done)
        self.assertEqual((failed["gomokud"], failed["met"]), ("failed", "**no**"))
        self.assertIn("Swiss", swiss["what"])

    def test_another_program_can_be_measured(self):
        other = self.write("other", f'#!/bin/sh\ntouch "$0.ran"\nexec "{harness.GOMOKUD}" "$@"\n')
        other.chmod(0o755)
        self.assertTrue(self.rows(self.bench("--only", "tables", "--gomokud", other)))
        self.assertTrue((self.folder / "other.ran").exists())

    def test_a_missing_peer_is_refused(self):
        self.assertIn("is not a program", self.bench("--peer", "nowhere", status=2).stderr)


if __name__ == "__main__":
    harness.main()
