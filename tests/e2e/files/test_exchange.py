"""`gomokud export` and `gomokud import`: round trips, other programs' files, and bad ones."""
import csv
import json
import random
import re
import shlex
import tarfile

import harness

FIVE = ["h8", "a1", "i8", "a3", "j8", "a5", "k8", "a7", "l8"]
HOSTILE = ["=1+1", "<b>x", 'a]b"c', "back\\slash\\", "bell\a\nline", "1,2,3", "-1", "x.zip",
           "../../up", '"quoted"', "(;B[aa])", "Nguyễn"]


def psq(moves, result, names=("a", "b"), opening=0, league="Standard1"):
    lines = [f"{ord(move[0]) - 96},{move[1:]},{0 if i < opening else 7}"
             for i, move in enumerate(moves)]
    return "\r\n".join(["Piskvorky 15x15, 11:11, 0", *lines, *(f"{name}.zip" for name in names),
                        "-1", f"{result},{league}", ""])


def record(**fields):
    return json.dumps({"rule": "standard", "size": 15, "black": "a", "white": "b", "moves": FIVE,
                       "result": "1-0", **fields}) + "\n"


def without(keys, items):
    return [{key: value for key, value in item.items() if key not in keys} for item in items]


class ExchangeCase(harness.Case):
    def load(self, *words, name="in", status=0):
        return self.gomokud("import", "--name", name, *words, status=status)

    def load_text(self, text, *words, **options):
        return self.load(self.write("file", text.encode()), *words, **options)

    def outcomes(self, name="in"):
        return [(game["result"], game["reason"]) for game in self.export(name)]

    def play(self, settings, players=3):
        sparring = shlex.quote(str(harness.SPARRING))
        engines = "".join(f"[engine e{i}]\ncommand = {sparring} --seed {i + 1}\n"
                          for i in range(players))
        self.write("cup.ini", f"[tournament]\nsize = 9\nseed = 1\n{settings}\n{engines}")
        self.gomokud("run", "cup.ini")

    def check_round_trips(self, name):
        games, report = self.export(name), self.report(name)
        for kind in "jsonl", "sgf", "psq", "trf":
            with self.subTest(kind):
                self.gomokud("export", name, "--format", kind, "--out", kind)
                self.assertEqual(self.load(kind, name=kind).stderr, "")
                self.assertIn(" 0 games added", self.load(kind, name=kind).stdout)
                if kind != "trf":
                    self.assertEqual(without({"id", "tournament"}, self.export(kind)),
                                     without({"id", "tournament"}, games))
                    self.assertEqual(self.report(kind)["matches"], report["matches"])
                    self.assertEqual(self.report(kind)["standings"], report["standings"])
                else:
                    self.assertEqual(*([(row["rank"], row["points"], row["wins"], row["elo"])
                                        for row in table["standings"]]
                                       for table in (self.report(kind), report)))


class RoundTrips(ExchangeCase):
    def test_a_round_robin_with_byes_stakes_and_swap2(self):
        self.play("format = round-robin\nbest_of = 3\nstake = 5\nmatch_points = 3, 1, 0\n"
                  "move_limit = 30")
        self.check_round_trips("cup")
        self.assertIn("played here", self.load("jsonl", name="cup", status=2).stderr)

    def test_a_knockout_from_a_book(self):
        self.write("book.txt", "e5 d4 c6\n")
        self.play("format = knockout\nbest_of = 1\nbook = book.txt\nrule = renju\n"
                  "move_limit = 20", players=5)
        self.check_round_trips("cup")

    def test_records_in_any_order(self):
        self.play("format = round-robin\ngames = 2\nmove_limit = 12", players=4)
        games = self.export("cup")
        self.load_text("".join(json.dumps(game) + "\n" for game in reversed(games)))
        self.assertEqual(without({"id", "tournament"}, self.export("in")),
                         without({"id", "tournament"}, games))

    def test_every_kind_of_ending(self):
        endings = [("0-0", "absent"), ("1/2-1/2", "agreement"), ("0-1", "time"),
                   ("1-0", "resignation"), ("1/2-1/2", "recorded"), ("0-1", "organiser")]
        self.load_text("".join(record(rule="renju", moves=["h8", "pass", "a1"], result=result,
                                      reason=reason) for result, reason in endings))
        self.assertEqual(self.outcomes(), endings)
        self.check_round_trips("in")

    def test_hostile_names_stay_text(self):
        self.load_text("".join(record(black=name) for name in HOSTILE))
        self.assertEqual([game["black"] for game in self.export("in")], HOSTILE)
        self.check_round_trips("in")
        files = [path.name for path in (self.folder / "psq").iterdir()]
        self.assertEqual(sorted(files), [f"{i + 1:05}-00001.psq" for i in range(len(HOSTILE))])
        pgn = self.gomokud("export", "in", "--format", "pgn").stdout
        names = re.findall(r'^\[White "((?:[^"\\\n]|\\.)*)"\]$', pgn, re.MULTILINE)
        self.assertEqual([re.sub(r"\\(.)", r"\1", name) for name in names],
                         [name.replace("\a\n", r"\x07\x0a") for name in HOSTILE])


class Exports(ExchangeCase):
    def test_no_games_are_empty(self):
        self.assertIn("file: the file is empty", self.load_text("").stderr)
        for kind in "jsonl", "sgf", "pgn", "psq", "trf":
            self.assertEqual(self.gomokud("export", "--format", kind).stdout, "")

    def test_pgn_has_the_roster_and_no_moves(self):
        self.load_text(record())
        self.assertEqual(self.gomokud("export", "--format", "pgn").stdout,
                         '[Event "in"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "1.1.1"]\n'
                         '[White "a"]\n[Black "b"]\n[Result "1-0"]\n[Rule "standard"]\n'
                         '[Reason "five"]\n[BoardSize "15"]\n\n1-0\n\n')

    def test_a_psq_holds_one_game(self):
        self.load_text(psq(FIVE, 2, opening=3))
        text = self.gomokud("export", "--format", "psq").stdout
        self.assertIn("\n12,8,7\na\nb\n-1\n2,standard\n", text)
        self.load_text(record())
        done = self.gomokud("export", "--format", "psq", status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("--out FOLDER", done.stderr)

    def test_a_link_in_the_folder_is_not_followed(self):
        self.load_text(record())
        outside = self.write("outside", "mine")
        (self.folder / "out").mkdir()
        (self.folder / "out" / "00001-00001.psq").symlink_to(outside)
        self.gomokud("export", "--format", "psq", "--out", "out")
        self.assertEqual(outside.read_text(), "mine")


class Imports(ExchangeCase):
    def test_the_table_leads_with_the_elo_that_ranks_it(self):
        self.load_text(record())
        self.assertRegex(self.gomokud("report").stdout, r"\nRank +Name +Elo +± +Game points +Won")

    def test_a_minimal_record(self):
        given = {"round": 1, "match": 1, "game": 3, "rule": "caro", "size": 19, "opener": "alpha",
                 "black": "beta", "white": "alpha", "assisted": [], "moves": ["j10", "k11", "h9"],
                 "times_ms": [12, 0, 0], "result": "1-0", "reason": "resignation"}
        self.load_text(json.dumps(given))
        game, = self.export()
        self.assertEqual({key: game[key] for key in given}, given)

    def test_only_a_records_own_moves_count(self):
        analysis = {"moves": ["c3"], "times_ms": [5]}
        self.load_text('{"analysis": ' + json.dumps(analysis) + ", " + record()[1:] + "```\n")
        self.assertEqual(self.export()[0]["moves"], FIVE)

    def test_a_player_renamed_in_one_field_leaves_no_ghost(self):
        self.load_text(record())
        game, = self.export()
        self.load_text(json.dumps({**game, "white": "c"}), name="new")
        self.assertEqual([row["name"] for row in self.report("new")["standings"]], ["a", "c"])

    def test_the_database_in_the_folder_is_passed_over(self):
        self.write("game", record().encode())
        self.assertEqual(self.load(".").stderr, "")

    def test_gaps_between_matches_close(self):
        self.load_text(record(match=9, black="c") + record(match=4, result="0-1", moves=[]))
        self.assertEqual([(match["match"], match["winner"]) for match in self.report()["matches"]],
                         [(1, "b"), (2, "c")])

    def test_a_psq_result_goes_by_seat(self):
        games = [psq(FIVE, 2, opening=3), psq(FIVE, 2, opening=4), psq(FIVE[:6], 1, opening=3),
                 psq(FIVE[:6], 1), psq(FIVE[:6], 0)]
        done = self.load(*(self.write(f"{i}", game.encode()) for i, game in enumerate(games)))
        self.assertEqual(done.stderr, "")
        self.assertEqual(self.outcomes(), [("1-0", "five"), ("1-0", "five"), ("0-1", "recorded"),
                                           ("1-0", "recorded"), ("1/2-1/2", "recorded")])

    def test_contradictions_are_listed_and_the_record_stands(self):
        done = self.load_text(record(result="0-1") + record(moves=FIVE[:3], reason="five") +
                              record(moves=FIVE + ["b2"]) + record(moves=["h8", "h8", "a1"]))
        self.assertEqual(re.findall(r"file:(\d): .*contradict", done.stderr), ["1", "2"])
        self.assertEqual(self.outcomes(), [("0-1", "recorded"), ("1-0", "recorded"),
                                           ("1-0", "five"), ("1-0", "illegal-move")])
        self.assertEqual([len(game["moves"]) for game in self.export()], [9, 3, 9, 1])
        self.assertIn("contradict", self.load_text(psq(FIVE, 0)).stderr)

    def test_an_sgf_collection(self):
        done = self.load_text(
            "Club games\n(;GM[4]SZ[15]RU[Renju]PB[a\\]]PW[b]RE[W+Resign]AB[hh][ih]AW[aa]\n"
            ";W[bb](;B[cc];W[])(;B[dd]))\n(;GM[1]RE[B+])\n(;GM[4];B[aa]\n"
            "(;GM[4]RU[1]PB[a\\]]PW[b]RE[Draw];B[hh])", status=2)
        self.assertEqual(re.findall(r"file:(\d):", done.stderr), ["4", "5"])
        first, second = self.export()
        self.assertEqual(first["moves"], ["h8", "a1", "i8", "b2", "c3", "pass"])
        self.assertEqual((first["black"], first["rule"], second["rule"]),
                         ("a]", "renju", "standard"))
        self.assertEqual(self.outcomes(), [("0-1", "resignation"), ("1/2-1/2", "recorded")])

    def test_a_missing_rule_is_inferred_and_said(self):
        overline = ["a1", "a9", "b1", "c9", "c1", "e9", "e1", "g9", "f1", "i9", "d1", "k9"]
        self.assertIn("standard was used", self.load_text(psq(overline, 0, league="")).stderr)
        self.load_text(psq(FIVE, 1, league=""))
        self.load_text(record(), "--rule", "caro")
        self.assertEqual([game["rule"] for game in self.export()], ["standard", "standard", "caro"])

    def test_twins_count_and_a_second_import_adds_nothing(self):
        text = psq(FIVE, 1)
        self.write("one/a", text.encode())
        self.write("one/deep/b", text.encode())
        (self.folder / "one" / "loop").symlink_to(self.folder / "one")
        self.assertIn("2 games added", self.load("one", "one/a").stdout)
        self.write("two/x.sgf", text.replace("\r\n", "\r").encode("utf-16"))
        self.write("two/y", ("\ufeffA title\n\n" + text.replace(",", ";")).encode())
        self.assertIn("0 games added, 2 already", self.load("two").stdout)
        self.gomokud("export", "--format", "jsonl", "--out", "again")
        self.assertIn("0 games added, 2 already", self.load("again").stdout)
        self.load_text(psq(FIVE, 1, names="ba"))
        self.assertEqual([match["score"] for match in self.report()["matches"]], [[2, 1]])

    def test_bad_files_are_named_and_the_rest_go_in(self):
        bad = {"binary": b"\x89PNG\x00\x01", "prose": b"Hello", "cut": psq(FIVE, 1)[:60].encode(),
               "huge": psq(FIVE, 1).replace("15x15", "99x99").encode(),
               "alone": record(white="a").encode(), "open": record(moves=[], result="*").encode(),
               "lines": record().encode() + b'{"black": "\xff"}\n[1]\n' + record().encode()}
        for name, content in bad.items():
            self.write(f"all/{name}", content)
        done = self.load("all", "missing", status=2)
        self.assertEqual(set(re.findall(r"^all/(\w+):", done.stderr, re.MULTILINE)), set(bad))
        self.assertIn("missing: cannot read it", done.stderr)
        self.assertEqual(self.report()["games"], 2)
        self.load("all/prose", name="nothing", status=2)
        self.assertEqual(self.query("SELECT name FROM tournament"), [("in",)])

    def test_reading_ahead_keeps_the_order_of_games_and_faults(self):
        for count in 63, 64, 65, 256, 257, 1000:  # around what the reading thread holds at once
            bad = range(10, count, 50)
            lines = ["{\n" if i in bad else record(times_ms=[i] * 9) for i in range(count)]
            done = self.load_text("".join(lines), name=f"n{count}", status=2)
            self.assertEqual(re.findall(r"file:(\d+):", done.stderr), [str(i + 1) for i in bad])
            self.assertEqual([game["times_ms"][0] for game in self.export(f"n{count}")],
                             [i for i in range(count) if i not in bad])

    def test_a_refusal_stops_the_reading_and_keeps_nothing(self):
        lines = (record(black=f"b{i}", white=f"w{i}") for i in range(6000))
        self.assertIn("more than 10000 players", self.load_text("".join(lines), status=2).stderr)
        self.assertEqual(self.query("SELECT count(*) FROM game"), [(0,)])

    def test_a_large_jsonl_is_read_by_lines(self):
        text = record(padding="x" * 4000).replace("\n", "\r") * 300 + "{" * 5_000_000 + "\r\n"
        done = self.load_text("\ufeff" + text + record(), status=2)
        self.assertIn("file:301: the line is longer", done.stderr)
        self.assertEqual(self.report()["games"], 301)


@harness.needs_data
class Gomocup(ExchangeCase):
    def check_league(self, league):
        data = harness.DATA / "gomocup2021"
        with tarfile.open(data / f"{league}.tar.gz") as archive:
            files = {item.name: archive.extractfile(item).read() for item in archive
                     if item.isfile()}
        with open(data / f"{league}.standings.tsv") as table:
            published = {row["name"]: row for row in csv.DictReader(table, delimiter="\t")}
        numbers = random.Random(1).sample(range(len(files)), len(files))
        for number, (name, content) in zip(numbers, files.items()):
            self.write(name, content)
            self.write(f"renamed/{number}", content)
        for folder in league, "renamed":
            self.assertEqual(self.load(folder, name=folder).stderr, "")
            standings = self.report(folder)["standings"]
            ratings = [row["elo"] for row in standings]
            self.assertEqual(ratings, sorted(ratings, reverse=True))
            self.assertCountEqual([row["name"] for row in standings], published)
            for row in standings:
                expected = published[row["name"]]
                for key in "wins", "losses", "draws":
                    self.assertEqual(row[key], int(expected[key]))
                self.assertAlmostEqual(row["elo"], int(expected["elo"]), delta=1)
        self.assertIn(" 0 games added", self.load("renamed", name=league).stdout)

    def test_standard(self):
        self.check_league("standard1")

    def test_freestyle(self):
        self.check_league("freestyle1")

    def test_renju(self):
        self.check_league("renju")


if __name__ == "__main__":
    harness.main()
