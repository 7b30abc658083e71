"""A file proposes only the keys in which it differs from the file as last read, so that editing it
never undoes a command: on restarting `run` or `serve`, on SIGHUP, and in a migrated database."""
import sqlite3
from contextlib import closing
from pathlib import Path

import harness
from command_case import CommandCase, humans

FIELD = "abcdefgh"
SWISS = {"format": "swiss", "rounds": 5, "best_of": 1, "on_paper": "yes", "seed": 1}


class FileCase(CommandCase):
    def write_cup(self, names=FIELD, settings=None, **keys_by_name):
        self.cup(humans(names, **keys_by_name), **{**SWISS, **(settings or {})})

    def column(self, key):
        return {name: entry[key] for name, entry in self.entries().items() if entry[key]}

    def absent(self):
        return {name: status for name, status in self.column("status").items()
                if status != "active"}


class Edits:
    """The tests, for each way in which a daemon reads a file again."""

    def first_read(self, *names, **keys):
        self.write_cup(*names, **keys)
        self.open("cup.ini", program=self.program)

    def edit(self, *names, **keys):
        self.write_cup(*names, **keys)
        self.read_again()

    def test_a_disqualified_or_withdrawn_player_stays_so(self):
        self.first_read()
        self.do("disqualify", player="a")
        self.do("withdraw", player="b")
        matches = self.matches()
        self.edit(a="club = Huế", b="rating = 1500")
        self.assertEqual(self.absent(), {"a": "disqualified", "b": "withdrawn"})
        self.assertEqual((self.column("club"), self.column("rating")), ({"a": "Huế"}, {"b": 1500}))
        self.assertEqual(self.matches(), matches)

    def test_withdrawing_a_disqualified_player_and_taking_it_back_lifts_nothing(self):
        self.first_read()
        self.do("disqualify", player="a")
        for keys in "withdrawn = yes", "withdrawn = no":
            self.edit(a=keys)
            self.assertEqual(self.absent(), {"a": "disqualified"})

    def test_a_bye_stays_and_so_does_its_undoing(self):
        self.first_read(b="byes = 4")
        self.do("bye", player="a", round=3)
        self.do("bye", player="b", round=4, undo=True)
        self.edit(a="rating = 1500", b="byes = 4\nrating = 1400")
        self.assertEqual(self.column("byes"), {"a": [3]})
        self.assertEqual(self.column("rating"), {"a": 1500, "b": 1400})

    def test_the_files_byes_change_beside_those_of_a_command(self):
        self.first_read(a="byes = 2")
        self.do("bye", player="a", round=3)
        self.edit(a="byes = 4")
        self.assertEqual(self.column("byes"), {"a": [3, 4]})

    def test_a_player_who_was_brought_back_stays_in(self):
        self.first_read(a="withdrawn = yes\nrating = 1200")
        self.do("enter", player="a", rating=1300)
        self.edit(a="withdrawn = yes\nrating = 1200\nclub = Huế")
        self.assertEqual((self.absent(), self.column("rating"), self.column("club")),
                         ({}, {"a": 1300}, {"a": "Huế"}))

    def test_a_late_entry_stays_and_may_be_written_down_later(self):
        self.first_read()
        self.do("enter", player="late", rating=1700, club="Vinh")
        self.edit([*FIELD, "later"])
        self.assertEqual(list(self.entries()), [*FIELD, "late", "later"])
        self.edit([*FIELD, "later", "late"], late="rating = 1750")
        self.assertEqual(list(self.entries()), [*FIELD, "late", "later"])
        self.assertEqual((self.column("rating"), self.column("club")),
                         ({"late": 1750}, {"late": "Vinh"}))

    def test_what_the_file_does_change_is_done_each_time(self):
        self.first_read()
        self.edit(a="withdrawn = yes\nclub = Huế", b="byes = 3")
        self.assertEqual((self.absent(), self.column("byes"), self.column("club")),
                         ({"a": "withdrawn"}, {"b": [3]}, {"a": "Huế"}))
        self.edit()
        self.assertEqual((self.absent(), self.column("byes"), self.column("club")), ({}, {}, {}))

    def test_pairings_rulings_check_ins_and_links_stay(self):
        self.first_read()
        self.do("swap", player="a", other="b")
        self.do("forfeit", match=1, player="first")
        self.do("score", match=2, first=0, second=1)
        self.do("paper", match=3, undo=True)
        self.do("check-in", player="c")
        old = self.daemon.players()["d"].token
        new = self.do("renew", player="d")["url"].partition("#")[2]

        def facts():
            return [{**match, "live": None} for match in self.matches()], self.column("checked_in")

        before = facts()
        self.edit(settings={"ready_time": "20m"}, **dict.fromkeys(FIELD, "club = Huế"))
        self.assertEqual(self.column("club"), dict.fromkeys(FIELD, "Huế"))
        self.assertEqual(facts(), before)
        self.assertEqual([self.daemon.request("GET", "/api/me", token).status
                          for token in (old, new)], [401, 200])

    def test_a_roster_is_part_of_the_file(self):
        def roster(club):
            self.write("people.csv", "Name,Club\n" + "".join(f"{n},{club}\n" for n in FIELD))
            return {"names": "", "settings": {"roster": "people.csv"}}

        self.first_read(**roster("Hue"))
        self.do("withdraw", player="a")
        self.do("bye", player="b", round=3)
        self.edit(**roster("Huế"))
        self.assertEqual((self.absent(), self.column("byes"), self.column("club")),
                         ({"a": "withdrawn"}, {"b": [3]}, dict.fromkeys(FIELD, "Huế")))


class RunAgain(Edits, FileCase):
    program = "run"

    def read_again(self):
        self.restart("cup.ini", program="run")


class ServeAgain(Edits, FileCase):
    program = "serve"

    def read_again(self):
        self.restart("cup.ini")


class Reload(Edits, FileCase):
    program = "serve"

    def read_again(self):
        self.daemon.reload()

    def test_an_unchanged_file_writes_nothing(self):
        self.first_read()
        self.do("withdraw", player="a")
        self.do("enter", player="late")
        self.do("pause")
        before = self.dump()
        self.edit()
        self.assertEqual((self.dump(), self.states()), (before, {"cup": "paused"}))


class Migrated(FileCase):
    """It never stored the file as last read, so the stored settings stand for that."""

    def setUp(self):
        super().setUp()
        scripts = [*sorted((harness.ROOT / "schema").glob("000[12]_*.sql")),
                   Path(__file__).with_name("format_2_commands.sql")]
        with closing(sqlite3.connect(self.folder / "gomokud.db")) as database:
            database.executescript("BEGIN;" + "".join(path.read_text("utf-8") for path in scripts))
            database.execute("UPDATE tournament SET served_from = ?", [str(self.folder)])
            database.commit()

    def write_clubs(self, club):
        keys = dict.fromkeys(FIELD, f"club = {club}\n" if club else "")
        self.write_cup(**{**keys, "d": keys["d"] + "withdrawn = yes"})

    def assert_commands_stand(self, club):
        self.assertEqual(self.absent(), {"a": "disqualified", "b": "withdrawn"})
        self.assertEqual(self.column("byes"), {"c": [3]})
        self.assertEqual(self.column("club"), {**dict.fromkeys(FIELD, club), "late": "Vinh"})

    def test_run(self):
        self.write_clubs("Huế")
        self.open("cup.ini", program="run")
        self.assert_commands_stand("Huế")

    def test_serve(self):
        self.write_clubs("Huế")
        self.open("cup.ini")
        self.assert_commands_stand("Huế")

    def test_reload(self):
        self.write_clubs(None)
        self.open("cup.ini")
        self.write_clubs("Huế")
        self.daemon.reload()
        self.assert_commands_stand("Huế")


if __name__ == "__main__":
    harness.main()
