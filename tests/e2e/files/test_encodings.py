"""Files in a named encoding, what is passed over in them, and the language of what is said."""
import os
import subprocess

import harness

# Windows-1258 has ê, and writes the tone as a letter of its own.
SHEET = "Name,Club\r\nLê An,Huê\u0301\r\nBa,Lê".encode("cp1258")
PAIR = "[human An]\n[human Ba]\n"


class Encodings(harness.Case):
    def check(self, *words, **options):
        return self.gomokud("check", "cup.ini", *words, **options)

    def test_a_roster_in_a_code_page_is_read_once_that_is_named(self):
        self.write("people.csv", SHEET)
        self.write("cup.ini", "roster = people.csv\n")
        self.assertRegex(self.check(status=2).stderr,
                         r"people\.csv:2: .*not valid UTF-8.*--encoding NAME.*encoding = NAME")
        for words in ["--set", "encoding=Windows-1258"], ["--encoding", "cp1258"]:
            self.assertRegex(self.check(*words).stdout,
                             r"(?s)\[human Lê An\].*club = Huế\n.*\[human Ba\].*club = Lê\n")

    def test_the_key_wins_over_the_flag(self):
        self.write("people.csv", "Trần Bình\n")
        self.write("cup.ini", "roster = people.csv\nencoding = auto\n[human Lê]".encode("cp1252"))
        self.assertIn("Lê - Trần Bình", self.check("--encoding", "cp1252").stdout)

    def test_a_book_in_a_code_page_has_its_title_noted(self):
        self.write("book.txt", "Ouvertures d'été\nh8 i9\n".encode("cp1252"))
        self.write("cup.ini", "book = book.txt\nencoding = cp1252\n" + PAIR)
        done = self.check()
        self.assertIn("the book has 1 opening", done.stdout)
        self.assertIn("book.txt:1: this line is taken for a title", done.stderr)

    def test_an_unknown_encoding_is_refused_where_it_is_named(self):
        self.write("cup.ini", "size = 15\nencoding = klingon\n" + PAIR)
        self.assertIn('cup.ini:2: there is no encoding "klingon"', self.check(status=2).stderr)
        self.assertIn('no encoding "elvish"', self.check("--encoding", "elvish", status=2).stderr)

    def test_judge_takes_an_encoding(self):
        done = subprocess.run(
            [harness.GOMOKUD, "judge", "--rule", "caro", "--size", "15", "--encoding", "utf-16le"],
            input="Đấu tập\nh8 i9\n".encode("utf-16-le"), capture_output=True,
            timeout=harness.PATIENCE)
        self.assertEqual((done.returncode, done.stdout), (0, b"* open 2\n"))


class Language(harness.Case):
    def said(self, *words, **variables):
        others = {name: value for name, value in os.environ.items()
                  if name not in ("LC_ALL", "LC_MESSAGES", "LANG")}
        return subprocess.run([harness.GOMOKUD, *words], env={**others, **variables},
                              cwd=self.folder, capture_output=True, encoding="utf-8",
                              timeout=harness.PATIENCE).stderr

    def test_the_first_variable_that_is_set_chooses(self):
        for variables, expected in [({"LANG": "vi_VN.UTF-8"}, "không có lệnh"),
                                    ({"LANG": "C", "LC_MESSAGES": "vi"}, "không có lệnh"),
                                    ({"LANG": "vi_VN", "LC_ALL": "C"}, "there is no command"),
                                    ({"LANG": "fr_FR"}, "there is no command")]:
            self.assertIn(expected, self.said("dance", **variables), variables)

    def test_a_refusal_and_a_note_are_wholly_translated(self):
        self.write("cup.ini", "Cúp mùa thu\n" + PAIR)
        self.assertEqual(self.said("check", "cup.ini", LANG="vi"),
                         "cup.ini:1: dòng này được coi là tiêu đề\n")
        self.assertEqual(self.said("check", "cup.ini", "--set", "draws=haf", LANG="vi"),
                         '--set draws=haf: draws không thể là "haf" (có phải bạn muốn ghi half?); '
                         "giá trị phải là half hoặc replay\n")
        self.assertIn("cách dùng: gomokud init", self.said("init", LANG="vi"))


if __name__ == "__main__":
    harness.main()
