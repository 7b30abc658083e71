"""The organiser's commands, through `ctl` and HTTP, against a real daemon."""
import json
import re
import socket
import stat

import harness
from command_case import FIVE
from daemon_case import DaemonCase
from harness import wait_for

SPARRING = f'command = "{harness.SPARRING}" --level 1\n'


class CtlCase(DaemonCase):
    def ctl(self, *words, **options):
        return self.gomokud("ctl", *words, **options).stdout

    def refused(self, cause, *words, status=2):
        self.assertIn(cause, self.gomokud("ctl", *words, status=status).stderr)

    def status(self, tournament="cup"):
        return json.loads(self.ctl("--json", "status", tournament))

    def matches(self, tournament="cup"):
        return [match for round_ in self.status(tournament)["rounds"]
                for match in round_["matches"]]

    def wait_until_finished(self, tournament="cup"):
        wait_for(lambda: self.status(tournament)["state"] == "finished")


class Words(CtlCase):
    def test_help_and_manual_list_the_same_commands(self):
        in_help = re.findall(r"^  ([a-z][a-z-]+)", self.ctl("--help"), re.MULTILINE)
        manual = (harness.ROOT / "docs/commands.md").read_text("utf-8")
        tables = manual[manual.index("## Tournaments"):manual.index("## Status")]
        self.assertIn("add-time", in_help)
        self.assertCountEqual(in_help, re.findall(r"^\| `([a-z-]+)[ `]", tables, re.MULTILINE))

    def test_without_a_daemon(self):
        self.refused("no daemon holds gomokud.db", "status", status=1)
        self.refused("did you mean status", "staus")
        self.serve().kill()
        self.refused("no daemon holds gomokud.db", "status", status=1)
        self.serve()
        self.assertEqual(self.ctl("status"), "There is no tournament yet.\n")

    def test_the_tournament_may_be_left_out_where_there_is_one(self):
        self.serve(self.cup())
        self.ctl("check-in", "An")
        self.ctl("check-in", "cup", "Bình")
        self.ctl("check-in", "player=An", "undo")
        self.assertEqual([each["checked_in"] for each in self.status()["entries"]], [False, True])
        self.refused("usage: gomokud ctl withdraw [TOURNAMENT] PLAYER [REASON]", "withdraw", "cup")
        self.refused('no tournament "cap"', "stop", "cap")
        self.refused("whole number", "reopen", "one")
        self.refused("too many", "withdraw", "cup", "An", "went", "home")
        self.refused("no parameter", "withdraw", "An", "raeson=ill")
        self.cup(file="more/plate.ini")
        self.ctl("add", "more/plate.ini")
        self.refused("name one of the tournaments: cup, plate", "pause")
        self.refused("already", "add", "cup.ini")
        self.refused("missing.ini", "add", "missing.ini")

    def test_a_tournament_that_run_made_is_not_taken_for_a_player(self):
        self.gomokud("run", self.write("s.ini", "[tournament]\nname = s\ngames = 2\nsize = 9\n"
                                       f"move_limit = 6\n[engine a]\n{SPARRING}"
                                       f"[engine b]\n{SPARRING}"))
        self.serve(self.cup())
        self.ctl("set", "s", "place=Huế")
        self.assertEqual(self.status("s")["settings"]["place"], "Huế")


class Socket(CtlCase):
    def test_it_is_private_and_works_under_a_long_path(self):
        for database in ("short.db", "a" * 120 + "/" + "b" * 120 + ".db"):
            (self.folder / database).parent.mkdir(exist_ok=True)
            daemon = self.serve("--db", database, umask=0)
            path = self.folder / (database + ".sock")
            self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
            self.assertIn("exits", self.ctl("--db", database, "stop"))
            daemon.wait()
            self.assertFalse(path.exists())

    def connect(self):
        client = socket.socket(socket.AF_UNIX)
        self.addCleanup(client.close)
        client.settimeout(harness.PATIENCE)
        client.connect(str(self.folder / "gomokud.db.sock"))
        return client

    def test_bad_clients_harm_nobody(self):
        daemon = self.serve(self.cup())
        self.connect().sendall(b'{"command": ')
        with self.connect() as impatient:
            impatient.sendall(b'{"command": "status", "tournament": "cup"}\n')
        for request, status in ((b"hello\n", 400), (b"[]\n", 400), (b" " * (2**20 + 1), 413)):
            client = self.connect()
            client.sendall(request)
            with client.makefile() as answer:
                self.assertEqual(json.loads(answer.readline())["status"], status)
        self.ctl("drain")
        daemon.wait()


class ClubEvening(CtlCase):
    def test_a_swiss_on_paper_and_its_final(self):
        daemon = self.serve()
        self.refused("for 3, choose another format", "create", "cup", "An\nBình\nChi")
        self.ctl("create", "cup", "-", "format=swiss", "rounds=2", "best_of=1", "on_paper=yes",
                 "check_in=yes", "rounds_by_hand=yes",
                 stdin="Name\tRating\r\nAn\t1900\r\nBình\t1800\r\nChi\t1700\r\nDũng\t1600\r\n")
        self.refused("two players", "start")
        for name in ("An", "Bình", "Chi"):
            self.ctl("check-in", name)
        self.ctl("enter", "Em", "1500", "Huế")
        self.assertIn("withdrawn: Dũng", self.ctl("start"))
        self.assertTrue(self.status()["round_waits"])
        self.ctl("swap", "Chi", "Em")
        self.assertEqual([set(match["players"]) for match in self.matches()],
                         [{"An", "Em"}, {"Bình", "Chi"}])
        self.ctl("start-round")
        self.ctl("game", 1, "Em", "Em", FIVE)
        self.ctl("game", 2, "Bình")
        self.assertIn("Round 2 will be paired again", self.ctl("correct", 1, 1, "An", "mixed up"))
        self.assertEqual(set(self.matches()[2]["players"]), {"An", "Bình"})
        self.ctl("start-round")
        self.ctl("game", 3, "An")
        self.refused("not finished", "create", "final", "entries_from=cup", "qualifiers=2")
        self.ctl("forfeit", 4, "both")
        self.wait_until_finished()
        self.assertEqual([(row["name"], row["points"]) for row in self.report()["standings"][:2]],
                         [("An", 2), ("Bình", 1)])
        first = self.export()[0]
        self.assertEqual((first["moves"], first["result"]), (FIVE.split(), "0-1"))
        for form in ("sgf", "pgn", "trf"):
            self.assertIn("Em", self.gomokud("export", "--format", form).stdout)
        # The list counts from the first player's side, and he had White.
        self.assertEqual(first["white"], self.matches()[0]["players"][0])
        self.assertRegex(self.ctl("status", "cup"), r"0-1 five +1-0 organiser +mixed up")
        self.ctl("create", "final", "entries_from=cup", "qualifiers=2")
        before = self.status("cup")["entries"], self.matches()
        daemon.stop()
        self.serve()
        self.assertEqual((self.status("cup")["entries"], self.matches()), before)
        finalists = self.status("final")["entries"]
        self.assertEqual([(each["name"], each["rating"]) for each in finalists],
                         [("An", 1900), ("Bình", 1800)])

    def test_a_game_in_the_browser(self):
        _, an, binh = self.begin()
        an.place("h8")
        self.assertEqual(self.matches()[0]["live"]["ready"], [True, True])
        self.ctl("add-time", "Bình", "1h")
        self.assertGreater(binh.game()["players"][1]["turn_ms"], 3600_000)
        self.ctl("pause")
        self.assertEqual(self.status()["state"], "paused")
        self.ctl("resume")
        self.ctl("paper", 1)
        wait_for(lambda: an.me()["paper"] and not an.me()["game"])
        self.ctl("paper", 1, "undo")
        self.assertEqual(an.game()["moves"], ["h8"])
        self.ctl("forfeit", 1, "An", "game")
        wait_for(lambda: an.game()["game"] == 2)
        self.ctl("game", 1, "Bình")
        self.wait_until_finished()
        self.ctl("correct", 1, 1, "An", "the phone was not hers")
        wait_for(lambda: an.game()["game"] == 3)
        self.assertEqual([game["moves"] for game in self.export()], [["h8"], []])

    def test_links_are_renewed_one_at_a_time(self):
        daemon = self.serve(self.cup())
        old, organiser = daemon.players(), daemon.organiser()
        self.assertRegex(self.ctl("links", "cup"),
                         r"\AAn\thttp://\S+/play#\S+\nBình\thttp://\S+/play#\S+\n\Z")
        code = daemon.command("links")["spectators"]["qr"]
        self.assertEqual({len(row) for row in code}, {len(code)})
        self.assertEqual([row[:8] for row in code[:3]], ["11111110", "10000010", "10111010"])
        self.assertEqual(self.ctl("renew", "An"), f"An\t{daemon.links()['An']}\n")
        self.refused("name a player", "renew", "cup")
        self.assertEqual(self.ctl("renew"), self.ctl("link"))
        self.assertEqual([daemon.request("GET", "/api/me", token).status
                          for token in (old["An"].token, old["Bình"].token, organiser)],
                         [401, 200, 401])

    def test_a_name_is_found_whatever_its_spaces(self):
        daemon, *_ = self.begin(players="[human Lê An]\n[human Bình]\n", game_time="10m")
        self.assertIn("Lê An", self.ctl("add-time", "Lê  An", "1m"))
        self.assertEqual(self.ctl("renew", "Lê  An"), f"Lê An\t{daemon.links()['Lê An']}\n")

    def test_a_backup_replaces_nothing(self):
        daemon = self.serve(self.cup())
        self.ctl("game", 1, "An")
        self.ctl("backup", "copy.db")
        self.assertEqual(self.report("--db", "copy.db")["games"], 1)
        for name in ("copy.db", "gomokud.db", "gomokud.db.key"):
            self.refused("exists already", "backup", name)
        self.refused("SQLite keeps", "backup", "gomokud.db-journal")
        self.refused("cannot write", "backup", "nowhere/copy.db")
        files = {daemon.command("backup")["file"] for _ in range(2)}
        self.assertEqual(files, set(map(str, self.folder.glob("gomokud-2*"))))
        self.assertEqual([self.query("PRAGMA integrity_check", db=file) for file in files],
                         [[("ok",)]] * 2)


class Engines(CtlCase):
    def serve_engines(self):
        self.write("stable/pbrain", f'#!/bin/sh\nexec "{harness.SPARRING}" "$@"\n').chmod(0o755)
        self.write("stable/all.ini", "[engine alpha]\ncommand = ./pbrain --level 1\n"
                                     f"[engine beta]\n{SPARRING}")
        return self.serve("--engines", "stable/all.ini")

    def test_declared_engines_play_and_qualify(self):
        daemon = self.serve_engines()
        self.assertEqual(self.ctl("engines"), "alpha\nbeta\n")
        settings = {"best_of": 1, "size": 9, "move_time": "5s", "move_limit": 12, "pin": False}
        daemon.command("create", name="cup", engines=["alpha", "beta"], settings=settings)
        self.assertEqual(self.status()["state"], "waiting")
        self.ctl("start")
        self.wait_until_finished()
        daemon.command("create", name="final", entries_from="cup", qualifiers=2, settings=settings)
        self.ctl("start", "final")
        self.wait_until_finished("final")
        self.assertNotEqual(self.matches("final")[0]["games"][0]["reason"], "crash")

    def test_results_change_while_engines_play(self):
        self.serve(self.cup(f"[engine a]\n{SPARRING}[engine b]\n{SPARRING}", best_of=None,
                            games=100000, concurrency=2, move_limit=4))
        for _ in range(20):
            self.ctl("forfeit", 1, "both", "game")
        self.ctl("stop", "cup")
        self.assertEqual(sum(game["reason"] == "organiser" for game in self.export()), 20)
        self.assertIsNone(self.status()["trouble"])

    def test_http_names_no_file_or_program(self):
        daemon = self.serve_engines()
        create = {"command": "create", "name": "cup", "people": "An\nBình"}
        cases = [(403, {"command": "add", "file": str(self.folder / self.cup())}),
                 (403, {"command": "backup", "file": str(self.folder / "copy.db")}),
                 (404, {**create, "engines": ["./pbrain"]}),
                 (400, {**create, "settings": {"command": "true"}}),
                 (400, {**create, "settings": {"name": "other"}}),
                 (400, {**create, "people": "An"}),
                 (404, {"command": "start"})]
        cases += [(403, {**create, "settings": {key: "cup.ini"}})
                  for key in ("book", "Roster", "pairing-program")]
        for status, request in cases:
            answer = daemon.request("POST", "/api/commands", daemon.organiser(), request)
            self.assertEqual(answer.status, status, (request, answer.body))
        self.assertEqual(daemon.command("status")["tournaments"], [])

    def test_a_file_of_engines_holds_nothing_else(self):
        for text, cause in (("[human An]\n", "all.ini:1: a file of engines"),
                            ("[engine a]\ncommand = ./missing\n", "all.ini:1: engine a")):
            self.write("all.ini", text)
            done = self.gomokud("serve", "--listen", "127.0.0.1:0", "--engines", "all.ini",
                                status=2)
            self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    harness.main()
