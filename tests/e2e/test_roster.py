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

    def test_errors_name_the_file_at_fault(self):
        self.assertRegex(self.gomokud("check", "event/cup.ini", status=2).stderr,
                         r"cup\.ini:2: .*people\.csv")
        self.write("event/people.csv", "A\nB\nC\n")
        self.assertRegex(self.gomokud("check", "event/cup.ini", status=2).stderr,
                         r"people\.csv:3: .*exactly two players")


if __name__ == "__main__":
    harness.main()
