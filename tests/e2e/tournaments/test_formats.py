"""Whole competitions: formats, players who come and go, and finals after a qualifier."""
import harness
from engine_case import EngineCase, on, scripted, winner


def field(names, **special):
    """Only `a` tries to win; the others draw among themselves."""
    return {name: special.get(name) or scripted(*["--wins"] * (name == "a")) for name in names}


class FormatCase(EngineCase):
    def points(self, *words):
        return {row["name"]: row["points"] for row in self.report(*words)["standings"]}


class RoundRobin(FormatCase):
    def league(self, engines, **settings):
        return self.play(engines=engines, format="round-robin", concurrency=2, **settings)

    def test_cycles_byes_and_match_points(self):
        games = self.league(field("abc"), cycles=2, match_points="3, 1, 0")
        self.assertEqual(len(games), 6)
        self.assertEqual(self.points(), {"a": 12, "b": 2, "c": 2})
        self.assertEqual(dict(self.query("SELECT name, points FROM standings")), self.points())
        byes = [match for match in self.report()["matches"] if len(match["players"]) == 1]
        self.assertEqual(len(byes), 6)

    def test_no_table_waits_for_a_round_to_end(self):
        waits = on("move1", "while not os.path.exists('late round'): time.sleep(0.01)")
        tells = on("move1", "once('first') or open('late round', 'w')")
        games = self.league(field("abcd", a=scripted(*waits), c=scripted(*tells)))
        self.assert_played_out(games)

    def test_a_late_entry_meets_everyone(self):
        self.league(field("abc"))
        added = self.league(field("dabc"))
        self.assertEqual([{game["black"], game["white"]} - {"d"} for game in added],
                         [{"a"}, {"b"}, {"c"}])
        self.assertEqual(self.points(), {"a": 3, "b": 1, "c": 1, "d": 1})

    def test_one_engines_games_are_replayed_after_a_fix(self):
        self.league(field("abc", a=scripted(*on("move1", "die()"))))
        self.assertEqual(self.points()["a"], 0)
        self.tournament(engines=field("abc"), format="round-robin")
        self.gomokud("run", "cup.ini", status=2)
        again = harness.records(self.gomokud("run", "cup.ini", "--json", "--replay", "a").stdout)
        self.assertEqual([winner(game) for game in again], ["a", "a"])
        self.assertEqual((self.points(), len(self.export())), ({"a": 2, "b": 0.5, "c": 0.5}, 3))
        self.assertEqual(self.query("SELECT sum(void) FROM game"), [(2,)])

    def test_a_disqualified_engines_games_are_void_but_kept(self):
        self.league(field("abc"))
        self.assertEqual(self.league(field("abc", a=scripted("--wins", disqualified="yes"))), [])
        report = self.report()
        self.assertEqual((report["games"], report["state"]), (1, "finished"))
        rows = report["standings"]
        self.assertEqual([(row["name"], row["points"], row["stake"]) for row in rows],
                         [("b", 0.5, 0), ("c", 0.5, 0), ("a", 0, 0)])
        self.assertEqual(self.query("SELECT old_value, reason FROM correction"),
                         [("2", "disqualified")])

    def test_a_broken_engine_is_left_out_until_it_starts(self):
        engines = field("abc", b=scripted(*on("launch", "open('fixed')")))
        self.tournament(engines=engines, format="round-robin")
        self.assertIn("broken = exclude", self.gomokud("run", "cup.ini", status=2).stderr)
        game, = self.league(engines, broken="exclude")
        self.assertEqual({game["black"], game["white"]}, {"a", "c"})
        self.assertEqual(self.report()["state"], "finished")
        self.assertEqual(self.league(engines, broken="exclude"), [])
        (self.engine_folder / "fixed").touch()
        self.assertEqual(len(self.league(engines, broken="exclude")), 2)

    def test_a_key_of_another_format_is_an_error(self):
        self.tournament(engines=field("abc"), format="round-robin", third_place="yes")
        self.assertRegex(self.gomokud("check", "cup.ini", status=2).stderr,
                         r"cup.ini:\d+: third_place has no effect with format = round-robin")


class Others(FormatCase):
    def test_gauntlet(self):
        games = self.play(engines=field("abc"), format="gauntlet", games=2)
        self.assertEqual([winner(game) for game in games], ["a"] * 4)

    def test_a_level_knockout_match_goes_to_the_higher_seed_after_its_extra_games(self):
        games = self.play(engines=field("bc", c=scripted(rating=1500)), format="knockout",
                          best_of=1, extra_games=2)
        self.assertEqual(len(games), 3)
        self.assertEqual(self.report()["matches"][0]["winner"], "c")

    def test_finals_take_their_entries_and_seeds_from_a_qualifier(self):
        self.write("finals.ini", """\
            format = knockout
            entries_from = cup
            qualifiers = 3
            move_limit = 20
            opening = standard
            best_of = 1
            last_best_of = 3
            extra_games = 0
            """)
        self.assertIn("entries_from", self.gomokud("run", "finals.ini", status=2).stderr)
        self.play(engines=field("bcda", b=scripted(*on("move1", "die()"))), format="round-robin")
        self.gomokud("run", "finals.ini")
        report = self.report("finals")
        self.assertEqual([(match["players"], match["score"]) for match in report["matches"]],
                         [(["a"], [0]), (["c", "d"], [0.5, 0.5]), (["a", "c"], [2, 0])])
        self.assertEqual([row["name"] for row in report["standings"]], ["a", "c", "d"])
        self.assertIn("is finished", self.gomokud("run", "finals.ini").stderr)


if __name__ == "__main__":
    harness.main()
