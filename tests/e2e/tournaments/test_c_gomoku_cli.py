"""`gomokud c-gomoku-cli`. The digests are of what c-gomoku-cli 0891174 printed and wrote for the
same flags: with GOMOKUD_PEER set to its path, that class tests it instead."""
import hashlib
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import harness

STEADY = Path(__file__).with_name("steady.py")
PEER = os.environ.get("GOMOKUD_PEER")
PARSED = re.compile(r"(?m)^(?:\[\d+\] (?:Started|Finished) |Score of |SPRT|Tournament |\S+ vs ).*")
FILES = "-sgf g.sgf -pgn g.pgn -msg g.txt"


def engine(name, words, *options):
    command = f'"{sys.executable}" -SE "{STEADY}" {words}'
    return ["-engine", *([f"name={name}"] if name else []), f"cmd={command}", *options]


A, B, C = engine("a", "1"), engine("b", "2"), engine("c", "3")


def digest(data):
    return hashlib.sha256(data).hexdigest()[:10]


class CompatCase(harness.Case):
    program = None

    def setUp(self):
        super().setUp()
        self.write("odd.txt", "0,0, 1,0, -2,1\n1,2\n0,1, 1,1, 2,-1, -1,-1, 3,0\n")
        self.write("mixed.txt", "e5f6\nd4e4g2\nc3d5e3f7\nb2\ng7a1\n")
        (self.folder / "scratch").mkdir()
        (self.folder / "c-gomoku-cli").symlink_to(self.program or harness.GOMOKUD)

    def play(self, engines, flags, status=0):
        words = ["./c-gomoku-cli", *engines, "-boardsize", "9", *shlex.split(flags)]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, encoding="utf-8",
                              timeout=harness.PATIENCE,
                              env={**os.environ, "TMPDIR": str(self.folder / "scratch")})
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertEqual(list((self.folder / "scratch").iterdir()), [])
        return done

    def lines(self, engines, flags):
        return PARSED.findall(self.play(engines, flags).stdout)

    def timeless(self, name):
        text = (self.folder / name).read_text()
        return re.sub(r"\d{4}\.\d\d\.\d\d \d\d:\d\d:\d\d|\d+(?=ms\])", "", text)


class AsThePeer(CompatCase):
    program = PEER

    def expect(self, engines, flags, last_score, digests):
        """The digests are of the lines, the SGF, the PGN, the messages and the samples."""
        lines = self.lines(engines, f"-each tc=0/60 {FILES} {flags} file=samples")
        texts = ["\n".join(lines), *map(self.timeless, ("g.sgf", "g.pgn", "g.txt"))]
        found = [*(digest(text.encode()) for text in texts),
                 digest((self.folder / "samples").read_bytes())]
        scores = [line for line in lines if line.startswith("Score")]
        self.assertEqual((scores[-1], " ".join(found)), (last_score, digests))

    def test_no_book_and_names_from_about(self):
        self.expect(engine("", "1") + engine("", "1"), "-games 3 -rounds 2 -sample",
                    "Score of Steady 1 vs Steady 1: 2 - 4 - 0  [0.333] 6",
                    "93689965a6 344511b1f0 5f7e07c560 bd379f1f71 eb6d4af6cd")

    def test_odd_book_repeated_and_turned(self):
        self.expect(A + B, "-games 26 -rounds 2 -repeat -transform -rule 1 -drawafter 19 "
                    "-openings file=odd.txt -sample format=bin",
                    "Score of a vs b: 27 - 24 - 1  [0.529] 52",
                    "d004d2372d d19f278eff 9f81af75da ab12063215 0ce2d6393b")

    def test_round_robin_with_a_shuffled_book(self):
        self.expect(A + B + C, "-games 3 -rounds 2 -sendbyboard "
                    "-openings file=mixed.txt type=pos order=random srand=7 -sample format=binpack",
                    "Score of b vs c: 2 - 4 - 0  [0.333] 6",
                    "c0cdf0b237 b23a4104a0 a0a83b37aa d7f2ee5af4 2de677230e")

    def test_gauntlet_with_forfeits(self):
        self.expect(A + engine("b", "2 crash=5") + engine("c", "3 illegal=6"),
                    "-gauntlet -games 3 -rounds 2 -repeat -openings file=mixed.txt type=pos "
                    "-sample format=binpack freq=0.5",
                    "Score of a vs c: 6 - 0 - 0  [1.000] 6",
                    "b42ffc92d7 035eeb6025 951a5de6b9 3cbe049da9 4ad96c8e87")

    def test_renju_and_only_the_losses(self):
        self.expect(A + engine("b", "aimless"), "-gauntlet -loseonly -rule 4 -games 40 -transform "
                    "-openings file=mixed.txt type=pos -sample freq=0.7",
                    "Score of a vs b: 39 - 1 - 0  [0.975] 40",
                    "f6d4cd75fa d7e35934a2 1bf5be10b7 02e5bf726a a341c107c2")

    def test_a_full_board(self):
        self.expect(engine("a", "timid") * 2, "-games 2 -boardsize 5 -sample format=bin",
                    "Score of a vs a: 0 - 0 - 2  [0.500] 2",
                    "cde0d30ca3 809bcafd2e e1d98e1496 f0f2928b64 7a52fc26de")

    def test_a_loss_on_time(self):
        """Not in the last game, where c-gomoku-cli would wait for ever."""
        lines = self.lines(engine("a", "1 hang=0", "tc=0/0.01", "tolerance=0.5") + B, "-games 2")
        self.assertEqual(lines[1], "[1] Finished game 1 (a vs b): 0-1 {White win by time forfeit}")

    def test_sprt(self):
        self.expect(A + engine("b", "aimless"), "-games 200 -transform -drawafter 18 "
                    "-openings file=mixed.txt type=pos -sprt elo0=0 elo1=90 -sample",
                    "Score of a vs b: 11 - 0 - 1  [0.958] 12",
                    "c68a9a9854 3e9be78d2d 20b2ea3c7a 4ed659b914 0db309eb2e")


class OwnWays(CompatCase):
    BOOK = "-openings file=mixed.txt type=pos -transform"

    def test_the_lines(self):
        self.assertEqual(self.lines(A + B, "-games 1 -drawafter 8 -openings file=odd.txt"), [
            "[1] Started game 1 of 1 (b vs a)",
            "[1] Finished game 1 (b vs a): 1/2-1/2 {Draw by adjudication}",
            "Score of a vs b: 0 - 0 - 1  [0.500] 1",
            "Tournament update:",
            "a vs b: 0 - 0 - 1  [0.500] 1"])

    def test_concurrency_changes_neither_the_files_nor_a_test(self):
        outcomes = []
        for tables in 1, 3:
            lines = self.lines(A + engine("b", "aimless"),
                               f"-games 200 {self.BOOK} -drawafter 18 -sprt elo1=90 "
                               f"-concurrency {tables} -sgf {tables}.sgf -db {tables}")
            outcomes.append(([line for line in lines if line[0] == "S"],
                             self.timeless(f"{tables}.sgf")))
        self.assertEqual(outcomes[0], outcomes[1])
        duel = self.report("--db", "3")["duel"]
        self.assertEqual(duel["games"], outcomes[0][1].count("GN["))
        llr = self.report("--db", "3")["sprt"]["llr"]
        self.assertEqual(outcomes[0][0][-1], f"SPRT: LLR = {llr:.3f} [-2.944,2.944]. H1 accepted.")

    def test_a_kept_run_goes_on(self):
        whole = self.lines(A + B, f"-games 6 {self.BOOK} -sgf whole.sgf")
        for games in 3, 6:
            lines = self.lines(A + B, f"-games {games} {self.BOOK} -sgf parts.sgf -db gomokud.db")
        self.assertEqual(lines, whole[-len(lines):])
        self.assertIn("Started game 4 of 6", lines[0])
        self.assertEqual(self.lines(A + B, f"-games 6 {self.BOOK} -sgf parts.sgf -db gomokud.db"),
                         [whole[-3]])
        self.assertEqual(self.timeless("parts.sgf"), self.timeless("whole.sgf"))
        refused = self.play(A + B, f"-games 8 {self.BOOK} -rule 1 -db gomokud.db", status=2)
        self.assertIn("give -db a new path", refused.stderr)

    def test_the_ini_is_the_same_event_and_its_games_import(self):
        engines = engine("a #1", "1", "option.note=x ; y") + B + C
        flags = f"-games 3 {self.BOOK} -each tc=60/5+1"
        self.play(engines, f"{flags} -db flags.db")
        self.write("elsewhere/event.ini", self.play(engines, f"{flags} -ini").stdout)
        self.gomokud("run", "elsewhere/event.ini")
        self.gomokud("export", "--format", "jsonl", "--out", "games.jsonl")
        self.gomokud("import", "--db", "imported.db", "games.jsonl")
        games = [[(game["black"], game["white"], game["result"], game["moves"])
                  for game in self.export("--db", db)]
                 for db in ("flags.db", "gomokud.db", "imported.db")]
        self.assertEqual(len(games[0]), 9)
        self.assertEqual(games[1:], [games[0]] * 2)

    def test_what_an_engine_is_told(self):
        log = self.folder / "told"
        self.play(engine("a", f'1 "log={log}"', "tc=9/9", "nodes=5000000000", "option.k=1") + B,
                  "-each tc=60/5+2 depth=4 thread=2 option.k=2 -games 2 -drawafter 4 -log")
        told = log.read_text().split("START 9\n")
        for line in ("timeout_turn 5000", "timeout_match 60000", "time_left 62000", "max_depth 4",
                     "max_node 5000000000", "max_memory 367001600", "thread_num 2", "k 2"):
            self.assertIn(f"INFO {line}\n", told[-2])
        self.assertRegex(told[-1], r"(?s)BOARD\n\d,\d,2\nDONE\n.*TURN")
        self.assertIn("> BEGIN", (self.folder / "c-gomoku-cli.1.log").read_text())

    def test_adjudication_by_real_scores(self):
        for score, flags, ending in ((-500, "-resign 2 500", "0-1 {White win by adjudication}"),
                                     (-499, "-resign 2 500", "1-0 {Black win by five connection}"),
                                     (10, "-draw 2 10", "1/2-1/2 {Draw by adjudication}")):
            lines = self.lines(engine("a", f"1 score={score}") + engine("b", "aimless score=0"),
                               flags)
            self.assertEqual(lines[1], f"[1] Finished game 1 (a vs b): {ending}")

    def test_fatalerror(self):
        done = self.play(A + engine("b", "2 crash=3"), "-games 9 -fatalerror -sgf g.sgf", status=1)
        self.assertIn("game 1: b ended without answering", done.stderr)
        self.assertNotIn("Finished", done.stdout)

    def test_compressed_samples_start_afresh(self):
        for _ in range(2):
            self.play(A + B, "-sample format=bin_lz4")
        frames = (self.folder / "sample.bin.lz4").read_bytes().count(b"\x04\x22\x4d\x18")
        self.assertEqual(frames, 1)

    def test_mistakes(self):
        for flags, message in (("-game 2", "-game"), ("-games", "-games lacks a value"),
                               ("-games many", 'number in "many"'), ("-games 0", "at least 1"),
                               ("-each tc=1:30", "tc=GAME[/MOVE][+INCREMENT]"),
                               ("-rule 2", "0, 1, 4"), ("-concurrency 0", "concurrency"),
                               ("-openings file=lost.txt", "lost.txt"), ("-sprt", "sprt"),
                               ("-engine name=c", "command"), ("-sample format=zip", "binpack")):
            self.assertIn(message, self.play(A + B, flags, status=2).stderr)
        self.assertIn("cannot write no/g.sgf", self.play(A + B, "-sgf no/g.sgf", status=1).stderr)

    def test_a_limit_on_the_search_needs_no_clock_but_a_hang_loses(self):
        self.write("nodes.ini", f"""
            opening = standard
            size = 9
            games = 1
            [engine a]
            command = "{sys.executable}" "{STEADY}" 1 hang=0
            nodes = 1000
            hang_time = 50ms
            [engine b]
            command = "{sys.executable}" "{STEADY}" 2
            depth = 3
            """)
        self.gomokud("run", "nodes.ini")
        self.assertEqual([(game["result"], game["reason"]) for game in self.export()],
                         [("0-1", "time")])
        # The engine may be killed before it has read a line, so its own log would not do.
        told = self.gomokud("evidence", "--engine", "a").stdout
        self.assertRegex(told, r"(?s)> START 9\n.*> INFO max_node 1000\n.*> BEGIN\n")
        self.assertNotIn("timeout_turn", told)


if __name__ == "__main__":
    harness.main()
