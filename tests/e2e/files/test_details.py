"""A roster's details, the standings by category and club, an event's dates, and score sheets."""
import csv
import datetime
import io
import json
import subprocess
import zipfile

import harness
from command_case import CommandCase

PHONE, BORN = "0912345678", "2014-04-03"
PUPILS = [
    "STT,Họ và tên,Trường,Lớp,Giới tính,Ngày sinh,Mã học sinh,Nhóm tuổi,Quốc gia,Điện thoại",
    f"1,An,THCS Huế,7A,Nam,03/04/2014,HS01,U12,VIE,{PHONE}",
    "2,Bình,THCS Huế,7B,Nữ,25/12/2015,HS-2026-000002,U8,Việt Nam,",
    "3,Chi,THCS Huế,7a,nữ,2013,,u12,,",
    "4,Dũng,THCS Huế,7B,khác,,,,,",
]
EVENT = {"date": "25 Dec 2026", "end_date": "26.12.2026", "place": "Huế", "arbiter": "Lê <b>Hà"}
DETAILS = "SELECT name, club, member_id, country, sex, born, category FROM entry"


def codes(answer):
    return str(answer.get("note_sentences"))


class Championship(CommandCase):
    def play(self, **settings):
        """The earlier in the list wins."""
        self.open()
        answer = self.do("create", name="cup", people="\n".join(PUPILS), settings={
            "format": "round-robin", "best_of": 1, "on_paper": True, "club_scorers": 2, **settings})
        self.do("start")
        for match in self.matches():
            self.do("game", match=match["match"], winner=min(match["players"]))
        self.wait_until_finished()
        return answer

    def text(self, *words):
        return self.gomokud(*words).stdout

    def test_a_roster_is_read_and_ranked(self):
        answer = self.play(**EVENT)
        for code in ("column-taken-for-club", "cells-not-read", "columns-not-read"):
            self.assertIn(code, codes(answer))
        self.assertEqual(self.query(DETAILS), [
            ("An", "7A", "HS01", "VIE", "M", BORN, "U12"),
            ("Bình", "7B", "HS-2026-000002", "Việt Nam", "F", "2015-12-25", "U8"),
            ("Chi", "7a", None, None, "F", "2013", "u12"),
            ("Dũng", "7B", None, None, None, None, None)])
        report = self.report()
        self.assertEqual([report[key] for key in EVENT],
                         ["2026-12-25", "2026-12-26", "Huế", "Lê <b>Hà"])
        self.assertEqual(
            [(each["name"], [(row["rank"], row["name"]) for row in each["standings"]])
             for each in report["categories"]],
            [("U8", [(1, "Bình")]), ("U12", [(1, "An"), (2, "Chi")]),
             ("F", [(1, "Bình"), (2, "Chi")]), ("M", [(1, "An")])])
        self.assertEqual(report["clubs"], [
            {"rank": 1, "name": "7A", "points": 4, "scorers": ["An", "Chi"]},
            {"rank": 2, "name": "7B", "points": 2, "scorers": ["Bình", "Dũng"]}])

        self.do("set", settings={"club_scorers": 1})
        self.do("set", player="Dũng", settings={"category": "U8", "sex": "male"})
        report = self.report()
        self.assertEqual([club["points"] for club in report["clubs"]], [3, 2])
        self.assertEqual(len(report["categories"][0]["standings"]), 2)
        self.do("undo")
        self.assertEqual(len(self.report()["categories"][0]["standings"]), 1)

    def test_every_format_has_them_and_none_has_what_is_private(self):
        self.play(**EVENT)
        reports = {kind: self.text("report", "--format", kind, "--lang", "vi")
                   for kind in ("text", "markdown", "html", "csv", "json")}
        workbook = subprocess.check_output(
            [harness.GOMOKUD, "report", "--format", "xlsx", "--lang", "vi"], cwd=self.folder)
        with zipfile.ZipFile(io.BytesIO(workbook)) as book:
            reports["xlsx"] = "".join(book.read(name).decode() for name in book.namelist())
        for kind in ("text", "markdown", "html", "xlsx"):
            for words in ("U12", "Nữ", "An (3), Chi (1)", "25 tháng 12", "Huế", "Trọng tài"):
                self.assertIn(words, reports[kind], kind)
        self.assertNotIn("<b>Hà", reports["html"])
        chi = list(csv.DictReader(io.StringIO(reports["csv"])))[2]
        self.assertEqual([chi[key] for key in ("category_rank", "sex_rank", "club_points", "date")],
                         ["2", "2", "4", "2026-12-25"])
        exports = {kind: self.text("export", "--format", kind) for kind in ("jsonl", "sgf", "pgn")}
        self.assertIn('[Site "Huế"]\n[Date "2026.12.2', exports["pgn"])
        self.assertIn("PC[Huế]", exports["sgf"])
        served = [str(self.daemon.get(path)) for path in ("/api/tournaments/cup", "/api/games/1")]
        for text in [*reports.values(), *exports.values(), *served]:
            self.assertNotIn(BORN, text)
        self.daemon.stop()
        for file in self.folder.rglob("*"):
            self.assertFalse(file.is_file() and PHONE.encode() in file.read_bytes(), file)

    def test_a_trf_and_a_record_keep_them(self):
        self.play(**EVENT)
        trf = self.text("export", "--format", "trf")
        entries, report = self.query(DETAILS), self.report()
        lines = trf.splitlines()
        for line in ("022 Huế", "042 2026/12/25", "052 2026/12/26", "102 Lê <b>Hà"):
            self.assertIn(line, lines)
        an = next(line for line in lines if line.startswith("001    1"))
        self.assertEqual((an[9], an[53:56], an[57:68], an[69:79], an[80:84]),
                         ("m", "VIE", "       HS01", "2014/04/03", " 3.0"))
        self.write("cup.trf", trf)
        self.write("cup.jsonl", self.text("export", "--format", "jsonl"))
        self.daemon.stop()
        for kind in ("trf", "jsonl"):
            self.gomokud("import", "--name", kind, f"cup.{kind}")
            again = self.report(kind)
            for key in (*EVENT, "categories"):
                self.assertEqual(again[key], report[key], (kind, key))
        self.assertEqual(self.query(f"{DETAILS} WHERE tournament_id = 2"), entries)
        self.assertEqual(self.report("jsonl")["clubs"], report["clubs"])

    def test_every_record_has_the_event_and_no_route_a_birth(self):
        self.play(**EVENT)
        game = self.export()[0]
        self.assertEqual(game["event"]["place"], "Huế")
        self.assertEqual(self.daemon.get(f"/api/games/{game['id']}"), game)
        for path in "cup", "cup/games?match=1", "cup/report.html":
            answer = self.daemon.request("GET", f"/api/tournaments/{path}")
            self.assertEqual(answer.status, 200)
            self.assertNotRegex(str(answer.body), r"2014\W04|HS01", path)

    def test_run_prints_the_records_that_export_gives(self):
        self.engine("bot")
        self.write("cup.ini", "games = 1\nmove_limit = 6\ndate = 2026-12-25\narbiter = Hà\n"
                              "[engines]\ncommand = ./bot\nmove_time = 30s\n"
                              "[engine a]\n[engine b]\n")
        record = json.loads(self.text("run", "--json", "cup.ini"))
        self.assertEqual((record["event"]["date"], record["event"]["arbiter"]),
                         ("2026-12-25", "Hà"))
        self.assertEqual([record], self.export())

    def test_a_late_entry_has_details(self):
        self.open()
        self.create("ab", format="round-robin", start=False)
        self.daemon.ctl("enter", "cup", "Chi", "id=007", "sex=Nữ", "born=25/12/2015",
                        "category=U12", "country=VIE")
        self.assertEqual(self.query(DETAILS)[2],
                         ("Chi", None, "007", "VIE", "F", "2015-12-25", "U12"))
        self.refuse("enter", (400,), player="Em", born="someday")
        self.refuse("enter", (400, 409), player="Em", id="007")

    def test_another_programs_trf(self):
        row = "001 {:4} {}    {:33} 1800 {} {:>11} {:10}  {}    1     {} {} {}"
        self.write("open.trf", "\r\n".join([
            "012 Open", "022 Tallinn", "042 03/04/2026", "052 someday",
            row.format(1, "w", "Tamm, Mari", "EST", 4500123, "1990/00/00", "1.0", 2, "w", 1),
            row.format(2, " ", "Kask, Jaan", "   ", 0, "03.04.1985", "0.0", 1, "b", 0)]))
        said = self.gomokud("import", "open.trf").stderr
        self.assertIn("is taken for 2026-04-03", said)
        self.assertIn('"someday", cannot be read', said)
        self.assertEqual(self.query(DETAILS), [
            ("Tamm, Mari", None, "4500123", "EST", "F", "1990", None),
            ("Kask, Jaan", None, None, None, None, "1985-04-03", None)])

    def test_dates(self):
        self.open()
        self.create("abc", format="swiss", rounds=2)
        self.assertNotIn("date", self.report())
        before = datetime.date.today().isoformat()
        self.win_round(1)
        self.assertIn(self.report()["date"], (before, datetime.date.today().isoformat()))
        for settings, code in [({"date": "03/04/2026"}, "date-ambiguous"),
                               ({"date": "2026-02-30"}, "value-not-allowed"),
                               ({"date": "2026-02-02", "end_date": "2026-02-01"},
                                "ends-before-start")]:
            self.assertEqual(self.refuse("set", [400], settings=settings), code)
        self.do("set", settings={"date": "2020-05-01", "end_date": "3 May 2020"})
        self.assertEqual(self.query("SELECT first_day, last_day FROM tournament_days"),
                         [("2020-05-01", "2020-05-03")])
        self.do("enter", player="late")
        self.do("set", player="late", settings={"category": "U10"})
        self.assertEqual(self.entries()["late"]["category"], "U10")

    def test_which_column_is_the_club(self):
        self.open()
        for people, clubs in [("Name,School,Class\na,X,1\nb,Y,1", ["X", "Y"]),
                              ("Name,Class,Club\na,1,X\nb,2,Y", ["X", "Y"]),
                              ("ID,Name,Phòng ban\n1,a,IT\n2,b,", ["IT", None]),
                              (f"a,1500,{PHONE}\nb,1400,b@example.org", [None, None])]:
            entries = self.do("create", name="cup", people=people, dry_run=True)["entries"]
            self.assertEqual([(each["club"], each.get("id")) for each in entries],
                             [(club, None) for club in clubs])


class ScoreSheets(CommandCase):
    """In both, Black makes five on the eighth row."""
    SWAPPED = "h8 h9 i8 swap a1 (j8 g7) j8 a3 k8 a5 l8"
    STONES = "h8 h9 i8 a1 j8 a3 k8 a5 l8"

    def setUp(self):
        super().setUp()
        self.open()
        self.create("ab", rule="renju", opening="rif", best_of=5)

    def game(self):
        record = self.export()[0]
        return [record[key] for key in ("opening", "opener", "black", "result", "reason")]

    def test_the_swaps_tell_who_had_black(self):
        self.do("game", match=1, moves=self.SWAPPED)
        self.assertEqual(self.game(), ["rif", "a", "b", "1-0", "five"])
        decisions = self.export()[0]["decisions"]
        self.assertEqual([(each["player"], each["action"]) for each in decisions],
                         [("a", "place"), ("b", "choose"), ("b", "propose"), ("a", "keep")])
        answer = self.do("game", match=1, moves=self.SWAPPED, black="b", dry_run=True)
        self.assertIn("sheet-has-other-opener", codes(answer))

    def test_a_late_sheet_keeps_the_winner(self):
        self.do("game", match=1, winner="b")
        self.assertEqual(self.refuse("moves", match=1, game=1, moves=self.STONES),
                         "moves-contradict")
        self.assertIn("sheet-has-other-black",
                      codes(self.do("moves", match=1, game=1, moves=self.STONES, black="b")))
        self.assertEqual(self.game(), ["standard", "b", "b", "1-0", "five"])
        self.do("moves", match=1, game=1, moves=self.SWAPPED)
        self.assertEqual(self.game(), ["rif", "a", "b", "1-0", "five"])
        self.assertEqual(self.match(1)["wins"], [0, 1])
        unswapped = self.SWAPPED.replace("swap", "")
        self.assertEqual(self.refuse("moves", match=1, game=1, moves=unswapped), "moves-contradict")
        self.do("undo")
        self.do("undo")
        self.assertEqual(self.game(), ["rif", "a", "a", "0-1", "recorded"])
        self.assertEqual(self.match(1)["wins"], [0, 1])


if __name__ == "__main__":
    harness.main()
