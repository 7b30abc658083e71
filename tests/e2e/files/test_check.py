"""gomokud check: what a tournament file means, and how its mistakes are told."""
import os
import unicodedata

import harness

PEOPLE = "[human An]\n[human Bình]\n"
ENGINES = "[engine a]\ncommand = ./a\n[engine b]\ncommand = ./b\n"


class CheckCase(harness.Case):
    def check(self, content, *overrides, status=0):
        self.write("cup.ini", content.encode() if isinstance(content, str) else content)
        flags = [word for override in overrides for word in ("--set", override)]
        return self.gomokud("check", "cup.ini", *flags, status=status)

    def settings(self, content, *overrides):
        """The printed settings, by section and key."""
        blocks = self.check(content, *overrides).stdout.split("\n\n")[:-1]
        sections = [block.split("\n") for block in blocks]
        return {head[1:-1]: dict(row.split(" = ", 1) for row in rows) for head, *rows in sections}

    def assert_refused(self, content, place, message, *overrides):
        with self.subTest(message):
            done = self.check(content, *overrides, status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn(f"cup.ini:{place}: " if isinstance(place, int) else place, done.stderr)
            self.assertIn(message, done.stderr)


class Meaning(CheckCase):
    def test_defaults(self):
        expected = {"name": "cup", "format": "match", "rule": "caro", "size": "19",
                    "opening": "swap2", "best_of": "9", "draws": "half", "move_time": "40s",
                    "stake": "1", "concurrency": "1", "seed": None}
        found = self.settings(PEOPLE)["tournament"]
        self.assertEqual({key: found.get(key) for key in expected}, expected)

    def test_schedule(self):
        self.assertIn("An - Bình; best of 9, 5 to 9 games; An opens", self.check(PEOPLE).stdout)
        self.assertIn("An - Bình; 4 games; An opens", self.check(PEOPLE, "games=4").stdout)

    def test_every_way_of_saving_reads_alike(self):
        text = "name = Cúp mùa thu\nsize = 15\n" + PEOPLE
        expected = self.check(text).stdout
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"):
            for end in ("\n", "\r\n", "\r"):
                saved = unicodedata.normalize("NFD", text).replace("\n", end).encode(encoding)
                self.assertEqual(self.check(saved).stdout, expected, (encoding, end))

    def test_every_way_of_typing_reads_alike(self):
        clean = "rule = caro-exact\nmove_time = 1.5s\nbest_of = 3\n" + PEOPLE
        typed = ("# title\nRULE: Caro_Exact ; why\n[ Tournament ]\n\tMove-Time\t=\t'1,5 s' # why\n"
                 "   best of\u00a0=\u00a0\"3\"\n  [Human  \"An\" ] ; [first]\n[HUMAN\tBình];last")
        self.assertEqual(self.check(typed).stdout, self.check(clean).stdout)

    def test_comments_and_quotes_in_values(self):
        for typed, meant in [('"Cup #3 ; final" ; why', "Cup #3 ; final"), ("C#;x", "C#;x"),
                             ("An's cup ; it's new", "An's cup"), ('"A" or "B"', '"A" or "B"')]:
            found = self.settings(f"name = {typed}\n{PEOPLE}")["tournament"]
            self.assertEqual(found["name"], meant)
        engine = self.settings(ENGINES.replace("./a", "./a -D\"x ; y\" \\# # it's why"))["engine a"]
        self.assertEqual(engine["command"], "./a '-Dx ; y' '#'")

    def test_names_keep_every_character(self):
        for name in ["a]b", "[VN] #1", "O'Neil ; Jr", '"Tiger" Nam', "a=b: c", "ễ" * 200, "棋 🙂"]:
            self.assertIn(f"human {name}", self.settings(f"[human {name}] ; why\n[human x]"))
        self.assertIn("human a] ; b", self.settings('[human "a] ; b"]\n[human x]'))

    def test_long_lines_and_similar_long_names_stay_whole(self):
        stem, command = "Nguyễn " * 20, "./a " + "x" * 30000
        found = self.settings(f"[engine {stem}A]\ncommand = {command}\n[human {stem}B]")
        self.assertEqual(found[f"engine {stem}A"]["command"], command)
        self.assertIn(f"human {stem}B", found)

    def test_engines_section_yields_to_an_engine_and_skips_people(self):
        found = self.settings("[engine a]\ninfo.Hash = 1\n[human b]\n[engines]\ncommand = ./e\n"
                              "move_time = 2\nINFO.Hash = 2\ninfo.hash = 3\n")
        keys = ("command", "move_time", "info.Hash", "info.hash")
        self.assertEqual([found["engine a"][key] for key in keys], ["./e", "2s", "1", "3"])
        self.assertEqual(found["human b"]["move_time"], "40s")

    def test_game_time_lifts_only_the_default_move_time(self):
        for overrides, expected in [(["game_time=3m"], ["none", "none", "none"]),
                                    (["engine.a.game_time=3m"], ["40s", "none", "40s"]),
                                    (["move_time=5", "engines.game_time=3m"], ["5s"] * 3)]:
            sections = self.settings(ENGINES, *overrides).values()
            self.assertEqual([section["move_time"] for section in sections], expected)

    def test_set_replaces_the_length_of_a_match(self):
        self.assertIn("; 6 games", self.check("best_of = 3\n" + PEOPLE, "games=6").stdout)
        self.assertIn("best of 3", self.check("games = 6\n" + PEOPLE, "best-of=3").stdout)

    def test_set_reaches_a_name_with_dots(self):
        found = self.settings("[engine v1]\n[engine v1.2]\n", "engines.command=./e",
                              "engine.v1.2.env.A=x=y ; z", f"seed={2**64 - 1}")
        self.assertEqual(found["engine v1.2"]["env.A"], "x=y ; z")
        self.assertEqual(found["tournament"]["seed"], str(2**64 - 1))

    def test_a_books_poor_lines_are_named_up_to_a_limit(self):
        self.write("lines.txt", "h8 a1 i8 a5 j8 o3\n" * 23)
        said = self.check("book = lines.txt\nrule = standard\n" + PEOPLE).stderr
        for note in ("lines.txt:1: this opening is already won", "2 more openings are duplicates",
                     "lines.txt:2: this opening is a duplicate of line 1"):
            self.assertIn(note, said)

    def test_a_book_is_found_beside_the_file(self):
        self.write("event/lines.txt", "h8 i9\r\nh8 h9\r\n".encode("utf-16"))
        self.write("event/cup.ini", "book = ./lines.txt\n" + PEOPLE)
        printed = self.gomokud("check", "event/cup.ini").stdout
        for expected in ("opening = book\n", "book = lines.txt\n", "2 openings"):
            self.assertIn(expected, printed)
        self.assertIn("each for a pair of games", printed)
        self.assertIn("each for one game",
                      self.gomokud("check", "event/cup.ini", "--set", "book_repeat=no").stdout)


class Mistakes(CheckCase):
    def test_in_the_tournament_section(self):
        for text, line, message in [
            ("\nmove_tiem = 1", 2, "did you mean move_time?"),
            ("[turnament]", 1, "did you mean tournament?"),
            ("rule = renjo", 1, "did you mean renju?"),
            ("reuse = yes", 1, "belongs in [engine NAME] or [engines]"),
            ("size = 27", 1, "from 5 to 26"),
            ("size = 15x15", 1, "a whole number"),
            ("size =", 1, "has no value"),
            (f"seed = {2**64}", 1, "from 0 to"),
            ("move_time = 0", 1, "from 1ms"),
            ("size = 15\n[tournament]\nSIZE = 15", 3, "already set on line 1"),
            ("[tournament]\n[tournament]", 2, "already on line 1"),
            ("name = a\n  b\n[nonsense]", 2, "not KEY = VALUE"),
            ("games = 2\nbest_of = 3", 2, "keep one"),
            ("size = 15\nincrement = 1", 2, "needs a game_time"),
            ("opening = book", 1, "add book = FILE"),
            ("book = b\nopening = pro", 2, "cannot go with"),
            ("book = missing", 1, "No such file"),
            ("opening = long-pro\nsize = 5", 2, "too small"),
        ]:
            self.assert_refused(f"{text}\n{PEOPLE}", line, message)

    def test_in_players(self):
        for text, line, message in [
            ("", 1, "exactly two players, not 0"),
            (PEOPLE + "[human C]", 3, "not 3"),
            (PEOPLE + unicodedata.normalize("NFD", "[engine Bình]"), 3, "already used on line 2"),
            (PEOPLE + "size = 15", 3, "belongs in [tournament]"),
            (PEOPLE + "command = x", 3, "an engine's key"),
            (PEOPLE + "[engines]\nreuse = maybe", 4, "yes or no"),
            ("[human]", 1, "no name"),
            ("[engines a]", 1, "takes no name"),
            ("[human a] b", 1, "only a comment may follow"),
            ("[human a\x1b[2J]", 1, "control character"),
            ("[human a]\n[engine b]", 2, "no command"),
            ("[engine a]\ncommand = ./a 'b", 2, "unclosed '"),
            (ENGINES + "move_time = none", 5, "no clock"),
            (ENGINES + "info. = 1", 5, "one word after the dot"),
        ]:
            self.assert_refused(text, line, message)

    def test_in_set(self):
        for word, message in [("szie=9", "did you mean size?"), ("size=4", "from 5 to 26"),
                              ("size", "KEY=VALUE"), ("engine.c.reuse=yes", "no such engine"),
                              ("engines.increment=1", "needs a game_time")]:
            self.assert_refused(ENGINES, f"--set {word}: ", message, word)
        self.assert_refused(ENGINES, "--set ", "control characters", "engines.info.a=1\nEND")
        self.assert_refused(ENGINES, "--set best_of=3: ", "keep one", "games=2", "best_of=3")

    def test_in_a_book(self):
        self.write("lines.txt", "h8 i9\n\nh8 h8\n")
        self.assert_refused("book = lines.txt\n" + PEOPLE, "lines.txt:3: ", "taken")

    def test_past_a_limit(self):
        self.assert_refused(f"[human {'ễ' * 201}]", 1, "the limit is 200")
        self.assert_refused("\n;" + "x" * 32768, 2, "the limit is 32768")
        self.assert_refused("".join(f"[human {i}]\n" for i in range(5001)), 5001, "limit is 5000")
        self.assert_refused("[engines]\n" + "".join(f"env.A{i}=1\n" for i in range(257)), 258,
                            "256 keys")
        self.assert_refused("\n" * (4 * 2**20 + 1), "cup.ini: ", "4 MiB")

    def test_what_is_not_a_text_file(self):
        self.assert_refused(b"\n[human Andr\xe9]", 2, "save the file as UTF-8")
        os.mkfifo(self.folder / "silent")
        for path, message in [(".", "a folder"), ("/dev/zero", "a device"), ("silent", "a pipe"),
                              ("missing.ini", "No such file")]:
            self.assertIn(message, self.gomokud("check", path, status=2).stderr)
        flood = self.gomokud("check", "/dev/stdin", stdin="\n" * (5 * 2**20), status=2)
        self.assertIn("4 MiB", flood.stderr)


class Manual(harness.Case):
    def test_examples_pass(self):
        examples = sorted((harness.ROOT / "config" / "examples").glob("*.ini"))
        self.assertGreaterEqual(len(examples), 4)
        for example in examples:
            self.assertIn("Schedule", self.gomokud("check", example).stdout)

    def test_reference_is_current(self):
        page = (harness.ROOT / "docs" / "settings.md").read_text(encoding="utf-8")
        self.assertTrue(page.endswith(self.gomokud("check", "--reference").stdout),
                        "docs/settings.md is stale; run: sed -i '/^## Reference$/,$d' "
                        "docs/settings.md && build/gomokud check --reference >> docs/settings.md")


if __name__ == "__main__":
    harness.main()
