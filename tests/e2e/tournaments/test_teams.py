"""Team events: line-ups, ties and standings, and what each command means for a team."""
import csv
import io
import json
import re
import shlex

import harness
from command_case import CommandCase
from harness import wait_for


def roster(**sizes):
    """`A=3` is the team A, of the players A1, A2 and A3."""
    return ["Name,Club"] + [f"{team}{i + 1},{team}" for team, size in sizes.items()
                            for i in range(size)]


class TeamCase(CommandCase):
    def setUp(self):
        super().setUp()
        self.open()

    def ties(self, round_=None):
        return [tie for each in self.status()["rounds"] for tie in each["ties"]
                if round_ in (None, each["round"])]

    def tie_of(self, team, round_):
        return next(tie for tie in wait_for(lambda: self.ties(round_)) if team in tie["teams"])

    def lineup(self, team, round_):
        """An empty board is None."""
        tie, names = self.tie_of(team, round_), []
        for board, number in enumerate(tie["matches"]):
            match, side = self.match(number), (tie["teams"].index(team) + board) % 2
            own = ("first-defaulted", "second-defaulted")[side]
            is_empty = match["ending"] in ("both-defaulted", own)
            names.append(None if is_empty else match["players"][side])
        return names

    def play(self, team, round_, results):
        """From that team's side, by board: 1, 0 or =."""
        tie = self.tie_of(team, round_)
        for board, (number, result) in enumerate(zip(tie["matches"], results)):
            side = (tie["teams"].index(team) + board + (result == "0")) % 2
            self.do("game", match=number,
                    winner="draw" if result == "=" else ("first", "second")[side])

    def table(self):
        return [(row["name"], row["board_points"], row["points"]) for row in self.report()["teams"]]


class RoundRobin(TeamCase):
    def setUp(self):
        super().setUp()
        self.create(roster(A=3, B=2, C=2, D=2), format="round-robin", boards=2)

    def test_ties_make_the_standings_in_every_format(self):
        self.assertEqual([match["players"] for match in self.matches(1)],
                         [["A1", "D1"], ["D2", "A2"], ["B1", "C1"], ["C2", "B2"]])
        self.do("lineup", team="A", players=["A1", "A3"], round=2)
        for team, round_, results in (("A", 1, "11"), ("B", 1, "1="), ("A", 2, "0="),
                                      ("C", 2, "10"), ("A", 3, "11"), ("B", 3, "=1")):
            self.play(team, round_, results)
        self.wait_until_finished()
        self.assertEqual(self.table(), [("B", 4.5, 6), ("A", 4.5, 4), ("C", 1.5, 1), ("D", 1.5, 1)])
        report = self.report()
        self.assertEqual(report["ties"][1], {
            "round": 1, "tie": 2, "teams": ["B", "C"], "score": [1.5, 0.5], "matches": [3, 4],
            "winner": "B", "finished": True, "bye": None, "ending": None})
        best = [board["standings"][:3] for board in report["best_players"]]
        self.assertEqual([[(row["rank"], row["name"], row["points"]) for row in rows]
                          for rows in best],
                         [[(1, "B1", 2.5), (2, "A1", 2), (3, "C1", 1)],
                          [(1, "A2", 2), (2, "B2", 2), (3, "D2", 1)]])
        for kind, tie in (("text", r"1  B +1.5 - 0.5  C +1 ½ +B"),
                          ("markdown", r"\| 1 \| B \| 1.5 - 0.5 \| C \| 1 ½ \| B \|"),
                          ("html", r"1.5 - 0.5.*1 ½")):
            self.assertRegex(self.gomokud("report", "--format", kind).stdout, tie)
        rows = list(csv.DictReader(io.StringIO(self.gomokud("report", "--format", "csv").stdout)))
        self.assertEqual({"{club} {tie_1_opponent} {tie_1_board_points}".format(**row)
                          for row in rows}, {"A D 2", "D A 0", "B C 1.5", "C B 0.5"})
        self.assertEqual({"{club} {team_rank} {team_board_points}".format(**row) for row in rows},
                         {"B 1 4.5", "A 2 4.5", "C 3 1.5", "D 4 1.5"})

    def test_a_lineup_is_for_one_tie_that_has_not_begun(self):
        self.gomokud("ctl", "lineup", "cup", "A", "players=A3", "players=A1")
        self.assertEqual([self.lineup("A", 1), self.lineup("A", 2)], [["A3", "A1"], ["A1", "A2"]])
        self.do("undo")
        self.do("lineup", team="A", players=["A3"], dry_run=True)
        self.assertEqual(self.lineup("A", 1), ["A1", "A2"])
        self.do("lineup", team="A", players=["A2"])
        self.assertEqual(self.lineup("A", 1), ["A2", None])
        self.play("A", 1, "1")
        self.assertEqual(self.tie_of("A", 1)["score"], [1, 1])
        self.do("lineup", team="A", players=["A2", "A3"])
        self.assertEqual(self.lineup("A", 2), ["A2", "A3"])
        for code, parameters in (("round-has-result", {"players": ["A1"], "round": 1}),
                                 ("round-never-comes", {"players": ["A1"], "round": 4}),
                                 ("lineup-player-twice", {"players": ["A1", "A1"]}),
                                 ("lineup-player-of-other-team", {"players": ["B1"]}),
                                 ("lineup-too-long", {"players": ["A1", "A2", "A3"]}),
                                 ("no-such-team", {"players": ["A1"], "team": "E"})):
            self.assertEqual(self.refuse("lineup", (404, 409), **{"team": "A", **parameters}), code)

    def test_a_reserve_moves_up_and_an_empty_board_is_lost(self):
        self.play("A", 1, "1")
        self.do("withdraw", player="A2")
        self.assertEqual([self.lineup("A", 1), self.lineup("A", 2)], [["A1", None], ["A1", "A3"]])
        self.do("withdraw", player="A1")
        self.assertEqual(self.lineup("A", 2), ["A3", None])
        self.do("enter", player="A4", club="A")
        self.assertEqual(self.lineup("A", 2), ["A3", "A4"])
        self.do("enter", player="A")
        self.assertEqual([self.lineup("A", 1), self.lineup("A", 2)], [["A1", "A2"]] * 2)

    def test_a_board_that_is_filled_again_does_not_wait_for_one_who_has_left(self):
        self.do("lineup", team="A", players=["A1"])
        self.play("A", 1, "1")
        self.do("withdraw", player="D2")
        self.do("annul", match=1, game=1, reason="another board's")
        self.do("lineup", team="A", players=["A1", "A2"], round=1)
        self.assertEqual([self.lineup("A", 1), self.lineup("D", 1)], [["A1", "A2"], ["D1", None]])

    def test_a_team_leaves_whole_and_a_disqualified_one_loses_every_board(self):
        self.play("B", 1, "11")
        self.do("withdraw", player="B")
        self.assertEqual(self.table(), [("A", 2, 2), ("D", 2, 2), ("B", 2, 2), ("C", 0, 0)])
        self.do("disqualify", player="B")
        self.assertEqual(self.table(), [("A", 2, 2), ("C", 2, 2), ("D", 2, 2), ("B", 0, 0)])

    def test_a_team_forfeits_the_open_boards_of_one_tie(self):
        self.play("A", 1, "=")
        self.do("forfeit", match=1, player="A")
        self.do("forfeit", match=4, player="C")
        self.assertEqual([tie["score"] for tie in self.ties(1)], [[0.5, 1.5], [2, 0]])
        self.assertEqual(self.refuse("forfeit", match=1, player="D"), "tie-has-no-open-board")

    def test_a_late_team_is_paired_once_it_is_full(self):
        self.assertEqual(self.refuse("enter", (400,), player="E1"), "player-needs-team")
        self.assertIn("1 of the 2", " ".join(self.do("enter", player="E1", club="E")["notes"]))
        self.assertEqual(len(self.ties()), 6)
        self.do("enter", player="E2", club="E")
        self.assertEqual(len(self.ties()), 10)

    def test_players_keep_their_team_once_there_are_results(self):
        self.do("set", player="A1", settings={"club": "B"})
        self.assertEqual(self.lineup("B", 1), ["A1", "B1"])
        self.play("A", 1, "1")
        self.assertEqual(self.refuse("set", player="A1", settings={"club": "A"}),
                         "player-has-played-for-team")
        self.assertEqual(self.refuse("remove", player="C1"), "team-would-be-too-small")
        self.assertEqual(self.refuse("remove", player="D"), "entry-is-in-tie")
        self.do("rename", player="A", name="Huế")
        self.assertEqual(self.table()[0], ("Huế", 1, 0))
        self.do("undo")
        self.assertEqual(self.table()[0], ("A", 1, 0))

    def test_a_player_or_a_whole_team_is_removed(self):
        self.do("remove", player="A1")
        self.assertEqual(self.lineup("A", 3), ["A2", "A3"])
        self.do("remove", player="D")
        self.assertEqual(sorted(len(tie["teams"]) for tie in self.ties()), [1, 1, 1, 2, 2, 2])

    def test_finish_counts_the_boards_that_were_played(self):
        self.play("A", 1, "1")
        self.do("finish")
        self.assertEqual(self.table(), [("A", 1, 2), ("B", 0, 0), ("C", 0, 0), ("D", 0, 0)])


class Swiss(TeamCase):
    def setUp(self):
        super().setUp()
        self.create(roster(A=3, B=2, C=2, D=2, E=2), start=False, format="swiss", boards=2,
                    rounds=3, rounds_by_hand=True)

    def test_a_lineup_waits_for_its_round_and_outlasts_a_new_pairing(self):
        self.do("lineup", team="A", players=["A2", "A3"])
        self.restart()
        self.do("start")
        self.do("repair")
        self.assertEqual(self.lineup("A", 1), ["A2", "A3"])
        self.assertEqual(self.table()[0], ("E", 1, 2))
        self.do("swap", player="A", other="E")
        self.assertEqual(self.tie_of("A", 1)["bye"], "allocated")
        self.assertEqual(self.lineup("E", 1), ["E1", "E2"])
        self.assertEqual(self.refuse("swap", player="B1", other="B2"), "swap-within-team")

    def test_a_player_sits_out_for_a_reserve_and_a_team_for_a_bye(self):
        self.do("start")
        self.do("bye", player="A1", round=1)
        self.assertEqual(self.lineup("A", 1), ["A2", "A3"])
        self.do("bye", player="B", round=1)
        self.assertEqual([tie["bye"] for tie in self.ties(1)], [None, None, "requested"])
        self.assertEqual(self.table()[0], ("B", 1, 1))
        self.do("withdraw", player="C")
        self.assertNotIn("C", [team for tie in self.ties(1) for team in tie["teams"]])

    def test_only_a_correction_that_changes_a_tie_pairs_the_next_round_again(self):
        self.do("start")
        self.do("start-round")
        self.play("A", 1, "11")
        self.play("B", 1, "11")
        correction = {"match": self.tie_of("A", 1)["matches"][0], "game": 1, "reason": "misread"}
        self.assertNotIn("pairs_again", self.do("correct", winner="draw", **correction))
        self.assertEqual(self.do("correct", winner="C1", **correction)["pairs_again"], 2)


class Knockout(TeamCase):
    def test_a_level_tie_goes_by_the_higher_board_and_then_by_seed(self):
        self.create(roster(A=3, B=3, C=2, D=2), format="knockout", boards=2, third_place=True)
        self.play("A", 1, "01")
        self.play("B", 1, "==")
        self.assertEqual([tie["teams"] for tie in self.ties(2)], [["B", "D"], ["A", "C"]])
        self.do("correct", match=3, game=1, winner="C1", reason="misread")
        self.assertEqual([tie["teams"] for tie in self.ties(2)], [["C", "D"], ["A", "B"]])
        self.assertEqual(self.refuse("enter", player="E1", club="E"), "bracket-takes-no-team")
        self.do("enter", player="C3", club="C")
        self.do("lineup", team="C", players=["C1", "C3"])
        self.play("C", 2, "1=")
        self.assertEqual(self.refuse("correct", match=3, game=1, winner="B1", reason="again"),
                         "round-has-result")
        self.play("A", 2, "00")
        self.assertEqual([row[0] for row in self.table()], ["C", "D", "B", "A"])
        self.assertEqual([place["stage"] for place in self.report()["bracket"]],
                         ["semi-final", "semi-final", "final", "third-place"])


class Setup(TeamCase):
    def test_what_cannot_be_a_team_event_is_refused(self):
        for code, people, settings in (
                ("team-too-small", roster(A=2, B=1), {}),
                ("needs-two-teams", roster(A=4), {}),
                ("player-needs-team", roster(A=2, B=2) + ["Chi,"], {}),
                ("key-unsuited-to-format", roster(A=2, B=2), {"format": "gauntlet"}),
                ("teams-have-own-points", roster(A=2, B=2), {"match_points": "3, 1, 0"}),
                ("criterion-needs-teams", roster(A=2), {"boards": None, "rank_by": "board-1"})):
            for dry_run in (True, False):
                answer = self.send("create", name="cup", people="\n".join(people), dry_run=dry_run,
                                   settings={"format": "swiss", "boards": 2, **settings})
                self.assertEqual(answer.status, 400, answer.body)
                self.assertIn(code, json.dumps(answer.body))

    def test_teams_that_sign_up_must_be_full_by_the_start(self):
        self.create(roster(A=2, B=2, C=1), start=False, format="swiss", boards=2, sign_up=True)
        self.assertEqual(self.refuse("start"), "team-too-small")
        self.do("withdraw", player="C")
        self.do("start")
        self.assertEqual([tie["teams"] for tie in self.ties()], [["A", "B"]])

    def test_boards_may_be_set_until_the_first_result(self):
        self.create(roster(A=3, B=3), format="round-robin")
        self.assertEqual(self.refuse("lineup", team="A", players=["A1"]), "lineup-needs-teams")
        self.assertEqual(self.refuse("set", (400,), settings={"boards": 4}), "team-too-small")
        for boards, matches in ((3, 3), (None, 15), (2, 2)):
            self.do("set", settings={"boards": boards})
            self.assertEqual(len(self.matches()), matches)
        self.play("A", 1, "1")
        self.assertEqual(self.refuse("set", settings={"boards": 3}), "set-impossible")

    def test_teams_play_in_groups_and_go_on_to_the_finals_whole(self):
        self.create(roster(A=3, B=2, C=2, D=2), format="round-robin", boards=2, groups=2,
                    **{"finals.qualifiers": 2})
        self.play("A", 1, "11")
        self.play("C", 1, "1=")
        self.assertEqual([(row["name"], row["group"], row["group_rank"])
                          for row in self.report("cup")["teams"]],
                         [("A", "A", 1), ("C", "B", 1), ("B", "B", 2), ("D", "A", 2)])
        wait_for(lambda: "cup finals" in self.states())
        self.assertEqual(list(self.entries("cup finals")), ["A1", "A2", "A3", "C1", "C2"])


class Exchange(TeamCase):
    def test_teams_and_ties_come_back_from_an_export(self):
        self.create(roster(Huế=3, B=2, C=2), format="swiss", boards=2, rounds=2)
        self.do("lineup", team="Huế", players=["Huế2", "Huế3"])
        self.play("Huế", 1, "1=")
        self.do("forfeit", match=self.tie_of("C", 2)["matches"][0], player="first")
        self.do("game", match=self.tie_of("C", 2)["matches"][1], winner="draw")
        trf = self.gomokud("export", "--format", "trf").stdout
        self.assertIn(f"013 {'Huế':32}   1    2    3\n", trf)
        classic = "".join(line for line in trf.splitlines(True) if "###" not in line)
        later = re.sub(r"(?m)^013 (.{32})", lambda team: f"310   1 {team[1]}{'1  ':>33}", classic)
        files = {"own.trf": trf, "classic.trf": classic, "later.trf": later,
                 "own.jsonl": self.gomokud("export", "--format", "jsonl").stdout}
        for name, text in files.items():
            with self.subTest(name):
                self.write(name, text)
                self.gomokud("import", "--db", f"{name}.db", name)
                found = self.report("--db", f"{name}.db")
                self.assertEqual([(row["name"], row["board_points"], row["points"])
                                  for row in found["teams"]], self.table())
        self.write("odd.trf", classic.replace("   1    2    3\n", "   1    2\n"))
        said = self.gomokud("import", "--db", "odd.db", "odd.trf")
        self.assertIn("Huế3 is in no team", said.stdout + said.stderr)
        self.assertNotIn("teams", self.report("--db", "odd.db"))


class Engines(CommandCase):
    def test_teams_of_engines_play_from_a_file(self):
        sparring = shlex.quote(str(harness.SPARRING))
        engines = "".join(f"[engine {team}{i}]\ncommand = {sparring} --level 1\nclub = {team}\n"
                          for team in "ABC" for i in (1, 2))
        self.write("cup.ini", "[tournament]\nformat = swiss\nboards = 2\nbest_of = 1\nsize = 9\n"
                              f"opening = standard\nmove_time = 30s\n{engines}")
        self.gomokud("run", "cup.ini")
        ties = self.report()["ties"]
        self.assertEqual([(tie["round"], sum(tie["score"])) for tie in ties],
                         [(1, 2), (1, 1), (2, 2), (2, 1)])


if __name__ == "__main__":
    harness.main()
