"""Groups, and the finals that follow a tournament by themselves."""
import csv
import io
import shlex

import harness
from command_case import PAPER, CommandCase, codes, humans
from harness import wait_for

FINALS = "cup finals"
GROUPS = {"format": "round-robin", "groups": 2, "finals.qualifiers": 4}


class FinalsCase(CommandCase):
    def play(self, tournament="cup", drawn=()):
        """The name that sorts first wins, unless the two are among the `drawn`."""
        while self.status(tournament)["state"] != "finished":
            for match in self.matches(None, tournament):
                players = match["players"]
                if not match["over"]:
                    answer = self.do("game", tournament=tournament, match=match["match"],
                                     winner="draw" if set(players) <= set(drawn) else min(players))
        return answer

    def groups(self, tournament="cup"):
        found = {}
        for name, entry in self.entries(tournament).items():
            found[entry["group"]] = found.get(entry["group"], "") + name
        return found

    def seeds(self):
        return {name: entry["seed"] for name, entry in self.entries(FINALS).items()}

    def preview(self, command, **parameters):
        """The codes of a dry run's notes. It must have changed nothing."""
        before = self.dump()
        answer = self.do(command, dry_run=True, **parameters)
        self.assertEqual(self.dump(), before)
        return codes(answer)

    def number_of(self, *players):
        return next(each["match"] for each in self.matches() if set(each["players"]) == {*players})

    def correct(self, winner, *players, **more):
        return self.do("correct", match=self.number_of(*players), game=1, winner=winner,
                       reason="misread", **more)


class People(FinalsCase):
    def setUp(self):
        super().setUp()
        self.open()

    def test_exports_keep_groups_and_play_offs(self):
        self.create("abcdef", format="round-robin", groups=2)
        self.play(drawn="de")
        self.do("play-off", players=["e", "d"])
        self.daemon.stop()

        def table(tournament):
            report = self.report(tournament)
            return [(row["name"], row["group"], row["group_rank"], row["rank"])
                    for row in report["standings"]]
        self.assertIn(("d", "A", 3), [row[:3] for row in table("cup")])
        for kind in "jsonl", "trf":
            self.write(f"cup.{kind}", self.gomokud("export", "cup", "--format", kind).stdout)
            self.gomokud("import", "--name", kind, f"cup.{kind}")
            self.assertCountEqual(table(kind), table("cup"), kind)

    def test_groups_then_finals_that_inherit_and_wait(self):
        self.create("abcdefgh", **GROUPS, rule="renju", stake=7, move_time="9s", cycles=1,
                    season="autumn", draws="replay", **{"finals.best_of": 3})
        self.assertEqual(self.groups(), {"A": "adeh", "B": "bcfg"})
        self.assertEqual(self.refuse("finals"), "finals-await-end")
        self.assertEqual(codes(self.play()), ["finals-wait"])
        report = self.report("cup")
        self.assertEqual([(row["name"], row["group"], row["group_rank"], row["finals"])
                          for row in report["standings"][:5]],
                         [("a", "A", 1, "qualified"), ("b", "B", 1, "qualified"),
                          ("c", "B", 2, "qualified"), ("d", "A", 2, "qualified"),
                          ("e", "A", 3, None)])
        self.assertEqual(report["finals"]["tournament"], FINALS)
        self.restart()
        finals = self.status(FINALS)
        self.assertEqual((finals["state"], finals["qualifier"]), ("waiting", "cup"))
        wanted = {"format": "knockout", "rule": "renju", "size": "15", "stake": "7",
                  "move_time": "9s", "on_paper": "yes", "season": "autumn", "best_of": "3",
                  "draws": "half"}
        self.assertEqual({key: finals["settings"][key] for key in wanted}, wanted)
        self.assertEqual(self.query("SELECT count(*) FROM player"), [(8,)])
        self.do("start", tournament=FINALS)
        self.assertEqual([each["players"] for each in self.matches(1, FINALS)],
                         [["a", "c"], ["b", "d"]])
        for kind, wanted in ("text", "Group B"), ("markdown", "## Group B"), ("html", ">Group B<"):
            self.assertIn(wanted, self.gomokud("report", "cup", "--format", kind).stdout)
        rows = csv.DictReader(io.StringIO(self.gomokud("report", "cup", "--format", "csv").stdout))
        self.assertEqual([row["group"] + row["group_rank"] for row in rows][:3], ["A1", "B1", "B2"])

    def test_a_tie_for_the_last_place_waits_for_a_play_off(self):
        self.create("abcdefgh", **GROUPS)
        self.assertEqual(self.refuse("play-off", players=["e", "d"]), "play-off-too-early")
        self.assertEqual(codes(self.play(drawn="de")), ["finals-not-made"])
        self.assertNotIn(FINALS, self.states())
        self.assertEqual(self.report("cup")["finals"]["play_off"], ["d", "e"])
        self.assertEqual(self.refuse("play-off", players=["e", "h"]), "play-off-not-level")
        self.assertEqual(self.refuse("play-off", [400], players=["e", "e"]), "play-off-names-twice")
        self.assertEqual(self.preview("play-off", players=["e", "d"]), ["finals-wait"])
        self.daemon.ctl("play-off", "cup", "players=e", "players=d")
        self.assertEqual(set(self.seeds()), set("abce"))
        self.do("play-off", players=["d", "e"])
        self.assertEqual(set(self.seeds()), set("abcd"))
        self.do("undo")
        self.assertEqual(set(self.seeds()), set("abce"))
        self.assertEqual(codes(self.do("undo")), ["finals-cannot-start"])
        self.assertEqual(self.refuse("start", tournament=FINALS), "finals-await-play-off")

    def test_the_best_of_the_next_rank_and_their_play_off(self):
        self.create("abcdefghi", **{**GROUPS, "groups": 3})
        self.play()
        self.assertEqual(self.report("cup")["finals"]["play_off"], ["d", "e", "f"])
        self.do("play-off", players=["f"])
        self.assertEqual(self.seeds(), {"a": 1, "b": 2, "c": 3, "f": 4})
        self.do("start", tournament=FINALS)
        self.assertEqual([each["players"] for each in self.matches(1, FINALS)],
                         [["a", "c"], ["b", "f"]])

    def test_finals_follow_a_correction_until_they_start(self):
        self.create("abcdefgh", **GROUPS)
        self.play()
        self.do("enter", tournament=FINALS, player="champion")
        self.do("remove", tournament=FINALS, player="c")
        link = self.daemon.players(FINALS)["champion"]
        answer = self.correct("e", "d", "e")
        self.assertEqual(codes(answer), ["finals-gain", "finals-lose"])
        self.assertTrue(answer["does_more"])
        self.assertEqual(self.seeds(), {"a": 1, "b": 2, "e": 4, "champion": None})
        self.assertEqual(link.me()["name"], "champion")
        self.do("annul", match=1, game=1, reason="played again")
        self.assertEqual(self.refuse("start", tournament=FINALS), "finals-await-end")
        self.play()
        self.do("start", tournament=FINALS)
        self.assertEqual(codes(self.correct("d", "d", "e")), ["finals-lack", "finals-keep"])
        self.assertIn("e", self.seeds())
        self.assertEqual(self.refuse("finals"), "finals-exist")
        self.do("delete", tournament=FINALS)
        self.restart()
        self.do("set", settings={"place": "Huế"})
        self.assertNotIn(FINALS, self.states())
        self.assertEqual(self.preview("finals"), ["finals-wait"])
        self.do("finals")
        self.assertEqual(set(self.seeds()), set("abcd"))

    def test_finals_are_asked_for_late_and_changed(self):
        self.create("xy", name=FINALS)
        self.create("abcde", format="swiss", rounds=2)
        self.play()
        self.daemon.ctl("set", "cup", "finals.qualifiers=5", "finals.third_place=yes")
        self.assertEqual(len(self.entries("cup finals 2")), 5)
        self.assertEqual(codes(self.do("set", settings={"finals.Best-Of": 5})),
                         ["finals-keep-settings"])
        self.do("set", settings={"finals.qualifiers": None})
        self.assertFalse([key for key in self.status()["settings"] if key.startswith("finals.")])

    def test_a_swiss_in_groups_with_late_entries_and_moves(self):
        self.create("abcdefg", format="swiss", groups=2, rounds=3, rounds_by_hand=True)
        self.do("set", player="a", settings={"group": "b"})
        self.assertEqual(self.groups(), {"A": "bde", "B": "acfg"})
        self.assertEqual(self.refuse("swap", player="a", other="b"), "swap-between-groups")
        self.assertEqual(self.refuse("enter", [400], player="h", group="C"), "no-such-group")
        self.do("start-round")
        self.win_round(1)
        self.assertEqual(self.refuse("set", player="a", settings={"group": "A"}), "set-impossible")
        self.do("enter", player="h")
        self.assertEqual(self.groups(), {"A": "bdeh", "B": "acfg"})
        self.assertEqual([each["group"] for each in self.matches(2)], list("AABB"))

    def test_a_field_that_signs_up_is_counted_at_the_start(self):
        self.create("abc", start=False, sign_up=True, **{**GROUPS, "finals.qualifiers": 5})
        self.assertIn("group A: a group needs", self.send("start").body["error"])
        self.do("enter", player="d")
        self.assertEqual(codes(self.do("start")), ["finals-are-smaller"])
        self.play()
        self.assertEqual(set(self.seeds()), set("abcd"))

    def test_teams_in_groups(self):
        people = [f"{team}{board},,{team.upper()}" for team in "abcdef" for board in (1, 2)]
        self.create(people, **{**GROUPS, "finals.qualifiers": 3}, boards=2)
        self.play()
        self.assertEqual(self.report("cup")["finals"]["play_off"], ["C", "D"])
        self.do("play-off", players=["D", "C"])
        self.assertEqual(list(self.seeds()), ["a1", "a2", "b1", "b2", "d1", "d2"])
        self.do("play-off", players=["C", "D"])
        self.do("start", tournament=FINALS)
        self.assertEqual([set(each["players"]) for each in self.matches(1, FINALS)],
                         [{"a1", "c1"}, {"a2", "c2"}])

    def test_finals_that_are_set_up_afterwards(self):
        self.create("abcdefgh", format="round-robin", groups=2, rule="renju")
        self.play()
        self.do("create", name=FINALS, entries_from="cup", qualifiers=4, inherit=True,
                settings={"format": "knockout", "stake": 3})
        self.do("start", tournament=FINALS)
        status = self.status(FINALS)
        self.assertEqual((status["rule"], status["on_paper"], status["settings"]["stake"]),
                         ("renju", True, "3"))
        self.assertEqual([each["players"] for each in self.matches(1, FINALS)],
                         [["a", "c"], ["b", "d"]])
        self.assertEqual(codes(self.correct("e", "d", "e")), ["finals-lack", "finals-keep"])

    def test_what_cannot_be_is_refused_when_it_is_typed(self):
        for settings, cause in [
                ({"groups": 4}, "4 groups need at least 8"),
                ({"format": "knockout"}, "groups"),
                ({"finals.qualifiers": 7}, "only 6 take part"),
                ({"finals.qualifiers": 1}, "from 2"),
                ({"finals.qualifiers": None, "finals.best_of": 3}, "number who qualify"),
                ({"finals.bset_of": 3}, "best_of"),
                ({"finals.rounds": 3}, "knockout"),
                ({"finals.groups": 3, "finals.format": "swiss"}, "3 groups need"),
                ({"finals.entries_from": "x"}, "take no entries_from"),
                ({"finals." * 4 + "qualifiers": 2}, "at most 3 stages"),
                ({"finals.book": "/etc/passwd"}, "HTTP"),
                ({"FINALS.finals.pairing_program": "sh"}, "HTTP")]:
            answer = self.send("create", name="cup", people="\n".join("abcdef"),
                               settings={**PAPER, **GROUPS, **settings})
            self.assertIn(answer.status, (400, 403), settings)
            self.assertIn(cause, answer.body["error"])
        self.assertEqual(self.states(), {})


class Files(FinalsCase):
    def schedule(self, roster, *keys, status=0):
        self.write("list.csv", roster)
        self.write("cup.ini", "\n".join(["format = round-robin", "roster = list.csv", *keys]))
        return self.gomokud("check", "cup.ini", status=status)

    def test_a_roster_gives_groups_only_where_there_are_some(self):
        roster = "Họ tên;Bảng\na;Bảng B\nb;2\nc;a\nd;\n"
        self.assertIn("group A: c - d", self.schedule(roster, "groups = 2").stdout)
        self.assertIn("Bảng", self.schedule(roster.replace("2", "U12")).stderr)
        for cell, cause in ("U12", "list.csv:3"), ("C", "last group is B"):
            self.assertIn(cause, self.schedule(roster.replace("2", cell), "groups = 2",
                                               status=2).stderr)
        self.assertIn("group A: a group needs",
                      self.schedule(roster.replace("d;", "d;B"), "groups = 2", status=2).stderr)
        self.assertIn("cup.ini:3", self.schedule(roster, "[finals]", status=2).stderr)

    def engines(self):
        self.write("book.txt", "h8 h9 j10\nh8 i9 j8\n")
        self.write("cup.ini", f"""
format = round-robin
groups = 2
rule = freestyle
size = 15
book = book.txt
best_of = 1
move_limit = 8
[finals]
qualifiers = 3
extra_games = 0
move_limit = 6
[engines]
command = {shlex.quote(str(harness.SPARRING))} --level 1
move_time = 30s
""" + "".join(f"[engine {name}]\n" for name in "abcd"))

    def test_run_plays_on_into_the_finals(self):
        self.engines()
        played = self.gomokud("run", "cup.ini")
        self.assertRegex(played.stdout, r"(?s)cup: finished.*Group B.*cup finals: finished")
        self.assertEqual([len(game["moves"]) for game in self.export(FINALS)], [6, 6])
        self.assertEqual(self.query("SELECT count(*) FROM setting WHERE value = '30s'"), [(7,)])
        again = self.gomokud("run", "cup.ini")
        self.assertEqual(again.stdout, played.stdout)
        self.assertIn("is finished", again.stderr)

    def test_accepted_changes_reach_the_finals(self):
        self.engines()
        first = self.engine("first")
        sparring = f"{shlex.quote(str(harness.SPARRING))} --level 1"
        text = (self.folder / "cup.ini").read_text().replace(
            "[finals]", "[finals]\nrounds_by_hand = yes")
        self.write("cup.ini", text.replace(sparring, "./first"))
        self.open("cup.ini")
        wait_for(lambda: self.states().get(FINALS) == "running")
        self.do("set", tournament=FINALS, settings={"move_limit": 7})
        self.daemon.stop()
        first.unlink()
        self.engine("second")
        self.write("cup.ini", text.replace(sparring, "./second"))
        self.write("book.txt", "h8 h9 k10\n")
        self.open("cup.ini", "--accept-changes", program="run")
        wait_for(lambda: self.states().get(FINALS) == "running")
        for round_ in 1, 2:
            wait_for(lambda: self.matches(round_, FINALS))
            self.do("start-round", tournament=FINALS, round=round_)
        self.daemon.wait()
        self.assertRegex(self.daemon.log(), "cup finals: .*second")
        self.assertEqual([len(game["moves"]) for game in self.export(FINALS)], [7, 7])

    def test_a_file_is_told_that_finals_which_are_made_keep_their_settings(self):
        self.engines()
        text = (self.folder / "cup.ini").read_text().replace(
            "[finals]", "[finals]\nrounds_by_hand = yes")
        self.write("cup.ini", text)
        self.open("cup.ini")
        wait_for(lambda: self.states().get(FINALS) == "running")
        for keys in "stake = 7", "stake = 9", "":
            self.write("cup.ini", text.replace("[finals]", f"[finals]\n{keys}"))
            self.restart("cup.ini", "--accept-changes")
            wait_for(lambda: "is made already, and keeps its settings" in self.daemon.log())
        self.assertIn("finals-keep-settings", codes(self.do("set", settings={"concurrency": 3})))

    def test_serve_starts_the_finals_of_engines(self):
        self.engines()
        self.open("cup.ini")
        wait_for(lambda: self.states().get(FINALS) == "finished")

    def test_run_waits_for_a_play_off_and_for_the_start(self):
        self.write("cup.ini", "format = round-robin\non_paper = yes\nbest_of = 1\n"
                              "[finals]\nqualifiers = 2\n" + humans("abc"))
        self.open("cup.ini", program="run")
        wait_for(self.matches)
        self.play(drawn="bc")
        self.restart("cup.ini", program="run")
        self.do("play-off", players=["c", "b"])
        self.restart("cup.ini", program="run")
        self.assertEqual(self.status(FINALS)["state"], "waiting")
        self.do("start", tournament=FINALS)
        self.do("game", tournament=FINALS, match=1, winner="c")
        self.daemon.wait()
        self.assertEqual(self.report(FINALS)["standings"][0]["name"], "c")


if __name__ == "__main__":
    harness.main()
