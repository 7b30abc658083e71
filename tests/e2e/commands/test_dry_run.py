"""With `dry_run` a command answers as it would, and changes nothing."""
import json
import re

import harness
from command_case import FIVE, PAPER, CommandCase, humans
from harness import wait_for

READ_ONLY = {"read-roster", "engines", "status", "links", "link", "players"}
EVENING = [
    ("start", {}, 409),
    ("check-in", {"player": "a"}, 200),
    ("check-in", {"player": "nobody"}, 404),
    *[("check-in", {"player": name}, 200) for name in "bcde"],
    ("enter", {"player": "late", "rating": 1500, "club": "Huế"}, 200),
    ("start", {}, 200),
    ("swap", {"player": "a", "other": "b"}, 200),
    ("bye", {"player": "c", "round": 3}, 200),
    ("repair", {}, 200),
    ("start-round", {}, 200),
    ("paper", {"match": 3, "undo": True}, 200),
    ("paper", {"match": 3}, 200),
    ("game", {"match": 1, "moves": FIVE}, 200),
    ("game", {"match": 1, "winner": "first"}, 409),
    ("repair", {}, 409),
    ("annul", {"match": 1, "game": 1}, 200),
    ("game", {"match": 1, "winner": "first"}, 200),
    ("moves", {"match": 1, "game": 1, "moves": FIVE}, 200),
    ("set", {"settings": {"move_time": "9s"}}, 409),
    ("set", {"settings": {"move_time": "9s"}, "force": True}, 200),
    ("rename", {"player": "late", "name": "Lan"}, 200),
    ("remove", {"player": "absent"}, 200),
    ("forfeit", {"match": 2, "player": "both"}, 200),
    ("reopen", {"match": 2}, 200),
    ("forfeit", {"match": 2, "player": "first", "scope": "game"}, 200),
    ("score", {"match": 3, "first": 1, "second": 0}, 200),
    ("correct", {"match": 1, "game": 1, "winner": "second", "reason": "misheard"}, 200),
    ("withdraw", {"player": "d"}, 200),
    ("enter", {"player": "d"}, 200),
    ("disqualify", {"player": "e"}, 200),
    ("resume", {}, 409),
    *[(command, {}, 200) for halt in ("pause", "drain", "stop") for command in (halt, "resume")],
    ("finish", {}, 200),
    ("undo", {}, 200),
    ("delete", {}, 409),
    ("delete", {"force": True}, 200),
]
TESTED_APART = {"submit", "replay",
                "play-off", "finals", "season", "create", "add", "add-time", "renew", "backup",
                "import", "merge-players", "split-player", "lineup"}


class DryRun(CommandCase):
    def facts(self):
        """All that is stored, the backups beside it, and what the daemon holds in memory."""
        statuses = [self.send("status", tournament=name).body for name in self.states()]
        for status in statuses:
            for each in status.get("rounds", []):
                for match in each["matches"]:
                    match["live"] = match["live"] and match["live"]["id"]
        return self.dump(), sorted(self.folder.glob("*.db")), statuses

    def preview(self, send, *words, **parameters):
        before = self.facts()
        answer = send(*words, **parameters)
        self.assertEqual(self.facts(), before, words)
        return answer

    def assert_alike(self, command, parameters, status=200):
        dry = self.preview(self.send, command, dry_run=True, **parameters)
        real = self.send(command, **parameters)
        self.assertEqual((dry.status, real.status), (status, status), (command, dry.body))
        self.assertEqual({key: dry.body.get(key) for key in real.body}, real.body, command)

    def test_every_command_is_tried_here(self):
        listed = re.findall(r"(?m)^  ([a-z][a-z-]+)", self.gomokud("ctl", "--help").stdout)
        self.assertIn("add-time", listed)
        self.assertEqual(set(listed) - READ_ONLY - TESTED_APART, {step[0] for step in EVENING})

    def test_an_evening(self):
        self.open()
        creation = {"name": "cup", "people": "Danh sách:\na\nb\nc\nd\ne\nabsent", "settings": {
            **PAPER, "format": "swiss", "rounds": 3, "check_in": True, "rounds_by_hand": True}}
        for step in ("create", creation, 200), ("create", creation, 409), *EVENING:
            self.assert_alike(*step)

    def test_the_last_result_and_a_finished_tournament(self):
        self.open()
        self.create("ab")
        self.assert_alike("game", {"match": 1, "winner": "a"})
        self.restart()
        self.assert_alike("annul", {"match": 1, "game": 1})

    def test_a_game_under_way_is_not_disturbed(self):
        a, b = self.open(self.cup(humans("ab"))).players().values()
        a.act("ready")
        b.act("ready")
        a.place("h8")
        for command, parameters in [
                ("add-time", {"player": "a", "time": "1h"}), ("withdraw", {"player": "b"}),
                ("forfeit", {"match": 1, "player": "b", "scope": "game"}), ("paper", {"match": 1}),
                ("pause", {}), ("stop", {}), ("drain", {"tournament": None}),
                ("stop", {"tournament": None})]:
            self.preview(self.do, command, dry_run=True, **parameters)
            game = a.me()["game"]
            self.assertEqual((game["turn"], game["players"][0]["turn_ms"]), ("b", 600_000), command)
        self.assert_alike("add-time", {"player": "a", "time": "1h"})
        b.place("i9")
        b.act("resign")
        wait_for(lambda: a.game()["game"] == 2)
        self.assert_alike("add-time", {"player": "a", "time": "1h"}, 409)

    def test_links_stay_valid(self):
        a = self.open(self.cup(humans("ab"), on_paper="yes")).players()["a"]
        self.preview(self.do, "renew", player="a", dry_run=True)
        self.preview(self.do, "renew", tournament=None, dry_run=True)
        self.assertEqual((a.me()["name"], self.daemon.organiser()), ("a", self.token))

    def test_commands_that_name_a_file(self):
        self.open()
        self.cup(humans("ab"), on_paper="yes")
        for words, status in [(["add", "cup.ini"], 0), (["add", "missing.ini"], 2),
                              (["backup", "copy.db"], 0), (["backup", "copy.db"], 2)]:
            dry = self.preview(self.gomokud, "ctl", "--json", *words, "dry_run", status=status)
            real = self.gomokud("ctl", "--json", *words, status=status)
            if status == 0:
                self.assertLessEqual(json.loads(real.stdout).keys(), json.loads(dry.stdout).keys())
                self.assertEqual(json.loads(dry.stdout)["message"],
                                 json.loads(real.stdout)["message"])
            else:
                self.assertEqual((dry.stdout, dry.stderr), (real.stdout, real.stderr))

    def test_an_import(self):
        self.open()
        self.write("games.jsonl", json.dumps({"black": "x", "white": "y", "rule": "freestyle",
                                              "size": 15, "moves": FIVE.split(), "result": "1-0"}))
        self.gomokud("import", "--db", "other.db", "--name", "old", "games.jsonl")
        self.preview(self.daemon.ctl, "import", "other.db", "old", "dry_run")
        self.daemon.ctl("import", "other.db", "old")
        self.assertEqual(self.report("old")["games"], 1)


if __name__ == "__main__":
    harness.main()
