"""Players and engine versions outlive a tournament, however it comes into a database."""
import json
import os

import harness
from daemon_case import DaemonCase
from engine_case import EngineCase, scripted


class People(DaemonCase):
    def create(self, daemon, name, people):
        return daemon.command("create", name=name, people=people).get("notes", [])

    def test_members_return_and_namesakes_are_told_apart(self):
        daemon = self.serve()
        self.assertEqual(daemon.command("players"), {"players": []})
        self.assertIn("empty", daemon.ctl("players"))
        self.assertEqual(self.create(daemon, "one", "An\t1500\t10A1\nBình\t1400\t10A1"), [])
        notes = self.create(daemon, "two", "An\t1600\t10A2\nBình\t1450\t10A1")
        self.assertIn("Taken for a returning member: Bình", notes)
        self.assertEqual(
            [(player["name"], player["id"], player["club"], player["tournaments"])
             for player in json.loads(daemon.ctl("--json", "players"))["players"]],
            [("An (10A1)", None, "10A1", ["one"]), ("An (10A2)", None, "10A2", ["two"]),
             ("Bình", None, "10A1", ["one", "two"])])
        self.assertRegex(daemon.ctl("players"), r"\nBình +10A1 +person +2\n")
        self.assertIn("Số giải", daemon.ctl("players", env={**os.environ, "LC_ALL": "vi_VN"}))
        self.assertEqual(self.query("SELECT rating FROM entries WHERE player = 'Bình'"
                                    " ORDER BY tournament"), [(1400,), (1450,)])

    def test_correcting_a_club_in_the_file_corrects_who_the_entry_is(self):
        self.cup("[human An]\nclub = Huế\n[human Chi]\n", file="one.ini")
        for club, names in ("Vinh", ["An (Huế)", "An (Vinh)", "Chi"]), ("Huế", ["An", "Chi"]):
            self.cup(f"[human An]\nclub = {club}\n[human Chi]\n", file="two.ini")
            daemon = self.serve("one.ini", "two.ini")
            self.assertEqual([player["name"] for player in daemon.command("players")["players"]],
                             names)
            daemon.stop()

    def test_an_import_beside_a_daemon_joins_the_register_but_for_default_names(self):
        daemon = self.serve()
        self.write("games.sgf", "(;GM[4]SZ[15]PB[alpha]RE[B+];B[hh])")
        self.gomokud("import", "--name", "one", "games.sgf")
        told = self.gomokud("import", "--name", "two", "games.sgf")
        self.assertIn("returning member: alpha", told.stdout + told.stderr)
        self.assertIn("default name: White", told.stdout + told.stderr)
        self.assertEqual(daemon.command("players")["players"],
                         [{"name": "alpha", "id": None, "club": None, "engine": True,
                           "tournaments": ["one", "two"]}])


class Engines(EngineCase):
    def setUp(self):
        super().setUp()
        self.build("first")
        self.tournament({"command": "./a"}, games=2)

    def build(self, mark):
        self.write("a", f"#!/bin/sh\n# {mark}\nexec {scripted()['command']}\n").chmod(0o755)

    def versions_of_a(self, db="gomokud.db"):
        return self.query("SELECT tournament, game, iif(black = 'a', black_version, white_version)"
                          " FROM game_versions ORDER BY 1, 2", db=db)

    def test_each_game_knows_the_version_that_played_it(self):
        self.gomokud("run", "cup.ini")
        self.build("second")
        self.gomokud("run", "cup.ini", "--set", "games=3", "--accept-changes")
        self.build("first")
        self.gomokud("run", "cup.ini", "--set", "name=later")
        self.assertEqual(self.versions_of_a(), [("cup", 1, 1), ("cup", 2, 1), ("cup", 3, 2),
                                                ("later", 1, 1), ("later", 2, 1)])

    def test_a_merge_gives_the_targets_own_players_and_versions(self):
        self.tournament(engines={"c": scripted(), "a": {"command": "./a"}}, name="before")
        self.gomokud("run", "cup.ini")
        self.build("second")
        self.tournament({"command": "./a"}, games=4)
        for shard in 1, 2:
            self.gomokud("run", "cup.ini", "--db", f"{shard}.db", "--shard", f"{shard}/2")
        self.assertIn("returning member: a", self.gomokud("merge", "1.db", "2.db").stderr)
        self.assertEqual(self.query("SELECT id, name, tournaments FROM players ORDER BY id"),
                         [(1, "c", 1), (2, "a", 2), (3, "b", 1)])
        self.assertEqual([version for _, _, version in self.versions_of_a()], [1, 2, 2, 2, 2])

    def test_a_merged_game_keeps_its_version_though_shards_changed_builds_apart(self):
        self.tournament({"command": "./a"}, games=4)
        self.gomokud("run", "cup.ini", "--db", "1.db", "--shard", "1/2")
        self.query("DELETE FROM game WHERE number = 2", db="1.db")
        self.query("UPDATE tournament SET state = 'paused'", db="1.db")
        self.build("second")
        self.gomokud("run", "cup.ini", "--db", "2.db", "--shard", "2/2")
        self.gomokud("run", "cup.ini", "--db", "1.db", "--shard", "1/2", "--accept-changes")
        for db, shards, versions in (("12.db", ("1.db", "2.db"), [1, 2, 2, 2]),
                                     ("21.db", ("2.db", "1.db"), [2, 1, 1, 1])):
            self.gomokud("merge", "--db", db, *shards)
            self.assertEqual([version for _, _, version in self.versions_of_a(db)], versions)


if __name__ == "__main__":
    harness.main()
