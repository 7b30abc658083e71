"""`gomokud import` of what other programs write, of several events, and with a second thought."""
import json
import re
import shutil

import harness
from daemon_case import DaemonCase

FILES = harness.ROOT / "tests" / "e2e" / "files" / "samples"
EVENINGS = [FILES / "evening-1.jsonl", FILES / "evening-2.jsonl"]


def sample(name):
    return (FILES / name).read_text("utf-8")


LEAGUE_SIX = sample("caro-league-six.psq")
UNRULED_SIX = LEAGUE_SIX.replace(",Caro", "")
DESKTOP = sample("desktop-finished.psq")
TRF = sample("trf-points-162.trf")


class ImportCase(DaemonCase):
    def load(self, *words, name="in", status=0):
        return self.gomokud("import", "--name", name, *words, status=status)

    def load_text(self, text, *words, **options):
        return self.load(self.write("file", text.encode()), *words, **options)

    def games(self, name="in", keys=("black", "rule", "result", "reason")):
        return [(*(game[key] for key in keys), len(game["moves"])) for game in self.export(name)]

    def points(self, name="in"):
        return {row["name"]: row["points"] for row in self.report(name)["standings"]}


class Events(ImportCase):
    def check_pool(self, name):
        report = self.report(name)
        self.assertEqual((len(report["matches"]), report["games"]), (24, 62))
        self.assertLessEqual(max(match["games"] for match in report["matches"]), 3)
        self.assertEqual(report["rank_by"], ["elo"])
        points = self.points(name)
        self.assertEqual((points["Nguyễn Văn An"], max(points.values())), (5, 5))

    def test_two_evenings_together_or_in_turn_or_again(self):
        self.assertIn("2 events", self.load(*EVENINGS).stdout)
        self.check_pool("in")
        self.assertNotIn("events", self.load(EVENINGS[1], name="turn").stdout)
        self.assertEqual(self.report("turn")["format"], "swiss")
        self.load(*EVENINGS, name="turn")
        self.check_pool("turn")
        self.gomokud("export", "in", "--format", "sgf", "--out", "pool")
        self.assertIn("0 games added, 124 already", self.load("pool", *EVENINGS).stdout)
        self.check_pool("in")
        self.load("pool", name="copy")
        self.check_pool("copy")

    def test_beside_a_daemon_and_as_an_evening_grows(self):
        self.serve()
        self.load_text("".join(sample("evening-2.jsonl").splitlines(True)[:10]))
        for evening in EVENINGS:
            self.load(evening)
        self.check_pool("in")

    def test_games_that_went_in_without_their_event_are_not_doubled(self):
        for name, text in ("jsonl", sample("evening-1.jsonl")), ("trf", TRF):
            self.load_text(re.sub('"tournament": "tuan-1", |012 .*\n', "", text), name=name)
            before = self.report(name)
            self.assertIn(" 0 games added", self.load_text(text, name=name).stdout)
            self.assertEqual(self.report(name), before)

    def test_the_same_game_in_two_events_counts_twice(self):
        self.load_text("".join(f"(;GM[4]EV[{event}]PB[a]PW[b]RE[B+R];B[hh])"
                               for event in ("May", "June")))
        self.load_text(TRF, name="trf")
        self.load_text(TRF + "042 2030/05/17\n", name="trf")
        self.assertEqual([len(self.report(name)["matches"]) for name in ("in", "trf")], [2, 12])

    def test_two_events_of_one_name(self):
        first = harness.records(sample("evening-1.jsonl"))
        for name, point in ("one", "h8"), ("two", "a1"):
            self.write(name, "".join(json.dumps({**game, "moves": [point], "times_ms": [5]}) + "\n"
                                     for game in first))
        self.load("one")
        self.assertIn("two:1: the event \"tuan-1\" has other games", self.load("two").stderr)
        self.assertIn("0 games added, 62 already", self.load("two", "one").stdout)
        self.assertEqual(len(self.report()["matches"]), 24)

    def test_two_evenings_of_one_name_that_begin_alike(self):
        self.write("second", sample("evening-2.jsonl").replace("tuan-2", "tuan-1"))
        self.load(EVENINGS[0], "second")
        self.check_pool("in")
        for path in "second", EVENINGS[0]:
            self.load(path, name="turn")
        self.assertIn(" 0 games added", self.load(EVENINGS[0], "second", name="turn").stdout)
        self.check_pool("turn")

    def test_a_changed_result_is_not_a_further_game(self):
        text = sample("evening-1.jsonl")
        self.load_text(text)
        done = self.load_text(text.replace('"1-0"', '"0-1"', 1), status=2)
        self.assertRegex(done.stderr, "^.*file:1: .* with another result")
        self.assertEqual(self.report()["games"], 31)


class Dialects(ImportCase):
    def test_each_sample_has_its_right_value(self):
        for name, expected in {
                "caro-league-six.psq": ("OAK", "caro-exact", "0-1", "five", 12),
                "desktop-finished.psq": ("pbrain-oak", "freestyle", "1-0", "five", 9),
                "desktop-second-began.psq": ("beech", "freestyle", "1-0", "five", 9),
                "katagomo.sgf": ("net-one", "renju", "0-1", "double-three", 9),
                "bracket-name.sgf": ("oak [v2] fast", "freestyle", "1-0", "five", 9)}.items():
            with self.subTest(name):
                self.assertNotIn(name, self.load(FILES / name, name=name).stderr)
                self.assertEqual(self.games(name), [expected])

    def test_piskvorks_statuses_and_games_without_names(self):
        unfinished = DESKTOP.replace("12,8,40\n", "")
        foul = "Piskvorky 15x15, 0:7, 1\n" + "".join(
            f"{point},9\n" for point in "6,8 1,1 7,8 1,3 8,6 1,5 8,7 1,7 8,8".split()) + "0\n"
        texts = [unfinished[:-2] + "15\n", unfinished[:-2] + "-2\n", foul, unfinished]
        done = self.load(*(self.write(f"{i}", text) for i, text in enumerate(texts)), status=2)
        self.assertRegex(done.stderr, "3:1: the game has no result")
        self.assertEqual(self.games(), [("pbrain-oak", "freestyle", "0-1", "time", 8),
                                        ("pbrain-oak", "freestyle", "0-1", "crash", 8),
                                        ("Black", "renju", "0-1", "double-three", 9)])

    def test_a_renju_editors_file(self):
        moves = ";B[hh];W[aa];B[ih];W[ac];B[jh];W[ae];B[kh];W[ag];B[lh];"
        for kind in 1, 5:
            self.load(self.write("file", f"(;GM[{kind}]CA[gb2312]SZ[15]PB[曹冬]PW[黄{kind}]{moves})"
                                 .encode("gb2312")))
        self.assertEqual(self.games(keys=("black", "result")), [("曹冬", "1-0", 9)] * 2)
        go = f"(;GM[1]SZ[19]{moves})"
        self.assertIn("give --rule", self.load_text(go, status=2).stderr)
        self.assertIn("1 game added", self.load_text(go, "--rule", "standard").stdout)

    def test_a_trfs_points_in_each_dialect_or_from_its_totals(self):
        lines = ["162  W 3.0    D 1.0    L 0.0", "XXS WW=3.0 BW=3.0 WD=1.0 BD=1.0 FL=0.0",
                 "BBW  3.0\nBBD  1.0", ""]
        for i, line in enumerate(lines):
            done = self.load_text(TRF.replace(lines[0], line), name=f"n{i}")
            self.assertEqual("3 for a win, 1 for a draw" in done.stderr, not line)
            self.assertEqual(self.points(f"n{i}"), {"Cedar": 7, "Ash": 4, "Birch": 3, "Dale": 1})
        self.assertIn("file:5: the total of Cedar is 8, but the results add up to 7",
                      self.load_text(TRF.replace(" 7.0", " 8.0")).stderr)
        self.assertIn("keeps 3 for a win", self.load_text(TRF.replace("W 3", "W 2")).stderr)

    def test_a_trfs_byes_have_their_own_points(self):
        text = TRF.replace("L 0.0", "L 0.0    P 2.0    A 0.5") + (
            f"001    5      {'Elm':66} 3.5    5  0000 - U  0000 - Z  0000 - H\n")
        self.assertEqual(self.load_text(text).stderr, "")
        self.assertEqual(self.points()["Elm"], 3.5)

    @harness.needs_data
    def test_published_totals_add_up(self):
        paths = sorted((harness.DATA / "swiss").rglob("*.trf"))
        self.assertNotIn("total", self.load(*paths).stderr)
        self.assertEqual(self.query("SELECT count(DISTINCT source_event) FROM pairing"),
                         [(len(paths),)])

    def test_flip(self):
        self.load_text("(;GM[4]RU[1]RE[B+R];B[hg];W[aa])")
        for _ in range(2):
            self.assertIn("0 games added", self.load("file", "--flip").stdout)
            self.assertEqual(self.export()[0]["moves"], ["h9", "a15"])
        self.assertIn(";B[hi];W[ao]", self.gomokud("export", "--format", "sgf").stdout)
        for kind, moves in ("sgf", ";B[hg];W[aa]"), ("psq", "8,7,0\n1,1,0"):
            text = self.gomokud("export", "in", "--format", kind, "--flip").stdout
            self.assertIn(moves, text)
            self.load_text(text, "--flip", name=kind)
            self.assertEqual(self.export(kind)[0]["moves"], ["h9", "a15"])
            self.assertIn("0 games added", self.load("file", name=kind).stdout)
            self.assertEqual(self.export(kind)[0]["moves"], ["h7", "a1"])
        self.gomokud("export", "in", "--format", "jsonl", "--flip", status=2)

    def test_a_flipped_game_repeats_the_games_with_its_new_moves(self):
        self.load_text("(;GM[4]RU[1]PB[a]PW[b]RE[B+R];B[hi];W[ao])")
        self.load_text("(;GM[4]RU[1]PB[a]PW[b]RE[B+R];B[hg];W[aa])")
        self.load_text("(;GM[4]RU[1]PB[a]PW[c]RE[B+R];B[hg];W[aa])")
        self.assertEqual(self.report("in")["repeated_games"], 0)
        self.load_text("(;GM[4]RU[1]PB[a]PW[b]RE[B+R];B[hg];W[aa])", "--flip")
        self.assertEqual(self.report("in")["repeated_games"], 1)


class Guesses(ImportCase):
    def test_the_tournaments_rule_yields_to_the_moves(self):
        self.load_text(DESKTOP)
        self.assertIn("standard was used", self.load_text(UNRULED_SIX).stderr)
        self.assertEqual(self.games()[1], ("OAK", "standard", "0-1", "five", 12))

    def test_moves_are_kept_where_no_rule_gives_the_result(self):
        self.assertIn("contradict", self.load_text(UNRULED_SIX.replace("\n2", "\n1")).stderr)
        self.assertEqual(self.games(keys=["result"]), [("1-0", 12)])

    def check_judged_anew(self):
        self.load_text(UNRULED_SIX, "--rule", "freestyle")
        self.assertEqual(self.games(), [("OAK", "freestyle", "0-1", "recorded", 11)])
        self.assertIn("1 of those was judged", self.load("file", "--rule", "caro-exact").stdout)
        for words in ["--rule", "caro-exact"], []:
            self.assertNotIn("anew", self.load("file", *words).stdout)
        self.assertEqual(self.games(), [("OAK", "caro-exact", "0-1", "five", 12)])
        self.assertEqual(self.report()["rule"], "caro-exact")

    def test_importing_again_with_a_rule_judges_anew(self):
        self.check_judged_anew()

    def test_the_same_beside_a_daemon(self):
        self.serve()
        self.check_judged_anew()

    def test_stray_text_is_named(self):
        for text, said in [(LEAGUE_SIX + "replayed later\n", 'file:18: .*"replayed later"'),
                           ("(;GM[4]RE[B+R]\n;B[hh];Wii])", 'file:2: .*"Wii]"'),
                           ("(;GM[4]RE[B+R]C[a [b] c];B[aa])", 'file:1: .*"c]"')]:
            self.assertRegex(self.load_text(text).stderr, said)

    def test_a_folders_other_files_are_a_note(self):
        others = {"_result.txt": b"OAK\r\nwins: 1\r\n", "result.pgn": b'[White "OAK"]\n\n1-0\n',
                  "log.txt": b"\xe8as\n", "state.json": b'{\n"round": 1\n}\n',
                  "engine.zip": b"PK\3\4\0\0\xff", "._game.psq": b"\0\5\x16\7\0\2\0\0\xff"}
        for name, content in others.items():
            self.write(f"league/{name}", content)
        self.assertIn("no games", self.load("league", status=2).stderr)
        shutil.copy(FILES / "caro-league-six.psq", self.folder / "league")
        said = self.load("league").stderr
        self.assertCountEqual(re.findall(r"league/(.*): passed over", said), others)
        self.assertEqual(self.report()["games"], 1)
        self.load("league/_result.txt", status=2)
        self.write("league/damaged.psq", "8,8,1\n")
        self.assertIn("damaged.psq:1: ", self.load("league", status=2).stderr)


if __name__ == "__main__":
    harness.main()
