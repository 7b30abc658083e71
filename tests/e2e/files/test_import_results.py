"""History as people have it: results in a spreadsheet or a PGN, a tournament for each event."""
import json

import harness
from daemon_case import DaemonCase
from test_workbook import sheet, workbook

HEADER = "event,date,round,black,white,result\n"
TWO = HEADER + """Spring,2026-03-06,1,An,Bình,1-0
Spring,2026-03-06,1,Chi,Dũng,½-½
Spring,2026-03-07,2,Dũng,An,0-1
Spring,2026-03-07,F,Bình,Chi,+/-
Autumn,2026-09-04,1,An,Chi,4½:3½
Autumn,2026-09-04,1,Bình,bye,
"""
PEER = """[Event "{0}"]
[Date "2026.05.01 10:00:0{0}"]
[Round "1.{0}"]
[Black "{1}"]
[White "{2}"]
[Result "{3}"]
[Termination "{4}"]
[PlyCount "9"]
{3}

"""


class Results(DaemonCase):
    def load(self, content, *words, name="results.csv", status=0):
        self.write(name, content if isinstance(content, bytes) else content.encode())
        return self.gomokud("import", *words, name, status=status)

    def points(self, name):
        return {row["name"]: row["points"] for row in self.report(name)["standings"]}

    def scores(self, name="results"):
        return [(*match["players"], *match["score"]) for match in self.report(name)["matches"]]

    def days(self):
        return self.query("SELECT name, first_day, last_day FROM tournament"
                          " JOIN tournament_days ON tournament_id = id ORDER BY id")

    def test_clubs_and_ratings_go_to_their_players(self):
        entries = "SELECT name, club, rating FROM entry WHERE tournament_id = {} ORDER BY name"
        said = self.load("White,Club,Elo,Black,Club,Elo,Result\n"
                         "An,Huế,2100,Bình,Vinh,,1-0\nBình,,1800,Chi,-,strong,1-0\n")
        self.assertRegex(said.stdout + said.stderr, r"results.csv:3.*strong")
        self.assertEqual(self.query(entries.format(1)),
                         [("An", "Huế", 2100), ("Bình", "Vinh", 1800), ("Chi", None, None)])
        said = self.load("Player,Opponent,Colour,Result,Opponent rating,Club\n"
                         "Em,Hoa,white,1-0,1700,Huế\n", name="mine.csv")
        self.assertIn("Club", said.stdout + said.stderr)
        self.assertEqual(self.query(entries.format(2)), [("Em", None, None), ("Hoa", None, 1700)])

    def test_a_tournament_for_each_event_and_nothing_twice(self):
        self.assertIn("2 tournaments: 11 games added", self.load(TWO).stdout)
        self.assertEqual(self.points("Spring"), {"An": 2, "Bình": 1, "Chi": 0.5, "Dũng": 0.5})
        self.assertEqual(self.points("Autumn"), {"An": 1, "Bình": 1, "Chi": 0})
        self.assertEqual(self.days(), [("Spring", "2026-03-06", "2026-03-07"),
                                       ("Autumn", "2026-09-04", "2026-09-04")])
        self.assertEqual(self.query("SELECT kind, count(*) FROM player"), [("human", 4)])
        rows = TWO.splitlines(True)[1:]
        again = self.load(HEADER + "".join(reversed(rows)) + "Autumn,2026-09-05,2,Chi,Bình,0-1\n")
        self.assertIn("1 game added, 11 already there", again.stdout)
        self.assertEqual(self.days()[1], ("Autumn", "2026-09-04", "2026-09-05"))
        changed = self.load(TWO.replace("An,Bình,1-0", "An,Bình,0-1"), status=2)
        self.assertIn("results.csv:2: Spring has this match already", changed.stderr)
        self.assertEqual(self.points("Spring")["An"], 2)

    def test_results_as_people_write_them(self):
        written = {"1 – 0": (1, 0), "0:1": (0, 1), "1/2-1/2": (.5, .5), "0,5": (.5, .5),
                   "=": (.5, .5), "Hòa": (.5, .5), "'5-3": (5, 3), "2.5-1.5": (2.5, 1.5),
                   "0": (0, 1), "b": (0, 1)}
        self.load("Club night\r\n\r\nKết quả;ĐEN;Trắng;Note\r\n"
                  + "".join(f"{text};A;B;\r\n" for text in written) + "Total;;;\r\n")
        self.assertEqual(self.scores(), [("A", "B", *score) for score in written.values()])
        self.load("Player\tOpponent\tWins\tDraws\tLosses\nA\tB\t3\t2\t\n", name="counts.txt")
        row = self.report("counts")["standings"][0]
        self.assertEqual((row["wins"], row["draws"], row["losses"]), (3, 2, 0))

    def test_bad_rows_are_named_and_the_rest_go_in(self):
        rows = {"2026-01-02,1,A,B,3-May": "a date or a time", "2026-01-02,1,A,B,46145": "a date or",
                "2026-01-02,1,A,B,1:00": "a date or a time", "2026-01-02,1,A,B,2-½": "is no result",
                "2026-01-02,1,A,B,": "has no result", "2026-01-02,1,A,,1-0": "no name",
                '2026-01-02,1,"A,B,1-0': "quote", "2026-01-02,1,A,A,1-0": "both players",
                "03/04/2026,1,A,B,1-0": "ambiguous", "46145,1,A,B,1-0": "count of days",
                "2026-02-30,1,A,B,1-0": "is no date", "2026-01-02,1,A,B,Jr,1-0": "more cells"}
        said = self.load(HEADER + "".join(f"cup,{row}\n" for row in rows)
                         + "cup,2026-01-02,1,C,D,1-0\n", status=2).stderr
        for line, cause in enumerate(rows.values(), 2):
            self.assertRegex(said, f"results.csv:{line}: .*{cause}")
        self.assertEqual(self.scores("cup"), [("C", "D", 1, 0)])

    def test_a_weekly_event_keeps_its_name_and_one_date_settles_the_others(self):
        weeks = HEADER + "Blitz,03/04/2026,1,A,B,1-0\n,,2,B,A,1-0\nBlitz,17/04/2026,1,A,B,0-1\n"
        self.assertIn("takes that of the row above", self.load(weeks).stderr)
        self.assertIn("0 games added, 3 already", self.load(weeks).stdout)
        self.assertEqual([row[:2] for row in self.days()],
                         [("Blitz", "2026-04-03"), ("Blitz 2026-04-17", "2026-04-17")])

    def test_set_gives_what_files_lack_and_lasts(self):
        text = "black,white,result\nLê,Hà,1-0\nHà,bye,1\n".encode("cp1258")
        self.load(text, "--encoding", "Windows-1258", "--name", "cup", "--set", "date=2026-01-02",
                  "--set", "players=engines", "--set", "match_points=3,1,0", "--set", "rule=renju")
        self.load(text, "--encoding", "Windows-1258", "--name", "cup")
        self.assertEqual(self.points("cup"), {"Lê": 3, "Hà": 3})
        self.assertEqual((self.days()[0][1], self.report()["rule"]), ("2026-01-02", "renju"))
        self.assertEqual(self.query("SELECT DISTINCT kind FROM player"), [("engine",)])
        for word, cause in ("move_time=3s", "can set only"), ("players=x", "people or engines"):
            self.assertIn(cause, self.load(TWO, "--set", word, status=2).stderr)

    def test_a_workbook_with_a_sheet_for_each_round(self):
        head = ["Black", "White", "Result"]
        said = self.load(workbook({"Cover": sheet([["Our cup"]]),
                                   "Round 1": sheet([head, ["A", "B", 0.5], ["C", "D", 46145]]),
                                   "Round 2": sheet([head, ["B", "A", "1-0"]])}),
                         name="cup.xlsx", status=2).stderr
        self.assertRegex(said, r"cup.xlsx\[Cover\]: passed over.*\ncup.xlsx\[Round 1\]:3: .*a date")
        self.assertEqual([(m["round"], m["score"]) for m in self.report("cup")["matches"]],
                         [(1, [0.5, 0.5]), (2, [1, 0])])

    def test_names_that_are_nearly_alike_stay_apart(self):
        self.load("black,white,result\nNguyễn Văn Đức,Maria Olsen,1-0\nplayer 10,Lan,1-0\n")
        alike = {"nguyen van duc": "Nguyễn Văn Đức", "Olsen, Maria": "Maria Olsen",
                 "Maria Olson": "Maria Olsen", "Mraia Olsen": "Maria Olsen",
                 "Maria Olsn": "Maria Olsen", "Marria Olsen": "Maria Olsen"}
        said = self.load("black;white;result\n" + "".join(f"{name};Lam;1-0\n" for name in alike)
                         + "player 11;Lam;1-0\n", name="more.csv").stdout
        self.assertEqual([line for line in said.splitlines() if "nearly" in line],
                         [f'"{new}" is nearly like "{old}"' for new, old in alike.items()])
        self.assertEqual(self.query("SELECT count(*) FROM player"), [(12,)])

    def test_the_pgn_of_c_gomoku_cli_and_our_own(self):
        text = (PEER.format(1, "oak", "elm", "0-1", "Black win by five connection")
                + PEER.format(2, "elm", "oak", "1-0", "White win by time forfeit")
                + PEER.format(3, "oak", "elm", "*", "Unterminated"))
        self.assertIn("match.pgn:21: ", self.load(text, name="match.pgn", status=2).stderr)
        self.assertIn("0 games added", self.load(text, name="match.pgn", status=2).stdout)
        ours = self.gomokud("export", "--format", "pgn").stdout
        self.load(ours, "--db", "copy.db", name="ours.pgn")
        for database in "gomokud.db", "copy.db":
            self.assertEqual([(game["black"], game["result"], game["reason"])
                              for game in self.export("match", "--db", database)],
                             [("oak", "1-0", "recorded"), ("elm", "0-1", "time")])
        self.assertEqual(self.days(), [("match", "2026-05-01", "2026-05-01")])
        self.assertEqual(self.query("SELECT DISTINCT kind FROM player"), [("engine",)])

    def test_a_leagues_list_of_results_does_not_count_twice(self):
        self.write("league/a.pgn", PEER.format(1, "oak", "elm", "0-1", "x"))
        self.write("league/b.sgf", "(;GM[4]PB[oak]PW[elm]RE[B+R];B[hh])")
        self.assertIn("a.pgn: passed over", self.gomokud("import", "--name", "a", "league").stderr)
        self.assertEqual(self.report()["games"], 1)

    def test_a_correction_keeps_the_games_after_a_missing_one(self):
        pairing = {"match": 1, "players": [{"name": "An"}, {"name": "Chi"}]}
        games = [{"match": 1, "game": game, "black": "An", "white": "Chi", "result": "1-0",
                  "size": 15, "moves": [], "pairings": [pairing]} for game in (1, 5, 7)]
        self.load("\n".join(map(json.dumps, games)), "--name", "results", name="part.jsonl")
        self.serve().ctl("correct", "results", 1, 1, "Chi", "a slip")
        self.assertEqual(self.scores(), [("An", "Chi", 2, 1)])

    def test_beside_a_daemon(self):
        daemon = self.serve()
        for text in TWO, TWO + "Winter,2026-12-04,1,AN,Chi,1-0\n":
            live, alone = (self.load(text, "--set", "season=2026", "--db", database).stdout
                           for database in ("gomokud.db", "alone.db"))
            self.assertEqual(live, alone)
        self.assertEqual(daemon.get("/api/seasons/2026"),
                         self.report("--season", "2026", "--db", "alone.db"))
        daemon.ctl("correct", "Spring", 1, 1, "second", "a slip")
        self.assertEqual(self.points("Spring")["Bình"], 2)
        more = TWO.replace("An,Bình,1-0", "An,Bình,0-1") + "Spring,2026-03-07,F,An,Em,1-0\n"
        self.assertIn("Spring: 1 game added, 3 already", self.load(more).stdout)
        daemon.ctl("correct", "Spring", 5, 1, "draw", "another")
        daemon.ctl("undo", "Spring")
        self.assertEqual(self.points("Spring")["An"], 2)
        self.assertIn("was imported", self.gomokud("ctl", "links", "Spring", status=2).stderr)
        daemon.ctl("delete", "Spring", "force")
        self.assertEqual(daemon.get("/api/seasons/2026")["tournaments"], ["Autumn", "Winter"])
        self.assertIn("Spring: 3 games added", self.load(TWO).stdout)
        self.assertEqual(daemon.get("/api/seasons"), ["2026"])
        daemon.ctl("split-player", "Autumn", "Chi", "Chi B")
        self.assertIn("Autumn: 0 games added", self.load(TWO).stdout)
        self.assertEqual(self.points("Autumn"), {"An": 1, "Bình": 1, "Chi B": 0})
        daemon.ctl("create", "Live", "An\nChi")
        said = self.load(HEADER + "Live,,1,A,B,1-0\nOther,,1,A,B,1-0\n", status=2)
        self.assertIn("was played here", said.stderr)
        self.assertIn("Other: 1 game added", said.stdout)

    @harness.needs_data
    def test_a_real_history(self):
        said = self.gomokud("import", harness.DATA / "ratings/renju-china.csv").stdout
        self.assertIn("59 tournaments: 4644 games added", said)
        self.assertEqual(self.query("SELECT count(*) FROM player"), [(526,)])


if __name__ == "__main__":
    harness.main()
