"""set, rename, remove, finish, delete, moves and undo, and the rounds that must not move."""
import json

import harness
from command_case import FIVE, CommandCase, codes, humans
from harness import wait_for

BY_HAND = {"format": "swiss", "rounds": 3, "rounds_by_hand": True}


class Case(CommandCase):
    def pairs(self, round_):
        return [match["players"] for match in self.matches(round_)]

    def tokens(self, tournament="cup"):
        return {link["name"]: link["url"].split("#")[1]
                for link in self.do("links", tournament=tournament)["links"]}

    def name_of(self, token):
        return self.daemon.request("GET", "/api/me", token).body.get("name")

    def published(self):
        return (self.gomokud("report", "--format", "json").stdout,
                self.gomokud("export", "--format", "jsonl").stdout,
                self.status()["settings"], self.entries())


class Set(Case):
    def test_anything_changes_before_the_first_result(self):
        self.open()
        self.create("abcd", format="swiss", rounds=3)
        token = self.tokens()["a"]
        self.do("set", settings={"format": "round-robin", "games": 2, "seed": 7, "size": 19})
        self.assertEqual([match["fixed_games"] for match in self.matches()], [2] * 6)
        settings = self.status()["settings"]
        self.assertEqual((settings["size"], settings.get("rounds")), ("19", None))
        self.assertEqual(self.do("set", settings=settings)["message"],
                         "The settings are so already.")
        self.do("set", settings={"best_of": 3, "size": None, "name": "Cúp"})
        self.assertEqual(self.match(1, "Cúp")["best_of"], 3)
        self.assertEqual(self.name_of(token), "a")
        self.assertEqual(self.refuse("set", [400], tournament="Cúp", settings={"size": 2}),
                         "value-not-allowed")

    def test_after_a_result(self):
        self.open()
        self.create("abcd", **BY_HAND)
        self.create("ab", name="other")
        self.do("start-round")
        self.win_round(1)
        changes = self.status()["setting_changes"]
        self.assertEqual([changes[key] for key in ("name", "move_time", "format")],
                         ["free", "force", "never"])
        for settings, code in [({"move_time": "30s"}, "set-needs-force"),
                               ({"name": "other"}, "name-taken")]:
            self.assertEqual(self.refuse("set", settings=settings), code)
        self.assertEqual(self.refuse("set", settings={"format": "knockout"}, force=True),
                         "set-impossible")
        self.refuse("set", [403], settings={"pairing_program": "/bin/true"})
        for key in "finals.pairing_program", "finals.finals.book":
            self.refuse("set", [403], settings={"finals.qualifiers": 2, "finals.format": "swiss",
                                                key: "missing"})
        self.refuse("set", [403], player="a", settings={"env.X": "1"})
        self.daemon.ctl("set", "cup", "move_time=30s", "force")
        self.assertEqual(codes(self.do("set", settings={"rounds": 5})), ["too-many-rounds"])
        self.do("start-round")
        self.assertEqual(self.refuse("set", settings={"rounds": 1}), "rounds-below-played")
        self.do("undo")
        self.do("set", settings={"rounds": 1})
        self.assertEqual((self.status()["state"], self.status()["last_round"]), ("finished", 1))

    def test_a_file_undoes_no_command(self):
        def write(people, **keys):
            return self.cup(humans(people, c="avoid = a, b"), format="swiss", rounds=2,
                            check_in="yes", **keys)
        self.open(write("abcde"))
        tokens = self.tokens()
        self.do("enter", player="f")
        self.do("set", player="f", settings={"rating": 1900, "move_time": "7s"})
        self.do("set", settings={"move_time": "30s", "name": "Cúp"})
        self.daemon.ctl("rename", "a", "An")
        self.do("remove", tournament="Cúp", player="b")
        self.restart(write("abcdefg", ready_time="5m"))
        self.assertEqual(list(self.states()), ["Cúp"])
        entries = self.entries("Cúp")
        self.assertEqual((list(entries), entries["f"]["rating"]), (["An", *"cdefg"], 1900))
        self.assertEqual(self.query("SELECT player, value FROM setting WHERE value <> '30s'"
                                    " AND key IN ('move_time', 'ready_time', 'avoid')"
                                    " AND value <> 'none' ORDER BY 1"),
                         [("", "5m"), ("c", "An"), ("f", "7s")])
        self.assertEqual([self.name_of(tokens[name]) for name in "abce"], ["An", None, "c", "e"])
        self.assertEqual(self.refuse("undo", tournament="Cúp"), "file-changed-since")

    def test_an_engine_keeps_the_program_that_was_set(self):
        self.engine("old")
        self.write("new", self.engine("new").read_text() + "# another build\n")
        path = self.cup("[engine e]\ncommand = ./old\n[human a]\n", move_time="1s")
        self.open(path)
        self.daemon.ctl("set", "cup", "e", "command=./new")
        self.restart(path)
        wait_for(lambda: self.launches("new"))
        self.restart(path)
        self.do("undo")
        self.restart(path)
        self.assertEqual(self.query("SELECT value FROM setting WHERE key = 'command'"),
                         [("./old",)])


class Names(Case):
    def test_rename_reaches_every_tournament(self):
        self.open()
        self.create("ab", name="old")
        self.win_round(1, "old")
        self.create("abc", format="round-robin")
        self.assertEqual(self.refuse("rename", player="a", name="c"), "name-is-entered")
        self.assertEqual(codes(self.do("rename", player="a", name="An")), ["renamed-elsewhere"])
        self.assertEqual(self.match(1, "old")["winner"], "An")
        self.write("games.jsonl", json.dumps({"black": "x", "white": "y", "rule": "freestyle",
                                              "size": 15, "moves": FIVE.split(), "result": "1-0"}))
        self.gomokud("import", "--name", "past", "games.jsonl")
        self.do("rename", tournament=None, player="x", name="Xuân")
        self.write("games.jsonl", json.dumps({"black": "y", "white": "x", "rule": "freestyle",
                                              "size": 15, "moves": FIVE.split(), "result": "1-0"}))
        self.gomokud("import", "--name", "past", "games.jsonl")
        self.gomokud("import", "--name", "later", "games.jsonl")
        self.do("undo")
        self.assertEqual(self.match(1, "old")["winner"], "a")
        self.assertEqual(self.query("SELECT name, tournaments FROM players ORDER BY 1"),
                         [("Xuân", 2), ("a", 2), ("b", 2), ("c", 1), ("y", 2)])

    def test_remove_leaves_the_other_matches_alone(self):
        self.open()
        self.create("abcdef", **BY_HAND)
        self.do("start-round")
        first, second, third = self.pairs(1)
        self.do("game", match=1, winner="first")
        self.assertEqual(self.refuse("remove", player=first[1]), "entry-has-result")
        self.assertEqual(codes(self.do("remove", player=second[0])), ["opponent-has-bye"])
        self.assertEqual((self.pairs(1), self.points()[second[1]]), ([first, third], 1))

    def test_a_doubled_space_is_no_other_name(self):
        twice = self.cup(humans(["A B", "A  B"]))
        self.assertIn("doubled space", self.gomokud("check", twice, status=2).stderr)
        self.open(self.cup(humans(["A B", "C  D"]), format="round-robin", on_paper="yes"))
        for name in "A  B", "C D":
            self.assertEqual(self.refuse("enter", player=name), "already-entered")
        self.do("game", match=1, winner="C D")


class Ending(Case):
    def test_a_swiss_that_cannot_be_paired_is_finished(self):
        self.open()
        preview = self.do("create", name="cup", people="a\t1700\nb\t1800\nc\nd", dry_run=True,
                          settings={"format": "swiss", "rounds": 5})
        self.assertEqual(preview["note_sentences"], [
            {"code": "too-many-rounds", "args": {"players": 4, "rounds": 5, "most": 3}}])
        self.assertEqual(preview["entries"][1],
                         {"name": "b", "rating": 1800, "club": None, "engine": False})
        self.create("abcd", format="swiss", rounds=5)
        for round_ in 1, 2, 3:
            self.win_round(round_)
        self.assertTrue(self.status()["trouble"])
        self.do("finish")
        self.restart()
        self.assertEqual((self.status()["state"], self.status()["trouble"]), ("finished", None))
        self.assertEqual(self.refuse("enter", player="e"), "tournament-was-ended")

    def test_finish_gives_no_point_for_an_unplayed_round(self):
        self.open()
        self.create("abcde", format="swiss", rounds=3)
        self.win_round(1)
        self.do("finish")
        self.assertEqual(sum(self.points().values()), 3)
        self.assertEqual({match["ending"] for match in self.matches(2)}, {"cancelled"})

    def test_delete(self):
        path = self.cup(humans("ab"))
        a, b = self.open(path).players().values()
        token = self.tokens()["a"]
        a.act("ready")
        b.act("ready")
        a.place("h8")
        self.assertEqual(self.refuse("delete"), "delete-needs-force")
        backup = self.do("delete", force=True)["backup"]
        self.assertIn('"cup"', self.gomokud("report", "--db", backup, "--format", "json").stdout)
        self.refuse("status", [404])
        self.restart(path)
        self.assertEqual(self.states(), {})
        self.daemon.ctl("add", path)
        self.assertIsNone(self.name_of(token))
        self.assertIsNone(self.do("delete")["backup"])
        self.cup(humans("abc"), format="swiss")
        self.daemon.reload()
        self.assertEqual(list(self.states()), ["cup"])


class Undo(Case):
    def test_an_evening_is_taken_back_step_by_step(self):
        self.open()
        self.create("abcde", **BY_HAND, best_of=3)
        steps = [("enter", {"player": "f", "club": "Huế"}), ("remove", {"player": "b"}),
                 ("swap", {"player": "a", "other": "c"}), ("rename", {"player": "a", "name": "An"}),
                 ("set", {"settings": {"move_time": "9s", "match_points": "3, 1, 0"}}),
                 ("start-round", {}), ("withdraw", {"player": "f"}), ("finish", {})]
        results = [("game", {"match": 1, "winner": "first"}), ("start-round", {}),
                   ("moves", {"match": 1, "game": 1, "moves": FIVE}),
                   ("game", {"match": 1, "winner": "first"}),
                   ("score", {"match": 2, "first": 2, "second": 1}),
                   ("annul", {"match": 1, "game": 2})]
        for commands in steps, results:
            history = []
            for command, parameters in commands:
                before = self.published()
                answer = self.send(command, **parameters)
                self.assertEqual(answer.status, 200, answer.body)
                self.assertEqual(self.status()["undo"]["message"], answer.body["message"])
                history.append((command, before))
            self.restart()
            for command, before in reversed(history):
                self.do("undo")
                self.assertEqual(self.published(), before, command)
            self.assertEqual(self.refuse("undo"), "nothing-to-undo")
        self.assertEqual(self.query("SELECT void FROM game"), [(1,), (1,)])

    def test_it_is_refused_once_players_have_built_on_it(self):
        a, b = self.open(self.cup(humans("ab"))).players().values()
        self.do("game", match=1, winner="a")
        self.do("undo")
        self.assertEqual(a.game()["game"], 1)
        self.do("game", match=1, winner="a")
        a.act("ready")
        b.act("ready")
        b.place("h8")
        self.assertEqual(self.refuse("undo"), "match-played-since")

    def test_an_entry_leaves_a_game_that_waits_at_its_table(self):
        a = self.open(self.cup(humans("abc"), format="swiss", rounds=2)).players()["a"]
        events = self.daemon.events()
        self.do("enter", player="d")
        self.do("repair")
        self.do("undo")
        self.do("undo")
        self.do("remove", player="b")
        self.assertEqual([player["name"] for player in a.game()["players"]], ["a", "c"])
        self.do("undo")
        self.assertEqual(list(self.entries()), list("abc"))
        events.close()


class Rounds(Case):
    def correct(self, **more):
        return self.do("correct", match=1, game=1, winner="second", reason="misheard", **more)

    def test_a_started_round_stays(self):
        self.open()
        self.create("abcdefgh", **BY_HAND)
        self.do("start-round")
        self.win_round(1)
        self.do("start-round")
        before = self.pairs(2)
        self.assertEqual(codes(self.correct()), ["pairings-stay"])
        self.assertEqual(self.refuse("bye", player="a", round=2), "round-was-started")
        self.assertEqual(self.refuse("annul", match=1, game=1), "round-was-started")
        self.do("enter", player="i")
        self.assertEqual(self.pairs(2), before)

    def test_keep_pairings_and_players(self):
        self.open()
        self.create("abcdefgh", format="swiss")
        self.win_round(1)
        before = self.pairs(2)
        preview = self.correct(dry_run=True)
        self.assertEqual((preview["does_more"], preview["pairs_again"]), (True, 2))
        self.assertFalse(self.correct(keep_pairings=True)["does_more"])
        self.assertEqual(self.pairs(2), before)
        self.assertEqual(self.refuse("game", match=5, winner="first", players=before[1]),
                         "players-differ")
        self.do("game", match=5, winner="first", players=before[0])

    def test_a_waiting_round_follows(self):
        self.open()
        self.create("abcdef", **BY_HAND)
        self.do("swap", player="a", other="b")
        self.assertEqual(codes(self.do("withdraw", player="f")), ["swaps-discarded"])
        self.do("enter", player="g")
        self.assertEqual(sorted(sum(self.pairs(1), [])), list("abcdeg"))
        self.assertEqual(sum(self.points().values()), 0)
        self.do("withdraw", player="g")
        self.do("withdraw", player="e")
        self.do("withdraw", player="d")
        self.assertEqual(codes(self.do("withdraw", player="c")), ["too-many-rounds"])

    def test_a_bracket_follows_a_corrected_winner(self):
        self.open()
        self.create("abcdefgh", format="knockout", rounds_by_hand=True)
        self.do("start-round")
        self.win_round(1)
        self.do("start-round")
        self.do("game", match=6, winner="first")
        self.assertEqual(codes(self.correct(keep_pairings=True)), ["bracket-follows"])
        self.assertEqual(self.pairs(2)[0], ["d", "h"])
        self.assertFalse(self.status()["round_waits"])

    def test_games_that_no_longer_count_are_one_note(self):
        self.open()
        self.create("ab", best_of=5)
        for winner in "aabba":
            self.do("game", match=1, winner=winner)
        answer = self.do("correct", match=1, game=3, winner="a", reason="misheard")
        self.assertEqual(answer["note_sentences"], [
            {"code": "games-are-surplus", "args": {"first": 4, "last": 5, "match": 1}}])
        self.assertEqual(self.refuse("moves", match=1, game=2, moves=FIVE), "moves-contradict")
        self.do("moves", match=1, game=1, moves=FIVE)
        self.assertEqual(self.query("SELECT moves, reason FROM games WHERE game = 1"),
                         [(FIVE, "five")])


if __name__ == "__main__":
    harness.main()
