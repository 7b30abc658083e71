"""`create` and `add` make the tournament that was asked for, or say why not."""
import os
import signal
import subprocess
import unicodedata
from contextlib import suppress
from pathlib import Path

import harness
from command_case import FIVE, PAPER, CommandCase, humans
from harness import wait_for

QUICK = {"best_of": 1, "move_limit": 4, "opening": "standard"}


def engines(*names):
    return "".join(f"[engine {name}]\ncommand = ./{name}\n" for name in names)


class TakenNames(CommandCase):
    def test_every_stored_tournament_keeps_its_name(self):
        league = {**PAPER, "format": "round-robin", "move_time": "10m"}
        self.open(self.cup(humans("xy"), file="ran.ini", **league), program="run")
        self.do("game", tournament="ran", match=1, moves=FIVE)
        wait_for(lambda: self.report()["state"] == "finished")
        self.daemon.kill()  # it would linger, for the pages to show the end
        self.gomokud("export", "--format", "sgf", "--out", "games.sgf")
        self.gomokud("import", "--name", "imported", "games.sgf")
        self.open(self.cup(humans("xy"), file="paused.ini", **league), program="run")
        self.restart()
        self.create("xy", name="Huế", **league)
        self.do("game", tournament="Huế", match=1, winner="x")
        self.restart()
        self.create("xy", name="waiting", start=False, **league)
        codes = {self.refuse("create", name=name, settings=league, people=people)
                 for name in ("ran", "paused", "imported", "Huế", "waiting",
                              unicodedata.normalize("NFD", "Huế"))
                 for people in ("x\ny\nz", "x\ny", "v\nw")}
        self.assertEqual(len(codes), 1, codes)
        self.assertNotIn(None, codes)


class EnginesOfOneName(CommandCase):
    def setUp(self):
        super().setUp()
        for folder in "first", "second":
            for name in "alpha", "beta":
                self.engine(f"{folder}/{name}")
            self.cup(engines("alpha", "beta"), file=f"{folder}/{folder}.ini", **QUICK)

    def create_final(self):
        self.daemon.ctl("create", "final", "entries_from=second", "qualifiers=2",
                        *(f"{key}={value}" for key, value in QUICK.items()))

    def assert_seconds_engines_play(self):
        paths = [f"{folder}/{name}" for folder in ("first", "second") for name in ("alpha", "beta")]
        before = list(map(self.launches, paths))
        self.do("start", tournament="final")
        self.wait_until_finished("final")
        self.assertEqual([path for path, count in zip(paths, before)
                          if self.launches(path) > count], paths[2:])

    def play_both(self):
        self.open("first", "second")
        for name in "first", "second":
            self.wait_until_finished(name)

    def test_qualifiers_bring_their_own_commands(self):
        self.play_both()
        self.create_final()
        self.assert_seconds_engines_play()

    def test_and_keep_them_through_a_restart(self):
        self.play_both()
        self.create_final()
        self.restart()
        self.assert_seconds_engines_play()

    def test_from_a_tournament_of_run_beside_declared_engines(self):
        self.gomokud("run", "second/second.ini")
        self.write("first/engines.txt", engines("alpha", "beta"))
        self.open("--engines", "first/engines.txt")
        self.create_final()
        self.assert_seconds_engines_play()

    def test_a_name_that_two_engines_have_is_not_guessed_in_silence(self):
        self.play_both()
        answer = self.send("create", name="cup", engines=["alpha"], people="An")
        said = answer.body.get("notes", []) if answer.status == 200 else [answer.body["error"]]
        self.assertIn("alpha", " ".join(said), answer.body)


class NobodyIsDropped(CommandCase):
    def setUp(self):
        super().setUp()
        self.open()

    def assert_entered_or_noted(self, names, tournament, **parameters):
        answer = self.do("create", name=tournament, settings={**PAPER, "format": "knockout"},
                         **parameters)
        entries, notes = self.entries(tournament), " ".join(answer.get("notes", []))
        self.assertEqual([name for name in names if name not in entries and name not in notes], [],
                         answer)
        return entries

    def test_a_line_that_may_be_a_title_or_a_total(self):
        for number, lines in enumerate([["Giai Nhân", "An", "Bình"], ["Mary Cup", "An", "Bình"],
                                        ["#1 Fan", "An", "Bình"], ["Danh sách:", "An", "Bình"],
                                        ["Giai Nhân", "Giai Kỳ", "An", "Bình", "Chi", "Dũng"],
                                        ["An", "Bình", "Total"]]):
            with self.subTest(lines):
                self.assert_entered_or_noted(lines, f"cup {number}", people="\n".join(lines))

    def test_a_line_above_a_header_and_a_column_that_is_not_read(self):
        entries = self.assert_entered_or_noted(
            ["Giai Nhân", "Phone"], "cup", people="Giai Nhân\nName\tPhone\nAn\t1\nBình\t2")
        self.assertEqual(list(entries), ["An", "Bình"])

    def test_ctl_shows_it(self):
        done = self.gomokud("ctl", "create", "cup", "-", "format=knockout",
                            stdin="Danh sách:\nAn\nBình\n")
        self.assertEqual(list(self.entries()), ["An", "Bình"])
        self.assertIn("Danh sách", done.stdout + done.stderr)

    def test_a_clean_list_is_entered_whole(self):
        people = ["Nguyễn Giai", "An", "Bình"]
        self.create(people, format="knockout")
        self.assertEqual(list(self.entries()), people)

    def test_people_and_engines_beside_qualifiers(self):
        self.engine("alpha")
        self.write("engines.ini", engines("alpha"))
        self.restart("--engines", "engines.ini")
        self.create(["An", "Bình", "Chi"], format="gauntlet")
        for match in self.matches():
            self.do("game", match=match["match"], winner=match["players"][1 - match["match"] % 2])
        self.wait_until_finished()
        for name, players in [("Khách", {"people": "Khách\nMời"}), ("Bình", {"people": "Bình"}),
                              ("alpha", {"engines": ["alpha"]})]:
            with self.subTest(name):
                entries = self.assert_entered_or_noted([name], f"with {name}", entries_from="cup",
                                                       qualifiers=2, **players)
                self.assertLessEqual({"An", "Chi"}, set(entries))


class TooManyMatches(CommandCase):
    def test_create_refuses_them(self):
        self.open()
        codes = {self.refuse("create", (400, 409, 413), name="cup", settings=settings,
                             people="\n".join(f"p{number}" for number in range(count)))
                 for count, settings in [(1415, {"format": "round-robin"}),
                                         (46, {"format": "round-robin", "cycles": 1000}),
                                         (1002, {"format": "gauntlet", "cycles": 1000})]}
        self.assertEqual(len(codes), 1, codes)
        self.assertNotIn(None, codes)

    def test_so_do_add_and_a_reload(self):
        (self.folder / "events").mkdir()
        self.open("events")
        self.cup(humans(f"p{number}" for number in range(1415)), file="events/cup.ini",
                 format="round-robin")
        self.daemon.ctl("add", "events/cup.ini", status=2)
        self.daemon.reload()
        self.assertEqual(self.query("SELECT name FROM tournament"), [])

    def test_so_does_a_late_entry(self):
        self.open()
        self.create([f"p{number}" for number in range(45)], start=False, format="round-robin",
                    cycles=1000)
        self.refuse("enter", (400, 409, 413), player="one more")


class NoLegalRound(CommandCase):
    """`start` and `resume` succeed only if play goes on."""

    def serve_swiss(self, avoid):
        self.open()
        self.daemon.ctl("add", self.cup(humans("abcd", a=f"avoid = {avoid}"), format="swiss",
                                        rounds=2, best_of=1, on_paper="yes"))

    def test_start(self):
        self.serve_swiss("b, c, d")
        self.assertEqual(self.send("start").status, 409)
        self.assertNotEqual(self.status()["state"], "running")

    def test_resume_until_the_cause_is_gone(self):
        self.serve_swiss("b, d")
        self.do("start")
        self.win_round(1)
        wait_for(lambda: self.status()["trouble"])
        for command in "resume", "start":
            self.assertEqual(self.send(command).status, 409)
            self.assertEqual(self.status()["state"], "paused")
        self.do("withdraw", player="a")
        self.send("resume")
        status = self.status()
        self.assertEqual([status[key] for key in ("state", "trouble", "round")],
                         ["running", None, 2])


class HugeEngine(CommandCase):
    """Its file ends in a hole that would take minutes to hash, until the test cuts that off.
    An engine that changes so may then be refused."""

    def setUp(self):
        super().setUp()
        (self.folder / "events").mkdir()
        self.open("events")
        self.create("ab", best_of=9)
        self.file = self.engine("events/huge")
        self.size = self.file.stat().st_size
        os.truncate(self.file, 1 << 38)
        self.addCleanup(os.truncate, self.file, self.size)
        self.cup(humans("x") + engines("huge"), file="events/other.ini")

    def is_being_read(self):
        for descriptor in Path(f"/proc/{self.daemon.process.pid}/fd").iterdir():
            with suppress(OSError):
                if descriptor.readlink() == self.file:
                    return True
        return False

    def assert_results_go_in(self):
        wait_for(self.is_being_read)
        self.do("game", match=1, winner="a")
        self.create("cd", name="third")
        self.assertTrue(self.is_being_read(), "the commands waited for the hash")
        os.truncate(self.file, self.size)

    def test_while_it_is_added(self):
        adding = subprocess.Popen([harness.GOMOKUD, "ctl", "add", "events/other.ini"],
                                  cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(adding.__exit__, None, None, None)
        self.addCleanup(adding.kill)
        self.assert_results_go_in()
        adding.communicate(timeout=harness.PATIENCE)

    def test_while_a_reload_finds_it(self):
        self.daemon.process.send_signal(signal.SIGHUP)
        self.assert_results_go_in()
        wait_for(lambda: "Reloaded." in self.daemon.log())


if __name__ == "__main__":
    harness.main()
