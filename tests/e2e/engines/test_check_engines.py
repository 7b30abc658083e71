"""`check --engine` and `check --json`."""
import json

import harness
from engine_case import EngineCase, sparring


class Check(EngineCase):
    def setUp(self):
        super().setUp()
        self.tournament(engines={"a": sparring(1), "gone": {"command": "./gone"},
                                 "left": sparring(1, withdrawn="yes")}, format="round-robin")

    def check(self, *words, status=0):
        return json.loads(self.gomokud("check", "cup.ini", "--json", *words, status=status).stdout)

    def test_only_the_named_engines_are_tried(self):
        text = self.gomokud("check", "cup.ini", "--engine", "left").stdout
        self.assertEqual([line for line in text.splitlines() if line.startswith("Engine")],
                         ["Engine left"])
        self.assertIn("only a, gone, left",
                      self.gomokud("check", "cup.ini", "--engine", "b", status=2).stderr)

    def test_json_has_the_settings_and_the_schedule(self):
        found = self.check()
        self.assertEqual((found["ok"], found["error"], found["engines"]), (True, None, []))
        self.assertEqual(found["settings"]["size"], "15")
        self.assertEqual(found["players"][1]["settings"]["command"], "./gone")
        self.assertIn(({"a", "gone"}, 1), [({match["first"], match["second"]}, match["most_games"])
                                           for match in found["schedule"]])

    def test_json_names_what_failed(self):
        found = self.check("--engines", status=2)
        good, broken = found["engines"]
        self.assertEqual((found["ok"], good["ok"], broken["ok"]), (False, True, False))
        self.assertIs(good["plays_rule"], True)
        self.assertGreater(good["game_moves"], 8)
        self.assertIn("no program file", broken["error"])
        found = self.check("--set", "size=1", status=2)
        self.assertEqual((found["ok"], found["settings"]), (False, None))
        self.assertIn("size", found["error"])


if __name__ == "__main__":
    harness.main()
