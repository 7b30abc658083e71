"""Engines' scores, from their messages to the records, adjudication and training samples."""
import json
import shutil
import struct
import subprocess
import unittest

import harness
from engine_case import EngineCase, on, scripted, sparring, winner


def scoring(score):
    return scripted(*on("move", f"say('MESSAGE Depth 7-8 | Eval {score} | Node 9')"))


def point(name):
    return (ord(name[0]) - ord("a")) * 32 + int(name[1:]) - 1


class Scores(EngineCase):
    def samples(self, layout, *flags):
        self.gomokud("export", "--format", f"samples-{layout}", "--out", "samples", *flags)
        return (self.folder / "samples").read_bytes()

    def import_games(self, *games):
        usual = {"black": "a", "white": "b", "rule": "renju", "size": 15, "result": "0-1",
                 "reason": "resignation"}
        self.write("in.jsonl", "".join(json.dumps({**usual, **game}) + "\n" for game in games))
        self.gomokud("import", "--name", "cup", "in.jsonl")

    def test_an_adjudicated_game_comes_back_from_every_export(self):
        games = self.play(scoring("+M9"), scoring(-1200), games=2, resign_moves=2)
        self.assertEqual([(winner(game), game["reason"]) for game in games],
                         [("a", "adjudication")] * 2)
        self.assertEqual((games[0]["scores"], games[0]["depths"]), ([29991, -1200] * 2, [7] * 4))
        self.assertEqual(self.query("SELECT count(*), min(author), max(author) FROM plies"),
                         [(8, "player", "player")])
        actions = "SELECT actions FROM game ORDER BY number"
        for kind in "jsonl", "sgf", "psq":
            self.gomokud("export", "--format", kind, "--out", kind)
            self.gomokud("import", "--db", f"{kind}.db", kind)
            again = harness.records(
                self.gomokud("export", "--db", f"{kind}.db", "--format", "jsonl").stdout)
            for key in "scores", "depths", "result", "reason":
                self.assertEqual([game[key] for game in again], [game[key] for game in games], kind)
        self.assertIn("adjudicate:white", self.query(actions)[1][0])

    def test_a_silent_engine_has_no_scores_and_agrees_to_nothing(self):
        game, = self.play(scoring(-2000), scripted(), move_limit=4, resign_moves=1, draw_moves=1,
                          draw_score=5000)
        self.assertEqual((game["scores"], game["reason"]), ([-2000, None] * 2, "move-limit"))

    def test_the_sparring_engine_scores_all_but_the_opening(self):
        game, = self.play(sparring(2), sparring(1), opening="swap2", move_limit=None)
        self.assertEqual(game["scores"][:3], [None] * 3)
        self.assertNotIn(None, game["scores"][6:])
        self.assertEqual((game["reason"], game["scores"][-1]), ("five", 29999))

    def test_the_three_layouts(self):
        self.import_games({"moves": ["h8", "i9", "a15"], "book_stones": 1,
                           "scores": [None, -35, None]},
                          {"moves": ["h8", "a1", "b2"], "reason": "time"})
        self.assertEqual(self.samples("csv"), b"h8,i9,2\nh8i9,a15,0\n")
        h8, i9, a15 = map(point, ["h8", "i9", "a15"])
        self.assertEqual(self.samples("bin"), struct.pack(
            "<7H", 2 | 1 << 2 | 15 << 11, 4 | i9 << 3, h8,
            0 | 2 << 2 | 15 << 11, 4 | a15 << 3, h8, i9))
        self.assertEqual(self.samples("binpack"), struct.pack(
            "<IIHHhHh", 15 | 4 << 5 | 2 << 8 | 3 << 12 | 1 << 22, 2 << 14, h8,
            3 | i9 << 6, -35, 7 | a15 << 6, 0))
        said = self.gomokud("export", "--format", "samples-csv").stderr
        self.assertIn("1 game is left out", said)

    @unittest.skipUnless(shutil.which("lz4"), "needs the lz4 program")
    def test_lz4_holds_the_same_bytes(self):
        moves = [f"{column}{row}" for row in range(1, 5) for column in "abcdefghijklmno"]
        self.import_games(*({"moves": moves, "times_ms": [i] * 60, "rule": "freestyle"}
                            for i in range(50)))
        plain = self.samples("bin")
        self.assertGreater(len(plain), 2 << 16)
        self.assertEqual(subprocess.check_output(["lz4", "-d"], input=self.samples("bin", "--lz4")),
                         plain)

    def test_what_cannot_be_written_is_refused(self):
        self.import_games({"moves": ["h8", "i9"], "rule": "caro"})
        self.assertEqual(self.samples("csv"), b",h8,0\nh8,i9,2\n")
        for flags, words in (["samples-bin"], "samples-csv"), (["sgf", "--lz4"], "only for"):
            self.assertIn(words, self.gomokud("export", "--format", *flags, status=2).stderr)


if __name__ == "__main__":
    harness.main()
