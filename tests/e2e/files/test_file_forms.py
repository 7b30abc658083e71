"""Each kind of file that people write reads the same in each form in which they save it."""
import json
import re
import subprocess
import unicodedata

import harness

AN, BINH = "Lê Văn Ẩn", "Trần Bình"
INI = f"""[tournament]
name = Cúp mùa thu
format = swiss
rule = caro
move_time = 1.5s
match_points = 1, 0.5, 0
[human {AN}]
avoid = {BINH}, Chi
[human {BINH}]
rating = 1850
[human Chi]
[engine Dũng]
command = /bin/echo "two words"
"""
ROSTER = f"name,rating,club\n{AN},1850.0,Huế\n{BINH},1700.0,Hà Nội\n"
FIVE = "h8 a1 i8 a3 j8 a5 k8 a7 l8".split()
PSQ = "".join(f"{line}\n" for line in [
    "Piskvorky 15x15, 11:11, 0", *(f"{ord(move[0]) - 96},{move[1:]},7" for move in FIVE),
    AN, BINH, "-1", "1,Standard"])
SGF = (f"(;FF[4]GM[4]SZ[15]\nPB[{AN}] PW[{BINH}]\nRU[Renju] RE[W+R]\n"
       ";B[hh] ;W[aa]\n;B[ih])\n")
JSONL = json.dumps({"rule": "standard", "size": 15, "black": AN, "white": BINH, "opener": AN,
                    "moves": FIVE, "result": "1-0", "reason": "five"}, ensure_ascii=False) + "\n"


def trf_player(number, name, rating, points, cells):
    return f"001 {number:4}      {name:33} {rating:4}{'':28}{points:4.1f} {number:4}  {cells}\n"


TRF = ("012 Cúp mùa thu\nBBD 0.5\n"
       + trf_player(1, AN, 1850, 1.5, "   2 w 1     2 b =")
       + trf_player(2, BINH, 1700, 0.5, "   1 b 0     1 w =")
       + "### gomokud match 1 1 1 5 3 0 0 none 9 0 half 0 0 allocated 0.0\n")


def replacing(pattern, replacement):
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


def in_case(change):
    """Changes all but names, and what an engine is given."""
    kept = f"({AN}|{BINH}|Chi|Dũng|Huế|Hà Nội|Cúp mùa thu|/bin/.*)"
    return lambda text: "".join(part if i % 2 else change(part)
                                for i, part in enumerate(re.split(kept, text)))


def curled(text):
    return re.sub(r'"([^"\n]*)"', r"“\1”", text)


def decomposed(text):
    return unicodedata.normalize("NFD", text)


def encoded(encoding, mark=""):
    return lambda text: (mark + text).replace("\n", "\r\n").encode(encoding)


FORMS = {
    "BOM": encoded("utf-8", "\ufeff"),
    "CRLF": encoded("utf-8"),
    "CR": replacing("\n", "\r"),
    "UTF-16 LE": encoded("utf-16-le"),
    "UTF-16 BE": encoded("utf-16-be"),
    "UTF-16 LE with BOM": encoded("utf-16-le", "\ufeff"),
    "UTF-16 BE with BOM": encoded("utf-16-be", "\ufeff"),
    "no last line end": str.rstrip,
    "upper case": in_case(str.upper),
    "lower case": in_case(str.lower),
    "indented": replacing("^(?=.)", "   "),
    "indented with tabs": replacing("^(?=.)", "\t"),
    "trailing blanks": replacing("(?<=.)$", " \t"),
    "no-break spaces": replacing(" ", "\u00a0"),
    "blank rows": replacing("\n", "\n\n \n"),
    "title": lambda text: "Danh sách giải mùa thu\n" + text,
    "title with a colon": lambda text: "Autumn cup: the final\n\n" + text,
    "decomposed": decomposed,
}
WHOLE_LINES = replacing("^(.+)$", r'"\1"')
CELLS = replacing("([^,\n]+)", r'"\1"')
COMMA = replacing(r"(\d)\.(\d)", r"\1,\2")


def table_forms(quoted):
    return {"tabs": replacing(", ?", "\t"), "semicolons": replacing(",", ";"), "quotes": quoted}


# For each kind: a sample, something that it must be read as, and the forms of its own.
KINDS = {
    "ini": (INI, "match_points = 1, 0.5, 0", {
        "tabs": replacing(" = ", "\t=\t"), "semicolons": replacing(",", ";"),
        "decimal comma": COMMA, "quotes": replacing('^(.*) = ([^"\n]*)$', r'"\1" = "\2"'),
        "quoted names": lambda text: re.sub(f"({AN}|{BINH}|Chi)", r'"\1"', text),
        "comments with brackets": replacing("]$", "] ; :-]"),
        "one name decomposed": replacing(f"= {BINH}", "= " + decomposed(BINH))}),
    "roster": (ROSTER, "club = Hà Nội", {
        "exponent": replacing("1850.0", "1.85E+03"),
        **table_forms(CELLS), "decimal comma": lambda text: COMMA(text.replace(",", ";"))}),
    "bare roster": (ROSTER.partition("\n")[2], "club = Hà Nội", table_forms(CELLS)),
    "names": (f"{AN}\n{BINH}\n", f"[human {AN}]", {"quotes": WHOLE_LINES}),
    "book": ("h8, i8, i11\n0,0, -1,0, 1,3\n", "'j10', 'i10', 'k13'", table_forms(CELLS)),
    "psq": (PSQ, f"'white': '{BINH}'", table_forms(WHOLE_LINES)),
    "sgf": (SGF, "resignation", {"tabs": replacing("] ", "]\t"), "quotes": WHOLE_LINES}),
    "jsonl": (JSONL, f"'black': '{AN}'", {
        "tabs": replacing(", ", ",\t"), "quotes": str, "semicolons": replacing("}$", "};"),
        "loose values": lambda text: text.replace(": 15", ': "15"').replace('"five', '" five '),
        "one name decomposed": replacing(f'(?<="opener": "){AN}', decomposed(AN))}),
    "trf": (TRF, "'best_of': 9", {
        "tabs": replacing("(?<=^.{26}) {22}", "\t\t\t"), "decimal comma": COMMA,
        "a tab for a space": replacing("^(001|### gomokud) ", "\\1\t"),
        "semicolons": replacing("(?<=.)$", ";;"), "quotes": WHOLE_LINES,
        "padded by bytes": replacing(f"({AN}|{BINH}) +", lambda found: found[0][
            :len(found[0]) - len(found[1].encode()) + len(found[1])])}),
    "judge": (", ".join(FIVE) + "\nh8, i9\n", "1-0 five 9\n* open 2", table_forms(CELLS)),
}


class FileForms(harness.Case):
    def check(self, *words, status=0):
        return self.gomokud("check", "cup.ini", *words, status=status)

    def read_ini(self, content):
        self.write("cup.ini", content)
        return self.check().stdout

    def read_roster(self, content):
        self.write("people.csv", content)
        return self.read_ini(b"format = swiss\nroster = people.csv\n")

    def read_book(self, content):
        self.write("book.txt", content)
        self.write("cup.ini", "book = book.txt\nbook_symmetries = no\ngames = 4\nmove_limit = 4\n"
                   f"[engines]\ncommand = '{harness.SPARRING}'\n[engine a]\n[engine b]\n")
        self.gomokud("run", "cup.ini")
        return str(sorted(game["moves"][:3] for game in self.export()))

    def read_games(self, content):
        self.gomokud("import", "--name", "in", self.write("games", content))
        return str([{key: value for key, value in game.items() if not key.endswith("_at")}
                    for game in self.export("in")])

    def read_judge(self, content):
        done = subprocess.run([harness.GOMOKUD, "judge", "--rule", "standard", "--size", "15"],
                              input=content, capture_output=True, timeout=harness.PATIENCE)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode().replace("* open 0\n", "")  # a blank line is an empty game

    def read(self, kind, content):
        for path in self.folder.glob("gomokud.db*"):
            path.unlink()
        readers = {"ini": self.read_ini, "roster": self.read_roster, "names": self.read_roster,
                   "bare roster": self.read_roster, "book": self.read_book,
                   "judge": self.read_judge}
        return readers.get(kind, self.read_games)(
            content.encode() if isinstance(content, str) else content)

    def test_every_kind_in_every_form(self):
        for kind, (sample, meaning, own) in KINDS.items():
            clean = self.read(kind, sample)
            with self.subTest(kind=kind):
                self.assertIn(meaning, clean)
            forms = {**FORMS, **own, "curly quotes": lambda text: curled(own["quotes"](text))}
            for name, form in forms.items():
                with self.subTest(kind=kind, form=name):
                    self.assertEqual(self.read(kind, form(sample)), clean)

    def test_a_code_page_is_told_how_to_be_saved(self):
        for encoding in "cp1258", "cp1252":
            self.write("cup.ini", "[human An]\n[human Lê]\n".encode(encoding))
            self.assertRegex(self.check(status=2).stderr, r"ini:2: .*Windows-1258.*Save As")

    def test_a_setting_is_never_taken_for_a_title(self):
        for line in "best of 9", "rule caro", "rlue: caro", "Size\t19", "human Chi]":
            with self.subTest(line):
                self.write("cup.ini", f"{line}\n[human An]\n[human Ba]\n")
                self.assertIn("cup.ini:1: ", self.check(status=2).stderr)

    def test_a_person_is_never_taken_for_a_title(self):
        for names in (["Friedrich List", "", "An"], ["Lê Văn Giai", "An"],
                      ["Cup team 1", "Cup team 2"], ["An 2001", "An 2003"]):
            self.assertEqual(re.findall(r"\[human (.*)]", self.read("names", "\n".join(names))),
                             [name for name in names if name])

    def test_what_is_ambiguous_is_refused(self):
        self.write("cup.ini", "format = swiss\nroster = people.csv\n")
        for text in "Autumn 2026\nAn\nBa\n", "Autumn\nAn,1850\nBa,1700\n":
            self.write("people.csv", text)
            self.assertRegex(self.check(status=2).stderr, "csv:1: .*may be a title, or a player")
        self.write("games", TRF.replace("1850 ", "1850  "))
        self.assertRegex(self.gomokud("import", "--name", "in", "games", status=2).stderr,
                         "games:3: the columns are out of place")

    def test_a_name_is_one_name_in_either_spelling(self):
        self.write("people.csv", decomposed(ROSTER))
        self.write("cup.ini", f"roster = people.csv\n[human {AN}]\n")
        shown = self.check("--set", decomposed(f"human.{BINH}.rating=1234")).stdout
        self.assertEqual(re.findall(r"\[human (.*)]", shown), [AN, BINH])
        self.assertIn("rating = 1234", shown)
        self.gomokud("import", "--name", "Cúp", self.write("a.psq", PSQ))
        self.gomokud("import", "--name", decomposed("Cúp"), self.write("b.sgf", decomposed(SGF)))
        self.assertEqual([(game["black"], game["white"])
                          for game in self.export(decomposed("Cúp"))], [(AN, BINH)] * 2)


if __name__ == "__main__":
    harness.main()
