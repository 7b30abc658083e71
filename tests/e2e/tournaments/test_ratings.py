"""The rating list, and what a tournament takes from it."""
import csv
import html
import io
import json
import subprocess
import zipfile

import harness
from command_case import CommandCase
from daemon_case import Player
from harness import wait_for


class RatingCase(CommandCase):
    def listing(self, *words):
        return json.loads(self.gomokud("ratings", "--format", "json", *words).stdout)

    def ratings(self, *words, field="rating"):
        return {row["name"]: row[field] for row in self.listing(*words)["ratings"]}

    def play(self, name, date, people, *winners, **settings):
        """A match on paper, with the winner of each game."""
        self.create(people, name, date=date, best_of=None, games=len(winners), **settings)
        wait_for(lambda: self.matches(1, name))
        for winner in winners:
            self.do("game", tournament=name, match=1, winner=winner)

    def create(self, people, name="cup", start=True, **settings):
        settings = {"rule": "freestyle", "size": 15, "opening": "standard", "on_paper": True,
                    "best_of": 1, **settings}
        self.do("create", name=name, people="\n".join(people),
                settings={key: value for key, value in settings.items() if value is not None})
        if start:
            self.do("start", tournament=name)

    def import_games(self, name, *games):
        self.write("games.jsonl", "".join(
            json.dumps({"rule": "standard", "size": 15, "result": "1-0", **game}) + "\n"
            for game in games))
        self.gomokud("import", "--name", name, "games.jsonl")


class People(RatingCase):
    def setUp(self):
        super().setUp()
        self.open()

    def test_the_list_follows_the_facts_and_the_flags(self):
        for day, winners in enumerate((["A"], ["B"], ["B"], ["B", "B"]), 1):
            self.play(f"day {day}", f"2026-01-0{day}", "AB", *winners)
        listing = self.listing("--drift", 300, "--base", 0, "--history")
        self.assertEqual((listing["method"], listing["date"]), ("whole-history", "2026-01-04"))
        second = listing["ratings"][1]
        self.assertEqual((second["rank"], second["name"], second["games"]), (2, "A", 5))
        self.assertEqual([round(day["rating"]) for day in second["history"]], [-92, -94, -95, -96])

        self.assertEqual(self.ratings("--on", "2026-01-02", field="games"), {"A": 2, "B": 2})
        self.assertEqual(self.ratings("--on", "2025-12-31"), {})
        self.assertEqual(self.ratings("--on", "2030-01-01"), self.ratings())
        self.assertGreater(self.ratings("--on", "2030-01-01", field="margin")["A"],
                           self.ratings(field="margin")["A"] + 50)
        self.assertEqual(self.ratings("--rule", "renju"), {})

        self.do("correct", tournament="day 1", match=1, game=1, winner="B", reason="misread")
        self.assertLess(self.ratings("--drift", 300, "--base", 0)["A"], -150)
        self.do("set", tournament="day 4", settings={"rated": False})
        self.assertEqual(self.ratings(field="games"), {"A": 3, "B": 3})

    def test_pools_anchors_and_least_games(self):
        self.play("one", "2026-01-01", "AB", "A", "A")
        self.play("two", "2026-01-01", "BC", "B")
        self.play("apart", "2026-01-01", ["=X", "<Y>"], "=X", rule="renju")
        plain = self.ratings()
        self.assertEqual(self.ratings(field="pool"), {"A": 1, "B": 1, "C": 1, "=X": 2, "<Y>": 2})
        self.assertRegex(self.gomokud("ratings").stdout, r"(?s)Pool.*several rules.*2 pools")
        moved = self.ratings("--anchor", "B=2000", "--anchor", "=X=100")
        self.assertEqual((moved["B"], moved["=X"]), (2000, 100))
        self.assertAlmostEqual(moved["A"] - 2000, plain["A"] - plain["B"], delta=0.02)
        self.assertEqual(self.ratings("--min-games", 2), {name: plain[name] for name in "AB"})

        rows = csv.DictReader(io.StringIO(self.gomokud("ratings", "--format", "csv").stdout))
        self.assertEqual({row["name"]: float(row["rating"]) for row in rows}["'=X"], plain["=X"])
        for format_ in "html", "markdown":
            page = self.gomokud("ratings", "--format", format_).stdout
            self.assertTrue("<Y>" not in page and "<Y>" in html.unescape(page), format_)
        self.assertIn("Nhóm", self.gomokud("ratings", "--lang", "vi").stdout)
        workbook = subprocess.check_output(
            [harness.GOMOKUD, "ratings", "--format", "xlsx"], cwd=self.folder)
        self.assertIn("xl/worksheets/sheet1.xml", zipfile.ZipFile(io.BytesIO(workbook)).namelist())

        self.gomokud("ctl", "merge-players", "=X", "C")
        self.assertEqual(self.ratings(field="pool"), dict.fromkeys(["A", "B", "C", "<Y>"], 1))

    def test_only_played_games_count(self):
        self.create("ABCDE", format="swiss", best_of=3)
        first, second = wait_for(lambda: self.matches(1))
        self.do("score", match=first["match"], first=2, second=1)
        self.do("forfeit", match=second["match"], player="first")
        self.assertEqual(self.ratings(field="games"), dict.fromkeys(first["players"], 3))

    def test_a_forfeited_game_is_not_rated_but_a_corrected_one_is(self):
        self.create("AB", best_of=9)
        wait_for(lambda: self.matches(1))
        self.do("game", match=1, winner="A")
        self.do("correct", match=1, game=1, winner="B", reason="misread")
        for player in "A", "B", "both":
            self.do("forfeit", match=1, player=player, scope="game", reason="late")
        self.assertEqual(self.ratings(field="games"), {"A": 1, "B": 1})
        self.do("correct", match=1, game=2, winner="A", reason="he came, and won")
        self.assertEqual(self.ratings(field="games"), {"A": 2, "B": 2})

    def test_a_forfeit_that_was_undone_leaves_the_game_in_its_place_rated(self):
        self.create("AB", best_of=9)
        wait_for(lambda: self.matches(1))
        self.do("forfeit", match=1, player="A", scope="game", reason="late")
        self.do("undo", tournament="cup")
        self.do("game", match=1, winner="A")
        self.do("correct", match=1, game=1, winner="B", reason="misread")
        self.assertEqual(self.ratings(field="games"), {"A": 1, "B": 1})

    def exported(self, name):
        """Yields a file of each format, and the flag for a database into which it has gone."""
        for kind in "jsonl", "sgf", "psq", "pgn", "trf":
            path = f"{name}-{kind}"
            self.gomokud("export", name, "--format", kind, "--out", path)
            self.gomokud("import", f"--db={path}.db", "--set", "players=people", path)
            yield path, f"--db={path}.db"

    def test_a_forfeited_game_is_not_rated_after_an_export_and_import(self):
        self.create("ABC", format="round-robin", best_of=9, date="2026-01-01")
        match = wait_for(lambda: self.matches(2))[0]
        first, second = match["players"]
        where = {"match": match["match"], "tournament": "cup"}
        self.do("game", winner=first, **where)
        self.do("correct", game=1, winner=second, reason="misread", **where)
        for player in first, second, "both", first:
            self.do("forfeit", player=player, scope="game", reason="late", **where)
        self.do("correct", game=5, winner=first, reason="he came, and won", **where)
        rated = {first: 2, second: 2}
        self.assertEqual(self.ratings(field="games"), rated)
        for path, database in self.exported("cup"):
            with self.subTest(path):
                self.assertEqual(self.ratings(database, field="games"), rated)
                self.gomokud("import", database, "--rule", "renju", path)
                self.assertEqual({game["rule"] for game in self.export(database)}, {"renju"})
                self.assertEqual(self.ratings(database, field="games"), rated)
        self.gomokud("import", "--name", "beside the daemon", "cup-jsonl")
        self.assertEqual(self.ratings(field="games"), {first: 4, second: 4})

    def test_an_unrated_tournament_stays_so_after_an_export_and_import(self):
        self.play("friendly", "2026-01-01", "AB", "A", rated=False)
        self.play("cup", "2026-01-02", "AB", "B")
        for path, database in self.exported("friendly"):
            self.assertEqual(self.ratings(database), {}, path)
        self.gomokud("export", "cup", "--format", "jsonl", "--out", "cup.jsonl")
        said = self.gomokud("import", "--name", "both", "friendly-jsonl", "cup.jsonl").stdout
        self.assertIn("were not rated", said)
        self.assertEqual(self.ratings(field="games"), {"A": 3, "B": 3})

    def changes(self, name):
        report = self.daemon.request("GET", f"/api/tournaments/{name}").body
        return {row["name"]: (row["rating_before"], row["rating_after"])
                for row in report["standings"]}

    def test_an_event_shows_the_list_before_and_after_it(self):
        self.play("one", "2026-01-01", ["An, 2380", "Bình"], "An", "An")
        first = {name: round(rating) for name, rating in self.ratings().items()}
        self.assertGreater(first["An"], 2380)
        self.play("two", "2026-02-01", ["An", "Bình"], "Bình", "Bình")
        second = {name: round(rating) for name, rating in self.ratings().items()}
        self.assertEqual(self.changes("one"),
                         {"An": (2380, first["An"]), "Bình": (None, first["Bình"])})
        self.assertEqual(self.changes("two"), {name: (first[name], second[name]) for name in first})
        for format_ in "text", "html":
            text = self.gomokud("report", "two", "--format", format_).stdout
            self.assertIn(str(second["Bình"]), text)
            self.assertNotIn("BayesElo", text)

        self.do("correct", tournament="one", match=1, game=1, winner="Bình", reason="misread")
        self.assertLess(self.changes("two")["An"][0], first["An"], "though its report was cached")

    def first_round(self, name):
        return [set(match["players"]) for match in wait_for(lambda: self.matches(1, name))]

    def test_seeding_by_the_list(self):
        self.play("one", "2026-01-01", "DA", *"DDDD")
        self.play("two", "2026-01-02", "CB", "C")
        by_list = [{"D", "B"}, {"C", "A"}]
        self.create("ADCB", "entered", format="swiss")
        self.assertEqual(self.first_round("entered"), [{"A", "C"}, {"D", "B"}])
        self.do("set", tournament="entered", settings={"seeding": "list"})
        self.assertEqual(self.first_round("entered"), by_list)
        self.do("undo", tournament="entered")
        self.assertEqual(self.first_round("entered"), [{"A", "C"}, {"D", "B"}])

        self.create("ABC", "late", format="swiss", seeding="list", rule="renju", start=False)
        self.do("enter", tournament="late", player="D")
        self.do("start", tournament="late")
        self.assertEqual(self.first_round("late"), by_list)

        self.create("ABC", "open", format="swiss", seeding="list", sign_up=True, start=False)
        links = self.do("links", tournament="one")["links"]
        url = next(link["member_url"] for link in links if link["name"] == "D")
        Player(self.daemon, url.partition("#")[2]).send(action="join", tournament="open")
        self.do("start", tournament="open")
        self.assertEqual(self.first_round("open"), by_list, "he who signs up is looked up too")

        self.create("NABCD", "cup", format="knockout", seeding="list")
        self.assertEqual(self.first_round("cup"), [{"A", "N"}], "a newcomer is seeded last")
        bracket = self.report("cup")["bracket"]
        self.play("upset", "2026-01-03", "AD", *"AAAAAAAA")
        self.restart()
        self.assertEqual(self.report("cup")["bracket"], bracket)


@harness.needs_data
class ChineseRenju(RatingCase):
    def test_every_listed_rating_comes_out(self):
        folder = harness.DATA / "ratings"
        self.gomokud("import", "--rule", "renju", folder / "renju-china.csv")
        found = {(row["name"], day["date"]): day["rating"]
                 for row in self.listing("--base", 1900, "--history")["ratings"]
                 for day in row["history"]}
        with (folder / "renju-china.whr.tsv").open() as file:
            listed = {(row["player"], row["date"]): float(row["rating"])
                      for row in csv.DictReader(file, delimiter="\t")}
        self.assertEqual((len(listed), found.keys()), (1312, listed.keys()))
        self.assertLess(max(abs(found[key] - listed[key]) for key in listed), 0.05)


class Engines(RatingCase):
    def test_bayeselo_takes_all_events_dated_or_not(self):
        self.import_games("one", {"black": "a", "white": "b"},
                          {"black": "b", "white": "a", "reason": "absent"})
        listing = self.listing()
        self.assertEqual(listing["method"], "bayeselo")
        self.assertEqual([round(row["rating"]) for row in listing["ratings"]], [1635, 1565])
        self.assertEqual(round(self.ratings("--base", 0)["a"]), 35)
        self.import_games("two", {"black": "b", "white": "a"}, {"black": "Black", "white": "a"})
        self.assertEqual(self.ratings(field="rank"), {"a": 1, "b": 1})
        self.assertIn("1 game is left out", self.listing()["notes"][0])
        listing = self.listing("--method", "whole-history")
        self.assertEqual(listing["ratings"], [])
        self.assertIn("no date, and are left out: one, two", listing["notes"][0])

    def test_a_bad_flag_is_named(self):
        self.import_games("one", {"black": "a", "white": "b"})
        for flag, value, cause in (("--on", "03/04/2026", "2026-12-25"), ("--drift", "-1", "0 to"),
                                   ("--base", "nan", "a number"), ("--anchor", "a", "NAME=ELO"),
                                   ("--anchor", "c=1", "nobody"), ("--rule", "go", "renju"),
                                   ("--min-games", "3x", "a number"),
                                   ("--method", "elo", "bayeselo")):
            with self.subTest(flag=flag, value=value):
                self.assertIn(cause, self.gomokud("ratings", flag, value, status=2).stderr)


if __name__ == "__main__":
    harness.main()
