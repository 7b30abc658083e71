"""`gomokud import` while a daemon holds the database, its encodings, and the register."""
import json
import os
import re
import subprocess

import harness
from daemon_case import Daemon, DaemonCase

FIVE = ["h8", "a1", "i8", "a3", "j8", "a5", "k8", "a7", "l8"]


def record(**fields):
    return json.dumps({"rule": "standard", "size": 15, "black": "a", "white": "b", "moves": FIVE,
                       "result": "1-0", **fields}, ensure_ascii=False) + "\n"


def league(games):
    """More entries, matches and games than one step holds, with gaps between the matches."""
    return "".join(record(black=f"p{i % 150}", white=f"q{i % 50}", match=1000 - 2 * (i % 150),
                          times_ms=[i] * 9) for i in games)


class BesideADaemon(DaemonCase):
    def both(self, *words, status=0):
        """Imports into the daemon's database and into one without, which must come to the same."""
        live, alone = (self.gomokud("import", "--db", database, *words, status=status)
                       for database in ("gomokud.db", "alone.db"))
        for done in live, alone:  # a slow machine shows progress
            done.stderr = re.sub(r"(?m)^Importing: .*\n", "", done.stderr)
        self.assertEqual((live.stdout, live.stderr), (alone.stdout, alone.stderr))
        return live

    def check_same(self, name):
        for command in ("report", "--format", "json"), ("export", "--format", "sgf"):
            self.assertEqual(self.gomokud(*command, name).stdout,
                             self.gomokud(*command, name, "--db", "alone.db").stdout)
        self.assertEqual(list(self.folder.glob("*staging*")), [])

    def test_it_says_and_stores_what_it_does_alone(self):
        daemon = self.serve()
        self.assertEqual(daemon.get("/api/tournaments"), [])
        self.write("in/first", (league(range(400)) + "{\n" + record(result="0-1")).encode())
        done = self.both("--name", "old", "in", status=2)
        self.assertEqual(done.stdout, "old: 401 games added, 0 already there\n")
        self.assertRegex(done.stderr, r"in/first:401: .*JSON.*\nin/first:402: .*contradict")
        self.check_same("old")
        self.assertEqual(daemon.get("/api/tournaments/old"), self.report("old"))

        self.write("more", (league(range(300, 500)) + record(black="late")).encode())
        self.assertIn("101 games added, 100 already", self.both("--name", "old", "more").stdout)
        self.check_same("old")
        listed, = daemon.get("/api/tournaments")
        self.assertEqual((listed["state"], listed["games"]), ("finished", 502))
        self.assertEqual(daemon.get("/api/tournaments/old"), self.report("old"))

    def test_entries_are_found_in_the_register(self):
        self.serve()
        self.write("one", record(black="Rapfi").encode())
        self.write("two", record(black="Rapfi", white="c").encode())
        self.assertNotIn("Rapfi", self.both("--name", "one", "one").stdout)
        self.assertIn("Rapfi", self.both("--name", "two", "two").stdout)
        self.assertEqual(self.query("SELECT p.name, count(*) FROM entry JOIN player p"
                                    " ON p.id = player_id GROUP BY p.id ORDER BY p.name"),
                         [("Rapfi", 2), ("b", 1), ("c", 1)])

    def test_a_refusal_keeps_nothing(self):
        self.serve(self.cup())
        self.write("crowd", "".join(record(black=f"b{i}", white=f"w{i}", moves=[])
                                    for i in range(5001)).encode())
        self.write("prose", b"Hello")
        self.assertIn("more than 10000", self.both("--name", "old", "crowd", status=2).stderr)
        self.assertIn("not a file of games", self.both("--name", "old", "prose", status=2).stderr)
        self.assertIn("played here",
                      self.gomokud("import", "--name", "cup", "crowd", status=2).stderr)
        self.assertEqual(self.query("SELECT name FROM tournament"), [("cup",)])
        self.assertEqual(list(self.folder.glob("*staging*")), [])

    def start_from_pipe(self, name):
        """Returns the import, and the pipe once the import is reading it."""
        os.mkfifo(self.folder / name)
        process = self.enterContext(subprocess.Popen(
            [harness.GOMOKUD, "import", "--name", name, name], cwd=self.folder,
            stdout=subprocess.PIPE, encoding="utf-8"))
        self.addCleanup(process.kill)
        return process, self.enterContext(open(self.folder / name, "w"))

    def test_play_goes_on_while_it_waits_for_its_input(self):
        _, an, binh = self.begin()
        process, pipe = self.start_from_pipe("slow")
        an.place("h8")
        binh.place("h9")
        self.write("game", record().encode())
        self.assertIn("in use", self.gomokud("import", "--name", "x", "game", status=2).stderr)
        pipe.write(record())
        pipe.close()
        self.assertIn("1 game added", process.communicate(timeout=harness.PATIENCE)[0])
        self.assertEqual(an.game()["moves"], ["h8", "h9"])

    def test_one_that_was_killed_does_not_hinder_the_next(self):
        self.serve()
        self.write("game", record().encode())
        self.gomokud("import", "--name", "old", "game")
        process, _ = self.start_from_pipe("old")
        process.kill()
        process.wait()
        self.assertIn("1 game added", self.gomokud("import", "--name", "new", "game").stdout)
        self.assertEqual(list(self.folder.glob("*staging*")), [])

    def test_beside_run(self):
        daemon = Daemon(self, ["run", "--listen", "127.0.0.1:0", self.cup()])
        self.write("game", record().encode())
        self.both("--name", "old", "game")
        self.assertEqual(daemon.get("/api/tournaments/old")["games"], 1)

    def test_the_command_itself(self):
        daemon = self.serve()
        for database, black in ("a.db", "a"), ("z.db", "z"):
            self.write("game", record(black=black).encode())
            self.gomokud("import", "--db", database, "--name", "old", "game")
        request = {"command": "import", "file": str(self.folder / "a.db")}
        self.assertEqual(
            daemon.request("POST", "/api/commands", daemon.organiser(), request).status, 403)
        daemon.ctl("import", "a.db", "dry_run=yes")
        self.assertEqual(self.query("SELECT count(*) FROM tournament"), [(0,)])
        self.assertIn("1 game added", daemon.ctl("import", "a.db"))
        self.assertIn("import-differs", daemon.ctl("--json", "import", "z.db", status=2))
        self.assertIn("game", self.gomokud("ctl", "import", "game", status=2).stderr)
        self.assertEqual([game["black"] for game in self.export("old")], ["a"])


class Encodings(harness.Case):
    def test_a_named_encoding_is_read_and_a_missing_one_asked_for(self):
        texts = {"sgf": "(;GM[4]RU[Renju]PB[Müller]PW[Šimek]RE[B+R];B[hh])",
                 "jsonl": record(black="Müller", white="Šimek"),
                 "large": record(black="Müller", white="Šimek", padding="x" * 2_000_000)}
        for name, text in texts.items():
            with self.subTest(name):
                self.write(name, text.encode("cp1250"))
                self.assertIn("--encoding",
                              self.gomokud("import", "--name", name, name, status=2).stderr)
                self.gomokud("import", "--name", name, "--encoding", "Windows-1250", name)
                game, = self.export(name)
                self.assertEqual((game["black"], game["white"]), ("Müller", "Šimek"))


if __name__ == "__main__":
    harness.main()
