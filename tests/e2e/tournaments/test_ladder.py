"""format = ladder, with the organiser's own engines and with authors'."""
import csv
import io
import shlex

import harness
from author_case import AuthorCase, plodder
from command_case import CommandCase, codes
from harness import wait_for


class LadderCase(CommandCase):
    def build(self, name, level):
        """Another level is another file, and so another version."""
        self.write(f"{name}/engine", f"""\
            #!/bin/sh
            exec {shlex.quote(str(harness.SPARRING))} --level {level} --seed 1
            """).chmod(0o755)

    def cup(self, keys="", games=6, more=""):
        for name, level in (("strong", 3), ("weak", 1), ("other", 1)):
            self.build(name, level)
        engines = "".join(f"[engine {name}]\ncommand = ./{name}/engine\n"
                          for name in ("weak", "strong", "other"))
        self.write("cup.ini", "[tournament]\nformat = ladder\nrule = freestyle\nsize = 12\n"
                   f"seed = 1\nopening = standard\nladder_games = {games}\n{keys}\n"
                   f"[engines]\nreuse = yes\n{engines}{more}")

    def standings(self):
        return {row["name"]: row for row in self.report("cup")["standings"]}

    def assert_measured(self, games, names=("weak", "strong", "other")):
        rows = self.standings()
        for name in names:
            self.assertGreaterEqual(rows[name]["wins"] + rows[name]["draws"] + rows[name]["losses"],
                                    games, name)


class Run(LadderCase):
    def test_it_ends_when_measured_and_wakes_for_a_new_build(self):
        self.cup()
        self.gomokud("run", "cup.ini")
        self.assert_measured(6)
        self.assertEqual(self.standings()["strong"]["rank"], 1)
        before = self.export()
        self.gomokud("run", "cup.ini")
        self.assertEqual(self.export(), before)

        self.build("weak", 2)
        self.assertIn("Earlier versions", self.gomokud("run", "cup.ini").stdout)
        games = self.export()
        self.assertEqual(games[:len(before)], before)
        self.assertEqual([game["black_version" if game["black"] == "weak" else "white_version"]
                          for game in games[len(before):]], [2] * 6)
        self.assertEqual([(game["black_version"], game["white_version"]) for game in games],
                         self.query("SELECT black_version, white_version FROM game_versions"
                                    " ORDER BY match, game"))
        weak = self.standings()["weak"]
        self.assertEqual((weak["version"], weak["wins"] + weak["draws"] + weak["losses"]), (2, 6))
        ladder = self.report()["ladder"]
        self.assertEqual([(row["version"], row["active"]) for row in ladder["versions"]
                          if row["name"] == "weak"], [(1, False), (2, True)])
        self.assertEqual(ladder["history"][-1]["elo"]["weak"], weak["elo"])
        rows = csv.DictReader(io.StringIO(self.gomokud("report", "--format", "csv").stdout))
        self.assertEqual({row["name"]: row["version"] for row in rows},
                         {"weak": "2", "strong": "1", "other": "1"})
        for format_ in ("markdown", "html"):
            self.assertIn("Earlier versions", self.gomokud("report", "--format", format_).stdout)

        self.write("games.jsonl", self.gomokud("export", "--format", "jsonl").stdout)
        self.gomokud("import", "--db", "copy.db", "games.jsonl")
        self.assertEqual(self.report("--db", "copy.db")["standings"], self.report()["standings"])

    def test_finals_follow_at_best_of_nine(self):
        self.cup("deadline = 2020-01-01 12:00", games=4, more="[finals]\nqualifiers = 2\n")
        self.gomokud("run", "cup.ini")
        self.assert_measured(4)
        self.assertTrue(self.report("cup")["ladder"]["frozen"])
        final, = self.report("cup finals")["matches"]
        self.assertEqual((final["best_of"], final["winner"]), (9, "strong"))

    def test_deadlines_as_people_write_them(self):
        for text in ("2026-12-25 23:30", "2026-12-25T16:30:00Z", "25/12/2026 11:30 PM",
                     "25 Dec 2026 18:30 +02:00", "2026-12-25 16:30 UTC"):
            self.cup(f"deadline = {text}", games=1)
            self.gomokud("run", "cup.ini", env={"TZ": "ICT-7", "PATH": "/usr/bin:/bin"})
            self.assertEqual(self.report()["ladder"]["deadline_at"], 1798216200000, text)

    def test_what_a_ladder_cannot_be(self):
        for keys, more, words, cause in (
                ("", "[human An]\n", (), "a ladder is for engines"),
                ("deadline = 2026-12-25", "", (), "a date and a time"),
                ("rounds_by_hand = yes", "", (), "rounds_by_hand"),
                ("", "", ("--shard", "1/2"), "ladder")):
            self.cup(keys, more=more)
            self.assertIn(cause, self.gomokud("run", "cup.ini", *words, status=2).stderr)


class Served(LadderCase):
    def test_commands(self):
        self.cup(games=4)
        self.open("cup.ini")
        self.wait_until_finished()
        self.assertEqual(self.refuse("enter", player="An"), "ladder-is-for-engines")
        self.assertEqual(self.refuse("bye", player="weak", round=2), "ladder-has-no-rounds")
        self.assertEqual(self.refuse("swap", player="weak", other="other"), "ladder-has-no-rounds")
        self.do("disqualify", player="strong", reason="copied")
        self.wait_until_finished()
        self.assert_measured(4, ("weak", "other"))
        self.assertIsNone(self.standings()["strong"]["elo"])
        self.do("set", settings={"ladder_games": 8})
        self.wait_until_finished()
        self.assert_measured(8, ("weak", "other"))

        self.build("strong", 2)
        self.build("weak", 2)
        self.restart("cup.ini")
        self.wait_until_finished()
        self.assertEqual(self.standings()["weak"]["version"], 2)
        old = next(match["match"] for match in self.report()["matches"]
                   if match["games"] and "weak" in match["players"])
        answer = self.do("annul", match=old, game=1, reason="a fault of the machine")
        self.assertIn("version-was-replaced", codes(answer))
        self.wait_until_finished()
        self.assertLess(self.report()["matches"][old - 1]["games"], 2)

    def test_the_pages_get_ten_matches_and_nothing_shows_a_round(self):
        self.cup(games=16)
        self.open("cup.ini")
        self.wait_until_finished()
        whole = self.daemon.get("/api/tournaments/cup")
        matches = whole["matches"]
        self.assertGreater(len(matches), 11)
        for until, few in ("latest", matches[-10:]), (11, matches[1:11]), (2, matches[:2]):
            self.assertEqual(self.daemon.get(f"/api/tournaments/cup?until={until}"),
                             {**whole, "matches": few})
        self.assertEqual(self.daemon.request("GET", "/api/tournaments/cup?until=x").status, 400)
        for text in (self.daemon.ctl("status", "cup"),
                     *(self.gomokud("report", "--format", format_).stdout
                       for format_ in ("text", "markdown"))):
            self.assertNotRegex(text, r"(?i)\bround\b")
        self.assertNotRegex(self.gomokud("report", "--format", "html").stdout, r"Round 1")

    def test_a_kill_loses_nothing_and_finish_ends_it(self):
        self.cup("concurrency = 2", games=100000)
        self.open("cup.ini")
        wait_for(lambda: len(self.export()) >= 4)
        self.daemon.kill()
        before = self.export()
        self.open("cup.ini")
        wait_for(lambda: len(self.export()) >= len(before) + 6)
        self.do("finish")
        self.wait_until_finished()
        games = self.export()
        self.assertTrue(all(game in games for game in before))


@harness.needs_namespaces
class Authors(AuthorCase):
    def wait_for_rest(self, *versions):
        def rests():
            report = self.report("cup")
            found = {row["name"]: row["version"] for row in report["standings"]}
            return report["ladder"]["resting"] and found == dict(zip("abc", versions))
        wait_for(rests)

    def test_a_deadline_is_put_off_and_status_says_who_has_nothing(self):
        a, b = self.begin_course(format="ladder", games=None, ladder_games=2)
        a.submit(plodder())
        b.submit(plodder("exit 1"), "failed")
        status = self.daemon.ctl("status", "cup")
        self.assertIn("1 author has nothing active", status)
        self.assertRegex(status, r"(?m)^ *a .*author, version 1 plays$")
        self.assertRegex(status, r"(?m)^ *b .*no version plays, version 1: failed$")

        self.do("pause")
        b.submit(plodder())
        self.do("set", settings={"deadline": "2020-01-01 12:00"})
        wait_for(lambda: self.report("cup")["ladder"]["frozen"])
        self.assertEqual(b.post(plodder()).status, 409)
        self.do("set", settings={"deadline": "2090-01-01 12:00"})
        b.submit(plodder())
        self.do("resume")
        wait_for(lambda: len(self.export()) == 2 and self.report("cup")["ladder"]["resting"])
        self.assertFalse(self.report("cup")["ladder"]["frozen"])

        self.do("set", settings={"deadline": "2020-01-01 12:00"})
        self.wait_until_finished()
        self.do("set", settings={"deadline": "2090-01-01 12:00"})
        b.submit(plodder())
        wait_for(lambda: len(self.export()) == 4)

    def test_it_rests_wakes_and_is_frozen_for_its_finals(self):
        a, b, c = self.begin_course("abc", "[finals]\nqualifiers = 3\nbest_of = 1\n",
                                    format="ladder", games=None, ladder_games=2)
        a.submit(plodder())
        b.submit(plodder())
        self.wait_for_rest(1, 1, None)
        a.submit(plodder())
        self.wait_for_rest(2, 1, None)
        self.assertEqual((self.status()["state"], len(self.export())), ("running", 4))
        b.send(plodder())
        self.do("set", settings={"deadline": "2020-01-01 12:00"})
        self.assertEqual(c.post(plodder()).status, 409)
        wait_for(lambda: self.states().get("cup finals") == "finished")
        self.assertEqual(len(self.export("cup")), 6)
        self.assertEqual({row["name"]: row["version"]
                          for row in self.report("cup finals")["standings"]}, {"a": 2, "b": 2})
        self.assertEqual({(game["black_version"], game["white_version"])
                          for game in self.export("cup finals")}, {(2, 2)})
        late = self.do("set", settings={"deadline": "2090-01-01 12:00"}, dry_run=True)
        self.assertIn("deadline-after-finals", codes(late))


if __name__ == "__main__":
    harness.main()
