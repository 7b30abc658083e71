"""People who are entered from a spreadsheet."""
import harness

SHEET = "Họ và tên\tElo\tCLB\r\nLê An\t1.850\tHuế\r\nBa\t\t\r\n"


class Roster(harness.Case):
    def setUp(self):
        super().setUp()
        self.write("event/cup.ini", "[tournament]\nroster = people.csv\n")

    def test_it_is_found_beside_the_tournament_file_in_any_encoding(self):
        for encoding in "utf-8", "utf-8-sig", "utf-16":
            self.write("event/people.csv", SHEET.encode(encoding))
            self.assertRegex(self.gomokud("check", "event/cup.ini").stdout,
                             r"(?s)\[human Lê An\].*rating = 1850\nclub = Huế\n.*\[human Ba\]")

    def test_set_names_the_roster_and_a_person_in_it(self):
        self.write("event/other.csv", SHEET)
        done = self.gomokud("check", "event/cup.ini", "--set", "human.Ba.rating=1234",
                            "--set", "roster=other.csv")
        self.assertRegex(done.stdout, r"(?s)\[human Ba\].*rating = 1234")

    def test_check_names_all_that_it_passed_over(self):
        self.write("event/cup.ini", "; why\nAutumn cup\n\n[tournament]\nroster = people.csv\n")
        self.write("event/people.csv", "Entries\nName,Raiting\nAn,1\nName,Raiting\nBa,2\nTotal,3")
        notes = self.gomokud("check", "event/cup.ini").stderr.splitlines()
        self.assertEqual([note.rpartition("/")[2] for note in notes], [
            "cup.ini:2: this line is taken for a title",
            "people.csv:1: this line is taken for a title",
            'people.csv:2: not read, and not stored: "Raiting"',
            "people.csv:4: this line is taken for a repeated header",
            "people.csv:6: this line is taken for a total"])

    def test_a_workbook_is_told_how_to_be_saved(self):
        self.write("event/people.XLSX", b"PK\3\4\x14\0\0\0\x08\0\xff")
        done = self.gomokud("check", "event/cup.ini", "--set", "roster=people.XLSX", status=2)
        self.assertIn("save its sheet as CSV", done.stderr)

    def test_errors_name_the_file_at_fault(self):
        self.assertRegex(self.gomokud("check", "event/cup.ini", status=2).stderr,
                         r"cup\.ini:2: .*people\.csv")
        self.write("event/people.csv", "A\nB\nC\n")
        self.assertRegex(self.gomokud("check", "event/cup.ini", status=2).stderr,
                         r"people\.csv:3: .*exactly two players")


if __name__ == "__main__":
    harness.main()
