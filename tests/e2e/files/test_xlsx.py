"""`gomokud report --format xlsx`, read back as the zip of XML that a spreadsheet opens."""
import os
import pty
import shlex
import subprocess
import zipfile
from xml.etree import ElementTree

import harness

NAMES = ["=1+1", "007", "Đặng <b>&"]


def sheets_of(path):
    """Each sheet's rows by its name. A number is a float, and no cell may hold a formula."""
    with zipfile.ZipFile(path) as book:
        def find(part, tag):
            return ElementTree.fromstring(book.read(f"xl/{part}.xml")).findall(".//{*}" + tag)

        texts = ["".join(text.itertext()) for text in find("sharedStrings", "si")]

        def value(cell):
            assert cell.find("{*}f") is None
            stored = cell.findtext("{*}v")
            return texts[int(stored)] if cell.get("t") == "s" else float(stored)

        return {sheet.get("name"): [[value(cell) for cell in row]
                                    for row in find(f"worksheets/sheet{number}", "row")]
                for number, sheet in enumerate(find("workbook", "sheet"), 1)}


class Workbook(harness.Case):
    def setUp(self):
        super().setUp()
        engines = "".join(f"[engine {name}]\ncommand = {shlex.quote(str(harness.SPARRING))}\n"
                          for name in NAMES)
        self.write("cup.ini", "[tournament]\nformat = round-robin\nsize = 9\nbest_of = 1\n"
                              f"move_limit = 6\n{engines}")
        self.gomokud("run", "cup.ini")

    def report(self, out, *words):
        return subprocess.run([harness.GOMOKUD, "report", "--format", "xlsx", *words],
                              cwd=self.folder, stdout=out, stderr=subprocess.PIPE, text=True)

    def sheets(self, *words):
        with open(self.folder / "cup.xlsx", "wb") as out:
            self.assertEqual(self.report(out, *words).returncode, 0)
        return sheets_of(self.folder / "cup.xlsx")

    def test_numbers_are_numbers_and_names_are_text(self):
        sheets = self.sheets()
        self.assertEqual(list(sheets), ["Standings", "Matches"])
        heading, *rows = sheets["Standings"]
        self.assertEqual(heading[:3], ["Rank", "Name", "Points"])
        self.assertCountEqual([row[:3] for row in rows[:3]], [[1, name, 1] for name in NAMES])
        self.assertEqual(rows[3], ["cup"])
        self.assertIn("0.5 - 0.5", sum(sheets["Matches"], []))

        standings = next(iter(self.sheets("--lang", "vi").values()))
        self.assertEqual(standings[0][0], "Hạng")

    def test_a_terminal_is_spared(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        refused = self.report(theirs)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("> results.xlsx", refused.stderr)


if __name__ == "__main__":
    harness.main()
