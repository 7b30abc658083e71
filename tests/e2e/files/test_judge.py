"""gomokud judge, on typed games and on the Gomocup 2021 records."""
import csv
import re
import subprocess
import tarfile
import threading

import harness

FIVE = "a1 a2 b1 b2 c1 c2 d1 d2 e1"
FULL = "a1c1b1d1e1 a2c2b2d2e2 a3c3b3d3e3 a4c4b4d4e4 a5c5b5d5e5"
LEAGUES = harness.DATA / "gomocup2021"
VERDICTS = {"black": "1-0 five", "white": "0-1 five", "full": "1/2-1/2 full-board",
            "open": "* open"}


def moves_of(record):
    stones = re.findall(r"^(\d+),(\d+),-?\d+\s*$", record.decode("latin-1"), re.MULTILINE)
    return " ".join(chr(ord("a") + int(x) - 1) + y for x, y in stones)


class Judge(harness.Case):
    def judge(self, text, rule="standard", size=15, status=0):
        return self.gomokud("judge", "--rule", rule, "--size", size, stdin=text, status=status)

    def test_verdicts(self):
        for game, rule, size, verdict in [
                (FIVE + " e2 e2 z99", "caro", 19, "1-0 five 9"),
                ("h8 a1 i8 a3 j8 a5 k8", "folk", 15, "1-0 open-four 7"),
                ("f8 a1 g8 a3 h6 a5 h7 a7 h8", "renju", 15, "0-1 double-three 9"),
                (FULL, "freestyle", 5, "1/2-1/2 full-board 25"),
                ("h8i9j10", "standard", 15, "* open 3"),
                ("h8 h8 h9", "standard", 15, "1-0 illegal-move 2"),
                ("h8 h9 p1", "standard", 15, "0-1 illegal-move 3"),
                ("a0", "standard", 15, "0-1 illegal-move 1"),
                ("a99999999999999999999", "standard", 15, "0-1 illegal-move 1")]:
            with self.subTest(game):
                self.assertEqual(self.judge(game, rule, size).stdout, verdict + "\n")

    def test_every_line_gets_a_line_however_it_was_saved(self):
        self.assertEqual(self.judge("\ufeffH8, I9\r\n\r\nh8\rh8\ti9 j10\n \n").stdout.splitlines(),
                         ["* open 2", "* open 0", "* open 1", "* open 3", "* open 0"])
        self.assertEqual(self.judge("").stdout, "")

    def test_a_bad_line_is_named(self):
        for line, cause in [("h8 9i", "stone 2 is not a point"), (FIVE + " x", "stone 10"),
                            ("h\x008", "NUL byte"), ("h8" * 32769, "65536 bytes")]:
            with self.subTest(cause):
                done = self.judge(f"h8\n{line}\nh8\n", status=2)
                self.assertEqual(done.stdout, "* open 1\n")
                self.assertRegex(done.stderr, f"stdin:2: .*{cause}")

    def test_bad_flags(self):
        self.assertIn("renju", self.judge("", rule="chess", status=2).stderr)
        for size in (4, 27, "15x"):
            self.assertIn("5 to 26", self.judge("", size=size, status=2).stderr)
        self.assertIn("--size", self.gomokud("judge", "--rule", "caro", status=2).stderr)

    def test_a_script_can_converse(self):
        with subprocess.Popen([harness.GOMOKUD, "judge", "--rule", "caro", "--size", "15"],
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as judge:
            watchdog = threading.Timer(harness.PATIENCE, judge.kill)
            watchdog.start()
            self.addCleanup(watchdog.cancel)
            for question, answer in [(b"h8\n", b"* open 1\n"), (b"h8 i9\r", b"* open 2\n")]:
                judge.stdin.write(question)
                self.assertEqual(judge.stdout.readline(), answer)

    @harness.needs_data
    def test_gomocup_games_replay_to_their_listed_verdict(self):
        for league, rule, size in [("standard1", "standard", 15), ("freestyle1", "freestyle", 20),
                                   ("renju", "renju", 15)]:
            with tarfile.open(LEAGUES / f"{league}.tar.gz") as archive:
                games = {member.name: moves_of(archive.extractfile(member).read())
                         for member in archive if member.isfile()}
            with open(LEAGUES / f"{league}.games.tsv", encoding="utf-8") as table:
                rows = list(csv.DictReader(table, delimiter="\t"))
            text = "".join(games[f"{league}/{row['file']}"] + "\n" for row in rows)
            verdicts = self.judge(text, rule, size).stdout.splitlines()
            self.assertEqual(len(verdicts), 1584)
            for row, verdict in zip(rows, verdicts):
                self.assertEqual(verdict, f"{VERDICTS[row['board']]} {row['stones']}", row["file"])


if __name__ == "__main__":
    harness.main()
